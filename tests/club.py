"""Playing through the commands, as a moderator and players would."""

import contextlib
import io
import itertools
import json
from pathlib import Path
from random import Random
from typing import NamedTuple

from pbem.cli import run
from pbem.engine import Secret
from pbem.games import find_rules
from pbem.record.game import Game
from pbem.reports.status import open_question
from pbem.runs.desk import open_desk
from pbem.storage.gamefile import read_game_file

# An El Grande position with nothing left to chance in its first round.
TABLE = """\
round: 3
king: galicia
cards: [move-any-three, veto, score-fives, power-card-back, king]
board:
  granada: {ana: 2, ben: 2}
  aragon: {cy: 2}
  castillo: {ana: 1, ben: 1}
players:
  ana: {home: granada, court: 7, hand: [1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13]}
  ben: {home: sevilla, court: 7, hand: [1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13]}
  cy: {home: aragon, court: 7, hand: [1, 2, 3, 4, 5, 8, 9, 10, 11, 12, 13]}
"""
# Likewise for El Caballero.
FIRST_TILE = 'tiles: {"0,0": LLWW}\ndisplay: [WWWW, LLLL, LLLW, LWWW, LWLW]\n'


class Refusal(NamedTuple):
    """An order's error, as the JSON gives it."""

    kind: str
    line: int | None
    key: str
    reason: str
    legal: str

    @property
    def fault(self):
        return self.kind, self.key, self.line


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def said(self):
        """All that was printed, with its wrapping undone."""
        return " ".join(f"{self.out} {self.err}".split())

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def outcomes(self):
        """What became of each order in a run of `resolve --json`."""
        return [order["outcome"] for order in self.json["orders"]]

    @property
    def refusals(self):
        """Why orders were refused in a run of `resolve --json`."""
        return [Refusal(**order["error"]) for order in self.json["orders"] if "error" in order]


def pbem(*arguments, status=0):
    """Run a command in this process, and hold it to an exit status unless that is None."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        ran = Ran(run([str(argument) for argument in arguments]), out.getvalue(), err.getvalue())
    assert status in (None, ran.status), f"{arguments} gave {ran.status}:\n{ran.out}\n{ran.err}"
    return ran


def order_text(player, round, lines):
    return "".join(f"{k}: {v}\n" for k, v in {"player": player, "round": round, **lines}.items())


class Club:
    """One game in a folder. Every seat with a key has its own, outside the moderator's reach."""

    def __init__(self, folder, file="game.yaml"):
        self.folder = Path(folder)
        self.path = self.folder / file
        self.orders = self.folder / "orders"
        self._numbers = itertools.count(1)
        self._kept = {}
        self._parsed = None, None

    def new(self, *flags, position=None, join=True, **seats):
        """Seats are `name="plain"`, `"player"`, `"me"` or `"bot"`; three plain ones by default."""
        if not seats and not {"--plain", "--player", "--me", "--bot"} & set(flags):
            seats = dict.fromkeys(("ana", "ben", "cy"), "plain")
        if position:
            (self.folder.parent / "position.yaml").write_text(position, encoding="utf-8")
            flags += ("--from", self.folder.parent / "position.yaml")
        given = [word for name, kind in seats.items() for word in (f"--{kind}", name)]
        ran = pbem("new", self.path, *given, *flags)
        if join and (joining := [name for name, key in self.waiting if key == "join"]):
            for name in joining:
                self.join(name)
            self.resolve()
        return ran

    def key(self, player):
        return self.folder.parent / "players" / f"{player}.key"

    def join(self, player):
        path = self.orders / f"{player}-join-{next(self._numbers)}.txt"
        pbem("join", self.path, "--as", player, "--key", self.key(player), "-o", path)
        return path

    @property
    def game(self):
        """A fresh copy of what the file holds. Parsing is slow, so it is done once a version."""
        raw = self.path.read_bytes()
        if raw != self._parsed[0]:
            self._parsed = raw, json.dumps(read_game_file(self.path).game.data)
        data = json.loads(self._parsed[1])
        return Game(data, find_rules(data["rules"]))

    @property
    def waiting(self):
        return [(wait["player"], wait["for"]) for wait in self.game.data["waiting"]]

    def held(self, player):
        """The values of the player's held choices, as the moderator's key can read them."""
        with open_desk(self.path, None, dry=True) as desk:
            return [each.choice.value for each in desk.referee.held.live(player, 0)]

    def sealed(self, player, text):
        """The block for an order's text."""
        draft = self.folder.parent / "draft.yaml"
        draft.write_text(text, encoding="utf-8")
        return pbem("seal", self.path, draft, "--key", self.key(player)).out

    def drop(self, text, name=None):
        """Put a file into orders/."""
        path = self.orders / (name or f"order-{next(self._numbers)}.txt")
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def send(self, player, round=None, **lines):
        """Put an order into orders/, sealed if the seat has a key. `card_2` is `card-2`."""
        game = self.game
        lines = {key.replace("_", "-"): value for key, value in lines.items()}
        text = order_text(player, round or game.position["round"], lines)
        return self.drop(self.sealed(player, text) if "key" in game.seats[player] else text)

    def open(self, player):
        """Put the opening of a blind choice into orders/."""
        return self.drop(pbem("open", self.path, "--as", player, "--key", self.key(player)).out)

    def resolve(self, *flags, status=0):
        return pbem("resolve", self.path, self.orders, *flags, status=status)

    def bid(self, **cards):
        for player, card in cards.items():
            self.send(player, power=card)
        return self.resolve()

    def random_lines(self, player, rng):
        """The lines of a random legal answer to what the player is asked."""
        game = self.game
        rules, question = game.rules(), open_question(game, player)
        opened = [e for e in game.record if e["type"] == "opening"]
        gone = {Secret(entry["player"], entry["round"], entry["key"]) for entry in opened}
        kept = {s: v for s, v in self._kept.items() if s.player == player and s not in gone}
        choice = rules.sample(game.position, question, kept, rng)
        if rules.need(game.position).reveal == "kept":
            self._kept[Secret(*question[:3])] = choice.value
        return rules.phrase([choice], player, question.round)

    def play(self, seed=0, until=lambda game: False):
        """Random legal play, a run of `resolve` for each wait."""
        rng = Random(seed)
        while not (game := self.game).is_over and not until(game):
            for wait in game.data["waiting"]:
                if wait["for"] == "open":
                    self.open(wait["player"])
                else:
                    self.send(wait["player"], **self.random_lines(wait["player"], rng))
            self.resolve()

    def files(self):
        """Every file in the folder but the lock, to show that nothing changed."""
        found = (path for path in self.folder.rglob("*") if path.is_file())
        return {p.relative_to(self.folder): p.read_bytes() for p in found if p.suffix != ".lock"}
