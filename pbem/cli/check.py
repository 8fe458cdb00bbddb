"""`pbem check`: what an order would do, or why it is refused."""

import sys
from pathlib import Path

from pbem.cli.common import AsJson, GameFile, OrderFile
from pbem.engine import OrderError, Unreadable
from pbem.engine.errors import WrongCall
from pbem.orders.legality import check_order
from pbem.record.replay import Replay
from pbem.reports import receipts
from pbem.runs.clock import now
from pbem.runs.inbox.file_text import LARGEST_ORDER, file_text
from pbem.runs.result import Result
from pbem.storage.files import cause
from pbem.storage.gamefile import open_game


def check(path: GameFile, order_path: OrderFile, as_json: AsJson = False) -> Result:
    """Say what an order would do, or why it is illegal.

    \b
    Example:
      pbem check game.yaml order.yaml
    """
    game = open_game(path)
    replay = Replay.resume(game)
    try:
        order, findings = check_order(game, replay, order_text(order_path), now())
    except OrderError as error:
        return refused(order_path, error)
    choices = [{**f.choice._asdict(), "fate": f.fate, "remarks": f.remarks} for f in findings]
    data = {"ok": True, "player": order.player, "round": order.round, "choices": choices}
    return Result(receipts.checked(replay, order, findings), data=data)


def order_text(path: Path) -> str:
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as stream:
            text = file_text(stream.read(LARGEST_ORDER + 1))
    except OSError as error:
        raise WrongCall(f"{path}: {cause(error)}. Name the file with your order.") from None
    if "BEGIN PBEM ORDER" in text:
        reason = "This is sealed already, and only the moderator's key can open it."
        raise Unreadable(reason, "Name the order as you wrote it.")
    return text


def refused(path: Path, error: OrderError) -> Result:
    data = {"ok": False, "error": receipts.error_data(error)}
    name = "The order" if str(path) == "-" else str(path)
    return Result([], (receipts.refusal(name, error),), 1, data)
