"""Choices that are sent ahead, and held until they are due."""

import itertools

from tests import wording
from tests.club import order_text, pbem
from tests.referee.moves import (
    PASS,
    bid,
    checked,
    ignored,
    note_for,
    of,
    on_trust,
    play,
    refused,
    sit,
)


def test_the_first_legal_fallback_turn_is_played(club):
    sit(club)
    turns = {"card": "king", **PASS, "card_2": 3, "special_2": "no", "place_2": "3 castillo"}
    club.send("ben", **turns, card_3=1, special_3="no", place_3="none")
    club.send("ana", card="king", **PASS)
    bid(club)
    assert of(club, "took") == {"ana": 5, "ben": 3}
    assert club.game.position["board"]["castillo"]["ben"] == 4


def test_a_held_turn_that_became_illegal_is_told_and_needs_an_order_made_since(club):
    sit(club, ben="player")
    club.send("ben", power=12, card="king", **PASS)
    late = club.sealed("ben", order_text("ben", 3, {"card": 3, **PASS}))
    club.send("ana", card="king", **PASS)
    club.send("ana", power=13)
    club.send("cy", power=11)
    assert club.resolve("--json").json["asked_again"] == ["ben"]
    assert club.waiting == [("ben", "turn")]
    assert checked(club, "ben", card="king", **PASS).reason not in note_for(club, "ben")
    assert "`pbem check` gives the reason" in note_for(club, "ben")
    club.drop(late)
    assert wording.ASKED_AGAIN in refused(club).reason
    play(club, "ben", card=3, **PASS)
    assert club.waiting == [("cy", "turn")]


def test_a_disk_that_has_come_to_mean_court_is_asked_again(club):
    sit(club)
    club.send("ana", card=1, **PASS, disk="valencia")
    club.send("ben", card=3, **PASS, disk="sevilla")
    club.send("cy", card="king", special="valencia", place="none")
    bid(club)
    assert club.waiting == [("ana", "disk")]
    assert wording.MEANS_COURT in note_for(club, "ana")
    play(club, "ana", disk="valencia")
    board = club.game.position["board"]
    assert (board.get("valencia"), board["sevilla"], of(club, "court")["ana"]) == (
        None,
        {"ben": 1},
        8,
    )


class TestVetoesSentAhead:
    """ana takes the veto; then ben scores the fives, and cy moves the king."""

    def begin(self, club, **lines):
        club.send("ana", power=13, card="veto", place="none", **lines)
        club.send("ben", power=12, card="score-fives", special="yes", place="none")
        return club.bid(cy=11)

    def test_only_the_item_that_is_used_is_revealed(self, club):
        self.begin(sit(club), allow="all", veto="king")
        answers = itertools.chain(*(entry.get("answers", ()) for entry in club.game.record))
        assert [a["value"] for a in answers if a["key"] == "veto"] == [{"allow": "ben"}]
        play(club, "cy", card="king", special="sevilla", place="none")
        assert (club.game.position["king"], of(club, "vetoes")) == ("galicia", {})
        assert club.waiting == [("cy", "place")]
        on_trust(club)

    def test_a_veto_that_cannot_be_played_does_not_fall_back_to_an_allow(self, club):
        self.begin(sit(club), allow="all", veto="ben after 3")
        club.resolve()
        assert club.waiting == [("ana", "veto")]
        assert wording.STOPS_NOTHING in note_for(club, "ana")

    def test_an_older_order_stays_replaced_when_the_newer_is_partly_played(self, club):
        sit(club, ana="player")
        older = club.sealed("ana", order_text("ana", 3, {"veto": "cy"}))
        self.begin(club, allow="ben")
        club.drop(older)
        ignored(club)

    def test_a_stand_in_never_vetoes(self, club):
        self.begin(sit(club))
        pbem("stand-in", club.path, "ana")
        assert (of(club, "vetoes"), of(club, "score")["cy"]) == ({"ana": [3]}, 7)
        assert "ana: 1 choice by a stand-in." in on_trust(club)


def test_corrections_do_not_pile_up_among_the_held_orders(club):
    club.new(ana="player", ben="plain")
    for card in range(1, 8):
        club.send("ana", power=card)
    club.resolve()
    assert len(club.game.data["held"]) == 1
