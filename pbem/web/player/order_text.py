"""The order that a page has built, and its text."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from pbem.engine import Choice
from pbem.web.player.scene import Scene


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


def order_text(order: Outgoing) -> str:
    """Each line ends in a space, since some mail apps drop the line breaks of a `mailto:`."""
    scene = order.scene
    round = scene.question.round if scene.question else scene.position["round"]
    keyed = {"player": scene.player, "round": round}
    if order.choices:
        keyed |= scene.rules.phrase(order.choices, scene.player, round)
    if order.away:
        keyed["away"] = order.away
    lines = [*(f"{key}: {value}" for key, value in keyed.items()), *order.typed.splitlines()]
    if words := order.talk.split():
        # In quotes, so that nothing in it is read as a key or a comment.
        lines.append(f"say: {json.dumps(' '.join(words), ensure_ascii=False)}")
    return "\n".join(f"{line} " for line in lines)
