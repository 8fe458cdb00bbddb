"""Rejoin flowed text, and choose between the alternatives of a mail's text."""

import re
from typing import NamedTuple


class Body(NamedTuple):
    """The text of a part, and whether it came from HTML."""

    text: str
    html: bool = False


def unflow(text: str, delete_space: bool) -> str:
    """Undo `format=flowed` (RFC 3676). Quoted lines keep their `>` marks."""
    paragraphs: list[tuple[int, list[str]]] = []
    flowing = False
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        signature = content == "-- "
        if not flowing or signature or paragraphs[-1][0] != depth:
            paragraphs.append((depth, []))
        flowing = content.endswith(" ") and not signature
        paragraphs[-1][1].append(content[:-1] if flowing and delete_space else content)
    return "\n".join(
        (">" * depth + " " if depth else "") + "".join(pieces) for depth, pieces in paragraphs
    )


def join(bodies: list[Body]) -> Body:
    """Parts that follow one another, as one text."""
    texts = [body.text.strip("\n") for body in bodies if body.text.strip()]
    return Body("\n".join(texts), any(body.html for body in bodies))


def choose(alternatives: list[Body]) -> Body:
    """The plain text, unless it is empty or only the HTML tells old text from new."""
    filled = [body for body in alternatives if body.text.strip()]
    plain = next((body for body in filled if not body.html), None)
    html = next((body for body in filled if body.html), None)
    if plain is None or html is None:
        return plain or html or Body("")
    plain_new, plain_old = _weigh(plain.text)
    html_new, html_old = _weigh(html.text)
    # The old mail may have had `>` lines of its own, so some marks are not enough.
    unmarked = not plain_old or plain_new > html_new + html_old / 2
    return html if html_old and unmarked else plain


def _weigh(text: str) -> tuple[int, int]:
    """How many characters are new, and how many are quoted."""
    old = sum(map(len, re.findall(r"(?m)^>(.*)", text)))
    return len(text) - old, old
