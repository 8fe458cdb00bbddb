"""The pieces of a page. They hold plain text, which `reports` escapes for each medium."""

from collections.abc import Sequence
from typing import NamedTuple


class Heading(NamedTuple):
    text: str


class Text(NamedTuple):
    """A paragraph, which may be rewrapped."""

    text: str


class Items(NamedTuple):
    items: Sequence[str]


class Table(NamedTuple):
    """Columns of `int` cells are set flush right; wide text columns are wrapped to fit."""

    head: Sequence[str]
    rows: Sequence[Sequence[str | int]]


class Fixed(NamedTuple):
    """Lines for a fixed-width font, never rewrapped."""

    lines: Sequence[str]


Block = Heading | Text | Items | Table | Fixed
