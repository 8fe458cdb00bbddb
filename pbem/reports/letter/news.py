"""All that one player is to hear from a run, as data."""

from collections.abc import Sequence
from datetime import tzinfo
from types import MappingProxyType
from typing import NamedTuple
from urllib.parse import quote

from pbem.engine import Choice, Event, Kept, OrderError, Position
from pbem.orders.legality import Finding
from pbem.orders.order import NoOrder
from pbem.record.entries import SayEntry
from pbem.record.replay import Moment
from pbem.referee.referee import Dropped
from pbem.referee.submissions import Verdict


class Preview(NamedTuple):
    """What an order would do. `after` is set if it would be played at once, in the open."""

    typed: Sequence[tuple[int, str]]
    error: OrderError | None = None
    findings: Sequence[Finding] = ()
    events: Sequence[Event] = ()
    after: Position | None = None


class Response(NamedTuple):
    """What came of a request. `said` is a sentence for the letter's opening."""

    word: str
    said: str = ""
    done: bool = True
    preview: Preview | None = None


class Links(NamedTuple):
    """Where a letter can send its reader. What is not set up is empty."""

    reply_to: str = ""
    reply_subject: str = ""
    move: str = ""
    site: str = ""
    download: str = ""
    verify: str = ""

    def mail(self, label: str, lines: Sequence[str]) -> list[tuple[str, str]]:
        """A button that opens a finished mail, if the referee has an address."""
        # Some mail apps drop the line breaks, and then the spaces keep the lines apart.
        body = quote(" \r\n".join(line.rstrip() for line in lines) + " ")
        to, subject = quote(self.reply_to, safe="@"), quote(self.reply_subject)
        return [(label, f"mailto:{to}?subject={subject}&body={body}")] if to else []


class News(NamedTuple):
    """`recap` is what happened since their last move, and None in a letter with no report."""

    player: str
    zone: tzinfo
    verdicts: Sequence[Verdict] = ()
    responses: Sequence[Response] = ()
    ignored: Sequence[str] = ()
    dropped: Sequence[Dropped] = ()
    held: Sequence[Choice] = ()
    kept: Kept = MappingProxyType({})
    recap: Sequence[Moment] | None = None
    told: int = -1  # the last step that they had heard of
    talk: Sequence[SayEntry] = ()
    links: Links = Links()
    greeting: str = ""
    invited: bool = False
    nudged: bool = False
    gone_back: bool = False
    may_undo: bool = False
    last_today: bool = False

    def asked_for(self, word: str) -> bool:
        return any(response.word == word and response.done for response in self.responses)

    @property
    def preview(self) -> Preview | None:
        return next((each.preview for each in reversed(self.responses) if each.preview), None)

    @property
    def refusals(self) -> list[Verdict]:
        """The refused orders. A mail with no order in it is not among them."""
        return [v for v in self.verdicts if v.error and not isinstance(v.error, NoOrder)]
