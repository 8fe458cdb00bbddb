"""Finding the legal actions that an intent can mean, on the board as it then stands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pbem.engine import Illegal
from pbem.engine.language import joined, tr
from pbem.games.common.wording import Token
from pbem.games.el_caballero.play import actions
from pbem.games.el_caballero.play.actions import candidates
from pbem.games.el_caballero.play.notation import KINDS, NO_SIDE, Action, Cell, around
from pbem.games.el_caballero.play.turn import Turn
from pbem.games.el_caballero.setup.components import LAND, SIDES, WATER, tile_name

_NOT_ON_CARDS = ("income", "tile", "alcalde", "withdraw")


class Spot(NamedTuple):
    """A place as far as it is named.

    `ref` stands for a cell: `it`, the `first` or `second` card of the turn, or the `grande`'s.
    `number` is a card's towards the land. With a `step`, the neighbour on that side is meant.
    """

    cell: Cell | None = None
    side: int = NO_SIDE
    ref: str = ""
    number: int | None = None
    step: int = NO_SIDE


ANYWHERE = Spot()


@dataclass(frozen=True)
class Intent:
    """An action as far as its words fix it. What is left at its default is left to the board.

    `at` is where it takes effect, and `source` where a piece comes from. A tile may be named by its
    `ordinal` in the display, as the `twin` of the one before, or by `edges`, each a side and its
    terrain. `is_bare` marks a piece with no article, and `is_firm` words that look like an order.
    """

    kinds: tuple[str, ...]
    at: Spot
    source: Spot = ANYWHERE
    tile: str = ""
    shape: str = ""
    bonus: str = ""
    ordinal: int | None = None
    twin: bool = False
    edges: tuple[tuple[int, str], ...] = ()
    number: int | None = None
    by: int | None = None
    terrain: str = ""
    grande: bool = False
    is_bare: bool = False
    is_firm: bool = True
    tokens: tuple[Token, ...] = ()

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
            return action._replace(tile=self.tile) if self.tile else None
        if do == "card" and self.number and self.at.side != NO_SIDE:
            return action._replace(facing=f"{SIDES[self.at.side]}{self.number}", grande=self.grande)
        if do == "raise" and self.number:
            return action._replace(number=self.number)
        return None if do in ("card", "raise") else action

    @property
    def action(self) -> Action | None:
        """The one action that this is on any board, if no word needs a board to be checked."""
        figures = (self.ordinal, self.by, self.at.number, self.source.number)
        claims = self.edges or self.terrain or self.bonus or self.shape or self.twin
        claims = claims or self.at.ref or self.source.ref or any(n is not None for n in figures)
        leaves = self.kinds == ("grande",) and self.source != ANYWHERE
        return None if claims or leaves or self.kinds[1:] else self.spelt_out(self.kinds[0])


def located(intent: Intent, done: Sequence[Action]) -> Intent:
    """The intent with cells for "it" and the like, from the turn's earlier actions."""
    earlier = [(a.do, a.to if "to" in KINDS[a.do].keys else a.at) for a in done if a.do != "income"]
    do = intent.kinds[0]
    passed_over = () if do in ("tile", "card") else _NOT_ON_CARDS
    fitting = [cell for did, cell in earlier if did not in passed_over]
    if do == "alcalde":
        fitting = [cell for did, cell in earlier if did == "tile"]
    elif do.endswith("ship") and done and done[-1].do == "alcalde":
        fitting = [done[-1].at]
    placed = [cell for did, cell in earlier if did == "card"]
    cells = {"it": fitting[-1:], "first": placed[:1], "second": placed[1:]}

    def filled(spot: Spot) -> Spot:
        if known := cells.get(spot.ref):
            spot = spot._replace(cell=known[0], ref="")
        if spot.cell and spot.step != NO_SIDE:
            spot = spot._replace(cell=around(spot.cell)[spot.step], step=NO_SIDE)
        return spot

    return replace(intent, at=filled(intent.at), source=filled(intent.source))


def meanings(start: Turn, turn: Turn, intent: Intent, *, turnable: bool) -> dict[Action, Turn]:
    """Each legal action that an intent can mean, with the turn after it.

    An action that is spelt out means only itself, except that a `turnable` tile is turned to fit.
    """
    if intent.action and (after := actions.tried(turn, intent.action)):
        return {intent.action: after}
    if intent.action and not (turnable and intent.tile):
        return {}
    found: dict[Action, Turn] = {}
    for do in intent.kinds:
        # A bare "ship" is moved only if none can be bought or launched.
        if found and intent.is_bare and do.startswith("move"):
            break
        spelt = intent.spelt_out(do) if do != "tile" else None
        for action in [spelt] if spelt else candidates(turn, do):
            if _fits(start, turn, intent, action) and (after := actions.tried(turn, action)):
                found[action] = after
    as_spelt = {a: after for a, after in found.items() if a.tile[:4] == intent.tile[:4]}
    return as_spelt or found


def _fits(start: Turn, turn: Turn, intent: Intent, action: Action) -> bool:
    """Whether an action agrees with every word of the intent."""
    board, at = turn.board, intent.at
    match action.do:
        case "tile":
            return _is_at(turn, at, action.at) and _is_the_tile(start, turn, intent, action.tile)
        case "card":
            placed = _is_at(turn, at._replace(side=NO_SIDE), action.at)
            return placed and action.grande == intent.grande and _faces(turn, intent, action)
        case "raise":
            old = _land_numbers(turn, action.at)[:1]
            agrees = intent.by is None or [action.number - intent.by] == old
            return agrees and intent.number in (None, action.number) and _is_at(turn, at, action.at)
        case "alcalde" if action.at in board.tiles:
            there = any(
                _is_at(turn, at, *edge) for edge in board.area(action.at, action.side).edges
            )
            return there and intent.terrain in ("", board.tiles[action.at][action.side])
        case "grande" if intent.source != ANYWHERE:
            left = board.grande_of(turn.player)
            return bool(left and _is_at(turn, intent.source, left)) and _is_at(turn, at, action.at)
        case "move-ship" | "move-castillo":
            arrives = _is_at(turn, at, action.to, action.to_side)
            return arrives and _is_at(turn, intent.source, action.at, action.side)
    return _is_at(turn, at, action.at, action.side)


def _is_at(turn: Turn, spot: Spot, cell: Cell, side: int = NO_SIDE) -> bool:
    if spot.ref and (spot.ref != "grande" or cell != turn.board.grande_of(turn.player)):
        return False
    if spot.number is not None and spot.number not in _land_numbers(turn, cell):
        return False
    return spot.cell in (None, cell) and spot.side in (NO_SIDE, side)


def _land_numbers(turn: Turn, cell: Cell) -> list[int]:
    card = turn.board.cards.get(cell)
    return [card.numbers[side] for side in turn.board.land_sides(cell)] if card else []


def _is_the_tile(start: Turn, turn: Turn, intent: Intent, tile: str) -> bool:
    display, name = start.board.display, tile_name(tile)
    spelt, shape = tile_name(intent.tile), tile_name(tile[:4])
    # Gold or fish may go unsaid, if the display has no such tile without.
    is_spelt = spelt in ("", name) or (spelt == shape and spelt not in display)
    is_there = intent.ordinal is None or dict(enumerate(display, 1)).get(intent.ordinal) == name
    before = [tile_name(action.tile) for action, _ in turn.done if action.tile][-1:]
    has_twin = intent.twin and before and before[0] in turn.board.display
    has_edges = all(tile[side] == terrain for side, terrain in intent.edges)
    looks_right = intent.shape in ("", shape) and intent.bonus in ("", tile[4:] or "plain")
    return (
        is_spelt and is_there and has_edges and looks_right and (not has_twin or before == [name])
    )


def _faces(turn: Turn, intent: Intent, card: Action) -> bool:
    """Whether a card shows the number on the side that is named, or else to the land."""
    numbers, touching = turn.board.box.facings[card.facing], turn.board.touching(card.at)
    sides = [side for side in range(4) if intent.at.side in (NO_SIDE, side)]
    if LAND in touching and (intent.terrain or intent.at.side == NO_SIDE):
        sides = [side for side in sides if touching[side] == LAND]
    return any(intent.number in (None, numbers[side]) for side in sides)


def why_not(turn: Turn, intent: Intent) -> tuple[str, str]:
    """Why the likeliest reading is illegal, and what would be legal in its place."""
    do, own = intent.kinds[0], turn.board.cards_of(turn.player)
    cell = intent.at.cell or (own[0] if len(own) == 1 and do not in ("tile", "card") else None)
    side = intent.at.side
    if cell and side == NO_SIDE and do in ("card", "buy-ship", "launch-ship"):
        side = max(0, turn.board.touching(cell).find(LAND if do == "card" else WATER))
    likeliest = replace(intent, at=Spot(cell, side)).spelt_out(do)
    reason, legal = tr("No legal action fits these words at that point of the turn."), ""
    if likeliest:
        try:
            actions.play(turn.copy(), likeliest)
        except Illegal as error:
            reason, legal = error.reason, error.legal
    like = likeliest or Action(do, cell or (0, 0), tile=intent.tile, number=intent.number or 0)
    return reason, joined([legal, actions.could_write(turn, like)]) or tr("Leave this action out.")
