"""The scores over a game. Players differ by colour, by dashes and by the marks on their lines."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby

from pbem.engine.shapes import Label, Line, Paint, Picture, Point, Rect, Shape
from pbem.record.replay import Moment
from pbem.reports.media.svg import to_svg
from pbem.reports.pictures import player_mark

_WIDTH, _HEIGHT = 480, 270
_LEFT, _RIGHT, _TOP, _BOTTOM = 42, 464, 16, 236
_PAPER, _GRID, _FAINT, _INK = "#fbf6e9", "#e2d7bc", "#654", "#221"
_DASHES = (0, 12, 3, 7, 20, 5)
_MARKS_A_LINE = 4


def chart(moments: Sequence[Moment]) -> str:
    """SVG, with a cursor that stands at the last step and that a script may move."""
    scores = [list(moment.rules.scores(moment.position).values()) for moment in moments]
    ticks = _ticks(min(map(min, scores)), max(map(max, scores)))
    last = max(len(moments) - 1, 1)

    def at(step: float, points: int) -> Point:
        height = (points - ticks[0]) / (ticks[-1] - ticks[0])
        return _LEFT + (_RIGHT - _LEFT) * step / last, _BOTTOM - (_BOTTOM - _TOP) * height

    shapes: list[Shape] = [Rect(0, 0, _WIDTH, _HEIGHT, Paint(_PAPER))]
    for tick in ticks:
        shapes.append(Line([at(0, tick), at(last, tick)], Paint("", _GRID, 1)))
        shapes.append(Label(_LEFT - 10, at(0, tick)[1], str(tick), 15, _FAINT, "end", bold=False))
    for round, first, beyond in _rounds(moments):
        left, right = at(first, 0)[0], at(min(beyond, last), 0)[0]
        shapes.append(Line([(left, _TOP), (left, _BOTTOM + 8)], Paint("", _GRID, 1)))
        shapes.append(Label((left + right) / 2, _BOTTOM + 19, str(round), 15, _FAINT, bold=False))
    marks: list[Shape] = []
    seats = len(scores[0])
    for seat in range(seats):
        points = [at(step, row[seat]) for step, row in enumerate(scores)]
        shapes += _line(seat, _corners(points))
        # Staggered, so that lines which run together still show every player's mark.
        shares = ((n + (seat + 1) / (seats + 1)) / _MARKS_A_LINE for n in range(_MARKS_A_LINE))
        steps = {int(share * (len(points) - 1)) for share in shares} | {len(points) - 1}
        marks += [player_mark(seat, *points[step], 6) for step in sorted(steps)]
    svg = to_svg(Picture(_WIDTH, _HEIGHT, "The scores, round by round", shapes + marks))
    cursor = (
        f'<path id="cursor" d="M{_RIGHT} {_TOP - 8}V{_BOTTOM + 8}" stroke="#b0a" '
        f'data-span="{_RIGHT - _LEFT}"/>'
    )
    return svg.replace("</svg>", f"{cursor}</svg>")


def sample(seat: int) -> str:
    """A piece of a player's line, for the legend."""
    paper = Rect(0, 0, 64, 24, Paint(_PAPER), 6)
    shapes = [paper, *_line(seat, [(4, 12), (60, 12)]), player_mark(seat, 32, 12, 7)]
    return to_svg(Picture(64, 24, f"The line of player {seat + 1}", shapes))


def _line(seat: int, points: Sequence[Point]) -> list[Shape]:
    """A dark edge keeps the pale colours visible on paper."""
    colour, dash = player_mark(seat, 0, 0, 1).paint.fill, _DASHES[seat % len(_DASHES)]
    return [Line(points, Paint("", _INK, 3.4, dash)), Line(points, Paint("", colour, 2.4, dash))]


def _corners(points: Sequence[Point]) -> list[Point]:
    """Of a level stretch, only its two ends."""
    stretches = [list(run) for _, run in groupby(points, lambda point: point[1])]
    return [point for run in stretches for point in dict.fromkeys((run[0], run[-1]))]


def _ticks(lowest: int, highest: int) -> range:
    lowest, highest = min(lowest, 0), max(highest, 10)
    gaps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    gap = next(gap for gap in gaps if highest - lowest <= 7 * gap)
    return range(lowest // gap * gap, highest + gap, gap)


def _rounds(moments: Sequence[Moment]) -> Iterator[tuple[int, int, int]]:
    """Each round, its first step, and the first step after it."""
    for round, run in groupby(moments, lambda moment: moment.position["round"]):
        steps = [moment.entry["step"] for moment in run]
        yield round, steps[0], steps[-1] + 1
