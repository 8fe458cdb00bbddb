"""Events and the position in a few lines, for a letter, however large the board."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter

from pbem.engine import Block, Event, Items, Json, Table, Text, listing
from pbem.engine.names import quantity
from pbem.games.common import power
from pbem.games.el_caballero.play.notation import Action, spell
from pbem.games.el_caballero.play.position import Area, Board, Position
from pbem.games.el_caballero.play.scoring import awards, points
from pbem.games.el_caballero.setup.game import Game

_MOST_AREAS = 5
_PIECES = {
    "buy-ship": ("buys", "a ship"),
    "buy-castillo": ("buys", "a castillo"),
    "launch-ship": ("launches", "a ship"),
    "move-ship": ("moves", "a ship"),
    "move-castillo": ("moves", "a castillo"),
    "recall-ship": ("recalls", "a ship"),
    "grande": ("sets", "the Grande"),
    "alcalde": ("places", "an alcalde"),
}


def tell(events: Sequence[Event]) -> list[Block]:
    """One step's events. The power cards tell the order of play, and the board the display."""
    told = power.tell_briefly(events)
    after: list[Block] = []
    for event in events:
        data = event.data
        match event.kind:
            case "first-tile":
                after.append(Text(f"The first tile, {data['tile']}, goes to 0,0."))
            case "round":
                scoring = "; a scoring follows it" if data["scoring"] else ""
                after.append(Text(f"Round {data['round']} of {data['of']} begins{scoring}."))
            case "turn":
                after.append(Text(_turn(str(event.player), data)))
            case "scoring":
                after.append(Text(_scoring(data)))
    # A round that leaves no choice of power cards opens and reveals them in one step.
    return after + told


def _turn(player: str, data: Mapping[str, Json]) -> str:
    runs = groupby(_deeds(data["actions"]), key=itemgetter(0))
    did = ", ".join(f"{verb} {listing(what for _, what in run)}" for verb, run in runs) or "passes"
    fallback = ", by a fallback," if data["passed-over"] else ""
    evicted = [card for done in data["actions"] for card in done["removed"] if card["evicted"]]
    lost = listing(map(_lost, evicted))
    lapsed = " No tile could be laid." if data["lapsed"] else ""
    evictions = f" Evicted by a second land side: {lost}." if lost else ""
    return f"{player}{fallback} {did}.{evictions}{lapsed}"


def _lost(card: Json) -> str:
    effects = [f"its castillo refunds {card['refund']}"] if card["castillo"] else []
    if card["ships"]:
        ships = "its ship goes" if card["ships"] == 1 else f"its {card['ships']} ships go"
        effects.append(f"{ships} to {'court' if card['castillo'] else 'the supply'}")
    aside = f" ({listing(effects)})" if effects else ""
    return f"{card['owner']}'s card at {card['at']}{aside}"


def _deeds(done: Sequence[Json]) -> Iterator[tuple[str, str]]:
    """Each verb with its object and cell."""
    for step in done:
        action = Action.from_data(step["action"])
        at = spell(action.at, action.side)
        if action.do == "tile":
            yield "lays", f"{action.tile} at {at}"
        elif action.do == "card":
            card = "-and-".join(map(str, step["land"])) or "card"
            article = "an" if card.startswith("8") else "a"
            yield "places", f"{article} {card}{' with the Grande' * action.grande} at {at}"
        elif action.do == "raise":
            yield "raises", f"{at} to {action.number}"
        elif action.do == "withdraw":
            refund = sum(card["refund"] for card in step["removed"])
            yield "withdraws", f"the card at {at}" + f" (refund {refund})" * bool(refund)
        elif action.do in _PIECES:
            verb, piece = _PIECES[action.do]
            to = spell(action.to, action.to_side)
            yield verb, f"{piece} to {to}" if verb == "moves" else f"{piece} at {at}"


def _scoring(data: Mapping[str, Json]) -> str:
    at_sea: Counter[str] = Counter()
    for area in data["areas"]:
        for award in area["awards"] if area["kind"] == "sea" else ():
            at_sea[award["player"]] += award["points"]
    gains = ", ".join(
        f"{t['player']} {t['points'] - at_sea[t['player']]}+{at_sea[t['player']]}"
        for t in data["totals"]
    )
    ranking = sorted(data["totals"], key=lambda total: -total["score"])
    totals = ", ".join(f"{total['player']} {total['score']}" for total in ranking)
    return f"Round {data['round']} is scored (land+sea): {gains}. Totals: {totals}."


def show(game: Game, position: Position) -> list[Block]:
    """The players, the display and the best regions. The letter's picture has the grid."""
    board, round = game.board(position), position["round"]
    now = points(board)
    rows: list[list[str | int]] = [
        [seat, position["players"][seat]["score"], now[seat], board.courts[seat]]
        for seat in game.seats
    ]
    if not position["steps"]:
        return [Table(("Player", "Score", "Last scoring", "Court"), rows)]
    scoring = next(later for later in game.edition.scorings if later >= round)
    status = (
        f"Round {round} of {game.edition.last_round}; the next scoring follows round {scoring}. "
        f"Display: {', '.join(board.display) or 'empty'}."
    )
    blocks: list[Block] = [Text(status), Table(("Player", "Score", "Would score", "Court"), rows)]
    held = [area for area in board.areas() if awards(board, area)]
    held.sort(key=lambda area: -area.value * (2 if area.land else 1))
    lines = [_area(board, area) for area in held[:_MOST_AREAS]]
    if held[_MOST_AREAS:]:
        lines.append(f"And {len(held) - _MOST_AREAS} more; `status` has them all.")
    return [*blocks, Items(lines)] if lines else blocks


def _area(board: Board, area: Area) -> str:
    present = []
    for award in awards(board, area):
        held = quantity(award.amount, "ship") if award.why == "ships" else str(award.amount)
        present.append(f"{award.player} {'alcalde' if award.why == 'alcalde' else held}")
    name = f"{area.kind.capitalize()} {spell(*area.place)}"
    return f"{name}, value {area.value}: {', '.join(present)}."
