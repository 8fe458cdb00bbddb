"""The table of commands, and turning an error into a message and an exit status."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from typing import Annotated

import typer

from pbem import __version__
from pbem.cli.common import emit
from pbem.engine.errors import PbemError
from pbem.reports.media.text import printable
from pbem.runs.result import Result

# Each command and its module, in the order of the help. Only the one called is loaded.
_COMMANDS = {
    "new": "new",
    "resolve": "resolve",
    **dict.fromkeys(("join", "template"), "player"),
    "check": "check",
    **dict.fromkeys(("seal", "open"), "player"),
    "play": "play",
    **dict.fromkeys(("show", "log"), "show"),
    "render": "publish",
    **dict.fromkeys(("validate", "verify"), "verify"),
    "publish": "publish",
    **dict.fromkeys(("page", "link"), "page"),
    "host": "host",
    "mail": "mail",
    "games": "games",
    "timer": "timer",
    **dict.fromkeys(("set", "address", "archive"), "settings"),
    **dict.fromkeys(("undo", "amend", "replace", "stand-in", "away", "end"), "corrections"),
    "simulate": "simulate",
}
_UNFORESEEN = (
    "No order is lost. Run `pbem validate` on the game file. If it passes, this is a bug: "
    "please report it. PBEM_DEBUG=1 shows the details."
)


def dispatch(arguments: Sequence[str]) -> int:
    try:
        _app(arguments[0] if arguments else "")(list(arguments), prog_name="pbem")
    except SystemExit as leaving:
        return int(leaving.code or 0)
    except PbemError as error:
        return _fail(str(error), error.status)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        from pbem.cli.verify import false_record

        if fault := false_record(arguments[1:]):
            return _fail(fault, 3)
        if os.environ.get("PBEM_DEBUG"):
            raise
        # The error's own text could quote a held choice.
        cause = error.strerror if isinstance(error, OSError) else None
        return _fail(f"pbem stopped: {cause or type(error).__name__}. {_UNFORESEEN}", 3)
    return 0


def _fail(message: str, status: int) -> int:
    print(printable(message), file=sys.stderr)
    return status


def _app(called: str) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_pbem)
    for name in _to_load(called):
        module = import_module(f"pbem.cli.{_COMMANDS[name]}")
        command = getattr(module, name.replace("-", "_"))
        app.command(name, cls=getattr(module, "COMMAND_CLASS", None))(_printing(command))
    return app


def _printing(command: Callable[..., Result]) -> Callable[..., None]:
    @wraps(command)
    def print_and_exit(**flags: object) -> None:
        result = command(**flags)
        emit(result, bool(flags.get("as_json")))
        raise typer.Exit(result.status)

    return print_and_exit


def _to_load(called: str) -> list[str]:
    """The help lists every command, and a mistyped one is compared with them all."""
    if called in _COMMANDS:
        return [called]
    return [] if called == "--version" else list(_COMMANDS)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"pbem {__version__}")
        raise typer.Exit


def _pbem(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """A referee for El Grande and El Caballero played by email.

    \b
    Example:
      pbem new game.yaml --me ana --bot ben --bot cy
      pbem play game.yaml
    """
