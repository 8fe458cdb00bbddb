"""`make examples`: play the games in examples/ afresh."""

import shutil
import tempfile
from pathlib import Path

from scripts.friends import Friends

ROOT = Path(__file__).parent.parent
NOTICE = "A PUBLIC DEMO KEY. Everyone has it: never use it for a real game."


def make(rules: str, name: str, stop_at: int, scratch: Path) -> None:
    """One game, kept as it stands with the power cards of round `stop_at` sent, and at its end."""
    friends = Friends(scratch / rules, scratch / f"{rules}-homes")
    friends.begin(["ana", "ben", "cy", "dee"], "--rules", rules, "--name", name, plain=["cy"])
    friends.play(until=lambda game: game.position["round"] == stop_at)
    friends.send_orders()
    under_way, finished = ROOT / "examples" / rules, ROOT / "examples" / f"{rules}-finished"
    for folder in (under_way, finished):
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(friends.folder, under_way)
    example = Friends(under_way, friends.homes)
    example.gather_keys(NOTICE)
    example.tidy()
    friends.resolve()
    friends.play()
    finished.mkdir()
    shutil.copy(friends.folder / "game.yaml", finished)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        make("el-grande", "winter-cup", 5, Path(scratch))
        make("el-caballero", "new-world", 5, Path(scratch))


if __name__ == "__main__":
    main()
