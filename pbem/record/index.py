"""What can be looked up in a record without playing it: seats, seals, secrets and draws."""

from collections import Counter
from typing import NamedTuple

from pbem.engine import Json, Secret
from pbem.engine.needs import QuestionId
from pbem.record import entries
from pbem.record.entries import Answer, Entry, answers_in, question_of, revealed
from pbem.record.seats import Seat, is_unjoined
from pbem.seals.envelopes import By, Sealed, Stub


class Played(NamedTuple):
    """`value` is None while a kept answer is sealed."""

    value: Json
    step: int


class Index:
    """Seats, spent commitments, kept secrets and the chain of draws, as of the last `add`."""

    def __init__(self, first: entries.NewEntry) -> None:
        self.first = first
        self.id = first["hash"]
        self.moderator = first["moderator"]
        self.seats: dict[str, Seat] = {seat["name"]: seat for seat in first["players"]}
        self.started = not self.unjoined()
        self.revision = first["revision"]
        self._values: dict[str, str] = {}
        self.value_replaced = False  # whether a key that gave one has since lost its seat
        self.heads: dict[str, int] = {}  # each entry's step, by its hash
        self.seals: dict[str, Stub] = {}
        self.spent: set[str] = set()
        # What an undone opening showed, so that the secret can be opened again.
        self.exposed: dict[str, Sealed] = {}
        # The step that last reopened a seat, a question, or the whole game.
        self.replaced: dict[str, int] = {}
        self.reasked: dict[QuestionId, int] = {}
        self.continued = 0
        self.away: dict[str, str] = {}
        self.excused: dict[str, str] = {}  # until when a player's deadlines wait
        self.last_said: dict[str, str] = {}
        self.notes_since_step: Counter[str] = Counter()
        self.asked: Entry = first  # the entry that opened the present questions, or fixed them
        self.fixed: set[str] = set()  # every commitment of a `commit` entry, undone or not
        self._asked_before: dict[int, int] = {}  # by a `commit` entry's step, its question's
        self._restart()
        self.add(first)

    def _restart(self) -> None:
        """Forget all that an undo can take back."""
        self._in_force: list[Entry] = []
        self.played: dict[tuple[QuestionId, str], Played] = {}  # by question and part
        self.answered: dict[QuestionId, str] = {}  # the id of the order that last answered it
        self.kept: dict[Secret, str] = {}
        self.commit: entries.CommitEntry | None = None  # the one whose move is still to come
        self.ended = False

    @property
    def since(self) -> int:
        """The step that opened the present questions, whether or not their answers are fixed."""
        return self._asked_before[self.commit["step"]] if self.commit else self.asked["step"]

    @property
    def values(self) -> list[str]:
        """The players' random values in seat order: the moderator picks the order of joining."""
        return [self._values[name] for name in self.seats if name in self._values]

    def reopened(self, question: QuestionId) -> int:
        """The step at which the question was last reopened. No earlier order can answer it."""
        replaced = self.replaced.get(question.player, 0)
        return max(replaced, self.continued, self.reasked.get(question, 0))

    def unjoined(self) -> list[str]:
        return [name for name, seat in self.seats.items() if is_unjoined(seat)]

    def signer(self, player: str, by: By | None) -> str | None:
        """The key that must have signed an order; `by` marks one sealed by the referee."""
        return self.moderator if by else self.seats[player].get("key")

    def add(self, entry: Entry) -> None:
        self.head = entry["hash"]
        self.heads[self.head] = entry["step"]
        if entry["type"] in entries.REVISED:
            self.revision = entry["revision"]
        if entry["type"] in entries.ANSWERED:
            self.seals.update(entry.get("seals", {}))
        for answer in answers_in(entry):
            self.spent.add(self.commitment_of(answer))
            self.notes_since_step[answer["player"]] += 1
        match entry["type"]:
            case "join":
                player = entry["player"]
                self.seats[player] = {"name": player, "key": entry["header"]["key"]}
                # Values from later joins would let a moderator reroll by reopening a seat.
                if not self.started:
                    self._values.setdefault(player, entry["header"]["value"])
            case "replace":
                self.seats[entry["player"]] = entry["seat"]
                self.replaced[entry["player"]] = entry["step"]
                self.value_replaced |= entry["player"] in self._values
                self.away.pop(entry["player"], None)
                self.excused.pop(entry["player"], None)
            case "continue":
                self.moderator, self.continued = entry["moderator"], entry["step"]
                self.seats = {seat["name"]: seat for seat in entry["players"]}
            case "commit":
                self._asked_before[entry["step"]] = self.asked["step"]
                self.fixed.update(entry["commitments"].values(), entry["fallbacks"].values())
            case "say":
                self.last_said[entry["player"]] = entry["answers"][0]["value"]
            case "away":
                self.away[entry["player"]] = entry["until"]
                # An absence that is called off has still lasted until now.
                lasted = min(self.excused.get(entry["player"], ""), entry["time"])
                self.excused[entry["player"]] = max(entry["until"], lasted)
            case "undo":
                self._undo(entry)
                self.asked = entry
            case "opening" if "salt" in entry:
                self.exposed[self.commitment_of(entry)] = revealed(entry)
        if entry["type"] in (*entries.STEPS, "new", "commit", "continue", "amend", "end"):
            self._put_in_force(entry)
            self.notes_since_step.clear()
            self.asked = entry
        if not self.started and not self.unjoined():
            self.started, self.asked = True, entry

    def commitment_of(self, answer: Answer | entries.OpeningEntry) -> str:
        if "commitment" in answer:
            return str(answer.get("commitment"))
        return revealed(answer).commitment(self.id, answer["player"])

    def _put_in_force(self, entry: Entry) -> None:
        """Index the part of an entry that an undo can take back."""
        self._in_force.append(entry)
        if entry["type"] in ("new", "amend"):
            self.options = entry["options"]
        if entry["type"] in ("new", "continue"):
            self.nonce, self.link, self.draws = entry["chain"]["nonce"], entry["chain"]["end"], 0
        match entry["type"]:
            case "draw":
                self.link, self.draws = entry["link"], self.draws + 1
            case "commit":
                self.commit = entry
            case "continue":
                self.commit = None
            case "move":
                self.commit = None
                for answer in entry["answers"]:
                    question, part = question_of(answer), answer.get("part", "")
                    self.played[question, part] = Played(answer.get("value"), entry["step"])
                    self.answered[question] = answer["order"]
                    if "commitment" in answer:
                        self.kept[question] = answer["commitment"]
            case "opening":
                self.kept.pop(question_of(entry), None)
            case "end":
                self.ended = True

    def _undo(self, undo: entries.UndoEntry) -> None:
        before = self._in_force
        self._restart()
        for entry in before:
            if entry["step"] in undo["steps"]:
                self.reasked |= dict.fromkeys(entries.questions_of(entry), undo["step"])
            else:
                self._put_in_force(entry)

    def last_decision(self) -> list[Entry]:
        """What one undo takes back: the last thing that a person chose, and all it set off."""
        for place, entry in reversed(list(enumerate(self._in_force))):
            if entry["type"] in ("new", "continue"):
                break
            # A bot would only move again at once, and nobody could get back past it.
            by_person = any(self.sealed_by(answer) != "bot" for answer in answers_in(entry))
            if by_person and self._in_force[place - 1]["type"] == "commit":
                return self._in_force[place - 1 :]
            if by_person or entry["type"] in ("amend", "end") or entry is self.commit:
                return self._in_force[place:]
        return []

    def sealed_by(self, answer: Answer) -> str:
        """`player`, or the `by` of an answer that the referee sealed."""
        return self.seals[answer["order"]]["header"].get("by", "player")
