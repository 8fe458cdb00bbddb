"""The text block in which a sealed order travels, and finding it again after mail."""

import re
from collections import Counter
from io import BytesIO
from itertools import islice
from typing import NamedTuple

from pbem.engine import Json
from pbem.engine.language import tr
from pbem.seals.canonical import SealError, canonical, from_base64, to_base64
from pbem.seals.envelopes import MOST_CHOICES, Envelope, Join, from_data, read_json

MOST_BLOCKS = 1000
_WIDTH = 64
# Mail programs turn the dashes into others, so a marker is known by its words.
_DASHES = r"[-\u2010-\u2015\u2212]{0,9}"
_MARKER = re.compile(rf"{_DASHES}(BEGIN|END)[\s>]{{1,20}}PBEM[\s>]{{1,20}}ORDER{_DASHES}")
_NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/]+")
_AS_BYTES = {"game", "head", "commitments"}


class Found(NamedTuple):
    """A block in a text, or why it cannot be read. `quoted` means behind `>`."""

    content: Envelope | Join | SealError
    line: int
    quoted: bool


def to_block(content: Envelope | Join) -> str:
    raw = _to_frame(content) if isinstance(content, Envelope) else canonical(content._asdict())
    return "\n".join(["-----BEGIN PBEM ORDER-----", *to_lines(raw), "-----END PBEM ORDER-----", ""])


def to_lines(raw: bytes) -> list[str]:
    body = to_base64(raw)
    return [body[start : start + _WIDTH] for start in range(0, len(body), _WIDTH)]


def from_lines(text: str) -> bytes:
    """Quoting and rewrapping do no harm. Raises `SealError`."""
    return from_base64(_NOT_BASE64.sub("", text))


def find_blocks(text: str) -> tuple[list[Found], str]:
    """The blocks in `text`, and the text with blank lines in their place.

    Past the limit there is one error and no text, so that no order is taken without its correction.
    """
    found: list[Found] = []
    rest: list[str] = []
    done, line = 0, 1
    all_markers = (
        list(islice(_MARKER.finditer(text), 2 * MOST_BLOCKS + 1)) if "PBEM" in text else []
    )
    if max(Counter(each[1] for each in all_markers).values(), default=0) > MOST_BLOCKS:
        error = SealError(
            tr("it is one of more than {limit:,}, which is the limit for a file", limit=MOST_BLOCKS)
        )
        return [Found(error, text.count("\n", 0, all_markers[0].start()) + 1, False)], ""
    markers = iter(all_markers)
    marker = next(markers, None)
    while marker:
        following = next(markers, None)
        rest.append(text[done : marker.start()])
        line += rest[-1].count("\n")
        quoted = rest[-1].rpartition("\n")[2].lstrip().startswith(">")
        content: Envelope | Join | SealError = SealError(tr("it is cut off"))
        done = marker.end()
        if marker[1] == "BEGIN" and following and following[1] == "END":
            content = _read(text[marker.end() : following.start()])
            done, following = following.end(), next(markers, None)
        found.append(Found(content, line, quoted))
        rest.append("\n" * text.count("\n", marker.start(), done))
        line += len(rest[-1])
        marker = following
    return found, "".join([*rest, text[done:]])


def _read(body: str) -> Envelope | Join | SealError:
    try:
        raw = from_lines(body)
        return from_data(_from_frame(raw) if raw and raw[0] <= MOST_CHOICES else read_json(raw))
    except SealError as error:
        return error


def _to_frame(order: Envelope) -> bytes:
    """What is random goes as bytes: as JSON, an order is too long for a `mailto:`."""
    header, commitments = order.header, order.header["commitments"]
    rest = canonical({name: value for name, value in header.items() if name not in _AS_BYTES})
    start = bytes([len(commitments)]) + bytes.fromhex(header["game"] + header["head"])
    fixed = b"".join(map(from_base64, [*commitments, order.signature]))
    return start + fixed + rest + b"\n" + from_base64(order.box)


def _from_frame(raw: bytes) -> Json:
    take = BytesIO(raw[1:]).read
    game, head = take(32).hex(), take(32).hex()
    commitments, signature = [to_base64(take(32)) for _ in range(raw[0])], to_base64(take(64))
    rest, _, box = take().partition(b"\n")
    header = read_json(rest)
    if not isinstance(header, dict) or header.keys() & _AS_BYTES:
        raise SealError(tr("it is damaged"))
    header |= {"game": game, "head": head, "commitments": commitments}
    return {"header": header, "box": to_base64(box), "signature": signature}
