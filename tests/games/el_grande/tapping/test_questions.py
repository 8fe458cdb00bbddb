"""The king is in Galicia, so placing goes to País Vasco, Castilla la Vieja and the Castillo."""

import pytest

from pbem.engine import Illegal, Question
from pbem.engine.parts import Part
from pbem.engine.shapes import View
from pbem.games.el_grande.setup.components import AREAS, NAMES
from tests.games.common.pictures import inside, labels, texts
from tests.games.common.tapping import Finger
from tests.games.el_grande.playing import Game, use

PLACING = {"area:pais-vasco", "area:castilla-la-vieja", "area:castillo"}
HOLDER = {"vetoes": [1]}


def finger(game, seat="ana"):
    [question] = [question for question in game.need.questions if question.player == seat]
    return Finger(game.rules, game.position, question, game.table.kept[seat])


def own(position, key, seat="ana"):
    return position["players"][seat][key]


def test_the_usual_recruits_cost_no_tap_and_can_be_made_fewer():
    ana = finger(Game().bid(9, 2, 1))
    assert own(ana.preview, "court") == 7 + 2
    ana.tap("fewer", "card:5", "skip")
    assert own(ana.preview, "court") == 7 + 1
    assert ana.offer.choice.value[0]["recruit"] == {"province": 1}


def test_regions_give_recruits_only_once_the_province_is_empty():
    board = {"sevilla": {"ana": 20}, "aragon": {"ana": 1}, "galicia": {"ana": 1}}
    ana = finger(Game(board=board).bid(9, 2, 1))
    drawn_on = {part.taps[1] for part in ana.offer.next if part.taps[0] == "recruit"}
    assert drawn_on == {"area:sevilla", "area:aragon"}
    assert "recruit" not in ana.tap("recruit", "area:aragon").lit
    assert "recruit" not in finger(Game().bid(9, 2, 1)).lit


def test_placing_follows_the_king_who_was_moved_first():
    ana = finger(Game().bid()).tap("card:5")
    assert ana.lit == PLACING | {"special:area", "skip"}
    ana.tap("special:area", "area:cataluna")
    assert ana.lit == {"area:aragon", "area:valencia", "area:castillo", "later"}
    ana.tap("area:aragon", "area:aragon")
    assert ana.lines == {"card": "king", "special": "cataluna", "place": "2 aragon"}


def test_a_turn_cannot_end_before_its_special_action_is_used_or_skipped():
    ana = finger(Game().bid()).tap("card:2", "area:castillo", "area:castillo")
    assert ana.offer.choice is None and ana.lit == {"special:yes", "skip"}
    assert ana.tap("skip").offer.choice.value[0]["special"] == "no"


def test_those_placed_first_are_scored_and_the_special_action_ends_the_placing():
    ana = finger(Game(board={}).bid()).tap("card:3", "area:pais-vasco", "special:yes")
    assert own(ana.preview, "score") == 5
    assert not ana.offer.next and list(ana.lines) == ["card", "place", "special"]


def test_a_move_asks_whose_only_where_several_are_and_can_be_repeated():
    board = {"aragon": {"ana": 1, "ben": 2}, "granada": {"cy": 1}, "galicia": {"cy": 1}}
    ana = finger(Game(board=board).bid()).tap("card:1", "special:moves")
    assert ana.lit == {"area:aragon", "area:granada", "piece:aragon:ana", "piece:aragon:ben"}
    by_token = ana.ways("piece:aragon:ben", "area:sevilla")[0]
    assert by_token.value == ana.ways("area:aragon", "owner:ben", "area:sevilla")[0].value
    ana.tap("area:aragon", "owner:ben", "area:sevilla", "again", "area:granada", "area:castillo")
    assert ana.preview["board"] == {
        "aragon": {"ana": 1},
        "sevilla": {"ben": 2},
        "castillo": {"cy": 1},
        "galicia": {"cy": 1},
    }
    assert ana.lit == PLACING | {"later"}


def test_a_removal_with_one_possibility_costs_no_tap():
    board = {"aragon": {"ben": 1, "cy": 1}, "granada": {"cy": 1}}
    ana = finger(Game("remove-one-each", board=board).bid()).tap("card:2", "special:removals")
    assert ana.lit == {"area:aragon", "area:granada"}
    assert ana.tap("area:granada").preview["board"] == {"aragon": {"cy": 1}}


def test_the_order_of_a_scoring_is_offered_only_against_a_veto():
    assert "special:areas" not in finger(Game().bid()).tap("card:3").lit
    ana = finger(Game(ben=HOLDER).bid()).tap("card:3", "special:areas")
    ana.tap("area:valencia", "area:pais-vasco")
    assert ana.offer.choice.value[0]["special"] == ["valencia", "pais-vasco", "aragon"]


def test_a_veto_part_way_shows_the_steps_that_stand():
    board = {"sevilla": {"ana": 3}}
    game = use("move-any-three", "3 from sevilla to aragon", board=board, ben=HOLDER)
    ben = finger(game, "ben")
    assert ben.lit == {"allow", "veto:0", "veto:1", "veto:2"}
    assert ben.tap("veto:2").preview["board"] == {"sevilla": {"ana": 1}, "aragon": {"ana": 2}}
    assert ben.offer.choice.value == {"veto": "ana", "after": 2}


def test_the_evicted_go_anywhere_but_to_the_king_or_back():
    game = use("eviction", "aragon", board={"aragon": {"ben": 2}})
    ben = finger(game, "ben")
    assert ben.lit == {f"area:{at}" for at in (*AREAS, "court")} - {
        "area:galicia",
        "area:aragon",
        "area:castillo",
    }
    assert own(ben.tap("area:court").preview, "court", "ben") == 7 + 2
    assert "Game over" not in texts(game.rules.draw_view(ben.preview, View()))


def test_a_hidden_castillo_is_not_scored_in_a_preview():
    def points(castillo):
        board = {"castillo": {"ben": 1}}
        game = Game("score-castillo", board=board, options={"castillo": castillo}).bid()
        return own(finger(game).tap("card:3", "special:yes").preview, "score", "ben")

    assert (points("open"), points("hidden")) == (5, 0)


def test_a_bid_may_end_after_any_card_and_in_open_play_has_just_one():
    ana = finger(Game())
    assert ana.offer.choice is None and len(ana.lit) == 13
    assert ana.tap("power:13", "power:9").offer.choice.value == [13, 9] and len(ana.lit) == 11
    game = Game(options={"power": "open"}).send(ana="power: 4")
    ben = finger(game, "ben")
    assert "power:4" not in ben.lit and not ben.tap("power:5").lit


def test_a_card_that_may_have_been_taken_back_is_offered_with_a_note():
    game = Game("power-card-back", ana={"hand": list(range(2, 14))}).bid()
    game.send(ana="card: power-card-back; special: yes; place: none")
    game.send(ana="power-card-back: 1").pass_turns().deal()
    knowing = finger(game)
    guessing = Finger(game.rules, game.position, knowing.question)
    assert {part.value for part in knowing.offer.next} == set(range(1, 13))
    assert {part.value for part in guessing.offer.next} == set(range(1, 14))
    assert guessing.target("power:13:maybe-back").note != guessing.target("power:13").note
    assert "power:1:maybe-back" not in guessing.tap("power:13:maybe-back").lit


def test_a_turn_and_all_that_can_go_ahead_of_it_make_one_order():
    hand = {"hand": list(range(2, 14)), "vetoes": [2]}
    game = Game("power-card-back", round=3, ana=hand).bid()
    ana = finger(game).tap("card:4", "special:yes", "area:castillo")
    choices = [ana.offer.choice]
    for question in game.rules.questions_ahead(ana.preview, "ana"):
        ahead = Finger(game.rules, ana.preview, question, {})
        choices.append(ahead.tap(min(ahead.lit)).offer.choice)
    assert [(choice.round, choice.key, choice.part) for choice in choices[1:]] == [
        (3, "power-card-back", ""),
        (3, "disk", ""),
        (3, "veto", "allow ben"),
        (3, "veto", "allow cy"),
        (4, "power", ""),
    ]
    read = game.rules.parse(game.rules.phrase(choices, "ana", 3), "ana", 3)
    assert sorted(read, key=str) == sorted(choices, key=str)


def test_no_disk_is_offered_ahead_to_a_player_with_nobody_in_the_castillo():
    game = Game(round=3).bid()
    assert list(game.rules.questions_ahead(game.position, "ben")) == [Question("ben", 4, "power")]


def test_a_part_that_is_not_offered_is_refused():
    ana = finger(Game().bid()).tap("card:5")
    ana.parts.append(Part(["place", "galicia"], ("area:galicia",), "Place 1 in Galicia"))
    with pytest.raises(Illegal):
        ana.tap("skip")


@pytest.mark.parametrize("area", AREAS)
def test_an_area_is_tapped_where_its_name_is_drawn_and_is_wide_enough_for_a_finger(area):
    ana = finger(Game().bid())
    board = ana.rules.draw_view(ana.preview, View(cards=False, players=False))
    outline = ana.target(f"area:{area}").shape.points
    named = [label.text for label in labels(board) if inside(label[:2], outline)]
    assert set(named) & set(NAMES.values()) == {NAMES[area]}
    for along in zip(*outline, strict=True):
        assert (max(along) - min(along)) * 320 / board.width >= 44
