"""What each scheduler is given, read back as that scheduler would read it."""

import plistlib
import re
import subprocess
import sys
from pathlib import Path, PureWindowsPath
from xml.etree import ElementTree

import pytest

from pbem.runs.timers import Cron, Launchd, Systemd, Windows, make_job
from tests.servers import require

AWKWARD = "50% of José's $HOME & more #1"
WATCH = "-P -m pbem mail --watch --for 5m"
posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX system")


@pytest.fixture
def job(tmp_path):
    """Its Python only prints where it runs, its home and its arguments."""
    folder = tmp_path / AWKWARD
    (folder / "private").mkdir(parents=True)
    python = tmp_path / "100% python"
    python.write_text('#!/bin/sh\nprintf "%s\\n" "$PWD" "$PBEM_HOME" "$@" >&2\n')
    python.chmod(0o755)
    job = make_job(folder, 5)
    return job._replace(python=python, variables=job.variables | {"PBEM_HOME": str(folder)})


@posix
@pytest.mark.parametrize(("minutes", "field"), [(5, "*/5"), (60, "0")])
def test_crons_line_gives_the_shell_each_path_whole(job, minutes, field):
    *times, command = Cron().describe(job._replace(minutes=minutes)).split(" ", 5)
    assert times == [field, "*", "*", "*", "*"]
    # crontab(5): the command ends at the first % that has no backslash.
    command = re.split(r"(?<!\\)%", command)[0].replace(r"\%", "%")
    subprocess.run(["/bin/sh", "-c", command], env={}, check=True)
    folder = str(job.folder)
    printed = job.log.read_text(encoding="utf-8").splitlines()
    watch = ["mail", "--watch", "--for", f"{minutes}m", folder]
    assert printed == [folder, folder, "-P", "-m", "pbem", *watch]


@pytest.mark.parametrize("minutes", [5, 60])
def test_systemd_finds_no_fault_in_the_units(job, tmp_path, minutes):
    units = {
        tmp_path / p.name: t for p, t in Systemd().units(job._replace(minutes=minutes)).items()
    }
    for path, text in units.items():
        path.write_text(text, encoding="utf-8")
    command = [require("systemd-analyze"), "verify", "--recursive-errors=yes", *units]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")
    assert f'"--watch" "--for" "{minutes}m"' in "".join(units.values())


def test_launchd_is_given_its_keys_with_their_types(job):
    assert plistlib.loads(Launchd().describe(job).encode()) == {
        "Label": job.name,
        "ProgramArguments": [str(job.python), *WATCH.split(), str(job.folder)],
        "WorkingDirectory": str(job.folder),
        "EnvironmentVariables": job.variables,
        "StartCalendarInterval": [{"Minute": 5 * tick} for tick in range(12)],
        "StandardErrorPath": str(job.folder / "private" / "timer.log"),
    }


def test_windows_task_repeats_for_ever_with_no_window_and_on_battery(job):
    folder, python = PureWindowsPath(r"D:\50% R&D\José"), PureWindowsPath(r"C:\Py 3\python.exe")
    task = ElementTree.fromstring(Windows().describe(job._replace(folder=folder, python=python)))

    def texts(path):
        return {part.tag.partition("}")[2]: part.text for part in task.findall(f".//{{*}}{path}/*")}

    assert texts("Exec") == {
        "Command": r"C:\Py 3\pythonw.exe",
        "Arguments": rf'{WATCH} "D:\50% R&D\José"',
        "WorkingDirectory": r"D:\50% R&D\José",
    }
    assert texts("Repetition") == {"Interval": "PT5M"}
    settings = texts("Settings")
    assert settings["DisallowStartIfOnBatteries"] == settings["StopIfGoingOnBatteries"] == "false"


@pytest.mark.skipif(sys.platform != "win32", reason="it asks Windows itself")
def test_a_windows_task_has_the_users_variables_and_not_the_shells(job, monkeypatch):
    monkeypatch.setenv("PBEM_MAIL_PASSWORD", "only in this shell")
    variables = {name.upper(): value for name, value in Windows().environment(job).items()}
    assert Path(variables["USERPROFILE"]) == Path.home()
    assert "PBEM_MAIL_PASSWORD" not in variables
