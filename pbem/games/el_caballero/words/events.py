"""Events in words: each in full, or one step's in a few sentences for a letter."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter

from pbem.engine import Block, Event, Heading, Items, Json, Table, Text, listing
from pbem.engine.language import joined, later, tr, trn
from pbem.games.common import power
from pbem.games.el_caballero.play.notation import Action, counted, turn_key
from pbem.games.el_caballero.play.scoring import Award
from pbem.games.el_caballero.play.turn import Removal
from pbem.games.el_caballero.setup.components import FISH, GOLD, tile_name
from pbem.games.el_caballero.words.summary import scoring_rule

_TILES = {
    "LLLL": later("a tile of land"),
    "LLLW": later("a bay"),
    "LLWW": later("a coast"),
    "LWLW": later("a land bridge"),
    "LWWW": later("a cape"),
    "WWWW": later("an open sea"),
}
_BONUSES = {GOLD: later("{tile} with gold"), FISH: later("{tile} with fish")}
_DEEDS = {
    "income": later("{player} takes an income of {income}."),
    "tile": later("{player} lays {tile} at {at}."),
    "card": later("{player} places a card at {at}, with {land} towards land."),
    "card-at-sea": later("{player} places a card at {at}, with no side on land."),
    "card-grande": later(
        "{player} places a card with the Grande at {at}, with {land} towards land."
    ),
    "card-grande-at-sea": later(
        "{player} places a card with the Grande at {at}, with no side on land."
    ),
    "raise": later("{player} raises the card at {at} to {number}."),
    "buy-ship": later("{player} buys a ship for {at}."),
    "launch-ship": later("{player} launches a ship at {at}."),
    "move-ship": later("{player} moves a ship from {at} to {to}."),
    "recall-ship": later("{player} recalls the ship at {at}."),
    "buy-castillo": later("{player} buys a castillo for the card at {at}."),
    "move-castillo": later("{player} moves a castillo from {at} to {to}."),
    "withdraw": later("{player} withdraws the card at {at}."),
    "grande": later("{player} sets the Grande on the card at {at}."),
    "alcalde": later("{player} places an alcalde at {at}."),
}
_LAPSED = later("No tile can be laid, so {player}'s duty to lay one lapses.")
# A brief turn is a list of what its player does, each verb with all its things.
_VERBS = {
    "tile": later("lays {things}"),
    "card": later("places {things}"),
    "alcalde": later("places {things}"),
    "raise": later("raises {things}"),
    "withdraw": later("withdraws {things}"),
    "buy": later("buys {things}"),
    "launch": later("launches {things}"),
    "move": later("moves {things}"),
    "recall": later("recalls {things}"),
    "grande": later("sets {things}"),
}
_THINGS = {
    "tile": later("{tile} at {at}"),
    "raise": later("{at} to {number}"),
    "withdraw": later("the card at {at}"),
    "ship": later("a ship at {at}"),
    "castillo": later("a castillo at {at}"),
    "move-ship": later("a ship to {to}"),
    "move-castillo": later("a castillo to {to}"),
    "grande": later("the Grande at {at}"),
    "alcalde": later("an alcalde at {at}"),
}
_RANKS = {
    "first": later("first with {strength}"),
    "second": later("second with {strength}"),
    "third": later("third with {strength}"),
    "fourth": later("fourth with {strength}"),
    "tied first": later("tied first with {strength}"),
    "tied second": later("tied second with {strength}"),
    "tied third": later("tied third with {strength}"),
}


def tell(event: Event) -> list[Block]:
    data = event.data
    match event.kind:
        case "first-tile":
            return [Text(tr("The first tile, {tile}, goes to 0,0.", tile=data["tile"]))]
        case "round":
            return _round(data)
        case "order":
            return [Text(tr("The order of play is {players}.", players=", ".join(data["order"])))]
        case "turn":
            return list(_turn(str(event.player), data))
        case "scoring":
            return _scoring(data)
    return power.tell(event)


def _round(data: Mapping[str, Json]) -> list[Block]:
    tiles, new = listing(data["display"]) or tr("no tile"), listing(data["drawn"])
    if 0 < len(data["drawn"]) < len(data["display"]):
        tiles = tr("{tiles} (new: {new})", tiles=tiles, new=new)
    told = [
        tr(
            "The display has {tiles}. {player} is the start player.",
            tiles=tiles,
            player=data["start"],
        ),
        tr("A scoring follows this round.") if data["scoring"] else "",
    ]
    return [
        Heading(tr("Round {round} of {rounds}", round=data["round"], rounds=data["of"])),
        Text(joined(told)),
    ]


def _turn(player: str, data: Mapping[str, Json]) -> Iterator[Block]:
    passed = later("{player}'s `{key}` is illegal and is passed over. {why}")
    for index, reason in enumerate(data["passed-over"]):
        yield Text(tr(passed, player=player, key=turn_key(index), why=reason))
    moves = later("{player} moves, with power card {power} and {court} at court:")
    yield Text(tr(moves, player=player, **data))
    # Numbered as the order has them, so income that it leaves out has no number.
    actions = enumerate(data["actions"], int(data["income-written"]))
    yield Items([_action(player, number, done) for number, done in actions])
    if data["lapsed"]:
        yield Text(tr(_LAPSED, player=player))


def deeds(player: str, turn: Mapping[str, Json]) -> list[str]:
    """A turn for one who sees it on the board, and so needs no spelling of tiles and no sums."""
    seen = (done for done in turn["actions"] if done["action"]["do"] != "income")
    told = [" ".join([_deed(player, done), *_removals(done)]) for done in seen]
    return told + [tr(_LAPSED, player=player)] * bool(turn["lapsed"])


def _action(player: str, number: int, done: Mapping[str, Json]) -> str:
    told = [f"({number})"] * bool(number) + [_deed(player, done)]
    if tile := done["action"].get("tile"):
        told.append(tr("It lies as {tile}.", tile=tile))
    if done["lost"]:
        told.append(tr("The court is full, so {lost} go back.", **done))
    if done["paid"]:
        told.append(tr("That costs {paid}, and leaves {court} at court.", **done))
    elif done["action"]["do"] == "income":
        told.append(tr("That makes {court} at court.", **done))
    return " ".join([*told, *_removals(done)])


def _deed(player: str, done: Mapping[str, Json]) -> str:
    action = Action.from_data(done["action"])
    key = action.do + "-grande" * action.grande
    if action.do == "card" and not done["land"]:
        key += "-at-sea"
    # The facing that a player writes need not be the side that counts.
    figures = {**done, **action.data(), "land": listing(done["land"])}
    if action.tile:
        figures["tile"] = with_bonus(tr(_TILES[tile_name(action.tile)[:4]]), action.tile)
    return tr(_DEEDS[key], player=player, **figures)


def with_bonus(name: str, tile: str) -> str:
    return tr(_BONUSES[tile[4:]], tile=name) if tile[4:] else name


def _removals(done: Mapping[str, Json]) -> list[str]:
    by_tile = done["action"]["do"] == "tile"
    told = (_removal(Removal(**card), by_tile=by_tile) for card in done["removed"])
    return [sentences for sentences in told if sentences]


def _removal(card: Removal, *, by_tile: bool) -> str:
    told = []
    if card.evicted and by_tile:
        told.append(later("{owner}'s card at {at} gets a second land side and is evicted."))
    elif card.evicted:
        told.append(
            later(
                "{owner}'s card at {at} has several land sides without the Grande and is evicted."
            )
        )
    if card.castillo:
        told.append(
            later(
                "Its castillo goes to the supply, and {owner} gets {refund} back (court {court})."
            )
        )
    told = [tr(sentence, **card._asdict()) for sentence in told]
    if card.ships and card.evicted and not card.castillo:
        told.append(
            trn("Its ship goes to the supply.", "Its {count} ships go to the supply.", card.ships)
        )
    elif card.ships:
        told.append(trn("Its ship goes to court.", "Its {count} ships go to court.", card.ships))
    return joined(told)


def value_parts(kind: str, size: int, bonus: int) -> str:
    """How an area's value is made up: `5 tiles + 1 gold`."""
    parts = later("{tiles} + {bonus} gold") if kind == "region" else later("{tiles} + {bonus} fish")
    tiles = counted(size, "tile")
    return tr(parts, tiles=tiles, bonus=bonus) if bonus else tiles


def award_reason(award: Award, kind: str) -> str:
    """Why a player gets an award: `first with 7`, `2 ships` or `alcalde`."""
    if award.why == "ships":
        return counted(award.amount, "ship")
    if award.why != "alcalde":
        return tr(_RANKS[award.why], strength=award.amount)
    if kind == "region":
        return tr("alcalde")
    return tr("alcalde and ship") if award.amount else tr("alcalde without a ship")


def _scoring(data: Mapping[str, Json]) -> list[Block]:
    names = {"region": later("region {at}"), "sea": later("sea {at}")}
    rows: list[list[str | int]] = [
        [
            tr(names[area["kind"]], at=area["at"]),
            f"{area['size'] + area['bonus']} "
            f"({value_parts(area['kind'], area['size'], area['bonus'])})",
            award["player"],
            award_reason(Award(**award), area["kind"]),
            award["points"],
        ]
        for area in data["areas"]
        for award in area["awards"]
    ]
    totals = [
        [total["player"], total["score"] - total["points"], total["points"], total["score"]]
        for total in data["totals"]
    ]
    head = tr("Where"), tr("Value"), tr("Who"), tr("Why"), tr("Points")
    return [
        Heading(tr("Scoring after round {round}", round=data["round"])),
        Text(scoring_rule(len(totals))),
        Table(head, rows) if rows else Text(tr("Nobody scores.")),
        Table((tr("Player"), tr("Before"), tr("Scored"), tr("Total")), totals),
    ]


def tell_briefly(events: Sequence[Event]) -> list[Block]:
    """One step's events. The power cards tell the order of play, and the board the display."""
    told = power.tell_briefly(events)
    after: list[Block] = []
    for event in events:
        data = event.data
        match event.kind:
            case "first-tile":
                after += tell(event)
            case "round":
                begins = later("Round {round} of {of} begins.")
                if data["scoring"]:
                    begins = later("Round {round} of {of} begins; a scoring follows it.")
                after.append(Text(tr(begins, **data)))
            case "turn":
                after.append(Text(_turn_briefly(str(event.player), data)))
            case "scoring":
                after.append(Text(_scoring_briefly(data)))
    # A round that leaves no choice of power cards opens and reveals them in one step.
    return after + told


def _turn_briefly(player: str, data: Mapping[str, Json]) -> str:
    runs = groupby(_deeds(data["actions"]), key=itemgetter(0))
    did = [tr(verb, things=listing(thing for _, thing in run)) for verb, run in runs]
    does = later("{player} {does}.")
    if data["passed-over"]:
        does = later("{player}, by a fallback, {does}.")
    told = [tr(does, player=player, does=joined(did, ", ") or tr("passes"))]
    evicted = [card for done in data["actions"] for card in done["removed"] if card["evicted"]]
    if lost := listing(map(_lost, evicted)):
        told.append(tr("Evicted by a second land side: {cards}.", cards=lost))
    return joined([*told, tr("No tile could be laid.") if data["lapsed"] else ""])


def _lost(card: Json) -> str:
    effects = [tr("its castillo refunds {refund}", **card)] if card["castillo"] else []
    if (ships := card["ships"]) and card["castillo"]:
        effects.append(trn("its ship goes to court", "its {count} ships go to court", ships))
    elif ships:
        effects.append(
            trn("its ship goes to the supply", "its {count} ships go to the supply", ships)
        )
    aside = f" ({listing(effects)})" if effects else ""
    return tr("{owner}'s card at {at}", **card) + aside


def _deeds(done: Sequence[Json]) -> Iterator[tuple[str, str]]:
    """Each verb with its object and cell."""
    for step in done:
        action = step["action"]
        verb, _, piece = action["do"].partition("-")
        if verb == "card":
            yield _VERBS[verb], _placed(action, step["land"])
        elif verb == "withdraw" and (refund := sum(card["refund"] for card in step["removed"])):
            yield _VERBS[verb], tr("the card at {at} (refund {refund})", refund=refund, **action)
        elif verb != "income":
            yield _VERBS[verb], tr(_THINGS.get(action["do"]) or _THINGS[piece], **action)


def _placed(action: Json, land: Sequence[int]) -> str:
    numbers = tr("-and-").join(map(str, land))
    card = (
        tr("an {numbers}", numbers=numbers)
        if land[:1] == [8]
        else tr("a {numbers}", numbers=numbers)
    )
    place = (
        later("{card} with the Grande at {at}") if "grande" in action else later("{card} at {at}")
    )
    return tr(place, card=card if land else tr("a card"), at=action["at"])


def _scoring_briefly(data: Mapping[str, Json]) -> str:
    at_sea: Counter[str] = Counter()
    for area in data["areas"]:
        for award in area["awards"] if area["kind"] == "sea" else ():
            at_sea[award["player"]] += award["points"]
    gains = ", ".join(
        f"{t['player']} {t['points'] - at_sea[t['player']]}+{at_sea[t['player']]}"
        for t in data["totals"]
    )
    ranking = sorted(data["totals"], key=lambda total: -total["score"])
    totals = ", ".join(f"{total['player']} {total['score']}" for total in ranking)
    scored = later("Round {round} is scored (land+sea): {gains}. Totals: {totals}.")
    return tr(scored, round=data["round"], gains=gains, totals=totals)
