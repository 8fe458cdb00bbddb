"""Fetching from a server that withholds mail, and with two runs at once."""

import socket
from contextlib import contextmanager
from imaplib import IMAP4

import pytest

from pbem.runs import fetching, serving
from tests.club import Club, pbem
from tests.mail.clients import gmail
from tests.runs.mailing import seat_flags, server_flags
from tests.servers import SPAM

STRANGER = b"From: shop@example.com\r\nSubject: Offer\r\n\r\nBuy.\r\n"
STRICT = "--option", "deadline=24h", "--option", "grace=1h", "--option", "missed=stand-in"


@contextmanager
def withholding(uid, how="empty"):
    real = IMAP4.uid

    def answer(client, command, uids, *wanted):
        asked = command == "FETCH" and str(uid) in uids.split(",") and "BODY" in wanted[0]
        if not asked or ("HEADER" in wanted[0] and how != "headers too"):
            return real(client, command, uids, *wanted)
        if how == "hangs up":
            client.socket().shutdown(socket.SHUT_RDWR)
            return real(client, command, uids, *wanted)
        if how == "headers too":
            return "NO", [b"unavailable"]
        return "OK", [b"1 (UID %d BODY[]<0> NIL)" % uid]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(IMAP4, "uid", answer)
        yield


@pytest.mark.parametrize("how", ["empty", "hangs up"])
def test_a_strangers_mail_that_is_withheld_is_named_once_and_stops_nothing(office, how):
    office.new().post(STRANGER)
    office.order("ana", power=13)
    with withholding(1, how):
        assert "Mail 1 in INBOX" in office.run(status=4).err
        assert list(office.fresh) == ["ana"]
        assert office.run() == (0, "", "")
    office.run()
    assert office.unread == [1]
    assert pbem("games", "--json").json["games"][0]["unfetched"] == []


@pytest.mark.parametrize(("how", "left"), [("empty", ["ana"]), ("headers too", ["ana", "ben"])])
def test_no_stand_in_moves_for_a_seat_whose_mail_may_be_withheld(office, how, left):
    office.new(*STRICT).bid(cy=1)
    office.wait(hours=25)
    office.run()
    office.order("ana", power=13)
    office.wait(hours=2)
    with withholding(2, how):
        assert office.last["ana"].password not in office.run(status=4).err
        office.run()
        assert [player for player, _ in office.club.waiting] == left
        assert len(pbem("games", "--json").json["games"][0]["unfetched"]) == 1
    office.run()
    assert office.powers["ana"] == [13]


def test_the_moderator_hears_once_of_a_players_withheld_mail(office):
    pbem("set", office.new().club.path, "moderator=mod@example.org")
    office.order("ana", power=13)
    with withholding(1):
        pbem("mail", ".", status=4)
        pbem("mail", ".")
    (told,) = office.smtpd.messages[3:]
    assert told.recipient == "mod@example.org"
    assert office.last["ana"].password.encode() not in told.raw


def test_an_order_waits_one_run_for_a_withheld_mail_that_may_correct_it(office):
    office.new().bid(ben=1, cy=2)
    office.order("ana", power=13)
    office.order("ana", power=9)
    with withholding(4):
        office.run(status=4)
    office.run()
    assert (office.powers["ana"], office.unread) == ([9], [])


def test_a_run_that_another_overtakes_neither_repeats_mail_nor_goes_back(office, monkeypatch):
    office.new().order("ana", power=13)
    open_desk = serving.open_desk

    def overtaken(path, key, dry=False):
        if not dry:
            monkeypatch.setattr(serving, "open_desk", open_desk)
            office.order("ana", power=9)
            pbem("mail", path)
        return open_desk(path, key, dry=dry)

    monkeypatch.setattr(serving, "open_desk", overtaken)
    assert office.run() == (0, "", "")
    assert office.run() == (0, "", "")
    office.bid(ben=1, cy=2)
    assert office.powers["ana"] == [9]


def test_grace_that_ends_after_the_fetch_calls_no_stand_in(office, monkeypatch):
    office.new(*STRICT).bid(ben=1, cy=2)
    office.wait(hours=25)
    office.run()
    office.wait(minutes=59)
    open_desk = serving.open_desk

    def slow(path, key):
        office.order("ana", power=13)
        office.wait(minutes=2)
        return open_desk(path, key)

    with monkeypatch.context() as patch:
        patch.setattr(serving, "open_desk", slow)
        office.run()
    office.run()
    assert office.powers["ana"] == [13]


def test_a_mail_is_parsed_once(office, monkeypatch):
    office.new().order("ana", power=13)
    parsed, parse = [], fetching.parse
    monkeypatch.setattr(fetching, "parse", lambda mail: parsed.append(mail) or parse(mail))
    monkeypatch.delattr("pbem.runs.inbox.mails.parse")
    office.run()
    assert (len(parsed), list(office.fresh)) == (1, ["ana"])


def test_a_stand_in_first_fetches_the_players_own_order(office):
    office.new().bid(ben=1, cy=2)
    office.post(STRANGER)
    office.order("ana", power=13)
    pbem("stand-in", office.club.path, "ana")
    assert (office.powers["ana"], office.unread) == ([13], [3])


@pytest.mark.parametrize("kept", [b"", b"X-Microsoft-Original-"])
def test_a_playing_moderators_letter_stays_unread_under_another_message_id(office, kept):
    path = office.new(ana="me", ben="plain", cy="plain").club.path
    pbem("address", path, "ana", office.account.address)
    office.run()
    (letter,) = office.fresh.values()
    raw = letter.raw.replace(b"\nMessage-ID:", b"\n" + (kept or b"X-Lost-") + b"Message-ID:")
    if kept:
        raw = b"From: alias@example.org\r\n" + raw.partition(b"\n")[2]
    office.post(b"Message-ID: <new@provider.example>\r\n" + raw)
    assert office.run() == (0, "", "")
    assert office.unread == [1]


def as_spam(office, monkeypatch):
    """From now on the provider files all mail as spam."""
    user, deliver = office.account.user, office.dovecot.deliver
    office.dovecot.recreate(user, SPAM)
    monkeypatch.setattr(
        office, "post", lambda raw: deliver(user, raw, arrived=office.now, folder=SPAM)
    )


def test_of_spam_only_mail_with_a_password_is_taken_and_only_once(office, monkeypatch):
    office.new().order("ben", power=1)
    as_spam(office, monkeypatch)
    office.post(STRANGER)
    office.order("ana", power=13)
    office.post(office.reply("cy", "power: 2", Subject="my bid"))
    office.run()
    assert sorted(office.fresh) == ["ana", "ben"]
    flags = office.dovecot.flags(office.account.user, SPAM)
    assert (flags, office.unread) == ({1: set(), 2: {r"\Seen"}, 3: set()}, [])
    assert office.run() == (0, "", "")


def test_a_sealed_block_in_spam_needs_no_password(office, monkeypatch):
    office.new(ana="player", ben="plain", cy="plain")
    office.post(office.reply("ana", office.at_home("ana", "join", "--as", "ana").out))
    office.run()
    as_spam(office, monkeypatch)
    office.order("ana", lambda _, block: b"From: else@example.com\n\n" + block.encode(), power=13)
    office.run()
    assert [player for player, _ in office.club.waiting] == ["ben", "cy"]


def test_a_correction_in_the_inbox_replaces_an_earlier_order_in_spam(office, monkeypatch):
    office.new().bid(ben=1, cy=2)
    with monkeypatch.context() as patch:
        as_spam(office, patch)
        office.order("ana", power=13)
    office.wait(minutes=1)
    office.bid(ana=9)
    assert office.powers["ana"] == [9]


def test_a_strangers_spam_that_is_withheld_is_no_trouble(office, monkeypatch):
    as_spam(office.new(), monkeypatch)
    office.post(STRANGER)
    with withholding(1, "headers too"):
        assert office.run() == (0, "", "")


def test_a_spam_folder_that_cannot_be_opened_holds_up_no_order(office, monkeypatch):
    office.new().order("ana", power=13)
    monkeypatch.setattr(fetching.Mailbox, "spam_folder", lambda box: "Gone")
    assert "filed as spam would not be seen" in office.run(status=4).err
    assert list(office.fresh) == ["ana"]


def test_a_buttons_mail_is_answered_by_one_of_two_folders_with_a_game_of_one_name(office, tmp_path):
    button = gmail(office.new().last["ana"].raw, "power: 13", In_Reply_To=None, References=None)
    other = Club(tmp_path / "other")
    other.new(*seat_flags(ana="plain", ben="plain"))
    pbem("mail", "--setup", other.folder, *server_flags(office.account))
    pbem("mail", other.folder)
    office.post(button)
    assert pbem("mail", other.folder) == (0, "", "")
    office.run()
    assert list(office.fresh) == ["ana"]


def test_a_buttons_mail_with_the_seats_old_password_is_refused(office):
    button = gmail(office.new().last["ana"].raw, "power: 13", In_Reply_To=None, References=None)
    pbem("replace", office.club.path, "ana=ana@example.org", "--plain")
    office.run()
    office.post(button)
    assert "password" in office.run(status=1).err


def test_a_second_file_of_the_same_name_that_is_left_alone_is_mentioned_too(office):
    path = office.new().club.orders / "order.txt"
    for other_game in ("cup", "league"):
        path.write_text(f"game: {other_game}\nplayer: ana\npower: 13\n")
        assert "order.txt: left alone" in office.run().err
        assert office.run() == (0, "", "")
