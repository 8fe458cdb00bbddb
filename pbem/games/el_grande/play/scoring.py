"""Scoring an area, ties and bonuses included."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pbem.engine import Json
from pbem.games.el_grande.play.board import paying
from pbem.games.el_grande.play.position import Position, WorkingCopy
from pbem.games.el_grande.setup.components import CASTILLO, REGIONS
from pbem.games.el_grande.setup.game import Game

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


def if_scored_now(rules: Game, position: Position) -> dict[str, int]:
    """What each seat would gain if every area were scored as it stands, less a hidden Castillo."""
    areas = REGIONS if rules.options["castillo"] == "hidden" else (CASTILLO, *REGIONS)
    work = WorkingCopy(rules, position)
    score(work, areas)
    return {s: work.players[s]["score"] - position["players"][s]["score"] for s in rules.seats}
