"""Plain data from ruamel.yaml's events, so that nothing is built before it is checked."""

import re
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from pbem.storage.yamlio.document import (
    MAX_DEPTH,
    DataPath,
    Document,
    TextError,
    too_deep,
    whole_characters,
    whole_number,
)

_NULLS = {"", "~", "null", "Null", "NULL"}
_BOOLEANS = dict.fromkeys(("true", "True", "TRUE"), True) | dict.fromkeys(
    ("false", "False", "FALSE"), False
)
_INTEGER = re.compile(r"[-+]?[0-9]+")
_OTHER_BASE = re.compile(r"0x[0-9a-fA-F]{1,16}|0o[0-7]{1,22}")
# In brackets YAML splits at every comma, but one between two numbers parts nothing where they are
# a key, as in `{0,1: x}`, or in typed text end a phrase, as in `[ship 0,1]`. `[3,2]` is two items.
_PAIR_AS_KEY = re.compile(r"-?[0-9]+,-?[0-9]")
_PAIR_IN_PHRASE = re.compile(r"((?:[^\W\d]|:) -?\d{1,3}),(?= ?-?\d)")
_KEPT_COMMA = "\ue000"  # a private-use character, which hides the comma from the parser
_QUOTE_IT = "If it is meant as text, put the value in double quotes."
# ruamel.yaml's own messages quote the text, so they only choose among these.
_ADVICE = (
    ("'\\t'", "There is a tab here, which YAML does not allow. Indent with spaces."),
    ("escape", "A backslash in double quotes is not understood. Use single quotes."),
    ("quoted scalar", "A quotation mark is never closed. Add the closing one."),
    ("flow", "A bracket is not closed, or a comma is missing. Check the brackets from here on."),
    ("simple key", "This line has no colon and space after its key. Write it as `key: value`."),
    (
        "mapping values",
        "A colon is out of place. Check the indent of this line and the colon of the one above, "
        "and put a value that contains a colon in double quotes.",
    ),
    ("block", "This line does not line up with those above it. Check its indent and its quotes."),
)


def read_yaml(text: str, as_text: bool) -> Document:
    """The one document in `text`, or a `TextError`."""
    if as_text:
        text = _PAIR_IN_PHRASE.sub(rf"\1{_KEPT_COMMA}", text)
    builder = _Builder(text, as_text)
    return Document(builder.document(), lambda: builder.lines)


def _events(text: str) -> Iterator[Any]:
    line = 1
    try:
        for event in YAML(typ="safe", pure=True).parse(text):
            line = _line(event)
            yield event
    except ReaderError as error:
        reason = "There is a control character here. Delete it, or save the file as plain text."
        raise TextError(reason, text.count("\n", 0, error.position) + 1) from None
    except MarkedYAMLError as error:
        raise _explained(error) from None
    # The scanner lets Python's own errors out for an escape or a version that is out of range.
    except (YAMLError, ValueError, OverflowError, AssertionError):
        raise TextError(f"This is not valid YAML. {_QUOTE_IT}", line) from None


def _explained(error: MarkedYAMLError) -> TextError:
    said = f"{error.context} {error.problem}"
    clue, reason = next(
        (advice for advice in _ADVICE if advice[0] in said),
        ("", f"This is not valid YAML. {_QUOTE_IT}"),
    )
    began_earlier = clue in ("quoted scalar", "flow", "simple key")
    mark = (began_earlier and error.context_mark) or error.problem_mark
    return TextError(reason, mark.line + 1 if mark else None)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _Builder:
    def __init__(self, text: str, as_text: bool) -> None:
        self.text = text
        self.as_text = as_text
        self.events = _events(text)
        self.lines: dict[DataPath, int] = {}

    def document(self) -> Any:
        data = "" if self.as_text else None
        for event in self.events:
            if not isinstance(event, events.NodeEvent):
                continue
            if isinstance(event, events.ScalarEvent) and not (event.value or event.style):
                continue  # a `---` with nothing under it
            if self.lines:
                reason = "A second document begins here. Keep one, and delete the `---` line."
                raise TextError(reason, _line(event))
            self.lines[()] = _line(event)
            data = self.node(event, ())
        return data

    def node(self, event: Any, path: DataPath) -> Any:
        _refuse_extras(event)
        if isinstance(event, events.ScalarEvent):
            return self.scalar(event)
        if len(path) >= MAX_DEPTH:
            raise too_deep(_line(event))
        if isinstance(event, events.MappingStartEvent):
            return self.mapping(path, event.flow_style)
        items: list[Any] = []
        while not isinstance(event := next(self.events), events.SequenceEndEvent):
            place = (*path, len(items))
            self.lines[place] = _line(event)
            items.append(self.node(event, place))
        return items

    def mapping(self, path: DataPath, in_braces: bool) -> dict[str, Any]:
        found: dict[str, Any] = {}
        start = ""
        while not isinstance(event := next(self.events), events.MappingEndEvent):
            key, start = start + self.key(event), ""
            value = next(self.events)
            if in_braces and _PAIR_AS_KEY.match(self.text, event.start_mark.index):
                start = key + ","
                continue
            place = (*path, key)
            if key in found:
                one, two = self.lines[place], _line(event)
                where = f"in line {one}" if one == two else f"in lines {one} and {two}"
                raise TextError(f"The same key is given twice, {where}. Keep one of the two.", two)
            self.lines[place] = _line(event)
            found[key] = self.node(value, place)
        return found

    def scalar(self, event: Any) -> str | int | None:
        value = self.text_of(event)
        if event.style:
            return value
        if value in _NULLS:
            return "" if self.as_text else None
        if self.as_text:
            return value
        if _INTEGER.fullmatch(value):
            return whole_number(value)
        if _OTHER_BASE.fullmatch(value):
            return int(value, 0)
        return _BOOLEANS.get(value, value)

    def key(self, event: Any) -> str:
        _refuse_extras(event)
        line = _line(event)
        if not isinstance(event, events.ScalarEvent):
            raise TextError("A key cannot be a list or a mapping. Check the brackets.", line)
        if not event.style and event.value[:1].isspace():
            raise TextError("This line is indented with odd spaces. Use plain ones.", line)
        return self.text_of(event)

    def text_of(self, event: Any) -> str:
        value = whole_characters(event.value)
        return value.replace(_KEPT_COMMA, ",") if self.as_text else value


def _refuse_extras(event: Any) -> None:
    if event.anchor is not None:
        reason = "Anchors and aliases (& and *) are not read. Write the value out in full."
        raise TextError(f"{reason} {_QUOTE_IT}", _line(event))
    if event.tag is not None:
        raise TextError(f"Tags (!) are not read. Delete the tag. {_QUOTE_IT}", _line(event))
