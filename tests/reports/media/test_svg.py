from xml.etree import ElementTree

import pytest

from pbem.engine.shapes import Circle, Label, Line, Paint, Picture, Polygon, Rect
from pbem.reports.media.svg import to_svg

SVG = "{http://www.w3.org/2000/svg}"
RED = Paint("#f00")


def parsed(*shapes, title="A board"):
    return ElementTree.fromstring(to_svg(Picture(200, 100, title, shapes)).encode())


@pytest.mark.parametrize(
    "text", ["<script>alert(1)</script>", "a & b", "\"'", "]]>", "山田 שלום 🎲"]
)
def test_text_stays_text(text):
    root = parsed(Label(0, 0, text, 20, "#000"), title=text)
    assert [(child.tag, child.text) for child in root] == [
        (SVG + "title", text),
        (SVG + "text", text),
    ]


def test_characters_that_xml_forbids_are_left_out():
    assert parsed(title="a\x00\x08\x1b\ud800\ufffe\uffffb")[0].text == "ab"


def test_a_colour_cannot_add_an_attribute():
    assert set(parsed(Circle(1, 2, 3, Paint('" onload="x')))[1].attrib) == {"cx", "cy", "r", "fill"}


def test_a_polygon_is_closed_and_a_line_is_neither_closed_nor_filled():
    points = [(10, 20), (30.4, 15), (5, 40)]
    _, polygon, line = parsed(Polygon(points, RED), Line(points, Paint(stroke="#000", width=3)))
    assert polygon.attrib == {"d": "m10 20 20-5-25 25z", "fill": "#f00"}
    assert line.attrib == {
        "d": "m10 20 20-5-25 25",
        "fill": "none",
        "stroke": "#000",
        "stroke-width": "3",
    }


def test_rectangles_that_touch_leave_no_gap_when_rounded():
    first, second = parsed(Rect(0.4, 0, 10.4, 5, RED, 1), Rect(10.8, 0, 10, 5, RED, 1))[1]
    assert int(first.get("x")) + int(first.get("width")) == int(second.get("x"))


def test_shapes_keep_their_order_and_only_neighbours_share_a_style():
    blue = Paint("#00f")
    root = parsed(*(Circle(x, 0, 1, paint) for x, paint in enumerate([RED, RED, blue, RED])))
    assert [circle.get("cx") for circle in root.iter(SVG + "circle")] == ["0", "1", "2", "3"]
    assert [child.get("fill") for child in root[1:]] == ["#f00", "#00f", "#f00"]


def test_nothing_in_it_can_clash_with_a_page_or_fetch_anything():
    root = parsed(Rect(0, 0, 5, 5, RED), Circle(1, 1, 1, RED), Label(0, 0, "ana", 20, "#000"))
    tags = {element.tag.removeprefix(SVG) for element in root.iter()}
    assert tags == {"svg", "title", "g", "path", "circle", "text"}
    assert not {"id", "class", "style", "href"} & {name for e in root.iter() for name in e.attrib}
