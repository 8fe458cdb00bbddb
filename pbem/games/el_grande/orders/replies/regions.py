"""The one region that a reply names, for a disk, an eviction or a secret card."""

import re

from pbem.engine import Question
from pbem.games.common.phrases import Phrases
from pbem.games.el_grande.orders.replies.tokens import Heard, Said, phrases
from pbem.games.el_grande.play.board import count
from pbem.games.el_grande.play.position import Position
from pbem.games.el_grande.setup.components import CASTILLO

REGION = "<!@castillo|@court|@province> @*"
_OWN = Phrases("mine, send, my #|pair")
_JUDGING = Phrases("be _ to, too, clear of")


def is_framed(said: Said) -> bool:
    """Whether it sends or gives up the player's own, or chooses, whatever its other words."""
    is_own = _OWN.within(said.clause.said) or said.has("men, him, disk")
    sends = is_own and said.has("to @*, go|disk|place [him|men|my] in @*")
    is_plain = sends or said.has("take @*, remove [my] [#] [men] in|from @*")
    return is_plain and not _JUDGING.within(said.clause.said)


def naming_one(heard: Heard) -> list[Said]:
    """The orders that name a region, less the talk that leads up to a plain answer.

    In "Sevilla is empty, so put them there", an aside names it for an order.
    """
    naming = [said for said in heard.orders if said.has("@*")]
    if naming[1:] and not naming[-1].unknown and naming[-1].has("take, go, place, remove, disk"):
        naming = [said for said in naming if not said.unknown or is_framed(said)]
    talked_of = {region for said in heard.asides for region in said.all(REGION)}
    for said in heard.orders:
        points = said.has("there") and said.has("men, him, my, disk") and not said.has("@*")
        if points and len(talked_of) == 1:
            naming.append(said._replace(tokens=f"{said.tokens} {min(talked_of)}"))
    return naming


def region(orders: list[Said], position: Position, question: Question) -> str | None:
    tokens = " , ".join(said.tokens for said in orders)
    if question.key in ("disk", "eviction"):
        leaving = position["steps"][0].get("region", "castillo")
        numbers = (n for said in orders if "both" not in said.clause.said for n in said.all("#"))
        # All go together, so a number must be that of them all.
        if any(int(number) < count(position, question.player, leaving) for number in numbers):
            return None
        tokens = phrases(f"from|in @{leaving}").masked(tokens)
        if "from @" in tokens:
            return None
    named = set(re.findall(r"@(\S+)", tokens))
    named = named - {CASTILLO} or named
    return named.pop() if len(named) == 1 else None
