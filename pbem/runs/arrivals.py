"""Dealing with all that an inbox holds, in the order in which it arrived."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pbem.engine import Choice
from pbem.orders.notes import NOTES
from pbem.orders.replies import CORRECTING_REQUESTS, HARMLESS_REQUESTS
from pbem.referee.intake import take_in
from pbem.referee.precedence import Contradiction
from pbem.referee.submissions import NoOrder, Verdict
from pbem.runs.acquaintance import Acquaintance
from pbem.runs.desk import Desk
from pbem.runs.inbox.contents import Contents, Request, Unread
from pbem.runs.requests import Handled, ask_about, confirm_address, handle_request
from pbem.storage.folder import MODERATOR, new_address

if TYPE_CHECKING:
    from pbem.runs.moderating import Outcome

_MOST_ANSWERED = 20_000


class Arrivals:
    """Orders are only held as they come, so that a correction still replaces what it corrects."""

    def __init__(self, desk: Desk, inbox: Sequence[Contents]) -> None:
        self._desk = desk
        self._inbox = inbox
        self._done: set[int] = set()
        self.verdicts: list[Verdict] = []
        self.handled: list[Handled] = []
        self.moderated: list[tuple[Request, Outcome]] = []

    def take_in(self, *, acting: bool) -> None:
        """Judge every order. If `acting`, an undo or a resignation takes effect in its place."""
        referee, game = self._desk.referee, self._desk.game
        for mail, contents in _by_arrival(self._inbox):
            # Mail that is put back after going back to an older copy is from the game's future.
            if acting and mail.step > referee.replay.step:
                self._judge()
                referee.advance()
            game = game if game.step == referee.replay.step else referee.game()
            mail.read(game)
            for request in self._new(contents.requests) if acting else ():
                is_a_cure = (request.origin.writer, request.word) == (MODERATOR, "yes")
                if is_a_cure or request.word in CORRECTING_REQUESTS:
                    self._judge()
                    if is_a_cure:
                        referee.advance()  # what came before it may have moved the game on
                    self._handle(request)
        self._judge()
        _remember(self._desk, self._inbox, self.verdicts)

    def handle_requests(self) -> None:
        requests = self._new([request for each in self._inbox for request in each.requests])
        for request in sorted(requests, key=lambda each: each.origin.arrived or self._desk.now):
            self._handle(request)

    def ask_about_doubts(self) -> None:
        """After all play, so that each proposal is for the board that its letter shows."""
        moves = [verdict for verdict in self.verdicts if _is_a_move(verdict)]
        for move in moves:
            self._close_proposals(move)
        now, doubts = self._desk.now, (doubt for each in self._inbox for doubt in each.doubts)
        for doubt in sorted(doubts, key=lambda each: each.submission.origin.arrived or now):
            origin, arrived = doubt.submission.origin, doubt.submission.origin.arrived or now
            own = (move for move in moves if move.origin.writer == origin.writer)
            later = (move for move in own if (move.origin.arrived or arrived) > arrived)
            is_overtaken = any(_overtakes(move, doubt.reply.choices) for move in later)
            verdict, response = ask_about(self._desk, doubt, is_overtaken=is_overtaken)
            self.verdicts += [verdict] if verdict else []
            self.handled += [Handled(origin, response)] if response else []

    def _close_proposals(self, move: Verdict) -> None:
        """Who moves on no longer means to undo or resign, but may still mean another choice."""
        known = Acquaintance(self._desk, move.origin.writer or "")
        known.close_proposals(lambda each: bool(each.request) or _overtakes(move, each.choices))

    def _judge(self) -> None:
        items = (item for each in self._inbox for item in each.submissions)
        new = [item for item in items if id(item) not in self._done]
        self._done.update(map(id, new))
        self.verdicts += take_in(self._desk.referee, new)

    def _new(self, requests: Sequence[Request]) -> list[Request]:
        return [request for request in requests if id(request) not in self._done]

    def _handle(self, request: Request) -> None:
        self._done.add(id(request))
        desk, writer = self._desk, request.origin.writer
        if writer == MODERATOR:
            from pbem.runs.moderating import handle

            self.moderated.append((request, handle(desk, request)))
        elif writer in {*map(new_address, desk.game.seats)}:
            self.handled += filter(None, [confirm_address(desk, request)])
        else:
            response = handle_request(desk, request, self.verdicts)
            self.handled.append(Handled(request.origin, response))


def _is_a_move(verdict: Verdict) -> bool:
    return not verdict.error and any(each.choice.key not in NOTES for each in verdict.findings)


def _overtakes(move: Verdict, choices: Sequence[Choice]) -> bool:
    """Whether it answers a question that one of these choices does."""
    answered = {(f.choice.round, f.choice.key) for f in move.findings if f.choice.key not in NOTES}
    return any((choice.round, choice.key) in answered for choice in choices)


def _by_arrival(inbox: Sequence[Contents]) -> list[tuple[Unread, Contents]]:
    """One mail in two files is read once. Its later copy must not overtake its correction."""
    first: dict[str, tuple[Unread, Contents]] = {}
    copies = ((mail, contents) for contents in inbox for mail in contents.unread)
    for mail, contents in sorted(copies, key=lambda copy: copy[0].arrived):
        if first.setdefault(mail.identity, (mail, contents))[0] is not mail:
            contents.notes.append(f"{contents.name}: the same mail is in another file.")
    return list(first.values())


def _remember(desk: Desk, inbox: Sequence[Contents], verdicts: Sequence[Verdict]) -> None:
    """A mail is judged once, whatever came of it, unless the moderator is asked to put it back.

    One that could change the game is remembered in the game file, so that the memory moves to a
    new machine with it, and goes back with an older copy. The others would only be answered twice.
    """
    undecided = {v.submission.file for v in verdicts if isinstance(v.error, Contradiction)}
    orders: set[str] = set()
    others: list[str] = []
    for contents in (each for each in inbox if each.arrival.path not in undecided):
        items = (item for item in contents.submissions if not isinstance(item.content, NoOrder))
        acting = {item.origin.source for item in items}
        acting |= {r.origin.source for r in contents.requests if r.word not in HARMLESS_REQUESTS}
        for mail, source in contents.mails.items():
            if source in acting:
                orders.add(mail)
            elif not contents.left_alone:
                others.append(mail)
    if others := [mail for mail in others if mail not in orders]:
        desk.state["answered"] = [*desk.state.get("answered", ()), *others][-_MOST_ANSWERED:]
    if orders:
        for mail in (*orders, *desk.state["mails"]):
            desk.referee.remember(mail)
        desk.state["mails"] = []
