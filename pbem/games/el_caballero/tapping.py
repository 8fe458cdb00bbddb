"""A bid or a turn built by tapping: its parts, how each tap is shown, and a choice's parts.

Each part begins with a button, so that a tap on a cell can always turn what was just put there.
"""

from collections.abc import Collection, Sequence
from itertools import groupby

from pbem.engine import Choice, Illegal, Json, Question, listing
from pbem.engine.names import quantity
from pbem.engine.parts import Part, Target
from pbem.engine.shapes import Label, Line, Paint, Picture, Rect, Shape
from pbem.games.common import drawing
from pbem.games.common.drawing import CHANGE, ICON, INK, LOOKS, WHITE
from pbem.games.common.walks import (
    Stage,
    Walk,
    bid,
    follow,
    power_target,
    route,
    without_forced_taps,
)
from pbem.games.el_caballero.picture import Chart, ship, tiles
from pbem.games.el_caballero.play import flow
from pbem.games.el_caballero.play.actions import INCOME, candidates, play, play_first_legal
from pbem.games.el_caballero.play.card_actions import GRANDE_FROM_COURT, GRANDE_MOVE
from pbem.games.el_caballero.play.notation import (
    KINDS,
    NO_SIDE,
    Action,
    Cell,
    around,
    read_place,
    spell,
)
from pbem.games.el_caballero.play.piece_actions import PRICES
from pbem.games.el_caballero.play.position import Board, Position
from pbem.games.el_caballero.play.turn import CARD_ACTIONS, LIMITS, Turn
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.setup.components import (
    COURT_PER_CARD,
    FISH,
    GOLD,
    LOW_FACE,
    SIDE_NAMES,
    SIDES,
    TWO_TILE_POWER,
    tile_name,
)

INCOME_LATER = Part({"do": "income-later"}, ("do:income-later",), "Take your income later")
_LABELS = {
    "income": "Take your income",
    "tile": "Lay a tile at {at}",
    "card": "Place a card at {at}",
    "raise": "Raise the card at {at} to {number}",
    "buy-ship": "Buy a ship for {at}",
    "launch-ship": "Launch a ship at {at}",
    "move-ship": "Move the ship at {at} to {to}",
    "recall-ship": "Recall the ship at {at}",
    "buy-castillo": "Buy a castillo for {at}",
    "move-castillo": "Move the castillo at {at} to {to}",
    "withdraw": "Withdraw the card at {at}",
    "grande": "Put your Grande on {at}",
    "alcalde": "Put an alcalde at {at}",
}


def stage(rules: BaseRules, position: Position, question: Question, parts: Sequence[Part]) -> Stage:
    if question.key == "power":
        return follow(bid_walk(rules, position, question), parts)
    # Listing a stage's parts is the slow step, so those on the way are judged by playing them.
    turn = flow.begin_turn(rules, position, question.player)
    may_delay = not parts and cap_may_bite(turn)
    delayed = bool(parts) and parts[0].value == INCOME_LATER.value
    if not delayed:
        play(turn, INCOME)
    actions = [Action.from_data(part.value) for part in parts[delayed:]]
    for action in actions:
        play(turn, action)
    offered = [part for do in KINDS for part in parts_of_kind(turn, do)]
    tile_due = any(part.value["do"] == "tile" for part in offered)
    choice = Choice(question.round, "turn", [[action.data() for action in actions]])
    return Stage(
        [*offered, INCOME_LATER] if may_delay else offered,
        None if tile_due or turn.ties or turn.may("income") else choice,
        turn.board.saved(position),
        [_hint(turn, offered, tile_due), *_warnings(turn)],
    )


def bid_walk(rules: BaseRules, position: Position, question: Question) -> Walk:
    cards = position["players"][question.player]["hand"]
    if question.round == position["round"]:
        cards = flow.free_power(position, question.player)
    return bid(rules, position, question, lambda _: {card: f"power:{card}" for card in cards})


def cap_may_bite(turn: Turn) -> bool:
    """Whether the court could lose some of an income that comes first (C6, C15)."""
    lowest_cap = turn.board.cap(turn.player) - COURT_PER_CARD * LIMITS["card"].most
    return bool(turn.income) and turn.court + turn.income > lowest_cap


def parts_of_kind(turn: Turn, do: str) -> list[Part]:
    """A part for every legal action of one kind."""
    actions = candidates(turn, do)
    if do in CARD_ACTIONS and turn.used["card"]:
        actions = [action for action in actions if _leaves_no_tie(turn, action)]
    if do == "card":
        actions = _likeliest_facing_first(turn, actions)
    return without_forced_taps([_part(action) for action in actions], keep=1)


def _leaves_no_tie(turn: Turn, action: Action) -> bool:
    if not turn.ties and not turn.board.land_sides(action.at):
        return True
    try:
        play(turn.copy(), action)
    except Illegal:
        return False
    return True


def _likeliest_facing_first(turn: Turn, cards: list[Action]) -> list[Action]:
    """Each cell's facings, from the one that a player most likely wants, and on round."""
    ordered, free = [], turn.board.free_cells()
    for _, group in groupby(cards, lambda card: (card.at, card.grande)):
        facings = list(group)
        wanted = (i for i, card in enumerate(facings) if _is_likely(turn, card, free))
        first = next(wanted, 0)
        ordered += facings[first:] + facings[:first]
    return ordered


def _is_likely(turn: Turn, card: Action, free: Collection[Cell]) -> bool:
    """Whether a card takes the lead; or, at sea, turns its 4 to where a tile could come (C20)."""
    board, numbers = turn.board, turn.board.box.facings[card.facing]
    for side in board.land_sides(card.at):
        strengths = board.strengths(board.area_at(card.at, side))
        mine = strengths.pop(turn.player, 0) + numbers[side]
        return mine > max(strengths.values(), default=0)
    side = next((side for side, near in enumerate(around(card.at)) if near in free), 0)
    return numbers[side] == LOW_FACE[-1]


def _part(action: Action) -> Part:
    do, data = action.do, action.data()
    taps = [f"tile:{tile_name(action.tile)}" if action.tile else f"do:{do}"]
    label = _LABELS[do].format(**data)
    if action.facing:
        label += f", with {action.facing[1:]} to the {SIDE_NAMES[SIDES.index(action.facing[0])]}"
    if action.grande:
        taps, label = ["do:card-grande"], f"{label}, and your Grande"
    for key, cell, side in (("at", action.at, action.side), ("to", action.to, action.to_side)):
        if key in data:
            taps += [f"cell:{spell(cell)}"] + [f"side:{spell(cell, side)}"] * (side != NO_SIDE)
    if action.number:
        taps.append(f"number:{action.number}")
    return Part(data, tuple(taps), label)


def _hint(turn: Turn, offered: Sequence[Part], tile_due: bool) -> str:
    if turn.ties:
        return "Break the tie: place or raise a card on that region, or undo."
    if tile_due:
        owed = " You have two to lay." if turn.tiles_owed > 1 else ""
        return f"Choose a tile, then a cell; tap it again to turn it.{owed}"
    if turn.may("income"):
        return "Take your income before your turn ends."
    if not offered:
        return "Your turn is complete."
    return f"You have {quantity(turn.court, 'Caballero')} to spend, or your turn may end here."


def _warnings(turn: Turn) -> list[str]:
    warnings = []
    for tie in turn.ties[:1]:
        rivals = listing(seat for seat, strength in tie.others.items() if strength == tie.strength)
        warnings.append(
            f"You tie with {rivals} at {tie.strength}. The turn cannot end on that tie, and you "
            "may have no way to break it (C22)."
        )
    for _, outcome in turn.done[-1:]:
        if outcome.lost:
            warnings.append(f"Your court is full, and loses {outcome.lost} (C6).")
        for removal in outcome.removed:
            if removal.evicted and removal.owner == turn.player:
                warnings.append(f"That evicts your own card at {removal.at}.")
    return warnings


_MIDDLE = ICON / 2
_CORNERS = ((12, 12), (ICON - 12, 12), (ICON - 12, ICON - 12), (12, ICON - 12))
_SHAPES = {
    "LLLL": "Land",
    "LLLW": "Bay",
    "LLWW": "Coast",
    "LWLW": "Land bridge",
    "LWWW": "Cape",
    "WWWW": "Open sea",
}
_BONUSES = {GOLD: " with gold", FISH: " with fish", "": ""}
# Each button's label and its piece, and its note unless it has a fixed price.
_BUTTONS = {
    "income": ("Take your income", "", ""),
    "income-later": ("Take your income later", "", "To lose none to the court's cap"),
    "card": ("Place a card", "card", "Costs its land number, or 1"),
    "card-grande": ("Card with Grande", "grande", "Costs its highest land number, plus {grande}"),
    "raise": ("Raise a card", "card", "Costs the difference"),
    "buy-ship": ("Buy a ship", "ship", ""),
    "launch-ship": ("Launch a ship", "ship", ""),
    "move-ship": ("Move a ship", "ship", ""),
    "recall-ship": ("Recall a ship", "ship", "Free"),
    "buy-castillo": ("Buy a castillo", "castillo", ""),
    "move-castillo": ("Move a castillo", "castillo", ""),
    "withdraw": ("Withdraw a card", "card", "Free"),
    "grande": ("Grande to a card", "grande", "Costs {grande}"),
    "alcalde": ("Place an alcalde", "alcalde", ""),
}


def tap_target(rules: BaseRules, position: Position, tap: str) -> Target:
    match tap.split(":"):
        case ["cell", text]:
            chart, (cell, _) = Chart(rules.board(position)), read_place(text)
            return Target(f"Cell {text}", shape=chart.square(cell, Paint()))
        case ["side", text]:
            return _side(rules.board(position), text)
        case ["tile", tile]:
            return _tile(tile)
        case ["number", number]:
            return Target(f"Raise to {number}")
        case ["power", card]:
            note = "You lay two tiles" if int(card) == TWO_TILE_POWER else ""
            return power_target(int(card), rules.box.incomes, note)
        case ["do", do]:
            return _button(rules.board(position), flow.movers(position)[0], do)
    return Target(tap)


def cards_shown(position: Position) -> list[Target]:
    return [_tile(tile) for tile in sorted(position["display"])]


def _tile(tile: str) -> Target:
    label = _SHAPES[tile_name(tile[:4])] + _BONUSES[tile[4:]]
    return Target(label, tile, icon=drawing.icon(label, tiles([(tile, (_MIDDLE, _MIDDLE))], ICON)))


def _side(board: Board, text: str) -> Target:
    cell, side = read_place(text)
    area, label = board.area_at(cell, side), f"{SIDE_NAMES[side].capitalize()} side"
    shapes: list[Shape] = [
        Rect(12, 12, ICON - 24, ICON - 24, Paint(WHITE, INK)),
        Line([_CORNERS[side], _CORNERS[(side + 1) % 4]], Paint("", CHANGE, 18)),
    ]
    return Target(label, f"A {area.kind} worth {area.value}", icon=drawing.icon(label, shapes))


def _button(board: Board, player: str, do: str) -> Target:
    label, piece, note = _BUTTONS[do]
    if PRICES.get(do):
        note = f"Costs {PRICES[do]}"
    grande = GRANDE_MOVE if board.grande_of(player) else GRANDE_FROM_COURT
    icon = _piece(piece, board.seats.index(player)) if piece else None
    return Target(label, note.format(grande=grande), icon=icon)


def _piece(piece: str, seat: int) -> Picture:
    colour, ink, _ = LOOKS[seat]
    middle, radius = (_MIDDLE, _MIDDLE), ICON * 0.38
    shapes: dict[str, list[Shape]] = {
        "card": [
            Rect(10, 10, ICON - 20, ICON - 20, Paint(colour, INK), 10),
            drawing.mark(seat, *middle, radius / 2.5, Paint(ink)),
        ],
        "ship": [ship(*middle, radius, colour)],
        "castillo": [drawing.tower(*middle, radius, WHITE)],
        "grande": [drawing.flag(*middle, radius, colour)],
        "alcalde": [drawing.mark(seat, *middle, radius), Label(*middle, "A", radius * 1.3, ink)],
    }
    return drawing.icon(piece, shapes[piece])


def parts_for(
    rules: BaseRules, position: Position, question: Question, choice: Choice
) -> list[Part]:
    if question.key == "power":
        return route(bid_walk(rules, position, question), choice.value)
    turn = flow.begin_turn(rules, position, question.player)
    actions = [action for action, _ in play_first_legal(turn, choice.value)[0].done]
    parts = [INCOME_LATER] if actions[0] != INCOME and cap_may_bite(turn) else []
    if not parts:
        actions.remove(INCOME)
        play(turn, INCOME)
    for action in actions:
        wanted, alike = _after(turn, action), parts_of_kind(turn, action.do)
        alike = [part for part in alike if part.value == action.data()] or alike
        parts.append(next(p for p in alike if _after(turn, Action.from_data(p.value)) == wanted))
        play(turn, action)
    return parts


def same_position(rules: BaseRules, one: Position, other: Position) -> bool:
    """A card's facing and an alcalde's place can each be written in several ways."""
    rest: Json = {"cards": {}, "alcaldes": {}}
    same_pieces = _pieces(rules.board(one)) == _pieces(rules.board(other))
    return same_pieces and bool(one | rest == other | rest)


def _after(turn: Turn, action: Action) -> object:
    turn = turn.copy()
    play(turn, action)
    return turn.board.tiles, _pieces(turn.board)


def _pieces(board: Board) -> object:
    cards = {cell: card._replace(facing="") for cell, card in board.cards.items()}
    return cards, {board.area(*place).place: alcalde for place, alcalde in board.alcaldes.items()}
