"""Reading data that a person wrote, with each problem at the place where they wrote it."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from pbem.engine import Json, Lexicon, PositionError, Problem, listing
from pbem.engine.errors import DataPath

# Takes a value and its path in the program's keys.
Reader = Callable[[Json, DataPath], Json]
_MOST_ITEMS = 500
_MOST_PROBLEMS = 20


class Spelling(NamedTuple):
    """`read` gives our spelling of a text or None, and `wanted` completes "X is not ..."."""

    read: Callable[[str], str | None]
    wanted: str
    names: Lexicon | None = None

    def advice(self, text: str) -> str:
        if not self.names:
            return self.wanted
        near = self.names.nearest(text)
        hint = f"Perhaps you mean `{near}`" if near else f"Use {listing(self.names.ids, 'or')}"
        return f"{self.wanted}. {hint}"


def one_of(what: str, ids: Iterable[str], aliases: Mapping[str, Iterable[str]] = {}) -> Spelling:
    names = Lexicon(ids, aliases)
    return Spelling(names.find, what, names)


class DataReader:
    """Makes readers, and collects their problems. What has a problem is read as None or empty."""

    def __init__(self) -> None:
        self._problems: list[Problem] = []
        self._paths: dict[DataPath, DataPath] = {(): ()}

    def note(self, path: DataPath, message: str) -> None:
        self._problems.append(Problem(path, message))

    def raise_problems(self, more: Iterable[Problem] = ()) -> None:
        """Raise `PositionError` if there is any problem so far, or in `more`."""
        if problems := [*self._problems, *more][:_MOST_PROBLEMS]:
            raise PositionError(*(Problem(self._as_written(at), text) for at, text in problems))

    def _as_written(self, path: DataPath) -> DataPath:
        known = max(length for length in range(len(path) + 1) if path[:length] in self._paths)
        return self._paths[path[:known]] + path[known:]

    def _fault(self, value: Json, path: DataPath, wanted: str) -> None:
        shapes: dict[type, str] = {dict: "A mapping", list: "A list", type(None): "An empty value"}
        shape = next((name for kind, name in shapes.items() if isinstance(value, kind)), None)
        self.note(path, f"{shape or f'`{value!s:.40}`'} is not {wanted}.")

    def text(self, form: Spelling) -> Reader:
        def read(value: Json, path: DataPath) -> Json:
            text = value[:200] if isinstance(value, str) else ""
            found = form.read(text)
            if not found:
                self._fault(value, path, form.advice(text))
            return found

        return read

    def number(self, highest: int, lowest: int = 0) -> Reader:
        def read(value: Json, path: DataPath) -> Json:
            if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}", value.strip()):
                value = int(value)
            if (
                isinstance(value, int)
                and not isinstance(value, bool)
                and lowest <= value <= highest
            ):
                return int(value)
            self._fault(value, path, f"a whole number from {lowest} to {highest}")
            return None

        return read

    def flag(self, value: Json, path: DataPath) -> Json:
        word = str(value).casefold() if isinstance(value, str | bool) else ""
        if word not in ("true", "yes", "false", "no"):
            self._fault(value, path, "true or false")
        return word in ("true", "yes")

    def list_of(self, item: Reader, *, spaced: bool = True) -> Reader:
        """A list may be written as reports print one: `LLWW, LWWW`, or if `spaced`, `1 2 3`."""

        def read(value: Json, path: DataPath) -> Json:
            if isinstance(value, str | int | None):
                text = "" if value is None else str(value)
                parts = text.split() if spaced and "," not in text else text.split(",")
                value = [part.strip() for part in parts if part.strip()]
            if not isinstance(value, list) or len(value) > _MOST_ITEMS:
                self._fault(value, path, "a short list, in square brackets")
                return []
            return [item(one, (*path, index)) for index, one in enumerate(value)]

        return read

    def keyed(self, form: Spelling, item: Reader) -> Reader:
        """For a mapping whose keys are places, tiles or names."""
        return lambda value, path: self._mapping(value, path, form, lambda _: item)

    def fields(
        self, readers: Mapping[str, Reader], aliases: Mapping[str, Iterable[str]] = {}
    ) -> Reader:
        """For a mapping with known keys. One with no value counts as left out."""
        form = one_of("a key here", readers, aliases)

        def read(value: Json, path: DataPath) -> Json:
            if isinstance(value, dict):
                value = {k: v for k, v in value.items() if v is not None or not form.read(str(k))}
            return self._mapping(value, path, form, readers.__getitem__)

        return read

    def _mapping(
        self, value: Json, path: DataPath, form: Spelling, reader: Callable[[str], Reader]
    ) -> dict[str, Json]:
        found: dict[str, Json] = {}
        if value in (None, "") and path:
            return found
        if not isinstance(value, dict) or len(value) > _MOST_ITEMS:
            self._fault(value, path, "a short mapping, with a `key: value` for each entry")
            return found
        for written, item in value.items():
            # A faulty key has no spelling of ours, so it is filed under one that none can have.
            stray = (*path, f"?{written}")
            self._paths[stray] = (*self._as_written(path), str(written))
            key = self.text(form)(str(written), stray)
            if key in found:
                self.note(stray, f"`{written!s:.40}` repeats `{key}`.")
            elif key:
                self._paths[*path, key] = self._paths[stray]
                found[key] = reader(key)(item, (*path, key))
        return found
