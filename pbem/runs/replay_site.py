"""Keeping the replay site of the `publish` setting up to date."""

from typing import Any

from pbem.engine.errors import PbemError
from pbem.record.game import Game
from pbem.storage.files import cause, locked
from pbem.storage.folder import Folder
from pbem.storage.gamefile import read_game_file
from pbem.storage.keyring import home


def update_site(folder: Folder, game: Game, state: dict[str, Any], site: str | None) -> list[str]:
    """Publish the game unless the private state says that the site has it. Returns any trouble."""
    if site is None or state.get("published") == [site, game.head]:
        return []
    from pbem.web.publishing import publish_games

    try:
        # Games in different folders can share a site, and their timers fire together.
        with locked(home() / "locks" / "site.lock"):
            publish_games([read_game_file(folder.game_path)], folder.root / site)
        state["published"] = [site, game.head]
        folder.save_state(state)
    except (PbemError, OSError) as error:
        why = f"{cause(error)}." if isinstance(error, OSError) else error
        return [f"{game.name} is saved, but not published. {why} The next run catches up."]
    return []
