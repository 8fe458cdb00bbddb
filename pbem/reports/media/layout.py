"""A letter as text and as HTML, between marks by which it is known when it comes back quoted."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from pbem.engine import Block, Fixed, Heading, Items, Text
from pbem.engine.language import language, tr
from pbem.orders.quoting import END_MARK, MARK
from pbem.reports.media.html import as_text, prose, to_html
from pbem.reports.media.text import to_text

_WIDTH = 72
# Stands for a space at which no line may be broken.
_GLUE = "\u2423"
_CODE = re.compile(r"`([^`\n]{1,80})`")
# Greys that are see-through suit both a light and a dark mail program.
_SHADE = "background:rgba(128,128,128,.16)"
_CELL = "padding:3px 5px;border-bottom:1px solid rgba(128,128,128,.35);vertical-align:top"
_STYLES = {
    "h3": "margin:22px 0 6px;font-size:17px",
    "p": "margin:10px 0",
    "ul": "margin:6px 0;padding-left:20px",
    "li": "margin:4px 0",
    "div": "overflow-x:auto",
    "table": "border-collapse:collapse;font-size:13px;margin:8px 0",
    "th": _CELL,
    "td": _CELL,
    "code": f"{_SHADE};font:90% monospace,serif",
    "pre": f"{_SHADE};margin:8px 0;padding:10px;border-radius:6px;font-size:14px;overflow-x:auto",
}
_SMALL = "opacity:.7;font-size:12px;font-weight:normal"
_BUTTON = (
    "display:inline-block;margin:3px 6px 3px 0;min-width:20px;padding:11px 14px;border-radius:8px;"
    "background:#1d5aa6;color:#fff;text-align:center;font-weight:bold;text-decoration:none"
)
_FAULTY = "background:#b3261e;color:#fff;padding:1px 3px;border-radius:3px"


class Buttons(NamedTuple):
    """Links by their labels. Plain text has none of them."""

    links: Sequence[tuple[str, str]]


class BoardPicture(NamedTuple):
    """Where the HTML shows the attached picture. `alt` is for those who cannot see it."""

    alt: str


class OwnLines(NamedTuple):
    """A player's lines, handed back. `faulty` is the index of the one to mark, if any."""

    lines: Sequence[str]
    faulty: int | None


class SmallPrint(NamedTuple):
    text: str


class Only(NamedTuple):
    medium: Literal["text", "html"]
    blocks: Sequence[Block]


Piece = Block | Buttons | BoardPicture | OwnLines | SmallPrint | Only


class Layout(NamedTuple):
    """`opening` says what to do, and stands first but for the moderator's `greeting`."""

    subject: str
    opening: str
    body: Sequence[Piece]
    greeting: str = ""

    def text(self) -> str:
        blocks = [
            _safe(block)
            for piece in (*map(Text, self._start()), *self.body)
            for block in _plain(piece)
        ]
        blocks = [_reworded(block, _glued) for block in blocks]
        blocks[0] = _reworded(blocks[0], lambda text: f"{MARK} {text}")
        text, leads_on = "", False
        for block in blocks:
            # A phone's lines are dear, so what a heading or a colon leads to follows at once.
            shown = Text(f"== {block.text} ==") if isinstance(block, Heading) else block
            text += ("\n" if leads_on else "\n\n") + to_text([shown], _WIDTH)
            introduces = isinstance(block, Text) and block.text.endswith(":")
            leads_on = introduces or isinstance(block, Heading)
        return f"{text.lstrip().replace(_GLUE, ' ')}\n{END_MARK}\n"

    def _start(self) -> list[str]:
        return [self.greeting, self.opening] if self.greeting else [self.opening]

    def html(self) -> str:
        mark = f'<span style="{_SMALL}">{as_text(MARK)}</span>'
        first, *second = (prose(_unmarked(text), _STYLES) for text in self._start())
        strong = '<p style="margin:8px 0;font-weight:bold">'
        parts = [
            f"<p>{mark} {first}</p>{strong}{second[0]}</p>"
            if second
            else f"{strong}{mark} {first}</p>",
            *map(_element, self.body),
            f'<p style="{_SMALL}">{as_text(END_MARK)}</p>',
        ]
        return (
            f'<!doctype html>\n<html lang="{language()}"><head><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            '<meta name="color-scheme" content="light dark"></head>\n'
            '<body style="font:16px/1.4 sans-serif;max-width:640px;overflow-wrap:break-word">\n'
            + "\n".join(filter(None, parts))
            + "\n</body></html>\n"
        )


def _plain(piece: Piece) -> Iterator[Block]:
    if isinstance(piece, Only):
        yield from piece.blocks if piece.medium == "text" else ()
    elif isinstance(piece, OwnLines):
        # The mark is a comment, so that the lines can be copied as they stand.
        note = "  # <-- " + tr("this line")
        marks = (note if n == piece.faulty else "" for n in range(len(piece.lines)))
        yield Fixed([line + mark for line, mark in zip(piece.lines, marks, strict=True)])
    elif isinstance(piece, SmallPrint):
        yield Text(piece.text)
    elif not isinstance(piece, Buttons | BoardPicture):
        yield piece


def _element(piece: Piece) -> str:
    if isinstance(piece, Only):
        return "\n".join(map(_element, piece.blocks)) if piece.medium == "html" else ""
    if isinstance(piece, Buttons):
        links = (
            f'<a href="{as_text(href)}" style="{_BUTTON}">{as_text(label)}</a>'
            for label, href in piece.links
        )
        return '<p style="margin:8px 0">' + "\n".join(links) + "</p>" if piece.links else ""
    if isinstance(piece, BoardPicture):
        size = "display:block;width:100%;max-width:600px;height:auto;margin:10px 0"
        return f'<img src="cid:board" alt="{as_text(piece.alt)}" style="{size}">'
    if isinstance(piece, OwnLines):
        lines = [as_text(_unmarked(line)) for line in piece.lines]
        if piece.faulty is not None:
            lines[piece.faulty] = f'<b style="{_FAULTY}">{lines[piece.faulty]}</b> # &larr;'
        return f'<pre style="{_STYLES["pre"]};white-space:pre-wrap">' + "\n".join(lines) + "</pre>"
    if isinstance(piece, SmallPrint):
        return to_html([_safe(Text(piece.text))], _STYLES | {"p": _SMALL})
    return to_html([_safe(piece)], _STYLES)


def _safe(block: Block) -> Block:
    if isinstance(block, Fixed):
        return Fixed([_unmarked(line) for line in block.lines])
    return _reworded(block, _unmarked)


def _reworded(block: Block, change: Callable[[str], str]) -> Block:
    if isinstance(block, Items):
        return Items([change(item) for item in block.items])
    return Text(change(block.text)) if isinstance(block, Text) else block


def _unmarked(text: str) -> str:
    """A player's words cannot end our letter early, or begin a sealed block in it."""
    for mark in (MARK, END_MARK):
        text = text.replace(mark, f"({mark[1:-1]})")
    return text.replace("PBEM ORDER", "pbem order")


def _glued(text: str) -> str:
    """Wrapping then splits no example, and starts no line with what could be read as a key."""
    text = _CODE.sub(
        lambda code: code[0].replace(" ", _GLUE) if len(code[0]) < 60 else code[0], text
    )
    return re.sub(r" (?=[^\s:=]{1,30}(?: \d{1,2})?[ \u2423]?[:=](?![/=]))", _GLUE, text)
