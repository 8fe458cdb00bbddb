"""What a game draws with: plain shapes, in a space whose y grows downwards.

Coordinates are rounded to whole units when drawn, so a picture should be several hundred wide.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pbem.engine.data import Position

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]


class Paint(NamedTuple):
    """Colours as `#rrggbb` or `#rgb`; an empty one is not painted. `width` is the stroke's."""

    fill: str = ""
    stroke: str = ""
    width: float = 2
    dash: int = 0


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    paint: Paint
    radius: float = 0


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    paint: Paint


class Polygon(NamedTuple):
    points: Sequence[Point]
    paint: Paint


class Line(NamedTuple):
    """An open run of straight strokes."""

    points: Sequence[Point]
    paint: Paint


class Label(NamedTuple):
    """One line of text in a face as wide as Arial, with `y` halfway up its capitals.

    `spare` is written instead where the font at hand lacks the text's script.
    """

    x: float
    y: float
    text: str
    size: float
    colour: str
    anchor: Anchor = "middle"
    bold: bool = True
    spare: str = ""


Shape = Rect | Circle | Polygon | Line | Label


class Standing(NamedTuple):
    """A player's `strength` in an area, such as "3 Caballeros", and what a scoring would pay."""

    player: str
    colour: str
    strength: str
    points: int


class Area(NamedTuple):
    """A part of the board that is scored. A tap on its `shapes` outlines them, and shows the rest.

    `key` is how the game's events name it.
    """

    key: str
    title: str
    note: str
    standings: Sequence[Standing]
    shapes: Sequence[Shape]


class Picture(NamedTuple):
    """Later shapes cover earlier ones. `title` is for readers who cannot see the picture.

    `pieces` has, by tap, the shape of each target whose place depends on the view.
    """

    width: int
    height: int
    title: str
    shapes: Sequence[Shape]
    areas: Sequence[Area] = ()
    pieces: Mapping[str, Shape] = {}


@dataclass(frozen=True, kw_only=True)
class View:
    """What a picture is to show besides the position. It may gain fields."""

    before: Position | None = None  # what differs from this is marked
    awaited: Collection[str] | None = None  # None for all who are asked
    ended: bool = False  # by the moderator, before the rules end the game
    board: bool = True
    key: bool = True  # the legend of the board's signs
    cards: bool = True
    card_texts: bool = True  # False leaves out cards that have nothing to show but their text
    players: bool = True
    areas: bool = False  # True on a page, where they can be tapped
    people: Mapping[str, str] = field(default_factory=dict)  # who has taken over which seat
