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
    assert a.tap("tile:LLLL").offer.choice  # it fits in just one cell


def test_a_card_begins_at_the_number_that_leads_and_turns_through_all_that_can_be_paid():
    a = finger(cards="B 1,0 W2")
    assert turned(a, "facing", "do:card", "cell:0,1") == ["S3", "S4", "S5", "S1", "S2"]
    assert court(a.tap("do:card", "cell:0,1")) == 2


def test_a_tie_is_warned_of_and_the_second_card_action_must_break_it():
    a = finger(cards="B 1,0 W2").tap("tile:LWWW", "cell:0,-1")
    a.parts += [part for part in a.ways("do:card", "cell:0,1") if part.value["facing"] == "S2"]
    assert a.warnings and a.offer.choice is None
    assert {part.value["do"] for part in a.offer.next} & {"card", "raise"} == {"raise"}
    assert a.tap("do:raise", "number:3").offer.choice and not a.warnings


def test_a_ship_with_one_berth_takes_one_tap_and_with_two_asks_for_the_side():
    assert finger(cards="A -1,0 N1").tap("do:buy-ship").preview["cards"]["-1,0"]["ships"] == ["E"]
    a = finger("0,0 LLWW; 0,-1 WWWW; -1,-1 WWWW", "A -1,0 N1").tap("do:buy-ship", "side:-1,0 S")
    assert a.preview["cards"]["-1,0"]["ships"] == ["S"] and court(a) == 3
    assert a.target("side:-1,0 S").icon and not a.target("side:-1,0 S").shape


def test_income_can_wait_only_where_the_cap_could_take_some():
    assert "do:income-later" not in finger(power=1).lit
    a = finger(power=1, A=64)
    assert a.warnings
    a.tap("do:income-later", "do:card", "cell:0,1", "do:withdraw", "tile:LLLL", "cell:1,0")
    assert court(a) == 56 and a.offer.choice is None
    assert court(a.tap("do:income")) == 56 + 7 and a.offer.choice


def test_an_enclosed_region_takes_an_alcalde():
    a = finger("0,0 WLWW; 1,0 WWWLg", expansion=True).tap("do:alcalde")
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
