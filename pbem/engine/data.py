"""The data that a game and the referee exchange: positions, choices, events and prompts."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pbem.engine.needs import Question, QuestionId, Secret

# Mappings with string keys, lists, strings, whole numbers, booleans and None.
Json = Any
Position = dict[str, Json]
# One player's own kept answers that are still sealed.
Kept = Mapping[Secret, Json]


class Option(NamedTuple):
    """`values` lists what `--option` may give, the default first."""

    values: tuple[str | int, ...]
    help: str


class Choice(NamedTuple):
    """One player's answer to one question, in the form that the record keeps.

    A newer choice replaces every held one of its round and key, whatever their parts.
    """

    round: int
    key: str
    value: Json
    part: str = ""

    def answers(self, question: Question | None) -> bool:
        """Whether it is meant for this question. `Rules.check` says whether it is legal."""
        if question is None:
            return False
        same = (self.round, self.key) == (question.round, question.key)
        return same and self.part in question.parts

    def question_id(self, player: str) -> QuestionId:
        return QuestionId(player, self.round, self.key)


class Reading(NamedTuple):
    """The choices that a reply's own words come to.

    `used` has the start and end of each stretch of the text that they were read from. It is
    `exact` if the grammar accounted for every word and sign, mended none, and found one meaning.
    Only an exact reading is played; any other is proposed to its writer.
    """

    choices: Sequence[Choice]
    used: Sequence[tuple[int, int]]
    exact: bool


class Event(NamedTuple):
    """Something that happened, as public data. `player` is who did it, if anyone."""

    kind: str
    player: str | None
    data: Mapping[str, Json]


class Field(NamedTuple):
    """A line of an order to fill in. `help` gives the legal choices, a sentence to an item."""

    key: str
    help: Sequence[str]
    example: str = ""
    optional: bool = False


class Prompt(NamedTuple):
    """A question in words. `task` names it as a list of things to do would: "choose a power card".

    With `either`, the answer is one of the fields rather than all of them. `request` asks for it
    in a whole sentence; without one, that is "Please" and the task.
    """

    task: str
    fields: Sequence[Field]
    either: bool = False
    request: str = ""
