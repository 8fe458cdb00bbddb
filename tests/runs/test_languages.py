"""Tables whose players read different languages."""

import re
from functools import partialmethod
from html import unescape
from itertools import product
from random import Random
from types import SimpleNamespace

import pytest

from pbem.engine import language
from pbem.engine.shapes import Label
from pbem.games import find_rules, rule_sets
from pbem.orders import shared_words
from tests.club import pbem
from tests.games.made_up import LANGUAGE, Disguise, english_in
from tests.test_imports import loaded_by

TILES = ["".join(tile) for tile in product(*["LW"] * 4, ("", "g", "f"))]
THREE = ("--language", "ben=de", "--language", "cy=Nederlands")


def spoken(letter):
    return re.search(r'<html lang="(\w+)">', letter.html)[1]


def languages(table):
    return {player: spoken(letter) for player, letter in table.last.items()}


def test_the_moderator_chooses_for_a_seat_a_game_or_a_folder(table):
    pbem("set", table.club.folder, "language=nl")
    table.new("--language", "ana=de")
    assert languages(table) == {"ana": "de", "ben": "nl", "cy": "nl"}
    pbem("set", table.club.path, "language=en")
    pbem("address", table.club.path, "ben", "--language", "German")
    table.collect()
    assert spoken(table.fresh["ben"]) == "de"
    assert spoken(table.answer("cy", "status")) == "en"
    assert "en, de or nl" in pbem("set", "language=fr", status=2).said
    assert "'Taal'" in pbem("new", "x.yaml", "--plain", "Taal", "--bot", "ben", status=2).said
    pbem("new", table.club.folder / "next.yaml", "--like", table.club.path)
    table.collect()
    assert languages(table) == {"ana": "de", "ben": "de", "cy": "en"}


@pytest.mark.parametrize(
    ("line", "code", "asks"),
    [
        ("language: de", "de", "wähl"),
        ("Hallo,\n\nSprache: Deutsch\n\nViele Grüße\nana", "de", "wähl"),
        ("taal: Nederlands", "nl", "kies"),
    ],
)
def test_a_player_changes_their_own_and_is_asked_the_open_question_in_it(table, line, code, asks):
    letter = table.new().answer("ana", line, status=0)
    assert (spoken(letter), letter.has_board, "`macht:`" in letter.text) == (code, True, True)
    assert asks in letter.opening.lower()
    assert spoken(table.answer("ana", "13", status=0)) == code
    assert spoken(table.answer("ben", "status")) == "en"


def test_a_seat_with_a_key_presses_the_invitations_button(table):
    table.with_buttons().new(ana="player", ben="plain", cy="plain")
    assert spoken(table.press("ana", "Deutsch")) == "de"


def test_a_language_is_taken_with_a_move_and_proposed_among_other_words(table):
    table.with_buttons().new()
    assert spoken(table.answer("ana", "Sprache: Deutsch\nmacht: 13", status=0)) == "de"
    assert table.club.held("ana") == [[13]]
    assert table.answer("ben", "taal: nl\n\nIs that how it is done").proposes
    assert spoken(table.press("ben", "Yes")) == "nl"
    assert "`sprache: Deutsch`" in table.answer("cy", "language: Klingon", status=1).said


def test_nobody_changes_anothers_language_without_the_password(table):
    mail = table.new().reply("ana", "language: de")
    table.post(mail.replace(table.last["ana"].password.encode(), b"a" * 10))
    table.run(status=1)
    assert spoken(table.fresh["ana"]) == "en"


def test_an_unsent_letter_hands_on_its_refusal_and_its_proposal_in_their_language(table):
    table.new(*THREE)
    table.post(table.reply("ben", "macht: 7"), table.reply("cy", "opgeven"))
    table.club.resolve(status=1)
    table.post(table.reply("ben", "status"), table.reply("cy", "status"))
    table.run()
    assert "Auf der Hand hast du" in table.fresh["ben"].said
    assert "voorgoed" in table.fresh["cy"].opening
    table.answer("cy", "ja", status=0)
    assert "Grund: cy hat aufgegeben" in table.fresh["ben"].said
    assert table.club.game.record[-1]["why"] == "cy resigned"


def test_the_moderators_output_the_game_file_and_the_json_stay_english(table):
    table.new("--set", "language=de")
    table.post(table.reply("ana", "runde: 1\nmacht: 13"))
    assert [each.reason for each in table.refusals()] == ["Round 1 is over."]
    assert "Runde 1 ist vorbei." in table.fresh["ana"].said
    for player, card in {"ana": 13, "ben": 2, "cy": 1}.items():
        table.post(table.reply(player, f"macht: {card}"))
    assert "ana, to take a turn" in table.run().said
    assert table.powers == {"ana": [13], "ben": [2], "cy": [1]}
    public = [table.club.path, *table.club.folder.glob("reports/*")]
    assert not re.search("(?i)macht|runde", "".join(path.read_text("utf-8") for path in public))


def test_a_run_that_writes_english_letters_imports_no_babel(table):
    table.post(table.new().reply("ana", "Sprache: Englisch\nmacht: 13"))
    loaded = loaded_by("from pbem.cli import run; run(sys.argv[1:])", "resolve", table.club.path)
    assert "pbem.runs.post.letters" in loaded
    assert "babel" not in loaded


def test_rules_sends_the_summary_which_a_question_is_offered(table):
    table.with_buttons().new(*THREE)
    assert "`rules`" in table.last["ana"].said
    table.answer("ana", "What is the Castillo?", status=1)
    letter, summary = table.press("ana", "rules"), table.club.game.rules().summary()
    first = next(block.text for block in summary if hasattr(block, "text"))
    assert (first in letter.said, letter.has_guide) == (True, False)
    assert "Kurzregeln" in table.answer("ben", "Regeln bitte").subject
    assert "in het kort" in table.answer("cy", "regels").subject


def _filled_in(table, player, rng):
    """The letter's own form, or else its key, with a legal answer in the letter's language."""
    letter, rules = table.last[player], table.club.game.rules()
    with rules.speaking(spoken(letter)):
        lines = table.club.random_lines(player, rng)
        lines = {rules.written(key): value for key, value in lines.items()}
    form = next((body for _, body in letter.buttons.values() if body.endswith(": ")), "")
    assert any(f"{key}:" in form or f"`{key}" in letter.text for key in lines)
    heading = [line for line in form.splitlines() if not line.endswith(": ")]
    return "\n".join([*heading, *(f"{key}: {value}" for key, value in lines.items())])


@pytest.mark.parametrize("rules", ["el-grande", "el-caballero"])
def test_each_letters_form_and_buttons_are_played_at_once(table, rules):
    table.with_buttons().new("--rules", rules, *THREE, position=None)
    rng, pressed = Random(0), set()
    while (round := table.club.game.position["round"]) < 3:
        for player, key in table.club.waiting:
            letter = table.last[player]
            answers = [name for name, (_, body) in letter.buttons.items() if "[order]" in body]
            answers = [name for name in answers if name not in language.LANGUAGES.values()]
            if answers and (round, key) != (2, "power"):
                only = SimpleNamespace(to=letter.to, buttons={"": letter.buttons[answers[0]]})
                table.post(table.tapped(only, ""))
                pressed.add(player)
            else:
                table.post(table.reply(player, _filled_in(table, player, rng)))
        assert set(table.club.resolve("--json").outcomes) == {"taken"}
        table.collect()
    assert pressed == {"ana", "ben", "cy"}
    assert languages(table) == {"ana": "en", "ben": "de", "cy": "nl"}


@pytest.fixture
def disguised(monkeypatch):
    """The made-up language, with keys of its own. It gives the texts of the pictures drawn."""
    disguise, drawn = Disguise(), []
    monkeypatch.setitem(language.LANGUAGES, LANGUAGE, disguise.gettext("Made up"))
    shared = {word: disguise.gettext(word) for word in ("game", "player", "round", "preview")}
    monkeypatch.setitem(shared_words.WORDS, LANGUAGE, shared)
    monkeypatch.setitem(language.catalogues, ("pbem", LANGUAGE), disguise)

    def phrase(rules, in_english, *arguments):
        lines, is_read = in_english(rules, *arguments), language.language() == LANGUAGE
        return {key: disguise.gettext(value) if is_read else value for key, value in lines.items()}

    for rules in map(find_rules, rule_sets()):
        keys = {key: disguise.gettext(key) for key in rules.keys}
        monkeypatch.setattr(rules, "phrase", partialmethod(phrase, rules.phrase))
        monkeypatch.setattr(rules, "languages", (LANGUAGE,))
        monkeypatch.setattr(rules, "translated_keys", {LANGUAGE: keys})
        monkeypatch.setitem(language.catalogues, (rules.catalogue, LANGUAGE), disguise)

    def to_png(picture):
        drawn.extend([picture.title, *(s.text for s in picture.shapes if isinstance(s, Label))])
        return b"\x89PNG"

    monkeypatch.setattr("pbem.reports.media.png.to_png", to_png)
    return drawn


class Readers:
    """Players of the made-up language, and all that they have been sent."""

    def __init__(self, table, *flags, **seats):
        self.table, self._typed = table.with_buttons(), set()
        table.new("--set", f"language={LANGUAGE}", *flags, position=None, **seats)
        self.letters = [*table.fresh.values()]

    def run(self):
        self.table.run(status=None)
        self.letters += self.table.fresh.values()

    def write(self, player, *texts):
        for text in texts:
            self._typed.update(text.splitlines())
            self.table.post(self.table.reply(player, text))
            self.run()

    def english(self, drawn):
        """All but their own lines, commands, and what stands in backticks."""
        texts = {*drawn}
        for letter in self.letters:
            body = re.sub(r"<code.*?</code>", "", letter.html.partition("</head>")[2])
            texts |= {unescape(re.sub("<[^>]*>", "\n", body)), letter.text}
            subjects = [letter.subject, *(subject for subject, _ in letter.buttons.values())]
            texts |= {re.sub(r"^.*?\]|\(#.*", "", subject) for subject in subjects}
            texts.add(str(letter.message["From"] or "").partition("<")[0].replace("game", ""))
        marks = r"`[^`]*`|\[/?pbem\]|\b[0-9a-f-]{16,24}\b|(?m:^(pbem |https:).*)|# (<--|←)"
        lines = {line for text in texts for line in re.sub(marks, "\n", text).splitlines()}
        game = self.table.club.game
        names = [*game.seats, game.rule_set.title, "UTC", "English", *TILES]
        return english_in({line.strip() for line in lines} - self._typed, names)


@pytest.mark.parametrize("rules", rule_sets())
def test_no_letter_has_english_for_a_reader_of_a_made_up_language(table, disguised, rules):
    flags = "--rules", rules, "--option", "deadline=48h", "--option", "missed=stand-in"
    readers, club, rng = Readers(table, *flags, ana="plain", ben="plain"), table.club, Random(0)
    write = readers.write
    write("ana", "power: 99", "round: 77\npower: 1", "powr: 1", "power: 1\npower: 2", "power: [1")
    write("ana", "Э?", "13 ээ", "no", "preview\npower: 1", "help", "rules", "status", "undo")
    write("ben", "say: Ээ", "away: ээ", "away: 3 April", "away: no", "say: э@э.э", "moderator: Ээ")
    write("ben", "address: э@", "resign", "no", "power: 5", "undo", "power: 5")
    # With a mailbox, only `pbem mail` judges deadlines.
    (club.folder / "private" / "mail.yaml").unlink()
    for hours in (37, 12, 25):
        table.wait(hours=hours)
        readers.run()
    assert "stand-in" in table.entries
    table.with_buttons()
    for _ in range(4):
        player, _ = club.waiting[0]
        text = "\n".join(f"{k}: {v}" for k, v in club.random_lines(player, rng).items())
        write(player, f"preview\n{text}", text)
    for command, *more in (["undo", "--force"], ["replace", "ben", "--bot"], ["end"]):
        pbem(command, club.path, *more)
        readers.run()
    assert readers.english(disguised) == []


@pytest.mark.parametrize("page", [(), ("--set", "page=https://example.org/")])
def test_nor_has_one_to_a_seat_with_a_key_in_a_blind_game(table, disguised, page):
    readers = Readers(table, "--option", "blind=on", *page, ana="player", ben="player")
    table.join("ana")
    table.join("ben")
    readers.run()
    readers.write("ana", "power: 1", "Э?", "-----BEGIN PBEM ORDER-----")
    for player, card in {"ana": 1, "ben": 2}.items():
        table.order(player, power=card)
        readers.run()
    readers.write("ana", table.at_home("ana", "open", "--as", "ana").out)
    pbem("stand-in", table.club.path, "ben")
    readers.run()
    assert {"commit", "move"} <= set(table.entries)
    assert readers.english(disguised) == []
