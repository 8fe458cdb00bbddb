"""Finding the one legal action that each wish of a turn means, on the board as it then stands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pbem.engine import Ambiguous, Illegal, listing
from pbem.games.common.prose import quoted
from pbem.games.el_caballero.orders.wish import ANYWHERE, PLAIN, WHICH, Spot, Wish
from pbem.games.el_caballero.play import actions
from pbem.games.el_caballero.play.actions import candidates
from pbem.games.el_caballero.play.notation import KINDS, NO_SIDE, Action, Cell, around
from pbem.games.el_caballero.play.turn import Turn
from pbem.games.el_caballero.setup.components import LAND, SIDES, WATER, tile_name

_MOST_LISTED = 8
_NOT_ON_CARDS = ("income", "tile", "alcalde", "withdraw")


def settle(start: Turn, wishes: Sequence[Wish], *, exact: bool) -> list[Action]:
    """The turn's actions, or `Ambiguous`, or `Illegal` where a wish has no legal meaning.

    An action that is spelt out stays as it is, legal or not, for `check` to judge. Only a tile
    is turned to fit, and not even that if `exact`.
    """
    turn = start.copy()
    if all(wish.kinds != ("income",) for wish in wishes):
        actions.play(turn, actions.INCOME)
    done: list[Action] = []
    for index, wish in enumerate(wishes):
        earlier = [(a.do, a.to if "to" in KINDS[a.do].keys else a.at) for a in done]
        wish = with_cells(wish, earlier)
        at, source = (_narrowed(turn, spot, earlier) for spot in (wish.at, wish.source))
        wish = replace(wish, at=at, source=source)
        found = _preferred(wish, _meanings(start, turn, wish, exact))
        lead = f"Action {index + 1}, {quoted(wish.text)}:"
        if len(found) > 1:
            shown = [f"`{action}`" for action in list(found)[:_MOST_LISTED]]
            more = [f"one of {len(found) - len(shown)} more"] * (len(found) > len(shown))
            reason = f"{lead} This can mean {len(found)} things here."
            raise Ambiguous(reason, f"Write {listing(shown + more, 'or')}.").about(wish.text)
        if not found:
            rest = [later.action for later in wishes[index:] if later.action]
            if len(rest) == len(wishes) - index:
                return done + rest
            raise _no_meaning(turn, wish, lead).about(wish.text)
        action, turn = found.popitem()
        done.append(action)
    return done


def with_cells(wish: Wish, earlier: Sequence[tuple[str, Cell | None]]) -> Wish:
    """The wish with a cell for "it" and the like, given each earlier action's kind and cell."""
    cards = [cell for do, cell in earlier if do not in _NOT_ON_CARDS]
    if wish.kinds[0].endswith("ship") and [do for do, _ in earlier[-1:]] == ["alcalde"]:
        cards = [earlier[-1][1]]
    tiles = [cell for do, cell in earlier if do == "tile"]
    latest = [cell for do, cell in earlier if do != "income"]

    def filled(spot: Spot, cells: Sequence[Cell | None]) -> Spot:
        known = spot.ref in ("it", "the card", "the tile") and cells and cells[-1]
        return spot._replace(cell=cells[-1], ref="") if known else spot

    meant = {"alcalde": tiles, "tile": latest, "card": latest}.get(wish.kinds[0], cards)
    at = filled(wish.at, meant)
    if wish.same_card and not cards:
        at = at._replace(cell=wish.source.cell, ref="")
    beside = filled(wish.beside, latest if wish.beside.ref == "it" else tiles)
    return replace(wish, at=at, source=filled(wish.source, cards), beside=beside)


def _narrowed(turn: Turn, spot: Spot, earlier: Sequence[tuple[str, Cell]]) -> Spot:
    """The spot with the cells that "my 4", "my old card" or "my other card" can be."""
    if spot.number is None and spot.ref not in WHICH:
        return spot
    board = turn.board
    placed = [cell for do, cell in earlier if do == "card"]
    named = [cell for do, cell in earlier if do not in _NOT_ON_CARDS]
    among = {
        cell
        for cell in board.cards_of(turn.player)
        if spot.number in (None, *(board.cards[cell].numbers[s] for s in board.land_sides(cell)))
    }
    among -= {*{"old": placed, "other": named[-1:]}.get(spot.ref, [])}
    if spot.ref == "grande":
        among &= {board.grande_of(turn.player)}
    if spot.ref in ("first", "second"):
        among &= {placed[spot.ref == "second"]} if placed[1:] else set()
    return spot._replace(among=frozenset(among), ref="" if spot.ref in WHICH else spot.ref)


def _preferred(wish: Wish, found: dict[Action, Turn]) -> dict[Action, Turn]:
    """Where a piece can be bought or moved: "my ship" is not bought, and "ship" is not moved."""

    def is_unmeant(action: Action) -> bool:
        if wish.owned:
            return action.do.startswith("buy")
        return action.do.startswith("move") and wish.bare

    return {action: after for action, after in found.items() if not is_unmeant(action)} or found


def _meanings(start: Turn, turn: Turn, wish: Wish, exact: bool) -> dict[Action, Turn]:
    """Each legal action that the wish can mean, with the turn after it."""
    if wish.action:
        if after := actions.tried(turn, wish.action):
            return {wish.action: after}
        if exact or wish.kinds != ("tile",):
            return {}
    found = {}
    for action in _options(turn, wish):
        after = actions.tried(turn, action) if _fits(start, turn, wish, action) else None
        if after and wish.cost in (None, after.done[-1][1].paid or after.done[-1][1].income):
            found[action] = after
    # A tile is turned only where it does not fit as it is spelt.
    as_spelt = {a: after for a, after in found.items() if a.tile[:4] == wish.tile[:4]}
    return as_spelt if as_spelt and wish.tile and not wish.turned else found


def _options(turn: Turn, wish: Wish) -> Iterator[Action]:
    for do in wish.kinds:
        spelt = wish.spelt_out(do) if do != "tile" else None
        yield from [spelt] if spelt else candidates(turn, do)


def _fits(start: Turn, turn: Turn, wish: Wish, action: Action) -> bool:
    """Whether an action agrees with every word of the wish."""
    board = turn.board
    match action.do:
        case "income":
            return True
        case "tile":
            return _lies_at(turn, wish, action.at) and _is_the_tile(start, turn, wish, action.tile)
        case "card":
            placed = _lies_at(turn, wish, action.at) and action.grande == wish.grande
            return placed and _faces(turn, wish, action.at, action.facing)
        case "raise" if _is_at(wish.at._replace(side=NO_SIDE), action.at):
            if action.at not in board.cards or not (land := board.land_sides(action.at)):
                return False
            old = board.cards[action.at].numbers[land[0]]
            agrees = wish.old in (None, old) and wish.by in (None, action.number - old)
            return agrees and _faces(turn, wish, action.at, f"{SIDES[land[0]]}{action.number}")
        case "alcalde":
            if action.at not in board.tiles:
                return False
            area = board.area(action.at, action.side)
            there = any(_is_at(wish.at, *edge) for edge in area.edges)
            return there and wish.terrain in ("", board.tiles[action.at][action.side])
        case "grande" if wish.source != ANYWHERE:
            left = board.grande_of(turn.player)
            comes = _is_at(wish.source, left) if left else wish.source.ref == "court"
            return comes and _is_at(wish.at, action.at)
        case "move-ship" | "move-castillo":
            arrives = _is_at(wish.at, action.to, action.to_side)
            arrives &= not wish.same_card or action.to == action.at
            return arrives and _is_at(wish.source, action.at, action.side)
    return action.do != "raise" and _is_at(wish.at, action.at, action.side)


def _is_at(spot: Spot, cell: Cell, side: int = NO_SIDE) -> bool:
    # With no card spoken of before, "the card" may be any, but "it" is none.
    if spot.ref not in ("", "the card") or (spot.among is not None and cell not in spot.among):
        return False
    return spot.cell in (None, cell) and spot.side in (NO_SIDE, side)


def _neighbour(turn: Turn, wish: Wish) -> Cell | None:
    """The cell that a tile or card is to lie beside."""
    if wish.beside.ref == "tile or own" and wish.beside.cell not in turn.board.tiles:
        return None
    only_tile = wish.beside.ref == "the tile" and len(turn.board.tiles) == 1
    return next(iter(turn.board.tiles)) if only_tile else wish.beside.cell


def _lies_at(turn: Turn, wish: Wish, cell: Cell) -> bool:
    if wish.at.cell not in (None, cell) or wish.at.ref:
        return False
    if not (near := _neighbour(turn, wish)):
        return wish.beside == ANYWHERE or wish.beside.cell == cell
    return cell in around(near) and wish.beside.side in (NO_SIDE, around(near).index(cell))


def _is_the_tile(start: Turn, turn: Turn, wish: Wish, tile: str) -> bool:
    if wish.tile and tile_name(tile) != tile_name(wish.tile):
        # Gold or fish may go unsaid, if the display has no such tile without.
        unsaid = not wish.tile[4:] and tile_name(wish.tile) not in start.board.display
        if not unsaid or tile_name(tile[:4]) != tile_name(wish.tile):
            return False
    # "The second tile" may count the tiles of this turn, and not those of the display.
    laying = turn.tiles_due - turn.tiles_owed + 1
    counts_turn = wish.nth and wish.slot == laying and (wish.tile or turn.tiles_due > 1)
    if wish.slot is not None and not counts_turn:
        display = start.board.display
        if wish.slot > len(display) or display[wish.slot - 1] != tile_name(tile):
            return False
    if wish.shapes and tile_name(tile[:4]) not in wish.shapes:
        return False
    # "The other one" is the twin of the tile before it, if the display has that.
    before = [tile_name(action.tile) for action, _ in turn.done if action.tile][-1:]
    has_twin = any(name in turn.board.display for name in before)
    if (wish.twin == "same" or (wish.twin and has_twin)) and [tile_name(tile)] != before:
        return False
    has_bonus = wish.bonus in ("", tile[4:] or PLAIN)
    return has_bonus and all(tile[side] == edge for side, edge in wish.edges)


def _faces(turn: Turn, wish: Wish, cell: Cell, facing: str) -> bool:
    """Whether a card shows the wish's number on the side that is named, or else to the land."""
    numbers, touching = turn.board.box.facings[facing], turn.board.touching(cell)
    lands = sorted(numbers[side] for side in range(4) if touching[side] == LAND)
    if wish.counts and lands and wish.number not in lands:
        return False
    sides = [side for side in range(4) if wish.at.side in (NO_SIDE, side)]
    if wish.terrain or (wish.at.side == NO_SIDE and LAND in touching):
        sides = [side for side in sides if touching[side] == LAND]
    if wish.at.side == NO_SIDE and wish.number and (near := _neighbour(turn, wish)):
        sides = [side for side in sides if around(cell)[side] == near]
    return any(wish.number in (None, numbers[side]) for side in sides)


def _no_meaning(turn: Turn, wish: Wish, lead: str) -> Illegal:
    """Why the likeliest reading is illegal, and what would be legal in its place."""
    do, own = wish.kinds[0], turn.board.cards_of(turn.player)
    cell = wish.at.cell or (own[0] if len(own) == 1 and do not in ("tile", "card") else None)
    side = wish.at.side
    if cell and wish.at.side == NO_SIDE and do in ("card", "buy-ship", "launch-ship"):
        side = max(0, turn.board.touching(cell).find(LAND if do == "card" else WATER))
    likeliest = replace(wish, at=Spot(cell, side)).spelt_out(do)
    reason, legal = "No legal action fits these words at that point of the turn.", ""
    if likeliest:
        try:
            actions.play(turn.copy(), likeliest)
        except Illegal as error:
            reason, legal = error.reason, error.legal
    like = likeliest or Action(do, cell or (0, 0), tile=wish.tile, number=wish.number or 0)
    legal = f"{legal} {actions.could_write(turn, like)}".strip()
    return Illegal(f"{lead} {reason}", legal or "Leave this action out.")
