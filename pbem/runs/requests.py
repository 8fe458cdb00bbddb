"""Acting on what a mail asks for without giving an order: a preview, an undo, resigning."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.engine import OrderError, listing
from pbem.orders.legality import is_in_the_open, judge
from pbem.orders.order import Order
from pbem.record.entries import answers_in
from pbem.record.proofs import exposed_by
from pbem.record.seats import is_plain
from pbem.referee import corrections
from pbem.referee.referee import Referee
from pbem.referee.submissions import Verdict
from pbem.reports.letter.news import Preview, Response
from pbem.runs.desk import Desk
from pbem.runs.inbox.contents import Origin, Request
from pbem.runs.post.threads import thread_of
from pbem.storage.folder import MODERATOR

# These change the game, so they are handled in their place among the moves.
CORRECTING = ("undo", "resign", "resign confirm")
_ASK_THE_MODERATOR = "To ask the moderator, reply with `moderator:` and your words."


class Handled(NamedTuple):
    origin: Origin
    response: Response


def handle_requests(
    desk: Desk, requests: Sequence[Request], verdicts: Sequence[Verdict]
) -> list[Handled]:
    """It comes after the orders are taken in and before they are played. No file is written."""
    handled = []
    for request in sorted(requests, key=lambda request: request.origin.arrived or desk.now):
        word, origin = request.word, request.origin
        player = origin.writer or ""
        if word == "preview" and request.order is not None:
            if _has_sent_since(verdicts, origin):
                continue
            preview = _preview(desk.referee, request.order, origin)
            said = "This is only a preview: nothing is played yet."
            response = Response(
                word, "That would be refused." if preview.error else said, True, preview
            )
        elif word == "undo":
            response = _undo(desk.referee, player, origin, verdicts)
        elif word in ("resign", "resign confirm"):
            response = _resign(desk, player, confirms=word != "resign")
        elif word == "moderator":
            response = _to_moderator(desk, player, request)
        else:
            response = Response(word)
        handled.append(Handled(origin, response))
    return handled


def _has_sent_since(verdicts: Sequence[Verdict], origin: Origin) -> bool:
    own = (v.submission for v in verdicts if v.submission.player == origin.writer and not v.error)
    return any(item.arrived and origin.arrived and item.arrived > origin.arrived for item in own)


def _preview(referee: Referee, order: Order | OrderError, origin: Origin) -> Preview:
    """One step at most is played, so no draw, reveal or held choice comes into it."""
    replay = referee.replay
    try:
        if isinstance(order, OrderError):
            raise order
        seen = min(origin.letter.step, replay.step) if origin.letter else None
        findings = judge(replay, order, referee.now, referee.held.kept(order.player), seen)
    except OrderError as error:
        return Preview(origin.typed, error)
    for choice, fate, _ in findings:
        if fate == "due" and is_in_the_open(replay, order.player, choice):
            after, events = replay.rules().apply(replay.position, {order.player: choice.value})
            return Preview(origin.typed, None, findings, events, after)
    return Preview(origin.typed, None, findings)


def bar_to_undo(referee: Referee, player: str) -> str | None:
    """Why the last step is not a plain seat's own move that revealed and drew nothing, if so."""
    replay, index = referee.replay, referee.replay.index
    last = index.last_decision()
    moves = (entry for entry in last if entry["type"] == "move")
    movers = {a["player"]: index.sealed_by(a) for entry in moves for a in answers_in(entry)}
    if not is_plain(index.seats[player]):
        return "only a plain seat can do that by mail"
    if replay.is_over():
        return "the game is over"
    if not movers or (len(last) == 1 and last != [index.asked]):
        return "no move of yours is the last step"
    if player not in movers:
        return f"the last move was made by {listing(movers)}"
    if any(entry["type"] == "draw" for entry in last):
        return "there has been a draw since your move, and everyone has seen it"
    if len(movers) > 1 or len(last) > 1 or exposed_by(replay, last):
        return "secret choices have been revealed, and everyone has seen them"
    return None if movers[player] == "plain" else "a stand-in made that move"


def _undo(referee: Referee, player: str, origin: Origin, verdicts: Sequence[Verdict]) -> Response:
    replay = referee.replay
    bar = bar_to_undo(referee, player) or _answered_before(referee, origin, verdicts)
    question, unanswered = replay.question_for(player), referee.unanswered()
    if bar and unanswered and question and question not in unanswered and not replay.index.commit:
        why = "Your choice is still secret, so there is nothing to take back: just send a new one."
    elif bar:
        why = f"Nothing was taken back: {bar}. {_ASK_THE_MODERATOR}"
    elif origin.letter is None or origin.letter.step < replay.index.asked["step"]:
        why = "Nothing was taken back, as you answered an older letter. Reply `undo` to this one."
    else:
        corrections.undo(referee, f"{player} asked for it", force=False)
        return Response("undo", "Your move is taken back.")
    return Response("undo", why, done=False)


def _answered_before(referee: Referee, origin: Origin, verdicts: Sequence[Verdict]) -> str | None:
    """An answer that came before this mail has been made, though it is not yet played."""
    for verdict in (verdict for verdict in verdicts if verdict.outcome == "taken"):
        item = verdict.submission
        later = item.arrived and origin.arrived and item.arrived > origin.arrived
        question = referee.replay.question_for(item.player or "")
        if not later and any(finding.choice.answers(question) for finding in verdict.findings):
            return f"{item.player} has moved since"
    return None


def _resign(desk: Desk, player: str, *, confirms: bool) -> Response:
    referee = desk.referee
    thread = thread_of(desk, player) if player in desk.addresses() else None
    if referee.replay.is_over():
        return Response("resign", "There is nothing left to resign.", done=False)
    if thread is None or not is_plain(referee.replay.index.seats[player]):
        why = f"Only a plain seat can resign by mail. {_ASK_THE_MODERATOR}"
        return Response("resign", why, done=False)
    if not (confirms and thread.get("resigning")):
        thread["resigning"] = True
        return Response("resign", "To leave the game for good, reply with just `resign confirm`.")
    corrections.replace(referee, player, "bot", f"{player} resigned")
    text = f"{player} has resigned, and the bot plays their seat. Someone else can take it."
    command = f"pbem replace {desk.file_name} {player}=ADDRESS --plain"
    desk.alerts.append((f"resigned {referee.replay.index.head}", text, command))
    return Response("resign confirm")


def _to_moderator(desk: Desk, player: str, request: Request) -> Response:
    sender, words = desk.addresses().get(player, player), desk.hide_passwords(request.text)
    text = f"{player} has written to you. From {sender}: {words}"
    if desk.address_of(MODERATOR):
        desk.alerts.append((f"wrote {request.origin.arrived} {text}", text, ""))
        return Response("moderator", "Your words are sent on to the moderator alone.")
    desk.warnings.append(f"{desk.game.name}: {text}")
    said = "Your words are left for the moderator, who may be slow to see them."
    return Response("moderator", said)
