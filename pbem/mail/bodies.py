"""A mail's text as its sender saw it: flowed lines rejoined, HTML as lines, and the two paired."""

import re
from collections import Counter
from html.parser import HTMLParser
from typing import Literal, NamedTuple

# Mail programs wrap at 64 columns or more.
_NARROWEST_FLOW = 60
_COMPARED_LETTERS = 24
_MOST_NEW_LINES = 500

_BLOCKS = frozenset(
    {"address", "article", "blockquote", "body", "center", "dd", "div", "dl", "dt", "footer"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "ol", "p", "pre", "section"}
    | {"table", "tr", "ul"}
)
_VOID = frozenset({"area", "base", "br", "col", "hr", "img", "input", "link", "meta", "wbr"})
_UNSEEN = frozenset({"script", "style", "title", "template", "xml"})
# Elements that hold the old text, and elements after which everything is old.
_QUOTE_NAMES = r"yahoo_quoted\b|\bprotonmail_quote\b|\bmail-editor-reference-message-container\b"
_DIVIDER_NAMES = r"divrplyfwdmsg\b|\b(olk_src_body_section|outlookmessageheader|zwchr)\b"
_TOP_BORDER = r"border-top:[^;]{0,40}solid|border-style:solidnonenone"
_RULE = "_" * 8
_LONGEST_TAG = 32 * 1024

_Role = Literal["quote", "unseen", "struck", "verbatim"]


class Body(NamedTuple):
    """The text of a part. `twin` is the plain version of an HTML text, where the mail has both."""

    text: str
    html: bool = False
    wrapped: bool = False  # whether some line breaks may be the mail program's own
    struck: bool = False  # whether text that the sender struck through was left out
    twin: "Body | None" = None


def unflow(text: str, delete_space: bool) -> str:
    """Undo `format=flowed` (RFC 3676). Quoted lines keep their `>` marks.

    A line that is too short to have been wrapped ends in a stray space, and keeps its break.
    """
    paragraphs: list[tuple[int, list[str]]] = []
    flowing, width = False, 0
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        signature = content == "-- "
        next_word = content[:_NARROWEST_FLOW].partition(" ")[0]
        stray = not (depth or delete_space) and width + len(next_word) < _NARROWEST_FLOW
        if not flowing or signature or stray or paragraphs[-1][0] != depth:
            paragraphs.append((depth, []))
        flowing, width = content.endswith(" ") and not signature, len(line)
        paragraphs[-1][1].append(content[:-1] if flowing and delete_space else content)
    return "\n".join(
        (">" * depth + " " if depth else "") + "".join(pieces) for depth, pieces in paragraphs
    )


def join(bodies: list[Body]) -> Body:
    """Parts that follow one another, as one text."""
    filled = [body for body in bodies if body.text.strip()]
    twinned = any(body.twin for body in filled)
    return Body(
        "\n".join(body.text.strip("\n") for body in filled),
        html=any(body.html for body in bodies),
        wrapped=any(body.wrapped for body in filled),
        struck=any(body.struck for body in bodies),
        twin=join([body.twin or body for body in filled]) if twinned else None,
    )


def pair(alternatives: list[Body]) -> Body:
    """The HTML text with its plain twin, or one of the two if the other adds nothing."""
    filled = [body for body in alternatives if body.text.strip() or body.struck]
    plain = next((body for body in filled if not body.html), None)
    html = next((body for body in filled if body.html), None)
    if plain is None or html is None:
        return plain or html or Body("")
    # Plain text shows struck words as if they were meant.
    twin = None if html.struck else _with_old_marked(plain, html)
    if twin is None:
        return html
    plain_lines, html_lines = _new_lines(twin.text), _new_lines(html.text)
    if " ".join(plain_lines).split() != " ".join(html_lines).split():
        return html._replace(twin=twin)
    # They differ in their breaks at most. Plain text gains some, and careless HTML loses all.
    lost = len(html_lines) == 1 < len(plain_lines) and len(plain_lines[0]) < _NARROWEST_FLOW
    return twin if lost else html


def _new_lines(text: str) -> list[str]:
    return re.findall(r"(?m)^(?!>)[^\S\n]*(\S.*)", text)


def _with_old_marked(plain: Body, html: Body) -> Body | None:
    """The plain text, marked as old from where the HTML is. None if that place is not found."""
    plain_new, plain_old = _weigh(plain.text)
    html_new, html_old = _weigh(html.text)
    # The old mail may have had `>` lines of its own, so some marks are not enough.
    if not html_old or (plain_old and plain_new <= html_new + html_old / 2):
        return plain
    old = f"\n{html.text}".partition("\n>")[2]
    if re.search(r"\n[^>\n]", old):
        return None
    start, lines = _letters(old[:300])[:_COMPARED_LETTERS], plain.text.split("\n")
    for index, line in enumerate(lines[:_MOST_NEW_LINES]):
        onward = _letters("".join(each[:300] for each in lines[index : index + 6]))
        if _letters(line[:300]) and onward.startswith(start):
            marked = [*lines[:index], *(f"> {each}" for each in lines[index:])]
            return plain._replace(text="\n".join(marked))
    return None


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)


def _weigh(text: str) -> tuple[int, int]:
    """How many characters are new, and how many are quoted."""
    old = sum(map(len, re.findall(r"(?m)^>(.*)", text)))
    return len(text) - old, old


def html_to_text(html: str) -> str:
    return read_html(html).text


def read_html(html: str) -> Body:
    """The visible text but for what is struck through, a line for each block or break.

    Old text stands behind `> `.
    """
    # html.parser raises on unknown marked sections and on very long numbers.
    html = re.sub(r"&#\d{10,}", "\ufffd", html.replace("<![", "<!-["))
    return _Walker().read(re.sub(r"\r\n?", "\n", html))


class _Walker(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._lines: list[str] = []
        self._line: list[str] = []
        self._open: list[tuple[str, _Role | None]] = []
        self._tags: Counter[str] = Counter()
        self._roles: Counter[_Role | None] = Counter()
        self._past_divider = False
        self._struck = False

    def read(self, html: str) -> Body:
        # A last space flushes the text; close() takes quadratic time over unfinished tags.
        html += " "
        for start in range(0, len(html), _LONGEST_TAG):
            self.feed(html[start : start + _LONGEST_TAG])
            # The parser needs hundreds of bytes for each attribute of an endless tag.
            if len(self.rawdata) > _LONGEST_TAG and re.match(r"<[a-zA-Z]", self.rawdata):
                self.rawdata = ""
        self._end_line()
        return Body("\n".join(self._lines).strip("\n"), html=True, struck=self._struck)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: (value or "").lower() for name, value in attrs}
        names = f"{values.get('id', '')} {values.get('class', '')}"
        style = "".join(values.get("style", "").split())
        role = _role_of(tag, values.get("type", ""), names, style)
        if tag == "br" or tag in _BLOCKS or role == "quote":
            self._end_line(even_if_empty=tag == "br")
        elif tag in ("td", "th"):
            self.handle_data(" ")
        # A divider inside a quote is the old mail's own, and says nothing of what follows.
        if not (self._roles["quote"] or self._roles["unseen"]) and _divides(tag, names, style):
            self._end_line()
            self._past_divider = True
        elif tag == "hr" and not self._is_old():
            # Senders draw rules too, so only the lines below it can tell whether they are old.
            self.handle_data(_RULE)
            self._end_line()
        if tag not in _VOID:
            self._open.append((tag, role))
            self._tags[tag] += 1
            self._roles[role] += 1

    def handle_endtag(self, tag: str) -> None:
        while self._tags[tag]:
            closed, role = self._open.pop()
            if closed in _BLOCKS or role == "quote":
                self._end_line()
            self._tags[closed] -= 1
            self._roles[role] -= 1
            if closed == tag:
                break

    def handle_data(self, data: str) -> None:
        if self._roles["unseen"]:
            return
        if self._roles["struck"] and data.strip() and not self._is_old():
            # A space, so that `1<s>2</s>3` is not 13.
            self._struck, data = True, " " + "\n" * data.count("\n")
        if self._roles["verbatim"]:
            *whole, data = data.split("\n")
            for line in whole:
                self._line.append(line)
                self._end_line(even_if_empty=True)
        else:
            data = re.sub(r"[ \t\n\f]+", " ", data)
            if not self._line or self._line[-1].endswith(" "):
                data = data.lstrip(" ")
        if data:
            self._line.append(data)

    def _is_old(self) -> bool:
        return self._past_divider or bool(self._roles["quote"])

    def _end_line(self, even_if_empty: bool = False) -> None:
        if self._line or even_if_empty:
            prefix = "> " if self._is_old() else ""
            self._lines.append((prefix + "".join(self._line).replace("\xa0", " ")).rstrip())
            self._line = []


def _role_of(tag: str, kind: str, names: str, style: str) -> _Role | None:
    if tag in _UNSEEN or "display:none" in style:
        return "unseen"
    # Gmail's indent button makes a blockquote too, but one with no border.
    indent = "border:none" in style and "border-left" not in style and "quote" not in names
    if (tag == "blockquote" and (kind == "cite" or not indent)) or re.search(_QUOTE_NAMES, names):
        return "quote"
    if tag in ("s", "strike", "del") or "line-through" in style:
        return "struck"
    if tag == "pre" or re.search(r"white-space(?:-collapse)?:(?:pre|break-spaces)", style):
        return "verbatim"
    return None


def _divides(tag: str, names: str, style: str) -> bool:
    if re.search(_DIVIDER_NAMES, names):
        return True
    return tag == "div" and "border-bottom:1" not in style and bool(re.search(_TOP_BORDER, style))
