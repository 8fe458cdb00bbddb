"""Reading the lines of one turn."""

from collections.abc import Mapping
from typing import cast

from pbem.engine import Ambiguous, OrderError, Unreadable
from pbem.games.common.fallbacks import numbered
from pbem.games.el_grande.orders import card as card_line
from pbem.games.el_grande.orders import counts, grammar, special
from pbem.games.el_grande.orders.line import Line
from pbem.games.el_grande.orders.phrase import usage
from pbem.games.el_grande.play import board
from pbem.games.el_grande.play.bidding import BACK
from pbem.games.el_grande.play.board import one_of, placing_areas
from pbem.games.el_grande.play.cards import CARDS, how_to_take
from pbem.games.el_grande.play.kinds import Actor
from pbem.games.el_grande.play.position import Counts, Turn, WorkingCopy
from pbem.games.el_grande.play.turn import stacks_for
from pbem.games.el_grande.setup.components import COURT

# These cost their taker nothing and leave nothing to choose, so taking one says to use it.
NEED_NO_SPECIAL = (
    "veto",
    "decay-all",
    "decay-three",
    "angry-king",
    "secret-remove-two",
    "secret-remove-all",
)


class TurnReader:
    """Reads a turn's parts in the order that they happen.

    `work` is the position in which the turn is due, or None. It is changed as the parts are read,
    so that "all" counts what is there by then. `back` gathers the power cards to take back, which
    are sealed apart from the turn.
    """

    def __init__(self, lines: Mapping[str, Line], index: int, work: WorkingCopy | None) -> None:
        self.lines, self.index = lines, index
        self.back: list[tuple[Line, int]] = []
        if "card" not in lines:
            raise self._lacking("card", next(iter(lines.values())))
        line = lines["card"]
        self.player = line.player
        if work:
            line.usage = how_to_take(work.position)
        self.turn = cast(
            Turn, {"card": card_line.read(line, work.position["cards"] if work else ())}
        )
        card = self.turn["card"]
        stacks = stacks_for(work.position, card) if work else []
        self.work = work if len(stacks) == 1 else None
        if self.work:
            self.most, self.name = stacks[0], self.work.position["cards"][stacks[0] - 1]
        else:
            self.most = card if isinstance(card, int) else max(CARDS[card].copies)
            self.name = card if isinstance(card, str) else ""

    def read(self) -> Turn:
        lines = self.lines
        if "special" not in lines:
            self._special()
        self._recruit()
        later = "place" in lines and lines["place"].says("later", "place")
        first = self._first(later=later)
        if first == "special" and "special" in lines:
            self._special()
        self.turn["place"] = "later" if later else self._placing()
        if first == "place" and "special" in lines:
            self._special()
        self.turn["first"] = first
        return self.turn

    def _lacking(self, name: str, beside: Line) -> Unreadable:
        key = numbered(name, self.index)
        legal = (
            CARDS[self.name].how_to_write(key) if name == "special" and self.name else usage(key)
        )
        # That a special is needed would show that the card is not the veto.
        discreet = name != "special"
        return Unreadable(
            f"The `{key}:` line is missing.", legal, key=beside.key, discreet=discreet
        )

    def _first(self, *, later: bool) -> str:
        line = self.lines.get("first")
        if not line:
            written = next((key for key in self.lines if key in ("special", "place")), "place")
            return "special" if later else written
        if not (line.says("special") or line.says("place")):
            raise line.unreadable()
        if later and line.says("place"):
            reason = "Placing cannot come both first and later."
            raise Ambiguous(reason, "Leave this line out, or say where you place.", key=line.key)
        return line.words[0].kind

    def _recruit(self) -> None:
        line = self.lines.get("recruit")
        if line and grammar.match(grammar.USUAL_RECRUITS, line.words) is None:
            self.turn["recruit"] = counts.recruits(line, line.items)
        if self.work:
            position = self.work.position
            limit = board.recruit_limit(position, self.player)
            usual = board.from_province(position, self.player, limit)
            for source, number in self.turn.get("recruit", usual).items():
                self.work.move(self.player, number, source, COURT)

    def _special(self) -> None:
        line, card = self.lines.get("special"), self.turn["card"]
        if not line:
            if self.work and self.name in NEED_NO_SPECIAL and self.name != "veto":
                self.turn["special"] = "yes"
            elif card not in ("veto", 2):
                raise self._lacking("special", self.lines["card"])
            return
        if self.name:
            line.usage = CARDS[self.name].how_to_write(line.key)
        if self.work and CARDS[self.name].takes == ("area",):
            legal = CARDS[self.name].next_steps(
                Actor(self.work.rules, self.work.position, self.player), []
            )
            line.usage += f" You can name {one_of(legal) or 'no region'}."
        try:
            self.turn["card"], found = special.read(line, card, self.work)
        except OrderError as error:
            # The usage names the card, which is secret while the turn is held.
            error.discreet, error.kept = False, card in (BACK, 4)
            raise
        if isinstance(found, int):
            self.back.append((line, found))
        self.turn["special"] = "yes" if isinstance(found, int) else found

    def _placing(self) -> Counts:
        line, work, most = self.lines.get("place"), self.work, self.most
        if work:
            done = self.turn.get("special", "no")
            most = min(most, special.court_after(work, self.player, self.name, done))
        if not line:
            if most or self.name == "court-two":
                raise self._lacking("place", self.lines["card"])
            return {}
        if work:
            line.usage += f" As the king stands, use {one_of(placing_areas(work.position))}."
        placing = counts.placing(line, most, exact=work is not None)
        if work:
            for area, number in placing.items():
                work.move(self.player, number, COURT, area)
        return placing
