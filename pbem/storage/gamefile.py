"""Read a game file, with the line of each problem in it, and write one.

Each thing that a move changes has a line of its own. ruamel.yaml's round trip would take a third
of a run, and it drops a comment along with its key.
"""

import json
import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, cast

from pbem.engine import Problem
from pbem.engine.errors import DataPath, Unusable
from pbem.games import find_rules
from pbem.record.game import Game, GameData
from pbem.record.options import SUCCESSOR_FORMAT
from pbem.record.verify import chain_problems, rule_problems, shape_problems, verify
from pbem.storage.files import past_limit, read_bytes, text_within
from pbem.storage.yamlio import Document, TextError, load_yaml, read_json, refuse_too_many_values

MOST_MEGABYTES = 20
BANNER = "# A game played with pbem. Anyone may read this file; `pbem show` explains it."
RECOVER = (
    "To recover, put back the last copy that pbem wrote: the moderator has it in private/, "
    "under the game's name with .backup.yaml. If the moderator meant to change the position or "
    "the options, `pbem amend` adopts that."
)

_LONGEST_RESHAPED = 1_000_000
_WIDTH = 120
_PLAIN = re.compile(r"[^\W\d_][\w-]*")
_OTHER_MEANING = re.compile(r"(?i)y|n|yes|no|on|off|true|false|null")
_OWN_KEY = re.compile(r"""(?m)(^|["'])(format|record|moderator)["']?\s*:""")
_TAIL = re.compile(r"^held\s*:", re.MULTILINE)
# What YAML forbids, what YAML 1.1 takes for a line break, and what cannot be saved.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_TAIL_KEYS = ("held", "again", "inputs", "signature", "record")


class Malformed(Unusable):
    """Readable YAML that is not a game. `faults` has a line for each problem."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join([*faults, RECOVER]))
        self.faults = faults


class NotAGame(Unusable):
    """Some other file. `fact` says so without the advice, which is for the command line."""

    def __init__(self, name: str) -> None:
        self.fact = f"{name} is not a game file."
        super().__init__(f"{self.fact} The game file comes first: `pbem COMMAND GAME`.")


class _Reshaped(TextError):
    """An editor or another program has changed the layout, so it takes a YAML parser."""

    def __init__(self, line: int) -> None:
        super().__init__("This line is not as pbem wrote it.", line)


class GameFile(NamedTuple):
    name: str
    text: str
    game: Game
    line: Callable[[DataPath], int]

    def located(self, problems: Iterable[Problem]) -> list[str]:
        return _located(self.name, self.line, problems)

    def intact(self) -> Game:
        """The game, if it is as its moderator signed it. Raises `Unusable`."""
        game = self.game
        if chain_problems(game) or not game.is_signed():
            faults = self.located(verify(game).problems[:3])
            raise Malformed([f"{self.name} was edited after the moderator signed it.", *faults])
        if problems := rule_problems(game):
            raise Malformed(self.located(problems))
        return game


def open_game(path: Path) -> Game:
    return read_game_file(path).intact()


def read_game_file(path: Path) -> GameFile:
    return decode_game_file(str(path), read_game_bytes(path))


def read_game_bytes(path: Path) -> bytes:
    return read_bytes(path, MOST_MEGABYTES, Unusable)


def decode_game_file(name: str, raw: bytes) -> GameFile:
    """The game in these bytes, however they were saved. Raises `Unusable`."""
    return parse_game_file(name, text_within(name, raw, MOST_MEGABYTES, Unusable))


def parse_game_file(name: str, text: str) -> GameFile:
    """A game of the right shape, whether or not it is intact. Raises `Unusable`."""
    try:
        document = _parse(text)
    except TextError as error:
        if not _OWN_KEY.search(text):
            raise NotAGame(name) from None
        where = f"{name}, line {error.line}" if error.line else name
        raise Unusable(f"{where}: {error.reason}\n{RECOVER}") from None
    data, line = document.data, document.line
    if data is None:
        raise Unusable(f"{name} is empty.\n{RECOVER}")
    if not isinstance(data, dict) or not data.keys() & {"format", "record", "moderator"}:
        raise NotAGame(name)
    if type(data.get("format")) is int and data["format"] > SUCCESSOR_FORMAT:
        fact = f"{name} is in format {data['format']}, and this pbem reads up to {SUCCESSOR_FORMAT}"
        raise _too_new(fact)
    if problems := shape_problems(data):
        raise Malformed(_located(name, line, problems))
    rule_set = find_rules(data["rules"])
    if rule_set is None:
        raise Unusable(
            f"{name}, line {line(('rules',))}: this pbem has no rules called {data['rules']}. "
            "Upgrade it, or install the package that adds them."
        )
    for number, entry in enumerate(data["record"]):
        if not isinstance(entry, dict):
            raise Malformed(_located(name, line, [Problem(("record", number), "This is no step.")]))
        if type(entry.get("revision")) is int and entry["revision"] > rule_set.latest_revision:
            raise _too_new(f"{name} was played under revision {entry['revision']} of its rules")
    return GameFile(name, text, Game(cast(GameData, data), rule_set), line)


def looks_like_a_game(text: str) -> bool:
    """Whether the text has a game's own keys, in whatever layout."""
    keys = "moderator", "position", "rules"
    return all(f"\n{key}:" in text or f'"{key}":' in text for key in keys)


def require_readable_size(name: str, text: str) -> None:
    """Raises `Unusable` rather than let a game be saved that could not be opened again."""
    if excess := past_limit(text.encode(), MOST_MEGABYTES):
        raise Unusable(
            f"{name} would grow past the limit of {excess}, so nothing changed. "
            "Take the largest orders out of the inbox, and run this again."
        )


def _too_new(fact: str) -> Unusable:
    return Unusable(f"{fact}. A newer pbem wrote it: upgrade yours. Nothing changed.")


def _located(name: str, line: Callable[[DataPath], int], problems: Iterable[Problem]) -> list[str]:
    return [f"{name}, line {line(problem.path)}: {problem.message}" for problem in problems]


def _parse(text: str) -> Document:
    """The record is read as JSON a line, which is a hundred times as quick as YAML."""
    refuse_too_many_values(text)
    cut = found.start() if (found := _TAIL.search(text)) else len(text)
    try:
        tail = _read_tail(text[cut:], text.count("\n", 0, cut) + 1)
    except _Reshaped:
        if len(text) > _LONGEST_RESHAPED:
            raise
        return load_yaml(text, longest=_LONGEST_RESHAPED)
    top = load_yaml(text[:cut]) if "record" in tail.data else None
    if top is None or not isinstance(top.data, dict) or top.data.keys() & tail.data.keys():
        return load_yaml(text, longest=_LONGEST_RESHAPED)
    lines = {**top.find_lines(), **tail.find_lines()}
    return Document({**top.data, **tail.data}, lambda: lines, {**top.comments, **tail.comments})


def _read_tail(tail: str, first: int) -> Document:
    """From `held:` on, which is line `first`. Raises `_Reshaped` unless it is still JSON a line."""
    data: dict[str, Any] = {}
    lines: dict[DataPath, int] = {}
    comments, name = {}, ""
    for number, line in enumerate(map(str.strip, tail.split("\n")), first):
        try:
            if line.startswith("#"):
                comments[number] = line
            elif line.startswith("- ") and isinstance(data.get(name), list):
                lines[name, len(data[name])] = number
                data[name].append(read_json(line[2:]))
            elif line:
                name, _, value = line.partition(":")
                if name in data or name not in _TAIL_KEYS:
                    raise _Reshaped(number)
                data[name] = read_json(value) if value else []
                lines[name,] = number
        except ValueError:
            raise _Reshaped(number) from None
        except TextError as error:
            error.line = number
            raise
    return Document(data, lambda: lines, comments)


def to_text(data: Mapping[str, Any], old_text: str = "") -> str:
    """The file for `data`, with every comment of `old_text`."""
    top = dict(_block({name: value for name, value in data.items() if name not in _TAIL_KEYS}, ()))
    above, beside = _comments(old_text, top)
    out = [BANNER]
    for path, line in top.items():
        indent = line.removesuffix(line.lstrip())
        out += [indent + comment for comment in above.get(path, ())]
        out.append(f"{line}  {beside[path]}" if path in beside else line)
    out += above.get((), ())
    for name in (name for name in _TAIL_KEYS if name in data):
        if isinstance(data[name], list) and data[name]:
            out += [f"{name}:", *(f"  - {_json(item)}" for item in data[name])]
        else:
            out.append(f"{name}: {_json(data[name])}")
    return "\n".join([*out, ""])


def _comments(
    text: str, written: Container[DataPath]
) -> tuple[dict[DataPath, list[str]], dict[DataPath, str]]:
    """Comments by the line that they stand above, and beside.

    One whose line is gone goes to that of its parent, and at last to `()`, which is above `held`.
    """
    above: dict[DataPath, list[str]] = {}
    beside: dict[DataPath, str] = {}
    if "#" not in text.removeprefix(BANNER):
        return above, beside
    old = _parse(text)
    places = iter([(line, path) for path, line in old.find_lines().items() if path])
    line, path = 0, cast(DataPath, ())
    for number, comment in old.comments.items():
        while line < number:
            line, path = next(places, (len(text), ()))
        while path and path not in written:
            path = path[:-1]
        if line == number and path and path not in beside:
            beside[path] = comment
        elif comment != BANNER:
            above.setdefault(path, []).append(comment)
    return above, beside


def _json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    plain = (
        isinstance(value, str) and _PLAIN.fullmatch(value) and not _OTHER_MEANING.fullmatch(value)
    )
    return value if plain else _json(value)


def _block(mapping: Mapping[str, Any], path: DataPath) -> Iterator[tuple[DataPath, str]]:
    indent = "  " * len(path)
    for key, value in mapping.items():
        here, label = (*path, key), f"{indent}{_flow(key)}:"
        inside = value.values() if isinstance(value, dict) else value if type(value) is list else ()
        nested = any(isinstance(item, dict) for item in inside)
        long = isinstance(value, dict) and len(label + _flow(value)) > _WIDTH
        if len(path) > 1 or not (nested or long or here == ("position",)):
            yield here, f"{label} {_flow(value)}"
            continue
        yield here, label
        if isinstance(value, dict):
            yield from _block(value, here)
        else:
            yield from (((*here, n), f"{indent}  - {_flow(v)}") for n, v in enumerate(value))
