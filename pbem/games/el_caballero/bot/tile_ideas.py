"""The bot's ideas for tiles, from a forecast of what each placement would change."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pbem.games.el_caballero.bot.appraisal import EXPOSED, Appraisal, Holds
from pbem.games.el_caballero.bot.ideas import ANYWHERE, Idea, Ideas
from pbem.games.el_caballero.play.notation import Action, Cell, around, opposite
from pbem.games.el_caballero.play.tile_actions import fitting, placements
from pbem.games.el_caballero.setup.components import FISH, GOLD, LAND, WATER

# The part of what the rest of the turn could make of a tile that is credited to the tile.
HOPE = 0.55


class JoinedArea(NamedTuple):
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
    areas: list[JoinedArea]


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

    def _joined(self, tile: str, gone: list[Cell], landed: Holds) -> Iterator[JoinedArea]:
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
                    value, shore = value + more, shore + longer
                    holds = now.without(part, gone) + holds
            yield JoinedArea(land, value, shore, holds, parts, sides[0])


class TileIdeas(Ideas):
    def __init__(self, now: Appraisal) -> None:
        super().__init__(now)
        self._best_gains: dict[tuple[bool, int, int, Holds], float] = {}
        self._shelters: dict[Cell, float] = {}

    def tiles(self) -> list[Idea]:
        """Nothing if no tile is owed or the duty lapses; else at least one legal idea."""
        board = self.board
        options = placements(board, self.turn.player) if self.turn.tiles_owed else []
        for cell in self.mine if options else ():
            if not board.cards[cell].grande:
                edges, tiles = board.touching(cell), dict.fromkeys(board.display)
                options += [(cell, lying) for tile in tiles for lying in fitting(tile, edges)]
        plots = {cell: Plot(self.now, cell) for cell in dict(options)}
        return [self._tile(plots[cell], tile) for cell, tile in options]

    def _tile(self, plot: Plot, tile: str) -> Idea:
        now, forecast = self.now, plot.forecast(tile)
        gain, actions = forecast.gain, [Action("tile", plot.cell, tile=tile)]
        for cell in forecast.gone:
            if cell in self.mine and plot.meets:
                # One castillo at most, so that the tile cannot fail for want of a second.
                saved = self._withdrawal(cell, build=all(a.do != "buy-castillo" for a in actions))
                gain += saved.gain
                actions[-1:-1] = saved.actions
            elif not self.board.cards[cell].castillo:
                gain -= now.kept[cell]
        gain += self._shelter_gain(plot, forecast)
        hope = sum([self._hope(area) for area in forecast.areas])
        return Idea(gain + hope, tuple(actions), hope)

    def _shelter_gain(self, plot: Plot, forecast: Forecast) -> float:
        """What it is worth that the cards which stay beside the tile have a side less open."""
        now, total = self.now, 0.0
        for cell in plot.cards.values():
            if cell not in forecast.gone and now.dangers[cell] >= EXPOSED:
                if cell not in self._shelters:
                    safer = now.holds_of(cell, self.board.cards[cell], now.dangers[cell] - EXPOSED)
                    self._shelters[cell] = now.change([cell], safer)
                total += self._shelters[cell]
        return total

    def _hope(self, area: JoinedArea) -> float:
        if not area.shore:
            can = self.turn.court and self.board.spare_alcaldes(self.turn.player)
            return self._claim(area.land, area.value).gain if can else 0.0
        now = self.now
        before = [self._best_gain(*now.survey.figures[p], now.holds[p]) for p in area.parts]
        return HOPE * (self._best_gain(*area[:4]) - max(before, default=0.0))

    def _best_gain(self, land: bool, value: int, shore: int, holds: Holds) -> float:
        """Roughly the most that this turn's caballeros could gain in an area."""
        key = land, value, shore, holds
        if key not in self._best_gains:
            outlook, court = self.outlook, self.turn.court
            held, best = outlook.area(*key), 0.0
            for number in {min(court, n) for n in (1, 4, 8, 13)} - {0} if land else (1,):
                more = (*holds, (ANYWHERE, outlook.me, number, 2))
                gain = outlook.area(land, value, shore, more) - held - self.price * number
                best = max(best, gain)
            ships = sum(source.berth is None for source in self.sources)
            fleet = min(2, ships + 0.3)
            self._best_gains[key] = best if land else best * fleet * value / (value + 4)
        return self._best_gains[key]
