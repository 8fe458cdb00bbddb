"""The picture that goes with a stretch of the record."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.engine.shapes import Circle, Picture, Polygon, View
from pbem.games.common.drawing import LOOKS, mark
from pbem.record.game import Game
from pbem.record.replay import Moment

_WHOLE = View()


def picture_of(
    moments: Sequence[Moment], game: Game | None = None, view: View = _WHOLE
) -> Picture | None:
    """The board after the last of these moments, with the last move among them marked.

    If they reach the last step of `game`, only those whom it still awaits are "to play".
    """
    last = moments[-1]
    changes = (m.before for m in reversed(moments) if m.entry["type"] in ("move", "undo", "amend"))
    view = replace(view, before=view.before or next(changes, None))
    if game and last.entry["step"] == game.step:
        awaited = [wait["player"] for wait in game.data["waiting"]]
        view = replace(view, awaited=awaited, ended=game.data["status"] == "over")
    return last.rules.draw_view(last.position, view)


def player_mark(seat: int, x: float, y: float, radius: float) -> Circle | Polygon:
    """The sign that the boards give a seat. At a larger table than theirs, the signs repeat."""
    return mark(seat % len(LOOKS), x, y, radius)
