from pathlib import Path

import pytest
from ruamel.yaml import YAML

from pbem.engine import PositionError
from pbem.engine.conformance import conform
from pbem.games.el_grande import ElGrande
from tests.games.el_grande.playing import SEATS, Game, cites, use

RULES = ElGrande(SEATS[:2])
EXAMPLE = Path(__file__).parents[4] / "examples" / "el-grande-position.yaml"


def written(ben=(), **changes):
    players = {"Ana": {"home": "Seville", "court": 7}, "BEN": {"Home": "Vieja", "court": "3"}}
    players["BEN"].update(ben)
    return {"king": "Galicië", "players": players, **changes}


def problems(rules, given):
    with pytest.raises(PositionError) as error:
        rules.adopt(given)
    return error.value.problems


def test_what_is_left_out_is_filled_in():
    position = RULES.adopt(written(board={"Tower": {"Ben": 2, "ana": 0}, "aragon": None}))
    assert position["board"] == {"castillo": {"ben": 2}}
    assert (position["round"], position["start"], position["king"]) == (1, "ana", "galicia")
    ben = {"score": 0, "home": "castilla-la-vieja", "court": 3, "province": 25}
    assert position["players"]["ben"] == {**ben, "hand": [*range(1, 14)]}
    assert [len(pick.pool) for pick in RULES.need(position).picks] == [11] * 4


def test_the_court_follows_from_the_province_or_from_the_set_up():
    players = {"ana": {"home": "sevilla"}, "ben": {"home": "aragon", "province": 20}}
    given = written(players=players, board={"aragon": {"ana": 2, "ben": 4}})
    found = RULES.adopt(given)["players"].values()
    assert [(held["court"], held["province"]) for held in found] == [(7, 21), (6, 20)]
    (problem,) = problems(RULES, {**given, "round": 2})
    assert problem.path == ("players", "ana") and cites(problem.message, "court province")


def test_a_hand_can_be_copied_from_a_report():
    position = RULES.adopt(written({"hand": "1-4, 6, 7, 9–13"}))
    assert position["players"]["ben"]["hand"] == [1, 2, 3, 4, 6, 7, 9, 10, 11, 12, 13]


def test_cards_on_the_table_are_not_drawn_again():
    game = Game("eviction", ben={"vetoes": [1]}).bid().pass_turns()
    pools = [pick.pool for pick in game.need.picks]
    assert "eviction" not in pools[3] and pools[1].count("veto") == 1


def test_a_position_from_a_game_file_is_taken_at_the_start_of_a_round_only():
    game = use("veto", "yes")
    paths = {problem.path for problem in problems(game.rules, game.position)}
    assert paths >= {("steps",), ("players", "ana", "took"), ("players", "ben", "power")}
    for position in (game.pass_turns().position, game.deal().position, game.rules.start()):
        assert game.rules.adopt(position) == position


FAULTS = [
    ([], (), "mapping"),
    ({}, (), "king players"),
    (written({"Home": None}), ("players", "BEN"), "home"),
    (written({"hand": "1-14"}), ("players", "BEN", "hand", 0), "14 13"),
    (written(king="castillo"), ("king",), "castillo"),
    (written(bord={}), ("bord",), "bord board"),
    (written(round=True), ("round",), "1 9"),
    (written(start="cy"), ("start",), "cy ana ben"),
    (written(players={"ana": {"home": "aragon", "court": 1}}), ("players",), "ben"),
    (written(board={"Tower": {"cy": 1}}), ("board", "Tower", "cy"), "cy"),
    (written(board={"Tower": {"Ana": -1}}), ("board", "Tower", "Ana"), "0 30"),
    (written(board={"Tower": {}, "castle": {}}), ("board", "castle"), "castillo"),
    (written(board={"Tower": {"ben": 28}}), ("players", "BEN"), "31 30"),
    (written(scoreboards={"Vieja": [8, 4]}), ("scoreboards", "Vieja"), "8 4 0"),
    (
        written(scoreboards={"aragon": "8/4/0", "Vieja": [8, 4, 0]}),
        ("scoreboards", "Vieja"),
        "8 4 0",
    ),
    (written(cards=["veto", "decay-all"]), ("cards", 1), "decay-all"),
    (written(cards=["veto"]), ("cards",), "1 3 4"),
    (written(used={4: ["eviction", "eviction"]}), ("used", "4"), "1 2 eviction"),
    (written({"Hand": [*range(1, 10)]}), ("players", "BEN", "Hand"), "10"),
    (written({"hand": [1, 1]}), ("players", "BEN", "hand"), "hand"),
    (written({"vetoes": [1]}), ("players", "BEN", "vetoes"), "ben 1"),
    (written({"returned": [{}]}), ("players", "BEN", "returned"), "hand returned"),
]


@pytest.mark.parametrize(("given", "path", "facts"), FAULTS)
def test_a_fault_is_reported_where_its_author_wrote_it(given, path, facts):
    (problem,) = problems(RULES, given)
    assert problem.path == path and cites(problem.message, facts)


def test_the_short_game_has_no_round_four():
    (problem,) = problems(ElGrande(SEATS[:2], {"rounds": 6}), written(round=4))
    assert problem.path == ("round",) and cites(problem.message, "2 3 5 6 8 9")


def test_the_example_position_plays_to_the_end():
    rules = ElGrande(SEATS[:3])
    position = rules.adopt(YAML(typ="safe").load(EXAMPLE))
    assert conform(rules, 0, position=position, thorough=False)["round"] == 9
