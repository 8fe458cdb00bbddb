"""The veto: who holds one, who is asked, and how much of the special action is carried out.

An answer is `{"allow": NAME}` or `{"veto": NAME, "after": STEPS}`, where NAME is a player or a
card. `after` is left out when no step is to stand.
"""

from collections.abc import Sequence

from pbem.engine import Ask, Choice, Illegal, Json, Question, listing
from pbem.engine.language import joined, later, tr
from pbem.games.el_grande.play.board import card_of
from pbem.games.el_grande.play.cards import CARDS, title_of
from pbem.games.el_grande.play.kinds import Actor
from pbem.games.el_grande.play.position import Position, StepData, WorkingCopy
from pbem.games.el_grande.setup.base import BaseRules


def answer(round: int, verb: str, name: str, after: int = 0) -> Choice:
    """The choice that says `veto` or `allow` of a player or a card."""
    value = {verb: name, "after": after} if after else {verb: name}
    return Choice(round, "veto", value, f"{verb} {name}")


def holders(rules: BaseRules, position: Position, active: str) -> list[str]:
    """The opponents who could veto, clockwise."""
    if rules.options["veto"] == "off":
        return []
    return [seat for seat in rules.opponents(active) if "vetoes" in position["players"][seat]]


def announced(
    rules: BaseRules, position: Position, step: StepData
) -> tuple[str, str, Sequence[Json]]:
    """The player, the card and the steps of the special action that a `veto` step holds up."""
    player, card = step["player"], card_of(position, step["player"])
    return player, card, CARDS[card].plan(Actor(rules, position, player), step["special"])


def keep(work: WorkingCopy, player: str) -> None:
    if work.rules.options["veto"] == "on":
        held = work.players[player].get("vetoes", [])
        work.set_list(player, "vetoes", [*held, work.position["round"]])
        work.note("veto-kept", player, until=work.rules.veto_lapses(work.position["round"]))


def lapse(work: WorkingCopy) -> None:
    """Drop the vetoes whose last round is ending."""
    round = work.position["round"]
    for seat, player in work.players.items():
        if not (held := player.get("vetoes")):
            continue
        lasting = [taken for taken in held if work.rules.veto_lapses(taken) > round]
        if lasting != held:
            work.set_list(seat, "vetoes", lasting)
            work.note("veto-lapsed", seat)


def need(rules: BaseRules, position: Position, active: str) -> Ask | None:
    names = (active, card_of(position, active))
    parts = tuple(f"{verb} {name}" for verb in ("veto", "allow") for name in names)
    asked = holders(rules, position, active)
    questions = tuple(Question(seat, position["round"], "veto", parts) for seat in asked)
    return Ask(questions, "together") if questions else None


def check(rules: BaseRules, position: Position, question: Question, choice: Choice) -> None:
    _check_part(choice)
    active, _, action = announced(rules, position, position["steps"][0])
    legal = tr("Write `veto: {player}` or `allow: {player}`.", player=active)
    if choice.part not in question.parts:
        reason = tr("This is not about the action of {player}.", player=active)
        raise Illegal(reason, legal, key=_verb(choice.value))
    steps = len(action)
    if choice.value.get("after", 0) >= steps:
        reason = tr("The action ends with step {n}, so that veto would stop nothing.", n=steps)
        last = tr("`veto: {player} after {n}` stops the last step.", player=active, n=steps - 1)
        raise Illegal(reason, joined([legal, last]) if steps > 1 else legal, key="veto")


def vet(rules: BaseRules, position: Position, player: str, choice: Choice) -> list[str]:
    _check_part(choice)
    verb = _verb(choice.value)
    name = choice.value[verb]
    if name not in CARDS and name not in rules.opponents(player):
        legal = tr("Name {players} or a card.", players=", ".join(rules.opponents(player)))
        raise Illegal(tr("A veto is for an opponent's special action."), legal, key=verb)
    if verb == "allow":
        return _remark_on_allowing(rules, position, player, choice)
    if rules.options["veto"] == "off":
        reason = tr("This game is played without the veto.")
        raise Illegal(reason, tr("Leave this line out."), key=verb, discreet=True)
    if name in CARDS and CARDS[name].kept:
        raise Illegal(tr("Taking a veto cannot be vetoed."), tr("Name another card."), key=verb)
    if choice.round != position["round"] or not position["cards"]:
        return []
    if name in CARDS and name not in position["cards"]:
        remark = later("{card} is not on offer this round, so that veto will not be used.")
        return [tr(remark, card=title_of(name))]
    coming = _stoppable(rules, position, player)
    if name not in coming:
        # Not refused, since `veto: all` names these too, and so does an order sent again.
        seats = [seat for seat in rules.seats if seat in coming]
        still = tr("You can still veto {players}.", players=listing(seats, "or")) if seats else ""
        name = title_of(name) if name in CARDS else name
        return [joined([tr("It is too late to veto {name} this round.", name=name), still])]
    if "vetoes" not in position["players"][player]:
        return [tr("You hold no veto now, and that line counts only while you do.")]
    return []


def settle(work: WorkingCopy, step: StepData, given: Json) -> None:
    """Carry out the steps before the earliest veto. Of equal vetoes the first clockwise wins."""
    active, card, steps = announced(work.rules, work.position, step)
    asked = holders(work.rules, work.position, active)
    stands = {seat: given[seat].get("after", 0) for seat in asked if "veto" in given[seat]}
    if allowing := [seat for seat in asked if seat not in stands]:
        work.note("allowed", active, card=card, by=allowing)
    if stands:
        holder = min(stands, key=stands.__getitem__)
        work.set_list(holder, "vetoes", sorted(work.players[holder]["vetoes"])[1:])
        unspent = [seat for seat in stands if seat != holder]
        after = stands[holder]
        work.note("veto", holder, active=active, card=card, after=after, unspent=unspent)
        steps = steps[:after]
        if work.steps[0]["do"] == "place":
            work.steps[0] = {"do": "place", "player": active}
    if steps:
        CARDS[card].perform(work, active, steps)


def _remark_on_allowing(
    rules: BaseRules, position: Position, player: str, choice: Choice
) -> list[str]:
    """Warn a player who is asked about one action, and allows a later one with the same line."""
    name, head = choice.value["allow"], position["steps"][0]
    asked = head["do"] == "veto" and player in holders(rules, position, head["player"])
    to_come = {"do": "turn", "player": name} in position["steps"]
    if asked and to_come and choice.round == position["round"]:
        remark = later(
            "This allows the coming action of {name} too. `veto: {name}` would undo that."
        )
        return [tr(remark, name=name)]
    return []


def _stoppable(rules: BaseRules, position: Position, player: str) -> set[str]:
    """The opponents and the cards whose special actions may still come this round."""
    players, head = position["players"], position["steps"][0]
    held_up = head["player"] if head["do"] == "veto" else None
    over = [seat for seat in rules.seats if "took" in players[seat] and seat != held_up]
    spent = [players[seat]["took"] for seat in over]
    cards = {card for stack, card in enumerate(position["cards"], 1) if stack not in spent}
    return cards | set(rules.opponents(player)).difference(over)


def _verb(value: Json) -> str:
    return "veto" if "veto" in value else "allow"


def _check_part(choice: Choice) -> None:
    verb = _verb(choice.value)
    if choice.part != f"{verb} {choice.value[verb]}":
        reason = tr("This answer is sealed under the wrong label.")
        raise Illegal(reason, tr("Seal the order again."), key="veto", discreet=True)
