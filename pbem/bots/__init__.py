"""Bots, which see only what a player may. Each game brings its own judgement."""

from random import Random

from pbem.engine import Choice, Kept, Position, Question, Rules


def answer(rules: Rules, position: Position, question: Question, kept: Kept, seed: bytes) -> Choice:
    """A legal answer, the same for the same seed."""
    return rules.advise(position, question, kept, Random(seed))
