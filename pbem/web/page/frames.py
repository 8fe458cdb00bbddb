"""Beats as JSON, for static/page/beats.js, on the player's page and on the replay site."""

from collections.abc import Sequence

from pbem.engine import Json, Position, Rules, Text
from pbem.engine.beats import Beat
from pbem.engine.language import tr
from pbem.engine.names import victory
from pbem.engine.shapes import Picture, Shape, View
from pbem.games.common.drawing import LOOKS, mark
from pbem.reports.media.html import to_html
from pbem.reports.media.svg import to_svg


def cast(rules: Rules) -> list[Json]:
    """The players, with how each looks."""
    looks = ((name, seat % len(LOOKS)) for seat, name in enumerate(rules.seats))
    return [
        {"name": name, "colour": LOOKS[n].colour, "ink": LOOKS[n].ink}
        | {"mark": _svg([mark(n, 15, 15, 11)])}
        for name, n in looks
    ]


def ending(rules: Rules, position: Position) -> Beat:
    winners = rules.winners(position)
    told = victory(winners, rules.scores(position)[winners[0]])
    return Beat(tr("Game over"), [Text(f"{told}.")], position)


def frame(rules: Rules, beat: Beat, before: Position | None, *, last: bool = False) -> Json:
    """What differs from `before` is marked. `last` is for the `ending`."""
    ended = last and rules.need(beat.position) is not None
    view = View(before=before, ended=ended, key=False, cards=False, players=False, areas=True)
    picture = rules.draw_view(beat.position, view)
    return {
        "title": beat.title,
        "player": beat.player,
        "told": to_html(beat.told),
        "board": to_svg(picture) if picture else "",
        "flights": [[_svg(f.shapes), f.source, f.target, _svg(f.cover)] for f in beat.flights],
        "areas": beat.areas,
        "payouts": beat.payouts,
        "scores": [*rules.scores(beat.position).values()],
        "winners": rules.winners(beat.position) if last else [],
    }


def _svg(shapes: Sequence[Shape]) -> str:
    return to_svg(Picture(30, 30, "", shapes)) if shapes else ""
