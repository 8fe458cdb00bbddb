"""Reading a saved mail or an mbox: each mail in it, its arrival, and whether it is new."""

import re
from datetime import UTC, datetime, timedelta
from typing import BinaryIO

from pbem.engine import Unreadable
from pbem.mail.errors import UnreadableMail
from pbem.mail.incoming import read_mail
from pbem.mail.mime import MAX_MAIL, read_mbox, read_subject
from pbem.record.game import Game
from pbem.runs.inbox import routing
from pbem.runs.inbox.contents import Contents, Origin, Unread
from pbem.runs.inbox.judging import was_dealt_with
from pbem.runs.inbox.parsed import ParsedMail, parse
from pbem.runs.inbox.replies import Reply
from pbem.runs.inbox.robots import is_a_forwarded_order, note_robot
from pbem.runs.marks import letter_answered

_HEAD = 2**16
_TOO_LARGE = "The mail is past the limit of 50 MB. Send the order without its attachments."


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
                later = timedelta(microseconds=number)
                _take(
                    contents,
                    source,
                    parsed,
                    (parsed.mail.arrived or stored.arrived or saved) + later,
                )
    elif contents.arrival.size > MAX_MAIL:
        _refuse_unread(contents, contents.name, stream.read(_HEAD), _TOO_LARGE)
    elif parsed := fetched or _open(contents, contents.name, stream.read()):
        # Headers count whole seconds, so the time of saving settles a tie within that second.
        tie = parsed.mail.arrived == saved.replace(microsecond=0)
        _take(contents, contents.name, parsed, saved if tie else parsed.mail.arrived or saved)


def _open(contents: Contents, source: str, raw: bytes | None) -> ParsedMail | None:
    try:
        if raw is None:
            raise UnreadableMail(_TOO_LARGE)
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
    if seen in contents.mails or was_dealt_with(desk, seen):
        contents.notes.append(f"{source}: this mail was dealt with before, so nothing changed.")
        return False
    contents.mails[seen] = source
    return True


def _take(contents: Contents, source: str, parsed: ParsedMail, arrived: datetime) -> None:
    mail = parsed.mail
    for number, inner in enumerate([] if mail.robot else parsed.forwarded):
        # Those that do not say when they arrived count in the order in which they are attached.
        its_arrival = (inner.mail.arrived or arrived) + timedelta(microseconds=number)
        _take(contents, f"{source} (forwarded)", inner, its_arrival)
    if routing.is_for_another_game(contents.desk, parsed):
        if not parsed.forwarded:
            contents.left_alone = "it is for another game"
    elif not _is_new(contents, source, mail.identity):
        return
    elif mail.robot and not is_a_forwarded_order(contents, parsed):
        note_robot(contents, source, parsed)
    else:
        letter = letter_answered(mail.subject, mail.in_reply_to)
        step = max(letter.step if letter else 0, contents.desk.game.step)

        def read(game: Game) -> None:
            Reply(contents, game, parsed, source, arrived).take()

        contents.unread.append(Unread(step, arrived, mail.identity, read))
