"""The lines of a turn that is told in sentences.

The words are read once for each face-up card. A reading must account for every token, and the
turn is taken only if just one reading does.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, pairwise
from typing import NamedTuple

from pbem.engine import Ambiguous, Json, OrderError
from pbem.games.common import english, moods
from pbem.games.el_grande.orders import parse
from pbem.games.el_grande.orders.replies import doubts
from pbem.games.el_grande.orders.replies.reading import Reading, Unread
from pbem.games.el_grande.orders.replies.tokens import Heard, Listener, Said, phrases
from pbem.games.el_grande.play import turn
from pbem.games.el_grande.play.cards import TITLES, how_to_take
from pbem.games.el_grande.play.position import Position, Turn, WorkingCopy
from pbem.games.el_grande.setup.components import CASTILLO
from pbem.games.el_grande.setup.game import Game

_TELLING = "@*, stack:*, title:*, board:*, yes, score, scoring-card"
_VERBS = "place, go, move, take, score, king, grande, evict, remove, board:*"
_THAT_CARD = "take|have|choose|pick that 1|card, that is my card"
_MOST_TALK = 3
_USAGE = (
    "Name your card, then its special action and where you place, in the order that they happen: "
    "a line each for `card:`, `special:` and `place:` always works."
)


class Table(NamedTuple):
    """Where the turn is due, and whose it is."""

    rules: Game
    position: Position
    player: str

    def read(self, lines: dict[str, str]) -> Turn:
        round = self.position["round"]
        found: Turn = parse.parse(self.rules, lines, self.player, round, self.position)[0].value[0]
        return found

    def allows(self, lines: dict[str, str], more: int = 0) -> bool:
        """Whether the turn is legal, with so many `more` placed in the Castillo."""
        with suppress(OrderError):
            move = self.read(lines)
            if more and move["place"] != "later":
                move["place"][CASTILLO] = move["place"].get(CASTILLO, 0) + more
            return bool(turn.choose(self.rules, self.position, self.player, [move]))
        return False

    def steps(self, move: Turn) -> list[Json]:
        """Those of its special action: for a scoring, the areas."""
        return list(turn.begin(WorkingCopy(self.rules, self.position), self.player, move)[1])


def lines_for(table: Table, listener: Listener, text: str) -> dict[str, str] | None:
    talk: list[Said] = []
    while True:
        heard = listener.hear(text, _TELLING, _THAT_CARD, talk=[said.clause.said for said in talk])
        if not any(map(_tries, heard.orders)):
            return None
        if heard.doubt:
            raise heard.doubt.unreadable(_USAGE)
        try:
            reading = _one_reading(table, heard)
            break
        except Unread as fault:
            if len(talk) == _MOST_TALK or not _may_be_talk(fault.said, heard):
                raise fault.said.clause.unreadable(_USAGE) from None
            talk.append(fault.said)
    lines = reading.lines()
    doubts.refuse_any(table.position, table.player, heard, reading)
    if len(reading.firsts) > 1 or (_scores_first_by_chance(heard, reading) and table.allows(lines)):
        _require_no_difference(table, reading)
    loose = next(chain(talk, loose_clauses(heard)), reading.loose)
    if loose and table.allows(lines) and (table.allows(lines, 1) or not reading.uses_all_moves):
        raise loose.clause.unreadable(_USAGE)
    return lines


def loose_clauses(heard: Heard) -> Iterator[Said]:
    """Clauses that may have been taken wrongly for a placing or a move, or wrongly for talk.

    With one of these, a turn is taken only if it places and moves all that it may. Then nothing
    was missed, and nothing was made up.
    """
    yield from (s for s in heard.orders if s.unknown and s.has("@*") and s.has("#, all"))
    for above, said in pairwise(heard.orders):
        # It may be an address, as "Tower 2" is below a name.
        is_apart = (
            said.clause.line > above.clause.line + 1 and said.has("@*") and not said.has(_VERBS)
        )
        yield from [said] * is_apart
    for said in heard.asides:
        among = heard.orders[0].precedes(said) and not moods.explains(said.clause)
        counts, names = said.has("#, rest"), said.has("<!@court> @*")
        if counts + names + among > 1:
            yield said


def _may_be_talk(said: Said, heard: Heard) -> bool:
    """Whether a clause that cannot be read is before the card is taken, or names nothing."""
    taking = next((each for each in heard.orders if each.has("stack:*, take title:*|king")), None)
    if taking and said.clause.sentence < taking.clause.sentence and not said.has(_VERBS):
        return True
    is_strange = said.unknown or phrases("you").within(said.clause.said)
    return bool(is_strange) and not said.has(
        f"<!@court> {_TELLING}, special, king, grande, place, recruit"
    )


def _scores_first_by_chance(heard: Heard, reading: Reading) -> bool:
    """That throws points away, so amid talk it takes a word like "then" to show it is meant."""
    scores = reading.card.startswith("score-") and reading.lines().get("special") != "no"
    has_talk = heard.asides or any(said.unknown for said in heard.orders)
    return scores and reading.firsts == {"special"} and bool(has_talk) and not reading.is_timed


def _tries(said: Said) -> bool:
    """Whether a clause is plainly a part of a turn, and no mere mention of a card or a region."""
    if said.has("stack:*, title:*"):
        return said.has("take") or not said.unknown
    return said.has("@*") and said.has("#, all, him, king, grande, score, evict, place")


def _one_reading(table: Table, heard: Heard) -> Reading:
    if unsure := next((said for said in heard.orders if said.is_in_doubt), None):
        raise Unread(unsure, 0)
    readings, faults = [], []
    for stack, card in enumerate(table.position["cards"], 1):
        try:
            readings.append(Reading(stack, card, heard))
        except Unread as fault:
            faults.append(fault)
    named = [reading for reading in readings if reading.is_named]
    named = named or [reading for reading in readings if _is_pointed_at(heard, reading)]
    fitting = [reading for reading in named if table.allows(reading.lines())] or named
    if len(fitting) == 1:
        return fitting[0]
    if readings:
        reason = "This does not say which card you take."
        raise Ambiguous(reason, how_to_take(table.position), key="card", discreet=True)
    raise max(faults, key=lambda fault: fault.read)


def _is_pointed_at(heard: Heard, reading: Reading) -> bool:
    """As in "You have left me the king, so I'll send him to Aragón": the only card talked of."""
    talked_of = {token.removeprefix("title:") for token in heard.all("title:*, king")}
    refused = any(
        english.NEGATION.within(s.clause.said) for s in heard.asides if s.has("title:*, king")
    )
    is_used = reading.tells_special or any(said.has("take it") for said in heard.orders)
    return (
        talked_of - ({"king"} if reading.card == "royal-adviser" else set()) == {reading.card}
        and is_used
        and not refused
    )


def _require_no_difference(table: Table, reading: Reading) -> None:
    """Which part comes first may be left open only where the placing cannot bear on a scoring."""
    one, other = (table.read(reading.lines(first)) for first in ("special", "place"))
    scored = table.steps(one)
    is_apart = scored == table.steps(other) and not any(area in scored for area in one["place"])
    if not (is_apart and reading.card.startswith("score-")):
        reason = f"This does not say whether you place before {TITLES[reading.card]} or after it."
        legal = "Write `place:` and `special:` in the order that they happen."
        raise Ambiguous(reason, legal, key="special", discreet=True)
