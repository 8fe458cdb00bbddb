"""Judging a choice: `vet` as it arrives, `check` when it is due, `recheck` if it was held."""

from collections.abc import Callable

from pbem.engine import Ambiguous, Choice, Illegal, Kept, OrderError, Question, listing
from pbem.engine.language import joined, later, tr
from pbem.games.el_grande.play import bidding, turn, veto
from pbem.games.el_grande.play.asking import Leaving
from pbem.games.el_grande.play.board import card_of, named
from pbem.games.el_grande.play.cards import ASKING, CARDS, on_offer, title_of
from pbem.games.el_grande.play.position import Position, Turn
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import COURT, SCORING_ROUNDS
from pbem.games.el_grande.setup.spellings import typed


def check(
    rules: BaseRules, position: Position, question: Question, choice: Choice, kept: Kept | None
) -> list[str]:
    player, value = question.player, choice.value
    match question.key:
        case "power":
            return bidding.check(position, player, value, kept)
        case "turn":
            return _check_turn(rules, position, player, value)
        case "place":
            turn.check_placing(position, player, value)
        case "veto":
            veto.check(rules, position, question, choice)
        case key:
            return ASKING[key].check_answer(position, player, value, kept)
    return []


def vet(
    rules: BaseRules, position: Position, player: str, choice: Choice, kept: Kept | None
) -> list[str]:
    key, value = choice.key, choice.value
    if key == "veto":
        return veto.vet(rules, position, player, choice)
    if key == "disk" and choice.round not in SCORING_ROUNDS:
        reason = tr("No general scoring follows round {round}.", round=choice.round)
        legal = tr("Send `disk:` in an order for round 3, 6 or 9.")
        raise Illegal(reason, legal, key=key, discreet=True)
    if key == "place" and position["steps"][:1] == [{"do": "turn", "player": player}]:
        due = tr("Send `card:`, `special:` and `place:` together, even if only one has changed.")
        return [joined([tr("Nothing is played: your whole turn is still due."), due])]
    if key == "place" and position["steps"][:1] != [{"do": "place", "player": player}]:
        return [tr("A `place:` line with no `card:` line is used only if you are asked for it.")]
    if key == "disk" and value == position["king"] and position["steps"][:1] != [{"do": key}]:
        remark = later("While the king is in {king}, that disk sends yours to your court.")
        return [tr(remark, king=named(value))]
    if choice.round != position["round"]:
        return _remark_on_later_bid(position, player, value) if key == "power" else []
    if key == "power":
        return bidding.vet(position, player, value, kept)
    if not position["cards"]:
        return []
    if key == "turn":
        return _vet_turn(rules, position, player, value)
    if key == bidding.BACK:
        return _vet_return(position, player, value, kept)
    if key in CARDS and key not in position["cards"]:
        reason = tr("{card} is not on offer this round.", card=title_of(key))
        raise Illegal(reason, tr("Leave this line out."), key=key, discreet=True)
    return []


def recheck(
    rules: BaseRules,
    position: Position,
    question: Question,
    choice: Choice,
    then: Callable[[], Position],
) -> None:
    key, disk = choice.key, choice.value
    asking = ASKING.get(key)
    if not (isinstance(asking, Leaving) and disk != COURT and asking.means_court(position, disk)):
        return
    seen = then()
    # An eviction that its author saw in another round says nothing of this one.
    if not (
        asking.means_court(seen, disk) if seen["round"] == choice.round else disk == seen["king"]
    ):
        reason = later("Since you named {region}, it has come to mean that yours go to court.")
        legal = tr("Name another region, or write `{key}: court`.", key=typed(key))
        raise Illegal(tr(reason, region=named(disk)), legal, key=key)


def _check_turn(rules: BaseRules, position: Position, player: str, turns: list[Turn]) -> list[str]:
    chosen, passed = turn.choose(rules, position, player, turns)
    remark = later("Turn {n} is passed over: {why}")
    remarks = [tr(remark, n=n, why=error.reason) for n, error in enumerate(passed, 1)]
    name = chosen["card"]
    card = CARDS[position["cards"][name - 1] if isinstance(name, int) else name]
    if card.kept and rules.options["veto"] == "off":
        remarks.append(
            tr("This game is played without the veto, so that card only lets you place.")
        )
    if chosen.get("special") == position["king"] and card.declined(position, chosen["special"]):
        remarks.append(tr("The king is there already, which counts as declining to move him."))
    return remarks + turn.remark_on_order(rules, position, player, chosen, card)


def _vet_turn(rules: BaseRules, position: Position, player: str, turns: list[Turn]) -> list[str]:
    if "took" in position["players"][player]:
        placing = position["steps"][0] == {"do": "place", "player": player}
        later_turn = tr("For a later turn, give its `round:`.")
        legal = tr("Send `place:` alone.") if placing else later_turn
        raise Illegal(tr("You have taken your card this round."), legal, key="card", discreet=True)
    stack = min(CARDS[bidding.BACK].copies)
    offered = CARDS[position["cards"][stack - 1]]
    if "recruits" in offered.takes and any(one["card"] == bidding.BACK for one in turns):
        # An order is read without the position, and a power card's number must stay out of a turn.
        reason = later("A bare number with `card: {stack}` means {card}, which is not on offer.")
        legal = tr("To recruit that many, write `card: {name}`.", name=typed(offered.name))
        raise Ambiguous(tr(reason, stack=stack, card=title_of(bidding.BACK)), legal, key="card")
    if not any(turn.stacks_for(position, one["card"]) for one in turns):
        raise turn.not_on_offer(position, turns[0]["card"])
    if position["steps"][0] == {"do": "turn", "player": player}:
        return []
    try:
        turn.choose(rules, position, player, turns)
    except OrderError as error:
        why = joined([error.reason, error.legal])
        return [tr("As the board stands, this turn would be refused: {why}", why=why)]
    return []


def _vet_return(position: Position, player: str, card: int, kept: Kept | None) -> list[str]:
    held = position["players"][player]
    cards = [card_of(position, player)] if "took" in held else on_offer(position).values()
    if bidding.BACK not in cards or bidding.return_is_over(position, player):
        return [tr("The power card to take back is used only if you are asked for it.")]
    # Until this round's card is played, any card could be the one.
    return bidding.check_return(position, player, card, kept) if "power" in held else []


def _remark_on_later_bid(position: Position, player: str, ranked: list[int]) -> list[str]:
    if gone := [card for card in ranked if card in bidding.played(position, player)]:
        remark = later("You have played {cards}: such a card counts only if you take it back.")
        return [tr(remark, cards=listing(gone))]
    return []
