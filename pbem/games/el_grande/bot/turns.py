"""The bot's best turn with each card on offer, and what it expects each kind of card to do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from pbem.engine import Json
from pbem.games.el_grande.bot import pieces
from pbem.games.el_grande.bot.outlook import BySeat, Outlook, Sketch
from pbem.games.el_grande.bot.pieces import placed, placing
from pbem.games.el_grande.play import asking, kinds, scoring
from pbem.games.el_grande.play.cards import CARDS, KING, name_or_stack, on_offer
from pbem.games.el_grande.play.kinds import Actor, Card
from pbem.games.el_grande.play.position import Counts, Placing, Removal, Special, Turn
from pbem.games.el_grande.setup.components import CASTILLO, COURT, PROVINCE

# Cards that change what areas are worth and move no Caballero, so that placing can look ahead.
_SETTING_CARDS = (kinds.MovesKing, kinds.MovesGrande, kinds.LaysScoreboard)
# Cards for which it can pay to place afterwards. Placing can change which regions count the most.
_BEFORE_PLACING = (
    *(kinds.Moves, kinds.MovesOrPlaces, kinds.MovesKing, kinds.Recruits),
    *(scoring.ScoresByCount, asking.Eviction),
)
# A rival is sure to take a scoring card that is worth this much to them.
_TEMPTING = 6.0
# In points: a veto with a whole round of rivals to use it on, and a power card back in hand.
VETO = 2.0
_CARD_BACK = 0.8
# How often the region that a player likes best is scored in a secret scoring.
_NAMED_ONCE = 0.6


class RatedTurn(NamedTuple):
    worth: float
    stack: int
    order: Turn


class _Line(NamedTuple):
    """One way to play a card, with the sketch that it leads to."""

    sketch: Sketch
    first: str
    special: Special
    place: Counts


def best_turns(outlook: Outlook, sketch: Sketch, brings: int) -> list[RatedTurn]:
    """One turn for each card on offer, the best first."""
    offer = on_offer(outlook.position)
    found = [_turn(outlook, sketch, brings, stack, CARDS[card]) for stack, card in offer.items()]
    return sorted(found, key=lambda turn: (-turn.worth, -turn.stack))


def foreseen(outlook: Outlook, sketch: Sketch, rival: int, card: Card) -> tuple[float, float]:
    """What the rival's best use of a special action would gain them, and what it would gain us."""
    theirs = outlook.of(rival)
    uses = [[], *(_steps(theirs, sketch, card, use) for use in _specials(theirs, sketch, card))]
    worths = [theirs.worth(after(theirs, sketch, rival, card, steps)) for steps in uses]
    ours = outlook.worth(after(outlook, sketch, rival, card, uses[worths.index(max(worths))]))
    return max(worths) - worths[0], ours - outlook.worth(sketch)


def _turn(outlook: Outlook, sketch: Sketch, brings: int, stack: int, card: Card) -> RatedTurn:
    recruits = pieces.recruits(outlook, sketch, brings, stack)
    sketch = sketch.gathered(outlook.me, recruits, COURT)
    if card is KING:
        sketch = sketch.within(sketch.setting._replace(settled=True))
    # Of equal lines the first wins: placing first spares a wait if the action is vetoed.
    line = max(_lines(outlook, sketch, stack, card), key=lambda line: outlook.worth(line.sketch))
    order = cast(Turn, {"card": name_or_stack(outlook.position, stack)})
    if set(recruits) - {PROVINCE}:
        order["recruit"] = recruits
    order |= {"special": line.special, "place": line.place, "first": line.first}
    worth = outlook.worth(line.sketch)
    if not outlook.greedy:
        worth += _left_to_rivals(outlook, line.sketch, stack)
        if card.kept and outlook.rules.options["veto"] == "on":
            worth += VETO * min(1, outlook.rounds_left + len(outlook.to_come) / len(outlook.rivals))
    return RatedTurn(worth, stack, order)


def _lines(outlook: Outlook, sketch: Sketch, stack: int, card: Card) -> Iterator[_Line]:
    me, areas = outlook.me, sketch.placing_areas()
    plain = placing(outlook, sketch, stack, areas)
    declined = placed(outlook, sketch, plain)
    yield _Line(declined, "place", "yes" if card.kept else "no", plain)
    for special in _specials(outlook, declined, card):
        counts, steps = plain, _steps(outlook, declined, card, special)
        if isinstance(card, _SETTING_CARDS):
            counts = placing(outlook, after(outlook, sketch, me, card, steps), stack, areas)
        elif isinstance(card, scoring.Scoring) and not set(steps).isdisjoint(areas):
            counts = _placing_to_score(outlook, sketch, stack, card, steps)
        ready = declined if counts == plain else placed(outlook, sketch, counts)
        steps = steps if counts == plain else _steps(outlook, ready, card, special)
        yield _Line(after(outlook, ready, me, card, steps), "place", special, counts)
    if isinstance(card, _BEFORE_PLACING):
        for special in _specials(outlook, sketch, card):
            acted = after(outlook, sketch, me, card, _steps(outlook, sketch, card, special))
            counts = placing(outlook, acted, stack, acted.placing_areas())
            yield _Line(placed(outlook, acted, counts), "special", special, counts)


def _placing_to_score(
    outlook: Outlook, sketch: Sketch, stack: int, card: scoring.Scoring, scored: Sequence[str]
) -> Counts:
    def payout(area: str, counts: BySeat) -> float:
        firsts = card.firsts_only
        return outlook.payout(sketch.setting, area, counts, firsts=firsts) if area in scored else 0

    return placing(outlook, sketch, stack, sketch.placing_areas(), payout)


def _specials(outlook: Outlook, sketch: Sketch, card: Card) -> Iterator[Special]:
    """The legal specials that are worth weighing."""
    if "moves" in card.takes:
        yield from pieces.moves(outlook, sketch, card.allowance)
    if "placings" in card.takes:
        counts = placing(outlook, sketch, card.extra, [*sketch.open_regions(), CASTILLO])
        if counts:
            yield [Placing(count=number, to=area) for area, number in counts.items()]
    if "removals" in card.takes:
        if removals := list(_removals(outlook, sketch)):
            yield removals
    elif isinstance(card, kinds.OneArea | kinds.LaysScoreboard):
        yield from card.next_steps(Actor(outlook.rules, outlook.position, outlook.player), [])
    elif "yes" in card.takes and not card.kept:
        yield "yes"


def _removals(outlook: Outlook, sketch: Sketch) -> Iterator[Removal]:
    for rival in outlook.rivals:
        if held := sketch.holdings(rival):
            gains = {at: pieces.change(outlook, sketch, at, rival, -1) for at in held}
            sketch = sketch.moved(rival, 1, pieces.best(gains), PROVINCE)
            yield {"owner": outlook.seats[rival], "from": pieces.best(gains)}


def _steps(outlook: Outlook, sketch: Sketch, card: Card, special: Special) -> Sequence[Json]:
    if special != "yes":
        return special if isinstance(special, list) else [special]
    match card:
        case asking.AngryKing():
            return [outlook.seats[rival] for rival in outlook.rivals]
        case kinds.Recruits():
            return [{PROVINCE: min(card.extra, sketch.places[PROVINCE][outlook.me])}]
        case scoring.Scores():
            return card.may_score(outlook.rules, sketch.laid_over(outlook.position, outlook.seats))
    return [special]


def _left_to_rivals(outlook: Outlook, sketch: Sketch, taken: int) -> float:
    """The likely worth to the bot of the scoring cards that it leaves for later players."""
    total = 0.0
    for stack, name in on_offer(outlook.position).items():
        card = CARDS[name]
        if stack != taken and isinstance(card, scoring.Scoring) and outlook.to_come:
            theirs, ours = max(foreseen(outlook, sketch, rival, card) for rival in outlook.to_come)
            total += ours * min(1, theirs / _TEMPTING)
    return total


def after(
    outlook: Outlook, sketch: Sketch, actor: int, card: Card, steps: Sequence[Json]
) -> Sketch:
    """The sketch once these steps have happened, with the other players' likely pieces."""
    for step in steps:
        if isinstance(step, dict) and "count" in step:
            owner = outlook.seats.index(step["owner"]) if "owner" in step else actor
            sketch = sketch.moved(owner, step["count"], step.get("from", COURT), step["to"])
        elif isinstance(card, scoring.Scoring):
            firsts, counts = card.firsts_only, sketch.places[step]
            sketch = sketch.gaining(outlook.payout(sketch.setting, step, counts, firsts=firsts))
        else:
            sketch = _after_step(outlook, sketch, actor, card, step)
    return sketch


def _after_step(outlook: Outlook, sketch: Sketch, actor: int, card: Card, step: Json) -> Sketch:
    setting, seats = sketch.setting, outlook.seats
    match card:
        case kinds.MovesKing():
            return sketch.within(setting._replace(king=step))
        case kinds.MovesGrande():
            homes = (*setting.homes[:actor], step, *setting.homes[actor + 1 :])
            return sketch.within(setting._replace(homes=homes))
        case kinds.LaysScoreboard():
            figures = tuple(step["scoreboard"])
            others = [lying for lying in setting.scoreboards if lying[1] != figures]
            return sketch.within(setting._replace(scoreboards=(*others, (step["to"], figures))))
        case kinds.Recruits():
            return sketch.gathered(actor, step, COURT)
        case kinds.RemovesEach():
            return sketch.moved(seats.index(step["owner"]), 1, step["from"], PROVINCE)
        case asking.AngryKing():
            seat = seats.index(step)
            return sketch.gathered(seat, pieces.tribute(outlook.of(seat), sketch, card), PROVINCE)
        case asking.SecretScoring():
            ours = pieces.payouts(outlook, sketch)
            named = [pieces.payouts(outlook.of(seat), sketch) for seat in range(len(seats))]
            return sketch.gaining(_NAMED_ONCE * sum(ours[pieces.best(n)] for n in named))
        case asking.TakesBack():
            useful = outlook.rounds_left and not outlook.greedy
            return sketch.gaining(_CARD_BACK * outlook.weights[actor] if useful else 0)
    for seat in range(len(seats)):
        sketch = sketch if seat == actor else _hit(outlook, sketch, seat, card, step)
    return sketch


def _hit(outlook: Outlook, sketch: Sketch, seat: int, card: Card, step: Json) -> Sketch:
    """What a card that strikes every opponent does to one of them."""
    if isinstance(card, asking.Eviction):
        if not sketch.places[step][seat]:
            return sketch
        target = pieces.best(pieces.destinations(outlook.of(seat), sketch, step))
        return sketch.moved(seat, sketch.places[step][seat], step, target)
    if isinstance(card, kinds.Decay):
        return sketch.moved(seat, card.lost(sketch.places[COURT][seat]), COURT, PROVINCE)
    assert isinstance(card, asking.SecretRemoval), f"the bot knows no {type(card)}"
    return sketch.gathered(seat, pieces.removal(outlook.of(seat), sketch, card), PROVINCE)
