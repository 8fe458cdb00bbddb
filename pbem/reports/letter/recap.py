"""What happened since a player's last move, cut to what they need to hear."""

from collections.abc import Sequence

from pbem.engine import Block, Heading, Items
from pbem.record.entries import Entry, is_move_by
from pbem.record.replay import Moment


def since_last_move(moments: Sequence[Moment], player: str, told: int) -> list[Moment]:
    """It starts earlier if they have not heard all before that move, which may have been held.

    Steps that were taken back are left out, and so is an undo that changes nothing they know.
    """
    entries = [moment.entry for moment in moments]
    undone = {step for entry in entries if entry["type"] == "undo" for step in entry["steps"]}
    moves = {e["step"] for e in entries if is_move_by(e, player)}

    def matters(entry: Entry) -> bool:
        if entry["type"] != "undo":
            return entry["step"] not in undone
        known = entry["exposed"] or any(step <= told or step in moves for step in entry["steps"])
        return entry["step"] > told and bool(known)

    start = min(max(moves - undone, default=told + 1), told + 1)
    return [moment for moment in moments[start:] if matters(moment.entry)]


def without_oldest(story: Sequence[Block]) -> list[Block]:
    """The story less its first sentence or table, and less a heading left with nothing under it."""
    first, *rest = story
    if isinstance(first, Items) and len(first.items) > 1:
        return [Items(first.items[1:]), *rest]
    return without_oldest(rest) if isinstance(first, Heading) and rest else rest
