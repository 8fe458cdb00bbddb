"""A position as a picture: the map with all that stands on it, the action cards and the players."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import filterfalse, pairwise
from math import hypot
from typing import NamedTuple

from pbem.engine import Json
from pbem.engine.language import joined, later, tr, trn
from pbem.engine.shapes import (
    Area,
    Circle,
    Label,
    Paint,
    Picture,
    Point,
    Polygon,
    Rect,
    Shape,
    Standing,
    View,
)
from pbem.games.common import drawing
from pbem.games.common.drawing import CHANGE, FAINT, INK, LOOKS, MARGIN, SHADE, WHITE, WIDTH
from pbem.games.el_grande.play import board
from pbem.games.el_grande.play.board import name_of
from pbem.games.el_grande.play.cards import takers, title_of
from pbem.games.el_grande.play.position import Position
from pbem.games.el_grande.play.scoring import BONUS, awards, if_scored_now
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import AREAS, BRINGS, CASTILLO, SCORING_ROUNDS
from pbem.games.el_grande.words.events import does

HEIGHT = 790

# The coast is stretched to give five players room.
# Each line is written once, so that neighbours fit exactly. It runs clockwise round the first
# of the two that it parts.
_LINES = {
    ("galicia", "sea"): "36,260 32,232 44,216 30,210 40,190 25,190 32,168 20,170 25,146 10,134"
    " 12,108 27,96 37,80 60,80 68,72 61,60 80,48 92,34 100,42 110,32 124,40 138,54 170,53"
    " 198,55 214,44 226,54",
    ("pais-vasco", "sea"): "226,54 256,58 284,66 312,68 340,57 357,56 380,68 400,59 414,67"
    " 440,73 462,62",
    ("pais-vasco", "france"): "462,62 484,72 490,98",
    ("aragon", "france"): "490,98 518,104 544,118 570,117 584,125 604,118",
    ("cataluna", "france"): "604,118 608,106 646,114 660,128 688,134 712,130 730,136 756,128",
    ("cataluna", "sea"): "756,128 773,144 763,156 772,182 773,220 768,262 754,298 738,326"
    " 706,338 680,346 688,358 660,368",
    ("valencia", "sea"): "660,368 646,392 630,416 622,444 624,470 634,492 652,510 632,528"
    " 606,542 592,560 577,574 570,600",
    ("granada", "sea"): "570,600 575,624 552,634 526,638 506,656 496,684 488,708 470,731"
    " 452,724 432,734 406,730 382,734 352,729 326,727 308,734",
    ("sevilla", "sea"): "308,734 292,743 268,745 257,755 253,768 245,765 232,777 206,764"
    " 188,746 186,733 168,723 168,704 152,684 134,673 108,674",
    ("sevilla", "portugal"): "108,674 102,642 112,612 128,590 115,564 120,534",
    ("castilla-la-nueva", "portugal"): "120,534 133,504 120,482 106,450 128,446 138,418 132,386",
    ("castilla-la-vieja", "portugal"): "132,386 141,360 139,334 154,314 174,292 164,284 166,268",
    ("galicia", "portugal"): "166,268 142,263 122,273 98,267 78,273 68,256 52,254 36,260",
    ("galicia", "pais-vasco"): "226,54 215,88 220,120 211,158 216,198",
    ("galicia", "castilla-la-vieja"): "216,198 200,212 196,242 184,258 166,268",
    ("pais-vasco", "aragon"): "490,98 478,126 479,160 474,202 440,210",
    ("pais-vasco", "castilla-la-vieja"): "440,210 404,203 370,209 334,202 296,208 256,202 216,198",
    ("aragon", "cataluna"): "604,118 610,156 600,190 606,228 602,266 605,300 598,332",
    ("aragon", "valencia"): "598,332 582,355 552,357 526,367 498,368 474,384",
    ("aragon", "castilla-la-nueva"): "474,384 458,376 452,360 432,350",
    ("aragon", "castilla-la-vieja"): "432,350 438,312 429,274 440,242 440,210",
    ("cataluna", "valencia"): "660,368 638,347 614,346 598,332",
    ("castilla-la-vieja", "castilla-la-nueva"): "432,350 402,358 368,354 338,366 304,364"
    " 270,377 236,373 204,387 168,378 132,386",
    ("castilla-la-nueva", "valencia"): "474,384 458,412 461,444 449,474 458,504 454,534",
    ("castilla-la-nueva", "granada"): "454,534 424,528 396,535 364,528 336,536 308,532",
    ("castilla-la-nueva", "sevilla"): "308,532 276,526 246,534 214,527 182,538 150,528 120,534",
    ("sevilla", "granada"): "308,532 316,566 307,602 313,644 303,690 308,734",
    ("granada", "valencia"): "454,534 476,548 494,569 528,572 546,591 570,600",
    ("portugal", "sea"): "108,674 84,690 58,680 24,688 36,654 35,614 40,580 16,578 20,556"
    " 4,550 10,508 24,474 33,428 42,376 45,332 39,292 36,260",
    ("france", "sea"): "462,62 474,42 480,0 780,0 780,54 760,70 750,96 756,128",
}

ISLANDS = (
    "696,418 716,400 734,392 733,403 750,408 742,428 728,437 716,428 713,418 703,424",
    "752,382 768,380 774,394 762,390",
    "664,466 678,455 684,463 673,475",
)

_CASTLE = (
    "596,576 618,576 618,588 634,588 634,576 656,576 656,588 673,588 673,576 695,576 695,588"
    " 712,588 712,576 734,576 734,588 750,588 750,576 772,576 772,616 765,626 765,768 772,782"
    " 596,782 603,768 603,626 596,616"
)


class Site(NamedTuple):
    """Where an area's name is centred. Its values and then its pieces go below."""

    x: int
    y: int
    per_row: int


SITES = {
    "castillo": Site(684, 610, 3),
    "galicia": Site(126, 82, 3),
    "pais-vasco": Site(343, 86, 5),
    "aragon": Site(524, 176, 3),
    "cataluna": Site(686, 158, 3),
    "castilla-la-vieja": Site(302, 234, 5),
    "castilla-la-nueva": Site(294, 402, 5),
    "sevilla": Site(224, 556, 3),
    "granada": Site(396, 556, 3),
    "valencia": Site(541, 392, 3),
}


def points(text: str) -> list[Point]:
    return [(int(x), int(y)) for x, y in [pair.split(",") for pair in text.split()]]


def outline(land: str) -> list[Point]:
    """A region, `portugal` or `france`, clockwise."""
    runs = {}
    for (left, right), text in _LINES.items():
        if land in (left, right):
            run = points(text) if land == left else points(text)[::-1]
            runs[run[0]] = run[1:]
    found = runs.popitem()[1]
    while runs:
        found += runs.pop(found[-1])
    return found


def area_outline(area: str) -> list[Point]:
    return points(_CASTLE) if area == CASTILLO else outline(area)


@cache
def _inner_border(area: str) -> list[Point]:
    """Half of `_BAND` inside the area's outline, which runs clockwise."""
    corners, inner = area_outline(area), []
    for index, (x, y) in enumerate(corners):
        inwards = []
        for (x0, y0), (x1, y1) in pairwise(corners[(index + n) % len(corners)] for n in (-1, 0, 1)):
            length = hypot(x1 - x0, y1 - y0)
            inwards.append(((y0 - y1) / length, (x1 - x0) / length))
        (a, b), (c, d) = inwards
        reach = _BAND / 2 / max(1 + a * c + b * d, 0.5)
        inner.append((x + (a + c) * reach, y + (b + d) * reach))
    return inner


_BAND = 9
_TIED = Paint(stroke="#987", width=_BAND - 2, dash=9)
_SEA = "#9cd"
_ABROAD = Paint("#d9dad2", "#8ab")
_BORDER = "#753"
_PLAIN, _PLACING, _ROYAL = "#f3e2b8", "#c5e3a0", "#d5bdec"
_CROWN = ((-10, 8), (-12, -6), (-5, 0), (0, -10), (5, 0), (12, -6), (10, 8))
_ARROW = ((-4, -10), (4, -10), (4, -1), (10, -1), (0, 10), (-10, -1), (-4, -1))
_PITCH = 50
_TOKEN = 19


class _Party(NamedTuple):
    """One player's pieces in one area."""

    seat: int
    caballeros: int
    change: int
    grande: bool
    grande_came: bool


class _Spot(NamedTuple):
    """Where a token stands. Its flag is above it, or to the left (-1) or right (1) of it."""

    x: float
    y: float
    side: int


def crown(x: float, y: float, radius: float) -> Shape:
    return drawing.figure(_CROWN, x, y, radius, Paint(drawing.GOLD, INK))


def arrow(x: float, y: float) -> Shape:
    return drawing.figure(_ARROW, x, y, 11, Paint("#262"))


def spain(
    rules: BaseRules, position: Position, before: Position | None, top: float, *, running: bool
) -> list[Shape]:
    def land(corners: Iterable[Point], paint: Paint) -> Shape:
        return Polygon([(x, y + top) for x, y in corners], paint)

    king = position["king"]
    placing = board.placing_areas(position) if king and running else ()
    fills = dict.fromkeys(AREAS, _PLAIN) | dict.fromkeys(placing, _PLACING) | {king: _ROYAL}
    shapes: list[Shape] = [
        Rect(0, top, WIDTH, HEIGHT, Paint(_SEA)),
        *[land(outline(country), _ABROAD) for country in ("portugal", "france")],
        *[land(points(island), _ABROAD) for island in ISLANDS],
        Label(630, top + 56, tr("France"), 20, "#776", bold=False),
        Label(73, top + 506, tr("Portugal"), 20, "#776", bold=False),
    ]
    for area in sorted(AREAS, key=fills.__getitem__):
        shapes.append(land(area_outline(area), Paint(fills[area])))
    for area in filterfalse(rules.hides, AREAS):
        if counts := position["board"].get(area):
            seat = drawing.leader(rules.seats, counts)
            band = _TIED if seat is None else Paint(stroke=LOOKS[seat].colour, width=_BAND)
            shapes.append(land(_inner_border(area), band))
    shapes += [land(area_outline(area), Paint("", _BORDER, 3)) for area in AREAS]
    then = before or position
    signs: list[Shape] = []
    for area, site in SITES.items():
        x, y = site.x, site.y + round(top)
        signs.append(Label(x, y, name_of(area), 23, INK))
        room_for_sign = 18 if area in (king, *placing) else 0
        signs += _values(position, then, area, x + room_for_sign, y + 27)
        if area == king:
            if then["king"] != king:
                halo = Paint(stroke=CHANGE, width=8)
                shapes.append(drawing.figure(_CROWN, x - 40, y + 28, 14, halo))
            signs.append(crown(x - 40, y + 28, 14))
        elif area in placing:
            signs.append(arrow(x - 36, y + 27))
        if rules.hides(area):
            signs.append(Label(x, y + 92, tr("hidden"), 24, FAINT, bold=False))
    stands = _stands(rules, position, then, top)
    return shapes + drawing.layered(drawing.alike(signs)) + _pieces(stands.values())


def _stands(
    rules: BaseRules, position: Position, before: Position, top: float
) -> dict[str, tuple[_Party, _Spot]]:
    """Each token, by the tap that picks up one of its Caballeros."""
    stands = {}
    for area in filterfalse(rules.hides, AREAS):
        parties, (x, y, per_row) = _parties(rules, position, before, area), SITES[area]
        spots = _spots(len(parties), x, y + top + 80, per_row)
        for party, spot in zip(parties, spots, strict=True):
            stands[f"piece:{area}:{rules.seats[party.seat]}"] = party, spot
    return stands


def _area(rules: BaseRules, position: Position, area: str) -> Area:
    shapes = [Polygon([(x, y + drawing.HEADER) for x, y in area_outline(area)], Paint())]
    notes = [tr("It pays {figures}.", figures=board.slashed(board.paying(position, area)))]
    if rules.hides(area):
        notes.append(tr("Who is in it is hidden."))
        return Area(area, name_of(area), joined(notes), [], shapes)
    if area == position["king"]:
        notes.append(tr("The king adds {n} for a sole leader.", n=BONUS))
    standings = []
    for award in awards(position, area):
        if award.home:
            notes.append(tr("{player}'s Grande adds {n}.", player=award.player, n=BONUS))
        colour = LOOKS[rules.seats.index(award.player)].colour
        strength = trn("{count} Caballero", "{count} Caballeros", award.caballeros)
        standings.append(Standing(award.player, colour, strength, award.points))
    return Area(area, name_of(area), " ".join(notes), standings, shapes)


def _values(position: Position, before: Position, area: str, x: float, y: float) -> list[Shape]:
    """The values that count with this many players; a scoreboard's are on a dark plate."""
    text = board.slashed(board.paying(position, area))
    scoreboard = position["scoreboards"].get(area)
    edge = CHANGE if scoreboard != before["scoreboards"].get(area) else ""
    fill, ink = (INK, drawing.GOLD) if scoreboard else (WHITE, INK)
    return [Rect(x - 35, y - 13, 70, 26, Paint(fill, edge, 4), 7), Label(x, y, text, 23, ink)]


def _parties(rules: BaseRules, position: Position, before: Position, area: str) -> list[_Party]:
    """The players in an area, strongest first, and any who just left, to show their loss."""
    parties = []
    for seat, name in enumerate(rules.seats):
        now, then = board.count(position, name, area), board.count(before, name, area)
        grande = position["players"][name]["home"] == area
        came = grande and before["players"][name]["home"] != area
        if now or then or grande:
            parties.append(_Party(seat, now, now - then, grande, came))
    return sorted(parties, key=lambda party: -party.caballeros)


def _spots(count: int, centre: float, top: float, per_row: int) -> Iterator[_Spot]:
    abreast = min(per_row, count)
    for column in range(abreast):
        yield _Spot(centre + (column - (abreast - 1) / 2) * _PITCH, top, 0)
    # Above a second row are the badges of the first, so its flags fly outwards.
    for side in (-1, 1)[: count - abreast]:
        yield _Spot(centre + side * _PITCH / 2, top + 54, side)


def _pieces(stands: Iterable[tuple[_Party, _Spot]]) -> list[Shape]:
    flags: list[Shape] = []
    tokens: list[Shape] = []
    badges: list[Shape] = []
    for (seat, caballeros, change, grande, grande_came), (x, y, side) in stands:
        if grande:
            place = (x + 26 * side, y - 7) if side else (x - 1, y - 26)
            colour = CHANGE if grande_came else LOOKS[seat].colour
            flags.append(drawing.flag(*place, 12, colour, side or 1))
        tokens.append(drawing.mark(seat, x, y, _TOKEN))
        tokens.append(Label(x, y, str(caballeros), 26 if caballeros < 10 else 22, LOOKS[seat].ink))
        if change:
            badges += drawing.badge(x, y + 22, change)
    return drawing.alike(flags) + drawing.layered(drawing.alike(tokens)) + drawing.layered(badges)


_CARD = 62
_SIGNS: dict[str, drawing.Icon] = {
    later("king"): lambda x, y: crown(x, y, 11),
    later("placing"): arrow,
    later("Grande"): lambda x, y: drawing.flag(x, y, 11, WHITE),
    later("leader"): lambda x, y: Rect(x - 9, y - 8, 18, 16, Paint("", LOOKS[0].colour, 6)),
    later("tied"): lambda x, y: Rect(x - 9, y - 8, 18, 16, _TIED._replace(width=5, dash=5)),
}


def draw(rules: BaseRules, position: Position, view: View) -> Picture:
    """The picture, with what differs from `view.before` marked, except in a hidden Castillo."""
    before: Json = view.before if view.before and view.before["king"] else None
    sheet = drawing.Sheet(rules, position, SCORING_ROUNDS, view)
    if view.board:
        sheet.shapes += spain(rules, position, before, sheet.y, running=sheet.running)
        sheet.y += HEIGHT
    if view.key:
        sheet.key({tr(text): sign for text, sign in _SIGNS.items()})
    if view.cards and view.card_texts and sheet.running:
        _cards(sheet, rules, position, before)
    if view.players:
        gains = if_scored_now(rules, position)
        rows = {seat: _row(rules, position, seat, gains[seat]) for seat in rules.seats}
        sheet.players(rows, BRINGS, tr("Regions now") if rules.hides(CASTILLO) else "")
    if not (view.board and view.areas):
        return sheet.picture()
    sheet.areas = [_area(rules, position, area) for area in AREAS]
    stands = _stands(rules, position, before or position, drawing.HEADER)
    pieces = {tap: Circle(x, y, _PITCH / 2, Paint()) for tap, (_, (x, y, _)) in stands.items()}
    return sheet.picture()._replace(pieces=pieces)


def _cards(
    sheet: drawing.Sheet, rules: BaseRules, position: Position, before: Position | None
) -> None:
    earlier = taken_by = takers(position)
    if before:
        earlier = takers(before) if before["round"] == position["round"] else {}
    shapes: list[Shape] = []
    for stack, card in enumerate(position["cards"], 1):
        top, middle = sheet.y, sheet.y + _CARD / 2 - 2
        taken = stack in taken_by
        paint = Paint(SHADE) if taken else Paint(WHITE, FAINT)
        if taken and stack not in earlier:
            paint = Paint(SHADE, CHANGE, 3)
        ink = FAINT if taken else INK
        shapes += [
            Rect(MARGIN, top, WIDTH - 2 * MARGIN, _CARD - 5, paint, 8),
            Label(44, middle, str(stack), 36, ink),
            Label(72, middle - 12, title_of(card), 23, ink, "start"),
        ]
        if taken:
            seat = rules.seats.index(taken_by[stack])
            by = tr("taken by")
            after = 72 + round(drawing.text_width(by, 20))
            shapes += [
                Label(72, middle + 14, by, 20, FAINT, "start", bold=False),
                drawing.name_label(seat, rules.seats[seat], after, middle + 14, 20, 500),
                drawing.mark(seat, WIDTH - 48, middle, 18),
            ]
        else:
            shapes.append(Label(72, middle + 14, does(rules, card), 20, FAINT, "start", bold=False))
        sheet.y += _CARD
    sheet.shapes += drawing.layered(shapes)


def _row(rules: BaseRules, position: Position, seat: str, gain: int) -> drawing.PlayerRow:
    player = position["players"][seat]
    notes = []
    if vetoes := player.get("vetoes"):
        lapses = "/".join(str(rules.veto_lapses(taken)) for taken in vetoes)
        notes.append(tr("veto to round {round}", round=lapses))
    if returned := player.get("returned"):
        notes.append(tr("+{n} secret", n=len(returned)))
    stocks = {tr("Court"): player["court"], tr("Province"): player["province"]}
    return drawing.PlayerRow(stocks, player["hand"], player.get("power"), notes, gain)
