"""Checking the invariants of a position that fits the schema."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from pbem.engine import Problem, listing
from pbem.games.el_caballero.play import flow
from pbem.games.el_caballero.play.notation import Place, around, spell
from pbem.games.el_caballero.play.position import Board, Position
from pbem.games.el_caballero.setup import components
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.setup.components import NO_TILE, SIDE_NAMES, SIDES, TERRAIN, WATER

# Cells have three digits, and play from within this reach cannot outgrow them.
_REACH = 500


def audit(rules: BaseRules, position: Position) -> list[Problem]:
    """The problems of the first stage that has any, since each stage relies on those before it."""
    if problems := list(_names(rules, position)):
        return problems
    board = rules.board(position)
    return (
        [*_tile_set(board, position), *_tiles(board)]
        or [*_cards(board), *_alcaldes(board), *_supplies(board)]
        or [*_courts(board), *_steps(rules, board, position), *_hands(rules, position)]
    )


def _names(rules: BaseRules, position: Position) -> Iterator[Problem]:
    if position["round"] not in rules.rounds():
        yield Problem(("round",), f"The rounds of this game are 1 to {rules.edition.last_round}.")
    paths: list[tuple[tuple[str, ...], str]] = [(("start",), position["start"])]
    for key, names in (("players", position["players"]), ("played", position["played"])):
        paths += [((key, name), name) for name in sorted(names)]
    for key, pieces in (("cards", position["cards"]), ("alcaldes", position.get("alcaldes", {}))):
        paths += [((key, at, "owner"), pieces[at]["owner"]) for at in sorted(pieces)]
    for path, name in paths:
        if name not in rules.seats:
            yield Problem(path, f"`{name:.40}` is not a player. Use {listing(rules.seats, 'or')}.")
    if absent := [seat for seat in rules.seats if seat not in position["players"]]:
        yield Problem(("players",), f"`players` lacks {listing(absent)}.")


def _tile_set(board: Board, position: Position) -> Iterator[Problem]:
    seen: Counter[str] = Counter()
    for key, items in (
        ("tiles", sorted(position["tiles"].items())),
        ("display", list(enumerate(position["display"]))),
    ):
        for at, tile in items:
            name = components.tile_name(tile)
            seen[name] += 1
            if seen[name] == (most := board.box.tiles.get(name, 0)) + 1:
                yield Problem(
                    (key, at),
                    f"The set has {_counted(most, 'tile')} like {tile}, but the board and the "
                    "display have more (C2). If your box differs, give it with `--components`.",
                )


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'s' * (count != 1)}"


def _tiles(board: Board) -> Iterator[Problem]:
    # A tile lands at most two cells from an earlier one, so play never breaks this bound.
    reach = _REACH + 2 * len(board.tiles)
    for cell, tile in sorted(board.tiles.items()):
        path = ("tiles", spell(cell))
        if max(map(abs, cell)) > reach:
            yield Problem(path, f"{spell(cell)} is too far out. Keep within {_REACH} of 0,0.")
        for side, edge in enumerate(board.touching(cell)):
            if edge not in (NO_TILE, tile[side]) and around(cell)[side] < cell:
                name = f"The {SIDE_NAMES[side]} edge of {tile} at {spell(cell)}"
                meets = f"meets {TERRAIN[edge]} on the tile at {spell(around(cell)[side])}"
                fault = f"{name} is {TERRAIN[tile[side]]}, but {meets}"
                yield Problem(path, f"{fault}; touching edges must match (C17).")


def _cards(board: Board) -> Iterator[Problem]:
    edition = board.box.edition
    cards: Counter[str] = Counter()
    grandes: Counter[str] = Counter()
    for cell, card in sorted(board.cards.items()):
        path, name = ("cards", spell(cell)), f"The card at {spell(cell)}"
        touching, land = board.touching(cell), board.land_sides(cell)
        cards[card.owner] += 1
        grandes[card.owner] += card.grande
        if cell in board.tiles:
            yield Problem(path, f"{spell(cell)} has both a tile and a card; a cell holds one.")
        elif touching == NO_TILE * 4:
            yield Problem(path, f"{name} touches no tile, and a card must (C19).")
        elif len(land) > 1 and not card.grande:
            sides = listing(SIDES[side] for side in land)
            yield Problem(path, f"{name} has land to the {sides}; one land side is allowed (C23).")
        elif not land and card.numbers[0] not in components.LOW_FACE:
            message = f"{name} has no land side, so it must show its low face, 1 to 4 (C20)."
            yield Problem((*path, "facing"), message)
        for side in sorted(card.ships):
            if touching[side] != WATER:
                message = f"{name} has a ship on side {SIDES[side]}, which touches no water (C24)."
                yield Problem((*path, "ships"), message)
        if cards[card.owner] == edition.cards + 1:
            yield Problem(path, f"{card.owner} has only {edition.cards} cards.")
        if card.grande and grandes[card.owner] > edition.grandes:
            message = f"{card.owner} has {_counted(edition.grandes, 'Grande')} in this game (C35)."
            yield Problem((*path, "grande"), message)


def _alcaldes(board: Board) -> Iterator[Problem]:
    most = board.box.edition.alcaldes
    placed: Counter[str] = Counter()
    claimed: set[Place] = set()
    for (cell, side), (owner, ship) in sorted(board.alcaldes.items()):
        path = ("alcaldes", spell(cell, side))
        placed[owner] += 1
        if placed[owner] > most:
            yield Problem(path, f"{owner} has {_counted(most, 'alcalde')} in this game (C35).")
            continue
        if cell not in board.tiles:
            yield Problem(path, f"There is no tile at {spell(cell)} for an alcalde (C41).")
            continue
        area = board.area(cell, side)
        name = f"The {area.kind} at {spell(cell, side)}"
        if not area.enclosed:
            yield Problem(path, f"{name} is not enclosed, so it takes no alcalde (C40).")
        elif area.place in claimed:
            yield Problem(path, f"{name} has another alcalde, and takes only one (C41).")
        elif ship and area.land:
            yield Problem((*path, "ship"), f"{name} is land, and takes no ship (C42).")
        claimed.add(area.place)


def _supplies(board: Board) -> Iterator[Problem]:
    edition = board.box.edition
    if board.ship_supply() < 0:
        fullest = max(board.seats, key=board.court_ships.__getitem__)
        path = ("players", fullest, "ships") if board.court_ships[fullest] else ("cards",)
        used = edition.ships - board.ship_supply()
        yield Problem(path, f"{used} ships are in use, but the game has {edition.ships} (C24).")
    if board.castillo_supply() < 0:
        used = edition.castillos - board.castillo_supply()
        message = f"{used} castillos are in use, but the game has {edition.castillos} (C26)."
        yield Problem(("cards",), message)


def _courts(board: Board) -> Iterator[Problem]:
    for seat in board.seats:
        if board.courts[seat] > board.cap(seat):
            why = f"{components.COURT_PER_CARD} for each card off the board (C6)"
            message = f"{seat}'s court holds at most {board.cap(seat)}: {why}."
            yield Problem(("players", seat, "court"), message)


def _steps(rules: BaseRules, board: Board, position: Position) -> Iterator[Problem]:
    steps, played = position["steps"], position["played"]
    if len(set(played.values())) < len(played):
        yield Problem(("played",), "Two players have played the same power card (C7).")
    if bool(board.tiles) == (steps[:1] == ["first-tile"]):
        yield Problem(("tiles",), "The board is empty until the step `first-tile`, and not after.")
    elif not board.tiles and not flow.plain_tiles(board):
        yield Problem(("display",), "No tile without gold or fish is left to begin with (C5).")
    if not steps:
        if position["round"] != rules.edition.last_round:
            yield Problem(("steps",), "`steps` is empty, but this is not the last round.")
    elif tuple(steps) == flow.OPENING[-len(steps) :]:
        if len(played) >= (len(rules.seats) if steps == ["power"] else 1):
            yield Problem(("played",), "These power cards are played before `steps` allows.")
        missing = flow.missing_tiles(board).size
        if steps[0] == "power" and missing:
            yield Problem(("display",), "The display must be full when a round opens (C10).")
        if steps[0] == "display" and not missing:
            yield Problem(("steps",), "No tile can be drawn, so take `display` out of `steps`.")
    elif len(played) < len(rules.seats):
        yield Problem(("played",), "Turns come only when everyone has played a power card (C9).")
    else:
        turns = [f"turn {seat}" for seat in flow.turn_order(position)]
        if steps != [turn for turn in turns if turn in steps]:
            message = f"`steps` must be the turns still to come, of [{', '.join(turns)}] (C9)."
            yield Problem(("steps",), message)


def _hands(rules: BaseRules, position: Position) -> Iterator[Problem]:
    played = position["played"]
    hands = {seat: position["players"][seat]["hand"] for seat in rules.seats}
    later = rules.edition.last_round - position["round"]
    for seat, hand in hands.items():
        path = ("players", seat, "hand")
        if played.get(seat) in hand:
            yield Problem(path, f"{seat} has played {played[seat]}, so it is not in hand (C7).")
        to_play = later + ("power" in position["steps"] and seat not in played)
        at_last = len(hand) - to_play + 1
        if not to_play or at_last >= len(rules.seats):
            continue
        rivals = [{*hands[other], played.get(other, 0)} for other in rules.seats if other != seat]
        if at_last <= _most_blocked(set(hand), rivals):
            yield Problem(
                path,
                f"{seat}'s hand is too short for {_counted(to_play, 'more round')}: it could come "
                f"to have no value that is free (C7). {to_play + len(rivals)} cards are enough.",
            )


def _most_blocked(hand: set[int], rivals: Sequence[Collection[int]]) -> int:
    """How many of a hand's values the other players could take in one round."""
    if not rivals:
        return 0
    first, rest = rivals[0], rivals[1:]
    taking = (1 + _most_blocked(hand - {card}, rest) for card in hand if card in first)
    return max(taking, default=_most_blocked(hand, rest))
