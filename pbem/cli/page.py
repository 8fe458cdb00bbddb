"""`pbem page` and `link`: the player's page as static files, and a player's link to it."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.common import GameFile, KeyFile
from pbem.engine import Fixed, Text
from pbem.engine.errors import WrongCall
from pbem.engine.language import tr
from pbem.orders import marks
from pbem.record.replay import moments_of
from pbem.runs.desk import open_desk
from pbem.runs.result import Result
from pbem.storage.files import write_atomically, writing
from pbem.web.page.links import Mailing, can_link, move_link
from pbem.web.runtime import site_files
from pbem.web.templating import PAGE

# templates/player.html has it, and the replay site's pages do not.
_OWN_MARK = b'<meta name="generator" content="pbem page">'
Runtime = Annotated[
    str | None,
    typer.Option(
        "--runtime",
        metavar="FOLDER",
        help="Pyodide's folder or URL, beside @noble. Default: download.",
    ),
]


def page(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write it.")],
    source: Runtime = None,
) -> Result:
    """Write the page on which players tap their moves, for any static host.

    \b
    Example:
      pbem page site/play
      pbem set page=https://example.org/play/
    """
    index = folder / PAGE
    if index.is_file() and _OWN_MARK not in index.read_bytes():
        raise WrongCall(
            f"Nothing was written, as {index} is not the player's page. "
            f"Give a folder of its own, such as {folder / 'play'}."
        )
    files = site_files(source)
    with writing(folder, WrongCall):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / name, content)
    size = sum(map(len, files.values())) / 1e6
    said = (
        f"The page is in {folder} ({size:.1f} MB). Put that folder on any static host.",
        "Then run `pbem set page=URL` with its address, and letters will link to it.",
    )
    return Result([*map(Text, said)])


def link(
    path: GameFile,
    name: Annotated[str, typer.Option("--as", metavar="NAME", help="Whose link to print.")],
    key: KeyFile = None,
) -> Result:
    """Print a player's "Make your move" link. It holds their password.

    \b
    Example:
      pbem link game.yaml --as ana
    """
    with open_desk(path, key, dry=True) as desk:
        game = desk.game
        player, page = game.seat_named(name), desk.settings.get("page")
        if not page:
            raise WrongCall(f"{game.name} has no page. `pbem host` puts one online.")
        if game.data["status"] != "playing" and not can_link(game, player):
            raise WrongCall(f"{game.name} is not being played, so there is no move to make.")
        if not can_link(game, player):
            raise WrongCall(
                f"There is no link for {player}: the page serves no bot and no added game. "
                "Use `pbem play --web`."
            )
        mark = marks.LetterMark(game.position["round"], game.step)
        reply_to = desk.account.address if desk.account else desk.settings.get("moderator", "")
        moments = [*moments_of(game.rule_set, game.record)]
        with desk.speaking(player):
            subject = marks.subject(game.name, desk.password(player), tr("My answer"), mark)
            address = move_link(page, game, player, Mailing(reply_to, subject), moments, desk.key)
        return desk.result([Fixed([address])], [f"It has {player}'s password: show no one else."])
