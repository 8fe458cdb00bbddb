"""Choices as the lines of an order, and how each line is written."""

import re
from collections.abc import Sequence

from pbem.engine import Choice, Json
from pbem.games.common import power
from pbem.games.common.fallbacks import numbered
from pbem.games.el_grande.play.board import counted
from pbem.games.el_grande.play.cards import ASKING
from pbem.games.el_grande.play.position import Move, Turn, form

# The names in capitals keep an example from being taken for advice, or for a leaked choice.
_PLACE = "Write how many go where, as in `2 AREA, 1 castillo`, or `none`."
_REGION = "Write the name of one region."
# By what a card `asks` for.
_ANSWERS = {
    "destination": "Write the name of one region, or `court`.",
    "to-score": _REGION,
    "to-lose": _REGION,
    "tribute": "Write where the {card.loses} come from, as in `2 court, 1 REGION`.",
    "power-card": "Write the number of a power card that you have played, from 1 to 13.",
}
_USAGE = {
    "power": power.USAGE,
    "next-power": power.USAGE,
    "turn": "Write a `card:` line, then `special:` and `place:` in the order that they happen.",
    "card": "Write the name of a card on offer, or its stack from 1 to 5.",
    "recruit": "Write a number, or how many come from where, as in `3 province, 2 REGION`.",
    "special": "Write `no` to decline. Otherwise write what the card takes: `yes`, a region, "
    "`2 OWNER from REGION to AREA`, `1 AREA, 1 AREA`, `OWNER REGION` or `8-4-0 AREA`.",
    "place": _PLACE,
    "place-later": _PLACE,
    "first": "Write `special` or `place`.",
    "veto": "Write players or cards, with commas. `PLAYER after 2` lets two steps stand.",
    "allow": "Write players or cards, with commas, or `all`.",
    **{key: _ANSWERS[card.asks].format(card=card) for key, card in ASKING.items()},
}


def usage(key: str) -> str:
    return _USAGE[re.sub(r"-[0-9]+$", "", key)]


def phrase(choices: Sequence[Choice], player: str, round: int) -> dict[str, str]:
    lines: dict[str, str] = {}
    has_turn = any(choice.key == "turn" for choice in choices)
    for choice in choices:
        key, value = choice.key, choice.value
        if key == "power":
            lines |= power.phrase(choice, round)
        elif key == "turn":
            for index, turn in enumerate(value):
                lines |= {numbered(k, index): text for k, text in _turn(turn, player).items()}
        elif key == "veto":
            verb = "veto" if "veto" in value else "allow"
            item = value[verb] + (f" after {value['after']}" if "after" in value else "")
            lines[verb] = f"{lines[verb]}, {item}" if verb in lines else item
        else:
            text = counted(value) if isinstance(value, dict) else str(value)
            lines["place-later" if key == "place" and has_turn else key] = text
    return lines


def _turn(turn: Turn, player: str) -> dict[str, str]:
    lines = {"card": str(turn["card"])}
    if "recruit" in turn:
        lines["recruit"] = counted(turn["recruit"])
    placing = {"place": "later" if turn["place"] == "later" else counted(turn["place"])}
    special = {"special": _special(turn["special"], player)} if "special" in turn else {}
    return lines | (placing | special if turn.get("first") == "place" else special | placing)


def _special(special: Json, player: str) -> str:
    match form(special):
        case "moves":
            return ", ".join(_move(move, player) for move in special)
        case "placings":
            return ", ".join(f"{item['count']} {item['to']}" for item in special)
        case "removals":
            return ", ".join(f"{item['owner']} {item['from']}" for item in special)
        case "areas":
            return ", ".join(special)
        case "scoreboard":
            return f"{'-'.join(map(str, special['scoreboard']))} {special['to']}"
        case "recruits":
            return counted(special)
    return str(special)


def _move(move: Move, player: str) -> str:
    owner = "" if move["owner"] == player else f" {move['owner']}"
    return f"{move['count']}{owner} from {move['from']} to {move['to']}"
