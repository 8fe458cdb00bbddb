import re
from pathlib import Path
from random import Random

import pytest

from pbem.engine import Ambiguous, Choice, Illegal, OrderError, Unreadable
from pbem.engine.schemas import schema_problems
from pbem.games.el_grande import ElGrande
from tests.games.el_grande.playing import SEATS, Game, lines, refused, use

RULES = ElGrande(SEATS[:3])
ALIASES = {
    "galicia": "Galicia, Galicien, Galicië",
    "pais-vasco": "País Vasco, Basque Country, Baskenland",
    "aragon": "Aragón, ARAGON",
    "cataluna": "Cataluña, Catalonia, Katalonien, Catalonië",
    "castilla-la-vieja": "Castilla la Vieja, Vieja, Old Castile, Altkastilien, Oud-Castilië",
    "castilla-la-nueva": "Castilla la Nueva, Nueva, New Castile, Neukastilien, Nieuw-Castilië",
    "sevilla": "Sevilla, Seville",
    "granada": "Granada",
    "valencia": "Valencia",
    "castillo": "Castillo, Castle, Tower, El Castillo",
    "court": "Court, Courtyard, Hof",
    "province": "Province, Provinces, Provinz, Provincie",
}
MOVE = {"count": 2, "owner": "ben", "from": "granada", "to": "aragon"}
OWN = {"count": 1, "owner": "ana", "from": "sevilla", "to": "castillo"}


def parse(order):
    return RULES.parse(lines(order) if isinstance(order, str) else order, "ana", 3)


def as_text(value):
    if isinstance(value, dict):
        return {key: as_text(item) for key, item in value.items()}
    return [as_text(item) for item in value] if isinstance(value, list) else str(value)


@pytest.mark.parametrize(("name", "aliases"), ALIASES.items())
def test_every_alias_is_understood(name, aliases):
    for alias in [name, *aliases.split(", ")]:
        if name == "province":
            (turn,) = parse(f"card: 5; recruit: 1 {alias}; special: no; place: none")[0].value
            assert turn["recruit"] == {name: 1}
        else:
            assert parse(f"angry-king: 1 {alias}")[0].value == {name: 1}


@pytest.mark.parametrize(
    ("card", "twin", "phrases"),
    [
        (
            "1",
            [MOVE, OWN],
            [
                "2 ben from granada to aragon, 1 from sevilla to castillo",
                "2x Ben Granada -> Aragón and my caballero from Seville into the Tower.",
                "two of ben's to aragon from granada; own sevilla → castle",
                "ben 2 in granada to aragon, sevilla to castillo",
            ],
        ),
        (
            "own-from-region-or-two-anywhere",
            [{"count": 1, "to": "sevilla"}, {"count": 1, "to": "castillo"}],
            ["1 sevilla, 1 castillo", "sevilla 1 castillo 1", "1 to sevilla and 1 in castillo"],
        ),
        (
            "2",
            [{"owner": "cy", "from": "aragon"}, {"owner": "ben", "from": "galicia"}],
            ["cy aragon, ben galicia", "1 cy from aragon and ben in galicia"],
        ),
        ("3", ["valencia", "aragon"], ["valencia, aragon", "valencia then aragon"]),
        (
            "4",
            {"scoreboard": [8, 4, 0], "to": "aragon"},
            ["8-4-0 aragon", "8/4/0 on Aragon", "8,4,0 to aragon", "840 aragon", "aragon 8–4–0"],
        ),
        ("4", {"province": 1, "aragon": 1}, ["1 province, 1 from aragon"]),
        ("Court Two", {"province": 2}, ["2", "2 province"]),
        ("stack 5", "aragon", ["to Aragón."]),
        ("king (5)", "no", ["None", "off", "No."]),
        ("SCORE-FIVES", "yes", ["Yes", "true"]),
    ],
)
def test_a_special_reads_the_same_as_its_structured_twin(card, twin, phrases):
    for special in [as_text(twin), *phrases]:
        (choice,) = parse({"card": card, "special": special, "place": "none"})
        assert choice.value[0]["special"] == twin
    order = {"card": card, "special": twin, "place": {}}
    assert not schema_problems(RULES.schema("order"), order)


@pytest.mark.parametrize(
    "place",
    [
        *("2 granada, 1 castillo", "granada 2 and castillo 1", "2 to granada & 1 in the castle."),
        *("2x granada, castillo x1", "1 granada, 1 castillo, 1 granada, 0 aragon"),
        {"Granada": "2", "tower": "1"},
        ["2 granada", "1 castillo"],
    ],
)
def test_counts_are_read_as_people_write_them(place):
    assert parse({"place": place}) == [Choice(3, "place", {"granada": 2, "castillo": 1})]


@pytest.mark.parametrize(
    ("order", "first"),
    [
        ("card: 5; special: no; place: none", "special"),
        ("card: 5; place: none; special: no", "place"),
        ("card: 5; special: no; place: none; first: place", "place"),
        ("card: 5; place: later; special: no", "special"),
    ],
)
def test_the_parts_of_a_turn_run_in_the_order_written(order, first):
    assert parse(order)[0].value[0]["first"] == first


@pytest.mark.parametrize(
    "order",
    [
        "card: power-card-back; special: 13; place: none",
        "card: 4; special: 013; place: none",
        "card: power card back; special: yes; place: none; power-card-back: 13",
    ],
)
def test_the_card_to_take_back_is_a_choice_apart_from_the_turn(order):
    turn = {"card": "power-card-back", "special": "yes", "place": {}, "first": "special"}
    assert parse(order) == [Choice(3, "turn", [turn]), Choice(3, "power-card-back", 13)]


@pytest.mark.parametrize(
    ("bare", "counted"),
    [
        ("card: 1; special: no; place: granada", "card: 1; special: no; place: 1 granada"),
        ("card: veto; place: granada and tower", "card: veto; place: 1 granada, 1 castillo"),
        ("card: 3; special: no; place: 2 vieja, vieja", "card: 3; special: no; place: 3 vieja"),
        (
            "card: place-two-anywhere; special: galicia, castillo; place: none",
            "card: place-two-anywhere; special: 1 galicia, 1 castillo; place: none",
        ),
        ("angry-king: court", "angry-king: 3 court"),
        ("angry-king: 2 court, galicia", "angry-king: 2 court, 1 galicia"),
        ("veto: all, ben after step 2", "veto: cy, ben after 2"),
        ("place: 1 Castilla Vieja, 2 castilla nueva", "place: 1 vieja, 2 nueva"),
        ("card: 5; special: pass; place: decline", "card: 5; special: no; place: none"),
        ("veto: ben cy", "veto: ben, cy"),
    ],
)
def test_what_has_only_one_reading_need_not_be_spelt_out(bare, counted):
    assert parse(bare) == parse(counted)


def test_each_veto_item_is_a_choice_of_its_own():
    choices = parse("veto: ben after 2 and king; allow: all")
    assert [(choice.part, choice.value) for choice in choices] == [
        ("veto ben", {"veto": "ben", "after": 2}),
        ("veto king", {"veto": "king"}),
        ("allow ben", {"allow": "ben"}),
        ("allow cy", {"allow": "cy"}),
    ]
    assert parse({"veto": [{"veto": "ben", "after": "2"}, "king"]}) == choices[:2]
    assert parse("veto: off") == choices[2:]
    assert [choice.part for choice in parse("veto: all")] == ["veto ben", "veto cy"]


def test_an_order_with_every_kind_of_choice_is_written_back_as_it_reads():
    choices = parse(
        "power: 13, 9; next-power: 4; card: 4; special: 13; place: 1 aragon; card-2: veto; "
        "recruit-2: 0; place-2: later; place-later: 2 castillo; disk: court; eviction: aragon; "
        "angry-king: 3 court; veto: ben after 1, king; allow: cy"
    )
    assert len(choices) == 11 and parse(RULES.phrase(choices, "ana", 3)) == choices


REFUSALS = [
    ("place: 2 granda", Unreadable, "place", "granda granada"),
    ("place: granada", Ambiguous, "place", ""),
    ("place: all granada", Ambiguous, "place", ""),
    ("card: veto; place: granada", Ambiguous, "place", ""),
    ("card: score-region; special: no; place: 1 vieja, nueva", Ambiguous, "place", ""),
    ("card: 1; special: all from vieja to nueva; place: no", Ambiguous, "special", ""),
    ("angry-king: court, galicia", Ambiguous, "angry-king", ""),
    ("place: 2 castilla", Ambiguous, "place", "castilla-la-vieja castilla-la-nueva"),
    ("place: 2 granada or aragon", Unreadable, "place", "or"),
    ("place: granada 2 aragon", Unreadable, "place", ""),
    ("place: 2 from granada", Unreadable, "place", ""),
    ("place: 2 ben granada", Unreadable, "place", ""),
    ("place: 2 granada + 1 aragon", Unreadable, "place", ""),
    ("disk: granada?", Unreadable, "disk", ""),
    ("card: 4; special: grande to aragon; place: no", Ambiguous, "special", "4"),
    ("place: -1 granada", Unreadable, "place", ""),
    ("place: 99 granada", Illegal, "place", "30"),
    ("place: later", Unreadable, "place", "later card"),
    ("special: no; place: none", Unreadable, "special", "card"),
    ("card: king; place: none", Unreadable, "card", "special"),
    ("card: king; special: no", Unreadable, "card", "place"),
    ("card: kign; special: no; place: no", Unreadable, "card", "kign king"),
    ("card: 6; special: no; place: no", Unreadable, "card", "1 5"),
    ("card: king 4; special: no; place: no", Ambiguous, "card", "king 4"),
    ("card: king; special: yes; place: no", Unreadable, "special", "king region"),
    ("card: king; special: shove granada; place: no", Unreadable, "special", "shove king"),
    ("card: secret-scoring; special: vieja; place: no", Unreadable, "special", "secret-scoring"),
    ("card: 1; special: aragon granada; place: no", Ambiguous, "special", ""),
    ("card: 1; special: aragon to granada, 1 vieja; place: no", Unreadable, "special", ""),
    ("card: 4; special: 8-4-1 aragon; place: no", Illegal, "special", "8-4-0 4-0-0"),
    ("card: 4; special: 14; place: no", Illegal, "special", "1 13"),
    ("card: 4; special: 1; place: no; power-card-back: 2", Ambiguous, "special", ""),
    ("card: veto; place: no; card-3: veto", Unreadable, "card-3", "card-2"),
    ("card: veto; place: later; first: place", Ambiguous, "first", ""),
    ("disk: castillo", Illegal, "disk", "castillo"),
    ("disk: aragon, granada", Unreadable, "disk", "region"),
    ("veto: yes", Ambiguous, "veto", "ben cy"),
    ("veto: ben, ben after 1", Ambiguous, "veto", ""),
]


@pytest.mark.parametrize(("order", "kind", "key", "facts"), REFUSALS)
def test_a_line_that_would_take_a_guess_is_refused(order, kind, key, facts):
    with refused(key, facts, kind):
        parse(order)


def test_any_jumble_gives_an_order_error_or_choices_that_fit_the_schema():
    rng = Random(1)
    words = ("1", "2", "0", "13", "8-4-0", "ben", "me", "aragon", "castillo", "court", "province")
    words += ("from", "to", "after", "all", "no", "yes", "later", "king", ",", "²", "٣", ".")

    def jumble(depth=0):
        if depth < 3 and rng.random() < 0.2:
            keys = rng.sample(("count", "owner", "from", "to", "aragon", "veto", "scoreboard"), 2)
            return rng.choice([[jumble(depth + 1)], {key: jumble(depth + 1) for key in keys}, None])
        return " ".join(rng.choices(words, k=rng.randint(1, 4)))

    read = 0
    for _ in range(1500):
        order = {"card": rng.choice("12345"), "special": jumble(), "place": "none"}
        try:
            choices = parse(rng.choice([order, {rng.choice(RULES.keys): jumble()}]))
        except OrderError as error:
            assert error.key in RULES.keys
            assert not error.discreet or "aragon" not in str(error)
            continue
        read += 1
        assert not schema_problems(
            RULES.schema("order"), {c.key: c.value for c in choices}, "choices"
        )
        assert parse(RULES.phrase(choices, "ana", 3)) == choices
    assert read > 50


def test_the_schema_describes_every_key():
    assert set(RULES.schema("order")["properties"]) == {
        *RULES.keys,
        *("game", "player", "round", "say", "away"),
    }


# The king is in galicia, next to pais-vasco and castilla-la-vieja.
BOARD = {"granada": {"ana": 2, "ben": 3}, "aragon": {"ben": 2}, "sevilla": {"ana": 3}}


def at_turn(card, order, **given):
    game = Game(card, board=BOARD, **given).bid()
    return game.rules.parse_at(game.position, lines(order), "ana", 2)


@pytest.mark.parametrize(
    ("card", "short", "full"),
    [
        ("king", "card: the scoring card; special: Score", "card: score-fives; special: yes"),
        ("king", "card: 5; special: Move the king to Granada", "card: 5; special: granada"),
        ("king", "card: 3; special: Nein, danke", "card: 3; special: no"),
        ("king", "card: 3; special: don't score", "card: 3; special: no"),
        ("decay-all", "card: 2", "card: 2; special: yes; first: place"),
        ("court-two", "card: 4; special: 1", "card: 4; special: 1 province"),
        (
            "place-two-anywhere",
            "card: 1; special: one each in Sevilla and Aragón",
            "card: 1; special: 1 sevilla, 1 aragon",
        ),
        (
            "move-any-three",
            "card: 1; special: move 2 from Granada to Sevilla, all from Aragón to Sevilla",
            "card: 1; special: 2 ana from granada to sevilla, 2 ben from aragon to sevilla",
        ),
    ],
)
def test_the_position_settles_what_has_one_legal_meaning(card, short, full):
    assert at_turn(card, f"{short}; place: none") == parse_in_round_2(f"{full}; place: none")


def parse_in_round_2(order):
    return RULES.parse(lines(order), "ana", 2)


def test_the_rest_is_what_the_card_and_the_court_allow():
    order = "card: 5; special: no; place: 2 vieja, the rest in the Castillo"
    for court, rest in ((7, 3), (3, 1)):
        (choice,) = at_turn("king", order, ana={"court": court})
        assert choice.value[0]["place"] == {"castilla-la-vieja": 2, "castillo": rest}
    (choice,) = at_turn("king", "card: 5; special: no", ana={"court": 0})
    assert choice.value[0]["place"] == {}


@pytest.mark.parametrize(
    ("card", "special"),
    [
        *(("score-fives", said) for said in ("no, score", "No. Score", "don't skip", "thanks")),
        *(("king", said) for said in ("not Granada", "Granada or Sevilla", "Granada 😀", "<3")),
        ("score-fives", "don't score Valencia"),
        ("decay-all", "score"),
        ("eviction", "king to Granada"),
        ("move-any-three", "all from Granada to Aragón"),
        ("own-from-region-or-two-anywhere", "1 sevilla or 1 aragon"),
    ],
)
def test_a_special_with_a_word_or_sign_to_spare_is_refused(card, special):
    with pytest.raises((Unreadable, Ambiguous)):
        at_turn(card, f"card: {card}; special: {special}; place: none")


@pytest.mark.parametrize(
    ("line", "part"),
    [
        *((line, "allow ana") for line in ("allow: yes", "allow: ok", "veto: no", "veto: pass")),
        *((line, "veto ana") for line in ("veto: yes", "allow: no")),
    ],
)
def test_yes_or_no_to_an_announced_action_answers_that_action_alone(line, part):
    game = use("king", "aragon", cy={"vetoes": [1]})
    assert [c.part for c in game.rules.parse_at(game.position, lines(line), "cy", 2)] == [part]


def test_the_reply_in_the_players_guide_is_read():
    page = (Path(__file__).parents[4] / "docs" / "player.md").read_text(encoding="utf-8")
    reply = re.search(r"```yaml\n(card:.*?)\n```", page, re.DOTALL)[1].replace("\n", "; ")
    assert parse(reply) == parse("card: king; special: granada; place: 2 valencia, 1 castillo")
