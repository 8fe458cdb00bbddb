"""A game file that is put back to an older copy."""

import pytest

from tests import wording
from tests.club import TABLE
from tests.servers import require


@pytest.mark.parametrize("bids", [{"ana": 13}, {"ana": 13, "ben": 2, "cy": 1}])
def test_an_old_copy_of_an_archived_game_is_refused(club, bids):
    require("git")
    club.new("--git", position=TABLE)
    old = club.path.read_bytes()
    club.bid(**bids)
    club.path.write_bytes(old)
    club.send("ben", power=5)
    before = club.files()
    assert "game.backup.yaml" in club.resolve(status=3).said
    assert club.files() == before

    (club.folder / "private" / "game.backup.yaml").unlink()
    club.resolve()
    assert club.waiting == [("ana", "power"), ("cy", "power")]


def test_an_old_copy_that_goes_nowhere_by_itself_is_played_with_a_warning(club):
    club.new(position=TABLE)
    old = club.path.read_bytes()
    club.bid(ana=13, ben=2, cy=1)
    newest = club.path.read_bytes()
    club.path.write_bytes(old)
    assert wording.OLD_COPY in club.bid(ana=3, ben=2, cy=1).err
    assert [path.read_bytes() for path in club.folder.glob("private/*later*")] == [newest]


def test_a_file_saved_in_another_way_is_no_old_copy(club):
    require("git")
    club.new("--git", position=TABLE)
    club.path.write_bytes(club.path.read_bytes().replace(b"\n", b"\r\n"))
    assert club.bid(ana=13).err == ""
