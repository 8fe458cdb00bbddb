"""`pbem mail --setup` and `--check`: write the server settings, and test the logins."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import typer

from pbem.cli.settings import change_folder, read_changes
from pbem.engine import Block, Fixed, Text
from pbem.engine.errors import Unfinished, WrongCall
from pbem.mail.account import DEFAULT_SECRET_ENV, Account, is_address, provider_for, secret
from pbem.mail.failures import MailError, SettingsError
from pbem.mail.imap import Mailbox
from pbem.mail.smtp import Sender
from pbem.runs.desk import read_account
from pbem.runs.result import Result
from pbem.storage.files import private_folder, write_atomically, writing
from pbem.storage.folder import (
    account_path,
    folder_settings,
    read_settings,
    save_settings,
)

# Where one of a set is given anew, the others go back to their defaults.
_RIVALS = (
    {"imap-port", "imap-security"},
    {"smtp-port", "smtp-security"},
    {"secret-env", "secret-command", "secret-file"},
)


def set_up(games: Sequence[Path], given: Mapping[str, str | None], key: Path | None) -> Result:
    """Write the settings beside the games. What is not given is kept, looked up, or asked."""
    folders = _folders(games)
    data = _merged(account_path(folders[0]), given)
    moderator = data.pop("moderator", None)
    # A script that gives the mailbox is never kept waiting.
    may_ask = not data.get("address") or sys.stdin.isatty()
    data["address"] = data.get("address") or _ask("The mailbox that players send their orders to")
    provider = provider_for(data["address"])
    for protocol in ("imap", "smtp"):
        host, port = f"{protocol}-host", f"{protocol}-port"
        if provider and host not in data:
            name, _, usual = getattr(provider, protocol).partition(":")
            data = {"auth": provider.auth, **data, host: name}
            if usual and f"{protocol}-security" not in data:
                data.setdefault(port, usual)
        elif host not in data and is_address(data["address"]):
            data[host] = _ask(f"Its {protocol.upper()} server, as HOST or HOST:PORT")
        if with_port := re.fullmatch(r"([^:]+):(\d+)", data.get(host, "")):
            data[host], data[port] = with_port.groups()
    for name in ("ca-file", "secret-file"):
        if data.get(name):
            data[name] = str(Path(data[name]).expanduser().resolve())
    try:
        account = Account.from_data(data)
    except SettingsError as error:
        raise WrongCall(f"--{error.key}: {error.reason}.") from None
    if moderator is None and may_ask and "moderator" not in folder_settings(folders[0]):
        moderator = _ask("Your own address, where you hear of trouble (Enter to skip)")
    changes = read_changes([f"moderator={moderator}"] if moderator else [], folders[0])
    with writing(folders[0], WrongCall):
        if _offers_a_file(account, given):
            advice = f"{provider.name}: {provider.advice}\n" if provider else ""
            account = _keep_password(account, folders[0], advice)
        for folder in folders:
            private_folder(folder / "private")
            save_settings(account_path(folder), account.to_data())
    variable = account.secret_env or DEFAULT_SECRET_ENV
    wanted = "token" if account.auth == "xoauth2" else "password"
    blocks: list[Block] = [Text(f"The settings are in {account_path(f)}.") for f in folders]
    if account.secret_file:
        blocks.append(Text(f"The {wanted} is read from {account.secret_file}."))
    elif provider:
        blocks.append(Text(f"{provider.name}: {provider.advice}"))
    if not account.secret_command and not account.secret_file:
        blocks.append(Text(f"Put the {wanted} in the variable {variable}; it is not stored."))
    test = " ".join(["pbem mail --check", *map(str, games[:1])])
    trouble = [line for f in folders if changes for line in change_folder(f, changes, key).trouble]
    blocks += [Text("Then test both logins:"), Fixed([test])]
    return Result(blocks, tuple(trouble), Unfinished.status if trouble else 0)


def _offers_a_file(account: Account, given: Mapping[str, str | None]) -> bool:
    """A bare `--setup` always does. With flags, it does only if there is no password yet."""
    sources = account.secret_command, account.secret_file, account.secret_env
    provided = any(sources) or DEFAULT_SECRET_ENV in os.environ
    return account.auth == "password" and not (provided and any(given.values()))


def _keep_password(account: Account, folder: Path, advice: str) -> Account:
    path = folder / "private" / "password"
    password = _ask_unseen(
        f"{advice}A timer needs the password. "
        f"It can be kept in {path}, which only you can read.\n"
        "Password (not shown; Enter to skip)"
    )
    if not password:
        return account
    private_folder(path.parent)
    write_atomically(path, f"{password}\n".encode(), private=True)
    return account._replace(secret_file=str(path.resolve()), secret_env=None, secret_command=None)


def _merged(path: Path, given: Mapping[str, str | None]) -> dict[str, str]:
    """The old settings of the same mailbox, less those that the given ones put out of date."""
    new = {key: value for key, value in given.items() if value is not None}
    old = (
        {key: str(value) for key, value in read_settings(path)[0].items()} if path.exists() else {}
    )
    if new.get("address", old.get("address")) != old.get("address"):
        return new
    stale = {"format"} | {other for rivals in _RIVALS if new.keys() & rivals for other in rivals}
    return {key: value for key, value in old.items() if key not in stale} | new


def check_logins(games: Sequence[Path]) -> Result:
    accounts = dict.fromkeys(read_account(folder) for folder in _folders(games))
    lines, trouble = [], []
    for account in accounts:
        if account is None:
            raise WrongCall("No server is set up in this folder. Run `pbem mail --setup` first.")
        for name, server, connect in (
            ("IMAP", account.imap, Mailbox),
            ("SMTP", account.smtp, Sender),
        ):
            try:
                with connect(account, secret(account)):
                    lines.append(f"{name}: logged in to {server.host}, port {server.port}.")
            except MailError as error:
                trouble.append(str(error))
    blocks: list[Block] = [Fixed([*lines, "Nothing was sent."])]
    return Result(blocks, tuple(dict.fromkeys(trouble)), Unfinished.status if trouble else 0)


def _folders(games: Sequence[Path]) -> list[Path]:
    return list(dict.fromkeys(game if game.is_dir() else game.parent for game in games)) or [Path()]


def _ask(question: str) -> str:
    """With nobody to answer, the setting stays empty and its flag is named."""
    try:
        return input(f"{question}: ").strip()
    except (EOFError, OSError):
        print()
        return ""


def _ask_unseen(question: str) -> str:
    """Only a terminal is asked, so that a script is never kept waiting."""
    if not sys.stdin.isatty():
        return ""
    return str(typer.prompt(question, default="", show_default=False, hide_input=True))
