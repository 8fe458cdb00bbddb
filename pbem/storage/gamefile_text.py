"""The text of a game file: one line for each thing that a move changes, and comments kept.

ruamel.yaml's round trip would take a third of a run, and it drops a comment along with its key.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from pbem.storage.yamlio.document import DataPath, TextError
from pbem.storage.yamlio.json_reader import read_json

KeyPath = tuple[str, ...]

BANNER = "# A game played with pbem. Anyone may read this file; `pbem show` explains it."
_WIDTH = 120
_PLAIN = re.compile(r"[^\W\d_][\w-]*")
_OTHER_MEANING = re.compile(r"(?i)y|n|yes|no|on|off|true|false|null")
_COMMENT = re.compile(r"""(?:"(?:[^"\\]|\\.)*+"|'[^']*+'|[^#"']|(?<=\S)#)*+(#.*)""")
_KEY = re.compile(r"""(\s*)("[^"]*"|'[^']*'|[^\s#:{\[-][^:]*)\s*:(?:\s|$)""")
_TAIL = re.compile(r"^held\s*:", re.MULTILINE)
# What YAML forbids, what YAML 1.1 takes for a line break, and what cannot be saved.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_TAIL_KEYS = ("held", "again", "inputs", "signature", "record")


class Reshaped(TextError):
    """An editor or another program has changed the layout, so it takes a YAML parser."""

    def __init__(self, line: int) -> None:
        super().__init__("This line is not as pbem wrote it.", line)


def to_text(data: Mapping[str, Any], old_text: str = "") -> str:
    """The file for `data`, with the comments that `old_text` has above `held`."""
    top = {name: value for name, value in data.items() if name not in _TAIL_KEYS}
    lines = [*_block(top, ()), (("held",), "")]
    above, beside = _comments(split(old_text)[0], {path for path, _ in lines})
    out = [BANNER]
    for path, line in lines:
        indent = line[: len(line) - len(line.lstrip())]
        out += [indent + comment for comment in above.pop(path, ())]
        if line:
            out.append(f"{line}  {beside.pop(path)}" if path in beside else line)
    for name in (name for name in _TAIL_KEYS if name in data):
        if isinstance(data[name], list) and data[name]:
            out += [f"{name}:", *(f"  - {_json(item)}" for item in data[name])]
        else:
            out.append(f"{name}: {_json(data[name])}")
    return "\n".join([*out, ""])


def split(text: str) -> tuple[str, str]:
    """What stands above `held:`, and the rest."""
    found = _TAIL.search(text)
    return (text[: found.start()], text[found.start() :]) if found else (text, "")


def read_tail(tail: str, first: int) -> tuple[dict[str, Any], dict[DataPath, int]]:
    """The data from `held:` on, which is line `first`, and the lines of its keys and items.

    Raises `Reshaped` unless it is still JSON a line.
    """
    data: dict[str, Any] = {}
    lines: dict[DataPath, int] = {}
    name = ""
    for number, line in enumerate(map(str.strip, tail.split("\n")), first):
        if line.startswith("- ") and isinstance(data.get(name), list):
            lines[name, len(data[name])] = number
            data[name].append(_read_json(line[2:], number))
        elif line and not line.startswith("#"):
            name, _, value = line.partition(":")
            if name in data or name not in _TAIL_KEYS:
                raise Reshaped(number)
            data[name] = _read_json(value, number) if value else []
            lines[name,] = number
    return data, lines


def _read_json(text: str, line: int) -> Any:
    try:
        return read_json(text.strip())
    except ValueError:
        raise Reshaped(line) from None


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


def _block(mapping: Mapping[str, Any], path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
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
            yield from (((*here, str(n)), f"{indent}  - {_flow(v)}") for n, v in enumerate(value))


def _comments(
    text: str, paths: set[KeyPath]
) -> tuple[dict[KeyPath, list[str]], dict[KeyPath, str]]:
    """Comments by the line that they stand above or beside; an orphan goes to its parent."""
    above: dict[KeyPath, list[str]] = {}
    beside: dict[KeyPath, str] = {}
    pending: list[str] = []
    for path, line in _paths(text):
        comment = _COMMENT.fullmatch(line.rstrip())
        if path is None:
            if comment and comment[1] != BANNER:
                pending.append(comment[1])
            continue
        while path not in paths:
            path = path[:-1] or ("held",)
        if comment and path not in beside and path != ("held",):
            beside[path] = comment[1]
        elif comment:
            pending.append(comment[1])
        above.setdefault(path, []).extend(pending)
        pending = []
    above.setdefault(("held",), []).extend(pending)
    return above, beside


def _paths(text: str) -> Iterator[tuple[KeyPath | None, str]]:
    """Each line with its keys, going by indentation; None for a line with no data."""
    stack: list[tuple[float, str]] = []
    for line in text.split("\n"):
        bare = line.lstrip()
        if not bare or bare.startswith("#"):
            yield None, line
            continue
        key = _KEY.match(line)
        if key or bare.startswith("- "):
            # A list's items may be indented no further than its key.
            depth = len(line) - len(bare) + (0 if key else 0.5)
            sibling = ""
            while stack and stack[-1][0] >= depth:
                sibling = stack.pop()[1]
            item = str(int(sibling) + 1) if sibling.isdecimal() else "0"
            stack.append((depth, key[2].strip().strip("\"'") if key else item))
        yield tuple(name for _, name in stack), line
