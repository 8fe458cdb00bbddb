"""A mail parsed once, with its sealed blocks parted from its text, for routing and for reading."""

from typing import NamedTuple

from pbem.mail.bodies import Body
from pbem.mail.incoming import Mail
from pbem.orders import MARK
from pbem.orders.quoting import is_old_line
from pbem.seals.armor import Found, find_blocks
from pbem.seals.canonical import SealError
from pbem.storage.gamefile import looks_like_a_game


class ParsedMail(NamedTuple):
    """`texts` has the body and then each attachment, with blank lines where `blocks` stood.
    `versions` has the body likewise, as HTML and as plain text."""

    mail: Mail
    texts: list[str]
    blocks: list[Found]
    forwarded: list["ParsedMail"]
    versions: list[Body]

    def with_forwards(self) -> list["ParsedMail"]:
        return [self, *(each for inner in self.forwarded for each in inner.with_forwards())]


def parse(mail: Mail) -> ParsedMail:
    """It leaves out an attached game file, and our own letters coming back."""
    attached = (each.text for each in mail.attachments)
    own = [text for text in attached if not looks_like_a_game(text) and not text.startswith(MARK)]
    versions = [(version, *_parted(version.text)) for version in mail.versions]
    files = [_parted(text) for text in own]
    # The plain text's blocks count, unless only the HTML has one that is whole.
    in_body = max((found for _, found, _ in reversed(versions)), key=_has_a_whole_block)
    return ParsedMail(
        mail._replace(attachments=[], versions=()),
        [versions[-1][2], *(rest for _, rest in files)],
        [*in_body, *(block for found, _ in files for block in found)],
        [*map(parse, mail.forwarded)],
        [version._replace(text=rest, twin=None) for version, _, rest in versions],
    )


def _parted(text: str) -> tuple[list[Found], str]:
    found, rest = find_blocks(text)
    if found:
        is_old = is_old_line(text)
        found = [block._replace(quoted=is_old(block.line)) for block in found]
    return found, rest


def _has_a_whole_block(blocks: list[Found]) -> bool:
    return any(not (block.quoted or isinstance(block.content, SealError)) for block in blocks)
