"""Whole replies that a model wrote from the letters alone, each with what it was meant to say.

In a `.txt` file, `@` names a table of tables.jsonl, the reply follows, and `=>` gives its meaning
in strict lines, or `-` for no move. After `=>?` the reply may be refused, but never misread.
`=>!` marks one that is known to be misread.
"""

import json
import re
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from pbem.engine import OrderError
from pbem.engine.needs import question_to
from pbem.games import find_rules
from pbem.mail.bodies import Body
from pbem.orders.notes import NOTES
from pbem.record.game import Game
from pbem.runs.inbox.mail_text import TextReader

FOLDER = Path(__file__).parent
FILES = sorted(FOLDER.glob("*.txt"))


class Reply(NamedTuple):
    table: str
    text: str
    mark: str
    meant: str

    def verdict(self):
        """`taken`, `refused` or `misread`. What is no move is rightly refused."""
        table = tables()[self.table]
        played = table.played(self.text)
        if not played:
            return "refused"
        meant = self.meant != "-" and table.played(self.meant.replace(" | ", "\n"))
        return "taken" if meant and table.alike(played, meant) else "misread"


class _NewestLetter(TextReader):
    def _is_current(self, letter):
        return True


class Table(NamedTuple):
    game: Game
    player: str

    def played(self, text):
        """The legal moves in a reply to the newest letter; none if it is refused."""
        game, rules = self.game, self.game.rules()
        desk = SimpleNamespace(now=datetime.now(UTC), referee=SimpleNamespace(replay=None))
        letter = SimpleNamespace(round=game.position["round"], asks=True)
        read = _NewestLetter(desk, game, self.player, letter, True).read([Body(text, False)])
        if read.preview or isinstance(read.order, OrderError):
            return []
        moves = [choice for choice in read.order.choices if choice.key not in NOTES]
        question = question_to(self.player, game.need())
        try:
            for move in moves:
                rules.vet(game.position, self.player, move, None)
                if move.answers(question):
                    rules.check(game.position, question, move, None)
        except OrderError:
            return []
        return moves

    def alike(self, ones, others):
        """Two turns are alike if they lead to the same position, however they are written."""
        (one, rest), (other, other_rest) = map(self._outcome, (ones, others))
        return rest == other_rest and self.game.rules().same_position(one, other)

    def _outcome(self, moves):
        position = self.game.position
        for move in (move for move in moves if move.key == "turn"):
            position = self.game.rules().apply(position, {self.player: move.value})[0]
        return position, sorted(move for move in moves if move.key != "turn")


@cache
def tables():
    found = {}
    for line in (FOLDER / "tables.jsonl").read_text(encoding="utf-8").splitlines():
        name, rules, seats, player, position = json.loads(line)
        data = {"name": "game", "id": "", "status": "playing", "options": {}, "position": position}
        data |= {"players": [{"name": seat} for seat in seats], "waiting": [{"player": player}]}
        found[name] = Table(Game(data, find_rules(rules)), player)
    return found


def replies(path):
    entries = re.findall(
        r"(?ms)^@(\S+)\n(.*?)\n=>([?!]?) ([^\n]*)", path.read_text(encoding="utf-8")
    )
    return [Reply(*entry) for entry in entries]
