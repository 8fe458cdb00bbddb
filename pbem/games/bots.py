"""Bots, which see only what a player may. Each game brings its own judgement."""

import json
from collections.abc import Callable
from random import Random

from pbem.engine import Choice, Json, Kept, Position, Question, Rules, Unreadable
from pbem.engine.schemas import schema_problems

# `Rules.advise`, `Rules.grab` or `Rules.sample`, bound to a rule set.
Judgement = Callable[[Position, Question, Kept, Random], Choice]


def answer(rules: Rules, position: Position, question: Question, kept: Kept, seed: bytes) -> Choice:
    """A legal answer, the same for the same seed. Nothing that it is given changes.

    If the game's bot fails or answers illegally, the answer is a random legal one.
    """
    return attempt(rules, rules.advise, position, question, kept, seed)[0]


def attempt(
    rules: Rules, judge: Judgement, position: Position, question: Question, kept: Kept, seed: bytes
) -> tuple[Choice, str | None]:
    """As `answer`, with what went wrong if the answer is a random one."""
    try:
        choice = well_formed(rules, judge(copied(position), question, secrets(kept), Random(seed)))
        if not choice.answers(question):
            raise Unreadable("It answers another question.")
        rules.check(position, question, choice, kept)
    except Exception as error:
        return rules.sample(position, question, kept, Random(seed)), describe(error)
    return choice, None


def well_formed(rules: Rules, choice: Choice) -> Choice:
    """The choice as the record would keep it, or `Unreadable` if the record would refuse it."""
    choice = Choice(*copied(choice))
    if problems := schema_problems(rules.schema("order"), {choice.key: choice.value}, "choices"):
        raise Unreadable(problems[0].message)
    return choice


def copied(data: Json) -> Json:
    """A copy with its keys sorted, so that no answer can depend on how the data was built."""
    return json.loads(json.dumps(data, sort_keys=True))


def secrets(kept: Kept) -> Kept:
    return {secret: copied(kept[secret]) for secret in sorted(kept)}


def describe(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"
