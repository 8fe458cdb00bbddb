"""`pbem mail`: fetch, resolve and send, once or whenever there is a reason to."""

import gc
import re
import select
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from math import inf
from pathlib import Path
from socket import socket
from typing import Annotated, Any

import typer

from pbem.cli.common import KeyFile, emit
from pbem.cli.mail_setup import check_logins, set_up
from pbem.engine import Text, listing
from pbem.engine.errors import Unusable, WrongCall
from pbem.mail.failures import MailError
from pbem.runs.clock import now
from pbem.runs.desk import require_file
from pbem.runs.result import Result
from pbem.runs.roster import GAME_SUFFIXES
from pbem.runs.serving import Office, Service
from pbem.storage.files import stamp
from pbem.storage.folder import timer_path


def _setting(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=f"With --setup: {help}")


def mail(
    context: typer.Context,
    games: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[GAME]...", help="Game files, or folders of them."),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Stay, and answer as mail comes.")] = False,
    span: Annotated[
        str | None,
        typer.Option("--for", metavar="TIME", help="With --watch: end within this time, like 5m."),
    ] = None,
    setup: Annotated[bool, typer.Option("--setup", help="Write the server settings.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Test both logins; send nothing.")] = False,
    address: Annotated[str | None, _setting("MAILBOX", "the referee's address.")] = None,
    moderator: Annotated[str | None, _setting("ADDRESS", "your own address.")] = None,
    user: Annotated[str | None, _setting("NAME", "the login, if not the address.")] = None,
    imap_host: Annotated[str | None, _setting("HOST", "where mail is fetched.")] = None,
    imap_port: Annotated[str | None, _setting("N", "default 993.")] = None,
    imap_security: Annotated[str | None, _setting("KIND", "tls or starttls.")] = None,
    smtp_host: Annotated[str | None, _setting("HOST", "where mail is sent.")] = None,
    smtp_port: Annotated[str | None, _setting("N", "default 465.")] = None,
    smtp_security: Annotated[str | None, _setting("KIND", "tls or starttls.")] = None,
    auth: Annotated[str | None, _setting("KIND", "password or xoauth2.")] = None,
    secret_env: Annotated[str | None, _setting("NAME", "the variable with the secret.")] = None,
    secret_command: Annotated[str | None, _setting("COMMAND", "prints the secret.")] = None,
    secret_file: Annotated[str | None, _setting("FILE", "holds the secret.")] = None,
    ca_file: Annotated[str | None, _setting("FILE", "a private CA to trust as well.")] = None,
    folder: Annotated[str | None, _setting("NAME", "the IMAP folder; default INBOX.")] = None,
    timeout: Annotated[str | None, _setting("SECONDS", "for each answer; default 30.")] = None,
    key: KeyFile = None,
) -> Result:
    """Fetch mail, resolve and send: once, or with --watch until Ctrl-C.

    It prints nothing if nothing happened. Status 1: an order was refused, and its player is told.
    Status 4: a server failed, and the next run finishes the job.

    \b
    Example:
      pbem mail --setup --address games@example.org
      pbem mail --check
      pbem mail game.yaml other.yaml
      pbem mail --watch .
    """
    settings = {
        name.replace("_", "-"): value
        for name, value in context.params.items()
        if name not in ("games", "watch", "span", "setup", "check", "key")
    }
    if not setup and any(settings.values()):
        raise WrongCall("Server settings go with --setup.")
    if setup and check:
        raise WrongCall("Run --setup first, and then --check.")
    if watch and (setup or check):
        raise WrongCall("Run --setup and --check first, and then --watch.")
    if span is not None and not watch:
        raise WrongCall("--for goes with --watch.")
    if setup:
        return set_up(games or [], settings, key)
    if check:
        return check_logins(games or [])
    if not games:
        raise WrongCall("Name the game files or their folder, as in `pbem mail game.yaml`.")
    if watch:
        with closing(keep_watch(games, key, inf if span is None else _seconds(span))) as results:
            for result in results:
                emit(result)
        return result
    return _run_once(games, key)


def _seconds(span: str) -> int:
    if not (found := re.fullmatch(r"([1-9][0-9]{0,5})([smh])", span.lower())):
        raise WrongCall("--for takes a time in seconds, minutes or hours, like 30s, 5m or 1h.")
    return int(found[1]) * {"s": 1, "m": 60, "h": 3600}[found[2]]


def _run_once(paths: Sequence[Path], key: Path | None) -> Result:
    """The status is the highest of all the games'."""
    with closing(Service(paths, key, once=True)) as service:
        results = list(service.run())
    blocks = [block for result in results for block in result.blocks]
    trouble = tuple(dict.fromkeys(line for result in results for line in result.trouble))
    status = max((result.status for result in results), default=0)
    if not (service.games or status):
        advice = f"No game is refereed in {listing(map(str, paths))}. `pbem new` starts one."
        return Result([], (*trouble, advice), WrongCall.status)
    return Result(blocks, trouble, status)


# All in seconds.
_TICK = 0.5  # between looks at the folders
_POLL = 10  # between looks at a mailbox that has no IDLE
_LONGEST_IDLE = 60  # a line that died in silence is noticed only when it is used
_LONGEST_PAUSE = 300  # between runs, whatever happens
_OVERDUE_PAUSE = 60  # while something is due that a run does not settle
_MARGIN = 15  # launchd and Windows skip a tick at which the last watch is still running


def keep_watch(
    paths: Sequence[Path], key: Path | None, span: float = inf
) -> Generator[Result, None, None]:
    """What each run has to say, and last the last run's status. Trouble that lasts is told once.

    It goes by the wall's clock, since the monotonic one stands still while the machine sleeps.
    """
    end = time.time() + span - min(_MARGIN, span / 4)
    # A timer's watch ends with its timer, or it would referee beside the club's next machine.
    timers = [note for note in map(timer_path, paths) if span < inf and note.exists()]
    for path in paths:
        if not path.is_dir():
            require_file(path)
    yield Result([Text(f"Watching {listing(map(str, paths))}. Ctrl-C stops it.")])
    told: set[str] = set()
    failures = losses = 0
    with closing(Service(paths, key)) as service:
        while True:
            files, began, status, trouble = _files(paths), now(), 0, set[str]()
            for result in service.run():
                new = tuple(line for line in result.trouble if line not in told | trouble)
                yield result._replace(trouble=new)
                status = max(status, result.status)
                trouble.update(result.trouble if result.status else ())  # a note is no trouble
            if failures and status < Unusable.status:
                yield Result([Text("The last run had no failure.")])
            told, failures = trouble, failures + 1 if status >= Unusable.status else 0
            gc.collect()  # the command line collects seldom, as most commands end at once
            pause: float = _backed_off(failures) if failures else _LONGEST_PAUSE
            if service.due:
                left = (service.due - now()).total_seconds()
                pause = min(pause, left if service.due > began else _OVERDUE_PAUSE)
            pause = min(pause, end - time.time())
            offices = list(service.offices.values())
            try:
                _wait(offices, paths, files, pause)
                losses = 0
            except MailError:
                # The next run connects again, and says so if it cannot.
                service.close()
                _wait([], paths, files, min(pause, _backed_off(losses), end - time.time()))
                losses += 1
            if time.time() >= end or not all(note.exists() for note in timers):
                break
    yield Result([], status=status)


def _backed_off(failures: int) -> int:
    return min(1 << min(failures, 10), _LONGEST_PAUSE)


def _wait(offices: list[Office], paths: Sequence[Path], files: object, pause: float) -> None:
    """Until mail comes, files change, or the pause is over. Raises MailError if a line is lost."""
    began = time.time()
    boxes = [office.box for office in offices if office.box]
    while (waited := time.time() - began) < pause and not any(o.has_news() for o in offices):
        idling = [(box, line) for box in boxes if (line := box.idle())]
        # Short at first: word of a mail that comes just as IDLE begins can be missed.
        longest = _LONGEST_IDLE if len(idling) == len(boxes) else _POLL
        spell = min(1 + waited, longest, pause - waited)
        changed = _listen([line for _, line in idling], paths, files, spell)
        for box, _ in idling:
            box.end_idle()
        if changed:
            return


def _listen(lines: list[socket], paths: Sequence[Path], files: object, spell: float) -> bool:
    """Wait for a server's word. True if files changed first, and have stopped changing."""
    end, last = time.time() + spell, files
    while time.time() < end or last != files:
        if not lines:
            time.sleep(_TICK)  # Windows cannot select from nothing
        elif select.select(lines, [], [], _TICK)[0]:
            break
        before, last = last, _files(paths)
        if last != files and (last == before or time.time() > end + _POLL):
            return True
    return False


def _files(paths: Sequence[Path]) -> object:
    """It changes with any game, setting, timer, order or letter there."""
    found = {path for path in paths if not path.is_dir()}
    for root in {path if path.is_dir() else path.resolve().parent for path in paths}:
        found.update(path for path in root.glob("*") if path.suffix.lower() in GAME_SUFFIXES)
        for pattern in ("private/*.yaml", "private/timer.json", "orders/*", "outbox/*.eml"):
            found.update(root.glob(pattern))
    return {path: stamp(path) for path in found}
