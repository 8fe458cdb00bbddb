"""Every message is in each catalogue, with the same places; and a message can be retold."""

from functools import cache
from string import Formatter

import pytest

from pbem.engine import Illegal, listing
from pbem.engine.language import retold, speaking, tr
from scripts.catalogues import PACKAGES, TRANSLATED, is_translated, messages_in, read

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
