"""A scene as the fragment of a link, and back: JSON, deflated, in base64 for URLs."""

import base64
import json
import re
import zlib

from pbem.engine import Json, Rules
from pbem.engine.errors import PbemError
from pbem.engine.language import ENGLISH, language, tr
from pbem.engine.needs import question_to
from pbem.games import find_rules, is_built_in
from pbem.games.link_dictionary import DICTIONARY
from pbem.seals.encrypted import Lock
from pbem.web.page.draft import Scene

FORMAT = 1
# The last letter is there because mail programs leave a final `-` or `_` out of a link.
_FRAGMENT = re.compile(r"([0-9]{1,3})-([A-Za-z0-9_-]+)z")
# Round a fragment of format 1 or 2: any language but English and its length before it, and its
# tail after it. To a page of pbem 1.1.0 this is a newer format, and not a damaged link.
_WITH_TAIL = re.compile(r"3-(?:[a-z]+-)?([0-9]{1,5})-(.*)", re.DOTALL)
MOST_BYTES = 200_000


class DamagedLink(PbemError):
    def __init__(self) -> None:
        super().__init__(tr("This link was cut short or changed. Try it again from the letter."))


class OldPage(PbemError):
    def __init__(self) -> None:
        super().__init__(
            tr("This page is older than the game's rules. Ask the moderator to update it.")
        )


def to_fragment(scene: Scene) -> str:
    return pack(FORMAT, scene_data(scene))


def from_fragment(fragment: str) -> Scene:
    """Raises `DamagedLink` or `OldPage`."""
    return scene_from(unpack(FORMAT, fragment))


def with_tail(fragment: str, tail: str) -> str:
    """It is for the present reader."""
    spoken = "" if language() == ENGLISH else f"{language()}-"
    return f"3-{spoken}{len(fragment)}-{fragment}{tail}z"


def split_tail(fragment: str) -> tuple[str, str]:
    found = _WITH_TAIL.fullmatch(fragment)
    return (found[2][: int(found[1])], found[2][int(found[1]) :]) if found else (fragment, "")


def pack(format: int, data: Json) -> str:
    text = json.dumps(data, separators=(",", ":"), sort_keys=True, ensure_ascii=False)
    packer = zlib.compressobj(9, zdict=DICTIONARY)
    packed = packer.compress(text.encode()) + packer.flush()
    return f"{format}-{base64.urlsafe_b64encode(packed).decode().rstrip('=')}z"


def unpack(format: int, fragment: str) -> Json:
    found = _FRAGMENT.fullmatch(split_tail(fragment)[0])
    if not found:
        raise DamagedLink
    if int(found[1]) > format:
        raise OldPage
    try:
        unpacker = zlib.decompressobj(zdict=DICTIONARY)
        text = unpacker.decompress(base64.urlsafe_b64decode(found[2] + "=="), MOST_BYTES)
        # The stream's end has its checksum.
        if not unpacker.eof or unpacker.unused_data:
            raise DamagedLink
        return json.loads(text)
    except (ValueError, RecursionError, zlib.error):
        raise DamagedLink from None


def scene_data(scene: Scene) -> Json:
    rules = scene.rules
    return [
        [rules.id, rules.revision, rules.options, rules.components],
        [rules.seats, scene.player, scene.awaited, scene.reply_to, scene.name, scene.subject],
        scene.position,
        None,  # pbem 1.1.0 had the changes since `before` here, which the tail now has
        scene.lock,
        *scene.secrets,
    ]


def scene_from(data: Json) -> Scene:
    try:
        return _scene(data)
    except OldPage:
        raise
    except Exception:  # Anyone can write a link, and a browser has no jsonschema to hold it to.
        raise DamagedLink from None


def _scene(data: Json) -> Scene:
    edition, (seats, player, awaited, reply_to, name, subject), position, changes, *more = data
    lock, *secrets = more or [None]
    rules = rules_of(seats, *edition)
    texts = (*seats, *awaited, reply_to, name, subject, *secrets)
    if player not in seats or not all(map(_is_one_line, texts)) or rules.audit(position):
        raise DamagedLink
    before = None if changes is None else changed(position, changes)
    question = question_to(player, rules.need(position)) if awaited else None
    scene = Scene(name, rules, player, position, before, question, awaited, over=not awaited)
    return scene._replace(
        reply_to=reply_to, subject=subject, lock=lock and Lock(*lock), secrets=(*secrets,)
    )


def _is_one_line(text: str) -> bool:
    return "".join(text.splitlines()) == text


def rules_of(
    seats: list[str], rules_id: str, revision: int, options: Json, components: Json
) -> Rules:
    """Raises `OldPage` for rules or options that this page lacks."""
    rule_set = find_rules(rules_id) if is_built_in(rules_id) else None
    if rule_set is None or revision > rule_set.latest_revision:
        raise OldPage
    known = rule_set.known_options
    if any(name not in known or value not in known[name].values for name, value in options.items()):
        raise OldPage
    return rule_set(seats, options, components, revision)


def difference(old: Json, new: Json) -> Json:
    """What `changed` needs to make `new` of `old`. A mapping has the keys that differ, with 0
    for one that is gone; any other value is wrapped in a list."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return [new]
    differing = {k: difference(old.get(k), v) for k, v in new.items() if old.get(k, ...) != v}
    return dict.fromkeys(old.keys() - new.keys(), 0) | differing


def changed(old: Json, changes: Json) -> Json:
    if isinstance(changes, list):
        return changes[0]
    same = {key: value for key, value in old.items() if key not in changes}
    return same | {key: changed(old.get(key), d) for key, d in changes.items() if d != 0}
