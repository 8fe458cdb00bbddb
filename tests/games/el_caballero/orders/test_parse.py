from itertools import product

import pytest

from pbem.engine import Ambiguous, Choice, Unreadable
from pbem.engine.schemas import schema_problems
from pbem.games.el_caballero import ElCaballeroExpansion
from tests.games.el_caballero.scenes import cited

RULES = ElCaballeroExpansion(("ana", "ben"))
MAPPINGS = {
    "income": {"do": "income"},
    "tile 1,-2 WWLLg": {"do": "tile", "at": "1,-2", "tile": "WWLLg"},
    "card 1,0 W4": {"do": "card", "at": "1,0", "facing": "W4"},
    "card 1,0 W4 grande": {"do": "card", "at": "1,0", "facing": "W4", "grande": True},
    "raise 1,0 6": {"do": "raise", "at": "1,0", "number": 6},
    "buy ship 1,0 N": {"do": "buy-ship", "at": "1,0 N"},
    "launch ship 1,0 N": {"do": "launch-ship", "at": "1,0 N"},
    "move ship 1,0 N to -2,3 E": {"do": "move-ship", "at": "1,0 N", "to": "-2,3 E"},
    "recall ship 1,0 N": {"do": "recall-ship", "at": "1,0 N"},
    "buy castillo 1,0": {"do": "buy-castillo", "at": "1,0"},
    "move castillo 1,0 to 2,3": {"do": "move-castillo", "at": "1,0", "to": "2,3"},
    "withdraw 1,0": {"do": "withdraw", "at": "1,0"},
    "grande 1,0": {"do": "grande", "at": "1,0"},
    "alcalde 0,0 E": {"do": "alcalde", "at": "0,0 E"},
}


def parse(value):
    return RULES.parse({"turn": value}, "ana", 2)


@pytest.mark.parametrize(("phrase", "mapping"), MAPPINGS.items())
def test_a_phrase_and_its_mapping_are_one_choice_that_the_schema_describes(phrase, mapping):
    choices = [Choice(2, "turn", [[mapping]])]
    assert parse(phrase) == parse([{key: str(value) for key, value in mapping.items()}]) == choices
    assert RULES.phrase(choices, "ana", 2) == {"turn": phrase}
    order = {"player": "ana", "power": 3, "turn": phrase, "turn-2": [mapping], "turn-3": [phrase]}
    assert not schema_problems(RULES.schema("order"), order)


@pytest.mark.parametrize("between", [" ", "\n", ", ", "; "])
def test_any_action_can_follow_any_other(between):
    for pair in product(MAPPINGS, repeat=2):
        assert parse(between.join(pair))[0].value == [[MAPPINGS[phrase] for phrase in pair]]


@pytest.mark.parametrize(
    "typed",
    [
        "TILE 1 , -2 wwllG;Card 1, 0 w4",
        "tile 1,−2 WWLLg; card 1,-0 W4;",
        "tile (1, – 2) WWLL gold, card 1,0 west 4.",
        "tile\u00a01,-2\nWWLLg\ncard 1,0 W4\n",
        ["tile 1,-2 WWLLg", "card 1,0 W4"],
        "lay a tile at 1,-2 WWLLg, place\ncard on 1,0 W4",
        "tile WWLLg at (1,-2); card 1,0 W4",
        ["tile 1", "-2 WWLLg", "card 1", "0 W4"],
    ],
)
def test_a_turn_reads_the_same_however_it_is_typed(typed):
    assert parse(typed)[0].value == [[MAPPINGS["tile 1,-2 WWLLg"], MAPPINGS["card 1,0 W4"]]]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("move the Grande to -1,0", "grande -1,0"),
        ("card 1,0 W4 with Grande", "card 1,0 W4 grande"),
        ("card 1,0 W4\ngrande (-1,0)", "card 1,0 W4; grande -1,0"),
        ("income withdraw 1, 2", "income; withdraw 1,2"),
        ("card 2,3 W 1 grande raise -1,2 3", "card 2,3 W1 grande; raise -1,2 3"),
        ("tile 0,1 LWLW g tile WLLW 3,2", "tile 0,1 LWLWg; tile 3,2 WLLW"),
        ("withdraw card 1,0, raise the card at 2,0 to 6", "withdraw 1,0; raise 2,0 6"),
    ],
)
def test_words_that_people_add_at_a_table_change_nothing(typed, meant):
    assert RULES.phrase(parse(typed), "ana", 2) == {"turn": meant}


@pytest.mark.parametrize("typed", ["tile LWWW - 1,0", "- 1,0 LWWW", "tile - 1,0 - LWWW"])
def test_a_dash_that_may_be_no_minus_sign_is_refused_with_both_cells(typed):
    with pytest.raises(Ambiguous) as refused:
        parse(typed)
    assert "`-1,0`" in refused.value.legal and "`1,0`" in refused.value.legal


def test_fallbacks_go_by_their_number_and_pass_is_no_action():
    lines = {"turn-2": "Pass", "next-power": "4", "turn": "income"}
    assert RULES.parse(lines, "ana", 2) == [
        Choice(3, "power", [4]),
        Choice(2, "turn", [[{"do": "income"}], []]),
    ]
    with pytest.raises(Unreadable) as caught:
        RULES.parse({"turn": "income", "turn-3": "pass"}, "ana", 2)
    assert caught.value.key == "turn-3" and cited(caught.value.reason) == {"`turn-2`"}


# Each with what its refusal must cite: mostly an example of the action that was meant.
UNREADABLE = [
    ("income; tlei 1,0 LLWW", {"2", "`tlei 1,0 llww`", "`tile 1,0 WWLLg`"}),
    ("ship 1,0 N", {"`buy ship 1,0 N`", "`launch ship 1,0 N`"}),
    ("tile 1,0 LLW", {"`tile 1,0 WWLLg`", "north"}),
    ("card 1,0 W9", {"`card 1,0 W4`", "8"}),
    ("withdraw 1,0000", {"`withdraw 1,0`"}),
    ("raise 1,06", {"`raise 1,0 6`"}),
    ("move grande 1,0 to 2,0", {"`grande 1,0`"}),
    ("buy ship 1,0", {"`buy ship 1,0 N`"}),
    ("alcalde A", {"`alcalde 0,0 E`"}),
    ("income; pass", {"2", "`pass`"}),
    (";", {"`tile 1,0 WWLLg; card 2,0 W4; buy ship 2,0 N`"}),
    ("income;" * 101, {"100"}),
    ([{"do": "withdraw", "at": "1", "0": None}], {"`withdraw`", '`at: "1,0"`'}),
    ([{"do": "fly"}], {"`do`"}),
    ([["income"]], {"1", "`tile 1,0 WWLLg; card 2,0 W4; buy ship 2,0 N`"}),
]


@pytest.mark.parametrize(("typed", "figures"), UNREADABLE)
def test_an_unreadable_turn_says_how_to_write_it(typed, figures):
    with pytest.raises(Unreadable) as caught:
        parse(typed)
    assert caught.value.key == "turn" and figures <= cited(caught.value)


@pytest.mark.parametrize(
    "mapping",
    [
        {"do": "tile", "at": "1,0"},
        {"do": "withdraw", "at": "1,0 N"},
        {"do": "buy-ship", "at": "1,0 N\n"},
        {"do": "card", "at": "1,0", "facing": "W9"},
        {"do": "income", "side": 1},
    ],
)
def test_the_schema_admits_no_malformed_action(mapping):
    assert schema_problems(RULES.schema("order"), {"turn": [[mapping]]}, "choices")
