import pytest

from tests.club import pbem


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ("el-grande", ["--option", "rounds=6"]),
        ("el-grande-1995", ["--option", "rounds=6", "--option", "power=open"]),
        ("el-caballero", []),
        ("el-caballero-expansion", []),
    ],
)
def test_plain_seats_and_seats_with_keys_play_to_a_winner(club, monkeypatch, rules, options):
    club.new("--rules", rules, *options, ana="plain", ben="player", cy="player")
    club.play()
    data = club.game.data
    scores = {name: seat["score"] for name, seat in data["position"]["players"].items()}
    assert data["winners"] == [name for name in scores if scores[name] == max(scores.values())]
    assert (data["status"], data["waiting"], data["held"]) == ("over", [], [])

    monkeypatch.setenv("PBEM_HOME", str(club.folder.parent / "reader"))
    assert "is verified" in pbem("verify", club.path).said
    assert "is valid" in pbem("validate", club.path).said
