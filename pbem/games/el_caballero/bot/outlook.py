"""The worth of a board to the bot, given the rounds that are left.

It is kept by area and card, so that a change is priced unplayed. Every figure is in points of
lead: the player's own, less a part of each rival's.
"""

from collections.abc import Collection, Sequence
from functools import cache
from math import exp
from typing import NamedTuple

from pbem.games.el_caballero.play import flow
from pbem.games.el_caballero.play.notation import Cell, around, opposite
from pbem.games.el_caballero.play.position import Board, CaballeroCard, Position
from pbem.games.el_caballero.play.scoring import points, ranked
from pbem.games.el_caballero.play.turn import Turn
from pbem.games.el_caballero.setup.base import BaseRules

# These weights were set by playing bots with different values against each other.
CABALLERO = 0.9  # in points, while there is a turn left to spend it in
INTEREST = 0.1  # what it gains for each scoring that is still to come after this round
SPENT_PER_TURN = 12  # a court beyond this for each turn to come is of little use
LATER = 0.9  # how much of today's standing lasts from one scoring to the next
GROWTH = 0.08  # of an open area, for each round until it is scored
SEA_GROWTH = 2.2  # of the largest sea, in tiles a round
RIVALRY = 0.7  # all rivals' points together, against one's own
ZEAL = 0.5  # the chance that a player contests a region, if that costs next to nothing
REACH = 20  # the strength that a player can bring to bear over several turns
EVICTION = 0.13  # the chance that one rival's turn evicts an exposed card
BERTH = 0.58  # the part of a ship's later earnings that depends on where it lies today
REFUND = 0.4  # the part of a card's number that is as good as at court (C27)
LAST_CARD = 1.5  # caballeros' worth of keeping a card off the board (C6)

# A card's danger adds these up, over the cells beside it that have no tile.
EXPOSED, BESIDE_RIVAL, REMOTE = 4, 2, 1
_DANGERS = range(4 * EXPOSED + 1)

# A card's land side or a ship: the card's cell, its owner's seat, the strength, and the danger.
Hold = tuple[Cell, int, int, int]
Holds = tuple[Hold, ...]


class Horizon(NamedTuple):
    """Near or far scorings: the strength that seats may add, and eviction chances by danger."""

    weight: float
    reach: Sequence[float]
    hazard: Sequence[float]


def horizon(weight: float, reach: Sequence[float], rival_turns: float) -> Horizon:
    # One open side is enough for an eviction, so more of them add little.
    exposure = (min(danger, EXPOSED + (danger - EXPOSED) / 3) / EXPOSED for danger in _DANGERS)
    return Horizon(weight, reach, [1 - (1 - EVICTION * x) ** rival_turns for x in exposure])


class Outlook:
    """The bot's weights. They count only a scoring held now, until `look_ahead` sets them."""

    def __init__(self, seats: Sequence[str], player: str) -> None:
        self.seat = {name: index for index, name in enumerate(seats)}
        self.me = self.seat[player]
        self.sides = [float(name == player) for name in seats]
        # This round's scoring, if it has one, and all the later ones together.
        self.near = horizon(1, [0] * len(seats), 0)
        self.far = self.near._replace(weight=0)
        self.scorings = 1
        self.growth = 0.0
        self.caballero = 0.0
        # What ideas are charged for a caballero: its worth, or in a last turn some thrift.
        self.price = 0.0
        self.spendable = 0
        self.ship = 0.0
        self._shares = {True: cache(self._region), False: cache(self._sea)}
        self._payout = cache(self._near_and_far)

    def area(self, land: bool, value: int, shore: int, holds: Holds) -> float:
        """What an open region or sea will pay those who hold it."""
        if not holds:
            return 0.0
        near, far = self._shares[land](holds)
        grown = value + self.growth * (value + 3) * min(shore, 6) / 6
        return value * near + grown * far

    def card(self, card: CaballeroCard, number: int, danger: int) -> float:
        """What a card is worth apart from its areas: its ships, and a refund of its number."""
        kept = REFUND * self.caballero * max(0, number - (not card.castillo))
        kept += self.ship * len(card.ships)
        lost = 0 if card.castillo else self.far.hazard[danger]
        return self.sides[self.seat[card.owner]] * kept * (1 - lost)

    def refund(self, danger: int) -> float:
        """What each caballero on a new card is still worth."""
        return REFUND * self.caballero * (1 - self.far.hazard[danger])

    def court(self, court: int, spare_cards: int) -> float:
        """What the player's own court is worth. Even a useless caballero is not thrown away."""
        useful = min(court, self.spendable) - LAST_CARD * (3, 1, 0.3, 0)[min(spare_cards, 3)]
        return self.caballero * (0.8 * useful + 0.2 * court) + 0.01 * court

    def _sea(self, ships: Holds) -> tuple[float, float]:
        near, far = (
            when.weight * sum(self.sides[seat] * (1 - when.hazard[at]) for _, seat, _, at in ships)
            for when in (self.near, self.far)
        )
        return near, far * BERTH

    def _region(self, holds: Holds) -> tuple[float, float]:
        strengths = [0] * len(self.sides)
        for _, seat, number, _ in holds:
            strengths[seat] += number
        near, far = whole = self._payout(tuple(strengths))
        for _, seat, number, danger in holds:
            if danger:
                strengths[seat] -= number
                without = self._payout(tuple(strengths))
                strengths[seat] += number
                near -= self.near.hazard[danger] * (whole[0] - without[0])
                far -= self.far.hazard[danger] * (whole[1] - without[1])
        return near, far

    def _near_and_far(self, strengths: tuple[int, ...]) -> tuple[float, float]:
        return self._places(strengths, self.near), self._places(strengths, self.far)

    def _places(self, strengths: Sequence[int], when: Horizon) -> float:
        """What a region of value 1 pays, once the others have had their chance to overtake."""
        if not when.weight:
            return 0.0
        if not any(when.reach):
            present = {name: strengths[seat] for name, seat in self.seat.items() if strengths[seat]}
            paid = ranked(present, 1, len(strengths))
            return when.weight * sum(self.sides[self.seat[a.player]] * a.points for a in paid)
        total = 0.0
        for seat, strength in enumerate(strengths):
            if not strength:
                continue
            first, second = 1.0, 0.0
            for other, theirs in enumerate(strengths):
                if other == seat:
                    continue
                if theirs >= strength:
                    above = 1 - _overtakes(theirs - strength, when.reach[seat])
                else:
                    above = _overtakes(strength - theirs, when.reach[other]) / (1 if theirs else 2)
                first, second = first * (1 - above), second * (1 - above) + first * above
            total += self.sides[seat] * (2 * first + second * (len(strengths) > 2))
        return when.weight * total


def _overtakes(gap: int, reach: float) -> float:
    return ZEAL * (1 - gap / reach) if gap < reach else 0.0


def look_ahead(rules: BaseRules, position: Position, board: Board, player: str) -> Outlook:
    """The outlook at the end of the player's turn in this round."""
    outlook = Outlook(rules.seats, player)
    now, movers = position["round"], flow.movers(position)
    waits = [round - now for round in rules.edition.scorings if round > now]
    after = movers[movers.index(player) + 1 :]
    funds = [
        board.courts[seat] + rules.box.incomes[position["played"][seat]] + 2 if seat in after else 0
        for seat in rules.seats
    ]
    scoring = now in rules.edition.scorings
    outlook.near = horizon(scoring, [min(fund, 16) for fund in funds], len(after))
    outlook.scorings = scoring + len(waits)
    outlook.sides = _sides(position, board, player, outlook.scorings)
    if waits:
        weight = sum(LATER ** (index + scoring) for index in range(len(waits)))
        rival_turns = len(after) + (len(rules.seats) - 1) * min(waits[0], 1.5)
        outlook.far = horizon(weight, [REACH] * len(rules.seats), rival_turns)
        outlook.growth = GROWTH * sum(waits) / len(waits)
        outlook.caballero = CABALLERO + INTEREST * len(waits)
        outlook.spendable = SPENT_PER_TURN * waits[-1]
        seas = (area.value for area in board.areas() if not area.land and area.shore)
        # The value of the sea on which a ship can hope to lie at the next scoring.
        later_sea = max(seas, default=0) + SEA_GROWTH * waits[0] + 2
        outlook.ship = (1 - BERTH) * weight * later_sea
    return outlook


def _sides(position: Position, board: Board, player: str, scorings: int) -> list[float]:
    """What each seat's points count for. The rivals who are likely to win count most."""
    pays = points(board)
    final = {s: position["players"][s]["score"] + scorings * pays[s] for s in board.seats}
    best = max(total for seat, total in final.items() if seat != player)
    threats = {s: exp((final[s] - best) / (20 * scorings)) for s in board.seats if s != player}
    share = RIVALRY / sum(threats.values())
    return [1.0 if seat == player else -share * threats[seat] for seat in board.seats]


# The chance that a rival closes and claims an area which lacks one tile (C41).
CLOSING = 0.25


class BorderCell(NamedTuple):
    """A cell that touches a tile. `land` and `water` pair its sides with the areas there."""

    land: list[tuple[int, int]]
    water: list[tuple[int, int]]
    open: list[Cell]


class Survey:
    """What follows from the tiles alone. An area is known by its index in `areas`."""

    def __init__(self, board: Board) -> None:
        self.tiles = board.tiles
        self.areas = board.areas()
        self.figures = [(area.land, area.value, len(area.shore)) for area in self.areas]
        self.enclosed = [index for index, area in enumerate(self.areas) if area.enclosed]
        # The areas that one more tile would enclose, and where.
        self.gaps: list[tuple[int, Cell]] = []
        sites: dict[Cell, BorderCell] = {}
        for index, area in enumerate(self.areas):
            cells = set()
            for tile, side in sorted(area.shore):
                cell = around(tile)[side]
                cells.add(cell)
                if cell not in sites:
                    sites[cell] = BorderCell(
                        [], [], [at for at in around(cell) if at not in self.tiles]
                    )
                sides = sites[cell].land if area.land else sites[cell].water
                sides.append((opposite(side), index))
            if len(cells) == 1:
                self.gaps.append((index, cells.pop()))
        self.sites = sites


class Appraisal:
    """`total` is the worth of a turn so far. `holds` and `worths` go by area, the rest by card."""

    def __init__(self, turn: Turn, outlook: Outlook, survey: Survey | None = None) -> None:
        board = turn.board
        if survey is None or survey.tiles is not board.tiles:
            survey = Survey(board)
        self.turn, self.outlook, self.survey = turn, outlook, survey
        self.holds: list[Holds] = [()] * len(survey.areas)
        self.dangers: dict[Cell, int] = {}
        self.kept: dict[Cell, float] = {}
        for cell, card in sorted(board.cards.items()):
            danger = self.dangers[cell] = 0 if card.grande else self.danger(cell, card.owner)
            for area, hold in self.holds_of(cell, card, danger):
                self.holds[area] += (hold,)
            self.kept[cell] = outlook.card(card, self.number(cell, card), danger)
        self.worths = [
            outlook.area(*figures, holds) if holds else 0.0
            for figures, holds in zip(survey.figures, self.holds, strict=True)
        ]
        self.total = sum(self.worths) + sum(self.kept.values()) + self._courts()
        if board.box.edition.alcaldes:
            self.total += self._alcaldes()

    def danger(self, cell: Cell, owner: str) -> int:
        """How open a card in this cell is to eviction (C23)."""
        cards, sites = self.turn.board.cards, self.survey.sites
        site, danger = sites[cell], 0
        for near in site.open:
            if near not in cards:
                danger += EXPOSED if near in sites else REMOTE
            elif cards[near].owner != owner:
                danger += BESIDE_RIVAL
        # A card with no land side is safe until it has been given two.
        return danger if site.land else (len(site.open) > 1) * danger // 3

    def number(self, cell: Cell, card: CaballeroCard) -> int:
        """What a castillo would refund for this card."""
        land = self.survey.sites[cell].land
        return max([card.numbers[side] for side, _ in land]) if land else 0

    def holds_of(self, cell: Cell, card: CaballeroCard, danger: int) -> list[tuple[int, Hold]]:
        """A card's land sides and ships, each with its area."""
        site, seat = self.survey.sites[cell], self.outlook.seat[card.owner]
        holds = [(area, (cell, seat, card.numbers[side], danger)) for side, area in site.land]
        if card.ships:
            holds += [(a, (cell, seat, 1, danger)) for side, a in site.water if side in card.ships]
        return holds

    def without(self, area: int, gone: Collection[Cell]) -> Holds:
        holds = self.holds[area]
        return tuple([hold for hold in holds if hold[0] not in gone]) if gone else holds

    def gain(self, area: int, holds: Holds) -> float:
        """What it is worth for an area to be held like this instead."""
        return self.outlook.area(*self.survey.figures[area], holds) - self.worths[area]

    def change(self, gone: Collection[Cell], added: Sequence[tuple[int, Hold]] = ()) -> float:
        """What the areas gain if some cards leave them and some holds are added."""
        changed = {area: self.without(area, gone) for area in self.areas_at(gone)}
        for area, hold in added:
            changed[area] = (*changed.get(area, self.holds[area]), hold)
        return sum([self.gain(area, holds) for area, holds in changed.items()])

    def areas_at(self, cells: Collection[Cell]) -> list[int]:
        sites = self.survey.sites
        return [area for cell in cells for _, area in sites[cell].land + sites[cell].water]

    def _courts(self) -> float:
        board, outlook, player = self.turn.board, self.outlook, self.turn.player
        total = outlook.court(self.turn.court, board.spare_cards(player))
        for seat, side in zip(board.seats, outlook.sides, strict=True):
            total += side * outlook.ship * board.court_ships[seat]
            if seat != player:
                total += side * outlook.caballero * board.courts[seat]
        return total

    def _alcaldes(self) -> float:
        board, outlook, survey = self.turn.board, self.outlook, self.survey
        total = 0.0
        for place, (owner, ship) in sorted(board.alcaldes.items()):
            area = board.area(*place)
            pays = area.value * outlook.scorings * (2 if area.land else ship)
            total += outlook.sides[outlook.seat[owner]] * pays
        if outlook.far.weight or any(outlook.near.reach):
            rival = (sum(outlook.sides) - 1) / (len(board.seats) - 1)
            chances = [(i, 1.0) for i in survey.enclosed if not board.alcalde_in(survey.areas[i])]
            chances += [(index, CLOSING) for index, gap in survey.gaps if gap not in board.cards]
            for index, chance in chances:
                land, value, _ = survey.figures[index]
                claimed = rival * 2 * value * outlook.scorings * land
                total += chance * (claimed - self.worths[index] * land)
        return total
