"""Telling mail files from others, and reading an mbox."""

import io
from datetime import UTC, datetime

import pytest

from pbem.mail import mbox
from pbem.mail.sniff import kind_of

MAIL = "From: ana@example.org\nTo: ben@example.org\nSubject: Hi\n\npower: 13\n"
SEPARATOR = "From ana@example.org Mon Mar  2 10:00:00 2026\n"


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (MAIL, "mail"),
        ("\n\n" + MAIL, "mail"),
        ("Received: by x;\n\ttoday\nFrom: a@\n\nHi", "mail"),
        (SEPARATOR + MAIL, "mbox"),
        ("From \n" + MAIL, "mbox"),
        ("player: ana\npower: 13\n", None),
        ("From: Ana\nSubject: my order\n\nplayer: ana\n", None),
        ("From: ana@example.org\nSubject: my order\nplayer: ana\n", None),
        ("From Ana\nplayer: ana\n", None),
        ("", None),
    ],
)
def test_a_file_is_known_by_its_content(text, kind, line_end, codec):
    assert kind_of(text.replace("\n", line_end).encode(codec)) == kind


def read(text, limit=10_000):
    return list(mbox.read_mbox(io.BytesIO(text.encode()), limit))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("chunk", [97, 1 << 20])
def test_an_mbox_gives_each_message_unescaped(monkeypatch, chunk, line_end):
    monkeypatch.setattr(mbox, "_CHUNK", chunk)
    stored = SEPARATOR + MAIL + ">From me\n>>From you\n\nFrom here on, war\n\n"
    message = MAIL + "From me\n>From you\n\nFrom here on, war\n"
    expected = (message.replace("\n", line_end).encode(), datetime(2026, 3, 2, 10, tzinfo=UTC))
    assert read((stored * 40).replace("\n", line_end)) == [expected] * 40


def test_a_message_over_the_limit_does_not_stop_the_rest():
    large, small = read(f"{SEPARATOR}{MAIL}{'x' * 20_000}\n\n{SEPARATOR}{MAIL}\n")
    assert (large.raw, small.raw) == (None, MAIL.encode())


def test_a_separator_may_give_a_zone():
    (stored,) = read(f"From 17@xxx Mon Mar 02 10:00:00 +0100 2026\n{MAIL}")
    assert stored.arrived == datetime(2026, 3, 2, 9, tzinfo=UTC)
