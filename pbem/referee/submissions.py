"""An order as it came in, and what the referee made of it."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from pbem.engine import OrderError
from pbem.orders.legality import Finding
from pbem.orders.order import Order
from pbem.seals.envelopes import Envelope, Join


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


class Verdict(NamedTuple):
    submission: Submission
    outcome: Literal["taken", "repeated", "refused"]
    error: OrderError | None = None
    findings: Sequence[Finding] = ()
