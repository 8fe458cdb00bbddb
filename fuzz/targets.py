"""What is fuzzed. A target takes a scene and bytes; any exception that leaves it is a finding."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fuzz.edits import edited, plain
from pbem.engine import OrderError, PositionError
from pbem.orders.legality import check_order
from pbem.record.entries import entry_hash
from pbem.record.proofs import position_problems
from pbem.reports import receipts
from pbem.reports.media.text import to_text
from pbem.runs.clock import now
from pbem.runs.inbox.file_text import file_text
from pbem.seals import envelopes
from pbem.seals.armor import to_block
from pbem.storage import gamefile
from pbem.storage.files import decode
from pbem.storage.yamlio import TextError, load_yaml
from tests.club import order_text, pbem
from tests.mail.clients import CLIENTS

EXAMPLES = Path(__file__).parent.parent / "examples"
_SCRIPTS = [bytes([how, 0, 7 * how, 0, 3 * how] * 2) for how in range(8)]


class Target(NamedTuple):
    run: Callable
    seeds: Callable


def _check(scene, text):
    try:
        order, findings = check_order(scene.game, scene.replay, text, now())
    except OrderError as error:
        assert error.reason
        receipts.discreet(scene.game, scene.player, error)
    else:
        to_text(receipts.checked(scene.replay, order, findings))


def orders(scene, data):
    with suppress(OrderError):
        _check(scene, file_text(data))


def _order_seeds(scene):
    twin = {"player": scene.player, "round": scene.replay.round, **scene.lines}
    chatty = f"Hi all,\n\n{scene.order}say: ¡hola!\naway: 2027-01-09\n\n-- \nAna\n> power: 3\n"
    forms = scene.order, chatty, json.dumps(twin, indent=1), f"<p>{scene.order}</p>"
    return [text.encode() for text in forms] + [scene.order.encode("utf-16")]


def phrases(scene, data):
    """A phrase under any key of the game, or an edit of the legal answer's structured twin."""
    keys, lines = scene.game.rule_set.keys, scene.lines
    if data[:1] == b"\xff":
        value = edited(plain(scene.choice.value), data[1:])
        lines = value if isinstance(value, dict) else {scene.choice.key: value}
        lines = {key: json.dumps(value) for key, value in lines.items()}
    elif data:
        lines[keys[data[0] % len(keys)]] = " ".join(decode(data[1:]).split())
    _check(scene, order_text(scene.player, scene.replay.round, lines))


def _phrase_seeds(scene):
    keys = scene.game.rule_set.keys
    own = [bytes([keys.index(k)]) + v.encode() for k, v in scene.lines.items() if k in keys]
    return own + [b"\xff" + script for script in _SCRIPTS[:3]]


def blocks(scene, data):
    """A damaged block; or a well signed one with odd choices, an odd header, or an odd join."""
    kind, script = data[:1], data[1:]
    choices = [list(scene.choice), [0, "say", "hello", ""], [0, "away", scene.about["time"], ""]]
    if kind == b"c":
        odd = edited(plain(choices), script)
        fit = [c for c in odd if type(c) is list and len(c) == 4] if type(odd) is list else []
        data = scene.sealed(fit).encode()
    elif kind == b"h":
        odd = edited(scene.about, script)
        if isinstance(odd, dict) and odd.keys() >= {"game", "player"}:
            data = scene.sealed(choices, odd).encode()
    elif kind == b"j":
        header = edited(envelopes.make_join(scene.ben, scene.about).header, script)
        data = to_block(envelopes.Join(header, scene.ben.sign("join", header))).encode()
    _resolve(scene, data)


def _block_seeds(scene):
    signed = [kind + script for kind in (b"c", b"c", b"h", b"j") for script in _SCRIPTS]
    return [scene.sealed([scene.choice]).encode(), *signed]


def _resolve(scene, data):
    result = scene.resolve(data)[1]
    assert result.status in (0, 1), result.trouble
    to_text(result.blocks)


def mails(scene, data):
    """A whole mail or mbox. The password is filled in late, so that the fuzzer cannot spoil it."""
    _resolve(scene, data.replace(b"PASSWORDXX", scene.desk().password(scene.player).encode()))


def _mail_seeds(scene):
    ours = (
        b"From: referee@example.org\nTo: ana@example.org\nSubject: [game PASSWORDXX] Round 1\n"
        b"Date: Tue, 05 Jan 2027 17:00:00 +0000\nMessage-ID: <1@example.org>\nMIME-Version: 1.0\n"
        b'Content-Type: multipart/alternative; boundary="b"\n\n'
        b"--b\nContent-Type: text/plain\n\nYour move.\npower:\n"
        b"--b\nContent-Type: text/html\n\n<p>Your move.</p>\n--b--\n"
    )
    text = scene.sealed([scene.choice]) if scene.player == "ben" else scene.order
    replies = [client(ours, text) for client in CLIENTS]
    return [*replies, b"From ana Tue Jan  5 17:30:00 2027\n" + replies[0]]


def positions(scene, data):
    """A position or components as `new` takes them: as text, or as an edit of an example."""
    kind, rule_set, seats = data[:1], scene.game.rule_set, list(scene.game.seats)
    with suppress(TextError, PositionError):
        if kind in (b"P", b"C"):
            given = edited(load_yaml(_example(scene, kind)).data, data[1:])
        else:
            given = load_yaml(decode(data[1:])).data
        if kind in (b"c", b"C"):
            rules = rule_set(seats, {}, rule_set.read_components(given))
            position = rules.start()
        else:
            rules = rule_set(seats)
            position = rules.adopt(given)
        if not position_problems(rules, position):
            rules.need(position)
            to_text(rules.show(position))


def _example(scene, kind):
    name = scene.game.rule_set.id.removesuffix("-expansion") + "-position"
    path = EXAMPLES / f"{'el-caballero-components' if kind in b'cC' else name}.yaml"
    return path.read_text(encoding="utf-8")


def _position_seeds(scene):
    texts = [kind + _example(scene, kind).encode() for kind in (b"p", b"c")]
    return texts + [kind + script for kind in (b"P", b"C") for script in _SCRIPTS]


def games(scene, data):
    """A game file: as text, edited, or edited and then chained and signed again."""
    kind, game = data[:1], scene.game
    if kind in (b"e", b"t", b"r"):
        parts = {b"e": list(game.data), b"t": [n for n in game.data if n != "record"]}
        names = parts.get(kind, ["record"])
        odd = edited(plain({name: game.data[name] for name in names}), data[1:])
        if isinstance(odd, dict):
            odd |= {name: plain(game.data[name]) for name in game.data if name not in names}
            odd = odd if kind == b"e" else signed_again(scene, odd)
        data = json.dumps(odd).encode()
    path = scene.path.with_name("input.yaml")
    path.write_bytes(data)
    for command in ("validate", "verify", "show"):
        status = pbem(command, path, status=None).status
        assert status in (0, 1, 3)
    if status == 0:
        pbem("log", path, status=None)
        pbem("resolve", path, "--dry-run", status=None)


def signed_again(scene, data):
    record = data.get("record")
    if not (record and type(record) is list and all(type(entry) is dict for entry in record)):
        return data
    previous = None
    for entry in record:
        previous = entry["hash"] = entry_hash(entry, previous)
    data["id"] = record[0]["hash"]
    return scene.game._replace(data=data).signed_by(scene.moderator).data


def _game_seeds(scene):
    edits = [kind + script for kind in (b"e", b"t", b"r") for script in _SCRIPTS]
    return [gamefile.to_text(scene.game.data).encode(), *edits]


TARGETS = {
    "orders": Target(orders, _order_seeds),
    "phrases": Target(phrases, _phrase_seeds),
    "blocks": Target(blocks, _block_seeds),
    "mails": Target(mails, _mail_seeds),
    "positions": Target(positions, _position_seeds),
    "games": Target(games, _game_seeds),
}
