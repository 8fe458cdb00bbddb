import json
from random import Random

import pytest

from pbem.engine import Ask, Secret
from pbem.engine.table import OpenTable
from pbem.games.bots import attempt, well_formed
from pbem.games.el_grande import ElGrande, ElGrande1995
from pbem.games.el_grande.bot.outlook import Outlook
from pbem.games.el_grande.play import scoring
from pbem.games.el_grande.play.cards import CARDS
from pbem.games.el_grande.setup.components import AREAS, REGIONS
from tests.games.el_grande.playing import SEATS, Game, use

LAST = {"round": 9}


def ask(game, seat, method="advise", seed=0):
    question = next(q for q in game.need.questions if q.player == seat)
    judge = getattr(game.rules, method)
    choice, fault = attempt(
        game.rules, judge, game.position, question, game.table.kept[seat], bytes([seed])
    )
    assert fault is None
    return choice.value


def last_to_move(card, **given):
    """Ana has the last turn of the game, and the king card and one other are gone."""
    game = Game(card, **LAST, **given).bid(1, 13, 12)
    other = next(n for n in (4, 3) if game.position["cards"][n - 1] != card)
    for seat, stack in (("ben", 5), ("cy", other)):
        game.send(**{seat: f"card: {stack}; recruit: 0; special: no; place: none"})
    return game


def play_on(table, methods, rng):
    """Play to the end of the round, with every answer and plan checked."""
    rules, round = table.rules, table.position["round"]

    def choose(question):
        seat, judge = question.player, getattr(rules, rng.choice(methods))
        kept = table.kept[seat]
        choice, fault = attempt(rules, judge, table.position, question, kept, b"")
        assert fault is None
        for planned in rules.plan(table.position, seat, kept, rng) if rng.random() < 0.2 else ():
            rules.vet(table.position, seat, well_formed(rules, planned), kept)
        return choice

    while table.position["round"] == round and (need := rules.need(table.position)):
        table.meet(need, choose)


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_it_expects_of_a_scoring_what_the_rules_pay(seats):
    rng, game = Random(seats), Game(seats=seats)
    for _ in range(150):
        area, seat = rng.choice(AREAS), rng.choice(game.rules.seats)
        counts = {each: n for each in game.rules.seats if (n := rng.randrange(4))}
        lying = rng.choice([{}, {area: [8, 4, 0]}, {area: [4, 0, 0]}])
        position = {**game.position, "board": {area: counts}, "scoreboards": lying}
        outlook = Outlook(game.rules, position, seat, greedy=True)
        expected = outlook.payout(outlook.sketch.setting, area, outlook.sketch.places[area])
        assert expected == sum(a.points for a in scoring.awards(position, area) if a.player == seat)


@pytest.mark.parametrize("card", CARDS)
def test_it_has_a_legal_answer_to_every_card_on_a_bare_board_and_a_full_one(card):
    rng = Random(card)
    heaps = [
        {},
        {"galicia": {"ana": 30, "ben": 29}, "sevilla": {"ben": 1}},
        {"aragon": {"ana": 14, "ben": 1}, "granada": {"ana": 15}, "castillo": {"ben": 28}},
    ]
    for heap in heaps:
        bare = {"court": 0, "vetoes": [2]}
        game = Game(
            card,
            seats=rng.choice((2, 3)),
            rules=rng.choice((ElGrande, ElGrande1995)),
            round=3,
            board=heap,
            scoreboards={"galicia": [8, 4, 0]},
            ana={"court": 0, "home": "galicia"},
            ben=bare if card != "veto" else {"court": 0},
        )
        play_on(game.table, ("advise", "advise", "grab", "sample"), rng)
        assert game.position["round"] == 4


def test_its_answers_do_not_depend_on_the_order_of_mappings():
    def backwards(data):
        if isinstance(data, dict):
            return {key: backwards(data[key]) for key in reversed(data)}
        return data

    rules, rng = ElGrande(SEATS[:3], {"rounds": 6}), Random(1)
    table = OpenTable(rules, rng)
    while need := rules.need(table.position):
        if not isinstance(need, Ask):
            table.supply(need)
            continue
        saved, choices = json.dumps(table.position), {}
        for question in need.questions:
            kept = table.kept[question.player]
            choices[question.player] = rules.advise(table.position, question, kept, Random(2))
            again = rules.advise(backwards(table.position), question, kept, Random(2))
            assert again == choices[question.player]
        assert json.dumps(table.position) == saved
        table.answer(need, choices)


def test_it_places_for_a_majority_and_then_scores_it():
    rich = {area: {"ben": 4, "cy": 5} for area in ("pais-vasco", "castillo")}
    rich |= {area: {"ana": 5} for area in ("castilla-la-nueva", "granada")}
    rich["castilla-la-vieja"] = {"ben": 2, "cy": 2}
    (turn,) = ask(last_to_move("score-sixes-sevens", board=rich), "ana")
    assert turn == {
        "card": "score-sixes-sevens",
        "special": "yes",
        "place": {"castilla-la-vieja": 3},
        "first": "place",
    }


def test_it_declines_a_scoring_that_pays_only_its_rivals():
    theirs = {"ben": 6, "cy": 5}
    heap = dict.fromkeys(("castilla-la-vieja", "castilla-la-nueva", "granada"), theirs)
    game = Game("score-sixes-sevens", board=heap)
    plan = game.bid(1, 13, 12).rules.plan(game.position, "ana", {}, Random(0))
    turns = next(choice.value for choice in plan if choice.key == "turn")
    assert [turn["special"] for turn in turns if turn["card"] == "score-sixes-sevens"] == ["no"]


def test_it_moves_the_king_to_lock_in_its_lead_before_the_last_scoring():
    lead = {"granada": {"ana": 2, "ben": 1, "cy": 1}}
    game = Game(**LAST, board=lead, ana={"home": "granada", "court": 0})
    (turn,) = ask(game.bid(), "ana")
    assert (turn["card"], turn["special"]) == ("king", "granada")


def test_its_disk_goes_where_it_wins_the_most():
    full = {region: {"ben": 2, "cy": 2} for region in REGIONS}
    game = Game(**LAST, board=full | {"granada": {"ben": 1}, "castillo": {"ana": 2}})
    assert ask(game.bid().pass_turns(), "ana") == "granada"


def test_its_secret_choices_vary_where_two_are_about_as_good():
    game = Game(**LAST, board={"castillo": {"ana": 2, "ben": 2, "cy": 2}})
    assert len({ask(game, "ana", seed=seed)[0] for seed in range(12)}) > 1
    game.bid().pass_turns()
    assert len({ask(game, "ana", seed=seed) for seed in range(12)}) > 1


def test_it_gives_up_the_caballeros_that_win_nothing():
    heap = {"granada": {"ben": 4, "cy": 3}, "aragon": {"ben": 3, "cy": 9, "ana": 8}}
    given = {"board": heap, "ben": {"court": 0}, "cy": {"court": 0}, **LAST}
    assert ask(use("angry-king", "yes", **given), "ben") == {"aragon": 3}
    assert ask(use("secret-remove-all", "yes", **given), "ben") == "aragon"


def test_it_vetoes_what_hurts_from_the_step_that_hurts_and_allows_what_helps():
    def against(heap):
        return use("score-fives", "yes", board=heap, ben={"vetoes": [1]})

    ours, theirs = {"ben": 3}, {"ana": 3}
    game = against({"pais-vasco": ours, "aragon": theirs, "valencia": theirs})
    assert ask(game, "ben") == {"veto": "ana", "after": 1}
    assert ask(against({"aragon": ours}), "ben") == {"allow": "ana"}


def test_a_stand_in_allows_any_action_and_decides_all_else():
    game = use("score-fives", "yes", board={"aragon": {"ana": 3}}, ben={"vetoes": [1]})
    (question,) = game.need.questions
    choice = game.rules.abstain(game.position, question)
    game.rules.check(game.position, question, choice, {})
    assert choice.value == {"allow": "ana"}
    fresh = Game()
    assert fresh.rules.abstain(fresh.position, fresh.need.questions[0]) is None


def test_it_shows_a_card_taken_back_in_secret_only_as_its_first_choice():
    returned = [{"round": 1, "among": [6, 13]}]
    game = Game(ana={"hand": [1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12]})
    game.position["players"]["ana"]["returned"] = returned
    for card, other in ((13, 6), (6, 13)):
        game.table.kept["ana"] = {Secret("ana", 1, "power-card-back"): card}
        for seed in range(4):
            ranked = ask(game, "ana", seed=seed)
            assert card not in ranked[1:] and other not in ranked


def test_the_greedy_player_takes_the_most_points_now_whatever_its_rivals_get():
    heap = {"castilla-la-nueva": {"ben": 9, "ana": 1}, "granada": {"ben": 9, "ana": 1}}
    game = last_to_move("score-sixes-sevens", board=heap, ana={"court": 0}, ben={"score": 20})
    (turn,) = ask(game, "ana", "grab")
    assert (turn["card"], turn["special"]) == ("score-sixes-sevens", "yes")


def test_a_plan_has_ranked_turns_the_disk_the_veto_and_the_next_bid_and_can_be_written_down():
    game = Game("secret-scoring", round=3, cy={"vetoes": [2]}).bid()
    plan = game.rules.plan(game.position, "cy", {}, Random(0))
    asked = {(3, "turn"), (3, "disk"), (3, "veto"), (3, "secret-scoring"), (4, "power")}
    assert {choice[:2] for choice in plan} >= asked
    assert len(next(choice.value for choice in plan if choice.key == "turn")) >= 3
    read = game.rules.parse(game.rules.phrase(plan, "cy", 3), "cy", 3)
    assert sorted(read, key=repr) == sorted(plan, key=repr)
