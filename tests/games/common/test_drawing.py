import json
from itertools import pairwise

import pytest

from pbem.engine.shapes import Label, Paint, Picture, Rect, View
from pbem.games.common.drawing import LOOKS, fit
from pbem.reports.media.png import to_png
from pbem.reports.media.svg import to_svg
from tests.games.common.pictures import LONG_NAMES, corners, labels, marked, played, texts

TABLES = [
    ("el-grande", LONG_NAMES),
    ("el-grande-1995", ("ana", "ben")),
    ("el-caballero", ("ana", "ben")),
    ("el-caballero-expansion", LONG_NAMES[:4]),
]
BANDS = ("board", "key", "cards", "players")
every_table = pytest.mark.parametrize(("rules_id", "seats"), TABLES)


@every_table
def test_every_position_of_a_game_is_drawn_within_the_frame(rules_id, seats):
    rules, positions = played(rules_id, seats)
    for before, position in pairwise([None, *positions]):
        picture = rules.draw_view(position, View(before=before))
        xs, ys = zip(*(point for shape in picture.shapes for point in corners(shape)), strict=True)
        assert (min(xs), min(ys), max(xs), max(ys)) == (0, 0, picture.width, picture.height)
        assert set(seats) <= set(texts(picture))


@every_table
def test_a_position_is_drawn_the_same_whatever_the_order_of_its_keys(rules_id, seats):
    rules, positions = played(rules_id, seats)
    pair = positions[-4], positions[-9]
    backwards = json.loads(json.dumps(pair), object_pairs_hook=lambda items: dict(items[::-1]))
    assert to_svg(rules.draw_view(backwards[0], View(before=backwards[1]))) == to_svg(
        rules.draw_view(pair[0], View(before=pair[1]))
    )


@every_table
def test_nothing_is_marked_where_nothing_has_changed(rules_id, seats):
    rules, positions = played(rules_id, seats)
    position = positions[-4]
    assert not marked(rules.draw_view(position, View()))
    assert not marked(rules.draw_view(position, View(before=position)))
    assert marked(rules.draw_view(position, View(before=positions[2])))


@every_table
def test_the_pictures_are_small_enough_for_a_site_and_for_mail(rules_id, seats):
    rules, positions = played(rules_id, seats)
    pictures = [
        rules.draw_view(position, View(before=before)) for before, position in pairwise(positions)
    ]
    assert sum(len(to_svg(picture).encode()) for picture in pictures) < 2_000_000
    assert len(to_png(pictures[-4])) < 72_000


@every_table
def test_the_last_picture_names_the_winners(rules_id, seats):
    rules, positions = played(rules_id, seats)
    beside = statuses(rules.draw_view(positions[-1], View()), seats, "wins")
    assert beside == rules.winners(positions[-1])


def test_no_two_players_share_a_colour_or_a_shape():
    assert len({look.colour for look in LOOKS}) == len({look.corners for look in LOOKS}) == 5


@pytest.mark.parametrize("letter", "WMmwOadt8ÆœЩЖюШΩ")
def test_a_fitted_name_leaves_no_ink_beyond_its_room(letter):
    white = Paint("#fff")
    shapes = [Rect(0, 0, 600, 40, white), fit(Label(0, 20, letter * 16, 40, "#000", "start"), 200)]
    whole = to_png(Picture(600, 40, "", shapes))
    assert whole == to_png(Picture(600, 40, "", [*shapes, Rect(202, 0, 398, 40, white)]))
    assert whole != to_png(Picture(600, 40, "", [*shapes, Rect(120, 0, 480, 40, white)]))


@every_table
def test_each_band_of_a_picture_can_be_left_out(rules_id, seats):
    rules, positions = played(rules_id, seats)
    whole = rules.draw_view(positions[2], View())
    alone = [
        rules.draw_view(positions[2], View(**{band: band == shown for band in BANDS}))
        for shown in BANDS
    ]
    assert sum(picture.height for picture in alone) == whole.height
    assert sorted(text for picture in alone for text in texts(picture)) == sorted(texts(whole))
    assert set(seats) <= set(texts(alone[-1])) and not set(seats) & set(texts(alone[0]))


@every_table
def test_only_those_who_are_awaited_are_marked_to_play(rules_id, seats):
    rules, positions = played(rules_id, seats)
    bidding = positions[2]
    assert statuses(rules.draw_view(bidding, View()), seats, "to play") == list(seats)
    picture = rules.draw_view(bidding, View(awaited=[seats[1]]))
    assert statuses(picture, seats, "to play") == [seats[1]]


@every_table
def test_a_game_that_was_ended_early_is_over_and_nobody_plays_or_wins(rules_id, seats):
    rules, positions = played(rules_id, seats)
    found = set(texts(rules.draw_view(positions[2], View(ended=True))))
    assert "Game over" in found and not found & {"to play", "wins", "starts", "If scored now"}


def statuses(picture, seats, status):
    """The players who have this word beside their name."""
    names = [label for label in labels(picture) if label.text in seats]
    marks = [label for label in labels(picture) if label.text == status]
    return [min(names, key=lambda name: abs(name.y - mark.y)).text for mark in marks]
