"""A position as tables: whole, or as one small grid for a letter."""

from itertools import groupby

from pbem.engine import Block, Fixed, Items, Kept, Table, Text, listing
from pbem.engine.language import joined, later, tr, trc
from pbem.games.el_grande.play import board
from pbem.games.el_grande.play.board import name_of
from pbem.games.el_grande.play.cards import on_offer, takers, title_of
from pbem.games.el_grande.play.position import Position
from pbem.games.el_grande.play.scoring import if_scored_now
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import AREAS, SCORING_ROUNDS
from pbem.games.el_grande.words.events import does, explained

# The grid's width, and the least that its labels get: the longest area, its values and the king.
_COLUMNS, _LABELS = 72, 28


def show(rules: BaseRules, position: Position) -> list[Block]:
    if position["king"] is None:
        return [Text(tr("The regions of the king and the Grandes are yet to be drawn."))]
    areas = [_area(rules, position, area) for area in AREAS]
    gains = if_scored_now(rules, position)
    players = [_player(position, seat, gains[seat]) for seat in rules.seats]
    stocks = tr("Court"), tr("Province"), trc("column", "Power"), tr("Hand")
    blocks: list[Block] = [
        Text(_state(position)),
        Table((tr("Area"), tr("Pays"), tr("Caballeros"), tr("Also there")), areas),
        Table((tr("Player"), trc("column", "Score"), tr("If scored"), *stocks), players),
    ]
    if notes := [note for seat in rules.seats for note in _notes(rules, position, seat)]:
        blocks.append(Items(notes))
    if position["cards"]:
        blocks.append(Table((tr("Stack"), tr("Card"), tr("What it does")), _cards(rules, position)))
    return blocks


def show_briefly(rules: BaseRules, position: Position) -> list[Block]:
    """A grid with a column for each player. The cards follow only while power cards are due."""
    if position["king"] is None:
        return show(rules, position)
    rows = [_area_row(rules, position, area) for area in AREAS] + _player_rows(rules, position)
    labels = max(_LABELS, *(len(row[0]) for row in rows))
    rows.insert(0, [tr("G: Grande"), *_headings(rules, _COLUMNS - labels)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [" ".join(map(str.ljust, row, (w + 1 for w in widths))).rstrip() for row in rows]
    if position["steps"]:
        lines.append(_next_scoring(position))
    if position["steps"][:1] != [{"do": "power"}]:
        return [Fixed(lines)]
    cards = [explained(rules, *card) for card in on_offer(position).items()]
    heading = Text(tr("The action cards, with how many each lets you place:"))
    return [Fixed(lines), heading, Items(cards)]


def tell_kept(kept: Kept) -> list[str]:
    said = later("You hold power card {card}, which you took back in secret in round {round}.")
    return [tr(said, card=card, round=secret.round) for secret, card in kept.items() if card]


def _headings(rules: BaseRules, columns: int) -> list[str]:
    """The players' names, cut to fit; numbered by seat if two would then look alike."""
    room = columns // len(rules.seats) - 2
    names = [seat if len(seat) <= room else f"{seat[: room - 1]}." for seat in rules.seats]
    if len(set(names)) == len(names):
        return names
    return [f"{n}.{seat}"[:room] for n, seat in enumerate(rules.seats, 1)]


def _area_row(rules: BaseRules, position: Position, area: str) -> list[str]:
    hidden = rules.hides(area)
    counts, homes = position["board"].get(area, {}), position["players"]
    cells = [
        "?" if hidden else f"{counts.get(seat, '-')}{' G' * (homes[seat]['home'] == area)}"
        for seat in rules.seats
    ]
    king = tr("KING") if area == position["king"] else ""
    return [joined([name_of(area), board.slashed(board.paying(position, area)), king]), *cells]


def _player_rows(rules: BaseRules, position: Position) -> list[list[str]]:
    players = [position["players"][seat] for seat in rules.seats]
    gains = if_scored_now(rules, position).values() if position["steps"] else ()
    rows = {
        tr("Court/province"): [f"{held['court']}/{held['province']}" for held in players],
        trc("column", "Score"): [str(held["score"]) for held in players],
        tr("If scored now"): [f"+{gain}" for gain in gains],
        tr("Power card (* has moved)"): [
            f"{held.get('power', '')}{'*' * ('took' in held)}" for held in players
        ],
        tr("Veto until round"): [
            str(rules.veto_lapses(max(held["vetoes"]))) if "vetoes" in held else ""
            for held in players
        ],
    }
    return [[label, *cells] for label, cells in rows.items() if any(cells)]


def _next_scoring(position: Position) -> str:
    round = next(round for round in SCORING_ROUNDS if round >= position["round"])
    return tr("The next general scoring follows round {round}.", round=round)


def _state(position: Position) -> str:
    king = tr("The king is in {king}.", king=name_of(board.king_region(position)))
    if not position["steps"]:
        return king
    turns = [step["player"] for step in position["steps"] if step["do"] == "turn"]
    order = later("Turns to come: {players}.") if turns else later("Start player: {player}.")
    order = tr(order, players=listing(turns), player=position["start"])
    return joined([king, order, _next_scoring(position)])


def _area(rules: BaseRules, position: Position, area: str) -> list[str | int]:
    counts = position["board"].get(area, {})
    present = sorted((seat for seat in rules.seats if seat in counts), key=lambda s: -counts[s])
    caballeros = ", ".join(f"{seat} {counts[seat]}" for seat in present) or "-"
    if rules.hides(area):
        caballeros = tr("(hidden)")
    also = [tr("KING")] if area == position["king"] else []
    at_home = (seat for seat in rules.seats if position["players"][seat]["home"] == area)
    also += [tr("Grande of {player}", player=seat) for seat in at_home]
    if area in position["scoreboards"]:
        also.append(tr("scoreboard"))
    return [name_of(area), board.slashed(board.paying(position, area)), caballeros, ", ".join(also)]


def _player(position: Position, seat: str, gain: int) -> list[str | int]:
    held = position["players"][seat]
    power, hand = str(held.get("power", "-")), _runs(held["hand"])
    return [seat, held["score"], f"+{gain}", held["court"], held["province"], power, hand]


def _runs(cards: list[int]) -> str:
    """`1-4, 6, 7, 9-13`."""
    parts: list[str] = []
    for _, group in groupby(enumerate(sorted(cards)), key=lambda pair: pair[1] - pair[0]):
        run = [str(card) for _, card in group]
        parts += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)


def _notes(rules: BaseRules, position: Position, seat: str) -> list[str]:
    held = position["players"][seat]
    veto = later("{player} holds a veto until the end of round {round}.")
    back = later("{player} also holds a power card taken back in secret: {cards}.")
    return [
        *(tr(veto, player=seat, round=rules.veto_lapses(r)) for r in held.get("vetoes", ())),
        *(tr(back, player=seat, cards=listing(e["among"], "or")) for e in held.get("returned", ())),
    ]


def _cards(rules: BaseRules, position: Position) -> list[list[str | int]]:
    taken = {n: tr("(taken by {player})", player=seat) for n, seat in takers(position).items()}
    return [
        [stack, title_of(card), taken.get(stack) or does(rules, card)]
        for stack, card in enumerate(position["cards"], 1)
    ]
