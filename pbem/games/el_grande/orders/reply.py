"""A reply in a player's own words: picking the game's words out of it, for the grammar to read.

The phrases that are found in a text may overlap, and some are only talk. So each way to choose
among them is a `Guess`, with a score for the words that it uses, and the best legal one is taken.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from pbem.engine import Choice, OrderError, Question, Reading
from pbem.engine.needs import question_to
from pbem.games.common import bid
from pbem.games.common.wording import Token, reading, sentences
from pbem.games.el_grande.orders import grammar, parse
from pbem.games.el_grande.orders.grammar import Clause, Item, Phrases, fits, supplied
from pbem.games.el_grande.orders.vocabulary import KEYS, TURN_KEYS
from pbem.games.el_grande.play import check, flow
from pbem.games.el_grande.play.cards import ASKING, CARDS, on_offer
from pbem.games.el_grande.play.position import Position
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import AREAS

_LONGEST, _MOST_WORDS, _LONGEST_PHRASE, _MOST_GUESSES = 3000, 150, 12, 24
# A word of a phrase scores 1. So much is it worth to be legal, and to name a card in each way.
_LEGAL, _NAMING = 4, {"stack": 5, "title": 3, "cue": 1.5}
_UNHEARD = ("unknown", "filler", "polite", "sign", "colon", "semicolon")
_PRONOUNS = {"there": "area", "his": "opponent"}
# `own` is a word of the card that is guessed at. These kinds only say which part is meant.
_MARKS = ("own", "special", "place", "cue")
_BESIDE_FORMS = (
    ("special", Phrases(("no|none own|special", "own|special no|none", "stay"))),
    ("place", Phrases(("place no|none|later", "no|none place", "place-later"))),
    ("recruit", Phrases(("cue no|none|number", "no|none cue"))),
    ("place", grammar.PLACING),
)


class Guess(NamedTuple):
    """`parts` has the phrases in the order written, each with its key."""

    score: float
    parts: list[tuple[str, Item]]
    used: Item


def read_reply(rules: BaseRules, position: Position, player: str, text: str) -> Reading | None:
    need = flow.need(rules, position)
    question = question_to(player, need) or Question(player, position["round"], "")

    def read_rest(rest: str) -> Reading | None:
        return ReplyParser(rules, position, question, rest).read()

    asked = question.key == "power"
    found = bid.read_reply(rules, text[:_LONGEST], question.round, read_rest, asked=asked)
    return found and found._replace(exact=found.exact and len(text) <= _LONGEST)


class ReplyParser:
    """By where each word starts, `keys` has the key that it stands under, with that key's number,
    and `trust` its weight, which is less among talk and in a question."""

    def __init__(self, rules: BaseRules, position: Position, question: Question, text: str) -> None:
        self.rules, self.position, self.question, self.text = rules, position, question, text
        self.tokens = grammar.word_list(rules.seats, question.player).tokens(text)
        self.keys = dict(_keys(self.tokens))
        self.trust: dict[int, float] = {}
        for sentence in sentences(self.tokens):
            is_question = sentence[-1].value == "?" and all(w.kind != "polite" for w in sentence)
            known = sum(word.kind != "unknown" for word in sentence) / len(sentence)
            self.trust |= {word.start: known ** (6 if is_question else 1) for word in sentence}

    def read(self) -> Reading | None:
        if bare := self._bare_answer():
            return reading(bare, self.tokens, self.tokens)
        choices: list[Choice] = []
        used: set[int] = set()
        for topic, words in self._topics().items():
            found, taken_up = self._pick(topic, words)
            turns = [choice.value for choice in choices + found if choice.key == "turn"]
            if turns[1:]:
                turns[0] += found.pop(0).value
            choices += found
            used |= {word.start for word in taken_up}
        said = (s for s in sentences(self.tokens) if any(word.start in used for word in s))
        read = [w for s in said for w in s if w.start in used or w.kind in ("and", "colon")]
        return reading(choices, self.tokens, read)._replace(exact=False) if choices else None

    def _bare_answer(self) -> list[Choice]:
        """What the whole text means on the line that is asked for. It may begin with the key."""
        key, items = self.question.key, parse.items_of(self.tokens, self.text)
        if items and _key_named(items[0][0]) in (key, "allow" if key == "veto" else key):
            key = _key_named(items[0].pop(0))
            items = items if any(items) else [supplied("yes")]
        elif key == "veto" or key not in KEYS:
            return []
        try:
            found = self._choices([(key, item) for item in items])
        except OrderError:
            return []
        # "Veto no" is no bare answer, nor is "Allow Cy" when another's action is announced.
        is_bare = all(c.answers(self.question) and (not c.part or key in c.value) for c in found)
        return found if is_bare else []

    def _topics(self) -> dict[str, Item]:
        """The known words by the choice that they are about, which is mostly what is asked."""
        asked = self.question.key
        main = "turn" if asked in ("", "power") else asked
        topics: dict[str, Item] = {}
        for clause in sentences(_known(self.tokens, asked == "turn")[:_MOST_WORDS], ".!?\n,"):
            has_disk = main not in ASKING and any(word.kind == "disk" for word in clause)
            for word in clause:
                key, number = self.keys.get(word.start, ("disk" if has_disk else main, ""))
                key = "turn" if key in TURN_KEYS and key != main else key
                topics.setdefault(key.removesuffix("-later") + number, []).append(word)
        return topics

    def _pick(self, topic: str, words: Item) -> tuple[list[Choice], Item]:
        """The best guess that can be read, where one that is legal has a head start.

        What is plainly an attempt at a move is given even if it is illegal, or else its error.
        """
        guesses = nlargest(3 * _MOST_GUESSES, self._guesses(topic, words), key=lambda g: g.score)
        is_plain = any(word.start in self.keys for word in words) or (
            topic == self.question.key and all(self.trust[word.start] > 0.8 for word in words)
        )
        errors: list[OrderError] = []
        illegal: list[tuple[list[Choice], Guess]] = []
        for guess in guesses:
            if illegal and is_plain and guess.score + _LEGAL < illegal[0][1].score:
                break
            found = []
            try:
                found = self._choices(guess.parts)
                for choice in found:
                    check.vet(self.rules, self.position, self.question.player, choice, None)
                    if choice.answers(self.question):
                        check.check(self.rules, self.position, self.question, choice, None)
            except OrderError as error:
                errors.append(error)
                illegal += [(found, guess)] if found else []
            else:
                return found, guess.used
        if is_plain and errors and not illegal:
            raise errors[0]
        return (illegal[0][0], illegal[0][1].used) if is_plain and illegal else ([], [])

    def _choices(self, parts: Sequence[tuple[str, Item]]) -> list[Choice]:
        player, round = self.question.player, self.question.round
        keys = dict.fromkeys(key for key, _ in parts)
        clauses = [Clause(key, [item for k, item in parts if k == key], player) for key in keys]
        return parse.choices(self.rules, clauses, player, round, self.position)

    def _guesses(self, topic: str, words: Item) -> Iterator[Guess]:
        if topic.startswith("turn"):
            for stack, card in on_offer(self.position).items():
                yield from self._turns(words, stack, card)
        elif topic in ("veto", "allow") and self.question.key == "veto":
            yield from filter(None, map(_verdict, reversed(sentences(words))))
        else:
            asked = grammar.ANSWERS[ASKING[topic].asks] if topic in ASKING else grammar.PLACING
            roles = [(topic, grammar.VETO if topic in ("veto", "allow") else asked)]
            named = [word for word in words if _key_named(word) == topic]
            for guess in self._cut([word for word in words if word not in named], roles):
                if guess.score > 0:
                    yield guess._replace(used=guess.used + named)

    def _turns(self, words: Item, stack: int, name: str) -> Iterator[Guess]:
        """The guesses for one card, each with its parts in the likelier order and in the other."""
        card = CARDS[name]
        own = [w for w in words if fits(w, name) or (w.kind, w.value) == ("stack", str(stack))]
        naming = sum({w.value: _NAMING[w.kind] * self.trust[w.start] for w in own}.values())
        words = [word._replace(kind="own") if word in own else word for word in words]
        words = [word for word in words if word.kind != "cue" or word.value == "recruit"]
        forms = [grammar.FORMS.get(shape) for shape in card.takes if card.takes[0] != "yes"]
        forms += [grammar.POWER_CARD] * card.secret_number
        roles = [("special", Phrases(f.ways, ("own", "special", *f.idle))) for f in forms if f]
        marks = [word for word in words if word.kind in ("own", "special", "yes", "ok")]
        told = [word for word in words if self.keys.get(word.start, ("",))[0] == "first"]
        for score, parts, used in self._cut(words, [*roles, *_BESIDE_FORMS]):
            acts, places = ([item for k, item in parts if k == key] for key in ("special", "place"))
            if not (own or any(len(item) > 3 or item[0].kind == "figures" for item in acts)):
                continue
            scores = "score" in card.about and not acts
            # A scoring that is only named comes last, when what was placed counts.
            is_first = card.kept or (scores and not marks[1:])
            is_first |= bool(places) and places[0][0].start < (acts or [marks[-1:]])[0][0].start
            is_first = any(word.kind == "place" for word in told) if told else is_first
            parts = [(key, [w for w in item if w.kind not in _MARKS]) for key, item in parts]
            if scores and places and "yes" not in card.takes:
                parts.append(("special", [word for word in places[-1] if word.kind == "area"]))
            elif not (acts or card.kept):
                parts.append(("special", supplied("yes" if "yes" in card.takes else "no")))
                score -= "yes" not in card.takes
            parts.append(("card", supplied("number", str(stack))))
            used = used + marks + told + [word for word in words if word.kind in ("card", "take")]
            for turned, first in enumerate(("place", "special")[:: 1 if is_first else -1]):
                yield Guess(score + naming - turned, [*parts, ("first", supplied(first))], used)

    def _cut(self, words: Item, roles: Sequence[tuple[str, Phrases]]) -> list[Guess]:
        """The best ways to find these keys' phrases in the words, worked out from the end."""
        best = {len(words): [Guess(0, [], [])]}
        for start in reversed(range(len(words))):
            ways = list(best[start + 1])
            under, _ = self.keys.get(words[start].start, ("card", ""))
            for key, phrases in (role for role in roles if under.startswith(("card", role[0]))):
                for item, used, end in _phrases_at(words, start, phrases):
                    kinds = {word.kind for word in item}
                    weight = len(item) + len({word.kind for word in used} - kinds) / 2
                    weight -= (key == "place" and kinds <= {"to", "in", "area"}) / 2
                    score = weight * self.trust[item[0].start] - 0.3
                    ways += [Guess(score + s, [(key, item), *p], used + u) for s, p, u in best[end]]
            best[start] = nlargest(_MOST_GUESSES, ways, key=lambda way: way.score)
        return best[0]


def _phrases_at(words: Item, start: int, phrases: Phrases) -> Iterator[tuple[Item, Item, int]]:
    """Each phrase that begins at this word, the same with its idle words, and where it ends."""
    ahead = range(start, min(start + _LONGEST_PHRASE, len(words)))
    telling = [index for index in ahead if words[index].kind not in phrases.idle]
    item, lead = [words[index] for index in telling], start
    while lead and words[lead - 1].kind in phrases.idle:
        lead -= 1
    for way in phrases.ways if start in telling else ():
        for _, length in grammar.beginnings(way, item):
            yield item[:length], words[lead : telling[length - 1] + 1], telling[length - 1] + 1


def _verdict(words: Item) -> Guess | None:
    """To an announced action. A word for allowing, or any "no", outweighs one for a veto."""
    stop = [word for word in words if word.kind == "block" or word.value == "veto"]
    allow = [w for w in words if w.kind in ("allow", "no", "none") or w.value == "keep"]
    verbs = stop + allow + [word for word in words if word.kind in ("yes", "ok")]
    if allow or not stop:
        return Guess(1, [("allow", supplied("yes"))], verbs) if verbs else None
    steps = [word for word in words if word.kind in ("after", "number")]
    steps = steps if [word.kind for word in steps] == ["after", "number"] else []
    return Guess(1, [("veto", steps or supplied("yes"))], verbs + steps)


def _key_named(word: Token) -> str:
    return word.value if grammar.is_cue(word) else word.kind


def _keys(tokens: Item) -> Iterator[tuple[int, tuple[str, str]]]:
    for line in sentences(tokens, "\n"):
        key = None
        for index, word in enumerate(line):
            after = [token.value for token in line[index + 1 : index + 4]]
            number = after[1] if after[::2] == ["-", ":"] else ""
            if _key_named(word) in KEYS and (number or after[:1] in ([":"], [";"], ["="])):
                key = _key_named(word), number
            if key:
                yield word.start, key


def _known(tokens: Item, is_turn: bool) -> Item:
    """The known words, with a card's number as a `stack`, and pronouns and short names in full."""
    words: Item = []
    for index, word in enumerate(tokens):
        begun = [area for area in AREAS if word.kind == "unknown" and area.startswith(word.value)]
        if len(begun) == 1 and len(word.value) > 2:
            word = word._replace(kind="area", value=begun[0])
        is_suffix = [token.value for token in tokens[index - 1 : index + 2 : 2]] == ["-", ":"]
        if is_suffix or (word.kind in _UNHEARD and word.value not in ("!", "?")):
            continue
        before = [earlier.kind for earlier in words[-2:]]
        follows_card = before[-1:] == ["card"] and before[0] not in ("cue", "title")
        opens = is_turn and not index and tokens[1:] and tokens[1].kind not in ("area", "in", "to")
        if word.kind == "number" and (follows_card or opens):
            word = word._replace(kind="stack")
        elif named := [earlier for earlier in words if earlier.kind == _PRONOUNS.get(word.kind)]:
            word = named[-1]._replace(start=word.start)
        elif {word.kind, *before[-1:]} <= {"to", "in"} and before:
            words.pop()
        words.append(word)
    return words
