"""Prove the bytes of a game file, and that they continue an earlier copy."""

from pbem.engine import Text
from pbem.engine.errors import PbemError
from pbem.record.game import Game
from pbem.record.verify import Verification, continuation_problem, verify
from pbem.storage.gamefile import Malformed, decode_game_file


class NotVerified(PbemError):
    """`faults` has a line for each problem, and the error's own text is the advice."""

    def __init__(self, name: str, faults: list[str]) -> None:
        super().__init__(
            f"{name} does not verify. Compare it with an earlier copy, and ask the moderator."
        )
        self.faults = faults


def verify_file(name: str, raw: bytes) -> tuple[Game, Verification]:
    """Raises `NotVerified`, or `Unusable` for what cannot be read as a game at all."""
    try:
        file = decode_game_file(name, raw)
    except Malformed as error:
        raise NotVerified(name, error.faults) from None
    findings = verify(file.game)
    if findings.problems:
        raise NotVerified(name, file.located(findings.problems))
    return file.game, findings


def verify_against(name: str, game: Game, earlier_name: str, earlier_raw: bytes) -> Text:
    """Raises `NotVerified`, or `Unusable` if the earlier copy is not an intact game."""
    earlier = decode_game_file(earlier_name, earlier_raw).intact()
    if fault := continuation_problem(game, earlier):
        raise NotVerified(name, [f"{name} does not continue {earlier_name}: {fault}."])
    return Text(f"It continues {earlier_name}, from step {earlier.step}.")
