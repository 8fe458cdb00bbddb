"""Bytes to text, whatever program saved them."""

from codecs import BOM_UTF8
from math import inf

from charset_normalizer import from_bytes
from charset_normalizer.utils import iana_name

_NARROW = ["utf_8", "cp1252", "latin_1"]  # in order of trust; any bytes are Latin-1
_WIDE = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
_MARKED = ["utf_16", "utf_32"]  # tried only after their byte order mark, which settles it
# These labels are often a mail program's default, and say nothing of the text.
_DEFAULT_LABELS = {"ascii", "utf_7", *_NARROW, *_WIDE, *_MARKED}


def decode(raw: bytes, charset: str | None = None) -> str:
    """The text in `raw`, which a mail may have labelled with a `charset`.

    Never raises. Lines end in `\\n`; no byte order mark or trailing Ctrl-Z remains.
    """
    label = iana_name(charset or "ascii", strict=False)
    declared = [] if label in _DEFAULT_LABELS else [label]
    # By looks alone, the library takes some UTF-8 and even ASCII for UTF-16 or cp1252, which would
    # break a signature. So looks decide only for bytes that are full of zeros, as UTF-16 is.
    trusted = declared + _NARROW if raw.count(0) <= len(raw) // 8 else []
    readings = from_bytes(
        raw.removeprefix(BOM_UTF8),
        cp_isolation=_MARKED + (trusted or [*_WIDE, "latin_1"]),
        # ISO-2022-JP has seven bits, so the search would stop at UTF-8.
        cp_exclusion=["utf_8"] if declared and raw.isascii() else [],
        threshold=inf,
        language_threshold=inf,
        preemptive_behaviour=False,
    )
    fitting = (each for name in trusted for each in readings if name in each.could_be_from_charset)
    text = str(next(fitting, readings.best())).replace("\ufeff", "")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\x1a" not in text:
        return text  # with an emoji in it, each copy of a large file takes four times its size
    body = text.rstrip("\x1a\n")
    return body + text[len(body) :].replace("\x1a", "")
