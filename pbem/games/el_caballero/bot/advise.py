"""The bot's answers. A turn comes from a beam search over ideas, played by the rules.

A power card is chosen for its income, its place in the turn order, and what it leaves for later.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import log
from random import Random
from typing import NamedTuple

from pbem.engine import Ask, Choice, Illegal, Kept, Question
from pbem.games.common.power import next_round
from pbem.games.el_caballero.bot.ideas import CardIdeas, Idea, TileIdeas
from pbem.games.el_caballero.bot.outlook import Appraisal, look_ahead
from pbem.games.el_caballero.play import flow
from pbem.games.el_caballero.play.actions import INCOME, finish, play
from pbem.games.el_caballero.play.notation import Action, Cell
from pbem.games.el_caballero.play.position import Position
from pbem.games.el_caballero.play.turn import LIMITS, Turn
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.setup.components import TWO_TILE_POWER, tile_name

# The turns in progress that are kept after each step, and the ideas that are played from them.
WIDTHS = (8, 5, 4, 3, 2, 2, 2, 1, 1, 1)
TILE_TRIES = 14
TRIES = 3
# The ideas that are also tried before the tile, each with a search that is narrower by NARROW.
OPENERS = 2
NARROW = 4
# An idea that seems to lose more points than this is not played.
HOPELESS = -2.0
# In a last turn caballeros will be worth nothing, but one idea may spend what two could use.
# So it is searched at two prices.
THRIFT, LAVISH = 0.6, 0.05
# In points for each action, so that the shortest of equal turns is played.
PER_ACTION = 0.001
FALLBACKS = 4

# The sets of actions that have been played, so that no other order of them is.
Seen = set[frozenset[Action]]


class Variation(NamedTuple):
    """A turn in progress. `promise` includes what the rest of the turn may add."""

    promise: float
    now: Appraisal


def advise(
    rules: BaseRules, position: Position, question: Question, kept: Kept, rng: Random
) -> Choice:
    player, round = question.player, question.round
    if question.key == "power":
        return Choice(round, "power", bid(rules, position, player, round, rng))
    return _choice(round, best_turns(rules, position, player, rng)[:1])


def plan(
    rules: BaseRules, position: Position, player: str, kept: Kept, rng: Random
) -> list[Choice]:
    """The choices to send ahead: the next bid, and fallback turns that use different tiles.

    No turn is sent ahead in a scoring round, where it pays to see what the others have done.
    """
    round, need = position["round"], flow.need(rules, position)
    if need is None:
        return []
    if player not in position["played"]:
        if isinstance(need, Ask) and any(question.player == player for question in need.questions):
            return []
        return [Choice(round, "power", bid(rules, position, player, round, rng))]
    choices = []
    if player in flow.movers(position)[1:] and round not in rules.edition.scorings:
        turns: dict[tuple[str, ...], Turn] = {}
        for turn in best_turns(rules, position, player, rng):
            turns.setdefault(tuple(tile_name(a.tile) for a, _ in turn.done if a.tile), turn)
        choices.append(_choice(round, list(turns.values())[:FALLBACKS]))
    if following := next_round(rules, round):
        choices.append(Choice(following, "power", bid(rules, position, player, following, rng)))
    return choices


def _choice(round: int, turns: Sequence[Turn]) -> Choice:
    """Income that comes first is left unwritten, as people do (C15)."""
    written = (turn.done[turn.done[0][0] == INCOME :] for turn in turns)
    return Choice(round, "turn", [[action.data() for action, _ in done] for done in written])


def best_turns(rules: BaseRules, position: Position, player: str, rng: Random) -> list[Turn]:
    """Whole legal turns on the board as it stands, the best first: at least one."""
    start = flow.begin_turn(rules, position, player)
    outlook = look_ahead(rules, position, start.board, player)
    _take_income_that_fits(start)
    first = Appraisal(start, outlook)
    outlook.price = outlook.caballero or THRIFT
    whole = list(_search(first, 1, rng))
    for line in _extend(first, _spending(first), OPENERS, set(), rng):
        whole += _search(line.now, NARROW, rng)
    if not outlook.caballero:
        outlook.price = LAVISH
        whole += _search(first, NARROW, rng)
    whole.sort(key=lambda now: PER_ACTION * len(now.turn.done) - now.total)
    turns = [now.turn for now in whole]
    for turn in turns:
        if turn.may("income"):
            play(turn, INCOME)
    return turns


def _search(first: Appraisal, narrow: int, rng: Random) -> Iterator[Appraisal]:
    """Ways to finish a turn: any tile that is owed, and then the spending."""
    if _may_end(first.turn):
        yield first
    beam = [first]
    seen: Seen = set()
    for width in WIDTHS[:1] * (first.turn.tiles_owed - 1) + WIDTHS:
        lines: list[Variation] = []
        for now in beam:
            tiles = TileIdeas(now).tiles() if now.turn.tiles_owed else []
            tries = max(TRIES, TILE_TRIES // narrow // len(beam)) if tiles else TRIES
            lines += _extend(now, tiles or _spending(now), tries, seen, rng)
        yield from (line.now for line in lines if _may_end(line.now.turn))
        lines.sort(key=lambda line: -line.promise)
        beam = [line.now for line in lines[: max(1, width // narrow)]]


def _spending(now: Appraisal) -> list[Idea]:
    ideas = CardIdeas(now)
    return [idea for idea in ideas.pieces() + ideas.cards() if idea.gain > HOPELESS]


def _extend(
    now: Appraisal, ideas: list[Idea], tries: int, seen: Seen, rng: Random
) -> Iterator[Variation]:
    """The lines that follow from the best few ideas that are legal and lead somewhere new."""
    done = frozenset(action for action, _ in now.turn.done)
    tried: set[tuple[float, Cell]] = set()
    for idea in sorted(ideas, key=lambda idea: rng.random() / 100 - idea.gain):
        if len(tried) == tries:
            return
        # Ideas with one gain and one cell differ in nothing that the estimate can see.
        like, outcome = (idea.gain, idea.actions[-1].at), done.union(idea.actions)
        if like in tried or outcome in seen or not (turn := _played(now.turn, idea)):
            continue
        tried.add(like)
        seen.add(outcome)
        after = Appraisal(turn, now.outlook, now.survey)
        thrift = (now.outlook.price - now.outlook.caballero) * turn.court
        yield Variation(after.total + idea.hope + thrift, after)


def _played(before: Turn, idea: Idea) -> Turn | None:
    turn = before.copy()
    try:
        for action in idea.actions:
            play(turn, action)
            _take_income_that_fits(turn)
    except Illegal:
        return None
    return None if turn.ties else turn


def _take_income_that_fits(turn: Turn) -> None:
    if turn.may("income") and turn.court + turn.income <= turn.board.cap(turn.player):
        play(turn, INCOME)


def _may_end(turn: Turn) -> bool:
    try:
        finish(turn)
    except Illegal:
        return False
    return True


# In points: a caballero of income in the last round, and more for each round before it.
INCOME_WORTH = 1.5
EARLY = 0.5
# In points: moving after all rivals when a scoring follows, for each round played by then.
MOVING_LAST = 1.8
SECOND_TILE = 4.0
# In points: a ship that a later mover would find sold, for each scoring to come.
SHIP = 4.0
# In points: the spread of the chance that is added, so that nobody can work out a bid.
NOISE = 0.7


def bid(rules: BaseRules, position: Position, player: str, round: int, rng: Random) -> list[int]:
    """Cards for this round or the next, ranked: enough of them that one is free."""
    hand = sorted(position["players"][player]["hand"])
    played = position["played"] if round == position["round"] else {}
    rivals = [
        [played[seat]] if seat in played else sorted(position["players"][seat]["hand"])
        for seat in rules.seats
        if seat != player
    ]
    places = {card: _places(rules, card, rivals) for card in hand}
    ships = _ships(rules, position, round, places)
    later = [r for r in reversed(rules.rounds()) if r > round]
    later.sort(key=lambda r: r not in rules.edition.scorings)
    worths = {r: {c: _worth(rules, c, r, places[c]) for c in hand} for r in (round, *later)}

    def merit(card: int) -> float:
        total, left = worths[round][card] + ships[card], [c for c in hand if c != card]
        for r in later[: len(left)]:
            best = max(left, key=worths[r].__getitem__)
            left.remove(best)
            total += worths[r][best]
        return total - NOISE * log(-log(rng.uniform(1e-9, 1 - 1e-9)))

    free = [card for card in hand if card not in played.values()]
    return sorted(free, key=merit, reverse=True)[: len(rules.seats) - len(played)]


def _places(rules: BaseRules, card: int, rivals: Sequence[Sequence[int]]) -> list[float]:
    """The chance of moving first, second and so on, if rivals like a card for its income."""
    chances = [1.0]
    for hand in rivals:
        liking = {value: (rules.box.incomes[value] + 1) ** 2 for value in hand if value != card}
        ahead = sum(liking[value] for value in liking if value > card) / (sum(liking.values()) or 1)
        pairs = zip([*chances, 0.0], [0.0, *chances], strict=True)
        chances = [same * (1 - ahead) + earlier * ahead for same, earlier in pairs]
    return chances


def _worth(rules: BaseRules, card: int, round: int, places: Sequence[float]) -> float:
    caballero = INCOME_WORTH + EARLY * (rules.edition.last_round - round)
    worth = caballero * rules.box.incomes[card] + SECOND_TILE * (card == TWO_TILE_POWER)
    if round in rules.edition.scorings:
        lateness = sum(place * chance for place, chance in enumerate(places)) / (len(places) - 1)
        worth += MOVING_LAST * round * lateness
    return worth


def _ships(
    rules: BaseRules, position: Position, round: int, places: Mapping[int, Sequence[float]]
) -> dict[int, float]:
    """What each card is worth in the race for the last ships (C24)."""
    most, supply = LIMITS["buy-ship"].most, rules.board(position).ship_supply()
    if round > position["round"]:
        supply -= most * len(flow.movers(position))
    ship = SHIP * sum(scoring >= round for scoring in rules.edition.scorings)
    return {
        card: ship * sum(p * max(0, min(most, supply - most * i)) for i, p in enumerate(chances))
        for card, chances in places.items()
    }
