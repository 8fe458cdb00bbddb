"""Any language's words are taken from anyone."""

import re

import pytest

from pbem.engine.language import retold
from pbem.games import find_rules, rule_sets
from pbem.orders.keys import NO_MOVE, Keys
from pbem.orders.lines import peek
from pbem.orders.shared_words import WORDS
from pbem.record.game import Game
from scripts.catalogues import TRANSLATED, read
from tests.orders.helpers import ANAS_TURN, BIDDING, RULES, outcome, refusal, reply, values

UNTIL = {"away": "2027-01-10T23:59:00Z"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Spieler: ana\nRunde 3\nMacht: 13, 9", ("played", {"power": [13, 9]})),
        ("speler: ana ronde: 3 macht: 13", ("played", {"power": [13]})),
        ("runde: 3 nächste-macht: 13", ("played", {"power": [13]})),
        ("naechste Macht: 13", ("played", {"power": [13]})),
        ("zeg: Succes!", ("played", {"say": "Succes!"})),
        ("Spielleitung: Wo bist du?", ("played", "Wo bist du?")),
        ("abwesend: 10. Januar", ("played", UNTIL)),
        ("afwezig: 10 januari", ("played", UNTIL)),
        ("Ich bin bis zum 10. Januar im Urlaub.", ("proposed", UNTIL)),
        ("Ik ben t/m zondag op vakantie", ("proposed", UNTIL)),
        ("Bis morgen!", None),
        ("Rückgängig, bitte", ("played", "undo")),
        ("rueckgaengig", ("played", "undo")),
        ("Ik geef op.", ("played", "resign")),
        ("Spielregeln", ("played", "rules")),
        ("hulp", ("played", "help")),
        ("Adresse: a@example.org", ("played", "address: a@example.org")),
        ("sag: Hallo macht: 13", "illegal"),
        ("zeg: Hoi spelleider: psst", "illegal"),
        ("sag: Hallo abwesend: bis Montag", "illegal"),
        ("spelleider: mijn volgende-macht: 13", "illegal"),
    ],
)
def test_a_reply_in_german_or_dutch(text, expected):
    assert outcome(text) == expected


@pytest.mark.parametrize("text", ["Vorschau\nmacht: 13", "voorbeeld: macht: 13"])
def test_a_preview_in_german_or_dutch_is_not_played(text):
    assert reply(text).preview


def test_a_file_has_the_same_keys_and_one_key_in_two_languages_is_given_twice():
    assert values("spiel: cup\nkarte-2: 1", ANAS_TURN) == {"game": "cup", "card-2": "1"}
    assert peek("Speler: ben", "player") == "ben"
    assert refusal("round: 3\npower: 1\nmacht: 2").kind == "ambiguous"


def test_a_slip_is_met_with_the_readers_own_key():
    error = refusal("runde: 3\nnächste-mahct: 13")
    with RULES.speaking("de"):
        assert retold(error.legal) == "Meinst du `nächste-macht`?"


def test_a_players_name_outranks_a_translated_word():
    seats = [{"name": name} for name in ("ana", "Taal", "Hilfe")]
    game = Game(BIDDING.data | {"players": seats}, BIDDING.rule_set)
    assert Keys.of(game.rules(), *NO_MOVE).find("taal") is None
    assert reply("Hilfe").request == "help"
    assert not reply("Hilfe", game, writer="Taal")._replace(fault=None).request


@pytest.mark.parametrize("rules", rule_sets())
def test_no_spelling_is_of_two_keys(rules):
    rules = find_rules(rules)(["ana", "ben", "cy"])
    keys = Keys.of(rules, *NO_MOVE)
    for known in (*WORDS.values(), *rules.translated_keys.values()):
        for key in known.keys() & {*NO_MOVE, *rules.keys}:
            assert {keys.find(each) for each in known[key].split(", ")} == {key}


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_translation_has_a_player_type_the_words_of_its_list(code):
    for message in (each for each in read("pbem", code) if each.id and not each.pluralizable):
        for word in set(re.findall(r"`(\w+)[:`]", message.id)) & WORDS[code].keys():
            assert f"`{WORDS[code][word].split(', ')[0]}" in message.string, message.id
