"""What each special action does, given the steps of it that stand."""

from collections import Counter
from itertools import groupby

from pbem.engine import Json
from pbem.games.el_grande import court, scoring
from pbem.games.el_grande.board import COURT, PROVINCE
from pbem.games.el_grande.cards import ALLOWANCES, TRIBUTE
from pbem.games.el_grande.draft import Draft


def perform(draft: Draft, player: str, card: str, steps: list[Json]) -> None:
    """Carry out steps from `specials.plan`. What needs more answers becomes the next to do."""
    if not steps:
        return
    match card:
        case _ if card in ALLOWANCES and "from" in steps[0]:
            _move(draft, player, steps)
        case "place-two-anywhere" | "own-from-region-or-two-anywhere":
            court.place(draft, player, Counter(step["to"] for step in steps))
        case "decay-all" | "decay-three":
            for seat in draft.rules.opponents(player):
                there = draft.players[seat][COURT]
                lose(draft, seat, {COURT: there if card == "decay-all" else min(TRIBUTE, there)})
        case "remove-one-each":
            for step in steps:
                lose(draft, step["owner"], {step["from"]: 1})
        case "angry-king":
            draft.do_next(*({"do": card, "player": seat} for seat in steps))
        case "secret-remove-two" | "secret-remove-all" | "secret-scoring" | "power-card-back":
            draft.do_next({"do": card, "player": player})
        case "eviction":
            draft.note("eviction", player, region=steps[0])
            draft.do_next({"do": card, "player": player, "region": steps[0]})
        case "scoreboard":
            _lay_scoreboard(draft, player, steps[0]["scoreboard"], steps[0]["to"])
        case "move-grande":
            draft.note("grande", player, source=draft.players[player]["home"], to=steps[0])
            draft.players[player]["home"] = steps[0]
        case "court-two":
            court.recruit(draft, player, steps[0])
        case "royal-adviser" | "king":
            draft.note("king", player, source=draft.position["king"], to=steps[0])
            draft.position["king"] = steps[0]
        case _:
            account = scoring.score(draft, steps, firsts_only=card == "score-firsts")
            scoring.report(draft, player, account)


def lose(draft: Draft, player: str, counts: court.Counts) -> None:
    """Send Caballeros back to the province."""
    counts = {place: number for place, number in counts.items() if number}
    for place, number in counts.items():
        draft.move(player, number, place, PROVINCE)
    draft.note("lose", player, counts=counts)


def _move(draft: Draft, player: str, steps: list[Json]) -> None:
    moves = [{**step, "count": len(list(alike))} for step, alike in groupby(steps)]
    for move in moves:
        draft.move(move["owner"], move["count"], move["from"], move["to"])
    draft.note("moves", player, moves=moves)


def _lay_scoreboard(draft: Draft, player: str, figures: list[int], area: str) -> None:
    lying = draft.position["scoreboards"]
    source = next((where for where in lying if lying[where] == figures), None)
    others = {where: lying[where] for where in lying if where != source}
    draft.position["scoreboards"] = {**others, area: list(figures)}
    draft.note("scoreboard", player, scoreboard=figures, source=source, to=area)
