"""Fill the pages' templates. The replay site's style and script go inline, so it loads nothing."""

import base64
import hashlib
import json
import re
from collections.abc import Iterable
from importlib.resources import files

from babel.messages.pofile import read_po
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pbem import __version__
from pbem.engine.language import ENGLISH, LANGUAGES, Message, language, tr
from pbem.reports.media.html import to_html
from pbem.reports.media.text import printable
from pbem.web.page.calls import WEB

PAGE = "index.html"
GAME_FILE = "game.yaml"


def page_in(code: str) -> str:
    """The name of a replay site's page in a language."""
    return PAGE if code == ENGLISH else f"{code}.html"


def words(code: str) -> dict[str, str]:
    """The translations that scripts may need, by their English."""
    if code == ENGLISH:
        return {}
    with files(WEB).joinpath("locales", f"{code}.po").open("rb") as source:
        return {str(each.id): str(each.string) for each in read_po(source) if each.id}


def _inline(*names: str) -> Markup:
    """Styles, or scripts as one module, which then has no need of their imports."""
    texts = (files(WEB).joinpath("static", name).read_text(encoding="utf-8") for name in names)
    return Markup(re.sub("(?m)^import .*", "", "".join(texts)))


def _policy_hash(source: str) -> Markup:
    """How a Content-Security-Policy allows one inline style or script."""
    digest = base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
    return Markup(f"'sha256-{digest}'")


_TEMPLATES = Environment(
    loader=PackageLoader("pbem.web"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=lambda value: printable(value) if type(value) in (str, Message) else value,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.globals.update(version=__version__, PAGE=PAGE, GAME_FILE=GAME_FILE, inline=_inline)
_TEMPLATES.globals.update(tr=tr, language=language, LANGUAGES=LANGUAGES, page_in=page_in)
_TEMPLATES.filters.update(policy_hash=_policy_hash, html=lambda blocks: Markup(to_html(blocks)))


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def page_statics(translated: Iterable[str]) -> dict[str, bytes]:
    """The scripts and styles of the player's page by name, with its words in these languages."""
    static = files(WEB).joinpath("static", "page").iterdir()
    own = {f"words-{c}.js": f"export default {json.dumps(words(c))};".encode() for c in translated}
    return {file.name: file.read_bytes() for file in static} | own
