"""The El Grande bot: its answer to each question, and what it would send ahead by mail."""

from collections.abc import Iterator
from math import sqrt
from random import Random

from pbem.engine import Choice, Json, Kept, Question
from pbem.games.common import power
from pbem.games.el_grande.bot import bids, pieces
from pbem.games.el_grande.bot.outlook import Outlook
from pbem.games.el_grande.bot.pieces import placing
from pbem.games.el_grande.bot.turns import VETO, after, best_turns, foreseen
from pbem.games.el_grande.play import asking, bidding, board, veto
from pbem.games.el_grande.play.cards import ASKING, CARDS, on_offer
from pbem.games.el_grande.play.position import Position
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import BRINGS, CASTILLO, COURT, PROVINCE, SCORING_ROUNDS

# A turn is sent ahead only if it is within this many points of the best, for each scoring that
# counts: for a worse one it is better to be asked.
_NEARLY_AS_GOOD = 9.0
_USUALLY_PLACED = 3


def answer(
    rules: BaseRules,
    position: Position,
    question: Question,
    kept: Kept,
    rng: Random,
    greedy: bool = False,
) -> Choice:
    player, round, key, _ = question
    outlook = Outlook(rules, position, player, greedy=greedy)
    sketch, held, step = outlook.sketch, position["players"][player], position["steps"][0]
    asked = ASKING.get(key)
    value: Json
    match key:
        case "power":
            value = _bid(outlook, kept, bids.ranked(outlook, kept, rng))
        case "turn":
            value = [best_turns(outlook, sketch, BRINGS[held["power"]])[0].order]
        case "place":
            value = placing(outlook, sketch, held["took"], board.placing_areas(position))
        case "veto":
            return _veto(outlook)
        case _ if isinstance(asked, asking.TakesBack):
            value = bids.card_to_take_back(outlook, kept, rng)
        case _ if isinstance(asked, asking.Leaving):
            value = pieces.destination(outlook, asked.source(step), step.get("player"), rng)
        case _:
            value = _reply(outlook, key, rng)
    return Choice(round, key, value)


def abstain(position: Position, question: Question) -> Choice | None:
    step = position["steps"][0]
    return veto.answer(question.round, "allow", step["player"]) if step["do"] == "veto" else None


def plan(
    rules: BaseRules, position: Position, player: str, kept: Kept, rng: Random
) -> list[Choice]:
    """The choices to send ahead. Given the `rng` that `answer` gets, it bids as `answer` does."""
    held, round = position["players"][player], position["round"]
    if not position["cards"]:
        return []
    outlook, offer = Outlook(rules, position, player), on_offer(position).values()
    values: dict[str, Json] = {}
    if "power" not in held:
        values["power"] = _bid(outlook, kept, bids.ranked(outlook, kept, rng))
    values |= {card: _reply(outlook, card, rng) for card in offer}
    court, province = held[COURT], held[PROVINCE]
    if "took" not in held:
        recruits = min(province, BRINGS[held.get("power") or values["power"][0]])
        turns = best_turns(outlook, outlook.sketch, recruits)
        least = turns[0].worth - _NEARLY_AS_GOOD * outlook.stakes
        values["turn"] = [turn.order for turn in turns if turn.worth >= least]
        due = position["steps"][0] == {"do": "turn", "player": player}
        court = max(0, court + recruits - (turns[0].stack if due else _USUALLY_PLACED))
        province -= recruits
        if "power" in held and bidding.BACK in offer:
            values[bidding.BACK] = bids.card_to_take_back(outlook, kept, rng)
    if round in SCORING_ROUNDS:
        values["disk"] = pieces.destination(outlook, CASTILLO, None, rng)
    choices = [Choice(round, key, value) for key, value in values.items() if value]
    if following := power.next_round(rules, round):
        ranked = bids.ranked_ahead(outlook, kept, (court, province), rng)
        choices.append(Choice(following, "power", _bid(outlook, kept, ranked)))
    return [*choices, *_vetoes_ahead(outlook)]


def _bid(outlook: Outlook, kept: Kept, ranked: list[int]) -> list[int]:
    """A list as long as the seats, so that one card is free. A secret card comes only first."""
    secret = bidding.surely_back(outlook.position, outlook.player, kept)
    return [ranked[0], *(card for card in ranked[1:] if card not in secret)][: len(outlook.seats)]


def _reply(outlook: Outlook, card: str, rng: Random) -> Json:
    """The answer to a card whose question is the same whoever takes it; None for other cards."""
    match CARDS[card]:
        case asking.AngryKing() as king:
            return pieces.tribute(outlook, outlook.sketch, king)
        case asking.SecretScoring():
            return pieces.region_to_score(outlook, rng)
        case asking.SecretRemoval() as removal:
            return next(iter(pieces.removal(outlook, outlook.sketch, removal)), None)
    return None


def _veto(outlook: Outlook) -> Choice:
    """Stop the action where that saves most, if it saves more than the veto may save later."""
    position, sketch = outlook.position, outlook.sketch
    active, card, steps = veto.announced(outlook.rules, position, position["steps"][0])
    worths = [outlook.worth(sketch)]
    for each in steps:
        sketch = after(outlook, sketch, outlook.seats.index(active), CARDS[card], [each])
        worths.append(outlook.worth(sketch))
    stand = max(range(len(steps)), key=worths.__getitem__)
    if worths[stand] - worths[-1] > _veto_price(outlook) + 1e-6:
        return veto.answer(position["round"], "veto", active, stand)
    return veto.answer(position["round"], "allow", active)


def _veto_price(outlook: Outlook) -> float:
    """What the player's older veto may yet save, which grows with the turns it could stop."""
    position = outlook.position
    lapses = outlook.rules.veto_lapses(min(position["players"][outlook.player]["vetoes"]))
    chances = len(outlook.to_come) + len(outlook.rivals) * (lapses > position["round"])
    return 0.0 if outlook.greedy else VETO * sqrt(chances) / 2


def _vetoes_ahead(outlook: Outlook) -> Iterator[Choice]:
    """Veto a card that harms enough whoever takes it, and allow one that never would."""
    position = outlook.position
    if "vetoes" not in position["players"][outlook.player] or not outlook.to_come:
        return
    price = max(VETO, _veto_price(outlook))
    for card in dict.fromkeys(on_offer(position).values()):
        harms = [-foreseen(outlook, outlook.sketch, r, CARDS[card])[1] for r in outlook.to_come]
        if min(harms) > price:
            yield veto.answer(position["round"], "veto", card)
        elif max(harms) <= price and not CARDS[card].kept:
            yield veto.answer(position["round"], "allow", card)
