"""The picture: the board with the coordinates that orders use, the display, the players."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import dist
from typing import NamedTuple

from pbem.engine import Json
from pbem.engine.language import later, tr
from pbem.engine.shapes import (
    Area,
    Circle,
    Label,
    Line,
    Paint,
    Picture,
    Point,
    Rect,
    Shape,
    Standing,
    View,
)
from pbem.games.common import drawing
from pbem.games.common.drawing import CHANGE, FAINT, INK, LOOKS, MARGIN, WHITE, WIDTH, figure
from pbem.games.el_caballero.play.notation import Cell, spell
from pbem.games.el_caballero.play.position import Board, CaballeroCard, Position, RegionOrSea
from pbem.games.el_caballero.play.scoring import awards, points
from pbem.games.el_caballero.play.tile_actions import blocked, fallback_cells
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.setup.components import DISPLAY_SIZE, GOLD
from pbem.games.el_caballero.words.events import award_reason, value_parts
from pbem.games.el_caballero.words.show import off_board, supplies

_TILE = 100


def draw(rules: BaseRules, position: Position, view: View) -> Picture:
    """What differs from `view.before` is marked."""
    board = rules.board(position)
    sheet = drawing.Sheet(rules, position, rules.edition.scorings, view)
    if view.board:
        before: Json = view.before
        chart = Chart(board)
        sheet.shapes += chart.shapes(rules.board(before) if before else board)
        sheet.areas = chart.areas() if view.areas else []
        sheet.y += chart.height
    if view.key:
        sheet.key(_signs(rules))
    if view.cards:
        _display(sheet, board)
    if view.players:
        gains = points(board)
        rows = {seat: _row(board, position, seat, gains[seat]) for seat in rules.seats}
        sheet.players(rows, board.box.incomes)
    return sheet.picture()


def _signs(rules: BaseRules) -> dict[str, drawing.Icon]:
    signs: dict[str, drawing.Icon] = {
        tr("gold"): lambda x, y: coin(x, y, 10),
        tr("fish"): lambda x, y: fish(x, y, 11),
        tr("ship"): lambda x, y: ship(x, y, 12, WHITE),
        tr("castillo"): lambda x, y: drawing.tower(x, y, 11, WHITE),
    }
    if rules.edition.grandes:
        signs[tr("Grande")] = lambda x, y: drawing.flag(x, y, 11, WHITE)
        signs[tr("alcalde")] = lambda x, y: Label(x + 4, y, "A", 24, INK)
    signs[tr("leads")] = lambda x, y: Circle(x, y, 8, Paint(LOOKS[0].colour, WHITE, 4))
    signs[tr("tied")] = lambda x, y: Label(x + 4, y, "=", 26, INK)
    signs[tr("card gone")] = lambda x, y: Rect(x - 10, y - 10, 20, 20, Paint("", CHANGE, 4, 4))
    return signs


def _display(sheet: drawing.Sheet, board: Board) -> None:
    stocks = Label(WIDTH - MARGIN, sheet.y + 16, supplies(board), 20, FAINT, "end", bold=False)
    heading = Label(MARGIN, sheet.y + 16, tr("Display"), 24, INK, "start")
    sheet.shapes += [heading, drawing.fit(stocks, 640)]
    top, pitch = sheet.y + 42, (WIDTH - 2 * MARGIN) // DISPLAY_SIZE
    xs = [MARGIN + pitch * index + pitch // 2 for index in range(DISPLAY_SIZE)]
    shown = list(zip(board.display, xs, strict=False))
    sheet.shapes += [
        *tiles([(tile, (x, top + _TILE / 2)) for tile, x in shown], _TILE),
        *[Rect(x - _TILE / 2, top, _TILE, _TILE, Paint(stroke="#a98")) for x in xs],
        *[Label(x, top + _TILE + 20, tile, 24, INK) for tile, x in shown],
    ]
    sheet.y = top + _TILE + 44


def _row(board: Board, position: Position, seat: str, gain: int) -> drawing.PlayerRow:
    pieces = off_board(board, seat)
    notes = [pieces[kind] for kind in ("grande", "alcaldes", "ships") if pieces[kind]]
    stocks = {tr("Court"): board.courts[seat], tr("Cards"): board.spare_cards(seat)}
    hand, power = position["players"][seat]["hand"], position["played"].get(seat)
    return drawing.PlayerRow(stocks, hand, power, notes, gain)


_AXIS = 34
_LARGEST_CELL = 128
_ROOMY_CELL = 100
_TALLEST = 1100
TOWARDS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_SHIP = (
    *((-11, 3), (-1, 3), (-1, 1), (-8, 1), (1, -12), (8, 1)),
    *((1, 1), (1, 3), (11, 3), (7, 9), (-7, 9)),
)


def ship(x: float, y: float, radius: float, colour: str) -> Shape:
    return drawing.figure(_SHIP, x, y, radius, Paint(colour, INK, 1.5))


class Chart:
    """A board, scaled to the picture's width. Rows and columns with nothing in them are cut."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.colours = {name: LOOKS[seat].colour for seat, name in enumerate(board.seats)}
        self.top = top = drawing.HEADER
        self.free = board.free_cells()
        if board.display and blocked(board):
            apart = (cell for seat in board.seats for cell in fallback_cells(board, seat))
            self.free |= dict.fromkeys(sorted(apart), "")
        cells = [*board.tiles, *board.cards, *self.free] or [(0, 0)]
        columns = sorted({x for x, _ in cells})
        rows = sorted({y for _, y in cells}, reverse=True)
        fits = min((WIDTH - _AXIS - 6) // len(columns), _TALLEST // len(rows), _LARGEST_CELL)
        # An even size puts both the centres and the edges of cells on whole pixels.
        self.size = size = fits // 2 * 2
        self.left = left = max(_AXIS, (WIDTH - size * len(columns)) // 2)
        self.xs = {x: left + size * index + size // 2 for index, x in enumerate(columns)}
        self.ys = {y: top + _AXIS + size * index + size // 2 for index, y in enumerate(rows)}
        self.height = _AXIS + size * len(rows) + 14

    def centre(self, cell: Cell) -> Point:
        return self.xs[cell[0]], self.ys[cell[1]]

    def towards(self, cell: Cell, side: int, share: float, along: float = 0) -> Point:
        """A point `share` of a cell from its centre, and `along` that side clockwise."""
        (x, y), (across, down) = self.centre(cell), TOWARDS[side]
        return (
            x + (across * share - down * along) * self.size,
            y + (down * share + across * along) * self.size,
        )

    def square(self, cell: Cell, paint: Paint, inset: float = 0, radius: float = 0) -> Shape:
        (x, y), half = self.centre(cell), self.size / 2 - inset
        return Rect(x - half, y - half, 2 * half, 2 * half, paint, radius)

    def shapes(self, before: Board) -> list[Shape]:
        laid = [(tile, self.centre(cell)) for cell, tile in sorted(self.board.tiles.items())]
        return [
            Rect(0, self.top, WIDTH, self.height, Paint(drawing.SHADE)),
            *[self.square(cell, Paint(drawing.PAPER)) for cell in self.free],
            *tiles(laid, self.size),
            *self._grid(),
            *self._leaders(),
            *self._faces(),
            *self._changes(before),
            *self._pieces(),
            *self._alcaldes(before),
        ]

    def areas(self) -> list[Area]:
        outlines: dict[RegionOrSea, list[Shape]] = {area: [] for area in self.board.areas()}
        for cell, tile in sorted(self.board.tiles.items()):
            for side, outline in _terrains(tile[:4]):
                shape = figure(outline, *self.centre(cell), self.size / 2, Paint())
                outlines[self.board.area(cell, side)].append(shape)
        return [self._area(area, shapes) for area, shapes in outlines.items()]

    def _area(self, area: RegionOrSea, shapes: list[Shape]) -> Area:
        standings = [
            Standing(a.player, self.colours[a.player], award_reason(a, area.kind), a.points)
            for a in awards(self.board, area)
        ]
        title = later("A region worth {value}") if area.land else later("A sea worth {value}")
        note = f"{value_parts(area.kind, area.size, area.bonus)}." if area.bonus else ""
        return Area(spell(*area.place), tr(title, value=area.value), note, standings, shapes)

    def middle(self, area: RegionOrSea) -> Point:
        spots = [self.towards(cell, side, 0.38) for cell, side in sorted(area.edges)]
        return min(spots, key=lambda spot: sum(dist(spot, other) for other in spots))

    def _leaders(self) -> list[Shape]:
        """Near the middle of each region, its leader's mark. An alcalde is drawn as a piece."""
        shapes: list[Shape] = []
        radius = min(self.size * 0.21, 22)
        for area in self.board.areas():
            if area.land and (strengths := self.board.strengths(area)):
                x, y = self.middle(area)
                seat = drawing.leader(self.board.seats, strengths)
                shapes.append(Circle(x, y, radius, Paint(WHITE, "#472", 1)))
                if seat is None:
                    shapes.append(Label(x, y, "=", radius * 2, INK))
                else:
                    paint = Paint(LOOKS[seat].colour, INK, 1)
                    shapes.append(drawing.mark(seat, x, y, radius * 0.66, paint))
        return shapes

    def _grid(self) -> list[Shape]:
        size, left, top = self.size, self.left, self.top + _AXIS
        right, bottom = left + size * len(self.xs), top + size * len(self.ys)
        rule = Paint(stroke="#a98", width=1)
        shapes: list[Shape] = [
            Line([(x, top), (x, bottom)], rule) for x in range(left, right + 1, size)
        ]
        for row in range(len(self.ys) + 1):
            shapes.append(Line([(left, top + row * size), (right, top + row * size)], rule))
        type_size = min(22, size // 2)
        shapes += [Label(at, top - 16, str(x), type_size, INK) for x, at in self.xs.items()]
        for y, at in self.ys.items():
            shapes.append(drawing.fit(Label(left - _AXIS / 2, at, str(y), type_size, INK), _AXIS))
        for cell in self.free:
            label = Label(*self.centre(cell), spell(cell), min(28, size * 0.4), FAINT, bold=False)
            shapes.append(drawing.fit(label, size - 2))
        return drawing.alike(shapes)

    def _changes(self, before: Board) -> list[Shape]:
        """A frame round each cell that has changed, broken where a card has only left."""
        board = self.board
        frames = []
        for cell in sorted({*board.tiles, *board.cards, *self.free}):
            now = board.tiles.get(cell) or board.cards.get(cell)
            if now != (before.tiles.get(cell) or before.cards.get(cell)):
                frames.append(self.square(cell, Paint("", CHANGE, 6, 0 if now else 7), 1))
        return frames

    def _faces(self) -> list[Shape]:
        inset, radius = self.size / 20, self.size / 10
        return drawing.alike(
            self.square(cell, Paint(self.colours[card.owner], INK, 1), inset, radius)
            for cell, card in sorted(self.board.cards.items())
        )

    def _pieces(self) -> list[Shape]:
        """What is on each card: its owner's mark, its numbers, and what it carries."""
        faces: list[Shape] = []
        pieces: list[Shape] = []
        radius = self.size * 0.15
        for cell, card in sorted(self.board.cards.items()):
            seat = self.board.seats.index(card.owner)
            faces += self._numbers(cell, card, seat)
            for side in sorted(card.ships):
                berth = self.towards(cell, side, 0.64)
                pieces.append(ship(*berth, self.size * 0.19, LOOKS[seat].colour))
            if card.castillo:
                pieces.append(drawing.tower(*self.towards(cell, 0, 0.34, -0.35), radius, WHITE))
            if card.grande:
                pieces.append(drawing.flag(*self.towards(cell, 0, 0.34, 0.36), radius, WHITE))
        return drawing.layered(drawing.alike(faces) + drawing.alike(pieces))

    def _numbers(self, cell: Cell, card: CaballeroCard, seat: int) -> list[Shape]:
        """A card's numbers and its owner's mark. Those that face land are on white discs."""
        size, ink, land = self.size, LOOKS[seat].ink, self.board.land_sides(cell)
        if size < _ROOMY_CELL and land and not card.grande:
            # Without the Grande its other numbers cannot count (C23), so they give way.
            x, y = self.towards(cell, land[0], 0.18)
            return [
                Circle(x, y, size * 0.28, Paint(WHITE, INK, 1)),
                Label(x, y, str(card.numbers[land[0]]), size * 0.54, INK),
                drawing.mark(seat, *self.towards(cell, land[0], -0.28), size * 0.11, Paint(ink)),
            ]
        shapes: list[Shape] = [drawing.mark(seat, *self.centre(cell), size * 0.095, Paint(ink))]
        for side, number in enumerate(card.numbers):
            if side in land:
                x, y = self.towards(cell, side, 0.31)
                shapes.append(Circle(x, y, size * 0.2, Paint(WHITE, INK, 1)))
                shapes.append(Label(x, y, str(number), size * 0.4, INK))
            else:
                x, y = self.towards(cell, side, 0.28)
                shapes.append(Label(x, y, str(number), min(size * 0.37, 34), ink))
        return shapes

    def _alcaldes(self, before: Board) -> list[Shape]:
        shapes: list[Shape] = []
        radius = self.size * 0.19
        for (cell, side), alcalde in sorted(self.board.alcaldes.items()):
            seat = self.board.seats.index(alcalde.owner)
            x, y = self.towards(cell, side, 0.42, -0.2 * alcalde.ship)
            if alcalde != before.alcaldes.get((cell, side)):
                shapes.append(Circle(x, y, radius * 1.45, Paint(CHANGE)))
            shapes.append(drawing.mark(seat, x, y, radius))
            shapes.append(Label(x, y, "A", radius * 1.6, LOOKS[seat].ink))
            if alcalde.ship:
                berth = self.towards(cell, side, 0.42, 0.22)
                shapes.append(ship(*berth, radius, LOOKS[seat].colour))
        return drawing.layered(shapes)


_LAND, _WATER, _BEACH = Paint("#8b5"), Paint("#9de"), "#fec"
_FISH = ((-11, 0), (-5, -6), (1, -5), (6, -1), (11, -6), (11, 6), (6, 1), (1, 5), (-5, 6))


class _Outline(NamedTuple):
    """Points are from the tile's centre, in tenths of half its side. Each coast goes clockwise
    round the land, whose outline is the coasts and then `corners`."""

    coasts: Sequence[Sequence[Point]]
    corners: Sequence[Point]
    gold: Point
    fish: Point


_NW, _NE, _SE, _SW = (-10, -10), (10, -10), (10, 10), (-10, 10)
_WEST_INLET = (_SW, (-7, 6), (-4.5, 4), (-4, 0), (-3.5, -3), (-6, -7), _NW)
_FORMS = {
    "WWWW": _Outline((), (), (0, 0), (0, 0)),
    "LWWW": _Outline(
        [(_NE, (7, -6), (6, -2), (3, 1), (-1, 1.5), (-4, -0.5), (-5, -4), (-8, -6), _NW)],
        (),
        (0, -2),
        (-6.2, 6.2),
    ),
    "LLWW": _Outline(
        [(_SE, (6, 7.5), (4, 4), (0.5, 2.5), (-1, -1), (-4.5, -2.5), (-6, -7), _NW)],
        (_NE,),
        (3, -3),
        (-6.2, 6.2),
    ),
    "LWLW": _Outline([[(-x, -y) for x, y in _WEST_INLET], _WEST_INLET], (), (0, 0), (-7.1, -2.5)),
    "LLLW": _Outline(
        [(_SW, (-7, 6.5), (-3, 5.5), (2, 3.5), (3.5, -0.5), (1, -4), (-4.5, -5), (-7, -8), _NW)],
        (_NE, _SE),
        (6, -6),
        (-0.8, 0),
    ),
    "LLLL": _Outline((), (_NW, _NE, _SE, _SW), (0, 0), (0, 0)),
}


def coin(x: float, y: float, radius: float) -> Shape:
    return Circle(x, y, radius, Paint(drawing.GOLD, INK))


def fish(x: float, y: float, radius: float) -> Shape:
    return figure(_FISH, x, y, radius, Paint(WHITE, "#036"))


def tiles(laid: Iterable[tuple[str, Point]], size: float) -> list[Shape]:
    """Tiles as they are spelled, each round its centre."""
    half = size / 2
    waters: list[Shape] = []
    lands: list[Shape] = []
    coasts: list[Shape] = []
    bonuses: list[Shape] = []
    beach = Paint(stroke=_BEACH, width=round(size / 20) or 1)
    for tile, (x, y) in laid:
        form = _turned(tile[:4])
        waters.append(Rect(x - half, y - half, size, size, _WATER))
        if outline := [point for run in (*form.coasts, form.corners) for point in run]:
            lands.append(figure(outline, x, y, half, _LAND))
        coasts += [Line(figure(coast, x, y, half, beach).points, beach) for coast in form.coasts]
        if tile[4:]:
            bonus, (across, down) = (coin, form.gold) if tile[4] == GOLD else (fish, form.fish)
            bonuses.append(bonus(x + across * half / 10, y + down * half / 10, size / 8))
    return waters + lands + coasts + drawing.alike(bonuses)


@cache
def _terrains(edges: str) -> list[tuple[int, list[Point]]]:
    """The outline of a tile's land and of each of its waters, with a side that belongs to it."""
    form = _turned(edges)
    corners: list[Point] = [_NW, _NE, _SE, _SW]
    if not form.coasts:
        return [(0, [*corners])]
    found = [(edges.index("L"), [point for run in (*form.coasts, form.corners) for point in run])]
    for coast in form.coasts:
        first, last = corners.index(coast[0]), corners.index(coast[-1])
        passed = [corners[(last - n) % 4] for n in range(1, (last - first) % 4)]
        found.append((first, [*coast, *passed]))
    return found


@cache
def _turned(edges: str) -> _Outline:
    if edges in _FORMS:
        return _FORMS[edges]
    coasts, corners, gold, fish = _turned(edges[1:] + edges[0])
    gold, fish = _clockwise([gold, fish])
    return _Outline([_clockwise(coast) for coast in coasts], _clockwise(corners), gold, fish)


def _clockwise(points: Iterable[Point]) -> list[Point]:
    return [(-y, x) for x, y in points]
