"""The keyed lines of a text. Each row begins a key, continues one, or is left over as loose."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from pbem.engine import Ambiguous, Json, OrderError, Unreadable, fold
from pbem.engine.language import later, tr
from pbem.orders.keys import CONNECTING, FREE_TEXT, HEADING, Keys, unnumbered
from pbem.orders.quoting import MAX_LINES, MAX_OWN_LINES, Parts, separate
from pbem.orders.rows import Row, one_line, plain, with_marks_apart
from pbem.storage.yamlio import Document, Repeated, TextError, load_yaml

MAX_VALUE = 5000
# All values together. It keeps the slow YAML scanner's work short.
MAX_ORDER = 12_000
# Mail programs wrap between 64 and 78 columns.
_NARROWEST_WRAP, _WIDEST_WRAP = 64, 80
_ITEM = re.compile(r"-(?: |$)")
_MAPPING = re.compile(r"\{ ?(?:\}|[^:{}]{1,40}:|$)")
_COLON = re.compile("[:：=＝﹕꞉∶]")
_QUOTED = re.compile(r""""(?:[^"\\]++|\\.)*+"|'(?:[^']++|'')*+'""")
# `card: #1` is a choice, whatever YAML thinks.
_COMMENT = re.compile(r"(?:^| )#(?!\d)")
_STRUCK = re.compile("~[^~]+~|[\u0335-\u0338]")


class KeyedLine(NamedTuple):
    """`value` is a phrase, or a list or mapping with every scalar as text."""

    key: str
    value: Json
    number: int
    rows: Sequence[Row]


class Scan(NamedTuple):
    """`lines` are in the order written, without blank ones. No courtesy is among the `loose`."""

    lines: dict[str, KeyedLine]
    loose: list[Row]


class Scanner(NamedTuple):
    """`wrapped` says that a mail program may have broken a line.

    The value of a key in `running` goes on over the lines right below it.
    """

    keys: Keys
    is_courtesy: Callable[[str], bool] = lambda text: False
    wrapped: bool = True
    running: Sequence[str] = ()

    def scan(self, rows: Iterable[Row]) -> Scan:
        """Raises `Unreadable` or `Ambiguous`, always discreet: no error quotes a value."""
        values, loose = self.sort(rows)
        if sum(len(piece.text) for value in values for piece in value.pieces) > MAX_ORDER:
            raise _too_long(tr("{limit:,} characters in an order's values", limit=MAX_ORDER))
        lines = (line for value in values for line in value.lines(self.keys))
        return Scan(_by_key(lines, self.keys), loose)

    def sort(self, rows: Iterable[Row]) -> tuple[list["_Value"], list[Row]]:
        values: list[_Value] = []
        loose: list[Row] = []
        above: _Value | None = None
        for row in (row for row in rows if row.text):
            keyed = self.keys.read(row.text)
            courtesy = not keyed and self.is_courtesy(row.text)
            in_text = above and above.form == "literal" and row.indent > above.first.indent
            if not (in_text or _uncommented(row.text)):
                continue
            if above and above.takes_by_form(row, keyed=bool(keyed), courtesy=courtesy):
                continue
            if keyed:
                values += (_Value(k, row, _as_typed(row, k, v)) for k, v in self.keys.split(*keyed))
                above = values[-1]
            elif _MAPPING.match(row.typed):
                values.append(above := _Value("", row))
            elif above and self._continues(above, row, courtesy=courtesy):
                above.add_tail(row)
            else:
                loose += [] if courtesy else [row]
                above = None
        return values, loose

    def _continues(self, value: "_Value", row: Row, *, courtesy: bool) -> bool:
        """Whether the row is the rest of the value. The game's grammar has the last word on it."""
        last, said = value.rows[-1], value.pieces[-1].text if value.pieces else ""
        adjacent = row.number == last.number + 1
        next_word = row.text.partition(" ")[0]
        is_full = _NARROWEST_WRAP - len(next_word) <= last.width <= _WIDEST_WRAP
        wrapped = adjacent and self.wrapped and is_full
        indented = adjacent and row.indent > value.first.indent
        if value.key in FREE_TEXT:
            if said.startswith('"') and not _QUOTED.fullmatch(value.joined()):
                return adjacent and value.key in self.running
            # Others read these words, so what may be an answer is never joined to them.
            if self.keys.are_game_words(row.text):
                return False
            if value.key == "moderator":
                return True
            runs_on = row.text[0].islower() or not (courtesy or said.endswith((*".!?",)))
            return (wrapped and runs_on) or (adjacent and not (said or courtesy)) or indented
        if value.form == "flow" or (courtesy and not (value.key == "player" and not said)):
            return False
        if not said or value.key in HEADING:
            return not said and adjacent
        unfinished = said.endswith((*",;-",)) or said.rpartition(" ")[2].lower() in CONNECTING
        return unfinished or wrapped or indented or (adjacent and value.key in self.running)


def own_parts(text: str, *, mail: bool) -> Parts:
    """Raises `Unreadable` if the text is past a limit."""
    parts = separate(text, mail=mail)
    if parts.cut:
        limit = later("1 MB and {limit:,} lines, of which {max_own_lines:,} outside quotes")
        raise _too_long(tr(limit, limit=MAX_LINES, max_own_lines=MAX_OWN_LINES))
    return parts


def commented(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if _uncommented(row.text) != row.text]


@lru_cache(maxsize=4)  # each step on a file's way asks whose it is
def peek(text: str, key: str) -> str | None:
    """The value of the sender's own `game:` or `player:` line, whatever the rest. Never raises."""
    keys = Keys(HEADING)
    values, _ = Scanner(keys).sort(with_marks_apart(separate(text, mail=False).own))
    for value in values:
        with suppress(OrderError):
            data = {value.key: value.read()} if value.key else value.document().data
            for label, given in data.items() if isinstance(data, dict) else ():
                if keys.find(label) == key and given:
                    # A key of the game, which is not known here, may have been run on into it.
                    return re.split(r",? [\w-]+ ?:", str(given))[0]
    return None


class _Value:
    """A key and its value so far. A `block` is a list or mapping on the lines below the key, a
    `flow` one in brackets, and a `literal` the text under `|` or `>`. With no key, it is a whole
    order in braces."""

    def __init__(self, key: str, row: Row, value: str | None = None) -> None:
        self.key = key
        self.first = row
        self.rows: list[Row] = []
        self.form: Literal["phrase", "block", "flow", "literal"] = "phrase"
        self.pieces: list[Row] = []
        self.depth = 0
        if value and re.fullmatch(r"[|>][-+\d]{0,2}", _uncommented(value)):
            self.form, value = "literal", ""
        elif (value is None or value.startswith(("[", "{"))) and key not in FREE_TEXT:
            self.form = "flow"
        self.add(row, value)

    def add(self, row: Row, text: str | None = None) -> None:
        if text is None:
            # Curly quotes are JSON's own only when its keys have them too.
            curly = re.match(r"\{ ?[“„‘]", " ".join(each.typed for each in [*self.rows, row][:2]))
            text = row.typed if self.key in FREE_TEXT or not (self.key or curly) else row.text
        if self.key not in (*FREE_TEXT, "") and self.form != "literal":
            text = _uncommented(text)
        if self.form == "flow":
            self.depth += _open_brackets(text)
        if text:
            self.pieces.append(row._replace(text=text))
        self.rows.append(row)

    def add_tail(self, row: Row) -> None:
        """Add the wrapped end of the last line."""
        if self.form == "block":
            above = self.pieces.pop()
            self.pieces.append(above._replace(text=f"{above.text} {_uncommented(row.text)}"))
            self.rows.append(row)
        else:
            self.add(row)

    def takes_by_form(self, row: Row, *, keyed: bool, courtesy: bool) -> bool:
        """Take the row if brackets or indentation say that it belongs here."""
        deeper = row.indent > self.first.indent
        item = bool(_ITEM.match(row.text)) and not _ITEM.match(self.first.text)
        item = item and (deeper or not (courtesy or (keyed and self.form != "block")))
        if self.form == "phrase" and not (self.pieces or self.key in FREE_TEXT):
            if row.text[0] in "[{" and (deeper or row.number == self.rows[-1].number + 1):
                self.form = "flow"
            elif item or (deeper and not keyed and ":" in _uncommented(row.text)):
                self.form = "block"
        takes = {
            "phrase": False,
            "literal": deeper,
            "flow": self.depth > 0 or not self.pieces,
            "block": item or (deeper and all(row.indent >= top.indent for top in self.pieces[:1])),
        }[self.form]
        if takes:
            self.add(row)
        return takes

    def joined(self) -> str:
        text = ""
        for piece in self.pieces:
            # Some programs wrap after the hyphen of `pais-vasco`.
            text += piece.text if not text or re.match(r"\w-", text[-2:]) else f" {piece.text}"
        return text

    def lines(self, keys: Keys) -> Iterator[KeyedLine]:
        if self.key:
            yield KeyedLine(self.key, self.read(), self.first.number, self.rows)
            return
        document = self.document()
        for label, value in document.data.items() if isinstance(document.data, dict) else ():
            number = self.first.number + document.line((label,)) - 1
            if key := keys.find(label):
                yield KeyedLine(key, _cleaned(value, key, number), number, self.rows)
            elif label != "$schema":
                raise keys.unknown(one_line(label[:60]) or "?", number)

    def read(self) -> Json:
        if self.form in ("block", "flow"):
            return _cleaned(self.document().data, self.key, self.first.number)
        text = _unquoted(self.joined()) if self.form == "phrase" else self.joined()
        return _cleaned(text, self.key, self.first.number)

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
        line = above + (error.line or 1)
        if isinstance(error, Repeated):
            error = Repeated(above + error.first, line)
        return Unreadable(error.reason, key=self.key, line=line, discreet=True)


def _as_typed(row: Row, key: str, value: str) -> str:
    """Talk keeps its typography: it is what follows its own colon, counting from the end."""
    colons, after = list(_COLON.finditer(row.typed)), len(_COLON.findall(value))
    is_found = key in FREE_TEXT and after < len(colons)
    return row.typed[colons[-1 - after].end() :].strip() if is_found else value


def _by_key(lines: Iterable[KeyedLine], keys: Keys) -> dict[str, KeyedLine]:
    found: dict[str, KeyedLine] = {}
    for line in (line for line in lines if line.value != ""):
        first = found.setdefault(line.key, line)
        agrees = line.key in HEADING and fold(str(first.value)) == fold(str(line.value))
        if first is not line and not agrees:
            key = keys.written(unnumbered(line.key))  # the number of `Card 12:` may be a bid
            twice = later("`{key}` is given twice, in lines {first} and {line}.")
            reason = tr(twice, key=key, first=first.number, line=line.number)
            legal = tr("Keep the one that you mean, and delete the other.")
            raise Ambiguous(reason, legal, key=line.key, line=line.number, discreet=True)
    return found


def _too_long(limit: str) -> Unreadable:
    reason = tr("The text is too long: the limit is {limit}.", limit=limit)
    legal = tr("Send the order again by itself, with all the old text deleted.")
    return Unreadable(reason, legal, discreet=True)


def _cleaned(value: Json, key: str, line: int) -> Json:
    """A value whose every scalar is one line of plain text. Table talk keeps its typography."""
    if isinstance(value, list):
        return [_cleaned(item, key, line) for item in value]
    if isinstance(value, dict):
        found = {_cleaned(k, key, line): _cleaned(item, key, line) for k, item in value.items()}
        if len(found) < len(value):
            reason = tr("A name is given twice under this key.")
            raise Unreadable(reason, tr("Keep one of the two."), key=key, line=line, discreet=True)
        return found
    if len(value) > MAX_VALUE:
        legal = tr("Keep it under {limit:,} characters.", limit=MAX_VALUE)
        raise Unreadable(tr("This value is too long."), legal, key=key, line=line, discreet=True)
    text = unicodedata.normalize("NFC", one_line(value))
    if key in FREE_TEXT:
        return text
    if _STRUCK.search(text):
        reason = tr("Part of this line is struck through.")
        legal = tr("Delete what you do not mean.")
        raise Ambiguous(reason, legal, key=key, line=line, discreet=True)
    return plain(text)


def _uncommented(value: str) -> str:
    quoted = _QUOTED.match(value)
    comment = _COMMENT.search(value, quoted.end() if quoted else 0)
    return value[: comment.start()] if comment else value


def _unquoted(value: str) -> str:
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


def _open_brackets(text: str) -> int:
    """How many more brackets `text` opens than it closes, outside double quotes."""
    bare = "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    return sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))
