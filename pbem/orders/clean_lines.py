"""The lines of a text, cleaned of what keyboards and mail programs add."""

import re
from typing import NamedTuple

from pbem.storage.yamlio import TextError, load_yaml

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
_QUOTED = re.compile(r""""(?:[^"\\]++|\\.)*+"|'(?:[^']++|'')*+'""")
# `card: #1` is a choice, whatever YAML thinks.
_COMMENT = re.compile(r"(?:^| )#(?!\d)")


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


def uncommented(value: str) -> str:
    quoted = _QUOTED.match(value)
    comment = _COMMENT.search(value, quoted.end() if quoted else 0)
    return value[: comment.start()] if comment else value


def unquoted(value: str) -> str:
    """What a YAML scalar on one line says."""
    if value in ("null", "~"):
        return ""
    if not _QUOTED.fullmatch(value):
        return value
    if value[0] == "'":
        return value[1:-1].replace("''", "'")
    if "\\" not in value:
        return value[1:-1]
    try:
        return str(load_yaml(value, as_text=True).data)
    except TextError:
        return value[1:-1]


def open_brackets(text: str) -> int:
    """How many more brackets `text` opens than it closes, outside double quotes."""
    bare = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    return sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))
