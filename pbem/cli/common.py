"""The arguments that commands share, and printing a result."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from pbem.reports.media.text import printable, to_text
from pbem.runs.result import Result

GameFile = Annotated[Path, typer.Argument(metavar="GAME", help="The game file.", readable=False)]
KeyFile = Annotated[
    Path | None,
    typer.Option("--key", metavar="FILE", help="Your key, if it is not in keys/ or PBEM_HOME."),
]
# A command only declares it: `app` prints what the command returns.
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
GamesFolder = Annotated[
    Path, typer.Argument(metavar="[FOLDER]", help="The games' folder.", readable=False)
]
Name = Annotated[str, typer.Argument(metavar="NAME", help="The player.")]
At = Annotated[int | None, typer.Option(metavar="N", help="The position after step N.")]

OrderFile = Annotated[
    Path,
    typer.Argument(metavar="ORDER", help="Your order, or - for standard input.", readable=False),
]


def emit(result: Result, as_json: bool = False) -> None:
    if as_json:
        print(json.dumps(result.data, indent=2))
    elif result.blocks:
        print(to_text(result.blocks))
    sys.stdout.flush()
    for line in result.trouble:
        print(printable(line), file=sys.stderr)
