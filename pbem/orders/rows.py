"""The rows of a text, cleaned of what keyboards and mail add; and a finished order's marks."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pbem.engine import Unreadable
from pbem.engine.language import tr

# An order that the page or a button made stands between these.
ORDER_START, ORDER_END = "[order]", "[/order]"
_FRAME = re.compile(r"(?i)(\[/?order\])")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u2069\ud800-\udfff\ufeff\ufffc\ufffe\uffff]+"
)
_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_PLAIN = (
    {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "‐‑‒–—―−﹘﹣•"), "-")
    | dict.fromkeys(map(ord, "“”„‟«»″"), '"')
    | dict.fromkeys(map(ord, "‘’‚‛′"), "'")
    | dict.fromkeys(map(ord, "﹕꞉∶"), ":")
    # Joiners hold emoji and some scripts together, so table talk keeps them.
    | dict.fromkeys((0x200C, 0x200D, 0xFE0F), "")
)
_LABEL = re.compile(r"""[*_"'`]{0,2}([^\W\d_][\w\u0300-\u036f. -]{0,39}?)[*"'`]{0,2} ?:(?!//)""")


class Row(NamedTuple):
    """A line without its indent: `typed` keeps the sender's typography, and `text` is plain."""

    number: int
    indent: int
    typed: str
    text: str

    @property
    def width(self) -> int:
        return self.indent + len(self.typed)


def split_lines(text: str) -> list[str]:
    return _INVISIBLE.sub("", _BREAK.sub("\n", text)).split("\n")


def make_row(number: int, line: str) -> Row:
    margin = line[: len(line) - len(line.lstrip())]
    typed = " ".join(line.split())
    return Row(number, len(margin[:100].expandtabs(4)), typed, plain(typed))


def one_line(text: str) -> str:
    """`text` with single spaces, and without control or invisible characters."""
    return " ".join(" ".join(split_lines(text)).split())


def plain(text: str) -> str:
    """`text` with ASCII dashes, quotes and colons in place of typographic ones."""
    return text if text.isascii() else text.translate(_PLAIN).strip()


def labelled(text: str) -> tuple[str, str] | None:
    """The label and the rest of a line like `label: rest`, in bold or quotes or neither."""
    match = _LABEL.match(text)
    if not match:
        return None
    rest = text[match.end() :]
    return match[1].strip(), (rest.strip("*") if text[0] == "*" else rest).strip()


def framed(lines: Iterable[str]) -> list[str]:
    """The lines of a finished order between its marks, which none of its own words can fake."""
    inside = (_FRAME.sub(lambda mark: f"({mark[1][1:-1]})", line) for line in lines)
    return [ORDER_START, *inside, ORDER_END]


def with_marks_apart(rows: Iterable[Row]) -> list[Row]:
    """An order's marks get rows of their own, where a mail app has dropped the breaks."""
    return [
        make_row(row.number, piece) if _FRAME.search(row.typed) else row
        for row in rows
        for piece in _FRAME.split(row.typed)
    ]


def unframe(rows: Iterable[Row]) -> tuple[list[Row], list[Row]] | None:
    """The rows inside an order's marks, and those round them. None unless there is one such."""
    pieces = with_marks_apart(rows)
    marks = [index for index, row in enumerate(pieces) if _FRAME.fullmatch(row.text)]
    found = [pieces[index].text.lower() for index in marks]
    if found == [ORDER_START]:
        legal = tr("Send it again whole, down to `{order_end}`.", order_end=ORDER_END)
        raise Unreadable(tr("The order is cut off."), legal, line=pieces[-1].number, discreet=True)
    if found != [ORDER_START, ORDER_END]:
        return None
    start, end = marks
    return pieces[start + 1 : end], pieces[:start] + pieces[end + 1 :]
