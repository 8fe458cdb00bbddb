"""`pbem page`: write the player's page as static files."""

from pathlib import Path

from platformdirs import user_cache_path

from pbem.engine import Text
from pbem.engine.errors import WrongCall
from pbem.runs.result import Result
from pbem.storage.files import cause, write_atomically
from pbem.web.site import runtime
from pbem.web.site.pages import PAGE
from pbem.web.site.player_page import page_files, verify_page

# templates/player.html has it, and the replay site's pages do not.
_OWN_MARK = b'<meta name="generator" content="pbem page">'


def page(folder: Path, source: str | None) -> Result:
    """`source` is a folder with Pyodide's files, or the address to fetch them from."""
    index = folder / PAGE
    if index.is_file() and _OWN_MARK not in index.read_bytes():
        raise WrongCall(
            f"Nothing was written, as {index} is not the player's page. "
            f"Give a folder of its own, such as {folder / 'play'}."
        )
    python = runtime.runtime_files(source, user_cache_path("pbem"))
    files = python.files | page_files(python.move) | verify_page(python.verify)
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / name, content)
    except OSError as error:
        where = error.filename or folder
        raise WrongCall(f"Cannot write {where}: {cause(error)}. Mend that, and retry.") from None
    size = sum(map(len, files.values())) / 1e6
    said = (
        f"The page is in {folder} ({size:.1f} MB). Put that folder on any static host.",
        "Then run `pbem set GAME page=URL` with its address, and letters will link to it.",
    )
    return Result([*map(Text, said)])
