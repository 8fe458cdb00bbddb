"""Twin games differ in one secret alone, so all that can be seen of them must be alike."""

import re
import shutil

import pytest

from tests import wording
from tests.club import Club, pbem
from tests.referee.moves import PASS, bid, checked, note_for, quiet_round, refused, sit

# Hashes, salts and ciphertexts give way to their lengths, which must not differ either.
_RANDOM = re.compile(r"[A-Za-z0-9+/]{22,}|(?<=head )[0-9a-f]{16}")
_INPUTS = re.compile(r'(?m)^  - "[a-z2-7 ]+"$')


@pytest.fixture(autouse=True)
def _stopped_clock(monkeypatch):
    monkeypatch.setenv("PBEM_NOW", "2027-01-05T18:00Z")


def all_that_shows(club):
    """Resolve the inbox; give all that the moderator and the other players can then read."""
    runs = [
        club.resolve("--dry-run", status=None),
        club.resolve("--dry-run", "--json", status=None),
    ]
    runs += [club.resolve(status=None)]
    commands = [["show"], ["show", "--json"], ["log"], ["verify"]]
    commands += [["template", "--as", player] for player in club.game.seats]
    runs += [pbem(name, club.path, *flags) for name, *flags in commands]
    files = [club.path, *club.folder.glob("reports/*"), *club.orders.glob("refused/*.reason.txt")]
    texts = [f"{ran.status}\n{ran.out}\n{ran.err}" for ran in runs]
    texts += [f"{path.name}\n{path.read_text(encoding='utf-8')}" for path in sorted(files)]
    texts += sorted(path.name for path in club.folder.glob("outbox/*"))
    text = re.sub(r'"(inputs": \[[^]]*|time": "[^"]*)', "", "\n".join(texts))
    text = _INPUTS.sub(lambda found: "#" * len(found[0]), text)
    return _RANDOM.sub(lambda found: f"<{len(found[0])}>", text).splitlines()


def twins(club, tmp_path, secrets, then):
    """Play on from one copy of the game with each secret in turn, in the same folder."""
    copy, views = shutil.copytree(club.folder, tmp_path / "copy"), []
    for secret in secrets:
        shutil.rmtree(club.folder)
        shutil.rmtree(tmp_path / "home" / "seen", ignore_errors=True)
        shutil.copytree(copy, club.folder)
        twin = Club(club.folder)
        then(twin, secret)
        views.append(all_that_shows(twin))
    return views


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "table")


KING = {"card": "king", "special": "sevilla", "place": "5 granada"}
MOVES = {"card": 1, "special": "ben granada to aragon, cy aragon to sevilla", "place": "none"}


@pytest.mark.parametrize("seat", ["plain", "player"])
def test_nothing_shows_a_held_order(club, tmp_path, seat):
    secrets = [
        {"power": 1},
        {"power": "13, 12, 11", **MOVES, "disk": "galicia", "veto": "ben", "next_power": 2},
    ]
    sit(club, ana=seat)
    one, other = twins(club, tmp_path, secrets, lambda twin, lines: twin.send("ana", **lines))
    assert one == other


def test_nothing_shows_a_turn_that_waits_behind_anothers(club, tmp_path):
    def then(twin, turn):
        twin.send("cy", **turn)
        twin.send("ana", card="veto", place="none")

    bid(sit(club))
    one, other = twins(club, tmp_path, [KING, MOVES], then)
    assert one == other


def test_an_allow_that_is_played_does_not_show_whether_a_veto_lies_behind_it(club, tmp_path):
    def then(twin, more):
        twin.send("ana", card="veto", place="none", allow="ben", **more)
        twin.send("ben", card="score-fives", special="yes", place="none")

    bid(sit(club))
    one, other = twins(club, tmp_path, [{}, {"veto": "cy, king"}], then)
    assert one == other


def test_nothing_shows_which_card_was_taken_back(club, tmp_path):
    def then(twin, card):
        twin.send("ana", card="power-card-back", special=card, place="none")

    bid(sit(club))
    one, other = twins(club, tmp_path, [6, 13], then)
    assert one == other


def test_a_dry_run_stops_before_the_reveal(club):
    sit(club)
    for player, card in {"ana": 13, "ben": 12, "cy": 11}.items():
        club.send(player, power=card)
    before = club.files()
    said = club.resolve("--dry-run").said
    assert wording.DRY_RUN_STOPS in said
    assert not re.search("plays|turn", said.replace(str(club.folder), ""))
    assert club.files() == before


@pytest.mark.parametrize(
    ("secrets", "shown"),
    [
        ([{"power": 6}, {"power": "13, 7"}], ("illegal", "power", 3)),
        ([{"disk": "valenzia"}, {"disk": "sevila"}], ("unreadable", "disk", 3)),
        ([{"veto": "ana"}, {"allow": "ana"}], ("illegal", "veto", 3)),
        ([{"veto": "ben after"}, {"allow": "bem"}], ("unreadable", "veto", 3)),
        (
            [{**KING, "special": "sevila"}, {**MOVES, "special": "2"}],
            ("unreadable", "special", 4),
        ),
        (
            [{**PASS, "card": 4, "special": 14}, {**PASS, "card": 4, "special": "1-2-3 aragon"}],
            ("illegal", "special", 3),
        ),
    ],
    ids=["power", "disk", "veto", "misspelt veto", "turn", "card taken back"],
)
def test_a_refusal_shows_the_line_and_the_kind_but_nothing_of_a_secret(
    club, tmp_path, secrets, shown
):
    sit(club)
    one, other = twins(club, tmp_path, secrets, lambda twin, lines: twin.send("ana", **lines))
    assert one == other
    club.send("ana", **secrets[0])
    assert refused(club).fault == shown


def test_the_moderator_is_told_what_would_be_legal_and_the_player_what_is_wrong(club):
    sit(club).send("ana", power=7)
    refusal = refused(club)
    assert "7" not in refusal.reason
    assert re.search(r"\b5\b[^7]*\b8\b", refusal.legal)
    assert checked(club, "ana", power=7).reason in note_for(club, "ana")


@pytest.mark.parametrize("ranked", ["13", "4, 13, 6, 7", "12, 99"])
def test_the_refusal_of_an_open_bid_does_not_show_the_card_taken_back(club, tmp_path, ranked):
    def then(twin, card):
        quiet_round(twin, ana={"card": "power-card-back", "special": card})
        twin.bid(cy=1)
        twin.send("ana", power=ranked)

    bid(sit(club, "power=open"))
    one, other = twins(club, tmp_path, [6, 7], then)
    assert one == other
    club.send("ana", power=ranked)
    assert refused(club).fault == ("illegal", "power", 3)


@pytest.mark.parametrize(
    ("change", "fault", "named"),
    [
        ({"special": "sevila"}, ("unreadable", "special", 4), "sevilla"),
        ({"card": "kong"}, ("unreadable", "card", 3), "king"),
        ({"place": "1 galicia", "special": "no"}, ("illegal", "place", 5), "king"),
        (
            {"card_2": "kong", "special_2": "no", "place_2": "none"},
            ("unreadable", "card-2", 6),
            "king",
        ),
    ],
)
def test_a_turn_that_is_due_and_open_is_refused_in_full(club, change, fault, named):
    bid(sit(club))
    club.send("ana", **KING | change)
    refusal = refused(club)
    assert refusal == checked(club, "ana", **KING | change)
    assert refusal.fault == fault
    assert named in f"{refusal.reason} {refusal.legal}".lower()
    assert not list(club.folder.glob("outbox/*.txt"))


@pytest.mark.parametrize(
    "lines",
    [
        {**PASS, "card": "power-card-back", "special": "thirteenth"},
        {**KING, "disk": "valenzia"},
        {**KING, "place": "later", "place_later": "2 valenzia"},
        {**KING, "round": 4, "special": "valenzia"},
    ],
    ids=["card taken back", "disk", "later placing", "next round"],
)
def test_what_rides_with_an_open_turn_stays_secret(club, lines):
    bid(sit(club))
    club.send("ana", **lines)
    data = club.resolve("--dry-run", "--json", status=1)
    assert not re.search("thirteenth|valenzia", data.said + club.resolve(status=1).said)
    assert data.refusals[0].reason != checked(club, "ana", **lines).reason
