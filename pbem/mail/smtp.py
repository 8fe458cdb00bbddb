"""Send mail by SMTP, any number of messages over one connection."""

import base64
import re
import smtplib
from contextlib import suppress
from typing import Self, cast

from pbem.mail.account import Account, advice_for, is_address
from pbem.mail.connection import Connection
from pbem.mail.failures import MailError, Refused

_GO_ON, _CLOSING, _LOGIN_NEEDED = 334, 421, 530
# Looking up this machine's name can hang, and would put it in every message.
_OWN_NAME = "[127.0.0.1]"


class Sender:
    """A logged-in connection, as a context manager. Every failure is a MailError."""

    def __init__(self, account: Account, secret: str) -> None:
        self._account = account
        self._link = Connection("SMTP", account.smtp, account, secret)

    def __enter__(self) -> Self:
        (host, port, security), timeout = self._account.smtp, self._account.timeout
        with self._link.step():
            self._client = (
                smtplib.SMTP_SSL(host, port, _OWN_NAME, timeout=timeout, context=self._link.context)
                if security == "tls"
                else smtplib.SMTP(host, port, _OWN_NAME, timeout)
            )
        try:
            with self._link.step():
                self._secure()
                self._log_in()
        except BaseException:
            self._client.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        if not self._link.broken:
            with suppress(MailError), self._link.step():
                self._client.quit()
        self._client.close()

    def send(self, raw: bytes, recipient: str) -> None:
        """Hand over one message; on return the server has taken it.

        Raises Refused if only this message is turned down. After any other MailError the
        connection is useless, and the message may or may not have gone.
        """
        if not is_address(recipient):
            raise Refused("The message has no valid recipient. Correct the address.")
        with self._link.step(size=len(raw)):
            code, words = self._client.mail(self._account.address)
            if code != 250:
                advice = "Check that the account may send from its address, or try again later."
                raise MailError(self._says("refused the sender", code, words, advice))
            code, words = self._client.rcpt(recipient)
            if code not in (250, 251):
                raise self._refusal("recipient", code, words, "Check the address.")
            try:
                code, words = self._client.data(re.sub(rb"\r?\n", b"\r\n", raw))
            except smtplib.SMTPDataError as error:
                code, words = error.smtp_code, cast(bytes, error.smtp_error)
            if code != 250:
                raise self._refusal("message", code, words, "Check the account's sending limits.")

    def _refusal(self, what: str, code: int, words: bytes, advice: str) -> MailError:
        permanent = code >= 500
        advice = advice if permanent else "Try again later."
        text = self._says(f"refused the {what}", code, words, advice)
        if code in (_CLOSING, _LOGIN_NEEDED) or code < 400 or advice_for(words.decode("latin-1")):
            return MailError(text)
        self._client.rset()
        return Refused(text, permanent)

    def _says(self, cause: str, code: int, words: bytes, advice: str) -> str:
        return self._link.says(cause, b"%d %s" % (code, words), advice)

    def _secure(self) -> None:
        self._client.ehlo_or_helo_if_needed()
        if self._account.smtp.security != "tls":
            if not self._client.has_extn("starttls"):
                raise self._link.no_starttls()
            self._client.starttls(context=self._link.context)
            self._client.ehlo_or_helo_if_needed()

    def _log_in(self) -> None:
        # smtplib's own login takes only ASCII, and tries a wrong password once for each method.
        offered = self._client.esmtp_features.get("auth", "").upper().split()
        credentials = self._link.credentials()
        if self._account.auth == "xoauth2":
            # A challenge only explains a refusal, and wants an empty answer.
            command, answers = f"XOAUTH2 {_base64(credentials)}", [b""]
        elif "LOGIN" in offered and "PLAIN" not in offered:
            command, answers = "LOGIN", credentials.split(b"\0")[1:]
        else:
            command, answers = f"PLAIN {_base64(credentials)}", [credentials]
        code, words = self._client.docmd("AUTH", command)
        while code == _GO_ON and answers:
            code, words = self._client.docmd(_base64(answers.pop(0)))
        if 400 <= code < 500:
            raise MailError(self._says("cannot log you in now", code, words, "Try again later."))
        if code != 235:
            raise self._link.login_refused(b"%d %s" % (code, words))


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
