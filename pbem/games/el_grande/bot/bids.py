"""The bot's power cards: it weighs an early pick of action cards against recruits."""

from random import Random

from pbem.engine import Kept
from pbem.games.el_grande.bot.outlook import Outlook, added
from pbem.games.el_grande.bot.turns import best_turns
from pbem.games.el_grande.play import bidding
from pbem.games.el_grande.setup.components import BRINGS, CABALLEROS, COURT, PROVINCE

_MOST_PLACED = 5
# For each stack, the chance that its card outlasts one rival's pick.
_OUTLASTS = {1: 0.8, 2: 0.88, 3: 0.75, 4: 0.75, 5: 0.5}
# For each scoring that counts: the usual worth of each stack's action, for cards not yet seen; a
# Caballero placed; and having the highest card, or one more Caballero's worth, for a later round.
_USUAL = {1: 2.6, 2: 1.2, 3: 1.2, 4: 1.0, 5: 0.6}
_PLACED = 1.9
_HIGH_CARD = 0.7
_LOW_CARD = 0.08
# The spread, in points, of the whims that keep sealed bids from being foreseen.
_WHIM = 0.3


def ranked(outlook: Outlook, kept: Kept, rng: Random) -> list[int]:
    """The cards that the player can play in this round, the most wanted first."""
    position, me, sketch = outlook.position, outlook.me, outlook.sketch
    table = bidding.on_table(position).values()
    hand = [c for c in bidding.known_hand(position, outlook.player, kept) if c not in table]
    court, province = sketch.places[COURT][me], sketch.places[PROVINCE][me]
    if outlook.greedy:
        # The first pick that still leaves enough in court to place the most.
        most = {card: min(_MOST_PLACED, court + min(province, BRINGS[card])) for card in hand}
        return sorted(hand, key=lambda card: (most[card], card), reverse=True)
    # The worth of each stack's best turn, if the court had Caballeros to spare.
    courts = added(sketch.places[COURT], me, CABALLEROS)
    rich = sketch._replace(places={**sketch.places, COURT: courts})
    gains = {turn.stack: turn.worth for turn in best_turns(outlook, rich, 0)}
    return _ranked(outlook, hand, gains, (court, province), 0, rng)


def ranked_ahead(outlook: Outlook, kept: Kept, supply: tuple[int, int], rng: Random) -> list[int]:
    """The ranked cards for the next round. `supply` is the court and province expected by then."""
    gains = {stack: (_USUAL[stack] + _PLACED * stack) * outlook.stakes for stack in _USUAL}
    hand = bidding.known_hand(outlook.position, outlook.player, kept)
    return _ranked(outlook, hand, gains, supply, 1, rng)


def card_to_take_back(outlook: Outlook, kept: Kept, rng: Random) -> int | None:
    """Mostly the highest card, or the lowest when the court is short. None if there is none."""
    position, player = outlook.position, outlook.player
    back = bidding.surely_back(position, player, kept)
    played = [card for card in bidding.played(position, player) if card not in back]
    if not played:
        return None
    held = position["players"][player]
    short = held[COURT] < 2 and held[PROVINCE] > _MOST_PLACED
    return min(played) if not outlook.greedy and rng.random() < 0.15 + 0.4 * short else max(played)


def _ranked(
    outlook: Outlook,
    hand: list[int],
    gains: dict[int, float],
    supply: tuple[int, int],
    rounds_off: int,
    rng: Random,
) -> list[int]:
    turns_after, stakes = outlook.rounds_left - rounds_off, outlook.stakes
    worths = {}
    for card in hand:
        court = supply[0] + min(supply[1], BRINGS[card])
        options = {
            stack: gain
            - _PLACED * stakes * max(0, stack - court)
            + outlook.court_worth(max(0, court - stack), turns_after)
            for stack, gain in gains.items()
        }
        earlier = _earlier(outlook, card, rounds_off)
        worth = _pick_worth(options, earlier) + rng.gauss(0, _WHIM)
        for_later = _HIGH_CARD * (card / len(BRINGS)) ** 2 + _LOW_CARD * BRINGS[card]
        worths[card] = worth - for_later * stakes * min(1, turns_after / 3)
    return sorted(hand, key=worths.__getitem__, reverse=True)


def _earlier(outlook: Outlook, card: int, rounds_off: int) -> float:
    """How many rivals can be expected to play a higher card."""
    total = 0.0
    for rival in outlook.rivals:
        held = outlook.position["players"][outlook.seats[rival]]
        cards = [held["power"]] if "power" in held and not rounds_off else held["hand"]
        total += sum(other > card for other in cards) / max(1, len(cards))
    return total


def _pick_worth(options: dict[int, float], earlier: float) -> float:
    """The worth of the best card that is left when this many have picked."""
    *better, worst = sorted(options, key=options.__getitem__, reverse=True)
    total, all_gone = 0.0, 1.0
    for stack in better:
        left = _OUTLASTS[stack] ** earlier
        total += all_gone * left * options[stack]
        all_gone *= 1 - left
    return total + all_gone * options[worst]
