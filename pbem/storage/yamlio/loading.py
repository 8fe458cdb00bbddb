"""Load YAML or JSON. Text that does not load is normalised, and tried again."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from pbem.storage.yamlio.document import DataPath, Document, TextError
from pbem.storage.yamlio.json_reader import read_json

MAX_VALUES = 1_000_000
# The YAML scanner reads only about 100 KB a second.
MAX_YAML = 100_000
_PLAIN = (
    dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " ")
    | dict.fromkeys([0x200B, 0x2060, 0xFEFF], "")
    | dict.fromkeys(map(ord, "“”„"), '"')
    | dict.fromkeys(map(ord, "‘’"), "'")
)


def load_yaml(text: str, *, as_text: bool = False, longest: int = MAX_YAML) -> Document:
    """Load YAML 1.2 or JSON as plain data. Keys, dates and floats stay text; with `as_text` so
    does every scalar, and a null is the empty string.

    If the text does not load into a mapping, it is tried again without tabs, odd spaces, curly
    quotes, a code fence and a title. Raises `TextError` for bad YAML, a repeated key, an alias,
    a tag, a second document, deep nesting, or more than `longest` characters that are not JSON.
    """
    try:
        document = _load(text, as_text, longest)
    except TextError:
        if normalised := _load_normalised(text, as_text):
            return normalised
        raise
    if not isinstance(document.data, dict):
        with suppress(TextError):
            return _load_normalised(text, as_text) or document
    return document


def refuse_too_many_values(text: str) -> None:
    """Raises `TextError` before parsing, as a value takes a hundred times its text in memory."""
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise _too_large(f"{MAX_VALUES:,} values")


def _load(text: str, as_text: bool, longest: int = MAX_YAML) -> Document:
    refuse_too_many_values(text)
    try:
        return Document(read_json(text, as_text), cache(lambda: _json_lines(text, longest)))
    except ValueError:
        return _read_yaml(text, as_text, longest)  # which also says where faulty JSON goes wrong


def _json_lines(text: str, longest: int) -> Mapping[DataPath, int]:
    with suppress(TextError):
        return _read_yaml(text.replace("\t", " "), True, longest).find_lines()
    return {}


def _read_yaml(text: str, as_text: bool, longest: int) -> Document:
    if len(text) > longest:
        raise _too_large(f"{longest:,} characters of YAML")
    from pbem.storage.yamlio.yaml_reader import read_yaml  # orders must import without ruamel.yaml

    return read_yaml(text, as_text)


def _too_large(limit: str) -> TextError:
    return TextError(f"This is too large: the limit is {limit}. Check that it is the right file.")


def _load_normalised(text: str, as_text: bool) -> Document | None:
    """The mapping in the normalised text, if there is just one. Lines keep their numbers."""
    if len(text) > MAX_YAML:
        return None
    lines = _without_surroundings(text.translate(_PLAIN).split("\n"))
    # Beside lines indented with spaces, a tab's width can decide what belongs to what.
    widths = (2, 4, 8) if any(line.startswith(" ") for line in lines) else (8,)
    attempts = ("\n".join(line.expandtabs(width) for line in lines) for width in widths)
    documents, errors = [], []
    for attempt in dict.fromkeys(attempts):
        if attempt != text:
            try:
                documents.append(_load(attempt, as_text))
            except TextError as error:
                errors.append(error)
    if errors and not documents:
        raise errors[0]
    agree = all(
        isinstance(each.data, dict) and each.data == documents[0].data for each in documents
    )
    return documents[0] if documents and agree else None


def _without_surroundings(lines: list[str]) -> list[str]:
    lines = ["" if re.fullmatch(r"(```\w*|={3,}|//.*)", line.strip()) else line for line in lines]
    for index, line in enumerate(lines):
        if line.strip() and not line.lstrip().startswith("#"):
            if _is_title(line.strip()):
                lines[index] = ""
            break
    return lines


def _is_title(line: str) -> bool:
    """`round 3` and `Round 3` are no titles: they may be keys that lost their colon."""
    lost_colon = line[0].islower() or re.fullmatch(r"\w+[ =]+\d+", line)
    return line[0].isalpha() and not lost_colon and not re.search(r":(?!\d\d)", line)
