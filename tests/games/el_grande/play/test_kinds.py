"""What each kind of card says of itself is true of what it does."""

from random import Random

import pytest

from pbem.engine import Illegal
from pbem.games.el_grande.play.cards import CARDS
from pbem.games.el_grande.play.position import WorkingCopy, written
from tests.games.el_grande.playing import uses

ACTING = [card for card in CARDS.values() if not card.kept]


@pytest.mark.parametrize("card", ACTING, ids=lambda card: card.name)
def test_a_card_bears_on_placing_just_if_it_can_move_the_king_or_change_its_takers_court(card):
    changes = set()
    for actor, special in uses(card):
        work, player = WorkingCopy(actor.rules, actor.position), actor.player
        card.perform(work, player, card.plan(actor, special))
        before, after = (
            (p["king"], p["players"][player]["court"]) for p in (actor.position, work.position)
        )
        changes.add(before != after)
    assert changes
    assert any(changes) == card.bears_on_placing


def test_a_move_card_allows_just_the_steps_that_it_offers():
    rng, anything = Random(1), CARDS["move-any-four"]
    for card in (card for card in CARDS.values() if card.takes == ("moves",)):
        for actor, special in uses(card):
            done = card.plan(actor, special)[:-1]
            offered = card.next_steps(actor, done)
            for step in rng.sample(anything.next_steps(actor, []), 10):
                try:
                    legal = bool(card.plan(actor, written("moves", [*done, step])))
                except Illegal:
                    legal = False
                assert legal == (step in offered)
