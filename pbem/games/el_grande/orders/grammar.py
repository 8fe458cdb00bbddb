"""El Grande's phrases, and the words of one key as they are matched against them.

In a phrase, a word in small letters is a kind of word from `vocabulary`, and one in capitals is a
slot, whose value is kept. `a|b` is either, and `[a]` may be left out.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pbem.engine import Ambiguous, Illegal, Json, Lexicon, Unreadable, words
from pbem.engine.language import joined, later, tr
from pbem.games.common.wording import NUMBER_WORDS, Token, WordList
from pbem.games.el_grande.orders.phrase import usage
from pbem.games.el_grande.orders.vocabulary import ENGLISH, LANGUAGES
from pbem.games.el_grande.play.cards import CARDS
from pbem.games.el_grande.play.position import Counts
from pbem.games.el_grande.setup.components import ALIASES, AREAS, CABALLEROS, PLACES, PROVINCE
from pbem.games.el_grande.setup.spellings import SPELLINGS, is_a_name, typed

Item = list[Token]
Slots = dict[str, Json]
UNREADABLE = later("This line cannot be read.")


class Phrases(NamedTuple):
    """The ways to say one thing. Words of the `idle` kinds add nothing to it."""

    ways: tuple[str, ...]
    idle: tuple[str, ...] = ("take", "it")


# The kinds of word that fill each slot.
_SLOTS = {
    **dict.fromkeys(("AREA", "SOURCE", "TARGET"), ("area",)),
    **{kind.upper(): (kind,) for kind in ("number", "figures", "all", "each")},
    "OWNER": ("my", "opponent", "owner"),
    "NAME": ("my", "opponent", "owner", "title"),
    "SUPPLY": ("area", "province"),
    "HELD": ("area", "court"),
}
# A word of a title that has this many letters tells its card from most others.
_TELLING = 5
_MINE = ("take", "it", "my")

_MOVES = (
    "[ALL] [NUMBER] [OWNER] [from|in] SOURCE to TARGET",
    "[ALL] [NUMBER] [OWNER] to TARGET from SOURCE",
    "OWNER NUMBER [from|in] SOURCE to TARGET",
    "from SOURCE [ALL] [NUMBER] [OWNER] to TARGET",
    # In German and Dutch, "of" and "from" are one word.
    "[ALL] [NUMBER] from OWNER from|in SOURCE to TARGET",
)
_PLACINGS = (
    "[to|in] AREA",
    "[all] NUMBER [to|in] AREA",
    "[to|in] AREA NUMBER",
    "NUMBER from court to|in AREA",
    "NUMBER EACH [to|in] AREA",
    "ALL [to|in] AREA",
)
PLACING = Phrases(_PLACINGS, (*_MINE, "place"))
RECRUITS = Phrases(("[from|in] SUPPLY", "NUMBER [from|in] SUPPLY", "SUPPLY NUMBER"), _MINE)
FROM_PROVINCE = Phrases(("[all] NUMBER", "NUMBER to court"), _MINE)
POWER_CARD = Phrases(("NUMBER",), _MINE)
VETO = Phrases(("NAME|ALL", "NAME|ALL after NUMBER"), ())
AFTER = Phrases(("after NUMBER",))
# By what a card `takes`.
FORMS = {
    "moves": Phrases(_MOVES),
    "placings": PLACING,
    "removals": Phrases(("[NUMBER] [from] OWNER [from|in] SOURCE", "OWNER NUMBER from|in SOURCE")),
    "scoreboard": Phrases(("FIGURES [to|in] TARGET", "TARGET FIGURES"), ("take", "it", "place")),
    "area": Phrases(("[to|in] AREA",), _MINE),
}
# By what a card `asks`.
ANSWERS = {
    "destination": Phrases(("[all] [to|in] HELD",), (*_MINE, "place", "disk")),
    "to-score": Phrases(("[to|in] AREA",), (*_MINE, "disk")),
    "to-lose": Phrases(("[from|in] AREA",), (*_MINE, "disk")),
    "tribute": Phrases(("[all] [NUMBER] [from|in] HELD", "HELD NUMBER"), _MINE),
    "power-card": POWER_CARD,
}


@lru_cache(maxsize=16)
def word_list(seats: tuple[str, ...], player: str) -> WordList:
    """Every word that this player may use. Of two meanings the later wins, so a seat's does."""
    listed = [(f"owner {seat}", f"{seat}s") for seat in seats]
    in_titles = (word for card in CARDS.values() for word in words(card.title))
    listed += [(f"cue {w}", w) for w in in_titles if len(w) >= _TELLING and w not in NUMBER_WORDS]
    for card in CARDS.values():
        in_digits = " ".join(str(NUMBER_WORDS.get(word, word)) for word in words(card.title))
        listed.append((f"title {card.name}", f"{card.name}, {card.title}, {in_digits}"))
    for place in PLACES:
        kind = "area" if place in AREAS else place
        listed.append((f"{kind} {place}", ", ".join((place, *ALIASES.get(place, ())))))
    listed += ENGLISH.items()
    for code, own in LANGUAGES.items():
        titles = {f"title {word}": said for word, said in SPELLINGS[code].items() if word in CARDS}
        for meaning, phrases in (*own.items(), *titles.items()):
            listed += [(meaning, p) for p in phrases.split(", ") if not is_a_name(p, seats)]
    listed = [(f"my {player}" if meaning == "my" else meaning, said) for meaning, said in listed]
    listed += [(f"{'my' if seat == player else 'opponent'} {seat}", seat) for seat in seats]
    meanings: dict[str, str] = {}
    for meaning, said in listed:
        meanings[meaning] = f"{meanings.pop(meaning)}, {said}" if meaning in meanings else said
    return WordList(meanings, {"figures": r"(?<!\d)(?:\d(?:[-/–,]\d){2}|\d\d0)(?!\d)"})


def supplied(kind: str, value: str = "") -> Item:
    """A word that stands in no text."""
    return [Token(kind, value or kind, 0, 0)]


def is_cue(word: Token) -> bool:
    return word.kind in ("cue", "title")


def fits(word: Token, card: str) -> bool:
    """Whether this is a word of the card: its name, a word of its title, or what it is about."""
    own = (card, *CARDS[card].about, *words(card), *words(CARDS[card].title))
    return is_cue(word) and word.value in own


def beginnings(way: str, item: Sequence[Token]) -> Iterator[tuple[Slots, int]]:
    """Each manner in which the item begins with a phrase: the slots, and how many words."""
    first, _, rest = way.partition(" ")
    if not first:
        yield {}, 0
        return
    for name in first.strip("[]").split("|"):
        if item and item[0].kind in _SLOTS.get(name, (name,)):
            value = int(item[0].value) if name == "NUMBER" else item[0].value
            for slots, length in beginnings(rest, item[1:]):
                yield (slots | {name: value} if name in _SLOTS else slots), length + 1
    if first.startswith("["):
        yield from beginnings(rest, item)


def match(phrases: Phrases, item: Item) -> list[Slots]:
    """The item as one phrase, said once or more (`2 granada 1 aragon`); nothing if it is not."""
    telling = [word for word in item if word.kind not in phrases.idle]
    for way in phrases.ways:
        run, rest = [], telling
        while longest := max(beginnings(way, rest), key=lambda found: found[1], default=None):
            run.append(longest[0])
            rest = rest[longest[1] :]
        if not rest:
            return run
    return []


class Clause:
    """The words under one key, in items. Its errors name the key, and offer `usage` as legal."""

    def __init__(self, key: str, items: Sequence[Item], player: str) -> None:
        self.key, self.player, self.usage = key, player, usage(key)
        self.items = [item for item in items if item]

    @property
    def words(self) -> Item:
        return [word for item in self.items for word in item]

    def says(self, *kinds: str, beside: Sequence[str] = ()) -> bool:
        """Whether this is one word of these kinds, with at most words of the kinds `beside`."""
        rest = [word.kind for word in self.words if word.kind not in beside]
        return len(self.items) == len(rest) == 1 and rest[0] in kinds

    def drop_cues(self, cards: Sequence[str]) -> None:
        """Leave out the words that belong to any of these cards."""
        kept = ([w for w in item if not any(fits(w, c) for c in cards)] for item in self.items)
        self.items = [item for item in kept if item]

    def each(self, phrases: Phrases) -> list[Slots]:
        """The slots of all the phrases in turn, or nothing if an item is something else."""
        runs = [match(phrases, item) for item in self.items]
        return [slots for run in runs for slots in run] if all(runs) else []

    def one(self, phrases: Phrases) -> Slots:
        found = self.each(phrases)
        if len(found) != 1:
            raise self.unreadable()
        return found[0]

    def unreadable(self, reason: str = "") -> Unreadable | Ambiguous:
        """The first word that is not known, or else an error that holds nothing of the value."""
        for word in self.words:
            if word.kind == "castilla":
                legal = tr("Write Castilla la Vieja, Castilla la Nueva or Castillo.")
                reason = tr("There are two Castillas, and the Castillo.")
                return Ambiguous(reason, legal, key=self.key)
            if word.kind == "unknown":
                names = (*PLACES, *(CARDS if self.key in ("veto", "allow") else ()))
                near = len(word.value) > 1 and Lexicon(names, ALIASES).nearest(word.value)
                hint = tr("Did you mean {name}?", name=typed(near)) if near else ""
                reason = tr("`{word}` is not known here.", word=word.value[:40])
                return Unreadable(reason, joined([hint, self.usage]), key=self.key)
        return Unreadable(reason or tr(UNREADABLE), self.usage, key=self.key, discreet=True)

    def uncounted(self) -> Ambiguous:
        reason = tr("This does not say how many Caballeros, as a number.")
        return Ambiguous(reason, self.usage, key=self.key, discreet=True)

    def limit(self, number: int) -> int:
        if number > CABALLEROS:
            reason = tr("No number here goes above {most}.", most=CABALLEROS)
            raise Illegal(reason, self.usage, key=self.key, discreet=True)
        return number


def counts(clause: Clause, phrases: Phrases, most: int = 0, *, known: bool = False) -> Counts:
    """Caballeros by place. If it is `known` that just `most` are to be had, "all" is a number."""
    is_zero = [(word.kind, word.value) for word in clause.words] == [("number", "0")]
    if is_zero or clause.says("no", "none", beside=phrases.idle):
        return {}
    summed: Counter[str] = Counter()
    for place, number in pairs(clause, phrases, most, known=known):
        summed[place] += number
    return dict(summed)


def recruits(clause: Clause) -> Counts:
    if len(found := clause.each(FROM_PROVINCE)) == 1:
        return {PROVINCE: number} if (number := clause.limit(found[0]["NUMBER"])) else {}
    return counts(clause, RECRUITS)


def pairs(
    clause: Clause, phrases: Phrases, most: int, *, known: bool = False
) -> list[tuple[str, int]]:
    """Each place and its number, in the order written.

    A place without a number counts 1 where the total is then `most`, as it cannot be more.
    """
    found = clause.each(phrases)
    if not found:
        raise clause.unreadable()
    each = None
    for slots in found:
        if "NUMBER" in slots or "ALL" in slots:
            each = slots["NUMBER"] if "EACH" in slots else None
        elif each:
            slots["NUMBER"] = each
    if rest := [slots for slots in found if "ALL" in slots]:
        others = [slots.get("NUMBER") for slots in found if "ALL" not in slots]
        left = most - sum(filter(None, others))
        if not known or rest[1:] or None in others or left < 1:
            raise clause.uncounted()
        rest[0]["NUMBER"] = left
    numbers = [slots.get("NUMBER", 1) for slots in found]
    if clause.limit(sum(numbers)) != most and any("NUMBER" not in slots for slots in found):
        raise clause.uncounted()
    places = [slots.get("AREA") or slots.get("SUPPLY") or slots["HELD"] for slots in found]
    return [(place, number) for place, number in zip(places, numbers, strict=True) if number]
