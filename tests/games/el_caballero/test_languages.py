"""El Caballero in German and Dutch, and in a made-up language that shows any English."""

import re
from itertools import product

import pytest

from pbem.engine import Choice, OrderError
from pbem.engine.language import retold
from pbem.games.el_caballero import ElCaballero, ElCaballeroExpansion
from pbem.games.el_caballero.play.notation import KINDS
from scripts.catalogues import read
from tests.games.el_caballero.orders.test_parse import UNREADABLE
from tests.games.el_caballero.scenes import text_of
from tests.games.el_caballero.words.test_wording import ILLEGAL, coast
from tests.games.made_up import english_in, leaks, made_up

RULES = ElCaballeroExpansion("AB")
TILES = ["".join(tile) for tile in product(*["LW"] * 4, ("", "g", "f"))]


def parsed(text):
    return RULES.parse({"turn": text}, "A", 1)


@pytest.mark.parametrize(
    "rules",
    [ElCaballero(["ana", "ben", "cy"], {"power": "open"}), ElCaballeroExpansion(["ana", "ben"])],
    ids=lambda rules: rules.id,
)
def test_a_game_in_a_made_up_language_has_no_english(rules):
    assert leaks(rules, TILES) == []


def refusal(call, *arguments):
    with pytest.raises(OrderError) as caught:
        call(*arguments)
    return caught.value


def test_no_refusal_keeps_any_english():
    errors = [refusal(coast(A=4).act, "A", text) for text in ILLEGAL]
    errors += [refusal(parsed, text) for text, _ in UNREADABLE]
    with made_up():
        texts = [retold(text) for error in errors for text in (error.reason, error.legal)]
    assert english_in(texts, [*TILES, *KINDS]) == []


@pytest.mark.parametrize(
    ("written", "english"),
    [
        (
            "Lege WWLLg auf 1,0, dann eine Karte auf 2,0 mit vier nach Osten",
            "tile 1,0 WWLLg; card 2,0 E4",
        ),
        ("karte 2,0 O4; kaufe schiff 2,0 O", "card 2,0 E4; buy ship 2,0 E"),
        ("kaart 2,0 Z3; koop een schip op 2,0 zuid", "card 2,0 S3; buy ship 2,0 S"),
        (
            "erhöhe 1,0 auf 6; erhoehe 2,0 7; ERHOHE 3,0 auf fuenf",
            "raise 1,0 6; raise 2,0 7; raise 3,0 5",
        ),
        ("schiff 1,0 süden zurueck; schip 1,0 W uit hof", "recall ship 1,0 S; launch ship 1,0 W"),
        ("versetze das Castillo von 1,0 auf 2,3", "move castillo 1,0 to 2,3"),
        ("tegel 1,0 LLWW; nachschub; withdraw 2,0", "tile 1,0 LLWW; income; withdraw 2,0"),
    ],
)
def test_any_languages_words_are_taken_from_anyone(written, english):
    assert parsed(written) == parsed(english)


@pytest.mark.parametrize("language", RULES.languages)
def test_what_a_translation_says_to_type_means_what_the_english_does(language):
    def actions(text):
        quoted = re.findall(r"`([^`{:]+ \d,\d[^`]*)`", text)
        return [parsed(each) for each in quoted]

    examples = [
        m for m in read(RULES.catalogue, language) if m.id and not m.pluralizable and actions(m.id)
    ]
    assert len(examples) > 8
    for message in examples:
        # A translation may spell out an action that the English only names.
        assert actions(message.string)[: len(actions(message.id))] == actions(message.id)


def test_a_refusal_quotes_keys_and_actions_as_its_reader_writes_them():
    error = refusal(coast(A=4).turn, "A", "raise 1,0 2", "withdraw 3,1")
    with RULES.speaking("de"):
        assert "In `zug-2`: Aktion 1, `entferne 3,1`: Die Karte auf 3,1 gehört B" in str(error)
    assert "In `turn-2`: Action 1, `withdraw 3,1`: The card at 3,1 is B's" in str(error)


def test_a_players_name_outranks_a_word():
    def read_at_a_table_with(name):
        rules = ElCaballero(["ana", name])
        position = rules.adopt({"tiles": {"0,0": "LLLL"}, "display": ["LLLW"] * 5})
        return rules.read_reply(position, "ana", "13, 9\nTien").choices

    assert read_at_a_table_with("ben") == [Choice(1, "power", [13, 9, 10])]
    assert read_at_a_table_with("Tien") == [Choice(1, "power", [13, 9])]


def test_the_summary_is_short_and_true_of_the_table():
    base = text_of(ElCaballero("AB", {"power": "open"}).summary())
    expansion = text_of(ElCaballeroExpansion("ABC").summary())
    assert len(expansion.split()) < 330
    for only in ("rounds 4 and 7.", "in turn", "with two players"):
        assert only in base and only not in expansion
    for only in ("rounds 4, 7 and 10.", "in secret", "the second once", "Grande", "alcalde"):
        assert only in expansion and only not in base
