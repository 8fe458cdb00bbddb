"""Events in words: each in full, or one step's in a few sentences for a letter."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter

from pbem.engine import Block, Event, Heading, Items, Json, Table, Text, listing
from pbem.games.common import power
from pbem.games.common.fallbacks import numbered
from pbem.games.el_caballero.play.notation import Action, counted, spell
from pbem.games.el_caballero.play.scoring import Award
from pbem.games.el_caballero.play.turn import Removal
from pbem.games.el_caballero.setup.components import FISH, GOLD, tile_name

_TILES = {
    "LLLL": "a tile of land",
    "LLLW": "a bay",
    "LLWW": "a coast",
    "LWLW": "a land bridge",
    "LWWW": "a cape",
    "WWWW": "an open sea",
}
_BONUSES = {GOLD: " with gold", FISH: " with fish", "": ""}
_DEEDS = {
    "income": "{} takes an income of {income}.",
    "tile": "{} lays {tile} at {at}.",
    "card": "{} places a card at {at}, with {land} towards land.",
    "card-at-sea": "{} places a card at {at}, with no side on land.",
    "card-grande": "{} places a card with the Grande at {at}, with {land} towards land.",
    "card-grande-at-sea": "{} places a card with the Grande at {at}, with no side on land.",
    "raise": "{} raises the card at {at} to {number}.",
    "buy-ship": "{} buys a ship for {at}.",
    "launch-ship": "{} launches a ship at {at}.",
    "move-ship": "{} moves a ship from {at} to {to}.",
    "recall-ship": "{} recalls the ship at {at}.",
    "buy-castillo": "{} buys a castillo for the card at {at}.",
    "move-castillo": "{} moves a castillo from {at} to {to}.",
    "withdraw": "{} withdraws the card at {at}.",
    "grande": "{} sets the Grande on the card at {at}.",
    "alcalde": "{} places an alcalde at {at}.",
}
_LAPSED = "No tile can be laid, so {}'s duty to lay one lapses."

_PIECES = {
    "buy-ship": ("buys", "a ship"),
    "buy-castillo": ("buys", "a castillo"),
    "launch-ship": ("launches", "a ship"),
    "move-ship": ("moves", "a ship"),
    "move-castillo": ("moves", "a castillo"),
    "recall-ship": ("recalls", "a ship"),
    "grande": ("sets", "the Grande"),
    "alcalde": ("places", "an alcalde"),
}


def tell(event: Event) -> list[Block]:
    data = event.data
    match event.kind:
        case "first-tile":
            return [Text(f"The first tile, {data['tile']}, goes to 0,0.")]
        case "round":
            return _round(data)
        case "order":
            return [Text(f"The order of play is {', '.join(data['order'])}.")]
        case "turn":
            return list(_turn(str(event.player), data))
        case "scoring":
            return _scoring(data)
    return power.tell(event)


def _round(data: Mapping[str, Json]) -> list[Block]:
    display = f"The display has {listing(data['display']) or 'no tile'}"
    if 0 < len(data["drawn"]) < len(data["display"]):
        display += f" (new: {listing(data['drawn'])})"
    scoring = " A scoring follows this round." if data["scoring"] else ""
    return [
        Heading(f"Round {data['round']} of {data['of']}"),
        Text(f"{display}. {data['start']} is the start player.{scoring}"),
    ]


def _turn(player: str, data: Mapping[str, Json]) -> Iterator[Block]:
    for index, reason in enumerate(data["passed-over"]):
        key = numbered("turn", index)
        yield Text(f"{player}'s `{key}` is illegal and is passed over. {reason}")
    yield Text(f"{player} moves, with power card {data['power']} and {data['court']} at court:")
    # Numbered as the order has them, so income that it leaves out has no number.
    actions = enumerate(data["actions"], int(data["income-written"]))
    yield Items([_action(player, number, done) for number, done in actions])
    if data["lapsed"]:
        yield Text(_LAPSED.format(player))


def deeds(player: str, turn: Mapping[str, Json]) -> list[str]:
    """A turn for one who sees it on the board, and so needs no spelling of tiles and no sums."""
    seen = (done for done in turn["actions"] if done["action"]["do"] != "income")
    told = [" ".join([_deed(player, done), *_removals(done)]) for done in seen]
    return told + [_LAPSED.format(player)] * bool(turn["lapsed"])


def _action(player: str, number: int, done: Mapping[str, Json]) -> str:
    told = [f"({number})"] * bool(number) + [_deed(player, done)]
    if tile := done["action"].get("tile"):
        told.append(f"It lies as {tile}.")
    if done["lost"]:
        told.append(f"The court is full, so {done['lost']} go back.")
    if done["paid"]:
        told.append(f"That costs {done['paid']}, and leaves {done['court']} at court.")
    elif done["action"]["do"] == "income":
        told.append(f"That makes {done['court']} at court.")
    return " ".join([*told, *_removals(done)])


def _deed(player: str, done: Mapping[str, Json]) -> str:
    action = Action.from_data(done["action"])
    key = action.do + "-grande" * action.grande
    if action.do == "card" and not done["land"]:
        key += "-at-sea"
    # The facing that a player writes need not be the side that counts.
    figures = {**done, **action.data(), "land": listing(done["land"])}
    if action.tile:
        figures["tile"] = _TILES[tile_name(action.tile)[:4]] + _BONUSES[action.tile[4:]]
    return _DEEDS[key].format(player, **figures)


def _removals(done: Mapping[str, Json]) -> list[str]:
    by_tile = done["action"]["do"] == "tile"
    told = (_removal(Removal(**card), by_tile=by_tile) for card in done["removed"])
    return [sentences for sentences in told if sentences]


def _removal(card: Removal, *, by_tile: bool) -> str:
    sentences = []
    if card.evicted:
        why = "gets a second land side" if by_tile else "has several land sides without the Grande"
        sentences.append(f"{card.owner}'s card at {card.at} {why} and is evicted.")
    if card.castillo:
        refund = f"{card.owner} gets {card.refund} back (court {card.court})"
        sentences.append(f"Its castillo goes to the supply, and {refund}.")
    if card.ships:
        ships = "ship goes" if card.ships == 1 else f"{card.ships} ships go"
        lost = card.evicted and not card.castillo
        sentences.append(f"Its {ships} to {'the supply' if lost else 'court'}.")
    return " ".join(sentences)


def value_parts(kind: str, size: int, bonus: int) -> str:
    """How an area's value is made up: `5 tiles + 1 gold`."""
    extra = f" + {bonus} {'gold' if kind == 'region' else 'fish'}" if bonus else ""
    return counted(size, "tile") + extra


def award_reason(award: Award, kind: str) -> str:
    """Why a player gets an award: `first with 7`, `2 ships` or `alcalde`."""
    if award.why == "ships":
        return counted(award.amount, "ship")
    if award.why == "alcalde":
        ship = " and ship" if award.amount else " without a ship"
        return "alcalde" if kind == "region" else f"alcalde{ship}"
    return f"{award.why} with {award.amount}"


def _scoring(data: Mapping[str, Json]) -> list[Block]:
    rows: list[list[str | int]] = [
        [
            f"{area['kind']} {area['at']}",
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
    return [
        Heading(f"Scoring after round {data['round']}"),
        Text(_scoring_rule(len(totals))),
        Table(("Where", "Value", "Who", "Why", "Points"), rows) if rows else Text("Nobody scores."),
        Table(("Player", "Before", "Scored", "Total"), totals),
    ]


def _scoring_rule(players: int) -> str:
    second = (
        "; with two players, second place and a tie pay nothing"
        if players == 2
        else " and the second once; a tie pays as the next place down"
    )
    return f"A region pays the strongest twice its value{second}. Each ship earns its sea's value."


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
                scoring = "; a scoring follows it" if data["scoring"] else ""
                after.append(Text(f"Round {data['round']} of {data['of']} begins{scoring}."))
            case "turn":
                after.append(Text(_turn_briefly(str(event.player), data)))
            case "scoring":
                after.append(Text(_scoring_briefly(data)))
    # A round that leaves no choice of power cards opens and reveals them in one step.
    return after + told


def _turn_briefly(player: str, data: Mapping[str, Json]) -> str:
    runs = groupby(_deeds(data["actions"]), key=itemgetter(0))
    did = ", ".join(f"{verb} {listing(what for _, what in run)}" for verb, run in runs) or "passes"
    fallback = ", by a fallback," if data["passed-over"] else ""
    evicted = [card for done in data["actions"] for card in done["removed"] if card["evicted"]]
    lost = listing(map(_lost, evicted))
    lapsed = " No tile could be laid." if data["lapsed"] else ""
    evictions = f" Evicted by a second land side: {lost}." if lost else ""
    return f"{player}{fallback} {did}.{evictions}{lapsed}"


def _lost(card: Json) -> str:
    effects = [f"its castillo refunds {card['refund']}"] if card["castillo"] else []
    if card["ships"]:
        ships = "its ship goes" if card["ships"] == 1 else f"its {card['ships']} ships go"
        effects.append(f"{ships} to {'court' if card['castillo'] else 'the supply'}")
    aside = f" ({listing(effects)})" if effects else ""
    return f"{card['owner']}'s card at {card['at']}{aside}"


def _deeds(done: Sequence[Json]) -> Iterator[tuple[str, str]]:
    """Each verb with its object and cell."""
    for step in done:
        action = Action.from_data(step["action"])
        at = spell(action.at, action.side)
        if action.do == "tile":
            yield "lays", f"{action.tile} at {at}"
        elif action.do == "card":
            card = "-and-".join(map(str, step["land"])) or "card"
            article = "an" if card.startswith("8") else "a"
            yield "places", f"{article} {card}{' with the Grande' * action.grande} at {at}"
        elif action.do == "raise":
            yield "raises", f"{at} to {action.number}"
        elif action.do == "withdraw":
            refund = sum(card["refund"] for card in step["removed"])
            yield "withdraws", f"the card at {at}" + f" (refund {refund})" * bool(refund)
        elif action.do in _PIECES:
            verb, piece = _PIECES[action.do]
            to = spell(action.to, action.to_side)
            yield verb, f"{piece} to {to}" if verb == "moves" else f"{piece} at {at}"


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
    return f"Round {data['round']} is scored (land+sea): {gains}. Totals: {totals}."
