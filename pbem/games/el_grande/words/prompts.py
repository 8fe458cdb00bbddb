"""Questions in words, and the lines that could be sent before they are asked for."""

from collections import Counter

from pbem.engine import Field, Prompt, Question, listing
from pbem.engine.language import joined, later, tr
from pbem.games.common import power
from pbem.games.el_grande.orders.phrase import Writer
from pbem.games.el_grande.play import bidding, board, turn, veto
from pbem.games.el_grande.play.asking import AngryKing, Disk, Leaving, SecretScoring
from pbem.games.el_grande.play.board import linked, named, one_of
from pbem.games.el_grande.play.cards import ASKING, CARDS, on_offer, title_of, with_stack
from pbem.games.el_grande.play.kinds import Actor, OneArea
from pbem.games.el_grande.play.position import Position
from pbem.games.el_grande.setup import components
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import CASTILLO, COURT, REGIONS
from pbem.games.el_grande.setup.spellings import quoted, spelt
from pbem.games.el_grande.words.events import explained, numbered_steps, scored_now

# Each question as a label, and as a request.
_ASKS = {
    "power": (later("choose a power card"), later("Please choose a power card.")),
    "turn": (later("take a turn"), later("Please take a turn.")),
    "place": (later("place Caballeros"), later("Please place Caballeros.")),
    "veto": (
        later("say whether to allow {player}'s {card}"),
        later("Please say whether to allow {player}'s {card}."),
    ),
    "disk": (later("set a disk for the Castillo"), later("Please set a disk for the Castillo.")),
    bidding.BACK: (
        later("choose a power card to take back"),
        later("Please choose a power card to take back."),
    ),
    "angry-king": (
        later("give up 3 Caballeros to the angry king"),
        later("Please give up 3 Caballeros to the angry king."),
    ),
    "secret-scoring": (
        later("choose a region for {player}'s secret scoring"),
        later("Please choose a region for {player}'s secret scoring."),
    ),
    "secret-remove-two": (
        later("choose a region to lose 2 from, by {player}'s card"),
        later("Please choose a region to lose 2 from, by {player}'s card."),
    ),
    "secret-remove-all": (
        later("choose a region to lose all from, by {player}'s card"),
        later("Please choose a region to lose all from, by {player}'s card."),
    ),
    "eviction": (
        later("choose where to go, as {player} evicts all from {region}"),
        later("Please choose where to go, as {player} evicts all from {region}."),
    ),
}
_IN_CASE = {
    "angry-king": later("In case {card} is used, give up 3 Caballeros."),
    "secret-scoring": later("In case {card} is used, choose a region to be scored."),
    "secret-remove-two": later(
        "In case {card} is used, choose a region to lose 2 Caballeros from."
    ),
    "secret-remove-all": later(
        "In case {card} is used, choose a region to lose all Caballeros from."
    ),
    "eviction": later("In case {card} is used, choose where the evicted Caballeros go."),
}
_BRINGS = later(
    "Your power card brings {n} from the province to your court. To get fewer, write how many."
)
_PLACING = later(
    "Up to the card's number (court: {court}), next to the king: now {areas}. "
    "Or `none`, or `later` to be asked again."
)


def prompt(rules: BaseRules, position: Position, question: Question) -> Prompt:
    step, is_veto = position["steps"][0], question.key == "veto"
    card = title_of(board.card_of(position, step["player"])) if is_veto else ""
    region = named(step.get("region", CASTILLO))
    places = {"player": step.get("player"), "card": card, "region": region}
    task, request = (tr(said, **places) for said in _ASKS[question.key])
    return Prompt(task, _fields(rules, position, question), is_veto, request)


def _fields(rules: BaseRules, position: Position, question: Question) -> list[Field]:
    player, key = question.player, question.key
    match key:
        case "power":
            return [_power(rules, position, player)]
        case "turn":
            return _turn(rules, position, player)
        case "place":
            most = min(position["players"][player]["took"], board.count(position, player, COURT))
            help = board.how_to_place(most, board.placing_areas(position))
            return [Field(key, [help, rules.usage(key)], f"{most} {CASTILLO}")]
        case "veto":
            return _veto(rules, position)
    asking = ASKING[key]
    if isinstance(asking, Disk):
        return [_disk(rules, position, player, asking)]
    if isinstance(asking, AngryKing):
        sources, number = asking.sources(position, player), asking.loses
        help = later("Choose {due} to go back to the province. You have {held}.")
        help = tr(help, due=number, held=board.spread(sources, "in"))
        pool = [place for place, there in sources.items() for _ in range(there)][:number]
        example = Writer(rules.seats, player).counted(Counter(pool))
        return [Field(key, [help, rules.usage(key)], example)]
    cards = bidding.played(position, player)
    help = tr("Take back {cards}. It stays secret until you play it.", cards=listing(cards, "or"))
    return [Field(key, [help], str(cards[-1]))]


def ahead(rules: BaseRules, position: Position, player: str) -> list[Field]:
    if not position["cards"]:
        return []
    held, head, round = position["players"][player], position["steps"][0], position["round"]
    fields = []
    if "took" not in held and head != {"do": "turn", "player": player}:
        help = tr("If that turn is not legal by then, this one is tried, then `card-3` and so on.")
        fields += [
            *_turn(rules, position, player),
            Field("card-2", [help]),
            Field("special-2", [tr("As `special`, for the second choice.")]),
            Field("place-2", [tr("As `place`, for the second choice.")]),
        ]
    coming = [seat for seat in rules.opponents(player) if "took" not in position["players"][seat]]
    if coming and "vetoes" in held and rules.options["veto"] == "on" and head["do"] != "veto":
        help = later("You hold a veto. Name cards or players to stop: {players}.")
        help = tr(help, players=listing(coming, "or"))
        allow = tr(
            "Cards or players that you need not be asked about, or `all`. `veto` beats `allow`."
        )
        fields += [Field("veto", [help]), Field("allow", [allow], spelt("all", rules.seats))]
    for card in on_offer(position).values():
        asking = ASKING.get(card)
        own = isinstance(asking, SecretScoring) and "took" not in held
        if isinstance(asking, Disk | AngryKing) and (coming or own):
            help = tr(_IN_CASE[card], card=title_of(card))
            fields.append(Field(card, [help, rules.usage(card)]))
    if round in components.SCORING_ROUNDS and head["do"] != "disk":
        help = tr(
            "The region that any of yours in the Castillo go to after this round, or `court`."
        )
        fields.append(Field("disk", [help]))
    if "power" in held:
        fields += power.next_field(rules, round)
    return [field._replace(optional=True) for field in fields]


def _power(rules: BaseRules, position: Position, player: str) -> Field:
    taken = bidding.on_table(position).values()
    free = [card for card in position["players"][player]["hand"] if card not in taken]
    field = power.field(rules, position["start"], free, components.BRINGS)
    if back := sorted(bidding.maybe_back(position, player).difference(taken)):
        secret = later("You can also play {cards}, if it is the one you took back.")
        return field._replace(help=[*field.help, tr(secret, cards=listing(back, "or"))])
    return field


def _turn(rules: BaseRules, position: Position, player: str) -> list[Field]:
    offer, held = on_offer(position), position["players"][player]
    cards = [_card(rules, position, stack, card) for stack, card in offer.items()]
    special = tr("Your card's action, or `no` to skip it. Lines happen in the order written.")
    if paying := [s for s in offer if turn.placing_first_could_pay(rules, position, player, s)]:
        more = later("With card {stacks}, `place` above `special` can score more.")
        special = joined([special, tr(more, stacks=listing(paying, "or"))])
    limit = board.recruit_limit(position, player)
    usual = sum(board.from_province(position, player, limit).values()) * ("power" in held)
    recruiting = board.recruits_allowed(position, player, limit)
    if "power" in held and usual == limit:
        recruiting = (
            tr(_BRINGS, n=limit) if limit else tr("Your power card brings none to your court.")
        )
    court = tr("{court} + {n} recruited", court=held[COURT], n=usual) if usual else held[COURT]
    placing = tr(_PLACING, court=court, areas=one_of(board.placing_areas(position)))
    cards.insert(0, tr("After each card is what to write for `special`:"))
    example = _example(rules, position, player, offer[max(offer)])
    placed = f"1 {CASTILLO}" if held[COURT] + usual else spelt("none", rules.seats)
    return [
        Field("card", cards, str(max(offer))),
        Field("special", [special], spelt(example, rules.seats)),
        Field("place", [placing], placed),
        Field("recruit", [recruiting], optional=True),
    ]


def _card(rules: BaseRules, position: Position, stack: int, card: str) -> str:
    kind = CARDS[card]
    writing = tr("no `special` needed") if kind.kept else kind.example()
    if position["steps"][0]["do"] == "power":  # the board explains the cards then
        return f"{with_stack(stack, card)}: {writing}"
    now = scored_now(rules, position, card)
    return f"{joined([explained(rules, stack, card), now])}; {writing}"


def _example(rules: BaseRules, position: Position, player: str, card: str) -> str:
    """A special that is legal with this card."""
    kind = CARDS[card]
    if isinstance(kind, OneArea):
        regions = [a for a in kind.targets(Actor(rules, position, player)) if a != CASTILLO]
        return regions[0] if regions else "no"
    return "yes" if kind.examples() == ["yes"] else "no"


def _veto(rules: BaseRules, position: Position) -> list[Field]:
    active, card, steps = veto.announced(rules, position, position["steps"][0])
    said = later("{player} announces {card}. `allow: {player}` keeps your veto and permits:")
    allow = [tr(said, player=active, card=title_of(card)), *numbered_steps(rules, card, steps)]
    stop = [tr("Or `veto: {player}` stops it all, and spends your veto.", player=active)]
    if len(steps) > 1:
        said = later("`veto: {player} after 1` lets step 1 stand and stops the rest.")
        stop.append(tr(said, player=active))
    # No example for `veto`: sent along with `allow` by mistake, it would win.
    return [Field("allow", allow, active), Field("veto", stop, optional=True)]


def _disk(rules: BaseRules, position: Position, player: str, disk: Disk) -> Field:
    step = position["steps"][0]
    options = disk.options(position, step, player)
    if isinstance(disk, Leaving):
        closed = [r for r in REGIONS if disk.means_court(position, r)]
        options = [region for region in REGIONS if region not in closed]
        where = linked("in", disk.source(step))
        to_court = listing([*map(named, closed), quoted("", spelt(COURT, rules.seats))], "or")
        help = [
            tr("All of yours {where} go to {regions}.", where=where, regions=one_of(options)),
            tr("Naming {regions} sends them to your court.", regions=to_court),
        ]
    elif isinstance(disk, SecretScoring):
        help = [
            tr("Name {areas}.", areas=one_of(options)),
            tr("It is scored if nobody else names it."),
        ]
    else:
        held, said = board.holdings(position, player), later("{region} (you have {n})")
        regions = (tr(said, region=named(region), n=held[region]) for region in options)
        help = [tr("Name {areas}.", areas=listing(regions, "or"))]
    return Field(step["do"], help, spelt(options[0], rules.seats))
