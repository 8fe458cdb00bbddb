"""A task of Windows' Task Scheduler. See its XML schema, and schtasks."""

import ctypes
import os
import re
import subprocess
import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from pbem.engine.errors import Unusable, WrongCall
from pbem.runs.timers.job import Job, call

TITLE = "the Task Scheduler"
CAVEAT = "It runs while you are signed in and the computer is awake, also on battery."

_THIS_PROCESS = ctypes.c_void_p(-1)
_TOKEN_QUERY_AND_DUPLICATE = 0x8 | 0x2


def describe(job: Job) -> str:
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
    <ExecutionTimeLimit>PT1H</ExecutionTimeLimit>
  </Settings>
  <Actions>
    <Exec>
      <Command>{_text(job.python.with_name("pythonw.exe"))}</Command>
      <Arguments>{_text(subprocess.list2cmdline(job.command()[1:]))}</Arguments>
      <WorkingDirectory>{_text(job.folder)}</WorkingDirectory>
    </Exec>
  </Actions>
</Task>
"""


def environment(job: Job) -> dict[str, str]:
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


def install(job: Job) -> None:
    for name in re.findall("%(?=([^%]+)%)", " ".join(job.command())):
        if name in os.environ:
            raise WrongCall(f"Windows would read %{name}% as a variable. Rename that folder.")
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "task.xml"
        declaration = '<?xml version="1.0" encoding="UTF-16"?>\n'
        path.write_text(declaration + describe(job), encoding="utf-16")
        # The Store's Python has a private copy of the temporary folder.
        call(["schtasks", "/Create", "/TN", job.name, "/XML", str(path.resolve()), "/F"])


def is_installed(job: Job) -> bool:
    return call(["schtasks", "/Query", "/TN", job.name], check=False).returncode == 0


def remove(job: Job) -> None:
    if is_installed(job):
        call(["schtasks", "/Delete", "/TN", job.name, "/F"])


def _text(value: object) -> str:
    return escape(str(value), quote=False)
