"""Tell mail from other files by content. Every run uses this, so it avoids `email`."""

import re
from typing import Literal

SNIFF_BYTES = 64 * 1024

# Only programs write these; people may type the others above an order, as a title.
_MACHINE = frozenset(
    {"received", "return-path", "delivered-to", "message-id", "mime-version", "content-type"}
    | {"content-transfer-encoding", "dkim-signature", "in-reply-to", "references"}
    | {"auto-submitted", "authentication-results", "arc-seal", "user-agent"}
)
_HUMAN = frozenset({"from", "to", "cc", "bcc", "subject", "date", "reply-to", "sender"})


def kind_of(start: bytes) -> Literal["mail", "mbox"] | None:
    """What a file is, given its first 64 KB; None for anything but a mail or an mbox."""
    text = as_saved(start[:SNIFF_BYTES]).decode("latin-1").replace("\r\n", "\n").lstrip()
    lines = text.partition("\n\n")[0].split("\n")
    if re.match(r"From(?: (?! *:)|$)", lines[0]):
        return "mbox" if _are_headers(lines[1:]) else None
    return "mail" if _are_headers(lines) else None


def as_saved(raw: bytes) -> bytes:
    """Undo what saving did to a mail: a byte order mark, UTF-16, or lone carriage returns."""
    if raw.startswith((b"\xff\xfe", b"\xfe\xff")):
        raw = raw.decode("utf-16", "replace").encode()
    raw = raw.removeprefix(b"\xef\xbb\xbf")
    return raw if b"\n" in raw[:SNIFF_BYTES] else raw.replace(b"\r", b"\n")


def _are_headers(lines: list[str]) -> bool:
    fields = [re.match(r"([!-9;-~]+)[ \t]*:(.*)", line) for line in lines]
    if not fields or not fields[0]:
        return False
    values = {field[1].lower(): field[2] for field in fields if field}
    known = values.keys() & (_MACHINE | _HUMAN)
    if known & _MACHINE:
        return len(known) > 1
    return (
        len(known) > 1
        and "@" in values.get("from", "") + values.get("to", "")
        and all(name in known or name.startswith("x-") for name in values)
    )
