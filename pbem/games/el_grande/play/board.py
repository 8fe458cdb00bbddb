"""What a position has on the board and where pieces may go; recruiting, placing and losing."""

from collections.abc import Iterable, Mapping, Sequence

from pbem.engine import Illegal, listing
from pbem.engine.language import joined, later, tr, trc
from pbem.games.el_grande.play.position import Counts, Position, WorkingCopy
from pbem.games.el_grande.setup import components
from pbem.games.el_grande.setup.components import CASTILLO, COURT, NAMES, PLACES, PROVINCE, REGIONS
from pbem.games.el_grande.setup.spellings import quoted, typed

# The open regions, by the king's.
_OPEN = {king: tuple(region for region in REGIONS if region != king) for king in (*REGIONS, None)}
# The court, as its owner is told of it.
YOUR_COURT = "your court"
_WITH_ARTICLE = {
    CASTILLO: later("the Castillo"),
    PROVINCE: later("the province"),
    YOUR_COURT: later("your court"),
}
_LINKED = {
    "in": {
        "region": later("in {region}"),
        CASTILLO: later("in the Castillo"),
        COURT: later("in court"),
        PROVINCE: later("in the province"),
    },
    "from": {
        "region": later("from {region}"),
        CASTILLO: later("from the Castillo"),
        COURT: later("from court"),
        PROVINCE: later("from the province"),
        YOUR_COURT: later("from your court"),
    },
    "to": {
        "region": later("to {region}"),
        CASTILLO: later("to the Castillo"),
        COURT: later("to court"),
        YOUR_COURT: later("to your court"),
    },
}


def king_region(position: Position) -> str:
    assert position["king"], "the set-up has placed the king"
    return position["king"]


def values(position: Position, area: str) -> Sequence[int]:
    """The area's current values: those of a scoreboard on it, or else the printed ones."""
    return position["scoreboards"].get(area) or components.VALUES[area]


def paying(position: Position, area: str) -> Sequence[int]:
    """The current values that count with this many players."""
    return values(position, area)[: len(position["players"]) - 1]


def open_regions(position: Position) -> tuple[str, ...]:
    return _OPEN[position["king"]]


def open_areas(position: Position) -> tuple[str, ...]:
    return (*_OPEN[position["king"]], CASTILLO)


def placing_areas(position: Position) -> tuple[str, ...]:
    """Where placing is allowed: next to the king, and in the Castillo."""
    return (*components.NEIGHBOURS[king_region(position)], CASTILLO)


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


def name_of(place: str) -> str:
    """A place as a label has it."""
    return tr(NAMES[place])


def named(place: str) -> str:
    """A place as the subject of a sentence, or in a list. An order may say it so too."""
    return tr(_WITH_ARTICLE.get(place) or NAMES[place])


def linked(link: str, place: str) -> str:
    """`in Granada`, `from the Castillo`: one phrase, as the link may depend on the place."""
    if place in REGIONS:
        return tr(_LINKED[link]["region"], region=named(place))
    return tr(_LINKED[link][place])


def one_of(places: Iterable[str]) -> str:
    """`Aragón, Valencia or the Castillo`."""
    return listing(map(named, places), "or")


def spread(counts: Mapping[str, int], link: str) -> str:
    """`2 in Granada and 1 in the Castillo`."""
    each = (joined([counts[place], linked(link, place)]) for place in PLACES if place in counts)
    return listing(each) or trc("Caballeros", "none")


def slashed(figures: Sequence[int]) -> str:
    return "/".join(map(str, figures))


def recruit_limit(position: Position, player: str) -> int:
    """What the player's power card brings, or the most that any could if none is played yet."""
    return components.BRINGS[position["players"][player].get("power", 1)]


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
        return tr("Your power card brings no Caballeros to court.")
    regions = holdings(position, player)
    if province >= limit or not regions:
        return tr("You can recruit up to {most} from the province.", most=min(limit, province))
    said = later("You can recruit up to {most}: all from regions (you have {held}).")
    if province:
        said = later(
            "You can recruit up to {most}: first all {province} from the province, "
            "then from regions (you have {held})."
        )
    return tr(said, most=limit, province=province, held=spread(regions, "in"))


def why_immovable(position: Position, player: str, counts: Counts) -> str:
    """Why these Caballeros cannot leave where they are, or nothing if they can."""
    for place in PLACES:
        if place not in counts:
            continue
        if place == position["king"]:
            return tr("Nothing leaves {region}, the king's region.", region=named(place))
        if place == CASTILLO:
            return tr("Caballeros leave the Castillo only in a general scoring.")
        there = count(position, player, place)
        if counts[place] > there:
            said, where = later("{player} has {there} {where}, not {count}."), linked("in", place)
            return tr(said, player=player, there=there, where=where, count=counts[place])
    return ""


def check_recruits(position: Position, player: str, counts: Counts, limit: int, key: str) -> None:
    total = sum(counts.values())
    reason = why_immovable(position, player, counts)
    if total > limit:
        reason = tr("That recruits {total}, and the card allows {most}.", total=total, most=limit)
    elif not reason and counts.get(PROVINCE, 0) < min(total, count(position, player, PROVINCE)):
        reason = tr("Regions can be drawn on only once the province is empty.")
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
        reason = later("Nothing enters {king}, the king's region.")
    elif barred:
        reason = later("The king is then in {king}, and not next to {area}.")
    elif total > limit:
        reason = later("That places {total}, and the card allows {most}.")
    elif total > court:
        reason = later("That places {total}, and your court then has {court}.")
    else:
        return
    area = named(min(barred, key=PLACES.index, default=king))
    reason = tr(reason, king=named(king), area=area, total=total, most=limit, court=court)
    none = tr("Write {line}.", line=quoted(key, typed("none")))
    raise Illegal(reason, how_to_place(min(limit, court), areas) if court else none, key=key)


def how_to_place(most: int, areas: Sequence[str]) -> str:
    return tr("Place up to {most} in {areas}.", most=most, areas=one_of(areas))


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
