"""`pbem host`: put the page online, on a branch that a host serves."""

import re
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from pbem.cli.common import GamesFolder, KeyFile, emit
from pbem.cli.page import Runtime
from pbem.cli.settings import change_folder, read_changes
from pbem.engine import Text
from pbem.engine.errors import Unfinished, WrongCall
from pbem.runs import hosting
from pbem.runs.result import Result
from pbem.storage.folder import folder_settings
from pbem.storage.git import GitError, Repository
from pbem.web.runtime import absolute_source

_PATIENCE = 300  # seconds
_KNOWN = re.compile(
    r"(?:\w+://)?(?:[^/@]+@)?(github\.com|codeberg\.org)(?::\d+/|[:/])([\w-]+)/([\w.-]+?)(?:\.git)?/?",
    re.IGNORECASE,
)


class Pages(NamedTuple):
    """How a remote serves pages. `switch` is what to do if it does not."""

    branch: str
    url: str | None
    switch: str


def pages_of(remote: str, branch: str | None) -> Pages:
    found = _KNOWN.fullmatch(remote)
    if not found:
        branch = branch or "gh-pages"
        return Pages(branch, None, f"Have your host serve the branch {branch} at that address.")
    server, owner, name = found[1].lower(), found[2].lower(), found[3]
    settings = f"https://{server}/{owner}/{name}/settings"
    if server == "github.com":
        branch, domain = branch or "gh-pages", f"{owner}.github.io"
        switch = f'At {settings}/pages choose "Deploy from a branch", and {branch}.'
    else:
        branch, domain = branch or "pages", f"{owner}.codeberg.page"
        switch = f"At {settings}/hooks add the webhook for Codeberg Pages, for the branch {branch}."
    is_root = name.lower() == (domain if server == "github.com" else "pages")
    url = f"https://{domain}/" if is_root else f"https://{domain}/{name}/"
    return Pages(branch, url, f"Make sure that the repository is public. {switch}")


def host(
    remote: Annotated[
        str, typer.Argument(metavar="REMOTE", help="A git repository's address, or remote's name.")
    ],
    folder: GamesFolder = Path(),
    branch: Annotated[
        str | None, typer.Option(metavar="NAME", help="Default: gh-pages; on Codeberg, pages.")
    ] = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="Its address, if not GitHub's or Codeberg's."),
    ] = None,
    games: Annotated[
        bool, typer.Option("--games", help="Also publish the games, with names and talk.")
    ] = False,
    runtime: Runtime = None,
    key: KeyFile = None,
) -> Result:
    """Put the page online, so that the folder's letters link to it.

    Status 4: it is not online yet. Mend what is named, and run this again.

    \b
    Example:
      pbem host git@github.com:ana/club.git
    """
    if not folder.is_dir():
        raise WrongCall(f"{folder} is no folder. Give the remote first, then the games' folder.")
    try:
        remote = Repository(folder).address_of(remote)
    except GitError as error:
        raise WrongCall(str(error)) from None
    pages = pages_of(remote, branch)
    if not (url := url or pages.url):
        raise WrongCall("Add --url with the address at which this remote's branch is served.")
    url = f"{url.rstrip('/')}/"
    changes, site = read_changes([f"page={url}"], folder), url + hosting.GAMES
    old, linked = hosting.host_of(folder), folder_settings(folder).get("site")
    target = hosting.Host(remote, pages.branch, url, absolute_source(runtime), games)
    public = (
        f"This folder's games will be public at {site}, with the players' names and their talk."
        if games
        else "No game is published: the page holds no names and no talk."
    )
    if old and old.games and (old.remote, old.branch) != (remote, pages.branch):
        public += (
            f" The games are still public on the branch {old.branch} behind {old.url}, "
            "until you delete that branch."
        )
    emit(Result([Text(public), Text(f"Pushing the page to the branch {pages.branch}.")]))
    hosting.push_afresh(folder, target)
    if games:
        changes["site"] = site
    elif linked and linked.removesuffix(hosting.GAMES) in (url, old and old.url):
        change_folder(folder, {"site": None}, key)
    print(f"Waiting up to {_PATIENCE // 60} minutes for {url} to serve it.", end="", flush=True)
    try:
        hosting.wait_until_served(target, _PATIENCE, lambda: print(".", end="", flush=True))
    except Unfinished as error:
        raise Unfinished(f"{error} {pages.switch} Then run this again.") from None
    finally:
        print()
    hosting.adopt(folder, target)
    done = change_folder(folder, changes, key)
    online = Text(f"The page is online at {url}, and this folder's letters link to it.")
    return done._replace(blocks=[online, *done.blocks])
