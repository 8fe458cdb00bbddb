"""What counts as an email address."""

import re

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?"
_ADDRESS = rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})+"


def is_address(text: str) -> bool:
    """Whether text is one bare ASCII address, safe in a header and in an SMTP command."""
    return len(text) <= 254 and re.fullmatch(_ADDRESS, text) is not None
