"""The position as text: whole, with the board in plain letters, or in a few lines for a letter."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pbem.engine import Block, Fixed, Items, Table, Text, fold
from pbem.engine.language import joined, later, tr, trc, trn
from pbem.games.el_caballero.play import flow
from pbem.games.el_caballero.play.notation import Cell, Place, counted, spell
from pbem.games.el_caballero.play.position import Board, CaballeroCard, Position, RegionOrSea
from pbem.games.el_caballero.play.scoring import awards, points
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.setup.components import FISH, GOLD, LAND
from pbem.games.el_caballero.words.events import award_reason, value_parts

_MOST_AREAS = 5


def show(rules: BaseRules, position: Position) -> list[Block]:
    board = rules.board(position)
    return [
        Text(_status(rules, position)),
        *_grid(board),
        Text(joined([_display(board), supplies(board)])),
        _players(board, position),
        _hands(board, position),
        *([_areas(board, land=True), _areas(board, land=False)] if board.tiles else []),
    ]


def supply(board: Board) -> str:
    ships = counted(board.ship_supply(), "ship")
    castillos = counted(board.castillo_supply(), "castillo")
    return tr("Supply: {ships}, {castillos}.", ships=ships, castillos=castillos)


def supplies(board: Board) -> str:
    return joined([tr("Stack: {tiles}.", tiles=counted(len(board.stack()), "tile")), supply(board)])


def _display(board: Board) -> str:
    return tr("Display: {tiles}.", tiles=", ".join(board.display) or trc("display", "empty"))


def _round(rules: BaseRules, round: int) -> str:
    scoring = next(after for after in rules.edition.scorings if after >= round)
    told = later("Round {round} of {rounds}; the next scoring follows round {scoring}.")
    if scoring == round:
        told = later("Round {round} of {rounds}; the next scoring follows this round.")
    return tr(told, round=round, rounds=rules.edition.last_round, scoring=scoring)


def _status(rules: BaseRules, position: Position) -> str:
    if not position["steps"]:
        return tr("The game is over, after {rounds} rounds.", rounds=position["round"])
    stage = tr("Power cards come next; {player} is the start player.", player=position["start"])
    if movers := flow.movers(position):
        stage = tr("Still to move: {players}.", players=", ".join(movers))
    return joined([_round(rules, position["round"]), stage])


def _grid(board: Board) -> Iterator[Block]:
    if not board.tiles:
        yield Text(tr("The first tile is not drawn yet."))
        return
    bands = draw(board)
    for number, band in enumerate(bands, 1):
        if len(bands) > 1:
            part = later("The board from west to east, part {number} of {parts}:")
            if number > 1:
                part = later(
                    "The board from west to east, part {number} of {parts}; its first column "
                    "repeats the last one above:"
                )
            yield Text(tr(part, number=number, parts=len(bands)))
        yield Fixed(band)
    yield Text(" ".join(legend(board)))


def _players(board: Board, position: Position, columns: int = 5) -> Table:
    now = points(board)
    rows: list[list[str | int]] = []
    for seat in board.seats:
        score, pieces = position["players"][seat]["score"], off_board(board, seat).values()
        rows.append([seat, score, now[seat], board.courts[seat], ", ".join(filter(None, pieces))])
    scoring = tr("Would score") if position["steps"] else tr("Last scoring")
    head = tr("Player"), tr("Score"), scoring, tr("Court"), tr("Off the board")
    return Table(head[:columns], [row[:columns] for row in rows])


def off_board(board: Board, seat: str) -> dict[str, str]:
    """A player's pieces that are off the board, in words, by kind. Only cards are named if none."""
    ships, alcaldes = board.court_ships[seat], board.spare_alcaldes(seat)
    return {
        "cards": counted(board.spare_cards(seat), "card"),
        "ships": counted(ships, "ship") if ships else "",
        "grande": tr("Grande") if board.box.edition.grandes and not board.grande_of(seat) else "",
        "alcaldes": trn("{count} alcalde", "{count} alcaldes", alcaldes) if alcaldes else "",
    }


def _hands(board: Board, position: Position) -> Table:
    rows = []
    for seat in board.seats:
        card = position["played"].get(seat)
        played = card and tr("{card} (income {income})", card=card, income=board.box.incomes[card])
        hand = " ".join(map(str, sorted(position["players"][seat]["hand"])))
        rows.append([seat, played or "-", hand or "-"])
    return Table((tr("Player"), tr("Power card"), tr("In hand")), rows)


def _areas(board: Board, *, land: bool) -> Block:
    letters = region_letters(board)
    rows: list[list[str | int]] = []
    for area in board.areas():
        if area.land != land:
            continue
        paid = awards(board, area)
        place = board.alcalde_in(area) or area.place
        present = [
            f"{award.player} {award.amount}"
            if land and award.why != "alcalde"
            else f"{award.player}: {award_reason(award, area.kind)}"
            for award in paid
        ]
        at = spell(*place)
        name = tr("{letter} at {at}", letter=letters[area.place], at=at) if land else at
        parts = value_parts(area.kind, area.size, area.bonus)
        parts = tr("{parts}, enclosed", parts=parts) if area.enclosed else parts
        gains = ", ".join(f"{award.player} {award.points}" for award in paid if award.points)
        rows.append([name, area.value, parts, ", ".join(present) or "-", gains or "-"])
    if not rows:
        return Text(tr("There is no region yet.") if land else tr("There is no sea yet."))
    kind, present_head = (tr("Region"), tr("Strengths")) if land else (tr("Sea"), tr("Ships"))
    return Table((kind, tr("Value"), tr("Made of"), present_head, tr("Would score")), rows)


def show_briefly(rules: BaseRules, position: Position) -> list[Block]:
    """The players, the display and the best regions. The letter's picture has the grid."""
    board = rules.board(position)
    if not position["steps"]:
        return [_players(board, position, columns=4)]
    state = Text(joined([_round(rules, position["round"]), _display(board)]))
    blocks: list[Block] = [state, _players(board, position, columns=4)]
    held = [area for area in board.areas() if awards(board, area)]
    held.sort(key=lambda area: -area.value * (2 if area.land else 1))
    lines = [_area_briefly(board, area) for area in held[:_MOST_AREAS]]
    if held[_MOST_AREAS:]:
        lines.append(tr("And {count} more; `status` has them all.", count=len(held) - _MOST_AREAS))
    return [*blocks, Items(lines)] if lines else blocks


def _area_briefly(board: Board, area: RegionOrSea) -> str:
    present = []
    for award in awards(board, area):
        held = counted(award.amount, "ship") if award.why == "ships" else str(award.amount)
        present.append(joined([award.player, tr("alcalde") if award.why == "alcalde" else held]))
    region = later("Region {at}, value {value}: {who}.")
    sea = later("Sea {at}, value {value}: {who}.")
    who = joined(present, ", ")
    return tr(region if area.land else sea, at=spell(*area.place), value=area.value, who=who)


_PAGE = 80
_WIDTH = 7
_BONUS = {GOLD: later("gold"), FISH: later("fish")}
# A cell's three lines.
Lines = tuple[str, str, str]


def marks(seats: Sequence[str]) -> dict[str, str]:
    """A distinct mark of up to three ASCII characters for each seat."""
    short = {seat: "".join(filter(str.isascii, fold(seat)))[:3] for seat in seats}
    if all(short.values()) and len(set(short.values())) == len(seats):
        return short
    return {seat: f"{short[seat][:2] or 'p'}{number}" for number, seat in enumerate(seats, 1)}


def region_letters(board: Board) -> dict[Place, str]:
    """A, B and on to AA for the regions, by their place."""
    regions = (area for area in board.areas() if area.land)
    return {
        area.place: (chr(64 + index // 26) if index > 25 else "") + chr(65 + index % 26)
        for index, area in enumerate(regions)
    }


def draw(board: Board) -> list[list[str]]:
    """The grid, in bands from west to east that fit the page. Empty rows and columns are cut."""
    owners, letters = marks(board.seats), region_letters(board)
    drawn = {cell: _free(cell) for cell in board.free_cells()}
    drawn |= {cell: _tile(board, cell, letters) for cell in board.tiles}
    drawn |= {cell: _card(card, owners[card.owner]) for cell, card in board.cards.items()}
    columns = sorted({x for x, _ in drawn})
    margin = max(len(f"y={y}") for _, y in drawn)
    fit = (_PAGE - margin) // (_WIDTH + 1)
    if len(columns) <= fit:
        return [list(_band(drawn, columns, margin))]
    # Each band repeats the last column of the one before, so that every seam can be seen whole.
    bands = -(-(len(columns) - 1) // (fit - 1))
    step = -(-(len(columns) - 1) // bands)
    starts = range(0, len(columns) - 1, step)
    return [list(_band(drawn, columns[at : at + step + 1], margin)) for at in starts]


def _band(drawn: Mapping[Cell, Lines], columns: Sequence[int], margin: int) -> Iterator[str]:
    def line(label: str, parts: Iterable[str]) -> str:
        return " ".join([label.ljust(margin), *(part.center(_WIDTH) for part in parts)]).rstrip()

    yield line("", (f"x={x}" for x in columns))
    for y in sorted({y for x, y in drawn if x in columns}, reverse=True):
        row = [drawn.get((x, y), ("", "", "")) for x in columns]
        lines = [line(f"y={y}" if i == 1 else "", (cell[i] for cell in row)) for i in range(3)]
        yield from filter(None, lines)


def _free(cell: Cell) -> Lines:
    return "", spell(cell) if len(spell(cell)) <= _WIDTH else ".", ""


def _tile(board: Board, cell: Cell, letters: Mapping[Place, str]) -> Lines:
    tile = board.tiles[cell]
    edges = ["#" if edge == LAND else "~" for edge in tile[:4]]
    middles = list(edges)
    for side in range(4):
        if alcalde := board.alcaldes.get((cell, side)):
            middles[side] = "&" if alcalde.ship else "@"
    north, south = (f"+{edges[side] * 2}{middles[side]}{edges[side] * 2}+" for side in (0, 2))
    letter = letters[board.area(cell, tile.index(LAND)).place] if LAND in tile else ""
    bonus = tr(_BONUS[tile[4:]]) if tile[4:] else ""
    return letter + north[len(letter) :], f"{middles[3]}{bonus:>5.5}{middles[1]}", south


def _card(card: CaballeroCard, mark: str) -> Lines:
    north, east, south, west = card.numbers
    ships = ["*" if side in card.ships else "" for side in range(4)]
    return (
        f".--{north}{ships[0] or '-'}-.",
        f"{west}{ships[3]:1}{mark:^3}{ships[1]:1}{east}",
        f"'{'C' if card.castillo else '-'}-{south}{ships[2] or '-'}{'G' if card.grande else '-'}'",
    )


def legend(board: Board) -> Iterator[str]:
    yield tr("Tile: # land, ~ water, and in the corner the letter of its region.")
    if board.box.edition.grandes:
        yield tr("Card: its owner and numbers, * a ship on that side, C a castillo, G the Grande.")
    else:
        yield tr("Card: its owner and numbers, * a ship on that side, C a castillo.")
    if board.alcaldes:
        yield tr("On a tile's edge: @ an alcalde, & an alcalde with a ship.")
    yield tr("An empty cell that touches a tile shows its x,y. North is up.")
    short = {seat: mark for seat, mark in marks(board.seats).items() if mark != seat}
    if owners := [tr("{mark} is {player}", mark=short[seat], player=seat) for seat in short]:
        yield tr("Owners: {owners}.", owners=joined(owners, ", "))
