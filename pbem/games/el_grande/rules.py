"""The two rule sets, and where each method of `Rules` is written."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import cache, partialmethod
from typing import TYPE_CHECKING, ClassVar

from pbem.engine import Choice, Json, Kept, Question
from pbem.engine.language import tr
from pbem.engine.parts import Offer, Part
from pbem.engine.schemas import load_schema
from pbem.games.common import power
from pbem.games.common.late import Late
from pbem.games.common.walks import follow, turn_order
from pbem.games.el_grande import picture
from pbem.games.el_grande.orders import phrase, vocabulary
from pbem.games.el_grande.play import check, flow, sample, scoring
from pbem.games.el_grande.play.bidding import BACK, on_table
from pbem.games.el_grande.play.cards import ASKING, CARDS, DISKS
from pbem.games.el_grande.play.position import Position
from pbem.games.el_grande.setup import audit
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import AREAS, CASTILLO
from pbem.games.el_grande.words import events, prompts, show, summary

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

    schema = staticmethod(_schema)
    start = flow.start
    adopt = adopt.adopt
    audit = audit.audit

    need = flow.need
    vet = check.vet
    recheck = check.recheck
    check = check.check
    apply = flow.apply

    parse_at = parse.parse
    read_reply = reply.read_reply
    usage = staticmethod(phrase.usage)

    summary = summary.summary
    prompt = prompts.prompt
    ahead = prompts.ahead
    tell = events.tell
    tell_briefly = events.tell_briefly
    tell_kept = staticmethod(show.tell_kept)
    show_briefly = show.show_briefly
    show = show.show
    announced = beats.announced
    beats = beats.beats
    draw_view = picture.draw

    parts_for = questions.parts_for
    questions_ahead = questions.questions_ahead
    tap_target = targets.tap_target
    cards_shown = targets.cards_shown

    sample = sample.sample
    grab = partialmethod(advise.answer, greedy=True)
    plan = advise.plan
    abstain = staticmethod(advise.abstain)
    advise = advise.answer

    @property
    def blind_keys(self) -> tuple[str, ...]:
        return (*power.blind_keys(self), *DISKS)

    def restates(self, position: Position, player: str, choice: Choice) -> bool:
        return power.restates(choice, position["round"], on_table(position).get(player))

    def phrase(self, choices: Sequence[Choice], player: str, round: int) -> dict[str, str]:
        return phrase.Writer(self.seats, player).phrase(choices, round)

    def offer(
        self, position: Position, question: Question, kept: Kept | None, parts: Sequence[Part]
    ) -> Offer:
        return follow(questions.walk(self, position, question, kept), parts)

    def counters(self, position: Position) -> Mapping[str, Mapping[str, int | str]]:
        courts = {seat: position["players"][seat]["court"] for seat in self.seats}
        gains = tr("Regions pay") if self.hides(CASTILLO) else tr("Would score")
        order = turn_order(self, position["start"], on_table(position))
        figures = {gains: scoring.if_scored_now(self, position), tr("Court"): courts}
        return {**figures, **order} if position["steps"] else {}


class ElGrande1995(ElGrande):
    """The 1995 rules, in which the card that scores one region can also score the Castillo."""

    id = "el-grande-1995"
    title = "El Grande (1995 rules)"
    scorable = AREAS
