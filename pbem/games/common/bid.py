"""Reading a bid, which is a ranked list of power cards: under its key, or in a reply."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from pbem.engine import Choice, Illegal, Json, OrderError, Reading, Rules, Unreadable
from pbem.engine.language import tr
from pbem.games.common.power import CARDS, KEYS, USAGE, next_round
from pbem.games.common.wording import Token, WordList, blanked, merged, reading, sentences

_ENGLISH = {
    "link": "then, or, and, else, otherwise",
    "power": "power, power card, power cards, pwr, bid",
    "next": "next power, next round, next bid",
    "round": "round",
    # Beside one of these, a number in a sentence is likely to be a card.
    "cue": "play, playing, take, try, choose, pick, use, go, going, give me, gimme, like, "
    "card, cards, choice, choices, first, second, third, backup, backups, fallback, "
    "fallbacks, if, taken, gone, for me, this time, this round",
    "the": "the, my, a",
    "filler": "I, I'll, I'd, will, would, with, as, is, for, it, p",
}
_GERMAN = {
    "link": "dann, oder, und, sonst",
    "power": "Macht, Machtkarte, Machtkarten, Gebot",
    "next": "nächste Macht, nächste Machtkarte, nächste Runde",
    "round": "Runde",
    "cue": "spiele, nehme, wähle, biete, Karte, für mich, diesmal, diese Runde",
    "the": "die, meine",
    "filler": "ich",
}
_DUTCH = {
    "link": "dan, of, en, anders",
    "power": "macht, machtkaart, machtkaarten, bod",
    "next": "volgende macht, volgende machtkaart, volgende ronde",
    "round": "ronde",
    "cue": "speel, neem, kies, bied, kaart, voor mij, deze keer, deze ronde",
    "the": "de, een, mijn",
    "filler": "ik",
}
_WORDS = WordList(merged(_ENGLISH, _GERMAN, _DUTCH))
_BIDDING = {"link", "power", "cue"}


def parse(lines: Mapping[str, Json], rules: Rules, round: int) -> list[Choice]:
    """The choices in `power:` and `next-power:`."""
    return [_keyed(rules, round, key, lines[key]) for key in KEYS if key in lines]


def read_reply(
    rules: Rules, text: str, round: int, read_rest: Callable[[str], Reading | None], *, asked: bool
) -> Reading | None:
    """All that a reply comes to. `asked` says whether its writer is asked for a bid.

    Bids that are named as such are blanked out, and `read_rest` reads the game's other choices.
    If a bid is asked for, the numbers that are then left may be it.
    """
    tokens = _WORDS.tokens(text, rules.seats)
    bare = _listed(tokens) if asked and "\n" not in text.strip() else []
    if bare and max(bare) < 100:
        return Reading([_choice(rules, round, "power", bare)], [(0, len(text))], True)
    bids = _named(tokens)
    if next_round(rules, round) is None:
        bids.pop("next-power", None)
    spans = [(bid[0].start, bid[-1].end) for bid in bids.values()]
    rest, refusal = None, None
    try:
        rest = read_rest(blanked(text, spans))
    except OrderError as error:
        refusal = error
    if asked and "power" not in bids:
        left = _WORDS.tokens(blanked(text, [*spans, *(rest.used if rest else ())]), rules.seats)
        # The numbers in a move that is refused are no cards.
        is_a_move = refusal and any(token.kind == "unknown" for token in left)
        if not is_a_move and (picked := _picked(left)):
            bids["power"] = picked
            spans += reading([], left, picked).used
    if refusal and not (asked and "power" in bids):
        raise refusal
    if not bids:
        return rest
    choices = [_choice(rules, round, key, _cards(bids[key])) for key in KEYS if key in bids]
    rest = rest or Reading([], [], False)
    return Reading([*choices, *rest.choices], sorted([*spans, *rest.used]), False)


def _keyed(rules: Rules, round: int, key: str, value: Json) -> Choice:
    items = value if isinstance(value, list) else [value]
    text = ", ".join(items) if all(isinstance(item, str) for item in items) else ""
    text = text[1:-1] if text[:1] + text[-1:] == "[]" else text
    cards = _listed(_WORDS.tokens(text.replace(";", ",")))
    if not cards:
        raise Unreadable(tr("This is not a list of numbers."), tr(USAGE), key=key, discreet=True)
    return _choice(rules, round, key, cards)


def _choice(rules: Rules, round: int, key: str, cards: list[int]) -> Choice:
    played_in = round if key == "power" else next_round(rules, round)
    if played_in is None:
        reason = tr("No round follows round {round}.", round=round)
        raise Illegal(reason, tr("Leave this line out."), key=key, discreet=True)
    if not set(cards) <= set(CARDS):
        raise Illegal(tr("There is no such power card."), tr(USAGE), key=key, discreet=True)
    if len(set(cards)) < len(cards):
        reason, legal = tr("A card is listed twice."), tr("List each card once.")
        raise Illegal(reason, legal, key=key, discreet=True)
    return Choice(played_in, "power", cards)


def _listed(tokens: Sequence[Token]) -> list[int]:
    """The numbers, if there is nothing else but links between them and a closing full stop."""
    said = [token for token in tokens if token.kind not in ("polite", "comma", "newline")]
    said = said[:-1] if said and said[-1].kind == "stop" else said
    if not said or any(token.mended or token.kind not in ("number", "link") for token in said):
        return []
    numbers = [int(token.value) for token in said if token.kind == "number"]
    return numbers if said[0].kind == said[-1].kind == "number" else []


def _named(tokens: Sequence[Token]) -> dict[str, list[Token]]:
    """By key, the cards that follow "next round", or that fill a line after "power"."""
    bids = {}
    for sentence in sentences(tokens):
        kinds = [token.kind for token in sentence]
        if "next" in kinds and _cards(bid := sentence[kinds.index("next") :]):
            bids["next-power"] = bid
    for line in sentences(tokens, ends="\n"):
        is_a_bid = all(token.kind not in ("unknown", "next") for token in line)
        if line[0].kind == "power" and is_a_bid and _cards(line):
            bids["power"] = line
    return bids


def _picked(tokens: Sequence[Token]) -> list[Token]:
    """The cards of the sentences that look like a bid, with the words of bidding among them."""
    picked = []
    for sentence in sentences(tokens):
        kinds, cards = {token.kind for token in sentence}, set(_card_tokens(sentence))
        is_named = any(a.kind == "the" and b in cards for a, b in pairwise(sentence))
        is_marked = is_named or "unknown" not in kinds or kinds & {*_BIDDING, "polite"}
        if len(cards) > 1 or (cards and is_marked):
            picked += [t for t in sentence if t in cards or t.kind in {*_BIDDING, "the"}]
    return picked


def _cards(tokens: Sequence[Token]) -> list[int]:
    return list(dict.fromkeys(int(token.value) for token in _card_tokens(tokens)))


def _card_tokens(tokens: Sequence[Token]) -> list[Token]:
    """The numbers that may be cards. A round's number is none, nor is a count of something."""
    edge = Token("stop", "", 0, 0)
    return [
        token
        for before, token, after in zip([edge, *tokens], tokens, [*tokens[1:], edge], strict=False)
        if token.kind == "number" and int(token.value) in CARDS and not token.mended
        if before.kind != "round" and before.value not in ("+", "<")
        if not _counts(before, token, after)
    ]


def _counts(before: Token, number: Token, after: Token) -> bool:
    """As in "the 2 tiles", or "two gold tiles" with no article and the number in words."""
    is_word = number.end - number.start > 2 and before.kind not in ("the", "link", "power")
    is_listed = before.kind in ("link", "comma") or before.value == "/"
    is_plural = after.kind == "unknown" and after.value.endswith("s") and not is_listed
    return is_plural or (is_word and (after.kind == "unknown" or after.value == "of"))
