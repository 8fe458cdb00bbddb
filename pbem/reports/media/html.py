"""Blocks as HTML, in which no text can become markup."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from pbem.engine import Block, Fixed, Heading, Items, Table
from pbem.reports.media.text import is_numeric, printable

# A Hebrew or Arabic name draws the number after it to its other side. Quoted talk is left whole.
_NAME_AND_NUMBER = re.compile(r"&quot;.*&quot;|([\u0590-\u08ff][\u0590-\u08ff-]*)(?=\W*[0-9])")
_IN_BACKTICKS = re.compile(r"&quot;.*&quot;|`([^`]+)`")


def to_html(blocks: Iterable[Block], styles: Mapping[str, str] = {}) -> str:
    """`styles` gives tags a style attribute, for mail programs that drop style sheets."""

    def tag(name: str, inside: str, attributes: str = "") -> str:
        style = f' style="{styles[name]}"' if name in styles else ""
        return f"<{name}{attributes}{style}>{inside}</{name}>"

    def row(name: str, cells: Sequence[str | int], right: Sequence[bool]) -> str:
        sides = (f' align="{"right" if flush else "left"}"' for flush in right)
        pairs = zip(cells, sides, strict=True)
        return tag("tr", "".join(tag(name, prose(str(cell), styles), side) for cell, side in pairs))

    def element(block: Block) -> str:
        if isinstance(block, Heading):
            return tag("h3", as_text(block.text))
        if isinstance(block, Items):
            return tag("ul", "".join(tag("li", prose(item, styles)) for item in block.items))
        if isinstance(block, Table):
            right = [is_numeric(block, column) for column in range(len(block.head))]
            body = "".join(row("td", cells, right) for cells in block.rows)
            return tag("div", tag("table", row("th", block.head, right) + body), ' class="wide"')
        if isinstance(block, Fixed):
            return tag("pre", as_text("\n".join(block.lines)))
        return tag("p", prose(block.text, styles))

    return "\n".join(map(element, blocks))


def as_text(text: str) -> str:
    return escape(printable(text))


def prose(text: str, styles: Mapping[str, str]) -> str:
    """Text in which what stands in backticks is code."""
    code = f'<code style="{styles["code"]}">' if "code" in styles else "<code>"
    html = _IN_BACKTICKS.sub(lambda m: f"{code}{m[1]}</code>" if m[1] else m[0], as_text(text))
    return _NAME_AND_NUMBER.sub(lambda m: f"<bdi>{m[1]}</bdi>" if m[1] else m[0], html)
