"""`pbem mail`: fetch, resolve and send, once, for any number of games."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from pbem.engine import listing
from pbem.engine.errors import WrongCall
from pbem.runs.post.service import Service
from pbem.runs.result import Result


def mail(paths: Sequence[Path], key: Path | None) -> Result:
    """The status is the highest of all the games'."""
    with closing(Service(paths, key, once=True)) as service:
        results = list(service.run())
    blocks = [block for result in results for block in result.blocks]
    trouble = tuple(dict.fromkeys(line for result in results for line in result.trouble))
    status = max((result.status for result in results), default=0)
    if not (service.games or status):
        advice = f"No game is refereed in {listing(map(str, paths))}. `pbem new` starts one."
        return Result([], (*trouble, advice), WrongCall.status)
    return Result(blocks, trouble, status)
