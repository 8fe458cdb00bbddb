import hashlib
import shutil
from pathlib import Path

import pytest

from pbem.desk.desk import read_account
from tests.club import Club, pbem

HERE = Path(__file__).parent
RESULTS = {
    "format-1/el-grande": {"ana": 58, "ben": 81, "cy": 101},
    "format-1/el-grande-1995": {"ana": 84, "ben": 86, "cy": 99},
    "format-1/el-caballero": {"ana": 12, "ben": 22, "cy": 30},
    "format-1/el-caballero-expansion": {"ana": 63, "ben": 42, "cy": 13},
}


def test_no_frozen_file_has_changed():
    files = (path for path in HERE.glob("format-*/**/*") if path.is_file())
    found = {
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(HERE).as_posix()}"
        for path in files
    }
    assert found == set((HERE / "SHA256SUMS").read_text().splitlines())


@pytest.mark.parametrize("name", RESULTS)
def test_a_finished_game_keeps_its_result_and_verifies(name):
    finished = HERE / name / "finished.yaml"
    verified = pbem("verify", finished, "--against", HERE / name / "game.yaml", "--json").json
    assert [each["type"] for each in verified["corrections"]] == [
        "stand-in",
        "undo",
        "away",
        "amend",
    ]
    players = pbem("show", finished, "--json").json["position"]["players"]
    assert {player: own["score"] for player, own in players.items()} == RESULTS[name]
    assert "¡Buena suerte!" in pbem("log", finished).said


@pytest.mark.parametrize("name", RESULTS)
def test_a_game_in_mid_round_is_carried_on_to_its_end(tmp_path, monkeypatch, name):
    club = Club(shutil.copytree(HERE / name, tmp_path / "table"))
    shutil.copytree(club.folder / "keys", tmp_path / "players")
    monkeypatch.setenv("PBEM_HOME", str(club.folder / "home"))
    monkeypatch.setenv("PBEM_NOW", "2026-12-26T12:00:00Z")
    held = {entry["signature"] for entry in club.game.data["held"]}

    resolved = club.resolve("--json").json
    assert [order["outcome"] for order in resolved["orders"]] == ["taken"]
    assert resolved["advanced"]
    pbem("address", club.path, "ben", "ben@example.org")
    assert b"CET" in max((club.folder / "outbox").glob("*.eml")).read_bytes()
    pbem("address", club.path, "ben", "none")

    club.play()
    seals = (seal for entry in club.game.record for seal in entry.get("seals", {}).values())
    assert held <= {seal["signature"] for seal in seals}
    assert all("salt" in entry for entry in club.game.record if entry["type"] == "opening")
    assert "# The table." in club.path.read_text(encoding="utf-8")
    pbem("verify", club.path, "--against", HERE / name / "game.yaml")


def test_the_server_settings_open(tmp_path):
    (tmp_path / "private").mkdir()
    shutil.copy(HERE / "format-1" / "mail.yaml", tmp_path / "private")
    account = read_account(tmp_path)
    assert (account.address, account.smtp) == ("games@example.org", ("localhost", 587, "starttls"))
