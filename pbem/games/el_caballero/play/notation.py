"""Cells, sides and actions, and how the program spells each."""

from collections.abc import Iterable
from typing import NamedTuple

from pbem.engine import Json
from pbem.engine.names import quantity
from pbem.games.el_caballero.setup.components import SIDES, TERRAIN

Cell = tuple[int, int]
# A side is an index into SIDES, and a place is one side of a cell.
Place = tuple[Cell, int]

NO_SIDE = -1


def around(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """The four neighbours, by side."""
    x, y = cell
    return (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)


def opposite(side: int) -> int:
    return side ^ 2


def across(cell: Cell, side: int) -> Place:
    """The neighbour's side that this side touches."""
    return around(cell)[side], opposite(side)


def spell(cell: Cell, side: int = NO_SIDE) -> str:
    """`1,0`, or with a side `1,0 N`."""
    return f"{cell[0]},{cell[1]}" + ("" if side == NO_SIDE else f" {SIDES[side]}")


def spell_all(cells: Iterable[Cell]) -> str:
    """`(1,0) (-2,3)`: between bare cells, a list's commas would get lost among their own."""
    return " ".join(f"({spell(cell)})" for cell in cells)


def read_place(text: str) -> Place:
    """The reverse of `spell`."""
    cell, _, side = text.partition(" ")
    x, y = cell.split(",")
    return (int(x), int(y)), SIDES.index(side) if side else NO_SIDE


def mismatch(cell: Cell, side: int, edge: str, other: str) -> str:
    """Completes "Its north edge is ...", for a tile's edge that meets the other terrain."""
    meets = f"{TERRAIN[other]} on the tile at {spell(around(cell)[side])}"
    return f"{TERRAIN[edge]}, but meets {meets}; touching edges must match (C17)."


def counted(count: int, noun: str) -> str:
    return quantity(count, noun) if count else f"no {noun}s"


class Action(NamedTuple):
    """One action of a turn. `do` is one of `KINDS`; other fields count only where it has them."""

    do: str
    at: Cell = (0, 0)
    side: int = NO_SIDE
    to: Cell = (0, 0)
    to_side: int = NO_SIDE
    tile: str = ""
    facing: str = ""
    number: int = 0
    grande: bool = False

    @classmethod
    def from_data(cls, data: Json) -> "Action":
        """From the mapping that the order schema describes."""
        at, side = read_place(data.get("at", "0,0"))
        to, to_side = read_place(data.get("to", "0,0"))
        rest = {key: value for key, value in data.items() if key not in ("at", "to")}
        return cls(at=at, side=side, to=to, to_side=to_side, **rest)

    def data(self) -> dict[str, Json]:
        at, to = spell(self.at, self.side), spell(self.to, self.to_side)
        fields = self._asdict() | {"at": at, "to": to}
        data = {key: fields[key] for key in ("do", *KINDS[self.do].keys)}
        return data | {"grande": True} if self.grande else data

    def __str__(self) -> str:
        data = self.data()
        words = [self.do.replace("-", " ")]
        for key in KINDS[self.do].keys:
            words.append(f"to {data[key]}" if key == "to" else str(data[key]))
        return " ".join(words) + (" grande" if self.grande else "")


class Kind(NamedTuple):
    """`keys` are the mapping's, in the phrase's order. `sided` actions name places, not cells."""

    keys: tuple[str, ...]
    example: str
    sided: bool = False
    expansion: bool = False


KINDS = {
    "income": Kind((), "income"),
    "tile": Kind(("at", "tile"), "tile 1,0 WWLLg"),
    "card": Kind(("at", "facing"), "card 1,0 W4"),
    "raise": Kind(("at", "number"), "raise 1,0 6"),
    "buy-ship": Kind(("at",), "buy ship 1,0 N", sided=True),
    "launch-ship": Kind(("at",), "launch ship 1,0 N", sided=True),
    "move-ship": Kind(("at", "to"), "move ship 1,0 N to 2,3 E", sided=True),
    "recall-ship": Kind(("at",), "recall ship 1,0 N", sided=True),
    "buy-castillo": Kind(("at",), "buy castillo 1,0"),
    "move-castillo": Kind(("at", "to"), "move castillo 1,0 to 2,3"),
    "withdraw": Kind(("at",), "withdraw 1,0"),
    "grande": Kind(("at",), "grande 1,0", expansion=True),
    "alcalde": Kind(("at",), "alcalde 0,0 E", sided=True, expansion=True),
}
