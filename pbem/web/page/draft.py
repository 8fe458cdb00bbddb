"""An order in the making: the scene that a player has before them, their taps, and its text.

A draft follows from the scene and the taps so far, so to undo is to drop one. A tap is one of a
part's `taps`, or one of the page's own.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from pbem.engine import Choice, Kept, Position, Question, Rules
from pbem.engine.language import ENGLISH, speaking
from pbem.engine.parts import Offer, Part
from pbem.orders.rows import framed
from pbem.seals.encrypted import Lock
from pbem.seals.envelopes import PAGE_BYTES


class Scene(NamedTuple):
    """`before` is the position after the player's last move, against which changes are marked."""

    name: str
    rules: Rules
    player: str
    position: Position
    before: Position | None
    question: Question | None
    awaited: Sequence[str]
    # None in every link, so that what is offered gives no secret away.
    kept: Kept | None = None
    over: bool = False
    # The mail that carries the order.
    reply_to: str = ""
    subject: str = ""
    # The keys whose choices come only when they are due, and alone.
    blind: Collection[str] = ()
    # For a plain seat's order. Links of pbem 1.1.0 have none.
    lock: Lock | None = None
    # What the player's letter may not say, in sentences.
    secrets: Sequence[str] = ()


DONE = "page:done"
TURN = "page:turn"
CANCEL = "page:cancel"


class Answered(NamedTuple):
    question: Question
    choice: Choice
    parts: tuple[Part, ...]
    preview: Position
    warnings: Sequence[str]


@dataclass(frozen=True)
class Draft:
    """`question` is being answered, and is None when the order is ready to be sent."""

    scene: Scene
    question: Question | None
    answers: tuple[Answered, ...] = ()
    parts: tuple[Part, ...] = ()
    # The taps of a part that is not yet whole.
    begun: tuple[str, ...] = ()
    # The ways in which the last part can be turned.
    turnings: tuple[Part, ...] = ()

    @property
    def start(self) -> Position:
        """Where the present answer starts from. One that is sent ahead follows the due move."""
        due = (answer.preview for answer in self.answers if answer.question == self.scene.question)
        return next(due, self.scene.position)

    @cached_property
    def offer(self) -> Offer | None:
        """None if nothing is being answered, or if the game's answers must be typed."""
        rules, kept = self.scene.rules, self.scene.kept
        return rules.offer(self.start, self.question, kept, self.parts) if self.question else None

    @cached_property
    def next_taps(self) -> list[str]:
        return list(dict.fromkeys(part.taps[len(self.begun)] for part in self._fitting(self.begun)))

    @cached_property
    def other_taps(self) -> list[str]:
        """While something is picked up: that, to put it down, and what could be picked instead."""
        firsts = (part.taps[0] for part in self._fitting(()) if self.begun and part.taps[1:])
        return [tap for tap in dict.fromkeys(firsts) if tap not in self.next_taps]

    @property
    def barred(self) -> dict[str, str]:
        """The taps that might be looked for here, each with the reason why it is not offered."""
        count, live = len(self.begun), {*self.next_taps, self.turning_tap}
        barred = self.offer.barred.items() if self.offer else ()
        here = ((taps[count], why) for taps, why in barred if taps[:-1][:count] == self.begun)
        return {tap: why for tap, why in here if tap not in live}

    @cached_property
    def hints(self) -> list[str]:
        """What to tap, and then any warnings."""
        rules = self.scene.rules
        return rules.tap_hints(self.start, self.question, self.parts) if self.question else []

    @property
    def ways(self) -> dict[str, Part]:
        """By its tap, each way in which the last part can lie, in an order that does not change."""
        ways = sorted((part.way, n) for n, part in enumerate(self.turnings) if part.way)
        return {f"{TURN}:{way}": self.turnings[n] for way, n in ways} if self.turning_tap else {}

    @property
    def can_end(self) -> bool:
        return bool(self.offer and self.offer.choice and not self.begun)

    @property
    def turning_tap(self) -> str | None:
        """The target that turns the last part, if it can be turned."""
        return self.parts[-1].taps[-1] if len(self.turnings) > 1 and not self.begun else None

    @property
    def is_ahead(self) -> bool:
        return self.question not in (None, self.scene.question)

    @property
    def preview(self) -> Position:
        return self.offer.preview if self.offer else self.start

    @cached_property
    def ahead(self) -> Mapping[str, tuple[Question, str]]:
        """By its tap, each question that could still be answered ahead, with its title."""
        scene = self.scene
        if self.question or scene.over or (scene.question and scene.question.key in scene.blind):
            return {}
        answered = {answer.question for answer in self.answers}
        titles = scene.rules.questions_ahead(self.start, scene.player)
        return {
            f"page:ahead:{number}": (question, title)
            for number, (question, title) in enumerate(titles.items())
            if question not in answered and question.key not in scene.blind
        }

    def after(self, tap: str) -> "Draft | None":
        """None for a tap that is not on offer."""
        if tap in self.next_taps:
            return self._with_tap(tap)
        if tap in self.other_taps:
            return replace(self, begun=() if tap == self.begun[0] else (tap,))
        if self.ways.get(tap) not in (None, *self.parts[-1:]):
            return replace(self, parts=(*self.parts[:-1], self.ways[tap]))
        if self.turning_tap and tap in (TURN, self.turning_tap):
            following = (self.turnings.index(self.parts[-1]) + 1) % len(self.turnings)
            return replace(self, parts=(*self.parts[:-1], self.turnings[following]))
        if tap == DONE and self.can_end:
            return self._answered()
        if tap == CANCEL and self.is_ahead:
            return Draft(self.scene, None, self.answers)
        if tap in self.ahead:
            return Draft(self.scene, self.ahead[tap][0], self.answers)
        return None

    def _fitting(self, taps: tuple[str, ...]) -> list[Part]:
        return [p for p in self.offer.next if p.taps[: len(taps)] == taps] if self.offer else []

    def _with_tap(self, tap: str) -> "Draft":
        taps = (*self.begun, tap)
        whole = tuple(part for part in self._fitting(taps) if part.taps == taps)
        if not whole:
            return replace(self, begun=taps)
        draft = replace(self, parts=(*self.parts, whole[0]), begun=(), turnings=whole)
        nothing_left = draft.can_end and not draft.next_taps and not draft.turning_tap
        return draft._answered() if nothing_left else draft

    def _answered(self) -> "Draft":
        assert self.question and self.offer and self.offer.choice
        choice, warnings = self.offer.choice, self.hints[1:]
        answer = Answered(self.question, choice, self.parts, self.preview, warnings)
        return Draft(self.scene, None, (*self.answers, answer))


class Outgoing(NamedTuple):
    """`typed` is for a game that offers no parts, and `away` is the last day of an absence."""

    scene: Scene
    choices: Sequence[Choice]
    typed: str = ""
    talk: str = ""
    away: str = ""

    def apart(self) -> "list[Outgoing]":
        """A blind choice is an order by itself, so its notes make a second one."""
        is_blind = any(choice.key in self.scene.blind for choice in self.choices)
        if is_blind and (self.talk.strip() or self.away):
            return [Outgoing(self.scene, self.choices), self._replace(choices=())]
        return [self]


def order_text(order: Outgoing, lock: Lock | None = None) -> str:
    """Each line ends in a space, since some mail apps drop the line breaks of a `mailto:`."""
    scene = order.scene
    round = scene.question.round if scene.question else scene.position["round"]
    keyed = {"player": scene.player, "round": round}
    if order.choices:
        with speaking(ENGLISH):  # which the referee of any release can read
            keyed |= scene.rules.phrase(order.choices, scene.player, round)
    if order.away:
        keyed["away"] = order.away
    lines = [*(f"{key}: {value}" for key, value in keyed.items()), *order.typed.splitlines()]
    if words := order.talk.split():
        # In quotes, so that nothing in it is read as a key or a comment.
        lines.append(f"say: {json.dumps(' '.join(words), ensure_ascii=False)}")
    if lock:
        lines = lock.encrypt(scene.player, framed(lines)[1:-1], PAGE_BYTES)
    return "\n".join(f"{line} " for line in framed(lines))
