"""The kinds of action card (G24). `cards` has the cards themselves."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple


class Allowance(NamedTuple):
    """How many moves a card allows: of one's own, of foreign Caballeros, and in all."""

    own: int
    foreign: int
    total: int
    one_region: bool = False


@dataclass(frozen=True)
class Card:
    """An action card. `copies` is by stack.

    `extra` is how many more Caballeros it places or recruits, and `loses` how many it takes from
    each opponent, if it names a number.
    """

    name: str
    title: str
    copies: dict[int, int]
    does: str
    allowance: Allowance = Allowance(0, 0, 0)  # noqa: RUF009
    extra: int = 0
    loses: int = 0

    # What its special is about: move, place, score, remove, recruit, king, grande, scoreboard,
    # evict, back or keep.
    about: ClassVar[tuple[str, ...]] = ()
    # It costs its taker nothing and leaves nothing to choose, so taking it says `yes`.
    implied: ClassVar[bool] = False
    # It has no action to use or decline, so a turn with it needs no `special` at all.
    kept: ClassVar[bool] = False
    # Its `yes` may be written as a power card's number, which is sealed apart from the turn.
    secret_number: ClassVar[bool] = False
    # What players answer on a line with its name as the key: `tribute` (Caballeros by place), a
    # `destination` (a region or the court), a region `to-score` or `to-lose`, or a `power-card`.
    asks: ClassVar[str] = ""
    # The forms that its special may have besides `no`, as `forms.form` names them.
    takes: ClassVar[tuple[str, ...]] = ("yes",)


class Moves(Card):
    about = ("move",)
    takes = ("moves",)


class Places(Card):
    about = ("place",)
    takes = ("placings",)


class MovesOrPlaces(Card):
    about = ("move", "place")
    takes = ("moves", "placings")


class Recruits(Card):
    about = ("recruit",)
    takes = ("yes", "recruits")


class ScoresOne(Card):
    about = ("score",)
    takes = ("area",)


class Scores(Card):
    about = ("score",)
    takes = ("yes", "area", "areas")


class ScoresFirsts(Card):
    about = ("score",)


class Veto(Card):
    about = ("keep",)
    implied = kept = True


class Decay(Card):
    implied = True


class AngryKing(Card):
    implied = True
    asks = "tribute"


class RemovesEach(Card):
    about = ("remove",)
    takes = ("removals", "yes")


class SecretRemoval(Card):
    about = ("remove",)
    implied = True
    asks = "to-lose"


class SecretScoring(Card):
    about = ("score",)
    asks = "to-score"


class Eviction(Card):
    about = ("evict",)
    takes = ("area",)
    asks = "destination"


class MovesKing(Card):
    about = ("king",)
    takes = ("area",)


class MovesGrande(Card):
    about = ("grande",)
    takes = ("area",)


class LaysScoreboard(Card):
    about = ("scoreboard",)
    takes = ("scoreboard",)


class TakesBack(Card):
    about = ("back",)
    secret_number = True
    asks = "power-card"
