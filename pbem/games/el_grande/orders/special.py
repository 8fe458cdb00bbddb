"""Reading a special action. No two forms that the cards of one stack take look alike."""

from collections.abc import Collection, Sequence
from typing import cast

from pbem.engine import Ambiguous, Illegal, listing
from pbem.games.el_grande.orders import counts, grammar
from pbem.games.el_grande.orders.grammar import Slots
from pbem.games.el_grande.orders.line import Item, Line, Word
from pbem.games.el_grande.play import board
from pbem.games.el_grande.play.bidding import BACK
from pbem.games.el_grande.play.cards import CARDS, TITLES
from pbem.games.el_grande.play.forms import Move, Placing, Removal, Scoreboard, Special, form
from pbem.games.el_grande.play.position import Counts, WorkingCopy
from pbem.games.el_grande.setup.components import CASTILLO, COURT, SCOREBOARDS

# Words that belong to certain cards. They are checked against the card taken, never skipped.
CUES = {
    "score": {card for card in CARDS if card.startswith("score-")} | {"secret-scoring"},
    "grande": {"move-grande"},
    "evict": {"eviction"},
    "remove": {"remove-one-each", "secret-remove-two", "secret-remove-all"},
    "recruit": {"court-two"},
    "back": {BACK},
    "keep": {"veto"},
    "stay": {"king", "royal-adviser", "move-grande"},
}
# Beside "yes", "no" or a cue, these add nothing: "use it", "skip the special action".
_EMPTY = ("take", "it", "special")


def cues(line: Line) -> list[set[str]]:
    """For each word of the line that belongs to certain cards, those cards."""
    return [cards for word in line.words if (cards := _cards_of(word))]


def read(line: Line, card: str | int, work: WorkingCopy | None) -> tuple[str | int, Special | int]:
    """The card and its special, which is a number if it is a power card to take back.

    `work` is the position as the action begins, if that is known. Where the words fit only one
    card of a stack, that card is named, so that they cannot set off another.
    """
    if line.says("no", "any", "card", *_EMPTY, *CUES.keys() - {"stay"}):
        return card, "no"
    stack = card if isinstance(card, int) else min(CARDS[card].copies)
    possible = {card} if isinstance(card, str) else {c for c in CARDS if stack in CARDS[c].copies}
    if work and isinstance(card, int):
        possible = {work.position["cards"][stack - 1]}
    meant = possible.intersection(*cues(line))
    if not meant:
        raise line.unreadable("These words are for another card.")
    if line.says("stay", "card", "my", "grande"):
        return card, "no"
    if Word("stay") in line.words:
        raise line.unreadable()
    items = _without_cues(line)
    if number := _power_card(line, items, card, meant):
        return BACK, number[0]
    special = _by_form(line, items, stack, meant, work) or "no"
    fitting = {name for name in possible if form(special) in CARDS[name].takes}
    if isinstance(card, str) and not fitting and special != "no":
        raise line.unreadable(f"That is not what {TITLES[card]} takes.")
    if fitting <= meant:
        return card, special
    named = sorted(fitting & meant)
    if len(named) != 1 or len(CARDS[named[0]].copies) > 1:
        reason = f"These words do not fit every card of stack {stack}."
        raise Ambiguous(reason, "Give the card's name in place of its number.", key=line.key)
    return named[0], special


def _cards_of(word: Word) -> set[str] | None:
    if word.kind != "card":
        return CUES.get(word.kind)
    if word.value == "score-castillo":
        return {"score-castillo", "score-region"}
    return {"king", "royal-adviser"} if word.value == "king" else {word.value}


def _without_cues(line: Line) -> list[Item]:
    """The items that say where and how many, less an opening "yes" or "use it"."""
    items = [
        [
            Word("area", CASTILLO) if word.value == "score-castillo" else word
            for word in item
            if word.value == "score-castillo" or not (_cards_of(word) or word.kind == "special")
        ]
        for item in line.items
    ]
    while items and all(word.kind in ("yes", *_EMPTY) for word in items[0]):
        items.pop(0)
    if items and items[0][0].kind == "yes":
        items[0].pop(0)
    return [item for item in items if item]


def _power_card(line: Line, items: list[Item], card: str | int, meant: set[str]) -> list[int]:
    """The power card that the line names, if any. After `card: 4`, bare digits are one."""
    slots = grammar.match(grammar.POWER_CARD, items[0]) if len(items) == 1 else None
    if not slots or card not in (BACK, 4) or meant == {"court-two"}:
        return []
    bare = line.text.strip(" .!")
    sure = meant == {BACK} or not any(map(str.isalpha, bare))
    return (
        [slots["NUMBER"]]
        if sure or (bare.isalpha() and slots["NUMBER"] > CARDS["court-two"].extra)
        else []
    )


def _by_form(
    line: Line, items: list[Item], stack: int, meant: set[str], work: WorkingCopy | None
) -> Special:
    cued = bool(cues(line))
    kinds = {word.kind for item in items for word in item}
    if (line.items and not items) or (cued and kinds and kinds <= {"all", "region", "it"}):
        return "yes"
    if stack == 1:
        return _moves_or_placings(line, items, meant, work)
    found = grammar.match_all(grammar.AREA, items)
    if found and not (found[1:] and any(Word("to") in item[1:] for item in items)):
        areas = [slots["AREA"] for slots in found]
        line.limit(len(areas))
        return areas if len(areas) > 1 else areas[0]
    if stack == 2 and (found := grammar.match_all(grammar.REMOVAL, items)):
        return _removals(line, found)
    whole = [word for item in items for word in item]
    if meant == {"eviction"} and (slots := grammar.match(grammar.EVICTION, whole)):
        return str(slots["AREA"])
    piece = cued and meant <= {"king", "royal-adviser", "move-grande"} and len(items) == 1
    if piece and (slots := grammar.match(grammar.PIECE_TO, whole)):
        return _piece_to(line, slots, meant, work)
    if stack != 4:
        raise line.unreadable()
    slots = grammar.match(grammar.SCOREBOARD, whole)
    if slots and ("THIRD" in slots or slots.get("FIRST") in (840, 400) or meant == {"scoreboard"}):
        return _scoreboard(line, slots, work)
    return counts.recruits(line, items)


def _moves_or_placings(
    line: Line, items: list[Item], meant: set[str], work: WorkingCopy | None
) -> list[Move] | list[Placing]:
    found = [grammar.match(grammar.MOVE, item) for item in items]
    if not any(found):
        # With any other card, two bare areas may be a move.
        most = CARDS["court-two"].extra if meant == {"place-two-anywhere"} else 0
        pairs = counts.pairs(line, items, grammar.PLACING, most)
        return [Placing(count=number, to=area) for area, number in pairs]
    one_region = all(CARDS[card].allowance.one_region for card in meant)
    work = work and WorkingCopy(work.rules, work.position)
    moves: list[Move] = []
    for item, whole in zip(items, found, strict=True):
        slots = whole
        further = grammar.match(grammar.FURTHER_MOVE, item) if moves and one_region else None
        if further and ("OWNER" in further or moves[-1]["owner"] == line.player):
            slots = further | {"SOURCE": moves[-1]["from"]}
        if not slots:
            raise line.unreadable("Each move must read as from one region to one area.")
        moves.append(_move(line, slots, meant, work))
    return [move for move in moves if move["count"]]


def _move(line: Line, slots: Slots, meant: Collection[str], work: WorkingCopy | None) -> Move:
    """A move is of one's own, unless it names an owner or only one other's could be meant."""
    source, target = slots["SOURCE"], slots["TARGET"]
    owner, number = slots.get("OWNER", line.player), line.limit(slots.get("NUMBER", 1))
    uncounted = "ALL" in slots and "NUMBER" not in slots
    allowed = CARDS[min(meant)].allowance
    if work and allowed.total:
        there = {} if source == CASTILLO else work.board.get(source, {})
        movable = [s for s in there if (allowed.own if s == line.player else allowed.foreign)]
        if "OWNER" not in slots and len(movable) == 1:
            owner = movable[0]
        elif "OWNER" not in slots and movable and "ALL" in slots:
            legal = f"Name the owner of each move: {listing(movable, 'or')}."
            raise Ambiguous("This does not say whose Caballeros move.", legal, key=line.key)
        number = (there.get(owner) or 1) if uncounted else number
        if number <= there.get(owner, 0) and number:
            work.move(owner, number, source, target)
    elif uncounted:
        raise line.uncounted()
    return {"count": number, "owner": owner, "from": source, "to": target}


def _removals(line: Line, found: Sequence[Slots]) -> list[Removal]:
    if any(slots.get("NUMBER", 1) != 1 for slots in found):
        raise Illegal("Each opponent loses exactly one Caballero.", line.usage, key=line.key)
    line.limit(len(found))
    return [{"owner": slots["OWNER"], "from": slots["SOURCE"]} for slots in found]


def _piece_to(line: Line, slots: Slots, meant: set[str], work: WorkingCopy | None) -> str:
    """Where the king or the Grande goes. Where it comes from, if that is said, must be right."""
    if "SOURCE" in slots:
        grande = meant == {"move-grande"}
        at = work and (work.players[line.player]["home"] if grande else work.position["king"])
        if at != slots["SOURCE"]:
            raise line.unreadable("Name only the region that it goes to.")
    return str(slots["TARGET"])


def _scoreboard(line: Line, slots: Slots, work: WorkingCopy | None) -> Scoreboard:
    figures = [slots[name] for name in ("FIRST", "SECOND", "THIRD") if name in slots]
    if len(figures) == 1:
        figures = [int(digit) for digit in str(figures[0])]
    fitting = [whole for whole in SCOREBOARDS if whole[: len(figures)] == figures]
    if not fitting:
        raise Illegal("There is no such scoreboard.", "Use 8-4-0 or 4-0-0.", key=line.key)
    if "SOURCE" in slots:
        lying = work.position["scoreboards"].get(slots["SOURCE"]) if work else None
        if lying not in fitting:
            raise line.unreadable("Name only the scoreboard, and the area that it goes to.")
        fitting = [lying]
    return {"scoreboard": list(fitting[0]), "to": slots["TARGET"]}


def court_after(work: WorkingCopy, player: str, card: str, special: Special) -> int:
    """The player's court once this special action is carried out."""
    court = board.count(work.position, player, COURT)
    if card == "court-two" and special == "yes":
        return court + min(CARDS["court-two"].extra, work.players[player]["province"])
    if form(special) == "recruits":
        return court + sum(cast("Counts", special).values())
    if form(special) == "placings":
        return court - sum(placing["count"] for placing in cast("list[Placing]", special))
    return court
