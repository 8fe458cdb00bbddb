"""One game among bots, played as if by mail so that the referee's waits can be counted."""

import time
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from pbem.engine import Ask, Choice, OrderError, Position, Question, Rules
from pbem.engine.needs import QuestionId, question_to
from pbem.engine.table import Chance, OpenTable
from pbem.games import bots

KINDS = ("bot", "greedy", "random")
_MOST_STEPS = 5000


class Finish(NamedTuple):
    """`moves` has every choice that was played. `stops` has, for each wait, the choices in each
    player's message. `broken` is the invariant that ended the game early, if one did.
    `openings` counts the further waits of a blind game, one for each blind question."""

    position: Position
    moves: list[tuple[str, Choice]]
    stops: list[dict[str, list[Choice]]]
    slowest: float
    faults: list[str]
    broken: str | None
    openings: int


class _Sent(NamedTuple):
    choice: Choice
    seen: Position

    def then(self) -> Position:
        return self.seen


class Match:
    """`kinds` gives each seat one of `KINDS`. With `ahead`, each message of a `bot` also has its
    plan, but for what is `blind`. The game depends on `seed` and `chance` alone."""

    def __init__(
        self,
        rules: Rules,
        kinds: Mapping[str, str],
        seed: str,
        chance: Chance,
        *,
        ahead: bool,
        blind: bool = False,
    ) -> None:
        self._rules, self._kinds, self._seed = rules, kinds, seed
        self._planners = [seat for seat in rules.seats if ahead and kinds[seat] == "bot"]
        self._table = OpenTable(rules, Random(seed), chance=chance)
        self._held: dict[QuestionId, dict[str, _Sent]] = {}
        self._reported_round: int | None = None
        self._moves: list[tuple[str, Choice]] = []
        self._stops: list[dict[str, list[Choice]]] = []
        self._faults: list[str] = []
        self._slowest = 0.0
        self._blind_keys = rules.blind_keys if blind else ()
        self._openings = 0

    def play(self) -> Finish:
        try:
            broken = self._play()
        except Exception as error:
            broken = f"the rules failed with {bots.describe(error)}"
        position = self._table.position
        broken = broken and f"round {position['round']}: {broken}"
        return Finish(
            position, self._moves, self._stops, self._slowest, self._faults, broken, self._openings
        )

    def _play(self) -> str | None:
        table = self._table
        for _ in range(_MOST_STEPS):
            need = self._rules.need(table.position)
            if need is None:
                return None
            if isinstance(need, Ask):
                table.answer(need, self._answers(need))
            else:
                table.supply(need)
            if problems := self._rules.audit(table.position):
                return problems[0].message
        return f"no end after {_MOST_STEPS} steps"

    def _answers(self, ask: Ask) -> dict[str, Choice]:
        while True:
            choices = {q.player: choice for q in ask.questions if (choice := self._ready(q))}
            if len(choices) == len(ask.questions):
                break
            self._stop({q.player: q for q in ask.questions if q.player not in choices})
        for seat, choice in choices.items():
            del self._held[choice.question_id(seat)][choice.part]
        self._moves += choices.items()
        self._openings += ask.questions[0].key in self._blind_keys
        return choices

    def _ready(self, question: Question) -> Choice | None:
        """The strongest held choice that is legal. Those that are not are dropped."""
        position, by_part = self._table.position, self._held.get(question.id, {})
        for part in [part for part in question.parts if part in by_part]:
            choice, seen = by_part[part]
            if seen is position:
                # It was checked as it came in.
                return choice
            try:
                self._rules.check(position, question, choice, self._table.kept[question.player])
                self._rules.recheck(position, question, choice, by_part[part].then)
            except OrderError:
                del by_part[part]
            else:
                return choice
        return None

    def _stop(self, awaited: Mapping[str, Question]) -> None:
        """One wait: a message from each awaited seat, and from each planner as a round begins."""
        position, messages = self._table.position, {}
        new_round = self._reported_round != position["round"]
        self._reported_round = position["round"]
        for seat in self._rules.seats:
            seed = f"{self._seed} {len(self._stops)} {seat}".encode()
            message = [self._answer(awaited[seat], seed)] if seat in awaited else []
            if seat in self._planners and (message or new_round):
                due = [choice.question_id(seat) for choice in message]
                message += [c for c in self._plan(seat, seed) if c.question_id(seat) not in due]
            if message:
                messages[seat] = message
                self._hold(seat, message)
        self._stops.append(messages)

    def _hold(self, seat: str, message: list[Choice]) -> None:
        for choice in message:
            self._held[choice.question_id(seat)] = {}
        for choice in message:
            held = _Sent(choice, self._table.position)
            self._held[choice.question_id(seat)][choice.part] = held

    def _answer(self, question: Question, seed: bytes) -> Choice:
        rules, position = self._rules, self._table.position
        kind, kept = self._kinds[question.player], self._table.kept[question.player]
        if kind == "random":
            choice = rules.sample(position, question, kept, Random(seed))
            rules.check(position, question, choice, kept)
            return choice
        judge = rules.advise if kind == "bot" else rules.grab
        began = time.process_time()
        choice, fault = bots.attempt(rules, judge, position, question, kept, seed)
        self._tally(began, fault, question.player, question.key)
        return choice

    def _plan(self, seat: str, seed: bytes) -> list[Choice]:
        """The seat's plan, or nothing if the referee would refuse an order that had it."""
        rules, position, kept = self._rules, self._table.position, self._table.kept[seat]
        asked = question_to(seat, rules.need(position))
        began, fault = time.process_time(), None
        try:
            plan = rules.plan(bots.copied(position), seat, bots.secrets(kept), Random(seed))
            plan = [bots.well_formed(rules, choice) for choice in plan]
            plan = [choice for choice in plan if choice.key not in self._blind_keys]
            for choice in plan:
                rules.vet(position, seat, choice, kept)
                if asked and choice.answers(asked):
                    rules.check(position, asked, choice, kept)
        except Exception as error:
            plan, fault = [], bots.describe(error)
        self._tally(began, fault, seat, "plan")
        return plan

    def _tally(self, began: float, fault: str | None, seat: str, what: str) -> None:
        self._slowest = max(self._slowest, time.process_time() - began)
        if fault:
            self._faults.append(f"round {self._table.position['round']}, {seat}'s {what}: {fault}")
