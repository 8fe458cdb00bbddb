"""The one machine that resolve, check, verify and replay all drive."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pbem.engine import Event, Need, Position, Question, Rules, Secret
from pbem.engine.needs import question_to
from pbem.referee.game import Game
from pbem.referee.ledger import Ledger
from pbem.referee.record import STEPS, Entry


class Moment(NamedTuple):
    """An entry of the record, what it did, and the positions before and after it."""

    entry: Entry
    events: list[Event]
    before: Position
    position: Position
    rules: Rules


class Course:
    """A game's public state, moved on one entry at a time."""

    def __init__(self, rule_set: type[Rules], first: Entry) -> None:
        self.rule_set = rule_set
        self.ledger = Ledger(first)
        self.record = [first]
        self._rules: dict[tuple[Any, ...], Rules] = {}
        self.position: Position = first.get("position") or self.rules(first["revision"]).start()
        self._positions = {0: self.position}

    @classmethod
    def resume(cls, game: Game) -> "Course":
        """Take the signed position on trust, without playing the record again."""
        course = cls(game.rule_set, game.record[0])
        for entry in game.record[1:]:
            course.ledger.note(entry)
        course.record = list(game.record)
        course.position = course._positions[course.step] = game.position
        return course

    @property
    def step(self) -> int:
        return len(self.record) - 1

    @property
    def round(self) -> int:
        return int(self.position["round"])

    def rules(self, revision: int | None = None) -> Rules:
        """The rules under today's options, at their latest revision unless one is given."""
        ledger = self.ledger
        wanted = (revision, *sorted(ledger.options.items()))
        if wanted not in self._rules:
            components = ledger.first.get("components")
            self._rules[wanted] = self.rule_set(
                [*ledger.seats], ledger.options, components, revision
            )
        return self._rules[wanted]

    def need(self, revision: int | None = None) -> Need | None:
        playing = self.ledger.started and not self.ledger.ended
        if revision is None and self.ledger.revision < self.rule_set.latest_revision:
            playing = not self.is_over() and playing
        return self.rules(revision).need(self.position) if playing else None

    def is_over(self) -> bool:
        """Judged by the rules of the last step, so that no later correction reopens a game."""
        ledger = self.ledger
        return ledger.ended or (ledger.started and self.need(ledger.revision) is None)

    def question_for(self, player: str) -> Question | None:
        return question_to(player, self.need())

    def position_at(self, step: int) -> Position:
        if step not in self._positions:
            moments = replay(self.rule_set, self.record)
            self._positions.update((moment.entry["step"], moment.position) for moment in moments)
        return self._positions[step]

    def outcome(self, entry: Entry) -> tuple[Position, list[Event]]:
        """What an entry would do. It is taken to be legal: `proofs` is what makes sure."""
        if entry["type"] in STEPS:
            return self.rules(entry["revision"]).apply(self.position, _given(entry))
        if entry["type"] == "undo":
            return self.position_at(entry["steps"][0] - 1), []
        return entry.get("position", self.position), []

    def enter(self, entry: Entry, position: Position, events: list[Event]) -> Moment:
        self.record.append(entry)
        self.ledger.note(entry)
        before = self.position
        self.position = self._positions[self.step] = position
        return Moment(entry, events, before, position, self.rules(entry.get("revision")))


def replay(rule_set: type[Rules], record: list[Entry]) -> Iterator[Moment]:
    course = Course(rule_set, record[0])
    yield Moment(record[0], [], course.position, course.position, course.rules())
    for entry in record[1:]:
        yield course.enter(entry, *course.outcome(entry))


def _given(entry: Entry) -> Any:
    if entry["type"] == "draw":
        return entry["drawn"]
    if entry["type"] == "opening":
        return Secret(entry["player"], entry["round"], entry["key"]), entry["value"]
    return {answer["player"]: answer.get("value") for answer in entry["answers"]}
