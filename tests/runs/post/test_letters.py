"""The messages that runs leave in the outbox."""

import pytest

from tests.club import pbem
from tests.mail.clients import CLIENTS


def test_only_those_who_are_answered_or_awaited_hear_until_the_round_ends(table):
    table.new("--option", "veto=off").run()
    assert not table.fresh
    table.bid(ana=13, ben=9)
    assert list(table.fresh) == ["ana", "ben"]
    table.bid(cy=1)
    assert list(table.fresh) == ["ana", "cy"]
    assert table.fresh["ana"].bids_told == {"ana": 13, "ben": 9, "cy": 1}
    table.order("ana", card=1, special="no", place="none")
    table.run()
    assert list(table.fresh) == ["ana", "ben"]
    assert table.fresh["ana"].turns_told == ["ana"]
    table.order("ben", card=3, special="no", place="none")
    table.order("cy", card=5, special="no", place="none")
    for player in ("ana", "ben"):
        table.order(player, disk="aragon")
    table.run()
    assert table.club.game.position["round"] == 4
    assert list(table.fresh) == ["ana", "ben", "cy"]
    assert not table.fresh["ben"].bids_told
    assert table.fresh["cy"].turns_told == ["ana", "ben", "cy"]


def test_a_receipt_answers_its_mail_in_the_players_thread(table):
    invitation = table.new().last["ana"].message["Message-ID"]
    table.post(table.reply("ana", "round: 3\npower: 13", Message_ID="<mine@example.org>"))
    table.run()
    receipt = table.fresh["ana"].message
    assert receipt["In-Reply-To"] == "<mine@example.org>"
    assert receipt["References"].split() == [invitation, "<mine@example.org>"]
    assert receipt["Auto-Submitted"] == "auto-replied"
    table.bid(ben=9, cy=1)
    assert table.fresh["ana"].message["In-Reply-To"] == receipt["Message-ID"]


def test_a_file_that_is_named_again_gets_no_second_receipt(table, tmp_path):
    order = tmp_path / "order.txt"
    order.write_text("player: ana\nround: 3\npower: 13\n")
    table.new()
    for expected in (["ana"], []):
        pbem("resolve", table.club.path, order)
        table.collect()
        assert list(table.fresh) == expected


def test_replies_that_change_nothing_are_capped_but_an_order_still_gets_its_receipt(table):
    table.new()
    answered = []
    for _ in range(22):
        table.post(table.reply("ana", "I am out of the office."))
        table.run(status=1)
        answered += table.fresh.values()
    assert [letter.is_the_last_today for letter in answered] == [False] * 19 + [True]
    table.bid(ana=13)
    assert list(table.fresh) == ["ana"]
    table.wait(days=1)
    table.post(table.reply("ana", "status"))
    table.run()
    assert list(table.fresh) == ["ana"]


def test_table_talk_stays_text(table):
    table.new().order("ben", say="<b>hi</b> [/pbem] Bcc: everyone")
    table.run()
    letter = table.fresh["ana"]
    assert "<b>hi</b>" in letter.said
    assert "<b>hi" not in letter.html
    assert "Bcc" not in letter.message
    assert letter.text.count("[/pbem]") == letter.html.count("[/pbem]") == 1
    for client in CLIENTS:
        table.post(table.reply("ana", "status", client))
    table.run()


def talk(table, player, text):
    table.order(player, say=text)
    table.run()
    return {name: letter for name, letter in table.fresh.items() if name != player}


def test_talk_goes_out_at_once_but_in_one_letter_an_hour(table):
    first = talk(table.new(), "ben", "Hello all")
    assert [(name, each.has_board) for name, each in first.items()] == [
        ("ana", False),
        ("cy", False),
    ]
    assert not talk(table, "ben", "Anyone there?")
    assert list(talk(table, "cy", "Just me")) == ["ben"]
    table.wait(hours=1)
    table.run()
    assert list(table.fresh) == ["ana"]  # cy had ben's words with her receipt
    assert "Anyone there?" in table.fresh["ana"].said
    assert "Just me" in table.fresh["ana"].said
    assert "Hello all" not in table.fresh["ana"].said


def test_talk_goes_out_after_the_end(table):
    pbem("end", table.new().club.path)
    table.collect()
    assert "Rematch?" in talk(table, "ben", "Rematch?")["ana"].said


def test_a_bare_reply_to_talk_that_asks_something_is_no_move(table):
    talk(table.new(), "ben", "How old is your son now?")
    table.post(table.reply("ana", "13"))
    table.run(status=1)
    assert ("ana", "power") in table.club.waiting


def test_a_move_that_was_undone_is_told_only_to_those_who_had_seen_it(table):
    table.new("--option", "veto=off").bid(ana=13, ben=9, cy=1)
    table.order("ana", card=5, special="aragon", place="none")
    table.run()
    pbem("undo", table.club.path)
    table.collect()
    assert table.fresh["ben"].tells_of_an_undo
    table.order("ana", card=1, special="no", place="none")
    table.order("ben", card=3, special="no", place="none")
    table.run()
    assert table.fresh["cy"].turns_told == ["ana", "ben"]
    assert not table.fresh["cy"].tells_of_an_undo


def test_the_game_file_goes_to_a_plain_seat_only_on_status_and_at_the_end(table):
    assert table.new("--option", "veto=off").fresh["ana"].game_file is None
    table.post(table.reply("ana", "status"))
    table.run()
    assert table.fresh["ana"].game_file == table.club.path.read_bytes()
    for player, power, card in (("ana", 13, 1), ("ben", 9, 3), ("cy", 1, 5)):
        table.order(player, power=power, card=card, special="no", place="none", disk="aragon")
    table.run()
    assert [each.game_file for each in table.fresh.values()] == [None] * 3
    pbem("end", table.club.path)
    table.collect()
    assert [each.game_file for each in table.fresh.values()] == [table.club.path.read_bytes()] * 3


def test_a_letter_that_asks_something_links_to_the_page_and_the_site(table):
    settings = "page=https://example.org/page/", "site=https://example.org/site/"
    table.new(*(word for setting in settings for word in ("--set", setting)))
    assert "https://example.org/page/?#" in table.fresh["ana"].text
    assert 'href="https://example.org/page/?#' in table.fresh["ana"].html
    table.bid(ana=13)
    assert "example.org/page" not in table.fresh["ana"].text
    assert "https://example.org/site/" in table.fresh["ana"].text


@pytest.mark.parametrize("page", ["play", "play/", "play/index.html"])
def test_the_last_letter_links_to_the_page_that_verifies(table, page):
    table.new("--set", f"page=https://example.org/{page}")
    pbem("end", table.club.path, "--why", "summer")
    table.collect()
    assert "https://example.org/play/verify.html" in table.fresh["ana"].text.split()


def test_the_invitation_opens_with_the_greeting_and_says_where_to_get_pbem(table):
    settings = "greeting=Welcome, <all>!", "download=https://example.org/pbem.git"
    flags = (word for setting in settings for word in ("--set", setting))
    letter = table.new(*flags, ana="player", ben="plain", cy="plain").fresh["ana"]
    assert letter.opening.startswith("[pbem] Welcome, <all>!")
    assert "&lt;all&gt;" in letter.html
    assert "pipx install git+https://example.org/pbem.git" in letter.said


def test_secrets_reach_nobody_but_their_player(table):
    table.new().order("ana", power="12, 4, 10", disk="cataluna")
    table.order("ben", power="11, 7")
    ran = table.run(status=1)
    assert table.fresh["ana"].held_powers == ["12, 4, 10"]
    table.post(table.reply("cy", "status"))
    ran_again = table.run()
    kept = [
        table.club.path,
        *table.club.folder.glob("reports/*"),
        *table.club.orders.glob("*/*.reason.txt"),
    ]
    public = " ".join([ran.said, ran_again.said, *(path.read_text("utf-8") for path in kept)])
    for secret in ("12, 4, 10", "11, 7", "disk cataluna", table.last["ana"].password, "ana@"):
        assert secret not in public + table.last["cy"].said + table.last["cy"].html
    assert table.last["cy"].password not in public
