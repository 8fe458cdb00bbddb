"""Bring each `locales/*.po` up to date with the code: `python -m scripts.catalogues`."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, Message, pofile
from babel.messages.extract import extract_from_file

from pbem.engine.language import ENGLISH, LANGUAGES

ROOT = Path(__file__).parent.parent
# A message belongs to the last of these that its file lies in.
PACKAGES = ("pbem", "pbem.web", "pbem.games.el_grande", "pbem.games.el_caballero")
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
_KEYWORDS = {"tr": None, "later": None, "trn": (1, 2), "trc": ((1, "c"), 2)}
_METHODS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}


def folder_of(package: str) -> Path:
    return ROOT.joinpath(*package.split("."))


def path_of(package: str, language: str) -> Path:
    return folder_of(package) / "locales" / f"{language}.po"


def sources(package: str) -> Iterator[Path]:
    for path in sorted(folder_of(package).rglob("*")):
        owners = [each for each in PACKAGES if path.is_relative_to(folder_of(each))]
        if path.suffix in _METHODS and owners[-1] == package:
            yield path


def messages_in(package: str) -> Catalog:
    """Every message of the package's code, with the files that it stands in."""
    found = Catalog(project="pbem")
    for path in sources(package):
        place = path.relative_to(ROOT).as_posix()
        options = {"silent": "false", "template_string": True}
        for _, text, notes, context in extract_from_file(
            _METHODS[path.suffix], path, _KEYWORDS, ["Translators:"], options, True
        ):
            found.add(text, locations=[(place, 0)], auto_comments=notes, context=context)
    return found


def read(package: str, language: str) -> Catalog:
    path = path_of(package, language)
    if not path.exists():
        who = {"last_translator": "a language model", "language_team": "pbem"}
        about = {"project": "pbem", "version": "2", "msgid_bugs_address": "pbem"}
        now = datetime.now(UTC)
        return Catalog(language, header_comment="#", fuzzy=False, revision_date=now, **who, **about)
    with path.open("rb") as stream:
        return pofile.read_po(stream)


def write(package: str, language: str, catalogue: Catalog) -> None:
    path = path_of(package, language)
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as stream:
        pofile.write_po(stream, catalogue, width=120, ignore_obsolete=True, include_lineno=False)


def is_translated(message: Message) -> bool:
    forms = message.string if message.pluralizable else [message.string]
    return bool(forms) and all(forms) and not message.fuzzy


def main() -> None:
    for package in PACKAGES:
        messages = messages_in(package)
        for language in TRANSLATED:
            catalogue = read(package, language)
            catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
            write(package, language, catalogue)
            left = sum(not is_translated(message) for message in catalogue if message.id)
            print(f"{path_of(package, language).relative_to(ROOT)}: {left} to translate")


if __name__ == "__main__":
    main()
