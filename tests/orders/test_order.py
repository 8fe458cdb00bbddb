"""From the lines that a player types to their choices."""

import pytest

from tests.club import FIRST_TILE, TABLE, pbem


def test_actions_typed_one_to_a_line_are_a_turn(club):
    club.new("--rules", "el-caballero", position=FIRST_TILE)
    club.bid(ana=13, ben=2, cy=1)
    club.drop("player: ana\nround: 1\nturn: tile 1,0 llll\ncard 0,1 s2\nbuy castillo 0,1\n")
    club.resolve()
    assert club.game.position["cards"]["0,1"]["castillo"]


def test_a_move_may_be_written_as_it_is_spoken(club):
    club.new(position=TABLE)
    club.send("ana", card=1, special="move 2 of ben's from granada to aragon", place="none")
    club.bid(ana=13, ben=2, cy=1)
    assert club.game.position["board"]["aragon"] == {"cy": 2, "ben": 2}


def test_a_line_that_a_phone_has_capitalised_is_not_taken_for_a_signature(club):
    club.new("--rules", "el-caballero", position=FIRST_TILE)
    club.bid(ana=13, ben=2, cy=1)
    club.drop("Player: ana\nRound: 1\nTurn: Tile 1,0 llll\nIncome\nCard 0,1 s2\nAna\n")
    club.resolve()
    assert club.game.position["cards"]["0,1"]["owner"] == "ana"


def check_veto(club, items, status=0):
    club.new(position=TABLE)
    order = club.drop(f"player: ana\nround: 3\nveto: {items}\n")
    return pbem("check", club.path, order, "--json", status=status).json


@pytest.mark.parametrize(("items", "second"), [("ben\nCy", "cy"), ("ben,\nKing", "king")])
def test_a_second_veto_item_on_a_line_of_its_own_is_read(club, items, second):
    values = [choice["value"] for choice in check_veto(club, items)["choices"]]
    assert values == [{"veto": "ben"}, {"veto": second}]


@pytest.mark.parametrize(
    ("items", "kind", "line"),
    [("ben\nKing", "unreadable", 3), ("ben\n\nKing", "ambiguous", 5)],
    ids=["two items, or ben's king card", "an item, or a signature"],
)
def test_a_second_veto_item_that_is_in_doubt_is_refused_and_not_dropped(club, items, kind, line):
    error = check_veto(club, items, status=1)["error"]
    assert (error["kind"], error["key"], error["line"]) == (kind, "veto", line)
