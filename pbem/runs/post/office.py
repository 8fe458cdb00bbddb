"""One mailbox's connections during a run: each is made when it is first needed, and fails once."""

from contextlib import ExitStack, suppress

from pbem.mail.account import Account, secret
from pbem.mail.errors import MailError, Refused
from pbem.mail.imap import Mailbox
from pbem.mail.smtp import Sender


class Office:
    """The IMAP connection outlives `end_run`, for `--watch` to wait on and to use again."""

    def __init__(self, account: Account) -> None:
        self.account = account
        self.box: Mailbox | None = None
        self.newest = 0  # the highest UID that the last fetch saw
        self.send_failure: MailError | None = None
        self._secret: str | MailError | None = None
        self._sender: Sender | None = None
        self._imap, self._smtp = ExitStack(), ExitStack()

    def open_box(self) -> Mailbox:
        if self.box:
            with suppress(MailError):
                self.box.refresh()
                return self.box
            self.close_box()
        self.box = self._imap.enter_context(Mailbox(self.account, self._password()))
        return self.box

    def has_news(self) -> bool:
        """Whether mail has come since the last fetch. Raises MailError."""
        if self.box is None:
            return False
        validity = self.box.validity
        self.box.refresh()
        return self.box.validity != validity or bool(self.box.uids_after(self.newest))

    def post(self, raw: bytes, address: str) -> None:
        if self.send_failure:
            raise self.send_failure
        try:
            if self._sender is None:
                self._sender = self._smtp.enter_context(Sender(self.account, self._password()))
            self._sender.send(raw, address)
        except Refused:
            raise
        except MailError as error:
            self.send_failure = error
            raise

    def end_run(self) -> None:
        """The secret is asked for anew by the next, since a token soon expires."""
        self._smtp.close()
        self._secret = self._sender = self.send_failure = None

    def close_box(self) -> None:
        self.box = None
        self._imap.close()

    def _password(self) -> str:
        if self._secret is None:
            try:
                self._secret = secret(self.account)
            except MailError as error:
                self._secret = error
        if isinstance(self._secret, MailError):
            raise self._secret
        return self._secret
