"""One encoding for all that is hashed or signed, each kind behind its own label."""

import base64
import binascii
import hashlib
import json

from pbem.engine.language import retold, tr

_ENCODER = json.JSONEncoder(sort_keys=True, separators=(",", ":"), allow_nan=False)


class SealError(Exception):
    """A key, block or signature that is not what it claims. The text never shows a secret."""

    def __str__(self) -> str:
        return retold(self.args[0])


def canonical(data: object) -> bytes:
    """JSON in ASCII, with sorted keys and no spaces."""
    return _ENCODER.encode(data).encode("ascii")


def labelled(label: str, data: object) -> bytes:
    return f"pbem/1/{label}\n".encode("ascii") + canonical(data)


def digest(label: str, data: object) -> str:
    return hashlib.sha256(labelled(label, data)).hexdigest()


def to_base64(raw: bytes) -> str:
    return base64.b64encode(raw).decode("ascii").rstrip("=")


def from_base64(text: str) -> bytes:
    """Only the one spelling that `to_base64` gives, so that nothing signed has a twin."""
    try:
        raw = base64.b64decode(text + "=" * (-len(text) % 4), validate=True)
    except (binascii.Error, ValueError):
        raise SealError(tr("it is damaged")) from None
    if to_base64(raw) != text:
        raise SealError(tr("it is damaged"))
    return raw
