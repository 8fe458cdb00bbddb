"""Whole processes at the usual size and at ten times that, and refusals past the limits.

Run it as `python -m benchmarks.scale`, on Linux or macOS. It exits with 1 if a refusal takes more
than 2 seconds of processor time or 200 MiB, or if ten times the size costs over ten times as much.
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import Sample, run
from pbem.referee import corrections
from pbem.runs.desk import open_desk
from pbem.runs.saving import save_run
from tests.club import Club, order_text
from tests.oversized import GAMES, ORDERS, write

SEATS = dict.fromkeys(("ana", "ben", "cy"), "player") | dict.fromkeys(("dee", "eve"), "plain")
USUAL_INBOX = 50
PBEM = str(Path(sys.executable).with_name("pbem"))


def measure(label: str, club: Club, status: int, *command: str, runs: int = 3) -> Sample:
    """The best of `runs`, each on a fresh copy of the folder; a single run is on the folder."""
    costs = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as scratch:
            folder = shutil.copytree(club.folder, f"{scratch}/copy") if runs > 1 else club.folder
            costs.append(run([PBEM, *command], Path(folder), expected=status))
    cost = Sample(*map(min, zip(*costs, strict=True)))
    print(f"| {label} | {cost.seconds:.2f} | {cost.cpu_seconds:.2f} | {cost.mebibytes:.0f} |")
    return cost


def lengthen(club: Club, steps: int) -> None:
    """No game is so long by its rules, so let a stand-in move and take that back, many times."""
    with open_desk(club.path, None) as desk:
        referee = desk.referee
        while len(referee.replay.record) < steps:
            corrections.stand_in(referee, referee.unanswered()[0].player, "to make it long")
            referee.step()
            corrections.undo(referee, "to make it long", force=True)
        save_run(desk)


def record(club: Club) -> list[Sample]:
    club.send("eve", say=f"step {len(club.game.record)}")
    size = f"{len(club.game.record)} steps, {club.path.stat().st_size // 1000} KB"
    return [
        measure(f"{name}, {size}", club, 0, name, "game.yaml")
        for name in ("resolve", "show", "verify")
    ]


def inbox(club: Club, files: int) -> list[Sample]:
    """Bids sent ahead and corrected again and again, most of them sealed."""
    for number in range(len(list(club.orders.glob("order-*"))), files):
        player, round = list(SEATS)[number % 5], number // 5 % 8 + 2
        text = order_text(player, round, {"power": round})
        club.drop(club.sealed(player, text) if SEATS[player] == "player" else text)
    return [measure(f"resolve, {files} orders", club, 0, "resolve", "game.yaml")]


def refusals(root: Path) -> list[Sample]:
    club = Club(root / "limits")
    club.new()
    game, costs = club.path.read_bytes(), []
    for name, case in ORDERS.items():
        write(club.orders / name, case, game)
        costs.append(measure(name, club, 1, "resolve", "game.yaml", runs=1))
    for name, case in GAMES.items():
        write(club.path, case, game)
        costs.append(measure(f"game file: {name}", club, 3, "resolve", "game.yaml", runs=1))
    return costs


def main(root: Path) -> int:
    os.environ["PBEM_HOME"] = str(root / "home")
    print("| run | seconds | of the processor | MiB |\n|---|---|---|---|")
    long, busy = Club(root / "long"), Club(root / "busy")
    long.new("--option", "veto=off", **SEATS)
    long.play(until=lambda game: game.position["round"] == 9 and len(game.data["waiting"]) == 1)
    busy.new(**SEATS)
    usual = record(long) + inbox(busy, USUAL_INBOX)
    lengthen(long, 10 * len(long.game.record))
    large = record(long) + inbox(busy, 10 * USUAL_INBOX)
    pairs = zip(usual, large, strict=True)
    linear = all(
        b.cpu_seconds <= 10 * a.cpu_seconds and b.mebibytes <= 10 * a.mebibytes for a, b in pairs
    )
    quick = all(cost.cpu_seconds < 2 and cost.mebibytes < 200 for cost in refusals(root))
    print(f"\nLinear: {'yes' if linear else 'NO'}. Quick refusals: {'yes' if quick else 'NO'}.")
    return int(not (linear and quick))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary)))
