"""Read an mbox as a stream, one message in memory at a time."""

import codecs
import io
import re
from collections.abc import Iterator
from datetime import datetime
from typing import BinaryIO, NamedTuple

from pbem.mail.headers import read_time

_CHUNK = 1 << 20
# Some programs do not escape "From " in a body, so a separator must also carry a time,
# or nothing at all, as Thunderbird's do.
_SEPARATOR = re.compile(
    rb"\nFrom (?:-? ?|(?!:)[^\n]{0,300} \d\d?:\d\d[^\n]{0,20} \d{4}[ +\-0-9A-Z]{0,12})\r?(?=\n|\Z)"
)
_ESCAPE = re.compile(rb"\n>(?=>*From )")


class Stored(NamedTuple):
    """One message of an mbox. `raw` is None if it is over the limit."""

    raw: bytes | None
    arrived: datetime | None


def read_mbox(stream: BinaryIO, limit: int) -> Iterator[Stored]:
    """Yield each message, unescaped. At most `limit` bytes of one are ever kept."""
    kept = io.BytesIO()
    size = 0
    separator = b""
    for piece, separates in _pieces(stream):
        if separates:
            yield from _finish(kept, size > limit, separator)
            kept, size, separator = io.BytesIO(), 0, piece
            continue
        piece = _ESCAPE.sub(b"\n", piece)
        if not size:
            piece = piece.lstrip()
        size += len(piece)
        if size <= limit:
            kept.write(piece)
    yield from _finish(kept, size > limit, separator)


def _pieces(stream: BinaryIO) -> Iterator[tuple[bytes, bool]]:
    """The stream in pieces, each flagged if it is a separator line.

    A line break stays with the line after it, so that no pattern straddles two pieces.
    """
    rest = b"\n" + stream.read(_CHUNK).removeprefix(codecs.BOM_UTF8)
    while rest:
        more = stream.read(_CHUNK)
        cut = rest.rfind(b"\n", max(0, len(rest) - 1000)) if more else -1
        text, rest = (rest, more) if cut < 0 else (rest[:cut], rest[cut:] + more)
        if not rest:  # like the others, the last message is followed by a blank line
            text = text.removesuffix(b"\n")
        start = 0
        for found in _SEPARATOR.finditer(text):
            yield text[start : found.start()], False
            yield found[0], True
            start = found.end()
        yield text[start:], False


def _finish(kept: io.BytesIO, too_large: bool, separator: bytes) -> Iterator[Stored]:
    arrived = _time_of(separator.decode("latin-1"))
    if too_large:
        yield Stored(None, arrived)
    elif size := kept.tell():
        kept.seek(size - 1)
        if kept.read() == b"\r":  # half of the line end before the next separator
            kept.truncate(size - 1)
        yield Stored(kept.getvalue(), arrived)


def _time_of(separator: str) -> datetime | None:
    """The separator's time. Its zone stands before the year or after it; usually there is none."""
    stamp = re.search(r"([A-Z][a-z]{2} +\d\d?) +(\d\d?:[\d:]+).* (\d{4})", separator)
    zone = re.search(r" [+-]\d{4}\b", separator)
    return (
        read_time(f"{stamp[1]} {stamp[3]} {stamp[2]}{zone[0] if zone else ''}") if stamp else None
    )
