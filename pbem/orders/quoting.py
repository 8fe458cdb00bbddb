"""Which lines of a message are the sender's own, and which are old text or a signature.

A marker of old text that is not known here is a line that is not exact, so the order below it is
only proposed. These lists spare a question, and need not be whole.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from pbem.engine import fold
from pbem.orders.rows import Row, labelled, make_row, split_lines
from pbem.orders.shared_words import spellings

MARK = "[pbem]"
END_MARK = "[/pbem]"
MAX_SIZE = 1 << 20
MAX_LINES = 30_000
MAX_OWN_LINES = 2000

_FROM = r"from|von|de|da|van|fra|fran|od|kimden|lahettaja|felado|от|差出人|发件人|寄件者"
_SUBJECT = r"subject|betreff|objet|asunto|oggetto|assunto|onderwerp|emne|amne|temat|тема|件名|主题"
_WROTE = r"(?i)\b(wrote|writes|schrieb|écrit|escribió|scritto|escreveu|schreef|skrev|napisał)"
_DATED = re.compile(r"\d[:.h]\d\d\b|(?<!\d)20\d\d(?!\d)")
_ADDRESS = re.compile(r"\w@\w")
_BANNER = re.compile(r"-{2,20} ?[^\W\d_][^-:]{3,40}-{2,20}")
_FORWARD = r"(?i)original|forward|urspr|weitergel|origine|transf|reenvi|oorspr|inoltr"
_RULE = re.compile(r"[-_=*]{5,}")
_HEADER_LINES = 8
_SAY, _NO_HEADER = tuple(spellings("say")), spellings("say", "player")


class Parts(NamedTuple):
    """`own` has a blank row wherever something was cut out of it.

    `unsure` has the rows that are probably old, though no mark says so of each.
    """

    own: list[Row]
    signature: list[Row]
    unsure: list[Row]
    cut: bool


@lru_cache(maxsize=4)
def separate(text: str, *, mail: bool) -> Parts:
    """Sort the lines of a message. Past the limits the rest is `cut`."""
    lines = split_lines(text[:MAX_SIZE])
    rows, unsure = _outside_quotes(lines[:MAX_LINES])
    cut = len(text) > MAX_SIZE or len(lines) > MAX_LINES or len(rows) > MAX_OWN_LINES
    parts, signed = Parts([], [], unsure, cut), False
    for row in rows[: _drop_introductions(rows, unsure, mail)]:
        signed = row.typed == "--" or (signed and row.text != ">")
        if signed:
            parts.signature.append(row)
        else:
            parts.own.append(_blanked(row) if row.text == ">" else row)
    return parts


def is_old_line(text: str) -> Callable[[int], bool]:
    """A test of whether the line of this number in a mail is old text, with a `>` or without."""
    lines = text.split("\n")
    parts = separate(text, mail=True)
    new = {row.number for row in (*parts.own, *parts.signature) if row.text}
    read = max(new) if parts.cut and new else len(lines)
    return lambda line: line not in new if line <= read else lines[line - 1].startswith(">")


def _blanked(row: Row) -> Row:
    return Row(row.number, 0, "", "")


def _outside_quotes(lines: list[str]) -> tuple[list[Row], list[Row]]:
    """The unquoted rows, with a lone `>` for each quote; and those that were torn from one."""
    rows: list[Row] = []
    torn: list[Row] = []
    in_ours = marked = False
    for index, line in enumerate(lines):
        bare = line.strip()
        prefixed = bare.startswith(">")
        if MARK in bare and not bare.lower().startswith(_SAY):
            # Where the client marks its quotes, a line without the mark is an answer between them.
            marked, in_ours = True, in_ours or not prefixed
        if prefixed or in_ours or (marked and bare.endswith(END_MARK)):
            in_ours = in_ours and END_MARK not in bare
            if not rows or rows[-1].text != ">":
                rows.append(Row(index + 1, 0, ">", ">"))
        elif bare and _is_torn_from_quote(lines, index):
            torn.append(make_row(index + 1, line))
        elif bare or (rows and rows[-1].text not in ("", ">")):
            rows.append(make_row(index + 1, line))
        if len(rows) > MAX_OWN_LINES:
            break
    return rows, torn


def _is_torn_from_quote(lines: list[str], index: int) -> bool:
    """Whether this may be the end of a long quoted line, wrapped without its `>`."""
    if not 0 < index < len(lines) - 1:
        return False
    above, below = lines[index - 1], lines[index + 1]
    full = 66 <= len(above) <= 78 and above.rstrip()[-1:] not in ".!?:" and "#" not in above
    return full and above.startswith(">") and below.startswith(">")


def _drop_introductions(rows: list[Row], unsure: list[Row], mail: bool) -> int:
    """Blank what introduces a quote; return the index from which all is old text without marks."""
    index = 0
    while index < len(rows):
        headers_end = _headers_end(rows, index)
        end = headers_end or _attribution_end(rows, index) or _rule_end(rows, index)
        if not end:
            index += 1
            continue
        following = next((row.text for row in rows[end : end + 2] if row.text), ">")
        # A mail that was saved as a text file begins with its own headers.
        if following != ">" and (mail or index or not headers_end):
            if not headers_end:
                unsure.extend(rows[end:])
            return index
        unsure.extend(rows[index:end])
        rows[index:end] = map(_blanked, rows[index:end])
        index = end
    return len(rows)


def _rule_end(rows: list[Row], start: int) -> int | None:
    """The end of a rule that stands right above a quote."""
    below = next((row.text for row in rows[start + 1 : start + 3] if row.text), "")
    return start + 1 if below == ">" and _RULE.fullmatch(rows[start].text[:300]) else None


def _headers_end(rows: list[Row], start: int) -> int | None:
    """The end of a From, Sent, To and Subject block, or of the banner over one."""
    text = rows[start].text[:300]
    if _RULE.fullmatch(text) or _BANNER.fullmatch(text):
        below = start + (1 if start + 1 < len(rows) and rows[start + 1].text else 2)
        end = _header_block_end(rows, below) if below < len(rows) else None
        return end or (start + 1 if re.search(_FORWARD, text) else None)
    return _header_block_end(rows, start)


def _header_block_end(rows: list[Row], start: int) -> int | None:
    first = labelled(rows[start].text)
    if not first or first[0][0].islower() or fold(first[0]) in _NO_HEADER:
        return None
    window = rows[start : start + 2 * _HEADER_LINES]
    ends_at_quote = any(row.text == ">" for row in window)
    if not (re.fullmatch(_FROM, fold(first[0])) or _ADDRESS.search(first[1][:300])):
        return None
    count, end, dated, titled = 0, start, False, False
    for index, row in enumerate(window, start):
        header = labelled(row.text)
        if row.text == ">" or (titled and not row.text):
            break
        if header and not header[0][0].islower():
            count, end = count + 1, index + 1
            dated = dated or len(_DATED.findall(header[1][:100])) > (not ends_at_quote)
            titled = titled or bool(re.fullmatch(_SUBJECT, fold(header[0])))
        elif header or (row.text and end < index):
            break
        elif row.text:
            end = index + 1  # a wrapped header
    return end if (count >= 3 and dated) or (count >= 2 and titled) else None


def _attribution_end(rows: list[Row], start: int) -> int | None:
    """The end of `On Friday, Ana <ana@example.org> wrote:`, in any language and maybe wrapped."""
    first = rows[start].text[:300]
    if first.startswith("--") and first.endswith("--"):
        return start + 1 if re.search(_WROTE, first) and _DATED.search(first) else None
    label = labelled(first)
    if not first or first[0] == "#" or (label and label[1] and not _DATED.search(first[:45])):
        return None
    if label and label[1] and len(label[0].split()) < 3:
        return None
    said = ""
    for end, row in enumerate(rows[start : start + 3], start + 1):
        if row.text in ("", ">") or len(row.text) > 300:
            return None
        begins_anew = _DATED.search(row.text) and _attribution_end(rows, end - 1) if said else None
        if begins_anew or (said and (labelled(row.text) or ("", ""))[1]):
            return None
        said += f" {row.text}"
        dated, addressed = _DATED.search(first), _ADDRESS.search(said)
        if said.endswith(":"):
            over_quote = ">" in (below.text for below in rows[end : end + 2])
            wrote = re.search(_WROTE, said)
            sure = (wrote and (dated or addressed)) or (dated and addressed)
            return end if sure or (over_quote and (wrote or dated or addressed)) else None
        if not dated:
            return None
    return None
