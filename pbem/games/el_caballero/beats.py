"""A step as beats to watch on the board."""

from collections.abc import Iterator, Sequence

from pbem.engine import Items, Json, Text
from pbem.engine.beats import Beat, Flight, Payout
from pbem.engine.language import later, tr
from pbem.engine.shapes import Paint, Rect, Shape
from pbem.games.common.drawing import INK, LOOKS, PAPER, WHITE, flag, off_board, tower
from pbem.games.el_caballero.picture import Chart, ship, tiles
from pbem.games.el_caballero.play import flow
from pbem.games.el_caballero.play.notation import NO_SIDE, Action, Cell, read_place
from pbem.games.el_caballero.play.scoring import Award
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.words import events


def beats(game: BaseRules, position: Json, given: Json) -> list[Beat]:
    after: Json
    after, happened = flow.apply(game, position, given)
    found = []
    # The last turn of a round leaves a position of the next.
    still = after | {key: position[key] for key in ("round", "steps", "played")}
    for kind, player, data in happened:
        if kind == "turn" and player:
            unpaid = {
                seat: held | {"score": position["players"][seat]["score"]}
                for seat, held in after["players"].items()
            }
            flights = _flights(Chart(game.board(after)), player, data["actions"])
            told = [Items(events.deeds(player, data))]
            found.append(Beat(player, told, still | {"players": unpaid}, player, [*flights]))
        elif kind == "scoring":
            chart, areas = Chart(game.board(after)), data["areas"]
            keys = [area["at"] for area in areas]
            payouts = [_payout(chart, area) for area in areas]
            nothing = [] if areas else [Text(tr("Nobody scores."))]
            found.append(Beat(tr("Scoring"), nothing, still, areas=keys, payouts=payouts))
    others = [event for event in happened if event.kind not in ("turn", "scoring", "round")]
    if rest := events.tell_briefly(others):
        found.append(Beat(tr("Round {round}", round=after["round"]), rest, after))
    return found


def _flights(chart: Chart, player: str, done: Sequence[Json]) -> Iterator[Flight]:
    seats, size = chart.board.seats, chart.size
    colour, away = LOOKS[seats.index(player)].colour, off_board(seats.index(player), len(seats))
    card = Rect(-size * 0.45, -size * 0.45, size * 0.9, size * 0.9, Paint(colour, INK), size / 10)
    pieces: dict[str, Shape] = {"card": card, "grande": flag(0, 0, size / 3, WHITE)}
    pieces |= {"ship": ship(0, 0, size / 3, colour), "castillo": tower(0, 0, size / 3, WHITE)}

    def spot(cell: Cell, side: int) -> tuple[float, float]:
        if cell[0] not in chart.xs or cell[1] not in chart.ys:
            return away
        return chart.centre(cell) if side == NO_SIDE else chart.towards(cell, side, 0.64)

    for action in (Action.from_data(step["action"]) for step in done):
        verb, _, piece = action.do.rpartition("-")
        here = spot(action.at, action.side)
        cover = [chart.square(action.at, Paint(PAPER))] if not verb and here != away else []
        if piece == "tile":
            yield Flight(tiles([(action.tile, (0, 0))], size), away, here, cover)
        elif verb == "move":
            yield Flight([pieces[piece]], here, spot(action.to, action.to_side))
        elif verb == "recall" or piece == "withdraw":
            yield Flight([pieces.get(piece, card)], here, away)
        elif piece in pieces:
            yield Flight([pieces[piece]], away, here, cover if piece == "card" else [])


def _payout(chart: Chart, scored: Json) -> Payout:
    area = chart.board.area(*read_place(scored["at"]))
    parts = events.value_parts(area.kind, area.size, area.bonus)
    title = later("Region of {parts}") if area.land else later("Sea of {parts}")
    awards = (Award(**award) for award in scored["awards"])
    paid = [(award.player, award.points, events.award_reason(award, area.kind)) for award in awards]
    return Payout(tr(title, parts=parts), chart.middle(area), paid)
