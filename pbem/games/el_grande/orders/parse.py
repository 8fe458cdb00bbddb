"""An order's lines to choices."""

import re
from collections.abc import Mapping, Sequence

from pbem.engine import Ambiguous, Ask, Choice, Illegal, Json, Unreadable
from pbem.games.common import bid, power
from pbem.games.el_grande.orders import counts, grammar, vetoes
from pbem.games.el_grande.orders.line import Line
from pbem.games.el_grande.orders.phrase import usage
from pbem.games.el_grande.orders.turn import TurnReader
from pbem.games.el_grande.orders.vocabulary import TURN_KEYS
from pbem.games.el_grande.play import flow
from pbem.games.el_grande.play.bidding import BACK
from pbem.games.el_grande.play.cards import DISKS
from pbem.games.el_grande.play.position import Counts, Position, WorkingCopy
from pbem.games.el_grande.setup.components import CASTILLO, COURT
from pbem.games.el_grande.setup.game import Game

_MOST_TURNS = 20
_DISK_PHRASES = {
    "disk": grammar.DESTINATION,
    "eviction": grammar.DESTINATION,
    "secret-scoring": grammar.REGION_TO_SCORE,
    "secret-remove-two": grammar.REGION_TO_LOSE,
    "secret-remove-all": grammar.REGION_TO_LOSE,
}


def parse(
    rules: Game,
    given: Mapping[str, Json],
    player: str,
    round: int,
    position: Position | None = None,
) -> list[Choice]:
    """The position helps to read only the answer to the player's open question."""
    need = flow.need(rules, position) if position else None
    questions = need.questions if isinstance(need, Ask) else ()
    due = {q.key: position for q in questions if (q.player, q.round) == (player, round)}
    choices = bid.parse(given, rules, round)
    lines = {
        key: Line(key, value, usage(key), rules.seats, player)
        for key, value in given.items()
        if key not in power.KEYS
    }
    groups = _groups(lines)
    placing = lines.get("place-later")
    if len(groups) == 1 and list(groups[0]) == ["place"] and not placing:
        placing = groups.pop()["place"]
    back = [(lines[BACK], _one(lines[BACK], grammar.POWER_CARD)["NUMBER"])] if BACK in lines else []
    turns = []
    for index, group in enumerate(groups):
        # A turn with a fallback is taken at its word: if that is illegal, the next one is meant.
        at = due.get("turn") if group is groups[-1] else None
        reader = TurnReader(group, index, WorkingCopy(rules, at) if at else None)
        turns.append(reader.read())
        back += reader.back
    if turns:
        choices.append(Choice(round, "turn", turns))
    if placing:
        choices.append(Choice(round, "place", _placing(placing, due.get("place"))))
    if back:
        choices.append(Choice(round, BACK, _card_to_take_back(back)))
    choices += [Choice(round, key, _disk(lines[key])) for key in DISKS if key in lines]
    if "angry-king" in lines:
        choices.append(Choice(round, "angry-king", counts.tribute(lines["angry-king"])))
    return choices + vetoes.read(rules, lines, player, round, due.get("veto"))


def _groups(lines: Mapping[str, Line]) -> list[dict[str, Line]]:
    """The lines of each turn, under their keys without the number, in the order written."""
    groups: dict[int, dict[str, Line]] = {}
    for key, line in lines.items():
        match = re.fullmatch(r"([a-z]+)(?:-([0-9]{1,9}))?", key)
        if match and match[1] in TURN_KEYS:
            group = groups.setdefault(int(match[2] or 1), {})
            if group.setdefault(match[1], line) is not line:
                raise line.unreadable(f"This repeats `{group[match[1]].key}:`.")
    for expected, number in enumerate(sorted(groups), 1):
        if number != expected or number > _MOST_TURNS:
            key = next(iter(groups[number].values())).key
            legal = f"Number them `card:`, `card-2:`, `card-3:` and so on, up to {_MOST_TURNS}."
            raise Unreadable("The turns are misnumbered.", legal, key=key, discreet=True)
    return [groups[number] for number in sorted(groups)]


def _one(line: Line, phrases: Sequence[str]) -> grammar.Slots:
    slots = grammar.match(phrases, line.words) if len(line.items) == 1 else None
    if not slots:
        raise line.unreadable()
    return slots


def _placing(line: Line, position: Position | None) -> Counts:
    if line.says("later", "place"):
        raise line.unreadable("`later` belongs in a turn, with a `card:` line.")
    if not position:
        return counts.placing(line)
    held = position["players"][line.player]
    return counts.placing(line, min(held["took"], held[COURT]), exact=True)


def _card_to_take_back(named: Sequence[tuple[Line, int]]) -> int:
    for line, card in named:
        if card not in power.CARDS:
            raise Illegal("There is no such power card.", usage(BACK), key=line.key)
        if card != named[0][1]:
            reason = "This order names two different power cards to take back."
            raise Ambiguous(reason, "Name just one.", key=line.key)
    return named[0][1]


def _disk(line: Line) -> str:
    slots = _one(line, _DISK_PHRASES[line.key])
    disk: str = slots.get("AREA") or slots["HELD"]
    if "NUMBER" in slots and (line.key, slots["NUMBER"]) != ("secret-remove-two", 2):
        raise line.unreadable("The card says how many you lose.")
    if disk == CASTILLO:
        raise Illegal("A disk cannot name the Castillo.", line.usage, key=line.key)
    return disk
