"""One line in the user's crontab. See crontab(5)."""

import os
import shlex

from pbem.engine.errors import WrongCall
from pbem.runs.timers.job import Job, call, inherited, refusal

TITLE = "cron"
CAVEAT = "It runs while this machine is on and cron's daemon is running."


def describe(job: Job) -> str:
    variables = [f"{name}={shlex.quote(value)}" for name, value in job.variables.items()]
    command = (
        f"cd {shlex.quote(str(job.folder))} && {' '.join(variables)} {shlex.join(job.command())} "
        f">/dev/null 2>>{job.log.relative_to(job.folder).as_posix()}"
    )
    minutes = "0" if job.minutes == 60 else f"*/{job.minutes}"
    # To cron a bare % is a line break.
    escaped = command.replace("%", r"\%")
    return f"{minutes} * * * * {escaped} # {job.name}"


def environment(job: Job) -> dict[str, str]:
    return inherited("HOME", "LOGNAME") | job.variables


def install(job: Job) -> None:
    # Each cron has its own idea of a backslash.
    if any("\\" in text for text in (*job.command(), *job.variables.values())):
        raise WrongCall("cron cannot use a path with a backslash. Rename that folder.")
    _write([*_others(job), os.fsencode(describe(job))])


def is_installed(job: Job) -> bool:
    return any(_is_ours(line, job) and not line.lstrip().startswith(b"#") for line in _read())


def remove(job: Job) -> None:
    if (others := _others(job)) != _read():
        _write(others)


def _is_ours(line: bytes, job: Job) -> bool:
    return line.rstrip().endswith(f" # {job.name}".encode())


def _others(job: Job) -> list[bytes]:
    return [line for line in _read() if not _is_ours(line, job)]


def _read() -> list[bytes]:
    """A crontab that cannot be read must not be taken for an empty one, and so be overwritten."""
    done = call(["crontab", "-l"], check=False)
    if done.returncode and b"no crontab" not in done.stderr:
        raise refusal(done)
    return done.stdout.splitlines()


def _write(lines: list[bytes]) -> None:
    call(["crontab", "-"], b"".join(line + b"\n" for line in lines))
