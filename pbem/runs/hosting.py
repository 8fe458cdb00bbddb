"""The page online: pushing it to a branch, with the games if wanted, and keeping it up to date."""

import hashlib
import json
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from pathlib import Path

import pbem
from pbem.engine.errors import PbemError, Unfinished, Unusable
from pbem.runs.clock import now
from pbem.runs.desk import Alert, Desk
from pbem.runs.roster import find_games
from pbem.storage.files import cause, locked, stamp, write_atomically
from pbem.storage.folder import folder_settings
from pbem.storage.gamefile import read_game_file
from pbem.storage.git import GitError, Repository

GAMES = "games/"
# All in seconds.
_BETWEEN_PUSHES = 600  # GitHub builds a site ten times an hour
_RUNS_PATIENCE = 90  # for the host to serve an upgrade, while letters wait
_BETWEEN_LOOKS = 3


@dataclass
class Host:
    """What `pbem host` was told, and how far the host has got."""

    remote: str
    branch: str
    url: str
    runtime: str | None
    games: bool
    # The last version of the page that got so far.
    tried: str = ""
    pushed: str = ""
    served: str = ""
    last_push: float = 0  # whether it worked or not
    shown: dict[str, str] = field(default_factory=dict)  # each pushed game's stamp, by its path
    failing: bool = False

    def save(self, root: Path) -> None:
        write_atomically(_note(root), json.dumps(asdict(self)).encode(), private=True)


def _note(root: Path) -> Path:
    return root / "private" / "host.json"


def _lock_of(root: Path) -> Path:
    return root / "private" / "host.lock"


def _site_of(root: Path) -> Path:
    return root / "private" / "host-games"


def host_of(root: Path) -> Host | None:
    """It is looked after only while it is the folder's `page`."""
    if not _note(root).exists():
        return None
    with suppress(OSError, ValueError, TypeError):
        host = Host(**json.loads(_note(root).read_bytes()))
        return host if host.url == folder_settings(root).get("page") else None
    raise Unusable(f"{_note(root)} is damaged. Delete it, and run `pbem host` again.")


@cache
def version() -> str:
    """Of all that pbem is made of, since an upgrade from git need not change its number."""
    package, digest = Path(pbem.__file__).parent, hashlib.sha256()
    for path in sorted(package.rglob("*")):
        if "__pycache__" not in path.parts and path.is_file():
            digest.update(path.read_bytes())
    return f"pbem-{digest.hexdigest()[:12]}"


def page_to_link(desk: Desk) -> str | None:
    """None while the host serves another version, which might not read the link."""
    page, host = desk.settings.get("page"), host_of(desk.folder.root)
    return None if host and host.url == page and host.served != version() else page


def push(root: Path, host: Host) -> None:
    """An earlier page's files stay, as a cache may still have the page that loads them."""
    from pbem.web.publishing import publish_games
    from pbem.web.runtime import site_files
    from pbem.web.templating import PAGE

    host.tried, host.last_push = version(), now().timestamp()
    files, shown = {".nojekyll": b""}, _stamps(root, host)
    if host.pushed != version():
        files |= site_files(host.runtime)
        files[PAGE] += f"<!-- {version()} -->\n".encode()
    if host.games:
        site = _site_of(root)
        changed = [name for name in shown if shown[name] != host.shown.get(name)]
        publish_games([read_game_file(Path(name)) for name in changed], site)
        pages = (path for path in site.rglob("[!.]*") if path.is_file())
        files |= {GAMES + path.relative_to(site).as_posix(): path.read_bytes() for path in pages}
    store = root / "private" / "host.git"
    store.mkdir(exist_ok=True)
    try:
        Repository(store).replace_branch(host.remote, host.branch, files, dropped=GAMES)
    except GitError as error:
        raise Unfinished(f"The branch {host.branch} was not pushed: {error}") from None
    host.pushed, host.shown = version(), shown


def _stamps(root: Path, host: Host) -> dict[str, str]:
    games = find_games([root]).games if host.games else []
    return {str(g.path.resolve()): f"{version()} {stamp(g.path)}" for g in games}


def push_afresh(root: Path, host: Host) -> None:
    """Runs look after the old host until the new one serves, and must not publish what it won't."""
    with locked(_lock_of(root)):
        if old := host_of(root):
            replace(old, games=old.games and host.games, shown={}).save(root)
        shutil.rmtree(_site_of(root), ignore_errors=True)
        push(root, host)


def adopt(root: Path, host: Host) -> None:
    with locked(_lock_of(root)):
        host.save(root)


def wait_until_served(host: Host, patience: float, progress: Callable[[], None]) -> None:
    """Raises `Unfinished`, with what the address gave last."""
    import ssl
    from http.client import HTTPException
    from urllib.request import urlopen

    import truststore

    give_up, context = time.monotonic() + patience, truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    while True:
        try:
            with urlopen(host.url, timeout=10, context=context) as answer:
                if version().encode() in answer.read(1_000_000):
                    host.served = version()
                    return
            why = "it has another page, or another version"
        except (OSError, HTTPException, ValueError) as error:
            why = str(error)
        if time.monotonic() >= give_up:
            raise Unfinished(f"The page is pushed, but {host.url} does not serve it yet ({why}).")
        progress()
        time.sleep(_BETWEEN_LOOKS)


def before_letters(desk: Desk) -> list[str]:
    """After an upgrade, push the page and wait for it, but only once. Returns any trouble."""
    root, trouble = desk.folder.root, list[str]()
    host = host_of(root)
    if host and host.served != version() and (host.tried != version() or host.pushed == version()):
        with _tending(desk, trouble) as host:
            if is_first := host.tried != version():
                push(root, host)
            if host.pushed == version():
                wait_until_served(host, _RUNS_PATIENCE * is_first, lambda: None)
    return trouble


def owes_a_push(root: Path) -> bool:
    host = host_of(root)
    if not host or 0 <= now().timestamp() - host.last_push < _BETWEEN_PUSHES:
        return False
    return host.pushed != version() or host.shown != _stamps(root, host)


def after_letters(desk: Desk) -> list[str]:
    """Push the games that have changed, and a page whose push failed. Returns any trouble."""
    root, trouble = desk.folder.root, list[str]()
    if owes_a_push(root):
        with _tending(desk, trouble) as host:
            if owes_a_push(root):  # another run may have had the lock
                push(root, host)
    return trouble


@contextmanager
def _tending(desk: Desk, trouble: list[str]) -> Iterator[Host]:
    """A failure stops no run. The moderator is mailed once for each spell of them."""
    from pbem.runs.post.alerts import alert

    root = desk.folder.root
    with locked(_lock_of(root)):
        host = host_of(root)
        assert host
        try:
            yield host
            host.failing &= host.served != version()
        except (PbemError, OSError) as error:
            why = f"{error.filename}: {cause(error)}." if isinstance(error, OSError) else error
            meanwhile = (
                "The games go on, and a later run tries again."
                if host.served == version()
                else "Letters go without their link until a later run or `pbem host` works."
            )
            trouble.append(f"The host is not up to date. {why} {meanwhile}")
            if not host.failing:
                alert(desk, Alert(f"host {host.last_push}", trouble[-1]))
            host.failing = True
        host.save(root)
