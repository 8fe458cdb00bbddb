import os
import re

import pytest
from ruamel.yaml import YAML

from pbem.storage import gamefile
from pbem.storage.yamlio import load_yaml
from tests.club import TABLE, pbem


@pytest.fixture
def table(club):
    club.new(position=TABLE)
    club.send("ana", power=13, say='“ole” #1: {yes} \\ "no" 🏰')
    club.resolve()
    return club


def edit(club, old, new):
    text = club.path.read_text(encoding="utf-8")
    assert old in text
    club.path.write_text(text.replace(old, new, 1), encoding="utf-8")


def read_by_ruamel(text, version):
    yaml = YAML(typ="safe", pure=True)
    yaml.version = version
    return yaml.load(text)


@pytest.mark.parametrize("version", [(1, 1), (1, 2)])
def test_other_readers_of_yaml_find_the_same_game(table, version):
    assert read_by_ruamel(table.path.read_text(encoding="utf-8"), version) == table.game.data


@pytest.mark.parametrize("version", [(1, 1), (1, 2)])
def test_text_that_yaml_could_take_for_something_else_stays_text(version):
    words = "on|No|y|NULL|~|1e3|0o17|017|1_000|1:30|.inf|2027-01-05|<<|=|0,0|-1,2|a: b|#|| x|é"
    odd = [*words.split("|"), "a\x85b", "a\u2028b", "\x7f\ufeff\uffff", "\t\n", "🏰"]
    data = {"position": dict.fromkeys(odd, odd), "held": [], "record": [odd]}
    text = gamefile.to_text(data)
    assert read_by_ruamel(text, version) == load_yaml(text).data == data


def test_a_hash_of_digits_that_a_yaml_1_1_writer_left_unquoted_stays_text():
    assert load_yaml("after: 012345678901\ncourt: 07").data == {"after": "012345678901", "court": 7}


@pytest.mark.parametrize(("below", "beside"), [("# history", ""), ("", " # history")])
def test_comments_survive_a_rewrite(table, below, beside):
    edit(table, "format: 1\n", "# Winter cup\nformat: 1  # don't touch\n")
    edit(table, "  king: galicia", "  # he likes it here\n  king: galicia")
    edit(table, "  - {player: ben", "  # phoned him\n  - {player: ben")
    edit(table, "for: power}\nposition", "for: power} # and her\nposition")
    edit(table, "held:", "# last\nheld:")
    edit(table, "record:", f"{below}\nrecord:{beside}")
    table.path.write_bytes(table.path.read_text("utf-8").replace("\n", "\r\n").encode("utf-16"))
    table.bid(ben=9, cy=5)
    text = table.path.read_text(encoding="utf-8")
    assert "# Winter cup\nformat: 1  # don't touch\n" in text
    assert "  # he likes it here\n  king: galicia" in text
    assert [text.count(each) for each in ("# phoned him", "# and her")] == [1, 1]
    assert "# last\n# history\nheld:" in text
    assert text.count(gamefile.BANNER) == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("score: 0", "score: 9"),
        ("name: game", "name: other"),
        ("  - {player: ben, for: power}\n", ""),
        ("ole", "boo"),
        ("status: playing", "status: [playing"),
        ("rules: el-grande\n", ""),
        ("record:", "recrod:"),
    ],
)
def test_an_edited_file_changes_nothing_and_the_backup_recovers_it(table, old, new):
    table.send("ben", power=9)
    edit(table, old, new)
    before = table.files()
    said = table.resolve(status=3).said
    assert re.search(r"line \d+", said)
    assert "private/" in said and ".backup.yaml" in said
    assert table.files() == before
    table.path.write_bytes((table.folder / "private" / "game.backup.yaml").read_bytes())
    table.resolve()
    assert table.waiting == [("cy", "power")]


@pytest.mark.parametrize("share", [0, 0.1, 0.5, 0.99])
def test_a_file_that_is_cut_off_says_how_to_recover(table, share):
    raw = table.path.read_bytes()
    table.path.write_bytes(raw[: int(len(raw) * share)])
    assert "To recover" in table.resolve(status=3).said


def test_a_newer_format_asks_for_an_upgrade_whatever_else_it_holds(table):
    edit(table, "format: 1\n", "format: 4\nnovelty: yes\n")
    for command in ("show", "validate", "verify", "resolve"):
        assert "upgrade yours" in pbem(command, table.path, status=3).said


def test_a_mistyped_name_makes_no_folders(club):
    assert "gmae.yaml" in pbem("resolve", "gmae.yaml", status=3).said
    assert list(club.folder.iterdir()) == []


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_a_rewrite_keeps_a_link_and_the_files_mode(table, tmp_path):
    link = tmp_path / "link.yaml"
    link.symlink_to(table.path)
    table.path.chmod(0o600)
    table.send("ben", power=9)
    pbem("resolve", link)
    assert (link.is_symlink(), table.path.stat().st_mode & 0o777) == (True, 0o600)
    assert table.waiting == [("cy", "power")]


@pytest.mark.parametrize("name", ["state.json", "journal.json"])
@pytest.mark.parametrize("content", ["{", "[]", '{"letters": "x", "files": []}'])
def test_a_damaged_private_file_says_what_to_do(table, name, content):
    path = table.folder / "private" / f"game.{name}"
    path.write_text(content)
    table.send("ben", power=9)
    assert f"{name} is damaged. Delete it" in table.resolve(status=3).said
    path.unlink()
    table.resolve()
    assert table.waiting == [("cy", "power")]
