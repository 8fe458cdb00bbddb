"""`pbem new --like`: what a rematch takes over from the game before."""

from pathlib import Path
from typing import NamedTuple

from pbem.engine import Json
from pbem.record.seats import kind_of
from pbem.storage.folder import Folder, Settings
from pbem.storage.gamefile import open_game


class Model(NamedTuple):
    """Seats and options are as the command line would give them."""

    seats: list[tuple[str, str]]
    rules: str
    options: list[str]
    components: Json
    settings: Settings


def read_model(old: Path, new: Path) -> Model:
    """The seats keep their order round the table, and the second one starts."""
    game = open_game(old)
    first, *others = [(kind_of(seat), name) for name, seat in game.seats.items()]
    folder = Folder(old.resolve(), game.name)
    settings = folder.settings()
    if "publish" in settings and folder.root != new.resolve().parent:
        settings["publish"] = str(folder.root / settings["publish"])
    options = [f"{name}={value}" for name, value in game.data["options"].items()]
    return Model([*others, first], game.rule_set.id, options, game.data.get("components"), settings)
