"""The seats, options, edition and components of one game."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from pbem.engine import Option, Rules
from pbem.games.common import power
from pbem.games.el_caballero.play.position import Board, Position
from pbem.games.el_caballero.setup.components import Box, Edition, facings


class BaseRules(Rules[Position]):
    """The part of a rule set that the other files use, so that none imports `rules`."""

    player_counts = range(2, 5)
    known_options: ClassVar[Mapping[str, Option]] = {"power": power.OPTION}
    edition: ClassVar[Edition]

    @cached_property
    def box(self) -> Box:
        incomes, tiles, faces = (self.components[key] for key in ("incomes", "tiles", "faces"))
        return Box(self.edition, dict(enumerate(incomes, 1)), tiles, facings(faces))

    def rounds(self) -> Sequence[int]:
        return range(1, self.edition.last_round + 1)

    def board(self, position: Position) -> Board:
        return Board(self.box, self.seats, position)
