"""A moderator and players with keys, who use the commands and let the bot choose their moves."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from pbem.engine import Ask, Choice, Json, Secret
from pbem.games import bots
from pbem.record.game import Game
from pbem.record.seats import is_keyed
from pbem.storage.gamefile import open_game


class Friends:
    """Each has a `PBEM_HOME` of their own under `homes`."""

    def __init__(self, folder: Path, homes: Path, seed: int = 0) -> None:
        self.folder = folder
        self.homes = homes
        self._rng = Random(seed)
        self._kept: dict[Secret, Json] = {}
        folder.mkdir(parents=True, exist_ok=True)

    @property
    def game(self) -> Game:
        return open_game(self.folder / "game.yaml")

    def pbem(self, who: str, *arguments: str, typed: str = "") -> str:
        done = subprocess.run(
            [sys.executable, "-m", "pbem", *arguments],
            cwd=self.folder,
            env={**os.environ, "PBEM_HOME": str(self.homes / who)},
            input=typed,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        if done.returncode:
            raise SystemExit(f"pbem {' '.join(arguments)} failed:\n{done.stderr}")
        return done.stdout

    def begin(self, players: Sequence[str], *flags: str, plain: Sequence[str] = ()) -> None:
        seats = [f"--{'plain' if name in plain else 'player'}={name}" for name in players]
        self.pbem("moderator", "new", "game.yaml", *seats, *flags)
        for name in (name for name in players if name not in plain):
            self.pbem(name, "join", "game.yaml", "--as", name, "-o", f"orders/{name}-join.txt")
        self.resolve()

    def resolve(self) -> str:
        return self.pbem("moderator", "resolve", "game.yaml", "orders/")

    def send_orders(self) -> None:
        """Everyone who is awaited puts an order into orders/."""
        game = self.game
        for wait in game.data["waiting"]:
            player = wait["player"]
            choice = self._choose(game, player)
            lines = {"game": game.name, "player": player, "round": str(choice.round)}
            lines |= game.rules().phrase([choice], player, choice.round)
            text = "".join(f"{key}: {value}\n" for key, value in lines.items())
            if is_keyed(game.seats[player]):
                self.pbem(
                    player, "seal", "game.yaml", "-", "-o", f"orders/{player}.txt", typed=text
                )
            else:
                (self.folder / "orders" / f"{player}.yaml").write_text(text, encoding="utf-8")

    def play(self, until: Callable[[Game], bool] = lambda game: False) -> None:
        while not (game := self.game).is_over and not until(game):
            self.send_orders()
            self.resolve()

    def play_round(self) -> None:
        round = self.game.position["round"]
        self.play(until=lambda game: game.position["round"] > round)

    def gather_keys(self, notice: str) -> None:
        """Copy every key to keys/ beside the game, for a game that is to be given away."""
        (self.folder / "keys").mkdir()
        for path in self.homes.glob("*/*.key"):
            _, *rest = path.read_text(encoding="utf-8").splitlines(keepends=True)
            text = "".join([f"# {notice}\n", *rest])
            (self.folder / "keys" / f"{path.parent.name}.key").write_text(text, encoding="utf-8")

    def tidy(self) -> None:
        """Leave the game file, the keys and the orders that are still to be taken in."""
        for name in ("private", "outbox", "reports", "orders/done"):
            shutil.rmtree(self.folder / name, ignore_errors=True)
        (self.folder / "orders" / ".gitignore").unlink()
        if not any((self.folder / "orders").iterdir()):
            (self.folder / "orders").rmdir()

    def _choose(self, game: Game, player: str) -> Choice:
        rules = game.rules()
        need = rules.need(game.position)
        assert isinstance(need, Ask)
        question = next(question for question in need.questions if question.player == player)
        for entry in (entry for entry in game.record if entry["type"] == "opening"):
            self._kept.pop(Secret(entry["player"], entry["round"], entry["key"]), None)
        kept = {secret: value for secret, value in self._kept.items() if secret.player == player}
        choice = bots.answer(rules, game.position, question, kept, self._rng.randbytes(16))
        if need.reveal == "kept":
            self._kept[Secret(*question[:3])] = choice.value
        return choice
