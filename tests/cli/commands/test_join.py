from pbem.seals.keys import fingerprint
from pbem.storage.keyring import read_key
from tests.club import pbem
from tests.referee.moves import draft, sit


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
