"""The data of a game file, and the moderator's signature over it."""

from typing import Literal, NamedTuple, NotRequired, TypedDict

from pbem.engine import Json, Lexicon, Need, Position, Rules, listing
from pbem.engine.errors import WrongCall
from pbem.record.entries import Entry
from pbem.record.options import Options
from pbem.record.seats import Seat, kind_of
from pbem.seals.canonical import SealError
from pbem.seals.envelopes import OrderHeader
from pbem.seals.keys import Key, public_key

# A player who is awaited. `for` is the key of their question, `join` or `open`.
Wait = TypedDict(
    "Wait", {"player": str, "for": str, "due": NotRequired[str], "reminded": NotRequired[str]}
)


class HeldOrder(TypedDict):
    """An envelope that is not yet played. `void` numbers the commitments that no longer count."""

    player: str
    header: OrderHeader
    box: str
    signature: str
    void: NotRequired[list[int]]


class AskedAgain(TypedDict):
    """A question whose held answer was dropped at step `since`."""

    player: str
    round: int
    key: str
    since: int


class PublicState(TypedDict):
    """The head of a game file, which follows from its record alone, as the position does."""

    format: int
    name: str
    id: str
    rules: str
    options: Options
    components: NotRequired[Json]
    moderator: str
    players: list[Seat]
    status: Literal["joining", "playing", "over"]
    winners: NotRequired[list[str]]


class GameData(PublicState):
    """All of a game file, as schemas/game.schema.json describes it."""

    waiting: list[Wait]
    position: Position
    held: list[HeldOrder]
    again: NotRequired[list[AskedAgain]]
    inputs: list[str]
    signature: str
    record: list[Entry]


class Game(NamedTuple):
    data: GameData
    rule_set: type[Rules]

    @property
    def name(self) -> str:
        return self.data["name"]

    @property
    def id(self) -> str:
        return self.data["id"]

    @property
    def record(self) -> list[Entry]:
        return self.data["record"]

    @property
    def step(self) -> int:
        return len(self.record) - 1

    @property
    def head(self) -> str:
        """The last entry's hash, which stands for the whole record."""
        return self.record[-1]["hash"]

    @property
    def position(self) -> Position:
        return self.data["position"]

    @property
    def seats(self) -> dict[str, Seat]:
        return {seat["name"]: seat for seat in self.data["players"]}

    @property
    def is_over(self) -> bool:
        return self.data["status"] == "over"

    def rules(self) -> Rules:
        return self.rule_set(list(self.seats), self.data["options"], self.data.get("components"))

    def need(self) -> Need | None:
        """None while players are still joining, and once the game is over."""
        return self.rules().need(self.position) if self.data["status"] == "playing" else None

    def person(self, player: str, step: int | None = None) -> str:
        """The name of whoever has the seat, or had it before `step`."""
        named = (e for e in reversed(self.record[:step]) if e["type"] == "replace")
        return next((e["person"] for e in named if "person" in e and e["player"] == player), player)

    def own_kind(self, player: str) -> str:
        """The seat's kind, or what it was until the bot took it from a person."""
        seats: list[Seat] = []
        for entry in self.record:
            if entry["type"] == "new" or entry["type"] == "continue":
                seats += entry["players"]
            elif entry["type"] == "replace":
                seats.append(entry["seat"])
        kinds = (kind_of(seat) for seat in reversed(seats) if seat["name"] == player)
        return next((kind for kind in kinds if kind != "bot"), "bot")

    def seat_named(self, text: str) -> str:
        """The seat that a name on the command line means."""
        seats = {self.person(seat): seat for seat in self.seats} | {s: s for s in self.seats}
        name = Lexicon(seats).find(text)
        if name is None:
            raise WrongCall(f"{self.name} has no player {text}. Name {listing(self.seats, 'or')}.")
        return seats[name]

    def awaited(self, player: str) -> list[Wait]:
        return [wait for wait in self.data["waiting"] if wait["player"] == player]

    def is_signed(self) -> bool:
        try:
            moderator = public_key(self.data["moderator"])
        except SealError:
            return False
        return moderator.signed("game", self._covered(), self.data["signature"])

    def signed_by(self, key: Key) -> "Game":
        return self._replace(data={**self.data, "signature": key.sign("game", self._covered())})

    def _covered(self) -> object:
        data = {name: value for name, value in self.data.items() if name != "signature"}
        return {**data, "record": self.head}
