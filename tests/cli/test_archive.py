"""The archive, with the real git."""

import shutil
import subprocess

import pytest

from tests.club import TABLE, Club, pbem
from tests.servers import require

SEATS = "--plain", "ana", "--plain", "ben", "--plain", "cy"


@pytest.fixture(autouse=True)
def _git_is_installed():
    require("git")


def git(folder, *arguments):
    command = ["git", "-c", "user.name=Mo", "-c", "user.email=mo@example.org", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=True)
    return done.stdout.splitlines()


def subjects(folder):
    return git(folder, "log", "--reverse", "--format=%s")


def bid(club, status=0):
    for player, card in {"ana": 13, "ben": 5, "cy": 4}.items():
        club.send(player, power=card)
    return club.resolve(status=status)


def turn(club, place="2 castillo", status=0):
    club.send("ana", card="king", special="aragon", place=place)
    return club.resolve(status=status)


@pytest.fixture
def archived(club):
    club.new("--git", position=TABLE)
    return club


@pytest.fixture
def remote(archived, tmp_path):
    git(tmp_path, "init", "--bare", "remote.git")
    git(archived.folder, "remote", "add", "origin", tmp_path / "remote.git")
    pbem("archive", archived.path, "--push")
    return tmp_path / "remote.git"


def test_each_advancing_run_is_one_commit_that_says_what_happened(archived):
    archived.send("ana", power=13)
    archived.resolve()
    archived.bid(ben=5, cy=4)
    turn(archived)
    pbem("undo", archived.path, "--why", "private words")
    archived.send("ben", say="Fixes #1 @all")
    archived.resolve()
    assert subjects(archived.folder) == [
        "game: round 3: a new game",
        "game: round 3: the power choices are revealed",
        "game: round 3: ana takes a turn",
        "game: round 3: step 2 taken back",
        "game: round 3: ben talks",
    ]
    messages = "".join(git(archived.folder, "log", "--format=%B"))
    assert "private words" not in messages
    assert "@all" not in messages
    assert git(archived.folder, "show", "--format=%an", "--name-only") == [
        *("pbem", "", "game.yaml", "reports/game.0004.md", "reports/game.0004.svg")
    ]
    assert git(archived.folder, "status", "--short") == []


def test_a_diff_shows_the_move_and_little_else(archived):
    bid(archived)
    turn(archived)
    diff = git(archived.folder, "show", "--format=", "--unified=0", "game.yaml")
    added = [line[1:].strip() for line in diff if line.startswith("+") and line[1] != "+"]
    assert {"king: aragon", "castillo: {ana: 3, ben: 1}"} <= set(added)
    # Also ana's stocks, who is awaited, the order's receipt, the signature and the step.
    assert len(added) == 7


def test_a_game_can_be_archived_later_and_no_longer(club):
    club.new(position=TABLE)
    bid(club)
    pbem("archive", club.path)
    assert "reports/game.0000.md" in git(club.folder, "ls-files")
    turn(club)
    pbem("archive", club.path, "--off")
    pbem("undo", club.path)
    assert subjects(club.folder) == ["game: the game so far", "game: round 3: ana takes a turn"]


def test_games_share_an_existing_repository_and_leave_its_staged_work_alone(tmp_path, monkeypatch):
    top = tmp_path / "club house"
    (top / "games").mkdir(parents=True)
    git(top, "init")
    git(top, "config", "user.name", "Moderator")
    (top / "notes.txt").write_text("draft")
    git(top, "add", "notes.txt")
    monkeypatch.chdir(tmp_path)
    spring, cup = Club("club house/games", "spring.yaml"), Club(top / "games", "spring-cup.yaml")
    spring.new("--git")
    monkeypatch.chdir(top / ".git")
    cup.new("--git")
    (top / "games/reports/spring.2027.notes").write_text("mine")
    monkeypatch.chdir(top / "games/reports")
    pbem("end", "../spring.yaml")
    assert [line.partition(":")[0] for line in subjects(top)] == ["spring", "spring-cup", "spring"]
    assert not any("cup" in name for name in git(top, "show", "--format=", "--name-only"))
    assert git(top, "status", "--short") == ["A  notes.txt", "?? games/reports/spring.2027.notes"]
    assert git(top, "log", "-1", "--format=%an") == ["Moderator"]
    assert "its 2 versions" in pbem("verify", "../spring.yaml", "--history").said


def test_the_end_is_tagged_once_and_pushed(archived, remote):
    bid(archived)
    pbem("end", archived.path)
    [end] = git(archived.folder, "rev-parse", "HEAD")
    assert subjects(remote)[-1] == "game: game over: ana, ben and cy share the win with 0 points"
    git(archived.folder, "commit", "--allow-empty", "--message", "Something else")
    pbem("archive", archived.path)
    assert git(remote, "tag") == ["game-final"]
    assert git(remote, "rev-parse", "game-final^{commit}") == [end]


def test_a_game_that_ends_again_gets_a_second_tag(archived):
    for command in ("end", "undo", "end"):
        pbem(command, archived.path)
    assert git(archived.folder, "tag") == ["game-final", "game-final-2"]


def test_without_git_the_game_is_saved_and_the_next_run_commits(club, monkeypatch, tmp_path):
    with monkeypatch.context() as without:
        without.setenv("PATH", str(tmp_path / "nothing"))
        assert "git is not installed" in pbem("new", club.path, *SEATS, "--git", status=4).err
        bid(club, status=4)
    assert club.waiting == [("ana", "turn")]
    club.resolve()
    assert subjects(club.folder) == ["game: round 1: the power choices are revealed"]
    assert "Also round 1: a new game." in git(club.folder, "log", "--format=%b")
    assert git(club.folder, "status", "--short") == []


def test_after_a_lock_is_lifted_each_run_still_has_its_commit(archived):
    lock = archived.folder / ".git/index.lock"
    lock.touch()
    said = bid(archived, status=4).said
    assert "index.lock" in said
    assert "delete that file" in said
    lock.unlink()
    turn(archived)
    assert len(subjects(archived.folder)) == 3


def test_a_push_that_failed_is_made_by_the_next_run(archived, remote):
    away = remote.rename(remote.with_name("away"))
    assert "saved, but not pushed" in bid(archived, status=4).err
    away.rename(remote)
    archived.resolve()
    assert len(subjects(remote)) == 2


def test_a_rejected_push_says_why_and_overwrites_nothing(archived, remote, tmp_path):
    git(tmp_path, "clone", remote, "other")
    git(tmp_path / "other", "commit", "--allow-empty", "--message", "Theirs")
    git(tmp_path / "other", "push")
    assert "[rejected]" in bid(archived, status=4).err
    assert subjects(remote)[-1] == "Theirs"


def test_pushing_with_no_remote_says_how_to_add_one(archived):
    assert "git remote add origin" in pbem("archive", archived.path, "--push", status=4).err


def test_adding_everything_takes_nothing_private(club, monkeypatch):
    monkeypatch.setenv("PBEM_HOME", str(club.folder / "keys"))
    club.new("--git", "--plain", "ana=ana@example.org", *SEATS[2:], position=TABLE)
    club.send("ana", power=13, disk="cataluna")
    club.send("ben", power=99)
    club.resolve(status=1)
    club.send("cy", power=4)
    git(club.folder, "add", "-A")
    tracked = git(club.folder, "ls-files")
    assert tracked == ["game.yaml", "reports/game.0000.md", "reports/game.0000.svg"]
    assert not any(b"example.org" in (club.folder / name).read_bytes() for name in tracked)
    assert b"cataluna" not in club.path.read_bytes()


@pytest.mark.parametrize("setting", ["core.autocrlf=true", "log.follow=true"])
def test_a_fresh_clone_passes_verify_history(archived, tmp_path, monkeypatch, setting):
    bid(archived)
    turn(archived)
    git(tmp_path, "clone", "--config", setting, archived.folder, "clone")
    monkeypatch.setenv("PBEM_HOME", str(tmp_path / "no keys"))
    assert (b"\r\n" in (tmp_path / "clone/game.yaml").read_bytes()) or "crlf" not in setting
    assert "its 3 versions" in pbem("verify", tmp_path / "clone/game.yaml", "--history").said


@pytest.mark.parametrize("deleted_between", [False, True])
def test_a_history_rewritten_to_another_move_fails(archived, tmp_path, deleted_between):
    bid(archived)
    earlier = tmp_path / "earlier"
    shutil.copytree(archived.folder, earlier, ignore=shutil.ignore_patterns(".git"))
    turn(archived)
    other = Club(earlier)
    pbem("archive", other.path, "--off")
    turn(other, place="1 castillo")
    if deleted_between:
        git(archived.folder, "rm", "game.yaml")
        git(archived.folder, "commit", "--message", "Tidy up")
    shutil.copy(other.path, archived.path)
    assert "last committed version" in pbem("verify", archived.path, "--history", status=1).err
    git(archived.folder, "add", "game.yaml")
    git(archived.folder, "commit", "--message", "Nothing to see")
    git(tmp_path, "clone", archived.folder, "clone")
    pbem("verify", tmp_path / "clone/game.yaml")
    failed = pbem("verify", tmp_path / "clone/game.yaml", "--history", status=1)
    assert "histories part at step 2" in failed.said


def test_history_that_is_absent_or_partial_is_not_passed(club, tmp_path):
    club.new(position=TABLE)
    assert "not in a git repository" in pbem("verify", club.path, "--history", status=1).said
    git(club.folder, "init")
    assert "git has no version" in pbem("verify", club.path, "--history", status=1).said
    pbem("archive", club.path)
    bid(club)
    git(tmp_path, "clone", "--depth=1", club.folder.as_uri(), "clone")
    assert "shallow" in pbem("verify", tmp_path / "clone/game.yaml", "--history", status=1).said


@pytest.mark.skipif(not shutil.which("sh"), reason="the hook needs a POSIX shell")
def test_a_token_in_an_address_that_git_quotes_is_not_repeated(archived, remote):
    hook = archived.folder / ".git" / "hooks" / "pre-push"
    hook.parent.mkdir(exist_ok=True)
    hook.write_text("#!/bin/sh\necho 'fatal: no way in to https://T0KEN@example.org' >&2\nexit 1\n")
    hook.chmod(0o755)
    assert "no way in to https://example.org" in bid(archived, status=4).said
