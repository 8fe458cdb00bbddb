"""Telling mail files from others, and reading an mbox."""

from datetime import UTC, datetime

import pytest

from pbem.mail.mime import read_mbox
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


@pytest.fixture
def read(tmp_path):
    def read(text, codec="utf-8"):
        (tmp_path / "mbox").write_bytes(text.encode(codec))
        return list(read_mbox(tmp_path / "mbox", 10_000))

    return read


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig"])
def test_an_mbox_gives_each_message_whole_and_unescaped(read, codec, line_end):
    stored = SEPARATOR + MAIL + ">From me\n>>From you\n\nFrom here on, war\n\n"
    lines = [*filter(None, MAIL.split("\n")), "From me", ">From you", "From here on, war"]
    found = read((stored * 3).replace("\n", line_end), codec)
    assert [list(filter(None, each.raw.decode().splitlines())) for each in found] == [lines] * 3
    assert {each.arrived for each in found} == {datetime(2026, 3, 2, 10, tzinfo=UTC)}


def test_a_message_over_the_limit_does_not_stop_the_rest(read):
    large, small = read(f"{SEPARATOR}{MAIL}{'x' * 200_000}\n\n{SEPARATOR}{MAIL}\n")
    assert (large.raw, small.raw.strip()) == (None, MAIL.encode().strip())


@pytest.mark.parametrize("end", ["+0100 2026", "2026 +0100"])
def test_a_separator_may_give_a_zone(read, end):
    (stored,) = read(f"From 17@xxx Mon Mar 02 10:00:00 {end}\n{MAIL}")
    assert stored.arrived == datetime(2026, 3, 2, 9, tzinfo=UTC)
