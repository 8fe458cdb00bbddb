"""An order's keys, however they are spelled, and the words that a game has."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import lru_cache

from pbem.engine import Rules, Unreadable, fold, listing, words
from pbem.engine.language import later, tr
from pbem.engine.names import spelt_out
from pbem.games.common.wording import NUMBER_WORDS
from pbem.orders.rows import labelled
from pbem.orders.shared_words import spellings, translations, written

# These say whose order it is. They hold no choice.
HEADING = ("game", "player", "round")
# These hold the sender's own sentences, which are never split or respelled.
FREE_TEXT = ("say", "moderator")
NO_MOVE = (*HEADING, *FREE_TEXT, "away", "language")
CONNECTING = {"and", "from", "to", "then", "after", "or", "in", "into", "of", "with", "at", "on"}
# As common in a remark as in a choice.
_NEUTRAL = CONNECTING | {"the", "a", "i", "my", "me", "s"}
_ROUND = spellings("round")
MAX_NUMBER = 20
_LONGEST_KEY = 30
_LONGEST_RUN = 1000
_BULLET = re.compile(r"(?:[-*+]|\d\d?[.)]) ?")
_KEY_SHAPE = re.compile(r"[^\W\d_]+(?:[-_ ][^\W\d_]+)*(?:[-_ ]?\d\d?)?")


def unnumbered(key: str) -> str:
    return re.sub(r"-[0-9]+$", "", key)


class Keys:
    """Those in `numbered` also come as `key-2`. `names` are what the keys' values are made of.

    A key is known in every language, but for a translation that is the name of a seat of `rules`.
    """

    def __init__(
        self,
        keys: Collection[str],
        numbered: Collection[str] = (),
        names: Collection[str] = (),
        rule_set: type[Rules] = Rules,
        players: Collection[str] = (),
    ) -> None:
        self._keys, self._rules = keys, rule_set
        seats = set(map(fold, players))
        pairs = [(spelling, key) for key in keys for spelling in translations(key)]
        for translated in self._rules.translated_keys.values():
            pairs += [(form, k) for k, v in translated.items() for form in (v, spelt_out(v))]
        others = {fold(form): key for form, key in pairs if key in keys and fold(form) not in seats}
        self._names = others | {fold(key): key for key in keys}
        self._spellings = {
            f"{spelling}{number}": key if number == 1 else f"{key}-{number}"
            for spelling, key in self._names.items()
            if key in numbered
            for number in range(1, MAX_NUMBER + 1)
        } | self._names
        self._numbered = tuple(numbered)
        self._words = {word for name in names for word in words(name)} | set(NUMBER_WORDS)

    @classmethod
    def of(cls, rules: Rules, *others: str) -> "Keys":
        return _keys_of(type(rules), rules.seats, others)

    def game_words(self, text: str) -> list[bool]:
        """For each word that tells a choice from a remark, whether it is a number or the game's."""
        telling = (word for word in words(text[:300]) if word not in _NEUTRAL)
        return [word in self._words or any(map(str.isdigit, word)) for word in telling]

    def are_game_words(self, text: str) -> bool:
        return set(self.game_words(text)) == {True}

    def find(self, label: str) -> str | None:
        return self._spellings.get(fold(label[:60]))

    def written(self, key: str) -> str:
        return written(key, self._rules)

    def read(self, text: str) -> tuple[str, str] | None:
        """The key and the value of a line like `key: value` or `key = value`, bulleted or not."""
        if bullet := _BULLET.match(text):
            text = text if text.startswith("**") else text[bullet.end() :]
        parts = labelled(text) or labelled(text.replace("=", ":", 1))
        if parts and (key := self.find(parts[0])):
            return key, parts[1]
        heading = re.fullmatch(r"([^\W\d_]+) ?(\d{1,3})", text)
        return ("round", heading[2]) if heading and fold(heading[1]) in _ROUND else None

    def leading(self, text: str) -> tuple[str, tuple[str, ...]] | None:
        """The key that a line without a colon begins with, and the words after it."""
        tokens = words(text[:120])
        for count in range(min(len(tokens), 4), 0, -1):
            if key := self._names.get("".join(tokens[:count])):
                return key, tokens[count:]
        if tokens and (key := self.find(tokens[0])):
            return key, tokens[1:]
        return None

    def ending(self, text: str) -> tuple[str, int] | None:
        """The longest key that `text` ends in, even inside a word, and where it begins."""
        for start in range(max(len(text) - _LONGEST_KEY, 0), len(text)):
            if _KEY_SHAPE.fullmatch(text, start) and (key := self.find(text[start:])):
                return key, start
        return None

    def split(self, key: str, value: str) -> list[tuple[str, str]]:
        """The keys and values of a line, which has several if a mail app dropped its breaks."""
        found, start = [], 0
        for colon in re.finditer(r" ?:(?!//)", value[:_LONGEST_RUN]):
            before = value[start : colon.start()]
            if key in FREE_TEXT or re.search(r"""[\[{"]|^'|(?:^| )#(?!\d)""", before):
                break
            if following := self.ending(before):
                found.append((key, before[: following[1]].strip().rstrip(",;")))
                key, start = following[0], colon.end()
        return [*found, (key, value[start:].strip())]

    def misspelled(self, label: str) -> str | None:
        """The key that `label` is only a slip away from."""
        spelling = fold(label[:60]).rstrip("0123456789")
        alike = [name for name in self._names if abs(len(name) - len(spelling)) <= 3]
        close = [name for name in alike if sorted(name) == sorted(spelling)]
        close = close or get_close_matches(spelling, alike, n=1, cutoff=0.75)
        return self._names[close[0]] if close else None

    def unknown(self, label: str, line: int) -> Unreadable:
        """The refusal of a key. It quotes only a slip: any other label may be part of a choice."""
        nearest = self.misspelled(label)
        reason, key = tr("This line's key is not known."), self.written(nearest or "")
        if nearest and re.fullmatch(r"(?:[^\W\d]|[ -]){1,24}", label):
            reason = tr("There is no key `{label}`.", label=label)
        if nearest in self._numbered and label[-1].isdigit():
            up_to = later("Did you mean `{key}`? Its numbers go up to `{key}-{limit}`.")
            legal = tr(up_to, key=key, limit=MAX_NUMBER)
        elif nearest:
            legal = tr("Did you mean `{key}`?", key=key)
        else:
            keys = listing(map(self.written, self._keys))
            legal = tr("The keys are {keys}. Put # before a remark.", keys=keys)
        return Unreadable(reason, legal, line=line, discreet=True)


@lru_cache(maxsize=8)
def _keys_of(rule_set: type[Rules], seats: tuple[str, ...], others: tuple[str, ...]) -> Keys:
    names = (*rule_set.keys, *rule_set.reserved, *seats)
    return Keys((*others, *rule_set.keys), rule_set.numbered_keys, names, rule_set, seats)
