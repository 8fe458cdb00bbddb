"""What a scoring pays (C28 to C31, C34, C42)."""

from collections.abc import Mapping
from typing import NamedTuple

from pbem.games.el_caballero.play.position import Board, RegionOrSea


class Award(NamedTuple):
    """`why` is a rank, `ships` or `alcalde`; `amount` is the strength, or the number of ships."""

    player: str
    points: int
    why: str
    amount: int = 0


def awards(board: Board, area: RegionOrSea) -> list[Award]:
    """What everyone present in an area would get, also where that is nothing."""
    if place := board.alcalde_in(area):
        owner, ship = board.alcaldes[place]
        points = 2 * area.value if area.land else ship * area.value
        return [Award(owner, points, "alcalde", int(ship))]
    if area.land:
        return ranked(board.strengths(area), area.value, len(board.seats))
    owners = [card.owner for card, side in board.cards_on(area) if side in card.ships]
    ships = {seat: owners.count(seat) for seat in board.seats if seat in owners}
    return [Award(seat, count * area.value, "ships", count) for seat, count in ships.items()]


def ranked(strengths: Mapping[str, int], value: int, players: int) -> list[Award]:
    """A region's points, the strongest first."""
    second = value if players > 2 else 0
    prizes = {"first": 2 * value, "tied first": second, "second": second}
    levels = sorted(strengths.values(), reverse=True)
    found = []
    for player in sorted(strengths, key=lambda seat: -strengths[seat]):
        strength = strengths[player]
        rank = ("first", "second", "third", "fourth")[levels.index(strength)]
        why = f"tied {rank}" if levels.count(strength) > 1 else rank
        found.append(Award(player, prizes.get(why, 0), why, strength))
    return found


def points(board: Board) -> dict[str, int]:
    """What a scoring would pay each seat now."""
    totals = dict.fromkeys(board.seats, 0)
    for area in board.areas():
        for award in awards(board, area):
            totals[award.player] += award.points
    return totals
