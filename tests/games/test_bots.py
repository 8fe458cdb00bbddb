import copy
from datetime import UTC, datetime

import pytest

from pbem.engine import Choice
from pbem.games import bots
from pbem.record.seats import make_seat
from pbem.referee import creation
from pbem.referee.referee import Referee
from pbem.seals.keys import Key
from tests.games.el_grande.playing import Game

NOW = datetime(2027, 1, 5, tzinfo=UTC)


def raising(position, question, kept, rng):
    raise KeyError("granada")


def scribbling(position, question, kept, rng):
    position["players"]["ana"]["hand"].append(99)
    kept["forged"] = 13
    return Choice(question.round, "power", [13])


FAULTS = {
    "KeyError": raising,
    "Illegal": lambda *_: Choice(2, "power", [1]),
    "another question": lambda *_: Choice(3, "power", [13]),
    "whole number": lambda *_: Choice(2, "power", [13.0]),
    "TypeError": lambda *_: None,
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bot_that_fails_gives_a_legal_answer_and_the_fault_is_told(fault):
    game = Game(ana={"hand": list(range(2, 14))})
    game.rules.advise, question = FAULTS[fault], game.need.questions[0]
    choice, told = bots.attempt(game.rules, game.rules.advise, game.position, question, {}, b"1")
    assert fault in told
    assert choice[:2] == (2, "power") and set(choice.value) <= set(range(2, 14))
    assert bots.answer(game.rules, game.position, question, {}, b"1") == choice


def test_a_bot_cannot_change_the_position_or_its_secrets():
    game, kept = Game(), {}
    game.rules.advise, before = scribbling, copy.deepcopy(game.position)
    choice = bots.answer(game.rules, game.position, game.need.questions[0], kept, b"1")
    assert (choice.value, game.position, kept) == ([13], before, {})


def test_a_bot_is_given_nothing_of_held_choices_or_coming_draws():
    """It answers from these arguments alone, so equal arguments mean equal answers."""
    rules, key = Game().rules, Key(b"k" * 32)
    position = Game().position
    seats = [make_seat(*seat) for seat in (("ana", "plain"), ("ben", "bot"), ("cy", "plain"))]

    def asked(nonce, held):
        seen = []

        def bot(*given):
            seen.append(given[1:])
            return bots.answer(*given)

        game = creation.begin(
            rules, "cup", seats, rules.options, key=key, now=NOW, position=position, nonce=nonce
        )
        referee = Referee(game, key, NOW, bot)
        referee.seal_for("ana", "plain", [Choice(2, "power", [held])])
        referee.advance()
        return seen

    (first,) = asked("00" * 16, 13)
    assert asked("00" * 16, 1) == [first]
    # Another nonce is another game, with other draws to come: only the bot's own seed differs.
    ((*same, seed),) = asked("11" * 16, 13)
    assert tuple(same) == first[:-1] and seed != first[-1]
