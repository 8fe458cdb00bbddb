"""One game's seats, options and edition."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pbem.engine import Json, Option, Rules
from pbem.games.common import power
from pbem.games.el_grande.setup.components import CASTILLO, REGIONS

_ROUNDS = {9: (1, 2, 3, 4, 5, 6, 7, 8, 9), 6: (2, 3, 5, 6, 8, 9)}


class BaseRules(Rules[Any]):
    """The part of a rule set that the other files use, so that none imports `rules`."""

    player_counts = range(2, 6)
    known_options: ClassVar[Mapping[str, Option]] = {
        "rounds": Option((9, 6), "the short game leaves out rounds 1, 4 and 7"),
        "power": power.OPTION,
        "veto": Option(("on", "off"), "when off, the veto card is taken for its placing alone"),
        "castillo": Option(("open", "hidden"), "when hidden, reports leave out its totals"),
    }
    # What a card that scores one region can name.
    scorable: ClassVar[tuple[str, ...]] = REGIONS

    def opponents(self, player: str) -> tuple[str, ...]:
        """The other seats, clockwise from the player."""
        return self.clockwise(player)[1:]

    def hides(self, area: str) -> bool:
        """Whether reports leave out who is in this area (G41)."""
        return area == CASTILLO and self.options["castillo"] == "hidden"

    def rounds_after(self, round: int) -> int:
        return sum(later > round for later in self.rounds())

    def veto_lapses(self, taken: int) -> int:
        """The last round in which a veto taken in this round can be used."""
        return power.next_round(self, taken) or taken

    def rounds(self) -> Sequence[int]:
        return _ROUNDS[self.options["rounds"]]

    def scores(self, position: Json) -> dict[str, int]:
        return {seat: position["players"][seat]["score"] for seat in self.seats}
