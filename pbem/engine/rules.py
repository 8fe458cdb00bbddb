"""The contract between a game and the referee."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pbem.engine.beats import Beat
from pbem.engine.blocks import Block
from pbem.engine.data import Choice, Event, Field, Json, Kept, Option, Prompt, Reading
from pbem.engine.errors import PositionError, Problem
from pbem.engine.language import ENGLISH, language, speaking, tr
from pbem.engine.names import words
from pbem.engine.needs import Need, Question, question_to
from pbem.engine.parts import Offer, Part, Target
from pbem.engine.shapes import Picture, View

# A game may give its positions a type of its own, as in `Rules[MyPosition]`.
if TYPE_CHECKING:
    import typing_extensions

    Position = typing_extensions.TypeVar("Position", bound=Mapping[str, Json], default=Any)
else:
    Position = TypeVar("Position")


class Rules(ABC, Generic[Position]):
    """A rule set, bound to one table's seats, options and components.

    It is a pure state machine, and these hold for every position that it returns:

    - A position is public, plain data, and means the same after a trip through JSON with its
      keys sorted. No method changes a position or a value that it is given.
    - Until the game is over a position has a need, and whoever is asked has a legal answer.
    - A question with a single legal answer is not asked: `apply` plays it and goes on.
    - Bad input raises `OrderError` or `PositionError`, and nothing else.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    player_counts: ClassVar[range]
    known_options: ClassVar[Mapping[str, Option]] = {}
    # Raised when a rule is corrected; the old behaviour stays, under `self.revision`.
    latest_revision: ClassVar[int] = 1
    # The keys of an order, and those among them that also come as `key-2`, `key-3` and so on.
    keys: ClassVar[tuple[str, ...]]
    numbered_keys: ClassVar[tuple[str, ...]] = ()
    # The key of the question that asks for a whole turn, which the numbered keys answer together.
    turn_key: ClassVar[str] = "turn"
    # Keys whose very use is a secret, each with the key that the moderator sees in its place.
    masked_keys: ClassVar[Mapping[str, str]] = {}
    # The words of the game's orders. No player may be called by one, and an order file is refused
    # for a line with no key that has one, since that line may be a part of the move.
    reserved: ClassVar[tuple[str, ...]] = ()
    # The languages besides English that it speaks, and the package that has their catalogues.
    languages: ClassVar[tuple[str, ...]] = ()
    catalogue: ClassVar[str] = ""
    # By language, each key as that writes it. All of them are taken from anyone.
    translated_keys: ClassVar[Mapping[str, Mapping[str, str]]] = {}

    def __init__(
        self,
        seats: Sequence[str],
        options: Mapping[str, Json] = {},
        components: Json = None,
        revision: int | None = None,
    ) -> None:
        self.seats = tuple(seats)
        self.options = {
            name: options.get(name, option.values[0]) for name, option in self.known_options.items()
        }
        self.components = self.read_components(components)
        self.revision = revision or self.latest_revision

    @property
    def blind_keys(self) -> Collection[str]:
        """The keys that `blind=on` hides from the moderator too. Under these options each must
        always be asked `together`, and with no other key in the same `Ask`."""
        return ()

    @classmethod
    def speaking(cls, wanted: str, *packages: str) -> AbstractContextManager[None]:
        """Within this, all is said in that language, or in English if the game lacks it."""
        spoken = wanted if wanted in cls.languages else ENGLISH
        return speaking(spoken, cls.catalogue, *packages)

    @classmethod
    def written(cls, key: str) -> str:
        """A key, such as `card-2`, as the present reader writes it."""
        name = key.rstrip("0123456789").removesuffix("-")
        return cls.translated_keys.get(language(), {}).get(name, name) + key[len(name) :]

    def clockwise(self, first: str) -> tuple[str, ...]:
        """All seats, beginning with `first`."""
        index = self.seats.index(first)
        return self.seats[index:] + self.seats[:index]

    # Setting up

    @classmethod
    @abstractmethod
    def schema(cls, name: str) -> Mapping[str, Json]:
        """The JSON Schema of a `position` or an `order`.

        The order's has `$defs/choices`: an object with a property for each `Choice.key`, which
        describes its value so tightly that no value it admits can crash `vet` or `check`.
        """

    @classmethod
    def read_components(cls, given: Json) -> Json:
        """Replaceable figures, checked and in the form to keep; the defaults if given None."""
        if given is not None:
            raise PositionError(Problem((), f"{cls.title} has no components to replace."))
        return None

    def notices(self) -> list[str]:
        """What a moderator should be told on creating this game."""
        return []

    @abstractmethod
    def start(self) -> Position:
        """The position before anything is drawn or played."""

    @abstractmethod
    def adopt(self, given: Json) -> Position:
        """Fill in a position that a person wrote, at the start of a round, or raise
        `PositionError`. `given` may be any data at all."""

    @abstractmethod
    def audit(self, position: Position) -> list[Problem]:
        """The invariants that a position breaks, given that it fits the schema.

        If there are none, every other method must be able to work with it.
        """

    # Playing

    @abstractmethod
    def rounds(self) -> Sequence[int]:
        """The numbers of the rounds that are played. `position["round"]` is always one of them."""

    @abstractmethod
    def need(self, position: Position) -> Need | None:
        """What comes next, or None once the game is over."""

    @abstractmethod
    def check(
        self, position: Position, question: Question, choice: Choice, kept: Kept | None
    ) -> list[str]:
        """Raise `Illegal` unless the choice answers this open question; return any remarks.

        With `kept` None the player's secrets are unknown: allow what they might make legal.
        """

    def vet(self, position: Position, player: str, choice: Choice, kept: Kept | None) -> list[str]:
        """Judge a choice as it arrives, due or not: raise `Illegal` if it is plain already that
        it is a mistake, and return any remarks. `check` follows when its question is open."""
        return []

    def restates(self, position: Position, player: str, choice: Choice) -> bool:
        """Whether a choice for a question that is answered only says how that came out."""
        return False

    def recheck(
        self, position: Position, question: Question, choice: Choice, then: Callable[[], Position]
    ) -> None:
        """Raise `Illegal` if a held choice, though legal, no longer means what its author meant.

        `then()` gives the position that they saw. It is slow, so call it last.
        """

    @abstractmethod
    def apply(self, position: Position, given: Any) -> tuple[Position, list[Event]]:
        """One step: meet the position's need with checked input, and run on to the next need."""

    @abstractmethod
    def scores(self, position: Position) -> dict[str, int]:
        """Each seat's points, in seat order."""

    def winners(self, position: Position) -> list[str]:
        scores = self.scores(position)
        return [seat for seat in self.seats if scores[seat] == max(scores.values())]

    # Phrases

    def parse(self, lines: Mapping[str, Json], player: str, round: int) -> list[Choice]:
        """The choices in an order's lines, or an `OrderError` that names its key.

        `lines` has known keys only, in the order written, and no blank value. A value is a
        phrase, or its structured twin with every scalar as text. What this returns is played, so
        it must account for every word and sign. A game implements this or `parse_at`.
        """
        if type(self).parse_at is Rules.parse_at:
            raise NotImplementedError(f"{self.title} needs `parse` or `parse_at`.")
        return self.parse_at(None, lines, player, round)

    def parse_at(
        self, position: Position | None, lines: Mapping[str, Json], player: str, round: int
    ) -> list[Choice]:
        """As `parse`, and also the phrases that have just one legal meaning in the position.

        That is None when a game with no `parse` is asked what the lines mean on any board.
        """
        return self.parse(lines, player, round)

    def read_reply(self, position: Position, player: str, text: str) -> Reading | None:
        """What a player's own words come to, or None if no choice can be picked out of them.

        `text` may have line breaks, keys that `parse` could not read, and any talk. The choices
        need not be due, nor legal. Raise `OrderError` only for what is plainly meant as a move.
        """
        question = question_to(player, self.need(position))
        lines = self.key_answer(position, question, text) if question else None
        if not (question and lines):
            return None
        known = {word for line in lines.items() for part in line for word in words(part)}
        exact = known.issuperset(words(text)) and "?" not in text
        choices = self.parse_at(position, lines, player, question.round)
        return Reading(choices, [(0, len(text))], exact)

    def key_answer(
        self, position: Position, question: Question, text: str
    ) -> Mapping[str, str] | None:
        """For a game with no `read_reply`: the lines that a reply with no keys stands for."""
        needed = [field for field in self.prompt(position, question).fields if not field.optional]
        return {needed[0].key: text} if len(needed) == 1 and len(text.split()) == 1 else None

    @abstractmethod
    def phrase(self, choices: Sequence[Choice], player: str, round: int) -> dict[str, str]:
        """The lines of an order for `round` that `parse` reads as these choices.

        The values are in the present reader's language, and the keys are those of `keys`.
        """

    @abstractmethod
    def usage(self, key: str) -> str:
        """How the line with this key is written, whatever the position."""

    # Sentences

    def summary(self) -> list[Block]:
        """The rules under this table's options, short enough for two screens of a phone."""
        return []

    @abstractmethod
    def prompt(self, position: Position, question: Question) -> Prompt:
        """An open question, with its legal answers, from public knowledge alone."""

    def ahead(self, position: Position, player: str) -> list[Field]:
        """Lines that are not due, but that the player could add to save a wait."""
        return []

    @abstractmethod
    def tell(self, event: Event) -> list[Block]:
        """An event in the present tense, with every point accounted for."""

    @abstractmethod
    def show(self, position: Position) -> list[Block]:
        """The whole position, to be read in 80 columns."""

    def tell_briefly(self, events: Sequence[Event]) -> list[Block]:
        """One step's events for a letter, in as few lines as will tell what changed."""
        return [block for event in events for block in self.tell(event)]

    def show_briefly(self, position: Position) -> list[Block]:
        """The position for a letter's plain text, in 72 columns, less what `prompt` explains."""
        return self.show(position)

    def tell_kept(self, kept: Kept) -> list[str]:
        """A player's own kept answers, in sentences for them alone."""
        return []

    def beats(self, position: Position, given: Any) -> Sequence[Beat]:
        """What `apply` makes of this, as a page shows it. Empty if there is nothing to see."""
        after: Json
        after, events = self.apply(position, given)
        told = self.tell_briefly(events)
        return [Beat(tr("Round {round}", round=position["round"]), told, after)] if told else []

    def announced(self, position: Position, question: Question) -> Sequence[Beat]:
        """Step by step, an action that is held up until this question is answered."""
        return []

    # Building an answer by tapping

    def offer(
        self, position: Position, question: Question, kept: Kept | None, parts: Sequence[Part]
    ) -> Offer | None:
        """What can follow these parts of an answer; None if this game's answers must be typed.

        It keeps no state, so to undo is to drop the last part. Every walk through the offers can
        end in a choice that `check` allows, and every legal result has a walk.
        """
        return None

    def parts_for(
        self, position: Position, question: Question, kept: Kept | None, choice: Choice
    ) -> Sequence[Part] | None:
        """The parts of a walk with this choice's result. Given None, `conform` searches for one."""
        return None

    def same_position(self, one: Position, other: Position) -> bool:
        """Whether two positions differ at most in how they are written. `conform` asks this."""
        return one == other

    def tap_target(self, position: Position, tap: str) -> Target:
        """How a tap is shown in this position, which is an offer's preview."""
        return Target(tap)

    def tap_hints(self, position: Position, question: Question, parts: Sequence[Part]) -> list[str]:
        """The offer's `hints`, from public knowledge alone."""
        offer = self.offer(position, question, None, parts)
        return list(offer.hints) if offer else []

    def questions_ahead(self, position: Position, player: str) -> Mapping[Question, str]:
        """What `offer` can answer before it is asked, each with a title like "Bid for round 4".

        `position` may be the preview of the player's move; `offer` is then given the same one.
        """
        return {}

    def cards_shown(self, position: Position) -> Sequence[Target]:
        """The cards or tiles that lie beside the board, each with its text."""
        return []

    def counters(self, position: Position) -> Mapping[str, Mapping[str, int | str]]:
        """Figures to watch while building a move, such as Court, each with a value by seat."""
        return {}

    def supply(self, position: Position) -> str:
        """What is left of the pieces that all players draw on, in a short sentence."""
        return ""

    # Judgement

    @abstractmethod
    def sample(self, position: Position, question: Question, kept: Kept, rng: Random) -> Choice:
        """A random legal answer. Every kind of legal move must have a chance."""

    def advise(self, position: Position, question: Question, kept: Kept, rng: Random) -> Choice:
        """The bot's answer, from the position and its own secrets alone."""
        return self.sample(position, question, kept, rng)

    def grab(self, position: Position, question: Question, kept: Kept, rng: Random) -> Choice:
        """The answer with the best immediate gain: the yardstick for the bot."""
        return self.sample(position, question, kept, rng)

    def plan(self, position: Position, player: str, kept: Kept, rng: Random) -> list[Choice]:
        """What the bot would send ahead, were it a player by mail who wants few waits."""
        return []

    def abstain(self, position: Position, question: Question) -> Choice | None:
        """A stand-in's answer, where a real decision is not a stand-in's to make."""
        return None

    # Shapes

    def picture(self, position: Position, before: Position | None) -> Picture | None:
        """The board, with the changes since `before` marked."""
        return None

    def draw_view(self, position: Position, view: View) -> Picture | None:
        """As `picture`, with only the parts that the view asks for."""
        before: Json = view.before
        return self.picture(position, before)
