"""The kinds of entry in a game's record, and the chain of hashes that links them."""

from collections.abc import Sequence
from typing import Final, Literal, NotRequired, TypedDict

from pbem.engine import Choice, Json, Position
from pbem.engine.needs import QuestionId
from pbem.record.options import Options
from pbem.record.seats import Seat
from pbem.seals.canonical import digest
from pbem.seals.draws import Chain
from pbem.seals.envelopes import JoinHeader, Sealed, Stub


class Answer(TypedDict):
    """A played choice, from the sealed `order`. It has `value` and `salt`, or else `commitment`."""

    player: str
    round: int
    key: str
    part: NotRequired[str]
    value: NotRequired[Json]
    salt: NotRequired[str]
    commitment: NotRequired[str]
    order: str


class Answers(TypedDict, total=False):
    """`seals` has, by id, those of the answers' orders that no earlier entry has."""

    answers: list[Answer]
    seals: dict[str, Stub]


# Every entry in a record has these keys. They are optional only as `Referee.enter` adds them.
class _EntryFields(TypedDict, total=False):
    step: int
    time: str
    hash: str


class _StepFields(_EntryFields, total=False):
    revision: int
    after: str


class NewEntry(_EntryFields):
    type: Literal["new"]
    format: int
    name: str
    rules: str
    options: Options
    components: NotRequired[Json]
    players: list[Seat]
    position: NotRequired[Position]
    moderator: str
    chain: Chain
    revision: int


class JoinEntry(_EntryFields):
    type: Literal["join"]
    player: str
    header: JoinHeader
    signature: str


class DrawEntry(_StepFields):
    type: Literal["draw"]
    drawn: list[list[str]]
    link: str


class MoveEntry(_StepFields, Answers):
    type: Literal["move"]


class CommitEntry(_EntryFields):
    """It fixes each seat's answer to a blind question. Those with a fallback open their own."""

    type: Literal["commit"]
    round: int
    key: str
    commitments: dict[str, str]
    fallbacks: dict[str, str]
    signature: str
    revision: NotRequired[int]


class OpeningEntry(_StepFields):
    type: Literal["opening"]
    player: str
    round: int
    key: str
    value: Json
    salt: NotRequired[str]  # absent if the secret was lost


class SayEntry(_EntryFields, Answers):
    type: Literal["say"]
    player: str


class AwayEntry(_EntryFields, Answers):
    type: Literal["away"]
    player: str
    until: str
    why: NotRequired[str]  # in place of `answers`, if the moderator entered it


class UndoEntry(_EntryFields):
    type: Literal["undo"]
    steps: list[int]
    exposed: list[int]
    why: str


class AmendEntry(_EntryFields):
    type: Literal["amend"]
    why: str
    options: Options
    position: Position
    revision: NotRequired[int]


class ReplaceEntry(_EntryFields):
    type: Literal["replace"]
    player: str
    seat: Seat
    person: NotRequired[str]  # who plays it from now on. The rules still go by the seat's name.
    why: str


class StandInEntry(_EntryFields):
    type: Literal["stand-in"]
    player: str
    key: str
    why: str


class ContinueEntry(_EntryFields):
    type: Literal["continue"]
    why: str
    moderator: str
    players: list[Seat]
    chain: Chain
    exposed: NotRequired[list[int]]  # the `commit` entry whose move had not come


class EndEntry(_EntryFields):
    type: Literal["end"]
    why: str


StepEntry = MoveEntry | DrawEntry | OpeningEntry
NoteEntry = SayEntry | AwayEntry
Correction = UndoEntry | AmendEntry | ReplaceEntry | StandInEntry | ContinueEntry | EndEntry
LaterEntry = JoinEntry | CommitEntry | StepEntry | NoteEntry | Correction
Entry = NewEntry | LaterEntry

# Entries that the rules play, as against those that only keep the game going.
STEPS: Final = ("move", "draw", "opening")
# Entries that have `answers`, and those that have the `revision` of the rules.
ANSWERED: Final = ("move", "say", "away")
REVISED: Final = ("new", "commit", "move", "draw", "opening", "amend")
# Entries that leave the game as it is, so that one which is over does not end again.
ASIDES: Final = ("say", "away", "replace", "join", "continue")


def entry_hash(entry: Entry, previous: str | None) -> str:
    fields = {name: value for name, value in entry.items() if name != "hash"}
    return digest("entry", {"previous": previous, "entry": fields})


def first_break(record: Sequence[Entry]) -> int | None:
    """The step of the first entry that does not follow from those before it."""
    previous = None
    for number, entry in enumerate(record):
        if entry.get("step") != number or entry.get("hash") != entry_hash(entry, previous):
            return number
        previous = entry["hash"]
    return None


def position_mark(position: Position) -> str:
    """A short hash, kept as a step's `after`, so that a replay which goes astray shows where."""
    return digest("position", position)[:12]


def answers_in(entry: Entry) -> list[Answer]:
    return entry.get("answers", []) if entry["type"] in ANSWERED else []


def question_of(answer: Answer | OpeningEntry) -> QuestionId:
    return QuestionId(answer["player"], answer["round"], answer["key"])


def is_move_by(entry: Entry, player: str) -> bool:
    return entry["type"] == "move" and any(a["player"] == player for a in answers_in(entry))


def questions_of(entry: Entry) -> list[QuestionId]:
    """Those that an entry answers, or whose answers it fixes."""
    if entry["type"] == "commit":
        return [QuestionId(player, entry["round"], entry["key"]) for player in entry["commitments"]]
    return [question_of(answer) for answer in answers_in(entry)]


def revealed(answer: Answer | OpeningEntry) -> Sealed:
    part = str(answer.get("part", ""))
    return Sealed(answer["round"], answer["key"], answer["value"], part, answer["salt"])


def choice_in(sealed: Sealed) -> Choice:
    return Choice(sealed.round, sealed.key, sealed.value, sealed.part)


class Unproved(Exception):
    """An entry may not come next in the record. Completes the sentence "Step N ..."."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Unproved(fault)
