"""Knowing a player's old order by what it says, where their mail program quoted it unmarked."""

from datetime import datetime

from pbem.engine import Ambiguous, Choice, OrderError, fold
from pbem.orders import Reading
from pbem.orders.keys import HEADING
from pbem.orders.legality import judge
from pbem.orders.order import Order
from pbem.runs.desk import Desk, MailedOrder


class OldOrders:
    """The memory of one seat's mailed orders, as one of its mails finds it."""

    def __init__(self, desk: Desk, seat: str, mail: str, arrived: datetime, round: int | None):
        self._desk, self._seat, self._mail, self._arrived = desk, seat, mail, arrived
        self._round = round
        own = (m for m in desk.mailed if m.seat == seat and m.mail != mail)
        self._earlier = [mailed for mailed in own if mailed.arrived <= arrived]

    def screen(self, reading: Reading, order: Order | OrderError) -> Order | OrderError:
        """Remember these lines, and refuse them if they may be a quote that changes something."""
        desk, whole = self._desk, self._tag(reading, 0)
        # A mail that is read again must not be taken for a quote of itself.
        first_in = desk.tag("first in", [whole, self._mail])
        if not desk.referee.knew(first_in):
            quoted = [row for row in reading.remarks if self._was_seen(self._tag(reading, row))]
            if quoted and isinstance(order, Order) and self._changes(order, whole):
                return _may_be_old(reading, quoted[-1])
            if reading.remarks and not quoted:
                desk.referee.remember(first_in)
        desk.referee.remember(whole)
        desk.mailed.append(MailedOrder(self._seat, whole, self._mail, self._arrived))
        return order

    def _tag(self, reading: Reading, below: int) -> str:
        """A keyed hash of the lines below this one, the same however they are wrapped."""
        lines = [line for line in reading.lines.values() if line.number > below]
        said = sorted([key, fold(str(value))] for key, value, _ in lines if key not in HEADING)
        round = reading.lines["round"].value if "round" in reading.lines else self._round
        return self._desk.tag("lines", [self._seat, str(round), said])

    def _was_seen(self, tag: str) -> bool:
        return self._desk.referee.knew(tag) or any(each.lines == tag for each in self._earlier)

    def _changes(self, order: Order, tag: str) -> bool:
        if self._earlier:
            # They may not be held yet.
            return max(self._earlier, key=lambda mailed: mailed.arrived).lines != tag
        referee = self._desk.referee
        try:
            findings = judge(referee.replay, order, referee.now, referee.held.kept(self._seat))
        except OrderError:
            return True
        return not all(each.fate == "repeat" or self._is_held(each.choice) for each in findings)

    def _is_held(self, choice: Choice) -> bool:
        held = self._desk.referee.held.live_for(choice.question_id(self._seat))
        return choice in [each.choice for each in held]


def _may_be_old(reading: Reading, below: int) -> OrderError:
    first = min(n for key, _, n in reading.lines.values() if n > below and key not in HEADING)
    reason = "You sent this before, and here it stands under other text, so it may be a quote."
    legal = "If you mean it, send it again with nothing above it."
    return Ambiguous(reason, legal, line=first, discreet=True)
