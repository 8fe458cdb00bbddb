"""El Grande in German and Dutch, and in a made-up language that shows what is not translated."""

import re

import pytest

from pbem.engine import Choice, OrderError, fold
from pbem.engine.conformance import conform
from pbem.engine.language import retold
from pbem.games.el_grande import ElGrande, ElGrande1995
from pbem.games.el_grande.orders.grammar import word_list
from pbem.games.el_grande.orders.vocabulary import LANGUAGES
from pbem.games.el_grande.play.cards import CARDS, title_of
from pbem.games.el_grande.setup.components import PLACES
from scripts.catalogues import read
from tests.games.el_grande.orders import test_parse
from tests.games.el_grande.play import test_specials
from tests.games.el_grande.playing import SEATS, Game, lines, use
from tests.games.made_up import english_in, leaks, made_up, strings

RULES = ElGrande(SEATS[:3])


def parse(order, rules=RULES):
    return rules.parse(lines(order), "ana", 3)


def refusal(action, *args, **given):
    with pytest.raises(OrderError) as error:
        action(*args, **given)
    return error.value


@pytest.mark.parametrize(
    "rules",
    [
        ElGrande(SEATS[:3], {"rounds": 6}),
        ElGrande1995(SEATS[:2], {"power": "open", "castillo": "hidden", "veto": "off"}),
    ],
    ids=lambda rules: rules.id,
)
def test_a_game_in_a_made_up_language_has_no_english(rules):
    assert leaks(rules) == []


def test_nor_has_any_refusal():
    errors = [refusal(test_parse.parse, order) for order, *_ in test_parse.REFUSALS]
    for card, special, _ in test_specials.BREACHES:
        errors.append(refusal(use, card, special, board=test_specials.BOARD))
    with made_up():
        texts = [retold(text) for error in errors for text in (error.reason, error.legal)]
    # A name to type is suggested from the word list, and "zed" is nobody's name.
    assert english_in(texts, [*SEATS, *PLACES, "zed"]) == []


@pytest.mark.parametrize(
    ("english", "german", "dutch"),
    [
        (
            "card: king; special: galicia; place: 2 pais-vasco, 1 castillo",
            "card: Königskarte; special: König nach Galicia; place: 2 Baskenland, 1 im Castillo",
            "card: koningskaart; special: naar Galicië; place: 2 in Baskenland en 1 in El Castillo",
        ),
        (
            "card: 1; special: 2 ben from granada to aragon, 1 sevilla to castillo; place: none",
            "card: 1; special: 2 von Ben aus Granada nach Aragón, einen von Sevilla ins Castillo"
            "; place: keine",
            "card: 1; special: 2 van Ben van Granada naar Aragon, 1 eigen uit Sevilla naar Castillo"
            "; place: geen",
        ),
        (
            "card: score-fives; special: no; place: later",
            "card: fuenfer werten; special: nicht werten; place: spaeter",
            "card: Vijven tellen; special: nee; place: later",
        ),
        ("veto: ben after 2, king", "veto: ben nach Schritt 2, Koenig", "veto: ben na 2, koning"),
        ("angry-king: 3 court", "angry-king: 3 vom Hof", "angry-king: 3 uit het hof"),
    ],
)
def test_an_order_reads_alike_in_each_language(english, german, dutch):
    assert parse(german) == parse(dutch) == parse(english)


def test_an_order_is_written_in_its_readers_language():
    choices = parse("card: move-any-three; special: 2 ben granada to galicia; place: none")
    written = {}
    for language in RULES.languages:
        with RULES.speaking(language):
            phrases = RULES.phrase(choices, "ana", 3).items()
            written[language] = "; ".join(f"{RULES.written(k)}: {text}" for k, text in phrases)
    assert written == {
        "de": "karte: dreier-intrige; aktion: 2 ben von granada nach galicia; einsetzen: keine",
        "nl": "kaart: intrige-met-drie; actie: 2 ben van granada naar galicië; plaatsen: geen",
    }


@pytest.mark.parametrize("value", ["2 Granada of 2 Valencia", "Granada 2 of Valencia 2"])
def test_the_dutch_or_is_not_taken_for_the_english_of(value):
    assert refusal(parse, f"place: {value}").kind == "unreadable"


def test_a_players_name_outranks_a_word_and_so_does_its_possessive():
    rules = ElGrande(["ana", "hof", "nach", "naar", "da"])
    for said, seat in ("hof", "hof"), ("nach", "nach"), ("naar", "naar"), ("Da's", "da"):
        (turn,) = parse(f"card: 1; special: 2 {said} granada to aragon; place: none", rules)
        assert turn.value[0]["special"][0]["owner"] == seat
    with rules.speaking("de"):
        assert rules.phrase([Choice(3, "disk", "court")], "ana", 3) == {"disk": "court"}


def test_a_game_goes_on_with_players_who_are_called_by_its_words():
    rules = ElGrande(["hof", "nach", "naar", "nee"], {"rounds": 6})
    assert conform(rules, 1)["steps"] == []


@pytest.mark.parametrize("language", ElGrande.languages)
def test_each_word_has_its_meaning_and_each_title_and_key_is_known(language):
    known = word_list(RULES.seats, "ana")

    def meanings(text):
        return [(word.kind, word.value) for word in known.tokens(text) if not word.mended]

    for meaning, phrases in LANGUAGES[language].items():
        for phrase in phrases.split(", "):
            assert [kind for kind, _ in meanings(phrase)] == meaning.split()[:1], phrase
    with RULES.speaking(language):
        assert all(meanings(title_of(card)) == [("title", card)] for card in CARDS)
        assert len({fold(RULES.written(key)) for key in RULES.keys}) == len(RULES.keys)


@pytest.mark.parametrize("language", ElGrande.languages)
def test_what_a_translation_says_to_type_is_in_its_word_list(language):
    keys = {*RULES.translated_keys[language].values(), "runde", "ronde"}
    texts = strings([message.string for message in read(RULES.catalogue, language) if message.id])
    typed = " ".join(part for text in texts for part in text.split("`")[1::2])
    words = set(re.findall(r"[^\W\d]+(?:-[^\W\d]+)*", re.sub(r"\{\w+\}|[A-Z]{2,}", "", typed)))
    tokens = word_list(RULES.seats, "ana").tokens(", ".join(words - keys))
    assert tokens and [word for word in tokens if word.kind == "unknown" or word.mended] == []


def test_a_refusal_names_the_line_of_a_fallback_turn_in_its_readers_language():
    game = Game().bid()
    turn = "card{0}: king; special{0}: castillo; place{0}: none"
    error = refusal(game.send, ana=f"{turn.format('')}; {turn.format('-2')}")
    with RULES.speaking("de"):
        assert "`aktion: nein`" in str(error) and "`aktion-2: nein`" in str(error)


@pytest.mark.parametrize("language", ElGrande.languages)
def test_the_grid_of_a_letter_fits_72_columns(language):
    rules = ElGrande([f"{letter}lexandrina" for letter in "abcd"])
    position, _ = rules.apply(rules.start(), [["castilla-la-nueva", *PLACES[2:6]]])
    with rules.speaking(language):
        assert max(map(len, rules.show_briefly(position)[0].lines)) <= 72


def summary(rules):
    return " ".join(strings(rules.summary()))


def test_the_summary_is_short_and_true_of_the_table():
    usual = summary(ElGrande(SEATS[:4]))
    options = {"rounds": 6, "power": "open", "veto": "off", "castillo": "hidden"}
    other = summary(ElGrande1995(SEATS[:2], options))
    for fact in "in secret", "veto card stops", "shows who is in it", "the three with":
        assert fact in usual and fact not in other
    for fact in "2, 3, 5, 6, 8 and 9", "without the veto", "hides who", "score it too", "only the":
        assert fact in other and fact not in usual
    assert "The Castillo is a tower" in usual
    assert max(len(usual.split()), len(other.split())) < 320
