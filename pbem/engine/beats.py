"""A step as it is shown on the board, so that a page can tell a game without knowing it."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.engine.blocks import Block
from pbem.engine.data import Position
from pbem.engine.shapes import Point, Shape


class Flight(NamedTuple):
    """A piece that moves. Its `shapes` lie round 0,0, and a point above the picture is off the
    board. `cover` hides the piece's place until it lands."""

    shapes: Sequence[Shape]
    source: Point
    target: Point
    cover: Sequence[Shape] = ()


class Payout(NamedTuple):
    """What an area pays, which is shown `at` a point. An award is a player, points and why."""

    title: str
    at: Point
    awards: Sequence[tuple[str, int, str]]


class Beat(NamedTuple):
    """One thing to look at: a player's move, a scoring, a new round. `position` is the board then.

    `areas` are outlined, by their keys in the picture; in a scoring each has one of `payouts`.
    `why` explains the question that comes next, where its prompt cannot.
    """

    title: str
    told: Sequence[Block]
    position: Position
    player: str | None = None
    flights: Sequence[Flight] = ()
    areas: Sequence[str] = ()
    payouts: Sequence[Payout] = ()
    why: str = ""
