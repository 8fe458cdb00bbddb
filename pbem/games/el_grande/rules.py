"""The two rule sets. Modules that a run may not need are imported on first use."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from pbem.engine import (
    Block,
    Choice,
    Event,
    Field,
    Json,
    Kept,
    Need,
    Option,
    Position,
    Problem,
    Prompt,
    Question,
    Rules,
)
from pbem.engine.schemas import load_schema
from pbem.games.common import power
from pbem.games.el_grande import board, flow, judge, vocabulary

if TYPE_CHECKING:
    from random import Random

    from pbem.engine.shapes import Picture

_ROUNDS = {9: (1, 2, 3, 4, 5, 6, 7, 8, 9), 6: (2, 3, 5, 6, 8, 9)}


class ElGrande(Rules):
    """The Big Box rules."""

    id = "el-grande"
    title = "El Grande"
    player_counts = range(2, 6)
    known_options: ClassVar[Mapping[str, Option]] = {
        "rounds": Option((9, 6), "the short game leaves out rounds 1, 4 and 7"),
        "power": power.OPTION,
        "veto": Option(("on", "off"), "when off, the veto card is taken for its placing alone"),
        "castillo": Option(("open", "hidden"), "when hidden, reports leave out its totals"),
    }
    keys = vocabulary.KEYS
    numbered_keys = vocabulary.TURN_KEYS
    masked_keys: ClassVar[Mapping[str, str]] = {"allow": "veto", "power-card-back": "special"}
    reserved = vocabulary.RESERVED
    # What `score-region` can name.
    scorable: ClassVar[tuple[str, ...]] = board.REGIONS

    def opponents(self, player: str) -> tuple[str, ...]:
        """The other seats, clockwise from the player."""
        return self.clockwise(player)[1:]

    def veto_lapses(self, taken: int) -> int:
        """The last round in which a veto taken in this round can be used."""
        return power.next_round(self, taken) or taken

    @classmethod
    def schema(cls, name: str) -> Mapping[str, Json]:
        return load_schema(f"el-grande-{name}")

    def start(self) -> Position:
        return flow.start(self)

    def adopt(self, given: Json) -> Position:
        from pbem.games.el_grande.adoption import adopt

        return adopt(self, given)

    def audit(self, position: Position) -> list[Problem]:
        from pbem.games.el_grande.audit import audit

        return audit(self, position)

    def rounds(self) -> Sequence[int]:
        return _ROUNDS[self.options["rounds"]]

    def need(self, position: Position) -> Need | None:
        return flow.need(self, position)

    def check(
        self, position: Position, question: Question, choice: Choice, kept: Kept | None
    ) -> list[str]:
        return judge.check(self, position, question, choice, kept)

    def vet(self, position: Position, player: str, choice: Choice, kept: Kept | None) -> list[str]:
        return judge.vet(self, position, player, choice, kept)

    def restates(self, position: Position, player: str, choice: Choice) -> bool:
        return power.restates(choice, position["round"], position["players"][player].get("power"))

    def recheck(
        self, position: Position, question: Question, choice: Choice, then: Callable[[], Position]
    ) -> None:
        judge.recheck(position, choice, then)

    def apply(self, position: Position, given: Any) -> tuple[Position, list[Event]]:
        return flow.apply(self, position, given)

    def scores(self, position: Position) -> dict[str, int]:
        return {seat: position["players"][seat]["score"] for seat in self.seats}

    def parse(self, lines: Mapping[str, Json], player: str, round: int) -> list[Choice]:
        from pbem.games.el_grande.parsing import parse

        return parse(self, lines, player, round)

    def phrase(self, choices: Sequence[Choice], player: str, round: int) -> dict[str, str]:
        from pbem.games.el_grande.phrases import phrase

        return phrase(choices, player, round)

    def usage(self, key: str) -> str:
        from pbem.games.el_grande.phrases import usage

        return usage(key)

    def prompt(self, position: Position, question: Question) -> Prompt:
        from pbem.games.el_grande.prompts import prompt

        return prompt(self, position, question)

    def ahead(self, position: Position, player: str) -> list[Field]:
        from pbem.games.el_grande.prompts import ahead

        return ahead(self, position, player)

    def tell(self, event: Event) -> list[Block]:
        from pbem.games.el_grande.sentences import tell

        return tell(self, event)

    def show(self, position: Position) -> list[Block]:
        from pbem.games.el_grande.display import show

        return show(self, position)

    def picture(self, position: Position, before: Position | None) -> "Picture":
        from pbem.games.el_grande.picture import draw

        return draw(self, position, before)

    def sample(self, position: Position, question: Question, kept: Kept, rng: "Random") -> Choice:
        from pbem.games.el_grande.sampling import sample

        return sample(self, position, question, kept, rng)

    def advise(self, position: Position, question: Question, kept: Kept, rng: "Random") -> Choice:
        from pbem.games.el_grande.bot import answer

        return answer(self, position, question, kept, rng, greedy=False)

    def grab(self, position: Position, question: Question, kept: Kept, rng: "Random") -> Choice:
        from pbem.games.el_grande.bot import answer

        return answer(self, position, question, kept, rng, greedy=True)

    def plan(self, position: Position, player: str, kept: Kept, rng: "Random") -> list[Choice]:
        from pbem.games.el_grande.bot import plan

        return plan(self, position, player, kept, rng)

    def abstain(self, position: Position, question: Question) -> Choice | None:
        from pbem.games.el_grande.bot import abstain

        return abstain(position, question)


class ElGrande1995(ElGrande):
    """The 1995 rules, in which `score-region` can also score the Castillo."""

    id = "el-grande-1995"
    title = "El Grande (1995 rules)"
    scorable = board.AREAS
