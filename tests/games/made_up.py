"""A made-up language, in which every message is disguised. What stays readable was not translated.

`leaks(rules)` plays a game in it. `made_up` and `english_in` are for a game's own cases.
"""

import re
from contextlib import contextmanager
from gettext import NullTranslations
from random import Random
from unittest.mock import patch

from pbem.engine import Ask, OrderError, language, words
from pbem.engine.language import retold, speaking
from pbem.engine.shapes import Label, View
from pbem.engine.table import OpenTable

LANGUAGE = "xx"
_CYRILLIC = {first + n: 0x430 + n for first in (ord("a"), ord("A")) for n in range(26)}


class Disguise(NullTranslations):
    def gettext(self, message):
        pieces = re.split(r"(\{[^{}]*\})", message)
        return "".join(p if p.startswith("{") else p.translate(_CYRILLIC) for p in pieces)

    def ngettext(self, one, several, count):
        return self.gettext(one if count == 1 else several)

    def pgettext(self, context, message):
        return self.gettext(message)


@contextmanager
def made_up():
    with patch.dict(language.catalogues, {("pbem", LANGUAGE): Disguise()}), speaking(LANGUAGE):
        yield


def english_in(texts, names=()):
    """The texts that have a Latin word which is none of the `names`, nor a word to be typed.

    Those stand in backticks and come from a word list, which a made-up language lacks.
    """
    known = {word for name in names for word in words(name)}
    said = {text: words(" ".join(text.split("`")[::2])) for text in texts}
    return sorted(
        text
        for text, found in said.items()
        if any(re.search("[a-z]{2}", word) and word not in known for word in found)
    )


def leaks(rules, names=(), seed=0):
    """The English that a player would see in a random game. `names` are alike in any language."""
    table, rng, earlier, texts = OpenTable(rules, Random(seed)), Random(seed), {}, set()
    with made_up():
        texts.update(strings([rules.summary(), *map(rules.usage, rules.keys)]))
    while need := rules.need(before := table.position):
        choices = {}
        for question in need.questions if isinstance(need, Ask) else ():
            kept = table.kept[question.player]
            choice = choices[question.player] = rules.sample(before, question, kept, rng)
            # What was right at another time is likely to be refused now.
            tried = earlier.setdefault(choice.key, [])
            tried.append(choice)
            verdicts = [v for old in tried[-4:] for v in _verdicts(table, question, old, rng)]
            with made_up():
                texts.update(map(retold, verdicts))
                texts.update(strings([*_asked(table, question), *_tapped(table, question, rng)]))
        events = table.answer(need, choices) if choices else table.supply(need)
        with made_up():
            texts.update(strings([*map(rules.tell, events), rules.tell_briefly(events)]))
            texts.update(strings(_shown(rules, table.position, before)))
            if choices and need.reveal != "kept":
                given = {player: choice.value for player, choice in choices.items()}
                texts.update(strings(_filmed(rules.beats(before, given))))
    return english_in(texts, [*rules.seats, rules.title, *names])


def strings(thing):
    """All text in some blocks, lists and mappings."""
    if isinstance(thing, str):
        yield thing
    elif isinstance(thing, list | tuple | dict):
        for item in thing.items() if isinstance(thing, dict) else thing:
            yield from strings(item)


def _verdicts(table, question, choice, rng):
    """Refusals and remarks, which arise in English: of the choice, and of its lines cut short."""
    rules, position, player = table.rules, table.position, question.player
    choice, kept = choice._replace(round=question.round), table.kept[player]
    lines = rules.phrase([choice], player, question.round)
    key = rng.choice(list(lines))
    lines[key] = lines[key].rpartition(" ")[0] or "99"
    judges = [
        lambda: rules.vet(position, player, choice, kept),
        lambda: rules.check(position, question, choice, kept),
        lambda: rules.parse_at(position, lines, player, question.round)[:0],
    ]
    for judge in judges:
        try:
            yield from judge()
        except OrderError as error:
            yield from (error.reason, error.legal)


def _asked(table, question):
    rules, position, player = table.rules, table.position, question.player
    prompt = rules.prompt(position, question)
    yield prompt.task, prompt.request or "Please", rules.tell_kept(table.kept[player])
    yield [field.help for field in (*prompt.fields, *rules.ahead(position, player))]
    yield list(rules.questions_ahead(position, player).values())
    yield _filmed(rules.announced(position, question))


def _filmed(beats):
    return [(beat.title, beat.told, beat.why, beat.payouts) for beat in beats]


def _tapped(table, question, rng):
    rules, position, parts = table.rules, table.position, []
    while offer := rules.offer(position, question, table.kept[question.player], parts):
        yield [part.label for part in offer.next], list(offer.barred.values())
        yield rules.tap_hints(position, question, parts)
        for tap in {tap for part in offer.next for tap in (*part.taps, part.way) if tap}:
            yield _target(rules.tap_target(offer.preview, tap))
        if not offer.next:
            return
        parts.append(rng.choice(offer.next))


def _target(target):
    return target.label, target.note, _drawn(target.icon)


def _shown(rules, position, before):
    return [
        rules.show(position),
        rules.show_briefly(position),
        rules.counters(position),
        rules.supply(position),
        [_target(card) for card in rules.cards_shown(position)],
        _drawn(rules.draw_view(position, View(before=before, areas=True))),
    ]


def _drawn(picture):
    if not picture:
        return []
    labels = [(shape.text, shape.spare) for shape in picture.shapes if isinstance(shape, Label)]
    areas = [(a.title, a.note, [s.strength for s in a.standings]) for a in picture.areas]
    return [picture.title, labels, areas]
