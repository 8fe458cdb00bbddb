"""Reading a turn: the action card that is taken, its special action, and its placing."""

from collections.abc import Mapping, Sequence
from typing import cast

from pbem.engine import Ambiguous, Illegal, Lexicon, OrderError, Unreadable, listing
from pbem.engine.language import joined, tr
from pbem.games.common.fallbacks import numbered
from pbem.games.el_grande.orders import grammar
from pbem.games.el_grande.orders.grammar import FORMS, Clause, Slots, fits, is_cue
from pbem.games.el_grande.orders.phrase import usage
from pbem.games.el_grande.play import board
from pbem.games.el_grande.play.cards import CARDS, TITLES, how_to_take, title_of, with_stack
from pbem.games.el_grande.play.kinds import Actor
from pbem.games.el_grande.play.position import (
    Counts,
    Move,
    Placing,
    Removal,
    Scoreboard,
    Special,
    Turn,
    WorkingCopy,
    form,
)
from pbem.games.el_grande.play.turn import stacks_for
from pbem.games.el_grande.setup.components import CASTILLO, COURT, PROVINCE, SCOREBOARDS
from pbem.games.el_grande.setup.spellings import SPELLINGS, typed

# Beside "yes", "no" or a card's own word, these add nothing: "use it", "skip the special action".
_EMPTY = ("take", "it", "special", "card", "my")


class TurnReader:
    """Reads a turn's parts in the order that they happen.

    `work` is the position in which the turn is due, or None. It is changed as the parts are read,
    so that "all" counts what is there by then. `back` gathers the power cards to take back, which
    are sealed apart from the turn.
    """

    def __init__(self, parts: Mapping[str, Clause], index: int, work: WorkingCopy | None) -> None:
        self.parts, self.index = parts, index
        self.back: list[tuple[Clause, int]] = []
        if "card" not in parts:
            raise self._lacking("card", next(iter(parts.values())))
        self.player = parts["card"].player
        if work:
            parts["card"].usage = how_to_take(work.position)
        card = _card(parts["card"], work.position["cards"] if work else ())
        self.turn = cast(Turn, {"card": card})
        # The cards that it may be, and the most that it may place.
        self.cards = [name for name in CARDS if card == name or card in CARDS[name].copies]
        self.most = card if isinstance(card, int) else max(CARDS[card].copies)
        self.may_be_secret = any(CARDS[name].secret_number for name in self.cards)
        stacks = stacks_for(work.position, card) if work else []
        self.work = work if len(stacks) == 1 else None
        if self.work:
            self.most, self.cards = stacks[0], [self.work.position["cards"][stacks[0] - 1]]

    def read(self) -> Turn:
        if "special" not in self.parts:
            self._no_special()
        self._recruit()
        waits = "place" in self.parts and self.parts["place"].says("later", "place-later")
        first = self._first(waits=waits)
        if first == "special":
            self._special()
        self.turn["place"] = "later" if waits else self._placing()
        if first == "place":
            self._special()
        self.turn["first"] = first
        return self.turn

    def _lacking(self, name: str, beside: Clause) -> Unreadable:
        key = numbered(name, self.index)
        is_known = name == "special" and len(self.cards) == 1
        legal = CARDS[self.cards[0]].how_to_write(key) if is_known else usage(key)
        # That a special is needed would show that the card is not the veto.
        discreet = name != "special"
        reason = tr("The `{key}:` line is missing.", key=typed(key))
        return Unreadable(reason, legal, key=beside.key, discreet=discreet)

    def _first(self, *, waits: bool) -> str:
        clause = self.parts.get("first")
        if not clause:
            written = next((key for key in self.parts if key in ("special", "place")), "place")
            return "special" if waits else written
        if not clause.says("special", "place"):
            raise clause.unreadable()
        if waits and clause.says("place"):
            reason = tr("Placing cannot come both first and later.")
            legal = tr("Leave this line out, or say where you place.")
            raise Ambiguous(reason, legal, key=clause.key)
        return clause.words[0].kind

    def _recruit(self) -> None:
        clause = self.parts.get("recruit")
        if clause and not clause.says("all", "yes"):
            self.turn["recruit"] = grammar.recruits(clause)
        if self.work:
            position = self.work.position
            limit = board.recruit_limit(position, self.player)
            usual = board.from_province(position, self.player, limit)
            for source, number in self.turn.get("recruit", usual).items():
                self.work.move(self.player, number, source, COURT)

    def _placing(self) -> Counts:
        clause, work, most = self.parts.get("place"), self.work, self.most
        if work:
            most = min(most, self._in_court(work))
        if not clause:
            if most or "recruits" in CARDS[self.cards[0]].takes:
                raise self._lacking("place", self.parts["card"])
            return {}
        if work:
            areas = board.one_of(board.placing_areas(work.position))
            clause.usage = joined(
                [clause.usage, tr("As the king stands, use {areas}.", areas=areas)]
            )
        placing = grammar.counts(clause, grammar.PLACING, most, known=work is not None)
        if work:
            for area, number in placing.items():
                work.move(self.player, number, COURT, area)
        return placing

    def _in_court(self, work: WorkingCopy) -> int:
        """The player's court, after the special action if that has been read."""
        held, card = work.players[self.player], CARDS[self.cards[0]]
        special = self.turn.get("special", "no")
        if special == "yes" and "recruits" in card.takes:
            return held[COURT] + min(card.extra, held[PROVINCE])
        if form(special) == "recruits":
            return held[COURT] + sum(cast(Counts, special).values())
        if form(special) == "placings":
            return held[COURT] - sum(one["count"] for one in cast("list[Placing]", special))
        return held[COURT]

    def _no_special(self) -> None:
        if any(CARDS[name].kept for name in self.cards):
            return
        if not (self.work and CARDS[self.cards[0]].implied):
            raise self._lacking("special", self.parts["card"])
        self.turn["special"] = "yes"

    def _special(self) -> None:
        clause, name = self.parts.get("special"), self.cards[0]
        if not clause:
            return
        if len(self.cards) == 1:
            clause.usage = CARDS[name].how_to_write(clause.key)
        if self.work and CARDS[name].takes == ("area",):
            actor = Actor(self.work.rules, self.work.position, self.player)
            areas = board.one_of(CARDS[name].next_steps(actor, [])) or tr("no region")
            clause.usage = joined([clause.usage, tr("You can name {areas}.", areas=areas)])
        try:
            self.turn["special"] = self._read_special(clause)
        except OrderError as error:
            # The usage names the card, which is secret while the turn is held.
            error.discreet, error.kept = False, self.may_be_secret
            raise

    def _read_special(self, clause: Clause) -> Special:
        cues = [word for word in clause.words if is_cue(word)]
        meant = [name for name in self.cards if all(fits(cue, name) for cue in cues)]
        if not meant:
            raise clause.unreadable(tr("These words are for another card."))
        if meant != self.cards:
            reason = tr("These words do not fit every card of stack {n}.", n=self.most)
            legal = tr("Give the card's name in place of its number.")
            raise Ambiguous(reason, legal, key=clause.key)
        if clause.says("no", "none", "stay", beside=(*_EMPTY, "cue", "title")):
            return "no"
        agrees = bool(cues) or any(word.kind in ("yes", "ok", "take") for word in clause.words)
        clause.drop_cues(meant)
        while clause.items and all(w.kind in ("yes", "ok", *_EMPTY) for w in clause.items[0]):
            clause.items.pop(0)
        secret = [name for name in meant if CARDS[name].secret_number]
        if secret and len(found := clause.each(grammar.POWER_CARD)) == 1:
            self.back.append((clause, found[0]["NUMBER"]))
            self.turn["card"] = secret[0]
            return "yes"
        special = "yes" if agrees and not clause.items else _by_form(clause, meant, self.work)
        is_named = isinstance(self.turn["card"], str)
        if special and is_named and form(special) not in CARDS[meant[0]].takes:
            raise clause.unreadable(tr("That is not what {card} takes.", card=title_of(meant[0])))
        return special or "no"


def _card(clause: Clause, face_up: Sequence[str]) -> str | int:
    """A card's name, or its stack. `face_up` has this round's cards, if they are known."""
    idle = ("take", "card", "my", "from", "in")
    said = [word for word in clause.words if word.kind not in idle and word.value not in ("(", ")")]
    stacks = [int(word.value) for word in said if word.kind == "number"]
    names = [word for word in said if word.kind != "number"]
    is_titled = [word.kind for word in names] == ["title"]
    offer = enumerate(face_up, 1) if names and not is_titled else ()
    fitting = {
        stack: card
        for stack, card in offer
        if all(fits(word, card) for word in names) and stacks in ([], [stack])
    }
    if len(fitting) > 1:
        titles = listing((with_stack(*card) for card in fitting.items()), "or")
        raise Ambiguous(tr("That could be {cards}.", cards=titles), clause.usage, key=clause.key)
    if names and not (is_titled or fitting):
        text = " ".join(word.value for word in said)
        spellings = (TITLES, *SPELLINGS.values())
        near = Lexicon(CARDS, {c: [s.get(c, c) for s in spellings] for c in CARDS}).nearest(text)
        hint = tr("Did you mean {name}?", name=title_of(near)) if near else ""
        # The moderator reads this, and a long line may have run on into a secret or a signature.
        reason = tr("There is no card of that name.")
        if len(clause.words) <= 3:
            reason = tr("There is no card `{name}`.", name=text[:40])
        raise Unreadable(reason, joined([hint, clause.usage]), key=clause.key)
    card = names[0].value if is_titled else next(iter(fitting.values()), None)
    stacks = list(fitting) or stacks
    if card and not stacks:
        return card
    if len(stacks) != 1 or not 1 <= stacks[0] <= 5:
        raise clause.unreadable(tr("This is neither a card nor a stack from 1 to 5."))
    if card and stacks[0] not in CARDS[card].copies:
        reason = tr("{card} is not in stack {n}.", card=title_of(card), n=stacks[0])
        raise Ambiguous(reason, clause.usage, key=clause.key)
    return card if card and len(CARDS[card].copies) == 1 else stacks[0]


def _by_form(clause: Clause, cards: Sequence[str], work: WorkingCopy | None) -> Special:
    """No two forms that the cards of one stack take look alike."""
    takes = {shape for name in cards for shape in CARDS[name].takes}
    runs = [grammar.match(FORMS["moves"], item) for item in clause.items if "moves" in takes]
    if any(runs):
        if any(len(run) != 1 for run in runs):
            raise clause.unreadable(tr("Each move must read as from one region to one area."))
        work = work and WorkingCopy(work.rules, work.position)
        moves = [_move(clause, slots, cards[0], work) for (slots,) in runs]
        return [move for move in moves if move["count"]]
    if "placings" in takes:
        # Where the card may be one that moves, two bare areas may be a move.
        most = 0 if "moves" in takes else min(CARDS[name].extra for name in cards)
        pairs = grammar.pairs(clause, grammar.PLACING, most)
        return [Placing(count=number, to=area) for area, number in pairs]
    areas = [slots["AREA"] for slots in clause.each(FORMS["area"])]
    if len(areas) == 1 or (areas and all(word.kind != "to" for word in clause.words)):
        return areas if clause.limit(len(areas)) > 1 else str(areas[0])
    if "removals" in takes and (found := clause.each(FORMS["removals"])):
        return _removals(clause, found)
    if "scoreboard" in takes and clause.each(FORMS["scoreboard"]):
        return _scoreboard(clause)
    if "recruits" in takes:
        return grammar.recruits(clause)
    raise clause.unreadable()


def _move(clause: Clause, slots: Slots, card: str, work: WorkingCopy | None) -> Move:
    """A move is of one's own, unless it names an owner or only one other's could be meant."""
    source, target, allowed = slots["SOURCE"], slots["TARGET"], CARDS[card].allowance
    owner, number = slots.get("OWNER", clause.player), clause.limit(slots.get("NUMBER", 1))
    uncounted = "ALL" in slots and "NUMBER" not in slots
    if work:
        there = {} if source == CASTILLO else work.board.get(source, {})
        movable = [s for s in there if allowed.room(own=s == clause.player)]
        if "OWNER" not in slots and len(movable) == 1:
            owner = movable[0]
        elif "OWNER" not in slots and movable and "ALL" in slots:
            legal = tr("Name the owner of each move: {players}.", players=listing(movable, "or"))
            raise Ambiguous(tr("This does not say whose Caballeros move."), legal, key=clause.key)
        number = (there.get(owner) or 1) if uncounted else number
        if 0 < number <= there.get(owner, 0):
            work.move(owner, number, source, target)
    elif uncounted:
        raise clause.uncounted()
    return {"count": number, "owner": owner, "from": source, "to": target}


def _removals(clause: Clause, found: Sequence[Slots]) -> list[Removal]:
    if any(slots.get("NUMBER", 1) != 1 for slots in found):
        reason = tr("Each opponent loses exactly one Caballero.")
        raise Illegal(reason, clause.usage, key=clause.key)
    clause.limit(len(found))
    return [{"owner": slots["OWNER"], "from": slots["SOURCE"]} for slots in found]


def _scoreboard(clause: Clause) -> Scoreboard:
    slots = clause.one(FORMS["scoreboard"])
    figures = [int(digit) for digit in slots["FIGURES"] if digit.isdecimal()]
    if figures not in SCOREBOARDS:
        raise Illegal(tr("There is no such scoreboard."), tr("Use 8-4-0 or 4-0-0."), key=clause.key)
    return {"scoreboard": figures, "to": slots["TARGET"]}
