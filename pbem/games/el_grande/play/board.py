"""What a position has on the board and where pieces may go; recruiting, placing and losing."""

from collections.abc import Iterable, Mapping, Sequence

from pbem.engine import Illegal, listing
from pbem.games.el_grande.play.position import Counts, Position, WorkingCopy
from pbem.games.el_grande.setup.components import (
    BRINGS,
    CASTILLO,
    COURT,
    NAMES,
    NEIGHBOURS,
    PLACES,
    PROVINCE,
    REGIONS,
    VALUES,
)

# The open regions, by the king's.
_OPEN = {king: tuple(region for region in REGIONS if region != king) for king in (*REGIONS, None)}


def king_region(position: Position) -> str:
    assert position["king"], "the set-up has placed the king"
    return position["king"]


def values(position: Position, area: str) -> Sequence[int]:
    """The area's current values: those of a scoreboard on it, or else the printed ones."""
    return position["scoreboards"].get(area) or VALUES[area]


def paying(position: Position, area: str) -> Sequence[int]:
    """The current values that count with this many players."""
    return values(position, area)[: len(position["players"]) - 1]


def open_regions(position: Position) -> tuple[str, ...]:
    return _OPEN[position["king"]]


def open_areas(position: Position) -> tuple[str, ...]:
    return (*_OPEN[position["king"]], CASTILLO)


def placing_areas(position: Position) -> tuple[str, ...]:
    """Where placing is allowed: next to the king, and in the Castillo."""
    return (*NEIGHBOURS[king_region(position)], CASTILLO)


def scoreboard_areas(position: Position, scoreboard: Sequence[int]) -> list[str]:
    """Where this scoreboard can be put: nowhere, if it lies in the king's region."""
    lying = position["scoreboards"]
    if lying.get(king_region(position)) == scoreboard:
        return []
    return [area for area in open_areas(position) if area not in lying]


def count(position: Position, player: str, place: str) -> int:
    """The player's Caballeros in an area, the court or the province."""
    if place == COURT:
        return position["players"][player][COURT]
    if place == PROVINCE:
        return position["players"][player][PROVINCE]
    return position["board"].get(place, {}).get(player, 0)


def holdings(position: Position, player: str) -> Counts:
    """The player's Caballeros in each open region that has any."""
    board, regions = position["board"], open_regions(position)
    return {at: board[at][player] for at in regions if player in board.get(at, ())}


def card_of(position: Position, player: str) -> str:
    """The card that the player has taken this round."""
    return position["cards"][position["players"][player]["took"] - 1]


def counted(counts: Mapping[str, int]) -> str:
    """`2 court, 1 galicia`, as an order says it."""
    return ", ".join(f"{counts[at]} {at}" for at in PLACES if at in counts) or "none"


def named(place: str) -> str:
    """A place as a sentence says it. An order may say it so too."""
    name = NAMES[place]
    return f"the {name}" if place in (CASTILLO, PROVINCE) else name


def one_of(places: Iterable[str]) -> str:
    """`Aragón, Valencia or the Castillo`."""
    return listing(map(named, places), "or")


def spread(counts: Mapping[str, int], link: str) -> str:
    """`2 in Granada and 1 in the Castillo`."""
    places = [place for place in PLACES if place in counts]
    return listing(f"{counts[place]} {link} {named(place)}" for place in places) or "none"


def slashed(figures: Sequence[int]) -> str:
    return "/".join(map(str, figures))


def recruit_limit(position: Position, player: str) -> int:
    """What the player's power card brings, or the most that any could if none is played yet."""
    return BRINGS[position["players"][player].get("power", 1)]


def from_province(position: Position, player: str, limit: int) -> Counts:
    """The usual recruits: all that the province can give."""
    number = min(limit, position["players"][player][PROVINCE])
    return {PROVINCE: number} if number else {}


def recruitable(position: Position, player: str, taken: Counts, limit: int) -> list[str]:
    """Where one more recruit can come from, once these have come (G13)."""
    if sum(taken.values()) >= limit:
        return []
    if count(position, player, PROVINCE) > taken.get(PROVINCE, 0):
        return [PROVINCE]
    return [at for at, there in holdings(position, player).items() if there > taken.get(at, 0)]


def recruits_allowed(position: Position, player: str, limit: int) -> str:
    """What can be recruited, as a sentence."""
    province = count(position, player, PROVINCE)
    if not limit:
        return "Your power card brings no Caballeros to court."
    regions = holdings(position, player)
    if province >= limit or not regions:
        return f"You can recruit up to {min(limit, province)} from the province."
    held = spread(regions, "in")
    first = f"first all {province} from the province, then" if province else "all"
    return f"You can recruit up to {limit}: {first} from regions (you have {held})."


def why_immovable(position: Position, player: str, counts: Counts) -> str:
    """Why these Caballeros cannot leave where they are, or nothing if they can."""
    for place in PLACES:
        if place not in counts:
            continue
        if place == position["king"]:
            return f"Nothing leaves {named(place)}, the king's region."
        if place == CASTILLO:
            return "Caballeros leave the Castillo only in a general scoring."
        there = count(position, player, place)
        if counts[place] > there:
            return f"{player} has {there} in {named(place)}, not {counts[place]}."
    return ""


def check_recruits(position: Position, player: str, counts: Counts, limit: int, key: str) -> None:
    total = sum(counts.values())
    reason = why_immovable(position, player, counts)
    if total > limit:
        reason = f"That recruits {total}, and the card allows {limit}."
    elif not reason and counts.get(PROVINCE, 0) < min(total, count(position, player, PROVINCE)):
        reason = "Regions can be drawn on only once the province is empty."
    if reason:
        raise Illegal(reason, recruits_allowed(position, player, limit), key=key)


def recruit(work: WorkingCopy, player: str, counts: Counts) -> None:
    for source, number in counts.items():
        work.move(player, number, source, COURT)
    work.note("recruit", player, counts=dict(counts), court=work.players[player][COURT])


def check_placing(
    position: Position, player: str, counts: Counts, limit: int, areas: Sequence[str], key: str
) -> None:
    total, court = sum(counts.values()), count(position, player, COURT)
    king = king_region(position)
    barred = [place for place in counts if place not in areas]
    if king in barred:
        reason = f"Nothing enters {named(king)}, the king's region."
    elif barred:
        first = min(barred, key=PLACES.index)
        reason = f"The king is then in {named(king)}, and not next to {named(first)}."
    elif total > limit:
        reason = f"That places {total}, and the card allows {limit}."
    elif total > court:
        reason = f"That places {total}, and your court then has {court}."
    else:
        return
    legal = f"Place up to {min(limit, court)} in {one_of(areas)}."
    raise Illegal(reason, legal if court else f"Write `{key}: none`.", key=key)


def place(work: WorkingCopy, player: str, counts: Counts) -> None:
    for area in PLACES:
        if area in counts:
            work.move(player, counts[area], COURT, area)
    work.note("place", player, counts=dict(counts))


def lose(work: WorkingCopy, player: str, counts: Counts) -> None:
    """Send Caballeros back to the province."""
    counts = {place: number for place, number in counts.items() if number}
    for place, number in counts.items():
        work.move(player, number, place, PROVINCE)
    work.note("lose", player, counts=counts)
