"""Reading an order's text, and judging it against a game."""

from datetime import datetime
from typing import NamedTuple

from pbem.orders.legality import Finding, judge
from pbem.orders.order import Order, read_lines, to_order
from pbem.record.game import Game
from pbem.record.replay import Replay


class Checked(NamedTuple):
    """A legal order, and what would become of each of its choices."""

    order: Order
    findings: list[Finding]


def check_order(game: Game, replay: Replay, text: str, now: datetime) -> Checked:
    """Raises `OrderError`."""
    order = to_order(game, read_lines(game, text), now)
    return Checked(order, judge(replay, order, now))
