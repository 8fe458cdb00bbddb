"""The power card that is taken back in secret. At TABLE everyone has played 6 and 7."""

import pytest

from tests import wording
from tests.club import order_text, pbem
from tests.referee.moves import (
    PASS,
    amend,
    bid,
    edit,
    hand_over,
    note_for,
    of,
    on_trust,
    play,
    quiet_round,
    refused,
    sit,
)


def take_back(club, card):
    return quiet_round(club, ana={"card": "power-card-back", "special": card})


def openings(club):
    return [(e["value"], "salt" in e) for e in club.game.record if e["type"] == "opening"]


def skip_to_the_last_round(club):
    steps = [{"do": "power"}, {"do": "disk"}, {"do": "end-round"}]
    amend(club, lambda data: data["position"].update(round=9, steps=steps))


def test_it_stays_sealed_until_it_is_played_again(club):
    take_back(sit(club, ana="player"), 7)
    assert of(club, "returned") == {"ana": [{"round": 3, "among": [6, 7, 13]}]}
    assert 7 not in of(club, "hand")["ana"]
    draft = club.drop(order_text("ana", 4, {"power": 6}), ".draft")
    (choice,) = pbem("check", club.path, draft, "--json").json["choices"]
    assert any("6" in remark for remark in choice["remarks"])
    club.send("ana", power=6)
    assert refused(club).fault[:2] == ("illegal", "power")
    assert wording.NOT_TAKEN_BACK not in note_for(club, "ana")
    assert "ana: 1 choice kept secret and not opened, so not shown to be theirs." in on_trust(club)
    club.bid(ana=7, ben=1, cy=2)
    assert (of(club, "power")["ana"], of(club, "returned")) == (7, {})
    assert (openings(club), club.game.data["held"]) == ([(7, True)], [])
    assert not any("not opened" in line for line in on_trust(club))


def test_a_player_who_typed_it_is_told_why_another_card_is_refused(club):
    take_back(sit(club), 7)
    club.send("ana", power=6)
    refused(club)
    assert wording.NOT_TAKEN_BACK in note_for(club, "ana")


def test_of_two_only_the_one_that_is_played_is_opened_and_the_other_at_the_end(club):
    take_back(sit(club), 7)
    cards = ["move-any-four", "decay-all", "score-most", "power-card-back", "king"]
    if club.game.position["cards"] != cards:
        amend(club, lambda data: data["position"].update(cards=cards))
    take_back(club, 6)
    assert len(of(club, "returned")["ana"]) == 2
    quiet_round(club, ana={"power": 6})
    assert openings(club) == [(6, True)]
    skip_to_the_last_round(club)
    quiet_round(club)
    assert (club.game.is_over, openings(club)) == (True, [(6, True), (7, True)])
    assert 7 in of(club, "hand")["ana"]
    on_trust(club)


def test_it_is_opened_again_when_the_last_step_of_a_finished_game_is_undone(club):
    take_back(sit(club), 7)
    skip_to_the_last_round(club)
    quiet_round(club)
    scores = of(club, "score")
    pbem("undo", club.path, status=2)
    (opened,) = (entry["step"] for entry in club.game.record if entry["type"] == "opening")
    pbem("undo", club.path, "--force")
    assert opened in club.game.record[-1]["exposed"]
    assert (club.game.data["status"], club.waiting) == ("playing", [("cy", "turn")])
    assert "winners" not in club.game.data
    play(club, "cy", card=5, **PASS)
    assert (club.game.is_over, of(club, "score")) == (True, scores)
    assert openings(club) == [(7, True)] * 2
    on_trust(club)


def test_undoing_the_choice_exposes_nothing_and_asks_for_it_again(club):
    bid(sit(club))
    play(club, "ana", card="power-card-back", special=7, place="none")
    pbem("undo", club.path)
    assert club.game.record[-1]["exposed"] == []
    assert (club.waiting, club.game.data["held"]) == ([("ana", "power-card-back")], [])
    quiet_round(club, ana={"power_card_back": 6})
    club.bid(ana=6, ben=1, cy=2)
    assert openings(club) == [(6, True)]
    on_trust(club)


@pytest.mark.parametrize("correction", ["replace", "amend"])
def test_it_outlasts_a_correction(club, correction):
    take_back(sit(club, ana="player"), 7)
    if correction == "replace":
        pbem("replace", club.path, "ana", "--plain")
    else:
        edit(club, lambda data: data["position"]["players"]["ben"].update(score=40))
        pbem("amend", club.path)
    club.send("ana", power=6)
    assert refused(club).fault[:2] == ("illegal", "power")
    club.bid(ana=7, ben=1, cy=2)
    assert openings(club) == [(7, True)]
    on_trust(club)


@pytest.mark.parametrize("played", [True, False])
def test_under_a_new_moderator_it_is_taken_on_the_players_word(club, played):
    take_back(sit(club), 7)
    hand_over(club)
    if played:
        club.bid(ana=7, ben=1, cy=2)
    else:
        skip_to_the_last_round(club)
        quiet_round(club)
    assert openings(club) == [(7 if played else None, False)]
    assert any("ana's secret of round 3 is lost" in line for line in on_trust(club))
