"""Power cards: playing them, and taking one back in secret. A `hand` is public."""

from collections.abc import Sequence

from pbem.engine import Ask, Illegal, Json, Kept, Opening, Question, Secret, listing
from pbem.engine.language import later, tr
from pbem.games.common import power
from pbem.games.el_grande.play.board import card_of
from pbem.games.el_grande.play.position import Position, Returned, StepData, WorkingCopy
from pbem.games.el_grande.setup.base import BaseRules

# The card that takes one back. Its question and its secret have the same name.
BACK = "power-card-back"


def on_table(position: Position) -> dict[str, int]:
    """The power cards played so far in this round."""
    return {seat: held["power"] for seat, held in position["players"].items() if "power" in held}


def played(position: Position, player: str) -> list[int]:
    """The cards that the player has played and is not publicly known to have taken back."""
    return [card for card in power.CARDS if card not in position["players"][player]["hand"]]


def maybe_back(position: Position, player: str, kept: Kept | None = None) -> set[int]:
    """The cards that may be in hand in secret, narrowed down by what `kept` knows."""
    back: set[int] = set()
    for entry in position["players"][player].get("returned", ()):
        known = (kept or {}).get(Secret(player, entry["round"], BACK))
        back.update(card for card in entry["among"] if known in (None, card))
    return back


def surely_back(position: Position, player: str, kept: Kept | None) -> set[int]:
    """The cards that `kept` shows to be in hand in secret."""
    secrets = _secrets(position, player)
    return {card for secret, card in (kept or {}).items() if card in secrets.get(secret, ())}


def known_hand(position: Position, player: str, kept: Kept | None) -> list[int]:
    hand = position["players"][player]["hand"]
    return sorted({*hand, *surely_back(position, player, kept)} if kept else hand)


def return_is_over(position: Position, player: str) -> bool:
    """Whether the player took that card in this round, and is done with its action."""
    if "took" not in position["players"][player] or card_of(position, player) != BACK:
        return False
    head = position["steps"][0]
    return head["do"] not in (BACK, "veto") or head.get("player") != player


def need_power(rules: BaseRules, position: Position) -> Ask | None:
    table = on_table(position)
    if len(table) == len(rules.seats):
        return None
    ask = power.ask(rules, position["round"], position["start"], table)
    forced = len(ask.questions) == 1 and len(_free(position, ask.questions[0].player)) == 1
    return None if forced else ask


def check(position: Position, player: str, ranked: Sequence[int], kept: Kept | None) -> list[str]:
    """Judge a list that is due. Played cards in it must really have been taken back."""
    hand = position["players"][player]["hand"]
    secret = maybe_back(position, player)
    claimed = [card for card in ranked if card in secret]
    if not claimed:
        power.check(ranked, hand, on_table(position).values())
        return []
    if wrong := [card for card in claimed if card not in maybe_back(position, player, kept)]:
        legal = tr("Your hand has {cards}.", cards=listing(known_hand(position, player, kept)))
        reason = tr("You did not take back {cards}.", cards=listing(wrong, "or"))
        raise Illegal(reason, legal, key="power")
    if len(claimed) > len(_secrets(position, player)):
        reason = later("You have played {cards}, and have not taken back that many.")
        reason = tr(reason, cards=listing(claimed))
        raise Illegal(reason, tr("List only cards that are in your hand."), key="power")
    power.check(ranked, {*hand, *claimed}, on_table(position).values())
    sure = surely_back(position, player, kept)
    unsure = later("{card} is legal if it is the one you took back.")
    remarks = [tr(unsure, card=card) for card in claimed if card not in sure]
    return [*remarks, tr("Your whole list is revealed, so it shows which card you took back.")]


def vet(position: Position, player: str, ranked: Sequence[int], kept: Kept | None) -> list[str]:
    """Judge a list for the current round as it arrives."""
    held = position["players"][player]
    if "power" in held:
        done = tr("You have already played power card {card} this round.", card=held["power"])
        if held["power"] not in ranked:
            raise Illegal(done, tr("Use `next-power:` for the next round."), key="power")
        return [done]
    power.vet(ranked, {*held["hand"], *maybe_back(position, player).intersection(ranked)})
    return check(position, player, ranked, kept)


def reveal(work: WorkingCopy, given: dict[str, list[int]]) -> None:
    """Add a `bid` step for each list given; or the turns, once every card is on the table."""
    table = on_table(work.position)
    waiting = [seat for seat in work.rules.clockwise(work.position["start"]) if seat not in table]
    if waiting:
        lists = given or {waiting[0]: _free(work.position, waiting[0])}
        bids = [StepData(do="bid", player=s, ranked=list(lists[s])) for s in waiting if s in lists]
        work.do_next(*bids, {"do": "power"})
    else:
        order = sorted(table, key=table.__getitem__, reverse=True)
        work.note("turn-order", None, order=order)
        work.do_next(*(StepData(do="turn", player=seat) for seat in order))


def need_bid(position: Position, step: StepData) -> Opening | None:
    if not (secrets := _secrets(position, step["player"])):
        return None
    card = _card_won(position, step)
    could_be = tuple(secret for secret, among in secrets.items() if card in among)
    return Opening(could_be, card) if could_be else None


def settle(work: WorkingCopy, step: StepData, given: Json) -> None:
    player, won = step["player"], _card_won(work.position, step)
    if given:
        open_secret(work, *given)
    held = work.players[player]
    held["hand"] = [card for card in held["hand"] if card != won]
    held["power"] = won
    work.note("power", player, **power.played(player, step["ranked"], won).data)


def need_return(position: Position, player: str) -> Ask | None:
    if len(played(position, player)) == 1:
        return None
    return Ask((Question(player, position["round"], BACK),), "kept")


def check_return(position: Position, player: str, card: int, kept: Kept | None) -> list[str]:
    sure = surely_back(position, player, kept)
    options = [other for other in played(position, player) if other not in sure]
    if card not in options:
        legal = tr("Take back {cards}.", cards=listing(options, "or"))
        raise Illegal(tr("Power card {card} is in your hand.", card=card), legal, key=BACK)
    if card in maybe_back(position, player, kept):
        return [tr("{card} is legal unless it is the one you took back before.", card=card)]
    return []


def take_back(work: WorkingCopy, player: str) -> None:
    held, among = work.players[player], played(work.position, player)
    if len(among) == 1:
        held["hand"] = list(power.CARDS)
    else:
        secret: Returned = {"round": work.position["round"], "among": among}
        held["returned"] = [*held.get("returned", ()), secret]
    work.note("take-back", player, among=among)


def need_last_secrets(rules: BaseRules, position: Position) -> Opening | None:
    left = [secret for seat in rules.seats for secret in _secrets(position, seat)]
    return Opening((left[0],)) if left else None


def open_secret(work: WorkingCopy, secret: Secret, card: int | None) -> None:
    player, round, _ = secret
    held = work.players[player]
    if card is not None:
        held["hand"] = sorted({*held["hand"], card})
    # Two secrets that are held at once are different cards.
    others = [
        {**other, "among": [could_be for could_be in other["among"] if could_be != card]}
        for other in held["returned"]
        if other["round"] != round
    ]
    work.set_list(player, "returned", [other for other in others if other["among"]])
    work.note("opened", player, round=round, card=card)


def _secrets(position: Position, player: str) -> dict[Secret, list[int]]:
    if not (returned := position["players"][player].get("returned")):
        return {}
    return {Secret(player, entry["round"], BACK): entry["among"] for entry in returned}


def _free(position: Position, player: str) -> list[int]:
    cards = {*position["players"][player]["hand"], *maybe_back(position, player)}
    return sorted(cards.difference(on_table(position).values()))


def _card_won(position: Position, step: StepData) -> int:
    player = step["player"]
    hand, taken = position["players"][player]["hand"], on_table(position).values()
    return power.settle(step["ranked"], hand, taken, maybe_back(position, player))
