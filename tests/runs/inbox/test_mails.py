"""What `resolve` makes of saved mail."""

import base64
import re
from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest

from tests import wording
from tests.club import Club, order_text, pbem
from tests.mail.clients import CLIENTS, gmail, iphone, outlook, thunderbird, yahoo
from tests.runs.mailing import Letter, seat_flags

ANA_13 = order_text("ana", 3, {"power": 13})
ANA_9 = order_text("ana", 3, {"power": 9})


def handmade(letter, body, *headers):
    head = [f"From: {letter.to}", f"Subject: Re: {letter.subject}", "MIME-Version: 1.0", *headers]
    return "\r\n".join([*head, "", ""]).encode() + (body.encode() if type(body) is str else body)


def with_file(raw, content, name, kind="application/octet-stream"):
    mail = message_from_bytes(raw, policy=policy.SMTP)
    mail.add_attachment(content, *kind.split("/"), filename=name, disposition="inline")
    return mail.as_bytes()


def forward(subject, *mails):
    cover = EmailMessage(policy.SMTP)
    cover["From"], cover["Subject"] = "moderator@example.org", f"Fwd: {subject}"
    cover.set_content("Note to self: the moderator's own words")
    for raw in mails:
        cover.add_attachment(message_from_bytes(raw, policy=policy.SMTP))
    return cover.as_bytes()


def mbox(*mails):
    return b"".join(b"From x Fri Mar 27 12:00:00 2026\n" + raw + b"\n" for raw in mails)


@pytest.fixture
def keyed(table):
    """ana has a key and has joined."""
    table.new(ana="player", ben="plain", cy="plain").join("ana")
    table.run()
    return table


@pytest.mark.parametrize("client", CLIENTS)
def test_a_correction_counts_and_the_quoted_order_does_not(table, client):
    first = table.new().reply("ana", ANA_13, client)
    table.post(first)
    table.run()
    assert table.fresh["ana"].held_powers == ["13"]
    table.post(client(first, f"Hello,\n\n{ANA_9}\nCheers", From="ana@example.org"))
    table.run()
    assert table.fresh["ana"].held_powers == ["9"]
    assert "Hello" not in table.fresh["ana"].said

    table.post(client(first, "Thanks", From="ana@example.org"), table.reply("ben", "", client))
    table.run(status=1)
    for player in ("ana", "ben"):
        assert wording.NO_ORDER in table.fresh[player].said
    assert table.answer("ana", "status", 0).held_powers == ["9"]


@pytest.mark.parametrize("client", CLIENTS)
def test_an_old_block_under_a_new_one_or_a_request_is_passed_over(keyed, client):
    broken = keyed.reply("ana", keyed.club.sealed("ana", ANA_13)[:300], client)
    keyed.post(broken)
    assert wording.CUT_OFF in keyed.run(status=1).said
    keyed.post(client(broken, keyed.club.sealed("ana", ANA_9), From="ana@example.org"))
    keyed.run()
    assert keyed.club.held("ana") == [[9]]
    keyed.post(client(broken, "status", From="ana@example.org"))
    keyed.run()
    assert keyed.fresh["ana"].has_board


def test_a_block_survives_every_wrapping_and_one_that_is_cut_off_changes_nothing(keyed):
    def rewrapped(block):
        first, *body, last = block.splitlines()
        lines = re.findall(".{1,37}", "".join(body))
        return "\n\n".join(f"   {line}" for line in (first.replace("--", "—"), *lines, last))

    letter = keyed.last["ana"]
    shapes = {
        1: lambda block: gmail(letter.raw, block),  # quoted-printable
        2: lambda block: handmade(
            letter, base64.encodebytes(block.encode()), "Content-Transfer-Encoding: base64"
        ),
        3: lambda block: iphone(letter.raw, block),
        4: lambda block: handmade(letter, rewrapped(block)),
        5: lambda block: with_file(gmail(letter.raw, "Here."), block.encode("utf-16"), "o.txt"),
        8: lambda block: handmade(letter, "".join(f"> {x}\n" for x in block.splitlines())),
        9: lambda block: gmail(letter.raw, block, From="work@example.com", Subject="no password"),
    }
    for card, shape in shapes.items():
        keyed.post(shape(keyed.club.sealed("ana", order_text("ana", 3, {"power": card}))))
        keyed.run()
        assert keyed.club.held("ana") == [[card]]
    keyed.post(keyed.reply("ana", keyed.club.sealed("ana", ANA_13).partition("-----END")[0]))
    keyed.run(status=1)
    assert wording.CUT_OFF in keyed.fresh["ana"].said
    assert keyed.club.held("ana") == [[9]]


def test_an_order_is_read_however_it_is_typed_and_encoded(table):
    letter = table.new().last["ana"]
    shapes = {
        1: handmade(letter, "\ufeffRound : 3\npower:\u00a0\u200b01"),
        2: handmade(letter, "round: 3<br>power: 2", "Content-Type: text/html"),
        3: handmade(
            letter, b"round: 3\npower: 3\nGr\xfc\xdfe", "Content-Type: text/plain; charset=uft-8"
        ),
        4: handmade(
            letter, "round: 3\npower: 4", "Message-ID: <>", "X-Auto-Response-Suppress: All"
        ),
        5: with_file(gmail(letter.raw, ""), b"round: 3\r\npower: 5\r\n", "order.yaml"),
    }
    for card, raw in shapes.items():
        table.post(raw)
        table.run()
        assert table.fresh["ana"].held_powers == [str(card)]


@pytest.mark.parametrize("client", [gmail, thunderbird])
def test_a_long_line_that_was_wrapped_is_played_whole(table, client):
    table.new().bid(ana=13, ben=9, cy=1)
    special = (
        "1 ben from granada to aragon, 1 ben from granada to valencia, 1 cy from aragon to sevilla"
    )
    table.order("ana", client, card="move–any–three", special=special, place="none")
    table.run()
    board = table.club.game.position["board"]
    assert (board["valencia"], board["sevilla"]) == ({"ben": 1}, {"cy": 1})


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("round: 2\npower: 13", ("illegal", "round", 1)),
        ("round: 3\npower: 13\npower: 9", ("ambiguous", "power", 3)),
        ("round: 3\npower: 7", ("illegal", "power", 2)),
    ],
)
def test_a_refusal_gives_the_reason_and_the_lines_to_fill_in_again(table, text, fault):
    table.new().post(table.reply("ana", text))
    assert [refusal.fault for refusal in table.refusals()] == [fault]
    letter = table.fresh["ana"]
    assert (letter.refuses, letter.asks_for) == (True, ["power"])
    order = table.club.drop(f"{text}\nplayer: ana\n")
    assert (
        pbem("check", table.club.path, order, "--json", status=1).json["error"]["reason"]
        in letter.said
    )


def test_an_attachment_that_cannot_be_read_is_named(table):
    table.new().post(with_file(table.reply("ana", ""), b"\x78\x9f\x3e\x22\0\0", "winmail.dat"))
    table.run(status=1)
    assert "winmail.dat" in table.fresh["ana"].said


def test_an_unreadable_mail_is_set_aside_and_those_after_it_go_on(table):
    nested = "".join(f"Content-Type: multipart/mixed; boundary={n}x\n\n--{n}x\n" for n in range(99))
    deep = f"From: ana@example.org\nSubject: {table.new().last['ana'].subject}\n{nested}".encode()
    broken = table.reply("ben", "player: ben\nround: 3\npower: 9").replace(
        b"ben@example.org", b"a@"
    )
    table.club.drop(mbox(deep, broken), "all.mbox")
    table.run(status=1)
    assert table.fresh["ana"].refuses
    assert table.fresh["ben"].proposes
    assert "mail 1" in (table.club.orders / "refused/all.mbox.reason.txt").read_text()


def test_a_plain_order_or_a_join_needs_its_own_seats_password(table):
    table.new(ana="player", ben="plain", cy="plain")
    block = table.at_home("ana", "join", "--as", "ana").out
    table.post(table.reply("ana", block, Subject="my key"), table.reply("ben", block))
    table.run(status=1)
    assert table.club.waiting == [("ana", "join")]
    table.join("ana", outlook)
    table.run()

    order = order_text("ben", 3, {"power": 9})
    table.post(table.reply("ben", order, Subject="Re: [game aaaaaaaaaa]"))
    table.post(table.reply("ben", order, Subject="hello", From="stranger@example.com"))
    table.run(status=1)
    assert list(table.fresh) == ["ben"]
    assert wording.NO_PASSWORD in table.fresh["ben"].said
    assert ("ben", "power") in table.club.waiting


def test_one_who_answers_anothers_message_is_told_so_and_the_other_hears_nothing(table):
    text = "My plan is secret\n\nplayer: ben\nround: 3\npower: 9"
    table.new().post(table.reply("ana", text, From="ben@example.org"))
    (refusal,) = table.refusals()
    assert list(table.fresh) == ["ben"]
    assert "ana" in refusal.reason
    assert refusal.reason in table.fresh["ben"].said
    assert table.last["ana"].password not in table.fresh["ben"].raw.decode()


def test_replies_go_to_the_seats_address_wherever_the_order_came_from(table):
    table.new().post(table.reply("ana", ANA_13, From="w@example.com", Reply_To="x@example.com"))
    table.run(status=1)
    assert [letter.to for letter in table.fresh.values()] == ["ana@example.org"]


def test_forwarded_mails_are_read_and_their_cover_is_not(table):
    mails = table.new().reply("ana", ANA_13), table.reply("ben", "round: 3\npower: 9", yahoo)
    table.post(forward(table.last["ana"].subject, *mails))
    table.run()
    assert table.club.waiting == [("cy", "power")]
    assert "own words" not in table.fresh["ana"].said
    table.post(*mails)
    before = table.club.path.read_bytes()
    table.run()
    assert (table.fresh, table.club.path.read_bytes()) == ({}, before)
    assert not list(table.club.orders.glob("*.txt"))


@pytest.mark.parametrize("name", ["a.eml", "z.eml"])
def test_arrival_decides_whatever_the_date_and_however_often_a_mail_is_saved(table, name):
    original = table.new().reply("ana", ANA_13)
    correction = table.reply("ana", ANA_9, Date="Mon, 01 Jan 2001 10:00:00 +0000")
    table.club.drop(mbox(original, correction), "inbox.mbox")
    table.club.drop(original, name)
    table.run()
    assert table.fresh["ana"].read_powers == ["9"]
    assert not table.fresh["ana"].tells_of_a_repeat


def test_two_orders_in_one_mail_that_differ_are_refused(table):
    table.new().post(with_file(table.reply("ana", ANA_13), ANA_9.encode(), "old.txt"))
    assert {refusal.kind for refusal in table.refusals()} == {"ambiguous"}
    assert table.fresh["ana"].held_powers == []


def test_robots_are_neither_answered_nor_applied_and_a_bounce_is_told(table):
    absent = table.new().reply("ana", ANA_13, Auto_Submitted="auto-replied")
    bounce = table.reply(
        "ben",
        "round: 3\npower: 9",
        From="mailer-daemon@example.org",
        X_Failed_Recipients="ben@example.org",
    )
    table.post(absent, bounce, table.last["cy"].raw)
    said = table.run().said
    assert re.search(rf"\bben\b[^.]*{wording.BOUNCED}", said)
    assert "@" not in said
    assert (table.fresh, len(table.club.waiting)) == ({}, 3)


def test_mail_for_another_game_of_the_same_name_is_left_alone(table, tmp_path):
    Club(tmp_path / "other").new(*seat_flags(ana="plain", ben="plain"))
    invitation = Letter(next(tmp_path.glob("other/outbox/*.ana.eml")).read_bytes())
    path = table.new().club.drop(gmail(invitation.raw, ANA_13))
    assert wording.ANOTHER_GAME in table.run().said
    assert path.exists()
    assert not table.fresh


def test_a_block_for_another_game_is_left_alone_and_its_sender_is_told(keyed, tmp_path):
    other = Club(tmp_path / "other")
    other.new(ana="player", ben="plain")
    path = keyed.club.drop(
        keyed.reply("ana", other.sealed("ana", order_text("ana", 1, {"power": 1})))
    )
    keyed.run(status=1)
    assert wording.ANOTHER_GAME in keyed.fresh["ana"].said
    assert path.exists()


def test_a_mail_that_is_saved_under_its_subject_shows_no_password(table):
    letter = table.new().last["ana"]
    table.club.drop(table.reply("ana", ANA_13), f"Re [game {letter.password}] Round 3.eml")
    said = table.run().said
    assert ("ana", "power") not in table.club.waiting
    assert "Round 3.eml" in said
    assert letter.password not in said
