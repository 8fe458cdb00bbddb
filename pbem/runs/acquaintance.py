"""What the referee has learnt of one player, and what it has proposed to them.

It lies in the private state as keyed hashes and ciphertext. To lose it costs only a question.
"""

from collections.abc import Callable, Collection
from datetime import datetime
from typing import TypedDict

from pbem.engine import Choice
from pbem.orders.marks import LetterMark
from pbem.record import times
from pbem.reports.letter.news import Proposal
from pbem.runs.desk import Desk

_MOST_PROPOSALS, _MOST_HASHES = 3, 200


class _Stored(TypedDict, total=False):
    proposals: list[list[str]]  # each token and its box, the newest last
    theirs: list[str]  # signatures' lines, and addresses
    sent: list[str]  # orders that the page or a button made
    undid: list[str]  # the hash of their last undo's entry, and when they asked for it


class Acquaintance:
    """It begins afresh with the seat's password, so nothing passes to a successor."""

    def __init__(self, desk: Desk, player: str) -> None:
        self._desk = desk
        self._name = desk.holder_of(player)

    @property
    def _stored(self) -> _Stored:
        stored: _Stored = self._desk.state.get("players", {}).get(self._name, {})
        return stored

    def _store(self, changes: _Stored) -> None:
        self._desk.state.setdefault("players", {})[self._name] = self._stored | changes

    def hash_of(self, text: str) -> str:
        return self._desk.tag("theirs", " ".join(text.casefold().split()))

    def writes_from(self, address: str) -> bool:
        return self.hash_of(f"from {address}") in self._stored.get("theirs", ())

    def signs_with(self, line: str, also: Collection[str]) -> bool:
        known = {*also, *self._stored.get("theirs", ())}
        return bool(known) and self.hash_of(f"line {line}") in known

    def has_sent(self, order: str) -> bool:
        """Whether this hash was given before. From now on it has been."""
        sent = self._stored.get("sent", [])
        if order not in sent:
            self._store({"sent": [*sent, order][-_MOST_HASHES:]})
        return order in sent

    def proposal(self, token: str) -> Proposal | None:
        box = dict(self._stored.get("proposals", ())).get(token)
        if box is None:
            return None
        stored = Proposal(*self._desk.unlock(box))
        choices = [Choice(*choice) for choice in stored.choices]
        return stored._replace(choices=choices, letter=stored.letter and LetterMark(*stored.letter))

    def newest_token(self) -> str:
        return next((token for token, _ in reversed(self._stored.get("proposals", ()))), "")

    def propose(self, token: str, proposal: Proposal) -> None:
        others = [each for each in self._stored.get("proposals", ()) if each[0] != token]
        proposals = [*others, [token, self._desk.lock_away(proposal)]]
        self._store({"proposals": proposals[-_MOST_PROPOSALS:]})

    def agree(self, token: str) -> None:
        if proposal := self.proposal(token):
            learnt = filter(None, [*proposal.closing, proposal.stranger])
            theirs = [*dict.fromkeys([*self._stored.get("theirs", ()), *learnt])]
            self._store({"theirs": theirs[-_MOST_HASHES:]})
            self.close_proposals(lambda each: each == proposal)

    def close_proposals(self, is_settled: Callable[[Proposal], bool]) -> None:
        if stored := self._stored.get("proposals"):
            rest = [e for e in stored if (one := self.proposal(e[0])) and not is_settled(one)]
            self._store({"proposals": rest})

    def note_undo(self, asked: datetime) -> None:
        self._store({"undid": [self._desk.referee.replay.index.head, times.to_exact_text(asked)]})

    def step_seen(self, step: int, written: datetime) -> int:
        """The step that one who answers the letter of this `step` has before them.

        Who has asked for an undo knows the board that it brings back, and need not wait to be told.
        """
        replay, (head, asked) = self._desk.referee.replay, self._stored.get("undid", ["", ""])
        undo = replay.record[replay.index.heads[head]] if head in replay.index.heads else None
        if not undo or undo["type"] != "undo" or step >= undo["step"]:
            return step
        same_board = replay.position_at(step) == replay.position_at(undo["step"])
        knows = (step >= undo["steps"][0] or same_board) and written > times.from_text(asked)
        return undo["step"] if knows else step
