"""Sealed orders, blind ones with their openings, and joins: making, checking and opening them."""

import hashlib
import json
import os
import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict, cast

from pbem.engine import Choice, Json
from pbem.engine.language import tr
from pbem.seals.canonical import SealError, canonical, digest, from_base64, labelled, to_base64
from pbem.seals.keys import Key, encrypt, public_key

VERSION = 1
MOST_CHOICES = 64
MOST_BYTES = 65536
# A whole round's order fits these, so such orders all look alike.
_LEAST_BYTES = 1024
# The page's order has to fit a `mailto:`.
PAGE_BYTES = 512
# Any bid or disk fits this, so they all look alike; and a link or a button has to carry the box.
ONE_CHOICE_BYTES = 128
_COMMITMENTS_AT_A_TIME = 8
_DEEPEST = 32
_HASH = "[0-9a-f]{64}"
_BASE64 = "[A-Za-z0-9+/]"
_SALT = f"{_BASE64}{{22}}"
# A header goes into the game file as it is, so nothing may pass here that the file cannot hold.
_FORMS = {
    "game": _HASH,
    "player": r"[^\x00-\x20\ud800-\udfff]{1,60}",
    "head": _HASH,
    "time": r"[0-9]{4}(-[0-9]{2}){2}T[0-9]{2}(:[0-9]{2}){2}(\.[0-9]{1,6})?Z",
    "by": "plain|bot|stand-in",
    "key": "pbem1[a-z2-7]{103}",
    "value": _HASH,
    "opens": "[0-9a-f]{24}",
}
# Whose choices the referee sealed, where no player's key did.
By = Literal["plain", "bot", "stand-in", "fallback"]


class About(TypedDict):
    """Whose order or join it is, and for which `head` of which game. A join has no `by`."""

    game: str
    player: str
    head: str
    by: NotRequired[By]
    time: str


class BlindQuestion(TypedDict):
    """What a blind order answers. `seats` are all who are asked, in the order of the asking."""

    round: int
    key: str
    seats: list[str]


class OrderHeader(About):
    """A blind order has `question`, and its opening has `opens`: that order's id."""

    version: int
    question: NotRequired[BlindQuestion]
    opens: NotRequired[str]
    commitments: list[str]


class JoinHeader(About):
    version: int
    key: str
    value: str


class Stub(TypedDict):
    """An envelope as the record keeps it, to check its signature: `box` is the box's hash."""

    header: OrderHeader
    box: str
    signature: str


class Sealed(NamedTuple):
    """One choice inside an envelope."""

    round: int
    key: str
    value: Json
    part: str
    salt: str

    def commitment(self, game: str, player: str) -> str:
        covered = {"game": game, "player": player, **self._asdict()}
        return to_base64(bytes.fromhex(digest("commitment", covered)))


class Envelope(NamedTuple):
    """A sealed order. `box` is the ciphertext in base64."""

    header: OrderHeader
    box: str
    signature: str

    @property
    def id(self) -> str:
        return order_id(self.header)

    def stub(self) -> Stub:
        return {"header": self.header, "box": _box_hash(self.box), "signature": self.signature}

    def open(self, key: Key) -> list[Sealed]:
        """The choices, each checked against a commitment of the header."""
        items = read_json(key.decrypt(from_base64(self.box), _context(self.header)))
        shape = [int, str, object, str, str]
        if not isinstance(items, list) or not all(_fits(item, shape) for item in items):
            raise SealError(tr("what it holds is not a list of choices"))
        choices = [Sealed(*item) for item in items]
        if not all(_is(_SALT, choice.salt) for choice in choices):
            raise SealError(tr("a salt in it is not 16 bytes in base64"))
        made = {choice.commitment(self.header["game"], self.header["player"]) for choice in choices}
        if len(made) < len(choices) or not made <= set(self.header["commitments"]):
            raise SealError(tr("its choices do not match its commitments"))
        return choices


class Join(NamedTuple):
    """A player's key and random value, signed with that key."""

    header: JoinHeader
    signature: str

    def is_signed(self) -> bool:
        return public_key(self.header["key"]).signed("join", self.header, self.signature)


def seal(
    key: Key,
    moderator: str,
    about: About,
    choices: Sequence[tuple[int, str, Json, str]],
    least_bytes: int = _LEAST_BYTES,
) -> Envelope:
    """Commit to `(round, key, value, part)` choices, encrypt them to the moderator, and sign."""
    check_size(choices)
    sealed = [salted(choice) for choice in choices]
    commitments = [choice.commitment(about["game"], about["player"]) for choice in sealed]
    if not any(choice.round for choice in sealed):  # talk and absences, which are public at once
        return enclose(key, moderator, header_for(about, commitments), sealed, ONE_CHOICE_BYTES)
    # Decoys, sorting and padding hide how many choices there are, and which is which.
    # A bot is known to answer one question at a time.
    decoys = 0 if about.get("by") in ("bot", "fallback") else -len(sealed) % _COMMITMENTS_AT_A_TIME
    commitments += [to_base64(os.urandom(32)) for _ in range(decoys)]
    return enclose(key, moderator, header_for(about, commitments), sealed, least_bytes)


def seal_blind(key: Key, about: About, question: BlindQuestion, choice: Choice) -> Envelope:
    """Commit to one choice, encrypt it to the player's own key, and sign."""
    sealed = salted(choice)
    header = header_for(about, [sealed.commitment(about["game"], about["player"])])
    header["question"] = question
    return enclose(key, key.public, header, [sealed], ONE_CHOICE_BYTES)


def seal_opening(
    key: Key, moderator: str, about: About, order: Envelope, sealed: Sealed
) -> Envelope:
    """Encrypt a blind order's choice to the moderator. `about` has the `commit` entry as head."""
    header = header_for(about, order.header["commitments"])
    header["opens"] = order.id
    return enclose(key, moderator, header, [sealed], ONE_CHOICE_BYTES)


def is_blind_header(header: OrderHeader) -> bool:
    """Whether it is that of a blind order, or of an opening."""
    return "question" in header or "opens" in header


def header_for(about: About, commitments: Sequence[str]) -> OrderHeader:
    return cast(OrderHeader, {"version": VERSION, **about, "commitments": sorted(commitments)})


def salted(choice: tuple[int, str, Json, str]) -> Sealed:
    return Sealed(*choice, salt=to_base64(os.urandom(16)))


def enclose(
    key: Key, reader: str, header: OrderHeader, choices: Sequence[Sealed], least_bytes: int
) -> Envelope:
    """Pad the choices, encrypt them to the public key `reader`, and sign them with the header."""
    receiving = public_key(reader).receiving
    box = to_base64(encrypt(receiving, canonical(choices), _context(header), least_bytes))
    return Envelope(header, box, key.sign("order", {"header": header, "box": _box_hash(box)}))


def check_size(choices: Sequence[tuple[int, str, Json, str]]) -> None:
    """Raise `SealError` unless one envelope can hold these choices."""
    sealed = [(*choice, to_base64(bytes(16))) for choice in choices]
    if len(sealed) > MOST_CHOICES or len(canonical(sealed)) > MOST_BYTES:
        raise SealError(
            tr(
                "it is past the limit of {limit} choices or {most_bytes} bytes",
                limit=MOST_CHOICES,
                most_bytes=MOST_BYTES,
            )
        )


def make_join(key: Key, about: About) -> Join:
    # Derived, so that joining twice gives the moderator no second value to choose from.
    value = key.derive("join-value", {"game": about["game"], "player": about["player"]}).hex()
    header: JoinHeader = {"version": VERSION, **about, "key": key.public, "value": value}
    return Join(header, key.sign("join", header))


def order_id(header: OrderHeader) -> str:
    return digest("order-id", header)[:24]


def stub_is_signed(stub: Stub, signer: str) -> bool:
    covered = {"header": stub["header"], "box": stub["box"]}
    return public_key(signer).signed("order", covered, stub["signature"])


def from_data(data: Any) -> Envelope | Join:
    """The envelope or join in a block's JSON. Raises `SealError` if it has neither's shape."""
    header = data.get("header") if isinstance(data, dict) else None
    if not isinstance(header, dict) or not isinstance(data.get("signature"), str):
        raise SealError(tr("it is damaged"))
    if type(header.get("version")) is not int or header["version"] != VERSION:
        raise SealError(tr("it is damaged, or was made by a newer pbem than the moderator's"))
    if all(_is(form, header[name]) for name, form in _FORMS.items() if name in header):
        if header.keys() == JoinHeader.__required_keys__ and "box" not in data:
            return Join(cast(JoinHeader, header), data["signature"])
        is_order = header.keys() - OrderHeader.__optional_keys__ == OrderHeader.__required_keys__
        if is_order and _is_body(header["commitments"], data.get("box")) and _has_one_kind(header):
            return Envelope(cast(OrderHeader, header), data["box"], data["signature"])
    raise SealError(tr("it is damaged"))


def read_json(raw: bytes) -> Any:
    """Only canonical JSON, with no fractions and modest nesting; padding may follow."""
    try:
        data = json.loads(raw.decode("ascii"), parse_float=_refuse, parse_constant=_refuse)
        if _depth(data) <= _DEEPEST and canonical(data) == raw.rstrip(b" "):
            return data
    except (ValueError, RecursionError):
        pass
    raise SealError(tr("it is damaged"))


def _is_body(commitments: object, box: object) -> bool:
    return (
        isinstance(box, str)
        and len(box) <= 2 * MOST_BYTES
        and isinstance(commitments, list)
        and len(commitments) <= MOST_CHOICES
        and all(_is(f"{_BASE64}{{43}}", item) for item in commitments)
    )


def _has_one_kind(header: dict[str, Any]) -> bool:
    """A blind order or an opening has no other optional field, and just one commitment."""
    optional = header.keys() & OrderHeader.__optional_keys__
    if optional <= {"by"}:
        return True
    named = "question" not in header or _is_question(header["question"])
    return named and len(optional) == len(header["commitments"]) == 1


def _is_question(question: Any) -> bool:
    return (
        isinstance(question, dict)
        and question.keys() == BlindQuestion.__required_keys__
        and _fits([question["round"], question["key"], question["seats"]], [int, str, list])
    )


def _is(form: str, text: object) -> bool:
    return isinstance(text, str) and re.fullmatch(form, text) is not None


def _fits(item: object, shape: Sequence[type]) -> bool:
    return (
        isinstance(item, list)
        and len(item) == len(shape)
        and all(kind in (object, type(value)) for kind, value in zip(shape, item, strict=True))
    )


def _refuse(text: str) -> None:
    raise ValueError(text)


def _depth(data: object) -> int:
    inside = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return 1 + max(map(_depth, inside), default=0)


def _context(header: OrderHeader) -> bytes:
    return labelled("order-context", digest("order-header", header))


def _box_hash(box: str) -> str:
    return hashlib.sha256(from_base64(box)).hexdigest()
