import pytest

from pbem.engine.errors import Unfinished
from pbem.storage import journal
from pbem.storage.folder import Folder


@pytest.fixture
def folder(tmp_path):
    """A run that wrote its message, but broke off at its report."""
    folder = Folder(tmp_path / "game.yaml", "game")
    folder.report(1, "md").mkdir(parents=True)
    files = {folder.outbox / "game.00001.ana.eml": b"letter", folder.report(1, "md"): b"report"}
    with pytest.raises(Unfinished, match=r"game\.0001\.md"):
        journal.save(folder, "signature", "the game", journal.Chores(files, []))
    folder.report(1, "md").rmdir()
    return folder


def test_a_message_that_went_out_meanwhile_is_not_written_again(folder):
    (letter,) = folder.queued()
    (folder.outbox / "sent").mkdir()
    letter.rename(folder.outbox / "sent" / letter.name)
    assert journal.recover(folder, "signature")
    assert (folder.queued(), folder.report(1, "md").read_bytes()) == ([], b"report")


def test_the_chores_of_a_game_that_is_not_on_the_disk_are_dropped(folder):
    assert journal.recover(folder, "another") is None
    assert (folder.reports(), folder.private("journal.json").exists()) == ([], False)
