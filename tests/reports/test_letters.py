"""What a letter holds. Its wording is in golden/."""

import html
import re
from urllib.parse import unquote

import pytest

from pbem.mail.bodies import html_to_text
from pbem.orders.keys import Keys
from pbem.orders.rows import plain
from tests.club import TABLE, pbem
from tests.referee.moves import checked
from tests.runs.mailing import Table, blanks_in


def test_an_invitation_says_what_to_do_and_carries_the_board(club, monkeypatch):
    letter = Table(club, monkeypatch).new().fresh["ana"]
    assert all(name in letter.opening for name in ("El Grande", "ben", "cy"))
    assert (letter.asks_for, letter.has_guide) == (["power"], True)
    assert letter.board.startswith(b"\x89PNG\r\n")
    assert letter.message["Auto-Submitted"] == "auto-generated"


@pytest.mark.parametrize(("word", "part"), [("status", "has_board"), ("Help", "has_guide")])
def test_one_word_gets_the_report_or_the_guide(table, word, part):
    before = table.new().club.path.read_bytes()
    table.post(table.reply("ben", word))
    table.run()
    assert list(table.fresh) == ["ben"]
    assert getattr(table.fresh["ben"], part)
    assert table.club.path.read_bytes() == before


@pytest.mark.parametrize("rules", ["el-grande", "el-caballero"])
def test_no_line_of_ours_is_a_choice_even_if_every_mark_is_lost(table, rules):
    table.new("--rules", rules, position=None, ana="plain", ben="plain")
    letters = [table.last["ana"]]
    talk = " ".join(f"{'x' * length} game: over" for length in range(1, 25))
    table.club.send("ben", power=1, say=talk)
    table.order("ana", power=9)
    table.run()
    letters += table.fresh.values()
    rule_set = table.club.game.rule_set
    keys = Keys(["game", "say", "away", *rule_set.keys], rule_set.numbered_keys)
    for letter in letters:
        lines = f"{letter.text}\n{html_to_text(letter.html)}".splitlines()
        read = filter(None, (keys.read(plain(line.strip())) for line in lines))
        assert [pair for pair in read if pair[1] and pair[0] != "round"] == []


def test_a_choice_that_was_sent_ahead_and_has_gone_bad_is_explained(table):
    table.new("--option", "veto=off").order("ben", power=9, card=1, special="no", place="none")
    table.bid(ana=13, cy=1)
    table.order("ana", card=1, special="no", place="none")
    table.run()
    letter = table.fresh["ben"]
    assert (letter.tells_of_a_dropped_choice, letter.asks_for) == (
        True,
        ["card", "special", "place"],
    )
    assert checked(table.club, "ben", card=1, special="no", place="none").reason in letter.said


def test_a_seat_with_no_address_gets_a_note_that_speaks_of_no_mail(club):
    club.new(position=TABLE)
    club.send("ana", power=7)
    said = club.resolve(status=1).said
    (note,) = club.folder.glob("outbox/*.ana.txt")
    assert note.name in said
    text = note.read_text("utf-8")
    assert blanks_in(text) == ["power"]
    assert not re.search("(?i)reply|attached|subject", text)


def test_a_button_opens_a_mail_to_the_referee_that_counts(office):
    page = office.new().last["ana"].html
    link = re.search(r'href="mailto:(.*?)\?subject=(.*?)&amp;body=(.*?)"[^>]*>13<', page)
    address, subject, body = (unquote(html.unescape(part)) for part in link.groups())
    assert address == office.account.address
    office.post(f"From: ana@example.org\r\nSubject: {subject}\r\n\r\n{body}\r\n".encode())
    office.run()
    assert office.club.waiting == [("ben", "power"), ("cy", "power")]


def test_a_reopened_seat_is_told_to_join_and_not_to_seal(table):
    pbem("replace", table.new().club.path, "ben", "--player")
    table.collect()
    assert table.fresh["ben"].asks_for == ["join"]
    assert "pbem seal game.yaml" not in table.fresh["ben"].said


def test_an_undo_tells_the_player_whose_question_it_withdraws(table):
    table.new().order("ana", power=13, card="king", special="no", place="none")
    table.bid(ben=2, cy=1)
    assert table.fresh["ben"].asks_for
    pbem("undo", table.club.path)
    table.collect()
    assert (table.fresh["ben"].tells_of_an_undo, table.fresh["ben"].asks_for) == (True, [])
