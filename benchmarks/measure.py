"""Timing whole processes. POSIX only, as peak memory comes from wait4."""

import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

# A child's peak starts from its parent's size, so it is started by a parent that is small.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss)
print(usage.ru_utime + usage.ru_stime)
"""


class Sample(NamedTuple):
    seconds: float
    mebibytes: float
    cpu_seconds: float


def run(
    command: Sequence[str], folder: Path, variables: Mapping[str, str] = {}, expected: int = 0
) -> Sample:
    environment = {**os.environ, **variables}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *command]
    done = subprocess.run(launcher, cwd=folder, env=environment, capture_output=True, check=True)
    status, seconds, peak, cpu = done.stdout.split()
    if int(status) != expected:
        raise SystemExit(f"{command} ended with {int(status)}:\n{done.stderr.decode()}")
    mebibytes = int(peak) / 2 ** (20 if sys.platform == "darwin" else 10)
    return Sample(float(seconds), mebibytes, float(cpu))


def in_pairs(one: Callable[[], Sample], other: Callable[[], Sample], pairs: int) -> str:
    """The medians of two things run by turns, and of their ratios, as a table's cells."""
    # The first runs warm the caches, and do not count.
    one()
    other()
    samples = [(one(), other()) for _ in range(pairs)]
    cells = []
    for field, form in enumerate(("{:6.3f} s", "{:5.1f} MiB")):
        cells += [
            form.format(statistics.median(pair[side][field] for pair in samples)) for side in (0, 1)
        ]
        cells.append(f"{statistics.median(a[field] / b[field] for a, b in samples):5.2f}")
    return "  ".join(cells)
