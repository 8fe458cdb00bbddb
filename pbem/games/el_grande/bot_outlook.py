"""What a position is worth to one player: the points it will score, less those of the rivals."""

from collections.abc import Callable
from functools import lru_cache
from math import exp
from typing import TYPE_CHECKING

from pbem.engine import Position
from pbem.games.el_grande import board
from pbem.games.el_grande.board import AREAS, CASTILLO, COURT, PROVINCE
from pbem.games.el_grande.bot_sketch import Counts, Setting, Sketch, sketch_of
from pbem.games.el_grande.scoring import BONUS

if TYPE_CHECKING:
    from pbem.games.el_grande.rules import ElGrande

# The chance that one given rival gains on a player in an area, with no end of turns to do it in;
# the rounds in which it comes to half of that; and how much of it survives each Caballero of lead.
_DRIFT = 0.36
_DRIFT_ROUNDS = 1.0
_REACH = 0.62
# A scoring after the next counts for this much of one, and a round's scoring cards for this much.
_LATER = 0.9
_SPECIALS = 0.1
# For each scoring that counts: a Caballero in the Castillo, on its way to a region of its owner's
# choice, and the first one in court. Each further one is worth a share of the one before.
_IN_CASTILLO = 0.8
_IN_COURT = 0.7
_FURTHER = 0.86
# How much the points of two or more rivals count in all, before the last round and in it: harm
# done to one helps the rest for free. Then the lead that makes one of them count e times more.
_RIVALRY = 0.55
_LAST_RIVALRY = 0.9
_LEAD = 35.0
_LAST_LEAD = 12.0

_PAID = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))
_UNPAID = (0.0, 0.0, 0.0)


class Worths(dict[Counts, float]):
    """The worth of one place for any Caballeros in it, each worked out once."""

    def __init__(self, work_out: Callable[[Counts], float]) -> None:
        self._work_out = work_out

    def __missing__(self, counts: Counts) -> float:
        worth = self[counts] = self._work_out(counts)
        return worth


class Outlook:
    """One player's view. A `greedy` one sees only what a scoring right now would pay itself."""

    def __init__(
        self, rules: "ElGrande", position: Position, player: str, *, greedy: bool = False
    ) -> None:
        self.rules, self.position, self.player, self.greedy = rules, position, player, greedy
        self.seats = rules.seats
        self.me = rules.seats.index(player)
        self.rivals = [rules.seats.index(seat) for seat in rules.opponents(player)]
        self.sketch = sketch_of(position, rules.seats)
        players, round = position["players"], position["round"]
        self.to_come = [i for i in self.rivals if "took" not in players[self.seats[i]]]
        self.rounds_left = sum(later > round for later in rules.rounds())
        scorings = [later for later in board.SCORING_ROUNDS if later >= round]
        self.rounds_to_scoring = sum(round < later <= scorings[0] for later in rules.rounds())
        self._next = 1.0 if greedy else 1 + _SPECIALS * self.rounds_to_scoring
        self._later = 0.0 if greedy else _LATER * (len(scorings) - 1)
        # Roughly how many more times a Caballero on the board will be scored.
        self.stakes = self._next + self._later
        self._by_setting: dict[Setting, dict[str, Worths]] = {}
        self._by_terms: dict[tuple[object, ...], Worths] = {}
        self._others: dict[int, Outlook] = {}
        self.weights = [float(seat == player) for seat in self.seats]
        if not greedy:
            self._weigh_rivals()

    def of(self, seat: int) -> "Outlook":
        """How another player is taken to see things."""
        if seat not in self._others:
            player = self.seats[seat]
            self._others[seat] = Outlook(self.rules, self.position, player, greedy=self.greedy)
        return self._others[seat]

    def worth(self, sketch: Sketch) -> float:
        worths, total = self.worths(sketch.setting), sketch.gain
        for place, counts in sketch.places.items():
            total += worths[place][counts]
        return total

    def worths(self, setting: Setting) -> dict[str, Worths]:
        if setting not in self._by_setting:
            found = {area: self._area(setting, area) for area in AREAS}
            found[COURT] = self._by_terms.setdefault((COURT,), Worths(self._courts))
            found[PROVINCE] = Worths(lambda counts: 0.0)
            self._by_setting[setting] = found
        return self._by_setting[setting]

    def payout(self, setting: Setting, area: str, counts: Counts, *, firsts: bool = False) -> float:
        """The worth of scoring an area at once, for every place or for `firsts` only."""
        pays = self._pays(setting, area)
        bonuses = _bonuses(setting, area, 1.0)
        points = _points(_standings(counts, 0), (pays[0], 0, 0) if firsts else pays, bonuses)
        return sum(weight * each for weight, each in zip(self.weights, points, strict=True))

    def court_worth(self, number: int, turns: int) -> float:
        """Caballeros in court count only as far as there are turns left to place them."""
        if self.greedy:
            # Not nothing, so that among equals it places all that it can.
            return -1e-3 * number
        return _IN_COURT * self.stakes * _dwindling(min(number, 4 * turns))

    def _weigh_rivals(self) -> None:
        """The rivals who look like winning count the most."""
        setting, totals = (
            self.sketch.setting,
            [*map(float, self.rules.scores(self.position).values())],
        )
        for area in AREAS:
            standings = _standings(self.sketch.places[area], _drift(1))
            points = _points(standings, self._pays(setting, area), _bonuses(setting, area, 0))
            totals = [total + self.stakes * p for total, p in zip(totals, points, strict=True)]
        best = max(totals[rival] for rival in self.rivals)
        rivalry, lead = (_RIVALRY, _LEAD) if self.rounds_left else (_LAST_RIVALRY, _LAST_LEAD)
        rivalry = rivalry if len(self.rivals) > 1 else 1.0
        threats = {rival: exp((totals[rival] - best) / lead) for rival in self.rivals}
        for rival, threat in threats.items():
            self.weights[rival] = -rivalry * threat / sum(threats.values())

    def _pays(self, setting: Setting, area: str) -> tuple[int, ...]:
        values = dict(setting.scoreboards).get(area) or board.VALUES[area]
        return (*values[: len(self.seats) - 1], 0, 0)[:3]

    def _courts(self, counts: Counts) -> float:
        return sum(
            weight * self.court_worth(counts[seat], self.rounds_left + (seat in self.to_come))
            for seat, weight in enumerate(self.weights)
        )

    def _area(self, setting: Setting, area: str) -> Worths:
        # The share of a round's placing that can still reach the area in this round.
        exposed = len(self.to_come) / len(self.rivals)
        settled = setting.settled or not self.to_come
        if area == setting.king:
            exposed *= 0.0 if settled else 0.3
        elif area != CASTILLO and area not in board.NEIGHBOURS[setting.king]:
            exposed *= 0.3 if settled else 0.7
        king_stays = 0.25 if self.rounds_to_scoring else 1.0 if settled else 0.25
        terms = (
            area == CASTILLO,
            self._pays(setting, area),
            _bonuses(setting, area, 1.0 if self.greedy else king_stays),
            _bonuses(setting, area, 0),
            0 if self.greedy else _drift(self.rounds_to_scoring + exposed),
        )
        if terms not in self._by_terms:
            self._by_terms[terms] = Worths(self._appraiser(*terms))
        return self._by_terms[terms]

    def _appraiser(
        self,
        castillo: bool,
        pays: tuple[int, ...],
        bonuses: tuple[float, ...],
        later_bonuses: tuple[float, ...],
        drift: float,
    ) -> Callable[[Counts], float]:
        scorings = [(self._next, drift, bonuses)]
        if self._later and not castillo:
            scorings.append((self._later, _drift(5), later_bonuses))
        # For each scoring that counts, what each seat's first, second and third place is worth.
        prizes = [
            (
                unrest,
                [
                    (share * w * (pays[0] + bonus), share * w * pays[1], share * w * pays[2])
                    for w, bonus in zip(self.weights, extras, strict=True)
                ],
            )
            for share, unrest, extras in scorings
        ]
        waiting = _IN_CASTILLO * self.stakes if castillo and not self.greedy else 0.0

        def appraise(counts: Counts) -> float:
            total = 0.0
            for unrest, by_seat in prizes:
                for (a, b, c), (x, y, z) in zip(_standings(counts, unrest), by_seat, strict=True):
                    total += a * x + b * y + c * z
            if waiting:
                for weight, number in zip(self.weights, counts, strict=True):
                    total += waiting * weight * _dwindling(number)
            return total

        return appraise


def _drift(rounds: float) -> float:
    # Rounded, so that few different standings have to be worked out.
    return round(_DRIFT * rounds / (rounds + _DRIFT_ROUNDS) * 40) / 40


def _dwindling(number: int) -> float:
    return (1 - _FURTHER**number) / (1 - _FURTHER)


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
def _standings(counts: Counts, drift: float) -> tuple[tuple[float, ...], ...]:
    """Each seat's chances of being paid as first, second and third. With no drift it is exact."""
    chances = _chances(tuple(sorted(counts, reverse=True)), drift)
    return tuple(map(chances.__getitem__, counts))


@lru_cache(maxsize=50_000)
def _chances(falling: Counts, drift: float) -> dict[int, tuple[float, ...]]:
    """The same for each number of Caballeros that a seat has."""
    found: dict[int, tuple[float, ...]] = {0: _UNPAID}
    place = 0
    for index, number in enumerate(falling):
        if number in found:
            continue
        if drift:
            found[number] = _uncertain(number, falling[:index] + falling[index + 1 :], drift)
        else:
            place += falling.count(number) > 1
            found[number] = _PAID[place] if place < len(_PAID) else _UNPAID
            place += 1
    return found


def _uncertain(number: int, others: Counts, drift: float) -> tuple[float, ...]:
    first, second, third = 1.0, 0.0, 0.0
    for other in others:
        lead = number - other
        caught = drift * _REACH ** (lead - 1) if lead > 0 else 1 - drift * _REACH**-lead
        third += (second - third) * caught
        second += (first - second) * caught
        first -= first * caught
    return first, second, third
