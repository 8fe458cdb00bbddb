"""The flow of a game: what each kind of step needs, and what it then does."""

from pbem.engine import Draw, Event, Json, Need, Pick
from pbem.games.common import power
from pbem.games.el_grande.play import bidding, board, turn, veto
from pbem.games.el_grande.play.cards import ASKING, KING, STACKS, left_in
from pbem.games.el_grande.play.position import Position, StepData, WorkingCopy
from pbem.games.el_grande.setup import components
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import AT_HOME, PROVINCE, REGIONS, SCORING_ROUNDS

# The steps that never run by themselves, so that `apply` need not work out what they need.
_ALWAYS_NEEDY = ("deal", "turn")


def start(rules: BaseRules) -> Position:
    """The position before the set-up is drawn."""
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
                "court": components.IN_COURT,
                "province": components.CABALLEROS - components.IN_COURT,
                "hand": list(power.CARDS),
            }
            for seat in rules.seats
        },
        "used": {},
        "steps": [{"do": "set-up"}, *opening_steps(round)],
    }


def opening_steps(round: int) -> list[StepData]:
    """A round's steps before its cards are turned up. `power` adds the turns."""
    return [{"do": "deal"}, {"do": "power"}, *closing_steps(round)]


def closing_steps(round: int) -> list[StepData]:
    scoring: list[StepData] = [{"do": "disk"}] if round in SCORING_ROUNDS else []
    return [*scoring, {"do": "end-round"}]


def need(rules: BaseRules, position: Position) -> Need | None:
    """What the first step needs: None if there is no step, or if it can run by itself."""
    if not position["steps"]:
        return None
    step = position["steps"][0]
    match step["do"]:
        case "set-up":
            return Draw((Pick(REGIONS, 1 + len(rules.seats)),))
        case "deal":
            return Draw(tuple(Pick(left_in(position, stack)) for stack in STACKS))
        case "power":
            return bidding.need_power(rules, position)
        case "bid":
            return bidding.need_bid(position, step)
        case "turn" | "place":
            return turn.need(position, step)
        case "veto":
            return veto.need(rules, position, step["player"])
        case "open-secrets":
            return bidding.need_last_secrets(rules, position)
        case "end-round":
            return None
    return ASKING[step["do"]].need(rules, position, step)


def apply(rules: BaseRules, position: Position, given: Json) -> tuple[Position, list[Event]]:
    work = WorkingCopy(rules, position)
    run_on(work, given)
    return work.position, work.events


def run_on(work: WorkingCopy, given: Json) -> None:
    rules = work.rules
    while True:
        _run(work, work.steps.pop(0), given)
        if not work.steps or work.steps[0]["do"] in _ALWAYS_NEEDY or need(rules, work.position):
            return
        given = {}


def _run(work: WorkingCopy, step: StepData, given: Json) -> None:
    """Carry out a step. `given` is what `need` asked for, or `{}` if that was nothing."""
    match step["do"]:
        case "set-up":
            _set_up(work, *given[0])
        case "deal":
            _deal(work, given)
        case "power":
            bidding.reveal(work, given)
        case "bid":
            bidding.settle(work, step, given)
        case "turn":
            turn.take(work, step["player"], given[step["player"]])
        case "place":
            board.place(work, step["player"], step.get("place", given.get(step["player"], {})))
        case "veto":
            veto.settle(work, step, given)
        case "end-round":
            _end_round(work)
        case "open-secrets":
            if given:
                bidding.open_secret(work, *given)
                work.do_next(step)
        case key:
            ASKING[key].settle(work, step, given)


def _set_up(work: WorkingCopy, king: str, *regions: str) -> None:
    homes = dict(zip(work.rules.seats, regions, strict=True))
    work.position["king"] = king
    for seat, home in homes.items():
        work.players[seat]["home"] = home
        work.move(seat, AT_HOME, PROVINCE, home)
    work.note("set-up", None, king=king, homes=homes)


def _deal(work: WorkingCopy, picks: list[list[str]]) -> None:
    position = work.position
    position["cards"] = [*(drawn[0] for drawn in picks), KING.name]
    work.note("round", None, **{key: position[key] for key in ("round", "start", "cards")})


def _end_round(work: WorkingCopy) -> None:
    position, table = work.position, bidding.on_table(work.position)
    position["start"] = min(table, key=table.__getitem__)
    position["used"] = {
        str(stack): [*position["used"].get(str(stack), ()), position["cards"][stack - 1]]
        for stack in STACKS
    }
    position["cards"] = []
    for player in work.players.values():
        del player["power"], player["took"]
    veto.lapse(work)
    if following := power.next_round(work.rules, position["round"]):
        position["round"] = following
        work.do_next(*opening_steps(following))
    else:
        work.do_next({"do": "open-secrets"})
