"""A picture as PNG."""

from collections import Counter
from io import BytesIO

import fontpkg_arimo  # type: ignore[import-untyped]
import resvg_py
from PIL import Image, ImageColor

from pbem.engine.shapes import Label, Picture, Shape
from pbem.reports.media.svg import to_svg

# The blocks that Arimo covers: Latin with its accents, Greek, Cyrillic, Hebrew and punctuation.
_COVERED = (("\x00", "\u052f"), ("\u0591", "\u05f4"), ("\u1d00", "\u2022"))
_PAGE = "#fff"
_GREY = "#887"
_MOST_COLOURS = 254
# The next level takes twice as long, to save 5%.
_COMPRESSION = 7


def to_png(picture: Picture) -> bytes:
    """One pixel to a unit. It uses no font of the machine, so it looks the same everywhere."""
    printable = picture._replace(shapes=[_printable(shape) for shape in picture.shapes])
    fonts = [str(fontpkg_arimo.ROOT)]
    full = resvg_py.svg_to_bytes(
        to_svg(printable), background=_PAGE, skip_system_fonts=True, font_dirs=fonts
    )
    image = Image.open(BytesIO(full)).convert("RGB")
    small = BytesIO()
    indexed = image.quantize(palette=_palette(picture), dither=Image.Dither.NONE)
    indexed.save(small, "PNG", compress_level=_COMPRESSION)
    return small.getvalue()


def _palette(picture: Picture) -> Image.Image:
    """The picture's own colours, which a computed palette would shift, and a grey for edges."""
    used = Counter(
        colour
        for shape in picture.shapes
        for colour in ([shape.colour] if isinstance(shape, Label) else shape.paint[:2])
        if colour
    )
    colours = sorted({_PAGE, _GREY, *(colour for colour, _ in used.most_common(_MOST_COLOURS))})
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for colour in colours for level in ImageColor.getrgb(colour)])
    return palette


def _printable(shape: Shape) -> Shape:
    """A label that the font cannot draw is replaced by its spare text."""
    if isinstance(shape, Label) and shape.spare and not all(map(_covered, shape.text)):
        return shape._replace(text=shape.spare)
    return shape


def _covered(char: str) -> bool:
    return any(first <= char <= last for first, last in _COVERED)
