"""`pbem publish`: write the replay site of some games."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pbem.engine import Text
from pbem.engine.errors import WrongCall
from pbem.runs.result import Result
from pbem.storage.gamefile import GameFile, read_game_file
from pbem.web.site.pages import PAGE
from pbem.web.site.publishing import publish_games


def publish(paths: Sequence[Path], site: Path) -> Result:
    """A game that does not verify is published as such, with status 1."""
    if not paths or site.suffix.lower() in (".yaml", ".yml") or site.is_file():
        raise WrongCall("Give the game files, and last a folder: `pbem publish game.yaml site`.")
    files = _distinct(map(read_game_file, paths))
    said, trouble = [], []
    for file, (page, faults) in zip(files, publish_games(files, site), strict=True):
        said.append(f"{file.game.name} is at {page}")
        if faults:
            advice = f"{file.name} does not verify, and its page says so. Ask the moderator."
            trouble += [*faults, advice]
    said.append(f"The site is in {site}. Open {(site / PAGE).resolve().as_uri()}")
    return Result([*map(Text, said)], tuple(trouble), 1 if trouble else 0)


def _distinct(files: Iterable[GameFile]) -> list[GameFile]:
    found: dict[str, GameFile] = {}
    for file in files:
        first = found.setdefault(file.game.id, file)
        if first.game.data != file.game.data:
            raise WrongCall(f"{first.name} and {file.name} are versions of one game. Give one.")
    return [*found.values()]
