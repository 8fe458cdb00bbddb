"""Prompts: the lines that a player is asked for, in few enough words for a phone."""

from collections.abc import Iterator

from pbem.engine import Field, Prompt, Question
from pbem.engine.language import joined, later, tr
from pbem.games.common import power
from pbem.games.el_caballero.play import flow
from pbem.games.el_caballero.play.actions import INCOME, candidates, play, tried
from pbem.games.el_caballero.play.card_actions import grande_move
from pbem.games.el_caballero.play.notation import TURN_USAGE, around, spell, write_turn
from pbem.games.el_caballero.play.position import Position
from pbem.games.el_caballero.play.tile_actions import blocked, placements
from pbem.games.el_caballero.play.turn import Turn
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.setup.components import TWO_TILE_POWER, tile_name


def prompt(rules: BaseRules, position: Position, question: Question) -> Prompt:
    if question.key == "power":
        free = flow.free_power(position, question.player)
        field = power.field(rules, position["start"], free, rules.box.incomes)
        if TWO_TILE_POWER in free:
            two = tr("With card 9 you lay two tiles, not one.")
            field = field._replace(help=[*field.help, two])
        return Prompt(tr("choose a power card"), [field], request=tr("Please choose a power card."))
    turn = flow.begin_turn(rules, position, question.player)
    help = [_duty_and_means(turn), *_tile_help(turn), tr("You may also:"), *_action_help(turn)]
    example = write_turn(action for action, _ in _example(turn).done if action != INCOME)
    fields = [Field("turn", help, example)]
    return Prompt(tr("take a turn"), fields, request=tr("Please take a turn."))


def ahead(rules: BaseRules, position: Position, player: str) -> list[Field]:
    if not position["steps"]:
        return []
    fields = []
    if "power" in position["steps"] or player in flow.movers(position)[1:]:
        when = tr("Your turn, sent ahead: it is played when due, if it is legal then.")
        fallback = tr("Played if `turn` is illegal by then; `turn-3` and so on may follow.")
        fields = [Field("turn", [when, tr(TURN_USAGE)]), Field("turn-2", [fallback])]
    fields = [field._replace(optional=True) for field in fields]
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
    means = later("You may spend {total} (court {court} + income {income}).")
    full = later("A court holds {cap}: to lose none, spend first and write `income` later.")
    told = [
        tr("Lay two tiles.") if turn.tiles_due > 1 else tr("Lay one tile."),
        tr(means, total=total, court=turn.court, income=turn.income),
        tr(full, cap=cap) if total > cap else "",
    ]
    return joined(told)


def _tile_help(turn: Turn) -> Iterator[str]:
    """One place for each tile of the display, however many it has."""
    options = placements(turn.board, turn.player)
    if not options:
        yield tr(
            "No tile can be laid as the board stands, so none is owed; `pass` is a whole turn."
        )
        if turn.board.display:
            yield tr("If a card that you place or withdraw makes room for a tile, you must lay it.")
        return
    yield tr(
        "Spell a tile as it is to lie: north, east, south, west, each Land or Water (g gold, f "
        "fish)."
    )
    first = {tile_name(tile): (tile, spell(cell)) for cell, tile in reversed(options)}
    fits = [tr("{tile} at {at}", tile=tile, at=at) for _, (tile, at) in sorted(first.items())]
    told = later("One fit for each tile: {fits}.")
    if blocked(turn.board):
        told = later("No tile fits another, so one goes beside a card (C18), such as: {fits}.")
    yield tr(told, fits=joined(fits, "; "))


def _action_help(turn: Turn) -> Iterator[str]:
    """Each action with its price, but none for moving pieces that the player does not have."""
    board, player = turn.board, turn.player
    low, high = ("-".join(map(str, board.box.facings[f"N{n}"])) for n in (1, 5))
    yield tr(
        "`card 1,0 W4`: 4 faces west (clockwise {low} or {high}). "
        "Costs its land side's number (none: 1, use 1-4). At most one land side.",
        low=low,
        high=high,
    )
    yield tr("`raise 1,0 6` costs the difference. Two card actions a turn; no ties.")
    yield tr("`buy ship 1,0 N` (a card's water side) costs 2; two a turn.")
    if board.court_ships[player] or board.berths(player, taken=True):
        yield tr("`move ship 1,0 N to 2,3 E` or `launch ship`: 1. `recall ship`: free.")
    if any(board.cards[cell].castillo for cell in board.cards_of(player)):
        yield tr("`buy castillo 1,0` or `move castillo`: 1. Refunds its card if evicted.")
        yield tr("`withdraw 1,0` takes a card back, free; a castillo refunds it.")
    else:
        yield tr("`buy castillo 1,0`: 1. Refunds its card if evicted.")
        yield tr("`withdraw 1,0` takes a card back, free.")
    if board.box.edition.grandes:
        moves = later("`grande 1,0` puts your Grande on a card, for {price}.")
        if board.grande_of(player):
            moves = later("`grande 1,0` moves your Grande to a card, for {price}.")
        effect = tr(
            "That card may have several land sides, but is not raised or withdrawn. "
            "With a new card: `card 1,0 W4 grande`."
        )
        yield joined([tr(moves, price=grande_move(turn).price), effect])
    if board.spare_alcaldes(player):
        at = next((spell(*area.place) for area in board.unclaimed()), "0,0 E")
        yield tr("`alcalde {at}` claims an enclosed region, or sea (add a ship); costs 1.", at=at)
