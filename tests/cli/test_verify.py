import shutil

from tests.club import Club, pbem
from tests.referee.moves import PASS, bid, edit, hand_over, on_trust, play, sit


def test_an_edit_that_breaks_no_rule_is_valid_and_points_to_amend(club):
    assert "pbem amend" not in pbem("validate", sit(club).path).said
    edit(club, lambda data: data["position"]["players"]["cy"].update(score=5))
    assert "pbem amend" in pbem("validate", club.path).said


def test_a_thirty_first_caballero_is_invalid_at_its_line(club):
    edit(sit(club), lambda data: data["position"]["players"]["ben"].update(court=8))
    lines = club.path.read_text(encoding="utf-8").splitlines()
    number = next(n for n, text in enumerate(lines, 1) if "ben: {score" in text)
    assert f"game.yaml, line {number}: " in pbem("validate", club.path, status=1).said


def test_against_tells_a_continuation_from_a_rewritten_or_shortened_history(club, tmp_path):
    sit(club)
    start = shutil.copy(club.path, tmp_path / "start.yaml")
    bid(club)
    seen = shutil.copy(club.path, tmp_path / "seen.yaml")
    assert "It continues" in pbem("verify", club.path, "--against", start).said
    assert "ends at step 0" in pbem("verify", start, "--against", seen, status=1).said
    shutil.copy(start, club.path)
    club.bid(ana=1, ben=2, cy=3)
    assert "part at step 1" in pbem("verify", club.path, "--against", seen, status=1).said
    other = sit(Club(tmp_path / "other")).path
    assert "different games" in pbem("verify", club.path, "--against", other, status=1).said


def test_nothing_rests_on_the_moderators_word_where_every_seat_has_a_key(club):
    club.new(ana="player", ben="player")
    club.bid(ana=1, ben=2)
    assert on_trust(club) == []
    hand_over(club)
    (line,) = on_trust(club)
    assert line.startswith("Step 6: A new moderator")


def test_draws_rest_on_the_moderators_word_if_nobody_joined_before_they_began(club):
    club.new(ana="player", ben="plain", join=False)
    pbem("replace", club.path, "ana", "--plain")
    assert on_trust(club)[0].startswith("The draws: the moderator could have chosen 2,")


def test_draws_under_a_new_moderator_rest_on_their_word(club):
    sit(club, ana="player")
    club.send("ana", power=13, card=1, **PASS, disk="court")
    club.send("ben", power=12, card=3, **PASS, disk="court")
    club.bid(cy=11)
    hand_over(club)
    pbem("replace", club.path, "ana", "--plain")
    for player in ("ana", "ben"):
        club.send(player, disk="court")
    play(club, "cy", card=5, **PASS)
    assert any(
        line.startswith("The draws: the moderator could have chosen 1,") for line in on_trust(club)
    )
