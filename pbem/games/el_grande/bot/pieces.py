"""The bot's best ways to give up, send out, place, recruit and move Caballeros.

Each area is judged by itself, and the bot expects the same of its rivals.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import exp
from random import Random

from pbem.games.el_grande.bot.outlook import BySeat, Outlook, Sketch, added
from pbem.games.el_grande.play.asking import AngryKing, SecretRemoval
from pbem.games.el_grande.play.kinds import Allowance
from pbem.games.el_grande.play.position import Counts, Move
from pbem.games.el_grande.setup.components import CASTILLO, COURT, PROVINCE, REGIONS

# How many guesses at the rivals' disks are tried.
_GUESSES = 12
# A disk that is worse by this many points is e times rarer: a rival's, and the bot's own.
_DOUBT = 1.0
_MIXING = 0.3
# The most Caballeros that one move is tried with.
_BUNDLE = 5
# A Caballero is called back from a region if that costs less than this for each scoring.
_IDLE = 0.3


def best(worths: Mapping[str, float]) -> str:
    return max(worths, key=worths.__getitem__)


def change(outlook: Outlook, sketch: Sketch, place: str, owner: int, number: int) -> float:
    """The worth of adding this many of the owner's Caballeros to a place, or of taking them."""
    worths, counts = outlook.worths(sketch.setting)[place], sketch.places[place]
    return worths[added(counts, owner, number)] - worths[counts]


def tribute(outlook: Outlook, sketch: Sketch, card: AngryKing) -> dict[str, int]:
    """The Caballeros that the player misses least, for the angry king."""
    me, given = outlook.me, Counter[str]()
    for _ in range(card.loses):
        sources = [COURT] if sketch.places[COURT][me] else []
        sources += sketch.holdings(me)
        if sources:
            source = best({place: change(outlook, sketch, place, me, -1) for place in sources})
            sketch = sketch.moved(me, 1, source, PROVINCE)
            given[source] += 1
    return dict(given)


def removal(outlook: Outlook, sketch: Sketch, card: SecretRemoval) -> dict[str, int]:
    """The region, if any, that the player gives up to a secret removal, and how many go."""
    me = outlook.me
    lost = card.losses({region: sketch.places[region][me] for region in sketch.holdings(me)})
    if not lost:
        return {}
    region = best({region: change(outlook, sketch, region, me, -lost[region]) for region in lost})
    return {region: lost[region]}


def destinations(outlook: Outlook, sketch: Sketch, source: str) -> dict[str, float]:
    """The worth of each disk for those who must leave `source`, if nobody else moved."""
    number = max(1, sketch.places[source][outlook.me])
    targets = [*(region for region in sketch.open_regions() if region != source), COURT]
    return {target: change(outlook, sketch, target, outlook.me, number) for target in targets}


def destination(outlook: Outlook, source: str, staying: str | None, rng: Random) -> str:
    """The disk for leaving the Castillo or an evicted region, against guesses at the others."""
    sketch = outlook.sketch
    if outlook.greedy:
        return best(destinations(outlook, sketch, source))
    leaving = {
        rival: _odds(destinations(outlook.of(rival), sketch, source), _DOUBT)
        for rival in outlook.rivals
        if sketch.places[source][rival] and outlook.seats[rival] != staying
    }
    worths: dict[str, float] = {}
    for _ in range(_GUESSES):
        guess = sketch
        for rival, odds in leaving.items():
            guess = guess.moved(rival, sketch.places[source][rival], source, _pick(odds, rng))
        for target, worth in destinations(outlook, guess, source).items():
            worths[target] = worths.get(target, 0) + worth / _GUESSES
    return _pick(_odds(worths, _MIXING), rng) if leaving else best(worths)


def payouts(outlook: Outlook, sketch: Sketch) -> dict[str, float]:
    """The worth of scoring each region at once."""
    return {at: outlook.payout(sketch.setting, at, sketch.places[at]) for at in REGIONS}


def region_to_score(outlook: Outlook, rng: Random) -> str:
    """The disk for a secret scoring, which can also spoil a region that a rival names."""
    worths = payouts(outlook, outlook.sketch)
    if outlook.greedy:
        return best(worths)
    odds = [_odds(payouts(outlook.of(rival), outlook.sketch), _DOUBT) for rival in outlook.rivals]
    for region in REGIONS:
        nobody, just_one = 1.0, 0.0
        for named in (each[region] for each in odds):
            nobody, just_one = nobody * (1 - named), just_one * (1 - named) + nobody * named
        worths[region] *= nobody - just_one
    return _pick(_odds(worths, 2 * _MIXING), rng)


def _odds(worths: Mapping[str, float], softness: float) -> dict[str, float]:
    most = max(worths.values())
    shares = {name: exp((worth - most) / softness) for name, worth in worths.items()}
    total = sum(shares.values())
    return {name: share / total for name, share in shares.items()}


def _pick(odds: Mapping[str, float], rng: Random) -> str:
    return rng.choices(list(odds), list(odds.values()))[0]


def placing(
    outlook: Outlook,
    sketch: Sketch,
    limit: int,
    areas: Sequence[str],
    payout: Callable[[str, BySeat], float] | None = None,
) -> Counts:
    """The best split of up to `limit` from court. `payout` is what a scoring just after adds."""
    me, worths = outlook.me, outlook.worths(sketch.setting)
    limit = min(limit, sketch.places[COURT][me])
    # The best worth and split so far, for each number of Caballeros used.
    splits: list[tuple[float, Counts]] = [(0.0, {})]
    for area in areas:
        options = [added(sketch.places[area], me, number) for number in range(limit + 1)]
        gains = [worths[area][c] + (payout(area, c) if payout else 0) for c in options]
        better = []
        for total in range(limit + 1):
            known = range(min(total + 1, len(splits)))
            worth, used = max((splits[used][0] + gains[total - used], used) for used in known)
            better.append((worth, splits[used][1] | ({area: total - used} if total > used else {})))
        splits = better
    costs = [change(outlook, sketch, COURT, me, -number) for number in range(limit + 1)]
    return splits[max(range(limit + 1), key=lambda n: (splits[n][0] + costs[n], n))][1]


def placed(outlook: Outlook, sketch: Sketch, counts: Counts) -> Sketch:
    for area, number in counts.items():
        sketch = sketch.moved(outlook.me, number, COURT, area)
    return sketch


def recruits(outlook: Outlook, sketch: Sketch, limit: int, wanted: int) -> Counts:
    """Recruit all that the province gives, then from regions until the court has `wanted`."""
    me = outlook.me
    counts = Counter({PROVINCE: min(limit, sketch.places[PROVINCE][me])})
    for _ in range(min(limit, wanted - sketch.places[COURT][me]) - counts[PROVINCE]):
        costs = {region: change(outlook, sketch, region, me, -1) for region in sketch.holdings(me)}
        if not costs or max(costs.values()) < -_IDLE * outlook.stakes:
            break
        counts[best(costs)] += 1
        sketch = sketch.moved(me, 1, best(costs), COURT)
    return dict(+counts)


def moves(outlook: Outlook, sketch: Sketch, allowed: Allowance) -> list[list[Move]]:
    """A few good lists of moves: by the most gain for each Caballero, and for each move."""
    regions = sketch.open_regions()
    if allowed.one_region:
        found = [_moves(outlook, sketch, allowed, [region], 1.0) for region in regions]
    else:
        found = [_moves(outlook, sketch, allowed, regions, thrift) for thrift in (1.0, 0.3)]
    return [each for each in found if each]


def _moves(
    outlook: Outlook, sketch: Sketch, left: Allowance, sources: Sequence[str], thrift: float
) -> list[Move]:
    worths, targets = outlook.worths(sketch.setting), [*sketch.open_regions(), CASTILLO]
    made: list[Move] = []
    while left.total:
        places, most, move = sketch.places, 1e-6, None
        now = {area: worths[area][places[area]] for area in targets}
        for owner in range(len(outlook.seats)):
            there = max(places[source][owner] for source in sources)
            for number in range(1, min(there, left.room(own=owner == outlook.me), _BUNDLE) + 1):
                gains = [(worths[a][added(places[a], owner, number)] - now[a], a) for a in targets]
                second, first = sorted(gains)[-2:]
                for source in (source for source in sources if places[source][owner] >= number):
                    gain, target = second if first[1] == source else first
                    gain += worths[source][added(places[source], owner, -number)] - now[source]
                    if gain / number**thrift > most:
                        most, move = gain / number**thrift, (owner, number, source, target)
        if not move:
            break
        sketch = sketch.moved(*move)
        owner, number, source, target = move
        made.append({"count": number, "owner": outlook.seats[owner], "from": source, "to": target})
        left = left.less(number, own=owner == outlook.me)
    return made
