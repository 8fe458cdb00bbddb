import pytest

from tests.cli.commands.corrections import in_the_open, run
from tests.referee.moves import (
    amend,
    bid,
    edit,
    of,
    on_trust,
    play,
    quiet_round,
    sit,
)


def test_an_edit_is_refused_until_it_is_adopted_and_held_choices_stay(club):
    sit(club).bid(ana=13, ben=12)
    with in_the_open(club, "The moderator amends the game. Reason: we agreed"):
        edit(club, lambda data: data["position"]["players"]["cy"].update(score=5))
        assert "pbem amend" in club.resolve(status=3).said
        assert "Changed: players cy score +5" in run(club, "amend").said
    club.bid(cy=11)
    assert (of(club, "score")["cy"], of(club, "power")["ana"]) == (5, 13)


def test_a_held_choice_that_it_makes_illegal_is_asked_again(club):
    sit(club).bid(ana=13)
    amend(club, lambda data: data["position"]["players"]["ana"]["hand"].remove(13))
    assert ("ana", "power") in club.waiting


@pytest.mark.parametrize(
    ("change", "line", "reason"),
    [
        (
            lambda d: d["position"]["players"]["ben"].update(court=8),
            "ben: {score",
            "ben has 31",
        ),
        (lambda d: d["position"].update(king="atlantis"), "king: atlantis", "`king` must be"),
        (lambda d: d["options"].update(deadline="soon"), "options:", "deadline must be none"),
    ],
)
def test_an_invalid_edit_is_refused_with_its_line(club, change, line, reason):
    said = amend(sit(club), change, status=1).said
    lines = club.path.read_text(encoding="utf-8").splitlines()
    number = next(n for n, text in enumerate(lines, 1) if line in text)
    assert f"line {number}: " in said
    assert reason in said
    assert len(club.game.record) == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda d: d["players"][0].update(bot=True),
        lambda d: d["waiting"].pop(),
        lambda d: d["held"].clear(),
        lambda d: d["record"][0].update(name="other"),
    ],
)
def test_nothing_but_the_position_and_the_options_can_be_amended(club, change):
    sit(club).bid(ana=13)
    assert "To recover" in amend(club, change, status=3).said


def test_with_no_edit_there_is_nothing_to_adopt(club):
    assert "nothing to adopt" in run(sit(club), "amend", status=2).said


@pytest.mark.parametrize(("before", "after"), [("open", "sealed"), ("sealed", "open")])
def test_the_way_of_bidding_can_change_in_mid_bidding(club, before, after):
    sit(club, f"power={before}").bid(ana=13, cy="13, 9")
    amend(club, lambda data: data["options"].update(power=after))
    assert club.waiting == [("ben", "power")]
    club.bid(ben=1)
    assert of(club, "power") == {"ana": 13, "ben": 1, "cy": 9}
    on_trust(club)


def test_the_game_can_be_shortened_but_not_in_a_round_that_it_would_leave_out(club):
    sit(club).bid(ana=13)
    play(club, "ana", next_power=1)
    amend(club, lambda data: data["options"].update(rounds=6))
    club.bid(ben=12, cy=11)
    quiet_round(club)
    assert (club.game.position["round"], len(club.waiting)) == (5, 3)
    amend(club, lambda data: data["options"].update(rounds=9))
    said = amend(
        club, lambda d: (d["options"].update(rounds=6), d["position"].update(round=7)), 1
    ).said
    assert "plays rounds 2, 3, 5, 6, 8 and 9" in said


def test_the_veto_can_be_turned_off_but_not_while_one_is_awaited(club):
    bid(sit(club))
    club.send("ana", card="veto", place="none")
    play(club, "ben", card="score-fives", special="yes", place="none")
    awaited = club.path.read_bytes()
    amend(club, lambda data: data["options"].update(veto="off"), status=1)
    club.path.write_bytes(awaited)
    play(club, "ana", allow="ben", veto="cy")
    amend(club, lambda data: data["options"].update(veto="off"))
    play(club, "cy", card="king", special="sevilla", place="none")
    assert club.game.position["king"] == "sevilla"
    on_trust(club)
