"""Whole replies that a model wrote from the letters alone, each with what it was meant to say.

In a `.txt` file, `@` names a table of tables.jsonl, and the reply follows. After `=>` stand its
outcome, and its meaning as the choices that the record would keep: `[]` for no move.

An outcome is `played`, `proposed`, `misproposed` (as something else) or `refused`.
"""

import json
import re
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pbem.engine import Choice, OrderError
from pbem.engine.needs import question_to
from pbem.games import find_rules
from pbem.orders.notes import NOTES
from pbem.orders.replies import ReplyReader
from pbem.record.game import Game

FOLDER = Path(__file__).parent
FILES = sorted(FOLDER.glob("*.txt"))
OUTCOMES = ("played", "proposed", "misproposed", "refused")
NOW = datetime(2026, 12, 1, tzinfo=UTC)


class Case(NamedTuple):
    table: str
    text: str
    expected: str
    meant: list[Choice]

    def outcome(self):
        """One of the four, or `misplayed`."""
        table = tables()[self.table]
        moves, exact = table.read(self.text)
        if not moves:
            return "refused"
        is_meant = self.meant and table.alike(moves, self.meant)
        return ("" if is_meant else "mis") + ("played" if exact else "proposed")


class Table(NamedTuple):
    game: Game
    player: str

    def read(self, text):
        """The legal moves in a reply to the newest letter, and whether they are played at once."""
        game, rules = self.game, self.game.rules()
        reader = ReplyReader(game, self.player, NOW, game.position["round"], True, True)
        reply = reader.read(text, wrapped=False)
        moves = [choice for choice in reply.choices if choice.key not in NOTES]
        question = question_to(self.player, game.need())
        try:
            for move in moves:
                rules.vet(game.position, self.player, move, None)
                if move.answers(question):
                    rules.check(game.position, question, move, None)
        except OrderError:
            return [], False
        return moves, reply.exact and not reply.preview

    def alike(self, ones, others):
        """Two turns are alike if they lead to the same position, however they are written."""
        (one, rest), (other, other_rest) = map(self._outcome, (ones, others))
        return rest == other_rest and self.game.rules().same_position(one, other)

    def _outcome(self, moves):
        position, question = self.game.position, question_to(self.player, self.game.need())
        turns = [move for move in moves if move.key == "turn" and move.answers(question)]
        for move in turns:
            position = self.game.rules().apply(position, {self.player: move.value})[0]
        return position, sorted(json.dumps(m, sort_keys=True) for m in moves if m not in turns)


@cache
def tables():
    found = {}
    for line in (FOLDER / "tables.jsonl").read_text(encoding="utf-8").splitlines():
        name, rules, seats, player, position = json.loads(line)
        data = {"name": "game", "id": "", "status": "playing", "options": {}, "position": position}
        data |= {"players": [{"name": seat} for seat in seats], "waiting": [{"player": player}]}
        found[name] = Table(Game(data, find_rules(rules)), player)
    return found


def cases(path):
    entries = re.findall(r"(?ms)^@(\S+)\n(.*?)\n=> (\S+) ([^\n]*)", path.read_text("utf-8"))
    return [
        Case(*start, [Choice(*each) for each in json.loads(meant)]) for *start, meant in entries
    ]
