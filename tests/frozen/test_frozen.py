import hashlib
import re
import shutil
from pathlib import Path

import pytest

from pbem.runs.desk import read_account
from pbem.web.page.fragment import from_fragment
from tests.club import Club, pbem
from tests.mail.clients import gmail
from tests.runs.mailing import Letter

HERE = Path(__file__).parent
RESULTS = {
    "format-1/el-grande": {"ana": 58, "ben": 81, "cy": 101},
    "format-1/el-grande-1995": {"ana": 84, "ben": 86, "cy": 99},
    "format-1/el-caballero": {"ana": 12, "ben": 22, "cy": 30},
    "format-1/el-caballero-expansion": {"ana": 63, "ben": 42, "cy": 13},
}
BLIND_RESULTS = {
    "format-2/el-grande": {"ana": 88, "ben": 93, "cy": 106},
    "format-2/el-caballero": {"ana": 59, "ben": 12, "cy": 40},
}
MAILED = HERE / "format-1-mailed"


def thawed(folder, tmp_path, monkeypatch):
    club = Club(shutil.copytree(folder, tmp_path / "table"))
    shutil.copytree(club.folder / "keys", tmp_path / "players")
    monkeypatch.setenv("PBEM_HOME", str(club.folder / "home"))
    monkeypatch.setenv("PBEM_NOW", "2026-12-26T12:00:00Z")
    return club


def test_no_frozen_file_has_changed():
    files = (path for path in HERE.glob("format-*/**/*") if path.is_file())
    found = {
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(HERE).as_posix()}"
        for path in files
    }
    assert found == set((HERE / "SHA256SUMS").read_text().splitlines())


@pytest.mark.parametrize(("name", "scores"), (RESULTS | BLIND_RESULTS).items())
def test_a_finished_game_keeps_its_result_and_verifies(name, scores):
    finished = HERE / name / "finished.yaml"
    verified = pbem("verify", finished, "--against", HERE / name / "game.yaml", "--json").json
    assert [each["type"] for each in verified["corrections"]] == [
        "stand-in",
        "undo",
        "away",
        "amend",
    ]
    players = pbem("show", finished, "--json").json["position"]["players"]
    assert {player: own["score"] for player, own in players.items()} == scores
    assert "¡Buena suerte!" in pbem("log", finished).said


@pytest.mark.parametrize("name", RESULTS)
def test_a_game_in_mid_round_is_carried_on_to_its_end(tmp_path, monkeypatch, name):
    club = thawed(HERE / name, tmp_path, monkeypatch)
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


@pytest.mark.parametrize("name", BLIND_RESULTS)
def test_a_blind_game_among_its_openings_is_carried_on(tmp_path, monkeypatch, name):
    club = thawed(HERE / name, tmp_path, monkeypatch)
    resolved = club.resolve("--json").json
    assert [order["outcome"] for order in resolved["orders"]] == ["taken"]
    assert resolved["advanced"]
    club.play(until=lambda game: game.position["round"] == 4)
    pbem("verify", club.path, "--against", HERE / name / "game.yaml")


def test_a_reply_to_an_old_letter_reveals_the_mailed_bids(tmp_path, monkeypatch):
    club = thawed(MAILED, tmp_path, monkeypatch)
    club.orders.mkdir()
    club.drop(gmail((MAILED / "letters" / "cy.eml").read_bytes(), "4"), "cy.eml")
    assert club.resolve("--json").outcomes == ["taken"]
    players = club.game.position["players"]
    assert {name: own["power"] for name, own in players.items()} == {"ana": 13, "ben": 9, "cy": 4}
    assert "https://example.org/pbem.whl" in pbem("set", club.path).out
    pbem("verify", club.path, "--against", MAILED / "game.yaml")


@pytest.mark.parametrize(("anas_second", "power"), [(True, 13), (False, 8)])
def test_a_yes_to_an_old_proposal_reveals_encrypted_and_framed_bids(
    tmp_path, monkeypatch, anas_second, power
):
    club = thawed(HERE / "format-3", tmp_path, monkeypatch)
    if not anas_second:
        (club.orders / "ana.eml").unlink()
    club.drop(gmail((club.folder / "letters" / "nina.eml").read_bytes(), "ja"), "nina.eml")
    assert set(club.resolve("--json").outcomes) == {"taken"}
    players, bids = club.game.position["players"], {"ana": power, "ben": 9, "cy": 4}
    assert {name: own["power"] for name, own in players.items()} == bids
    letter = Letter(max(club.folder.glob("outbox/*.cy.eml")).read_bytes())
    assert letter.opening.startswith("[pbem] Nina, je ")
    assert "mo@example.org" in pbem("set", club.path).out
    pbem("verify", club.path, "--against", HERE / "format-3" / "game.yaml")


@pytest.mark.parametrize(
    ("letter", "player", "round"),
    [("format-1-mailed/letters/cy.eml", "cy", 1), ("format-3/letters/ana.eml", "ana", 3)],
)
def test_an_old_letters_link_opens(letter, player, round):
    link = re.search(r"https://\S*#(\S+)", Letter((HERE / letter).read_bytes()).text)
    scene = from_fragment(link[1])
    assert (scene.name, scene.player, scene.position["round"]) == ("frozen", player, round)


@pytest.mark.parametrize(
    ("name", "smtp", "secret_file"),
    [
        ("format-1", ("localhost", 587, "starttls"), None),
        ("format-1-mailed", ("localhost", 465, "tls"), "/srv/games/private/password"),
    ],
)
def test_the_server_settings_open(tmp_path, name, smtp, secret_file):
    (tmp_path / "private").mkdir()
    shutil.copy(HERE / name / "mail.yaml", tmp_path / "private")
    account = read_account(tmp_path)
    assert (account.address, account.smtp) == ("games@example.org", smtp)
    assert account.secret_file == secret_file
