"""`pbem resolve`: take in the inbox, and advance as far as it allows."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.common import AsJson, GameFile, KeyFile
from pbem.runs.desk import open_desk
from pbem.runs.inbox.files import read_file
from pbem.runs.resolve import resolve_inbox
from pbem.runs.result import Result
from pbem.storage.folder import account_path
from pbem.storage.inbox import scan


def resolve(
    path: GameFile,
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...",
            readable=False,
            help="Orders, mails, or folders of them. Default: orders/ beside the game.",
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Write nothing, and stop before a reveal or a draw.")
    ] = False,
    key: KeyFile = None,
    as_json: AsJson = False,
) -> Result:
    """Take in orders and advance as far as they allow.

    Files in a folder are moved to done/ or refused/ inside it.

    \b
    Example:
      pbem resolve game.yaml orders/
    """
    with open_desk(path, key, dry=dry_run) as desk:
        default = [desk.folder.orders] if desk.folder.orders.is_dir() else []
        arrivals, passed_over = scan(inputs or default)
        inbox = [read_file(desk, arrival) for arrival in arrivals]
        # An order may be lying unread: on a server, or in orders/ when other files were named.
        all_in = not account_path(desk.folder.root).exists()
        if inputs and all_in:
            read = {arrival.path.resolve() for arrival in arrivals}
            all_in = all(arrival.path.resolve() in read for arrival in scan(default)[0])
        return resolve_inbox(desk, inbox, passed_over, all_in=all_in, dry=dry_run)
