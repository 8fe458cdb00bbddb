"""`pbem mail`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from pbem.cli.common import AsJson, KeyFile, emit, finish
from pbem.engine.errors import WrongCall


def _setting(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=f"With --setup: {help}")


def _ask(question: str) -> str:
    """With nobody to answer, the setting stays empty and its flag is named."""
    try:
        return input(f"{question}: ").strip()
    except (EOFError, OSError):
        print()
        return ""


def _ask_unseen(question: str) -> str:
    """Only a terminal is asked, so that a script is never kept waiting."""
    if not (sys.stdin and sys.stdin.isatty()):
        return ""
    return str(typer.prompt(question, default="", show_default=False, hide_input=True))


def mail(
    context: typer.Context,
    games: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[GAME]...", help="Game files, or folders of them."),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Stay, and answer as mail comes.")] = False,
    setup: Annotated[bool, typer.Option("--setup", help="Write the server settings.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Test both logins; send nothing.")] = False,
    address: Annotated[str | None, _setting("MAILBOX", "the referee's address.")] = None,
    user: Annotated[str | None, _setting("NAME", "the login, if not the address.")] = None,
    imap_host: Annotated[str | None, _setting("HOST", "where mail is fetched.")] = None,
    imap_port: Annotated[str | None, _setting("N", "default 993.")] = None,
    imap_security: Annotated[str | None, _setting("KIND", "tls or starttls.")] = None,
    smtp_host: Annotated[str | None, _setting("HOST", "where mail is sent.")] = None,
    smtp_port: Annotated[str | None, _setting("N", "default 465.")] = None,
    smtp_security: Annotated[str | None, _setting("KIND", "tls or starttls.")] = None,
    auth: Annotated[str | None, _setting("KIND", "password or xoauth2.")] = None,
    secret_env: Annotated[str | None, _setting("NAME", "the variable with the secret.")] = None,
    secret_command: Annotated[str | None, _setting("COMMAND", "prints the secret.")] = None,
    secret_file: Annotated[str | None, _setting("FILE", "holds the secret.")] = None,
    ca_file: Annotated[str | None, _setting("FILE", "a private CA to trust as well.")] = None,
    folder: Annotated[str | None, _setting("NAME", "the IMAP folder; default INBOX.")] = None,
    timeout: Annotated[str | None, _setting("SECONDS", "for each answer; default 30.")] = None,
    key: KeyFile = None,
) -> None:
    """Fetch mail, resolve and send: once, or with --watch until Ctrl-C.

    It prints nothing if nothing happened. Status 1: an order was refused, and its player is told.
    Status 4: a server failed, and the next run finishes the job.

    \b
    Example:
      pbem mail --setup --address games@example.org
      pbem mail --check
      pbem mail game.yaml other.yaml
      pbem mail --watch .
    """
    settings = {
        name.replace("_", "-"): value
        for name, value in context.params.items()
        if name not in ("games", "watch", "setup", "check", "key")
    }
    if not setup and any(settings.values()):
        raise WrongCall("Server settings go with --setup.")
    if setup and check:
        raise WrongCall("Run --setup first, and then --check.")
    if watch and (setup or check):
        raise WrongCall("Run --setup and --check first, and then --watch.")
    if setup or check:
        from pbem.cli.commands import mail_setup

        given = games or []
        finish(
            mail_setup.set_up(given, settings, _ask, _ask_unseen)
            if setup
            else mail_setup.check(given)
        )
    if not games:
        raise WrongCall("Name the game files or their folder, as in `pbem mail game.yaml`.")
    if watch:
        from pbem.cli.commands.watch import watch as keep_watch

        with closing(keep_watch(games, key)) as results:
            for result in results:
                emit(result)
    from pbem.cli.commands import mail

    finish(mail.mail(games, key))


def games(
    folder: Annotated[Path, typer.Argument(help="The folder of games.")] = Path(),
    as_json: AsJson = False,
) -> None:
    """List a folder's games, who is awaited, and how their mail stands.

    \b
    Example:
      pbem games
      pbem games club --json
    """
    from pbem.cli.commands import games

    finish(games.games(folder), as_json)
