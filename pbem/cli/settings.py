"""The private settings of a game or a folder: `pbem set`, `address` and `archive`."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, cast

import typer

from pbem.cli.arguments import checked_address, checked_language, pairs
from pbem.cli.common import GameFile, KeyFile, Name
from pbem.engine import Block, Fixed, Text, listing
from pbem.engine.errors import PbemError, Unfinished, WrongCall
from pbem.engine.schemas import load_schema
from pbem.orders.notes import plain_text
from pbem.record.seats import is_unjoined
from pbem.runs.clock import time_zone
from pbem.runs.desk import Desk, open_desk, read_account
from pbem.runs.result import Result
from pbem.runs.roster import find_games
from pbem.runs.saving import finish_run
from pbem.storage.files import locked, writing
from pbem.storage.folder import (
    SETTABLE,
    Folder,
    addressee,
    folder_settings,
    save_settings,
    settings_path,
)
from pbem.storage.gamefile import read_game_file


def set(
    given: Annotated[
        list[str] | None,
        typer.Argument(metavar="[GAME|FOLDER] [KEY=VALUE]...", help="KEY=none removes a setting."),
    ] = None,
    key: KeyFile = None,
) -> Result:
    """Change private settings, or list them.

    With no game they are for all the folder's games. A game's own setting wins.

    \b
    moderator=ADDRESS  Where you are mailed what needs you.
    greeting=TEXT      Your own words, at the top of the invitation.
    language=CODE      That of players who have chosen none: en, de or nl.
    page=URL           Where you host the page that players tap their moves on.
    publish=DIR        A replay site that each run keeps up to date.
    site=URL           Where you host that site, for a link in the letters.
    download=URL       Where a player with a key gets pbem: a wheel, or a git repository.

    \b
    Example:
      pbem set moderator=me@example.org
      pbem set game.yaml publish=site
    """
    given, path = given or [], Path()
    if given and ("=" not in given[0] or os.path.exists(given[0])):  # noqa: PTH110
        path, given = Path(given[0]), given[1:]
    if path.is_dir():
        done = change_folder(path, read_changes(given, path), key) if given else Result([])
        settings = folder_settings(path)
        title = f"The settings of all games in {path.resolve()}, in {settings_path(path)}:"
        rows = [(name, settings.get(name, "none")) for name in SETTABLE]
        missing = lacks_recipient(settings, path)
        return done._replace(blocks=[*_table(title, rows), *done.blocks, *map(Text, missing)])
    if not given:
        name = read_game_file(path).game.name
        return Result(_listed(Folder(path.resolve() if path.is_symlink() else path, name)))
    with open_desk(path, key) as desk:
        before = dict(desk.settings)
        change_settings(desk, given)
        done, missing = _save(desk, before), lacks_recipient(desk.settings, desk.folder.root)
        return done._replace(blocks=[*_listed(desk.folder), *map(Text, missing)])


def lacks_recipient(settings: Mapping[str, object], root: Path) -> list[str]:
    """What to tell a moderator whose page has nobody to mail moves to."""
    if "page" not in settings or "moderator" in settings or read_account(root):
        return []
    return [
        "The page has no address to mail moves to, so players can only copy them. "
        "Give yours with `pbem set moderator=ADDRESS`, or set up a mailbox."
    ]


def change_settings(desk: Desk, given: Sequence[str]) -> None:
    _apply(read_changes(given, desk.folder.root), cast("dict[str, str]", desk.own_settings))


def change_folder(root: Path, changes: Mapping[str, str | None], key: Path | None) -> Result:
    """Save the folder's settings, and bring the letters that its games have yet to send in line."""
    with locked(root / "private" / "settings.lock"):
        before = folder_settings(root)
        after = _apply(changes, dict(before))
        with writing(root, WrongCall):
            save_settings(settings_path(root), after)
    blocks: list[Block] = []
    trouble: list[str] = []
    for game in find_games([root]).games:
        try:
            own = game.folder.settings()
            if kept := [name for name in changes if name in own]:
                blocks.append(Text(f"{game.name} keeps its own setting for {listing(kept)}."))
            if _in_invitations({**before, **own}) != _in_invitations({**after, **own}):
                with open_desk(game.path, key) as desk:
                    trouble += _save(desk, {**before, **own}).trouble
        except PbemError as error:
            trouble.append(f"The settings are saved, but {game.name}'s letters are not: {error}")
    return Result(blocks, tuple(trouble), Unfinished.status if trouble else 0)


def _save(desk: Desk, before: Mapping[str, object]) -> Result:
    # Those who have yet to join would get no other letter with the page's link.
    joining = [name for name, seat in desk.game.seats.items() if is_unjoined(seat)]
    resend = joining if desk.settings.get("page") not in (None, before.get("page")) else []
    if _in_invitations(desk.settings) != _in_invitations(before):
        resend += map(addressee, desk.folder.queued())
    return finish_run(desk, save_settings=True, resend=resend)


def _in_invitations(settings: Mapping[str, object]) -> list[object]:
    return [settings.get(key) for key in ("greeting", "language", "page", "site", "download")]


def read_changes(given: Sequence[str], root: Path) -> dict[str, str | None]:
    """Check each `KEY=VALUE`. An empty value, or `none`, removes the setting."""
    changes: dict[str, str | None] = {}
    for name, value in pairs(given, "KEY=VALUE").items():
        if (key := name.lower()) not in SETTABLE:
            raise WrongCall(
                f"There is no setting called {name}. Use {listing(SETTABLE, 'or')}. "
                "`pbem address` sets addresses and zones, and `pbem archive` sets git. "
                "For a deadline, edit `options` in the game file and run `pbem amend`."
            )
        changes[key] = None if value.strip() in ("", "none") else _checked(key, value.strip(), root)
    return changes


def _apply(changes: Mapping[str, str | None], settings: dict[str, str]) -> dict[str, str]:
    for key, value in changes.items():
        if value is None:
            settings.pop(key, None)
        else:
            settings[key] = value
    return settings


def _checked(key: str, value: str, root: Path) -> str:
    schema = load_schema("settings")
    if key == "moderator":
        return checked_address(value)
    if key == "language":
        return checked_language(value)
    if key == "publish":
        return _site_folder(Path(value).expanduser().resolve(), root.resolve())
    if key == "greeting":
        longest = schema["properties"][key]["maxLength"]
        if not 0 < len(text := plain_text(value)) <= longest:
            raise WrongCall(f"greeting takes from 1 to {longest:,} characters of text.")
        return text
    if not re.search(schema["$defs"]["url"]["pattern"], value):
        raise WrongCall(
            f"{key} takes a web address with no space, ? or #, like https://example.org/{key}/."
        )
    return value


def _site_folder(site: Path, root: Path) -> str:
    """Kept relative if it is inside the game's folder, so that the two can move together."""
    if site.is_file() or site.suffix.lower() in (".yaml", ".yml"):
        raise WrongCall(f"publish takes a folder, like publish=site, and {site.name} is a file.")
    return site.relative_to(root).as_posix() if site.is_relative_to(root) else str(site)


def _listed(folder: Folder) -> list[Block]:
    settings = folder.settings()
    shared = {key: f"{value} (the folder's)" for key, value in folder_settings(folder.root).items()}
    git = "commit and push" if settings["push"] else "commit" if settings["git"] else "none"
    rows = [(key, settings.get(key, shared.get(key, "none"))) for key in SETTABLE]
    rows += [("git", git)]
    rows += [(f"{name}'s address", address) for name, address in settings["addresses"].items()]
    rows += [(f"{name}'s zone", zone) for name, zone in settings["zones"].items()]
    rows += [(f"{name}'s language", code) for name, code in settings["languages"].items()]
    return _table(f"The settings of {folder.name}, in {folder.private('settings.yaml')}:", rows)


def _table(title: str, rows: Sequence[tuple[str, object]]) -> list[Block]:
    width = max(len(label) for label, _ in rows)
    return [Text(title), Fixed([f"{label:{width}}  {value}" for label, value in rows])]


def address(
    path: GameFile,
    name: Name,
    address: Annotated[
        str | None, typer.Argument(metavar="[ADDRESS]", help="A mail address, or none.")
    ] = None,
    zone: Annotated[
        str | None, typer.Option("--zone", metavar="ZONE", help="The player's time zone.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The player's language: en, de or nl.")
    ] = None,
    key: KeyFile = None,
) -> Result:
    """Set a seat's mail address, time zone or language.

    \b
    Example:
      pbem address game.yaml ben ben@example.org --zone Europe/Madrid
    """
    if not (address or zone or language):
        raise WrongCall("Give an address, `none` to remove one, --zone or --language.")
    with open_desk(path, key) as desk:
        player, settings = desk.game.seat_named(name), desk.settings
        if zone:
            settings["zones"][player] = str(time_zone(zone))
        if language:
            settings["languages"][player] = checked_language(language)
        if address == "none":
            settings["addresses"].pop(player, None)
        elif address:
            settings["addresses"][player] = checked_address(address)
        desk.notes.append(
            f"{player}'s settings are saved in {desk.folder.private('settings.yaml')}."
        )
        return finish_run(desk, save_settings=True, resend=[player] if address or language else [])


def archive(
    path: GameFile,
    push: Annotated[
        bool | None, typer.Option("--push/--no-push", help="Push after each commit.")
    ] = None,
    off: Annotated[bool, typer.Option("--off", help="Stop committing.")] = False,
    key: KeyFile = None,
) -> Result:
    """Keep the game in git from now on.

    \b
    Example:
      pbem archive game.yaml --push
    """
    on = not off
    with open_desk(path, key) as desk:
        desk.settings["git"] = on
        desk.settings["push"] = on and (desk.settings["push"] if push is None else push)
        desk.state["commit"] = (desk.state["commit"] or ["the game so far"]) if on else []
        desk.trouble = []
        result = finish_run(desk, save_settings=True)
        pushed = " and pushed" if desk.settings["push"] else ""
        now = f"is committed{pushed}" if on else "is no longer committed"
        return result._replace(blocks=[Text(f"Each run that advances {desk.game.name} {now}.")])
