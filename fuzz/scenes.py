"""Games under way, at many kinds of question, for inputs to be thrown at."""

import os
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest import mock

from pbem.record.game import Game
from pbem.record.replay import Replay
from pbem.reports.status import open_question
from pbem.runs.desk import Desk, moderator_key
from pbem.runs.inbox.files import read_file
from pbem.runs.resolve import resolve_inbox
from pbem.seals import envelopes
from pbem.seals.armor import to_block, to_lines
from pbem.seals.canonical import canonical
from pbem.seals.keys import Key
from pbem.storage.inbox import scan
from pbem.storage.keyring import read_key
from tests.club import Club, order_text

NOW = "2027-01-05T18:00:00Z"


class Scene(NamedTuple):
    """A game in which `player` is awaited, and a legal answer. ben has a key; ana and cy do not."""

    path: Path
    game: Game
    replay: Replay
    moderator: Key
    ben: Key
    player: str
    choice: object

    @property
    def lines(self):
        return self.replay.rules().phrase([self.choice], self.player, self.replay.round)

    @property
    def order(self):
        return order_text(self.player, self.replay.round, self.lines)

    @property
    def about(self):
        head = self.game.record[-1]["hash"]
        return {"game": self.game.id, "player": "ben", "head": head, "time": NOW}

    def desk(self):
        return Desk(self.path, self.game, "# not saved", self.moderator)

    def sealed(self, choices, about=None):
        about = self.about if about is None else about
        order = envelopes.seal(self.ben, self.moderator.public, about, choices)
        if about is self.about:
            return to_block(order)
        # A frame cannot hold an odd header.
        lines = to_lines(canonical(order._asdict()))
        return "\n".join(["BEGIN PBEM ORDER", *lines, "END PBEM ORDER"])

    def resolve(self, raw):
        """A whole run on one file, but for saving. Returns the new game and the run's result."""
        path, desk = self.path.with_name("input"), self.desk()
        path.write_bytes(raw)
        inbox = [read_file(desk, arrival) for arrival in scan([path])[0]]
        with mock.patch("pbem.storage.journal.save"):
            result = resolve_inbox(desk, inbox, [], all_in=True)
        return desk.game, result


@contextmanager
def surroundings(folder):
    """Keys and a clock of its own, and errors let out of the commands' last resort."""
    given = {"PBEM_HOME": str(folder / "home"), "PBEM_NOW": NOW, "PBEM_DEBUG": "1"}
    with mock.patch.dict(os.environ, given):
        yield


def make_scenes(folder, answers):
    """The same scenes each time: one for each of the first `answers` answers of both games."""
    rng = Random(1)
    with mock.patch("os.urandom", rng.randbytes), mock.patch("random._urandom", rng.randbytes):
        return [
            scene
            for rules in ("el-grande", "el-caballero-expansion")
            for scene in _play(Club(folder / rules), rules, answers, rng)
        ]


def _play(club, rules, answers, rng):
    club.new("--rules", rules, "--option", "deadline=48h", ana="plain", ben="player", cy="plain")
    game, ben = club.game, read_key(club.key("ben"))
    moderator = moderator_key(game, club.path, None)
    for _ in range(answers):
        if game.is_over:
            return
        player = game.data["waiting"][0]["player"]
        kept = Desk(club.path, game, "", moderator).referee.held.kept(player)
        choice = game.rules().sample(game.position, open_question(game, player), kept, rng)
        scene = Scene(club.path, game, Replay.resume(game), moderator, ben, player, choice)
        yield scene
        text = scene.sealed([choice]) if player == "ben" else scene.order
        game, result = scene.resolve(text.encode())
        assert result.status == 0, result.trouble
