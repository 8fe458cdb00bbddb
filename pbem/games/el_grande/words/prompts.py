"""Questions in words, and the lines that could be sent before they are asked for."""

from collections import Counter

from pbem.engine import Field, Prompt, Question, listing
from pbem.games.common import power
from pbem.games.el_grande.play import bidding, board, turn, veto
from pbem.games.el_grande.play.asking import (
    AngryKing,
    Asking,
    Disk,
    Eviction,
    Leaving,
    SecretRemoval,
    SecretScoring,
    TakesBack,
)
from pbem.games.el_grande.play.board import named, one_of
from pbem.games.el_grande.play.cards import ASKING, CARDS, TITLES, on_offer
from pbem.games.el_grande.play.kinds import Actor, OneArea
from pbem.games.el_grande.play.position import Position, StepData
from pbem.games.el_grande.play.scoring import Scores
from pbem.games.el_grande.setup import components
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import CASTILLO, COURT, REGIONS
from pbem.games.el_grande.words.events import explained, numbered_steps


def prompt(rules: BaseRules, position: Position, question: Question) -> Prompt:
    player, key = question.player, question.key
    match key:
        case "power":
            return Prompt("choose a power card", [_power(rules, position, player)])
        case "turn":
            return Prompt("take a turn", _turn(rules, position, player))
        case "place":
            most = min(position["players"][player]["took"], board.count(position, player, COURT))
            help = f"Place up to {most} in {one_of(board.placing_areas(position))}."
            field = Field(key, [help, rules.usage(key)], f"{most} {CASTILLO}")
            return Prompt("place Caballeros", [field])
        case "veto":
            return _veto(rules, position)
    asking = ASKING[key]
    if isinstance(asking, Disk):
        field = _disk(position, player, asking)
    elif isinstance(asking, AngryKing):
        sources, number = asking.sources(position, player), asking.loses
        help = (
            f"Choose {number} to go back to the province. You have {board.spread(sources, 'in')}."
        )
        pool = [place for place, there in sources.items() for _ in range(there)][:number]
        field = Field(key, [help, rules.usage(key)], board.counted(Counter(pool)))
    else:
        cards = bidding.played(position, player)
        help = f"Take back {listing(cards, 'or')}. It stays secret until you play it."
        field = Field(key, [help], str(cards[-1]))
    return Prompt(_reasoned_task(asking, position["steps"][0]), [field])


def _reasoned_task(asking: Asking, step: StepData) -> str:
    """The task, with the action that has led to it."""
    match asking:
        case AngryKing(loses=number):
            return f"give up {number} Caballeros to the angry king"
        case SecretScoring():
            return f"choose a region for {step['player']}'s secret scoring"
        case SecretRemoval(loses=number):
            return f"choose a region to lose {number or 'all'} from, by {step['player']}'s card"
        case Eviction():
            return (
                f"choose where to go, as {step['player']} evicts all from {named(step['region'])}"
            )
    return _task(asking)


def _task(asking: Asking) -> str:
    match asking:
        case AngryKing(loses=number):
            return f"give up {number} Caballeros"
        case TakesBack():
            return "choose a power card to take back"
        case SecretScoring():
            return "choose a region to be scored"
        case SecretRemoval(loses=number):
            return f"choose a region to lose {number or 'all'} Caballeros from"
        case Eviction():
            return "choose where the evicted Caballeros go"
    return "set a disk for the Castillo"


def ahead(rules: BaseRules, position: Position, player: str) -> list[Field]:
    if not position["cards"]:
        return []
    held, head, round = position["players"][player], position["steps"][0], position["round"]
    fields = []
    if "took" not in held and head != {"do": "turn", "player": player}:
        help = "If that turn is not legal by then, this one is tried, then `card-3` and so on."
        fields += [
            *_turn(rules, position, player),
            Field("card-2", [help]),
            Field("special-2", ["As `special`, for the second choice."]),
            Field("place-2", ["As `place`, for the second choice."]),
        ]
    coming = [seat for seat in rules.opponents(player) if "took" not in position["players"][seat]]
    if coming and "vetoes" in held and rules.options["veto"] == "on" and head["do"] != "veto":
        help = f"You hold a veto. Name cards or players to stop: {listing(coming, 'or')}."
        allow = "Cards or players that you need not be asked about, or `all`. `veto` beats `allow`."
        fields += [Field("veto", [help]), Field("allow", [allow], "all")]
    for card in on_offer(position).values():
        asking = ASKING.get(card)
        own = isinstance(asking, SecretScoring) and "took" not in held
        if isinstance(asking, Disk | AngryKing) and (coming or own):
            help = f"In case {TITLES[card]} is used, {_task(asking)}."
            fields.append(Field(card, [help, rules.usage(card)]))
    if round in components.SCORING_ROUNDS and head["do"] != "disk":
        help = "The region that any of yours in the Castillo go to after this round, or `court`."
        fields.append(Field("disk", [help]))
    if "power" in held:
        fields += power.next_field(rules, round)
    return [field._replace(optional=True) for field in fields]


def _power(rules: BaseRules, position: Position, player: str) -> Field:
    taken = bidding.on_table(position).values()
    free = [card for card in position["players"][player]["hand"] if card not in taken]
    field = power.field(rules, position["start"], free, components.BRINGS)
    if back := sorted(bidding.maybe_back(position, player).difference(taken)):
        secret = f"You can also play {listing(back, 'or')}, if it is the one you took back."
        return field._replace(help=[*field.help, secret])
    return field


def _turn(rules: BaseRules, position: Position, player: str) -> list[Field]:
    offer, held = on_offer(position), position["players"][player]
    cards = [_card(rules, position, stack, card) for stack, card in offer.items()]
    special = "Your card's action, or `no` to skip it. Lines happen in the order written."
    if paying := [s for s in offer if turn.placing_first_could_pay(rules, position, player, s)]:
        special += f" With card {listing(paying, 'or')}, `place` above `special` can score more."
    limit = board.recruit_limit(position, player)
    usual = sum(board.from_province(position, player, limit).values())
    recruiting = board.recruits_allowed(position, player, limit)
    in_court = held[COURT]
    shown = f"{in_court} + {usual} recruited" if usual and "power" in held else str(in_court)
    if "power" in held:
        in_court += usual
        if usual == limit:
            recruiting = (
                f"Your power card brings {limit} from the province to your court. "
                "To get fewer, write how many."
                if limit
                else "Your power card brings none to your court."
            )
    placing = (
        f"Up to the card's number (court: {shown}), next to the king: now "
        f"{one_of(board.placing_areas(position))}. Or `none`, or `later` to be asked again."
    )
    return [
        Field("card", ["After each card is what to write for `special`:", *cards], str(max(offer))),
        Field("special", [special], _example(rules, position, player, offer[max(offer)])),
        Field("place", [placing], f"1 {CASTILLO}" if in_court else "none"),
        Field("recruit", [recruiting], optional=True),
    ]


def _card(rules: BaseRules, position: Position, stack: int, card: str) -> str:
    kind = CARDS[card]
    writing = "no `special` needed" if kind.kept else f"`{kind.example()}`"
    if position["steps"][0]["do"] == "power":  # the board explains the cards then
        return f"{TITLES[card]} ({stack}): {writing}"
    now = ""
    if isinstance(kind, Scores) and kind.varies:
        now = f" (now {', '.join(map(named, kind.may_score(rules, position))) or 'none'})"
    return f"{explained(rules, stack, card)}{now}; {writing}"


def _example(rules: BaseRules, position: Position, player: str, card: str) -> str:
    """A special that is legal with this card."""
    kind = CARDS[card]
    if isinstance(kind, OneArea):
        regions = [a for a in kind.targets(Actor(rules, position, player)) if a != CASTILLO]
        return regions[0] if regions else "no"
    return "yes" if kind.example() == "yes" else "no"


def _veto(rules: BaseRules, position: Position) -> Prompt:
    active, card, steps = veto.announced(rules, position, position["steps"][0])
    allow = [
        f"{active} announces {TITLES[card]}. `allow: {active}` keeps your veto and permits:",
        *numbered_steps(rules, card, steps),
    ]
    stop = [f"Or `veto: {active}` stops it all, and spends your veto."]
    if len(steps) > 1:
        stop.append(f"`veto: {active} after 1` lets step 1 stand and stops the rest.")
    # No example for `veto`: sent along with `allow` by mistake, it would win.
    fields = [Field("allow", allow, active), Field("veto", stop, optional=True)]
    return Prompt(f"say whether to allow {active}'s {TITLES[card]}", fields, either=True)


def _disk(position: Position, player: str, disk: Disk) -> Field:
    step = position["steps"][0]
    key, options = step["do"], disk.options(position, step, player)
    if isinstance(disk, Leaving):
        closed = [r for r in REGIONS if disk.means_court(position, r)]
        options = [region for region in REGIONS if region not in closed]
        help = [
            f"All of yours in {named(disk.source(step))} go to {one_of(options)}.",
            f"Naming {listing([*map(named, closed), '`court`'], 'or')} sends them to your court.",
        ]
    elif isinstance(disk, SecretScoring):
        help = [f"Name {one_of(options)}.", "It is scored if nobody else names it."]
    else:
        held = board.holdings(position, player)
        regions = (f"{named(region)} (you have {held[region]})" for region in options)
        help = [f"Name {listing(regions, 'or')}."]
    return Field(key, help, options[0])
