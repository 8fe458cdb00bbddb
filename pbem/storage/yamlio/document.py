"""Loaded data that knows its lines, and the ways in which loading fails."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

DataPath = tuple[str | int, ...]
MAX_DEPTH = 32


class TextError(Exception):
    """Text that cannot be loaded. `reason` gives the cause and the next step, and quotes nothing
    of the text, since even a key may be part of a secret choice."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.line = line


class Document(NamedTuple):
    """`data` is made of dicts with string keys, lists, strings, integers, booleans and None."""

    data: Any
    find_lines: Callable[[], Mapping[DataPath, int]]

    def line(self, path: DataPath) -> int:
        """The line, from 1, of the deepest part of `path` that exists."""
        lines = self.find_lines()
        while path and path not in lines:
            path = path[:-1]
        return lines.get(path, 1)


def whole_characters(text: str) -> str:
    """`text` with its surrogate pairs joined and lone ones replaced, so that it can be saved."""
    if text.isascii() or not re.search("[\ud800-\udfff]", text):
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def whole_number(digits: str) -> int | str:
    """Digits that cannot be a count are a hash or a mistake, and stay text.

    Writers of YAML 1.1 leave a hash like 012345678901 unquoted, since to them it is no number.
    """
    is_hash = len(digits) > 30 or (len(digits) > 8 and digits[0] == "0")
    return digits if is_hash else int(digits)


def too_deep(line: int | None) -> TextError:
    reason = f"This is nested more than {MAX_DEPTH} levels deep. Check its brackets and indents."
    return TextError(reason, line)
