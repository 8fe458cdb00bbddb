"""Random legal answers."""

from contextlib import suppress
from random import Random

from pbem.engine import Choice, Illegal, Kept, Question
from pbem.games.el_caballero.play import flow
from pbem.games.el_caballero.play.actions import INCOME, candidates, finish, play
from pbem.games.el_caballero.play.notation import KINDS, Action
from pbem.games.el_caballero.play.position import Position
from pbem.games.el_caballero.play.turn import Turn
from pbem.games.el_caballero.setup.base import BaseRules

# Cards come most often, since every other piece needs one on the board.
_KINDS = (*KINDS, "card", "card", "card", "tile")
_MOST_TRIES = 12


def sample(
    rules: BaseRules, position: Position, question: Question, kept: Kept, rng: Random
) -> Choice:
    if question.key == "power":
        free = flow.free_power(position, question.player)
        return Choice(question.round, "power", rng.sample(free, rng.randint(1, min(3, len(free)))))
    start = flow.begin_turn(rules, position, question.player)
    alternatives = [random_turn(start, rng)]
    if rng.random() < 0.1:
        # A first choice that is cut short, and so may or may not be legal.
        alternatives.insert(0, random_turn(start, rng)[:-1])
    value = [[action.data() for action in actions] for actions in alternatives]
    return Choice(question.round, "turn", value)


def random_turn(start: Turn, rng: Random) -> list[Action]:
    """The actions of a legal turn. `start` is left as it is."""
    while True:
        turn = start.copy()
        unwritten = rng.random() < 0.7
        if unwritten:
            play(turn, INCOME)
        for do in rng.choices(_KINDS, k=rng.randint(0, _MOST_TRIES)):
            _try(turn, "card" if turn.ties else do, rng)
        for do in ("income", *["tile"] * turn.tiles_owed):
            _try(turn, do, rng)
        with suppress(Illegal):
            finish(turn)
            return [action for action, _ in turn.done[unwritten:]]


def _try(turn: Turn, do: str, rng: Random) -> None:
    if actions := candidates(turn, do):
        with suppress(Illegal):
            play(turn, rng.choice(actions))
