"""The position as text."""

import pytest

from pbem.engine import Fixed, Table
from pbem.games.el_caballero import ElCaballero
from pbem.games.el_caballero.words.show import marks
from tests.games.el_caballero.play.test_examples import X6_CARDS, X6_TILES
from tests.games.el_caballero.scenes import Scene, cited


def grids(scene):
    return [block.lines for block in scene.rules.show(scene.position) if isinstance(block, Fixed)]


def test_the_grid_has_coordinates_edges_bonuses_numbers_and_pieces():
    scene = Scene("0,0 WLWWf; 1,0 WWWLg", "A 2,0 W4 ship:W castillo grande", expansion=True)
    assert grids(scene.act("B", "alcalde 0,0 E")) == [
        [
            "       x=-1    x=0     x=1     x=2",
            "y=1            0,1     1,1",
            "             A~~~~~+ A~~~~~+ .--1--.",
            "y=0    -1,0  ~ fish@ # gold~ 4* a  2",
            "             +~~~~~+ +~~~~~+ 'C-3-G'",
            "y=-1           0,-1    1,-1",
        ]
    ]


def test_a_wide_or_scattered_board_stays_small_and_within_80_columns():
    tiles = ["LLLL", "LWWW", "LLWW", "LLLW", "LWLW", "WWWW"]
    bands = grids(Scene(";".join(f"{n * 190 - 480},{n * 90} {t}" for n, t in enumerate(tiles))))
    lines = [line for band in bands for line in band]
    assert len(bands) > 1 and len(lines) < 60
    assert all(len(line) <= 80 and line.isascii() for line in lines)


@pytest.mark.parametrize("seats", [("ana", "anna", "Ángel"), ("anna", "anne", "an2"), ("李", "王")])
def test_owners_marks_are_distinct_and_plain(seats):
    found = set(marks(seats).values())
    assert len(found) == len(seats) and all(0 < len(m) <= 3 and m.isascii() for m in found)


def test_each_area_is_listed_with_its_value_strengths_and_what_it_would_score():
    scene = Scene(X6_TILES, X6_CARDS, players=3)
    *_, regions, seas = scene.rules.show(scene.position)
    figures = [(value, cited(parts), pays) for _, value, parts, _, pays in regions.rows + seas.rows]
    assert (6, {"5", "1"}, "A 12, B 6") in figures and (4, {"3", "1"}, "A 4") in figures
    assert regions.rows[0][3] == "A 7, B 1"


def test_before_any_draw_the_players_are_shown_and_no_board():
    rules = ElCaballero(("ana", "ben"))
    blocks = rules.show(rules.start())
    assert not any(isinstance(block, Fixed) for block in blocks)
    tables = [block for block in blocks if isinstance(block, Table)]
    assert [[row[0] for row in table.rows] for table in tables] == [["ana", "ben"]] * 2
