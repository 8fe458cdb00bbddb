"""Events in words: each in full, or one step's in a few sentences for a letter."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, zip_longest

from pbem.engine import Block, Event, Heading, Items, Json, Table, Text, listing
from pbem.engine.language import joined, later, tr, trc
from pbem.games.common import power
from pbem.games.el_grande.play import asking, kinds, scoring
from pbem.games.el_grande.play.board import linked, name_of, named, slashed, spread
from pbem.games.el_grande.play.cards import CARDS, title_of, with_stack
from pbem.games.el_grande.play.position import Move, Position
from pbem.games.el_grande.play.scoring import Award
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import CASTILLO, PROVINCE

_ORDINALS = later("first"), later("second"), later("third"), later("fourth"), later("fifth")
# Left out in brief: the board shows what these come to, or the prompt does.
_UNTOLD = ("power", "turn-order", "turn", "allowed", "veto-kept", "general-scoring")
# By the kind of event. `_places` fills them in.
_SENTENCES = {
    "set-up": later("The king is in {king}. With a Grande and 2 Caballeros: {homes}."),
    "turn-order": later("The order of turns is {order}."),
    "turn": later("It is the turn of {player}, with power card {power}."),
    "recruit": later("{player} recruits {taken}, and has {court} in court."),
    "take": later("{player} takes {card} from stack {stack}."),
    "place": later("{player} places {placed}."),
    "declined": later("{player} declines the special action."),
    "announce": later("{player} announces {card}, open to a veto:"),
    "no-effect": later("As things stand, {card} has no effect."),
    "moves": later("{player} moves {moves}."),
    "lose": later("{player} loses {taken} to the province."),
    "eviction": later("{player} evicts all opponents from {region}."),
    "leave": later("The disk of {player} shows {disk}, and sends {count} {source} {to}."),
    "disks": later("The disks show {disks}. Each region that is named just once is scored."),
    "scoreboard": later("{player} moves the {scoreboard} scoreboard {source} {to}."),
    "grande": later("{player} moves their Grande {source} {to}."),
    "king": later("{player} moves the king {source} {to}."),
    "take-back": later("{player} takes back a power card in secret: {among}."),
    "opened": later("The power card that {player} took back in round {round} was {card}."),
    "veto-kept": later("{player} keeps the veto, which lasts to the end of round {until}."),
    "veto-lapsed": later("The veto of {player} lapses unused."),
    "allowed": later("There is no veto from {by}."),
    "veto": later("{player} vetoes {active}'s {card} before it begins."),
}
# What a player does in their turn, in brief. Several of these follow one name.
_DEEDS = {
    "take": later("takes {card}"),
    "recruit": later("recruits {taken}"),
    "place": later("places {placed}"),
    "announce": later("announces its action, which a veto may stop"),
    "declined": later("declines its action"),
    "no-effect": later("gets no effect from it"),
    "moves": later("moves {moves}"),
    "king": later("moves the king {to}"),
    "grande": later("moves their Grande {to}"),
    "scoreboard": later("puts the {scoreboard} scoreboard on {area}"),
    "eviction": later("evicts all opponents from {region}"),
    "take-back": later("takes back a power card"),
    "scoring": later("has {areas} scored ({gains})"),
}


def tell(rules: BaseRules, event: Event) -> list[Block]:
    kind, player, data = event
    match kind:
        case "power":
            return power.tell(event)
        case "round":
            cards = [explained(rules, n, c) for n, c in enumerate(data["cards"], 1)]
            start = tr("{player} is the start player. The cards on offer:", player=data["start"])
            return [Heading(tr("Round {round}", round=data["round"])), Text(start), Items(cards)]
        case "turn":
            said = later("Turn {n} in the order of {player} is passed over: {why}")
            passed = enumerate(data["passed_over"], 1)
            reasons = [Text(tr(said, n=n, player=player, why=reason)) for n, reason in passed]
            return [Text(sentence(rules, event)), *reasons]
        case "announce":
            steps = numbered_steps(rules, data["card"], data["steps"])
            return [Text(sentence(rules, event)), Items(steps)]
        case "general-scoring":
            return [Heading(tr("General scoring after round {round}", round=data["round"]))]
        case "scoring":
            return _scoring(rules, player, data)
    return [Text(sentence(rules, event))]


def does(rules: BaseRules, card: str) -> str:
    """What a card does at this table."""
    if CARDS[card].kept and rules.options["veto"] == "off":
        return tr("no special action in this game")
    if isinstance(CARDS[card], scoring.ScoresOne) and CASTILLO in rules.scorable:
        return tr("score one region or the Castillo")
    return tr(CARDS[card].does)


def scored_now(rules: BaseRules, position: Position, card: str) -> str:
    """In brackets, the areas that a card would score, where that depends on the position."""
    kind = CARDS[card]
    if not (isinstance(kind, scoring.Scores) and kind.varies):
        return ""
    areas = ", ".join(map(named, kind.may_score(rules, position))) or trc("areas", "none")
    return tr("(now {areas})", areas=areas)


def capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def explained(rules: BaseRules, stack: int, card: str) -> str:
    return f"{with_stack(stack, card)}: {does(rules, card)}"


def numbered_steps(rules: BaseRules, card: str, steps: Sequence[Json]) -> list[str]:
    said = later("Step {n}: {step}.")
    return [tr(said, n=n, step=step_in_words(rules, card, step)) for n, step in enumerate(steps, 1)]


def step_in_words(rules: BaseRules, card: str, step: Json) -> str:
    match CARDS[card]:
        case kinds.Moves() | kinds.Places() | kinds.MovesOrPlaces():
            if "from" in step:
                return tr("move {move}", move=_move(step))
            return tr("place 1 {where}", where=linked("in", step["to"]))
        case kinds.RemovesEach():
            source = linked("from", step["from"])
            return tr("remove 1 of {owner}'s {source}", owner=step["owner"], source=source)
        case asking.AngryKing(loses=number):
            return tr("{player} gives up {n}", player=step, n=number)
        case kinds.LaysScoreboard():
            figures, area = slashed(step["scoreboard"]), named(step["to"])
            return tr("put the {figures} scoreboard on {area}", figures=figures, area=area)
        case kinds.Recruits():
            return tr("recruit {taken}", taken=spread(step, "from"))
        case asking.Eviction():
            return tr("evict all opponents from {region}", region=named(step))
        case kinds.MovesGrande():
            return tr("move the Grande to {region}", region=named(step))
        case kinds.MovesKing():
            return tr("move the king to {region}", region=named(step))
    return does(rules, card) if step == "yes" else tr("score {area}", area=named(step))


def sentence(rules: BaseRules, event: Event) -> str:
    """Any event that needs no list or table."""
    kind, _, data = event
    said, more = _SENTENCES[kind], []
    match kind:
        case "set-up" if rules.rounds()[0] > 1:
            more = [tr("The short game has the rounds {rounds}.", rounds=listing(rules.rounds()))]
        case "lose" if not data["counts"]:
            said = later("{player} loses none.")
        case "scoreboard" if not data["source"]:
            said = later("{player} moves the {scoreboard} scoreboard {to}.")
        case "take-back" if len(data["among"]) == 1:
            said = later("{player} takes back power card {among}, the only one played.")
        case "opened" if not data["card"]:
            said = later(
                "The power card that {player} took back in round {round} "
                "was lost with the moderator's key."
            )
        case "veto":
            if data["after"]:
                said = later("{player} vetoes {active}'s {card} after step {after}.")
            too = later("{player} vetoes too, but keeps the card.")
            more = [tr(too, player=seat) for seat in data["unspent"]]
    return joined([tr(said, **_places(rules, event)), *more])


def _places(rules: BaseRules, event: Event) -> dict[str, object]:
    """An event's data in words, under the same names."""
    places = {"player": event.player, **event.data}
    for name, value in event.data.items():
        match name:
            case "card" if value in CARDS:
                places[name] = title_of(value)
            case "king" | "region" | "disk":
                places[name] = named(value)
            case "source" if value:
                places[name] = linked("from", value)
            case "to":
                places |= {name: linked("to", value), "area": named(value)}
            case "counts":
                places |= {"taken": spread(value, "from"), "placed": spread(value, "in")}
            case "order" | "among" | "by":
                places[name] = listing(value, "and" if name == "order" else "or")
            case "scoreboard":
                places[name] = slashed(value)
            case "moves":
                places[name] = listing(_move(move, event.player) for move in value)
            case "homes":
                said = later("{player} in {region}")
                homes = (tr(said, player=seat, region=named(value[seat])) for seat in rules.seats)
                places[name] = listing(homes)
            case "disks":
                places[name] = listing(f"{named(value[seat])} ({seat})" for seat in rules.seats)
            case "areas":
                few = listing(named(scored["area"]) for scored in value) or tr("no region")
                gains = ", ".join(f"{s} +{n}" for s, n in _gains(event.data).most_common() if n)
                places[name] = few if len(value) < 4 else tr("{n} regions", n=len(value))
                places["gains"] = gains or tr("no points")
    return places


def _move(move: Move, mover: str | None = None) -> str:
    said = later("{count} of {owner}'s {source} {to}")
    if move["owner"] == mover:
        said = later("{count} of their own {source} {to}")
    source, to = linked("from", move["from"]), linked("to", move["to"])
    return tr(said, count=move["count"], owner=move["owner"], source=source, to=to)


def _scoring(rules: BaseRules, player: str | None, data: Mapping[str, Json]) -> list[Block]:
    if not data["areas"]:
        return [Text(tr("No region is scored."))]
    rows: list[list[str | int]] = []
    for scored in data["areas"]:
        area = f"{name_of(scored['area'])} {slashed(scored['pays'])}"
        if not scored["awards"]:
            rows.append([area, tr("nobody"), 0, tr("empty")])
        for index, entry in enumerate(scored["awards"]):
            award = Award(**entry)
            rows.append(["" if index else area, award.player, award.points, why(award)])
    gains = _gains(data)
    totals = ", ".join(f"{seat} {data['totals'][seat]} (+{gains[seat]})" for seat in rules.seats)
    areas = listing(named(scored["area"]) for scored in data["areas"])
    opening = [Text(tr("{player} has {areas} scored.", player=player, areas=areas))] * bool(player)
    table = Table((tr("Area"), tr("Player"), tr("Points"), tr("Why")), rows)
    return [*opening, table, Text(tr("Scores: {totals}.", totals=totals))]


def why(award: Award) -> str:
    place, n = tr(_ORDINALS[award.place - 1]), award.caballeros
    if award.tied and award.value:
        paid = tr(_ORDINALS[award.place])
        return tr("tied {place} with {n}, paid as {paid}", place=place, n=n, paid=paid)
    said = later("tied {place} with {n}") if award.tied else later("{place} with {n}")
    earned = (later("{n} king"), award.king), (later("{n} home"), award.home)
    bonuses = [tr(bonus, n=points) for bonus, points in earned if points]
    total = joined([award.value, *bonuses], " + ") if bonuses else ""
    return joined([tr(said, place=place, n=n), total], ": ")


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
    is_a_deed = event.player and event.kind in _DEEDS
    return ("deed", event.player) if is_a_deed else (event.kind, None)


def _sentences(rules: BaseRules, events: Sequence[Event], in_parts: bool) -> Iterator[str]:
    kind, player, data = events[0]
    if player and kind in _DEEDS:
        *deeds, last = (tr(_DEEDS[event.kind], **_places(rules, event)) for event in events)
        said = later("{player} {deeds}, then {last}.") if deeds[1:] else later("{player} {last}.")
        last = last if deeds[1:] else listing([*deeds, last])
        kinds = {event.kind for event in events}
        unplaced = "take" in kinds and "place" not in kinds and not in_parts
        to_come = tr("Any placing follows.") if unplaced else ""
        yield joined([tr(said, player=player, deeds=joined(deeds, ", "), last=last), to_come])
    elif kind == "lose":
        losses = (f"{e.player} {spread(e.data['counts'], 'from')}" for e in events)
        yield tr("Back to the province: {losses}.", losses="; ".join(losses))
    elif kind == "leave":
        moves = (f"{e.player} {e.data['count']} {linked('to', e.data['to'])}" for e in events)
        said = later("Out of {region}: {moves}.")
        if data["source"] == CASTILLO:
            said = later("Out of the Castillo: {moves}.")
        yield tr(said, region=named(data["source"]), moves=", ".join(moves))
    elif kind == "scoring":
        gains, said = _gains(data), later("{player} +{gain} to {total}")
        totals = (
            tr(said, player=seat, gain=gains[seat], total=data["totals"][seat])
            + _sources(data, seat)
            for seat in rules.seats
        )
        yield tr("General scoring: {totals}.", totals="; ".join(totals))
    elif kind == "round":
        yield tr("Round {round} begins.", round=data["round"])
    else:
        yield from (sentence(rules, event) for event in events)


def _sources(scoring: Mapping[str, Json], seat: str) -> str:
    """Where a player's points come from, in brackets."""
    paid = [
        f"{name_of(scored['area']).removeprefix('Castilla la ')} {points}"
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
