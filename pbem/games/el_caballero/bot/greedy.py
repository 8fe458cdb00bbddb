"""The greedy player, who takes the best immediate gain. The bot is measured against it."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from pbem.engine import Choice, Illegal, Kept, Question
from pbem.games.el_caballero.bot.ideas import Plot
from pbem.games.el_caballero.bot.outlook import Appraisal, Outlook
from pbem.games.el_caballero.play import flow
from pbem.games.el_caballero.play.actions import INCOME, candidates, play
from pbem.games.el_caballero.play.card_actions import grande_move
from pbem.games.el_caballero.play.notation import Action, Cell
from pbem.games.el_caballero.play.piece_actions import PRICES
from pbem.games.el_caballero.play.position import CaballeroCard, Position
from pbem.games.el_caballero.play.turn import Turn
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.setup.components import SIDES


def grab(
    rules: BaseRules, position: Position, question: Question, kept: Kept, rng: Random
) -> Choice:
    """The largest income; in a turn, whatever most raises its pay at a scoring held now."""
    if question.key == "power":
        free = flow.free_power(position, question.player)
        free.sort(key=lambda card: (-rules.box.incomes[card], rng.random()))
        return Choice(question.round, "power", free[: len(rules.seats)])
    turn = flow.begin_turn(rules, position, question.player)
    play(turn, INCOME)
    now = Appraisal(turn, Outlook(rules.seats, turn.player))
    while following := _best_action(now, rng):
        now = Appraisal(following, now.outlook, now.survey)
    return Choice(question.round, "turn", [[action.data() for action, _ in now.turn.done[1:]]])


def _best_action(now: Appraisal, rng: Random) -> Turn | None:
    """The turn after the best action, the cheapest of equals. Only a tile may gain nothing."""
    options = [
        (-gain, price, rng.random(), action)
        for gain, price, action in gains(now)
        if gain > 0 or action.do == "tile"
    ]
    for *_, action in sorted(options):
        turn = now.turn.copy()
        with suppress(Illegal):
            play(turn, action)
            if not turn.ties:
                return turn
    return None


def gains(now: Appraisal) -> Iterator[tuple[float, int, Action]]:
    """Each action that could raise the mover's pay, with its exact gain and its price."""
    turn, board = now.turn, now.turn.board
    plots: dict[Cell, Plot] = {}
    for action in candidates(turn, "tile"):
        if action.at not in plots:
            plots[action.at] = Plot(now, action.at)
        yield plots[action.at].forecast(action.tile).gain, 0, action
    for action in candidates(turn, "card"):
        card = CaballeroCard(turn.player, action.facing, board.box.facings[action.facing])
        gone, price = [], now.number(action.at, card) or 1
        if action.grande:
            left, more = grande_move(turn)
            gone, price = [left] if left and len(board.land_sides(left)) > 1 else [], price + more
        yield now.change(gone, now.holds_of(action.at, card, 0)), price, action
    for action in candidates(turn, "raise"):
        old = board.cards[action.at]
        facing = f"{SIDES[board.land_sides(action.at)[0]]}{action.number}"
        holds = now.holds_of(action.at, old._replace(numbers=board.box.facings[facing]), 0)
        yield now.change([action.at], holds), action.number - now.number(action.at, old), action
    for do in ("buy-ship", "launch-ship", "move-ship", "alcalde"):
        for action in candidates(turn, do):
            area = board.area_at(action.at, action.side)
            gain = area.value
            if do == "alcalde":
                gain *= 2 * area.land
            elif do == "move-ship":
                gain = board.area_at(action.to, action.to_side).value - gain
            yield gain, PRICES[do], action
