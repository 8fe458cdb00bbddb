"""What IMAP and SMTP share: a checked TLS connection, its time limit, and its failures."""

import base64
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import truststore

from pbem.mail.account import Account, Server, advice_for, provider_for
from pbem.mail.failures import MailError, quotable

# A large mail earns more time at this rate, so a slow line works but a drip does not.
_BYTES_A_SECOND = 50_000


class _Context(truststore.SSLContext):
    """The system's own certificates, as Python from python.org has none on a Mac.

    It keeps hold of its socket, which the clients do not show before the server has greeted them.
    """

    line: ssl.SSLSocket | None = None
    overdue = False

    def wrap_socket(self, sock: socket.socket, *args: Any, **options: Any) -> ssl.SSLSocket:
        # The clients write a command in pieces; Nagle would stall each 40 ms.
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.line = super().wrap_socket(sock, *args, **options)
        if self.overdue:  # the alarm came while there was no line to cut
            self.line.close()
            raise TimeoutError
        return self.line


class Connection:
    """The connection to one server. Every use of it belongs inside a `step`."""

    def __init__(self, protocol: str, server: Server, account: Account, secret: str) -> None:
        self._name = f"The {protocol} server {server.host}:{server.port}"
        self._key = protocol.lower()
        self._account = account
        self._secret = secret
        self.broken = False
        self.context = _Context(ssl.PROTOCOL_TLS_CLIENT)
        if account.ca_file:
            try:
                self.context.load_verify_locations(Path(account.ca_file).expanduser())
            except OSError:
                advice = "Give the path of a PEM certificate."
                raise MailError(f"The ca-file {account.ca_file} cannot be read. {advice}") from None

    @contextmanager
    def step(self, *faults: type[Exception], size: int = 0) -> Iterator[None]:
        """One exchange of about `size` bytes. Network errors and `faults` become MailError."""
        # A socket's own timeout starts afresh with every byte.
        alarm = threading.Timer(self._account.timeout + size / _BYTES_A_SECOND, self._cut_off)
        alarm.daemon = True
        faults = (OSError, ValueError, *faults)
        try:
            alarm.start()
            yield
        except faults as error:
            self.broken = True
            raise self._explain(error) from None
        except KeyboardInterrupt:
            self.broken = True
            raise
        finally:
            alarm.cancel()

    def _cut_off(self) -> None:
        self.context.overdue = True
        if self.context.line:
            with suppress(OSError):
                # SSLSocket's own would first stop encrypting, while the client may be writing.
                socket.socket.shutdown(self.context.line, socket.SHUT_RDWR)

    def credentials(self) -> bytes:
        """The SASL response for XOAUTH2, or else for PLAIN."""
        user, secret = self._account.user, self._secret
        if self._account.auth == "xoauth2":
            return f"user={user}\1auth=Bearer {secret}\1\1".encode(errors="surrogateescape")
        return f"\0{user}\0{secret}".encode(errors="surrogateescape")

    def says(self, cause: str, words: object, advice: str) -> str:
        """An error's text, with the server's words made printable and free of secrets."""
        text = words.decode(errors="replace") if isinstance(words, bytes) else str(words)
        secret = self._secret.encode(errors="surrogateescape")
        encoded = [base64.b64encode(each).decode() for each in (self.credentials(), secret)]
        for hidden in filter(None, [*encoded, self._secret, repr(secret)[2:-1]]):
            text = text.replace(hidden, "...")
        text, advice = quotable(text), advice_for(text) or advice
        return f"{self._name} {cause}{f' ({text})' if text else ''}. {advice}".rstrip()

    def login_refused(self, words: object) -> MailError:
        if self._account.auth == "xoauth2":
            advice = "Check the user name, and that the token is fresh and allows mail access."
        elif provider := provider_for(self._account.address):
            advice = f"{provider.advice} If that is done, check the user name and password."
        else:
            advice = (
                "Check the user name and password. Most providers refuse your usual password: "
                "make an app password in the account's security settings and use that. "
                "Outlook and Microsoft 365 need auth: xoauth2."
            )
        return MailError(self.says("refused the login", words, advice))

    def no_starttls(self) -> MailError:
        advice = f"Nothing is sent unencrypted: check {self._key}-port and {self._key}-security."
        return MailError(self.says("does not offer STARTTLS", "", advice))

    def _explain(self, error: Exception) -> MailError:
        settings = f"{self._key}-host, {self._key}-port and {self._key}-security"
        later = f"Try again later; if it goes on, check {settings}."
        words = getattr(error, "strerror", None) or next(reversed(error.args), "")
        if isinstance(error, ssl.SSLCertVerificationError):
            advice = f"Check {self._key}-host; for a private authority, name its file in ca-file."
            text = self.says("has a certificate that is not trusted", error.verify_message, advice)
        elif self.context.overdue or TimeoutError in (type(error), type(error.__context__)):
            text = self.says(f"did not answer within {self._account.timeout} seconds", "", later)
        elif isinstance(error, socket.gaierror | UnicodeError):
            text = self.says("was not found", "", f"Check the network and {self._key}-host.")
        elif isinstance(error, ssl.SSLError) and not isinstance(error, ssl.SSLEOFError):
            text = self.says("could not agree on TLS", error.reason or "", f"Check {settings}.")
        elif isinstance(error, ConnectionRefusedError):
            text = self.says("is not taking connections", "", later)
        else:
            text = self.says("dropped the line or could not be used", words, later)
        return MailError(text)
