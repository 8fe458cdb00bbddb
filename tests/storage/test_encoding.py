import codecs
import random

import pytest

from pbem.storage.encoding import decode

TEXT = "disk: Aragón\nsay: “olé”\n"


@pytest.mark.parametrize("charset", [None, "us-ascii", "utf-8", "uft-8", "iso-8859-1", "utf-16"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_the_text_is_the_same_whatever_the_encoding_and_its_label(encoding, charset):
    assert decode(TEXT.encode(encoding), charset) == TEXT


@pytest.mark.parametrize(
    "charset", ["koi8-r", "shift_jis", "utf-32-be", "ISO-2022-JP", "GBK", "windows-1251"]
)
def test_a_true_label_is_followed(charset):
    for text in "say: привет", "Here is the order for this round.\n" * 200 + "say: привет":
        assert decode(text.encode(charset), charset) == text


@pytest.mark.parametrize("text", ["power: 13\n", "say: olé", "veto: sí"])
@pytest.mark.parametrize("charset", [None, "uft-8"])
def test_short_cp1252_is_not_taken_for_utf_16(text, charset):
    assert decode(text.encode("cp1252"), charset) == text


def test_valid_utf_8_is_read_as_utf_8_however_odd_it_looks():
    rng = random.Random(1)
    blocks = [0x20, 0x80, 0xC0, 0x300, 0x410, 0x5D0, 0x620, 0xE00, 0x2000, 0x4E00, 0x1F600, 0xE0040]
    for _ in range(500):
        starts = rng.choices(rng.sample(blocks, 2), k=rng.choice([1, 2, 5, 40]))
        text = rng.choice(["", "say: ", "# coding: cp1252\n"])
        text += "".join(chr(start + rng.randrange(64)) for start in starts)
        assert decode(text.encode()) == text


@pytest.mark.parametrize("charset", ["base64", "unicode_escape", "punycode", "", "a\0b", "é\ud800"])
def test_a_label_that_is_no_charset_is_passed_over(charset):
    assert decode(rb"a\n-b", charset) == r"a\n-b"


def test_every_line_end_becomes_a_newline():
    assert decode(b"a\r\nb\rc\r\r\nd\n\x1a") == "a\nb\nc\nd\n"


def test_the_marks_of_joined_files_are_dropped():
    assert decode(codecs.BOM_UTF8 + b"a\n" + codecs.BOM_UTF8 + b"b") == "a\nb"


def test_any_bytes_give_text_that_can_be_saved():
    rng = random.Random(1)
    for _ in range(500):
        raw = rng.choice([b"", codecs.BOM_UTF16, codecs.BOM_UTF32]) + rng.randbytes(
            rng.randrange(30)
        )
        text = decode(raw, rng.choice([None, "utf-7", "utf-16", "utf-32", "big5"]))
        assert b"\r" not in text.encode()
