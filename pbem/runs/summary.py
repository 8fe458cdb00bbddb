"""What a run of `resolve` tells the moderator, in words and as data. None of it is secret."""

from collections.abc import Sequence
from typing import Any

from pbem.referee.submissions import Verdict
from pbem.reports import receipts
from pbem.runs.desk import Desk
from pbem.runs.inbox.contents import Contents
from pbem.runs.saving import Saved
from pbem.seals.envelopes import Envelope, Join
from pbem.storage.folder import shown_name
from pbem.storage.inbox import name_of


def news(desk: Desk, inbox: Sequence[Contents], verdicts: Sequence[Verdict]) -> list[str]:
    """A line for each order that is not refused, and for each player who has to be told."""
    lines = [_accepted(verdict) for verdict in verdicts if not verdict.error]
    for contents in inbox:
        lines += contents.notes
        for word, origin, _ in contents.requests:
            said = "" if word == "other" else f" `{word}`"
            lines.append(f"{origin.source}: {shown_name(origin.writer or '')} writes{said}.")
        previews = (each.submission.origin for each in contents.doubts if each.reply.preview)
        lines += [f"{origin.source}: {origin.writer} writes `preview`." for origin in previews]
    for player in dict.fromkeys(drop.player for drop in desk.referee.dropped):
        lines.append(
            f"A choice that {player} sent ahead can no longer be played; they are asked again."
        )
    for player in desk.referee.reminded:
        is_mailed = player in desk.addresses()
        told = "and is reminded" if is_mailed else "so remind them: grace runs from now"
        lines.append(f"{player} is past the deadline, {told}.")
    return lines


def refusals(verdicts: Sequence[Verdict]) -> list[str]:
    return [receipts.refusal(v.origin.source, v.error) for v in verdicts if v.error]


def renamings(done: Saved, verdicts: Sequence[Verdict]) -> list[str]:
    """Where a refused file went, if an older one there already had its name."""
    refused = {verdict.origin.source for verdict in verdicts if verdict.error}
    return [
        f"{name_of(old)} is now {name_of(new)}."
        for old, new in done.filed.items()
        if name_of(old) in refused and new.name != old.name
    ]


def as_data(desk: Desk, done: Saved, verdicts: Sequence[Verdict]) -> dict[str, Any]:
    game = done.game
    return {
        "name": game.name,
        "advanced": bool(desk.referee.moments),
        "step": game.step,
        "head": game.head,
        "round": game.position["round"],
        "status": game.data["status"],
        "waiting": game.data["waiting"],
        "winners": game.data.get("winners", []),
        "orders": [_order_data(verdict) for verdict in verdicts],
        "asked_again": sorted({drop.player for drop in desk.referee.dropped}),
        "report": done.report and str(done.report),
        "outbox": [str(path) for path in done.outbox],
    }


def _accepted(verdict: Verdict) -> str:
    origin, content, source = verdict.origin, verdict.submission.content, verdict.origin.source
    opens = isinstance(content, Envelope) and "opens" in content.header
    kind = "join" if isinstance(content, Join) else "opening" if opens else "order"
    what = f"{origin.writer}'s {kind}"
    if verdict.outcome != "taken":
        return f"{source}: {what} is a repeat, or older than one that is held; nothing changed."
    unread = 0 if origin.arrived else len(origin.ignored)
    rest = f" Other lines of text in it, which count for nothing: {unread}." if unread else ""
    return f"{source}: {what} is taken.{rest}"


def _order_data(verdict: Verdict) -> dict[str, Any]:
    origin = verdict.origin
    data = {"source": origin.source, "player": origin.writer, "outcome": verdict.outcome}
    return {**data, "error": receipts.error_data(verdict.error)} if verdict.error else data
