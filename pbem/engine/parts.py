"""An answer built part by part, so that a page can offer moves without knowing the game."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from pbem.engine.data import Choice, Json
from pbem.engine.shapes import Picture, Shape


class Part(NamedTuple):
    """One piece moved, one tile laid, one card chosen. `taps` name what to tap for it, in order.

    No part's taps are the beginning of another's. Parts with the same taps are one part turned
    different ways: the page takes the first, and a further tap on the last target turns it.
    If each names a target as its `way`, the page also shows those, to choose from with one tap.
    """

    value: Json
    taps: tuple[str, ...]
    label: str
    way: str = ""


class Offer(NamedTuple):
    """`choice` is set if the answer may end here. `preview` is the position after the parts.

    `hints` says what to tap next, in a short sentence, and then has any warnings.
    `barred` has taps that a player would look for, each with the reason why it is not offered.
    """

    next: Sequence[Part]
    choice: Choice | None
    preview: Json
    hints: Sequence[str] = ()
    barred: Mapping[tuple[str, ...], str] = {}


class Target(NamedTuple):
    """What a tap looks like: a `shape` on the board's picture, or else a button.

    A button has the `label`, and may have a `note` under it and an `icon` beside it. With the
    `look` of a "card" these are laid out as one. A "face" is its icon alone, like a tile.
    """

    label: str
    note: str = ""
    shape: Shape | None = None
    icon: Picture | None = None
    look: Literal["", "card", "face"] = ""
