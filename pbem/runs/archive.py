"""Keeping a game's history: its commits, tag and push, and its replay site."""

from contextlib import suppress
from typing import Any

from pbem.engine.errors import PbemError
from pbem.record.entries import ASIDES
from pbem.record.game import Game
from pbem.reports.status import result
from pbem.storage.files import cause, locked
from pbem.storage.folder import Folder
from pbem.storage.gamefile import read_game_file
from pbem.storage.git import GitError, Repository
from pbem.storage.keyring import home


def commit(folder: Folder, game: Game, state: dict[str, Any], *, push: bool) -> list[str]:
    """Make the commit, tag and push that the private state says are owed. Returns any trouble."""
    repository = Repository(folder.root)
    try:
        if owed := state["commit"]:
            if not repository.exists():
                repository.create()
            body = "".join(f"Also {line}.\n" for line in owed[:-1])
            message = f"{game.name}: {owed[-1]}\n\n{body}Head: {game.head}"
            reports = [path for path in folder.reports() if path.suffix in (".md", ".svg")]
            repository.commit([folder.game_path, *reports], message)
            if game.is_over:
                end = next(e for e in reversed(game.record) if e["type"] not in ASIDES)
                name = f"{game.name}-final".lstrip("-")
                repository.tag(name, folder.game_path, result(game), f"End: {end['hash']}")
            state.update(commit=[], push=push)
            folder.save_state(state)
        if state.get("push"):
            if push:
                repository.push()
            state["push"] = False
            folder.save_state(state)
        if state.pop("git_fails_since", None):
            folder.save_state(state)
    except (GitError, OSError) as error:
        # The moderator is mailed once for each spell of failures.
        state.setdefault("git_fails_since", game.head)
        with suppress(OSError):
            folder.save_state(state)
        what = "committed" if state["commit"] else "pushed"
        why = f"{cause(error)}." if isinstance(error, OSError) else error
        return [f"The game is saved, but not {what}: {why} Mend that, and the next run catches up."]
    return []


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
