from tests.cli.commands.corrections import in_the_open, run
from tests.referee.moves import (
    sit,
)


def test_an_absence_is_told(club, monkeypatch):
    monkeypatch.setenv("PBEM_NOW", "2027-01-05T18:00Z")
    with in_the_open(sit(club), "ben is away until Wed 20 Jan 2027, 23:59 UTC"):
        run(club, "away", "ben", "--until", "2027-01-20")
    for until in ("2027-01-01", "soon"):
        run(club, "away", "ben", "--until", until, status=2)
