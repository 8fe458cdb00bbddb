"""The moderator's mail account: its address, settings, provider and secret."""

import os
import re
import shlex
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from pbem.mail.failures import MailError, SettingsError
from pbem.storage.files import decode

DEFAULT_SECRET_ENV = "PBEM_MAIL_PASSWORD"

Security = Literal["tls", "starttls"]
Auth = Literal["password", "xoauth2"]
_Choice = TypeVar("_Choice", bound=str)

_SECURITIES: tuple[Security, ...] = ("tls", "starttls")
_AUTHS: tuple[Auth, ...] = ("password", "xoauth2")
_PORTS = {"imap": {"tls": 993, "starttls": 143}, "smtp": {"tls": 465, "starttls": 587}}
_KEYS = (
    *("address", "user", "auth", "secret-env", "secret-command", "secret-file"),
    *("ca-file", "folder", "timeout"),
    *(f"{protocol}-{key}" for protocol in _PORTS for key in ("host", "port", "security")),
)
_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?"
_ADDRESS = rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})+"


class Server(NamedTuple):
    host: str
    port: int
    security: Security


class Account(NamedTuple):
    """Everything about a mailbox but its secret."""

    address: str
    user: str
    imap: Server
    smtp: Server
    auth: Auth = "password"
    secret_env: str | None = None
    secret_command: str | None = None
    ca_file: str | None = None
    folder: str = "INBOX"
    timeout: int = 30  # seconds for each answer of a server
    secret_file: str | None = None

    def to_data(self) -> dict[str, str | int]:
        """The settings as a flat mapping, without those that are not set."""
        data: dict[str, str | int] = {}
        for field, value in self._asdict().items():
            if isinstance(value, Server):
                data |= {f"{field}-{key}": each for key, each in value._asdict().items()}
            elif value is not None:
                data[field.replace("_", "-")] = value
        return data

    @classmethod
    def from_data(cls, data: Mapping[str, object]) -> "Account":
        """Read settings; only `address` and the two hosts are required. Raises SettingsError."""
        settings = _as_text(data)
        address = settings.get("address", "")
        if not is_address(address):
            raise SettingsError("address", "give the mailbox's address, like games@example.org")
        if not re.fullmatch(r"[A-Za-z_]\w*", settings.get("secret-env", DEFAULT_SECRET_ENV)):
            raise SettingsError("secret-env", "give the name of a variable, not the password")
        return cls(
            address=address,
            user=settings.get("user", address),
            imap=_server(settings, "imap"),
            smtp=_server(settings, "smtp"),
            auth=_choice(settings, "auth", _AUTHS, "password"),
            secret_env=settings.get("secret-env"),
            secret_command=settings.get("secret-command"),
            ca_file=settings.get("ca-file"),
            folder=settings.get("folder", "INBOX"),
            timeout=_number(settings, "timeout", 30, 3600),
            secret_file=settings.get("secret-file"),
        )


def is_address(text: str) -> bool:
    """Whether text is one bare ASCII address, safe in a header and in an SMTP command."""
    return len(text) <= 254 and re.fullmatch(_ADDRESS, text) is not None


def _as_text(data: Mapping[str, object]) -> dict[str, str]:
    settings = {}
    for name, value in data.items():
        key = str(name).lower().replace("_", "-")
        if key in ("password", "token", "secret"):
            advice = f"secrets are not kept here; use {DEFAULT_SECRET_ENV} or secret-command"
            raise SettingsError(key, advice)
        if key not in _KEYS:
            raise SettingsError(key, f"no such setting; the settings are {', '.join(_KEYS)}")
        if value is None or value == "":
            continue
        if not isinstance(value, str | int) or not str(value).strip().isprintable():
            raise SettingsError(key, "give one line of text")
        settings[key] = str(value).strip()
    return settings


def _server(settings: dict[str, str], protocol: str) -> Server:
    host = settings.get(f"{protocol}-host", "")
    if not re.fullmatch(r"[\w.-]+|[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*", host):
        advice = f"give the server's name alone, like {protocol}.example.org"
        raise SettingsError(f"{protocol}-host", advice)
    starts_plain = settings.get(f"{protocol}-port") in ("25", "143", "587")
    usual: Security = "starttls" if starts_plain else "tls"
    security = _choice(settings, f"{protocol}-security", _SECURITIES, usual)
    port = _number(settings, f"{protocol}-port", _PORTS[protocol][security], 65535)
    return Server(host, port, security)


def _choice(
    settings: dict[str, str], key: str, choices: tuple[_Choice, ...], default: _Choice
) -> _Choice:
    for choice in choices:
        if settings.get(key, default).lower() == choice:
            return choice
    raise SettingsError(key, f"write {' or '.join(choices)}")


def _number(settings: dict[str, str], key: str, default: int, most: int) -> int:
    text = settings.get(key, str(default))
    if not re.fullmatch(r"[0-9]{1,5}", text) or not 1 <= int(text) <= most:
        raise SettingsError(key, f"give a whole number from 1 to {most}")
    return int(text)


def secret(account: Account) -> str:
    """The password or token, from the command or the file if there is one, else the variable.

    Raises MailError, which never repeats anything that the command printed.
    """
    if account.secret_command:
        return _run(account.secret_command, account.timeout)
    if account.secret_file:
        return _read(account.secret_file)
    variable = account.secret_env or DEFAULT_SECRET_ENV
    if value := os.environ.get(variable, "").strip("\r\n"):
        return value
    wanted = "token" if account.auth == "xoauth2" else "password"
    raise MailError(
        f"The mail {wanted} is missing. Put it in the environment variable {variable}, "
        "or run `pbem mail --setup`, which offers to keep a password in a file."
    )


def _read(path: str) -> str:
    try:
        if lines := decode(Path(path).read_bytes()).strip("\r\n").splitlines():
            return lines[0]
        cause = "is empty"
    except OSError as error:
        cause = f"cannot be read ({error.strerror})"
    raise MailError(f"The secret-file {path} {cause}. Run `pbem mail --setup` to keep it anew.")


def _run(command: str, timeout: int) -> str:
    try:
        # Windows splits a command line itself, and its paths are full of backslashes.
        arguments = command if os.name == "nt" else shlex.split(command)
        done = subprocess.run(
            arguments,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=timeout,
            check=True,
            # Under a timer on Windows, it would open a window at every run.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except subprocess.TimeoutExpired:
        cause = f"did not finish within {timeout} seconds"
    except subprocess.CalledProcessError as error:
        cause = f"ended with status {error.returncode}"
    except FileNotFoundError:
        advice = "A timer's PATH is not the shell's, so give the program's full path."
        raise MailError(f"The secret-command was not found. {advice}") from None
    except OSError as error:
        cause = f"could not be started ({error.strerror})"
    except ValueError:
        cause = "has a quotation mark that is not closed"
    else:
        # Password managers print notes after the first line.
        if lines := done.stdout.decode("utf-8-sig", "replace").strip("\r\n").splitlines():
            return lines[0]
        cause = "printed nothing"
    raise MailError(
        f"The secret-command {cause}. Try it yourself: it runs without a shell, "
        "and must print the password or token without asking anything."
    )


class Provider(NamedTuple):
    """A server is `HOST`, or `HOST:PORT` if its port is not the default."""

    name: str
    imap: str
    smtp: str
    advice: str
    auth: str = "password"


_APP = "Make an app password in the account's security settings; the usual one is refused."
_IMAP = "Allow IMAP access in the webmail's settings: it is off at first, and may go off if unused."
_TOKEN = "Microsoft takes no password here: set secret-command to a command that prints a token."
_GMAIL = "With 2-Step Verification on, make an app password (myaccount.google.com/apppasswords)."
_COUNTRY = r"\.(?:com|(?:com?\.)?[a-z]{2})"
_BY_DOMAIN = {
    r"(gmail|googlemail)\.com": Provider("Gmail", "imap.gmail.com", "smtp.gmail.com", _GMAIL),
    rf"(outlook|hotmail|live|msn){_COUNTRY}": Provider(
        "Outlook", "outlook.office365.com", "smtp-mail.outlook.com:587", _TOKEN, "xoauth2"
    ),
    rf"(?!yahoo\.co\.jp)(yahoo|ymail|rocketmail){_COUNTRY}": Provider(
        "Yahoo", "imap.mail.yahoo.com", "smtp.mail.yahoo.com", _APP
    ),
    r"aol\.com": Provider("AOL", "imap.aol.com", "smtp.aol.com", _APP),
    r"(icloud|me|mac)\.com": Provider("iCloud", "imap.mail.me.com", "smtp.mail.me.com:587", _APP),
    r"fastmail\.(com|fm)": Provider("Fastmail", "imap.fastmail.com", "smtp.fastmail.com", _APP),
    r"gmx\.(net|de|at|ch)": Provider("GMX", "imap.gmx.net", "mail.gmx.net:587", _IMAP),
    r"gmx\.(com|us|co\.uk|fr|es)": Provider("GMX", "imap.gmx.com", "mail.gmx.com:587", _IMAP),
    r"web\.de": Provider("WEB.DE", "imap.web.de", "smtp.web.de:587", _IMAP),
    r"zoho(mail)?\.com": Provider("Zoho", "imap.zoho.com", "smtp.zoho.com", _IMAP),
}


# Refusals of the whole account, which look like those of a password, a folder or one message.
_ADVICE_BY_WORDS = {
    r"authenticated but not connected": (
        "The login is right, but IMAP is off for this mailbox: allow it in Outlook's settings, "
        "under Mail, Forwarding and IMAP."
    ),
    r"SmtpClientAuthentication is disabled": (
        "Microsoft lets no program send from this mailbox, whatever the token. In Microsoft 365 "
        "its administrator can allow Authenticated SMTP; otherwise use another mailbox."
    ),
    r"SendAsDenied": (
        "This login may not send from that address: give its own with `pbem mail --setup "
        "--address`."
    ),
    r"\b5\.4\.5\b|SubmissionQuotaExceeded": (
        "The mailbox has reached its daily limit, which lifts by itself within a day."
    ),
    # The codes are RFC 5530's.
    r"\[(UNAVAILABLE|INUSE|LIMIT)\]|too many (simultaneous )?connections": (
        "The server is busy, which passes by itself."
    ),
}


def advice_for(words: str) -> str | None:
    """What to do about a provider's well-known refusal of the account."""
    known = _ADVICE_BY_WORDS.items()
    return next((advice for sign, advice in known if re.search(sign, words, re.IGNORECASE)), None)


def provider_for(address: str) -> Provider | None:
    domain = address.rpartition("@")[2].lower()
    return next((each for name, each in _BY_DOMAIN.items() if re.fullmatch(name, domain)), None)
