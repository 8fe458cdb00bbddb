"""What a command prints, and its exit status."""

from typing import Any, NamedTuple

from pbem.engine import Block


class Result(NamedTuple):
    """`blocks` are for stdout and `trouble` for stderr; `data` replaces the blocks under --json."""

    blocks: list[Block]
    trouble: tuple[str, ...] = ()
    status: int = 0
    data: Any = None
