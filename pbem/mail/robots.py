"""Recognise mail that no person wrote, which must never be answered (RFC 3834)."""

import re
from email.message import Message
from typing import Literal

from pbem.mail.headers import read_address, read_parameter

Robot = Literal["bounce", "auto"]

# All that `robot_of` looks at.
ROBOT_HEADERS = (
    *("From", "Subject", "Return-Path", "Content-Type", "Auto-Submitted", "Precedence"),
    *("X-Failed-Recipients", "X-Autoreply", "X-Autorespond"),
)

_DAEMON = r"(?:^|[<\s])(?:mailer[-_ ]?daemon|mail-daemon|postmaster)(?:@|>|$| \()"
_FAILURE = r"undeliver|returned mail|failure notice|delivery (?:has )?fail"


def robot_of(headers: Message, status: str = "") -> Robot | None:
    """Whether a mail is a bounce or another robot's; `status` is its delivery report, if any."""

    def word(name: str, default: str = "") -> str:
        return re.split(r"[ ;(]", headers.get(name, default).lower())[0]

    actions = re.findall(r"(?m)^action:[ \t]*(\w+)", status.lower())
    if actions and "failed" not in actions:  # only delayed, or delivered
        return "auto"
    if headers.get_content_type() == "multipart/report":
        kind = read_parameter(headers, "report-type").lower()
        return "bounce" if kind in ("", "delivery-status") else "auto"
    if "x-failed-recipients" in headers or re.search(_DAEMON, headers.get("from", "").lower()):
        return "bounce"
    if headers.get("return-path", "").replace(" ", "").lower() in ("<>", "<mailer-daemon>"):
        return "bounce" if re.search(_FAILURE, headers.get("subject", "").lower()) else "auto"
    automatic = (
        word("auto-submitted", "no") not in ("no", "")
        or word("precedence") in ("bulk", "junk", "auto_reply")
        or word("x-autoreply", "no") != "no"
        or "x-autorespond" in headers
    )
    return "auto" if automatic else None


def failed_recipients(headers: Message, status: str) -> list[str]:
    """The addresses that a bounce says could not be reached."""
    named = headers.get("x-failed-recipients", "").split(",")
    for block in re.split(r"\n\s*\n", status.lower()):
        if not re.search(r"(?m)^action:[ \t]*(?:delayed|delivered|relayed|expanded)", block):
            named += re.findall(r"(?m)^(?:original|final)-recipient:(.*)", block)
    return list(dict.fromkeys(filter(None, map(read_address, named))))
