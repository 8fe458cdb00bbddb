"""Read a mail: who sent it, what they wrote, and what they attached."""

import hashlib
import re
from datetime import datetime
from typing import NamedTuple

from pbem.mail import tnef
from pbem.mail.bodies import Body, join, pair, unflow
from pbem.mail.bounces import Bounce, read_bounce
from pbem.mail.errors import UnreadableMail
from pbem.mail.headers import (
    read_address,
    read_message_id,
    read_parameter,
    read_subject,
    read_time,
    read_words,
)
from pbem.mail.markup import read_html
from pbem.mail.parts import MAX_MAIL, Budget, Part, children, past_limit, read_part
from pbem.mail.robots import Robot, robot_of
from pbem.mail.sniff import SNIFF_BYTES, as_saved, kind_of
from pbem.storage.encoding import decode

__all__ = ["MAX_ATTACHMENT", "MAX_MAIL", "Attachment", "Mail", "read_mail", "read_subject"]

MAX_ATTACHMENT = 2**20
_MAX_FORWARDS = 4
_MAX_ENCODED_TEXT = 16 * 2**20

# Text that mail programs attach by themselves, and documents in which people type.
_NO_ORDER = r"signature|pgp-keys|vcard|calendar|svg|rfc822-headers|disposition-notification"
_NO_ORDER_NAMES = (".vcf", ".ics", ".svg", ".p7s")
_DOCUMENT_NAMES = (".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf", ".msg", ".p7m", "winmail.dat")
_DOCUMENT_STARTS = (b"%PDF-", b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", tnef.SIGNATURE)
_PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a")


class Attachment(NamedTuple):
    name: str
    text: str


class Mail(NamedTuple):
    """A mail as read. All of it but `arrived` is the sender's word."""

    identity: str  # the same however the mail travelled or was stored
    message_id: str | None  # with angle brackets; safe in a header
    sender: str  # in lower case; "" if unreadable
    subject: str
    arrived: datetime | None  # in UTC, from the topmost Received header
    body: str  # lines end in "\n"; what HTML marks as old text starts with ">"
    attachments: list[Attachment]
    unread: list[str]  # attachments that might hold an order but could not be read
    forwarded: list["Mail"]
    robot: Robot | None
    bounce: Bounce | None
    in_reply_to: str | None
    versions: tuple[Body, ...] = ()  # of the text: the HTML first, and `body` last


def read_mail(raw: bytes) -> Mail:
    """Read a mail, and turn each of its parts into text.

    Raises UnreadableMail if it is past a limit or is no mail; broken headers are passed over.
    """
    if len(raw) > MAX_MAIL:
        raise past_limit("it is larger than 50 MB")
    budget = Budget()
    top = _top_part(raw, 0, budget)
    if not len(top.headers):
        raise UnreadableMail("This is not a mail: it has no headers. Save it again as .eml.")
    return _Reader(top, budget, 0).read()


def _top_part(raw: bytes, depth: int, budget: Budget) -> Part:
    raw = as_saved(raw)
    start = raw[:SNIFF_BYTES]
    return read_part(raw, len(start) - len(start.lstrip()), len(raw), depth, budget)


class _Reader:
    """One walk over one mail's parts."""

    def __init__(self, top: Part, budget: Budget, forwards: int) -> None:
        self._top = top
        self._budget = budget
        self._forwards = forwards
        self._bounce = robot_of(top.headers) == "bounce"  # what it encloses is our own
        self._digest = hashlib.sha256()
        self._status = ""
        self._returned = ""  # the start of what a bounce encloses
        self._attachments: list[Attachment] = []
        self._unread: list[str] = []
        self._forwarded: list[Mail] = []

    def read(self) -> Mail:
        headers = self._top.headers
        message_id = read_message_id(headers.get("message-id", ""))
        sender = read_address(headers.get("from", ""))
        subject = read_words(headers.get("subject", ""))
        written = read_time(headers.get("date", ""))
        self._digest.update(ascii((message_id, sender, subject, str(written))).encode())
        body = self._walk(self._top)
        robot = robot_of(headers, self._status)
        return Mail(
            identity=self._digest.hexdigest(),
            message_id=message_id,
            sender=sender,
            subject=subject,
            arrived=read_time(headers.get("received", "").rpartition(";")[2]),
            body=(body.twin or body).text,
            attachments=self._attachments,
            unread=self._unread,
            forwarded=self._forwarded,
            robot=robot,
            bounce=read_bounce(headers, self._status, body.text, self._returned)
            if robot == "bounce"
            else None,
            versions=(body, body.twin) if body.twin else (body,),
            in_reply_to=read_message_id(headers.get("in-reply-to", "")),
        )

    def _walk(self, part: Part) -> Body:
        """The sender's text in a part; whatever else is in it is collected on the way."""
        kind, name = part.type, part.name
        multipart = kind.startswith("multipart/")
        if multipart and (bodies := [self._walk(each) for each in children(part, self._budget)]):
            return pair(bodies) if kind == "multipart/alternative" else join(bodies)
        attached = name or part.headers.get_content_disposition() == "attachment"
        # A multipart without its boundary is read as the text that it probably is.
        if multipart or (kind in ("text/plain", "text/html") and not attached):
            return self._read_body(part)
        if kind.endswith("delivery-status"):
            self._status = part.content(SNIFF_BYTES).decode("latin-1").replace("\r", "")
            self._remember(self._status.encode())
        else:
            self._read_attachment(part, name or "attachment")
        return Body("")

    def _read_body(self, part: Part) -> Body:
        if part.end - part.start > _MAX_ENCODED_TEXT and part.type != "text/html":
            raise past_limit("it has more than 8 MB of text")
        data = part.content()
        if part.type == "text/html":  # pasted pictures can be most of it
            self._budget.spend("tags", data.count(b";base64,"))
            data = re.sub(rb";base64,[A-Za-z0-9+/=\r\n]*", b"", data)
        body = self._read_text(data, read_parameter(part.headers, "charset"), part.type)
        if part.type == "text/plain" and read_parameter(part.headers, "format").lower() == "flowed":
            body = Body(unflow(body.text, read_parameter(part.headers, "delsp").lower() == "yes"))
        return body._replace(text=body.text.strip("\n"))

    def _read_text(self, data: bytes, charset: str, kind: str) -> Body:
        self._budget.spend("text", len(data))
        self._budget.spend("lines", max(data.count(b"\n"), data.count(b"\r")))
        self._remember(data)
        if kind == "text/html" and not charset:
            declared = re.search(rb"<meta[^>]{0,200}charset=[\"']?([\w-]+)", data[:2000], re.I)
            charset = declared[1].decode() if declared else ""
        text = decode(data, charset)
        if kind != "text/html":
            return Body(text, wrapped=True)
        self._budget.spend("html", len(text))
        self._budget.spend("tags", text.count("<"))
        return read_html(text)

    def _read_attachment(self, part: Part, name: str) -> None:
        start = part.content(SNIFF_BYTES)
        is_mail = part.type in ("message/rfc822", "message/global") or kind_of(start) == "mail"
        if self._bounce:
            self._returned += start.decode("latin-1")
        if self._bounce or re.search(_NO_ORDER, part.type):
            self._remember(start[:1000].translate(None, b"\r\n>")[:500])
        elif is_mail:
            self._read_forwarded(part, name)
        elif start.startswith(tnef.SIGNATURE) and (files := tnef.unpack(part.content())):
            for title, data in files:
                self._read_file(read_words(title) or name, data, "", "")
        else:
            # Quoted-printable, the wordiest encoding, takes under four bytes for one.
            data = part.content(4 * MAX_ATTACHMENT) if _is_text(start) else start
            self._read_file(name, data, read_parameter(part.headers, "charset"), part.type)

    def _read_file(self, name: str, data: bytes, charset: str, kind: str) -> None:
        lower = name.lower()
        if lower.endswith(_NO_ORDER_NAMES):
            return
        textual = _is_text(data)
        if textual and len(data) <= MAX_ATTACHMENT:
            kind = "text/html" if lower.endswith((".htm", ".html")) else kind
            self._attachments.append(Attachment(name, self._read_text(data, charset, kind).text))
            return
        self._remember(name.encode() + data[:1000].translate(None, b"\r\n>")[:500])
        if textual or lower.endswith(_DOCUMENT_NAMES) or data.startswith(_DOCUMENT_STARTS):
            self._unread.append(name)

    def _read_forwarded(self, part: Part, name: str) -> None:
        if self._forwards == _MAX_FORWARDS:
            self._unread.append(name)
            return
        if part.encoding in ("base64", "quoted-printable"):
            self._budget.spend("searched", 3 * (part.end - part.start))
            top = _top_part(part.content(), part.depth + 1, self._budget)
        else:
            top = read_part(part.source, part.start, part.end, part.depth + 1, self._budget)
        mail = _Reader(top, self._budget, self._forwards + 1).read()
        self._remember(mail.identity.encode())
        self._forwarded.append(mail)

    def _remember(self, data: bytes) -> None:
        """Add content to the identity, less what line ends and an mbox's escapes change."""
        data = re.sub(rb"\n>+From ", b"\nFrom ", b"\n" + data.replace(b"\r\n", b"\n"))
        self._digest.update(hashlib.sha256(data.strip()).digest())


def _is_text(data: bytes) -> bool:
    if data.startswith(_DOCUMENT_STARTS + _PICTURE_STARTS):
        return False
    return not re.search(r"[\x00-\x08\x0e-\x12]", decode(data[: SNIFF_BYTES // 4])[:4096])
