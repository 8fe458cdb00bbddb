"""Holding `Rules.offer` to `Rules.check`, both ways. It is part of the conformance suite."""

import json
from collections import deque
from collections.abc import Sequence
from random import Random

from pbem.engine.data import Choice, Position
from pbem.engine.errors import OrderError
from pbem.engine.needs import Ask, Question
from pbem.engine.parts import Offer, Part
from pbem.engine.schemas import schema_problems
from pbem.engine.shapes import View
from pbem.engine.table import OpenTable

_LONGEST_WALK = 500
_WIDEST_SEARCH = 5000
# Two spellings of a move may differ in a position until the answers that it waits for are in.
_STEPS_TO_SETTLE = 7


class Walker:
    """Walks the offers for one question at a table, and raises `AssertionError` at a fault."""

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
                self._read_back(offer.choice)
                return offer.choice, offer.preview
            if offer.next:
                # By the first tap, or else a part with few ways would hardly ever be tried.
                tap = rng.choice(sorted({part.taps[0] for part in offer.next}))
                parts.append(rng.choice([part for part in offer.next if part.taps[0] == tap]))
                require(_plain(parts[-1].value), f"{parts[-1]} is not plain data")
                targets = [self.rules.tap_target(offer.preview, tap) for tap in parts[-1].taps]
                require(all(target.label for target in targets), f"{parts[-1]} has no label")
                continue
            require(parts and self._warned(parts), f"a dead end with no warning after {parts}")
            while parts and self._warned(parts):
                parts.pop()
        raise AssertionError(f"a walk for {self.question} does not end")

    def reach(self, choice: Choice) -> Sequence[Part]:
        """The parts of a walk that has the same result as this legal choice."""
        parts = self.rules.parts_for(self.position, self.question, self.kept, choice)
        if parts is None:
            return self._search(choice)
        for count, part in enumerate(parts):
            require(part in self.offer(parts[:count]).next, f"{part} is not offered for {choice}")
        found = self.offer(parts).choice
        require(found and self._same_result(choice, found), f"{choice} is walked as {found}")
        return parts

    def _search(self, choice: Choice) -> list[Part]:
        walks: deque[list[Part]] = deque([[]])
        for _ in range(_WIDEST_SEARCH):
            require(walks, f"no walk has the result of {choice}")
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
        require(not taps & beginnings and () not in taps, f"{taps & beginnings} begin other taps")
        if not offer.choice:
            return
        require(offer.choice.answers(self.question), f"{offer.choice} is for another question")
        table, need = self.table, self.rules.need(self.table.position)
        try:
            if isinstance(need, Ask) and self.question in need.questions:
                self.rules.check(table.position, self.question, offer.choice, self.kept)
            self.rules.vet(table.position, self.question.player, offer.choice, self.kept)
        except OrderError as error:
            raise AssertionError(f"{offer.choice} is offered, but: {error}") from error

    def _read_back(self, choice: Choice) -> None:
        """A page sends its choice as the lines of an order."""
        rules, player, round = self.rules, self.question.player, self.position["round"]
        problems = schema_problems(rules.schema("order"), {choice.key: choice.value}, "choices")
        require(not problems, f"{choice}: {problems}")
        lines = rules.phrase([choice], player, round)
        require(rules.parse(lines, player, round) == [choice], f"{lines} is not {choice}")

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


def check_offers(table: OpenTable, question: Question, sampled: Choice, rng: Random) -> None:
    """Walk at random, then to the sampled choice, and at times to the bot's and to those ahead."""
    rules, position, kept = table.rules, table.position, table.kept[question.player]
    if rules.offer(position, question, kept, []) is None:
        return
    walker = Walker(table, question, position)
    _, preview = walker.wander(rng)
    walker.reach(sampled)
    if rng.random() < 0.04:
        walker.reach(rules.advise(position, question, kept, rng))
    if rng.random() < 0.1:
        rules.draw_view(preview, View(before=position))
        for ahead in rules.questions_ahead(preview, question.player):
            Walker(table, ahead, preview).wander(rng)


def require(holds: object, fault: object) -> None:
    if not holds:
        raise AssertionError(fault)


def _samples(table: OpenTable, ask: Ask) -> dict[str, Choice]:
    rng = Random(json.dumps(table.position, sort_keys=True))  # the table's own is for its draws
    return {
        asked.player: table.rules.sample(table.position, asked, table.kept[asked.player], rng)
        for asked in ask.questions
    }


def _plain(value: object) -> bool:
    return bool(json.loads(json.dumps(value)) == value)
