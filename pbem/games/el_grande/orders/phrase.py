"""Choices as the lines of an order, and how each line is written."""

import re
from collections.abc import Sequence

from pbem.engine import Choice, Json
from pbem.engine.language import later, tr
from pbem.games.common import power
from pbem.games.common.fallbacks import numbered
from pbem.games.el_grande.play.cards import ASKING, CARDS
from pbem.games.el_grande.play.position import Counts, Move, Turn, form
from pbem.games.el_grande.setup.components import PLACES
from pbem.games.el_grande.setup.spellings import spelt

# The names in capitals keep an example from being taken for advice, or for a leaked choice.
_PLACE = later("Write how many go where, as in `2 AREA, 1 castillo`, or `none`.")
_REGION = later("Write the name of one region.")
# By what a card `asks` for.
_ANSWERS = {
    "destination": later("Write the name of one region, or `court`."),
    "to-score": _REGION,
    "to-lose": _REGION,
    "tribute": later("Write where the {due} come from, as in `2 court, 1 REGION`."),
    "power-card": later("Write the number of a power card that you have played, from 1 to 13."),
}
_USAGE = {
    "power": power.USAGE,
    "next-power": power.USAGE,
    "turn": later(
        "Write a `card:` line, then `special:` and `place:` in the order that they happen."
    ),
    "card": later("Write the name of a card on offer, or its stack from 1 to 5."),
    "recruit": later("Write a number, or how many come from where, as in `3 province, 2 REGION`."),
    "special": later(
        "Write `no` to decline. Otherwise write what the card takes: `yes`, a region, "
        "`2 OWNER from REGION to AREA`, `1 AREA, 1 AREA`, `OWNER REGION` or `8-4-0 AREA`."
    ),
    "place": _PLACE,
    "place-later": _PLACE,
    "first": later("Write `special` or `place`."),
    "veto": later("Write players or cards, with commas. `PLAYER after 2` lets two steps stand."),
    "allow": later("Write players or cards, with commas, or `all`."),
    **{key: _ANSWERS[card.asks] for key, card in ASKING.items()},
}


def usage(key: str) -> str:
    key = re.sub(r"-[0-9]+$", "", key)
    return tr(_USAGE[key], due=CARDS[key].loses) if key in CARDS else tr(_USAGE[key])


class Writer:
    """Writes in the present reader's language, but with no word that is one of these seats."""

    def __init__(self, seats: Sequence[str], player: str) -> None:
        self.seats, self.player = seats, player

    def word(self, word: str | int) -> str:
        return spelt(str(word), self.seats)

    def counted(self, counts: Counts) -> str:
        """`2 court, 1 galicia`."""
        each = (f"{counts[at]} {self.word(at)}" for at in PLACES if at in counts)
        return ", ".join(each) or self.word("none")

    def phrase(self, choices: Sequence[Choice], round: int) -> dict[str, str]:
        lines: dict[str, str] = {}
        has_turn = any(choice.key == "turn" for choice in choices)
        for choice in choices:
            key, value = choice.key, choice.value
            if key == "power":
                lines |= power.phrase(choice, round)
            elif key == "turn":
                for index, turn in enumerate(value):
                    lines |= {numbered(k, index): text for k, text in self._turn(turn).items()}
            elif key == "veto":
                verb = "veto" if "veto" in value else "allow"
                item = self.word(value[verb]) if value[verb] in CARDS else value[verb]
                item += f" {self.word('after')} {value['after']}" if "after" in value else ""
                lines[verb] = f"{lines[verb]}, {item}" if verb in lines else item
            else:
                lines["place-later" if key == "place" and has_turn else key] = self._value(value)
        return lines

    def _value(self, value: Json) -> str:
        return self.counted(value) if isinstance(value, dict) else self.word(value)

    def _turn(self, turn: Turn) -> dict[str, str]:
        lines = {"card": self.word(turn["card"])}
        if "recruit" in turn:
            lines["recruit"] = self.counted(turn["recruit"])
        placing = {"place": self._value(turn["place"])}
        special = {"special": self._special(turn["special"])} if "special" in turn else {}
        return lines | (placing | special if turn.get("first") == "place" else special | placing)

    def _special(self, special: Json) -> str:
        match form(special):
            case "moves":
                return ", ".join(map(self._move, special))
            case "placings":
                return ", ".join(f"{item['count']} {self.word(item['to'])}" for item in special)
            case "removals":
                return ", ".join(f"{item['owner']} {self.word(item['from'])}" for item in special)
            case "areas":
                return ", ".join(map(self.word, special))
            case "scoreboard":
                return f"{'-'.join(map(str, special['scoreboard']))} {self.word(special['to'])}"
        return self._value(special)

    def _move(self, move: Move) -> str:
        owner = "" if move["owner"] == self.player else f" {move['owner']}"
        way = " ".join(map(self.word, ("from", move["from"], "to", move["to"])))
        return f"{move['count']}{owner} {way}"
