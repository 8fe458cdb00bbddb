"""Checking a choice: `vet` when it arrives, and `check` when its question is open."""

from collections import Counter
from collections.abc import Sequence

from pbem.engine import Choice, Illegal, Json, Kept, Question
from pbem.engine.language import joined, later, tr
from pbem.games.common import power
from pbem.games.el_caballero.play import actions, flow
from pbem.games.el_caballero.play.notation import Action, turn_key
from pbem.games.el_caballero.play.position import Position
from pbem.games.el_caballero.play.turn import (
    LIMITS,
    TILE_DUTY,
    Limit,
    Turn,
    limit_of,
    needless,
    offer,
)
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.setup.components import TWO_TILE_POWER, Box, tile_name

_ALWAYS = LIMITS | {"tile": Limit(2, TILE_DUTY)}


def check(
    rules: BaseRules, position: Position, question: Question, choice: Choice, kept: Kept | None
) -> list[str]:
    if choice.key == "power":
        taken = position["played"].values() if rules.options["power"] == "open" else ()
        power.check(choice.value, position["players"][question.player]["hand"], taken)
        return []
    return _check_turn(flow.begin_turn(rules, position, question.player), choice.value)


def _check_turn(start: Turn, turns: Json) -> list[str]:
    _, passed_over = actions.play_first_legal(start, turns)
    remark = later("`{key}` is illegal and is passed over. {why}")
    return [tr(remark, key=turn_key(n), why=str(error)) for n, error in enumerate(passed_over)]


def vet(
    rules: BaseRules, position: Position, player: str, choice: Choice, kept: Kept | None
) -> list[str]:
    this_round = choice.round == position["round"]
    card = position["played"].get(player) if this_round else None
    if choice.key == "power":
        hand = position["players"][player]["hand"]
        power.vet(choice.value, [*hand, card] if card else hand)
        return []
    movers = flow.movers(position)
    if this_round and movers[:1] == [player]:
        # It is due, and `check` has more to say than can be said here.
        return []
    if this_round and "power" not in position["steps"] and player not in movers:
        reason = tr("You have had your turn in round {round}.", round=choice.round)
        legal = tr("A turn for a later round needs that round's number in `round:`.")
        raise Illegal(reason, legal, key="turn", discreet=True)
    faults = [_never_legal(rules.box, list(map(Action.from_data, turn))) for turn in choice.value]
    if all(faults):
        raise actions.refusal([fault for fault in faults if fault])
    remarks = [
        tr("`{key}` can never be played. {why}", key=turn_key(index), why=str(fault))
        for index, fault in enumerate(faults)
        if fault
    ]
    if this_round and position["steps"][0] not in flow.OPENING[:2]:
        remarks += _warn_if_illegal_now(rules, position, player, choice.value)
    return remarks


def _never_legal(box: Box, turn: Sequence[Action]) -> Illegal | None:
    """What is wrong with a turn on any board."""
    made: Counter[str] = Counter()
    for index, action in enumerate(turn):
        limit = limit_of(action.do)
        made[limit] += 1
        try:
            actions.check_edition(box, action)
            if limit in _ALWAYS and made[limit] > _ALWAYS[limit].most:
                raise needless(_ALWAYS[limit].rule)
            if action.tile and tile_name(action.tile) not in box.tiles:
                reason = later("This game has no tile {tile}, however it is turned (C2).")
                legal = offer(later("Its tiles are {items}."), sorted(box.tiles))
                raise Illegal(tr(reason, tile=action.tile), legal)
        except Illegal as error:
            return actions.naming_action(error, turn, index)
    return None


def _warn_if_illegal_now(
    rules: BaseRules, position: Position, player: str, value: Json
) -> list[str]:
    """A warning if a turn sent ahead would be illegal now, with any card that it may get."""
    board, card = rules.board(position), position["played"].get(player)
    cards = [card] if card else flow.free_power(position, player)
    two_tiles = sum(data["do"] == "tile" for data in value[0]) > 1
    # The card that suits it best comes first, since only the first error is reported.
    cards.sort(key=lambda card: ((card == TWO_TILE_POWER) != two_tiles, -rules.box.incomes[card]))
    errors = []
    for card in dict.fromkeys([cards[0], *cards[-1:]]):
        try:
            remarks = _check_turn(Turn(board, player, card), value)
            return [tr("As the board stands, {remark}", remark=remark) for remark in remarks]
        except Illegal as error:
            errors.append(error)
    warning = tr("As the board stands this would be illegal; it is judged when due.")
    return [joined([warning, str(errors[0])])]
