"""Rounds, power cards, fallbacks, and whole games."""

import json
from itertools import pairwise
from random import Random

import pytest

from pbem.engine import Ask, Choice, Draw, Illegal
from pbem.engine.conformance import conform
from pbem.engine.table import OpenTable
from pbem.games.el_caballero import ElCaballero, ElCaballeroExpansion
from pbem.games.el_caballero.play import actions, flow, scoring
from pbem.games.el_caballero.play.actions import candidates
from pbem.games.el_caballero.play.notation import KINDS, Action
from tests.games.el_caballero.invariants import Watcher, expected_points, moved
from tests.games.el_caballero.scenes import Scene, cited

SEATS = ("ana", "ben", "cy", "dee")


def opened(rules, given=None):
    table = OpenTable(rules, Random(1), None if given is None else rules.adopt(given))
    while isinstance(need := rules.need(table.position), Draw):
        table.supply(need)
    return table.position


@pytest.fixture(scope="module")
def game():
    rules, steps = ElCaballeroExpansion(SEATS[:3]), []
    conform(rules, 5, steps.append, thorough=False)
    return rules, steps


@pytest.mark.parametrize("players", [2, *(pytest.param(n, marks=pytest.mark.long) for n in (3, 4))])
@pytest.mark.parametrize("kind", [ElCaballero, ElCaballeroExpansion])
def test_random_games_keep_the_invariants_and_play_every_kind_of_action(kind, players):
    watcher = Watcher(kind(SEATS[:players]))
    for seed in range(16 // players):
        watcher.rules = kind(SEATS[:players], {"power": "open" if seed % 2 else "sealed"})
        conform(watcher.rules, seed, watcher, thorough=seed == players % 2)
    watcher.assert_everything_played()


def test_the_watcher_notices_a_wrong_score_and_an_action_never_played(game):
    rules, steps = game
    last = json.loads(json.dumps(steps[-1].after))
    last["players"]["ana"]["score"] += 1
    with pytest.raises(AssertionError, match="12"):
        Watcher(rules)(steps[-1]._replace(after=last))
    with pytest.raises(AssertionError, match="never played"):
        Watcher(rules).assert_everything_played()


def test_shifting_or_rotating_a_board_changes_no_score(game):
    rules, steps = game
    rng = Random(0)
    for step in steps[2:]:
        other = moved(step.after, rng.randint(-99, 99), rng.randint(-99, 99), rng.randrange(4))
        assert not rules.audit(other)
        assert scoring.points(rules.board(other)) == expected_points(step.after)


def test_the_order_of_a_positions_keys_changes_nothing(game):
    def backwards(data):
        if isinstance(data, dict):
            return {key: backwards(data[key]) for key in reversed(data)}
        return data

    rules, steps = game
    for before, need, choices, after, events in steps[::3]:
        assert rules.show(backwards(before)) == rules.show(before)
        if isinstance(need, Ask):
            question = need.questions[0]
            assert rules.prompt(backwards(before), question) == rules.prompt(before, question)
            given = {player: choice.value for player, choice in choices.items()}
            assert rules.apply(backwards(before), given) == (after, events)


def test_every_candidate_is_legal_or_a_tie_that_leaves_the_turn_unchanged(game):
    rules, steps = game
    for step in [step for step in steps if step.before["steps"][0].startswith("turn")][::6]:
        start = flow.begin_turn(rules, step.before, step.need.questions[0].player)
        actions.play(start, Action("income"))
        start.used["card"] = 1
        for action in (action for do in KINDS for action in candidates(start, do)):
            turn = start.copy()
            try:
                actions.play(turn, action)
            except Illegal as error:
                assert "C22" in error.reason and turn.used == start.used
                assert turn.board.saved(step.before) == start.board.saved(step.before)


def test_a_whole_games_orders_pass_when_sent_at_the_start(game):
    rules, steps = game
    for step in steps:
        for player, choice in step.choices.items():
            assert isinstance(rules.vet(steps[2].before, player, choice, None), list)


def test_c4_c5_the_game_opens_with_a_plain_tile_and_a_display_of_five():
    rules = ElCaballero(SEATS[:2])
    (pick,) = rules.need(rules.start()).picks
    assert len(pick.pool) == 28
    assert set(pick.pool) == {"WWWW", "LWWW", "LLWW", "LWLW", "LLLW", "LLLL"}
    position = opened(rules)
    assert (list(position["tiles"]), len(position["display"])) == (["0,0"], 5)
    assert position["players"]["ben"] == {"score": 0, "court": 5, "hand": list(range(1, 14))}


def test_c7_c9_sealed_lists_are_settled_clockwise_and_the_highest_moves_first():
    rules = ElCaballero(SEATS[:3])
    position, _ = rules.apply(opened(rules), {"ana": [9], "ben": [9, 13], "cy": [13]})
    assert position["played"] == {"ana": 9, "ben": 13, "cy": 12}
    assert position["steps"] == ["turn ben", "turn cy", "turn ana"]


def test_c7_open_play_refuses_a_value_on_the_table_and_plays_a_sole_free_card():
    rules = ElCaballero(SEATS[:2], {"power": "open"})
    position, _ = rules.apply(opened(rules), {"ana": [9]})
    with pytest.raises(Illegal) as caught:
        rules.check(position, rules.need(position).questions[0], Choice(1, "power", [9]), None)
    assert caught.value.key == "power"
    assert cited(caught.value.legal) == {str(card) for card in range(1, 14) if card != 9}
    position = opened(rules, {"round": 7, "players": {"ben": {"hand": [4, 9]}}})
    assert rules.apply(position, {"ana": [9]})[0]["played"] == {"ana": 9, "ben": 4}


def test_c8_c10_the_last_mover_opens_the_next_round_after_the_display_is_refilled(game):
    _, steps = game
    for step, refill in pairwise(steps):
        if step.after["round"] > step.before["round"]:
            assert step.after["start"] == step.need.questions[0].player
            assert refill.events[0].data["round"] == step.after["round"]
            assert set(step.after["display"]) <= set(refill.after["display"])
    scorings = [e.data["round"] for step in steps for e in step.events if e.kind == "scoring"]
    assert scorings == [4, 7, 10]


def test_c33_equal_totals_share_the_win():
    rules = ElCaballero(SEATS[:3])
    position = rules.adopt({"players": {"ana": {"score": 9}, "cy": {"score": 9}}})
    assert rules.winners(position) == ["ana", "cy"]


def test_a_game_goes_on_to_its_end_when_the_stack_runs_out():
    rules = ElCaballero(SEATS, components={"tiles": {"LLLL": 48}})
    position = rules.adopt({"tiles": {f"{n % 9},{n // 9}": "LLLL" for n in range(45)}})
    last = conform(rules, 0, position=position, thorough=False)
    assert (len(last["tiles"]), last["display"], last["round"]) == (48, [], 7)


def test_the_first_legal_turn_is_played_and_the_others_are_explained():
    scene = Scene("0,0 LLLL").turn("A", "tile 0,0 LLLL", "tile 1,0 LLLL")
    assert "1,0" in scene.position["tiles"]
    (remark,), (reason,) = scene.remarks, scene.events[0].data["passed-over"]
    assert {"`turn`", "C17"} <= cited(remark) and "C17" in cited(reason)
    error = Scene("0,0 LLLL").refused_turn("A", "pass", "tile 0,0 LLLL")
    first, second = error.reason.split("`turn-2`")
    assert {"`turn`", "C16"} <= cited(first) and "C17" in cited(second)


def vetted(rules, position, round, **lines):
    (choice,) = rules.parse(lines, "ana", round)
    return rules.vet(position, "ana", choice, None)


@pytest.mark.parametrize(
    ("text", "rule"),
    [("grande 1,0", "C35"), ("tile 1,0 LLLLf", "C2"), ("raise 1,0 2;" * 3, "C19")],
)
def test_a_turn_that_no_board_allows_is_refused_on_arrival(text, rule):
    rules = ElCaballero(SEATS[:2])
    with pytest.raises(Illegal) as caught:
        vetted(rules, opened(rules), 3, turn=text)
    assert caught.value.key == "turn" and rule in cited(caught.value.reason)


def test_a_turn_sent_ahead_gets_a_remark_if_it_is_illegal_as_the_board_stands():
    rules = ElCaballero(SEATS[:2])
    position = opened(rules, {"tiles": {"0,0": "LLLL"}, "display": ["LLLL", "LLLL"]})
    assert vetted(rules, position, 1, turn="tile 1,0 LLLL; card 2,0 W8") == []
    assert vetted(rules, position, 1, turn="tile 1,0 LLLL; tile 2,0 LLLL") == []
    assert {"2,0", "C17"} <= cited(*vetted(rules, position, 1, turn="tile 2,0 LLLL"))
    assert vetted(rules, position, 2, turn="tile 2,0 LLLL") == []


def test_a_scoring_accounts_for_every_point(game):
    rules, steps = game
    blocks = rules.tell(steps[-1].events[-1])
    expected = expected_points(steps[-1].after)
    for seat in rules.seats:
        assert sum(row[-1] for row in blocks[-2].rows if row[2] == seat) == expected[seat]
        before, after = (rules.scores(at)[seat] for at in (steps[-1].before, steps[-1].after))
        assert [seat, before, expected[seat], after] in blocks[-1].rows
