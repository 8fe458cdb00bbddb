import re
from pathlib import Path

from ruamel.yaml import YAML

from pbem.engine.schemas import load_schema, schema_problems
from pbem.games.el_grande import ElGrande
from pbem.games.el_grande.setup.spellings import SPELLINGS
from tests.games.el_grande.invariants import STACKS
from tests.games.el_grande.playing import SEATS, use

PAGE = (Path(__file__).parents[3] / "docs" / "el-grande.md").read_text(encoding="utf-8")
RULES = ElGrande(SEATS[:3])
BOARD = {
    "granada": {"ana": 7, "ben": 3, "cy": 2},
    "sevilla": {"ana": 6},
    "aragon": {"cy": 4},
}


def test_every_card_is_listed_with_its_copies_and_an_example_that_plays():
    rows = re.findall(
        r"^\| `([a-z-]+)` \| [^|]+ \| (\d) \| [^|]+ \| `([^`]+)` \|$", PAGE, re.MULTILINE
    )
    cards = [item for stack in [*STACKS, {"king": 1}] for item in stack.items()]
    assert [(card, int(copies)) for card, copies, _ in rows] == cards
    for card, _, special in rows:
        court = 16 if card == "court-two" else 7
        game = use(card, special, board=BOARD, ana={"court": court})
        assert not {"declined", "no-effect"} & {event.kind for event in game.events}, card


def test_the_published_schemas_have_just_the_cards_that_are_played():
    for name in ("position", "order"):
        assert RULES.schema(name) == load_schema(f"el-grande-{name}")


def test_every_example_order_fits_the_schema_and_reads():
    examples = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    assert examples
    for example in examples:
        assert not schema_problems(RULES.schema("order"), YAML(typ="safe").load(example))
        lines = YAML(typ="base").load(example)
        assert RULES.parse(
            {key: lines[key] for key in lines if key not in ("player", "round")}, "ana", 3
        )


def test_each_twin_reads_as_its_phrase():
    rows = re.findall(r"^\| `([^`]+)` \| `([\[{][^`]+)` \|$", PAGE, re.MULTILINE)
    for card, (phrase, twin) in zip("12344", rows, strict=True):
        said, built = (
            RULES.parse({"card": card, "special": special, "place": "none"}, "ana", 3)
            for special in (phrase, YAML(typ="base").load(twin))
        )
        assert said == built


def rows(heading):
    """The cells of each row in the tables under this heading."""
    section = re.split(r"\n#+ ", PAGE.split(f"# {heading}\n")[1])[0]
    return [row.strip("| ").split(" | ") for row in re.findall(r"(?m)^\| `.*", section)]


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)


def test_every_name_of_an_area_reads_as_that_area():
    for area, others in rows("Names"):
        for name in (*quoted(area), *others.split(", ")):
            assert RULES.parse({"place": f"1 {name}"}, "ana", 3)[0].value == {area.strip("`"): 1}


def test_the_german_and_dutch_words_are_those_that_an_order_is_written_in():
    table = rows("German and Dutch")
    assert len(table) == 5
    for english, *others in table:
        for language, words in zip(RULES.languages, others, strict=True):
            assert [SPELLINGS[language][word] for word in quoted(english)] == words.split(", ")


def test_every_title_reads_as_its_card():
    for card, title in re.findall(r"(?m)^\| `([a-z-]+)` \| ([^|]+) \| [1-3] \| ", PAGE):
        (choice,) = RULES.parse({"card": title, "special": "no", "place": "none"}, "ana", 3)
        assert choice.value[0]["card"] == card


def test_every_example_of_a_line_reads():
    turn = {"card": "5", "special": "no", "place": "none"}
    answers = rows("Answers to others' cards, and the Castillo disk")
    lines = [
        (key.strip("`"), one) for key, _, cell in rows("A turn") + answers for one in quoted(cell)
    ]
    lines += [line.split(": ") for cell, _ in rows("The veto") for line in quoted(cell)]
    assert len(lines) > 25
    for key, value in lines:
        assert RULES.parse(turn | {key: value}, "ana", 3)
