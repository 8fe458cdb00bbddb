"""Prompts: the lines that a player is asked for, in few enough words for a phone."""

from collections.abc import Iterator

from pbem.engine import Field, Prompt, Question
from pbem.games.common import power
from pbem.games.el_caballero.orders.phrase import TURN_USAGE
from pbem.games.el_caballero.play import flow
from pbem.games.el_caballero.play.actions import INCOME, candidates, play, tried
from pbem.games.el_caballero.play.card_actions import grande_move
from pbem.games.el_caballero.play.notation import around, spell
from pbem.games.el_caballero.play.position import Position
from pbem.games.el_caballero.play.tile_actions import blocked, placements
from pbem.games.el_caballero.play.turn import Turn
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.setup.components import TWO_TILE_POWER, tile_name

_NOTATION = (
    "Spell a tile as it is to lie: north, east, south, west, each Land or Water (g gold, f fish)."
)
_FALLBACK = "Played if `turn` is illegal by then; `turn-3` and so on may follow."


def prompt(rules: BaseRules, position: Position, question: Question) -> Prompt:
    if question.key == "power":
        free = flow.free_power(position, question.player)
        field = power.field(rules, position["start"], free, rules.box.incomes)
        if TWO_TILE_POWER in free:
            field = field._replace(help=[*field.help, "With card 9 you lay two tiles, not one."])
        return Prompt("choose a power card", [field])
    turn = flow.begin_turn(rules, position, question.player)
    help = [_duty_and_means(turn), *_tile_help(turn), "You may also:", *_action_help(turn)]
    written = "; ".join(str(action) for action, _ in _example(turn).done if action != INCOME)
    return Prompt("take a turn", [Field("turn", help, written or "pass")])


def ahead(rules: BaseRules, position: Position, player: str) -> list[Field]:
    if not position["steps"]:
        return []
    fields = []
    if "power" in position["steps"] or player in flow.movers(position)[1:]:
        help = ["Your turn, sent ahead: it is played when due, if it is legal then.", TURN_USAGE]
        fields = [Field("turn", help, optional=True), Field("turn-2", [_FALLBACK], optional=True)]
    return fields + power.next_field(rules, position["round"])


def _example(start: Turn) -> Turn:
    """A legal turn that lays what it must, and places a cheap card beside that if it can."""
    turn = start.copy()
    play(turn, INCOME)
    while turn.tiles_owed and (tiles := candidates(turn, "tile")):
        play(turn, tiles[0])
    last = turn.done[-1][0]
    for card in candidates(turn, "card") if last.tile and not turn.tiles_owed else ():
        if card.at in around(last.at) and turn.board.land_sides(card.at) and not card.grande:
            after = tried(turn, card)
            if after and not after.ties:
                return after
    return turn


def _duty_and_means(turn: Turn) -> str:
    cap, total = turn.board.cap(turn.player), turn.court + turn.income
    tiles = "two tiles" if turn.tiles_due > 1 else "one tile"
    means = f"Lay {tiles}. You may spend {total} (court {turn.court} + income {turn.income})."
    if total > cap:
        return f"{means} A court holds {cap}: to lose none, spend first and write `income` later."
    return means


def _tile_help(turn: Turn) -> Iterator[str]:
    """One place for each tile of the display, however many it has."""
    options = placements(turn.board, turn.player)
    if not options:
        yield "No tile can be laid as the board stands, so none is owed; `pass` is a whole turn."
        if turn.board.display:
            yield "If a card that you place or withdraw makes room for a tile, you must lay it."
        return
    yield _NOTATION
    first = {tile_name(tile): f"{tile} at {spell(cell)}" for cell, tile in reversed(options)}
    fits = "; ".join(first[tile] for tile in sorted(first))
    if blocked(turn.board):
        yield f"No tile fits another, so one goes beside a card (C18), such as: {fits}."
    else:
        yield f"One fit for each tile: {fits}."


def _action_help(turn: Turn) -> Iterator[str]:
    """Each action with its price, but none for moving pieces that the player does not have."""
    board, player = turn.board, turn.player
    low, high = ("-".join(map(str, board.box.facings[f"N{n}"])) for n in (1, 5))
    yield (
        f"`card 1,0 W4`: 4 faces west (clockwise {low} or {high}). Costs its land side's "
        "number (none: 1, use 1-4). At most one land side."
    )
    yield "`raise 1,0 6` costs the difference. Two card actions a turn; no ties."
    yield "`buy ship 1,0 N` (a card's water side) costs 2; two a turn."
    if board.court_ships[player] or board.berths(player, taken=True):
        yield "`move ship 1,0 N to 2,3 E` or `launch ship`: 1. `recall ship`: free."
    moving = any(board.cards[cell].castillo for cell in board.cards_of(player))
    yield f"`buy castillo 1,0`{' or `move castillo`' * moving}: 1. Refunds its card if evicted."
    yield f"`withdraw 1,0` takes a card back, free{'; a castillo refunds it' * moving}."
    if board.box.edition.grandes:
        moves = "moves your Grande to" if board.grande_of(player) else "puts your Grande on"
        yield (
            f"`grande 1,0` {moves} a card, for {grande_move(turn).price}. That card may "
            "have several land sides, but is not raised or withdrawn. "
            "With a new card: `card 1,0 W4 grande`."
        )
    if board.spare_alcaldes(player):
        place = next((spell(*area.place) for area in board.unclaimed()), "0,0 E")
        yield f"`alcalde {place}` claims an enclosed region, or sea (add a ship); costs 1."
