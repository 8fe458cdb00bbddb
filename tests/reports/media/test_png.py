import struct
from io import BytesIO

import pytest
from PIL import Image

from pbem.engine.shapes import Label, Paint, Picture, Rect
from pbem.reports.media.png import to_png


def written(text, **style):
    return to_png(Picture(240, 50, "", [Label(120, 25, text, 30, "#000", **style)]))


def test_a_png_has_a_pixel_for_each_unit():
    data = written("ana")
    assert data.startswith(b"\x89PNG\r\n\x1a\n")
    assert struct.unpack(">II", data[16:24]) == (240, 50)


@pytest.mark.parametrize("letter", "nñłệЖΩש")
def test_the_font_has_accented_latin_cyrillic_greek_and_hebrew(letter):
    assert written(letter, spare="?") not in (written(""), written("?"), written("山"))


def test_no_font_of_the_machine_fills_in_for_a_missing_script():
    assert written("山") == written("ա") == written("ب")


def test_a_name_that_the_font_lacks_gives_way_to_its_spare_text():
    assert written("山田", spare="Player 2") == written("Player 2")


def test_bold_type_differs_from_regular():
    assert written("ana") != written("ana", bold=False)


def test_a_png_has_a_palette_that_keeps_close_colours_apart():
    fills = {"#fff": (255, 255, 255), "#fbf6e9": (251, 246, 233), "#ebe1c8": (235, 225, 200)}
    stripes = [Rect(10 * index, 0, 10, 10, Paint(fill)) for index, fill in enumerate(fills)]
    image = Image.open(BytesIO(to_png(Picture(30, 10, "", stripes))))
    assert image.mode == "P"
    assert [image.convert("RGB").getpixel((x, 5)) for x in (5, 15, 25)] == list(fills.values())


def test_a_picture_may_have_more_colours_than_a_palette_holds():
    dots = [Rect(x, 0, 1, 1, Paint(f"#{x:03x}")) for x in range(300)]
    assert Image.open(BytesIO(to_png(Picture(300, 1, "", dots)))).size == (300, 1)
