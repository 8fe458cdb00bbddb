import pytest

from pbem.games.el_grande.play.cards import CARDS
from tests import wording
from tests.club import FIRST_TILE, TABLE
from tests.referee.moves import PASS, refused, sit

GAMES = [
    ("el-grande", TABLE, {"card": "king", "special": "no", "place": "none"}),
    ("el-caballero", FIRST_TILE, {"turn": "tile 1,0 LLLL"}),
]


@pytest.mark.parametrize(("rules", "position", "turn"), GAMES, ids=[game[0] for game in GAMES])
def test_a_turn_may_be_headed_with_the_card_that_a_list_won(club, rules, position, turn):
    club.new("--rules", rules, position=position)
    club.bid(ana="12, 9", ben="12, 13", cy=1)
    club.send("ben", power=12, **turn)
    assert wording.ALREADY_PLAYED in refused(club).reason
    club.send("ben", power=13, **turn)
    club.resolve()
    assert club.waiting == [("ana", "turn")]


def test_a_whole_turn_sent_again_is_told_what_is_due(club):
    club.new(position=TABLE)
    club.bid(ana=13, ben=2, cy=1)
    club.send("ana", card="king", special="granada", place="later")
    club.resolve()
    club.send("ana", card="king", special="granada", place="2 sevilla")
    refusal = refused(club)
    assert wording.ALREADY_PLAYED in refusal.reason
    assert "`place`" in refusal.legal


def test_an_order_too_big_to_seal_is_refused(club):
    sit(club)
    vetoes = [card for card in CARDS if card != "veto"]
    turn = {"power": 13, "next-power": 1, "card": 5, **PASS, "disk": "court"}
    club.send("ana", veto=", ".join(vetoes[:30]), allow=" ".join([*CARDS, "all"]), **turn)
    assert "64" in refused(club).reason


def test_an_order_for_a_round_that_is_over_or_not_played_is_refused(club):
    sit(club, "rounds=6")
    for round, reason in ((2, wording.ROUND_OVER), (4, wording.ROUND_SKIPPED)):
        club.send("ana", round, power=13)
        refusal = refused(club)
        assert refusal.fault == ("illegal", "round", 2)
        assert reason in refusal.reason


def test_table_talk_past_the_limit_is_refused_and_not_dropped_in_silence(club):
    club.new()
    for number in range(21):
        club.send("ana", say=f"remark {number}")
    assert sorted(club.resolve("--json", status=1).outcomes) == ["refused"] + ["taken"] * 20
    assert sum(entry["type"] == "say" for entry in club.game.record) == 20
    club.send("ana", say="one more")
    refusal = refused(club)
    assert refusal.fault == ("illegal", "say", 3)
    assert "20" in refusal.reason
