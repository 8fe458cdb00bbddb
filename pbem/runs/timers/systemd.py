"""A service and a timer of the user's systemd. See systemd.service(5) and systemd.timer(5)."""

import shutil
from pathlib import Path

from platformdirs.unix import Unix

from pbem.runs.timers.job import Job, call, inherited

TITLE = "systemd"
CAVEAT = "It stops when you log out, unless you run `loginctl enable-linger` once."

_SYSTEMCTL = ("systemctl", "--user")


def is_running() -> bool:
    """A container, and many a remote login, has no systemd for the user."""
    ask = [*_SYSTEMCTL, "show-environment"]
    return bool(shutil.which("systemctl")) and call(ask, check=False).returncode == 0


def units(job: Job) -> dict[Path, str]:
    variables = (_quoted(f"{name}={value}") for name, value in job.variables.items())
    python, *arguments = job.command()
    # The colon keeps systemd from reading a $ as a variable.
    command = map(_quoted, [f":{python}", *arguments])
    service = f"""\
[Unit]
Description=Fetch, resolve and send the mail of pbem games

[Service]
Type=oneshot
WorkingDirectory={job.folder}/
Environment={" ".join(variables)}
ExecStart={" ".join(command)}
SuccessExitStatus=1
TimeoutStartSec=1h
StandardOutput=null
StandardError=append:{job.log}
"""
    timer = f"""\
[Unit]
Description=Serve pbem games every {job.minutes} min

[Timer]
OnCalendar={"hourly" if job.minutes == 60 else f"*:0/{job.minutes}"}

[Install]
WantedBy=timers.target
"""
    folder = Unix().user_config_path / "systemd" / "user"
    return {
        folder / f"{job.name}.service": service.replace("%", "%%"),
        folder / f"{job.name}.timer": timer,
    }


def describe(job: Job) -> str:
    return "\n".join(f"# {path}\n{text}" for path, text in units(job).items())


def environment(job: Job) -> dict[str, str]:
    """A service inherits the variables of the manager."""
    lines = call([*_SYSTEMCTL, "show-environment"]).stdout.decode(errors="replace").splitlines()
    # A value with odd characters comes in the shell's $'...' form, and is left out.
    plain = dict(line.split("=", 1) for line in lines if "=" in line and "=$'" not in line)
    return inherited("HOME") | plain | job.variables


def install(job: Job) -> None:
    for path, text in units(job).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    call([*_SYSTEMCTL, "daemon-reload"])
    call([*_SYSTEMCTL, "enable", "--now", f"{job.name}.timer"])


def is_installed(job: Job) -> bool:
    return call([*_SYSTEMCTL, "is-active", f"{job.name}.timer"], check=False).returncode == 0


def remove(job: Job) -> None:
    if present := [path for path in units(job) if path.exists()]:
        call([*_SYSTEMCTL, "disable", "--now", f"{job.name}.timer"])
        for path in present:
            path.unlink()
        call([*_SYSTEMCTL, "daemon-reload"])


def _quoted(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'
