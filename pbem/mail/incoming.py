"""Read a mail: who sent it, what they wrote, and what they attached."""

import hashlib
import re
import struct
from datetime import datetime
from typing import NamedTuple

from pbem.engine.language import tr
from pbem.mail.bodies import Body, join, pair, read_html, unflow
from pbem.mail.failures import UnreadableMail
from pbem.mail.mime import (
    MAX_MAIL,
    Budget,
    MimePart,
    parse_mail,
    past_limit,
    read_address,
    read_message_id,
    read_parameter,
    read_text,
    read_time,
    read_words,
)
from pbem.mail.robots import Bounce, Robot, read_bounce, robot_of
from pbem.mail.sniff import SNIFF_BYTES, kind_of

MAX_ATTACHMENT = 2**20
_MAX_FORWARDS = 4

# Outlook's winmail.dat, by [MS-OXTNEF].
_WINMAIL = b"\x78\x9f\x3e\x22"
_ATTRIBUTE = struct.Struct("<BII")  # level, identifier, length; then the data and a checksum
_NEW_FILE, _TITLE, _DATA = 0x9002, 0x8010, 0x800F
_MOST_ATTRIBUTES = 1000

# Text that mail programs attach by themselves, and documents in which people type.
_NO_ORDER = r"signature|pgp-keys|vcard|calendar|svg|rfc822-headers|disposition-notification"
_NO_ORDER_NAMES = (".vcf", ".ics", ".svg", ".p7s")
_DOCUMENT_NAMES = (".doc", ".docx", ".odt", ".pages", ".pdf", ".rtf", ".msg", ".p7m", "winmail.dat")
_DOCUMENT_STARTS = (b"%PDF-", b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", _WINMAIL)
_PICTURE_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a")


class Attachment(NamedTuple):
    name: str
    text: str


class Mail(NamedTuple):
    """A mail as read. All of it but `arrived` is the sender's word."""

    identity: str  # the same however the mail travelled or was stored
    message_id: str | None  # with angle brackets; safe in a header
    sender: str  # in lower case; "" if unreadable
    sender_name: str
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
    top = parse_mail(raw, budget)
    if not top.keys():
        raise UnreadableMail(tr("This is not a mail: it has no headers. Save it again as .eml."))
    return _MailReader(top, budget, 0).read()


class _MailReader:
    """One walk over one mail's parts."""

    def __init__(self, top: MimePart, budget: Budget, forwards: int) -> None:
        self._top = top
        self._budget = budget
        self._forwards = forwards
        self._bounce = robot_of(top) == "bounce"  # what it encloses is our own
        self._digest = hashlib.sha256()
        self._status = ""
        self._returned = ""  # the start of what a bounce encloses
        self._attachments: list[Attachment] = []
        self._unread: list[str] = []
        self._forwarded: list[Mail] = []

    def read(self) -> Mail:
        headers = self._top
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
            sender_name=read_words(headers.get("from", "").rpartition("<")[0]),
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

    def _walk(self, part: MimePart) -> Body:
        """The sender's text in a part; whatever else is in it is collected on the way."""
        kind, name = part.get_content_type(), part.name()
        if bodies := [self._walk(each) for each in part.children()]:
            return pair(bodies) if kind == "multipart/alternative" else join(bodies)
        attached = name or part.get_content_disposition() == "attachment"
        # A multipart without its boundary is read as the text that it probably is.
        if kind.startswith("multipart/") or (kind in ("text/plain", "text/html") and not attached):
            return self._read_body(part, kind)
        if kind.endswith("delivery-status"):
            self._status = part.content()[:SNIFF_BYTES].decode("latin-1").replace("\r", "")
            self._remember(self._status.encode())
        else:
            self._read_attachment(part, kind, name or "attachment")
        return Body("")

    def _read_body(self, part: MimePart, kind: str) -> Body:
        data = part.content()
        if kind == "text/html":  # pasted pictures can be most of it
            self._budget.spend("tags", data.count(b";base64,"))
            data = re.sub(rb";base64,[A-Za-z0-9+/=\r\n]*", b"", data)
        body = self._read_text(data, read_parameter(part, "charset"), kind)
        if kind == "text/plain" and read_parameter(part, "format").lower() == "flowed":
            body = Body(unflow(body.text, read_parameter(part, "delsp").lower() == "yes"))
        return body._replace(text=body.text.strip("\n"))

    def _read_text(self, data: bytes, charset: str, kind: str) -> Body:
        self._budget.spend("text", len(data))
        self._budget.spend("lines", max(data.count(b"\n"), data.count(b"\r")))
        self._remember(data)
        text = read_text(data, charset)
        if kind != "text/html":
            return Body(text, wrapped=True)
        self._budget.spend("html", len(text))
        self._budget.spend("tags", text.count("<"))
        return read_html(text)

    def _read_attachment(self, part: MimePart, kind: str, name: str) -> None:
        data = part.content()
        if self._bounce:
            self._returned += data[:SNIFF_BYTES].decode("latin-1")
        if self._bounce or re.search(_NO_ORDER, kind):
            self._remember(data[:1000].translate(None, b"\r\n>")[:500])
        elif kind in ("enclosed/rfc822", "enclosed/global") or kind_of(data) == "mail":
            self._read_forwarded(data, name)
        elif data.startswith(_WINMAIL) and (files := _unpack_winmail(data)):
            for title, content in files:
                self._read_file(read_words(title) or name, content, "", "")
        else:
            self._read_file(name, data, read_parameter(part, "charset"), kind)

    def _read_file(self, name: str, data: bytes, charset: str, kind: str) -> None:
        lower = name.lower()
        if lower.endswith(_NO_ORDER_NAMES):
            return
        textual = _is_text(data, charset)
        if textual and len(data) <= MAX_ATTACHMENT:
            kind = "text/html" if lower.endswith((".htm", ".html")) else kind
            self._attachments.append(Attachment(name, self._read_text(data, charset, kind).text))
            return
        self._remember(name.encode() + data[:1000].translate(None, b"\r\n>")[:500])
        if textual or lower.endswith(_DOCUMENT_NAMES) or data.startswith(_DOCUMENT_STARTS):
            self._unread.append(name)

    def _read_forwarded(self, raw: bytes, name: str) -> None:
        if self._forwards == _MAX_FORWARDS:
            self._unread.append(name)
            return
        mail = _MailReader(parse_mail(raw, self._budget), self._budget, self._forwards + 1).read()
        self._remember(mail.identity.encode())
        self._forwarded.append(mail)

    def _remember(self, data: bytes) -> None:
        """Add content to the identity, less what line ends and an mbox's escapes change."""
        data = re.sub(rb"\n>+From ", b"\nFrom ", b"\n" + data.replace(b"\r\n", b"\n"))
        self._digest.update(hashlib.sha256(data.strip()).digest())


def _is_text(data: bytes, charset: str) -> bool:
    if data.startswith(_DOCUMENT_STARTS + _PICTURE_STARTS):
        return False
    return not re.search(r"[\x00-\x08\x0e-\x12]", read_text(data[:4096], charset))


def _unpack_winmail(data: bytes) -> list[tuple[str, bytes]]:
    """The name and content of each attached file; none if the data is damaged."""
    files: list[dict[int, bytes]] = []
    at = len(_WINMAIL) + 2
    for _ in range(_MOST_ATTRIBUTES):
        if at + _ATTRIBUTE.size > len(data):
            break
        _level, identifier, length = _ATTRIBUTE.unpack_from(data, at)
        start = at + _ATTRIBUTE.size
        at = start + length + 2
        if at > len(data):
            return []
        attribute = identifier & 0xFFFF
        if attribute == _NEW_FILE:
            files.append({})
        elif files and attribute in (_TITLE, _DATA):
            files[-1][attribute] = data[start : start + length]
    return [
        (file.get(_TITLE, b"")[:200].rstrip(b"\0").decode("cp1252", "replace"), file[_DATA])
        for file in files
        if _DATA in file
    ]
