"""Cells, sides and actions, and how the program spells each."""

from collections.abc import Iterable
from typing import NamedTuple

from pbem.engine import Json
from pbem.engine.language import ENGLISH, Message, language, later, tr, trn
from pbem.games.common.fallbacks import numbered
from pbem.games.el_caballero.setup.components import SIDES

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


def counted(count: int, piece: str) -> str:
    match piece:
        case "tile":
            return trn("{count} tile", "{count} tiles", count) if count else tr("no tiles")
        case "card":
            return trn("{count} card", "{count} cards", count) if count else tr("no cards")
        case "ship":
            return trn("{count} ship", "{count} ships", count) if count else tr("no ships")
    return trn("{count} castillo", "{count} castillos", count) if count else tr("no castillos")


def turn_key(index: int) -> str:
    """The key of the turn at this index, as its reader writes it."""
    return Message.of(lambda: numbered(TURN_KEYS.get(language(), "turn"), index))


def write_turn(actions: Iterable["Action"]) -> str:
    return "; ".join(action.written for action in actions) or tr("pass")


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

    @property
    def written(self) -> str:
        """As its reader would write it in an order."""
        return Message.of(self.__str__)

    def __str__(self) -> str:
        return tr(KINDS[self.do].phrase, **self.data()) + " grande" * self.grande


class Kind(NamedTuple):
    """`keys` are the mapping's, in the phrase's order. `sided` actions name places, not cells."""

    phrase: str
    keys: tuple[str, ...] = ("at",)
    sided: bool = False
    expansion: bool = False


# Translations keep to `orders.word_list`. Cells, tiles and sides are the same in every language.
KINDS = {
    "income": Kind(later("income"), ()),
    "tile": Kind(later("tile {at} {tile}"), ("at", "tile")),
    "card": Kind(later("card {at} {facing}"), ("at", "facing")),
    "raise": Kind(later("raise {at} {number}"), ("at", "number")),
    "buy-ship": Kind(later("buy ship {at}"), sided=True),
    "launch-ship": Kind(later("launch ship {at}"), sided=True),
    "move-ship": Kind(later("move ship {at} to {to}"), ("at", "to"), sided=True),
    "recall-ship": Kind(later("recall ship {at}"), sided=True),
    "buy-castillo": Kind(later("buy castillo {at}")),
    "move-castillo": Kind(later("move castillo {at} to {to}"), ("at", "to")),
    "withdraw": Kind(later("withdraw {at}")),
    "grande": Kind(later("grande {at}"), expansion=True),
    "alcalde": Kind(later("alcalde {at}"), sided=True, expansion=True),
}
TURN_KEYS = {ENGLISH: "turn", "de": "zug", "nl": "beurt"}
TURN_USAGE = later(
    "Write the actions in order, with semicolons between them, as in "
    "`tile 1,0 WWLLg; card 2,0 W4; buy ship 2,0 N`."
)
