"""Playing an action, a turn, or the first legal of several (C14 to C16); and what a turn allows."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from pbem.engine import Illegal, Json
from pbem.engine.language import joined, later, tr
from pbem.games.common.fallbacks import first_legal
from pbem.games.el_caballero.play import card_actions, piece_actions, tile_actions
from pbem.games.el_caballero.play.card_actions import card_cells, card_price, grande_move
from pbem.games.el_caballero.play.notation import KINDS, Action, counted, turn_key
from pbem.games.el_caballero.play.piece_actions import PRICES, castillo_cells
from pbem.games.el_caballero.play.tile_actions import placements
from pbem.games.el_caballero.play.turn import CARD_ACTIONS, LIMITS, Outcome, Turn, limit_of, offer
from pbem.games.el_caballero.setup.components import LOW_FACE, NUMBERS, SIDES, Box, tile_name

INCOME = Action("income")
_MOST_SUGGESTED = 3


def _take_income(turn: Turn, action: Action) -> Outcome:
    turn.board.courts[turn.player] += turn.income
    return Outcome(income=turn.income)


_RULES: dict[str, Callable[[Turn, Action], Outcome]] = {
    "income": _take_income,
    "tile": tile_actions.lay_tile,
    "card": card_actions.place_card,
    "raise": card_actions.raise_card,
    "buy-ship": piece_actions.buy_ship,
    "launch-ship": piece_actions.launch_ship,
    "move-ship": piece_actions.move_ship,
    "recall-ship": piece_actions.recall_ship,
    "buy-castillo": piece_actions.buy_castillo,
    "move-castillo": piece_actions.move_castillo,
    "withdraw": card_actions.withdraw,
    "grande": card_actions.place_grande,
    "alcalde": piece_actions.place_alcalde,
}


def check_edition(box: Box, action: Action) -> None:
    if not box.edition.grandes and (action.grande or KINDS[action.do].expansion):
        reason = tr("The Grande and the alcaldes belong to the expansion, not to this game (C35).")
        raise Illegal(reason, tr("Play without them."))


def play(turn: Turn, action: Action) -> Outcome:
    """Play one action, or raise `Illegal` and leave the turn as it was."""
    check_edition(turn.board.box, action)
    if (limit := limit_of(action.do)) in LIMITS:
        turn.require(limit)
    # A tie shows only once the card lies, so card actions alone can fail half done.
    before = turn.copy() if action.do in CARD_ACTIONS else turn
    try:
        outcome = _RULES[action.do](turn, action)
    except Illegal:
        vars(turn.board).update(vars(before.board))
        turn.used = before.used
        raise
    if limit in LIMITS:
        turn.used[limit] += 1
    # Only the mover can pass the cap: a refund comes with a card, which makes room for it.
    lost = max(0, turn.court - turn.board.cap(turn.player))
    turn.board.courts[turn.player] -= lost
    outcome = outcome._replace(lost=lost, court=turn.court)
    turn.done += ((action, outcome),)
    return outcome


def finish(turn: Turn) -> None:
    """Raise `Illegal` unless the turn may end here."""
    if turn.ties:
        raise card_actions.unbroken_tie(turn.ties[0])
    if turn.tiles_owed and tile_actions.placements(turn.board, turn.player):
        reason = later("The turn lays {tiles}, but you must lay one (C16).")
        if turn.tiles_due > 1:
            reason = later("The turn lays {tiles}, but with power card 9 you must lay two (C16).")
        laid = counted(turn.tiles_due - turn.tiles_owed, "tile")
        raise Illegal(tr(reason, tiles=laid), tile_actions.example_placement(turn))


def tried(turn: Turn, action: Action) -> Turn | None:
    """A copy of the turn after this action, or None if the action is illegal."""
    after = turn.copy()
    try:
        play(after, action)
    except Illegal:
        return None
    return after


def could_write(turn: Turn, action: Action) -> str:
    """A sentence with the legal actions of this kind that are most like this one, if any."""

    def unlikeness(other: Action) -> tuple[int, ...]:
        far = abs(other.at[0] - action.at[0]) + abs(other.at[1] - action.at[1])
        another_tile = bool(action.tile) and tile_name(other.tile) != tile_name(action.tile)
        wanted, number = (int(a.facing[1:] or a.number) for a in (action, other))
        return another_tile, other.grande != action.grande, far, abs(number - wanted)

    options = sorted(candidates(turn, action.do), key=unlikeness)
    legal = (quoted(a.written) for a in options if (after := tried(turn, a)) and not after.ties)
    return offer(later("Here you could write {items}."), islice(legal, _MOST_SUGGESTED), "or")


def play_turn(start: Turn, actions: Sequence[Action], *, suggest: bool = False) -> Turn:
    """A copy of `start` after a whole turn, or `Illegal` that names the action at fault.

    With `suggest`, the error also has actions that would be legal in its place.
    """
    turn = start.copy()
    if INCOME not in actions:
        play(turn, INCOME)
    try:
        for index, action in enumerate(actions):
            at_fault: int | None = index
            play(turn, action)
        at_fault = None
        finish(turn)
    except Illegal as error:
        if isinstance(error, card_actions.UnbrokenTie):
            at_fault = next(i for i, action in enumerate(actions) if action.do in CARD_ACTIONS)
        if at_fault is None:
            raise
        if suggest:
            turn = start.copy()
            for action in [INCOME] * (INCOME not in actions) + list(actions[:at_fault]):
                play(turn, action)
            error.legal = joined([error.legal, could_write(turn, actions[at_fault])])
        raise naming_action(error, actions, at_fault) from None
    return turn


def naming_action(error: Illegal, actions: Sequence[Action], index: int) -> Illegal:
    """The error, with the number and words of the action at fault before its reason."""
    words = actions[index].written
    return Illegal(of_action(index + 1, words, error.reason), error.legal).about(words)


def of_action(number: int, words: str, reason: str) -> str:
    return tr("Action {number}, `{words}`: {reason}", number=number, words=words, reason=reason)


def quoted(words: str) -> str:
    return joined(["`", words, "`"], "")


def play_first_legal(start: Turn, turns: Json) -> tuple[Turn, list[Illegal]]:
    """Play the value of a `turn` choice on a copy of `start`. See `first_legal`."""
    read = ([Action.from_data(action) for action in turn] for turn in turns)
    return first_legal(read, lambda _, actions: play_turn(start, actions, suggest=True), refusal)


def refusal(errors: Sequence[Illegal]) -> Illegal:
    """One error for a choice whose every alternative failed."""
    if len(errors) == 1:
        return Illegal(errors[0].reason, errors[0].legal, key="turn").about(errors[0].words)
    reasons = [tr("None of your {count} turns is legal.", count=len(errors))]
    legal = []
    for index, error in enumerate(errors):
        reasons.append(tr("In `{key}`: {reason}", key=turn_key(index), reason=error.reason))
        legal.append(tr("For `{key}`: {legal}", key=turn_key(index), legal=error.legal))
    return Illegal(joined(reasons), joined(legal), key="turn")


def candidates(turn: Turn, do: str) -> list[Action]:
    """Every action of one kind that is legal now, except that a card action may yet fail C22."""
    limit = limit_of(do)
    if limit in LIMITS and not turn.may(limit):
        return []
    if PRICES.get(do, 0) > turn.court:
        return []
    if KINDS[do].expansion and not turn.board.box.edition.grandes:
        return []
    board, player = turn.board, turn.player
    match do:
        case "income":
            return [Action(do)]
        case "tile" if turn.tiles_owed:
            return [Action(do, cell, tile=tile) for cell, tile in placements(board, player)]
        case "card" if board.spare_cards(player):
            return list(_cards(turn))
        case "raise":
            return list(_raises(turn))
        case "buy-ship" | "launch-ship":
            ships = board.ship_supply() if do == "buy-ship" else board.court_ships[player]
            return [Action(do, *berth) for berth in board.berths(player, taken=False) if ships]
        case "move-ship":
            free = board.berths(player, taken=False)
            return [Action(do, *at, *to) for at in board.berths(player, taken=True) for to in free]
        case "recall-ship":
            return [Action(do, *berth) for berth in board.berths(player, taken=True)]
        case "buy-castillo" if board.castillo_supply():
            return [Action(do, cell) for cell in castillo_cells(turn, built=False)]
        case "move-castillo":
            bare = castillo_cells(turn, built=False)
            return [Action(do, at, to=to) for at in castillo_cells(turn, built=True) for to in bare]
        case "withdraw" | "grande" if do == "withdraw" or _left_after_grande(turn) >= 0:
            return [Action(do, at) for at in board.cards_of(player) if not board.cards[at].grande]
        case "alcalde" if board.spare_alcaldes(player):
            return [Action(do, *area.place) for area in board.unclaimed()]
    return []


def _left_after_grande(turn: Turn) -> int:
    """The court once the Grande is paid for: below 0 if it cannot be placed or moved."""
    move = grande_move(turn)
    if not turn.board.box.edition.grandes or (move.left and not turn.may("move-grande")):
        return -1
    return turn.court - move.price


def _cards(turn: Turn) -> Iterator[Action]:
    facings = turn.board.box.facings
    cells = card_cells(turn.board)
    for grande, budget in ((False, turn.court), (True, _left_after_grande(turn))):
        for cell, land in cells.items():
            if budget < 1 or (len(land) > 1 and not grande):
                continue
            for number in NUMBERS[:budget] if land else LOW_FACE:
                facing = f"{SIDES[land[0] if land else 0]}{number}"
                if len(land) < 2 or card_price(facings[facing], land) <= budget:
                    yield Action("card", cell, facing=facing, grande=grande)


def _raises(turn: Turn) -> Iterator[Action]:
    for cell in turn.board.cards_of(turn.player):
        card = turn.board.cards[cell]
        for side in () if card.grande else turn.board.land_sides(cell):
            for number in NUMBERS[card.numbers[side] :][: turn.court]:
                yield Action("raise", cell, number=number)
