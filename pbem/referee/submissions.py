"""An order as it came in, and what the referee made of it."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from pbem.engine import Ambiguous, OrderError, Unreadable
from pbem.orders.legality import Finding
from pbem.orders.order import Order
from pbem.seals.envelopes import Envelope, Join


class NoOrder(Unreadable):
    """A mail that holds no order, and perhaps was meant to hold none. It quotes none of it.

    `hint` says to its writer alone why what looked like a move is none.
    """

    def __init__(self, hint: str = "") -> None:
        super().__init__("There is no order here, so nothing was played.", discreet=True)
        self.hint = hint


class Proposed(Ambiguous):
    """An order that is not exact, and is played only if its player agrees."""


class Submission(NamedTuple):
    """One order as it came. `identity` is the keyed hash by which the game remembers it."""

    source: str
    identity: str
    content: Order | Envelope | Join | OrderError
    player: str | None = None  # whom to answer, if that is known
    arrived: datetime | None = None  # for mail alone
    file: Path | None = None
    message_id: str | None = None  # of the player's own mail; empty if that has none
    ignored: Sequence[str] = ()  # the player's other lines, to echo in the receipt
    typed: Sequence[tuple[int, str]] = ()  # the order's lines as typed, with their numbers
    step_seen: int | None = None  # that of the letter which it answers
    saved: datetime | None = None  # for a file that is no mail
    encrypted: bool = False  # so that no answer may repeat it
    stranger: str = ""  # the address that it came from, if that is not the player's


class Verdict(NamedTuple):
    submission: Submission
    outcome: Literal["taken", "repeated", "refused"]
    error: OrderError | None = None
    findings: Sequence[Finding] = ()
