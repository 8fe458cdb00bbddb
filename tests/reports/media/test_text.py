import pytest

from pbem.engine import Items, Table, Text
from pbem.reports.media.text import printable, to_text


@pytest.mark.parametrize("char", "\x1b\x9b\r\b\x07\x00\u202e\u2066\u2028\ud800", ids=ascii)
def test_nothing_that_steers_a_terminal_is_printed(char):
    assert char not in to_text([Text(f"a{char}b"), Items([char]), Table([char], [[char]])])


def test_other_scripts_joined_emoji_and_odd_spaces_stay_readable():
    assert printable("שלום 山田 👩\u200d🚀 oui\u00a0!\tja") == "שלום 山田 👩\u200d🚀 oui ! ja"


def test_columns_line_up_under_wide_letters():
    table = Table(("Player", "Score"), [("山田", 7), ("ana", 112)])
    assert to_text([table]).splitlines()[2:] == ["山田        7", "ana       112"]


def test_a_wide_table_is_wrapped_and_loses_no_word():
    lines = to_text([Table(("Area", "Why"), [("north", "word " * 40)])], 40).splitlines()
    assert max(map(len, lines)) <= 40
    assert " ".join(lines).count("word") == 40
