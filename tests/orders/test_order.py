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


def test_a_list_that_ends_in_a_comma_goes_on_in_the_next_line(club):
    values = [choice["value"] for choice in check_veto(club, "ben,\nKing")["choices"]]
    assert values == [{"veto": "ben"}, {"veto": "king"}]


@pytest.mark.parametrize(("items", "line"), [("ben\nCy", 4), ("ben\n\nKing", 5)])
def test_a_second_veto_item_that_is_in_doubt_is_refused_and_not_dropped(club, items, line):
    error = check_veto(club, items, status=1)["error"]
    assert (error["kind"], error["line"]) == ("ambiguous", line)


def test_an_order_that_textedit_saved_as_rtf_is_read(club):
    club.new("--plain", "Jürgen", "--plain", "ben")
    club.drop(
        r"{\rtf1\ansi\ansicpg1252\cocoartf2761{\fonttbl\f0\fswiss\fcharset0 Helvetica;}"
        "\n\\f0\\fs24 \\cf0 player: J\\'fcrgen\\\nround: 1\\\npower: 13, 9}"
    )
    club.resolve()
    assert club.waiting == [("ben", "power")]


@pytest.mark.parametrize(("seat", "typed"), [("Jürgen", "Juergen"), ("Juergen", "Jürgen")])
def test_an_umlaut_may_be_spelt_out(club, seat, typed):
    club.new("--plain", seat, "--plain", "ben")
    club.drop(f"player: {typed}\nround: 1\npower: 13\n")
    club.resolve()
    assert club.waiting == [("ben", "power")]
