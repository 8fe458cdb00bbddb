import os

import pytest

from tests.club import pbem


@pytest.fixture
def key(club, tmp_path):
    club.new()
    return tmp_path / "home" / "moderator.key"


@pytest.mark.skipif(os.name != "posix", reason="needs modes")
def test_keys_and_private_files_are_for_their_owner_alone(club, tmp_path):
    club.key("ana").parent.mkdir()
    club.key("ana").touch(0o644)
    club.new("--player", "ana=ana@example.org", "--plain", "ben")
    private = [club.folder / "private" / "game.settings.yaml", *club.folder.glob("outbox/*.eml")]
    paths = [tmp_path / "home" / "moderator.key", club.key("ana"), *private]
    assert {path.stat().st_mode & 0o777 for path in paths} == {0o600}


def test_a_key_is_never_overwritten_even_if_it_is_damaged(key):
    made, seats = key.read_bytes(), ("--plain", "ana", "--plain", "ben")
    pbem("new", "second.yaml", *seats)
    assert key.read_bytes() == made
    key.write_bytes(made[:-9])
    assert "is not a key" in pbem("new", "third.yaml", *seats, status=3).said
    assert key.read_bytes() == made[:-9]


def test_a_missing_key_changes_nothing_and_says_how_to_recover(club, key, tmp_path):
    backup = key.rename(tmp_path / "backup.txt")
    club.send("ana", power=13)
    before = club.files()
    said = club.resolve(status=3).said
    assert all(words in said for words in ("--key FILE", "--continue", "Nothing changed"))
    assert club.files() == before
    club.resolve("--key", backup)


def test_a_key_is_found_by_its_public_half_however_it_was_saved(club, key):
    keys = club.folder / "keys"
    keys.mkdir()
    (keys / "a note.txt").write_text("not a key")
    (keys / "mine").write_bytes(key.read_text().replace("\n", "\r\n").encode("utf-16"))
    key.unlink()
    club.bid(ana=13)
    assert len(club.waiting) == 2


def test_a_key_that_is_made_beside_the_game_is_kept_out_of_git(club):
    (club.folder / ".gitignore").write_text("notes.txt")
    club.new("--key", "my.key")
    assert (club.folder / ".gitignore").read_text().splitlines() == ["notes.txt", "/my.key"]
