"""`mail --setup` and `mail --check`."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from pbem.desk.basics import Result
from pbem.desk.desk import read_account
from pbem.engine import Block, Fixed, Text
from pbem.engine.errors import WrongCall
from pbem.mail.account import DEFAULT_SECRET_ENV, Account, provider_for, secret
from pbem.mail.errors import MailError, SettingsError
from pbem.store.files import cause, private_folder, write_atomically
from pbem.store.folder import account_path, read_settings, settings_bytes


def set_up(
    games: Sequence[Path], given: Mapping[str, str | None], ask: Callable[[str], str] | None
) -> Result:
    """Write the settings beside the games. What is not given is kept, looked up, or asked."""
    folders = _folders(games)
    old = account_path(folders[0])
    data = {k: str(v) for k, v in read_settings(old)[0].items()} if old.exists() else {}
    data.pop("format", None)
    if given["address"] not in (None, data.get("address")):
        data = {}
    for key, value in given.items():
        if value is not None and key.endswith(("-host", "-port")):
            data.pop(f"{key[:4]}-security", None)
    data |= {key: value for key, value in given.items() if value is not None}
    if "address" not in data and ask:
        data["address"] = ask("The mailbox that players send their orders to")
    provider = provider_for(data.get("address", ""))
    for protocol in ("imap", "smtp"):
        if provider and f"{protocol}-host" not in data:
            server = getattr(provider, protocol)
            data = {f"{protocol}-port": str(server.port), "auth": provider.auth, **data}
            data[f"{protocol}-host"] = server.host
        elif ask and f"{protocol}-host" not in data:
            data[f"{protocol}-host"] = ask(f"Its {protocol.upper()} server")
    if "ca-file" in data:
        data["ca-file"] = str(Path(data["ca-file"]).resolve())
    try:
        account = Account.from_data(data)
        for folder in folders:
            private_folder(folder / "private")
            content = settings_bytes({"format": 1, **account.to_data()})
            write_atomically(account_path(folder), content, private=True)
    except SettingsError as error:
        raise WrongCall(f"--{error.key}: {error.reason}.") from None
    except OSError as error:
        raise WrongCall(f"Cannot write {error.filename}: {cause(error)}.") from None
    variable = account.secret_env or DEFAULT_SECRET_ENV
    wanted = "token" if account.auth == "xoauth2" else "password"
    blocks: list[Block] = [Text(f"The settings are in {account_path(f)}.") for f in folders]
    blocks += [Text(f"{provider.name}: {provider.advice}")] if provider else []
    if not account.secret_command:
        blocks.append(Text(f"Put the {wanted} in the variable {variable}; it is never stored."))
    test = " ".join(["pbem mail --check", *map(str, games[:1])])
    return Result([*blocks, Text("Then test both logins:"), Fixed([test])])


def check(games: Sequence[Path]) -> Result:
    from pbem.mail.imap import Mailbox
    from pbem.mail.smtp import Sender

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
    return Result(blocks, tuple(dict.fromkeys(trouble)), 4 if trouble else 0)


def _folders(games: Sequence[Path]) -> list[Path]:
    return list(dict.fromkeys(game if game.is_dir() else game.parent for game in games)) or [Path()]
