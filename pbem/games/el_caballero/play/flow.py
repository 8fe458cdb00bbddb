"""The flow of a game (C5, C7 to C10, C32): what each step needs, and the events that it makes.

A position's `steps` are what is left of its round: `first-tile`, `display`, `power`, and then
`turn NAME` for each player. None is left once the game is over.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from pbem.engine import Ask, Draw, Event, Json, Need, Pick, Question
from pbem.games.common import power
from pbem.games.el_caballero.play.actions import INCOME, play_first_legal
from pbem.games.el_caballero.play.notation import Action, spell
from pbem.games.el_caballero.play.position import Board, Position
from pbem.games.el_caballero.play.scoring import awards, points
from pbem.games.el_caballero.play.turn import Outcome, Turn
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.setup.components import DISPLAY_SIZE, FIRST_COURT

OPENING = ("first-tile", "display", "power")


def start(rules: BaseRules) -> Position:
    """The position before anything is drawn or played (C4)."""
    position: Position = {
        "round": 1,
        "start": rules.seats[0],
        "display": [],
        "tiles": {},
        "cards": {},
        "alcaldes": {},
        "players": {
            seat: {"score": 0, "court": FIRST_COURT, "hand": list(power.CARDS)}
            for seat in rules.seats
        },
        "played": {},
        "steps": list(OPENING),
    }
    if not rules.edition.alcaldes:
        del position["alcaldes"]
    return position


def movers(position: Position) -> list[str]:
    """Who has a turn to come this round, in order, once the power cards are played."""
    return [step.partition(" ")[2] for step in position["steps"] if step not in OPENING]


def turn_order(position: Position) -> list[str]:
    return sorted(position["played"], key=lambda seat: -position["played"][seat])


def free_power(position: Position, player: str) -> list[int]:
    taken = position["played"].values()
    return sorted(card for card in position["players"][player]["hand"] if card not in taken)


def begin_turn(rules: BaseRules, position: Position, player: str) -> Turn:
    """The turn of a player whose power card is played, before its income."""
    return Turn(rules.board(position), player, position["played"][player])


def missing_tiles(board: Board) -> Pick:
    """What refills the display. Its size is 0 if that is full or the stack is used up."""
    stack = tuple(board.stack())
    return Pick(stack, min(DISPLAY_SIZE - len(board.display), len(stack)))


def plain_tiles(board: Board) -> tuple[str, ...]:
    return tuple(tile for tile in board.stack() if not tile[4:])


def need(rules: BaseRules, position: Position) -> Need | None:
    match position["steps"][:1]:
        case []:
            return None
        case ["first-tile"]:
            return Draw((Pick(plain_tiles(rules.board(position))),))
        case ["display"]:
            return Draw((missing_tiles(rules.board(position)),))
        case ["power"]:
            ask = _bidders(rules, position)
            return ask._replace(questions=_with_a_choice(position, ask) or ask.questions)
    return Ask((Question(movers(position)[0], position["round"], "turn"),))


def _bidders(rules: BaseRules, position: Position) -> Ask:
    return power.ask(rules, position["round"], position["start"], position["played"])


def _with_a_choice(position: Position, ask: Ask) -> tuple[Question, ...]:
    return tuple(q for q in ask.questions if len(free_power(position, q.player)) > 1)


def apply(rules: BaseRules, position: Position, given: Any) -> tuple[Position, list[Event]]:
    events: list[Event] = []
    match position["steps"][0]:
        case "first-tile":
            position = position | {"tiles": {"0,0": given[0][0]}, "steps": position["steps"][1:]}
            events.append(Event("first-tile", None, {"tile": given[0][0]}))
        case "display":
            position = _open_round(rules, position, given[0], events)
        case "power":
            position = _bid(rules, position, given, events)
        case _:
            player = movers(position)[0]
            position = _take_turn(rules, position, player, given[player], events)
    return take_forced_steps(rules, position, events), events


def take_forced_steps(rules: BaseRules, position: Position, events: list[Event]) -> Position:
    """Take the steps that need no draw and leave no choice."""
    if position["steps"][:1] == ["display"] and not missing_tiles(rules.board(position)).size:
        position = _open_round(rules, position, [], events)
    while position["steps"] == ["power"] and not _with_a_choice(
        position, _bidders(rules, position)
    ):
        position = _bid(rules, position, {}, events)
    return position


def _open_round(
    rules: BaseRules, position: Position, drawn: Sequence[str], events: list[Event]
) -> Position:
    display = sorted([*position["display"], *drawn])
    data = {
        "round": position["round"],
        "of": rules.edition.last_round,
        "scoring": position["round"] in rules.edition.scorings,
        "start": position["start"],
        "display": list(display),
        "drawn": sorted(drawn),
    }
    events.append(Event("round", None, data))
    return position | {"display": display, "steps": ["power"]}


def _bid(
    rules: BaseRules, position: Position, lists: Mapping[str, Json], events: list[Event]
) -> Position:
    players, played = dict(position["players"]), dict(position["played"])
    for seat in (question.player for question in _bidders(rules, position).questions):
        hand, ranked = players[seat]["hand"], lists.get(seat) or free_power(position, seat)
        played[seat] = power.settle(ranked, hand, played.values())
        players[seat] = players[seat] | {"hand": [card for card in hand if card != played[seat]]}
        events.append(power.played(seat, ranked, played[seat]))
    position = position | {"players": players, "played": played}
    if len(played) < len(rules.seats):
        return position
    order = turn_order(position)
    events.append(Event("order", None, {"order": order}))
    return position | {"steps": [f"turn {seat}" for seat in order]}


def _take_turn(
    rules: BaseRules, position: Position, player: str, alternatives: Json, events: list[Event]
) -> Position:
    turn, passed_over = play_first_legal(begin_turn(rules, position, player), alternatives)
    data = {
        "power": position["played"][player],
        "court": position["players"][player]["court"],
        "passed-over": [error.reason for error in passed_over],
        "income-written": INCOME.data() in alternatives[len(passed_over)],
        "actions": [_action_data(*done) for done in turn.done],
        "lapsed": turn.tiles_owed,
    }
    events.append(Event("turn", player, data))
    position = turn.board.saved(position) | {"steps": position["steps"][1:]}
    if position["steps"]:
        return position
    if position["round"] in rules.edition.scorings:
        position = _score(turn.board, position, events)
    if position["round"] == rules.edition.last_round:
        return position | {"played": {}}
    return position | {
        "round": position["round"] + 1,
        "start": turn_order(position)[-1],
        "played": {},
        "steps": list(OPENING[1:]),
    }


def _action_data(action: Action, outcome: Outcome) -> dict[str, Json]:
    removed = [removal._asdict() for removal in outcome.removed]
    lists = {"removed": removed, "land": list(outcome.land)}
    return outcome._asdict() | {"action": action.data()} | lists


def _score(board: Board, position: Position, events: list[Event]) -> Position:
    areas = []
    for area in board.areas():
        if paid := awards(board, area):
            figures = {"kind": area.kind, "size": area.size, "bonus": area.bonus}
            given = [award._asdict() for award in paid]
            areas.append({"at": spell(*area.place), **figures, "awards": given})
    players, totals = {}, []
    for seat, gain in points(board).items():
        score = position["players"][seat]["score"] + gain
        players[seat] = position["players"][seat] | {"score": score}
        totals.append({"player": seat, "points": gain, "score": score})
    data = {"round": position["round"], "areas": areas, "totals": totals}
    events.append(Event("scoring", None, data))
    return position | {"players": players}
