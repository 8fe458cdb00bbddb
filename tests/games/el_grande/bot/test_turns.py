"""The bot's sketch of each special action is held to the rules."""

import pytest

from pbem.games.el_grande.bot.outlook import Outlook, sketch_of
from pbem.games.el_grande.bot.turns import after
from pbem.games.el_grande.play.cards import CARDS
from pbem.games.el_grande.play.position import WorkingCopy
from tests.games.el_grande.playing import uses

ACTING = [card for card in CARDS.values() if not card.kept]


def answers_implied(card, work, step, expected):
    """The answers that opponents must give, for the sketch's guess to come true."""
    seats, now = work.rules.seats, sketch_of(work.position, work.rules.seats)
    given = {}
    for index, seat in enumerate(seats):
        change = {at: expected.places[at][index] - now.places[at][index] for at in now.places}
        lost = {at: -number for at, number in change.items() if number < 0}
        if lost and card.asks == "tribute":
            given[seat] = lost
        elif lost:
            given[seat] = (max if card.asks == "destination" else min)(change, key=change.get)
    return given


@pytest.mark.parametrize("card", ACTING, ids=lambda card: card.name)
def test_the_sketch_has_the_pieces_where_the_rules_put_them(card):
    for actor, special in uses(card):
        rules, position, player = actor
        outlook, steps = Outlook(*actor), card.plan(actor, special)
        expected = after(outlook, outlook.sketch, outlook.me, card, steps)
        work = WorkingCopy(rules, position | {"steps": []})
        card.perform(work, player, steps)
        while work.steps:
            step = work.steps[0]
            given = answers_implied(card, work, step, expected)
            ask = card.need(rules, work.position, step)
            given = (
                {q.player: given[q.player] for q in ask.questions if q.player in given}
                if ask
                else {}
            )
            for seat, answer in given.items():
                card.check_answer(work.position, seat, answer, None)
            card.settle(work, work.steps.pop(0), given)
        found = sketch_of(work.position, rules.seats)
        assert found.places == expected.places
        assert found.setting._replace(scoreboards=()) == expected.setting._replace(scoreboards=())
        assert sorted(found.setting.scoreboards) == sorted(expected.setting.scoreboards)
