"""Blocks as Markdown, in which no text can become markup."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from pbem.engine import Block, Fixed, Heading, Items, Table
from pbem.reports.media.text import is_numeric, printable

# Git hosts also make links of @names, #numbers and addresses, and formulas of dollars.
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#@$]|:(?=//)|(?<=www)\.|^[-+=]")
_NUMBERED = re.compile(r"^\d+(?=[.)](?: |$))")


def to_markdown(title: str, blocks: Iterable[Block], picture: str | None = None) -> str:
    """`picture` is the name of a file beside the report."""
    image = [f"![The board]({quote(picture)})"] if picture else []
    return "\n\n".join([f"# {_escape(title)}", *image, *map(_block, blocks)]) + "\n"


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"## {_escape(block.text)}"
    if isinstance(block, Items):
        return "\n".join(f"- {_escape(item)}" for item in block.items)
    if isinstance(block, Table):
        rule = "|".join("--:" if is_numeric(block, n) else "---" for n in range(len(block.head)))
        return "\n".join([_row(block.head), f"|{rule}|", *map(_row, block.rows)])
    if isinstance(block, Fixed):
        text = printable("\n".join(block.lines))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        return f"{fence}\n{text}\n{fence}"
    return _escape(block.text)


def _row(cells: Sequence[str | int]) -> str:
    return "| " + " | ".join(_escape(c) if isinstance(c, str) else str(c) for c in cells) + " |"


def _escape(text: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split())))
    return _NUMBERED.sub(r"\g<0>\\", escaped)
