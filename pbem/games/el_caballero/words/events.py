"""Events in words: each in full, or one step's in a few sentences for a letter."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter

from pbem.engine import Block, Event, Heading, Items, Json, Table, Text, listing
from pbem.engine.language import joined, later, tr, trn
from pbem.games.common import power
from pbem.games.el_caballero.play.notation import counted, turn_key
from pbem.games.el_caballero.play.scoring import Award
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
# Each action's verb and its thing. In a letter, things in a row share their verb.
_DEEDS = {
    "tile": (later("lays {things}"), later("{tile} at {at}")),
    "card": (later("places {things}"), later("{card} at {at}")),
    "card-grande": (later("places {things}"), later("{card} with the Grande at {at}")),
    "raise": (later("raises {things}"), later("{at} to {number}")),
    "buy-ship": (later("buys {things}"), later("a ship at {at}")),
    "launch-ship": (later("launches {things}"), later("a ship at {at}")),
    "move-ship": (later("moves {things}"), later("a ship from {at} to {to}")),
    "recall-ship": (later("recalls {things}"), later("a ship at {at}")),
    "buy-castillo": (later("buys {things}"), later("a castillo at {at}")),
    "move-castillo": (later("moves {things}"), later("a castillo from {at} to {to}")),
    "withdraw": (later("withdraws {things}"), later("the card at {at}")),
    "grande": (later("sets {things}"), later("the Grande at {at}")),
    "alcalde": (later("places {things}"), later("an alcalde at {at}")),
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
    opens = later("The display has {tiles}. {player} is the start player.")
    scoring = tr("A scoring follows this round.") if data["scoring"] else ""
    heading = Heading(tr("Round {round} of {rounds}", round=data["round"], rounds=data["of"]))
    return [heading, Text(joined([tr(opens, tiles=tiles, player=data["start"]), scoring]))]


def _turn(player: str, data: Mapping[str, Json]) -> Iterator[Block]:
    passed = later("{player}'s `{key}` is illegal and is passed over. {why}")
    for index, reason in enumerate(data["passed-over"]):
        yield Text(tr(passed, player=player, key=turn_key(index), why=reason))
    moves = later("{player} moves, with power card {power} and {court} at court:")
    yield Text(tr(moves, player=player, **data))
    # Numbered as the order has them, so income that it leaves out has no number.
    actions = enumerate(data["actions"], int(data["income-written"]))
    yield Items([_action(player, number, done) for number, done in actions])
    yield from map(Text, _lapsed(data))


def deeds(player: str, turn: Mapping[str, Json]) -> list[str]:
    """A turn for one who sees it on the board, and so needs no spelling of tiles and no sums."""
    seen = (done for done in turn["actions"] if done["action"]["do"] != "income")
    return [_sentences(player, [done], in_words=True) for done in seen] + _lapsed(turn)


def _lapsed(turn: Mapping[str, Json]) -> list[str]:
    return [tr("No tile could be laid.")] if turn["lapsed"] else []


def _action(player: str, number: int, done: Mapping[str, Json]) -> str:
    is_income = done["action"]["do"] == "income"
    income = tr("{player} takes an income of {income}.", player=player, **done)
    told = [f"({number})" if number else "", income if is_income else _sentences(player, [done])]
    if done["lost"]:
        told.append(tr("The court is full, so {lost} go back.", **done))
    if done["paid"]:
        told.append(tr("That costs {paid}, and leaves {court} at court.", **done))
    elif is_income or any(card["refund"] and card["owner"] == player for card in done["removed"]):
        told.append(tr("That makes {court} at court.", **done))
    return joined(told)


def _sentences(
    player: str, actions: Sequence[Json], *, in_words: bool = False, fallback: bool = False
) -> str:
    """What these actions do, but for income, and which cards they evict."""
    deeds = (_deed(done, in_words) for done in actions if done["action"]["do"] != "income")
    runs = groupby(deeds, key=itemgetter(0))
    did = [tr(verb, things=listing(thing for _, thing in run)) for verb, run in runs]
    does = later("{player}, by a fallback, {does}.") if fallback else later("{player} {does}.")
    told = tr(does, player=player, does=joined(did, ", ") or tr("passes"))
    evicted = [card for done in actions for card in done["removed"] if card["evicted"]]
    lost = listing(tr("{owner}'s card at {at}", **card) + _carried(card) for card in evicted)
    return joined([told, lost and tr("Evicted by a second land side: {cards}.", cards=lost)])


def _deed(done: Json, in_words: bool) -> tuple[str, str]:
    action = done["action"]
    verb, thing = _DEEDS[action["do"] + "-grande" * action.get("grande", False)]
    # The facing that a player writes need not be the side that counts.
    land = tr("-and-").join(map(str, done["land"]))
    card = later("an {numbers}") if land.startswith("8") else later("a {numbers}")
    places = action | {"card": tr(card, numbers=land) if land else tr("a card")}
    if in_words and "tile" in action:
        places["tile"] = tile_in_words(action["tile"])
    withdrawn = (_carried(card) for card in done["removed"] if not card["evicted"])
    return verb, tr(thing, **places) + "".join(withdrawn)


def _carried(card: Json) -> str:
    """What becomes of the pieces on a card that leaves the board, in brackets (C23, C27)."""
    effects = [tr("its castillo refunds {refund}", **card)] if card["castillo"] else []
    if (count := card["ships"]) and card["evicted"] and not card["castillo"]:
        lost = trn("its ship goes to the supply", "its {count} ships go to the supply", count)
        effects.append(lost)
    elif count:
        effects.append(trn("its ship goes to court", "its {count} ships go to court", count))
    return f" ({listing(effects)})" if effects else ""


def tile_in_words(tile: str) -> str:
    name = tr(_TILES[tile_name(tile)[:4]])
    return tr(_BONUSES[tile[4:]], tile=name) if tile[4:] else name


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
    rows: list[list[str | int]] = []
    for area in data["areas"]:
        kind, size, bonus = area["kind"], area["size"], area["bonus"]
        where = tr(names[kind], at=area["at"])
        value = f"{size + bonus} ({value_parts(kind, size, bonus)})"
        for award in (Award(**each) for each in area["awards"]):
            rows.append([where, value, award.player, award_reason(award, kind), award.points])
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
                did = _sentences(str(event.player), data["actions"], fallback=data["passed-over"])
                after.append(Text(joined([did, *_lapsed(data)])))
            case "scoring":
                after.append(Text(_scoring_briefly(data)))
    # A round that leaves no choice of power cards opens and reveals them in one step.
    return after + told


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
