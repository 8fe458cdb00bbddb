import codecs
import random

import pytest

from pbem.storage.files import decode


@pytest.mark.parametrize("text", ["disk: Aragón\nsay: “olé”\n", "Aragón", "sí", "–1,0", "“8”"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_the_text_is_the_same_whatever_the_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_valid_utf_8_is_read_as_utf_8_however_odd_it_looks():
    rng = random.Random(1)
    blocks = [0x20, 0x80, 0xC0, 0x300, 0x410, 0x5D0, 0x620, 0xE00, 0x2000, 0x4E00, 0x1F600, 0xE0040]
    for _ in range(200):
        starts = rng.choices(rng.sample(blocks, 2), k=rng.choice([1, 5, 40, 3000]))
        text = rng.choice(["", "power:\xa0\u200b", "# coding: cp1252\n"])
        text += "".join(chr(start + rng.randrange(64)) for start in starts)
        assert decode(text.encode()) == text


def test_every_line_end_becomes_a_newline():
    assert decode(b"a\r\nb\rc\r\r\nd\n\x1a") == "a\nb\nc\nd\n"


def test_the_marks_of_joined_files_are_dropped():
    assert decode(codecs.BOM_UTF8 + b"a\n" + codecs.BOM_UTF8 + b"b") == "a\nb"


def test_any_bytes_give_text_that_can_be_saved():
    rng = random.Random(1)
    for _ in range(500):
        mark = rng.choice([b"", codecs.BOM_UTF16, codecs.BOM_UTF32])
        assert b"\r" not in decode(mark + rng.randbytes(rng.randrange(30))).encode()
