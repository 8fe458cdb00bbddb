"""A position, a turn and its special, as the schemas' plain data; and a copy for play to change."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NotRequired, TypedDict

from pbem.engine import Event, Json
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import COURT, PROVINCE

# Numbers of one player's Caballeros, by area, court or province.
Counts = dict[str, int]

# The items of a special action. `from` is a keyword, so those that have it cannot be classes.
Move = TypedDict("Move", {"count": int, "owner": str, "from": str, "to": str})
Removal = TypedDict("Removal", {"owner": str, "from": str})


class Placing(TypedDict):
    count: int
    to: str


class Scoreboard(TypedDict):
    scoreboard: list[int]
    to: str


# `yes`, `no` or an area; areas to score; recruits; or the items above.
Special = str | list[str] | Counts | list[Move] | list[Placing] | list[Removal] | Scoreboard


def form(special: Special) -> str:
    """The shape of a structured special, which does not depend on the card."""
    if isinstance(special, str):
        return special if special in ("yes", "no") else "area"
    if isinstance(special, dict):
        return "scoreboard" if "scoreboard" in special else "recruits"
    if isinstance(special[0], str):
        return "areas"
    if "from" not in special[0]:
        return "placings"
    return "moves" if "to" in special[0] else "removals"


def grouped(steps: Sequence[Json]) -> list[Json]:
    """Moves or placings, with each run of alike ones as one."""
    return [{**step, "count": step["count"] * len(list(run))} for step, run in groupby(steps)]


def written(shape: str, steps: Sequence[Json]) -> Json:
    """The special of this form that has these steps."""
    match shape:
        case "moves" | "placings":
            return grouped(steps)
        case "recruits":
            return dict(Counter(source for step in steps for source in step))
        case "area" | "scoreboard":
            return steps[0]
    return list(steps)


class Turn(TypedDict):
    card: str | int
    recruit: NotRequired[Counts]
    special: NotRequired[Special]
    place: Counts | Literal["later"]
    first: NotRequired[str]


class StepData(TypedDict):
    """Something that is still to be done. A card that asks players has its name as `do`.

    A `bid` is `ranked`, a `place` may have its `place` already, a `veto` holds up a `special`, and
    an eviction has a `region`.
    """

    do: str
    player: NotRequired[str]
    ranked: NotRequired[list[int]]
    place: NotRequired[Counts]
    special: NotRequired[Special]
    region: NotRequired[str]


class Returned(TypedDict):
    """A power card taken back in secret in this `round`, and known to be `among` these."""

    round: int
    among: list[int]


class Player(TypedDict):
    """`power` and `took` are this round's power card and stack. `vetoes` has rounds taken in."""

    score: int
    home: str | None
    court: int
    province: int
    hand: list[int]
    power: NotRequired[int]
    took: NotRequired[int]
    vetoes: NotRequired[list[int]]
    returned: NotRequired[list[Returned]]


class Position(TypedDict):
    """`board` is by area and owner. `king` and each `home` are None only before the set-up."""

    round: int
    start: str
    king: str | None
    cards: list[str]
    scoreboards: dict[str, list[int]]
    board: dict[str, dict[str, int]]
    players: dict[str, Player]
    used: dict[str, list[str]]
    steps: list[StepData]


class WorkingCopy:
    """The mapping of areas, each player's mapping and the list of steps are copies. All else is
    shared with the original, so it must be replaced and never changed in place."""

    def __init__(self, rules: BaseRules, position: Position) -> None:
        self.rules = rules
        self.board = position["board"].copy()
        self.players = {seat: position["players"][seat].copy() for seat in rules.seats}
        self.steps = position["steps"].copy()
        self.position: Position = {
            **position,
            "board": self.board,
            "players": self.players,
            "steps": self.steps,
        }
        self.events: list[Event] = []

    def note(self, kind: str, player: str | None, /, **data: Json) -> None:
        self.events.append(Event(kind, player, data))

    def do_next(self, *steps: StepData) -> None:
        self.steps[:0] = steps

    def move(self, owner: str, number: int, source: str, target: str) -> None:
        self._add(owner, -number, source)
        self._add(owner, number, target)

    def set_list(self, player: str, key: Literal["vetoes", "returned"], items: list[Json]) -> None:
        """Set one of a player's lists, or leave it out if it is empty."""
        if items:
            self.players[player][key] = items
        else:
            self.players[player].pop(key, None)

    def _add(self, owner: str, number: int, place: str) -> None:
        if place == COURT:
            self.players[owner][COURT] += number
        elif place == PROVINCE:
            self.players[owner][PROVINCE] += number
        else:
            counts = self.board[place] = self.board.get(place, {}).copy()
            counts[owner] = counts.get(owner, 0) + number
            if not counts[owner]:
                del counts[owner]
            if not counts:
                del self.board[place]
