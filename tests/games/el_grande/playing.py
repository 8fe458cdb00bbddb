"""A table that is set by hand and played with phrases."""

import re
from contextlib import contextmanager
from functools import cache
from random import Random

import pytest

from pbem.engine import Ask, Illegal, Opening
from pbem.engine.schemas import schema_problems
from pbem.engine.table import OpenTable
from pbem.games.el_grande import ElGrande
from pbem.games.el_grande.play.cards import TITLES
from pbem.games.el_grande.play.kinds import Actor
from pbem.games.el_grande.play.position import written
from pbem.games.el_grande.setup.components import NAMES
from tests.games.el_grande.invariants import STACKS

SEATS = ("ana", "ben", "cy", "di", "ed")
HOMES = ("sevilla", "cataluna", "valencia", "pais-vasco", "castilla-la-vieja")
USUAL = ("move-any-three", "decay-all", "score-fives", "scoreboard")


def lines(text):
    """`card: king; special: no` as an order's lines."""
    return dict(line.split(": ", 1) for line in text.split("; "))


def cites(text, facts):
    """Whether the text has each of these names and numbers, whatever its wording."""
    ids = {id for id, name in (NAMES | TITLES).items() if name in str(text)}
    return set(facts.split()) <= ids | set(re.findall(r"[\w-]+", str(text).lower()))


@contextmanager
def refused(key, facts="", kind=Illegal):
    """Expect an error of this kind, for the line with this key, that cites these facts."""
    with pytest.raises(kind) as refusal:
        yield refusal
    assert refusal.value.key == key and cites(refusal.value, facts), refusal.value


class Game:
    """Round 2, with the king in galicia and `card` on offer. Each seat has 7 in court."""

    def __init__(self, card="king", *, seats=3, rules=ElGrande, options=None, **given):
        self.rules = rules(SEATS[:seats], options or {})
        offer = list(USUAL)
        if card != "king":
            offer[next(n for n, stack in enumerate(STACKS) if card in stack)] = card
        players = {
            seat: {"home": home, "court": 7, **given.pop(seat, {})}
            for seat, home in zip(self.rules.seats, HOMES, strict=False)
        }
        position = {"round": 2, "king": "galicia", "cards": offer, "players": players, **given}
        self.table = OpenTable(self.rules, Random(0), self.rules.adopt(position))
        self.events = []

    @property
    def position(self):
        return self.table.position

    @property
    def board(self):
        return self.position["board"]

    @property
    def need(self):
        return self.rules.need(self.position)

    @property
    def asked(self):
        return [(question.player, question.key) for question in self.need.questions]

    def each(self, key):
        return [self.position["players"][seat].get(key) for seat in self.rules.seats]

    def choices(self, seat, text, round=None):
        return self.rules.parse(lines(text), seat, round or self.position["round"])

    def vet(self, seat, text, round=None):
        kept = self.table.kept[seat]
        choices = self.choices(seat, text, round)
        return [r for c in choices for r in self.rules.vet(self.position, seat, c, kept)]

    def send(self, **orders):
        """Answer the open questions, then open any secret that is called for."""
        ask, chosen = self.need, {}
        assert isinstance(ask, Ask) and {q.player for q in ask.questions} == set(orders)
        for question in ask.questions:
            seat = question.player
            sent = {c.part: c for c in self.choices(seat, orders[seat]) if c.key == question.key}
            chosen[seat] = next(sent[part] for part in question.parts if part in sent)
            self.rules.check(self.position, question, chosen[seat], self.table.kept[seat])
        self.events += self.table.answer(ask, chosen)
        while isinstance(self.need, Opening):
            self.events += self.table.supply(self.need)
        assert not schema_problems(self.rules.schema("position"), self.position)
        assert not self.rules.audit(self.position)
        return self

    def bid(self, *cards):
        """By default the seats move in their own order, and ana recruits nobody."""
        cards = cards or (13, 12, 11, 10, 9)
        return self.send(
            **{s: f"power: {c}" for s, c in zip(self.rules.seats, cards, strict=False)}
        )

    def pass_turns(self):
        while isinstance(self.need, Ask) and self.asked[0][1] == "turn":
            stack = next(n for n in (5, 3, 1, 4, 2) if n not in self.each("took"))
            self.send(**{self.asked[0][0]: f"card: {stack}; recruit: 0; special: no; place: none"})
        return self

    def deal(self, card="king"):
        offer = [pick.pool[0] for pick in self.need.picks]
        for index, pick in enumerate(self.need.picks):
            offer[index] = card if card in pick.pool else offer[index]
        self.table.position, _ = self.rules.apply(self.position, [[name] for name in offer])
        return self

    def last(self, kind):
        """The latest event of this kind."""
        return [event for event in self.events if event.kind == kind][-1]

    def scored(self):
        return [entry["area"] for entry in self.last("scoring").data["areas"]]

    def told(self):
        return str([block for event in self.events for block in self.rules.tell(event)])


def use(card, special, place="none", **given):
    """The game after ana, first to move, has taken the card and written this special."""
    return Game(card, **given).bid().send(ana=f"card: {card}; special: {special}; place: {place}")


@cache
def _actors():
    """Players whose turn is due, from all through a random game."""
    rules, actors = ElGrande(SEATS[:4]), []
    table = OpenTable(rules, Random(3))
    while need := rules.need(table.position):
        if (step := table.position["steps"][0])["do"] == "turn":
            actors.append(Actor(rules, table.position, step["player"]))
        table.meet(need, lambda q: rules.sample(table.position, q, table.kept[q.player], table.rng))
    return actors[::3]


def uses(card):
    """Specials for a card, each made of random steps that it offers, with their actors."""
    rng, found = Random(1), []
    for actor in _actors():
        way = card.way(rng.choice(card.takes))
        done = []
        while steps := way.next_steps(actor, done):
            done.append(rng.choice(steps))
        if done:
            found.append((actor, "yes" if way.takes == ("yes",) else written(way.takes[-1], done)))
    assert found
    return found
