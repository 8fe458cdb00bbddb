"""All that one player is to hear from a run, as data."""

from collections.abc import Sequence
from datetime import tzinfo
from types import MappingProxyType
from typing import NamedTuple
from urllib.parse import quote

from pbem.engine import Choice, Event, Json, Kept, Position
from pbem.orders.legality import Finding
from pbem.orders.marks import LetterMark
from pbem.orders.rows import framed
from pbem.record.entries import AwayEntry, Entry, SayEntry
from pbem.record.replay import Moment
from pbem.referee.submissions import Verdict
from pbem.seals.encrypted import Lock
from pbem.seals.envelopes import ONE_CHOICE_BYTES


class Response(NamedTuple):
    """What came of a request. `said` is a sentence for the letter's opening.

    `token` names a proposal, and `fault` is why a previewed order would be refused.
    """

    word: str
    said: str = ""
    done: bool = True
    token: str = ""
    fault: Verdict | None = None


class Fault(NamedTuple):
    """Why a mail was `refused`, would be as a `preview`, or had `no order`; and its own lines."""

    kind: str
    text: str
    lines: Sequence[str] = ()
    faulty: int | None = None


class Receipt(NamedTuple):
    """What became of a player's mail. It is plain data, so that an unsent letter can hand it on.

    `outcomes` has `due`, `ahead`, `note`, `blind` or `join` for what was taken, and `repeat`.
    A choice that came encrypted is `read` with no value, and the rest of it is in `secrets`.
    """

    outcomes: Sequence[str] = ()
    read: Sequence[Choice] = ()
    remarks: Sequence[str] = ()
    ignored: Sequence[str] = ()
    faults: Sequence[Fault] = ()
    dropped: Sequence[str] = ()
    said: Sequence[str] = ()
    granted: Sequence[str] = ()  # the words of requests
    tokens: Sequence[str] = ()  # of proposals
    mails: Sequence[str] = ()  # their Message-IDs, in the order of arrival
    secrets: Sequence[str] = ()

    @classmethod
    def from_data(cls, data: Json) -> "Receipt":
        plain = cls(*data)
        read, faults = [Choice(*c) for c in plain.read], [Fault(*f) for f in plain.faults]
        return plain._replace(read=read, faults=faults)

    def then(self, later: "Receipt") -> "Receipt":
        both = ([*one, *other] for one, other in zip(self, later, strict=True))
        return Receipt._make(both)

    def has_fault(self, kind: str) -> bool:
        return any(fault.kind == kind for fault in self.faults)


class Trial(NamedTuple):
    """What an order would do. `after` is set if it would be played at once, in the open."""

    findings: Sequence[Finding] = ()
    events: Sequence[Event] = ()
    after: Position | None = None


class Proposal(NamedTuple):
    """What a letter shows, and a yes then does. It is for the board of `step`.

    `closing` and `stranger` are the hashes of the lines and the address that a yes makes theirs.
    """

    step: int
    choices: list[Choice]
    request: str
    message: str
    preview: bool
    why: str
    unused: Sequence[str]
    words: str  # all that they wrote, should it be talk after all
    closing: Sequence[str]
    stranger: str
    letter: LetterMark | None  # the one that they had answered
    encrypted: bool
    language: str


class Links(NamedTuple):
    """Where a letter can send its reader. What is not set up is empty."""

    reply_to: str = ""
    reply_subject: str = ""
    move: str = ""
    site: str = ""
    download: str = ""
    verify: str = ""
    lock: Lock | None = None

    def draft(self, label: str, lines: Sequence[str]) -> list[tuple[str, str]]:
        """A button that opens a mail to be filled in, if the referee has an address."""
        # Some mail apps drop the line breaks, and then the spaces keep the lines apart.
        body = quote(" \r\n".join(line.rstrip() for line in lines) + " ")
        to, subject = quote(self.reply_to, safe="@"), quote(self.reply_subject)
        return [(label, f"mailto:{to}?subject={subject}&body={body}")] if to else []

    def order(self, label: str, lines: Sequence[str]) -> list[tuple[str, str]]:
        """A button that opens a finished order, which no signature below it can spoil."""
        return self.draft(label, framed(lines))

    def secret(self, label: str, player: str, lines: Sequence[str]) -> list[tuple[str, str]]:
        """Likewise for a secret choice, whose mail nobody can read."""
        assert self.lock
        return self.order(label, self.lock.encrypt(player, framed(lines)[1:-1], ONE_CHOICE_BYTES))


class News(NamedTuple):
    """`recap` is what happened since their last move, and None in a letter with no report.

    `held` and `kept` have what a letter may repeat. `unsaid` has the other held choices, which
    like its `secrets` only its link may tell.
    """

    player: str
    zone: tzinfo
    receipt: Receipt = Receipt()
    proposal: Proposal | None = None  # that of the receipt's last token
    trial: Trial = Trial()  # of the proposal
    held: Sequence[Choice] = ()
    held_token: str = ""  # names the held order that this is the receipt of
    kept: Kept = MappingProxyType({})
    unsaid: Sequence[Choice] = ()
    secrets: Sequence[str] = ()
    recap: Sequence[Moment] | None = None
    told: int = -1  # the last step that they had heard of
    talk: Sequence[SayEntry | AwayEntry] = ()
    links: Links = Links()
    greeting: str = ""
    invited: bool = False
    nudged: bool = False
    gone_back: bool = False
    may_undo: bool = False
    last_today: bool = False
    has_open_proposal: bool = False  # from an earlier letter

    @property
    def unheard(self) -> list[Entry]:
        """The entries of the recap that no earlier letter has told."""
        return [moment.entry for moment in self.recap or () if moment.entry["step"] > self.told]

    def asked_for(self, word: str) -> bool:
        return word in self.receipt.granted
