"""The everyday commands against one turn of the `diplomacy` package, and against each other.

python -m benchmarks.commands [FOLDER]     # FOLDER keeps the prepared games between runs
"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.measure import Sample, in_pairs, run
from scripts.friends import Friends

PAIRS = 15
PBEM = str(Path(sys.executable).with_name("pbem"))
PEER = [sys.executable, str(Path(__file__).with_name("peer.py"))]
WITHOUT_PICTURES = (
    "import pbem.games.el_grande as game; game.ElGrande.draw_view = lambda *_: None;"
    "from pbem.cli import main; main()"
)


def prepare(root: Path, rules: str, players: int) -> Path:
    """A game of sealed orders, kept with the last round's bids sent, and before its last run."""
    folder = root / rules
    if not (folder / "end").exists():
        friends = Friends(folder / "playing", folder / "homes")
        friends.begin(["ana", "ben", "cy", "dee", "eve"][:players], "--rules", rules)
        last_round = friends.game.rules().rounds()[-1]
        friends.play(until=lambda game: game.position["round"] == last_round)
        while not friends.game.is_over:
            friends.send_orders()
            # The last run of all is kept as `last`, and the last round's first as `bids`.
            kept = folder / ("last" if (folder / "bids").exists() else "bids")
            shutil.rmtree(kept, ignore_errors=True)
            shutil.copytree(friends.folder, kept)
            friends.resolve()
        friends.folder.rename(folder / "end")
    return folder


def on_a_copy(folder: Path, stage: str, *command: str) -> Callable[[], Sample]:
    def sample() -> Sample:
        shutil.rmtree(folder / "copy", ignore_errors=True)
        shutil.copytree(folder / stage, folder / "copy")
        return run(command, folder / "copy", {"PBEM_HOME": str(folder / "homes" / "moderator")})

    return sample


def an_order(folder: Path) -> str:
    game = Friends(folder / "bids", folder / "homes").game
    hand = ", ".join(map(str, game.position["players"]["ana"]["hand"]))
    (folder / "order.yaml").write_text(f"player: ana\nround: 9\npower: {hand}\n")
    return str(folder / "order.yaml")


def measure(root: Path) -> None:
    grande, caballero = prepare(root, "el-grande", 5), prepare(root, "el-caballero-expansion", 4)
    run([*PEER, "prepare", "peer"], root)
    peer = partial(run, [*PEER, "turn", "peer"], root)
    resolve = "resolve", "game.yaml", "orders/"
    bids, last = (on_a_copy(grande, stage, PBEM, *resolve) for stage in ("bids", "last"))
    undrawn = on_a_copy(grande, "bids", sys.executable, "-c", WITHOUT_PICTURES, *resolve)
    rows = {
        "resolve, last bids / peer": (bids, peer),
        "resolve, last run / peer": (last, peer),
        "show / peer": (on_a_copy(grande, "bids", PBEM, "show", "game.yaml"), peer),
        "check / peer": (
            on_a_copy(grande, "bids", PBEM, "check", "game.yaml", an_order(grande)),
            peer,
        ),
        "verify / peer": (on_a_copy(grande, "end", PBEM, "verify", "game.yaml"), peer),
        "El Caballero / El Grande, bids": (on_a_copy(caballero, "bids", PBEM, *resolve), bids),
        "El Caballero / El Grande, last": (on_a_copy(caballero, "last", PBEM, *resolve), last),
        "resolve / without pictures": (bids, undrawn),
    }
    print(f"Medians of {PAIRS} pairs: time of each and ratio, then peak memory of each and ratio.")
    for name, (one, other) in rows.items():
        print(f"{name:31} {in_pairs(one, other, PAIRS)}", flush=True)
    for name, command in {
        "PNG": "render game.yaml -o b.png",
        "site": "publish game.yaml site",
    }.items():
        both = [on_a_copy(game, "end", PBEM, *command.split()) for game in (grande, caballero)]
        print(f"{name + ', El Grande / Caballero':31} {in_pairs(both[0], both[1], 3)}")
    for game in (grande, caballero):
        size = sum(path.stat().st_size for path in (game / "copy" / "site").rglob("*.*"))
        print(f"The site of {game.name} is {size / 1e6:.1f} MB.")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())


if __name__ == "__main__":
    main()
