"""Ideas: short runs of actions for the bot to try, each with an estimate of its gain."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from pbem.games.el_caballero.bot.outlook import EXPOSED, Appraisal, Holds
from pbem.games.el_caballero.play.card_actions import grande_move
from pbem.games.el_caballero.play.notation import Action, Cell, Place, around, opposite
from pbem.games.el_caballero.play.piece_actions import PRICES
from pbem.games.el_caballero.play.position import CaballeroCard
from pbem.games.el_caballero.play.tile_actions import fitting, placements
from pbem.games.el_caballero.setup import components
from pbem.games.el_caballero.setup.components import FISH, GOLD, LAND, NUMBERS, SIDES, WATER

# The cell of a hold that is only imagined. One cell for all lets their worths be remembered.
ANYWHERE = (0, 0)


class Idea(NamedTuple):
    """`gain` is net of the price. `hope` is the part of it that later actions must earn."""

    gain: float
    actions: tuple[Action, ...]
    hope: float = 0.0


class ShipSource(NamedTuple):
    """A way to get a ship, and what is given up for it besides its price."""

    loss: float
    do: str
    berth: Place | None = None

    def action(self, to: Place) -> Action:
        return Action(self.do, *self.berth, *to) if self.berth else Action(self.do, *to)


class Ideas:
    """Ideas for a turn in progress. They are only likely to be legal."""

    def __init__(self, now: Appraisal) -> None:
        self.now, self.turn, self.board = now, now.turn, now.turn.board
        self.outlook, self.sites = now.outlook, now.survey.sites
        self.price = now.outlook.price
        self.mine = self.board.cards_of(self.turn.player)
        self.sources = sorted(self._sources(), key=lambda s: s.loss + self.price * PRICES[s.do])

    def pieces(self) -> list[Idea]:
        """Ideas for ships, castillos, withdrawals, alcaldes, and income that did not fit."""
        ideas = [*self._ships(), *self._castillos(), *self._withdrawals(), *self._alcaldes()]
        if self.turn.may("income"):
            room = self.board.cap(self.turn.player) - self.turn.court
            ideas.append(Idea(self.price * room, (Action("income"),)))
        return ideas

    def _sources(self) -> Iterator[ShipSource]:
        now, board, player = self.now, self.board, self.turn.player
        for _ in range(min(2 - self.turn.used["buy-ship"], board.ship_supply())):
            yield ShipSource(-self.outlook.ship, "buy-ship")
        for _ in range(board.court_ships[player]):
            yield ShipSource(0.0, "launch-ship")
        for cell in self.mine:
            for side, sea in self.sites[cell].water:
                if side in board.cards[cell].ships:
                    yield ShipSource(self._berth(sea, now.dangers[cell]), "move-ship", (cell, side))
        for place, alcalde in sorted(board.alcaldes.items()):
            if alcalde == (player, True):
                yield ShipSource(self._alcalde_berth(board.area(*place).value), "move-ship", place)

    def _berth(self, sea: int, danger: int) -> float:
        ship = (ANYWHERE, self.outlook.me, 1, danger)
        return self.outlook.area(*self.now.survey.figures[sea], (ship,))

    def _alcalde_berth(self, value: int) -> float:
        """The worth of a berth with an alcalde, less the ship's own, which it ties down."""
        return value * self.outlook.scorings - self.outlook.ship

    def _fleet(self, berths: list[tuple[float, Place]], funds: int) -> Idea:
        """Ships for as many of these berths as repay it."""
        total, actions, sources = 0.0, [], iter(self.sources)
        for worth, berth in sorted(berths, reverse=True):
            source = next((source for source in sources if PRICES[source.do] <= funds), None)
            if not source or (gain := worth - source.loss - self.price * PRICES[source.do]) <= -0.5:
                break
            total, funds = total + gain, funds - PRICES[source.do]
            actions.append(source.action(berth))
        return Idea(total, tuple(actions))

    def _ships(self) -> Iterator[Idea]:
        board = self.board
        for cell, side in board.berths(self.turn.player, taken=False) if self.sources else ():
            if cell in board.tiles:
                worth = self._alcalde_berth(board.area(cell, side).value)
            else:
                worth = self._berth(dict(self.sites[cell].water)[side], self.now.dangers[cell])
            if (idea := self._fleet([(worth, (cell, side))], self.turn.court)).actions:
                yield idea
        for loss, _, berth in self.sources:
            if berth and (card := board.cards.get(berth[0])) and not card.castillo:
                saved = self.outlook.ship * self.outlook.far.hazard[self.now.dangers[berth[0]]]
                if saved > loss:
                    yield Idea(saved - loss, (Action("recall-ship", *berth),))

    def _salvage(self, cell: Cell, *, build: bool = True) -> Idea:
        """Saving a card's number and ships before it leaves (C23, C27), whatever its areas lose."""
        card, turn = self.board.cards[cell], self.turn
        number, actions = self.now.number(cell, card), []
        refund = number * card.castillo
        build = build and turn.may("buy-castillo") and turn.court > 0
        if build and self.board.castillo_supply() > 0 and number > 1 and not card.castillo:
            refund, actions = number - 1, [Action("buy-castillo", cell)]
        elif not card.castillo:
            actions = [Action("recall-ship", cell, side) for side in sorted(card.ships)]
        gain = self.price * refund + self.outlook.ship * len(card.ships) - self.now.kept[cell]
        return Idea(gain, tuple(actions))

    def _withdrawal(self, cell: Cell, *, build: bool = True) -> Idea:
        gain, actions, _ = self._salvage(cell, build=build)
        built = (action for action in actions if action.do == "buy-castillo")
        return Idea(gain, (*built, Action("withdraw", cell)))

    def _withdrawals(self) -> Iterator[Idea]:
        # With every card on the board, the court holds nothing (C6).
        room = self.price * (6, 2, 0.5, 0)[min(3, self.board.spare_cards(self.turn.player))]
        for cell in self.mine:
            if not self.board.cards[cell].grande:
                gain, actions, _ = self._withdrawal(cell)
                yield Idea(gain + self.now.change([cell]) + room, actions)

    def _castillos(self) -> Iterator[Idea]:
        now, cards = self.now, self.board.cards
        if not self.turn.court or not self.outlook.far.weight:
            return
        turned = {}
        for cell in self.mine:
            card = cards[cell]._replace(castillo=not cards[cell].castillo)
            worth = self.outlook.card(card, now.number(cell, card), now.dangers[cell])
            turned[cell] = worth - now.kept[cell]
        built = [cell for cell in self.mine if cards[cell].castillo]
        for cell in self.mine:
            if cell in built:
                continue
            gain = turned[cell] - self.price
            if self.turn.may("buy-castillo") and self.board.castillo_supply():
                yield Idea(gain, (Action("buy-castillo", cell),))
            elif built:
                left = max(built, key=turned.__getitem__)
                yield Idea(gain + turned[left], (Action("move-castillo", left, to=cell),))

    def _claim(self, land: bool, value: int, place: Place = (ANYWHERE, 0)) -> Idea:
        """An alcalde, and at sea its ship (C42)."""
        action = Action("alcalde", *place)
        if land:
            return Idea(2 * value * self.outlook.scorings - self.price, (action,))
        fleet = self._fleet([(self._alcalde_berth(value), place)], self.turn.court - 1)
        return Idea(fleet.gain - self.price, (action, *fleet.actions))

    def _alcaldes(self) -> Iterator[Idea]:
        if self.turn.court and self.board.spare_alcaldes(self.turn.player):
            for area in (self.now.survey.areas[index] for index in self.now.survey.enclosed):
                if not self.board.alcalde_in(area):
                    yield self._claim(area.land, area.value, area.place)


class CardIdeas(Ideas):
    def cards(self) -> list[Idea]:
        ideas = list(self._cards()) if self.turn.may("card") else []
        return [*ideas, *self._grande()] if self.board.box.edition.grandes else ideas

    def _cards(self) -> Iterator[Idea]:
        now, court = self.now, self.turn.court
        # For each region: the cells at which strength can be added, by danger.
        ways: dict[int, list[tuple[int, Cell]]] = {}
        for cell in self.mine:
            card, land = self.board.cards[cell], self.sites[cell].land
            if land and not card.grande and now.number(cell, card) < NUMBERS[-1]:
                ways.setdefault(land[0][1], []).append((now.dangers[cell], cell))
                yield from self._additions(cell, now.dangers[cell])
        for cell, danger in self._free_sites() if court else ():
            land = self.sites[cell].land
            if len(land) == 1:
                ways.setdefault(land[0][1], []).append((danger, cell))
                yield from self._additions(cell, danger)
            elif not land and (fleet := self._fleet_at(cell, danger, court - 1)).actions:
                # Should land come to it, let that be on its highest number (C20).
                beside = [at for at in self.sites[cell].open if at in self.sites]
                side = around(cell).index(beside[0]) if beside else 0
                action = Action("card", cell, facing=f"{SIDES[side]}{components.LOW_FACE[-1]}")
                yield Idea(fleet.gain - self.price, (action, *fleet.actions))
        if not self.turn.used["card"]:
            for region, cells in ways.items():
                yield from self._double_additions(region, sorted(cells)[:3])

    def _free_sites(self) -> Iterator[tuple[Cell, int]]:
        """Cells for a new card, with their danger: at most two of those that are alike."""
        seen: list[tuple[int, list[int]]] = []
        for cell in self.sites if self.board.spare_cards(self.turn.player) else ():
            if cell not in self.board.cards:
                kind = self.now.danger(cell, self.turn.player), self.now.areas_at([cell])
                if seen.count(kind) < 2:
                    seen.append(kind)
                    yield cell, kind[0]

    def _fleet_at(self, cell: Cell, danger: int, funds: int) -> Idea:
        water = self.sites[cell].water if self.sources and funds else ()
        return self._fleet([(self._berth(sea, danger), (cell, side)) for side, sea in water], funds)

    def _number_at(self, cell: Cell) -> int:
        card = self.board.cards.get(cell)
        return self.now.number(cell, card) if card else 0

    def _adding(self, cell: Cell, more: int) -> Action:
        """The card action that adds strength at a cell with one land side."""
        if cell in self.board.cards:
            return Action("raise", cell, number=self._number_at(cell) + more)
        return Action("card", cell, facing=f"{SIDES[self.sites[cell].land[0][0]]}{more}")

    def _leads(self, region: int) -> list[int]:
        """How far each rival in a region is ahead."""
        strengths = [0] * len(self.board.seats)
        for _, seat, number, _ in self.now.holds[region]:
            strengths[seat] += number
        mine = strengths.pop(self.outlook.me)
        return [strength - mine for strength in strengths if strength]

    def _strength(self, region: int, more: int, danger: int) -> float:
        """The gain of more strength in a region, net of its price."""
        holds = (*self.now.holds[region], (ANYWHERE, self.outlook.me, more, danger))
        return self.now.gain(region, holds) - more * (self.price - self.outlook.refund(danger))

    def _additions(self, cell: Cell, danger: int) -> Iterator[Idea]:
        """The best number for a card; for a new one, also the best that leaves enough for ships."""
        court, region = self.turn.court, self.sites[cell].land[0][1]
        ties, most = self._leads(region), min(court, NUMBERS[-1] - self._number_at(cell))
        gains = [(self._strength(region, n, danger), n) for n in NUMBERS[:most] if n not in ties]
        if not gains:
            return
        gain, more = max(gains)
        yield Idea(gain, (self._adding(cell, more),))
        new = cell not in self.board.cards
        if new and (fleet := self._fleet_at(cell, danger, court - gains[0][1])).actions:
            funds = court - sum(PRICES[action.do] for action in fleet.actions)
            gain, more = max(option for option in gains if option[1] <= funds)
            yield Idea(gain + fleet.gain, (self._adding(cell, more), *fleet.actions))

    def _double_additions(self, region: int, ways: list[tuple[int, Cell]]) -> Iterator[Idea]:
        """Both card actions on one region, to pass a rival whom one alone would not."""
        rooms = {cell: NUMBERS[-1] - self._number_at(cell) for _, cell in ways}
        for lead in self._leads(region):
            for (danger, first), (other, second) in combinations(ways, 2):
                rest = lead + 1 - rooms[first]
                if 0 < rest <= rooms[second] and lead < self.turn.court:
                    actions = self._adding(first, rooms[first]), self._adding(second, rest)
                    yield Idea(self._strength(region, lead + 1, max(danger, other)), actions)
                    break

    def _grande(self) -> Iterator[Idea]:
        now, turn, board = self.now, self.turn, self.board
        left, price = grande_move(turn)
        if price > turn.court or (left and not turn.may("move-grande")):
            return
        for leaving, first, _ in self._departures(left):
            leaving -= self.price * price
            funds = turn.court - price - sum(PRICES[action.do] for action in first)
            for cell in self.mine:
                if now.dangers[cell]:
                    card = board.cards[cell]
                    gain = now.change([cell], now.holds_of(cell, card, 0)) - now.kept[cell]
                    gain += self.outlook.card(card, now.number(cell, card), 0)
                    yield Idea(leaving + gain, (*first, Action("grande", cell)))
            for cell in self.sites if turn.may("card") and board.spare_cards(turn.player) else ():
                if len(self.sites[cell].land) > 1 and cell not in board.cards:
                    for gain, action in sorted(self._with_grande(cell, funds))[-2:]:
                        yield Idea(leaving + gain, (*first, action))

    def _departures(self, left: Cell | None) -> list[Idea]:
        """What the Grande's leaving costs, with each way to prepare for it (C38)."""
        now = self.now
        if left is None:
            return [Idea(0.0, ())]
        if len(self.sites[left].land) < 2:
            holds = now.holds_of(left, self.board.cards[left], now.danger(left, self.turn.player))
            return [Idea(now.change([left], holds), ())]
        ways = dict.fromkeys(self._salvage(left, build=build) for build in (True, False))
        return [Idea(now.change([left]) + way.gain, way.actions) for way in ways]

    def _with_grande(self, cell: Cell, funds: int) -> Iterator[tuple[float, Action]]:
        """Each card that the funds allow in a cell with several land sides (C39)."""
        now = self.now
        for facing in (f"N{number}" for number in NUMBERS):
            card = CaballeroCard(self.turn.player, facing, self.board.box.facings[facing])
            if (number := now.number(cell, card)) <= funds:
                gain = now.change((), now.holds_of(cell, card, 0))
                gain -= number * (self.price - self.outlook.refund(0))
                yield gain, Action("card", cell, facing=facing, grande=True)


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
