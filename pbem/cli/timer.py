"""`pbem timer`: have the system's scheduler run `pbem mail` for a folder."""

import json
import shlex
import subprocess
import sys
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import typer

from pbem.cli.common import GamesFolder
from pbem.engine import Block, Fixed, Text, listing
from pbem.engine.errors import Unfinished, Unusable, WrongCall
from pbem.engine.names import quantity
from pbem.mail.account import Account
from pbem.record import times
from pbem.runs.clock import now
from pbem.runs.desk import read_account
from pbem.runs.mail_health import mail_health
from pbem.runs.result import Result
from pbem.runs.timers import Cron, Job, Launchd, Scheduler, Systemd, Windows, make_job
from pbem.storage.files import cause, write_atomically, writing
from pbem.storage.folder import timer_path


def timer(
    action: Annotated[
        Literal["install", "status", "remove"] | None,
        typer.Argument(metavar="install|status|remove", help="Default: status."),
    ] = None,
    folder: GamesFolder = Path(),
    every: Annotated[
        str | None, typer.Option(metavar="TIME", help="From 1m to 1h. Default: 5m.")
    ] = None,
    show: Annotated[
        bool, typer.Option("--print", help="Show what would be installed, and change nothing.")
    ] = False,
    system: Annotated[
        Literal["systemd", "cron", "launchd", "windows"] | None,
        typer.Option(help="Default: this system's own scheduler."),
    ] = None,
) -> Result:
    """Have the system serve a folder's games: each tick starts a watch until the next.

    `install` first tries the logins as the timer will. Status 4: the games are not being served.

    \b
    Example:
      pbem timer install --every 5m
      pbem timer status
      pbem timer install --print --system launchd
    """
    if action == "install" or (show and action is None):
        return (_show if show else _install)(folder, every or "5m", system)
    if show or every:
        raise WrongCall("--every and --print go with `pbem timer install`.")
    return (_remove if action == "remove" else _status)(folder, system)


SCHEDULERS: dict[str, Scheduler] = {
    "systemd": Systemd(),
    "cron": Cron(),
    "launchd": Launchd(),
    "windows": Windows(),
}
# cron and systemd count from each full hour, so only these come round evenly.
_INTERVALS = {f"{minutes}m": minutes for minutes in range(1, 61) if 60 % minutes == 0} | {"1h": 60}
# Mail is overdue after so many intervals, and the minutes that a slow run may take.
_MISSED_RUNS, _SLOW_RUN = 2, 5
_LOG_LINES = 3
_KEEP_PASSWORD = "`pbem mail --setup` offers to keep the password in a file that only you can read."


class _Timer(NamedTuple):
    system: str
    job: Job


def _show(folder: Path, every: str, system: str | None) -> Result:
    job = _job(folder, every, read_account(folder))
    return Result([Fixed(SCHEDULERS[system or _own_system()].describe(job).splitlines())])


def _install(folder: Path, every: str, system: str | None) -> Result:
    """Try the logins as the timer would, install it, and make its first run."""
    account = read_account(folder) if folder.is_dir() else None
    if account is None:
        raise WrongCall(
            f"No server is set up in {folder.resolve()}. Name the games' folder, "
            "or run `pbem mail --setup` there first."
        )
    job, before = _job(folder, every, account), _recall(folder)
    system = system or _own_system()
    scheduler = SCHEDULERS[system]
    if trouble := _login_trouble(scheduler, job):
        return Result([], (*trouble, "No timer was installed."), Unfinished.status)
    with writing(folder, Unusable):
        scheduler.install(job)
        if before and before.system != system:
            SCHEDULERS[before.system].remove(job)
        _remember(_Timer(system, job))
    blocks: list[Block] = [
        Text(f"Both logins work. {_schedule(scheduler, job)} {scheduler.CAVEAT}")
    ]
    if account.secret_command and account.auth == "password":
        forgets = "The secret-command works now, but gpg and its like forget their passphrase."
        blocks.append(Text(f"{forgets} {_KEEP_PASSWORD}"))
    first = _run_as_timer(scheduler, job)
    if first.stdout:
        blocks += [Text("Its first run:"), Fixed(first.stdout.splitlines())]
    blocks.append(Text("`pbem timer status` says how it is doing."))
    return Result(blocks, tuple(first.stderr.splitlines()), first.returncode)


def _status(folder: Path, system: str | None) -> Result:
    """Status 4 if the games are not being served."""
    scheduler, job = _existing(folder, system)
    if not scheduler.is_installed(job):
        advice = f"No timer serves {job.folder}. `pbem timer install` starts one."
        return Result([], (advice,), Unfinished.status)
    health = mail_health(job.folder)
    blocks: list[Block] = [Text(_schedule(scheduler, job)), *map(Text, health.lines())]
    last = max(health.fetched.values(), default=None)
    allowed = timedelta(minutes=job.minutes * _MISSED_RUNS + _SLOW_RUN)
    overdue = last is None or now() - times.from_text(last) > allowed
    if not overdue and not health.down:
        return Result(blocks)
    with suppress(OSError):
        if lines := job.log.read_text(encoding="utf-8", errors="replace").splitlines():
            blocks += [Text(f"The last lines of {job.log}:"), Fixed(lines[-_LOG_LINES:])]
    causes = _login_trouble(scheduler, job) or [
        f"Both logins work now. {scheduler.CAVEAT} If it stays so, run `pbem timer install` again."
    ]
    return Result(blocks, ("The games are not being served.", *causes), Unfinished.status)


def _remove(folder: Path, system: str | None) -> Result:
    scheduler, job = _existing(folder, system)
    was_running = scheduler.is_installed(job)
    try:
        scheduler.remove(job)
        timer_path(folder).unlink(missing_ok=True)
    except OSError as error:
        raise Unusable(f"Cannot delete {error.filename}: {cause(error)}.") from None
    done = "The timer is removed from" if was_running else "There was no timer for"
    return Result([Text(f"{done} {job.folder}.")])


def _own_system() -> str:
    return {"win32": "windows", "darwin": "launchd"}.get(sys.platform) or (
        "systemd" if Systemd().is_running() else "cron"
    )


def _job(folder: Path, every: str, account: Account | None) -> Job:
    if every.lower() not in _INTERVALS:
        raise WrongCall(f"--every takes {listing(_INTERVALS, 'or')}.")
    programs = ["git"]
    if account and account.secret_command:
        with suppress(ValueError):  # trying the logins names a quotation mark that is left open
            programs += shlex.split(account.secret_command)[:1]
    return make_job(folder, _INTERVALS[every.lower()], programs)


def _existing(folder: Path, system: str | None) -> tuple[Scheduler, Job]:
    """The folder itself may be gone."""
    timer = _recall(folder) or _Timer(system or _own_system(), make_job(folder, 5))
    return SCHEDULERS[system or timer.system], timer.job


def _remember(timer: _Timer) -> None:
    """`status` then tries what was installed, and not what this shell would install today."""
    data = {"system": timer.system, **timer.job._asdict()}
    write_atomically(timer_path(timer.job.folder), json.dumps(data, default=str).encode())


def _recall(folder: Path) -> _Timer | None:
    with suppress(OSError, ValueError, TypeError, KeyError):
        data = json.loads(timer_path(folder).read_bytes())
        job = Job(
            folder.resolve(), int(data["minutes"]), Path(data["python"]), dict(data["variables"])
        )
        if data["system"] in SCHEDULERS:
            return _Timer(data["system"], job)
    return None


def _schedule(scheduler: Scheduler, job: Job) -> str:
    every = quantity(job.minutes, "minute").removeprefix("1 ")
    return f"Every {every}, {scheduler.TITLE} ({job.name}) starts a watch on {job.folder}."


def _login_trouble(scheduler: Scheduler, job: Job) -> list[str]:
    if not job.folder.is_dir():
        return [f"{job.folder} is gone. `pbem timer remove` takes its timer away."]
    if not job.python.exists():
        return [f"{job.python} is gone. Run `pbem timer install` again."]
    tried = _run_as_timer(scheduler, job, "--check")
    if tried.returncode == 0:
        return []
    return [
        "The logins fail in a timer's surroundings, which have none of this shell's variables:",
        *tried.stderr.splitlines(),
    ]


def _run_as_timer(scheduler: Scheduler, job: Job, *flags: str) -> subprocess.CompletedProcess[str]:
    """In a session of its own, a program cannot ask the terminal for a passphrase."""
    return subprocess.run(
        job.mail(*flags),
        cwd=job.folder,
        env=scheduler.environment(job),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    )
