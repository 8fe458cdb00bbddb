"""Read headers without ever raising: `email`'s strict parser fails on many real ones."""

import binascii
import re
from datetime import UTC, datetime
from email.message import Message
from email.utils import parsedate_to_datetime
from urllib.parse import unquote_to_bytes

from pbem.mail.address import is_address
from pbem.storage.encoding import decode

_LONGEST_VALUE = 2000
_FIELD = re.compile(r"^([!-9;-~]+)[ \t]*:(.*(?:\n[ \t].*)*)", re.MULTILINE)
_WORD = r"=\?([^?\s]{1,40})\?([bBqQ])\?([^?]*)\?="


def read_headers(block: bytes) -> Message:
    """The fields of a header block, unfolded. Lines that are no field are passed over."""
    headers = Message()
    for name, value in _FIELD.findall(block.decode("latin-1")):
        data = value[:_LONGEST_VALUE].encode("latin-1")
        headers.set_raw(name, " ".join((data.decode() if data.isascii() else decode(data)).split()))
    return headers


def read_words(value: str) -> str:
    """A header's text as one printable line, with RFC 2047 words decoded."""
    text = re.sub(rf"{_WORD}(?:\s*{_WORD})*", _read_run, value)
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())


def read_subject(header_bytes: bytes) -> str:
    """The decoded subject in a block of headers, or "" if there is none."""
    return read_words(read_headers(header_bytes).get("subject", ""))


def read_address(value: str) -> str:
    """The first address in a header, in lower case, or "" if there is none."""
    bare = re.sub(r'"[^"]*"|\([^()]*\)', " ", value)
    candidates: list[str] = re.findall(r"<([^<>]*)>", bare) or re.split(r"[\s,;:]+", bare)
    return next((each.strip().lower() for each in candidates if is_address(each.strip())), "")


def read_message_id(value: str) -> str | None:
    """The first well-formed identifier in a header, with its angle brackets."""
    found = re.search(r"<[!-;=?-~]{1,900}>", value)
    return found[0] if found else None


def read_time(value: str) -> datetime | None:
    """A date in UTC, which is also assumed where no zone is given."""
    try:
        time = parsedate_to_datetime(value.strip())
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError, IndexError):
        return None


def read_parameter(headers: Message, name: str, header: str = "content-type") -> str:
    """A parameter such as `charset`, with RFC 2231 pieces joined; "" if it is absent."""
    pattern = rf'[;\s]{name}(\*\d{{1,3}})?(\*)? ?= ?(?:"((?:[^"\\]|\\.)*)"|([^;]*))'
    pieces = re.findall(pattern, headers.get(header, ""), re.IGNORECASE)
    extended = [piece for piece in pieces if piece[0] or piece[1]]
    pieces = sorted(extended, key=lambda piece: int(piece[0][1:] or 0)) or pieces[:1]
    value = "".join(re.sub(r"\\(.)", r"\1", quoted) or bare.strip() for *_, quoted, bare in pieces)
    if pieces and pieces[0][1] and value.count("'") >= 2:
        charset, _, escaped = value.split("'", 2)
        return decode(unquote_to_bytes(escaped), charset)
    return value


def from_base64(data: bytes) -> bytes:
    """Decode what there is, whatever the padding and stray characters."""
    try:
        return binascii.a2b_base64(data + b"==")
    except binascii.Error:  # cut off one character into a group
        return binascii.a2b_base64(data + b"A==")[:-1]


def _read_run(run: re.Match[str]) -> str:
    # Neighbouring words are joined before decoding: some programs split a character.
    groups: list[tuple[str, bytes]] = []
    for charset, encoding, text in re.findall(_WORD, run[0]):
        data = text.encode()
        data = from_base64(data) if encoding in "bB" else binascii.a2b_qp(data, header=True)
        if groups and groups[-1][0] == charset:
            data = groups.pop()[1] + data
        groups.append((charset, data))
    return "".join(decode(data, charset.partition("*")[0]) for charset, data in groups)
