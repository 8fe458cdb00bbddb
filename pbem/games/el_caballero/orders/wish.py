"""An action as a player words it, which may leave some of its parts to the board."""

from dataclasses import dataclass
from typing import NamedTuple

from pbem.games.el_caballero.play.notation import KINDS, NO_SIDE, Action, Cell
from pbem.games.el_caballero.setup.components import SIDES


class Spot(NamedTuple):
    """A place as far as it is named. `ref` stands for a cell: `it`, `the card` or `the tile`.

    A card may be named by its `number` towards the land, or with a `ref` that says `WHICH`.
    The board then says `among` which cells it is.
    """

    cell: Cell | None = None
    side: int = NO_SIDE
    ref: str = ""
    number: int | None = None
    among: frozenset[Cell] | None = None


ANYWHERE = Spot()
WHICH = ("old", "other", "first", "second", "grande")
# The bonus of a tile that has neither gold nor fish.
PLAIN = "plain"


@dataclass(frozen=True)
class Wish:
    """An action as far as its words fix it. What is left at its default is left open.

    `at` is where the action takes effect, and `source` where a piece comes from. A tile or card
    may instead lie `beside` a cell, on that spot's side of it. `edges` are a tile's, by side,
    `slot` is its place in the display (0 is the last), and `nth` says that the slot was an ordinal.
    `twin` is `same` or `other`, for a tile that is named by the one before it. A card `counts` its
    number, if that is the one towards any land. `owned` marks "my ship", and `bare` "ship".
    A ship that goes to "the `same_card`" stays on its own, unless an earlier action has a card.
    """

    text: str
    kinds: tuple[str, ...]
    at: Spot = ANYWHERE
    source: Spot = ANYWHERE
    beside: Spot = ANYWHERE
    tile: str = ""
    shapes: frozenset[str] = frozenset()
    twin: str = ""
    turned: bool = False
    bonus: str = ""
    edges: tuple[tuple[int, str], ...] = ()
    slot: int | None = None
    nth: bool = False
    number: int | None = None
    counts: bool = False
    owned: bool = False
    bare: bool = False
    same_card: bool = False
    old: int | None = None
    by: int | None = None
    terrain: str = ""
    grande: bool = False
    cost: int | None = None

    def spelt_out(self, do: str) -> Action | None:
        """The action of this kind, if the words give every part of it."""
        kind, moves = KINDS[do], "to" in KINDS[do].keys
        if not kind.keys:
            return Action(do)
        spots = (self.source, self.at) if moves else (self.at,)
        places = [(s.cell, s.side if kind.sided else NO_SIDE) for s in spots if s.cell]
        if len(places) < len(spots) or (kind.sided and any(s.side == NO_SIDE for s in spots)):
            return None
        action = Action(do, *places[0], *places[1]) if moves else Action(do, *places[0])
        if do == "tile":
            return action._replace(tile=self.tile) if self.tile and not self.turned else None
        if do == "card" and self.number and self.at.side != NO_SIDE:
            return action._replace(facing=f"{SIDES[self.at.side]}{self.number}", grande=self.grande)
        if do == "raise" and self.number and self.at.side == NO_SIDE:
            return action._replace(number=self.number)
        return None if do in ("card", "raise") else action

    @property
    def action(self) -> Action | None:
        """The one action that this is on any board, if no word needs a board to be checked."""
        do = self.kinds[0]
        figures = (self.slot, self.old, self.by, self.cost)
        claims = self.edges or self.terrain or self.bonus or any(n is not None for n in figures)
        described = self.shapes or self.counts or self.at.number or self.source.number
        places = self.beside != ANYWHERE or (do == "grande" and self.source != ANYWHERE)
        places |= self.same_card and self.source.cell != self.at.cell
        return None if claims or described or places or self.kinds[1:] else self.spelt_out(do)
