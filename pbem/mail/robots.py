"""Mail that no person wrote, which must never be answered (RFC 3834), and what a bounce says."""

import re
from email.message import Message
from typing import Literal, NamedTuple

from pbem.mail.account import is_address
from pbem.mail.failures import quotable
from pbem.mail.mime import read_parameter, read_words

# "generated" has no sign but `Auto-Submitted: auto-generated`, which a forwarding rule also adds
# to what a person wrote.
Robot = Literal["bounce", "auto", "generated"]
Fault = Literal["full", "blocked", "address", "other"]

# All that `robot_of` looks at.
ROBOT_HEADERS = (
    *("From", "Subject", "Return-Path", "Content-Type", "Auto-Submitted", "Precedence"),
    *("X-Failed-Recipients", "X-Autoreply", "X-Autorespond", "X-Apple-Action"),
)

_DAEMON = r"(?:^|[<\s\"])(?:mailer[-_ ]?daemon|mail-daemon|postmaster)\"?(?:@|>|$| ?\(| ?<>)|^<>$"
_FAILURE = r"undeliver|returned mail|failure notice|delivery (?:has )?fail"
_DELAY = r"^warning\b|\bdelay(?:ed)?\b"
_LONGEST = 20_000
_RETURNED = re.compile(r"(?im)^[> \t]*(?:received|return-path|from|message-id|dkim-signature):")
_CODE = r"(?<![\w.])(?:[45]\.\d\.\d{1,3}(?!\.?\d)|[45][0-5]\d[ -])"
# By the status codes of RFC 3463, and else by the usual words.
_FAULTS: dict[Fault, str] = {
    "full": r"\b[45]\.2\.2\b|quota|\bfull\b|out of storage",
    "blocked": r"\b5\.7\.\d|spam|blocked|policy",
    "address": r"\b5\.1\.[0-36]\b|\b5\.1\.10\b|unknown|no such|no mailbox|not (?:be )?found|exist",
}


class Bounce(NamedTuple):
    recipients: list[str]  # those that it reports as failed, or else all that its notice names
    reason: str  # the server's words, without addresses; "" if it gives none
    fault: Fault
    returned: str  # its text and the start of what it encloses, on one line, to look for marks in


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
    subject = headers.get("subject", "").lower()
    if "x-failed-recipients" in headers:
        return "bounce"
    if re.search(_DAEMON, headers.get("from", "").lower()):
        return "auto" if re.search(_DELAY, subject.partition("[")[0]) else "bounce"
    if headers.get("return-path", "").replace(" ", "").lower() in ("<>", "<mailer-daemon>"):
        return "bounce" if re.search(_FAILURE, subject) else "auto"
    automatic = (
        word("auto-submitted", "no") not in ("no", "", "auto-generated")
        or word("precedence") in ("bulk", "junk", "auto_reply")
        or word("x-autoreply", "no") != "no"
        or "x-autorespond" in headers
        or word("x-apple-action") == "vacation"
    )
    if automatic:
        return "auto"
    return "generated" if word("auto-submitted") == "auto-generated" else None


def read_bounce(headers: Message, status: str, text: str, enclosed: str) -> Bounce:
    """`status` is the delivery report of RFC 3464, which a bounce in plain text lacks."""
    text, status = text[:_LONGEST], _unfolded(status[:_LONGEST])
    notice = _RETURNED.split(text, maxsplit=1)[0]
    named = [headers.get("x-failed-recipients", "")]
    for block in re.split(r"\n\s*\n", status.lower()):
        if not re.search(r"(?m)^action:[ \t]*(?:delayed|delivered|relayed|expanded)", block):
            named += re.findall(r"(?m)^(?:original|final)-recipient:(.*)", block)
    recipients = _addresses(" ".join(named)) or _addresses(notice)
    lines = [quotable(line) for line in notice.splitlines()]
    reasons = [
        *map(quotable, re.findall(r"(?im)^diagnostic-code:(?: *[\w-]+;)?(.*)", status)),
        *(line for line in lines if re.search(_CODE, line)),
        *(line for line in lines if _fault(line) != "other"),
        *map(quotable, re.findall(r"(?im)^status:(.*)", status)),
    ]
    reason = next(filter(None, reasons), "")
    returned = read_words(f"{headers.get('references', '')} {text} {enclosed[:_LONGEST]}")
    return Bounce(recipients, reason, _fault(reason), returned)


def _unfolded(fields: str) -> str:
    return re.sub(r"\n[ \t]+(?=\S)", " ", fields)


def _addresses(text: str) -> list[str]:
    words = (word.rstrip(".") for word in re.split(r'[\s,;:"<>()]+', text.lower()))
    return list(dict.fromkeys(filter(is_address, words)))


def _fault(reason: str) -> Fault:
    found = (fault for fault, sign in _FAULTS.items() if re.search(sign, reason, re.IGNORECASE))
    return next(found, "other")
