"""What a timer runs, and what every scheduler must be able to do with it."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from pbem.engine.errors import Unusable, WrongCall
from pbem.storage.files import cause
from pbem.storage.keyring import home

_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")


class Job(NamedTuple):
    """`pbem mail FOLDER`, run in that folder with `variables` set. `minutes` divides an hour."""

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

    def command(self, *flags: str) -> list[str]:
        # Without -P, Python would import any module that lies in the folder.
        return [str(self.python), "-P", "-m", "pbem", "mail", *flags, str(self.folder)]


class Scheduler(Protocol):
    """A module of this package. Its functions raise `Unusable` if the scheduler refuses."""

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


def inherited(*names: str) -> dict[str, str]:
    return {name: os.environ[name] for name in names if name in os.environ}


def call(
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
        raise refusal(done)
    return done


def refusal(done: subprocess.CompletedProcess[bytes]) -> Unusable:
    said = (done.stderr or done.stdout).decode(errors="replace").strip()
    return Unusable(f"`{' '.join(done.args)}` failed: {said}\nMend that, and run this again.")
