"""Write a message that any server carries unchanged: 7-bit, with CRLF line ends."""

import base64
import binascii
import hashlib
import re
from collections.abc import Sequence
from datetime import datetime
from email.header import Header
from email.utils import format_datetime
from typing import NamedTuple
from urllib.parse import quote

from pbem.mail.headers import read_address, read_headers, read_message_id

_UNSENT = "X-Unsent: 1\n"
_MOST_REFERENCES = 20


class Letter(NamedTuple):
    """One message to one person. Identifiers may come with or without angle brackets."""

    sender: str  # "" makes a draft, for `with_sender` or a mail program to finish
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


def compose(letter: Letter) -> bytes:
    """The message's bytes, always the same for one letter. No field can add a header."""
    references = list(dict.fromkeys([*letter.references, letter.in_reply_to or ""]))
    del references[1:-_MOST_REFERENCES]
    head = (
        (_from(letter.sender, letter.sender_name) if letter.sender else _UNSENT)
        + f"To: {_token(letter.recipient)}\n"
        + f"Subject: {_words(letter.subject, 'Subject')}\n"
        + f"Date: {format_datetime(letter.date)}\n"
        + _identifiers("Message-ID", [letter.message_id])
        + _identifiers("In-Reply-To", [letter.in_reply_to or ""])
        + _identifiers("References", references)
        + f"Auto-Submitted: {'auto-replied' if letter.reply else 'auto-generated'}\n"
        + "X-Auto-Response-Suppress: All\n"
        + "MIME-Version: 1.0\n"
    )
    html = _text("html", letter.html)
    if letter.picture is not None:
        picture = "Content-ID: <board>\n" + _file(
            "board.png", "image/png", letter.picture, "inline"
        )
        html = _multipart('related; type="text/html"', [html, picture])
    body = _multipart("alternative", [_text("plain", letter.text), html])
    if letter.attachments:
        body = _multipart("mixed", [body, *(_file(*each) for each in letter.attachments)])
    return _wire(head + body)


def with_sender(raw: bytes, sender: str, name: str) -> bytes:
    """A composed message, from `sender` whoever it was from before, and no longer a draft."""
    head, body = re.split(rb"(?<=\n)(?=\r?\n)|\Z", raw, maxsplit=1)
    head = re.sub(rb"(?im)^(?:from|x-unsent):.*\n(?:[ \t].*\n)*", b"", head)
    return _wire(_from(sender, name)) + head + body


def recipient_of(raw: bytes) -> str:
    """The address that a message is to, in lower case; "" if it has none."""
    head = re.split(rb"\n\r?\n", raw, maxsplit=1)[0]
    return read_address(read_headers(head).get("to", ""))


def _wire(text: str) -> bytes:
    return text.replace("\n", "\r\n").encode("ascii")


def _token(text: str) -> str:
    return re.sub(r"[^!-~]", "", text)


def _one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())


def _words(text: str, header: str) -> str:
    text = _one_line(text)
    plain = text.isascii() and "=?" not in text and len(text) < 900
    return text if plain else Header(text, "utf-8", 76, header).encode()


def _from(address: str, name: str) -> str:
    shown = _words(name, "From")
    if not shown.startswith("=?"):
        shown = '"' + re.sub(r'(["\\])', r"\\\1", shown) + '"'
    return f"From: {shown} <{_token(address)}>\n" if name else f"From: {_token(address)}\n"


def _identifiers(header: str, identifiers: Sequence[str]) -> str:
    found = (read_message_id(f"<{_token(each).strip('<>')}>") for each in identifiers)
    value = "\n ".join(filter(None, found))
    return f"{header}: {value}\n" if value else ""


def _text(subtype: str, text: str) -> str:
    data = re.sub(r"\r\n?", "\n", text).encode(errors="replace")
    encoding = "7bit"
    if re.search(rb"[^\t\n -~]", data) or max(map(len, data.split(b"\n"))) > 900:
        data, encoding = binascii.b2a_qp(data), "quoted-printable"
    return (
        f"Content-Type: text/{subtype}; charset=utf-8\n"
        f"Content-Transfer-Encoding: {encoding}\n\n{data.decode('ascii')}"
    )


def _file(name: str, kind: str, data: bytes, disposition: str = "attachment") -> str:
    name = _one_line(name)
    simple = re.fullmatch(r"[\w .+-]+", name, re.ASCII)
    parameter = f'filename="{name}"' if simple else f"filename*=utf-8''{quote(name, safe='')}"
    return (
        f"Content-Type: {_token(kind)}\n"
        f"Content-Disposition: {disposition}; {parameter}\n"
        f"Content-Transfer-Encoding: base64\n\n{base64.encodebytes(data).decode()}"
    )


def _multipart(subtype: str, parts: list[str]) -> str:
    # No content can hold its own hash.
    boundary = "=_" + hashlib.sha256("".join(parts).encode()).hexdigest()[:24]
    inside = "".join(f"--{boundary}\n{part}\n" for part in parts)
    return f'Content-Type: multipart/{subtype};\n boundary="{boundary}"\n\n{inside}--{boundary}--\n'
