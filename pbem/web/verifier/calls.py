"""The one call of the verifying page, as JSON in and out, under Pyodide."""

import json
from base64 import b64decode

from pbem.engine import Block, Items, Json, Text
from pbem.engine.errors import PbemError
from pbem.reports.findings import verified
from pbem.reports.media.html import to_html
from pbem.storage.gamefile import NotAGame
from pbem.web.verifier.checks import NotVerified, verify_against, verify_file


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
