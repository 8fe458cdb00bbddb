"""A position and a turn, as the plain data of the schemas, and a copy for play to change."""

from typing import Literal, NotRequired, TypedDict

from pbem.engine import Event, Json
from pbem.games.el_grande.play.forms import Special
from pbem.games.el_grande.setup.components import COURT, PROVINCE
from pbem.games.el_grande.setup.game import Game

# Numbers of one player's Caballeros, by area, court or province.
Counts = dict[str, int]


class Turn(TypedDict):
    card: str | int
    recruit: NotRequired[Counts]
    special: NotRequired[Special]
    place: Counts | Literal["later"]
    first: NotRequired[str]


class Step(TypedDict):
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
    steps: list[Step]


class WorkingCopy:
    """The mapping of areas, each player's mapping and the list of steps are copies. All else is
    shared with the original, so it must be replaced and never changed in place."""

    def __init__(self, rules: Game, position: Position) -> None:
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

    def do_next(self, *steps: Step) -> None:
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
