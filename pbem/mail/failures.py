"""What can go wrong with mail. No error's text holds a secret or a player's address."""

import re


def quotable(words: str) -> str:
    """A server's words as one short printable line, without addresses."""
    text = "".join(each if each.isprintable() else " " for each in words[:1000])
    return " ".join(re.sub(r"\S*@\S*", "(address)", text).split())[:300]


class UnreadableMail(Exception):
    """A mail that cannot be read at all, with the reason in words for its sender."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class MailError(Exception):
    """A server could not be used. The text gives the cause and what to do."""


class Refused(MailError):
    """The server turned down one message; the connection is still good for others.

    `permanent` is false when the server asked to try again later.
    """

    def __init__(self, reason: str, permanent: bool = True) -> None:
        super().__init__(reason)
        self.permanent = permanent


class Withheld(MailError):
    """The server lists a mail, but does not give it; it may still give others."""


class SettingsError(MailError):
    """A mail setting is missing or wrong."""

    def __init__(self, key: str, reason: str) -> None:
        super().__init__(f"{key}: {reason}")
        self.key = key
        self.reason = reason
