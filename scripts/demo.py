"""`make demo`: three players with keys play a whole game of El Grande, in a scratch folder."""

import tempfile
from pathlib import Path

from scripts.friends import Friends


def main() -> None:
    scratch = Path(tempfile.mkdtemp(prefix="pbem-demo-"))
    friends = Friends(scratch / "table", scratch / "homes")
    print(f"ana, ben and cy play El Grande in {friends.folder}.")
    print("Each seals their orders with their own key, and `pbem resolve` plays them.\n")
    friends.begin(["ana", "ben", "cy"], "--name", "demo")
    while not (game := friends.game).is_over:
        round = game.position["round"]
        friends.play_round()
        scores = game.rules().scores(friends.game.position)
        standing = "  ".join(f"{name} {points:3}" for name, points in scores.items())
        print(f"After round {round}:  {standing}", flush=True)
    for command in ("show game.yaml", "verify game.yaml", "publish game.yaml site"):
        print(f"\n$ pbem {command}\n{friends.pbem('reader', *command.split())}", end="")
    print(f"\nStep through the game in a browser: {(friends.folder / 'site/index.html').as_uri()}")


if __name__ == "__main__":
    main()
