"""Scenes from games among bots, with no game file."""

from random import Random

from pbem.engine.needs import questions_in
from pbem.engine.table import OpenTable
from pbem.games import find_rules
from pbem.web.page.draft import DONE, TURN, Scene

NAMES = ("Margaret", "Benjamin", "Cyrus", "Deepika", "Eleanor")
SUBJECT = "[winter-cup k3vq7wm2xa] My move (#5.34)"


def scenes(rules_id, players, seed=0, judgement="sample", **options):
    """Each question of one game, as its player has it."""
    rules, rng = find_rules(rules_id)(NAMES[:players], options), Random(seed)
    table, last = OpenTable(rules, rng), {}
    choose = getattr(rules, judgement)
    while need := rules.need(position := table.position):
        asked = [question.player for question in questions_in(need)]
        for question in questions_in(need):
            player = question.player
            scene = Scene("winter-cup", rules, player, position, last.get(player), question, asked)
            yield scene._replace(reply_to="winter.referee@example.org", subject=SUBJECT)
        table.meet(need, lambda q: choose(table.position, q, table.kept[q.player], rng))
        last |= dict.fromkeys(asked, table.position)


def taps_for(scene, choice):
    """What a player taps for this choice, turning included."""
    rules, position, question = scene.rules, scene.position, scene.question
    parts, taps = rules.parts_for(position, question, None, choice), []
    for done, part in enumerate(parts):
        offered = rules.offer(position, question, None, parts[:done]).next
        turnings = [other for other in offered if other.taps == part.taps]
        taps += [*part.taps, *[TURN] * turnings.index(part)]
    return [*taps, DONE]
