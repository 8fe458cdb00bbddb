"""Errors, named for the user's mistake. Each knows the exit status that it leads to."""

from typing import NamedTuple, Self

from pbem.engine.language import joined

DataPath = tuple[str | int, ...]


class PbemError(Exception):
    """A failure that the user can act on. Its text gives the cause and the next step."""

    status = 1


class WrongCall(PbemError):
    """The command line asks for something that cannot be."""

    status = 2


class Unusable(PbemError):
    """The game file or a key cannot be used, and nothing changed."""

    status = 3


class Unfinished(PbemError):
    """The game is saved, but a disk, a server or git failed. The next run finishes the job."""

    status = 4


class OrderError(PbemError):
    """Why an order is refused: `reason` says what is wrong, and `legal` what would be right.

    `key` is the order's key at fault (`special-2`), from which the referee finds the line.
    Both texts may quote the player's choice, so they reach the moderator only when that choice
    is no secret, or when `discreet` promises that they give nothing of it away.
    `kept` marks texts that may quote what stays sealed even when its move is played.
    `words` are those at fault, where the key's value runs over several lines.
    """

    kind = "refused"
    kept = False
    words = ""

    def __init__(
        self,
        reason: str,
        legal: str = "",
        *,
        key: str = "",
        line: int | None = None,
        discreet: bool = False,
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.legal = legal
        self.key = key
        self.line = line
        self.discreet = discreet

    def about(self, words: str) -> Self:
        self.words = words
        return self

    def __str__(self) -> str:
        return joined([self.reason, self.legal])


class Unreadable(OrderError):
    kind = "unreadable"


class Ambiguous(OrderError):
    kind = "ambiguous"


class Illegal(OrderError):
    kind = "illegal"


class Problem(NamedTuple):
    """A fault in some data, and the keys and indexes that lead to it."""

    path: DataPath
    message: str


class PositionError(PbemError):
    """A position or a set of components that the rules cannot take."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(" ".join(problem.message for problem in problems))
        self.problems = problems
