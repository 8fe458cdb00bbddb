"""Write a message that any server carries unchanged: 7-bit, with CRLF line ends."""

import hashlib
import re
from collections.abc import Sequence
from datetime import datetime
from email.header import Header
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, quote
from functools import lru_cache
from typing import NamedTuple

from pbem.mail.mime import one_line, read_address, read_headers, read_message_id

_MOST_REFERENCES = 20


class _CachedHeaders(HeaderRegistry):
    """`email` makes a class for each header that it parses, and parses the same ones often."""

    __getitem__ = lru_cache(HeaderRegistry.__getitem__)
    __call__ = lru_cache(HeaderRegistry.__call__)


_POLICY = SMTP.clone(cte_type="7bit", refold_source="none", header_factory=_CachedHeaders())


class Letter(NamedTuple):
    """One message to one person. Identifiers may come with or without angle brackets."""

    sender: str  # "" makes a draft, for `addressed` or a mail program to finish
    sender_name: str
    recipient: str
    subject: str
    text: str
    html: str
    message_id: str
    date: datetime
    references: Sequence[str] = ()
    in_reply_to: str | None = None
    reply: bool = False  # an answer to a mail, rather than a report or a reminder
    attachments: Sequence[tuple[str, str, bytes]] = ()  # name, MIME type, data
    picture: bytes | None = None  # a PNG, which the HTML shows as cid:board
    reply_to: str = ""  # who gets a reply, if not the sender


def compose(letter: Letter) -> bytes:
    """The message's bytes, always the same for one letter. No field can add a header."""
    message = EmailMessage(_POLICY)
    # Raw, since `email` would decode an encoded word in a value, even into a line break.
    for name, value in _headers(letter).items():
        if value:
            message.set_raw(name, value)
    text, html = (part.encode(errors="replace").decode() for part in (letter.text, letter.html))
    # RFC 2045 wants a Content-ID unique, and some programs show an earlier picture of that name.
    unique = hashlib.sha256(letter.message_id.encode() + (letter.picture or b"")).hexdigest()
    picture_id = f"board.{unique[:24]}@pbem.invalid"
    html = html.replace('<img src="cid:board"', f'<img src="cid:{picture_id}"')
    message.set_content(text, cte=_transfer_encoding(text))
    message.add_alternative(html, "html", cte=_transfer_encoding(html))
    if letter.picture is not None:
        *_, page = message.iter_parts()
        page.add_related(
            letter.picture,
            "image",
            "png",
            disposition="inline",
            filename="board.png",
            cid=f"<{picture_id}>",
        )
        page.set_param("type", "text/html")
    for name, kind, data in letter.attachments:
        maintype, _, subtype = re.sub(r"[^\w.+/-]", "", kind).partition("/")
        message.add_attachment(data, maintype, subtype, filename=one_line(name).replace("=?", ""))
    # `email` would draw boundaries at random. No text can hold its own hash.
    digest = hashlib.sha256((text + html).encode()).hexdigest()[:24]
    for number, part in enumerate(message.walk()):
        if part.is_multipart():
            part.set_boundary(f"=_{number}{digest}")
    return message.as_string().encode("ascii")  # quicker than `as_bytes`, which encodes each line


def addressed(raw: bytes, sender: str, name: str, recipient: str) -> bytes:
    """A composed message with this sender and recipient, and no longer a draft."""
    head, body = re.split(rb"(?<=\n)(?=\r?\n)|\Z", raw, maxsplit=1)
    head = re.sub(rb"(?im)^(?:from|to|x-unsent):.*\n(?:[ \t].*\n)*", b"", head)
    ends = {"From": _from(sender, name), "To": _token(recipient)}
    return b"".join(_POLICY.fold_binary(*header) for header in ends.items()) + head + body


def text_only(raw: bytes) -> bytes:
    """A composed message with its own headers and its plain text, and nothing else."""
    plain = re.search(rb"(?s)\nContent-Type: text/plain.*?(?=\r?\n--=_[0-9a-f]{25}|\Z)", raw)
    return raw.partition(b"\nContent-Type:")[0] + plain[0] if plain else raw


def recipient_of(raw: bytes) -> str:
    """The address that a message is to, in lower case; "" if it has none."""
    head = re.split(rb"\n\r?\n", raw, maxsplit=1)[0]
    return read_address(read_headers(head).get("to", ""))


def _headers(letter: Letter) -> dict[str, str]:
    references = list(dict.fromkeys([*letter.references, letter.in_reply_to or ""]))
    del references[1:-_MOST_REFERENCES]
    return {
        "From": _from(letter.sender, letter.sender_name) if letter.sender else "",
        "X-Unsent": "" if letter.sender else "1",
        "To": _token(letter.recipient),
        "Reply-To": _token(letter.reply_to),
        "Subject": _words(letter.subject, "Subject"),
        "Date": format_datetime(letter.date),
        "Message-ID": _identifiers([letter.message_id]),
        "In-Reply-To": _identifiers([letter.in_reply_to or ""]),
        "References": _identifiers(references),
        "Auto-Submitted": "auto-replied" if letter.reply else "auto-generated",
        "X-Auto-Response-Suppress": "All",
    }


def _token(text: str) -> str:
    return re.sub(r"[^!-~]", "", text)


def _words(text: str, header: str) -> str:
    text = one_line(text)
    plain = text.isascii() and "=?" not in text and len(text) < 900
    return text if plain else Header(text, "utf-8", 76, header).encode()


def _from(address: str, name: str) -> str:
    shown = _words(name, "From")
    if not shown.startswith("=?"):
        shown = f'"{quote(shown)}"'
    return f"{shown} <{_token(address)}>" if name else _token(address)


def _identifiers(identifiers: Sequence[str]) -> str:
    found = (read_message_id(f"<{_token(each).strip('<>')}>") for each in identifiers)
    return "\n ".join(filter(None, found))


def _transfer_encoding(text: str) -> str:
    """Never base64, which `email` might choose: a letter in the outbox stays readable."""
    plain = not re.search(r"[^\t\r\n -~]", text) and max(map(len, text.split("\n"))) <= 900
    return "7bit" if plain else "quoted-printable"
