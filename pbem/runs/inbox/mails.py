"""A mail's way, from top to bottom: whose game, whose seat, robot or person, and what it says."""

import re
from datetime import UTC, datetime, timedelta
from typing import BinaryIO

from pbem.engine import Ask, Illegal, OrderError, Unreadable, listing
from pbem.engine.language import joined, later, tr
from pbem.mail.bodies import Body
from pbem.mail.failures import UnreadableMail
from pbem.mail.incoming import read_mail
from pbem.mail.mime import MAX_MAIL, read_mbox, read_subject
from pbem.mail.robots import Bounce, Fault
from pbem.orders import marks
from pbem.orders.notes import could_be_a_choice, moves_in
from pbem.orders.order import Order, anothers_reply, asks_for_preview, preview_refusal
from pbem.orders.replies import CORRECTING_REQUESTS, HARMLESS_REQUESTS, Reply, ReplyReader
from pbem.record.game import Game
from pbem.referee.intake import NEW_KEY
from pbem.referee.submissions import NoOrder, Origin
from pbem.reports.letter.news import Proposal
from pbem.runs.acquaintance import Acquaintance
from pbem.runs.desk import Alert
from pbem.runs.inbox import routing
from pbem.runs.inbox.contents import (
    Contents,
    Doubt,
    Request,
    Unread,
    decrypted,
    has_choices,
    named_player,
    read_plain_file,
    require_no_password,
)
from pbem.runs.inbox.routing import ParsedMail, parse
from pbem.seals.armor import Found
from pbem.seals.envelopes import Envelope, Join
from pbem.seals.keys import Key, keys_in

_AUTOMATIC = "an automatic message, which is neither answered nor applied."
_HEAD = 2**16
_TOO_LARGE = later("The mail is past the limit of 50 MB. Send the order without its attachments.")
_ADVICE: dict[Fault, str] = {
    "address": "Correct the address.",
    "full": "Their mailbox is full. Once they have made room, they can write `status`.",
    "blocked": "Their provider blocks this sender. Ask them to allow it, or for another address.",
    "other": "Ask them whether they get mail, or for another address.",
}
# `Re:`, `AW:`, `Fwd:` and their like, but not `Automatic reply:` or `Auto:`.
_PLAIN_REPLY = re.compile(r"(?i)(?:(?!ooo|oof)[^\W\d]{1,3} ?[:：] *)*\[")


def read_mail_file(
    contents: Contents, kind: str, stream: BinaryIO, fetched: ParsedMail | None
) -> None:
    # Mail programs name a saved mail after its subject.
    contents.name = contents.desk.hide_passwords(contents.name)
    saved = datetime.fromtimestamp(contents.arrival.modified_ns / 1e9, UTC)
    if kind == "mbox":
        for number, stored in enumerate(read_mbox(contents.arrival.path, MAX_MAIL), 1):
            source = f"{contents.name}, mail {number}"
            if parsed := _open(contents, source, stored.raw):
                # Mail that arrived in one second stands in the mbox in its order.
                arrived = parsed.mail.arrived or stored.arrived or saved
                _take(contents, source, parsed, arrived + timedelta(microseconds=number))
    elif contents.arrival.size > MAX_MAIL:
        _refuse_unread(contents, contents.name, stream.read(_HEAD), tr(_TOO_LARGE))
    elif parsed := fetched or _open(contents, contents.name, stream.read()):
        # Headers count whole seconds, so the time of saving settles a tie within that second.
        tie = parsed.mail.arrived == saved.replace(microsecond=0)
        _take(contents, contents.name, parsed, saved if tie else parsed.mail.arrived or saved)


def _open(contents: Contents, source: str, raw: bytes | None) -> ParsedMail | None:
    try:
        if raw is None:
            raise UnreadableMail(tr(_TOO_LARGE))
        return parse(read_mail(raw))
    except UnreadableMail as error:
        _refuse_unread(contents, source, (raw or b"")[:_HEAD], error.reason)
        return None


def _refuse_unread(contents: Contents, source: str, start: bytes, reason: str) -> None:
    head = re.split(rb"\n\r?\n", start, maxsplit=1)[0]
    player = routing.seat_by_password(contents.desk, read_subject(head))
    if _is_new(contents, source, [source, head.hex()]):
        contents.refuse(Origin(source, player), Unreadable(reason, discreet=True))


def _is_new(contents: Contents, source: str, identity: object) -> bool:
    desk = contents.desk
    seen = desk.tag("mail", identity)
    if seen in contents.mails or desk.has_dealt_with(seen):
        contents.notes.append(f"{source}: this mail was dealt with before, so nothing changed.")
        return False
    contents.mails[seen] = source
    return True


def _take(contents: Contents, source: str, parsed: ParsedMail, arrived: datetime) -> None:
    desk, mail = contents.desk, parsed.mail
    for number, inner in enumerate([] if mail.robot else parsed.forwarded):
        # Those that do not say when they arrived count in the order in which they are attached.
        its_arrival = (inner.mail.arrived or arrived) + timedelta(microseconds=number)
        _take(contents, f"{source} (forwarded)", inner, its_arrival)
    # A forwarding rule adds this mark to what a person wrote, and some absence notices have it.
    is_ours = routing.is_a_letter(mail.robot, mail.message_id)
    may_be_a_person = mail.robot == "generated" and _PLAIN_REPLY.match(mail.subject) and not is_ours
    if routing.is_for_another_game(desk, parsed):
        if not parsed.forwarded:
            contents.left_alone = "it is for another game"
        return
    # Also a second copy, and a robot's, which are not read.
    if any(keys_in(text) for text in parsed.texts):
        contents.must_go = contents.arrival.in_folder
    if not _is_new(contents, source, mail.identity):
        return
    if mail.bounce:
        _note_bounce(contents, source, mail.bounce, mail.subject)
    elif mail.robot and not may_be_a_person:
        contents.notes.append(f"{source}: {_AUTOMATIC}")
    else:
        letter = marks.letter_answered(mail.subject, mail.in_reply_to)
        origin = Origin(source, None, arrived, mail.message_id or "", letter=letter)

        def read(game: Game) -> None:
            if writer := routing.writer_with_no_seat(desk, parsed):
                word = routing.word_in(game, parsed)
                contents.requests.append(Request(word, origin._replace(writer=writer), mail.sender))
            else:
                _PersonsMail(contents, game, parsed, origin, min(arrived, desk.now)).read()

        contents.unread.append(Unread(letter.step if letter else 0, arrived, mail.identity, read))


def _note_bounce(contents: Contents, source: str, bounce: Bounce, subject: str) -> None:
    desk = contents.desk
    seats = routing.seats_bounced(desk, bounce, subject)
    reason = desk.hide_passwords(bounce.reason)
    why = f" ({reason})" if reason else ""
    text = f"A message to {listing(seats) or 'someone'} bounced{why}. {_ADVICE[bounce.fault]}"
    commands = [f"pbem address {desk.file_name} {seat} ADDRESS" for seat in seats]
    how = f" `{commands[0]}` sends their letter again." if commands else ""
    contents.bounces.append(f"{source}: {text}{how}")
    for seat, command in zip(seats, commands, strict=True):
        cause = f"bounce {seat} {desk.address_of(seat)} {bounce.fault}"
        desk.alerts.append(Alert(cause, text, command, [seat]))


class _PersonsMail:
    """One mail, apart from any that it forwards. Its dates are read as of `written`."""

    def __init__(
        self, contents: Contents, game: Game, parsed: ParsedMail, origin: Origin, written: datetime
    ) -> None:
        desk, mail = contents.desk, parsed.mail
        self._contents, self._game, self._parsed, self._written = contents, game, parsed, written
        self._desk, self._replay = desk, desk.referee.replay
        self._seat = seat = routing.seat_by_password(desk, mail.subject)
        senders = routing.seats_by_address(desk, mail.sender)
        named = next(filter(None, (named_player(game, text) for text in parsed.texts)), None)
        # One who answers another's letter is told so themselves: their words may be secret.
        is_anothers = seat is None or (senders and seat not in senders and seat != named)
        writer = (named if named in senders else next(iter(senders), None)) if is_anothers else seat
        self._origin = origin._replace(writer=writer)
        self._known = Acquaintance(desk, writer or "")
        self._is_stranger = writer not in senders and not self._known.writes_from(mail.sender)
        self._learns_address = self._is_stranger and not senders
        letter = origin.letter
        self._token = letter.token if letter and letter.kind == marks.PROPOSAL else ""
        self._proposal = self._known.proposal(self._token) if writer == seat else None

    def read(self) -> None:
        parsed, game = self._parsed, self._game
        if keys := [key for text in parsed.texts for key in keys_in(text)]:
            self._refuse_keys(keys)
            return
        files = [text for text in parsed.files if has_choices(game, text)]
        blocks = [block for block in parsed.blocks if not block.quoted]
        body = self._body()
        covers = files or blocks or any(not each.mail.robot for each in parsed.forwarded)
        if covers and not _says_more(body):
            body = Reply(preview=body.preview)  # words such as `Here` that come with an order
        # An old block counts only when it is all there is, as in a forward.
        if not (covers or parsed.mail.robot) and (body.is_empty or not body.exact):
            blocks = parsed.blocks if not (body.has_keys or body.request) else []
            body = Reply(preview=body.preview) if blocks else body
        preview = body.preview or any(map(asks_for_preview, files))
        if blocks and preview:
            self._contents.refuse(self._origin, preview_refusal())
        for block in [] if preview else blocks:
            self._take_block(block)
        if not (body.is_empty and (covers or blocks)):
            self._take_reply(0, body._replace(preview=preview), self._origin)
        for number, text in enumerate(files, 1):
            order, origin = read_plain_file(self._desk, text, self._origin, self._written)
            reply = Reply(order) if isinstance(order, Order) else Reply(fault=order)
            echoed = reply._replace(unused=origin.ignored, typed=origin.typed, preview=preview)
            self._take_reply(number, echoed, origin._replace(typed=(), ignored=()))

    def _refuse_keys(self, keys: list[Key]) -> None:
        """Whoever reads the mailbox has the key, so it is never taken for a seat."""
        reason = tr(
            "This mail has a secret key in it, which must never be sent. Nothing in it "
            "counts, and the referee keeps no copy, but whoever can read the mailbox could "
            "use the key."
        )
        is_joining = self._origin.writer in self._replay.index.unjoined()
        how = tr(NEW_KEY) if is_joining else tr("Do not use that key again.")
        for name in self._contents.note_keys(keys):
            cure = f"pbem replace {self._desk.file_name} {name} --player"
            how = tr("The moderator must run `{command}`; then join with a new key.", command=cure)
            said = f"{name} has mailed their secret key. Delete that mail, and invite them."
            self._desk.alerts.append(Alert(f"key {self._game.seats[name].get('key')}", said, cure))
        self._contents.refuse(self._origin, Illegal(reason, how, discreet=True))

    def _in_the_clear(self) -> list[Body]:
        """The body's versions, less any whose encrypted order is damaged. Raises `OrderError`."""
        versions, faults, writer = [], [], self._origin.writer
        for version in self._parsed.versions:
            try:
                text, step = decrypted(self._desk, version.text, writer, mail=True)
            except OrderError as fault:
                faults.append(fault)
                continue
            versions.append(version._replace(text=text))
            if step is not None:
                self._origin = self._origin.made_at(step, self._game.position["round"])
        if faults and not self._origin.encrypted:
            raise faults[0]
        return versions

    def _body(self) -> Reply:
        """The HTML speaks for the mail if it says anything, as its breaks are the writer's own."""
        try:
            bodies = self._in_the_clear()
        except OrderError as fault:
            return Reply(fault=fault)
        letter, replay = self._origin.letter, self._replay
        seen = self._known.step_seen(letter.step, self._written) if letter else None
        closing = self._proposal.closing if self._proposal else ()
        reader = ReplyReader(
            self._game,
            self._origin.writer,
            self._written,
            round=letter.round if letter else None,
            current=seen is not None and replay.index.asked["step"] <= seen <= replay.step,
            asks=bool(letter and letter.kind != marks.ASIDE),
            proposes=bool(self._token),
            names=[self._parsed.mail.sender_name],
            is_signature=lambda line: self._known.signs_with(line, closing),
            shown=None if seen is None else lambda: replay.position_at(min(seen, replay.step)),
        )
        versions = [reader.read(each.text, wrapped=each.wrapped) for each in bodies]
        said = [each for each in versions if not each.is_empty] or versions
        reply = next((each for each in said if each.order), said[0])
        # Talk may differ between versions, since plain text spells out bold, links and emoji.
        readings = (moves_in(each.choices) for each in said if each.order)
        agree = reply is said[0] and all(each == moves_in(reply.choices) for each in readings)
        question = replay.question_for(self._origin.writer or "")
        is_an_answer = any(choice.answers(question) for choice in reply.choices)
        if letter and seen and seen > letter.step and is_an_answer:
            newer = letter._replace(round=replay.round, step=seen)
            self._origin = self._origin._replace(letter=newer)
        if self._origin.encrypted:
            # What an exact order leaves unused stood outside it.
            reply = reply._replace(typed=(), unused=reply.unused if reply.exact else ())
        preview = any(each.preview for each in versions)
        return reply._replace(exact=reply.exact and agree, preview=preview)

    def _take_block(self, found: Found) -> None:
        contents, block = self._contents, found.content
        if isinstance(block, Envelope | Join) and block.header["game"] != self._game.id:
            contents.left_alone = "" if contents.fetched else "it is for another game"
            if self._seat:
                name = self._game.name
                reason = tr("The block was made for another game than {name}.", name=name)
                legal = tr("Make it again with the game.yaml that is attached here.")
                contents.refuse(self._origin, Illegal(reason, legal, discreet=True))
        elif isinstance(block, Join) and self._seat != block.header["player"]:
            contents.refuse(self._origin, self._no_password())
        else:
            contents.add_block(self._origin, found)

    def _take_reply(self, number: int, reply: Reply, origin: Origin) -> None:
        """Play what is exact and surely the player's, and have them asked about the rest."""
        contents, mail = self._contents, self._parsed.mail
        identity = [mail.identity, number]
        if self._is_stranger:
            origin = origin._replace(stranger=mail.sender)
        else:
            origin = origin._replace(typed=reply.typed, ignored=reply.unused)
        if mail.robot and not (moves_in(reply.choices) or (reply.exact and not reply.is_empty)):
            contents.notes.append(f"{origin.source}: {_AUTOMATIC}")
            return
        try:
            self._require_sound(reply)
            if proposal := self._agreed_to(reply):
                reply, origin, why = self._agree(proposal, reply, origin)
            else:
                why = self._doubt(reply)
        except OrderError as error:
            item = contents.submission(origin, identity, error)
            if reply.preview and error is reply.fault:
                contents.doubts.append(Doubt(reply, item))
            else:
                contents.submissions.append(item)
            return
        if why or not reply.exact or reply.preview:
            item = contents.submission(origin, identity, NoOrder())
            stranger = mail.sender if self._learns_address else ""
            contents.doubts.append(Doubt(reply, item, why, stranger))
            return
        if reply.order:
            contents.add(origin, identity, reply.order)
        if reply.request:
            contents.requests.append(Request(reply.request, origin))
        if reply.message:
            contents.requests.append(Request("moderator", origin, reply.message))
        if reply.language:
            contents.requests.append(Request("language", origin, reply.language))

    def _require_sound(self, reply: Reply) -> None:
        """Raise why there is nothing to play or to propose, if so."""
        seat, writer, unread = self._seat, self._origin.writer, self._parsed.mail.unread
        if reply.is_empty and unread:
            names = listing(name[:40] for name in unread[:3])
            reason = tr("No order was found, and {names} cannot be read.", names=names)
            raise Unreadable(reason, tr("Paste the order into the mail itself."), discreet=True)
        if reply.is_empty:
            hint = tr("For a preview, write your move below that word.")
            raise NoOrder(hint if reply.preview else "")
        if writer and reply.exact and reply.request in HARMLESS_REQUESTS and not reply.language:
            return
        if seat is None:
            raise self._no_password()
        if writer and writer != seat:
            raise anothers_reply(seat, writer)
        if reply.fault and not reply.order:
            raise reply.fault
        if reply.order:
            require_no_password(self._desk, reply.order)
        if reply.request == "yes" and not self._proposal:
            reason = tr("What that letter proposed is no longer open, so nothing was played.")
            raise Illegal(reason, tr("Write your move in reply to this one."), discreet=True)

    def _agreed_to(self, reply: Reply) -> Proposal | None:
        """The proposal of the letter that this answers, if it says yes or sends its very lines."""
        proposal = self._proposal
        if not proposal or reply.preview:
            return None
        said = reply.request, list(reply.choices), reply.message, reply.language
        same = said == (proposal.request, proposal.choices, proposal.message, proposal.language)
        return proposal if reply.request == "yes" or (same and reply.exact) else None

    def _agree(self, proposal: Proposal, reply: Reply, origin: Origin) -> tuple[Reply, Origin, str]:
        """What was proposed, as if it had been sent; and why it must be proposed again, if so."""
        moves = moves_in(proposal.choices)
        round = min((choice.round for choice in moves), default=None)
        order = Order(origin.writer or "", round, proposal.choices) if proposal.choices else None
        agreed = reply._replace(order=order, request=proposal.request, message=proposal.message)
        agreed = agreed._replace(language=proposal.language or reply.language)
        origin = origin._replace(encrypted=origin.encrypted or proposal.encrypted)
        if proposal.request == "undo":
            origin = origin._replace(letter=proposal.letter)
        sender = self._known.hash_of(f"from {self._parsed.mail.sender}")
        if self._learns_address and not (reply.exact and proposal.stranger == sender):
            return agreed, origin, self._doubt(agreed._replace(request=""))
        if not reply.exact:
            return agreed, origin, tr("Your yes had other words with it.")
        self._known.agree(self._token)
        is_stale = moves and proposal.step < self._replay.index.asked["step"]
        why = tr("The board has changed since.") if is_stale else ""
        return agreed, origin._replace(typed=()), why

    def _doubt(self, reply: Reply) -> str:
        """Why even an exact reply is not acted on at once, if it is not."""
        mail, desk = self._parsed.mail, self._desk
        if reply.request in (*HARMLESS_REQUESTS, "no") and not (mail.robot or reply.language):
            return ""
        if self._is_stranger:
            sender = mail.sender or tr("an unknown sender")
            why = tr("It came from {sender}, and not from your address.", sender=sender)
            learnt = tr("If you agree, that address counts as yours from then on.")
            return joined([why, learnt]) if self._learns_address else why
        if mail.robot:
            return tr("Your mail was marked as automatic, as some forwarding rules do.")
        if reply.request.startswith("resign"):
            return tr("The bot would play your seat for good.")
        if reply.message and self._could_give_away(reply.message):
            return tr(
                "The moderator may be playing, and your words could give a secret choice away."
            )
        if reply.framed and reply.exact and not reply.preview:
            is_old = self._known.has_sent(desk.tag("framed", reply.choices))
            if is_old and reply.is_below_words:
                return tr("You sent this before, and here it stands below other words.")
        return ""

    def _could_give_away(self, message: str) -> bool:
        """Whether a secret is asked of the writer or held for them, and may be in these words."""
        referee, replay, writer = self._desk.referee, self._replay, self._origin.writer or ""
        need = replay.need()
        is_asked = isinstance(need, Ask) and need.reveal != "open" and replay.question_for(writer)
        has_secret = is_asked or referee.held.live(writer, replay.round) or referee.kept(writer)
        return bool(has_secret) and could_be_a_choice(replay.rules(), message)

    def _no_password(self) -> OrderError:
        reason = tr(
            "The subject lacks the seat's present password, so anyone could have sent this."
        )
        legal = tr("Reply to the newest message from the referee, and leave its subject as it is.")
        if self._origin.writer is None:
            legal = "If you know who did, save its text as a file in orders/."
        return Illegal(reason, legal, discreet=True)


def _says_more(body: Reply) -> bool:
    """Whether the words beside an attached order ask for something of their own."""
    is_sure = body.exact and (body.choices or body.request)
    is_a_note = body.choices and not moves_in(body.choices)
    is_meant = body.has_keys or body.message or body.language
    return bool(is_sure or is_a_note or is_meant or body.request in CORRECTING_REQUESTS)
