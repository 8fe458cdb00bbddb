"""What each tile would do to a board, worked out without laying it."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pbem.games.el_caballero.bot_appraisal import Appraisal
from pbem.games.el_caballero.bot_outlook import EXPOSED, Holds
from pbem.games.el_caballero.notation import FISH, GOLD, LAND, WATER, Cell, around, opposite


class Joined(NamedTuple):
    """An area of a new tile, with the `parts` that it joins."""

    land: bool
    value: int
    shore: int
    holds: Holds
    parts: list[int]
    side: int


class Forecast(NamedTuple):
    """`gain` is for the areas alone. `gone` has the cards that leave the board."""

    gain: float
    gone: list[Cell]
    areas: list[Joined]


@cache
def _pieces(tile: str) -> list[tuple[bool, int, list[int]]]:
    """A tile's own areas: whether each is land, its value, and its sides (C11, C12)."""
    land, water = ([side for side in range(4) if tile[side] == edge] for edge in (LAND, WATER))
    waters = [[side] for side in water] if water in ([0, 2], [1, 3]) else [water]
    pieces = [(True, 1 + (GOLD in tile), land), *((False, 1 + (FISH in tile), w) for w in waters)]
    return [piece for piece in pieces if piece[2]]


class Plot:
    """A cell for a tile. A card that lies in it is taken to be withdrawn first."""

    def __init__(self, now: Appraisal, cell: Cell) -> None:
        self.now, self.cell = now, cell
        cards, site = now.turn.board.cards, now.survey.sites.get(cell)
        self.meets = dict(site.land + site.water) if site else {}
        self.cards = {side: at for side, at in enumerate(around(cell)) if at in cards}
        self.shelters: dict[Cell, float] = {}

    def forecast(self, tile: str) -> Forecast:
        """Exact for the values and strengths that follow; the cards' dangers are left as now."""
        now = self.now
        cards, sites = now.turn.board.cards, now.survey.sites
        gone = [self.cell] if self.cell in cards else []
        landed: Holds = ()
        for side, at in self.cards.items():
            if tile[side] == LAND:
                card = cards[at]
                if sites[at].land and not card.grande:
                    gone.append(at)
                else:
                    seat, danger = now.outlook.seat[card.owner], 0 if card.grande else EXPOSED
                    landed += ((at, seat, card.numbers[opposite(side)], danger),)
        areas = list(self._joined(tile, gone, landed))
        parts = [part for area in areas for part in area.parts]
        gain = sum([now.outlook.area(*area[:4]) for area in areas])
        gain -= sum([now.worths[part] for part in parts])
        for area in dict.fromkeys(now.areas_at(gone)) if gone else ():
            if area not in parts:
                gain += now.gain(area, now.without(area, gone))
        return Forecast(gain, gone, areas)

    def _joined(self, tile: str, gone: list[Cell], landed: Holds) -> Iterator[Joined]:
        now, meets, pieces = self.now, self.meets, _pieces(tile)
        if len(pieces) == 3 and meets.get(pieces[1][2][0], -1) == meets.get(pieces[2][2][0]):
            # A land bridge with both waters in one sea counts once (C12).
            pieces = [pieces[0], (False, pieces[1][1], pieces[1][2] + pieces[2][2])]
        for land, value, sides in pieces:
            parts, shore, holds = [], 0, landed if land else ()
            for side in sides:
                part = meets.get(side)
                shore += 1 if part is None else -1
                if part is not None and part not in parts:
                    parts.append(part)
                    _, more, longer = now.survey.figures[part]
                    value, shore, holds = (
                        value + more,
                        shore + longer,
                        now.without(part, gone) + holds,
                    )
            yield Joined(land, value, shore, holds, parts, sides[0])
