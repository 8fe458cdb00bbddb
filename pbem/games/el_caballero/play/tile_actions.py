"""Laying tiles (C16 to C18), and the evictions that follow (C23)."""

from collections.abc import Iterable
from functools import cache

from pbem.engine import Illegal, listing
from pbem.engine.language import joined, later, tr
from pbem.games.el_caballero.play.notation import Action, Cell, around, spell, spell_all
from pbem.games.el_caballero.play.position import Board
from pbem.games.el_caballero.play.turn import TILE_DUTY, Outcome, Turn, needless, occupant, offer
from pbem.games.el_caballero.setup import components
from pbem.games.el_caballero.setup.components import LAND, NO_TILE, WATER, rotations, tile_name

_MISMATCHES = {
    LAND: later(
        "Its {side} edge is land, but meets water on the tile at {at}; touching edges must match "
        "(C17)."
    ),
    WATER: later(
        "Its {side} edge is water, but meets land on the tile at {at}; touching edges must match "
        "(C17)."
    ),
}


@cache
def fitting(tile: str, touching: str) -> tuple[str, ...]:
    """The ways in which a tile can lie against these edges."""
    return tuple(
        lying
        for lying in rotations(tile)
        if all(edge in (NO_TILE, lying[side]) for side, edge in enumerate(touching))
    )


def blocked(board: Board) -> bool:
    """Whether no tile of the display has a normal placement (C17)."""
    patterns = set(board.free_cells().values())
    return not any(fitting(tile, touching) for touching in patterns for tile in board.display)


def fallback_cells(board: Board, player: str) -> list[Cell]:
    """Where a tile goes when the board is `blocked` (C18)."""
    for cards in (board.cards_of(player), board.cards):
        cells = {
            near
            for cell in cards
            for near in around(cell)
            if near not in board.cards
            and near not in board.tiles
            and board.touching(near) == NO_TILE * 4
        }
        if cells:
            return sorted(cells)
    return []


def placements(board: Board, player: str) -> list[tuple[Cell, str]]:
    """Every legal cell and spelling for a tile of the display. With none, the duty lapses."""
    tiles = dict.fromkeys(board.display)
    cells = board.free_cells()
    if blocked(board):
        cells = dict.fromkeys(fallback_cells(board, player), NO_TILE * 4)
    return [
        (cell, lying)
        for cell, touching in cells.items()
        for tile in tiles
        for lying in fitting(tile, touching)
    ]


def spell_placements(options: Iterable[tuple[Cell, str]], tile: str) -> str:
    """One tile's placements, by spelling: `LLWW at (0,1) (2,0); WLLW at (1,1)`."""
    cells: dict[str, list[Cell]] = {lying: [] for lying in rotations(tile)}
    for cell, lying in options:
        if lying in cells:
            cells[lying].append(cell)
    ways = [tr("{tile} at {at}", tile=way, at=spell_all(at)) for way, at in cells.items() if at]
    return joined(ways, "; ")


def lay_tile(turn: Turn, action: Action) -> Outcome:
    board, cell, tile = turn.board, action.at, action.tile
    _check(turn, cell, tile)
    removed = []
    for side, near in enumerate(around(cell)):
        card = board.cards.get(near)
        if card and not card.grande and tile[side] == LAND and (had := board.land_sides(near)):
            removed.append(turn.remove(near, card.numbers[had[0]], evicted=True))
    board.lay(cell, tile)
    turn.tiles_owed -= 1
    return Outcome(removed=tuple(removed))


def _check(turn: Turn, cell: Cell, tile: str) -> None:
    board, touching = turn.board, turn.board.touching(cell)
    if not turn.tiles_owed:
        raise needless(TILE_DUTY)
    if tile_name(tile) not in board.display:
        shape = tile_name(tile[:4])
        alike = dict.fromkeys(tile[:4] + name[4:] for name in board.display if name[:4] == shape)
        reason = tr("The display has no {tile}, however it is turned (C16).", tile=tile)
        has = offer(later("It has {items}."), board.display) or tr("It is empty.")
        hint = later("Gold (g) and fish (f) are part of a tile's name: write {items}.")
        raise Illegal(reason, joined([has, offer(hint, alike, "or")]))
    if there := occupant(board, cell):
        reason = later("{at} holds {there}, and a tile needs an empty cell (C17).")
        reason = tr(reason, at=spell(cell), there=there)
    elif tile not in fitting(tile, touching):
        side = next(side for side, edge in enumerate(touching) if edge not in (NO_TILE, tile[side]))
        reason = _MISMATCHES[tile[side]]
        reason = tr(reason, side=tr(components.SIDE_NAMES[side]), at=spell(around(cell)[side]))
    elif touching != NO_TILE * 4:
        return
    elif not blocked(board):
        reason = tr(
            "{at} touches no tile (C17), which is allowed only when no tile of the display fits "
            "anywhere (C18).",
            at=spell(cell),
        )
    elif cell in fallback_cells(board, turn.player):
        return
    else:
        reason = tr(
            "As no tile of the display fits anywhere, it goes beside a card of yours, "
            "or failing that beside another player's (C18)."
        )
    raise Illegal(reason, _suggest_placement(turn, cell, tile))


def _suggest_placement(turn: Turn, cell: Cell, tile: str) -> str:
    options = placements(turn.board, turn.player)
    here = [lying for at, lying in options if at == cell]
    if turned := [lying for lying in here if lying in rotations(tile)]:
        return tr("At {at} this tile fits as {tiles}.", at=spell(cell), tiles=listing(turned, "or"))
    tiles = listing(here, "or")
    others = tiles and tr("At {at} you can lay {tiles}.", at=spell(cell), tiles=tiles)
    if elsewhere := spell_placements(options, tile):
        return joined([tr("This tile fits as {ways}.", ways=elsewhere), others])
    return joined([tr("This tile fits nowhere."), others or example_placement(turn)])


def example_placement(turn: Turn) -> str:
    """A sentence with a tile action that is legal now."""
    for cell, lying in placements(turn.board, turn.player):
        return tr("You could play `{action}`.", action=Action("tile", cell, tile=lying).written)
    return tr("No tile can be laid, so the duty lapses (C16).")
