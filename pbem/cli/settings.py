"""A game's private settings: `pbem set`, `address` and `archive`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.arguments import checked_address, pairs
from pbem.cli.common import GameFile, KeyFile, Name
from pbem.engine import Block, Fixed, Text, listing
from pbem.engine.errors import WrongCall
from pbem.engine.schemas import load_schema
from pbem.orders.notes import plain_text
from pbem.record.seats import is_unjoined
from pbem.runs.clock import time_zone
from pbem.runs.desk import Desk, open_desk
from pbem.runs.result import Result
from pbem.runs.saving import finish_run
from pbem.storage.folder import SETTABLE, Folder, Settings, addressee
from pbem.storage.gamefile import read_game_file


def set(
    path: GameFile,
    given: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE]...", help="KEY=none removes a setting."),
    ] = None,
    key: KeyFile = None,
) -> Result:
    """Change a game's private settings, or list them.

    \b
    moderator=ADDRESS  Where you are mailed what needs you.
    greeting=TEXT      Your own words, at the top of the invitation.
    page=URL           Where you host the page that players tap their moves on.
    publish=DIR        A replay site that each run keeps up to date.
    site=URL           Where you host that site, for a link in the letters.
    download=URL       Where a player with a key gets pbem: a wheel, or a git repository.

    \b
    Example:
      pbem set game.yaml moderator=me@example.org publish=site
    """
    if not given:
        folder = Folder(
            path.resolve() if path.is_symlink() else path, read_game_file(path).game.name
        )
        return Result(_listed(folder, folder.settings()))
    with open_desk(path, key) as desk:
        page, before = desk.settings.get("page"), _in_invitations(desk.settings)
        change_settings(desk, given)
        # Those who have yet to join would get no other letter with the page's link.
        joining = [name for name, seat in desk.game.seats.items() if is_unjoined(seat)]
        resend = joining if desk.settings.get("page", page) != page else []
        if _in_invitations(desk.settings) != before:
            resend += map(addressee, desk.folder.queued())
        return finish_run(desk, save_settings=True, resend=resend)._replace(
            blocks=_listed(desk.folder, desk.settings)
        )


def _in_invitations(settings: Settings) -> list[object]:
    return [settings.get(key) for key in ("greeting", "page", "site", "download")]


def change_settings(desk: Desk, given: Sequence[str]) -> None:
    """Apply each `KEY=VALUE`. An empty value, or `none`, removes the setting."""
    for name, value in pairs(given, "KEY=VALUE").items():
        key = next((each for each in SETTABLE if each == name.lower()), None)
        if key is None:
            raise WrongCall(
                f"There is no setting called {name}. Use {listing(SETTABLE, 'or')}. "
                "`pbem address` sets addresses and zones, and `pbem archive` sets git. "
                "For a deadline, edit `options` in the game file and run `pbem amend`."
            )
        if value.strip() in ("", "none"):
            desk.settings.pop(key, None)
        else:
            desk.settings[key] = _checked(key, value.strip(), desk.folder.root)


def _checked(key: str, value: str, root: Path) -> str:
    schema = load_schema("settings")
    if key == "moderator":
        return checked_address(value)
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


def _listed(folder: Folder, settings: Settings) -> list[Block]:
    git = "commit and push" if settings["push"] else "commit" if settings["git"] else "none"
    rows = [(key, settings.get(key, "none")) for key in SETTABLE]
    rows += [("git", git)]
    rows += [(f"{name}'s address", address) for name, address in settings["addresses"].items()]
    rows += [(f"{name}'s zone", zone) for name, zone in settings["zones"].items()]
    width = max(len(label) for label, _ in rows)
    return [
        Text(f"The settings of {folder.name}, in {folder.private('settings.yaml')}:"),
        Fixed([f"{label:{width}}  {value}" for label, value in rows]),
    ]


def address(
    path: GameFile,
    name: Name,
    address: Annotated[
        str | None, typer.Argument(metavar="[ADDRESS]", help="A mail address, or none.")
    ] = None,
    zone: Annotated[
        str | None, typer.Option("--zone", metavar="ZONE", help="The player's time zone.")
    ] = None,
    key: KeyFile = None,
) -> Result:
    """Set a seat's mail address or time zone.

    \b
    Example:
      pbem address game.yaml ben ben@example.org --zone Europe/Madrid
    """
    if not address and not zone:
        raise WrongCall("Give an address, `none` to remove one, or --zone.")
    with open_desk(path, key) as desk:
        player, settings = desk.game.seat_named(name), desk.settings
        if zone:
            settings["zones"][player] = str(time_zone(zone))
        if address == "none":
            settings["addresses"].pop(player, None)
        elif address:
            settings["addresses"][player] = checked_address(address)
        desk.notes.append(
            f"{player}'s settings are saved in {desk.folder.private('settings.yaml')}."
        )
        return finish_run(desk, save_settings=True, resend=[player] if address else [])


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
