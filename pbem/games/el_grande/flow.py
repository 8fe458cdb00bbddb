"""The course of a game: what each kind of step needs, and what it then does."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from pbem.engine import Draw, Event, Json, Need, Pick, Position
from pbem.games.common import power
from pbem.games.el_grande import answers, bidding, board, turn, veto
from pbem.games.el_grande.cards import STACKS, left_in
from pbem.games.el_grande.draft import Draft, Step

if TYPE_CHECKING:
    from pbem.games.el_grande.rules import ElGrande


def start(rules: "ElGrande") -> Position:
    round = rules.rounds()[0]
    return {
        "round": round,
        "start": rules.seats[0],
        "king": None,
        "cards": [],
        "scoreboards": {},
        "board": {},
        "players": {
            seat: {
                "score": 0,
                "home": None,
                "court": board.IN_COURT,
                "province": board.CABALLEROS - board.IN_COURT,
                "hand": list(power.CARDS),
            }
            for seat in rules.seats
        },
        "used": {},
        "steps": [{"do": "set-up"}, *opening_steps(round)],
    }


def opening_steps(round: int) -> list[Step]:
    """A round's steps before its cards are turned up. `power` adds the turns."""
    return [{"do": "deal"}, {"do": "power"}, *closing_steps(round)]


def closing_steps(round: int) -> list[Step]:
    scoring = [{"do": "disk"}] if round in board.SCORING_ROUNDS else []
    return [*scoring, {"do": "end-round"}]


def need(rules: "ElGrande", position: Position) -> Need | None:
    """What the first step needs: None if there is no step, or if it can run by itself."""
    steps = position["steps"]
    return _KINDS[steps[0]["do"]].need(rules, position, steps[0]) if steps else None


def apply(rules: "ElGrande", position: Position, given: Json) -> tuple[Position, list[Event]]:
    draft = Draft(rules, position)
    while True:
        step = draft.steps.pop(0)
        _KINDS[step["do"]].run(draft, step, given)
        if not draft.steps or need(rules, draft.position):
            return draft.position, draft.events
        given = {}


def _need_homes(rules: "ElGrande", position: Position, step: Step) -> Draw:
    return Draw((Pick(board.REGIONS, 1 + len(rules.seats)),))


def _set_up(draft: Draft, step: Step, given: Json) -> None:
    king, *regions = given[0]
    homes = dict(zip(draft.rules.seats, regions, strict=True))
    draft.position["king"] = king
    for seat, home in homes.items():
        draft.players[seat]["home"] = home
        draft.move(seat, board.AT_HOME, board.PROVINCE, home)
    draft.note("set-up", None, king=king, homes=homes)


def _need_cards(rules: "ElGrande", position: Position, step: Step) -> Draw:
    return Draw(tuple(Pick(left_in(position, stack)) for stack in STACKS))


def _deal(draft: Draft, step: Step, given: Json) -> None:
    position = draft.position
    position["cards"] = [*(drawn[0] for drawn in given), "king"]
    draft.note("round", None, **{key: position[key] for key in ("round", "start", "cards")})


def _end_round(draft: Draft, step: Step, given: Json) -> None:
    position, table = draft.position, bidding.on_table(draft.position)
    position["start"] = min(table, key=table.__getitem__)
    position["used"] = {
        str(stack): [*position["used"].get(str(stack), ()), position["cards"][stack - 1]]
        for stack in STACKS
    }
    position["cards"] = []
    for player in draft.players.values():
        del player["power"], player["took"]
    veto.lapse(draft)
    if following := power.next_round(draft.rules, position["round"]):
        position["round"] = following
        draft.do_next(*opening_steps(following))
    else:
        draft.do_next({"do": "open-secrets"})


class _Kind(NamedTuple):
    """`run` is given what `need` asked for, or `{}` if that was nothing."""

    need: Callable[["ElGrande", Position, Step], Need | None]
    run: Callable[[Draft, Step, Json], None]


_KINDS = {
    "set-up": _Kind(_need_homes, _set_up),
    "deal": _Kind(_need_cards, _deal),
    "power": _Kind(bidding.need_power, bidding.reveal),
    "bid": _Kind(bidding.need_bid, bidding.settle),
    "turn": _Kind(turn.need, turn.take),
    "place": _Kind(turn.need, turn.place),
    "veto": _Kind(veto.need, veto.settle),
    "angry-king": _Kind(answers.need_tribute, answers.pay_tribute),
    "secret-remove-two": _Kind(answers.need_disks, answers.secret_removal),
    "secret-remove-all": _Kind(answers.need_disks, answers.secret_removal),
    "secret-scoring": _Kind(answers.need_disks, answers.secret_scoring),
    "eviction": _Kind(answers.need_disks, answers.evict),
    "power-card-back": _Kind(bidding.need_return, bidding.take_back),
    "disk": _Kind(answers.need_disks, answers.general_scoring),
    "end-round": _Kind(lambda rules, position, step: None, _end_round),
    "open-secrets": _Kind(bidding.need_last_secrets, bidding.open_last_secret),
}
