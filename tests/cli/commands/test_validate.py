from tests.club import pbem
from tests.referee.moves import edit, sit


def test_an_edit_that_breaks_no_rule_is_valid_and_points_to_amend(club):
    assert "pbem amend" not in pbem("validate", sit(club).path).said
    edit(club, lambda data: data["position"]["players"]["cy"].update(score=5))
    assert "pbem amend" in pbem("validate", club.path).said


def test_a_thirty_first_caballero_is_invalid_at_its_line(club):
    edit(sit(club), lambda data: data["position"]["players"]["ben"].update(court=8))
    lines = club.path.read_text(encoding="utf-8").splitlines()
    number = next(n for n, text in enumerate(lines, 1) if "ben: {score" in text)
    assert f"game.yaml, line {number}: " in pbem("validate", club.path, status=1).said
