"""Random legal answers, for conformance runs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import cast

from pbem.engine import Choice, Json, Kept, Question
from pbem.games.el_grande.play import bidding, board, veto
from pbem.games.el_grande.play.asking import AngryKing, Disk
from pbem.games.el_grande.play.cards import ASKING, CARDS, on_offer
from pbem.games.el_grande.play.kinds import Actor, Card, Moves
from pbem.games.el_grande.play.position import Counts, Move, Placing, Position, Turn, WorkingCopy
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import COURT, PROVINCE, SCOREBOARDS


def sample(
    rules: BaseRules, position: Position, question: Question, kept: Kept, rng: Random
) -> Choice:
    player, round, key, _ = question
    step, held = position["steps"][0], position["players"][player]
    asking = ASKING.get(key)
    value: Json
    match key:
        case "power":
            taken = set(bidding.on_table(position).values())
            free = [c for c in bidding.known_hand(position, player, kept) if c not in taken]
            value = rng.sample(free, rng.randint(1, min(3, len(free))))
        case "turn":
            value = [_turn(rules, position, player, rng) for _ in range(1 + (rng.random() < 0.1))]
        case "place":
            value = _placing(position, player, held["took"], rng)
        case "veto":
            verb, name = rng.choice(question.parts).split(" ", 1)
            steps = len(veto.announced(rules, position, step)[-1])
            return veto.answer(round, verb, name, rng.randrange(steps) if verb == "veto" else 0)
        case _ if isinstance(asking, AngryKing):
            value = _some(asking.sources(position, player), asking.loses, rng)
        case _ if isinstance(asking, Disk):
            value = rng.choice(asking.options(position, step, player))
        case _:
            back = bidding.maybe_back(position, player, kept)
            value = rng.choice([c for c in bidding.played(position, player) if c not in back])
    return Choice(round, key, value)


def _turn(rules: BaseRules, position: Position, player: str, rng: Random) -> Turn:
    stack, name = rng.choice(list(on_offer(position).items()))
    by_number = position["cards"].count(name) > 1 or rng.random() < 0.2
    first = rng.choice(("special", "place"))
    turn = cast(Turn, {"card": stack if by_number else name, "first": first})
    work = WorkingCopy(rules, position)
    position = work.position
    limit = board.recruit_limit(position, player)
    if rng.random() < 0.3:
        turn["recruit"] = recruits = _recruits(position, player, limit, rng)
    else:
        recruits = board.from_province(position, player, limit)
    board.recruit(work, player, recruits)
    if first == "place":
        turn["place"] = placing = _placing(position, player, stack, rng)
        board.place(work, player, placing)
    actor, card = Actor(rules, position, player), CARDS[name]
    special = None if rng.random() < 0.1 else _special(actor, card, rng)
    turn["special"] = special or "no"
    if first == "special":
        if card.bears_on_placing and (steps := card.plan(actor, turn["special"])):
            card.perform(work, player, steps)
        placing = _placing(position, player, stack, rng)
        turn["place"] = "later" if rng.random() < 0.1 else placing
    return turn


def _special(actor: Actor, card: Card, rng: Random) -> Json:
    """A legal special, or something empty if the chosen form has none."""
    rules, position, player = actor
    if "removals" in card.takes:
        seats = rng.sample(rules.opponents(player), len(rules.seats) - 1)
        steps = card.next_steps(actor, [])
        each = ([step for step in steps if step["owner"] == seat] for seat in seats)
        return [rng.choice(theirs) for theirs in each if theirs]
    shape = rng.choice(card.takes)
    card = card.way(shape)
    if isinstance(card, Moves):
        return _moves(actor, card, rng)
    if shape == "yes" or shape != card.takes[-1]:
        return "yes"
    steps = card.next_steps(actor, [])
    match shape:
        case "placings":
            counts = _placing(position, player, card.extra, rng, [step["to"] for step in steps])
            return [Placing(count=number, to=area) for area, number in counts.items()]
        case "recruits":
            return _recruits(position, player, card.extra, rng)
        case "areas":
            return steps[0] if len(steps) == 1 else rng.sample(steps, len(steps))
        case "scoreboard":
            figures = rng.choice(SCOREBOARDS)
            steps = [step for step in steps if step["scoreboard"] == figures]
    return steps and rng.choice(steps)


def _moves(actor: Actor, card: Moves, rng: Random) -> list[Move]:
    total = _up_to(card.allowance.total, rng)
    moves: list[Move] = []
    while total and (movable := card.movable(actor, moves)):
        source, owner = rng.choice(list(movable))
        number = rng.randint(1, min(total, movable[source, owner]))
        target = rng.choice(card.destinations(actor.position, source))
        moves.append({"count": number, "owner": owner, "from": source, "to": target})
        total -= number
    return moves


def _recruits(position: Position, player: str, limit: int, rng: Random) -> Counts:
    number = _up_to(limit, rng)
    counts = board.from_province(position, player, number)
    return counts | _some(board.holdings(position, player), number - counts.get(PROVINCE, 0), rng)


def _placing(
    position: Position, player: str, limit: int, rng: Random, areas: Sequence[str] = ()
) -> Counts:
    number = _up_to(min(limit, board.count(position, player, COURT)), rng)
    return dict(Counter(rng.choices(areas or board.placing_areas(position), k=number)))


def _some(sources: Mapping[str, int], number: int, rng: Random) -> Counts:
    pool = list(Counter(sources).elements())
    return dict(Counter(rng.sample(pool, min(number, len(pool)))))


def _up_to(limit: int, rng: Random) -> int:
    """Mostly the limit itself, so that boards fill and provinces run dry as in real games."""
    return limit if rng.random() < 0.7 else rng.randint(0, limit)
