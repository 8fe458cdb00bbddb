"""Starting a watch every few minutes with the system's own scheduler."""

import ctypes
import hashlib
import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Protocol

from platformdirs.unix import Unix

from pbem.engine.errors import Unusable, WrongCall
from pbem.storage.files import cause
from pbem.storage.keyring import home

_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_SYSTEMCTL = ("systemctl", "--user")
_STILL_LOADED = 5  # launchctl's "Input/output error"
_SECONDS_TO_UNLOAD = 25  # launchd gives a running job 20 before it kills it
_THIS_PROCESS = ctypes.c_void_p(-1)
_TOKEN_QUERY_AND_DUPLICATE = 0x8 | 0x2


class Job(NamedTuple):
    """A watch until the next tick, with `variables` set. `minutes` divides an hour."""

    folder: Path
    minutes: int
    python: Path
    variables: dict[str, str]

    @property
    def name(self) -> str:
        """One for each folder, so that installing again replaces the timer."""
        return f"pbem-{hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:8]}"

    @property
    def log(self) -> Path:
        return self.folder / "private" / "timer.log"

    def command(self) -> list[str]:
        return self.mail("--watch", "--for", f"{self.minutes}m")

    def mail(self, *flags: str) -> list[str]:
        # Without -P, Python would import any module that lies in the folder.
        return [str(self.python), "-P", "-m", "pbem", "mail", *flags, str(self.folder)]


class Scheduler(Protocol):
    """Its methods raise `Unusable` if the scheduler refuses."""

    TITLE: str
    # When the timer does not run, and what to do about it.
    CAVEAT: str

    def describe(self, job: Job) -> str:
        """What `install` would write. It works on any system."""

    def environment(self, job: Job) -> dict[str, str]:
        """All the variables that the job will have."""

    def install(self, job: Job) -> None: ...

    def is_installed(self, job: Job) -> bool: ...

    def remove(self, job: Job) -> None: ...


def make_job(folder: Path, minutes: int, programs: Iterable[str] = ()) -> Job:
    """Its PATH finds the `programs` where this process does."""
    found = (shutil.which(program) for program in programs)
    places = [str(Path(path).absolute().parent) for path in found if path]
    variables = {
        "PATH": ":".join(dict.fromkeys([*places, *_SYSTEM_PATH])),
        "PBEM_HOME": str(home().resolve()),
    }
    if search := os.environ.get("PYTHONPATH"):
        paths = (str(Path(path).absolute()) for path in search.split(os.pathsep))
        variables["PYTHONPATH"] = os.pathsep.join(paths)
    job = Job(folder.resolve(), minutes, Path(sys.executable), variables)
    for text in (*job.command(), *variables.values()):
        if not text.isprintable():
            raise WrongCall(f"A timer cannot use {text!r}. Give that folder a plainer name.")
    return job


class Cron:
    """One line in the user's crontab. See crontab(5)."""

    TITLE = "cron"
    CAVEAT = "It runs while this machine is on and cron's daemon is running."

    def describe(self, job: Job) -> str:
        variables = [f"{name}={shlex.quote(value)}" for name, value in job.variables.items()]
        log = job.log.relative_to(job.folder).as_posix()
        command = (
            f"cd {shlex.quote(str(job.folder))} && {' '.join(variables)} "
            f"{shlex.join(job.command())} >/dev/null 2>>{log}"
        )
        minutes = "0" if job.minutes == 60 else f"*/{job.minutes}"
        # To cron a bare % is a line break.
        escaped = command.replace("%", r"\%")
        return f"{minutes} * * * * {escaped} # {job.name}"

    def environment(self, job: Job) -> dict[str, str]:
        return _inherited("HOME", "LOGNAME") | job.variables

    def install(self, job: Job) -> None:
        # Each cron has its own idea of a backslash.
        if any("\\" in text for text in (*job.command(), *job.variables.values())):
            raise WrongCall("cron cannot use a path with a backslash. Rename that folder.")
        self._write([*self._others(job), os.fsencode(self.describe(job))])

    def is_installed(self, job: Job) -> bool:
        return any(
            self._is_ours(line, job) and not line.lstrip().startswith(b"#") for line in self._read()
        )

    def remove(self, job: Job) -> None:
        if (others := self._others(job)) != self._read():
            self._write(others)

    def _is_ours(self, line: bytes, job: Job) -> bool:
        return line.rstrip().endswith(f" # {job.name}".encode())

    def _others(self, job: Job) -> list[bytes]:
        return [line for line in self._read() if not self._is_ours(line, job)]

    def _read(self) -> list[bytes]:
        """A crontab that cannot be read must not be taken for an empty one, and overwritten."""
        done = _call(["crontab", "-l"], check=False)
        if done.returncode and b"no crontab" not in done.stderr:
            raise _refusal(done)
        return done.stdout.splitlines()

    def _write(self, lines: list[bytes]) -> None:
        _call(["crontab", "-"], b"".join(line + b"\n" for line in lines))


class Systemd:
    """A service and a timer of the user's systemd. See systemd.service(5) and systemd.timer(5)."""

    TITLE = "systemd"
    CAVEAT = "It stops when you log out, unless you run `loginctl enable-linger` once."

    def is_running(self) -> bool:
        """A container, and many a remote login, has no systemd for the user."""
        ask = [*_SYSTEMCTL, "show-environment"]
        return bool(shutil.which("systemctl")) and _call(ask, check=False).returncode == 0

    def units(self, job: Job) -> dict[Path, str]:
        variables = (self._quoted(f"{name}={value}") for name, value in job.variables.items())
        python, *arguments = job.command()
        # The colon keeps systemd from reading a $ as a variable.
        command = map(self._quoted, [f":{python}", *arguments])
        service = f"""\
[Unit]
Description=Fetch, resolve and send the mail of pbem games

[Service]
Type=oneshot
WorkingDirectory={job.folder}/
Environment={" ".join(variables)}
ExecStart={" ".join(command)}
SuccessExitStatus=1
TimeoutStartSec=2h
StandardOutput=null
StandardError=append:{job.log}
"""
        timer = f"""\
[Unit]
Description=Serve pbem games every {job.minutes} min

[Timer]
OnCalendar={"hourly" if job.minutes == 60 else f"*:0/{job.minutes}"}
AccuracySec=1s

[Install]
WantedBy=timers.target
"""
        folder = Unix().user_config_path / "systemd" / "user"
        return {
            folder / f"{job.name}.service": service.replace("%", "%%"),
            folder / f"{job.name}.timer": timer,
        }

    def describe(self, job: Job) -> str:
        return "\n".join(f"# {path}\n{text}" for path, text in self.units(job).items())

    def environment(self, job: Job) -> dict[str, str]:
        """A service inherits the variables of the manager."""
        lines = (
            _call([*_SYSTEMCTL, "show-environment"]).stdout.decode(errors="replace").splitlines()
        )
        # A value with odd characters comes in the shell's $'...' form, and is left out.
        plain = dict(line.split("=", 1) for line in lines if "=" in line and "=$'" not in line)
        return _inherited("HOME") | plain | job.variables

    def install(self, job: Job) -> None:
        for path, text in self.units(job).items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        _call([*_SYSTEMCTL, "daemon-reload"])
        _call([*_SYSTEMCTL, "enable", "--now", f"{job.name}.timer"])

    def is_installed(self, job: Job) -> bool:
        return _call([*_SYSTEMCTL, "is-active", f"{job.name}.timer"], check=False).returncode == 0

    def remove(self, job: Job) -> None:
        if present := [path for path in self.units(job) if path.exists()]:
            _call([*_SYSTEMCTL, "disable", "--now", f"{job.name}.timer"])
            for path in present:
                path.unlink()
            _call([*_SYSTEMCTL, "daemon-reload"])

    def _quoted(self, word: str) -> str:
        escaped = word.replace("\\", "\\\\").replace('"', '\\"')
        return f'"{escaped}"'


class Launchd:
    """A launchd agent, on a Mac. See launchd.plist(5) and launchctl(1)."""

    TITLE = "launchd"
    CAVEAT = (
        "It runs while you are logged in and the Mac is awake. macOS may keep it out of Desktop, "
        "Documents and Downloads, so keep the games elsewhere."
    )

    def describe(self, job: Job) -> str:
        agent = {
            "Label": job.name,
            "ProgramArguments": job.command(),
            "WorkingDirectory": str(job.folder),
            "EnvironmentVariables": job.variables,
            # Unlike StartInterval, this also fires on waking, for a tick that was slept through.
            "StartCalendarInterval": [{"Minute": m} for m in range(0, 60, job.minutes)],
            "StandardErrorPath": str(job.log),
        }
        return plistlib.dumps(agent).decode()

    def environment(self, job: Job) -> dict[str, str]:
        return _inherited("HOME", "USER", "LOGNAME", "TMPDIR", "SSH_AUTH_SOCK") | job.variables

    def install(self, job: Job) -> None:
        self.remove(job)
        self._plist(job).parent.mkdir(parents=True, exist_ok=True)
        self._plist(job).write_text(self.describe(job), encoding="utf-8")
        load = ["launchctl", "bootstrap", self._domain(), str(self._plist(job))]
        # `bootout` returns before the old agent is gone.
        for _ in range(_SECONDS_TO_UNLOAD):
            if (done := _call(load, check=False)).returncode != _STILL_LOADED:
                break
            time.sleep(1)
        if done.returncode:
            raise _refusal(done)

    def is_installed(self, job: Job) -> bool:
        ask = ["launchctl", "print", f"{self._domain()}/{job.name}"]
        return _call(ask, check=False).returncode == 0

    def remove(self, job: Job) -> None:
        if self.is_installed(job):
            _call(["launchctl", "bootout", f"{self._domain()}/{job.name}"])
        self._plist(job).unlink(missing_ok=True)

    def _plist(self, job: Job) -> Path:
        return Path.home() / "Library" / "LaunchAgents" / f"{job.name}.plist"

    def _domain(self) -> str:
        return f"gui/{os.getuid()}"


class Windows:
    """A task of Windows' Task Scheduler. See its XML schema, and schtasks."""

    TITLE = "the Task Scheduler"
    CAVEAT = "It runs while you are signed in and the computer is awake, also on battery."

    def describe(self, job: Job) -> str:
        """pythonw opens no window. A repetition with no duration goes on for ever."""
        return f"""\
<Task xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo>
    <Description>Fetch, resolve and send the mail of pbem games</Description>
  </RegistrationInfo>
  <Triggers>
    <TimeTrigger>
      <StartBoundary>2020-01-01T00:00:00</StartBoundary>
      <Repetition><Interval>PT{job.minutes}M</Interval></Repetition>
    </TimeTrigger>
  </Triggers>
  <Principals>
    <Principal><LogonType>InteractiveToken</LogonType></Principal>
  </Principals>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT2H</ExecutionTimeLimit>
  </Settings>
  <Actions>
    <Exec>
      <Command>{self._text(job.python.with_name("pythonw.exe"))}</Command>
      <Arguments>{self._text(subprocess.list2cmdline(job.command()[1:]))}</Arguments>
      <WorkingDirectory>{self._text(job.folder)}</WorkingDirectory>
    </Exec>
  </Actions>
</Task>
"""

    def environment(self, job: Job) -> dict[str, str]:
        """A task sets no variables. It has the user's lasting ones, and none of this shell's."""
        if sys.platform != "win32":
            raise WrongCall("The Task Scheduler is only on Windows. Add --print to see its task.")
        dlls, token, block = ctypes.windll, ctypes.c_void_p(), ctypes.c_void_p()
        if not (
            dlls.advapi32.OpenProcessToken(
                _THIS_PROCESS, _TOKEN_QUERY_AND_DUPLICATE, ctypes.byref(token)
            )
            and dlls.userenv.CreateEnvironmentBlock(ctypes.byref(block), token, False)
        ):
            raise Unusable(f"Cannot read your lasting variables: {ctypes.FormatError()}")
        variables, address = {}, block.value or 0
        while entry := ctypes.wstring_at(address):
            name, _, value = entry.partition("=")
            variables[name] = value
            address += len(entry.encode("utf-16-le", "surrogatepass")) + 2
        dlls.userenv.DestroyEnvironmentBlock(block)
        dlls.kernel32.CloseHandle(token)
        return {name: value for name, value in variables.items() if name}

    def install(self, job: Job) -> None:
        for name in re.findall("%(?=([^%]+)%)", " ".join(job.command())):
            if name in os.environ:
                raise WrongCall(f"Windows would read %{name}% as a variable. Rename that folder.")
        with TemporaryDirectory() as scratch:
            path = Path(scratch) / "task.xml"
            declaration = '<?xml version="1.0" encoding="UTF-16"?>\n'
            path.write_text(declaration + self.describe(job), encoding="utf-16")
            # The Store's Python has a private copy of the temporary folder.
            _call(["schtasks", "/Create", "/TN", job.name, "/XML", str(path.resolve()), "/F"])

    def is_installed(self, job: Job) -> bool:
        return _call(["schtasks", "/Query", "/TN", job.name], check=False).returncode == 0

    def remove(self, job: Job) -> None:
        if self.is_installed(job):
            _call(["schtasks", "/Delete", "/TN", job.name, "/F"])

    def _text(self, value: object) -> str:
        return escape(str(value), quote=False)


def _inherited(*names: str) -> dict[str, str]:
    return {name: os.environ[name] for name in names if name in os.environ}


def _call(
    command: Sequence[str], given: bytes = b"", *, check: bool = True
) -> subprocess.CompletedProcess[bytes]:
    """Run a scheduler's own program, with its messages in English."""
    try:
        done = subprocess.run(
            command, input=given, capture_output=True, env=os.environ | {"LC_ALL": "C"}
        )
    except OSError as error:
        advice = "Install it, name another scheduler with --system, or use `pbem mail --watch`."
        raise Unusable(f"Cannot run {command[0]}: {cause(error)}. {advice}") from None
    if check and done.returncode:
        raise _refusal(done)
    return done


def _refusal(done: subprocess.CompletedProcess[bytes]) -> Unusable:
    said = (done.stderr or done.stdout).decode(errors="replace").strip()
    return Unusable(f"`{' '.join(done.args)}` failed: {said}\nMend that, and run this again.")
