"""Short runs of actions that look worth trying, each with a quick estimate of its gain."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from pbem.games.el_caballero.board import Card
from pbem.games.el_caballero.bot_appraisal import Appraisal
from pbem.games.el_caballero.bot_outlook import EXPOSED, Holds
from pbem.games.el_caballero.bot_tiles import Forecast, Joined, Plot
from pbem.games.el_caballero.card_actions import grande_move
from pbem.games.el_caballero.components import LOW_FACE, NUMBERS
from pbem.games.el_caballero.notation import SIDES, Action, Cell, Place, around
from pbem.games.el_caballero.piece_actions import PRICES
from pbem.games.el_caballero.tile_actions import fitting, placements

# The part of what the rest of the turn could make of a tile that is credited to the tile.
HOPE = 0.6
# The worth of a caballero within a turn, when it will be worth nothing afterwards.
THRIFT = 0.7
_ANYWHERE = (0, 0)


class Idea(NamedTuple):
    """`gain` is net of the price. `hope` is the part of it that later actions must earn."""

    gain: float
    actions: tuple[Action, ...]
    hope: float = 0.0


class Source(NamedTuple):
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
        self.price = max(now.outlook.caballero, THRIFT)
        self.mine = self.board.cards_of(self.turn.player)
        self.sources = sorted(self._sources(), key=lambda s: s.loss + self.price * PRICES[s.do])
        self._hopes: dict[tuple[bool, int, int, Holds], float] = {}

    # Tiles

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
        gain, actions = forecast.gain, (Action("tile", plot.cell, tile=tile),)
        for cell in forecast.gone:
            if cell in self.mine and plot.meets:
                saved = self._withdrawal(cell)
                gain += saved.gain
                actions = (*saved.actions, *actions)  # type: ignore[assignment]
            elif not self.board.cards[cell].castillo:
                gain -= now.kept[cell]
        gain += self._shelter(plot, forecast)
        hope = sum([self._hope(area) for area in forecast.areas])
        return Idea(gain + hope, actions, hope)

    def _shelter(self, plot: Plot, forecast: Forecast) -> float:
        """What it is worth that the cards which stay beside the tile have a side less open."""
        now, total = self.now, 0.0
        for cell in plot.cards.values():
            if cell not in forecast.gone and now.dangers[cell] >= EXPOSED:
                if cell not in plot.shelters:
                    safer = now.holds_of(cell, self.board.cards[cell], now.dangers[cell] - EXPOSED)
                    plot.shelters[cell] = now.change([cell], safer)
                total += plot.shelters[cell]
        return total

    def _hope(self, area: Joined) -> float:
        if not area.shore:
            can = self.turn.court and self.board.spare_alcaldes(self.turn.player)
            return self._claim(area.land, area.value).gain if can else 0.0
        now = self.now
        before = [self._opening(*now.survey.figures[p], now.holds[p]) for p in area.parts]
        return HOPE * (self._opening(*area[:4]) - max(before, default=0.0))

    def _opening(self, land: bool, value: int, shore: int, holds: Holds) -> float:
        """Roughly the most that this turn's caballeros could gain in an area."""
        key = land, value, shore, holds
        if key not in self._hopes:
            outlook, court = self.outlook, self.turn.court
            held, best = outlook.area(*key), 0.0
            for number in {min(court, n) for n in (1, 4, 8, 13)} - {0} if land else (1,):
                more = (*holds, (_ANYWHERE, outlook.me, number, 2))
                best = max(
                    best, outlook.area(land, value, shore, more) - held - self.price * number
                )
            ships = sum(source.berth is None for source in self.sources)
            self._hopes[key] = best if land else best * min(2, ships + 0.3) * value / (value + 4)
        return self._hopes[key]

    # Everything else

    def spending(self) -> list[Idea]:
        ideas = [*self._ships(), *self._castillos(), *self._withdrawals()]
        if self.turn.may("card"):
            ideas += self._cards()
        if self.board.box.edition.grandes:
            ideas += [*self._grande(), *self._alcaldes()]
        if self.turn.may("income"):
            room = self.board.cap(self.turn.player) - self.turn.court
            ideas.append(Idea(self.price * room, (Action("income"),)))
        return ideas

    def _sources(self) -> Iterator[Source]:
        now, board, player = self.now, self.board, self.turn.player
        for _ in range(min(2 - self.turn.used["buy-ship"], board.ship_supply())):
            yield Source(-self.outlook.ship, "buy-ship")
        for _ in range(board.court_ships[player]):
            yield Source(0.0, "launch-ship")
        for cell in self.mine:
            for side, sea in self.sites[cell].water:
                if side in board.cards[cell].ships:
                    yield Source(self._berth(sea, now.dangers[cell]), "move-ship", (cell, side))
        for place, alcalde in sorted(board.alcaldes.items()):
            if alcalde == (player, True):
                yield Source(self._haven(board.area(*place).value), "move-ship", place)

    def _berth(self, sea: int, danger: int) -> float:
        ship = (_ANYWHERE, self.outlook.me, 1, danger)
        return self.outlook.area(*self.now.survey.figures[sea], (ship,))

    def _haven(self, value: int) -> float:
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
                worth = self._haven(board.area(cell, side).value)
            else:
                worth = self._berth(dict(self.sites[cell].water)[side], self.now.dangers[cell])
            if (idea := self._fleet([(worth, (cell, side))], self.turn.court)).actions:
                yield idea

    def _withdrawal(self, cell: Cell) -> Idea:
        """Taking a card back, through a castillo if that pays (C27). Its areas are not counted."""
        card, turn = self.board.cards[cell], self.turn
        number, actions = self.now.number(cell, card), [Action("withdraw", cell)]
        refund = number * card.castillo
        can_build = turn.court and turn.may("buy-castillo") and self.board.castillo_supply()
        if number > 1 and not card.castillo and can_build:
            refund = number - 1
            actions.insert(0, Action("buy-castillo", cell))
        gain = self.price * refund + self.outlook.ship * len(card.ships) - self.now.kept[cell]
        return Idea(gain, tuple(actions))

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
                action = Action("card", cell, facing=f"{SIDES[side]}{LOW_FACE[-1]}")
                yield Idea(fleet.gain - self.price, (action, *fleet.actions))
        if not self.turn.used["card"]:
            for region, cells in ways.items():
                yield from self._assault(region, sorted(cells)[:3])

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
        holds = (*self.now.holds[region], (_ANYWHERE, self.outlook.me, more, danger))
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
        if (
            cell not in self.board.cards
            and (fleet := self._fleet_at(cell, danger, court - gains[0][1])).actions
        ):
            funds = court - sum(PRICES[action.do] for action in fleet.actions)
            gain, more = max(option for option in gains if option[1] <= funds)
            yield Idea(gain + fleet.gain, (self._adding(cell, more), *fleet.actions))

    def _assault(self, region: int, ways: list[tuple[int, Cell]]) -> Iterator[Idea]:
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
        leaving = -self.price * price
        if left and len(self.sites[left].land) > 1:
            refund = self.price * self._number_at(left) * board.cards[left].castillo
            leaving += now.change([left]) - now.kept[left] + refund
        elif left:
            danger = now.danger(left, turn.player)
            leaving += now.change([left], now.holds_of(left, board.cards[left], danger))
        for cell in self.mine:
            if now.dangers[cell]:
                card = board.cards[cell]
                gain = now.change([cell], now.holds_of(cell, card, 0)) - now.kept[cell]
                gain += self.outlook.card(card, now.number(cell, card), 0)
                yield Idea(leaving + gain, (Action("grande", cell),))
        for cell, site in self.sites.items() if turn.may("card") else ():
            if len(site.land) > 1 and cell not in board.cards and board.spare_cards(turn.player):
                ideas = []
                for facing in (f"N{number}" for number in NUMBERS):
                    card = Card(turn.player, facing, board.box.facings[facing])
                    if (number := now.number(cell, card)) + price <= turn.court:
                        gain = now.change((), now.holds_of(cell, card, 0)) + leaving
                        gain -= number * (self.price - self.outlook.refund(0))
                        ideas.append(
                            Idea(gain, (Action("card", cell, facing=facing, grande=True),))
                        )
                yield from sorted(ideas)[-2:]

    def _claim(self, land: bool, value: int, place: Place = (_ANYWHERE, 0)) -> Idea:
        """An alcalde, and at sea its ship (C42)."""
        action = Action("alcalde", *place)
        if land:
            return Idea(2 * value * self.outlook.scorings - self.price, (action,))
        fleet = self._fleet([(self._haven(value), place)], self.turn.court - 1)
        return Idea(fleet.gain - self.price, (action, *fleet.actions))

    def _alcaldes(self) -> Iterator[Idea]:
        if self.turn.court and self.board.spare_alcaldes(self.turn.player):
            for area in (self.now.survey.areas[index] for index in self.now.survey.enclosed):
                if not self.board.alcalde_in(area):
                    yield self._claim(area.land, area.value, area.place)
