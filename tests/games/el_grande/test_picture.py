from copy import deepcopy
from itertools import combinations

import pytest

from pbem.engine import fold
from pbem.engine.shapes import Label, Polygon, View
from pbem.games.common.drawing import LOOKS
from pbem.games.el_grande import ElGrande
from tests.games.common.pictures import colour_at, corners, inside, labels, marked, texts

# Typed from the rules, and not taken from the game's own table.
NEIGHBOURS = {
    "galicia": "pais-vasco castilla-la-vieja",
    "pais-vasco": "galicia aragon castilla-la-vieja",
    "aragon": "pais-vasco cataluna castilla-la-vieja castilla-la-nueva valencia",
    "cataluna": "aragon valencia",
    "castilla-la-vieja": "galicia pais-vasco aragon castilla-la-nueva",
    "castilla-la-nueva": "aragon castilla-la-vieja sevilla granada valencia",
    "sevilla": "castilla-la-nueva granada",
    "granada": "castilla-la-nueva sevilla valencia",
    "valencia": "aragon cataluna castilla-la-nueva granada",
    "castillo": "",
}
SEATS = ("ana", "ben", "cy", "dee", "eve")
HOMES = ("sevilla", "sevilla", "aragon", "cataluna", "valencia")
RULES = ElGrande(SEATS)


def position(**changes):
    found = RULES.start()
    found["steps"] = found["steps"][2:]
    found["cards"] = ["move-any-three", "veto", "score-fives", "scoreboard", "king"]
    for seat, home in zip(SEATS, HOMES, strict=True):
        found["players"][seat]["home"] = home
    return found | {"king": "galicia"} | changes


def areas(picture):
    """Each area's polygon: the one that its name is written on."""
    polygons = [
        shape for shape in picture.shapes if isinstance(shape, Polygon) and shape.paint.fill
    ]
    found = {}
    for area in NEIGHBOURS:
        [name] = [label for label in labels(picture) if fold(label.text) == fold(area)]
        [found[area]] = [shape for shape in polygons if inside(name[:2], shape.points)]
    return found


def written_in(picture, area):
    outline = areas(picture)[area].points
    return [label for label in labels(picture) if inside(label[:2], outline)]


def test_the_drawn_regions_touch_exactly_as_the_rules_say():
    drawn = areas(RULES.draw_view(position(), View()))
    for (one, first), (other, second) in combinations(drawn.items(), 2):
        shared = set(first.points) & set(second.points)
        if other in NEIGHBOURS[one].split():
            assert max(abs(complex(*a) - complex(*b)) for a in shared for b in shared) > 50
        else:
            gap = min(abs(complex(*a) - complex(*b)) for a in first.points for b in second.points)
            assert gap > 15, (one, other)
        assert not any(inside(point, second.points) for point in set(first.points) - shared)
        assert not any(inside(point, first.points) for point in set(second.points) - shared)


@pytest.mark.parametrize("area", NEIGHBOURS)
def test_five_players_and_their_changes_fit_inside_an_area(area):
    crowded = position(board={area: dict.fromkeys(SEATS, 12)})
    picture = RULES.draw_view(crowded, View(before=position(), players=False))
    empty = RULES.draw_view(position(), View())
    added = [shape for shape in picture.shapes[1:] if shape not in empty.shapes]
    outline = areas(picture)[area].points
    assert [shape.text for shape in added if isinstance(shape, Label)] == ["12"] * 5 + ["+12"] * 5
    assert all(inside(point, outline) for shape in added for point in corners(shape))


def test_each_count_stands_on_its_owners_colour():
    picture = RULES.draw_view(position(board={"granada": {"ana": 1, "cy": 4, "eve": 2}}), View())
    counts = [label for label in written_in(picture, "granada") if label.text.isdigit()]
    assert {label.text: colour_at(picture, label[:2]) for label in counts} == {
        "1": LOOKS[0].colour,
        "4": LOOKS[2].colour,
        "2": LOOKS[4].colour,
    }


def test_the_kings_region_and_the_areas_open_for_placing_stand_out():
    fills = {}
    for area, polygon in areas(RULES.draw_view(position(), View())).items():
        fills.setdefault(polygon.paint.fill, set()).add(area)
    assert {"galicia"} in fills.values()
    assert {"pais-vasco", "castilla-la-vieja", "castillo"} in fills.values()


def test_a_scoreboard_replaces_the_printed_values():
    picture = RULES.draw_view(position(scoreboards={"granada": [8, 4, 0]}), View())
    assert {label.text for label in written_in(picture, "granada")} == {"Granada", "8/4/0"}


def test_a_move_is_marked_where_it_left_and_where_it_arrived():
    before = position(board={"granada": {"ben": 2}})
    picture = RULES.draw_view(position(board={"pais-vasco": {"ben": 2}}), View(before=before))
    assert "−2" in [label.text for label in written_in(picture, "granada")]
    assert "+2" in [label.text for label in written_in(picture, "pais-vasco")]
    assert len(marked(picture)) == 2


def test_a_moved_king_grande_and_scoreboard_are_marked_where_they_now_are():
    after = position(king="granada", scoreboards={"castillo": [4, 0, 0]})
    after["players"]["ben"]["home"] = "pais-vasco"
    picture = RULES.draw_view(after, View(before=position()))
    found = [
        area
        for area, polygon in areas(picture).items()
        for shape in marked(picture)
        if inside(corners(shape)[0], polygon.points)
    ]
    assert sorted(found) == ["castillo", "granada", "pais-vasco"]


def test_a_hidden_castillo_looks_the_same_whatever_it_holds_or_held():
    full = position(board={"castillo": {"ana": 3, "ben": 1}})
    hidden = ElGrande(SEATS, {"castillo": "hidden"})
    blank = hidden.draw_view(position(), View())
    assert (
        hidden.draw_view(full, View(before=position()))
        == hidden.draw_view(position(), View(before=full))
        == blank
    )
    assert RULES.draw_view(full, View()) != RULES.draw_view(position(), View())


def test_a_taken_card_names_its_taker_and_a_held_veto_its_last_round():
    before = position()
    after = deepcopy(before)
    after["players"]["cy"] |= {"power": 13, "took": 2, "vetoes": [1]}
    picture = RULES.draw_view(after, View(before=before))
    [card] = marked(picture)
    on_card = {label.text for label in labels(picture) if inside(label[:2], corners(card))}
    assert on_card == {"2", "Veto", "taken by", "cy"}
    assert "veto to round 2" in texts(picture)


@pytest.mark.parametrize("area", [area for area in NEIGHBOURS if area != "castillo"])
def test_in_a_crowd_no_badge_covers_a_flag_and_no_flag_leaves_its_region(area):
    before, crowded = position(), position(board={area: dict.fromkeys(SEATS, 12)})
    for player in (*before["players"].values(), *crowded["players"].values()):
        player["home"] = area
    picture = RULES.draw_view(crowded, View(before=before))
    outline, colours = areas(picture)[area].points, [look.colour for look in LOOKS]
    polygons = [shape for shape in picture.shapes if isinstance(shape, Polygon)]
    flags = [s for s in polygons if len(s.points) == 7 and s.paint.fill in colours]
    assert len(flags) == 5
    for point in (point for flag in flags for point in flag.points):
        assert inside(point, outline)
        assert not any(inside(point, corners(badge)) for badge in marked(picture))


def test_an_area_is_bordered_in_its_leaders_colour_and_tells_what_each_would_score():
    board = {"granada": {"ana": 1, "ben": 4, "cy": 1}, "valencia": {"ana": 2, "eve": 2}}
    picture = RULES.draw_view(position(board=board, king="granada"), View(areas=True))
    bands = [s for s in picture.shapes if isinstance(s, Polygon) and s.paint.width > 5]
    granada, valencia = (
        next(b.paint for b in bands if all(inside(p, areas(picture)[at].points) for p in b.points))
        for at in board
    )
    assert (granada.stroke, granada.dash) == (LOOKS[1].colour, 0) and valencia.dash
    paid = {a.key: {s.player: s.points for s in a.standings} for a in picture.areas if a.standings}
    assert paid == {"granada": {"ben": 6 + 2, "ana": 1, "cy": 1}, "valencia": {"ana": 3, "eve": 3}}
