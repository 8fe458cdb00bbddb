"""Fill the pages' templates. The replay site's style and script go inline, so it loads nothing."""

import base64
import hashlib
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pbem import __version__
from pbem.reports.media.html import to_html
from pbem.reports.media.text import printable

PAGE = "index.html"
GAME_FILE = "game.yaml"


def _static(name: str) -> Markup:
    return Markup(files("pbem.web").joinpath("static", name).read_text(encoding="utf-8"))


def _policy_hash(source: str) -> Markup:
    """How a Content-Security-Policy allows one inline style or script."""
    digest = base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
    return Markup(f"'sha256-{digest}'")


_TEMPLATES = Environment(
    loader=PackageLoader("pbem.web"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=lambda value: printable(value) if type(value) is str else value,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.globals.update(version=__version__, PAGE=PAGE, GAME_FILE=GAME_FILE, static=_static)
_TEMPLATES.filters.update(policy_hash=_policy_hash, html=lambda blocks: Markup(to_html(blocks)))


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def page_statics() -> dict[str, bytes]:
    """The scripts and styles of the player's page, by name."""
    static = files("pbem.web").joinpath("static", "page").iterdir()
    return {file.name: file.read_bytes() for file in static}
