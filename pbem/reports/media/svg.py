"""A picture as SVG."""

import json
from collections.abc import Sequence
from itertools import groupby, pairwise

from pbem.engine.shapes import Area, Circle, Label, Line, Picture, Point, Polygon, Rect, Shape

# These three have the same widths, so text that fits in one fits in all.
_FONTS = "Arimo,Arial,Helvetica,sans-serif"
_HALF_CAPITAL = 0.35
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"}


def to_svg(picture: Picture) -> str:
    """A document that can also be inlined in HTML any number of times.

    It has no script, style sheet, id or reference, and the same picture gives the same text.
    """
    width, height = picture.width, picture.height
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" role="img" font-family="{_FONTS}" font-weight="bold" '
        'text-anchor="middle" direction="ltr" stroke-width="2" stroke-linejoin="round">',
        f"<title>{_escape(picture.title)}</title>",
    ]
    # Neighbours that look alike share their attributes, which halves the file.
    for style, run in groupby(picture.shapes, _style):
        first, *rest = run
        if rest:
            lines.append(f"<g{style}>{''.join(_element(shape) for shape in (first, *rest))}</g>")
        else:
            lines.append(_element(first, style))
    return "\n".join([*lines, *map(_area, picture.areas), "</svg>\n"])


def _area(area: Area) -> str:
    """Unpainted, for web/static/page/areas.js. Its shapes change less often than its figures, so
    they have a line of their own, which a replay page keeps once."""
    figures = json.dumps([area.title, area.note, area.standings], separators=(",", ":"))
    return (
        f'<g data-area="{_escape(area.key)}" data-figures="{_escape(figures)}" fill="none" '
        f'pointer-events="fill">\n{"".join(map(_element, area.shapes))}</g>'
    )


def _style(shape: Shape) -> str:
    if isinstance(shape, Label):
        style = f' fill="{_escape(shape.colour)}" font-size="{int(shape.size)}"'
        if shape.anchor != "middle":
            style += f' text-anchor="{shape.anchor}"'
        return style if shape.bold else style + ' font-weight="400"'
    fill, stroke, width, dash = shape.paint
    style = f' fill="{_escape(fill) or "none"}"'
    if stroke:
        style += f' stroke="{_escape(stroke)}"'
        if width != 2:
            style += f' stroke-width="{round(width, 1):g}"'
        if dash:
            style += f' stroke-dasharray="{dash}"'
    return style


def _element(shape: Shape, style: str = "") -> str:
    match shape:
        case Label(x, y, text, size):
            baseline = round(y + size * _HALF_CAPITAL)
            return f'<text x="{round(x)}" y="{baseline}"{style}>{_escape(text)}</text>'
        case Circle(x, y, radius):
            return f'<circle cx="{round(x)}" cy="{round(y)}" r="{round(radius)}"{style}/>'
        case Rect(x, y, width, height, _, radius):
            # Edges are rounded, not sizes, so that rectangles which touch leave no gap.
            left, top = round(x), round(y)
            across, down = round(x + width) - left, round(y + height) - top
            if not radius:
                return f'<path d="M{left} {top}h{across}v{down}h{-across}z"{style}/>'
            box = f'x="{left}" y="{top}" width="{across}" height="{down}"'
            return f'<rect {box} rx="{round(radius)}"{style}/>'
        case Polygon(points):
            return f'<path d="{_path(points)}z"{style}/>'
        case Line(points):
            return f'<path d="{_path(points)}"{style}/>'


def _path(points: Sequence[Point]) -> str:
    whole = [(round(x), round(y)) for x, y in points]
    steps = " ".join([f"{x - x0} {y - y0}" for (x0, y0), (x, y) in pairwise(whole)])
    return f"m{whole[0][0]} {whole[0][1]} {steps}".replace(" -", "-")


def _escape(text: str) -> str:
    if text.lstrip("#").isalnum():
        return text
    return "".join([_ENTITIES.get(char, char) for char in text if _allowed(char)])


def _allowed(char: str) -> bool:
    """XML forbids most control characters, lone surrogates and two non-characters."""
    return (
        " " <= char < "\x7f"
        or "\xa0" <= char < "\ud800"
        or (char >= "\ue000" and char not in "\ufffe\uffff")
    )
