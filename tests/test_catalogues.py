"""Every message is in each catalogue, with the same places; and a message can be retold."""

import ast
import re
from functools import cache
from string import Formatter

import pytest

from pbem.engine import Illegal, listing
from pbem.engine.language import retold, speaking, tr
from pbem.games.el_caballero.tapping import RULE_NUMBERS
from scripts.catalogues import PACKAGES, TRANSLATED, is_translated, messages_in, read, sources

in_the_code = cache(messages_in)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def places(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize("package", PACKAGES)
def test_a_catalogue_has_each_message_of_its_code_with_its_places_and_no_other(package, language):
    def keys(catalogue):
        return {(each.context, *forms(each.id)) for each in catalogue if each.id}

    catalogue = read(package, language)
    assert keys(catalogue) == keys(in_the_code(package)), "Run `python -m scripts.catalogues`."
    for message in (each for each in catalogue if each.id):
        assert is_translated(message), message.id
        # Any form may say its number or leave it out.
        free = {"count"} if message.pluralizable else set()
        wanted = places(forms(message.id)[-1]) | free
        assert [places(form) | free for form in forms(message.string)] == [wanted] * len(
            forms(message.id)
        ), message.id


def test_a_refusal_that_arose_in_english_is_retold_in_its_readers_language():
    error = Illegal(tr("{a}!", a=listing(["ana", "{ben}", "cy"])), "Plain text stays.")
    with speaking("de"):
        assert str(error) == "ana, {ben} und cy! Plain text stays."
        german = retold(error.reason)
    assert (str(error), retold(german)) == (
        "ana, {ben} and cy! Plain text stays.",
        "ana, {ben} and cy!",
    )


@pytest.mark.parametrize("package", PACKAGES)
def test_dutch_gives_a_caballero_his_capital_as_its_rulebook_does(package):
    texts = (form for each in read(package, "nl") if each.id for form in forms(each.string))
    assert [text for text in texts if "caballero" in text] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_pages_catalogue_which_is_asked_first_agrees_with_the_referees(language):
    referee, page = ({(m.context, m.id): m.string for m in read(p, language)} for p in PACKAGES[:2])
    assert [key for key in page if key[1] and referee.get(key, page[key]) != page[key]] == []


def marked_in(path):
    """The first words of each marked text, found without Babel."""
    source = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        return re.findall(r'\btr\(\s*"([^"]+)"', source)
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    texts = []
    for call in calls:
        name = getattr(call.func, "id", getattr(call.func, "attr", ""))
        if name in ("tr", "trn", "trc", "later"):
            given = call.args[name == "trc"]
            either = [given.body, given.orelse] if isinstance(given, ast.IfExp) else [given]
            assert not isinstance(given, ast.JoinedStr), f"{path}:{call.lineno} has an f-string"
            texts += [each.value for each in either if isinstance(each, ast.Constant)]
    return texts


@pytest.mark.parametrize("package", PACKAGES)
def test_babel_passes_over_no_message(package):
    """It does so with one that is nested in a call among another's places. Give that a line."""
    found = [forms(each.id)[0] for each in in_the_code(package)]
    marked = {(path.name, text) for path in sources(package) for text in marked_in(path)}
    missed = [
        (name, text)
        for name, text in sorted(marked)
        if not any(each == text or (name.endswith(".js") and text in each) for each in found)
    ]
    assert marked
    assert missed == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_cites_a_rule_as_the_page_needs_to_leave_its_number_out(language):
    cited = [m for m in read("pbem.games.el_caballero", language) if RULE_NUMBERS.search(str(m.id))]
    assert cited
    for text in (form for message in cited for form in forms(message.string)):
        assert not re.search(r"\bC\d", RULE_NUMBERS.sub("", text)), text
