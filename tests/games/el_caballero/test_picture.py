from itertools import product

import pytest

from pbem.engine.shapes import Circle, Picture, View
from pbem.games.common.drawing import LOOKS
from pbem.games.el_caballero import ElCaballeroExpansion
from pbem.games.el_caballero.picture import tiles
from tests.games.common.pictures import colour_at, corners, inside, labels, marked, texts

RULES = ElCaballeroExpansion(("ana", "ben"))
SPELLINGS = ["".join(edges) for edges in product("LW", repeat=4)]
# Just inside each edge of a tile of size 100 round 0,0, from the north clockwise.
ALONG = (-40, 0, 40)
EDGES = (
    [(along, -49) for along in ALONG],
    [(49, along) for along in ALONG],
    [(along, 49) for along in ALONG],
    [(-49, along) for along in ALONG],
)


def drawn(position, before):
    return RULES.draw_view(position, View(before=before))


def tile(spelling):
    return Picture(100, 100, "", tiles([(spelling, (0, 0))], 100))


TERRAIN = {colour_at(tile("LLLL"), (0, 0)): "L", colour_at(tile("WWWW"), (0, 0)): "W"}


def position(**changes):
    return RULES.start() | {"tiles": {"0,0": "LLWW"}, "steps": ["power"]} | changes


def label(picture, text):
    [found] = [label for label in labels(picture) if label.text == text]
    return found


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_edge_is_drawn_as_spelled_from_end_to_end_so_that_coasts_join(spelling):
    drawn = [{TERRAIN[colour_at(tile(spelling), point)] for point in edge} for edge in EDGES]
    assert drawn == [{letter} for letter in spelling]


@pytest.mark.parametrize(("bonus", "terrain"), [("g", "L"), ("f", "W")])
def test_gold_lies_on_land_and_a_fish_in_water(bonus, terrain):
    for spelling in (spelling for spelling in SPELLINGS if terrain in spelling):
        plain = tile(spelling)
        [added] = [shape for shape in tile(spelling + bonus).shapes if shape not in plain.shapes]
        assert {TERRAIN[colour_at(plain, point)] for point in corners(added)} == {terrain}, spelling


def test_a_land_bridge_parts_its_two_waters():
    assert {TERRAIN[colour_at(tile("LWLW"), (0, y))] for y in range(-45, 50, 5)} == {"L"}


def test_the_free_cells_show_their_coordinates_with_north_up_and_east_right():
    picture = drawn(position(), None)
    north, east, south, west = (label(picture, text) for text in ("0,1", "1,0", "0,-1", "-1,0"))
    assert west.x < north.x == south.x < east.x
    assert north.y < west.y == east.y < south.y


def test_a_card_shows_its_numbers_clockwise_and_its_land_side_largest():
    cell = label(drawn(position(), None), "0,1")
    picture = drawn(position(cards={"0,1": {"owner": "ben", "facing": "S8"}}), None)
    numbers = [n for n in labels(picture) if abs(n.x - cell.x) < 60 and abs(n.y - cell.y) < 60]
    sides = {n.text: (round((n.x - cell.x) / 40), round((n.y - cell.y) / 40)) for n in numbers}
    assert sides == {"8": (0, 1), "5": (-1, 0), "6": (0, -1), "7": (1, 0)}
    assert max(numbers, key=lambda number: number.size).text == "8"
    assert colour_at(picture, (cell.x + 35, cell.y + 35)) == LOOKS[1].colour


def test_a_ship_lies_on_the_water_beside_its_card():
    card = {"owner": "ana", "facing": "N1"}
    cell = label(drawn(position(), None), "-1,0")
    without = drawn(position(cards={"-1,0": card}), None)
    picture = drawn(position(cards={"-1,0": card | {"ships": ["E"]}}), None)
    berth = (cell.x + 80, cell.y + 12)
    assert TERRAIN[colour_at(without, berth)] == "W"
    assert colour_at(picture, berth) == LOOKS[0].colour


def test_a_new_tile_and_the_cell_that_a_card_left_are_marked():
    before = position(cards={"0,1": {"owner": "ben", "facing": "S4"}})
    picture = drawn(position(tiles={"0,0": "LLWW", "1,0": "WWLL"}), before)
    left, laid = marked(picture)
    assert inside(label(picture, "0,1")[:2], corners(left))
    assert inside((label(picture, "1,1").x, label(picture, "2,0").y), corners(laid))


def test_a_new_alcalde_is_marked_in_its_owners_colour():
    island = position(tiles={"0,0": "WLWW", "1,0": "WWWL"})
    picture = drawn(island | {"alcaldes": {"0,0 E": {"owner": "ben"}}}, island)
    [halo] = marked(picture)
    assert isinstance(halo, Circle)
    assert colour_at(picture, halo[:2]) == LOOKS[1].colour
    assert TERRAIN[colour_at(drawn(island, None), halo[:2])] == "L"


def test_the_display_is_spelled_as_it_is_drawn():
    picture = drawn(position(display=["LWWWf"]), None)
    x, y = label(picture, "LWWWf")[:2]
    assert [TERRAIN[colour_at(picture, (x, y - up))] for up in (115, 25)] == ["L", "W"]


def test_tiles_that_lie_far_apart_still_make_a_picture_of_ordinary_size():
    scattered = {f"{20 * step},{-20 * step}": "LLLL" for step in range(48)}
    picture = drawn(position(tiles=scattered), None)
    assert picture.height < 2000
    assert "940,-941" in texts(picture)


def test_on_a_large_board_a_cards_land_number_stays_large():
    row = {f"{x},0": "LLLL" for x in range(12)}
    picture = drawn(position(tiles=row, cards={"0,1": {"owner": "ben", "facing": "S8"}}), None)
    beside = label(picture, "1,1")
    [number] = [n for n in labels(picture) if n.text == "8" and abs(n.y - beside.y) < 26]
    assert number.size >= 26


def test_each_player_is_shown_what_a_scoring_would_pay():
    cards = {"0,1": {"owner": "ben", "facing": "S4"}}
    picture = RULES.draw_view(position(tiles={"0,0": "LLWWg"}, cards=cards), View(board=False))
    column = label(picture, "If scored now").x
    assert [n.text for n in labels(picture) if n.x == column and n.bold] == ["+0", "+4"]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_point_of_a_tile_lies_in_the_one_area_that_is_drawn_there(spelling):
    picture = RULES.draw_view(position(tiles={"0,0": spelling}), View(areas=True))
    x, y = label(picture, "0,1").x, label(picture, "1,0").y
    for across, down in product(range(-55, 60, 11), repeat=2):
        point = x + across + 0.1, y + down + 0.2
        [area] = [a for a in picture.areas if any(inside(point, s.points) for s in a.shapes)]
        assert TERRAIN[colour_at(picture, point)] == ("L" if "region" in area.title else "W")


@pytest.mark.parametrize(("facing", "points"), [("S3", [4, 0]), ("S2", [0, 0])])
def test_a_region_shows_its_leader_or_a_tie_and_tells_what_each_would_score(facing, points):
    cards = {"0,1": {"owner": "ana", "facing": facing}, "1,0": {"owner": "ben", "facing": "W2"}}
    view = View(areas=True, key=False, cards=False, players=False)
    picture = RULES.draw_view(position(tiles={"0,0": "LLWWg"}, cards=cards), view)
    region = picture.areas[0]
    assert [standing.points for standing in region.standings] == points
    marks = [s for s in picture.shapes if isinstance(s, Circle) and s.paint.fill == LOOKS[0].colour]
    assert any(inside(mark[:2], region.shapes[0].points) for mark in marks) == any(points)
    assert ("=" in texts(picture)) != any(points)
