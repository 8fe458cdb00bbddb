"""Answering a mail that plays nothing: a request, a preview, or a doubt that is proposed back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbem.engine import Choice, Illegal, OrderError, listing
from pbem.engine.language import LANGUAGES, joined, later, retold, tr, trn
from pbem.engine.needs import questions_in
from pbem.mail.account import is_address
from pbem.orders import marks
from pbem.orders.legality import is_in_the_open, judge
from pbem.orders.order import Order
from pbem.orders.replies import Reply, address_in
from pbem.record import reasons, times
from pbem.record.entries import answers_in
from pbem.record.proofs import exposed_by
from pbem.record.seats import is_bot, is_keyed, is_plain
from pbem.referee import corrections
from pbem.referee.held import HeldChoice
from pbem.referee.intake import require_plain_seat
from pbem.referee.referee import Referee
from pbem.referee.submissions import NoOrder, Origin, Proposed, Verdict
from pbem.reports.letter.news import Proposal, Response, Trial
from pbem.runs.acquaintance import Acquaintance
from pbem.runs.desk import Alert, Desk
from pbem.runs.inbox.contents import Doubt, Request
from pbem.storage.folder import MODERATOR, new_address

_ASK_THE_MODERATOR = later("To ask the moderator, reply with `moderator:` and your words.")


class Handled(NamedTuple):
    origin: Origin
    response: Response


def handle_request(desk: Desk, request: Request, verdicts: Sequence[Verdict]) -> Response:
    """`verdicts` are those of the run's earlier orders. No file is written."""
    word, player = request.word, request.origin.writer or ""
    own = [v for v in verdicts if v.origin.writer == player and v.outcome == "taken"]
    if word == "undo":
        sent = [finding.choice for verdict in own for finding in verdict.findings]
        return _undo(desk, player, request.origin, sent)
    if word == "resign confirm":
        if desk.referee.held.live(player, desk.referee.replay.round):
            desk.referee.advance()  # what they sent before leaving is theirs to have played
        return _resign(desk, player)
    if word == "moderator":
        return _to_moderator(desk, player, request)
    if word == "language":
        desk.settings["languages"][player] = request.text
        name = LANGUAGES[request.text]
        return Response(word, tr("From now on your letters are in {language}.", language=name))
    if address := address_in(word):
        return _ask_to_confirm(desk, player, address)
    if word == "no":
        return _decline(Acquaintance(desk, player), request.origin)
    return Response(word)


def _decline(known: Acquaintance, origin: Origin) -> Response:
    proposal = known.proposal(origin.letter.token) if origin.letter else None
    if proposal is None:
        return Response("no", tr("That proposal was no longer open, so your `no` changes nothing."))
    known.close_proposals(lambda each: each == proposal)
    return Response("no", tr("That is dropped, and nothing was played."))


def ask_about(
    desk: Desk, doubt: Doubt, *, is_overtaken: bool
) -> tuple[Verdict | None, Response | None]:
    """What the moderator and the player hear of a reply that is not played as it stands.

    If it `is_overtaken` by a later answer of theirs, there is nothing left to ask.
    """
    reply, item, why, stranger = doubt
    player = item.origin.writer or ""
    request = "resign confirm" if reply.request == "resign" else reply.request
    if bar := _bar_to(desk, player, request, item.origin):
        return None, Response(request, bar, done=False)
    if fault := _fault_in(desk.referee, reply):
        if reply.preview:
            refused = Verdict(item, "refused", fault)
            return None, None if is_overtaken else Response("preview", fault=refused)
        is_a_guess = not (reply.exact or reply.has_keys or reply.fault or why)
        refusal = NoOrder(tr("Was it a move? {fault}", fault=fault)) if is_a_guess else fault
        return Verdict(item, "refused", refusal), None
    response = None if is_overtaken else _propose(desk, doubt, request)
    if reply.preview or (reply.exact and request == "resign confirm" and not stranger):
        return None, response  # the question is just what they wanted
    reason = f"It is not exact, or not surely {player}'s, so it was only proposed to them."
    proposed = Proposed(reason, "Nothing is played unless they agree.", discreet=True)
    return Verdict(item, "refused", proposed), response


def _propose(desk: Desk, doubt: Doubt, request: str) -> Response:
    reply, item, why, stranger = doubt
    origin, known = item.origin, Acquaintance(desk, item.origin.writer or "")
    is_meant = reply.exact or reply.has_keys or reply.message or reply.language or reply.preview
    # A reply to a proposal is read without the closing lines of that one.
    earlier = known.proposal(origin.letter.token) if origin.letter else None
    closing = [known.hash_of(f"line {line}") for line in reply.closing]
    with desk.speaking(origin.writer or ""):
        why = retold(why)
    proposal = Proposal(
        step=desk.referee.replay.step,
        choices=list(reply.choices),
        request=request,
        message=reply.message,
        preview=reply.preview,
        why=why,
        unused=reply.unused,
        words="" if is_meant else " ".join(line for _, line in origin.typed),
        closing=[*closing, *(earlier.closing if earlier else ())],
        stranger=stranger and known.hash_of(f"from {stranger}"),
        letter=origin.letter,
        encrypted=origin.encrypted,
        language=reply.language,
    )
    token = desk.key.tag("proposal", item.identity, marks.TOKEN_LENGTH)
    known.propose(token, proposal)
    return Response("proposal", token=token)


def _fault_in(referee: Referee, reply: Reply) -> OrderError | None:
    """Why there is nothing to propose. The fault of its keyed lines says more than a guess's."""
    if not (order := reply.order):
        return reply.fault
    try:
        if not reply.preview:
            require_plain_seat(referee, order)
        findings = judge(referee.replay, order, referee.now, referee.kept(order.player))
    except OrderError as error:
        return reply.fault or error
    if all(finding.fate == "repeat" for finding in findings):
        return reply.fault or Illegal(tr("That is played already."), discreet=True)
    return None


def try_out(referee: Referee, player: str, choices: list[Choice]) -> Trial:
    """One step at most is played, so no draw, reveal or held choice comes into it.

    Raises `OrderError`.
    """
    replay = referee.replay
    findings = judge(replay, Order(player, None, choices), referee.now, referee.kept(player))
    for choice, fate, _ in findings:
        if fate == "due" and is_in_the_open(replay, player, choice):
            after, events = replay.rules().apply(replay.position, {player: choice.value})
            return Trial(findings, events, after)
    return Trial(findings)


def _bar_to(desk: Desk, player: str, request: str, origin: Origin) -> str | None:
    """Nobody is asked whether they mean what could not be done."""
    if request == "undo" and not _to_withdraw(desk.referee, player, origin, ()):
        return _why_not_undo(desk.referee, player, origin)
    return _why_not_resign(desk, player) if request == "resign confirm" else None


def _undo(desk: Desk, player: str, origin: Origin, just_sent: Sequence[Choice]) -> Response:
    referee = desk.referee
    if withdrawn := _to_withdraw(referee, player, origin, just_sent):
        for held in withdrawn:
            referee.held.void(held)
        return Response("withdraw", tr("What you sent is withdrawn, and will not be played."))
    if why := _why_not_undo(referee, player, origin):
        return Response("undo", why, done=False)
    corrections.undo(referee, reasons.ASKED.format(player=player), force=False)
    Acquaintance(desk, player).note_undo(min(origin.arrived or desk.now, desk.now))
    return Response("undo", tr("Your move is taken back."))


def newest_held(referee: Referee, player: str) -> list[HeldChoice]:
    """What is still held of the last order that a plain seat sent."""
    live = referee.held.live(player, referee.replay.round)
    own = [held for held in live if held.envelope.header.get("by") == "plain"]
    last = max(own, key=lambda held: times.from_text(held.envelope.header["time"]), default=None)
    return [held for held in own if last and held.envelope == last.envelope]


def _to_withdraw(
    referee: Referee, player: str, origin: Origin, just_sent: Sequence[Choice]
) -> list[HeldChoice]:
    """The held choices that an undo means: those of its receipt, or of this run's last order."""
    letter = origin.letter
    if letter and letter.kind == marks.HELD:
        live = referee.held.live(player, referee.replay.round)
        return [held for held in live if held.envelope.id.startswith(letter.token)]
    return [held for held in newest_held(referee, player) if held.choice in just_sent]


def _why_not_undo(referee: Referee, player: str, origin: Origin) -> str | None:
    letter = origin.letter
    if letter and letter.kind == marks.HELD:
        return tr("Nothing was taken back: what that receipt was for has been played or replaced.")
    if bar := bar_to_undo(referee, player):
        return joined([tr("Nothing was taken back: {bar}.", bar=bar), tr(_ASK_THE_MODERATOR)])
    if letter is None or letter.step < referee.replay.index.asked["step"]:
        return tr(
            "Nothing was taken back, as you answered an older letter. Reply `undo` to this one."
        )
    return None


def bar_to_undo(referee: Referee, player: str) -> str | None:
    """Why the last step is not a plain seat's own move that revealed and drew nothing, if so."""
    replay, index = referee.replay, referee.replay.index
    last = index.last_decision()
    moves = (entry for entry in last if entry["type"] == "move")
    movers = {a["player"]: index.sealed_by(a) for entry in moves for a in answers_in(entry)}
    if is_keyed(index.seats[player]) or is_bot(index.seats[player]):
        return tr("only a plain seat can do that by mail")
    if replay.is_over():
        return tr("the game is over")
    if not movers or (len(last) == 1 and last != [index.asked]):
        return tr("no move of yours is the last step")
    if player not in movers:
        return tr("the last move was made by {names}", names=listing(movers))
    if any(entry["type"] == "draw" for entry in last):
        return tr("there has been a draw since your move, and everyone has seen it")
    if len(movers) > 1 or len(last) > 1 or exposed_by(replay, last):
        return tr("secret choices have been revealed, and everyone has seen them")
    if answered := list(_have_answered(referee)):
        count, names = len(answered), listing(answered)
        return trn("{names} has answered it", "{names} have answered it", count, names=names)
    return None if movers[player] == "plain" else tr("a stand-in made that move")


def _have_answered(referee: Referee) -> Iterator[str]:
    """The people who hold an answer to an open question."""
    for question in questions_in(referee.replay.need()):
        held = [one for one in referee.held.live_for(question.id) if one.choice.answers(question)]
        if any(one.envelope.header.get("by") != "bot" for one in held):
            yield question.player


def _why_not_resign(desk: Desk, player: str) -> str | None:
    replay = desk.referee.replay
    if replay.is_over():
        return tr("There is nothing left to resign.")
    if not is_plain(replay.index.seats[player]):
        return joined([tr("Only a plain seat can resign by mail."), tr(_ASK_THE_MODERATOR)])
    return None


def _resign(desk: Desk, player: str) -> Response:
    if why := _why_not_resign(desk, player):
        return Response("resign confirm", why, done=False)
    corrections.replace(desk.referee, player, "bot", reasons.RESIGNED.format(player=player))
    person = desk.game.person(player)
    text = f"{person} has resigned, and the bot plays their seat. Someone else can take it."
    command = f"pbem replace {desk.file_name} {player}=ADDRESS --plain --name NAME"
    desk.alerts.append(Alert(f"resigned {desk.referee.replay.index.head}", text, command, [player]))
    return Response("resign confirm")


def _ask_to_confirm(desk: Desk, player: str, address: str) -> Response:
    if not is_address(address):
        said = tr("That is not a mail address, so nothing changed.")
        return Response("address", said, done=False)
    desk.note_move(player, address)
    said = later("A letter has gone to {address}. Once you say yes to it, your letters go there.")
    return Response("move", tr(said, address=address))


def confirm_address(desk: Desk, request: Request) -> Handled | None:
    """A reply from a player's new address. Any other sender, or any other word, changes nothing."""
    player = next(seat for seat in desk.game.seats if new_address(seat) == request.origin.writer)
    origin, address = request.origin._replace(writer=player), desk.address_of(new_address(player))
    if not address:
        return None
    if (request.word, request.text) == ("yes", address.lower()):
        desk.settings["addresses"][player] = address
    elif request.word != "no":
        said = later("Your address is not changed yet: that takes a plain `yes` from {address}.")
        return Handled(origin, Response("move", tr(said, address=address)))
    desk.note_move(player, "")
    said = tr("Your letters go to {address}.", address=desk.address_of(player))
    return Handled(origin, Response("address", said))


def _to_moderator(desk: Desk, player: str, request: Request) -> Response:
    sender, words = desk.addresses().get(player, player), desk.hide_passwords(request.text)
    text = f"{desk.game.person(player)} has written to you. From {sender}: {words}"
    if desk.address_of(MODERATOR):
        cause = f"wrote {request.origin.arrived} {text}"
        desk.alerts.append(Alert(cause, text, reply_to=desk.addresses().get(player, "")))
        return Response("moderator", tr("Your words are sent on to the moderator alone."))
    desk.warnings.append(f"{desk.game.name}: {text}")
    said = tr("Your words are left for the moderator, who may be slow to see them.")
    return Response("moderator", said)
