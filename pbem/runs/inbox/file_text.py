"""The text of a file that should hold an order, whatever program saved it."""

import re

from pbem.engine import Unreadable
from pbem.engine.language import later, tr
from pbem.storage.files import decode

LARGEST_ORDER = 1_000_000
_MOST_TAGS = 20_000
_ALONE = later("Send the order alone, as plain text.")
_NOT_TEXT = (b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")


def file_text(raw: bytes) -> str:
    """Raises `Unreadable`."""
    if len(raw) > LARGEST_ORDER:
        reason = tr("The file is past the limit of 1 MB for an order.")
        raise Unreadable(reason, tr(_ALONE), discreet=True)
    text = decode(raw)
    if text.startswith("{\\rtf"):
        from striprtf.striprtf import rtf_to_text

        return str(rtf_to_text(text, errors="replace"))
    if raw.startswith(_NOT_TEXT) or "\0" in text:
        legal = tr("Save the order as plain text, or paste it into a mail.")
        raise Unreadable(tr("This is a document or a picture, not text."), legal, discreet=True)
    if re.search(r"(?i)<(html|div|p|pre|br)\s?/?>|<!doctype html", text) and (
        text.lstrip().startswith("<") or "PBEM ORDER" in text
    ):
        if text.count("<") > _MOST_TAGS:
            reason = tr("The page is past the limit of {limit:,} HTML tags.", limit=_MOST_TAGS)
            raise Unreadable(reason, tr(_ALONE), discreet=True)
        from pbem.mail.bodies import html_to_text

        return html_to_text(text)
    return text
