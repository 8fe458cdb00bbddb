"""What a position is worth to one player: the points it will score, less those of the rivals.

It is weighed as a `Sketch`, which is quick to vary, and in which players are seat numbers.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import exp
from typing import NamedTuple

from pbem.games.el_grande.play import board
from pbem.games.el_grande.play.cards import KING, on_offer
from pbem.games.el_grande.play.position import Counts, Position
from pbem.games.el_grande.play.scoring import BONUS
from pbem.games.el_grande.setup import components
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import AREAS, CASTILLO, COURT, PLACES, PROVINCE, REGIONS

# These figures were tuned by play among bots.
# Before the next scoring: `_Drift.chance` with no end of turns to come, the rounds in which it
# comes to half of that, and `_Drift.reach`. Then both figures for the scorings after the next.
_CHANCE = 0.32
_CHANCE_ROUNDS = 0.43
_REACH = 0.66
_LATER_CHANCE = 0.36
_LATER_REACH = 0.66
# How much of a round's drift reaches an area that is not next to the king, if he is to stay and if
# he may move; and the chance that he is still there at a scoring that he may move before.
_SHELTERED = 0.25
_UNSURE = 0.7
_KING_STAYS = 0.3
# A scoring after the next counts for this much of one, and a round's scoring cards for this much.
_LATER = 0.4
_SPECIALS = 0.05
# For each scoring that counts: a Caballero in the Castillo, on its way to a region of its owner's
# choice, and one in court. Each further one there is worth a share of the one before.
_IN_CASTILLO = 1.1
_FURTHER_IN_CASTILLO = 0.83
_IN_COURT = 0.8
_FURTHER_IN_COURT = 0.8
# How much the rivals' points count in all. Then the lead that makes one of them count e times
# more than another, before the last round and in it.
_RIVALRY = 0.9
_LEAD = 80.0
_LAST_LEAD = 15.0

_PAID = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))
_UNPAID = (0.0, 0.0, 0.0)

# The Caballeros in one place, by seat.
BySeat = tuple[int, ...]


class Setting(NamedTuple):
    """The king, Grandes and scoreboards. `settled`: nobody will take the king card this round."""

    king: str
    settled: bool
    homes: tuple[str | None, ...]
    scoreboards: tuple[tuple[str, tuple[int, ...]], ...]


class Sketch(NamedTuple):
    """`gain` is the worth to the bot of points and cards won on the way to this sketch."""

    places: dict[str, BySeat]
    setting: Setting
    gain: float = 0.0

    def moved(self, owner: int, number: int, source: str, target: str) -> "Sketch":
        places = dict(self.places)
        places[source] = added(places[source], owner, -number)
        places[target] = added(places[target], owner, number)
        return Sketch(places, self.setting, self.gain)

    def gathered(self, owner: int, sources: Counts, target: str) -> "Sketch":
        sketch = self
        for source, number in sources.items():
            sketch = sketch.moved(owner, number, source, target)
        return sketch

    def gaining(self, gain: float) -> "Sketch":
        return Sketch(self.places, self.setting, self.gain + gain)

    def within(self, setting: Setting) -> "Sketch":
        return Sketch(self.places, setting, self.gain)

    def open_regions(self) -> list[str]:
        return [region for region in REGIONS if region != self.setting.king]

    def placing_areas(self) -> tuple[str, ...]:
        return (*components.NEIGHBOURS[self.setting.king], CASTILLO)

    def holdings(self, owner: int) -> list[str]:
        """The open regions in which the owner has Caballeros."""
        return [region for region in self.open_regions() if self.places[region][owner]]

    def laid_over(self, position: Position, seats: Sequence[str]) -> Position:
        """The position with this sketch's board and scoreboards, to ask what a card scores."""
        held = {
            area: {seat: n for seat, n in zip(seats, self.places[area], strict=True) if n}
            for area in AREAS
        }
        return position | {
            "board": {area: counts for area, counts in held.items() if counts},
            "scoreboards": {area: list(figures) for area, figures in self.setting.scoreboards},
        }


def sketch_of(position: Position, seats: Sequence[str]) -> Sketch:
    players, lying = position["players"], position["scoreboards"]
    setting = Setting(
        board.king_region(position),
        KING.name not in on_offer(position).values()
        or all("took" in players[seat] for seat in seats),
        tuple(players[seat]["home"] for seat in seats),
        tuple((area, tuple(lying[area])) for area in sorted(lying)),
    )
    places = {at: tuple(board.count(position, seat, at) for seat in seats) for at in PLACES}
    return Sketch(places, setting)


def added(counts: BySeat, owner: int, number: int) -> BySeat:
    changed = list(counts)
    changed[owner] += number
    return tuple(changed)


class _Drift(NamedTuple):
    """How an area may change before it is scored: the `chance` that one given rival gains on a
    player there, and how much of that chance is left after each Caballero of lead."""

    chance: float
    reach: float


_EXACT = _Drift(0, 0)


class Worths(dict[BySeat, float]):
    """The worth of one place for any Caballeros in it. Quicker here than `functools.cache`."""

    def __init__(self, work_out: Callable[[BySeat], float]) -> None:
        self._work_out = work_out

    def __missing__(self, counts: BySeat) -> float:
        return self.setdefault(counts, self._work_out(counts))


class Outlook:
    """One player's view. A `greedy` one sees only what a scoring right now would pay itself."""

    def __init__(
        self, rules: BaseRules, position: Position, player: str, *, greedy: bool = False
    ) -> None:
        self.rules, self.position, self.player, self.greedy = rules, position, player, greedy
        self.seats = rules.seats
        self.me = rules.seats.index(player)
        self.rivals = [rules.seats.index(seat) for seat in rules.opponents(player)]
        self.sketch = sketch_of(position, rules.seats)
        players, round = position["players"], position["round"]
        self.to_come = [i for i in self.rivals if "took" not in players[self.seats[i]]]
        self.rounds_left = rules.rounds_after(round)
        scorings = [later for later in components.SCORING_ROUNDS if later >= round]
        self.rounds_to_scoring = sum(round < later <= scorings[0] for later in rules.rounds())
        self._next = 1.0 if greedy else 1 + _SPECIALS * self.rounds_to_scoring
        self._later = 0.0 if greedy else _LATER * (len(scorings) - 1)
        # Roughly how many more times a Caballero on the board will be scored.
        self.stakes = self._next + self._later
        self.worths = cache(self._worths)
        self._by_terms = cache(self._appraiser)
        self._off_board = {COURT: Worths(self._courts), PROVINCE: Worths(lambda counts: 0.0)}
        self.of = cache(self._of)
        self.weights = [float(seat == player) for seat in self.seats]
        if not greedy:
            self._weigh_rivals()

    def _of(self, seat: int) -> "Outlook":
        """How another player is taken to see things."""
        return Outlook(self.rules, self.position, self.seats[seat], greedy=self.greedy)

    def worth(self, sketch: Sketch) -> float:
        worths, total = self.worths(sketch.setting), sketch.gain
        for place, counts in sketch.places.items():
            total += worths[place][counts]
        return total

    def _worths(self, setting: Setting) -> dict[str, Worths]:
        return {area: self._area(setting, area) for area in AREAS} | self._off_board

    def payout(self, setting: Setting, area: str, counts: BySeat, *, firsts: bool = False) -> float:
        """The worth of scoring an area at once, for every place or for `firsts` only."""
        pays = self._pays(setting, area)
        bonuses = _bonuses(setting, area, 1.0)
        points = _points(_standings(counts, _EXACT), (pays[0], 0, 0) if firsts else pays, bonuses)
        return sum(weight * each for weight, each in zip(self.weights, points, strict=True))

    def court_worth(self, number: int, turns: int) -> float:
        """The worth of Caballeros in court, as far as there are turns left to place them."""
        if self.greedy:
            # Not nothing, so that among equals it places all that it can.
            return -1e-3 * number
        return _IN_COURT * self.stakes * _dwindling(min(number, 4 * turns), _FURTHER_IN_COURT)

    def _weigh_rivals(self) -> None:
        """Set the rivals' weights: those who look like winning count the most."""
        setting = self.sketch.setting
        totals = [*map(float, self.rules.scores(self.position).values())]
        for area in AREAS:
            standings = _standings(self.sketch.places[area], _drift(1))
            points = _points(standings, self._pays(setting, area), _bonuses(setting, area, 0))
            totals = [total + self.stakes * p for total, p in zip(totals, points, strict=True)]
        best = max(totals[rival] for rival in self.rivals)
        lead = _LEAD if self.rounds_left else _LAST_LEAD
        threats = {rival: exp((totals[rival] - best) / lead) for rival in self.rivals}
        for rival, threat in threats.items():
            self.weights[rival] = -_RIVALRY * threat / sum(threats.values())

    def _pays(self, setting: Setting, area: str) -> tuple[int, ...]:
        values = dict(setting.scoreboards).get(area) or components.VALUES[area]
        return (*values[: len(self.seats) - 1], 0, 0)[:3]

    def _courts(self, counts: BySeat) -> float:
        return sum(
            weight * self.court_worth(counts[seat], self.rounds_left + (seat in self.to_come))
            for seat, weight in enumerate(self.weights)
        )

    def _area(self, setting: Setting, area: str) -> Worths:
        # The share of a round's placing that can still reach the area in this round.
        exposed = len(self.to_come) / len(self.rivals)
        settled = setting.settled or not self.to_come
        if area == setting.king:
            exposed *= 0.0 if settled else _SHELTERED
        elif area != CASTILLO and area not in components.NEIGHBOURS[setting.king]:
            exposed *= _SHELTERED if settled else _UNSURE
        king_stays = 1.0 if settled and not self.rounds_to_scoring else _KING_STAYS
        return self._by_terms(
            area == CASTILLO,
            self._pays(setting, area),
            _bonuses(setting, area, 1.0 if self.greedy else king_stays),
            _bonuses(setting, area, 0),
            _EXACT if self.greedy else _drift(self.rounds_to_scoring + exposed),
        )

    def _appraiser(
        self,
        castillo: bool,
        pays: tuple[int, ...],
        bonuses: tuple[float, ...],
        later_bonuses: tuple[float, ...],
        drift: _Drift,
    ) -> Worths:
        scorings = [(self._next, drift, bonuses)]
        if self._later and not castillo:
            scorings.append((self._later, _Drift(_LATER_CHANCE, _LATER_REACH), later_bonuses))
        # For each scoring that counts, what each seat's first, second and third place is worth.
        prizes = []
        for share, unrest, extras in scorings:
            shares = zip((share * weight for weight in self.weights), extras, strict=True)
            places = [(s * (pays[0] + bonus), s * pays[1], s * pays[2]) for s, bonus in shares]
            prizes.append((unrest, places))
        waiting = _IN_CASTILLO * self.stakes if castillo and not self.greedy else 0.0

        def appraise(counts: BySeat) -> float:
            total = 0.0
            for unrest, by_seat in prizes:
                for (a, b, c), (x, y, z) in zip(_standings(counts, unrest), by_seat, strict=True):
                    total += a * x + b * y + c * z
            if waiting:
                for weight, number in zip(self.weights, counts, strict=True):
                    total += waiting * weight * _dwindling(number, _FURTHER_IN_CASTILLO)
            return total

        return Worths(appraise)


def _drift(rounds: float) -> _Drift:
    # Rounded, so that few different standings have to be worked out.
    return _Drift(round(_CHANCE * rounds / (rounds + _CHANCE_ROUNDS) * 40) / 40, _REACH)


def _dwindling(number: int, further: float) -> float:
    return (1 - further**number) / (1 - further)


def _bonuses(setting: Setting, area: str, king_stays: float) -> tuple[float, ...]:
    king = king_stays * (area == setting.king)
    return tuple(BONUS * (king + (home == area)) for home in setting.homes)


def _points(
    standings: tuple[tuple[float, ...], ...], pays: tuple[int, ...], bonuses: tuple[float, ...]
) -> list[float]:
    return [
        first * (pays[0] + bonus) + second * pays[1] + third * pays[2]
        for (first, second, third), bonus in zip(standings, bonuses, strict=True)
    ]


@lru_cache(maxsize=50_000)
def _standings(counts: BySeat, drift: _Drift) -> tuple[tuple[float, ...], ...]:
    """Each seat's chances of being paid as first, second and third. With no drift it is exact."""
    chances = _chances(tuple(sorted(counts, reverse=True)), drift)
    return tuple(map(chances.__getitem__, counts))


@lru_cache(maxsize=50_000)
def _chances(falling: BySeat, drift: _Drift) -> dict[int, tuple[float, ...]]:
    """The chances of being paid as first, second and third, by a seat's number of Caballeros."""
    found: dict[int, tuple[float, ...]] = {0: _UNPAID}
    if drift.chance and not falling[-1]:
        # Whoever has nobody there may yet come.
        arrived = _uncertain(1, falling[:-1], drift)
        found[0] = tuple(drift.chance * chance for chance in arrived)
    place = 0
    for index, number in enumerate(falling):
        if number in found:
            continue
        if drift.chance:
            found[number] = _uncertain(number, falling[:index] + falling[index + 1 :], drift)
        else:
            place += falling.count(number) > 1
            found[number] = _PAID[place] if place < len(_PAID) else _UNPAID
            place += 1
    return found


def _uncertain(number: int, others: BySeat, drift: _Drift) -> tuple[float, ...]:
    (chance, reach), first, second, third = drift, 1.0, 0.0, 0.0
    for other in others:
        lead = number - other
        caught = chance * reach ** (lead - 1) if lead > 0 else 1 - chance * reach**-lead
        third += (second - third) * caught
        second += (first - second) * caught
        first -= first * caught
    return first, second, third
