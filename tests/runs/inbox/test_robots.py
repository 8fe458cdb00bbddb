"""Bounces, absence notices, and orders that a forwarding rule has marked."""

import pytest

from tests.club import pbem

GENERATED = {"Auto_Submitted": "auto-generated"}


def bounce(notice, returned=b""):
    head = b"From: MAILER-DAEMON <>\r\nSubject: failure notice\r\n\r\n"
    return head + notice + b"\r\n\r\n--- Below is a copy of the message.\r\n\r\n" + returned


@pytest.mark.parametrize(
    ("notice", "reason", "advice"),
    [
        (b"<b@elsewhere.example>:\r\n550 5.1.1 No such user", "5.1.1 No such user", "Correct the"),
        (b"<b@elsewhere.example>:\r\n552 5.2.2 Over quota", "5.2.2 Over quota", "is full"),
        (b"Sorry.\r\nThe mailbox is full", "(The mailbox is full)", "made room"),
        (b"host 10.4.2.2 said:\r\n554 5.7.1 Rejected", "(554 5.7.1 Rejected)", "blocks"),
    ],
)
def test_a_bounce_is_placed_by_the_returned_letter_and_gives_the_reason(
    table, notice, reason, advice
):
    letter = table.new().last["ben"]
    table.post(bounce(notice, letter.raw))
    said = table.run().said
    assert "to ben bounced" in said
    assert reason in said
    assert advice in said
    assert "@" not in said
    assert letter.password not in said


def test_a_fetched_bounce_reaches_the_moderator_once_and_anothers_stays_unread(office):
    pbem("set", office.new().club.path, "moderator=mod@example.org")
    sent, letter = len(office.smtpd.messages), office.last["ben"].raw
    other = b"Subject: [other aaaaaaaaaa] Round 1\r\n"
    office.post(
        bounce(b"550 unknown", letter),
        bounce(b"<ben@example.org>: 550 unknown"),
        bounce(b"<ben@example.org>: 550 unknown", other),
    )
    assert pbem("mail", ".").err.count("to ben bounced") == 2
    assert [each.recipient for each in office.smtpd.messages[sent:]] == ["mod@example.org"]
    assert office.unread == [3]


@pytest.mark.parametrize(
    ("prefix", "text", "is_asked"),
    [
        ("Automatic reply: ", "I am away until May.", False),
        ("Automatic reply: ", "round: 3\npower: 13", False),
        ("Re: ", "I am away. You wrote\n\nround: 3\npower: 13", True),
        ("Re: ", "> round: 3\n> power: 13", False),
    ],
)
def test_an_absence_notice_is_never_obeyed_and_at_most_proposed(table, prefix, text, is_asked):
    subject = prefix + table.new().last["ana"].subject
    table.post(table.reply("ana", text, Subject=subject, **GENERATED))
    table.run(status=int(is_asked))
    assert [letter.proposes for letter in table.fresh.values()] == [True] * is_asked
    assert len(table.club.waiting) == 3
