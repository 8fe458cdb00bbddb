"""A second implementation, written from docs/seals.md. It imports nothing of pbem."""

import base64
import hashlib
import hmac
import itertools
import json
import re

from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hpke import AEAD, KDF, KEM, Suite

P = 2**255 - 19
D = -121665 * pow(121666, -1, P) % P
NEUTRAL = (0, 1)
SUITE = Suite(KEM.X25519, KDF.HKDF_SHA256, AEAD.AES_256_GCM)
_ESCAPES = dict(zip('"\\\b\f\n\r\t', '"\\bfnrt', strict=True))


class Failure(Exception):
    """Its text is the name that the vectors give the failure."""


def canonical(data):
    if isinstance(data, dict):
        return "{" + ",".join(f"{canonical(k)}:{canonical(data[k])}" for k in sorted(data)) + "}"
    if isinstance(data, list):
        return "[" + ",".join(map(canonical, data)) + "]"
    if isinstance(data, str):
        return '"' + "".join(map(_escaped, data)) + '"'
    return "null" if data is None else str(data).lower()


def _escaped(char):
    if char in _ESCAPES:
        return "\\" + _ESCAPES[char]
    if " " <= char <= "~":
        return char
    return "".join(f"\\u{unit}" for unit in re.findall("....", char.encode("utf-16-be").hex()))


def message(label, data):
    return f"pbem/1/{label}\n{canonical(data)}".encode()


def digest(label, data):
    return hashlib.sha256(message(label, data)).hexdigest()


def derive(seed, label, data):
    extracted = hmac.digest(bytes(32), seed, "sha256")
    return hmac.digest(extracted, message(label, data) + b"\x01", "sha256")


def to_base64(raw):
    return base64.b64encode(raw).decode().rstrip("=")


def from_base64(text):
    return base64.b64decode(text + "==")


def to_base32(raw):
    return base64.b32encode(raw).decode().rstrip("=").lower()


def signing_key(seed):
    return Ed25519PrivateKey.from_private_bytes(derive(seed, "signing-key", None))


def receiving_key(seed):
    return X25519PrivateKey.from_private_bytes(derive(seed, "receiving-key", None))


def public_of(seed):
    halves = signing_key(seed), receiving_key(seed)
    return "pbem1" + to_base32(b"".join(key.public_key().public_bytes_raw() for key in halves))


def point_at(y):
    """A point of Ed25519 with this y, if there is one (RFC 8032, 5.1.3)."""
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    root = pow(square, (P + 3) // 8, P)
    roots = (root, root * pow(2, (P - 1) // 4, P) % P)
    return next(((x, y) for x in roots if x * x % P == square), None)


def times(number, point):
    total = NEUTRAL
    for bit in f"{number:b}":
        total = _add(total, total)
        total = _add(total, point) if bit == "1" else total
    return total


def _add(one, other):
    (x1, y1), (x2, y2) = one, other
    both = D * x1 * x2 * y1 * y2
    x = (x1 * y2 + x2 * y1) * pow(1 + both, -1, P)
    return x % P, (y1 * y2 + x1 * x2) * pow(1 - both, -1, P) % P


def read_public(text):
    if not re.fullmatch("pbem1[a-z2-7]{103}", text):
        raise Failure("malformed")
    raw = base64.b32decode(text[5:].upper() + "=")
    point = point_at(int.from_bytes(raw[:32], "little") % 2**255)
    receiving = X25519PublicKey.from_public_bytes(raw[32:])
    try:
        X25519PrivateKey.generate().exchange(receiving)
    except ValueError:
        raise Failure("small-order") from None
    if point and times(8, point) == NEUTRAL:
        raise Failure("small-order")
    return Ed25519PublicKey.from_public_bytes(raw[:32]), receiving


def check_signature(public, label, data, signature):
    try:
        read_public(public)[0].verify(from_base64(signature), message(label, data))
    except InvalidSignature:
        raise Failure("bad-signature") from None


def commitment(covers):
    return to_base64(bytes.fromhex(digest("commitment", covers)))


def choice_commitment(header, choice):
    names = "round", "key", "value", "part", "salt"
    about = {"game": header["game"], "player": header["player"]}
    return commitment(about | dict(zip(names, choice, strict=True)))


def read_block(text):
    found = re.search("BEGIN PBEM ORDER(.*)END PBEM ORDER", text, re.DOTALL)
    if not found:
        raise Failure("cut-off")
    raw = from_base64(re.sub("[^A-Za-z0-9+/]", "", found[1]))
    if raw[0] > 64:
        return _read_json(raw)
    end = 65 + 32 * raw[0]
    rest, _, box = raw[end + 64 :].partition(b"\n")
    commitments = [to_base64(raw[start : start + 32]) for start in range(65, end, 32)]
    header = {"game": raw[1:33].hex(), "head": raw[33:65].hex(), "commitments": commitments}
    if header.keys() & _read_json(rest):
        raise Failure("malformed")
    signature = to_base64(raw[end : end + 64])
    return {"header": header | _read_json(rest), "box": to_base64(box), "signature": signature}


def _read_json(raw):
    if canonical(json.loads(raw)).encode() != raw:
        raise Failure("malformed")
    return json.loads(raw)


def open_plain_order(text, game, moderator_seed):
    """An encrypted plain order's lines, and its step."""
    player, body = re.search(r"player: (\S+)\s+encrypted:(.*)\[/order]", text, re.DOTALL).groups()
    raw = from_base64("".join(body.split()))
    about = {"game": game[:12], "player": player, "step": int.from_bytes(raw[:3])}
    try:
        plain = _decrypt(raw[3:], receiving_key(moderator_seed), message("plain-order", about))
    except InvalidTag:
        raise Failure("cannot-decrypt") from None
    return plain.decode().rstrip(" "), about["step"]


def _covered(header, box):
    return {"header": header, "box": hashlib.sha256(box).hexdigest()}


def _context(header):
    return message("order-context", digest("order-header", header))


def _decrypt(box, key, info):
    """RFC 9180 in base mode, step by step, so that the vectors hold the library to it too."""

    def extract(suite, salt, label, secret):
        return hmac.digest(salt, b"HPKE-v1" + suite + label + secret, "sha256")

    def expand(suite, secret, label, info, size):
        labelled = size.to_bytes(2) + b"HPKE-v1" + suite + label + info
        return hmac.digest(secret, labelled + b"\x01", "sha256")[:size]

    kem, suite = b"KEM\x00\x20", b"HPKE\x00\x20\x00\x01\x00\x02"
    agreed = extract(
        kem, b"", b"eae_prk", key.exchange(X25519PublicKey.from_public_bytes(box[:32]))
    )
    parties = box[:32] + key.public_key().public_bytes_raw()
    secret = extract(suite, expand(kem, agreed, b"shared_secret", parties, 32), b"secret", b"")
    context = b"\x00" + extract(suite, b"", b"psk_id_hash", b"")
    context += extract(suite, b"", b"info_hash", info)
    cipher = AESGCM(expand(suite, secret, b"key", context, 32))
    return cipher.decrypt(expand(suite, secret, b"base_nonce", context, 12), box[32:], b"")


def open_block(text, signer, moderator_seed):
    """A join's header, or an order's choices."""
    block = read_block(text)
    header = block["header"]
    if "box" not in block:
        check_signature(header["key"], "join", header, block["signature"])
        return header
    box = from_base64(block["box"])
    check_signature(signer, "order", _covered(header, box), block["signature"])
    try:
        choices = json.loads(_decrypt(box, receiving_key(moderator_seed), _context(header)))
    except InvalidTag:
        raise Failure("cannot-decrypt") from None
    if any(choice_commitment(header, choice) not in header["commitments"] for choice in choices):
        raise Failure("wrong-commitment")
    return choices


def make_block(seed, reader, about, choices, padded=1024):
    """`about` is the header but for its commitments; a choice comes with its salt."""
    header = {"commitments": sorted(choice_commitment(about, each) for each in choices), **about}
    plain = canonical(choices).encode().ljust(padded)
    box = SUITE.encrypt(plain, read_public(reader)[1], _context(header))
    signature = to_base64(signing_key(seed).sign(message("order", _covered(header, box))))
    inside = canonical({"header": header, "box": to_base64(box), "signature": signature})
    return f"-----BEGIN PBEM ORDER-----\n{to_base64(inside.encode())}\n-----END PBEM ORDER-----\n"


def make_blind_order(seed, about, question, choice):
    return make_block(seed, public_of(seed), about | {"question": question}, [choice], 128)


def make_opening(seed, moderator, order, previous, entry, time):
    """The opening of a blind order's block, if the `commit` entry allows it. It has no memory."""
    (choice,) = open_block(order, public_of(seed), seed)
    header = read_block(order)["header"]
    unhashed = {name: value for name, value in entry.items() if name != "hash"}
    unsigned = {name: value for name, value in unhashed.items() if name != "signature"}
    covered = {"previous": previous, "entry": unsigned}
    check_signature(moderator, "commit", covered, entry["signature"])
    if digest("entry", {"previous": previous, "entry": unhashed}) != entry["hash"]:
        raise Failure("broken-chain")
    fixed = {"round": entry["round"], "key": entry["key"], "seats": sorted(entry["commitments"])}
    if fixed != header["question"] | {"seats": sorted(header["question"]["seats"])}:
        raise Failure("uncovered")
    if [entry["commitments"][header["player"]]] != header["commitments"]:
        raise Failure("not-fixed")
    about = {name: header[name] for name in ("version", "game", "player")}
    about |= {"head": entry["hash"], "time": time, "opens": digest("order-id", header)[:24]}
    return make_block(seed, moderator, about, [choice], 128)


def check_blind_move(game, record, move):
    """Hold a move to the last `commit` entry of the record that it follows."""
    commit = [entry for entry in record if entry["type"] == "commit"][-1]
    notices = (entry for entry in record[commit["step"] :] if entry["type"] == "stand-in")
    announced = {notice["player"] for notice in notices if notice["key"] == "open"}
    keys = {seat["name"]: seat.get("key") for seat in game["players"]}
    for answer in move["answers"]:
        player, stub = answer["player"], move["seals"][answer["order"]]
        header, fixed = stub["header"], commit["commitments"]
        signer = game["moderator"] if "by" in header else keys[player]
        check_signature(signer, "order", {"header": header, "box": stub["box"]}, stub["signature"])
        if header.get("by") == "fallback":
            fixed = commit["fallbacks"]
            if player not in announced:
                raise Failure("unannounced")
        elif player in commit["fallbacks"]:
            if "by" in header or "opens" not in header or header["head"] != commit["hash"]:
                raise Failure("not-opened")
        elif "by" not in header:
            raise Failure("not-fixed")
        choice = [answer.get(name, "") for name in ("round", "key", "value", "part", "salt")]
        if choice_commitment(header, choice) != fixed.get(player):
            raise Failure("not-fixed")


def draw(link, values, picks):
    numbers, drawn = itertools.count(), []
    for pool, size in picks:
        left, taken = sorted(pool), []
        for n in itertools.islice(numbers, size):
            number = int(digest("draw", {"link": link, "values": values, "n": n}), 16)
            taken.append(left.pop(number % len(left)))
        drawn.append(taken)
    return drawn


def check_game(game):
    previous = None
    for entry in game["record"]:
        fields = {name: value for name, value in entry.items() if name != "hash"}
        previous = digest("entry", {"previous": previous, "entry": fields})
        if previous != entry["hash"]:
            raise Failure("broken-chain")
    covered = {name: value for name, value in game.items() if name != "signature"}
    check_signature(game["moderator"], "game", covered | {"record": previous}, game["signature"])
