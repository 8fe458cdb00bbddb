"""A launchd agent, on a Mac. See launchd.plist(5) and launchctl(1)."""

import os
import plistlib
from pathlib import Path

from pbem.runs.timers.job import Job, call, inherited

TITLE = "launchd"
CAVEAT = (
    "It runs while you are logged in and the Mac is awake. macOS may keep it out of Desktop, "
    "Documents and Downloads, so keep the games elsewhere."
)


def describe(job: Job) -> str:
    agent = {
        "Label": job.name,
        "ProgramArguments": job.command(),
        "WorkingDirectory": str(job.folder),
        "EnvironmentVariables": job.variables,
        "StartInterval": 60 * job.minutes,
        "StandardErrorPath": str(job.log),
    }
    return plistlib.dumps(agent).decode()


def environment(job: Job) -> dict[str, str]:
    return inherited("HOME", "USER", "LOGNAME", "TMPDIR", "SSH_AUTH_SOCK") | job.variables


def install(job: Job) -> None:
    remove(job)
    _plist(job).parent.mkdir(parents=True, exist_ok=True)
    _plist(job).write_text(describe(job), encoding="utf-8")
    call(["launchctl", "bootstrap", _domain(), str(_plist(job))])


def is_installed(job: Job) -> bool:
    return call(["launchctl", "print", f"{_domain()}/{job.name}"], check=False).returncode == 0


def remove(job: Job) -> None:
    if is_installed(job):
        call(["launchctl", "bootout", f"{_domain()}/{job.name}"])
    _plist(job).unlink(missing_ok=True)


def _plist(job: Job) -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{job.name}.plist"


def _domain() -> str:
    return f"gui/{os.getuid()}"
