import base64
import random
import struct
from contextlib import suppress
from datetime import UTC, datetime

import pytest

from pbem.mail.failures import UnreadableMail
from pbem.mail.incoming import Attachment, read_mail
from pbem.mail.mime import MAX_MAIL, read_mbox, read_subject

HEAD = b"From: Ana <Ana@Example.org>\nSubject: Re: round 3\n"
ORDER = "round: 3\ndisk: Aragón"
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def part(kind, data, extra=""):
    head = f"Content-Type: {kind}\n{extra}Content-Transfer-Encoding: base64\n\n"
    return head.encode() + base64.encodebytes(data)


def multipart(kind, *parts):
    boundary = b"b%d" % sum(map(len, parts))
    inside = b"".join(b"--%s\n%s\n" % (boundary, each) for each in parts)
    head = b'Content-Type: multipart/%s;\n boundary="%s"\n\n' % (kind.encode(), boundary)
    return head + inside + b"--%s--\n" % boundary


def with_parts(*parts):
    return HEAD + multipart("mixed", part("text/plain", b"Hello"), *parts)


def forwarding(raw):
    return with_parts(b"Content-Type: message/rfc822\n\n" + raw)


def winmail(*attributes):
    pieces = (struct.pack("<BII", 2, key, len(data)) + data + b"\0\0" for key, data in attributes)
    return part("application/ms-tnef; name=winmail.dat", b"\x78\x9f\x3e\x22\0\0" + b"".join(pieces))


@pytest.mark.parametrize(
    ("charset", "codec"),
    [
        ("; charset=utf-8", "utf-8-sig"),
        ("; charset=us-ascii", "utf-16"),
        ('; charset="ISO-8859-1"', "latin-1"),
        ("; charset=macintosh", "mac-roman"),
        ("", "cp1252"),
        ("", "utf-8"),
        ("; charset=uft-8", "utf-8"),
        ("; charset=utf-8", "cp1252"),
        ("; charset=us-ascii", "utf-8"),
        ("; charset=windows-1252", "utf-8-sig"),
        ("; charset=utf-16-be", "utf-16-be"),
        ("; charset=unicode_escape", "utf-8"),
        ("; charset=base64", "utf-8"),
    ],
)
def test_text_is_read_in_any_encoding(charset, codec):
    data = ORDER.encode(codec)
    assert read_mail(HEAD + part(f"text/plain{charset}", data)).body == ORDER
    attached = part(f"application/octet-stream; name=o.txt{charset}", data)
    assert read_mail(with_parts(attached)).attachments == [Attachment("o.txt", ORDER)]


@pytest.mark.parametrize("charset", ["koi8-r", "shift_jis", "ISO-2022-JP", "GBK", "windows-1251"])
def test_a_true_label_is_followed(charset):
    text = "say: привет"
    assert (
        read_mail(HEAD + part(f"text/plain; charset={charset}", text.encode(charset))).body == text
    )


def test_a_minus_is_not_lost_from_cp1252_that_is_labelled_latin_1():
    assert read_mail(HEAD + part("text/plain; charset=iso-8859-1", b"\x961,0")).body == "–1,0"


def test_the_mark_of_a_second_part_never_joins_a_key():
    assert (
        read_mail(with_parts(part("text/plain", ORDER.encode("utf-8-sig")))).body
        == f"Hello\n{ORDER}"
    )


def test_quoted_printable_is_undone():
    raw = HEAD + b"Content-Transfer-Encoding: Quoted-Printable\n\nround: =\n3\ndisk: Arag=C3=B3n\n"
    assert read_mail(raw).body == ORDER


@pytest.mark.parametrize(
    ("options", "flowed", "text"),
    [
        ("", f"{'2 ben ' * 11}\r\nto aragon\r\nplace: 1", f"{'2 ben ' * 11}to aragon\nplace: 1"),
        ("", "say: Good luck \r\npower: 8", "say: Good luck \npower: 8"),
        ("; DelSp=Yes", "special: ara \ngon,  \n1", "special: aragon, 1"),
        ("", "> old \n> text \nnew\n From me", "> old text \nnew\nFrom me"),
        ("", "power: 1 \n-- \nAna", "power: 1 \n-- \nAna"),
    ],
)
def test_flowed_text_is_rejoined(options, flowed, text):
    assert (
        read_mail(HEAD + part(f"text/plain; format=flowed{options}", flowed.encode())).body == text
    )


@pytest.mark.parametrize(
    ("plain", "html", "body"),
    [
        ("plain", "html", "plain"),
        (" \n", "html", "html"),
        ("plain\n> old", "html<blockquote>old</blockquote>", "plain\n> old"),
        ("new\nold", "new<hr id=zwchr>old", "new\n> old"),
        (
            "new\nold old old\n> x",
            "new<hr id=zwchr>old old old<br>&gt; x",
            "new\n> old old old\n> > x",
        ),
    ],
)
def test_the_body_is_the_plain_text_with_what_html_knows_to_be_old_marked(plain, html, body):
    parts = part("text/plain", plain.encode()), part("text/html", html.encode())
    assert read_mail(HEAD + multipart("alternative", *parts)).body == body


def test_an_inline_attachment_in_the_html_branch_is_found():
    disposition = "Content-Disposition: inline;\n filename*0*=utf-8''Arag%C3;\n filename*1*=%B3n\n"
    branch = multipart(
        "mixed", part("text/html", b"Hi"), part("text/plain", ORDER.encode(), disposition)
    )
    mail = read_mail(HEAD + multipart("alternative", part("text/plain", b"Hi"), branch))
    assert (mail.body, mail.attachments) == ("Hi", [Attachment("Aragón", ORDER)])


def test_pictures_are_skipped_and_documents_named():
    mail = read_mail(
        with_parts(
            part("image/png; name=a.png", PNG),
            part("application/octet-stream; name=b.bin", bytes(range(256))),
            part("text/vcard; name=me.vcf", b"BEGIN:VCARD"),
            part("application/pdf; name=order.pdf", b"%PDF-1.4"),
            part("application/octet-stream; name=order.docx", b"PK\3\4"),
            part("text/plain; name=large.txt", b"x" * (2**20 + 1)),
        )
    )
    assert (mail.attachments, mail.unread) == ([], ["order.pdf", "order.docx", "large.txt"])


def test_winmail_is_unpacked_or_named():
    packed = winmail((0x69002, bytes(14)), (0x18010, b"o.txt\0"), (0x6800F, ORDER.encode()))
    mail = read_mail(with_parts(packed, winmail((0x69003, b"rich text"))))
    assert (mail.attachments, mail.unread) == ([Attachment("o.txt", ORDER)], ["winmail.dat"])


@pytest.mark.parametrize(
    "header",
    [
        b"Message-ID: <>",
        b"From: a@",
        b"Date: 31 Feb 99999 25:00",
        b"Received: by x; Mon, 2 Mar 2026 10:00:00 +9999",
        b"Subject: =?nonsense?b?a?= \xff\0",
        b"Content-Type: multipart/mixed",
        b"Content-Type: text/plain; charset*=a'b'%00; name*9999",
        b"From: " + b"(" * 1900,
    ],
)
def test_a_broken_header_does_not_cost_the_mail(header):
    mail = read_mail(header + b"\nTo: referee@example.org\n\npower: 13\n")
    assert (mail.body, mail.message_id, mail.sender, mail.arrived) == ("power: 13", None, "", None)


def test_arrival_is_the_topmost_received_time_and_never_the_date():
    stamps = b"".join(b"Received: by x;\n Mon, 2 Mar 2026 %d:00:00 +0100\n" % h for h in (13, 11))
    dated = HEAD + b"Date: Mon, 2 Mar 2026 09:00:00 +0000\n\nHi"
    assert read_mail(stamps + dated).arrived == datetime(2026, 3, 2, 12, tzinfo=UTC)
    assert read_mail(dated).arrived is None


@pytest.mark.parametrize(
    "sender",
    [
        b"Ruiz, Ana <ana@example.org>",
        b"ANA@example.org (Ana)",
        b'"Ruiz, <ben@example.org>" <ana@example.org>',
    ],
)
def test_the_sender_is_the_address_and_not_the_name(sender):
    assert read_mail(b"From: " + sender + b"\n\nHi").sender == "ana@example.org"


@pytest.mark.parametrize(
    "subject",
    [
        b"Re:\r\n Arag\xc3\xb3n [k3y]",
        b"Re: Arag\xf3n [k3y]",
        b"=?utf-8?Q?Re:_Arag=C3?=\r\n =?utf-8?Q?=B3n_[k?= =?us-ascii?B?M3ld?=",
        b"Re: =?iso-8859-1?q?Arag=F3n=0A?= [k3y]",
    ],
)
def test_a_subject_is_decoded_to_one_line(subject):
    assert read_subject(b"Subject: " + subject + b"\r\n\r\n") == "Re: Aragón [k3y]"


@pytest.mark.parametrize("identifier", [b"", b"Message-ID: <>\n", b"Message-ID: <1@a>\n"])
def test_a_mail_has_one_identity_however_it_came(identifier, tmp_path):
    raw = identifier + with_parts(b"\nFrom Ana\npower: 13", part("image/png", PNG * 99))
    fetched = (b"Received: by x\nX-UID: 4\n" + raw).replace(b"\n", b"\r\n")
    box = b"From - Mon Mar  2 10:00:00 2026\n" + raw.replace(b"\nFrom ", b"\n>From ") + b"\n"
    (tmp_path / "mbox").write_bytes(box)
    (stored,) = read_mbox(tmp_path / "mbox", MAX_MAIL)
    same = raw, fetched, stored.raw, box, b"\xef\xbb\xbf\n" + raw, raw.decode().encode("utf-16")
    assert len({read_mail(each).identity for each in same}) == 1
    assert read_mail(raw.replace(b"power: 13", b"power: 12")).identity != read_mail(raw).identity


def test_the_same_words_sent_again_are_another_mail():
    first, again = (read_mail(b"Message-ID: <%d@a>\n" % n + HEAD + b"\npower: 13") for n in (1, 2))
    assert first.identity != again.identity


def test_a_forwarded_mail_is_read_apart_from_its_cover():
    inner = b"To: ben@example.org\n" + HEAD + b"\n" + ORDER.encode()
    kinds = "message/rfc822", "application/octet-stream; name=a.eml"
    for raw in forwarding(inner), *(with_parts(part(kind, inner)) for kind in kinds):
        mail = read_mail(raw)
        assert (mail.body, mail.attachments, mail.forwarded) == ("Hello", [], [read_mail(inner)])


def test_forwards_of_forwards_end_with_a_name():
    raw = HEAD + b"\nHi"
    for _ in range(5):
        raw = forwarding(raw)
    mail = read_mail(raw)
    for _ in range(4):
        (mail,) = mail.forwarded
    assert (mail.forwarded, mail.unread) == ([], ["attachment"])


@pytest.mark.parametrize(
    ("header", "robot"),
    [
        (b"Auto-Submitted: auto-replied (vacation)", "auto"),
        (b"Return-Path: <>", "auto"),
        (b"Precedence: Bulk", "auto"),
        (b"X-Autoreply: yes", "auto"),
        (b"Content-Type: multipart/report; report-type=disposition-notification", "auto"),
        (b"From: Mail Delivery System <MAILER-DAEMON@example.org>", "bounce"),
        (b"From: postmaster@example.org", "bounce"),
        (b"From: MAILER-DAEMON <>", "bounce"),
        (b'From: "Mailer-Daemon" <>', "bounce"),
        (b"From: MAILER-DAEMON <>\nSubject: Warning: message delayed 24 hours", "auto"),
        (b"X-Apple-Action: VACATION", "auto"),
        (b"X-Apple-Action: FORWARD", None),
        (b"Auto-Submitted: auto-generated", "generated"),
        (b"Auto-Submitted: auto-generated\nX-Autoreply: yes", "auto"),
        (b"X-Failed-Recipients: ben@example.org", "bounce"),
        (b"Auto-Submitted: No", None),
        (b"X-Auto-Response-Suppress: All", None),
        (b"From: Postmaster General <ana@example.org>", None),
    ],
)
def test_robots_are_known_by_their_headers(header, robot):
    assert read_mail(header + b"\n" + HEAD + b"\npower: 13").robot == robot


@pytest.mark.parametrize(
    ("action", "robot", "bounced"),
    [(b"failed", "bounce", ["ben@example.org"]), (b"delayed", "auto", [])],
)
def test_a_delivery_report_names_who_failed_and_forwards_nothing(action, robot, bounced):
    status = b"Reporting-MTA: dns; x\n\nFinal-Recipient: rfc822; Ben@example.org\nAction: " + action
    report = multipart(
        "report; report-type=delivery-status",
        b"Content-Type: message/delivery-status\n\n" + status,
        b"Content-Type: message/rfc822\n\n" + HEAD + b"\npower: 13",
    )
    mail = read_mail(HEAD + report)
    assert (mail.robot, mail.forwarded) == (robot, [])
    assert (mail.bounce.recipients if mail.bounce else []) == bounced


def nested(depth):
    raw = b"\npower: 13"
    for _ in range(depth):
        raw = multipart("mixed", raw)
    return HEAD + raw


def test_parts_may_be_nested_32_deep():
    assert read_mail(nested(32)).body == "power: 13"


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: bytes(MAX_MAIL + 1), "50 MB"),
        (lambda: nested(33), "nested"),
        (lambda: with_parts(*[b"\nx"] * 1000), "parts"),
        (lambda: b"A: b\n" * 30_000, "header lines"),
        (lambda: HEAD + b"\n" + b"x" * 2**24, "of text"),
        (lambda: HEAD + part("text/html", b"<b>" * 200_000), "tags"),
        (lambda: b"just words", "not a mail"),
    ],
)
def test_a_mail_past_a_limit_is_refused_with_the_reason(make, reason):
    with pytest.raises(UnreadableMail, match=reason):
        read_mail(make())


def test_a_damaged_mail_is_read_or_refused():
    chance = random.Random(4)
    html = b"Content-Type: text/html\n\n<![if x]><p style='a'>&#1;<blockquote>b"
    whole = forwarding(with_parts(html, winmail((0x69002, b""), (0x6800F, b"x"))))
    readable = 0
    for _ in range(500):
        raw = bytearray(whole)
        for _ in range(4):
            at = chance.randrange(len(raw))
            raw[at : at + chance.randrange(9)] = chance.choices(b'\n\r\0\xff;:="<-* ', k=2)
        with suppress(UnreadableMail):
            readable += bool(read_mail(bytes(raw)).identity)
    assert readable > 450
