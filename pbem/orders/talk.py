"""Words for the table or for the moderator are refused if they seem to hold a secret."""

import re
from collections.abc import Collection

from pbem.engine import Illegal, OrderError, Rules, words
from pbem.orders.clean_lines import plain
from pbem.orders.keys import Keys
from pbem.orders.vocabulary import Vocabulary, telling_words

_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
# A line that lost its break, unlike `thanks to our moderator: well done`.
_OTHER_NOTE = re.compile(r"(?i)(?<!\bthe )(?<!\bour )moderator ?:|away ?: ?(?:\d|until)")


def check_talk(rules: Rules, game_name: str, talk: str) -> None:
    """Refuse talk with a choice, a mail address or a subject's password tag in it."""
    text = plain(talk)
    if _holds_a_choice(rules, text, rules.keys):
        raise secret_in_talk("what looks like a choice", "Put each choice on a line of its own.")
    if inner := _OTHER_NOTE.search(text):
        key = inner[0].partition(":")[0].strip().lower()
        raise secret_in_talk(f"`{key}:`", f"Put `{key}:` on a line of its own.")
    if _ADDRESS.search(text):
        raise secret_in_talk("a mail address")
    if re.search(rf"\[{re.escape(game_name)} [a-z2-7]{{10}}\]", text):
        raise secret_in_talk("a seat's password")


def check_message(rules: Rules, message: str) -> None:
    """Refuse words for the moderator with a choice in them. They may speak of a turn's lines."""
    secret = [key for key in rules.keys if key not in rules.numbered_keys]
    if message and _holds_a_choice(rules, plain(message), secret):
        reason = "The moderator may be playing, and this has what looks like a secret choice in it."
        legal = "Put each choice on a line of its own, or leave it out."
        raise Illegal(reason, legal, key="moderator", discreet=True)


def secret_in_talk(what: str, legal: str = "Send it again without that.") -> OrderError:
    reason = f"Table talk is public for good, and this has {what} in it."
    return Illegal(reason, legal, key="say", discreet=True)


def _holds_a_choice(rules: Rules, text: str, among: Collection[str]) -> bool:
    keys = Keys(among, [key for key in rules.numbered_keys if key in among])
    vocabulary = Vocabulary([*rules.reserved, *rules.seats], rules.keys)
    colons = re.finditer(r"[*_\"' ]*[:=]", text)
    keyed = (_is_keyed(text[: at.start()], text[at.end() :], keys, vocabulary) for at in colons)
    ends = (text[at.end() :] for at in re.finditer(r"^|[,.;!?]", text))
    return any(keyed) or any(_is_a_choice(end, keys, vocabulary, end == text) for end in ends)


def _is_keyed(before: str, after: str, keys: Keys, vocabulary: Vocabulary) -> bool:
    """Whether a colon has a key before it and the game's words after it, unlike `Your turn: go`."""
    value, label = telling_words(after)[:3], "".join(words(before[-40:])[-1:])
    if not (value and (keys.ending(before) or keys.misspelled(label))):
        return False
    return vocabulary.has(value[0]) or any(word.isdigit() for word in value)


def _is_a_choice(end: str, keys: Keys, vocabulary: Vocabulary, whole: bool) -> bool:
    """Whether the end of some talk is a choice that lacks its colon, as in `good luck, power 8`."""
    found = None if end.endswith(("!", "?")) else keys.leading(end)
    if not found or not found[1] or vocabulary.share(end) < 1:
        return False
    return found[1][0].isdigit() or (not whole and vocabulary.spells(" ".join(found[1])))
