"""Mails and mboxes as `email` and `mailbox` parse them, within limits, and their headers' values.

`email`'s newer policy raises on many real headers, and is slow; this uses the older one.
"""

import io
import mailbox
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32
from email.utils import collapse_rfc2231_value, parseaddr, parsedate_to_datetime
from pathlib import Path
from typing import NamedTuple, cast

from charset_normalizer.utils import iana_name

from pbem.engine.language import later, tr
from pbem.mail.account import is_address
from pbem.mail.failures import UnreadableMail
from pbem.mail.sniff import SNIFF_BYTES, as_saved, kind_of
from pbem.storage.files import decode, plain_lines

MAX_MAIL = 50 * 2**20
MAX_NESTING = 32

_LONGEST_VALUE = 2000
_LIMITS = {
    "parts": (1000, later("it has more than 1,000 parts")),
    "header lines": (20_000, later("it has more than 20,000 header lines")),
    # A mail of the largest size has 690,000 in base64. A forwarded one's are parsed twice.
    "raw lines": (1_000_000, later("it has more than 1,000,000 lines")),
    "text": (8 * 2**20, "it has more than 8 MB of text"),
    "lines": (200_000, later("it has more than 200,000 lines of text")),
    "html": (2**20, later("it has more than 1 MB of HTML")),
    "tags": (100_000, later("it has more than 100,000 HTML tags")),
}


def past_limit(what: str) -> UnreadableMail:
    return UnreadableMail(
        tr("This mail cannot be read: {what}. Send the order in a new, short mail.", what=what)
    )


class Budget:
    """What one mail, with all those inside it, may still cost."""

    def __init__(self) -> None:
        self._spent = dict.fromkeys(_LIMITS, 0)

    def spend(self, what: str, amount: int) -> None:
        """Raises UnreadableMail once the limit for `what` is passed."""
        self._spent[what] += amount
        limit, reason = _LIMITS[what]
        if self._spent[what] > limit:
            raise past_limit(tr(reason))


class _TextHeaders(Compat32):
    """Each header's value is one short line of text, whatever bytes it came as."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        raw = value[:_LONGEST_VALUE].encode("ascii", "surrogateescape")
        return name, " ".join(decode(raw).split())


class MimePart(Message):
    """A MIME entity, which stops the parser at a limit. An enclosed mail stays bytes."""

    def __init__(self, budget: Budget) -> None:
        super().__init__(_TextHeaders())
        budget.spend("parts", 1)
        self._budget, self._depth = budget, 0

    def attach(self, payload: Message | str) -> None:
        if self._depth == MAX_NESTING:
            raise past_limit(tr("its parts are nested more than {limit} deep", limit=MAX_NESTING))
        cast(MimePart, payload)._depth = self._depth + 1
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        self._budget.spend("header lines", 1)
        super().set_raw(name, value)

    def get_content_type(self) -> str:
        """The parser would open a `message/` part without undoing its transfer encoding."""
        return super().get_content_type().split()[0].replace("message/", "enclosed/")

    def children(self) -> list["MimePart"]:
        return cast(list[MimePart], self.get_payload()) if self.is_multipart() else []

    def content(self) -> bytes:
        """The body, with its transfer encoding undone."""
        return cast(bytes, self.get_payload(decode=True) or b"")

    def name(self) -> str:
        """The attachment's name, to show; never to be used as a path."""
        name = read_parameter(self, "filename", "content-disposition")
        return read_words(name or read_parameter(self, "name"))[-200:]


def parse_mail(raw: bytes, budget: Budget) -> MimePart:
    """Raises UnreadableMail past a limit."""
    raw = as_saved(raw).lstrip()
    budget.spend("raw lines", max(raw.count(b"\n"), raw.count(b"\r")))
    parser = BytesParser(lambda: MimePart(budget), policy=_TextHeaders())
    try:
        return cast(MimePart, parser.parse(io.BytesIO(raw)))
    except (TypeError, ValueError):  # as it does for some parameters in the form of RFC 2231
        raise past_limit(tr("its Content-Type is damaged")) from None


def read_headers(start: bytes) -> Message:
    """The headers at the start of a mail."""
    return BytesParser(policy=_TextHeaders()).parsebytes(start[:SNIFF_BYTES], headersonly=True)


def read_subject(start: bytes) -> str:
    return read_words(read_headers(as_saved(start).lstrip()).get("subject", ""))


def read_text(data: bytes, charset: str | None) -> str:
    """Text as its label says; as a file's, if the label is missing, misspelt or false."""
    with suppress(LookupError, ValueError):
        # These two are what programs say of any bytes, and no bytes prove them false.
        if (codec := iana_name(charset or "")) not in ("latin_1", "cp1252"):
            return plain_lines(data.decode(codec).encode().decode())  # UTF-7 can give surrogates
    return decode(data)


def read_words(value: str) -> str:
    """A header's text as one printable line, with RFC 2047 words decoded."""
    with suppress(HeaderParseError, ValueError):
        value = "".join(
            word if isinstance(word, str) else _read_word(word, charset)
            for word, charset in decode_header(value)
        )
    return one_line(value)


def one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())


def _read_word(word: bytes, charset: str | None) -> str:
    return read_text(word, charset) if charset else word.decode("raw-unicode-escape")


def read_address(value: str) -> str:
    """The first address in a header, in lower case, or "" if there is none."""
    with suppress(RecursionError):  # comments inside comments
        # An unquoted name may have a comma, so the angle brackets are tried first.
        for text in (value[value.rfind("<") :], value):
            if is_address(address := parseaddr(text)[1]):
                return address.lower()
    return ""


def read_message_id(value: str) -> str | None:
    """The first well-formed identifier in a header, with its angle brackets."""
    found = re.search(r"<[!-;=?-~]{1,900}>", value)
    return found[0] if found else None


def read_time(value: str) -> datetime | None:
    """A date in UTC, which is also assumed where no zone is given."""
    try:
        time = parsedate_to_datetime(value.strip())
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError, IndexError):
        return None


def read_parameter(headers: Message, name: str, header: str = "content-type") -> str:
    """A parameter such as `charset`; "" if it is absent or damaged."""
    with suppress(TypeError, ValueError):
        return collapse_rfc2231_value(headers.get_param(name, "", header))
    return ""


class Stored(NamedTuple):
    """One message of an mbox. `raw` is None if it is over the limit."""

    raw: bytes | None
    arrived: datetime | None


def read_mbox(path: Path, limit: int) -> Iterator[Stored]:
    """Yield each message, unescaped, with one in memory at a time."""
    mail = bytearray()
    for piece in _pieces(path, limit + SNIFF_BYTES):
        # Some programs do not escape "From " in a body, so a new mail must also have headers.
        if mail.strip() and kind_of(piece) == "mbox":
            yield _stored(mail, limit)
            mail.clear()
        if len(mail) <= limit + SNIFF_BYTES:
            mail += piece + b"\n"
    yield _stored(mail, limit)


def _pieces(path: Path, longest: int) -> Iterator[bytes]:
    """The file, cut at each line that begins with "From "."""
    with path.open("rb") as stream:
        # `mailbox` would pass over a first mail that stands behind a byte order mark.
        if stream.peek(5)[:5] != b"From ":
            yield stream.read(longest).partition(b"\nFrom ")[0]
    with closing(mailbox.mbox(path, create=False)) as box:
        for key in box.iterkeys():
            yield box.get_file(key, from_=True).read(longest)


def _stored(mail: bytearray, limit: int) -> Stored:
    separator, _, raw = as_saved(bytes(mail)).lstrip().partition(b"\n")
    # The time has the form of C's asctime; Gmail puts a zone before the year.
    stamp = re.search(
        r"(\w{3} +\d\d?) +(\d\d?:[\d:]+)(.*) (\d{4})(.*)", separator.decode("latin-1")
    )
    arrived = stamp and read_time(stamp.expand(r"\1 \4 \2\3\5"))
    return Stored(re.sub(rb"\n>(?=>*From )", b"\n", raw) if len(raw) <= limit else None, arrived)
