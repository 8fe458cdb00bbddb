"""The two rule sets. Each method hands on to the file that does the work.

Plain data comes in and goes out here as `Json`. Inside, it is the typed `play.position.Position`.
"""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import cache
from random import Random
from typing import TYPE_CHECKING, ClassVar

from pbem.engine import Block, Choice, Event, Field, Json, Kept, Need, Problem, Prompt, Question
from pbem.engine.beats import Beat
from pbem.engine.data import Reading
from pbem.engine.language import tr
from pbem.engine.parts import Offer, Part, Target
from pbem.engine.schemas import load_schema
from pbem.engine.shapes import Picture, View
from pbem.games.common import power
from pbem.games.common.late import Late
from pbem.games.common.walks import follow, turn_order
from pbem.games.el_grande import picture
from pbem.games.el_grande.orders import phrase, vocabulary
from pbem.games.el_grande.play import check, flow, sample, scoring
from pbem.games.el_grande.play.bidding import BACK, on_table
from pbem.games.el_grande.play.cards import ASKING, CARDS, DISKS
from pbem.games.el_grande.setup import audit
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import AREAS
from pbem.games.el_grande.words import prompts, show, summary
from pbem.games.el_grande.words.events import tell, tell_briefly

if TYPE_CHECKING:
    from pbem.games.el_grande import beats
    from pbem.games.el_grande.bot import advise
    from pbem.games.el_grande.orders import parse, reply
    from pbem.games.el_grande.setup import adopt
    from pbem.games.el_grande.tapping import questions, targets
else:
    beats = Late(f"{__package__}.beats")
    advise = Late(f"{__package__}.bot.advise")
    parse = Late(f"{__package__}.orders.parse")
    reply = Late(f"{__package__}.orders.reply")
    questions = Late(f"{__package__}.tapping.questions")
    targets = Late(f"{__package__}.tapping.targets")
    adopt = Late(f"{__package__}.setup.adopt")


@cache
def _schema(name: str) -> Mapping[str, Json]:
    """The published schema, with the cards of `play.cards` and the answers to them."""
    schema = deepcopy(load_schema(f"el-grande-{name}"))
    parts = schema["$defs"]
    parts["card"]["enum"] = list(CARDS)
    if name == "order":
        for key, step in ASKING.items():
            parts["choices"]["properties"][key] = {"$ref": f"#/$defs/{step.asks}"}
    else:
        known = parts["step"]["properties"]["do"]["enum"]
        known += [key for key in ASKING if key not in known]
    return schema


class ElGrande(BaseRules):
    """The Big Box rules."""

    id = "el-grande"
    title = "El Grande"
    keys = vocabulary.KEYS
    numbered_keys = vocabulary.TURN_KEYS
    masked_keys: ClassVar[Mapping[str, str]] = {"allow": "veto", BACK: "special"}
    reserved = vocabulary.RESERVED
    languages = tuple(vocabulary.LANGUAGES)
    catalogue = "pbem.games.el_grande"
    translated_keys = vocabulary.TRANSLATED_KEYS

    @classmethod
    def schema(cls, name: str) -> Mapping[str, Json]:
        return _schema(name)

    @property
    def blind_keys(self) -> tuple[str, ...]:
        return (*power.blind_keys(self), *DISKS)

    def start(self) -> Json:
        return flow.start(self)

    def adopt(self, given: Json) -> Json:
        return adopt.adopt(self, given)

    def audit(self, position: Json) -> list[Problem]:
        return audit.audit(self, position)

    def need(self, position: Json) -> Need | None:
        return flow.need(self, position)

    def check(
        self, position: Json, question: Question, choice: Choice, kept: Kept | None
    ) -> list[str]:
        return check.check(self, position, question, choice, kept)

    def vet(self, position: Json, player: str, choice: Choice, kept: Kept | None) -> list[str]:
        return check.vet(self, position, player, choice, kept)

    def restates(self, position: Json, player: str, choice: Choice) -> bool:
        return power.restates(choice, position["round"], position["players"][player].get("power"))

    def recheck(
        self, position: Json, question: Question, choice: Choice, then: Callable[[], Json]
    ) -> None:
        check.recheck(position, choice, then)

    def apply(self, position: Json, given: Json) -> tuple[Json, list[Event]]:
        return flow.apply(self, position, given)

    def parse_at(
        self, position: Json, lines: Mapping[str, Json], player: str, round: int
    ) -> list[Choice]:
        return parse.parse(self, lines, player, round, position)

    def read_reply(self, position: Json, player: str, text: str) -> Reading | None:
        return reply.read_reply(self, position, player, text)

    def phrase(self, choices: Sequence[Choice], player: str, round: int) -> dict[str, str]:
        return phrase.Writer(self.seats, player).phrase(choices, round)

    def usage(self, key: str) -> str:
        return phrase.usage(key)

    def summary(self) -> list[Block]:
        return summary.summary(self)

    def prompt(self, position: Json, question: Question) -> Prompt:
        return prompts.prompt(self, position, question)

    def ahead(self, position: Json, player: str) -> list[Field]:
        return prompts.ahead(self, position, player)

    def tell(self, event: Event) -> list[Block]:
        return tell(self, event)

    def show(self, position: Json) -> list[Block]:
        return show.show(self, position)

    def offer(
        self, position: Json, question: Question, kept: Kept | None, parts: Sequence[Part]
    ) -> Offer:
        return follow(questions.walk(self, position, question, kept), parts).offer

    def parts_for(
        self, position: Json, question: Question, kept: Kept | None, choice: Choice
    ) -> list[Part]:
        return questions.parts_for(self, position, question, kept, choice)

    def tap_target(self, position: Json, tap: str) -> Target:
        return targets.tap_target(self, position, tap)

    def tap_hints(self, position: Json, question: Question, parts: Sequence[Part]) -> list[str]:
        return list(follow(questions.walk(self, position, question, None), parts).hints)

    def questions_ahead(self, position: Json, player: str) -> dict[Question, str]:
        return questions.questions_ahead(self, position, player)

    def cards_shown(self, position: Json) -> list[Target]:
        return targets.cards_shown(self, position)

    def tell_briefly(self, events: Sequence[Event]) -> list[Block]:
        return tell_briefly(self, events)

    def beats(self, position: Json, given: Json) -> list[Beat]:
        return beats.beats(self, position, given)

    def announced(self, position: Json, question: Question) -> list[Beat]:
        return beats.announced(self, position, question)

    def show_briefly(self, position: Json) -> list[Block]:
        return show.show_briefly(self, position)

    def tell_kept(self, kept: Kept) -> list[str]:
        return show.tell_kept(kept)

    def draw_view(self, position: Json, view: View) -> Picture:
        return picture.draw(self, position, view)

    def counters(self, position: Json) -> Mapping[str, Mapping[str, int | str]]:
        courts = {seat: position["players"][seat]["court"] for seat in self.seats}
        gains = tr("Regions pay") if self.options["castillo"] == "hidden" else tr("Would score")
        order = turn_order(self, position["start"], on_table(position))
        figures = {gains: scoring.if_scored_now(self, position), tr("Court"): courts}
        return {**figures, **order} if position["steps"] else {}

    def sample(self, position: Json, question: Question, kept: Kept, rng: Random) -> Choice:
        return sample.sample(self, position, question, kept, rng)

    def advise(self, position: Json, question: Question, kept: Kept, rng: Random) -> Choice:
        return advise.answer(self, position, question, kept, rng, greedy=False)

    def grab(self, position: Json, question: Question, kept: Kept, rng: Random) -> Choice:
        return advise.answer(self, position, question, kept, rng, greedy=True)

    def plan(self, position: Json, player: str, kept: Kept, rng: Random) -> list[Choice]:
        return advise.plan(self, position, player, kept, rng)

    def abstain(self, position: Json, question: Question) -> Choice | None:
        return advise.abstain(position, question)


class ElGrande1995(ElGrande):
    """The 1995 rules, in which the card that scores one region can also score the Castillo."""

    id = "el-grande-1995"
    title = "El Grande (1995 rules)"
    scorable = AREAS
