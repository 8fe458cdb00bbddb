"""Finding the invariants that a position breaks, given that it fits the schema."""

from collections import Counter
from collections.abc import Iterator

from pbem.engine import Illegal, Json, Problem, listing
from pbem.games.el_grande.play import bidding, board, flow, turn, veto
from pbem.games.el_grande.play.asking import AngryKing, Eviction
from pbem.games.el_grande.play.board import card_of
from pbem.games.el_grande.play.cards import ASKING, CARDS, STACKS, VETO
from pbem.games.el_grande.play.position import Counts, Position, WorkingCopy
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import AREAS, AT_HOME, CABALLEROS, SCOREBOARDS

# What each kind of step holds besides `do` and `player`.
_DETAILS = {"bid": {"ranked"}, "veto": {"special"}} | {
    key: {"region"} for key, asking in ASKING.items() if isinstance(asking, Eviction)
}


def audit(rules: BaseRules, position: Position) -> list[Problem]:
    """The problems of the first group of checks that fails, as each relies on those before."""
    return (
        list(_names(rules, position))
        or [*_pieces(rules, position), *_cards(rules, position)]
        or list(_steps(rules, position))
        or [*_hands(rules, position), *_secrets(rules, position), *_vetoes(rules, position)]
    )


def _names(rules: BaseRules, position: Position) -> Iterator[Problem]:
    if position["round"] not in rules.rounds():
        yield Problem(("round",), f"This game plays rounds {listing(rules.rounds())}.")
    for seat in rules.seats:
        if seat not in position["players"]:
            yield Problem(("players",), f"`players` lacks {seat}.")
    named: list[tuple[str, tuple[str | int, ...]]] = [(position["start"], ("start",))]
    named += [(name, ("players", name)) for name in position["players"]]
    for area, counts in position["board"].items():
        named += [(name, ("board", area, name)) for name in counts]
    for index, step in enumerate(position["steps"]):
        if "player" in step:
            named.append((str(step.get("player")), ("steps", index)))
    for name, path in named:
        if name not in rules.seats:
            yield Problem(path, f"{name} has no seat. The players are {listing(rules.seats)}.")


def _pieces(rules: BaseRules, position: Position) -> Iterator[Problem]:
    set_up = position["steps"][:1] != [{"do": "set-up"}]
    if set_up and position["king"] is None:
        yield Problem(("king",), "The king must be in a region.")
    if not set_up and (position["king"] or position["board"]):
        yield Problem(("steps", 0), "The board must be empty before the set-up.")
    for seat in rules.seats:
        held = position["players"][seat]
        on_board = sum(counts.get(seat, 0) for counts in position["board"].values())
        total = on_board + held["court"] + held["province"]
        if total != CABALLEROS:
            where = f"{on_board} on the board, {held['court']} in court, {held['province']}"
            message = f"{seat} has {total} Caballeros, not 30: {where} in the province."
            yield Problem(("players", seat), message)
        if set_up and held["home"] is None:
            yield Problem(("players", seat, "home"), f"The Grande of {seat} must be in a region.")
        if not set_up and held["province"] < AT_HOME:
            yield Problem(("players", seat, "province"), "The set-up takes 2 from the province.")
    lying = position["scoreboards"]
    for figures in SCOREBOARDS:
        areas = [area for area in AREAS if lying.get(area) == figures]
        if len(areas) > 1:
            message = f"There is only one {board.slashed(figures)} scoreboard."
            yield Problem(("scoreboards", areas[1]), message)


def _cards(rules: BaseRules, position: Position) -> Iterator[Problem]:
    cards = position["cards"]
    if len(cards) not in (0, 5):
        yield Problem(("cards",), "`cards` has one card of each of the five stacks, or none.")
        return
    for stack, card in enumerate(cards, 1):
        if stack not in CARDS[card].copies:
            yield Problem(("cards", stack - 1), f"{card} is not a card of stack {stack}.")
            return
    deals = rules.rounds_after(position["round"])
    deals += {"do": "deal"} in position["steps"]
    for stack, all_cards in STACKS.items():
        path = ("used", str(stack))
        seen = [*position["used"].get(str(stack), ()), *cards[stack - 1 : stack]]
        for card, times in Counter(seen).items():
            if times > (copies := CARDS[card].copies.get(stack, 0)):
                yield Problem(path, f"Stack {stack} has {copies} of {card}, not {times}.")
        if len(all_cards) - len(seen) < deals:
            yield Problem(path, f"Stack {stack} has too few cards left for {deals} more rounds.")


def _hands(rules: BaseRules, position: Position) -> Iterator[Problem]:
    to_bid = {"do": "power"} in position["steps"]
    later = rules.rounds_after(position["round"])
    for seat in rules.seats:
        held = position["players"][seat]
        bids = later + (to_bid and "power" not in held)
        # In the last round every opponent may have played a value that this hand holds.
        least = bids + len(rules.seats) - 1 if bids else 0
        if len(held["hand"]) < least:
            message = f"{seat} needs {least} power cards or more, to have one free in every round."
            yield Problem(("players", seat, "hand"), message)
        if held.get("power") in held["hand"] and not bidding.return_is_over(position, seat):
            message = f"{seat} has played {held['power']}, so it is not in hand."
            yield Problem(("players", seat, "hand"), message)


def _secrets(rules: BaseRules, position: Position) -> Iterator[Problem]:
    in_round = {"do": "end-round"} in position["steps"]
    for seat in rules.seats:
        held, path = position["players"][seat], ("players", seat, "returned")
        returned = held.get("returned", ())
        if len({entry["round"] for entry in returned}) < len(returned):
            yield Problem(path, "Only one power card is taken back in a round.")
        for index, entry in enumerate(returned):
            gone = entry["round"] < position["round"] or not in_round
            now = entry["round"] == position["round"]
            if not (gone or (now and bidding.return_is_over(position, seat))):
                yield Problem((*path, index), f"{seat} has taken no card back in that round.")
            if set(entry["among"]) & {*held["hand"], held.get("power") if gone else None}:
                message = "`among` lists only cards that were played by then and are not in hand."
                yield Problem((*path, index), message)
        if returned and not position["steps"]:
            yield Problem(path, "No secret is left once the game is over.")


def _vetoes(rules: BaseRules, position: Position) -> Iterator[Problem]:
    round, players = position["round"], position["players"]
    earlier = [other for other in rules.rounds() if other < round][-1:]
    unclaimed = earlier if any(VETO.name in used for used in position["used"].values()) else []
    for seat in rules.seats:
        took_one = "took" in players[seat] and card_of(position, seat) == VETO.name
        for taken in players[seat].get("vetoes", ()):
            if taken in unclaimed:
                unclaimed.remove(taken)
            elif not (taken == round and took_one):
                message = (
                    f"{seat} cannot hold a veto from round {taken}: a round has one at most, "
                    "which is on offer or `used`, and it lasts to the end of the next round."
                )
                yield Problem(("players", seat, "vetoes"), message)


def _steps(rules: BaseRules, position: Position) -> Iterator[Problem]:
    """The steps must be ones that play could have left, and that can be carried out."""
    fault = _steps_fault(rules, position)
    if not fault and position["steps"] and flow.need(rules, position) is None:
        fault = "The first step has nobody left to ask. Take it out, and enter its effect by hand."
    if fault:
        yield Problem(("steps",), fault)


def _steps_fault(rules: BaseRules, position: Position) -> str:
    # The schema lets any step have any keys, so none can be taken for a `StepData` yet.
    steps: list[Json] = position["steps"]
    round = position["round"]
    table = bidding.on_table(position)
    took = [seat for seat in rules.seats if "took" in position["players"][seat]]
    opening, closing = flow.opening_steps(round), flow.closing_steps(round)
    over = round == rules.rounds()[-1] and steps in ([], [{"do": "open-secrets"}])
    if over or steps in (opening, [{"do": "set-up"}, *opening]):
        stray = position["cards"] or table or took
        return "Between rounds there is no `cards`, `power` or `took`." if stray else ""
    if steps[-len(closing) :] != closing:
        return f"The steps of round {round} end with {listing(step['do'] for step in closing)}."
    if not position["cards"]:
        return "`cards` is empty, so the steps must begin with deal and power."
    if len(set(table.values())) < len(table):
        return "Two players have played the same power card."
    steps = steps[: -len(closing)]
    if steps[-1:] == [{"do": "power"}]:
        waiting = [seat for seat in rules.clockwise(position["start"]) if seat not in table]
        bids = [(step["do"], step.get("player")) for step in steps[:-1] if _is_whole(step)]
        if took or bids != [("bid", seat) for seat in waiting[: len(steps) - 1]]:
            return "Nothing else happens until the power cards are settled, clockwise."
        return "" if len(bids) == len(steps) - 1 else "A step before power is not a bid."
    if len(table) < len(rules.seats):
        return "Not everyone has played a power card, so the steps must have power and no turn."
    return _turns_fault(rules, position, steps, took)


def _turns_fault(rules: BaseRules, position: Position, steps: list[Json], took: list[str]) -> str:
    players = position["players"]
    order = sorted(rules.seats, key=lambda seat: -players[seat]["power"])
    if set(took) != set(order[: len(took)]):
        return f"Cards are taken in the order of the power cards: {listing(order)}."
    if len({players[seat]["took"] for seat in took}) < len(took):
        return "Two players have taken the same card."
    turns = [{"do": "turn", "player": seat} for seat in order[len(took) :]]
    action = steps[: max(0, len(steps) - len(turns))]
    if steps != action + turns or (action and not took):
        return f"The turns still to come are: {listing(order[len(took) :]) or 'none'}."
    try:
        return _action_fault(rules, position, order[len(took) - 1], action) if action else ""
    except Illegal as error:
        return f"The turn under way is no longer legal. {error.reason}"


def _action_fault(rules: BaseRules, position: Position, active: str, steps: list[Json]) -> str:
    """What is wrong with the rest of the turn that is under way."""
    card = card_of(position, active)
    fault = f"These steps are not what is left of the turn of {active} with {card}."
    placing: Counts = {}
    if steps[-1]["do"] == "place":
        *steps, last = steps
        placing = last.get("place", {})
        if {"place": placing, **last} != {"do": "place", "player": active, "place": placing}:
            return fault
    if not all(map(_is_whole, steps)):
        return fault
    work = WorkingCopy(rules, position)
    todo = [(step["do"], step["player"]) for step in steps]
    if todo == [("veto", active)]:
        *_, announced = veto.announced(rules, position, steps[0])
        if not announced:
            return fault
        CARDS[card].perform(work, active, announced)
    elif isinstance(CARDS[card], AngryKing):
        if todo != [(card, seat) for seat in rules.opponents(active) if (card, seat) in todo]:
            return fault
    elif todo and (todo != [(card, active)] or steps[0].get("region", "") == position["king"]):
        return fault
    turn.check_placing(work.position, active, placing)
    return ""


def _is_whole(step: Json) -> bool:
    return set(step) == {"do", "player", *_DETAILS.get(step["do"], ())}
