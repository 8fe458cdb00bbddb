"""The two rule sets, and where each method of `Rules` is written."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from pbem.engine import Choice, Json, Question
from pbem.engine.language import tr
from pbem.engine.schemas import load_schema
from pbem.games.common import power
from pbem.games.common.fallbacks import numbered
from pbem.games.common.late import Late
from pbem.games.common.walks import next_bid, turn_order
from pbem.games.el_caballero.orders import vocabulary
from pbem.games.el_caballero.play import check, flow, scoring
from pbem.games.el_caballero.play.notation import TURN_KEYS, TURN_USAGE, Action, write_turn
from pbem.games.el_caballero.play.position import Position
from pbem.games.el_caballero.setup import audit, components
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.words import events, prompts, show, summary

if TYPE_CHECKING:
    from pbem.games.el_caballero import beats, picture, tapping
    from pbem.games.el_caballero.bot import advise, greedy
    from pbem.games.el_caballero.orders import parse
    from pbem.games.el_caballero.play import sample
    from pbem.games.el_caballero.setup import adopt
else:
    beats = Late(f"{__package__}.beats")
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
        each: power.TRANSLATED_KEYS[each] | {"turn": TURN_KEYS[each]} for each in languages
    }

    start = flow.start
    adopt = adopt.adopt
    audit = audit.audit

    need = flow.need
    vet = check.vet
    check = check.check
    apply = flow.apply

    parse_at = parse.parse
    read_reply = parse.read_reply

    summary = summary.summary
    prompt = prompts.prompt
    ahead = prompts.ahead
    tell = staticmethod(events.tell)
    tell_briefly = staticmethod(events.tell_briefly)
    show_briefly = show.show_briefly
    show = show.show
    beats = beats.beats
    draw_view = picture.draw

    offer = tapping.offer
    parts_for = tapping.parts_for
    same_position = tapping.same_position
    tap_target = tapping.tap_target
    cards_shown = staticmethod(tapping.cards_shown)

    sample = sample.sample
    grab = greedy.grab
    plan = advise.plan
    advise = advise.advise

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

    def restates(self, position: Position, player: str, choice: Choice) -> bool:
        return power.restates(choice, position["round"], position["played"].get(player))

    def scores(self, position: Position) -> dict[str, int]:
        return {seat: position["players"][seat]["score"] for seat in self.seats}

    def phrase(self, choices: Sequence[Choice], player: str, round: int) -> dict[str, str]:
        lines: dict[str, str] = {}
        for choice in choices:
            if choice.key == "power":
                lines |= power.phrase(choice, round)
                continue
            for index, actions in enumerate(choice.value):
                lines[numbered("turn", index)] = write_turn(map(Action.from_data, actions))
        return lines

    def usage(self, key: str) -> str:
        return tr(power.USAGE if key in power.KEYS else TURN_USAGE)

    def questions_ahead(self, position: Position, player: str) -> dict[Question, str]:
        return next_bid(self, player, position["round"]) if player in position["played"] else {}

    def counters(self, position: Position) -> Mapping[str, Mapping[str, int | str]]:
        board = self.board(position)
        order = turn_order(self, position["start"], position["played"])
        figures = {tr("Would score"): scoring.points(board), tr("Court"): board.courts}
        return {**figures, **order} if position["steps"] else {}

    def supply(self, position: Position) -> str:
        return show.supply(self.board(position)) if position["steps"] else ""


class ElCaballeroExpansion(ElCaballero):
    id = "el-caballero-expansion"
    title = "El Caballero with the expansion"
    edition = components.EXPANSION
