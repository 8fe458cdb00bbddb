"""The tiles, cards and pieces in the box (C1 to C3, C35), and how a tile is spelled."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from pbem.engine import Json
from pbem.engine.language import later

DISPLAY_SIZE = 5
FIRST_COURT = 5
COURT_PER_CARD = 8
TWO_TILE_POWER = 9
LOW_FACE = range(1, 5)
NUMBERS = range(1, 9)


class Edition(NamedTuple):
    """Cards, Grandes and alcaldes are each player's; ships and castillos are common."""

    scorings: tuple[int, ...]
    cards: int
    ships: int
    castillos: int
    grandes: int
    alcaldes: int

    @property
    def last_round(self) -> int:
        return self.scorings[-1]


BASE = Edition((4, 7), cards=8, ships=12, castillos=12, grandes=0, alcaldes=0)
EXPANSION = Edition((4, 7, 10), cards=10, ships=16, castillos=16, grandes=1, alcaldes=5)


def default_components() -> dict[str, Json]:
    """The figures that the rulebook does not give: a reconstruction."""
    return {
        "incomes": [7, 6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 0],
        "faces": [[1, 2, 3, 4], [5, 6, 7, 8]],
        "tiles": {
            "LLLL": 3, "LLLLg": 1,
            "LLLW": 6, "LLLWf": 2, "LLLWg": 2,
            "LLWW": 6, "LLWWf": 3, "LLWWg": 3,
            "LWLW": 5, "LWLWg": 1,
            "LWWW": 6, "LWWWf": 3, "LWWWg": 3,
            "WWWW": 2, "WWWWf": 2,
        },
    }  # fmt: skip


def notices(components: Json) -> list[str]:
    defaults = default_components()
    names = {"tiles": "the tile mix", "incomes": "the power cards' incomes"}
    assumed = [name for key, name in names.items() if components[key] == defaults[key]]
    if not assumed:
        return []
    return [
        f"This game uses a reconstruction of {' and '.join(assumed)}, which the rulebook does not "
        "give. If you own the box, create the game with its figures in `--components FILE`; "
        "examples/el-caballero-components.yaml, in pbem's repository, shows the form."
    ]


class Box(NamedTuple):
    """One game's figures: `incomes` by power card, and the count of `tiles` by name."""

    edition: Edition
    incomes: Mapping[int, int]
    tiles: Mapping[str, int]
    facings: Mapping[str, tuple[int, ...]]


def facings(faces: Sequence[Sequence[int]]) -> dict[str, tuple[int, ...]]:
    """A card's numbers by side, for each facing like `W4` (C3)."""
    return {
        f"{letter}{number}": tuple(face[(index + other - side) % 4] for other in range(4))
        for face in faces
        for index, number in enumerate(face)
        for side, letter in enumerate(SIDES)
    }


# A tile is spelled by its edges from the north clockwise, then any gold or fish (C2).
SIDES = "NESW"
SIDE_NAMES = (later("north"), later("east"), later("south"), later("west"))
LAND, WATER = "L", "W"
GOLD, FISH = "g", "f"
TERRAIN = {LAND: "land", WATER: "water"}
NO_TILE = "."


@cache
def rotations(tile: str) -> tuple[str, ...]:
    """Each way in which a tile can lie. The first is its name in the display and the stack."""
    return tuple(sorted({tile[turns:4] + tile[:turns] + tile[4:] for turns in range(4)}))


def tile_name(tile: str) -> str:
    return rotations(tile)[0]
