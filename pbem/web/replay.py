"""A game's replay page. Without its script it shows the last step; the script adds the others."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from pbem.engine import Block, Text
from pbem.engine.shapes import Picture
from pbem.record.entries import STEPS
from pbem.record.game import Game
from pbem.record.replay import Moment, moments_of
from pbem.record.verify import Verification, verify
from pbem.reports import status
from pbem.reports.findings import not_verified, verified
from pbem.reports.media.html import to_html
from pbem.reports.media.svg import to_svg
from pbem.reports.pictures import picture_of
from pbem.reports.story import story
from pbem.web.chart import chart, sample
from pbem.web.templating import render


class _Told(NamedTuple):
    number: int
    round: int
    story: list[Block]


class _Frame(NamedTuple):
    """One step as it is shown. It holds no position as data, since that may have hidden totals."""

    label: str
    scores: list[int]
    board: Markup
    position: Markup


def replay_page(game: Game, findings: Verification) -> str:
    """The page shows only the steps that `verify` proved."""
    record = game.record[: _proved(game, findings)]
    moments = list(moments_of(game.rule_set, record)) if record else []
    sound = not findings.problems
    pictures = (picture_of(moments[: n + 1], game if sound else None) for n in range(len(moments)))
    frames = list(map(_frame, moments, pictures))
    steps = [_step(game, moment) for moment in moments]
    seats = moments[-1].rules.seats if moments else ()
    return render(
        "replay.html",
        game=game,
        verified=sound,
        standing=_standing(game) if sound else [],
        scorings={m.entry["step"]: points for m in moments if (points := _scored(m))},
        found=verified(game, findings) if sound else not_verified(game, findings, len(moments)),
        frames=frames,
        packed=_packed(frames),
        steps=steps,
        chart=Markup(chart(moments) if moments else ""),
        legend=[(name, Markup(sample(seat))) for seat, name in enumerate(seats)],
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


def _frame(moment: Moment, picture: Picture | None) -> _Frame:
    rules, position = moment.rules, moment.position
    scores = list(rules.scores(position).values())
    board = Markup(to_svg(picture) if picture else "")
    # A scoring leaves a position of the next round, but belongs to the one that it ends.
    label = (
        f"Round {moment.before['round']}, scoring"
        if _scored(moment)
        else f"Round {position['round']}"
    )
    return _Frame(label, scores, board, Markup(to_html(rules.show(position))))


def _step(game: Game, moment: Moment) -> _Told:
    told: list[Block] = story(game, [moment]) or [Text("Nothing changes in public.")]
    return _Told(moment.entry["step"], moment.before["round"], told)


def _packed(frames: Sequence[_Frame]) -> Markup:
    """JSON that no text can break out of. Most lines recur at every step, and are kept once."""
    lines: dict[str, int] = {}

    def numbers(markup: str) -> list[int]:
        return [lines.setdefault(line, len(lines)) for line in markup.splitlines()]

    steps = [
        frame._asdict() | {"board": numbers(frame.board), "position": numbers(frame.position)}
        for frame in frames
    ]
    packed = {"steps": steps, "lines": [*lines]}
    data = json.dumps(packed, ensure_ascii=False, separators=(",", ":"))
    return Markup(data.replace("</", "<\\/").replace("<!", "\\u003c!"))


def state(game: Game) -> str:
    if game.is_over and game.rules().need(game.position) is not None:
        ended = f"Ended early, in round {game.position['round']}"
        scored = any(game.rules().scores(game.position).values())
        return f"{ended}: {status.result(game)}." if scored else f"{ended}, before anyone scored."
    if game.is_over:
        return f"{status.result(game)}."
    awaited = status.awaited(game)
    if game.data["status"] == "joining":
        return f"Waiting for {awaited} to join."
    return f"Round {game.position['round']}: waiting for {awaited}."
