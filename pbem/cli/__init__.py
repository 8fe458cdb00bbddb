"""The commands. Each is a function that takes its flags and returns what to print."""

import gc
import glob
import io
import sys
from collections.abc import Sequence


def main() -> None:
    # A run is mostly imports, which leave no garbage: looking for it, then and at exit, took a
    # sixth of the time.
    gc.set_threshold(100_000)
    # Windows' pythonw, which a timer uses, has no standard streams.
    sys.stdin = sys.stdin or io.StringIO()
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe its own code page, in which many a name cannot be written.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    status = run(expand_wildcards(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def expand_wildcards(arguments: Sequence[str]) -> list[str]:
    """Windows leaves `*.yaml` to the program. typer's own expansion would also replace `%NAME%`
    and `$NAME` in every path and text."""
    expanded = []
    for argument in arguments:
        pattern = argument.replace("[", "[[]")
        matches = glob.glob(pattern) if "*" in argument else []  # noqa: PTH207
        expanded += sorted(matches) or [argument]
    return expanded


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    from pbem.cli.app import dispatch

    return dispatch(arguments)
