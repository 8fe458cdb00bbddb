"""From a mail to submissions: whose it is, whether it may count, and what it asks."""

import re
from datetime import UTC, datetime, timedelta
from typing import BinaryIO

from pbem.desk.desk import PASSWORD_LENGTH, Desk
from pbem.desk.sources import Parcel
from pbem.engine import Illegal, OrderError, Unreadable, listing
from pbem.mail.errors import UnreadableMail
from pbem.mail.incoming import MAX_MAIL, Mail, read_mail, read_subject
from pbem.mail.mbox import read_mbox
from pbem.orders import MARK, Reading, peek
from pbem.referee.orders import has_choices
from pbem.seals.armor import Found, find_blocks
from pbem.seals.envelopes import Envelope, Join
from pbem.store.gamefile import looks_like_a_game
from pbem.text import decode

_TAG = re.compile(rf"\[([\w-]+) [a-z2-7]{{{PASSWORD_LENGTH}}}\]")
_TOO_LARGE = "The mail is past the limit of 50 MB. Send the order without its attachments."


def read_mail_file(parcel: Parcel, kind: str, stream: BinaryIO) -> None:
    saved = datetime.fromtimestamp(parcel.arrival.modified_ns / 1e9, UTC)
    if kind == "mbox":
        for number, stored in enumerate(read_mbox(stream, MAX_MAIL), 1):
            # Mail that arrived in one second stands in the mbox in its order.
            later = timedelta(microseconds=number)
            source = f"{parcel.name}, mail {number}"
            _read(parcel, source, stored.raw, stored.arrived or saved, later)
    elif parcel.arrival.size > MAX_MAIL:
        subject = read_subject(stream.read(2**16))
        error = Unreadable(_TOO_LARGE, discreet=True)
        parcel.refuse(parcel.name, error, seat_by_password(parcel.desk, subject))
    else:
        _read(parcel, parcel.name, stream.read(), saved, None)


def seat_by_password(desk: Desk, subject: str) -> str | None:
    squeezed = "".join(subject.lower().split())
    return next((name for name in desk.game.seats if desk.password(name) in squeezed), None)


def seat_by_address(desk: Desk, address: str) -> str | None:
    return next((name for name, own in desk.addresses().items() if own.lower() == address), None)


def is_surely_ours(desk: Desk, mail: Mail) -> bool:
    """Whether the mail has one of this game's passwords, or a block that was made for it."""
    blocks = (found.content for text in _texts(mail) for found in find_blocks(text)[0])
    return (
        seat_by_password(desk, mail.subject) is not None
        or any(isinstance(b, Envelope | Join) and b.header["game"] == desk.game.id for b in blocks)
        or any(is_surely_ours(desk, inner) for inner in mail.forwarded)
    )


def may_be_ours(desk: Desk, mail: Mail) -> bool:
    """Whether a player seems to mean this game, though the password is missing or old."""
    if mail.robot:
        return any(seat_by_address(desk, address) for address in mail.bounced)
    if seat_by_address(desk, mail.sender) is None:
        return False
    if tags := _TAG.findall(mail.subject):
        return desk.game.name in tags
    name = peek(mail.body, "game")
    return name == desk.game.name if name else peek(mail.body, "player") is not None


def _read(
    parcel: Parcel, source: str, raw: bytes | None, stored: datetime, later: timedelta | None
) -> None:
    try:
        if raw is None:
            raise UnreadableMail(_TOO_LARGE)
        mail = read_mail(raw, decode)
    except UnreadableMail as error:
        player = seat_by_password(parcel.desk, read_subject(raw[: 2**16])) if raw else None
        parcel.refuse(source, Unreadable(error.reason, discreet=True), player)
        return
    arrived = mail.arrived or stored
    # Headers count whole seconds, so the time of saving settles a tie within that second.
    if later is None and stored.replace(microsecond=0) == arrived:
        arrived = stored
    _take(parcel, source, mail, arrived + (later or timedelta()))


def _take(parcel: Parcel, source: str, mail: Mail, arrived: datetime) -> None:
    desk = parcel.desk
    tags = _TAG.findall(mail.subject)
    foreign = desk.game.name not in tags if tags else parcel.names_another_game(mail.body)
    if foreign and not is_surely_ours(desk, mail):
        parcel.left_alone = "it is for another game"
        return
    if mail.robot:
        parcel.notes.append(_about_robot(desk, source, mail))
        return
    for inner in mail.forwarded:
        _take(parcel, f"{source} (forwarded)", inner, inner.arrived or arrived)
    seen = desk.tag("mail", mail.identity)
    if seen in desk.state["mails"] or seen in parcel.mails:
        parcel.notes.append(f"{source}: this mail was dealt with before, so nothing changed.")
        return
    before = len(parcel.submissions)
    _take_own_text(parcel, source, mail, arrived)
    if len(parcel.submissions) > before or parcel.requests:
        parcel.mails.append(seen)


def _take_own_text(parcel: Parcel, source: str, mail: Mail, arrived: datetime) -> None:
    desk = parcel.desk
    seat = seat_by_password(desk, mail.subject)
    sender = seat or seat_by_address(desk, mail.sender)
    if sender:
        parcel.reply_to[sender] = max(
            parcel.reply_to.get(sender, (arrived, "")), (arrived, mail.message_id or "")
        )
    split = [find_blocks(text) for text in _texts(mail)]
    readings = [(text, parcel.read(text, mail=True)) for _, text in split]
    body = readings[0][1]
    blocks = [found for its_blocks, _ in split for found in its_blocks]
    orders = [
        (text, reading)
        for index, (text, reading) in enumerate(readings)
        if (has_choices(reading) if isinstance(reading, Reading) else _matters(text, index, blocks))
    ]
    # A quoted block counts only when it is all there is, as in a forward.
    if orders or not all(found.quoted for found in blocks):
        blocks = [found for found in blocks if not found.quoted]
    for found in blocks:
        if isinstance(found.content, Join) and seat != found.content.header["player"]:
            parcel.refuse(source, _no_password(), sender)
        else:
            parcel.add_block(source, found, sender)
    for number, (text, reading) in enumerate(orders):
        content = parcel.order(reading, seat) if seat else _no_password()
        if seat and seat_by_address(desk, mail.sender) != seat and peek(text, "player") is None:
            content = _unsigned(seat)
        parcel.add(source, [mail.identity, number], content, sender, arrived)
    if sender and isinstance(body, Reading):
        parcel.ignored.setdefault(sender, []).extend(body.ignored)
    if blocks or orders or any(not inner.robot for inner in mail.forwarded):
        return
    if sender and isinstance(body, Reading) and body.request:
        parcel.requests[sender] = body.request
    else:
        parcel.add(source, [mail.identity], _no_order(parcel, mail, body), sender, arrived)


def _texts(mail: Mail) -> list[str]:
    """The body, and the attachments but for the game file and our own words coming back."""
    attached = (each.text for each in mail.attachments)
    return [
        mail.body,
        *(t for t in attached if not looks_like_a_game(t) and not t.startswith(MARK)),
    ]


def _matters(text: str, index: int, blocks: list[Found]) -> bool:
    """Whether unreadable text is to be refused, rather than passed over as chatter."""
    return (index == 0 and not blocks) or peek(text, "player") is not None


def _no_password() -> OrderError:
    reason = "The subject lacks the seat's password, so anyone could have sent this."
    legal = "Reply to the newest message from the referee, and leave its subject as it is."
    return Illegal(reason, legal, discreet=True)


def _unsigned(seat: str) -> OrderError:
    reason = f"This comes from another address than {seat}'s, and does not say whose order it is."
    return Unreadable(reason, "Add the line with your name after `player:`.", discreet=True)


def _no_order(parcel: Parcel, mail: Mail, body: Reading | OrderError) -> OrderError:
    if mail.unread:
        names = listing(name[:40] for name in mail.unread[:3])
        reason = f"No order was found, and {names} cannot be read."
        return Unreadable(reason, "Paste the order into the mail itself.", discreet=True)
    error = parcel.order(body, None)
    assert isinstance(error, OrderError)
    return error


def _about_robot(desk: Desk, source: str, mail: Mail) -> str:
    if mail.robot != "bounce":
        return f"{source}: an automatic message, which is neither answered nor applied."
    players = {seat_by_address(desk, address) for address in mail.bounced} - {None}
    whom = listing(sorted(map(str, players))) or "a player"
    return f"{source}: a message to {whom} bounced. Correct the address with `pbem address`."
