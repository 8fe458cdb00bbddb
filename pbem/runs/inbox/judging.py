"""Having the referee judge all that an inbox holds, and remembering the mails in the game file."""

from collections.abc import Callable, Sequence

from pbem.orders.answers import HARMLESS_REQUESTS
from pbem.orders.order import NoOrder
from pbem.referee.intake import take_in
from pbem.referee.precedence import Contradiction
from pbem.referee.submissions import Verdict
from pbem.runs.desk import Desk
from pbem.runs.inbox.contents import Contents, Unread

_MOST_ANSWERED = 20_000
# The private state's lists of mails. pbem 1.0.0 kept all in the first, which is moved on first use.
_PRIVATE = ("mails", "answered")


def judge_inbox(
    desk: Desk, inbox: Sequence[Contents], play_on: Callable[[Sequence[Verdict]], None] | None
) -> list[Verdict]:
    """A verdict for each submission. Nothing is played, unless mail is from the game's future.

    That is so when mail is put back after going back to an older copy. Each reply is then read
    once `play_on` has brought the game to its letter, as it was the first time.
    """
    referee, game = desk.referee, desk.game
    mails: dict[int, list[Unread]] = {game.step: []}
    for mail in _by_arrival(inbox):
        mails.setdefault(mail.step, []).append(mail)
    verdicts: list[Verdict] = []
    for step in sorted(mails):
        if step > desk.game.step:
            if play_on:
                play_on(verdicts)
            game = referee.game()
        for mail in mails[step]:
            mail.read(game)
        judged = {id(verdict.submission) for verdict in verdicts}
        new = [item for each in inbox for item in each.submissions if id(item) not in judged]
        verdicts += take_in(referee, new)
    _remember(desk, inbox, verdicts)
    return verdicts


def _by_arrival(inbox: Sequence[Contents]) -> list[Unread]:
    """One mail in two files is read once. Its later copy must not overtake its correction."""
    first: dict[str, Unread] = {}
    copies = ((mail, contents) for contents in inbox for mail in contents.unread)
    for mail, contents in sorted(copies, key=lambda copy: copy[0].arrived):
        if first.setdefault(mail.identity, mail) is not mail:
            contents.notes.append(f"{contents.name}: the same mail is in another file.")
    return list(first.values())


def was_dealt_with(desk: Desk, mail: str) -> bool:
    return desk.referee.knew(mail) or any(mail in desk.state.get(key, ()) for key in _PRIVATE)


def _remember(desk: Desk, inbox: Sequence[Contents], verdicts: Sequence[Verdict]) -> None:
    """A mail is judged once, whatever came of it, unless the moderator is asked to put it back.

    One that could change the game is remembered in the game file, so that the memory moves to a
    new machine with it, and goes back with an older copy. The others would only be answered twice.
    """
    undecided = {v.submission.file for v in verdicts if isinstance(v.error, Contradiction)}
    orders: set[str] = set()
    others: list[str] = []
    for contents in (each for each in inbox if each.arrival.path not in undecided):
        acting = {s.source for s in contents.submissions if not isinstance(s.content, NoOrder)}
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
