"""Putting games into a site, or bringing their pages up to date."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pbem.engine.errors import PbemError, WrongCall
from pbem.record.verify import continuation_problem, verify
from pbem.storage.files import cause
from pbem.storage.gamefile import GameFile, read_game_file
from pbem.web.site.folder import free_folder, read_manifest, write_site
from pbem.web.site.index_page import index_page, summarise
from pbem.web.site.pages import GAME_FILE, PAGE
from pbem.web.site.replay_page import replay_page


class Published(NamedTuple):
    """`faults` say why a game does not verify."""

    page: Path
    faults: list[str]


def publish_games(files: Sequence[GameFile], site: Path) -> list[Published]:
    """A game that does not verify is published as such. Raises `WrongCall`."""
    hashes, games = read_manifest(site)
    pages: dict[str, str] = {}
    published = []
    for file in files:
        game, findings = file.game, verify(file.game)
        folder = games[game.id].folder if game.id in games else free_folder(game, games.values())
        if game.id in games and games[game.id].verified and not findings.problems:
            _refuse_to_go_back(file, site / folder)
        games[game.id] = summarise(game, folder, not findings.problems)
        pages[f"{folder}/{GAME_FILE}"] = file.text
        pages[f"{folder}/{PAGE}"] = replay_page(game, findings)
        published.append(Published(site / folder / PAGE, file.located(findings.problems)))
    pages[PAGE] = index_page([*games.values()])
    try:
        write_site(site, pages, hashes, games.values())
    except OSError as error:
        where = error.filename or site
        raise WrongCall(f"Cannot write {where}: {cause(error)}. Mend that, and retry.") from None
    return published


def _refuse_to_go_back(file: GameFile, folder: Path) -> None:
    try:
        shown = read_game_file(folder / GAME_FILE).game
    except PbemError:
        return
    if why := continuation_problem(file.game, shown):
        raise WrongCall(
            f"{file.name} does not continue the copy in the site: {why}. Nothing was written. "
            f"Publish the newer copy; or, if you mean to go back, delete {folder}."
        )
