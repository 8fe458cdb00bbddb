"""A key is one seed, from which come a signing key, a decryption key and derived secrets."""

import base64
import binascii
import os
import re
import sys
from functools import cached_property, lru_cache

from pbem.engine.language import tr
from pbem.seals.canonical import SealError, digest, from_base64, labelled, to_base64

if sys.platform == "emscripten":
    from pbem.seals import browser_primitives as primitives
else:
    from pbem.seals import primitives

_PUBLIC = "pbem1"
SECRET = "PBEM-SECRET-KEY-1"
_MOST_KEYS = 10
_PRIME = 2**255 - 19
_ORDER_EIGHT = 2707385501144840649318225287225658788936804267575313519463743609750303402022
# The y of each Ed25519 point of small order. Under such a key anyone can sign anything.
_SMALL_ORDER = {0, 1, _PRIME - 1, _ORDER_EIGHT, _PRIME - _ORDER_EIGHT}


class PublicKey:
    """`pbem1` and the base32 of an Ed25519 key and an X25519 key. Raises `SealError`."""

    def __init__(self, text: str) -> None:
        raw = _from_base32(text.removeprefix(_PUBLIC))
        if len(raw) != 64 or text != _PUBLIC + _to_base32(raw):
            raise SealError(tr("it holds a damaged public key"))
        y = int.from_bytes(raw[:32], "little") % 2**255
        self._signing, self.receiving = raw[:32], raw[32:]
        if y >= _PRIME or y in _SMALL_ORDER or not primitives.agrees_on_a_secret(self.receiving):
            raise SealError(tr("it holds a public key of small order, which anyone could use"))

    def signed(self, label: str, data: object, signature: str) -> bool:
        try:
            raw = from_base64(signature)
        except SealError:
            return False
        return primitives.is_signed(self._signing, labelled(label, data), raw)


def encrypt(receiving: bytes, plain: bytes, context: bytes, least_bytes: int) -> bytes:
    """A box for an X25519 key. The text is padded with spaces to a power of two."""
    padded = plain.ljust(max(least_bytes, 1 << (len(plain) - 1).bit_length()))
    return primitives.encrypt(receiving, padded, context)


@lru_cache(maxsize=64)
def public_key(text: str) -> PublicKey:
    return PublicKey(text)


def fingerprint(public: str) -> str:
    """Short enough to read out on the telephone."""
    short = digest("fingerprint", public)
    return "-".join(short[start : start + 4] for start in range(0, 20, 4))


class Key:
    def __init__(self, seed: bytes | None = None) -> None:
        self._seed = seed or os.urandom(32)
        self._signing = self.derive("signing-key", None)
        self._receiving = self.derive("receiving-key", None)

    @classmethod
    def from_text(cls, text: str) -> "Key":
        found = re.search(rf"^\s*{SECRET}\s+([A-Za-z2-7]{{52}})\s*$", text, re.MULTILINE)
        if not found:
            raise SealError(f"it has no whole line that begins with {SECRET}")
        return cls(_from_base32(found[1]))

    def to_text(self) -> str:
        return (
            "# A secret key for pbem. Back it up, and show it to nobody.\n"
            f"# public: {self.public}\n"
            f"{SECRET} {_to_base32(self._seed)}\n"
        )

    @cached_property
    def public(self) -> str:
        return _PUBLIC + _to_base32(primitives.public_halves(self._signing, self._receiving))

    def derive(self, label: str, data: object) -> bytes:
        """32 bytes that only this key's holder can work out from `data`."""
        return primitives.derive(self._seed, labelled(label, data))

    def tag(self, label: str, data: object, length: int) -> str:
        """A keyed hash in letters and digits."""
        return _to_base32(self.derive(label, data))[:length]

    def sign(self, label: str, data: object) -> str:
        return to_base64(primitives.sign(self._signing, labelled(label, data)))

    def decrypt(self, box: bytes, context: bytes) -> bytes:
        plain = primitives.decrypt(self._receiving, box, context)
        if plain is None:
            raise SealError(tr("it was not encrypted to this game's moderator"))
        return plain


def keys_in(text: str) -> list[Key]:
    """The secret keys that a text gives away, however their lines were wrapped or quoted."""
    seeds = re.findall(rf"{SECRET}[\s>]*([A-Za-z2-7]{{52}})", text)
    return [Key(_from_base32(seed)) for seed in seeds[:_MOST_KEYS]]


def _to_base32(raw: bytes) -> str:
    return base64.b32encode(raw).decode("ascii").rstrip("=").lower()


def _from_base32(text: str) -> bytes:
    try:
        return base64.b32decode(text + "=" * (-len(text) % 8), casefold=True)
    except (binascii.Error, ValueError):
        raise SealError(tr("it holds a damaged key")) from None
