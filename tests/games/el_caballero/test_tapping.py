import pytest

from pbem.engine import Question
from pbem.engine.shapes import View
from tests.games.common.pictures import corners, inside, labels
from tests.games.common.tapping import Finger
from tests.games.el_caballero.scenes import NO_INCOME, Scene


def finger(tiles="0,0 LLWW", cards="", *, power=NO_INCOME, display="LLLL LWWW", **given):
    scene = Scene(tiles, cards, display=display, **given)
    question = scene.due("A", power)
    return Finger(scene.rules, scene.position, question, {})


def court(finger):
    return finger.preview["players"]["A"]["court"]


def turned(finger, key, *taps):
    return [part.value[key] for part in finger.ways(*taps)]


def test_a_tile_is_chosen_put_on_a_cell_and_turned_only_to_where_it_fits():
    a = finger()
    assert turned(a, "tile", "tile:LWWW", "cell:0,1") == ["WWLW"]
    assert set(turned(a, "tile", "tile:LWWW", "cell:0,-1")) == {"WLWW", "WWLW", "WWWL"}
    assert a.offer.choice is None
    assert a.tap("tile:LWWW", "cell:0,1").lines == {"turn": "tile 0,1 WWLW"}
    assert a.preview["tiles"]["0,1"] == "WWLW" and a.preview["display"] == ["LLLL"]


def test_power_card_9_owes_two_tiles_and_its_income_costs_no_tap():
    a = finger(power=9).tap("tile:LWWW", "cell:0,1")
    assert court(a) == 5 + 3 and a.offer.choice is None
    assert a.tap("tile:LLLL", "cell:1,0").offer.choice


def test_a_card_begins_at_the_number_that_leads_and_turns_through_all_that_can_be_paid():
    a = finger(cards="B 1,0 W2")
    assert turned(a, "facing", "cell:0,1") == ["S3", "S4", "S5", "S1", "S2"]
    assert court(a.tap("cell:0,1")) == 2


def test_a_tie_is_warned_of_and_the_second_card_action_must_break_it():
    a = finger(cards="B 1,0 W2").tap("tile:LWWW", "cell:0,-1")
    a.parts += [part for part in a.ways("cell:0,1") if part.value["facing"] == "S2"]
    assert a.warnings and a.offer.choice is None
    assert {part.value["do"] for part in a.offer.next} & {"card", "raise"} == {"raise"}
    assert a.hint == "To break the tie, turn the card, raise a card there or undo."
    assert a.tap("do:raise", "number:3").offer.choice and not a.warnings


def test_a_tie_that_cannot_be_paid_out_of_names_no_cure_but_undo():
    a = finger(cards="B 1,0 W1", A=1).tap("cell:0,1")
    assert a.hint == "To break the tie, undo."


def test_a_warning_names_its_action_and_stays():
    a = finger("0,0 LLWW; 1,0 WWLL; 1,-1 LWWW", "A 0,1 S1", display="LLLL LLWW")
    a.parts += [part for part in a.ways("tile:LLWW", "cell:1,1") if part.value["tile"] == "LWWL"]
    said = ["Your tile at 1,1 evicts your own card at 0,1."]
    assert a.warnings == said and a.tap("cell:-1,0").warnings == said


def test_what_is_not_possible_says_why_and_cites_no_rule():
    barred = finger(cards="A -1,0 N1", A=1).offer.barred
    assert barred["cell:-1,0", "do:buy-ship"] == "It costs 2, but your court holds 1 at that point."
    assert "no land side" in barred["cell:-1,0", "do:raise"]
    assert ("cell:-1,0", "do:buy-castillo") not in barred
    assert finger("0,0 WWWW", display="LLLL LWWW").offer.barred["tile:LLLL",]


def test_a_card_that_was_just_placed_is_in_hand_and_any_other_is_picked_up():
    a = finger(cards="A 0,-1 N1", A=9).tap("cell:-1,0", "do:buy-ship:-1,0 E", "do:buy-castillo")
    a.tap("cell:0,-1", "do:buy-ship:0,-1 N")
    cards = a.preview["cards"]
    assert (cards["-1,0"]["ships"], cards["0,-1"]["ships"]) == (["E"], ["N"])
    assert cards["-1,0"]["castillo"] and court(a) == 9 - 1 - 2 - 1 - 2


@pytest.mark.parametrize("picking", [["ship:-1,0 E"], ["cell:-1,0", "do:ship:-1,0 E"]])
def test_a_ship_is_picked_up_on_the_board_or_by_its_card(picking):
    def cards(then):
        return finger(cards="A -1,0 N1 ship:E; A 0,-1 N1").tap(*picking, then).preview["cards"]

    assert cards("edge:0,-1 N")["0,-1"]["ships"] == ["N"]
    assert "ships" not in cards("do:recall-ship")["-1,0"]


def test_income_can_wait_only_where_the_cap_could_take_some():
    assert "turn:income-later" not in finger(power=1).lit
    a = finger(power=1, A=64)
    assert a.warnings
    a.tap("turn:income-later", "cell:0,1", "do:withdraw", "tile:LLLL", "cell:1,0")
    assert court(a) == 56 and a.offer.choice is None
    assert court(a.tap("turn:income")) == 56 + 7 and a.offer.choice


def test_an_enclosed_region_takes_an_alcalde():
    a = finger("0,0 WLWW; 1,0 WWWLg", expansion=True).tap("turn:alcalde", "edge:0,0 E")
    assert a.preview["alcaldes"] == {"0,0 E": {"owner": "A"}}


def test_each_cell_is_tapped_where_it_is_drawn_also_when_no_tile_fits():
    a = finger("0,0 WWWW", "A 1,0 N1", display="LLLL")
    board = a.rules.draw_view(a.preview, View(cards=False, players=False))
    cells = {part.value["at"] for part in a.offer.next if part.value["do"] == "tile"}
    assert cells == {"2,0", "1,1", "1,-1"}
    for cell in cells:
        square = corners(a.target(f"cell:{cell}").shape)
        assert [label.text for label in labels(board) if inside(label[:2], square)] == [cell]


def test_the_next_bid_can_go_ahead_without_the_card_just_played():
    a = finger()
    [question] = a.rules.questions_ahead(a.preview, "A")
    assert question == Question("A", 2, "power")
    assert Finger(a.rules, a.preview, question).lit == {f"power:{n}" for n in range(1, 13)}
