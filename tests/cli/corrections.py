"""What the tests of the moderator's corrections share."""

import contextlib
import shutil

from tests.club import pbem


@contextlib.contextmanager
def in_the_open(club, sentence):
    """What happens inside only appends, is told in the report and the log, and verifies."""
    before = shutil.copy(club.path, club.folder.parent / "before.yaml")
    yield
    report = max((club.folder / "reports").glob("*.md")).read_text(encoding="utf-8")
    assert sentence in " ".join(report.replace("\\", "").split())
    assert sentence in pbem("log", club.path).said
    listed = pbem("verify", club.path, "--against", before, "--json").json["on_trust"]
    assert sentence in listed[-1]


def run(club, command, *words, status=0):
    return pbem(command, club.path, *words, "--why", "we agreed", status=status)
