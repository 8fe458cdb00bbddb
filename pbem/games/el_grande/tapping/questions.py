"""The parts of each question's answer, and the questions that can be answered ahead."""

from collections.abc import Iterator

from pbem.engine import Choice, Json, Kept, Question
from pbem.engine.language import joined, later, tr
from pbem.engine.parts import Offer, Part
from pbem.games.common.walks import Walk, bid, next_bid, route
from pbem.games.el_grande.play import bidding, board, turn, veto
from pbem.games.el_grande.play.asking import AngryKing, Disk, Leaving, SecretRemoval, SecretScoring
from pbem.games.el_grande.play.board import named
from pbem.games.el_grande.play.cards import ASKING, CARDS, title_of
from pbem.games.el_grande.play.kinds import Actor
from pbem.games.el_grande.play.position import Counts, Position, Turn, WorkingCopy, form
from pbem.games.el_grande.setup import components
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import CASTILLO, COURT, PLACES, PROVINCE, REGIONS
from pbem.games.el_grande.tapping.turn import (
    button,
    closed_to_placing,
    on_area,
    one_more,
    placings,
    plain_button,
    preview_action,
    preview_of,
    take_turn,
    tap_to_place,
)
from pbem.games.el_grande.words.events import numbered_steps

# The hint, and the label of the parts.
_SEND = later("Send your Caballeros {area}")
_DISKS = {
    "disk": (later("Tap the region that yours in the Castillo go to."), _SEND),
    "eviction": (later("Tap the region that your evicted Caballeros go to."), _SEND),
    "secret-scoring": (
        later("Tap a region. It is scored if nobody else picks it."),
        later("Pick {area} for scoring"),
    ),
    "secret-remove-all": (
        later("Tap the region where you lose all yours."),
        later("Lose all yours in {area}"),
    ),
    "secret-remove-two": (
        later("Tap the region where you lose 2."),
        later("Lose up to 2 in {area}"),
    ),
}


def walk(rules: BaseRules, position: Position, question: Question, kept: Kept | None) -> Walk:
    """The stages of an answer to a question that is open, or that `questions_ahead` gave."""
    match question.key:
        case "turn":
            return take_turn(rules, position, question)
        case "power":
            return _bid(rules, position, question, kept)
        case "place":
            return _place(rules, position, question)
        case "veto" if len(question.parts) == 1:
            return _allow_ahead(position, question)
        case "veto":
            return _veto(rules, position, question)
    asking = ASKING[question.key]
    if isinstance(asking, AngryKing):
        return _tribute(rules, position, question, asking)
    if isinstance(asking, Disk):
        return _disk(rules, position, question, asking)
    return _take_back(position, question, kept)


def questions_ahead(rules: BaseRules, position: Position, player: str) -> dict[Question, str]:
    """Given the preview of a turn, they include what its special action will ask of its player."""
    held, round = position["players"][player], position["round"]
    if "power" not in held:
        return {}
    return dict(_this_round(rules, position, player)) | next_bid(rules, player, round)


def _this_round(
    rules: BaseRules, position: Position, player: str
) -> Iterator[tuple[Question, str]]:
    round, (head, *coming) = position["round"], position["steps"]
    if {"do": bidding.BACK, "player": player} in coming and bidding.need_return(position, player):
        yield Question(player, round, bidding.BACK), tr("Choose the power card to take back")
    for step in coming:
        if isinstance(ASKING.get(step["do"]), SecretScoring) and step["player"] == player:
            yield Question(player, round, step["do"]), tr("Pick your region for the secret scoring")
    inside = rules.hides(CASTILLO) or board.count(position, player, CASTILLO)
    if round in components.SCORING_ROUNDS and head["do"] != "disk" and inside:
        yield Question(player, round, "disk"), tr("Set your disk for the Castillo")
    # While a veto is asked for, a later `allow` would replace the answer to it.
    for seat in rules.opponents(player) if head["do"] != "veto" else ():
        to_move = "took" not in position["players"][seat]
        if to_move and player in veto.holders(rules, position, seat):
            title = tr("Let {player} play without asking about your veto", player=seat)
            yield Question(player, round, "veto", (f"allow {seat}",)), title


def _bid(rules: BaseRules, position: Position, question: Question, kept: Kept | None) -> Walk:
    player = question.player
    held = position["players"][player]
    taken = bidding.on_table(position).values() if question.round == position["round"] else ()
    sure = bidding.surely_back(position, player, kept)
    back = {
        card: f"power:{card}:{'back' if card in sure else 'maybe-back'}"
        for card in bidding.maybe_back(position, player, kept)
    }

    def cards(ranked: list[int]) -> dict[int, str]:
        may_claim = len(back.keys() & ranked) < len(held.get("returned", ()))
        taps = {card: f"power:{card}" for card in held["hand"]} | (back if may_claim else {})
        return {card: tap for card, tap in taps.items() if card not in taken}

    return bid(rules, position, question, cards)


def _place(rules: BaseRules, position: Position, question: Question) -> Walk:
    player, work = question.player, WorkingCopy(rules, position)
    most = min(position["players"][player]["took"], board.count(position, player, COURT))
    parts = placings(board.placing_areas(position))
    placed: Counts = {}
    none = plain_button("place-none")
    for left in range(most, 0, -1):
        hints = [tap_to_place(left)]
        choice = _answer(question, placed) if placed else None
        offered = parts if placed else [*parts, none]
        value = yield Offer(offered, choice, work.position, hints, closed_to_placing(position))
        if value == none.value:
            break
        work.move(player, 1, COURT, value)
        placed = one_more(placed, value)
    yield _complete(_answer(question, placed), work.position)


def _tribute(rules: BaseRules, position: Position, question: Question, card: AngryKing) -> Walk:
    player, work = question.player, WorkingCopy(rules, position)
    given: Counts = {}
    for left in range(card.loses, 0, -1):
        source, *others = sources = list(card.sources(work.position, player))
        if others:
            parts = [on_area(place, later("Give up 1 {area}"), "from") for place in sources]
            hint = tr("The king demands {n} more. Tap your court or a region.", n=left)
            source = yield Offer(parts, None, work.position, [hint])
        work.move(player, 1, source, PROVINCE)
        given = one_more(given, source)
    yield _complete(_answer(question, given), work.position)


def _take_back(position: Position, question: Question, kept: Kept | None) -> Walk:
    player = question.player
    sure = bidding.surely_back(position, player, kept)
    maybe = bidding.maybe_back(position, player, kept)
    label = later("Take back power card {card}")
    parts = [
        Part(card, (f"power:{card}" + ":unless-back" * (card in maybe),), tr(label, card=card))
        for card in bidding.played(position, player)
        if card not in sure
    ]
    card = yield Offer(parts, None, position, [tr("Tap the power card to take back, in secret.")])
    yield _complete(_answer(question, card), position)


def _allow_ahead(position: Position, question: Question) -> Walk:
    name = question.parts[0].removeprefix("allow ")
    hint = tr("You keep your veto, and {player} need not wait for you.", player=name)
    part = button(tr("Allow whatever {player} does", player=name), "allow")
    yield Offer([part], None, position, [hint])
    yield _complete(veto.answer(question.round, "allow", name), position)


def _veto(rules: BaseRules, position: Position, question: Question) -> Walk:
    active, card, steps = veto.announced(rules, position, position["steps"][0])
    parts = [
        button(tr("Allow {card}", card=title_of(card)), "allow"),
        button(tr("Veto {card}", card=title_of(card)), "veto", 0),
        *[button(tr("Veto after step {n}", n=n), "veto", n) for n in range(1, len(steps))],
    ]
    announced = tr("{player} announces {card}.", player=active, card=title_of(card))
    hint = joined([announced, *numbered_steps(rules, card, steps)])
    verb, *after = yield Offer(parts, None, position, [hint])
    work = WorkingCopy(rules, position)
    preview_action(work, active, CARDS[card], steps[: after[0]] if after else steps)
    choice = veto.answer(question.round, verb, active, *after)
    yield _complete(choice, preview_of(work, position["steps"]))


def _disk(rules: BaseRules, position: Position, question: Question, disk: Disk) -> Walk:
    player, work = question.player, WorkingCopy(rules, position)
    step = next(step for step in position["steps"] if step["do"] == question.key)
    places = disk.options(position, step, player)
    if isinstance(disk, Leaving):
        # Of the regions that only mean "to court", the court stands for all.
        places = [*(region for region in REGIONS if not disk.means_court(position, region)), COURT]
    hint, label = _DISKS[question.key]
    parts = [on_area(at, label, "to" * isinstance(disk, Leaving)) for at in places]
    place = yield Offer(parts, None, position, [tr(hint)])
    if isinstance(disk, SecretRemoval):
        work.move(player, disk.losses(board.holdings(position, player))[place], place, PROVINCE)
    elif isinstance(disk, Leaving):
        source = disk.source(step)
        if not rules.hides(source):
            work.move(player, board.count(position, player, source), source, place)
        if source == CASTILLO and source in position["board"]:
            # It is scored before they leave it (G36), so they count in both places.
            work.board[source] = position["board"][source]
    shows = named(board.YOUR_COURT if place == COURT else place)
    hints = [tr("Your disk shows {place}. Nobody sees it until all are in.", place=shows)]
    yield Offer([], _answer(question, place), work.position, hints)


def _complete(choice: Choice, preview: Position) -> Offer:
    return Offer([], choice, preview, [tr("Your answer is complete.")])


def _answer(question: Question, value: Json) -> Choice:
    return Choice(question.round, question.key, value)


def parts_for(
    rules: BaseRules, position: Position, question: Question, kept: Kept | None, choice: Choice
) -> list[Part]:
    """From a choice back to its parts. Values that may be needed are given to spare, since `route`
    leaves out those that are not offered."""
    match choice.key, choice.value:
        case "turn", turns:
            actor = Actor(rules, position, question.player)
            values = _turn_values(actor, turn.choose(*actor, turns)[0])
        case "veto", answer:
            values = [["veto", answer.get("after", 0)] if "veto" in answer else ["allow"]]
        case _, dict(counts):
            values = [*_each(counts), ["place-none"]]
        case _, value:
            values = value if isinstance(value, list) else [value, COURT]
    return route(walk(rules, position, question, kept), values)


def _each(counts: Counts) -> list[Json]:
    return [place for place in PLACES for _ in range(counts.get(place, 0))]


def _turn_values(actor: Actor, chosen: Turn) -> list[Json]:
    rules, position, player = actor
    work, way = WorkingCopy(rules, position), form(chosen.get("special", "yes"))
    card, steps = turn.begin(work, player, chosen)
    usual = board.from_province(position, player, board.recruit_limit(position, player))
    recruits = chosen.get("recruit", usual)
    start: list[Json] = [["fewer"]] * (usual.get(PROVINCE, 0) - recruits.get(PROVINCE, 0))
    start += [*(["recruit", at] for at in _each(recruits)), ["card", work.players[player]["took"]]]
    action: list[Json] = []
    if steps:
        if way == "scoreboard":
            way = board.slashed(steps[0][way])
        elif way == "recruits":  # the first from the province comes without a tap
            steps = [{at: 1} for at in _each(steps[0])][PROVINCE in steps[0] :]
        elif "removals" in card.takes:
            way, seats = "removals", rules.opponents(player)
            if not veto.holders(*actor):
                steps = sorted(steps, key=lambda step: seats.index(step["owner"]))
        action = [["special", way], ["special", "yes"], *(["step", step] for step in steps)]
    action += [["done"], ["skip"]]
    placing = [["later"]] if chosen["place"] == "later" else _each(chosen["place"])
    if chosen.get("first") == "place" and chosen["place"] != "later":
        return [*start, *placing, ["place-none"], *action]
    return [*start, *action, *placing]
