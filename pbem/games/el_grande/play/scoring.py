"""Scoring an area, ties and bonuses included, and the kinds of card that score."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import filterfalse
from typing import ClassVar, NamedTuple

from pbem.engine import Json, listing
from pbem.engine.language import tr, trc
from pbem.games.el_grande.play.board import named, paying, values
from pbem.games.el_grande.play.kinds import Actor, Card, OneArea
from pbem.games.el_grande.play.position import Position, WorkingCopy
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import AREAS, CASTILLO, REGIONS

BONUS = 2


class Award(NamedTuple):
    """What one player earns in one area: the `value` of their place, and two bonuses."""

    player: str
    caballeros: int
    place: int
    tied: bool
    value: int
    king: int
    home: int

    @property
    def points(self) -> int:
        return self.value + self.king + self.home


def awards(position: Position, area: str, *, firsts_only: bool = False) -> list[Award]:
    """An award for everyone who has a Caballero in the area, by place and then by name."""
    counts = position["board"].get(area, {})
    pays = _paying(position, area, firsts_only)
    players, numbers = sorted(counts), list(counts.values())
    found: list[Award] = []
    place = 1
    for number in sorted(set(numbers), reverse=True):
        tied = numbers.count(number) > 1
        paid_as = place + tied
        value = pays[paid_as - 1] if paid_as <= len(pays) else 0
        king = BONUS if paid_as == 1 and area == position["king"] else 0
        for player in players:
            if counts[player] == number:
                home = BONUS if paid_as == 1 and area == position["players"][player]["home"] else 0
                found.append(Award(player, number, place, tied, value, king, home))
        place = paid_as + 1
    return found


def _paying(position: Position, area: str, firsts_only: bool) -> Sequence[int]:
    """A tie for first is paid as second, so with `firsts_only` only a sole leader earns."""
    return paying(position, area)[: 1 if firsts_only else None]


def score(work: WorkingCopy, areas: Iterable[str], *, firsts_only: bool = False) -> list[Json]:
    """Pay out the areas, and return the account of them for `report`."""
    account = []
    for area in areas:
        paid = awards(work.position, area, firsts_only=firsts_only)
        for award in paid:
            work.players[award.player]["score"] += award.points
        pays = list(_paying(work.position, area, firsts_only))
        account.append({"area": area, "pays": pays, "awards": [a._asdict() for a in paid]})
    return account


def report(work: WorkingCopy, player: str | None, account: list[Json]) -> None:
    work.note("scoring", player, areas=account, totals=work.rules.scores(work.position))


def if_scored_now(rules: BaseRules, position: Position) -> dict[str, int]:
    """What each seat would gain if every area were scored as it stands, less a hidden Castillo."""
    work = WorkingCopy(rules, position)
    score(work, filterfalse(rules.hides, AREAS))
    return {s: work.players[s]["score"] - position["players"][s]["score"] for s in rules.seats}


class Scoring(Card):
    """A card each of whose steps is an area that is scored (G23)."""

    about = ("score",)
    firsts_only: ClassVar[bool] = False

    def perform(self, work: WorkingCopy, player: str, steps: Sequence[str]) -> None:
        report(work, player, score(work, steps, firsts_only=self.firsts_only))


class ScoresOne(Scoring, OneArea):
    def may_score(self, rules: BaseRules, position: Position) -> Sequence[str]:
        return rules.scorable

    def targets(self, actor: Actor) -> Sequence[str]:
        return actor.rules.scorable


class Scores(Scoring):
    """A card that scores all of certain areas, in the order that its taker wants."""

    takes: ClassVar[tuple[str, ...]] = ("yes", "area", "areas")
    # Which areas they are depends on the position.
    varies: ClassVar[bool] = False

    def next_steps(self, actor: Actor, done: Sequence[str]) -> list[str]:
        return [area for area in self.may_score(actor.rules, actor.position) if area not in done]

    def why_not(self, actor: Actor, steps: Sequence[str], index: int) -> tuple[str, str]:
        areas = listing(map(named, self.usual(actor))) or trc("areas", "nothing")
        legal = tr("Write `special: yes`, or list them all in the order that you want.")
        return tr("{card} then scores just {areas}.", card=tr(self.title), areas=areas), legal


class ScoresCastillo(Scores):
    def may_score(self, rules: BaseRules, position: Position) -> Sequence[str]:
        return (CASTILLO,)


class ScoresFirsts(Scores):
    takes = ("yes",)
    firsts_only = True

    def may_score(self, rules: BaseRules, position: Position) -> Sequence[str]:
        return REGIONS


@dataclass(frozen=True, eq=False, kw_only=True)
class ScoresByValue(Scores):
    worth: tuple[int, ...]

    varies = True

    def may_score(self, rules: BaseRules, position: Position) -> Sequence[str]:
        return [region for region in REGIONS if values(position, region)[0] in self.worth]


@dataclass(frozen=True, eq=False, kw_only=True)
class ScoresByCount(Scores):
    pick: Callable[..., int]

    varies = True

    def may_score(self, rules: BaseRules, position: Position) -> Sequence[str]:
        held = position["board"]
        totals = {region: sum(held[region].values()) for region in REGIONS if region in held}
        wanted = self.pick(totals.values(), default=0)
        return [region for region, total in totals.items() if total == wanted]
