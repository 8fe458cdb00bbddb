import pytest

from tests.club import FIRST_TILE, TABLE

GAMES = [
    ("el-grande", TABLE, {"card": "king", "special": "no", "place": "none"}),
    ("el-caballero", FIRST_TILE, {"turn": "tile 1,0 LLLL"}),
]


@pytest.mark.parametrize(("rules", "position", "turn"), GAMES, ids=[game[0] for game in GAMES])
def test_a_turn_may_be_headed_with_the_card_that_a_list_won(club, rules, position, turn):
    club.new("--rules", rules, position=position)
    club.bid(ana="12, 9", ben="12, 13", cy=1)
    club.send("ben", power=12, **turn)
    assert "already played" in club.resolve(status=1).said
    club.send("ben", power=13, **turn)
    club.resolve()
    assert club.waiting == [("ana", "turn")]


def test_a_whole_turn_sent_again_is_told_what_is_due(club):
    club.new(position=TABLE)
    club.bid(ana=13, ben=2, cy=1)
    club.send("ana", card="king", special="granada", place="later")
    club.resolve()
    club.send("ana", card="king", special="granada", place="2 sevilla")
    assert "What is due now is `place` alone" in club.resolve(status=1).said
