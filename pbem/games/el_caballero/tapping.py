"""A bid or a turn built by tapping: its parts, how each tap is shown, and a choice's parts.

A tap on a free cell places a card, and a tap on one's own card or ship picks it up. The card that
was last played or added to stays in hand, so what is done with it next needs no tap on it.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from pbem.engine import Choice, Illegal, Json, Kept, Question, listing
from pbem.engine.language import joined, later, tr, trc, trn
from pbem.engine.parts import Offer, Part, Target
from pbem.engine.shapes import Circle, Label, Paint, Rect, Shape
from pbem.games.common import drawing
from pbem.games.common.drawing import ICON, INK, LOOKS, WHITE
from pbem.games.common.walks import Walk, bid, follow, power_target, route
from pbem.games.el_caballero.picture import TOWARDS, Chart, ship, tiles
from pbem.games.el_caballero.play import flow
from pbem.games.el_caballero.play.actions import INCOME, candidates, play, play_first_legal, tried
from pbem.games.el_caballero.play.card_actions import GRANDE_FROM_COURT, GRANDE_MOVE
from pbem.games.el_caballero.play.notation import KINDS, Action, Cell, around, read_place, spell
from pbem.games.el_caballero.play.piece_actions import PRICES
from pbem.games.el_caballero.play.position import Board, Position
from pbem.games.el_caballero.play.turn import CARD_ACTIONS, LIMITS, Turn
from pbem.games.el_caballero.setup import components
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.setup.components import LAND, SIDE_NAMES, SIDES, WATER, tile_name
from pbem.games.el_caballero.words.events import tile_in_words

RULE_NUMBERS = re.compile(r" \([^()]*C\d+\)")
INCOME_LATER = {"do": "income-later"}
_LABELS = {
    "income": later("Take your income"),
    "tile": later("Lay a tile at {at}"),
    "card": later("Place a card at {at}, with {facing}"),
    "raise": later("Raise the card at {at} to {number}"),
    "buy-ship": later("Buy a ship for {at}"),
    "launch-ship": later("Launch a ship at {at}"),
    "move-ship": later("Move the ship at {at} to {to}"),
    "recall-ship": later("Recall the ship at {at}"),
    "buy-castillo": later("Buy a castillo for {at}"),
    "move-castillo": later("Move the castillo at {at} to {to}"),
    "withdraw": later("Withdraw the card at {at}"),
    "grande": later("Put your Grande on {at}"),
    "alcalde": later("Put an alcalde at {at}"),
}


def offer(
    rules: BaseRules,
    position: Position,
    question: Question,
    kept: Kept | None,
    parts: Sequence[Part],
) -> Offer:
    if question.key == "power":
        return follow(bid_walk(rules, position, question), parts)
    # Listing a stage's parts is the slow step, so those on the way are judged by playing them.
    turn = flow.begin_turn(rules, position, question.player)
    may_delay = not parts and cap_may_bite(turn)
    delayed = bool(parts) and parts[0].value == INCOME_LATER
    if not delayed:
        play(turn, INCOME)
    actions = [Action.from_data(part.value) for part in parts[delayed:]]
    for action in actions:
        before = turn.copy()
        play(turn, action)
    turnable = bool(turn.ties) and len(_facings(before, actions[-1])) > 1
    offered = [part for do in KINDS for part in parts_of_kind(turn, do)]
    barred = dict(_barred(turn, offered))
    tile_due = any(part.value["do"] == "tile" for part in offered)
    choice = Choice(question.round, "turn", [[action.data() for action in actions]])
    return Offer(
        [*offered, _income_later()] if may_delay else offered,
        None if tile_due or turn.ties or turn.may("income") else choice,
        turn.board.saved(position),
        [_hint(turn, offered, tile_due, turnable), *_warnings(turn)],
        barred,
    )


def _income_later() -> Part:
    return Part(INCOME_LATER, ("turn:income-later",), tr("Take your income later"))


def bid_walk(rules: BaseRules, position: Position, question: Question) -> Walk:
    cards = position["players"][question.player]["hand"]
    if question.round == position["round"]:
        cards = flow.free_power(position, question.player)
    return bid(rules, position, question, lambda _: {card: f"power:{card}" for card in cards})


def cap_may_bite(turn: Turn) -> bool:
    """Whether the court could lose some of an income that comes first (C6, C15)."""
    lowest_cap = turn.board.cap(turn.player) - components.COURT_PER_CARD * LIMITS["card"].most
    return bool(turn.income) and turn.court + turn.income > lowest_cap


def parts_of_kind(turn: Turn, do: str) -> list[Part]:
    """The parts for every legal action of one kind."""
    actions = candidates(turn, do)
    if do in CARD_ACTIONS and turn.used["card"]:
        actions = [action for action in actions if _leaves_no_tie(turn, action)]
    if do == "card":
        actions = _likeliest_facing_first(turn, actions)
    if do == "tile":
        actions.sort(key=lambda action: -_fit(turn, action))
    return [_part(action, taps) for action in actions for taps in _ways_to_tap(turn, action)]


def _facings(turn: Turn, placed: Action) -> list[Action]:
    """The ways in which an action could have put its card on its cell."""
    cards = candidates(turn, "card")
    return [card for card in cards if card._replace(facing=placed.facing) == placed]


def _leaves_no_tie(turn: Turn, action: Action) -> bool:
    return not (turn.ties or turn.board.land_sides(action.at)) or bool(tried(turn, action))


def _fit(turn: Turn, tile: Action) -> int:
    """How well a tile is turned: land for one's own cards at sea, and evictions for the others."""
    board, fit = turn.board, 0
    for side, near in enumerate(around(tile.at)):
        if tile.tile[side] == LAND and near in board.cards:
            own, evicted = board.cards[near].owner == turn.player, bool(board.land_sides(near))
            fit += 1 if own != evicted else -2
    return fit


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
    return numbers[side] == components.LOW_FACE[-1]


def _part(action: Action, taps: tuple[str, ...]) -> Part:
    data = action.data()
    label, places, way = _LABELS[action.do], data, action.tile and f"tile:{action.tile}"
    if action.facing:
        places = data | {"facing": _turned(action.facing)}
        way = f"facing:{action.facing}:{data['at']}"
    if action.grande:
        label = later("Place a card at {at}, with {facing}, and your Grande")
    return Part(data, taps, tr(label, **places), way)


def _turned(facing: str) -> str:
    side = tr(SIDE_NAMES[SIDES.index(facing[0])])
    return tr("{number} to the {side}", number=facing[1:], side=side)


def _ways_to_tap(turn: Turn, action: Action) -> list[tuple[str, ...]]:
    cell, place, do = f"cell:{spell(action.at)}", spell(action.at, action.side), f"do:{action.do}"
    match action.do:
        case "income":
            return [("turn:income",)]
        case "tile":
            return [(f"tile:{tile_name(action.tile)}", cell)]
        case "card":
            return [("turn:card-grande", cell) if action.grande else (cell,)]
        case "alcalde":
            return [("turn:alcalde", f"edge:{place}")]
        case "buy-ship" | "launch-ship":
            on_card = _on_card(turn, action.at, f"{do}:{place}")
            return on_card or [(f"edge:{place}", f"{do}:{place}")]
        case "move-ship" | "recall-ship":
            then = f"edge:{spell(action.to, action.to_side)}" if action.do == "move-ship" else do
            # A ship is small, so its card has a button for it too.
            return [(f"ship:{place}", then), *_on_card(turn, action.at, f"do:ship:{place}", then)]
        case "raise":
            return _on_card(turn, action.at, do, f"number:{action.number}")
        case "move-castillo":
            return _on_card(turn, action.at, do, f"cell:{spell(action.to)}")
    return _on_card(turn, action.at, do)


def _on_card(turn: Turn, cell: Cell, *taps: str) -> list[tuple[str, ...]]:
    """The ways to these buttons of the card on a cell, if there is one."""
    picked = [(f"cell:{spell(cell)}", *taps)] if cell in turn.board.cards else []
    if cell != _in_hand(turn):
        return picked
    # A tap on a card that was just placed turns it.
    return [taps] if turn.done[-1][0].do == "card" else [taps, *picked]


def _in_hand(turn: Turn) -> Cell | None:
    for action, _ in turn.done[-1:]:
        if action.do in ("card", "raise", "buy-ship", "launch-ship", "buy-castillo", "grande"):
            return action.at if action.at in turn.board.cards else None
    return None


def _barred(turn: Turn, offered: Sequence[Part]) -> Iterator[tuple[tuple[str, ...], str]]:
    """What a player would look for in vain. The rules give most of the reasons."""
    board, player = turn.board, turn.player
    first = {part.taps[0] for part in offered}
    for tile in board.display if turn.tiles_owed else ():
        if f"tile:{tile}" not in first:
            yield (f"tile:{tile}",), tr("No room")
    for cell in board.free_cells():
        if (tap := f"cell:{spell(cell)}") not in first:
            yield (tap,), _refusal(turn, Action("card", cell, facing=f"{_facing(board, cell)}1"))
    possible = {(part.value["do"], part.value.get("at", "").split(" ")[0]) for part in offered}
    for cell in board.cards_of(player):
        for action in _usual_actions(board, cell):
            if (action.do, spell(cell)) not in possible:
                why = _refusal(turn, action)
                yield from ((taps, why) for taps in _on_card(turn, cell, f"do:{action.do}"))
    if board.spare_alcaldes(player) and "turn:alcalde" not in first:
        claims = [_refusal(turn, Action("alcalde", *area.place)) for area in board.unclaimed()]
        yield ("turn:alcalde",), claims[0] if claims else tr("No enclosed region or sea is free.")


def _facing(board: Board, cell: Cell) -> str:
    return SIDES[next(iter(board.land_sides(cell)), 0)]


def _usual_actions(board: Board, cell: Cell) -> list[Action]:
    """One of each kind that a card always has a button for, and the likeliest to be legal."""
    card, touching = board.cards[cell], board.touching(cell)
    side = max(range(4), key=lambda side: (touching[side] == WATER, side not in card.ships))
    number = min(card.numbers[SIDES.index(_facing(board, cell))] + 1, components.NUMBERS[-1])
    castillo = Action("move-castillo" if card.castillo else "buy-castillo", cell, to=cell)
    if bare := [at for at in board.cards_of(card.owner) if not board.cards[at].castillo]:
        castillo = castillo._replace(to=bare[0])
    return [
        Action("raise", cell, number=number),
        Action("buy-ship", cell, side),
        castillo,
        Action("withdraw", cell),
        *[Action("grande", cell)] * (board.box.edition.grandes and not card.grande),
    ]


def _refusal(turn: Turn, action: Action) -> str:
    """Why the rules refuse an action, less the numbers of those rules."""
    try:
        play(turn.copy(), action)
    except Illegal as error:
        return RULE_NUMBERS.sub("", error.reason)
    raise AssertionError(f"{action} is legal, but is not offered")


def _hint(turn: Turn, offered: Sequence[Part], tile_due: bool, turnable: bool) -> str:
    if turn.ties:
        kinds = {part.value["do"] for part in offered}
        cures = {
            tr("turn the card"): turnable,
            tr("raise a card there"): "raise" in kinds,
            tr("place another card there"): "card" in kinds,
            trc("cure", "undo"): True,
        }
        return tr("To break the tie, {cures}.", cures=listing((c for c in cures if cures[c]), "or"))
    if tile_due:
        duty = tr("You must lay two tiles.") if turn.tiles_owed > 1 else tr("You must lay a tile.")
        return joined([duty, tr("For a card, tap a free cell or one of yours.")])
    if turn.may("income"):
        return tr("Take your income before your turn ends.")
    court = trn(
        "You have {count} Caballero to spend.", "You have {count} Caballeros to spend.", turn.court
    )
    return joined([court, tr("Tap a free cell, or a card or ship of yours.")])


def _warnings(turn: Turn) -> Iterator[str]:
    """Each names its action, and stays for as long as it holds."""
    for tie in turn.ties[:1]:
        rivals = listing(seat for seat, strength in tie.others.items() if strength == tie.strength)
        tied = later("Your card ties with {rivals} at {strength}, and a turn cannot end on that.")
        yield tr(tied, rivals=rivals, strength=tie.strength)
    for action, outcome in turn.done:
        at, lost = spell(action.at), outcome.lost
        if lost and action.do == "income":
            yield tr("Your court is full, so you lose {lost} of your income.", lost=lost)
        elif lost:
            yield tr("After your card at {at}, your full court loses {lost}.", at=at, lost=lost)
        for removal in outcome.removed:
            if removal.evicted and removal.owner == turn.player:
                by_tile = later("Your tile at {at} evicts your own card at {card}.")
                left = tr("Without your Grande, your card at {at} is evicted.", at=removal.at)
                yield tr(by_tile, at=at, card=removal.at) if action.tile else left


_MIDDLE = ICON / 2
# Each button's label and its piece, and its note unless it has a fixed price.
_BUTTONS = {
    "income": (later("Take your income"), "", ""),
    "income-later": (later("Take your income later"), "", later("To lose none to the court's cap")),
    "card-grande": (later("Place a card with the Grande"), "", later("Costs {price} more")),
    "raise": (later("Raise"), "card", later("Costs 1 a step")),
    "ship": (later("Pick up ship"), "ship", ""),
    "buy-ship": (later("Buy ship"), "ship", ""),
    "launch-ship": (later("Launch ship"), "ship", ""),
    "recall-ship": (later("Recall to court"), "ship", later("Free")),
    "buy-castillo": (later("Buy castillo"), "castillo", ""),
    "move-castillo": (later("Move castillo"), "castillo", ""),
    "withdraw": (later("Withdraw"), "card", later("Free")),
    "grande": (later("Grande here"), "grande", later("Costs {price}")),
    "alcalde": (later("Place an alcalde"), "", ""),
}
_ARROWS = "↑→↓←"


def tap_target(rules: BaseRules, position: Position, tap: str) -> Target:
    match tap.split(":"):
        case ["tile", tile]:
            return _tile(tile)
        case ["number", number]:
            return Target(tr("To {number}", number=number))
        case ["power", card]:
            note = tr("With 9 you lay two tiles.") if int(card) == components.TWO_TILE_POWER else ""
            return power_target(int(card), rules.box.incomes, note)
    board, player = rules.board(position), flow.movers(position)[0]
    match tap.split(":"):
        case ["do" | "turn", do, *place]:
            return _button(board, player, do, *place)
        case ["facing", facing, at]:
            return _turned_card(board, player, facing, read_place(at)[0])
        case ["cell", at]:
            cell, _ = read_place(at)
            label = later("Your card at {at}") if cell in board.cards else later("Cell {at}")
            return Target(tr(label, at=at), shape=Chart(board).square(cell, Paint(), 2, 6))
        case [kind, at]:
            chart, (cell, side) = Chart(board), read_place(at)
            centre = chart.towards(cell, side, 0.7 if cell in board.cards else 0.42)
            area = board.area_at(cell, side)
            label = later("The region at {at}") if area.land else later("The sea at {at}")
            label = later("Your ship at {at}") if kind == "ship" else label
            note = tr("Worth {value}", value=area.value)
            return Target(tr(label, at=at), note, Circle(*centre, chart.size * 0.3, Paint()))
    return Target(tap)


def cards_shown(position: Position) -> list[Target]:
    return [_tile(tile) for tile in sorted(position["display"])]


def _tile(tile: str) -> Target:
    label = f"{tile_in_words(tile)}, {tile}"
    face = drawing.icon(label, tiles([(tile, (_MIDDLE, _MIDDLE))], ICON))
    return Target(label, icon=face, look="face")


def _turned_card(board: Board, player: str, facing: str, cell: Cell) -> Target:
    """As on the board: where one number faces land, the others give way to it."""
    colour, ink, _ = LOOKS[board.seats.index(player)]
    land, face = board.land_sides(cell), list[Shape]([Rect(0, 0, ICON, ICON, Paint(colour))])
    for side, number in enumerate(board.box.facings[facing]):
        reach, size = (12, 56) if len(land) == 1 else (28, 36)
        x, y = (_MIDDLE + reach * towards for towards in TOWARDS[side])
        if side in land:
            face += [Circle(x, y, size * 0.55, Paint(WHITE)), Label(x, y, str(number), size, INK)]
        elif len(land) != 1:
            face.append(Label(x, y, str(number), size, ink))
    label = _turned(facing)
    return Target(label, icon=drawing.icon(label, face), look="face")


def _button(board: Board, player: str, do: str, berth: str = "") -> Target:
    label, piece, note = _BUTTONS[do]
    grande = GRANDE_MOVE if board.grande_of(player) else GRANDE_FROM_COURT
    label, price = tr(label), PRICES.get(do) or grande
    icon = drawing.icon(label, _piece(piece, board.seats.index(player))) if piece else None
    note = later("Costs {price}") if PRICES.get(do) else note
    worth = 0
    if berth:
        cell, side = read_place(berth)
        label, worth = f"{label}\xa0{_ARROWS[side]}", board.area_at(cell, side).value
        note = later("Costs {price}, earns {worth}") if note else later("Earns {worth}")
    return Target(label, note and tr(note, price=price, worth=worth), icon=icon)


def _piece(piece: str, seat: int) -> list[Shape]:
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
    }
    return shapes[piece]


def parts_for(
    rules: BaseRules, position: Position, question: Question, kept: Kept | None, choice: Choice
) -> list[Part]:
    if question.key == "power":
        return route(bid_walk(rules, position, question), choice.value)
    turn = flow.begin_turn(rules, position, question.player)
    actions = [action for action, _ in play_first_legal(turn, choice.value)[0].done]
    parts = [_income_later()] if actions[0] != INCOME and cap_may_bite(turn) else []
    if not parts:
        actions.remove(INCOME)
        play(turn, INCOME)
    for action in actions:
        wanted, alike = _after(turn, action), parts_of_kind(turn, action.do)
        alike = [part for part in alike if part.value == action.data()] or alike
        alike.sort(key=lambda part: len(part.taps))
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
