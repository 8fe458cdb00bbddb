import pytest

from pbem.games.common.wording import WordList, reading

WORDS = WordList(
    {"place pais-vasco": "País Vasco, Basque", "card": "card", "to": "to, ->", "filler": "I'll, go"}
)


def meanings(text):
    return [(token.kind, token.value) for token in WORDS.tokens(text)]


@pytest.mark.parametrize("text", ["PAIS-VASCO", "paisvasco", "Pai\u0301s  Vasco", "basque"])
def test_case_accents_spaces_and_hyphens_change_nothing(text):
    assert WORDS.tokens(text) == [("place", "pais-vasco", 0, len(text), False)]


def test_every_word_and_sign_is_a_token():
    kinds = [kind for kind, _ in meanings("Ja, zwölf->pub? 1234567 🙂 thank you.\n")]
    assert " ".join(kinds) == "yes comma number to unknown sign unknown sign polite stop newline"


def test_a_slip_is_mended_and_marked_but_a_short_word_bears_few():
    assert [(token.kind, token.mended) for token in WORDS.tokens("crad basqe bosque care")] == [
        *(("card", True), ("place", True), ("place", True), ("unknown", False))
    ]


@pytest.mark.parametrize(
    ("text", "used", "exact"),
    [
        ("I'll go Basque, please. Thanks", ["I'll go Basque, please. Thanks"], True),
        ("Basque. I'll go", ["Basque."], False),
        ("go not Basque?", ["go", "Basque"], False),
        ("Basqe", ["Basqe"], False),
    ],
)
def test_a_reading_is_exact_if_it_leaves_nothing_out_and_mends_nothing(text, used, exact):
    tokens = WORDS.tokens(text)
    found = reading([], tokens, [token for token in tokens if token.kind == "place"])
    assert ([text[start:end] for start, end in found.used], found.exact) == (used, exact)
