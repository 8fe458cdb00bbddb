"""Ships, castillos and alcaldes (C24 to C26, C41, C42)."""

from pbem.engine import Illegal
from pbem.engine.language import later, tr
from pbem.games.el_caballero.play.notation import Action, Cell, Place, spell
from pbem.games.el_caballero.play.position import Alcalde, Board
from pbem.games.el_caballero.play.turn import Outcome, Turn, needless, offer
from pbem.games.el_caballero.setup.components import SIDE_NAMES

PRICES = {
    "buy-ship": 2,
    "launch-ship": 1,
    "move-ship": 1,
    "recall-ship": 0,
    "buy-castillo": 1,
    "move-castillo": 1,
    "alcalde": 1,
}


def buy_ship(turn: Turn, action: Action) -> Outcome:
    if not turn.board.ship_supply():
        reason = tr("The supply has no ship left (C24).")
        raise Illegal(reason, tr("Move or launch one of your own."))
    berth = _free_berth(turn, action.at, action.side, "C24")
    paid = turn.pay(PRICES[action.do], "C24")
    _moor(turn.board, berth, True)
    return Outcome(paid)


def launch_ship(turn: Turn, action: Action) -> Outcome:
    if not turn.board.court_ships[turn.player]:
        reason = tr("You have no ship at court (C25).")
        raise Illegal(reason, tr("A new one comes with `buy ship`."))
    berth = _free_berth(turn, action.at, action.side, "C25")
    paid = turn.pay(PRICES[action.do], "C25")
    turn.board.court_ships[turn.player] -= 1
    _moor(turn.board, berth, True)
    return Outcome(paid)


def move_ship(turn: Turn, action: Action) -> Outcome:
    left = _own_ship(turn, action.at, action.side)
    berth = _free_berth(turn, action.to, action.to_side, "C25")
    paid = turn.pay(PRICES[action.do], "C25")
    _moor(turn.board, left, False)
    _moor(turn.board, berth, True)
    return Outcome(paid)


def recall_ship(turn: Turn, action: Action) -> Outcome:
    _moor(turn.board, _own_ship(turn, action.at, action.side), False)
    turn.board.court_ships[turn.player] += 1
    return Outcome()


def _berth(board: Board, cell: Cell, side: int) -> Place:
    """Any edge of an alcalde's sea names that sea's one berth."""
    held = board.alcalde_in(board.area(cell, side)) if cell in board.tiles else None
    return held or (cell, side)


def _own_ship(turn: Turn, cell: Cell, side: int) -> Place:
    berth, ships = _berth(turn.board, cell, side), turn.board.berths(turn.player, taken=True)
    if berth not in ships:
        reason = tr("You have no ship at {at} (C25).", at=spell(cell, side))
        legal = offer(later("Your ships are at {items}."), (spell(*ship) for ship in ships))
        raise Illegal(reason, legal or tr("You have none on the board."))
    return berth


def _free_berth(turn: Turn, cell: Cell, side: int, rule: str) -> Place:
    board = turn.board
    berth, free = _berth(board, cell, side), board.berths(turn.player, taken=False)
    if berth in free:
        return berth
    if berth in board.berths(turn.player, taken=True):
        rule = "C42" if cell in board.tiles else rule
        reason = later("{place} has a ship already, and a berth holds one ({rule}).")
    elif cell in board.tiles and board.box.edition.alcaldes:
        reason = later("{place} is not a sea with your alcalde (C42), nor a card ({rule}).")
    elif cell not in board.cards_of(turn.player):
        reason = later("You have no card at {at}; a ship goes on a side of one ({rule}).")
    else:
        reason = later("The card's {side} side touches no water, as a berth must ({rule}).")
    where = {"at": spell(cell), "place": spell(cell, side), "side": tr(SIDE_NAMES[side])}
    legal = offer(later("Your free berths are {items}."), (spell(*place) for place in free))
    raise Illegal(tr(reason, rule=rule, **where), legal or tr("You have no free berth."))


def _moor(board: Board, berth: Place, ship: bool) -> None:
    cell, side = berth
    if card := board.cards.get(cell):
        ships = card.ships | {side} if ship else card.ships - {side}
        board.cards[cell] = card._replace(ships=ships)
    else:
        board.alcaldes[berth] = board.alcaldes[berth]._replace(ship=ship)


def buy_castillo(turn: Turn, action: Action) -> Outcome:
    if not turn.board.castillo_supply():
        raise Illegal(tr("The supply has no castillo left (C26)."), tr("Move one of your own."))
    return _build(turn, action, action.at)


def move_castillo(turn: Turn, action: Action) -> Outcome:
    card = turn.own_card(action.at)
    if not card.castillo:
        reason = tr("The card at {at} has no castillo to move (C26).", at=spell(action.at))
        built = map(spell, castillo_cells(turn, built=True))
        legal = offer(later("Your castillos are at {items}."), built)
        raise Illegal(reason, legal or tr("You have none."))
    outcome = _build(turn, action, action.to)
    turn.board.cards[action.at] = card._replace(castillo=False)
    return outcome


def castillo_cells(turn: Turn, *, built: bool) -> list[Cell]:
    """The mover's cards that have a castillo, or those that have none."""
    board = turn.board
    return [cell for cell in board.cards_of(turn.player) if board.cards[cell].castillo == built]


def _build(turn: Turn, action: Action, cell: Cell) -> Outcome:
    card = turn.own_card(cell)
    if card.castillo:
        reason = later("The card at {at} has a castillo already, and holds only one (C26).")
        bare = map(spell, castillo_cells(turn, built=False))
        legal = offer(later("It can go to {items}."), bare, "or")
        raise Illegal(tr(reason, at=spell(cell)), legal or tr("Each of your cards has one."))
    paid = turn.pay(PRICES[action.do], "C26")
    turn.board.cards[cell] = card._replace(castillo=True)
    return Outcome(paid)


def place_alcalde(turn: Turn, action: Action) -> Outcome:
    board, place = turn.board, (action.at, action.side)
    if not board.spare_alcaldes(turn.player):
        reason = later("All your alcaldes are on the board, and none moves or returns (C41).")
        raise needless(reason)
    if reason := _unclaimable(board, *place):
        names = {"region": later("the region at {at}"), "sea": later("the sea at {at}")}
        free = (tr(names[area.kind], at=spell(*area.place)) for area in board.unclaimed())
        legal = offer(later("You can claim {items}."), free, "or")
        raise Illegal(reason, legal or tr("No enclosed region or sea is free."))
    paid = turn.pay(PRICES[action.do], "C41")
    board.alcaldes[place] = Alcalde(turn.player)
    return Outcome(paid)


def _unclaimable(board: Board, cell: Cell, side: int) -> str:
    if cell not in board.tiles:
        reason = later("There is no tile at {at}; an alcalde goes on a tile's edge (C41).")
        return tr(reason, at=spell(cell))
    area = board.area(cell, side)
    if not area.enclosed:
        region = later("That region is not enclosed: its edge {at} meets no tile (C40).")
        sea = later("That sea is not enclosed: its edge {at} meets no tile (C40).")
        return tr(region if area.land else sea, at=spell(*min(area.shore)))
    if held := board.alcalde_in(area):
        region = later("That region has {owner}'s alcalde already (C41).")
        sea = later("That sea has {owner}'s alcalde already (C41).")
        return tr(region if area.land else sea, owner=board.alcaldes[held].owner)
    return ""
