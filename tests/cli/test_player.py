import shutil

import pytest

from pbem.seals.keys import Key, fingerprint
from pbem.storage import gamefile
from pbem.storage.keyring import read_key
from tests.club import Club, pbem
from tests.referee.moves import PASS, draft, hand_over, of, play, sit


def test_a_filled_in_template_is_an_order(club):
    text = pbem("template", sit(club).path, "--as", "Ana").out
    club.drop(text.replace("\npower:", "\npower: 4"))
    club.bid(ben=1, cy=2)
    assert of(club, "power")["ana"] == 4


def test_a_template_is_written_as_utf8_and_never_over_the_game_or_a_key(club):
    club.new("--plain", "josé", "--plain", "ben", "--key", "my.key")
    ask = "template", club.path, "--as", "jose"
    pbem(*ask, "-o", "order.yaml")
    written = (club.folder / "order.yaml").read_text(encoding="utf-8")
    assert "player: josé" in written
    assert written == pbem(*ask).out
    before = club.files()
    for precious in (club.path, "my.key"):
        pbem(*ask, "-o", precious, status=2)
    assert club.files() == before


def test_a_game_starts_once_every_key_has_joined(club):
    club.new(ana="player", ben="player", join=False)
    assert "must first join" in pbem("template", club.path, "--as", "ana").said
    club.join("ana")
    club.resolve()
    assert (club.game.data["status"], club.waiting) == ("joining", [("ben", "join")])
    club.join("ben")
    said = club.resolve().said
    assert fingerprint(read_key(club.key("ben")).public) in said
    assert club.waiting == [("ana", "power"), ("ben", "power")]


def test_join_and_seal_say_when_they_are_not_needed(club):
    sit(club, ana="player")
    assert "has joined already" in pbem("join", club.path, "--as", "ana", status=2).said
    assert "needs no key" in pbem("join", club.path, "--as", "ben", status=2).said
    assert "send the order as it is" in pbem("seal", club.path, draft(club, "ben"), status=2).said


def seal(club, *flags, path=None, status=0):
    arguments = path or club.path, draft(club), "--key", club.key("ana"), *flags
    return pbem("seal", *arguments, status=status)


def forget(club):
    """As on a new computer, with the key alone."""
    shutil.rmtree(club.folder.parent / "home" / "seen")


def test_seal_prints_the_block_alone_and_overwrites_none_of_its_inputs(club):
    lines = seal(sit(club, ana="player")).out.splitlines()
    assert (lines[0], lines[-1]) == ("-----BEGIN PBEM ORDER-----", "-----END PBEM ORDER-----")
    key = club.key("ana").read_bytes()
    for path in (club.path, draft(club), club.key("ana")):
        seal(club, "-o", path, status=2)
    assert club.key("ana").read_bytes() == key


def test_seal_without_the_key_says_how_to_get_the_seat_back(club):
    ran = pbem("seal", sit(club, ana="player").path, draft(club), status=3)
    assert "pbem replace GAME ana --player" in ran.said


def test_seal_refuses_a_file_that_does_not_continue_the_head_that_it_saw(club, tmp_path):
    older = shutil.copy(sit(club, ana="player").path, tmp_path / "older.yaml")
    play(club, "ben", say="hello")
    seal(club)
    assert "does not continue the copy" in seal(club, path=older, status=3).said
    shutil.copy(older, club.path)
    play(club, "ben", say="goodbye")
    assert "does not continue the copy" in seal(club, status=3).said
    seal(club, "--trust", fingerprint(club.game.data["moderator"]))
    seal(club)


@pytest.mark.parametrize("new_computer", [False, True])
def test_seal_takes_a_new_moderator_only_on_trust(club, new_computer):
    old = fingerprint(sit(club, ana="player").game.data["moderator"])
    hand_over(club)
    if new_computer:
        forget(club)
    assert "another moderator" in seal(club, status=3).said
    assert "is not that of this file's moderator" in seal(club, "--trust", old, status=3).said
    seal(club, "--trust", fingerprint(club.game.data["moderator"]).upper())
    club.send("ana", power=13, card=5, **PASS)
    club.bid(ben=1, cy=2)
    assert of(club, "took") == {"ana": 5}


def test_seal_refuses_a_file_that_a_stranger_signed_as_their_own(club):
    game, stranger = sit(club, ana="player").game, Key()
    game.data["moderator"] = stranger.public
    club.path.write_text(gamefile.to_text(game.signed_by(stranger).data), encoding="utf-8")
    assert "another moderator" in seal(club, status=3).said
    forget(club)
    assert "another moderator" in seal(club, status=3).said


def test_seal_refuses_a_lookalike_game_that_the_player_never_joined(club, tmp_path):
    anas = sit(club, ana="player").game.seats["ana"]
    game = sit(Club(tmp_path / "lookalike")).game
    game.data["players"][0] = anas
    data = game.signed_by(read_key(tmp_path / "home" / "moderator.key")).data
    club.path.write_text(gamefile.to_text(data), encoding="utf-8")
    assert "not a game that ana joined" in seal(club, status=3).said


def test_the_moderator_can_seal_for_their_own_seat(club):
    sit(club, ana="me")
    club.drop(pbem("seal", club.path, draft(club)).out)
    club.bid(ben=1, cy=2)
    assert of(club, "power")["ana"] == 13
