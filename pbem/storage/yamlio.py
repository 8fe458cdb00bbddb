"""YAML or JSON as plain data, with its line numbers and comments."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from pbem.engine.errors import DataPath
from pbem.engine.language import joined, tr

MAX_DEPTH = 32
MAX_VALUES = 1_000_000
# The YAML scanner reads only about 100 KB a second.
MAX_YAML = 100_000

_NULLS = {"", "~", "null", "Null", "NULL"}
_BOOLEANS = {spell(str(b)): b for b in (True, False) for spell in (str, str.lower, str.upper)}
_INTEGER = re.compile(r"[-+]?[0-9]+")
_OTHER_BASE = re.compile(r"0x[0-9a-fA-F]{1,16}|0o[0-7]{1,22}")
_LINE_START = re.compile(r"(?m)^(?:[^\S\n]|-)*(?:[\w-]+:[^\S\n]+)?")
_INSIDE_A_PAIR = re.compile(r"(?<=\d),-?\d")


class TextError(Exception):
    """Text that cannot be loaded. `reason` gives the cause and the next step, and quotes nothing
    of the text, since even a key may be part of a secret choice."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.line = line


class Repeated(TextError):
    def __init__(self, first: int, line: int) -> None:
        reason = tr(
            "The same key is given twice, in lines {first} and {line}. Keep one of the two.",
            first=first,
            line=line,
        )
        if first == line:
            reason = tr(
                "The same key is given twice, in line {line}. Keep one of the two.", line=line
            )
        super().__init__(reason, line)
        self.first = first


class Document(NamedTuple):
    """`data` is made of dicts with string keys, lists, strings, integers, booleans and None."""

    data: Any
    find_lines: Callable[[], Mapping[DataPath, int]]
    comments: Mapping[int, str] = {}  # by line

    def line(self, path: DataPath) -> int:
        """The line, from 1, of the deepest part of `path` that exists."""
        lines = self.find_lines()
        while path and path not in lines:
            path = path[:-1]
        return lines.get(path, 1)


def load_yaml(text: str, *, as_text: bool = False, longest: int = MAX_YAML) -> Document:
    """Load YAML 1.2 or JSON as plain data. Keys, dates and floats stay text; with `as_text` so
    does every scalar, and a null is the empty string.

    Raises `TextError` for bad YAML, a repeated key, an alias, a tag, a second document, deep
    nesting, or more than `longest` characters that are not JSON.
    """

    def lines_of_json() -> Mapping[DataPath, int]:
        with suppress(TextError):
            return _read_yaml(text.replace("\t", " "), False, longest).find_lines()
        return {}

    refuse_too_many_values(text)
    try:
        return Document(read_json(text, as_text), cache(lines_of_json))
    except ValueError:
        return _read_yaml(text, as_text, longest)  # which also says where faulty JSON goes wrong


def refuse_too_many_values(text: str) -> None:
    """Raises `TextError` before parsing, as a value takes a hundred times its text in memory."""
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise _too_large(tr("{limit:,} values", limit=MAX_VALUES))


def read_json(text: str, as_text: bool = False) -> Any:
    """A hundred times as quick as a YAML parser, but it gives no lines.

    Raises `ValueError` unless it is JSON with no repeated key.
    """
    try:
        data = _json_decoder(as_text).decode(text)
    except RecursionError:
        raise _too_deep(None) from None
    if text.count("[") + text.count("{") >= MAX_DEPTH:
        _refuse_deep_nesting(data)
    return _tidied(data, as_text) if as_text or re.search(r"\\u[dD][89a-fA-F]", text) else data


@cache
def _json_decoder(as_text: bool) -> json.JSONDecoder:
    number = str if as_text else _whole_number
    return json.JSONDecoder(
        object_pairs_hook=_unique, parse_int=number, parse_float=str, parse_constant=str
    )


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError("a key is repeated")
    return mapping


def _refuse_deep_nesting(data: Any) -> None:
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(MAX_DEPTH):
        level = [
            child
            for node in level
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, (dict, list))
        ]
    if level:
        raise _too_deep(None)


def _tidied(data: Any, as_text: bool) -> Any:
    if isinstance(data, str):
        return _whole_characters(data)
    if isinstance(data, dict):
        return {_whole_characters(key): _tidied(value, as_text) for key, value in data.items()}
    if isinstance(data, list):
        return [_tidied(item, as_text) for item in data]
    if as_text:
        return "" if data is None else str(data).lower()
    return data


def _read_yaml(text: str, as_text: bool, longest: int) -> Document:
    if len(text) > longest:
        raise _too_large(tr("{longest:,} characters of YAML", longest=longest))
    # Beside lines indented with spaces, a tab's width would decide what belongs to what.
    odd = r"[^\S\n\t]" if re.search(r"(?m)^[^\S\n\t]", text) else r"\s"
    builder = _Builder(_LINE_START.sub(lambda start: re.sub(odd, " ", start[0]), text), as_text)
    return Document(builder.document(), lambda: builder.lines, builder.comments)


class _Builder:
    """Plain data from ruamel.yaml's events, so that nothing is built before it is checked."""

    def __init__(self, text: str, as_text: bool) -> None:
        self.lines: dict[DataPath, int] = {}
        self.comments: dict[int, str] = {}
        self._text = text
        self._as_text = as_text
        self._events = self._parse()
        self._brackets: list[int] = []  # the lines of those that are open
        self._read_to = 0, 1  # the index and the line at which the last scalar ends

    def document(self) -> Any:
        data = "" if self._as_text else None
        for event in self._events:
            is_value = _is(event, "Scalar") and (event.value or event.style)
            if not (is_value or _is(event, "MappingStart", "SequenceStart", "Alias")):
                continue
            if self.lines:
                reason = tr("A second document begins here. Keep one, and delete the `---` line.")
                raise TextError(reason, _line(event))
            self.lines[()] = _line(event)
            data = self._node(event, ())
        self._note_comments(len(self._text))
        return data

    def _parse(self) -> Iterator[Any]:
        # Late: it is slow to load, and a browser reads flat orders without it.
        from ruamel.yaml import YAML
        from ruamel.yaml.error import MarkedYAMLError, YAMLError
        from ruamel.yaml.reader import ReaderError
        from ruamel.yaml.scanner import ScannerError

        try:
            yield from YAML(typ="safe", pure=True).parse(self._text)
        except ReaderError as error:
            reason = tr("There is a control character here. Delete it, or save the file as UTF-8.")
            raise TextError(reason, self._text.count("\n", 0, error.position) + 1) from None
        except ScannerError as error:
            raise self._unreadable_at(error.context_mark or error.problem_mark) from None
        except MarkedYAMLError as error:
            if self._brackets:
                reason = tr("A bracket is not closed, or a comma is missing. Check from here on.")
                raise TextError(reason, self._brackets[-1]) from None
            raise self._unreadable_at(error.problem_mark) from None
        # The scanner lets Python's own errors out for an escape or a version that is out of range.
        except (YAMLError, ValueError, OverflowError, AssertionError):
            raise TextError(_or_text(tr("This is not valid YAML.")), self._read_to[1]) from None

    def _unreadable_at(self, mark: Any) -> TextError:
        """ruamel.yaml's own messages quote the text, so the character there must tell the cause."""
        index, line = (mark.index, mark.line + 1) if mark else self._read_to
        match self._text[index : index + 1]:
            case "\t":
                reason = tr("There is a tab here, and its width is not known. Use spaces.")
            case '"' | "'":
                reason = tr(
                    "A quotation mark is not closed, or a backslash is not understood. Check both, "
                    "and the line's indent."
                )
            case ":":
                reason = tr(
                    "A colon is out of place. Check this line's indent, and that the one above is "
                    "`key: value` or a `# comment`. Put a value with a colon in quotes."
                )
            case _:
                reason = tr(
                    "This line is not `key: value`, or does not line up with those above it. "
                    "Mend it, or make it a `# comment`."
                )
        return TextError(reason, line)

    def _node(self, event: Any, path: DataPath) -> Any:
        _refuse_extras(event)
        if _is(event, "Scalar"):
            return self._scalar(event)
        if len(path) >= MAX_DEPTH:
            raise _too_deep(_line(event))
        outer = self._brackets
        self._brackets = [*outer, _line(event)] if event.flow_style else outer
        node = self._mapping(path) if _is(event, "MappingStart") else self._sequence(path)
        self._brackets = outer
        return node

    def _sequence(self, path: DataPath) -> list[Any]:
        items: list[Any] = []
        while not _is(event := next(self._events), "SequenceEnd"):
            place = (*path, len(items))
            self.lines[place] = _line(event)
            if not (_is(event, "Scalar") and _INTEGER.fullmatch(event.value)):
                self._refuse_half_a_pair(event)  # but `[3,2]` is two items
            items.append(self._node(event, place))
        return items

    def _mapping(self, path: DataPath) -> dict[str, Any]:
        found: dict[str, Any] = {}
        while not _is(event := next(self._events), "MappingEnd"):
            line = _line(event)
            _refuse_extras(event)
            if not _is(event, "Scalar"):
                raise TextError(
                    tr("A key cannot be a list or a mapping. Check the brackets."), line
                )
            self._refuse_half_a_pair(event)
            key = self._text_of(event)
            if first := self.lines.get((*path, key)):
                raise Repeated(first, line)
            self.lines[*path, key] = line
            self._refuse_half_a_pair(value := next(self._events))
            found[key] = self._node(value, (*path, key))
        return found

    def _refuse_half_a_pair(self, event: Any) -> None:
        if _INSIDE_A_PAIR.match(self._text, event.end_mark.index):
            reason = tr("In brackets, a comma between two numbers can be read in two ways.")
            advice = tr("Put the value in double quotes, or a space after the comma.")
            raise TextError(joined([reason, advice]), _line(event))

    def _scalar(self, event: Any) -> str | int | None:
        value = self._text_of(event)
        if event.style:
            return value
        if value in _NULLS:
            return "" if self._as_text else None
        if self._as_text:
            return value
        if _INTEGER.fullmatch(value):
            return _whole_number(value)
        if _OTHER_BASE.fullmatch(value):
            return int(value, 0)
        return _BOOLEANS.get(value, value)

    def _text_of(self, event: Any) -> str:
        if not event.style and re.search(r"(?:^|:)[^\S \n]", event.value):
            raise TextError(tr("This line has a no-break space. Use plain ones."), _line(event))
        self._note_comments(event.start_mark.index)
        self._read_to = event.end_mark.index, event.end_mark.line + 1
        return _whole_characters(event.value)

    def _note_comments(self, end: int) -> None:
        """Between two scalars, a `#` can only begin a comment."""
        start, first = self._read_to
        for number, line in enumerate(self._text[start:end].split("\n"), first):
            if "#" in line:
                self.comments[number] = line[line.index("#") :].rstrip()


def _is(event: Any, *kinds: str) -> bool:
    return type(event).__name__.removesuffix("Event") in kinds


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _refuse_extras(event: Any) -> None:
    if event.anchor is not None:
        reason = tr("Anchors and aliases (& and *) are not read. Write the value out in full.")
        raise TextError(_or_text(reason), _line(event))
    if event.tag is not None:
        raise TextError(_or_text(tr("Tags (!) are not read. Delete the tag.")), _line(event))


def _or_text(reason: str) -> str:
    return joined([reason, tr("If it is meant as text, put the value in double quotes.")])


def _whole_characters(text: str) -> str:
    """`text` with its surrogate pairs joined and lone ones replaced, so that it can be saved."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _whole_number(digits: str) -> int | str:
    """Digits that cannot be a count are a hash or a mistake, and stay text.

    Writers of YAML 1.1 leave a hash like 012345678901 unquoted, since to them it is no number.
    """
    is_hash = len(digits) > 30 or (len(digits) > 8 and digits[0] == "0")
    return digits if is_hash else int(digits)


def _too_large(limit: str) -> TextError:
    return TextError(
        tr("This is too large: the limit is {limit}. Check that it is the right file.", limit=limit)
    )


def _too_deep(line: int | None) -> TextError:
    reason = tr(
        "This is nested more than {limit} levels deep. Check its brackets and indents.",
        limit=MAX_DEPTH,
    )
    return TextError(reason, line)
