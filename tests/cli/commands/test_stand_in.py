import pytest

from tests.cli.commands.corrections import in_the_open, run
from tests.referee.moves import (
    amend,
    of,
    on_trust,
    sit,
)


def test_it_answers_once(club):
    sit(club, ana="player").bid(ben=1, cy=2)
    with in_the_open(club, "A stand-in answers once for ana (power)"):
        run(club, "stand-in", "ana")
    assert len(of(club, "power")) == 3
    assert "ana: 1 choice by a stand-in." in on_trust(club)


@pytest.mark.parametrize("seat", ["plain", "player"])
def test_the_players_own_order_replaces_it_before_the_reveal(club, seat):
    order = sit(club, ana=seat).send("ana", power="1, 2, 3, 4, 5, 13")
    aside = order.rename(club.folder.parent / "aside.txt")
    run(club, "stand-in", "ana")
    assert "No choice is due from ana" in run(club, "stand-in", "ana", status=2).said
    aside.rename(order)
    club.bid(ben=12, cy=11)
    assert of(club, "power")["ana"] == 1
    assert not any("by a stand-in" in line for line in on_trust(club))


def test_its_answer_does_not_outlast_the_position_that_it_saw(club):
    run(sit(club), "stand-in", "ana")
    amend(club, lambda data: data["position"].update(king="valencia"))
    assert ("ana", "power") in club.waiting
