"""The value of one key of an order: its rows, joined into a phrase, a list or a mapping."""

import re
import unicodedata
from typing import Any, Literal, NamedTuple

from pbem.engine import Ambiguous, Unreadable
from pbem.orders.clean_lines import Row, one_line, open_brackets, plain, uncommented, unquoted
from pbem.orders.keys import FREE_TEXT
from pbem.storage.yamlio import Document, TextError, load_yaml

MAX_VALUE = 5000
_STRUCK = re.compile("~[^~]+~|[\u0335-\u0338]")


class Line(NamedTuple):
    """`value` is a phrase, or a list or mapping with every scalar as text."""

    key: str
    value: Any
    number: int


class Entry:
    """A key and its value so far. A `block` is a list or mapping on the lines below the key, a
    `flow` one in brackets, and a `literal` the text under `|` or `>`. With no key, it is a whole
    order in braces."""

    def __init__(self, key: str, row: Row, value: str) -> None:
        self.key = key
        self.first = self.last = row
        self.form: Literal["phrase", "block", "flow", "literal"] = "phrase"
        self.pieces: list[Row] = []
        self.depth = 0
        if re.fullmatch(r"[|>][-+\d]{0,2}", uncommented(value)):
            self.form = "literal"
            return
        if value.startswith(("[", "{")) and key not in FREE_TEXT:
            self.form = "flow"
        self.add(row, value)

    def add(self, row: Row, text: str | None = None) -> None:
        if text is None:
            text = row.typed if self.key in FREE_TEXT else row.text
        if self.key not in (*FREE_TEXT, "") and self.form != "literal":
            text = uncommented(text)
        if self.form == "flow":
            self.depth += open_brackets(text)
        if text:
            self.pieces.append(row._replace(text=text))
        self.last = row

    def add_tail(self, row: Row) -> None:
        """Add the wrapped end of the last line."""
        if self.form == "block":
            above = self.pieces.pop()
            self.pieces.append(above._replace(text=f"{above.text} {uncommented(row.text)}"))
            self.last = row
        else:
            self.add(row)

    def size(self) -> int:
        return sum(len(piece.text) for piece in self.pieces)

    def value(self) -> Any:
        if self.form in ("block", "flow"):
            return cleaned(self.document().data, self.key, self.first.number)
        text = ""
        for piece in self.pieces:
            # Some programs wrap after the hyphen of `pais-vasco`.
            text += piece.text if not text or re.match(r"\w-", text[-2:]) else f" {piece.text}"
        if self.form == "phrase":
            text = unquoted(text)
        return cleaned(text, self.key, self.first.number)

    def document(self) -> Document:
        """The structure, with the key's own row as line 1."""
        source, number = "", self.first.number
        for piece in self.pieces:
            text = piece.text
            if self.key or '"' not in text:
                text = re.sub(r"(?<=[^\W\d]):(?=[\w\[{-])", ": ", text)
            indent = piece.indent if self.form == "block" else 0
            source += "\n" * (piece.number - number) + " " * indent + text
            number = piece.number
        try:
            return load_yaml(source, as_text=True)
        except TextError as error:
            raise self._refusal(error) from None

    def _refusal(self, error: TextError) -> Unreadable:
        above = self.first.number - 1
        reason = re.sub(
            r"(\bin lines? |(?<=\d) and )(\d+)",
            lambda found: f"{found[1]}{int(found[2]) + above}",
            error.reason,
        )
        return Unreadable(reason, key=self.key, line=above + (error.line or 1), discreet=True)


def cleaned(value: Any, key: str, line: int) -> Any:
    """A value whose every scalar is one line of plain text. Table talk keeps its typography."""
    if isinstance(value, list):
        return [cleaned(item, key, line) for item in value]
    if isinstance(value, dict):
        found = {cleaned(name, key, line): cleaned(item, key, line) for name, item in value.items()}
        if len(found) < len(value):
            reason = "A name is given twice under this key."
            raise Unreadable(reason, "Keep one of the two.", key=key, line=line, discreet=True)
        return found
    if len(value) > MAX_VALUE:
        legal = f"Keep it under {MAX_VALUE:,} characters."
        raise Unreadable("This value is too long.", legal, key=key, line=line, discreet=True)
    text = unicodedata.normalize("NFC", one_line(value))
    if key in FREE_TEXT:
        return text
    if _STRUCK.search(text):
        reason, legal = "Part of this line is struck through.", "Delete what you do not mean."
        raise Ambiguous(reason, legal, key=key, line=line, discreet=True)
    return plain(text)
