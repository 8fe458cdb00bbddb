"""What one player has before them: all that the page needs, with or without the game file."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pbem.engine import Kept, Position, Question, Rules


class Scene(NamedTuple):
    """`before` is the position after the player's last move, against which changes are marked."""

    name: str
    rules: Rules
    player: str
    position: Position
    before: Position | None
    question: Question | None
    awaited: Sequence[str]
    # None where the player's secrets are unknown, as in every link.
    kept: Kept | None = None
    over: bool = False
    # The mail that carries the order.
    reply_to: str = ""
    subject: str = ""
    # The keys whose choices come only when they are due, and alone.
    blind: Collection[str] = ()
