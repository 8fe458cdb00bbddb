"""Events in words: each in full, or one step's in a few sentences for a letter."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest

from pbem.engine import Block, Event, Heading, Items, Json, Table, Text, listing
from pbem.games.common import power
from pbem.games.el_grande.play import asking, kinds, scoring
from pbem.games.el_grande.play.board import named, slashed, spread
from pbem.games.el_grande.play.cards import CARDS, TITLES
from pbem.games.el_grande.play.position import Move
from pbem.games.el_grande.play.scoring import Award
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import CASTILLO, NAMES, PROVINCE

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
# Left out in brief: the board shows what these come to, or the prompt does.
_UNTOLD = ("power", "turn-order", "turn", "allowed", "veto-kept", "general-scoring")


def tell(rules: BaseRules, event: Event) -> list[Block]:
    kind, player, data = event
    match kind:
        case "power":
            return power.tell(event)
        case "round":
            cards = [explained(rules, n, c) for n, c in enumerate(data["cards"], 1)]
            opening = Text(f"{data['start']} is the start player. The cards on offer:")
            return [Heading(f"Round {data['round']}"), opening, Items(cards)]
        case "turn":
            passed = [
                Text(f"Turn {number} in the order of {player} is passed over: {reason}")
                for number, reason in enumerate(data["passed_over"], 1)
            ]
            return [Text(f"It is the turn of {player}, with power card {data['power']}."), *passed]
        case "announce":
            steps = numbered_steps(rules, data["card"], data["steps"])
            return [
                Text(f"{player} announces {TITLES[data['card']]}, open to a veto:"),
                Items(steps),
            ]
        case "general-scoring":
            return [Heading(f"General scoring after round {data['round']}")]
        case "scoring":
            return _scoring(rules, player, data)
    return [Text(sentence(rules, event))]


def does(rules: BaseRules, card: str) -> str:
    """What a card does at this table."""
    if CARDS[card].kept and rules.options["veto"] == "off":
        return "no special action in this game"
    if isinstance(CARDS[card], scoring.ScoresOne) and CASTILLO in rules.scorable:
        return "score one region or the Castillo"
    return CARDS[card].does


def explained(rules: BaseRules, stack: int, card: str) -> str:
    return f"{TITLES[card]} ({stack}): {does(rules, card)}"


def numbered_steps(rules: BaseRules, card: str, steps: Sequence[Json]) -> list[str]:
    return [f"Step {n}: {_step(rules, card, step)}." for n, step in enumerate(steps, 1)]


def _step(rules: BaseRules, card: str, step: Json) -> str:
    match CARDS[card]:
        case kinds.Moves() | kinds.Places() | kinds.MovesOrPlaces():
            return f"move {_move(step)}" if "from" in step else f"place 1 in {named(step['to'])}"
        case kinds.RemovesEach():
            return f"remove 1 of {step['owner']}'s from {named(step['from'])}"
        case asking.AngryKing(loses=number):
            return f"{step} gives up {number}"
        case kinds.LaysScoreboard():
            return f"put the {slashed(step['scoreboard'])} scoreboard on {named(step['to'])}"
        case kinds.Recruits():
            return f"recruit {spread(step, 'from')}"
        case asking.Eviction():
            return f"evict all opponents from {named(step)}"
        case kinds.MovesGrande():
            return f"move the Grande to {named(step)}"
        case kinds.MovesKing():
            return f"move the king to {named(step)}"
    return does(rules, card) if step == "yes" else f"score {named(step)}"


def sentence(rules: BaseRules, event: Event) -> str:
    """Any event that needs no list or table."""
    kind, player, data = event
    match kind:
        case "set-up":
            homes = listing(f"{seat} in {named(data['homes'][seat])}" for seat in rules.seats)
            king, rounds = f"The king is in {named(data['king'])}.", rules.rounds()
            short = f" The short game has the rounds {listing(rounds)}." * (rounds[0] > 1)
            return f"{king} With a Grande and 2 Caballeros: {homes}.{short}"
        case "turn-order":
            return f"The order of turns is {listing(data['order'])}."
        case "recruit":
            recruits = spread(data["counts"], "from")
            return f"{player} recruits {recruits}, and has {data['court']} in court."
        case "take":
            return f"{player} takes {TITLES[data['card']]} from stack {data['stack']}."
        case "place":
            return f"{player} places {spread(data['counts'], 'in')}."
        case "declined":
            return f"{player} declines the special action."
        case "no-effect":
            return f"As things stand, {TITLES[data['card']]} has no effect."
        case "moves":
            return f"{player} moves {listing(_move(move, player) for move in data['moves'])}."
        case "lose":
            back = " to the province" if data["counts"] else ""
            return f"{player} loses {spread(data['counts'], 'from')}{back}."
        case "eviction":
            return f"{player} evicts all opponents from {named(data['region'])}."
        case "leave":
            moved = f"{data['count']} from {named(data['source'])} to {named(data['to'])}"
            return f"The disk of {player} shows {named(data['disk'])}, and sends {moved}."
        case "disks":
            disks = listing(f"{named(data['disks'][seat])} ({seat})" for seat in rules.seats)
            return f"The disks show {disks}. Each region that is named just once is scored."
        case "scoreboard":
            source = f" from {named(data['source'])}" if data["source"] else ""
            what = f"the {slashed(data['scoreboard'])} scoreboard"
            return f"{player} moves {what}{source} to {named(data['to'])}."
        case "grande" | "king":
            piece = "the king" if kind == "king" else "their Grande"
            return f"{player} moves {piece} from {named(data['source'])} to {named(data['to'])}."
        case "take-back" if len(data["among"]) == 1:
            return f"{player} takes back power card {data['among'][0]}, the only one played."
        case "take-back":
            return f"{player} takes back a power card in secret: {listing(data['among'], 'or')}."
        case "opened":
            card = data["card"] or "lost with the moderator's key"
            return f"The power card that {player} took back in round {data['round']} was {card}."
        case "veto-kept":
            return f"{player} keeps the veto, which lasts to the end of round {data['until']}."
        case "veto-lapsed":
            return f"The veto of {player} lapses unused."
        case "allowed":
            return f"There is no veto from {listing(data['by'], 'or')}."
        case "veto":
            when = f"after step {data['after']}" if data["after"] else "before it begins"
            also = [f" {seat} vetoes too, but keeps the card." for seat in data["unspent"]]
            action = f"{data['active']}'s {TITLES[data['card']]}"
            return f"{player} vetoes {action} {when}." + "".join(also)
    raise ValueError(f"not an event of El Grande: {kind}")


def _move(move: Move, mover: str | None = None) -> str:
    whose = "their own" if move["owner"] == mover else f"{move['owner']}'s"
    return f"{move['count']} of {whose} from {named(move['from'])} to {named(move['to'])}"


def _scoring(rules: BaseRules, player: str | None, data: Mapping[str, Json]) -> list[Block]:
    if not data["areas"]:
        return [Text("No region is scored.")]
    rows: list[list[str | int]] = []
    gains: Counter[str] = Counter()
    for scored in data["areas"]:
        area = f"{NAMES[scored['area']]} {slashed(scored['pays'])}"
        if not scored["awards"]:
            rows.append([area, "nobody", 0, "empty"])
        for index, entry in enumerate(scored["awards"]):
            award = Award(**entry)
            gains[award.player] += award.points
            rows.append(["" if index else area, award.player, award.points, why(award)])
    totals = ", ".join(f"{seat} {data['totals'][seat]} (+{gains[seat]})" for seat in rules.seats)
    areas = listing(named(scored["area"]) for scored in data["areas"])
    opening = [Text(f"{player} has {areas} scored.")] if player else []
    return [*opening, Table(("Area", "Player", "Points", "Why"), rows), Text(f"Scores: {totals}.")]


def why(award: Award) -> str:
    why = f"{'tied ' if award.tied else ''}{_ORDINALS[award.place - 1]} with {award.caballeros}"
    if award.tied and award.value:
        return f"{why}, paid as {_ORDINALS[award.place]}"
    bonuses = [f" + {n} {name}" for name, n in (("king", award.king), ("home", award.home)) if n]
    return f"{why}: {award.value}{''.join(bonuses)}" if bonuses else why


def tell_briefly(
    rules: BaseRules, events: Sequence[Event], *, in_parts: bool = False
) -> list[Block]:
    """`in_parts` is for events that are only some of a step's."""
    told = [
        event
        for event, following in zip_longest(events, events[1:])
        if event.kind not in _UNTOLD and not _is_routine(event, following)
    ]
    blocks = power.tell_briefly(events)
    for _, group in groupby(told, key=_subject):
        blocks += map(Text, _sentences(rules, list(group), in_parts))
    return blocks


def _is_routine(event: Event, following: Event | None) -> bool:
    """Whether it is the power card's recruiting, which comes before the card is taken."""
    opens_turn = following is not None and following.kind == "take"
    return event.kind == "recruit" and opens_turn and set(event.data["counts"]) <= {PROVINCE}


def _subject(event: Event) -> tuple[str, str | None]:
    """Events in a row with the same subject share a sentence."""
    return ("deed", event.player) if event.player and _deed(event) else (event.kind, None)


def _sentences(rules: BaseRules, events: Sequence[Event], in_parts: bool) -> Iterator[str]:
    kind, player, data = events[0]
    if player and _deed(events[0]):
        *deeds, last = map(_deed, events)
        kinds = {event.kind for event in events}
        link = ", then " if deeds[1:] else " and " if deeds else ""
        unplaced = "take" in kinds and "place" not in kinds and not in_parts
        to_come = " Any placing follows." if unplaced else ""
        yield f"{player} {', '.join(deeds)}{link}{last}.{to_come}"
    elif kind == "lose":
        losses = (f"{e.player} {spread(e.data['counts'], 'from')}" for e in events)
        yield f"Back to the province: {'; '.join(losses)}."
    elif kind == "leave":
        moves = (f"{e.player} {e.data['count']} to {named(e.data['to'])}" for e in events)
        yield f"Out of {named(data['source'])}: {', '.join(moves)}."
    elif kind == "scoring":
        gains = _gains(data)
        totals = (
            f"{seat} +{gains[seat]} to {data['totals'][seat]}{_sources(data, seat)}"
            for seat in rules.seats
        )
        yield f"General scoring: {'; '.join(totals)}."
    elif kind == "round":
        yield f"Round {data['round']} begins."
    else:
        yield from (sentence(rules, event) for event in events)


def _deed(event: Event) -> str:
    """What a player does in their turn, to follow their name; nothing for any other event."""
    kind, _, data = event
    match kind:
        case "take":
            return f"takes {TITLES[data['card']]}"
        case "recruit":
            return f"recruits {spread(data['counts'], 'from')}"
        case "place":
            return f"places {spread(data['counts'], 'in')}"
        case "announce":
            return "announces its action, which a veto may stop"
        case "declined":
            return "declines its action"
        case "no-effect":
            return "gets no effect from it"
        case "moves":
            return f"moves {listing(_move(move, event.player) for move in data['moves'])}"
        case "king" | "grande":
            return (
                f"moves {'the king' if kind == 'king' else 'their Grande'} to {named(data['to'])}"
            )
        case "scoreboard":
            return f"puts the {slashed(data['scoreboard'])} scoreboard on {named(data['to'])}"
        case "eviction":
            return f"evicts all opponents from {named(data['region'])}"
        case "take-back":
            return "takes back a power card"
        case "scoring":
            areas = [scored["area"] for scored in data["areas"]]
            where = listing(map(named, areas)) if len(areas) < 4 else f"{len(areas)} regions"
            gains = ", ".join(f"{seat} +{n}" for seat, n in _gains(data).most_common() if n)
            return f"has {where or 'no region'} scored ({gains or 'no points'})"
    return ""


def _sources(scoring: Mapping[str, Json], seat: str) -> str:
    """Where a player's points come from, in brackets."""
    paid = [
        f"{NAMES[scored['area']].removeprefix('Castilla la ')} {points}"
        for scored in scoring["areas"]
        for entry in scored["awards"]
        if entry["player"] == seat and (points := Award(**entry).points)
    ]
    return f" ({', '.join(paid)})" if paid else ""


def _gains(scoring: Mapping[str, Json]) -> Counter[str]:
    gains: Counter[str] = Counter()
    for scored in scoring["areas"]:
        for entry in scored["awards"]:
            gains[entry["player"]] += Award(**entry).points
    return gains
