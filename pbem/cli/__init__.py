"""The commands: parse, call, print."""

import gc
import io
import sys
from collections.abc import Sequence


def main() -> None:
    # A run is mostly imports, which leave no garbage: looking for it, then and at exit, took a
    # sixth of the time.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe its own code page, in which many a name cannot be written.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    from pbem.cli.app import dispatch

    return dispatch(arguments)
