"""The files of the player's page."""

import json
from collections.abc import Mapping
from importlib.resources import files

from pbem.engine import Json
from pbem.storage.files import bytes_to_read
from pbem.storage.gamefile import MOST_MEGABYTES
from pbem.web.player.link import VERIFY_PAGE
from pbem.web.site.pages import PAGE, render


def page_files(runtime: Mapping[str, Json] | None = None) -> dict[str, bytes]:
    """By path. With a `runtime` to load the page runs Python itself; else it calls its server."""
    static = files("pbem.web.site").joinpath("static", "page").iterdir()
    found = {f"page/{file.name}": file.read_bytes() for file in static}
    return found | {PAGE: render("player.html", runtime=runtime and json.dumps(runtime)).encode()}


def verify_page(runtime: Mapping[str, Json]) -> dict[str, bytes]:
    """The page that verifies a game file. Its script and style are among the `page_files`."""
    most = bytes_to_read(MOST_MEGABYTES)
    return {VERIFY_PAGE: render("verify.html", runtime=json.dumps(runtime), most=most).encode()}
