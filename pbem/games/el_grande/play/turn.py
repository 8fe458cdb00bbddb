"""A turn: recruit, take a card, then place and act in either order; and which order pays."""

from collections.abc import Sequence

from pbem.engine import Ambiguous, Ask, Illegal, Json, Question, listing
from pbem.engine.language import Message, joined, later, retold, tr, trn
from pbem.games.common.fallbacks import first_legal, numbered
from pbem.games.el_grande.play import board, veto
from pbem.games.el_grande.play.asking import SecretScoring
from pbem.games.el_grande.play.board import count, placing_areas
from pbem.games.el_grande.play.cards import CARDS, how_to_take, on_offer, title_of
from pbem.games.el_grande.play.kinds import Actor, Card
from pbem.games.el_grande.play.position import Counts, Position, StepData, Turn, WorkingCopy
from pbem.games.el_grande.play.scoring import ScoresByCount, ScoresOne, Scoring, awards
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import CASTILLO, COURT
from pbem.games.el_grande.setup.spellings import quoted, spelt, typed

_PLACE_FIRST = later("For that, write `place:` above `special:`.")


def stacks_for(position: Position, card: str | int) -> list[int]:
    """The stacks still on offer that a card's name or number could mean."""
    return [stack for stack, name in on_offer(position).items() if card in (stack, name)]


def not_on_offer(position: Position, card: str | int) -> Illegal:
    name = tr("The card of stack {n}", n=card) if isinstance(card, int) else title_of(card)
    reason = tr("{card} is not on offer this round.", card=name)
    if card in (*position["cards"], 1, 2, 3, 4, 5):
        reason = tr("{card} is taken this round.", card=name)
    return Illegal(reason, how_to_take(position), key="card")


def choose(
    rules: BaseRules, position: Position, player: str, turns: list[Turn]
) -> tuple[Turn, list[Illegal]]:
    """The first legal turn, and why each one before it is passed over; or `Illegal`.

    An `Ambiguous` turn is not passed over, since its author may well want it.
    """

    def rehearse(index: int, turn: Turn) -> Turn:
        try:
            _rehearse(WorkingCopy(rules, position), player, turn)
        except (Illegal, Ambiguous) as error:
            error.legal = _renumbered(error.legal, error.key, index)
            error.key = numbered(error.key, index)
            raise
        return turn

    return first_legal(turns, rehearse, _refusal)


def _renumbered(legal: str, key: str, index: int) -> str:
    """Advice for a first turn's line, as it goes for the turn at this index."""
    other = numbered(key, index)
    return Message.of(lambda: retold(legal).replace(f"`{spelt(key)}:", f"`{spelt(other)}:"))


def _rehearse(work: WorkingCopy, player: str, turn: Turn) -> None:
    """Raise `Illegal` unless the whole turn is legal, if nobody vetoes it."""
    card, steps = begin(work, player, turn)
    if turn["place"] != "later" and turn.get("first") != "place":
        if steps and card.bears_on_placing:
            card.perform(work, player, steps)
        check_placing(work.position, player, turn["place"])


def _refusal(errors: Sequence[Illegal]) -> Illegal:
    if len(errors) == 1:
        return errors[0]
    each = (
        tr("Turn {n} (`{key}`): {why}", n=n, key=typed(e.key), why=joined([e.reason, e.legal]))
        for n, e in enumerate(errors, 1)
    )
    return Illegal(joined([tr("None of these turns is legal."), *each]), key=errors[0].key)


def need(position: Position, step: StepData) -> Ask | None:
    player = step["player"]
    if step["do"] == "place" and ("place" in step or not count(position, player, COURT)):
        return None
    return Ask((Question(player, position["round"], step["do"]),))


def take(work: WorkingCopy, player: str, turns: list[Turn]) -> None:
    turn, errors = choose(work.rules, work.position, player, turns) if turns[1:] else (turns[0], [])
    passed = [error.reason for error in errors]
    work.note("turn", player, power=work.players[player]["power"], passed_over=passed)
    card, steps = begin(work, player, turn)
    special = turn.get("special", "yes")
    if card.kept:
        veto.keep(work, player)
    elif not steps:
        declined = card.declined(work.position, special)
        work.note("declined" if declined else "no-effect", player, card=card.name)
    elif veto.holders(work.rules, work.position, player):
        work.note("announce", player, card=card.name, steps=steps)
        work.do_next({"do": "veto", "player": player, "special": special})
    else:
        card.perform(work, player, steps)


def check_placing(position: Position, player: str, counts: Counts) -> None:
    limit = position["players"][player]["took"]
    board.check_placing(position, player, counts, limit, placing_areas(position), "place")


def begin(work: WorkingCopy, player: str, turn: Turn) -> tuple[Card, Sequence[Json]]:
    """Play a turn up to its special action, and give its card and that action's steps."""
    position = work.position
    stack = _stack(position, turn["card"])
    card = CARDS[position["cards"][stack - 1]]
    if "special" not in turn and not card.kept:
        reason = tr("The `{key}:` line is missing.", key=typed("special"))
        raise Illegal(reason, card.how_to_write(), key="card")
    limit = board.recruit_limit(position, player)
    if "recruit" in turn:
        recruits = turn["recruit"]
        board.check_recruits(position, player, recruits, limit, "recruit")
    else:
        recruits = board.from_province(position, player, limit)
    board.recruit(work, player, recruits)
    work.players[player]["took"] = stack
    work.note("take", player, card=card.name, stack=stack)

    placing = turn["place"]
    if placing == "later":
        work.do_next({"do": "place", "player": player})
    elif turn.get("first") == "place":
        check_placing(position, player, placing)
        board.place(work, player, placing)
    else:
        work.do_next({"do": "place", "player": player, "place": placing})
    return card, card.plan(Actor(work.rules, position, player), turn.get("special", "yes"))


def _stack(position: Position, card: str | int) -> int:
    stacks = stacks_for(position, card)
    if not stacks:
        raise not_on_offer(position, card)
    if len(stacks) > 1:
        reason = tr("{card} is on offer in two stacks.", card=title_of(str(card)))
        lines = listing((quoted("card", stack) for stack in stacks), "or")
        raise Ambiguous(reason, tr("Write {line}.", line=lines), key="card")
    return stacks[0]


def placing_first_could_pay(rules: BaseRules, position: Position, player: str, stack: int) -> bool:
    """Whether some placing in one area would raise what the card of this stack scores."""
    card = CARDS[position["cards"][stack - 1]]
    recruits = board.from_province(position, player, board.recruit_limit(position, player))
    most = min(stack, position["players"][player][COURT] + sum(recruits.values()))
    for area in placing_areas(position):
        for number in range(1, most + 1):
            work = WorkingCopy(rules, position)
            work.move(player, number, COURT, area)
            if area in card.may_score(rules, work.position) and (
                rules.hides(area)
                or area not in card.may_score(rules, position)
                or _points(work.position, player, area) > _points(position, player, area)
            ):
                return True
    return False


def remark_on_order(
    rules: BaseRules, position: Position, player: str, chosen: Turn, card: Card
) -> list[str]:
    """A warning for a legal turn that scores, and only then places what could have counted."""
    placing = chosen["place"]
    if "score" not in card.about or chosen.get("special") == "no":
        return []
    if chosen.get("first") == "place" or placing == "later":
        return []
    scored = (
        [chosen.get("special")] if isinstance(card, ScoresOne) else card.may_score(rules, position)
    )
    counting = any(area in placing for area in scored)
    if isinstance(card, SecretScoring) or (CASTILLO in scored and rules.hides(CASTILLO)):
        remark = tr("Those that you place would count if you placed first.")
        return [joined([remark, tr(_PLACE_FIRST)])] * counting
    # With these cards, a placing elsewhere can change what is scored.
    if not counting and not isinstance(card, ScoresByCount):
        return []
    try:
        before = _score_after(rules, position, player, chosen | {"first": "place"})
    except Illegal:
        return []
    after = _score_after(rules, position, player, chosen)
    if before <= after:
        return []
    remark = trn(
        "Placing first would score you {count} point more.",
        "Placing first would score you {count} points more.",
        before - after,
    )
    return [joined([remark, tr(_PLACE_FIRST)])]


def _score_after(rules: BaseRules, position: Position, player: str, chosen: Turn) -> int:
    """What the turn's scoring card pays its player."""
    work = WorkingCopy(rules, position)
    card, areas = begin(work, player, chosen)
    firsts_only = isinstance(card, Scoring) and card.firsts_only
    return sum(_points(work.position, player, area, firsts_only=firsts_only) for area in areas)


def _points(position: Position, player: str, area: str, *, firsts_only: bool = False) -> int:
    paid = awards(position, area, firsts_only=firsts_only)
    return sum(award.points for award in paid if award.player == player)
