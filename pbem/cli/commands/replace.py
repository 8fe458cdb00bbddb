"""`pbem replace`: reopen a seat for a new key, player or bot."""

from functools import partial
from pathlib import Path

from pbem.cli.commands.arguments import checked_address, checked_reason
from pbem.referee import corrections
from pbem.runs.desk import open_desk
from pbem.runs.resolve import correct_game
from pbem.runs.result import Result


def replace(path: Path, key: Path | None, seat: str, kind: str, why: str) -> Result:
    """`seat` is `NAME`, or `NAME=ADDRESS` where the seat goes to someone else."""
    name, has_address, address = seat.partition("=")
    with open_desk(path, key) as desk:
        player = desk.game.seat_named(name)
        if has_address:
            desk.settings["addresses"][player] = checked_address(address)
        elif kind == "bot":
            desk.settings["addresses"].pop(player, None)
        correct = partial(corrections.replace, desk.referee, player, kind, checked_reason(why))
        if kind == "player":
            desk.notes.append(f"{player} now joins with `pbem join {path.name} --as {player}`.")
        return correct_game(desk, correct, save_settings=True)
