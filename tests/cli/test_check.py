import pytest

from tests.club import pbem
from tests.referee.moves import bid, checked, draft, sit


def test_check_plays_the_move_but_changes_nothing(club):
    bid(sit(club))
    order = draft(club, card="king", special="sevilla", place="2 granada")
    before = club.files()
    said = pbem("check", club.path, order).said
    assert "Sevilla" in said.partition("What it would do")[2].partition("The position after")[0]
    assert club.files() == before


@pytest.mark.parametrize("command", ["check", "seal"])
def test_the_player_is_told_in_full_what_is_wrong(club, command):
    ran = pbem(command, sit(club, ana="player").path, draft(club, power=7), status=1)
    assert ran.out == ""
    refusal = checked(club, "ana", power=7)
    assert refusal.fault == ("illegal", "power", 3)
    assert ("7" in refusal.reason, "5, 8, 9" in refusal.legal) == (True, True)
    assert all(part in ran.said for part in ("line 3", refusal.reason, refusal.legal))
