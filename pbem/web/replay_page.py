"""A game's replay page. Without its script it shows the last step; the script adds the others."""

import json
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import NamedTuple

from markupsafe import Markup

from pbem.engine import Block, Json, Text
from pbem.engine.beats import Beat
from pbem.engine.language import language, tr
from pbem.engine.shapes import Label, Line, Paint, Picture, Point, Rect, Shape, View
from pbem.record.entries import STEPS
from pbem.record.game import Game
from pbem.record.replay import Moment, given_to, moments_of
from pbem.record.verify import Verification, verify
from pbem.reports import status
from pbem.reports.findings import not_verified, verified
from pbem.reports.media.html import to_html
from pbem.reports.media.svg import to_svg
from pbem.reports.status import picture_of, player_mark
from pbem.reports.story import story
from pbem.web.page.calls import WEB
from pbem.web.page.frames import cast, ending, frame
from pbem.web.templating import render, words

# The chart of the scores. Players differ by colour, by dashes and by the marks on their lines.
_WIDTH, _HEIGHT = 480, 270
_LEFT, _RIGHT, _TOP, _BOTTOM = 42, 464, 16, 236
_PAPER, _GRID, _FAINT, _INK = "#fbf6e9", "#e2d7bc", "#654", "#221"
_DASHES = (0, 12, 3, 7, 20, 5)
_MARKS_A_LINE = 4


class _Told(NamedTuple):
    number: int
    round: int
    story: list[Block]


def replay_pages(game: Game, findings: Verification, languages: Sequence[str]) -> Iterator[str]:
    """One in each language. They show only the steps that `verify` proved, and its own words."""
    record = game.record[: _proved(game, findings)]
    moments = list(moments_of(game.rule_set, record)) if record else []
    sound = not findings.problems
    found = verified(game, findings) if sound else not_verified(game, findings, len(moments))
    for code in languages:
        with game.rule_set.speaking(code, WEB):
            page = _page(game, moments, sound, found=found, languages=languages)
        yield page


def _page(game: Game, moments: Sequence[Moment], sound: bool, **more: object) -> str:
    present = game if sound else None
    shown = [_shown(game, moments[: n + 1], present) for n in range(len(moments))]
    steps = [_step(game, moment) for moment in moments]
    seats = moments[-1].rules.seats if moments else ()
    return render(
        "replay.html",
        game=game,
        verified=sound,
        standing=_standing(game) if sound else [],
        scorings={m.entry["step"]: points for m in moments if (points := _scored(m))},
        **more,
        shown=shown,
        packed=_packed(shown, cast(moments[-1].rules) if moments else []),
        steps=steps,
        chart=Markup(_chart(moments) if moments else ""),
        legend=[(name, Markup(_sample(seat))) for seat, name in enumerate(seats)],
    )


def _standing(game: Game) -> list[Block]:
    """The result, or else who is awaited for what and by when."""
    return [Text(state(game))] if game.is_over else status.waiting(game)


def _scored(moment: Moment) -> int:
    """The points that all players together won by the rules in this step."""
    if moment.entry["type"] not in STEPS:
        return 0
    before, after = (moment.rules.scores(each) for each in (moment.before, moment.position))
    return sum(max(after[name] - before[name], 0) for name in after)


def _proved(game: Game, findings: Verification) -> int:
    """How many steps hold. `verify` may stop at a late fault before it has played early steps."""
    path = findings.problems[0].path if findings.problems else ()
    if path[:2] in (("id",), ("record", 0)):
        return 0
    if path[:1] != ("record",):
        return len(game.record)
    shorter = game._replace(data={**game.data, "record": game.record[: int(path[1])]})
    return _proved(shorter, verify(shorter))


def _shown(game: Game, moments: Sequence[Moment], present: Game | None) -> Json:
    """The last of these steps. It holds no position as data, since that may have hidden totals."""
    entry, _, before, position, rules = moment = moments[-1]
    beats = [*rules.beats(before, given_to(entry))] if entry["type"] in STEPS else []
    label = tr("Round {round}", round=before["round"])
    beats = beats or [Beat(label, _step(game, moment).story, position)]
    earlier = [before, *(beat.position for beat in beats)]
    frames = [frame(rules, beat, then) for beat, then in zip(beats, earlier, strict=False)]
    if present and present.is_over and entry["step"] == present.step:
        frames.append(frame(rules, ending(rules, position), None, last=True))
    hands = picture_of(moments, present, View(board=False))
    return {
        # A scoring leaves a position of the next round, but belongs to the one that it ends.
        "label": tr("Round {round}, scoring", round=before["round"]) if _scored(moment) else label,
        "frames": frames,
        "hands": to_svg(hands) if hands else "",
        "position": to_html(rules.show(position)),
    }


def _step(game: Game, moment: Moment) -> _Told:
    told: list[Block] = story(game, [moment]) or [Text(tr("Nothing changes in public."))]
    return _Told(moment.entry["step"], moment.before["round"], told)


def _packed(shown: Sequence[Json], actors: Json) -> Markup:
    """JSON that no text can break out of. Most lines recur at every step, and are kept once."""
    lines: dict[str, int] = {}

    def numbered(parts: Json, *keys: str) -> Json:
        split = {key: parts[key].splitlines() for key in keys}
        return parts | {k: [lines.setdefault(x, len(lines)) for x in split[k]] for k in keys}

    steps = [
        numbered(step, "hands", "position")
        | {"frames": [numbered(each, "board") for each in step["frames"]]}
        for step in shown
    ]
    packed = {"steps": steps, "cast": actors, "lines": [*lines], "words": words(language())}
    data = json.dumps(packed, ensure_ascii=False, separators=(",", ":"))
    return Markup(data.replace("</", "<\\/").replace("<!", "\\u003c!"))


def state(game: Game) -> str:
    round = game.position["round"]
    if game.is_over and game.rules().need(game.position) is not None:
        if not any(game.rules().scores(game.position).values()):
            return tr("Ended early, in round {round}, before anyone scored.", round=round)
        result = status.result(game)
        return tr("Ended early, in round {round}: {result}.", round=round, result=result)
    if game.is_over:
        return f"{status.result(game)}."
    awaited = status.awaited(game)
    if game.data["status"] == "joining":
        return tr("Waiting for {players} to join.", players=awaited)
    return tr("Round {round}: waiting for {players}.", round=round, players=awaited)


def _chart(moments: Sequence[Moment]) -> str:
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
    svg = to_svg(Picture(_WIDTH, _HEIGHT, tr("The scores, round by round"), shapes + marks))
    cursor = (
        f'<path id="cursor" d="M{_RIGHT} {_TOP - 8}V{_BOTTOM + 8}" stroke="#b0a" '
        f'data-span="{_RIGHT - _LEFT}"/>'
    )
    return svg.replace("</svg>", f"{cursor}</svg>")


def _sample(seat: int) -> str:
    """A piece of a player's line, for the legend."""
    paper = Rect(0, 0, 64, 24, Paint(_PAPER), 6)
    shapes = [paper, *_line(seat, [(4, 12), (60, 12)]), player_mark(seat, 32, 12, 7)]
    return to_svg(Picture(64, 24, tr("The line of player {n}", n=seat + 1), shapes))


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
