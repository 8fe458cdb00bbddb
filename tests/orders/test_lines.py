import json
import random
import re
import subprocess
import sys
import textwrap

import pytest

from pbem.engine import OrderError
from pbem.orders.lines import peek
from pbem.orders.order import read_order, scan_file
from pbem.orders.quoting import END_MARK, MARK
from pbem.orders.rows import framed
from tests.orders.helpers import BIDDING, NOW, ORDER, VALUES, refusal, reply, values

SAVED = {
    "clean": ORDER,
    "mark and CRLF": "\ufeff" + ORDER.replace("\n", "\r\n"),
    "no space": ORDER.replace(": ", ":"),
    "space before the colon": ORDER.replace("power:", "Power :"),
    "tabs": ORDER.replace(" ", "\t"),
    "odd spaces": ORDER.replace(": ", ":\xa0").replace(", ", ",\u202f"),
    "zero width": ORDER.replace("o", "o\u200b").replace("a", "\u200da"),
    "wide colon": ORDER.replace(": ", "："),
    "dash": ORDER.replace("-", "–"),
    "curly quotes": ORDER.replace("13, 9", "“13, 9”").replace("ana\n", "‘ana’\n"),
    "accented key": ORDER.replace("special", "SPE\u0301CIAL"),
    "title": f"El Grande, my order\n=====\n\n{ORDER}",
    "double spaced": ORDER.replace("\n", "\n\n"),
    "document marks": f"---\n{ORDER}...\n",
    "comments": "# mine\n" + ORDER.replace("\n", "  # checked\n"),
    "indented": textwrap.indent(ORDER, "    "),
    "unevenly indented": ORDER.replace("round", "  round").replace("place", " place"),
    "fenced": f"```yaml\n{ORDER}```\n",
    "bulleted": textwrap.indent(ORDER, "• "),
    "bold": ORDER.replace("power:", "**power:**").replace("place:", "*place*:"),
    "equals": ORDER.replace(":", " ="),
    "literal": ORDER.replace("special: ", "special: |\n  ").replace("castillo, ", "castillo,\n  "),
    "folded": ORDER.replace("place: ", "place: >-\n  "),
    "value below": ORDER.replace("power: ", "power:\n").replace("ana\n", "\n  ana\n", 1),
    "blank template lines": f"power:\ndisk:\n  veto:  # optional\n{ORDER}place:\nround: 3\n",
    "breaks as spaces": ORDER.replace("\n", " "),
    "breaks as commas": ORDER.strip().replace("\n", ", "),
    "breaks dropped": ORDER.replace("\n", ""),
    "made by a button": "\n".join([*framed(ORDER.splitlines()), "2 Kings Court"]),
    "made by a button, breaks dropped": " ".join(framed(ORDER.splitlines())),
    "JSON": json.dumps(VALUES | {"round": 3, "disk": None}),
    "JSON with tabs": json.dumps(VALUES, indent="\t"),
    "JSON with a title": "// mine\n" + json.dumps(VALUES, indent=2) + "\nThanks",
    "JSON wrapped": textwrap.fill(json.dumps(VALUES), 72, break_on_hyphens=False),
    "JSON with curly quotes": json.dumps(VALUES).replace('{"', "{“").replace('":', "”:"),
}


CHOICES = read_order(BIDDING, ORDER, NOW).choices
# In a mail, these have lines of their own that might say anything.
ASKED_ABOUT = ("title", "document marks", "fenced", "JSON with a title")
ASKED_ABOUT += ("comments", "blank template lines")


@pytest.mark.parametrize("how", SAVED)
def test_an_order_gives_the_same_lines_however_it_is_saved(how):
    assert list(values(SAVED[how]).items()) == list(VALUES.items())
    assert read_order(BIDDING, SAVED[how], NOW).choices == CHOICES
    mailed = reply(SAVED[how])
    assert (mailed.choices, mailed.exact) == (CHOICES, how not in ASKED_ABOUT)


@pytest.mark.parametrize("how", SAVED)
def test_peek_finds_the_player_however_the_order_is_saved(how):
    assert (peek(SAVED[how], "player"), peek(SAVED[how], "game")) == ("ana", None)


def test_peek_needs_no_sound_order_and_skips_old_text():
    assert peek("> game: old\npower: [\nnonsense: 1\nGame : cup # x\ngame: b", "game") == "cup"
    assert peek("game: cup player: ana power: 13", "game") == "cup"


@pytest.mark.parametrize("text", ["Hi\n\npower: 13", '\n{"round": "",\n"power": 13}'])
def test_a_line_knows_its_number(text):
    assert [line[:3] for line in scan_file(BIDDING, text).lines.values()] == [("power", "13", 3)]


MOVES = [{"count": "2", "from": "granada", "to": "aragon"}]
TURN = ["tile 1,0 WWLLg", "card -1,-1 S2"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("power: [13,9]", ["13", "9"]),
        ("power:\n  - 13 # best\n\n  # or else\n  - 9", ["13", "9"]),
        ("power:\n– 13\n– 9", ["13", "9"]),
        ("power:\n  [13,\n9]", ["13", "9"]),
        ("place: {granada:1}", {"granada": "1"}),
        ("place:\n\tgranada: 1\n\taragon: 02", {"granada": "1", "aragon": "02"}),
        ("place: {}", {}),
        ("special: [{count: 2, from:\ngranada, to: aragon}]", MOVES),
        ("special:\n- count: 2\n  from: granada\n  to: aragon", MOVES),
        ("special: ['tile 1,0 WWLLg', 'card –1,–1 S2']", TURN),
        ("special:\n- tile 1,0 WWLLg\n- card -1,-1 S2", TURN),
        ("special: [{tile: '1,0', as: WWLLg}]", [{"tile": "1,0", "as": "WWLLg"}]),
        ("special: no", "no"),
        ("veto: off", "off"),
        ("power: 013", "013"),
        ("card: #1", "#1"),
        (r'place: "1\u0007 arago\u0301n\n"', "1 aragón"),
        ("say: “We’re #1” – [grins] # really", "“We’re #1” – [grins] # really"),
        ("say: 'it''s me'", "it's me"),
        ("say: |\n  one\n  power: two", "one power: two"),
        (f"say: I like {MARK}", f"I like {MARK}"),
    ],
)
def test_a_value_is_text_or_a_structure_of_text(text, value):
    assert values(f"{text}\ndisk: court") == {text.partition(":")[0]: value, "disk": "court"}


def test_keys_ignore_case_hyphens_and_underscores_and_take_numbers():
    text = "Angry_King: a\ncard-1: b\ncard 2: c\nCard3: d\nplace–20: e"
    assert list(values(text)) == ["angry-king", "card", "card-2", "card-3", "place-20"]


@pytest.mark.parametrize(
    ("label", "nearest"),
    [("tower", "power"), ("risk", "disk"), ("power-2", "power"), ("card-21", "card-20")],
)
def test_an_unknown_key_is_refused_with_the_nearest(label, nearest):
    error = refusal(f"round: 3\n\n{label}: granada")
    assert (error.line, f"`{nearest}`" in error.legal) == (3, True)
    assert (label in error.reason) == label.isalpha(), "the number of `power 2:` may be a bid"


@pytest.mark.parametrize(
    ("text", "kind", "line"),
    [
        ("power: 13\n\nnote: granada", "unreadable", 3),
        ("Hello\npower: 13\nbid: granada\ndisk: court", "unreadable", 3),
        ('{"power": 13,\n"granada": 1}', "unreadable", 2),
        ("round: 3\npower 13", "unreadable", 2),
        ("power 13\nround: 3\ndisk: court", "unreadable", 1),
        ("place: 1 granada\npower 13", "unreadable", 2),
        ("say: hello\npower 13", "unreadable", 2),
        ("say: hello\nbid: 13", "unreadable", 2),
        ("Hi Ben, power: 13\nround: 3", "ambiguous", 1),
        ("round: 3\npower: 9\n\nActually, 13", "ambiguous", 4),
        ("round: 3\npower: 9\nor thirteen", "ambiguous", 3),
        ("round: 3\ndisk: court\nGranada would do", "ambiguous", 3),
        ("[order]\nround: 3\npower: 13", "unreadable", 3),
        ("round: 3\npower: ~13~ 8", "ambiguous", 2),
        ("power: 1\u03363\u0336 8", "ambiguous", 1),
        ("round: 3\nplace: {granada: 13\ndisk: court", "unreadable", 2),
        ("round: 3\nplace: [*granada]", "unreadable", 2),
        ("power: 13\npower: 13", "ambiguous", 2),
        ("card: granada\ncard-1: 13", "ambiguous", 2),
        ("round: 3\nround: 13", "ambiguous", 2),
    ],
)
def test_a_refusal_has_its_line_and_gives_nothing_away(text, kind, line):
    error = refusal(text)
    assert (error.kind, error.line) == (kind, line)
    assert "granada" not in str(error).lower()
    assert "13" not in str(error)


@pytest.mark.parametrize(
    "text",
    [
        "\n\npower: 1\n\nPower: 2",
        '\n{\n"power": 1,\n\n"power": 2}',
        "\nplace:\n  aragon: 1\n\n  aragon: 2",
    ],
)
def test_a_repeated_key_is_refused_with_both_lines(text):
    assert re.findall(r"\d+", refusal(text).reason) == ["3", "5"]


@pytest.mark.parametrize(
    "text", ["a" * 1_100_000, "a\n" * 3000, "say: " + "a" * 6000, "power: [" + "1, " * 5000 + "]"]
)
def test_too_much_text_is_refused(text):
    assert "too long" in refusal(text).reason


def test_a_file_may_have_a_title_remarks_comments_and_anything_below_its_signature_mark():
    text = f"Round 3 of El Grande, by ana\n{ORDER}Sorry for the delay\n# or 8\nAna\n--\npower: 2"
    order = read_order(BIDDING, text, NOW)
    assert order.choices == CHOICES
    assert order.ignored == ["Round 3 of El Grande, by ana", "Sorry for the delay"]


def test_the_echo_is_capped():
    remarks = "".join(f"{'Blah' * n} {'blah ' * 100}\n" for n in range(1, 30))
    ignored = read_order(BIDDING, f"{ORDER}\n{remarks}", NOW).ignored
    assert (len(ignored), len(ignored[0])) == (12, 100)


def test_random_damage_gives_clean_lines_or_a_discreet_refusal():
    rng = random.Random(3)
    bits = [
        *"[]{}:,-&*!|>'\"#\\\t\n\n \0“：\ud800\u200d",
        MARK,
        END_MARK,
        "\n-- \n",
        "\n- ",
        "\n  ",
    ]
    bits += ["\nsay: ", "\nturn:\n", "\nFrom: a@b\n", "\nOn 1.1.2026 a@b wrote:\n", "\n\u200d\n"]
    accepted = 0
    for _ in range(400):
        text = rng.choice(list(SAVED.values()))
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(bits) + text[at + rng.choice([0, 0, 1, 20]) :]
        assert peek(text, "player") != ""
        try:
            reply(text)
            found = values(text)
        except OrderError as error:
            assert error.discreet
            assert "granada" not in str(error)
            continue
        accepted += 1
        assert "\\u000" not in json.dumps(found)
        assert "" not in found.values()
    assert accepted > 100


def test_orders_import_without_the_libraries_that_a_browser_lacks():
    script = "import sys, pbem.orders.legality; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"ruamel.yaml", "charset_normalizer", "pbem.orders"} & {*loaded} == {"pbem.orders"}
