"""`pbem mail` against real servers, working and failing."""

import os
import re
import socket

import pytest

from pbem.mail.account import Server
from pbem.mail.failures import MailError
from pbem.mail.imap import Mailbox
from tests import wording
from tests.club import TABLE, Club, order_text, pbem
from tests.mail.clients import gmail
from tests.runs.mailing import Letter, seat_flags, server_flags
from tests.servers import HOST, PASSWORD, free_ports

STRANGER = b"From: shop@example.com\r\nSubject: Offer\r\n\r\nplayer: ana\r\npower: 1\r\n"
FRIEND = b"From: ana@example.org\r\nSubject: Dinner?\r\n\r\nAt eight.\r\n"


def second_game(office, club):
    """Make another game of the same players, and give their invitations."""
    club.new(*seat_flags(ana="plain", ben="plain", cy="plain"), position=TABLE)
    pbem("mail", "--setup", club.path, *server_flags(office.account))
    pbem("mail", club.path)
    return {Letter(sent.raw).player: sent.raw for sent in office.smtpd.messages[-3:]}


def test_a_run_with_nothing_new_prints_nothing_and_sends_nothing(office):
    office.new().bid(ana=13)
    office.post(STRANGER)
    connections = office.smtpd.connections
    assert office.run() == (0, "", "")
    assert office.smtpd.connections == connections


def test_mail_that_belongs_to_no_game_stays_unread_and_none_is_deleted(office):
    office.new().post(STRANGER, office.reply("ana", "round: 3\npower: 13"), FRIEND)
    office.run()
    assert office.dovecot.flags(office.account.user) == {1: set(), 2: {"\\Seen"}, 3: set()}
    assert list(office.fresh) == ["ana"]


def test_a_player_who_lost_the_subject_is_answered_at_their_own_address(office):
    office.new().post(FRIEND.replace(b"At eight.", b"status"))
    office.post(office.reply("ben", "round: 3\npower: 9", Subject="mine", In_Reply_To=None))
    office.run(status=1)
    assert office.fresh["ana"].has_board
    assert office.fresh["ben"].refuses


def test_a_refusal_is_status_1_and_a_bounce_is_trouble_and_neither_is_repeated(office):
    bounce = (
        b"From: MAILER-DAEMON@example.org\r\nX-Failed-Recipients: cy@example.org\r\n\r\nNo.\r\n"
    )
    office.new().post(office.reply("ana", "round: 2\npower: 13"), bounce)
    trouble = office.run(status=1).err
    assert wording.ROUND_OVER in trouble
    assert re.search(rf"\bcy\b[^.]*{wording.BOUNCED}", trouble)
    assert list(office.fresh) == ["ana"]
    assert office.run() == (0, "", "")


def test_the_same_mail_as_a_file_in_an_mbox_and_by_imap_is_one_order(office):
    original = office.new().reply("ana", "round: 3\npower: 13")
    os.utime(office.club.drop(original, "saved.eml"), (office.now.timestamp(),) * 2)
    office.wait(minutes=1)
    office.club.resolve()
    office.run()
    assert list(office.fresh) == ["ana"]
    office.bid(ana=9)
    office.club.drop(b"From x Sat Mar 28 12:00:00 2026\n" + original, "all.mbox")
    office.post(original)
    office.run()
    assert not office.fresh
    office.bid(ben=1, cy=2)
    assert office.powers["ana"] == [9]


def test_a_recreated_folder_loses_no_order_and_plays_none_again(office):
    original = office.new().reply("ana", "round: 3\npower: 13")
    office.post(original, office.reply("ana", "round: 3\npower: 9", Date="1 Jan 2001 10:00 +0000"))
    office.run()
    office.dovecot.recreate(office.account.user)
    office.order("ben", power=1)
    office.post(original)
    office.bid(cy=2)
    assert office.powers == {"ana": [9], "ben": [1], "cy": [2]}


def test_games_share_a_folder_a_mailbox_and_one_connection(office):
    cup = Club(office.club.folder, "cup.yaml")
    invitations = second_game(office.new(), cup)
    office.order("ana", power=13)
    office.post(gmail(invitations["ben"], "round: 3\npower: 9"))
    office.club.drop("game: cup\n" + order_text("cy", 3, {"power": 1}))
    office.club.drop(order_text("cy", 3, {"power": 2}), "whose.txt")
    connections = office.smtpd.connections
    ran = office.run(cup.path)
    assert office.smtpd.connections == connections + 1
    assert cup.waiting == [("ana", "power")]
    assert office.club.waiting == [("ben", "power"), ("cy", "power")]
    assert len(ran.err.splitlines()) == ran.err.count("whose.txt") == 1
    assert office.run(cup.path) == (0, "", "")


def test_two_games_of_one_name_keep_to_their_own_mail(office, tmp_path):
    twin = Club(tmp_path / "twin")
    invitations = second_game(office.new(), twin)
    office.post(gmail(invitations["ana"], order_text("ana", 3, {"power": 13})))
    assert office.run() == (0, "", "")
    assert office.unread == [1]
    pbem("mail", twin.path)
    assert (len(twin.waiting), len(office.club.waiting)) == (2, 3)


def test_one_broken_game_holds_up_no_other(office):
    cup = Club(office.club.folder, "cup.yaml")
    invitations = second_game(office.new(), cup)
    settings = cup.folder / "private/cup.settings.yaml"
    good = settings.read_bytes()
    settings.write_text("addresses: 3\n")
    office.order("ana", power=13)
    office.post(gmail(invitations["ben"], "round: 3\npower: 9"))
    assert "cup.settings.yaml, line 1" in office.run(cup.path, status=3).err
    assert (len(office.club.waiting), len(cup.waiting)) == (2, 3)
    settings.write_bytes(good)
    office.run(cup.path)
    assert len(cup.waiting) == 2


def test_a_moderator_plays_from_the_referees_own_mailbox(office):
    pbem(
        "address",
        office.new(ana="me", ben="plain", cy="plain").club.path,
        "ana",
        office.account.address,
    )
    office.run()
    (letter,) = office.fresh.values()
    office.post(letter.raw, gmail(letter.raw, "round: 3\npower: 13"))
    office.run()
    assert office.unread == [1]
    assert ("ana", "power") not in office.club.waiting
    (receipt,) = office.fresh.values()
    office.post(receipt.raw)
    assert office.run() == (0, "", "")


def test_a_run_cut_off_while_fetching_is_finished_by_the_next(office, monkeypatch):
    office.new().bid(ben=1, cy=2)
    office.order("ana", power=13)
    office.order("ana", power=9)
    fetch = Mailbox.fetch

    def cut_off(box, uid, size):
        if uid == 4:
            box._client.socket().shutdown(socket.SHUT_RDWR)
            box._account = box._account._replace(imap=Server(HOST, *free_ports(1), "tls"))
        return fetch(box, uid, size)

    with monkeypatch.context() as patch:
        patch.setattr(Mailbox, "fetch", cut_off)
        assert "not taking connections" in office.run(status=4).err
    assert (office.unread, office.fresh) == ([3, 4], {})
    office.run()
    assert (office.unread, office.powers["ana"]) == ([], [9])


def test_orders_count_once_though_they_cannot_be_marked_read(office, monkeypatch):
    def refuse(box, uids):
        if uids:
            raise MailError("The folder is read-only.")

    office.new().order("ana", power=13)
    with monkeypatch.context() as patch:
        patch.setattr(Mailbox, "mark_read", refuse)
        assert "stays unread" in office.run(status=4).err
        assert list(office.fresh) == ["ana"]
        assert office.run() == (0, "", "")
    assert len(list(office.club.orders.glob("done/*"))) == 1


@pytest.mark.parametrize(("when", "copies"), [("before", 1), ("after", 2)])
def test_a_run_cut_off_while_sending_is_finished_by_the_next(office, when, copies):
    smtpd = office.new().smtpd
    smtpd.drop, smtpd.drop_at = when, 4
    for player, card in (("ana", 13), ("ben", 9), ("cy", 1)):
        office.order(player, power=card)
    office.run(status=4)
    assert len(office.queued) == 2
    office.run()
    letters = [Letter(sent.raw) for sent in smtpd.messages[3:]]
    assert [letter.player for letter in letters] == ["ana", *["ben"] * copies, "cy"]
    assert len({letter.message["Message-ID"] for letter in letters}) == 3
    assert not office.queued


def test_a_refused_login_explains_app_passwords_and_keeps_the_messages(office):
    office.new().order("ana", power=13)
    office.smtpd.refuse_login = True
    trouble = office.run(status=4).err
    assert "535" in trouble
    assert "app password" in trouble
    assert PASSWORD not in trouble
    office.smtpd.refuse_login = False
    office.run()
    assert list(office.fresh) == ["ana"]


def test_a_refused_recipient_holds_up_nobody_else_and_a_new_address_mends_it(office):
    office.new().smtpd.refuse_recipients = {"ana@example.org"}
    office.order("ana", power=13)
    office.order("ben", power=9)
    trouble = office.run(status=4).err
    assert re.findall(r"\b(?:ana|ben|cy)\b", trouble)[:1] == ["ana"]
    assert "@" not in trouble
    assert list(office.fresh) == ["ben"]
    pbem("address", office.club.path, "ana", "new@example.org")
    office.run()
    assert office.fresh["new"].held_powers == ["13"]


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ("certificate", "certificate that is not trusted"),
        ("down", "is not taking connections"),
        ("slow", "did not answer within 1 seconds"),
        ("password", "refused the login"),
        ("no password", "PBEM_MAIL_PASSWORD"),
    ],
)
def test_a_server_that_cannot_be_used_costs_no_order(office, monkeypatch, fault, told):
    office.new().order("ana", power=13)
    with socket.socket() as mute, monkeypatch.context() as patch:
        mute.bind((HOST, 0))
        if fault == "certificate":
            pbem("mail", "--setup", "--ca-file", "")
        elif "password" in fault:
            patch.setenv("PBEM_MAIL_PASSWORD", "wrong" * (fault == "password"))
        else:
            pbem("mail", "--setup", "--imap-port", mute.getsockname()[1], "--timeout", 1)
        if fault == "slow":
            mute.listen()
        assert told in office.run(status=4).err
    assert len(office.club.waiting) == 3
    pbem("mail", "--setup", *server_flags(office.account))
    office.run()
    assert len(office.club.waiting) == 2
