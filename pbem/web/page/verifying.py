"""Verifying a game file from its bytes, for `pbem verify` and for the page that does the same."""

import json
from base64 import b64decode

from pbem.engine import Block, Items, Json, Text
from pbem.engine.errors import PbemError
from pbem.record.game import Game
from pbem.record.verify import Verification, continuation_problem, verify
from pbem.reports.findings import verified
from pbem.reports.media.html import to_html
from pbem.storage.gamefile import Malformed, NotAGame, decode_game_file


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


class VerifyCalls:
    def answer(self, request: str) -> str:
        """It is asked of a `game` and perhaps an `earlier` copy, each a `name` and its `base64`.

        The answer has the command's exit `status`, and what the command prints as `html`.
        """
        asked = json.loads(request)
        try:
            status, blocks = 0, _findings(asked["game"], asked.get("earlier"))
        except NotVerified as error:
            status, blocks = error.status, [Items(error.faults), Text(str(error))]
        except NotAGame as error:
            advice = "Choose the game.yaml that came with a letter."
            status, blocks = error.status, [Text(f"{error.fact} {advice}")]
        except PbemError as error:
            status, blocks = error.status, [*map(Text, str(error).split("\n"))]
        return json.dumps({"status": status, "html": to_html(blocks)})


def _findings(file: Json, earlier: Json) -> list[Block]:
    name = file["name"]
    game, findings = verify_file(name, b64decode(file["base64"]))
    blocks = verified(game, findings)
    if earlier:
        blocks.append(verify_against(name, game, earlier["name"], b64decode(earlier["base64"])))
    return blocks
