from datetime import UTC, datetime

import pytest

from pbem.cli.series import chance_of
from pbem.engine import Choice, Problem
from pbem.games.el_grande import ElGrande
from pbem.games.match import Match
from pbem.orders.order import Order
from pbem.record.seats import make_seat
from pbem.referee import creation
from pbem.referee.intake import take_in
from pbem.referee.referee import Referee
from pbem.referee.submissions import Origin, Submission
from pbem.seals.keys import Key

KEY, NONCE, NOW = Key(b"k" * 32), "0" * 32, datetime(2027, 1, 5, tzinfo=UTC)
SEATS = ("ana", "ben", "cy")


def play(rules, kind="bot", ahead=False):
    kinds = dict.fromkeys(rules.seats, kind)
    return Match(rules, kinds, "1", chance_of(KEY, NONCE), ahead=ahead).play()


class Hasty(ElGrande):
    """A bot that costs no time."""

    advise = ElGrande.sample


@pytest.mark.parametrize("power", ["sealed", "open"])
def test_the_real_referee_stops_as_often_and_takes_every_message(power):
    rules = ElGrande(SEATS, {"rounds": 6, "power": power})
    outcome = play(rules, ahead=True)
    assert (outcome.faults, outcome.broken) == ([], None)
    seats = [make_seat(seat, "plain") for seat in SEATS]
    game = creation.begin(rules, "cup", seats, rules.options, key=KEY, now=NOW, nonce=NONCE)
    referee = Referee(game, KEY, NOW, None)
    referee.advance()
    for number, stop in enumerate(outcome.stops):
        awaited = {question.player for question in referee.unanswered()}
        assert awaited and awaited <= set(stop)
        orders = [Submission(Origin(""), f"{number}{s}", Order(s, None, stop[s])) for s in stop]
        assert [verdict.error for verdict in take_in(referee, orders)] == [None] * len(orders)
        referee.advance()
    assert referee.replay.is_over() and referee.replay.position == outcome.position
    assert len(outcome.stops) < 6 * (1 + len(SEATS))


def test_with_nothing_sent_ahead_every_bid_and_turn_is_a_wait():
    def waits(power, key):
        outcome = play(ElGrande(SEATS, {"power": power}), "random")
        return sum(any(c.key == key for (c,) in stop.values()) for stop in outcome.stops)

    assert (waits("sealed", "power"), waits("open", "power")) == (9, 9 * 3)
    assert waits("sealed", "turn") == 9 * 3


def test_faults_are_counted_and_the_game_goes_on():
    class Faulty(Hasty):
        def advise(self, position, question, kept, rng):
            return (
                1 / 0
                if question[:3] == ("ben", 3, "turn")
                else self.sample(position, question, kept, rng)
            )

        def plan(self, position, player, kept, rng):
            return [Choice(2, "disk", "granada")] if position["round"] == 2 else []

    outcome = play(Faulty(SEATS, {"rounds": 6}), ahead=True)
    assert "round 3, ben's turn: ZeroDivisionError: division by zero" in outcome.faults
    assert outcome.faults[0].startswith("round 2, ana's plan: Illegal: No general scoring")
    assert outcome.broken is None and outcome.position["round"] == 9


def test_a_broken_invariant_ends_the_game():
    class Leaky(Hasty):
        def audit(self, position):
            return [Problem((), "A Caballero is missing.")] if position["round"] == 4 else []

    assert play(Leaky(SEATS), "random").broken == "round 4: A Caballero is missing."
