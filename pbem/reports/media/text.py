"""Blocks as plain text, for a terminal or a mail."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from pbem.engine import Block, Fixed, Heading, Items, Table

WIDTH = 80
_GAP = "  "


def printable(text: str) -> str:
    """Text in which nothing can move the cursor, change colour or reverse what follows."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(map(_printable, text))


def _printable(char: str) -> str:
    if char.isprintable() or char in "\n\u200c\u200d":
        return char
    return " " if char == "\t" or unicodedata.category(char) == "Zs" else "?"


def wrap(text: str, width: int = WIDTH, first: str = "", rest: str = "") -> list[str]:
    """Ids, paths and commands are never split, since people copy them."""
    if len(first + text) <= width and "\n" not in text:
        return [first + text]
    return textwrap.wrap(
        text,
        width,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def to_text(blocks: Iterable[Block], width: int = WIDTH) -> str:
    return printable("\n\n".join("\n".join(_lines(block, width)) for block in blocks))


def is_numeric(table: Table, column: int) -> bool:
    cells = [row[column] for row in table.rows]
    return any(isinstance(cell, int) for cell in cells) and all(
        isinstance(cell, int) or len(cell) <= 1 for cell in cells
    )


def _lines(block: Block, width: int) -> Iterator[str]:
    if isinstance(block, Heading):
        lines = wrap(block.text, width)
        yield from (*lines, "=" * max(map(_width, lines)))
    elif isinstance(block, Items):
        yield from (line for item in block.items for line in wrap(item, width, "- ", "  "))
    elif isinstance(block, Table):
        yield from _table(block, width)
    elif isinstance(block, Fixed):
        yield from block.lines
    else:
        yield from wrap(block.text, width)


def _table(table: Table, width: int) -> Iterator[str]:
    rows = [[str(cell) for cell in row] for row in (table.head, *table.rows)]
    widths = _fit(rows, width)
    right = [is_numeric(table, column) for column in range(len(widths))]
    rows.insert(1, ["-" * size for size in widths])
    for row in rows:
        cells = [
            [cell] if _width(cell) <= size else _wrap_cell(cell, size)
            for cell, size in zip(row, widths, strict=True)
        ]
        for parts in zip_longest(*cells, fillvalue=""):
            padded = (_pad(*each) for each in zip(parts, widths, right, strict=True))
            yield _GAP.join(padded).rstrip()


def _wrap_cell(cell: str, size: int) -> list[str]:
    """Break after a comma where that will do, so that a name stays with its number."""
    lines: list[str] = []
    for item in cell.replace(", ", ",\n").split("\n"):
        if lines and _width(f"{lines[-1]} {item}") <= size:
            lines[-1] += f" {item}"
        else:
            lines += textwrap.wrap(item, size)
    return lines


def _fit(rows: Sequence[Sequence[str]], width: int) -> list[int]:
    """Narrow the widest columns until the table fits, breaking words only as a last resort."""
    columns = list(zip(*rows, strict=True))
    widths = [max(1, *map(_width, column)) for column in columns]
    words = [max((_width(w) for cell in c for w in cell.split()), default=1) for c in columns]
    for least in (words, [3] * len(columns)):
        for _ in range(sum(widths) + len(_GAP) * (len(widths) - 1) - width):
            loose = [index for index, size in enumerate(widths) if size > least[index]]
            if not loose:
                break
            widths[max(loose, key=widths.__getitem__)] -= 1
    return widths


def _pad(text: str, size: int, right: bool) -> str:
    space = " " * (size - _width(text))
    return space + text if right else text + space


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (char for char in text if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)
