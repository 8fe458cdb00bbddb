"""What a player does: join, fill in, check and seal."""

import sys
from datetime import timedelta
from pathlib import Path

from pbem.desk.basics import Result, now, open_game, write_output
from pbem.desk.texts import LARGEST_ORDER, file_text
from pbem.engine import Block, Fixed, OrderError, Text, Unreadable, fold
from pbem.engine.errors import Unusable, WrongCall
from pbem.referee import times
from pbem.referee.course import Course
from pbem.referee.game import Game
from pbem.referee.judge import Finding, judge
from pbem.referee.orders import Order, read_lines, to_order
from pbem.referee.record import Entry
from pbem.report import receipts
from pbem.report.template import template as template_text
from pbem.seals import envelopes
from pbem.seals.armor import to_block
from pbem.seals.canonical import SealError
from pbem.seals.keys import fingerprint
from pbem.store import keyring
from pbem.store.files import cause


def template(path: Path, name: str) -> Result:
    game = open_game(path)
    return Result([Fixed([template_text(game, game.seat_named(name))])])


def join(
    path: Path, name: str, key_path: Path | None, output: Path | None, trust: str | None
) -> Result:
    game = open_game(path)
    player = game.seat_named(name)
    seat = game.seats[player]
    if "key" not in seat:
        raise WrongCall(f"{player}'s seat needs no key and no join: just send the orders.")
    if seat["key"]:
        raise WrongCall(
            f"{player} has joined already, with the key {fingerprint(seat['key'])}. If that is "
            f"lost or not yours, ask the moderator to run `pbem replace GAME {player} --player`."
        )
    about = _about(game, path, player, trust)
    key, key_file, made = keyring.own_key("player", path, key_path)
    notes = [
        f"{'A new key is' if made else 'Your key is'} in {key_file}. Back it up; keep it secret.",
        f"Its fingerprint is {fingerprint(key.public)}; "
        f"the moderator's is {fingerprint(game.data['moderator'])}.",
    ]
    block = to_block(envelopes.make_join(key, about))
    return _hand_over(game, about, block, [*map(Text, notes)], output, [path, key_file])


def check(path: Path, order_path: Path) -> Result:
    game = open_game(path)
    course = Course.resume(game)
    try:
        order, findings = judged(game, course, _order_text(order_path))
    except OrderError as error:
        return _refused(order_path, error)
    choices = [{**f.choice._asdict(), "fate": f.fate, "remarks": f.remarks} for f in findings]
    data = {"ok": True, "player": order.player, "round": order.round, "choices": choices}
    return Result(receipts.checked(course, order, findings), data=data)


def seal(
    path: Path, order_path: Path, key: Path | None, output: Path | None, trust: str | None
) -> Result:
    game = open_game(path)
    try:
        order, findings = judged(game, Course.resume(game), _order_text(order_path))
    except OrderError as error:
        return _refused(order_path, error)
    return seal_order(game, path, order, findings, key, output, trust, [order_path])


def seal_order(
    game: Game,
    path: Path,
    order: Order,
    findings: list[Finding],
    key_path: Path | None,
    output: Path | None = None,
    trust: str | None = None,
    inputs: list[Path] | None = None,
) -> Result:
    player, moderator = order.player, game.data["moderator"]
    seat = game.seats[player]
    if "key" not in seat and "me" not in seat:
        raise WrongCall(f"{player} plays without a key, so send the order as it is.")
    if seat.get("key", "") is None:
        raise WrongCall(
            f"{player} has no key in this copy of the game. If you have sent your join, get the "
            "newest game file from the moderator; if not, run `pbem join` first."
        )
    about = _about(game, path, player, trust) | ({"by": "plain"} if "me" in seat else {})
    if_lost = f"If it is gone, ask the moderator to run `pbem replace GAME {player} --player`."
    key = keyring.find_key(seat.get("key", moderator), path, key_path, f"{player}'s", if_lost)
    block = to_block(envelopes.seal(key, moderator, about, order.choices))
    said: list[Block] = [Text(f"{player}'s order is checked and sealed.")]
    said += map(Text, receipts.remarks(findings))
    return _hand_over(game, about, block, said, output, [path, *(inputs or ())])


def judged(game: Game, course: Course, text: str) -> tuple[Order, list[Finding]]:
    """Raises `OrderError`."""
    order = to_order(game, read_lines(game, text))
    return order, judge(course, order, now())


def _order_text(path: Path) -> str:
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as stream:
            text = file_text(stream.read(LARGEST_ORDER + 1))
    except OSError as error:
        raise WrongCall(f"{path}: {cause(error)}. Name the file with your order.") from None
    if "BEGIN PBEM ORDER" in text:
        reason = "This is sealed already, and only the moderator's key can open it."
        raise Unreadable(reason, "Name the order as you wrote it.")
    return text


def _refused(path: Path, error: OrderError) -> Result:
    data = {"ok": False, "error": receipts.error_data(error)}
    name = "The order" if str(path) == "-" else str(path)
    return Result([], (f"{receipts.located(name, error)}. {error}",), 1, data)


def _about(game: Game, path: Path, player: str, trust: str | None) -> dict[str, str]:
    """An order's header, once the file is known to continue all that was seen here of its game."""
    seen = keyring.recall(game.id) or _seen_on_joining(game, path, player)
    new_key, doubts = fingerprint(game.data["moderator"]), []
    if seen["moderator"] != game.data["moderator"]:
        doubts.append(
            f"{path} is signed by another moderator ({new_key}) than before "
            f"({fingerprint(seen['moderator'])}), who could read your order. Ask the group whether "
            "that is right; if so, run this again with --trust and the fingerprint that they give."
        )
    if not any(entry["hash"] == seen["head"] for entry in game.record):
        doubts.append(
            f"{path} does not continue the copy that you last used (head {seen['head'][:16]}). "
            "Use the newest file. If this is the newest, the history was rewritten: ask the "
            "moderator why, and use --trust with their fingerprint only if you accept it."
        )
    if doubts and fold(trust or "") != fold(new_key):
        wrong = ["The fingerprint after --trust is not that of this file's moderator."]
        raise Unusable("\n".join(doubts + wrong * bool(trust)))
    time = now()
    if "time" in seen:
        # A clock that was put back must not make a correction look older than its original.
        time = max(time, times.from_text(seen["time"]) + timedelta(microseconds=1))
    head = game.record[-1]["hash"]
    return {"game": game.id, "player": player, "head": head, "time": times.to_exact_text(time)}


def _seen_on_joining(game: Game, path: Path, player: str) -> dict[str, str]:
    """With no memory of the game, as on a new computer, the player's own join stands for it.

    Else anyone could put the player's public key in a game of their own, and read the order.
    """
    key, record = game.seats[player].get("key"), game.record
    head = record[-1]["hash"]
    if key:
        joins = (
            e for e in reversed(record) if (e.get("type"), e.get("player")) == ("join", player)
        )
        join = next(joins, None)
        if not join or not _is_own_join(join, game.id, key):
            raise Unusable(f"{path} is not a game that {player} joined. Ask the moderator for it.")
        head = join["header"]["head"]
    until = next((entry["step"] for entry in record if entry["hash"] == head), 0)
    moderator = [entry["moderator"] for entry in record[: until + 1] if "moderator" in entry][-1]
    return {"moderator": moderator, "head": head}


def _is_own_join(entry: Entry, game_id: str, key: str) -> bool:
    try:
        join = envelopes.from_data(entry)
        own = (join.header["game"], join.header.get("key")) == (game_id, key)
        return own and isinstance(join, envelopes.Join) and join.is_signed()
    except SealError:
        return False


def _is_key_file(path: Path) -> bool:
    try:
        return path.is_file() and bool(keyring.read_key(path))
    except Unusable:
        return False


def _hand_over(
    game: Game,
    about: dict[str, str],
    block: str,
    said: list[Block],
    output: Path | None,
    inputs: list[Path],
) -> Result:
    """With no `output` the block alone goes to stdout, so that it can be piped."""
    seen = {"moderator": game.data["moderator"], "head": about["head"], "time": about["time"]}
    keyring.remember(game.id, seen)
    if output and _is_key_file(output):
        raise WrongCall(
            f"{output} is a secret key, which is never overwritten. Give -o another name."
        )
    if output:
        write_output(output, block.encode(), *inputs)
        return Result([*said, Text(f"Send {output} to the moderator.")])
    notes = [
        *(each.text for each in said if isinstance(each, Text)),
        "Send the whole block to the moderator.",
    ]
    return Result([Fixed(block.splitlines())], tuple(notes))
