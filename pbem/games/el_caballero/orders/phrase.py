"""Writing choices as the lines of an order, and saying how a line is written."""

from collections.abc import Sequence

from pbem.engine import Choice
from pbem.engine.language import later
from pbem.games.common import power
from pbem.games.common.fallbacks import numbered
from pbem.games.el_caballero.play.notation import Action, write_turn

TURN_USAGE = later(
    "Write the actions in order, with semicolons between them, as in "
    "`tile 1,0 WWLLg; card 2,0 W4; buy ship 2,0 N`."
)


def phrase(choices: Sequence[Choice], round: int) -> dict[str, str]:
    lines: dict[str, str] = {}
    for choice in choices:
        if choice.key == "power":
            lines |= power.phrase(choice, round)
            continue
        for index, actions in enumerate(choice.value):
            lines[numbered("turn", index)] = write_turn(map(Action.from_data, actions))
    return lines
