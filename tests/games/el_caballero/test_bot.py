import json
from contextlib import suppress
from random import Random

import pytest

from pbem.engine import Illegal, Question
from pbem.engine.table import OpenTable
from pbem.games.el_caballero import ElCaballero, ElCaballeroExpansion
from pbem.games.el_caballero.bot import greedy
from pbem.games.el_caballero.bot.outlook import Appraisal, Outlook
from pbem.games.el_caballero.play import flow
from pbem.games.el_caballero.play.actions import INCOME, candidates, play
from pbem.games.el_caballero.play.notation import KINDS
from pbem.games.el_caballero.play.scoring import points
from tests.games.el_caballero.scenes import NO_INCOME, Scene

# A region of value 5, and a sea of value 8 with six tiny regions to its south.
INLAND = "-1,0 LLLL; 0,0 LLLL; 1,0 LLLL; 2,0 LLLLg"
COAST = "; ".join(f"{x},5 WWLW{'f' * (x > 3)}" for x in range(6))
ODD_BOXES = [
    {"tiles": {"LLLL": 24, "WWWW": 24}, "incomes": [0] * 13},
    {
        "tiles": {"LWLW": 1, "LWLWf": 47},
        "incomes": [80] * 13,
        "faces": [[1, 3, 2, 4], [8, 5, 7, 6]],
    },
]


def moved(scene, round, *, last=True, power=NO_INCOME, judge="advise"):
    """Let A take a turn in a round, after all the others or before them; return its actions."""
    question = scene.due("A", power)._replace(round=round)
    others = [] if last else [f"turn {seat}" for seat in scene.rules.seats[1:]]
    scene.position |= {"round": round, "steps": ["turn A", *others]}
    choice = getattr(scene.rules, judge)(scene.position, question, {}, Random(1))
    scene.rules.check(scene.position, question, choice, {})
    scene.position, _ = scene.rules.apply(scene.position, {"A": choice.value})
    return [action["do"] for action in choice.value[0]]


def game(rules, seed, judges):
    """Play a game, checking each answer. Return its open questions' positions, and its last."""
    table, asked = OpenTable(rules, Random(seed)), []

    def choose(question):
        judge = getattr(rules, judges[rules.seats.index(question.player)])
        choice = judge(table.position, question, {}, table.rng)
        rules.check(table.position, question, choice, {})
        asked.append((table.position, question))
        return choice

    while need := rules.need(table.position):
        table.meet(need, choose)
        assert rules.audit(table.position) == []
    return asked, table.position


@pytest.fixture(scope="module")
def mixed():
    rules = ElCaballeroExpansion("ABCD")
    return rules, *game(rules, 1, ["advise", "grab", "sample", "sample"])


def bids(rules, position, seeds=20):
    question = Question("A", position["round"], "power")
    return [rules.advise(position, question, {}, Random(seed)).value for seed in range(seeds)]


def test_it_lays_the_gold_in_its_own_region_and_the_fish_in_its_own_sea():
    scene = Scene("0,0 LLWW", "A 0,1 S1; A 0,-1 N1 ship:N", display="LWWW LWWWg", A=0)
    moved(scene, 7)
    assert scene.score() == {"A": 2 * 3 + 1}
    scene = Scene("0,0 WWWW", "A 0,1 S1 ship:S", display="WWWW WWWWf", A=0)
    moved(scene, 7)
    assert scene.score() == {"A": 3}


def test_it_evicts_a_card_that_it_cannot_outbid():
    scene = Scene("0,0 LLLL; 1,0 LLLL", "B 0,1 S8; A 0,-1 N1", display="LLLL", A=0)
    moved(scene, 7)
    assert scene.card("0,1") is None and scene.score() == {"A": 2 * 3}


def test_it_raises_a_card_when_no_cell_is_free():
    scene = Scene("0,0 LWLW", "A 0,1 S3; B 0,-1 N4", display="", A=2)
    assert moved(scene, 7) == ["raise"] and scene.score() == {"A": 2}


def test_it_uses_both_card_actions_to_pass_an_eight_where_the_greedy_player_sees_no_gain():
    for judge, score in (("advise", {"A": 2}), ("grab", {"B": 2})):
        scene = Scene("0,0 LLLL", "B 0,1 S8", display="", A=9)
        moved(scene, 7, judge=judge)
        assert scene.score() == score


def test_it_places_a_card_for_the_sake_of_a_ship():
    scene = Scene("0,0 WWWW; 1,0 WWWWf", display="", A=3)
    assert moved(scene, 7) == ["card", "buy-ship"] and scene.score() == {"A": 3}


def test_it_moves_a_ship_to_a_larger_sea():
    tiles = "0,0 LWWW; 0,1 WWLW; 0,2 WWWWf; 0,3 WWWWf"
    scene = Scene(tiles, "A 0,-1 N1 ship:N; A 0,4 S1", display="", A=1)
    moved(scene, 7)
    assert scene.score() == {"A": 5}


def test_it_launches_a_ship_from_its_court():
    scene = Scene("0,0 WWWWf", "A 0,1 S1", display="", A=1)
    scene.position["players"]["A"]["ships"] = 1
    assert moved(scene, 7) == ["launch-ship"]


def test_it_gets_a_cards_number_back_through_a_castillo_to_win_a_better_region():
    tiles = "0,0 LWWW; 5,0 LLLLg; 6,0 LLLL"
    scene = Scene(tiles, "A 0,1 S8; B 5,1 S6", display="", A=1)
    assert moved(scene, 7)[:2] == ["buy-castillo", "withdraw"]
    assert scene.strengths("5,0")["A"] > 6


def test_it_withdraws_a_card_to_evict_two_as_in_example_x4():
    tiles = "0,0 LLLW; 0,1 WLLW; 0,-1 LLWW"
    scene = Scene(tiles, "A 1,0 W1; B 1,1 W3; B 1,-1 W2", display="LLLL", A=1)
    assert moved(scene, 7) == ["withdraw", "tile", "card"] and scene.score() == {"A": 2 * 4}


def test_it_guards_an_exposed_card_with_a_castillo_but_not_a_safe_one():
    for more, actions in (("", ["buy-castillo"]), ("; 0,2 WWWWf", [])):
        tiles = f"0,0 LWWW; 1,1 WWWWf; -1,1 WWWW; 1,2 WWWW{more}"
        scene = Scene(tiles, "A 0,1 S1 ship:E ship:W", players=4, display="", A=1)
        assert [do for do in moved(scene, 2, last=False) if "castillo" in do] == actions


def test_with_no_castillo_for_sale_it_moves_one_to_the_card_that_needs_it():
    others = "; ".join(f"B {x},6 S1 castillo; C {x},4 N1 castillo" for x in range(5))
    cards = f"A -1,5 W1 ship:E; A -2,3 N1 castillo; D 5,6 S1 castillo; {others}"
    scene = Scene(f"-2,5 WLWWg; -2,4 WWWW; {COAST}", cards, players=4, display="", A=1)
    assert moved(scene, 2, last=False) == ["move-castillo"]
    assert scene.card("-1,5")["castillo"]


def test_it_pays_eight_for_a_tiny_region_only_in_its_last_turn():
    for round, strengths in ((4, {"B": 7}), (7, {"A": 8, "B": 7})):
        scene = Scene("0,0 LWLW", "B 0,1 S7", display="", A=8)
        moved(scene, round)
        assert scene.strengths("0,0") == strengths


def test_it_encloses_a_region_for_its_alcalde_as_in_example_x7():
    scene = Scene("0,0 WLWW", expansion=True, display="LWWWg", A=1)
    assert moved(scene, 10) == ["tile", "alcalde"] and scene.score() == {"A": 6}


def test_it_gives_an_alcalde_at_sea_a_ship_as_in_example_x8():
    scene = Scene("0,0 LWLL; 1,0 LLLWf", "B 0,1 S8; B 1,1 S8", expansion=True, display="", A=3)
    assert moved(scene, 10) == ["alcalde", "buy-ship"] and scene.score()["A"] == 3


def test_it_sends_the_grande_where_one_card_wins_two_regions():
    scene = Scene("0,0 WLWWg; 2,0 WWWLg", expansion=True, display="", A=5)
    moved(scene, 10)
    assert scene.card("1,0")["grande"] and scene.score() == {"A": 4 + 4}


def test_it_puts_the_grande_on_a_card_that_a_later_mover_could_evict():
    scene = Scene(INLAND, "A 0,1 S8; B 0,-1 N1", players=4, expansion=True, display="", A=2)
    for seat in "BCD":
        scene.position["players"][seat]["court"] = 0
    assert moved(scene, 10, last=False) == ["grande"]


def test_it_recalls_a_ship_before_the_grande_leaves_its_card_to_be_evicted():
    tiles = "0,0 WLWW; 2,0 WWWL; 1,1 WWWW; 5,0 WLLWg; 5,-1 LWWWg; 7,0 WWLLg; 7,-1 LWWWg"
    scene = Scene(tiles, "A 1,0 W1 ship:N grande", expansion=True, display="", A=4)
    assert moved(scene, 9)[:2] == ["recall-ship", "card"]
    assert scene.card("1,0") is None and scene.ships_at_court("A") == 1


def test_with_every_card_on_the_board_it_withdraws_one_to_make_room_for_its_income():
    cards = "; ".join(f"A {x},6 S1" for x in range(6))
    scene = Scene(COAST, f"{cards}; A -1,5 E1; A 6,5 W1", display="", A=0)
    assert moved(scene, 7, power=1)[:2] == ["withdraw", "income"]
    assert scene.score()["A"] >= 2 * 8


@pytest.mark.parametrize("judge", ["advise", "grab"])
@pytest.mark.parametrize("power", [1, 9, NO_INCOME])
@pytest.mark.parametrize("court", [0, 5])
@pytest.mark.parametrize("cards", ["", "A 0,1 S1", "B 0,1 S1"])
def test_it_has_a_legal_turn_when_no_tile_fits(judge, power, court, cards):
    scene = Scene("0,0 LLLL", cards, display="WWWW WWWW", A=court)
    laid = moved(scene, 3, power=power, judge=judge).count("tile")
    # The duty lapses only if no card is left on the board to lay a tile beside (C16, C18).
    assert laid == 1 + (power == 9) or not scene.position["cards"]


@pytest.mark.parametrize("box", ODD_BOXES)
def test_it_finishes_a_game_with_odd_components_and_open_bids(box):
    rules = ElCaballero("AB", {"power": "open"}, box)
    _, end = game(rules, 0, ["advise", "grab"])
    assert end["round"] == 7


def test_it_beats_the_greedy_and_the_random_players(mixed):
    rules, _, end = mixed
    assert rules.winners(end) == ["A"]


def test_the_greedy_player_knows_the_exact_gain_of_every_action(mixed):
    rules, asked, _ = mixed
    turns = [(position, question) for position, question in asked if question.key == "turn"]
    for position, question in turns[2::6]:
        turn = flow.begin_turn(rules, position, question.player)
        play(turn, INCOME)
        before = points(turn.board)[turn.player]
        now = Appraisal(turn, Outlook(rules.seats, turn.player))
        gains = {action: gain for gain, _, action in greedy.gains(now)}
        for action in (action for do in KINDS for action in candidates(turn, do)):
            after = turn.copy()
            with suppress(Illegal):
                play(after, action)
                gain = points(after.board)[turn.player] - before
                assert gains[action] == gain if action in gains else gain <= 0, action


def test_its_answers_depend_on_the_seed_and_not_on_the_order_of_a_mapping(mixed):
    rules, asked, _ = mixed
    for position, question in asked[4::20]:
        saved = json.dumps(position)
        backwards = json.loads(saved, object_pairs_hook=lambda pairs: dict(reversed(pairs)))
        for judge in (rules.advise, rules.grab):
            answers = [judge(given, question, {}, Random(2)) for given in (position, backwards)]
            assert answers[0] == answers[1]
        assert json.dumps(position) == saved


def test_its_bid_cannot_be_worked_out_and_always_has_a_free_card():
    rules = ElCaballero("ABCD")
    lists = bids(rules, rules.adopt({"tiles": {"0,0": "LLWW"}}))
    assert len({ranked[0] for ranked in lists}) > 2
    assert {len(set(ranked)) for ranked in lists} == {4}


def test_it_bids_low_to_move_last_before_the_final_scoring():
    rules = ElCaballero("ABCD")
    lists = bids(rules, rules.adopt({"round": 7, "tiles": {"0,0": "LLWW"}}))
    assert max(ranked[0] for ranked in lists) <= 3


def test_its_plan_has_the_next_bid_and_turns_with_different_tiles_except_before_a_scoring(mixed):
    rules, asked, end = mixed
    opening = {}
    for position, question in asked:
        if question.key == "turn":
            opening.setdefault(question.round, position)
    player = flow.movers(opening[3])[-1]
    turns, bid = rules.plan(opening[3], player, {}, Random(0))
    assert (turns[:2], bid[:2]) == ((3, "turn"), (4, "power"))
    assert rules.vet(opening[3], player, turns, {}) == rules.vet(opening[3], player, bid, {}) == []
    tiles = [str([action["tile"] for action in turn if "tile" in action]) for turn in turns.value]
    assert len(set(tiles)) == len(tiles) > 1
    for round, keys in ((4, ["power"]), (10, [])):
        plan = rules.plan(opening[round], flow.movers(opening[round])[-1], {}, Random(0))
        assert [choice.key for choice in plan] == keys
    assert rules.plan(end, "A", {}, Random(0)) == []
