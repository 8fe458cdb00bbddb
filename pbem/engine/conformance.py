"""One suite for every rule set: seeded random legal play, saved and loaded between steps."""

import json
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from pbem.engine.data import Choice, Event, Json, Position
from pbem.engine.errors import OrderError
from pbem.engine.language import ENGLISH
from pbem.engine.needs import Ask, Need, Question
from pbem.engine.parts import Offer, Part
from pbem.engine.rules import Rules
from pbem.engine.schemas import schema_problems
from pbem.engine.shapes import View
from pbem.engine.table import OpenTable

_MOST_STEPS = 5000
_LONGEST_WALK = 500
_WIDEST_SEARCH = 5000
# Two spellings of a move may differ in a position until the answers that it waits for are in.
_STEPS_TO_SETTLE = 7


class Step(NamedTuple):
    before: Position
    need: Need
    choices: Mapping[str, Choice]
    after: Position
    events: list[Event]


class Nonconforming(AssertionError):
    """A rule set broke the contract in `Rules`, or one of its own invariants."""


def conform(
    rules: Rules,
    seed: int,
    watch: Callable[[Step], None] | None = None,
    *,
    thorough: bool = True,
    position: Position | None = None,
) -> Position:
    """Play one game and return its last position, or raise `Nonconforming`.

    `watch` sees each step, to check what holds across steps and to count what was played.
    Without `thorough` the schemas, phrases, sentences and offers are left out, which is quicker.
    """
    table = OpenTable(rules, Random(seed), position)
    walks = Random(seed)  # apart from the table's, so that `thorough` does not change the game
    for number in range(_MOST_STEPS):
        try:
            saved = json.dumps(table.position, sort_keys=True)
            _require(json.loads(saved) == table.position, "a position is not plain data")
            before: Position = json.loads(saved)
            table.position = before
            _check_position(rules, before, thorough)
            need = rules.need(before)
            if need is None:
                _require(rules.winners(before), "nobody wins")
                return before
            choices = {}
            if isinstance(need, Ask):
                _require(need.questions, "nobody is asked")
                _check_blind_keys(rules, need)
                choices = {q.player: _choose(table, q, thorough) for q in need.questions}
                for question in need.questions if thorough else ():
                    _check_offers(table, question, choices[question.player], walks)
                events = table.answer(need, choices)
            else:
                events = table.supply(need)
            _require(json.dumps(before, sort_keys=True) == saved, "a position was changed in place")
            for event in events if thorough else ():
                json.dumps(event)
                rules.tell(event)
            if watch:
                watch(Step(before, need, choices, table.position, events))
        except AssertionError as error:
            raise Nonconforming(f"{rules.id}, seed {seed}, step {number}: {error}") from error
    raise Nonconforming(f"{rules.id}, seed {seed}: no end after {_MOST_STEPS} steps")


def _check_position(rules: Rules, position: Position, thorough: bool) -> None:
    problems = schema_problems(rules.schema("position"), position) if thorough else []
    problems = problems or rules.audit(position)
    _require(not problems, problems)
    _require(position["round"] in rules.rounds(), "the round is not one that is played")
    if thorough:
        _require(rules.show(position), "the position is not shown")


def _check_blind_keys(rules: Rules, ask: Ask) -> None:
    asked = {(question.round, question.key) for question in ask.questions}
    if any(key in rules.blind_keys for _, key in asked):
        alone = ask.reveal == "together" and len(asked) == 1
        _require(alone, "a blind key is not asked `together`, or not by itself")


def _choose(table: OpenTable, question: Question, thorough: bool) -> Choice:
    rules, position, player = table.rules, table.position, question.player
    choice = rules.sample(position, question, table.kept[player], table.rng)
    _require(choice.answers(question), f"{choice} does not answer {question}")
    choice = choice._replace(value=_reloaded(choice.value))
    rules.check(position, question, choice, table.kept[player])
    if thorough:
        rules.vet(position, player, choice, table.kept[player])
        rules.check(position, question, choice, None)
        lines = _read_back(rules, choice, player, choice.round)
        fields = [*rules.prompt(position, question).fields, *rules.ahead(position, player)]
        _require(fields and all(map(rules.usage, lines)), f"no help for {question}")
        _check_examples(rules, position, question)
    return choice


def _read_back(rules: Rules, choice: Choice, player: str, round: int) -> dict[str, str]:
    """Hold the choice to the schema, and its lines in each language to it. Give the English."""
    problems = schema_problems(rules.schema("order"), {choice.key: choice.value}, "choices")
    _require(not problems, f"{choice}: {problems}")
    for language in (*rules.languages, ENGLISH):
        with rules.speaking(language):
            lines = rules.phrase([choice], player, round)
        _require(_parsed(rules, None, lines, player, round) == [choice], f"{lines} is not {choice}")
    return lines


def _check_examples(rules: Rules, position: Position, question: Question) -> None:
    """The examples of a prompt are exact in each language, and mean what the English ones do."""
    meant = None
    for language in (ENGLISH, *rules.languages) if rules.languages else ():
        with rules.speaking(language):
            fields = rules.prompt(position, question).fields
        lines = {field.key: field.example for field in fields if field.example}
        read = _parsed(rules, position, lines, question.player, question.round)
        meant = read if meant is None else meant
        _require(read == meant, f"the example {lines} is not {meant}")


def _parsed(
    rules: Rules, position: Position | None, lines: Mapping[str, str], player: str, round: int
) -> list[Choice]:
    try:
        if position is None:
            return rules.parse(lines, player, round)
        return rules.parse_at(position, lines, player, round)
    except OrderError as error:
        raise AssertionError(f"{lines} is refused: {error}") from error


def _reloaded(value: Json) -> Json:
    return json.loads(json.dumps(value, sort_keys=True))


class _OfferWalker:
    """Holds `Rules.offer` to `Rules.check`, both ways, for one question at a table."""

    def __init__(self, table: OpenTable, question: Question, position: Position) -> None:
        self.table, self.question, self.position = table, question, position
        self.rules, self.kept = table.rules, table.kept[question.player]

    def offer(self, parts: Sequence[Part]) -> Offer:
        offer = self.rules.offer(self.position, self.question, self.kept, parts)
        if offer is None:
            raise AssertionError(f"nothing is offered after {parts}")
        return offer

    def wander(self, rng: Random) -> tuple[Choice, Position]:
        """The choice and preview that a random walk ends in. Each choice on the way is judged."""
        parts: list[Part] = []
        for _ in range(_LONGEST_WALK):
            offer = self.offer(parts)
            self._inspect(offer)
            if offer.choice and (not offer.next or rng.random() < 0.4):
                # A page sends its choice as the lines of an order.
                _read_back(self.rules, offer.choice, self.question.player, self.position["round"])
                return offer.choice, offer.preview
            if offer.next:
                # By the first tap, or else a part with few ways would hardly ever be tried.
                tap = rng.choice(sorted({part.taps[0] for part in offer.next}))
                parts.append(rng.choice([part for part in offer.next if part.taps[0] == tap]))
                _require(
                    _reloaded(parts[-1].value) == parts[-1].value, f"{parts[-1]} is not plain data"
                )
                targets = [self.rules.tap_target(offer.preview, tap) for tap in parts[-1].taps]
                _require(all(target.label for target in targets), f"{parts[-1]} has no label")
                continue
            _require(parts and self._warned(parts), f"a dead end with no warning after {parts}")
            while parts and self._warned(parts):
                parts.pop()
        raise AssertionError(f"a walk for {self.question} does not end")

    def reach(self, choice: Choice) -> Sequence[Part]:
        """The parts of a walk that has the same result as this legal choice."""
        parts = self.rules.parts_for(self.position, self.question, self.kept, choice)
        if parts is None:
            return self._search(choice)
        for count, part in enumerate(parts):
            _require(part in self.offer(parts[:count]).next, f"{part} is not offered for {choice}")
        found = self.offer(parts).choice
        _require(found and self._same_result(choice, found), f"{choice} is walked as {found}")
        return parts

    def _search(self, choice: Choice) -> list[Part]:
        walks: deque[list[Part]] = deque([[]])
        for _ in range(_WIDEST_SEARCH):
            _require(walks, f"no walk has the result of {choice}")
            parts = walks.popleft()
            offer = self.offer(parts)
            if offer.choice and self._same_result(choice, offer.choice):
                return parts
            walks.extend([*parts, part] for part in offer.next)
        raise AssertionError(f"too many walks to search for {choice}: write `parts_for`")

    def _warned(self, parts: Sequence[Part]) -> bool:
        return len(self.rules.tap_hints(self.position, self.question, parts)) > 1

    def _inspect(self, offer: Offer) -> None:
        taps = {part.taps for part in offer.next}
        beginnings = {whole[:count] for whole in taps for count in range(len(whole))}
        _require(not taps & beginnings and () not in taps, f"{taps & beginnings} begin other taps")
        if not offer.choice:
            return
        _require(offer.choice.answers(self.question), f"{offer.choice} is for another question")
        table, need = self.table, self.rules.need(self.table.position)
        try:
            if isinstance(need, Ask) and self.question in need.questions:
                self.rules.check(table.position, self.question, offer.choice, self.kept)
            self.rules.vet(table.position, self.question.player, offer.choice, self.kept)
        except OrderError as error:
            raise AssertionError(f"{offer.choice} is offered, but: {error}") from error

    def _same_result(self, one: Choice, other: Choice) -> bool:
        """Whether both lead to one position, at once or after the same further steps."""
        if one == other:
            return True
        first, second = self._after(one), self._after(other)
        for _ in range(_STEPS_TO_SETTLE):
            if (
                self.rules.same_position(first.position, second.position)
                and first.kept == second.kept
            ):
                return True
            need = self.rules.need(first.position)
            if need is None or need != self.rules.need(second.position):
                return False
            if not isinstance(need, Ask):
                first.supply(need)
                second.supply(need)
                continue
            choices = _samples(first, need)
            try:
                for asked in need.questions:
                    kept = second.kept[asked.player]
                    self.rules.check(second.position, asked, choices[asked.player], kept)
            except OrderError:
                return False
            first.answer(need, choices)
            second.answer(need, choices)
        return False

    def _after(self, choice: Choice) -> OpenTable:
        table = OpenTable(self.rules, Random(0), self.position)
        table.kept = {seat: dict(kept) for seat, kept in self.table.kept.items()}
        need = self.rules.need(self.position)
        assert isinstance(need, Ask)
        table.answer(need, _samples(table, need) | {self.question.player: choice})
        return table


def _check_offers(table: OpenTable, question: Question, sampled: Choice, rng: Random) -> None:
    """Walk at random, then to the sampled choice, and at times to the bot's and to those ahead."""
    rules, position, kept = table.rules, table.position, table.kept[question.player]
    if rules.offer(position, question, kept, []) is None:
        return
    walker = _OfferWalker(table, question, position)
    _, preview = walker.wander(rng)
    walker.reach(sampled)
    if rng.random() < 0.04:
        walker.reach(rules.advise(position, question, kept, rng))
    if rng.random() < 0.1:
        rules.draw_view(preview, View(before=position))
        for ahead in rules.questions_ahead(preview, question.player):
            _OfferWalker(table, ahead, preview).wander(rng)


def _require(holds: object, fault: object) -> None:
    if not holds:
        raise AssertionError(fault)


def _samples(table: OpenTable, ask: Ask) -> dict[str, Choice]:
    rng = Random(json.dumps(table.position, sort_keys=True))  # the table's own is for its draws
    return {
        asked.player: table.rules.sample(table.position, asked, table.kept[asked.player], rng)
        for asked in ask.questions
    }
