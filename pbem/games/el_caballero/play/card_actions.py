"""Caballero cards and the Grande (C19 to C22, C27, C36 to C39)."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.engine import Illegal, listing
from pbem.engine.language import later, tr
from pbem.games.el_caballero.play.notation import Action, Cell, across, spell, spell_all
from pbem.games.el_caballero.play.position import Board, CaballeroCard
from pbem.games.el_caballero.play.turn import Outcome, Removal, Tie, Turn, needless, occupant, offer
from pbem.games.el_caballero.setup.components import LAND, LOW_FACE, NO_TILE, NUMBERS, SIDES

GRANDE_FROM_COURT = 2
GRANDE_MOVE = 1
_MOVE_HIM = later("Move the Grande off it first.")


class UnbrokenTie(Illegal):
    """A tie that the turn's first card action made, and that no second one broke (C22)."""


class GrandeMove(NamedTuple):
    left: Cell | None
    price: int


def card_cells(board: Board) -> dict[Cell, list[int]]:
    """The empty cells that touch a tile, with their land sides. Several need the Grande."""
    return {
        cell: [side for side, edge in enumerate(touching) if edge == LAND]
        for cell, touching in board.free_cells().items()
    }


def card_price(numbers: Sequence[int], land_sides: Sequence[int]) -> int:
    return max((numbers[side] for side in land_sides), default=1)


def grande_move(turn: Turn) -> GrandeMove:
    """Where the Grande would come from, None being the court, and at what price."""
    left = turn.board.grande_of(turn.player)
    return GrandeMove(left, GRANDE_MOVE if left else GRANDE_FROM_COURT)


def place_card(turn: Turn, action: Action) -> Outcome:
    board, cell = turn.board, action.at
    if not board.spare_cards(turn.player):
        raise Illegal(tr("All your cards are on the board (C19)."), tr("Withdraw one first."))
    land = board.land_sides(cell)
    _check_cell(board, action, land)
    card = CaballeroCard(turn.player, action.facing, board.box.facings[action.facing])
    if not land and card.numbers[0] not in LOW_FACE:
        reason = later("At {at} the card has no land side, so it must show its low face (C20).")
        raise Illegal(tr(reason, at=spell(cell)), tr("Use a number from 1 to 4; it costs 1."))
    price = card_price(card.numbers, land)
    move = _allowed_grande_move(turn) if action.grande else None
    if move:
        rule = later("{card} for the card and {grande} for the Grande, C39")
        paid = turn.pay(price + move.price, rule, card=price, grande=move.price)
    elif len(land) == 1:
        paid = turn.pay(price, later("{facing} faces land, C20"), facing=f"{SIDES[land[0]]}{price}")
    else:
        paid = turn.pay(price, "C20")
    board.cards[cell] = card
    removed = _put_grande(turn, move, cell) if move else ()
    _check_ties(turn, cell)
    return Outcome(paid, removed=removed, land=tuple(card.numbers[side] for side in land))


def _check_cell(board: Board, action: Action, land: Sequence[int]) -> None:
    if there := occupant(board, action.at):
        reason = later("{at} holds {there}, and a card needs an empty cell (C19).")
    elif board.touching(action.at) == NO_TILE * 4:
        reason = later("{at} touches no tile, and a card must (C19).")
    elif len(land) < 2 or action.grande:
        return
    elif board.box.edition.grandes:
        reason = later(
            "At {at} the card would have land to the {sides}, but it may have only one land side "
            "(C19) unless the Grande goes with it (C39)."
        )
    else:
        reason = later(
            "At {at} the card would have land to the {sides}, but it may have only one land side "
            "(C19)."
        )
    free = [cell for cell, sides in card_cells(board).items() if action.grande or len(sides) < 2]
    raise Illegal(
        tr(reason, at=spell(action.at), there=there, sides=listing(SIDES[side] for side in land)),
        tr("It can go at {cells}.", cells=spell_all(free)) if free else tr("No cell is free."),
    )


def raise_card(turn: Turn, action: Action) -> Outcome:
    card, land = turn.own_card(action.at), turn.board.land_sides(action.at)
    if card.grande:
        raise Illegal(tr("The Grande's card cannot be raised (C37)."), tr(_MOVE_HIM))
    if not land:
        reason = tr("The card has no land side, so it cannot be turned (C21).")
        raise Illegal(reason, tr("Withdraw it and place it again."))
    old, new = card.numbers[land[0]], action.number
    if new <= old:
        reason = tr("Its land side shows {old}, and raising needs a higher number (C21).", old=old)
        legal = offer(later("Raise it to {items}."), NUMBERS[old:], "or")
        raise Illegal(reason, legal or tr("It can go no higher."))
    paid = turn.pay(new - old, later("from {old} to {new}, C21"), old=old, new=new)
    facing = f"{SIDES[land[0]]}{action.number}"
    numbers = turn.board.box.facings[facing]
    turn.board.cards[action.at] = card._replace(facing=facing, numbers=numbers)
    _check_ties(turn, action.at)
    return Outcome(paid)


def withdraw(turn: Turn, action: Action) -> Outcome:
    card = turn.own_card(action.at)
    if card.grande:
        raise Illegal(tr("The Grande's card cannot be withdrawn (C37)."), tr(_MOVE_HIM))
    worth = sum(card.numbers[side] for side in turn.board.land_sides(action.at))
    return Outcome(removed=(turn.remove(action.at, worth, evicted=False),))


def place_grande(turn: Turn, action: Action) -> Outcome:
    if turn.own_card(action.at).grande:
        reason = later("Your Grande is on that card already, and can only move to another (C38).")
        raise needless(reason)
    move = _allowed_grande_move(turn)
    paid = turn.pay(move.price, "C38" if move.left else "C36")
    return Outcome(paid, removed=_put_grande(turn, move, action.at))


def _allowed_grande_move(turn: Turn) -> GrandeMove:
    move = grande_move(turn)
    if move.left:
        turn.require("move-grande")
    return move


def _put_grande(turn: Turn, move: GrandeMove, cell: Cell) -> tuple[Removal, ...]:
    cards = turn.board.cards
    cards[cell] = cards[cell]._replace(grande=True)
    if not move.left:
        return ()
    turn.used["move-grande"] += 1
    card = cards[move.left] = cards[move.left]._replace(grande=False)
    land = turn.board.land_sides(move.left)
    if len(land) < 2:
        return ()
    return (turn.remove(move.left, card_price(card.numbers, land), evicted=True),)


def _check_ties(turn: Turn, cell: Cell) -> None:
    """C22: only the first card action may tie, and then the second must be on that region."""
    board = turn.board
    edges = [across(cell, side) for side in board.land_sides(cell)]
    regions = {board.area(*edge).place for edge in edges}
    for tie in turn.ties:
        if board.area(*tie.edge).place not in regions:
            raise unbroken_tie(tie)
    ties = []
    for edge in edges:
        strengths = board.strengths(board.area(*edge))
        mine = strengths.pop(turn.player)
        if mine in strengths.values():
            ties.append(Tie(edge, mine, strengths))
    if ties and turn.used["card"]:
        legal = later("Choose a number that gives you a strength other than {items} there.")
        raise Illegal(*_tie_refusal(ties[0], legal))
    turn.ties = tuple(ties)


def unbroken_tie(tie: Tie) -> UnbrokenTie:
    legal = later(
        "Choose a number that gives you a strength other than {items} there, or break the tie "
        "with your second card action, on the same region."
    )
    return UnbrokenTie(*_tie_refusal(tie, legal))


def _tie_refusal(tie: Tie, legal: str) -> tuple[str, str]:
    rivals = listing(seat for seat, strength in tie.others.items() if strength == tie.strength)
    reason = tr(
        "You would tie with {rivals} at strength {strength} in the region at {at}, and a card may "
        "not make a tie (C22).",
        rivals=rivals,
        strength=tie.strength,
        at=spell(*tie.edge),
    )
    return reason, offer(legal, sorted(set(tie.others.values())), "or")
