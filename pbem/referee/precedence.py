"""When an order was made, and which of two is the later.

A sealed order says so itself. A plain one goes by its arrival and by the letter that it answers,
never by the run that happens to read it: mail can be late, and be fetched again.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from pbem.engine import Ambiguous, Choice
from pbem.engine.language import tr
from pbem.engine.needs import QuestionId
from pbem.orders.legality import Finding
from pbem.orders.notes import NOTES
from pbem.orders.order import Order
from pbem.record import times
from pbem.record.entries import answers_in
from pbem.referee.held import HeldChoice
from pbem.referee.referee import Referee
from pbem.referee.submissions import Submission, Verdict
from pbem.seals.canonical import canonical
from pbem.seals.envelopes import OrderHeader, Sealed

# The times that a header can hold.
_EARLIEST, _LATEST = datetime(1971, 1, 1, tzinfo=UTC), datetime(8999, 1, 1, tzinfo=UTC)


class Contradiction(Ambiguous):
    """Two orders differ, and nothing says which is the later. Either may be put in again."""


class Made(NamedTuple):
    """The step that an order's author had seen, and the time."""

    step: int
    time: datetime


class Candidate(NamedTuple):
    """An order that is legal by itself. `sealed` is empty for a plain one."""

    submission: Submission
    order: Order
    findings: list[Finding]
    made: Made
    sealed: list[Sealed]

    def groups(self) -> dict[QuestionId, list[Choice]]:
        groups: dict[QuestionId, list[Choice]] = {}
        for choice, fate, _ in sorted(self.findings, key=lambda finding: finding.choice.part):
            if fate in ("due", "ahead"):
                groups.setdefault(choice.question_id(self.order.player), []).append(choice)
        return groups

    def notes(self) -> list[Choice]:
        return [choice for choice in self.order.choices if choice.key in NOTES]

    def rank(self, step: int) -> Made | None:
        """Its place in a run at this step. A file has none: copying can change its time."""
        if self.sealed:
            return self.made
        return Made(step, self.made.time) if self.submission.origin.arrived else None


def plain_made(referee: Referee, item: Submission) -> Made:
    record, now = referee.replay.record, referee.now.replace(microsecond=0)
    time = item.origin.arrived or (item.saved or now).replace(microsecond=0)
    time = min(max(time, _EARLIEST), _LATEST)
    if letter := item.origin.letter:
        return Made(min(letter.step, referee.replay.step), time)
    by_then = times.to_text(time)
    steps = (entry["step"] for entry in reversed(record) if time >= now or entry["time"] <= by_then)
    return Made(next(steps, 0), time)


def contradictions(candidates: Sequence[Candidate], step: int) -> dict[str, Verdict]:
    """By identity, the refusals of orders that differ on a choice and have no order in time."""
    rivals: dict[QuestionId, list[tuple[Candidate, bytes]]] = {}
    for candidate in candidates:
        for question, group in candidate.groups().items():
            rivals.setdefault(question, []).append((candidate, canonical(group)))
    verdicts = {}
    for versions in rivals.values():
        # A file has no rank, so it is a rival to all; the others, to those ranked alike.
        everyone = {content: candidate for candidate, content in versions}
        by_rank: dict[Made | None, dict[bytes, Candidate]] = {None: {}}
        for candidate, content in versions:
            by_rank.setdefault(candidate.rank(step), {})[content] = candidate
        for candidate, content in versions:
            rank = candidate.rank(step)
            pools = (by_rank[None], by_rank[rank]) if rank else (everyone,)
            others = (one for pool in pools for theirs, one in pool.items() if theirs != content)
            if rival := next(others, None):
                verdicts[candidate.submission.identity] = _contradiction(candidate, rival)
    return verdicts


def _contradiction(candidate: Candidate, rival: Candidate) -> Verdict:
    source = rival.submission.origin.source
    reason = tr("It contradicts {source}, and nothing says which is the later.", source=source)
    error = Contradiction(reason, tr("Put in only the one that is meant."), discreet=True)
    return Verdict(candidate.submission, "refused", error)


def is_latest(
    referee: Referee, candidate: Candidate, asked: QuestionId, held: Sequence[HeldChoice]
) -> bool:
    """Whether no order that is held or played for this question was made after the candidate."""
    index = referee.replay.index
    headers = [each.envelope.header for each in held]
    # A later order stays the later one once a part of it is played.
    if asked in index.answered:
        headers.append(index.seals[index.answered[asked]]["header"])
    return not any(_is_later(referee, header, candidate) for header in headers)


def is_latest_absence(referee: Referee, candidate: Candidate) -> bool:
    replay, player = referee.replay, candidate.order.player
    said = (a for entry in replay.record if entry["type"] == "away" for a in answers_in(entry))
    headers = (replay.index.seals[a["order"]]["header"] for a in said if a["player"] == player)
    return not any(_is_later(referee, header, candidate) for header in headers)


def _is_later(referee: Referee, header: OrderHeader, candidate: Candidate) -> bool:
    if header.get("by") in ("stand-in", "bot"):
        return False
    theirs = Made(referee.replay.index.heads[header["head"]], times.from_text(header["time"]))
    if candidate.sealed:
        return theirs > candidate.made
    time = candidate.made.time
    # Most plain times are known only to the second. Within it, the later run decides.
    return theirs.time > time if time.microsecond else theirs.time >= time + timedelta(seconds=1)
