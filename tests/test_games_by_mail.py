"""Whole games through Dovecot and SMTP."""

import re
from collections import Counter
from itertools import cycle
from random import Random

import pytest

from pbem.seals.keys import fingerprint
from tests.club import order_text, pbem
from tests.mail.clients import CLIENTS
from tests.runs.mailing import seat_flags, server_flags

pytestmark = pytest.mark.long


class Players:
    """They move only when a message has asked them to, each time from another mail program."""

    def __init__(self, office):
        self.office = office
        self._rng, self._clients = Random(1), cycle(CLIENTS)

    def answer(self, player):
        assert self.office.last[player].asks_for
        lines = self.office.club.random_lines(player, self._rng)
        self.office.order(player, next(self._clients), **lines)

    def play(self, until):
        club = self.office.club
        while not club.game.is_over and club.game.position["round"] < until:
            self.office.wait(hours=1)
            for player, _ in club.waiting:
                self.answer(player)
            self.office.run()


def test_rounds_of_el_caballero_are_played_by_mail(office):
    office.new("--rules", "el-caballero", position=None, ana="player", ben="plain").join("ana")
    office.run()
    Players(office).play(until=4)
    assert office.club.game.position["round"] == 4
    pbem("verify", office.club.path)


def test_a_game_of_el_grande_survives_real_life_and_verifies(office, monkeypatch, tmp_path):
    options = ("rounds=6", "deadline=48h", "missed=stand-in")
    flags = [word for option in options for word in ("--option", option)]
    office.new(*flags, position=None, ana="player", ben="plain", cy="plain").join("ana")
    office.run()
    players, club = Players(office), office.club
    players.play(until=3)

    # cy misses a deadline, and the stand-in moves.
    players.answer("ana")
    players.answer("ben")
    for hours in (0, 48, 24):
        office.wait(hours=hours)
        office.run()
    assert ("cy", "power") not in club.waiting
    players.play(until=5)

    # ben goes away for ten days, and nobody moves for him.
    office.order("ben", away="2026-04-10")
    players.answer("ana")
    players.answer("cy")
    for hours in (0, 96, 96):
        office.wait(hours=hours)
        office.run()
    assert club.waiting == [("ben", "power")]
    players.play(until=6)

    # dan takes cy's seat, a step is undone, and the position is amended.
    pbem("replace", club.path, "cy=dan@example.org", "--plain", "--why", "cy has left")
    office.run()
    office.last["cy"] = office.fresh["dan"]
    pbem("address", club.path, "cy", "cy@example.org")
    office.run()
    for player, _ in club.waiting:
        players.answer(player)
    office.run()
    pbem("undo", club.path, "--force", "--why", "a slip")
    office.run()
    text = club.path.read_text("utf-8")
    more = re.sub(r"score: (\d+)", lambda found: f"score: {int(found[1]) + 1}", text, count=1)
    club.path.write_text(more, "utf-8")
    pbem("amend", club.path, "--why", "agreed by all")
    office.run()
    players.play(until=8)

    # The moderator's laptop is lost, and another carries on from an attachment.
    office.wait(hours=1)
    (tmp_path / "old.yaml").write_bytes(office.last["ana"].game_file)
    monkeypatch.setenv("PBEM_HOME", str(tmp_path / "new-home"))
    club.folder = tmp_path / "new-table"
    club.path = club.folder / "game.yaml"
    seats = seat_flags(ana="player", ben="plain", cy="plain")
    pbem("new", club.path, "--continue", tmp_path / "old.yaml", *seats, "--why", "laptop lost")
    pbem("mail", "--setup", club.path, *server_flags(office.account))
    office.run()
    assert office.fresh["ana"].tells_of_a_new_moderator
    draft = tmp_path / "hello.yaml"
    draft.write_text(order_text("ana", 8, {"say": "Welcome"}))
    office.at_home("ana", "seal", draft, "--trust", fingerprint(club.game.data["moderator"]))
    players.play(until=10)

    game = club.game
    assert {name: letter.ends_the_game for name, letter in office.fresh.items()} == {
        "ana": True,
        "ben": True,
        "cy": True,
    }
    (tmp_path / "final.yaml").write_bytes(office.fresh["ben"].game_file)
    found = pbem(
        "verify", tmp_path / "final.yaml", "--against", tmp_path / "old.yaml", "--json"
    ).json
    # ben asked for his absence himself, so it is no correction.
    kinds = ["stand-in", "replace", "undo", "amend", "continue"]
    # Where the draws let someone take a card back, that secret went with the old key.
    kinds += [e["type"] for e in game.record if e["type"] == "opening" and "salt" not in e]
    assert [correction["type"] for correction in found["corrections"]] == kinds
    types = [entry["type"] for entry in game.record]
    moves = (entry for entry in game.record if entry["type"] == "move")
    answers = Counter(answer["player"] for entry in moves for answer in entry["answers"])
    found["on_trust"] = [line for line in found["on_trust"] if "not opened" not in line]
    *choices, draws = (line for line in found["on_trust"] if not line.startswith("Step"))
    assert f"could have chosen {types[types.index('continue') :].count('draw')}," in draws
    assert choices == [
        f"ben: {answers['ben']} choices sent as plain orders.",
        f"cy: {answers['cy'] - 1} choices sent as plain orders.",
        "cy: 1 choice by a stand-in.",
    ]
    assert len(found["on_trust"]) == 4 + len(kinds)
    assert office.unread == []
