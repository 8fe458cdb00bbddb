"""A turn's tokens, read by `rules` on the supposition that one card is taken."""

import re
from collections import defaultdict
from typing import NamedTuple

from pbem.games.el_grande.orders.replies import rules
from pbem.games.el_grande.orders.replies.sequence import Sequence
from pbem.games.el_grande.orders.replies.tokens import Heard, Said, phrases
from pbem.games.el_grande.orders.turn import NEED_NO_SPECIAL
from pbem.games.el_grande.play.cards import CARDS

_WHOLE = {
    "decline": ("special", "no"),
    "stay": ("special", "no"),
    "unplaced": ("place", "none"),
    "later": ("place", "later"),
    "unrecruited": ("recruit", "0"),
}

# The slots of the phrase that was found, and the whole of it under `ALL`.
Slots = defaultdict[str, str]


class Move(NamedTuple):
    """What a move's words say: `owner` is empty if they name none."""

    owner: str
    source: str
    is_counted: bool
    said: Said


class Unread(Exception):
    """`read` counts the characters that came before the fault."""

    def __init__(self, said: Said, read: int) -> None:
        self.said, self.read = said, read


class Reading:
    """Raises `Unread` at a token that is left over.

    `firsts` has the parts that may come first, and `loose` a clause that may be half a placing.
    """

    def __init__(self, stack: int, card: str, heard: Heard) -> None:
        self.stack, self.card, self.is_named = stack, card, False
        self.loose: Said | None = None
        self.moves: list[Move] = []
        self._heard, self._orders = heard, heard.orders
        self._items: dict[str, list[str]] = defaultdict(list)
        self._sequence = Sequence()
        self._part = self._source = self._owner = ""
        self._number = 0  # of Caballeros that the special action has moved or placed
        self._sharing: dict[str, str] = {}
        self._title: tuple[int, int, bool] | None = None
        idle = rules.idle_tokens(card)
        tidied = (rules.DANGLING.masked(idle.masked(said.tokens)) for said in heard.orders)
        self._text = " ".join(f"start , {' , '.join(tidied)} ,".split())
        self._at = self._clause = 0
        while self._at < len(self._text):
            self._read_one()
        self.tells_special = bool(self._items["special"])
        self.firsts = self._firsts()

    @property
    def uses_all_moves(self) -> bool:
        """Whether the special action moves or places all that it may, if it does any."""
        most = CARDS[self.card].allowance.total if self._source else CARDS["court-two"].extra
        return not 0 < self._number < most

    @property
    def is_timed(self) -> bool:
        """Whether a word such as "then" says which part comes first."""
        return self._sequence.is_marked or phrases("then").within(self._text)

    def lines(self, first: str = "") -> dict[str, str]:
        parts = ("recruit", first or min(self.firsts), "special", "place", "secret-scoring")
        found = {part: ", ".join(self._items[part]) for part in parts if self._items[part]}
        return {"card": str(self.stack)} | found

    def _read_one(self) -> None:
        for act, rule in rules.rules_for(self.stack, self.card):
            if found := rule.longest(self._text, self._at):
                self._clause = self._text.count(",", 0, self._at + 1) - 1
                named = {"ALL": found[0], **found.groupdict("")}
                slots = defaultdict(str, {name: words.strip() for name, words in named.items()})
                if self._sharing and act != "skip":
                    if act not in ("move", "remove"):
                        raise self._unread()
                    getattr(self, f"_{act}")(slots | self._sharing)
                    self._sharing = {}
                getattr(self, f"_{act}")(slots)
                self._at = found.end()
                return
        self._clause = self._text.count(",", 0, self._at) - 1
        raise self._unread()

    def _firsts(self) -> set[str]:
        """A card's title may stand for its action, where nothing else does."""
        sequence, special = self._sequence, self._items["special"]
        is_implied = not special and "yes" in CARDS[self.card].takes and self.card != "veto"
        if is_implied and sequence.mentions("special"):
            raise self._unread()  # what followed `special:` was taken for talk
        if special or not self._title:
            return sequence.firsts()
        at, clause, is_taken = self._title
        scores = self.card in rules.SCORING - {"score-region"} and not is_taken
        if scores or (is_implied and self.card in NEED_NO_SPECIAL):
            special.append("yes")
            sequence.note("special", at, clause, told=True)
        placing = sequence.start_of("place") or 0
        is_timed = at > placing or "then" in self._text[:placing] or sequence.is_marked
        return {"special", "place"} if scores and not is_timed else sequence.firsts()

    @property
    def _said(self) -> Said:
        return self._orders[min(self._clause, len(self._orders) - 1)]

    def _unread(self) -> Unread:
        return Unread(self._said, self._at)

    def _say(self, part: str, item: str) -> None:
        self._part = part
        self._items[part].append(item)
        if part in ("special", "place"):
            self._sequence.note(part, self._at, self._clause, told=True)

    def _say_once(self, special: str) -> None:
        """The special action is one thing, which may be said twice."""
        if self._items["special"] not in ([], ["yes"], [special]):
            raise self._unread()
        self._items["special"] = []
        self._say("special", special)

    def _area(self, token: str) -> str:
        """The area of a token. `there` is that of the last clause with one, if that is an order."""
        if token != "there":
            return token[1:]
        naming = [said for said in (*self._orders, *self._heard.asides) if said.has(rules.AREA)]
        earlier = (said for said in naming if not self._said.precedes(said))
        last = max(earlier, key=lambda said: said.clause.start, default=None)
        named = set(last.all(rules.AREA)) if last else set()
        others = (s for s in self._orders if last and s.clause.sentence == last.clause.sentence)
        named |= {
            area for said in others if said.precedes(self._said) for area in said.all(rules.AREA)
        }
        if last not in self._orders or len(named) != 1:
            raise self._unread()
        return named.pop()[1:]

    # What the rules do

    def _skip(self, slots: Slots) -> None:
        pass

    def _name(self, slots: Slots) -> None:
        self.is_named = True

    def _announce(self, slots: Slots) -> None:
        """As in "Of my four, two go to Aragón". It may also be a placing that names no area."""
        self.loose = self._said
        self._part = "special" if "extra" in slots["ALL"] else self._part
        if "@" not in self._text[self._at :]:
            raise self._unread()

    def _title_named(self, slots: Slots) -> None:
        self.is_named = True
        if "placings" in CARDS[self.card].takes and not re.search("extra|special", self._text):
            self._part = "special"
        # "Take" only names a card, unless it follows the placing.
        is_taken = slots["ALL"].startswith("take") and not self._items["place"]
        self._title = self._at, self._clause, is_taken

    def _mark(self, slots: Slots) -> None:
        self._sequence.note(slots["ALL"], self._at, self._clause)

    def _mention(self, slots: Slots) -> None:
        self._part = "special" if slots["ALL"] == "special" else "place"
        self._sequence.note(self._part, self._at, self._clause)

    def _whole(self, slots: Slots) -> None:
        self.is_named |= (
            slots["ALL"] == "stay" and self.card == "king" and "king" in self._said.clause.said
        )
        self._say(*_WHOLE[slots["ALL"]])

    def _recruit(self, slots: Slots) -> None:
        if self.card == "court-two" and int(slots["NUMBER"]) <= CARDS["court-two"].extra:
            raise self._unread()  # these may be the card's
        self._say("recruit", f"{slots['NUMBER']} {slots['SOURCE'][1:] or 'province'}")

    def _yes(self, slots: Slots) -> None:
        if not (self.card == "court-two" and self._items["special"]):
            self._say_once("yes")

    def _cue(self, slots: Slots) -> None:
        self.is_named |= "him" not in slots["ALL"]
        unnamed = not self._items["special"] and "@" not in self._text[self._at :]
        if (
            self.card == "score-region"
            and unnamed
            and self._said.has("it score, score it|there")
            and not self._said.has("my")
        ):
            if any(said.has(rules.AREA) for said in self._heard.asides):
                raise self._unread()
            self._say_once(self._area("there"))  # "2 in Aragón, and score it"
        else:
            self._sequence.note("special", self._at, self._clause)

    def _region(self, slots: Slots) -> None:
        self.is_named |= phrases("king|grande|evict|score|title:*").within(slots["ALL"])
        self._say_once(self._area(slots["TO"]))

    def _bare_region(self, slots: Slots) -> None:
        if self._part == "place" or not self.is_named:
            raise self._unread()  # "4 in Granada and Aragón"
        self._region(slots)

    def _texted_region(self, slots: Slots) -> None:
        """The 2 of "king 2 Aragón" is "to", if the turn places all that it may without it."""
        self.loose = self._said
        self._region(slots)

    def _scoreboard(self, slots: Slots) -> None:
        self.is_named = True
        self._say_once(f"{slots['BOARD'].removeprefix('board:')} {self._area(slots['TO'])}")

    def _back(self, slots: Slots) -> None:
        self.is_named |= "back" in slots["ALL"]
        if slots["NUMBER"] == "1" and "1" not in self._said.clause.text:
            raise self._unread()  # "take back the one I played"
        self._say_once(f"take back {slots['NUMBER']}")

    def _more(self, slots: Slots) -> None:
        self._say_once(f"{slots['NUMBER']} province")

    def _disk(self, slots: Slots) -> None:
        if not self._said.has("take, disk"):
            raise self._unread()  # "2 in Granada and Aragón"
        self._say("secret-scoring", self._area(slots["TO"]))

    def _also(self, slots: Slots) -> None:
        """The first owner of "one of Ana's and one of Cy's from Aragón", who shares the rest."""
        owner, count = slots["OWNER"] or slots["WHOSE"], slots["COUNT"] or slots["NUMBER"]
        self._sharing = {"OWNER": owner, "WHOSE": "", "COUNT": count}

    def _remove(self, slots: Slots) -> None:
        self._say("special", f"{self._whose(slots['OWNER'])} from {slots['SOURCE'][1:]}")

    def _source_named(self, slots: Slots) -> None:
        self._source, self._part = slots["SOURCE"], "special"
        self._owner = self._whose(slots["OWNER"] or slots["WHOSE"])

    def _move(self, slots: Slots) -> None:
        self.is_named |= "from" in slots["ALL"]
        self._source, self._owner = slots["SOURCE"], ""
        self._add_move(slots)

    def _further(self, slots: Slots) -> None:
        """While the card allows it, "and 1 to Aragón" moves one more from the same region."""
        allowed = CARDS[self.card].allowance
        room = self._part == "special" and self._source and self._number < allowed.total
        if room and (allowed.one_region or not (slots["OWNER"] or slots["WHOSE"])):
            self._add_move(slots)
        elif phrases("%*|his|move").within(slots["ALL"]):
            raise self._unread()
        else:
            self._place(slots)

    def _add_move(self, slots: Slots) -> None:
        owners = {self._whose(slots[name]) for name in ("OWNER", "WHOSE") if slots[name]}
        if len(owners) > 1:
            raise self._unread()
        self._owner, count = min(owners, default=self._owner), slots["COUNT"] or "1"
        self._number += int(count) if count.isdigit() else CARDS[self.card].allowance.total
        way = f"from {self._source[1:]} to {self._area(slots['TO'])}"
        self._say("special", f"{count} {self._owner} {way}")
        self.moves.append(Move(self._owner, self._source[1:], bool(slots["COUNT"]), self._said))

    def _whose(self, token: str) -> str:
        owners = self._heard.all("%*") if token == "his" else {token}
        if len(owners) != 1:
            raise self._unread()
        return owners.pop().removeprefix("%")

    def _place_each(self, slots: Slots) -> None:
        for area in re.findall(r"@\S+", slots["AREAS"]):
            self._place(slots | {"TO": area})

    def _place(self, slots: Slots) -> None:
        said, count = slots["ALL"], slots["COUNT"]
        clause = self._text[: self._at].rpartition(", ")[2]
        has_room = (
            self._part == "special" and self._number < CARDS["court-two"].extra and not self._source
        )
        goes_on = has_room and ("place" not in said or bool(clause))
        may_be_extra = "placings" in CARDS[self.card].takes and "regular" not in said
        is_extra = may_be_extra and (goes_on or "extra" in clause + said)
        self._number += (int(count) if count.isdigit() else 1) if is_extra else 0
        part, area = "special" if is_extra else "place", self._area(slots["TO"])
        if any(item.endswith(area) for item in self._items[part]) and "extra" not in said:
            raise self._unread()  # it may be the same ones again, or those that are there
        self._say(part, f"{count} {area}".strip())
