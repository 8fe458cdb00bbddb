"""Reading which action card is taken: by name, title, stack or what it does."""

import re
from collections.abc import Sequence
from functools import cache

from pbem.engine import Ambiguous, Lexicon, Unreadable, listing, words
from pbem.games.common import everyday
from pbem.games.el_grande.orders import vocabulary
from pbem.games.el_grande.orders.line import Line
from pbem.games.el_grande.play.cards import CARDS, TITLES

_AROUND = {
    *("i", "ill", "id", "im", "will", "would", "like", "want", "to", "am", "going", "lets", "s"),
    *("take", "taking", "choose", "pick", "use", "play", "go", "with", "for", "from", "ich"),
    *("nehme", "den", "die", "the", "a", "card", "action", "stack", "number"),
    *("give", "me", "have", "grab", "select", "do", "nr", "karte", "stapel", "wahle", "ik", "neem"),
    *("kies", "de", "kaart", "choice", "is"),
}
# Too common on the cards to tell one by.
_VAGUE = {"first", "any", "one", "all", "up", "of", "it", "or", "and", "your", "each", "region"}
_DIGITS = {word: str(number) for word, number in everyday.NUMBER_WORDS.items()}
_STEMS = {"scoring": "score", "moving": "move", "placing": "place", "my": "your"}


def read(line: Line, face_up: Sequence[str]) -> str | int:
    """A card's id, or its stack. `face_up` has this round's cards, if they are known."""
    typed = _telling(line.text)
    numbers = [word for word in typed if word.isdigit()]
    name = "".join(word for word in typed if not word.isdigit())
    if name in _DIGITS and not numbers:
        name, numbers = "", [_DIGITS[name]]
    if numbers and (card := _names().find("".join(typed))):
        return card
    card = _names().find(name) or _names().find(line.text)
    if name and not card:
        return _described(line, typed, face_up)
    if card and not numbers:
        return card
    if len(numbers) != 1 or not re.fullmatch("0*[1-5]", numbers[0]):
        raise line.unreadable("This is neither a card nor a stack from 1 to 5.")
    stack = int(numbers[0][-1])
    if card and stack not in CARDS[card].copies:
        raise Ambiguous(f"{TITLES[card]} is not in stack {stack}.", line.usage, key=line.key)
    return card if card and len(CARDS[card].copies) == 1 else stack


def _described(line: Line, typed: Sequence[str], face_up: Sequence[str]) -> str | int:
    """The one face-up card whose title and text have all these words."""
    wanted = set(map(_stem, typed))
    telling = {word for word in typed if not word.isdigit()} - _VAGUE
    fitting = {
        stack: card
        for stack, card in enumerate(face_up, 1)
        if telling
        and "or" not in wanted
        and wanted <= set(map(_stem, _telling(f"{stack} {card} {TITLES[card]} {CARDS[card].does}")))
    }
    if len(fitting) > 1:
        titles = listing((f"{TITLES[card]} ({stack})" for stack, card in fitting.items()), "or")
        raise Ambiguous(f"That could be {titles}.", line.usage, key=line.key)
    if fitting:
        stack, card = fitting.popitem()
        return card if len(CARDS[card].copies) == 1 else stack
    near = _names().nearest("".join(typed))
    hint = f"Did you mean {TITLES[near]}? " if near else ""
    # The moderator reads this, and a long line may have run on into a secret or a signature.
    named = f"`{line.text:.40}`" if len(words(line.text)) <= 3 else "of that name"
    raise Unreadable(f"There is no card {named}.", hint + line.usage, key=line.key)


def _telling(text: str) -> list[str]:
    said = everyday.without_harmless(text)
    return [word for word in words(said) if word not in _AROUND]


def _stem(word: str) -> str:
    return _DIGITS.get(word) or _STEMS.get(word) or word.removesuffix("s")


@cache
def _names() -> Lexicon:
    spellings = {
        card: [card, TITLES[card], figures.does, *vocabulary.SPELLINGS.get(card, card).split(", ")]
        for card, figures in CARDS.items()
    }
    return Lexicon(CARDS, {c: ["".join(_telling(s)) for s in spellings[c]] for c in CARDS})
