"""An order as it came in, and what the referee made of it."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from pbem.engine import Ambiguous, OrderError, Unreadable
from pbem.orders.legality import Finding
from pbem.orders.marks import LetterMark
from pbem.orders.order import Order, Typed
from pbem.seals.envelopes import Envelope, Join

Content = Order | Envelope | Join | OrderError


class NoOrder(Unreadable):
    """A mail that holds no order, and perhaps was meant to hold none. It quotes none of it.

    `hint` says to its writer alone why what looked like a move is none.
    """

    def __init__(self, hint: str = "") -> None:
        super().__init__("There is no order here, so nothing was played.", discreet=True)
        self.hint = hint


class Proposed(Ambiguous):
    """An order that is not exact, and is played only if its player agrees."""


class Origin(NamedTuple):
    """The file or mail that something came in."""

    source: str
    writer: str | None = None  # whom to answer, if that is known
    arrived: datetime | None = None  # for mail alone
    message_id: str | None = None  # of the writer's own mail; empty if that has none
    ignored: Sequence[str] = ()  # the writer's other lines, to echo in the receipt
    typed: Typed = ()
    letter: LetterMark | None = None  # the one that it answers
    encrypted: bool = False  # so that no answer may repeat it
    stranger: str = ""  # the address that it came from, if that is not the writer's

    def made_at(self, step: int, round: int) -> "Origin":
        """That of an encrypted order, which has its own step, whatever letter it answers."""
        letter = (self.letter or LetterMark(round, step))._replace(step=step)
        return self._replace(letter=letter, encrypted=True)


class Submission(NamedTuple):
    """One order as it came. `identity` is the keyed hash by which the game remembers it."""

    origin: Origin
    identity: str
    content: Content
    file: Path | None = None
    saved: datetime | None = None  # for a file that is no mail


class Verdict(NamedTuple):
    submission: Submission
    outcome: Literal["taken", "repeated", "refused"]
    error: OrderError | None = None
    findings: Sequence[Finding] = ()

    @property
    def origin(self) -> Origin:
        return self.submission.origin
