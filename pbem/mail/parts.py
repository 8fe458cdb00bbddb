"""Split a mail into its MIME parts, within limits.

A part is a span of the mail's bytes. `email`'s parser would copy every line of every photo,
which takes seconds and many times the mail's size.
"""

import binascii
import re
from collections.abc import Iterator
from email.message import Message
from typing import NamedTuple

from pbem.mail.errors import UnreadableMail
from pbem.mail.headers import from_base64, read_headers, read_parameter, read_words

MAX_MAIL = 50 * 2**20
MAX_NESTING = 32

_LIMITS = {
    "parts": (1000, "it has more than 1,000 parts"),
    "header lines": (20_000, "it has more than 20,000 header lines"),
    "header bytes": (2**20, "it has more than 1 MB of headers"),
    "searched": (6 * MAX_MAIL, "its large attachments are nested too deeply"),
    "text": (8 * 2**20, "it has more than 8 MB of text"),
    "lines": (200_000, "it has more than 200,000 lines of text"),
    "html": (2**20, "it has more than 1 MB of HTML"),
    "tags": (100_000, "it has more than 100,000 HTML tags"),
}
_BLANK_LINE = re.compile(rb"\n\r?\n")


def past_limit(what: str) -> UnreadableMail:
    return UnreadableMail(f"This mail cannot be read: {what}. Send the order in a new, short mail.")


class Budget:
    """What one mail, with all those inside it, may still cost."""

    def __init__(self) -> None:
        self._spent = dict.fromkeys(_LIMITS, 0)

    def spend(self, what: str, amount: int) -> None:
        """Raises UnreadableMail once the limit for `what` is passed."""
        self._spent[what] += amount
        limit, reason = _LIMITS[what]
        if self._spent[what] > limit:
            raise past_limit(reason)


class Part(NamedTuple):
    """A MIME entity whose body is `source[start:end]`."""

    headers: Message
    source: bytes
    start: int
    end: int
    depth: int

    @property
    def type(self) -> str:
        return self.headers.get_content_type().split()[0]

    @property
    def name(self) -> str:
        """The attachment's name, to show; never to be used as a path."""
        name = read_parameter(self.headers, "filename", "content-disposition")
        return read_words(name or read_parameter(self.headers, "name"))[-200:]

    @property
    def encoding(self) -> str:
        return self.headers.get("content-transfer-encoding", "").lower().strip('"; ')

    def content(self, limit: int = MAX_MAIL) -> bytes:
        """The first `limit` bytes of the body, with their transfer encoding undone."""
        data = self.source[self.start : min(self.end, self.start + limit)]
        if self.encoding == "base64":
            return from_base64(data)
        return binascii.a2b_qp(data) if self.encoding == "quoted-printable" else data


def read_part(source: bytes, start: int, end: int, depth: int, budget: Budget) -> Part:
    """The entity in `source[start:end]`. Raises UnreadableMail past a limit."""
    if depth > MAX_NESTING:
        raise past_limit(f"its parts are nested more than {MAX_NESTING} deep")
    budget.spend("parts", 1)
    if source.startswith((b"\n", b"\r\n"), start, end):
        stop, body = start, source.index(b"\n", start) + 1
    else:
        blank = _BLANK_LINE.search(source, start, end)
        stop, body = blank.span() if blank else (end, end)
    budget.spend("header bytes", stop - start)
    budget.spend("header lines", source.count(b"\n", start, stop))
    headers = read_headers(source[start:stop])
    return Part(headers, source, body if len(headers) or stop == start else start, end, depth)


def children(part: Part, budget: Budget) -> Iterator[Part]:
    """The parts of a multipart, whether or not its closing boundary is there."""
    boundary = re.escape(read_parameter(part.headers, "boundary").encode(errors="replace"))
    if not boundary:
        return
    budget.spend("searched", part.end - part.start)
    delimiter = re.compile(rb"\n--" + boundary + rb"(--)?[ \t]*\r?(?=\n|\Z)")
    start = None
    for found in delimiter.finditer(part.source, max(0, part.start - 1), part.end):
        if start is not None:
            end = found.start() - part.source.endswith(b"\r", 0, found.start())
            yield read_part(part.source, start, max(start, end), part.depth + 1, budget)
        if found[1]:
            return
        start = min(found.end() + 1, part.end)
    if start is not None:
        yield read_part(part.source, start, part.end, part.depth + 1, budget)
