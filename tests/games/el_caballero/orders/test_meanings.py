"""Turns in everyday words. A model wrote the phrases, and their meanings come from the rules."""

import re
from functools import partial
from pathlib import Path
from random import Random

import pytest

from pbem.engine import Ambiguous, Choice, Illegal, OrderError, Unreadable
from tests.games.el_caballero.scenes import Scene, cited

MANUAL = Path(__file__).parents[4] / "docs" / "el-caballero.md"
TILES = "0,0 LLLW; -1,0 WWWW; -1,-1 WWWW"
DISPLAY = "LLLL LLWWg LWLW LWWW WWWWf"
TILE = "tile 1,0 WLWL"
CARD = f"{TILE}; card 2,0 W4"
AFLOAT = "A 0,-1 N2 ship:W castillo; A -1,1 N1"


def table(cards="A 0,-1 N2", power=13, court=12, display=DISPLAY, tiles=TILES):
    """Land runs north, east and south of 0,0. A's card has that land north, and water west."""
    scene = Scene(tiles, cards, display=display, expansion=True, A=court)
    scene.due("A", power)
    return scene.rules, scene.position


def keyed(text, **given):
    rules, position = table(**given)
    return rules.phrase(rules.parse_at(position, {"turn": text}, "A", 1), "A", 1)["turn"]


def reply(text, player="A", **given):
    """The lines that a reply comes to, and whether it is exact."""
    rules, position = table(**given)
    found = rules.read_reply(position, player, text)
    return found and (*rules.phrase(found.choices, player, 1).values(), found.exact)


EXACT = [
    ("Lay WLWL at 1,0, then a card at (2,0) with four facing west.", CARD, {}),
    ("I'd like to lay WLWL at (1,0), please", TILE, {}),
    ("Ich lege WLWL auf 1,0, danke", TILE, {}),
    ("tile 1,0 LWLW", TILE, {}),
    ("tile 3 at 1,0", TILE, {}),
    ("tile 1 at 0,1; tile 3 at 1,0", f"tile 0,1 LLLL; {TILE}", {"power": 9}),
    ("the gold tile east of 0,0", "tile 1,0 LLLLg", {"display": "LLLL LLLLg"}),
    ("the plain bridge at 1,0", TILE, {"display": "LWLW LWLWg"}),
    ("the corner at 1,0 with land to the north and west", "tile 1,0 LWWLg", {}),
    (
        "the all land tile at 0,1 and the other one at 1,0",
        "tile 0,1 LLLL; tile 1,0 LLLL",
        {"power": 9, "display": "LLLL LLLL LWLW"},
    ),
    (f"{TILE}, a 4 at 2,0", CARD, {}),
    (f"{TILE}\ncard at 2,0 with 4", CARD, {}),
    (
        "ships at 0,-1 W and -1,1 S",
        "buy ship 0,-1 W; buy ship -1,1 S",
        {"cards": "A 0,-1 N2; A -1,1 N1"},
    ),
    ("a castillo on my 7", "buy castillo 0,-1", {"cards": "A 0,-1 N7; A 0,1 S1"}),
    ("a castillo under my Grande", "buy castillo 0,1", {"cards": "A 0,-1 N7; A 0,1 S1 grande"}),
    ("raise my card to 8", "raise 0,-1 8", {}),
    ("raise 2,0 by 3", "raise 2,0 5", {"cards": "A 2,0 W2", "tiles": "0,0 LLLW; 1,0 WLWL"}),
    ("ship 0,-1 E", "buy ship 0,-1 E", {"tiles": f"{TILES}; 1,0 WWWL; 1,-1 WWWWf"}),
    (f"{CARD}; a castillo on it", f"{CARD}; buy castillo 2,0", {}),
    (f"{TILE}, a 4 at 2,0 and a castillo", f"{CARD}; buy castillo 2,0", {}),
    ("card -1,1 S1 and a ship on that side", "card -1,1 S1; buy ship -1,1 S", {}),
    (
        "cards 0,1 S1 and 1,0 W2, a castillo for each",
        "card 0,1 S1; card 1,0 W2; buy castillo 0,1; buy castillo 1,0",
        {},
    ),
    ("land water land water at minus two comma one", "tile -2,1 LWLW", {}),
    ("card 0,1 S3, then my Grande on it", "card 0,1 S3 grande", {}),
    ("move my ship to -1,1", "move ship 0,-1 W to -1,1 S", {"cards": AFLOAT}),
    ("ship to -1,1 S from 0,-1 W", "move ship 0,-1 W to -1,1 S", {"cards": AFLOAT}),
    ("move my ship back to court", "recall ship 0,-1 W", {"cards": AFLOAT}),
    ("I pass", "pass", {}),
]


@pytest.mark.parametrize(("typed", "meant", "given"), EXACT)
def test_a_phrase_with_one_legal_meaning_is_exact_with_or_without_its_key(typed, meant, given):
    assert keyed(typed, **given) == meant
    assert reply(typed, **given) == (meant, True)


def test_every_wording_in_the_manual_is_among_those_that_are_exact():
    rows = MANUAL.read_text().partition("| Written | Is read as |")[2].partition("\n\n")[0]
    written = re.findall("`(.*?)`", " ".join(re.findall(r"(?m)^\| (`.*?) \|", rows)))
    assert written
    assert [form for form in written if not any(form in typed for typed, *_ in EXACT)] == []


def test_every_action_in_the_manual_is_read_as_it_is_written():
    rules, _ = table()
    rows = MANUAL.read_text().partition("| Action | Means |")[2].partition("\n\n")[0]
    turn = {"turn": "; ".join(re.findall(r"(?m)^\| `(.*?)`", rows))}
    assert turn["turn"] and rules.phrase(rules.parse(turn, "A", 1), "A", 1) == turn


@pytest.mark.parametrize(
    "typed",
    [
        *(f"{CARD}?", f"{TILE} / card 2,0 W4", f"{TILE} + card 2,0 W4", f"{CARD} 🙂"),
        *(f"{TILE};crad 2,0 W4", f"turn; {CARD}", f"1. {TILE}\n2. W4 at 2,0", f"{CARD} for 4"),
        *(f"Here's an idea. {CARD}. What do you reckon?", f"Don't play {CARD}"),
        f"{CARD}\n\nSorry, that was meant for the other game!",
        "Ouch, my poor card! The bridge goes on 1,0, and I'll claim it with a 4 east of it.",
    ],
)
def test_a_turn_with_a_slip_or_a_word_or_sign_left_over_is_only_proposed(typed):
    assert reply(typed) == (CARD, False)
    with pytest.raises(Unreadable):
        keyed(typed)


def test_a_proposal_says_which_words_it_used():
    text = f"I will. Nice one, Ben! I'll lay {TILE}, hopefully"
    rules, position = table()
    used = rules.read_reply(position, "A", text).used
    assert [text[start:end] for start, end in used] == [f"I'll lay {TILE},"]


def test_what_is_not_due_is_never_exact_without_its_key():
    assert reply(f"{CARD} and a castillo on it", "B") == (f"{CARD}; buy castillo 2,0", False)
    assert reply(CARD, "B") == (CARD, False)
    assert reply(f"{CARD}. Next round 11, otherwise 9") == ("11, 9", CARD, False)


def test_a_bid_is_told_from_a_cell():
    scene = Scene("0,0 LLLW", display="LWLW")
    scene.position |= {"steps": ["power"], "display": ["LWLW"]}
    read = partial(scene.rules.read_reply, scene.position, "A")
    assert read("4,3")[::2] == ([Choice(1, "power", [4, 3])], True)
    assert read("powr; 4,3")[::2] == ([Choice(1, "power", [4, 3])], False)
    lines = scene.rules.phrase(read(f"9, 8\n{CARD}").choices, "A", 1)
    assert lines == {"power": "9, 8", "turn": CARD}
    with pytest.raises(Unreadable):
        read("tile 3 at 1,2")


@pytest.mark.parametrize(
    "text", ["Nice move!", "Who took my card?", "Thanks", "13", "I withdraw", "Ouch, my ship.", ""]
)
def test_talk_is_no_turn(text):
    assert reply(text) is None


@pytest.mark.parametrize(
    ("typed", "meanings"),
    [
        ("Ship to -1,1 S", {"`buy ship -1,1 S`", "`move ship 0,-1 W to -1,1 S`"}),
        ("tile 1,0 LLWWg", {"`tile 1,0 LWWLg`", "`tile 1,0 WWLLg`"}),
        ("withdraw my card", {"`withdraw 0,-1`", "`withdraw -1,1`"}),
        ("card -2,0 with 1", {f"`card -2,0 N{number}`" for number in (1, 2, 3, 4)}),
    ],
)
def test_several_meanings_are_listed_in_words_to_copy(typed, meanings):
    for read in (keyed, reply):
        with pytest.raises(Ambiguous) as caught:
            read(typed, cards=AFLOAT)
        assert cited(caught.value.legal) == meanings


@pytest.mark.parametrize(
    "typed",
    [
        *("no ship at 0,-1 W", "I withdraw", "raise my card to 5 or 6", "buy 2 ships"),
        *("raise 0,-1 for 3", "raise my card from 3 to 6", "a 4 at 1,0 facing east"),
        *("card 0,1 with 3 facing the water", "card 0,1,3", "card 0,1 S3 S4", "card 0,1 S3 on"),
        *("tile 2 WLWL at 1,0", f"{TILE} north", f"{TILE} and a ship on it", "1 card at 0,1"),
        *("withdraw the card with the ship", "move my card to 0,1", "remove the castillo"),
    ],
)
def test_no_word_that_could_change_the_meaning_is_skipped(typed):
    with pytest.raises(OrderError):
        keyed(typed)


def test_any_jumble_of_the_game_s_words_is_read_or_refused_and_exact_only_as_under_its_key():
    rules, position = table(AFLOAT)
    rng, vocabulary = Random(1), " ".join(typed for typed, *_ in EXACT).split()
    for _ in range(600):
        text = " ".join(rng.choices(vocabulary, k=rng.randint(1, 7)))
        outcomes = []
        for read in (
            lambda text: rules.parse_at(position, {"turn": text}, "A", 1),
            lambda text: rules.read_reply(position, "A", text),
        ):
            try:
                outcomes.append(read(text))
            except OrderError:
                outcomes.append(None)
        strictly, found = outcomes
        assert not (found and found.exact) or found.choices == strictly


def test_a_tile_is_not_turned_where_a_fallback_could_be_meant():
    rules, position = table()
    lines = {"turn": "tile 1,0 LWLW", "turn-2": "tile 0,1 LLLL"}
    assert rules.parse_at(position, lines, "A", 1) == rules.parse(lines, "A", 1)
    assert reply("trun: tile 1,0 LWLW\nturn-2; tile 0,1 LLLL") == (*lines.values(), False)


@pytest.mark.parametrize(("player", "round"), [("B", 1), ("A", 2)])
def test_the_board_settles_nothing_in_a_turn_that_is_not_due(player, round):
    rules, position = table()
    with pytest.raises(Unreadable):
        rules.parse_at(position, {"turn": "tile 3 at 1,0"}, player, round)


def test_a_refusal_has_legal_actions_to_copy():
    with pytest.raises(Illegal) as caught:
        keyed("raise my card to 8", court=2)
    assert "C21" in cited(caught.value.reason)
    assert {"`raise 0,-1 4`", "`raise 0,-1 3`"} <= cited(caught.value.legal)
    tie = Scene("0,0 LLLL", "B 0,1 S2").refused_turn("A", "card 1,0 W2; tile -1,0 LLLL")
    assert cited(tie.legal) >= {"`card 1,0 W1`", "`card 1,0 W3`"}
    assert "`card 1,0 W2`" not in cited(tie.legal)
