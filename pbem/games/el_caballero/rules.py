"""The two rule sets. Each method hands on to the file that does the work.

Plain data comes in and goes out here as `Json`. Inside, it is the typed `play.position.Position`.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, ClassVar

from pbem.engine import Block, Choice, Event, Field, Json, Kept, Need, Problem, Prompt, Question
from pbem.engine.beats import Beat
from pbem.engine.data import Reading
from pbem.engine.language import tr
from pbem.engine.needs import question_to
from pbem.engine.parts import Offer, Part, Target
from pbem.engine.schemas import load_schema
from pbem.engine.shapes import Picture, View
from pbem.games.common import power
from pbem.games.common.late import Late
from pbem.games.common.walks import next_bid, turn_order
from pbem.games.el_caballero.orders import phrase, vocabulary
from pbem.games.el_caballero.play import check, flow, scoring
from pbem.games.el_caballero.play.notation import WRITTEN
from pbem.games.el_caballero.play.turn import Turn
from pbem.games.el_caballero.setup import audit, components
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.words import prompts, show
from pbem.games.el_caballero.words.events import tell, tell_briefly
from pbem.games.el_caballero.words.summary import summary

if TYPE_CHECKING:
    from pbem.games.common import bid
    from pbem.games.el_caballero import beats, picture, tapping
    from pbem.games.el_caballero.bot import advise, greedy
    from pbem.games.el_caballero.orders import parse
    from pbem.games.el_caballero.play import sample
    from pbem.games.el_caballero.setup import adopt
else:
    beats = Late(f"{__package__}.beats")
    bid = Late("pbem.games.common.bid")
    advise = Late(f"{__package__}.bot.advise")
    greedy = Late(f"{__package__}.bot.greedy")
    parse = Late(f"{__package__}.orders.parse")
    picture = Late(f"{__package__}.picture")
    tapping = Late(f"{__package__}.tapping")
    sample = Late(f"{__package__}.play.sample")
    adopt = Late(f"{__package__}.setup.adopt")


class ElCaballero(BaseRules):
    id = "el-caballero"
    title = "El Caballero"
    edition = components.BASE
    keys = (*power.KEYS, "turn")
    numbered_keys = ("turn",)
    reserved = vocabulary.RESERVED
    languages = ("de", "nl")
    catalogue = "pbem.games.el_caballero"
    translated_keys: ClassVar[Mapping[str, Mapping[str, str]]] = {
        each: power.TRANSLATED_KEYS[each] | {"turn": WRITTEN[each]["turn"]} for each in languages
    }

    @classmethod
    def schema(cls, name: str) -> Mapping[str, Json]:
        return load_schema(f"el-caballero-{name}")

    @classmethod
    def read_components(cls, given: Json) -> Json:
        defaults = components.default_components()
        return defaults if given in (None, defaults) else adopt.read_components(given)

    @property
    def blind_keys(self) -> tuple[str, ...]:
        return power.blind_keys(self)

    def notices(self) -> list[str]:
        return components.notices(self.components)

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
        return check.check(self, position, question.player, choice)

    def vet(self, position: Json, player: str, choice: Choice, kept: Kept | None) -> list[str]:
        return check.vet(self, position, player, choice)

    def restates(self, position: Json, player: str, choice: Choice) -> bool:
        return power.restates(choice, position["round"], position["played"].get(player))

    def apply(self, position: Json, given: Json) -> tuple[Json, list[Event]]:
        return flow.apply(self, position, given)

    def scores(self, position: Json) -> dict[str, int]:
        return {seat: position["players"][seat]["score"] for seat in self.seats}

    def parse_at(
        self, position: Json, lines: Mapping[str, Json], player: str, round: int
    ) -> list[Choice]:
        due = self._due(position, player) if position and round == position["round"] else None
        return bid.parse(lines, self, round) + parse.parse_turns(lines, round, due)

    def read_reply(self, position: Json, player: str, text: str) -> Reading | None:
        question, round = question_to(player, self.need(position)), position["round"]
        asked = question is not None and question.key == "power"
        movers = flow.movers(position)
        # Whoever has had this round's turn can only mean the next one's.
        turn_round = power.next_round(self, round) if movers and player not in movers else round

        def read_turn(rest: str) -> Reading | None:
            due = self._due(position, player)
            return parse.read_turn(rest, turn_round, due, self.seats) if turn_round else None

        return bid.read_reply(self, text, round, read_turn, asked=asked)

    def _due(self, position: Json, player: str) -> Turn | None:
        is_due = flow.movers(position)[:1] == [player]
        return flow.begin_turn(self, position, player) if is_due else None

    def phrase(self, choices: Sequence[Choice], player: str, round: int) -> dict[str, str]:
        return phrase.phrase(choices, round)

    def usage(self, key: str) -> str:
        return tr(power.USAGE if key in power.KEYS else phrase.TURN_USAGE)

    def summary(self) -> list[Block]:
        return summary(self)

    def prompt(self, position: Json, question: Question) -> Prompt:
        return prompts.prompt(self, position, question)

    def ahead(self, position: Json, player: str) -> list[Field]:
        return prompts.ahead(self, position, player)

    def tell(self, event: Event) -> list[Block]:
        return tell(event)

    def show(self, position: Json) -> list[Block]:
        return show.show(self, position)

    def offer(
        self, position: Json, question: Question, kept: Kept | None, parts: Sequence[Part]
    ) -> Offer:
        return tapping.stage(self, position, question, parts).offer

    def parts_for(
        self, position: Json, question: Question, kept: Kept | None, choice: Choice
    ) -> list[Part]:
        return tapping.parts_for(self, position, question, choice)

    def same_position(self, one: Json, other: Json) -> bool:
        return tapping.same_position(self, one, other)

    def tap_target(self, position: Json, tap: str) -> Target:
        return tapping.tap_target(self, position, tap)

    def tap_hints(self, position: Json, question: Question, parts: Sequence[Part]) -> list[str]:
        return list(tapping.stage(self, position, question, parts).hints)

    def questions_ahead(self, position: Json, player: str) -> dict[Question, str]:
        return next_bid(self, player, position["round"]) if player in position["played"] else {}

    def cards_shown(self, position: Json) -> list[Target]:
        return tapping.cards_shown(position)

    def tell_briefly(self, events: Sequence[Event]) -> list[Block]:
        return tell_briefly(events)

    def beats(self, position: Json, given: Json) -> list[Beat]:
        return beats.beats(self, position, given)

    def show_briefly(self, position: Json) -> list[Block]:
        return show.show_briefly(self, position)

    def draw_view(self, position: Json, view: View) -> Picture:
        return picture.draw(self, position, view)

    def counters(self, position: Json) -> Mapping[str, Mapping[str, int | str]]:
        board = self.board(position)
        order = turn_order(self, position["start"], position["played"])
        figures = {tr("Would score"): scoring.points(board), tr("Court"): board.courts}
        return {**figures, **order} if position["steps"] else {}

    def supply(self, position: Json) -> str:
        return picture.supply(self.board(position)) if position["steps"] else ""

    def sample(self, position: Json, question: Question, kept: Kept, rng: Random) -> Choice:
        return sample.sample(self, position, question, rng)

    def advise(self, position: Json, question: Question, kept: Kept, rng: Random) -> Choice:
        return advise.advise(self, position, question, rng)

    def grab(self, position: Json, question: Question, kept: Kept, rng: Random) -> Choice:
        return greedy.grab(self, position, question, rng)

    def plan(self, position: Json, player: str, kept: Kept, rng: Random) -> list[Choice]:
        return advise.plan(self, position, player, rng)


class ElCaballeroExpansion(ElCaballero):
    id = "el-caballero-expansion"
    title = "El Caballero with the expansion"
    edition = components.EXPANSION
