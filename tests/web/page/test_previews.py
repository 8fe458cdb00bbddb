"""Every figure that the page previews is what the referee then pays, for each kind of question."""

import json
from collections import Counter
from random import Random
from xml.etree import ElementTree

from pbem.engine import Ask, Choice
from pbem.engine.table import OpenTable
from pbem.games.el_grande.play.cards import ASKING
from pbem.web.page.draft import Draft
from pbem.web.page.screen import screen
from tests.web.page.scenes import scenes, taps_for

PLAYERS = 3


def previewed(scene, choice):
    """The figures over the board once the choice is tapped. The areas' must add up to them."""
    draft = Draft(scene, scene.question)
    for tap in taps_for(scene, choice):
        draft = draft.after(tap) or draft
    shown, figures = screen(draft), {}
    assert [answer["fault"] for answer in shown["answers"]] == [""]
    for seat in shown["seats"]:
        for what, value in seat["figures"]:
            figures.setdefault(what, {})[seat["name"]] = value
    in_areas = dict.fromkeys(scene.rules.seats, 0)
    for area in ElementTree.fromstring(shown["board"]).iterfind(".//*[@data-figures]"):
        for player, _, _, points in json.loads(area.get("data-figures"))[2]:
            in_areas[player] += points
    assert in_areas == figures["Would score"]
    return figures, draft.answers[0].choice


def gains(rules, before, after):
    return {seat: rules.scores(after)[seat] - rules.scores(before)[seat] for seat in rules.seats}


def courts(position):
    return {seat: player["court"] for seat, player in position["players"].items()}


def test_el_caballero_pays_what_was_previewed():
    rng, kinds = Random(0), Counter()
    for rules_id in ("el-caballero", "el-caballero-expansion"):
        for scene in scenes(rules_id, PLAYERS):
            rules, position, player = scene.rules, scene.position, scene.player
            shown, choice = previewed(scene, rules.sample(position, scene.question, {}, rng))
            kinds[choice.key] += 1
            if choice.key == "power":
                assert (shown["Score"], shown["Court"]) == (
                    rules.scores(position),
                    courts(position),
                )
                continue
            # As the last turn before a scoring.
            last = position | {"round": 4, "steps": position["steps"][:1]}
            after, _ = rules.apply(last, {player: choice.value})
            assert shown["Would score"] == gains(rules, position, after)
            assert (shown["Score"], shown["Court"]) == (rules.scores(position), courts(after))
            assert shown["Turn order"][player].startswith(str(PLAYERS + 1 - len(position["steps"])))
    assert set(kinds) == {"power", "turn"}


def refereed(scene, choice):
    """El Grande's position when all that the choice sets off is over, and before anything else.

    Nobody else vetoes, and their disks send them to court.
    """
    rules, (head, *_), rng = scene.rules, scene.position["steps"], Random(0)
    halt = {"do": "deal"}
    table = OpenTable(rules, rng, scene.position | {"steps": [head, halt]})

    def choose(question):
        if question == scene.question:
            return choice
        if question.key == "veto":
            active = table.position["steps"][0]["player"]
            return Choice(question.round, "veto", {"allow": active})
        if question.key in ("disk", "eviction"):
            return Choice(question.round, question.key, "court")
        if question.key == "place":
            return Choice(question.round, "place", {})
        return rules.sample(table.position, question, table.kept[question.player], rng)

    while (need := rules.need(table.position)) and isinstance(need, Ask):
        table.meet(need, choose)
    return table.position


def general_scoring(rules, position):
    disks = dict.fromkeys(position["board"].get("castillo", ()), "court")
    after, _ = rules.apply(position | {"steps": [{"do": "disk"}, {"do": "deal"}]}, disks)
    return gains(rules, position, after)


def with_the_others_unmoved(after, before, player):
    """Nobody can preview what the others choose to give up, or where they go."""
    board = {}
    for area in {*after["board"], *before["board"]}:
        counts = {seat: n for seat, n in before["board"].get(area, {}).items() if seat != player}
        board[area] = counts | {
            s: n for s, n in after["board"].get(area, {}).items() if s == player
        }
    return after | {
        "board": board,
        "players": before["players"] | {player: after["players"][player]},
    }


def el_grande_scenes(seeds=60, each=8):
    """Some of each kind of question, and of turns for each card."""
    seen = Counter()
    for seed in range(seeds):
        for scene in scenes("el-grande", PLAYERS, seed):
            choice = scene.rules.sample(scene.position, scene.question, {}, Random(seed))
            card = choice.value[0]["card"] if choice.key == "turn" else ""
            card = scene.position["cards"][card - 1] if isinstance(card, int) else card
            seen[choice.key, card] += 1
            if seen[choice.key, card] <= each:
                yield scene, choice, card


def test_el_grande_pays_what_was_previewed():
    kinds = set()
    for scene, wanted, card in el_grande_scenes():
        rules, before, player = scene.rules, scene.position, scene.player
        shown, choice = previewed(scene, wanted)
        kinds.add(choice.key)
        if choice.key == "power":
            assert (shown["Score"], shown["Court"]) == (rules.scores(before), courts(before))
            assert shown["Would score"] == general_scoring(rules, before)
            continue
        after = refereed(scene, choice)
        if choice.key == "disk":
            assert shown["Would score"] == gains(rules, before, after)
            assert shown["Court"][player] == courts(after)[player]
            continue
        if choice.key == "veto":
            active = before["players"][before["steps"][0]["player"]]
            card = before["cards"][active["took"] - 1]
            # What the action will ask of this player is a question of its own.
            after = before if card in ASKING else after
        elif ASKING.keys() & {card, choice.key}:
            after = with_the_others_unmoved(after, before, player)
        secret = "secret-scoring" in (card, choice.key)
        assert shown["Score"] == rules.scores(before if secret else after), choice
        assert shown["Court"] == courts(after), choice
        assert shown["Would score"] == general_scoring(rules, after), choice
    assert kinds == {"power", "turn", "place", "veto", *ASKING}
