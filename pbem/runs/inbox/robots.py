"""What becomes of mail that a program sent: bounces, absence notices, and forwarded orders."""

import re

from pbem.engine import OrderError, listing
from pbem.mail.robots import Bounce, Fault
from pbem.orders import Reading
from pbem.orders.order import has_choices, read_lines
from pbem.runs.inbox import routing
from pbem.runs.inbox.contents import Contents
from pbem.runs.inbox.parsed import ParsedMail

_ADVICE: dict[Fault, str] = {
    "address": "Correct the address.",
    "full": "Their mailbox is full. Once they have made room, they can write `status`.",
    "blocked": "Their provider blocks this sender. Ask them to allow it, or for another address.",
    "other": "Ask them whether they get mail, or for another address.",
}
# `Re:`, `AW:`, `Fwd:` and their like, but not `Automatic reply:` or `Auto:`.
_PLAIN_REPLY = re.compile(r"(?i)(?:(?!ooo|oof)[^\W\d]{1,3} ?[:：] *)*\[")


def is_a_forwarded_order(contents: Contents, parsed: ParsedMail) -> bool:
    """Whether a mail marked `auto-generated` is a player's reply that opens with an order.

    Some absence notices carry that mark too, but they open with words of their own.
    """
    mail = parsed.mail
    if mail.robot != "generated" or not _PLAIN_REPLY.match(mail.subject):
        return False
    first = next((n for n, line in enumerate(mail.body.split("\n"), 1) if line.strip()), 0)
    reading = _reading(contents, parsed)
    starts = [block.line for block in parsed.blocks if not block.quoted]
    if reading and has_choices(reading):
        starts += [line.number for line in reading.lines.values()]
    return first in starts and not routing.is_a_letter(mail.robot, mail.message_id)


def note_robot(contents: Contents, source: str, parsed: ParsedMail) -> None:
    """It is neither answered nor applied. The moderator hears of it if a player may be waiting."""
    desk, mail = contents.desk, parsed.mail
    seat = routing.seat_by_password(desk, mail.subject)
    if mail.bounce:
        _note_bounce(contents, source, mail.bounce, mail.subject)
    elif seat and mail.robot == "generated" and _may_be_an_order(contents, parsed):
        text = (
            f"A mail from {seat} may hold an order, but is marked as automatic, so it was not "
            "played. Unless they are away, ask them to send it with the order on the first line."
        )
        contents.bounces.append(f"{source}: {text}")
        desk.alerts.append((f"automatic {seat} {desk.game.step}", text, ""))
    else:
        contents.notes.append(
            f"{source}: an automatic message, which is neither answered nor applied."
        )


def _note_bounce(contents: Contents, source: str, bounce: Bounce, subject: str) -> None:
    desk = contents.desk
    seats = routing.seats_bounced(desk, bounce, subject)
    reason = desk.hide_passwords(bounce.reason)
    text = f"A message to {listing(seats) or 'someone'} bounced{f' ({reason})' * bool(reason)}."
    text += f" {_ADVICE[bounce.fault]}"
    commands = [f"pbem address {desk.file_name} {seat} ADDRESS" for seat in seats]
    how = f" `{commands[0]}` sends their letter again." if commands else ""
    contents.bounces.append(f"{source}: {text}{how}")
    for seat, command in zip(seats, commands, strict=True):
        desk.alerts.append((f"bounce {seat} {desk.address_of(seat)} {bounce.fault}", text, command))


def _may_be_an_order(contents: Contents, parsed: ParsedMail) -> bool:
    """Also a short reply such as `8`, which has no line that is known as an order."""
    mail, reading = parsed.mail, _reading(contents, parsed)
    if routing.is_a_letter(mail.robot, mail.message_id):
        return False
    if reading is None or has_choices(reading) or any(not b.quoted for b in parsed.blocks):
        return True
    return bool(_PLAIN_REPLY.match(mail.subject) and (reading.ignored or parsed.texts[1:]))


def _reading(contents: Contents, parsed: ParsedMail) -> Reading | None:
    try:
        return read_lines(contents.desk.game, parsed.texts[0], mail=True)
    except OrderError:
        return None
