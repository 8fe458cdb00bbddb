"""Playing a record, entry by entry, to its position. Resolve, check and verify all use it."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from pbem.engine import Event, Need, Position, Question, Rules
from pbem.engine.needs import question_to
from pbem.record.entries import REVISED, STEPS, Entry, NewEntry, StepEntry, question_of
from pbem.record.game import Game, PublicState
from pbem.record.index import Index
from pbem.record.options import SUCCESSOR_FORMAT


class Moment(NamedTuple):
    """An entry of the record, what it did, and the positions before and after it."""

    entry: Entry
    events: list[Event]
    before: Position
    position: Position
    rules: Rules


class Replay:
    """A game's public state, moved on one entry at a time."""

    def __init__(self, rule_set: type[Rules], first: Entry) -> None:
        self.rule_set = rule_set
        # A record that begins otherwise does not verify, and is never signed.
        first = cast(NewEntry, first)
        self.index = Index(first)
        self.record: list[Entry] = [first]
        self._rules: dict[tuple[object, ...], Rules] = {}
        self.position: Position = first.get("position") or self.rules(first["revision"]).start()
        self._positions = {0: self.position}

    @classmethod
    def resume(cls, game: Game) -> "Replay":
        """Take the signed position on trust, without playing the record again."""
        replay = cls(game.rule_set, game.record[0])
        for entry in game.record[1:]:
            replay.index.add(entry)
        replay.record = list(game.record)
        replay.position = replay._positions[replay.step] = game.position
        return replay

    @property
    def step(self) -> int:
        return len(self.record) - 1

    @property
    def round(self) -> int:
        return int(self.position["round"])

    def rules(self, revision: int | None = None) -> Rules:
        """The rules under today's options, at their latest revision unless one is given."""
        index = self.index
        wanted = (revision, *sorted(index.options.items()))
        if wanted not in self._rules:
            components = index.first.get("components")
            self._rules[wanted] = self.rule_set([*index.seats], index.options, components, revision)
        return self._rules[wanted]

    def need(self, revision: int | None = None) -> Need | None:
        playing = self.index.started and not self.index.ended
        if revision is None and self.index.revision < self.rule_set.latest_revision:
            playing = not self.is_over() and playing
        return self.rules(revision).need(self.position) if playing else None

    def is_over(self) -> bool:
        """Judged by the rules of the last step, so that no later correction reopens a game."""
        index = self.index
        return index.ended or (index.started and self.need(index.revision) is None)

    def question_for(self, player: str) -> Question | None:
        return question_to(player, self.need())

    def position_at(self, step: int) -> Position:
        if step not in self._positions:
            moments = moments_of(self.rule_set, self.record)
            self._positions.update((moment.entry["step"], moment.position) for moment in moments)
        return self._positions[step]

    def is_struck(self, step: int) -> bool:
        """Whether an undo or an amendment has since taken away the board of this step."""
        for entry in self.record[step + 1 :]:
            if entry["type"] == "undo" and entry["steps"][0] <= step:
                return True
            if entry["type"] == "amend":
                seen, amended = self.position_at(step), self.position_at(entry["step"] - 1)
                if seen == amended != entry["position"]:
                    return True
        return False

    def outcome(self, entry: Entry) -> tuple[Position, list[Event]]:
        """The position and events that an entry leads to, given that `prove` has passed it."""
        if entry["type"] in STEPS:
            return self.rules(entry["revision"]).apply(self.position, given_to(entry))
        if entry["type"] == "undo":
            return self.position_at(entry["steps"][0] - 1), []
        return (entry["position"] if entry["type"] == "amend" else self.position), []

    def enter(self, entry: Entry, position: Position, events: list[Event]) -> Moment:
        self.record.append(entry)
        self.index.add(entry)
        before = self.position
        self.position = self._positions[self.step] = position
        rules = self.rules(entry["revision"] if entry["type"] in REVISED else None)
        return Moment(entry, events, before, position, rules)


def moments_of(rule_set: type[Rules], record: list[Entry]) -> Iterator[Moment]:
    replay = Replay(rule_set, record[0])
    yield Moment(record[0], [], replay.position, replay.position, replay.rules())
    for entry in record[1:]:
        yield replay.enter(entry, *replay.outcome(entry))


def given_to(entry: StepEntry) -> object:
    """What `Rules.apply` takes for this step."""
    if entry["type"] == "draw":
        return entry["drawn"]
    if entry["type"] == "opening":
        return question_of(entry), entry["value"]
    return {answer["player"]: answer.get("value") for answer in entry["answers"]}


def public_state(replay: Replay) -> PublicState:
    index, first = replay.index, replay.index.first
    over, rules = replay.is_over(), replay.rules(index.revision)
    state: PublicState = {
        "format": SUCCESSOR_FORMAT
        if any("person" in e for e in replay.record)
        else first["format"],
        "name": first["name"],
        "id": index.id,
        "rules": first["rules"],
        "options": index.options,
        "components": first.get("components"),
        "moderator": index.moderator,
        "players": list(index.seats.values()),
        "status": "over" if over else "playing" if index.started else "joining",
    }
    if "components" not in first:
        del state["components"]
    if over:
        state["winners"] = rules.winners(replay.position)
    return state
