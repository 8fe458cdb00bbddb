"""The position: `Position` types the plain data, and the rules work on a `Board`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple, NotRequired, TypedDict

from pbem.games.el_caballero.play.notation import (
    Cell,
    Place,
    across,
    around,
    opposite,
    read_place,
    spell,
)
from pbem.games.el_caballero.setup import components
from pbem.games.el_caballero.setup.components import LAND, NO_TILE, SIDES, WATER, tile_name


class RegionOrSea(NamedTuple):
    """It is known by `place`: its edge that comes first from the north-west (C11, C12, C40).

    `bonus` counts its gold or fish, and `shore` has its edges that meet no tile.
    """

    place: Place
    land: bool
    size: int
    bonus: int
    edges: tuple[Place, ...]
    shore: tuple[Place, ...]

    @property
    def value(self) -> int:
        return self.size + self.bonus

    @property
    def enclosed(self) -> bool:
        return not self.shore

    @property
    def kind(self) -> str:
        return "region" if self.land else "sea"


def reading_order(place: Place) -> tuple[int, int, int]:
    (x, y), side = place
    return -y, x, side


@cache
def _joined(tile: str, side: int) -> tuple[int, ...]:
    """The sides of a tile that belong to the same area as this one."""
    if tile[side] != LAND and tile[:4] in ("LWLW", "WLWL"):
        return (side,)
    return tuple(other for other in range(4) if tile[other] == tile[side])


def trace(tiles: Mapping[Cell, str], start: Place) -> RegionOrSea:
    """The area that owns a tile's edge, in time linear in its size."""
    edges: set[Place] = set()
    shore = []
    todo = [start]
    while todo:
        cell, entry = place = todo.pop()
        if place in edges:
            continue
        neighbours = around(cell)
        for side in _joined(tiles[cell], entry):
            edges.add((cell, side))
            if neighbours[side] in tiles:
                todo.append((neighbours[side], opposite(side)))
            else:
                shore.append((cell, side))
    land = tiles[start[0]][start[1]] == LAND
    cells = {cell for cell, _ in edges}
    bonus = sum(tiles[cell][4:] == (components.GOLD if land else components.FISH) for cell in cells)
    return RegionOrSea(
        min(edges, key=reading_order), land, len(cells), bonus, tuple(edges), tuple(shore)
    )


class CardData(TypedDict):
    owner: str
    facing: str
    ships: NotRequired[list[str]]
    castillo: NotRequired[bool]
    grande: NotRequired[bool]


class AlcaldeData(TypedDict):
    owner: str
    ship: NotRequired[bool]


class PlayerData(TypedDict):
    score: int
    court: int
    hand: list[int]
    ships: NotRequired[int]


class Position(TypedDict):
    """As schemas/el-caballero-position.schema.json has it. `flow` explains `steps`."""

    round: int
    start: str
    display: list[str]
    tiles: dict[str, str]
    cards: dict[str, CardData]
    alcaldes: NotRequired[dict[str, AlcaldeData]]
    players: dict[str, PlayerData]
    played: dict[str, int]
    steps: list[str]


class CaballeroCard(NamedTuple):
    """A caballero card on the board. `numbers` go by side, and `ships` lists sides."""

    owner: str
    facing: str
    numbers: tuple[int, ...]
    ships: frozenset[int] = frozenset()
    castillo: bool = False
    grande: bool = False


class Alcalde(NamedTuple):
    owner: str
    ship: bool = False


class Board:
    """The tiles, pieces and courts of a position. Change `tiles` only through `lay`.

    Every list that a method returns has an order that does not depend on the position's.
    """

    def __init__(self, box: components.Box, seats: Sequence[str], position: Position) -> None:
        self.box = box
        self.seats = seats
        self.display = sorted(map(tile_name, position["display"]))
        self.tiles: dict[Cell, str] = {
            read_place(key)[0]: tile for key, tile in position["tiles"].items()
        }
        self.cards = {
            read_place(key)[0]: CaballeroCard(
                card["owner"],
                card["facing"],
                box.facings[card["facing"]],
                frozenset(map(SIDES.index, card.get("ships", ()))),
                card.get("castillo", False),
                card.get("grande", False),
            )
            for key, card in position["cards"].items()
        }
        self.alcaldes = {
            read_place(key): Alcalde(alcalde["owner"], alcalde.get("ship", False))
            for key, alcalde in position.get("alcaldes", {}).items()
        }
        players = position["players"]
        self.courts: dict[str, int] = {seat: players[seat]["court"] for seat in seats}
        self.court_ships: dict[str, int] = {seat: players[seat].get("ships", 0) for seat in seats}
        self._areas: dict[Place, RegionOrSea] = {}
        self._rim: dict[Cell, str] | None = None

    def copy(self) -> "Board":
        """A cheap copy. The two share the tiles and the cached areas until one lays a tile."""
        other = Board.__new__(Board)
        other.__dict__.update(self.__dict__)
        other.cards = self.cards.copy()
        other.alcaldes = self.alcaldes.copy()
        other.courts = self.courts.copy()
        other.court_ships = self.court_ships.copy()
        return other

    def saved(self, position: Position) -> Position:
        """A copy of `position` that has this board's tiles, pieces and courts."""
        players = {}
        for seat in self.seats:
            player = position["players"][seat] | {"court": self.courts[seat]}
            player.pop("ships", None)
            ships = self.court_ships[seat]
            players[seat] = player | {"ships": ships} if ships else player
        saved = position | {
            "display": list(self.display),
            "tiles": {spell(cell): self.tiles[cell] for cell in sorted(self.tiles)},
            "cards": {spell(cell): _card_data(self.cards[cell]) for cell in sorted(self.cards)},
            "players": players,
        }
        if self.box.edition.alcaldes:
            saved["alcaldes"] = {
                spell(*place): {"owner": owner, "ship": True} if ship else {"owner": owner}
                for place, (owner, ship) in sorted(self.alcaldes.items())
            }
        return saved

    # Tiles

    def lay(self, cell: Cell, tile: str) -> None:
        """Move a tile from the display to the board, unchecked."""
        self.display = list(self.display)
        self.display.remove(tile_name(tile))
        self.tiles = self.tiles | {cell: tile}
        self._areas = {}
        if self._rim is not None:
            beside = {near: self.touching(near) for near in around(cell) if near not in self.tiles}
            self._rim = self._rim | beside
            self._rim.pop(cell, None)

    def stack(self) -> list[str]:
        """The tiles that are not on the table."""
        left = Counter(self.box.tiles)
        left.subtract([*map(tile_name, self.tiles.values()), *self.display])
        return sorted(left.elements())

    def touching(self, cell: Cell) -> str:
        """The tile edge that each side of a cell touches: `L`, `W`, or `.` for none."""
        north, east, south, west = around(cell)
        get, none = self.tiles.get, NO_TILE * 4
        return get(north, none)[2] + get(east, none)[3] + get(south, none)[0] + get(west, none)[1]

    def free_cells(self) -> dict[Cell, str]:
        """The empty cells that touch a tile, each with what it is `touching`."""
        if self._rim is None:
            cells = {near for cell in self.tiles for near in around(cell)} - self.tiles.keys()
            self._rim = {cell: self.touching(cell) for cell in cells}
        return {cell: self._rim[cell] for cell in sorted(self._rim) if cell not in self.cards}

    # Regions and seas

    def area(self, cell: Cell, side: int) -> RegionOrSea:
        """The region or sea that owns this edge of a tile."""
        area = self._areas.get((cell, side))
        if area is None:
            area = trace(self.tiles, (cell, side))
            self._areas.update(dict.fromkeys(area.edges, area))
        return area

    def areas(self) -> list[RegionOrSea]:
        """All regions and then all seas, each from the north-west."""
        every = (self.area(cell, side) for cell in self.tiles for side in range(4))
        distinct = {area.place: area for area in every}
        return sorted(distinct.values(), key=lambda a: (not a.land, reading_order(a.place)))

    def area_at(self, cell: Cell, side: int) -> RegionOrSea:
        """The region or sea that owns this edge of a tile, or touches this side of a card."""
        return self.area(cell, side) if cell in self.tiles else self.area(*across(cell, side))

    def cards_on(self, area: RegionOrSea) -> list[tuple[CaballeroCard, int]]:
        """Each card side that touches an area, in no particular order."""
        places = (across(*edge) for edge in area.shore)
        return [(self.cards[cell], side) for cell, side in places if cell in self.cards]

    def strengths(self, region: RegionOrSea) -> dict[str, int]:
        """The strengths above 0, in seat order (C13)."""
        totals = dict.fromkeys(self.seats, 0)
        for card, side in self.cards_on(region):
            totals[card.owner] += card.numbers[side]
        return {seat: total for seat, total in totals.items() if total}

    def alcalde_in(self, area: RegionOrSea) -> Place | None:
        """The key in `alcaldes` of the one that holds this area."""
        if not area.enclosed:
            return None
        return next((place for place in self.alcaldes if place in area.edges), None)

    def unclaimed(self) -> list[RegionOrSea]:
        """The enclosed areas with no alcalde."""
        return [area for area in self.areas() if area.enclosed and not self.alcalde_in(area)]

    # Cards and pieces

    def land_sides(self, cell: Cell) -> list[int]:
        return [side for side, edge in enumerate(self.touching(cell)) if edge == LAND]

    def cards_of(self, player: str) -> list[Cell]:
        return sorted(cell for cell, card in self.cards.items() if card.owner == player)

    def spare_cards(self, player: str) -> int:
        return self.box.edition.cards - [card.owner for card in self.cards.values()].count(player)

    def cap(self, player: str) -> int:
        """The most that a court holds (C6)."""
        return components.COURT_PER_CARD * self.spare_cards(player)

    def grande_of(self, player: str) -> Cell | None:
        return next((cell for cell in self.cards_of(player) if self.cards[cell].grande), None)

    def spare_alcaldes(self, player: str) -> int:
        placed = sum(alcalde.owner == player for alcalde in self.alcaldes.values())
        return self.box.edition.alcaldes - placed

    def berths(self, player: str, *, taken: bool) -> list[Place]:
        """A player's berths that hold a ship, or those that are free (C24, C42)."""
        return [
            (cell, side)
            for cell in self.cards_of(player)
            for side, edge in enumerate(self.touching(cell))
            if edge == WATER and (side in self.cards[cell].ships) == taken
        ] + [
            (cell, side)
            for (cell, side), alcalde in sorted(self.alcaldes.items())
            if alcalde == (player, taken) and self.tiles[cell][side] == WATER
        ]

    def ship_supply(self) -> int:
        afloat = sum(len(card.ships) for card in self.cards.values())
        afloat += sum(alcalde.ship for alcalde in self.alcaldes.values())
        return self.box.edition.ships - afloat - sum(self.court_ships.values())

    def castillo_supply(self) -> int:
        return self.box.edition.castillos - sum(card.castillo for card in self.cards.values())


def _card_data(card: CaballeroCard) -> CardData:
    """A card as the position keeps it, with no key for a piece that it lacks."""
    data: CardData = {"owner": card.owner, "facing": card.facing}
    if card.ships:
        data["ships"] = [SIDES[side] for side in sorted(card.ships)]
    if card.castillo:
        data["castillo"] = True
    return data | {"grande": True} if card.grande else data
