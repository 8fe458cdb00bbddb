"""Run a command in a child process, and stop it at the Nth thing that it does to the world.

Python's audit hooks see each such thing however the code spells it, so none can be forgotten here.
"""

import errno
import json
import os
import stat
import sys
import traceback
import warnings
from pathlib import Path
from typing import NamedTuple

from tests.club import pbem

KILLED = 137
_ON_DISK = {"os.rename": "rename", "os.remove": "unlink", "os.mkdir": "mkdir", "os.link": "link"}
_ON_DISK |= {"os.utime": "utime", "os.chmod": "chmod"}
_ELSEWHERE = {"smtplib.send": "smtp", "imaplib.send": "imap", "subprocess.Popen": "git"}


class Point(NamedTuple):
    kind: str
    subject: str

    @property
    def on_disk(self):
        return self.kind not in _ELSEWHERE.values()


class _Interrupter:
    """A `kill` is os._exit. A `full` disk stays full; after a `blip` there is room again."""

    def __init__(self, root, fault, number):
        self.root, self.fault, self.number = str(root), fault, number
        self.points = []

    def audit(self, event, arguments):
        if event in _ELSEWHERE:
            self._reach(Point(_ELSEWHERE[event], ""))
            return
        creates = event == "open" and arguments[2] & os.O_CREAT
        if (creates or event in _ON_DISK) and not isinstance(arguments[0], int):
            path = Path(os.fsdecode(arguments[0])).absolute()
            idle = path.exists() == (event == "os.mkdir") and event in ("os.mkdir", "os.remove")
            if path.is_relative_to(self.root) and not idle:
                self._reach(Point(_ON_DISK.get(event, "create"), path.name))

    def fsync(self, descriptor):
        status = os.fstat(descriptor)
        if stat.S_ISREG(status.st_mode):
            # A disk that fills up, or a kill, can leave half of a long write.
            half = status.st_size // 2 if status.st_size > 512 else 0
            self._reach(Point("write", ""), lambda: os.ftruncate(descriptor, half))
        self._reach(Point("fsync", ""))

    def _reach(self, point, spoil=lambda: None):
        self.points.append(point)
        past = len(self.points) - 1 - self.number
        needs_room = point.kind in ("create", "write", "mkdir")
        if past == 0 or (past > 0 and self.fault == "full" and needs_room):
            spoil()
            if self.fault == "kill":
                os._exit(KILLED)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def start(work):
    """Fork a child that calls `work`. The returned function waits, and gives what `work` returned,
    or None if the child was killed."""
    reading, writing = os.pipe()
    with warnings.catch_warnings():
        # The other thread is the tests' SMTP server, of which the child uses nothing.
        warnings.simplefilter("ignore", DeprecationWarning)
        child = os.fork()
    if child == 0:
        try:
            try:
                answer = {"returned": work()}
            except BaseException:
                answer = {"raised": traceback.format_exc()}
            with os.fdopen(writing, "w") as stream:
                json.dump(answer, stream)
        finally:
            os._exit(0)
    os.close(writing)

    def wait():
        with os.fdopen(reading) as stream:
            answer = json.loads(stream.read() or "{}")
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert "raised" not in answer, answer["raised"]
        assert status == (0 if answer else KILLED)
        return answer.get("returned")

    return wait


def interrupted(command, root, fault=None, number=sys.maxsize):
    """The points that the command reached under `root`, and its status; None if it was killed."""

    def work():
        interrupter = _Interrupter(root, fault, number)
        os.fsync = interrupter.fsync
        sys.addaudithook(interrupter.audit)
        return pbem(*command, status=None).status, interrupter.points

    answer = start(work)()
    return answer and (answer[0], [Point(*point) for point in answer[1]])
