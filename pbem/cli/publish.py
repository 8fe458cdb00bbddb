"""`pbem render` and `publish`: the board as a picture, and games as a replay site."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.arguments import write_output
from pbem.cli.common import At, GameFile
from pbem.cli.show import moments_until
from pbem.engine import Text
from pbem.engine.errors import WrongCall
from pbem.reports.media.png import to_png
from pbem.reports.media.svg import to_svg
from pbem.reports.status import picture_of
from pbem.runs.result import Result
from pbem.storage import gamefile
from pbem.storage.gamefile import open_game, read_game_file
from pbem.web.publishing import publish_games
from pbem.web.templating import PAGE


def render(
    path: GameFile,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help=".svg or .png.")],
    at: At = None,
) -> Result:
    """Draw the board as a picture.

    \b
    Example:
      pbem render game.yaml -o board.png
    """
    kind = output.suffix.lower()
    if kind not in (".svg", ".png"):
        raise WrongCall("Give -o a name that ends in .svg or .png.")
    game = open_game(path)
    picture = picture_of(moments_until(game, at), game)
    if picture is None:
        raise WrongCall(f"{game.rule_set.title} has no picture. `pbem show` gives it as text.")
    write_output(output, to_png(picture) if kind == ".png" else to_svg(picture).encode(), path)
    return Result([Text(f"The board is drawn in {output}.")])


def publish(
    given: Annotated[
        list[Path],
        typer.Argument(
            metavar="GAME... DIR", help="Game files, then the site's folder.", readable=False
        ),
    ],
) -> Result:
    """Write web pages that step through games.

    They need no server. Games that are in the site already stay in it.

    \b
    Example:
      pbem publish game.yaml site
    """
    *paths, site = given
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


def _distinct(files: Iterable[gamefile.GameFile]) -> list[gamefile.GameFile]:
    found: dict[str, gamefile.GameFile] = {}
    for file in files:
        first = found.setdefault(file.game.id, file)
        if first.game.data != file.game.data:
            raise WrongCall(f"{first.name} and {file.name} are versions of one game. Give one.")
    return [*found.values()]
