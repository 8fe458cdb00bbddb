"""The cures of docs/trouble.md that put orders back or restore a file, with files and with mail."""

import pytest

from tests.club import order_text, pbem
from tests.referee.moves import PASS
from tests.runs.inbox.test_arrivals import write

MOVES = (
    {"ana": {"power": 13}, "ben": {"power": 9}},
    {"cy": {"power": 1}},
    {"ana": {"card": "king", "special": "aragon", "place": "2 castillo"}},
    {"ben": {"card": "move-any-three", **PASS}},
)


@pytest.fixture(params=["files", "mail"])
def play(request, table):
    """Sends the moves of each run as files, or as replies."""
    table.new("--option", "veto=off")

    def play(runs):
        for moves in runs:
            for player, lines in moves.items():
                (table.club.send if request.param == "files" else table.order)(player, **lines)
            table.run()

    return play


def put_back(club, folder="done"):
    for path in (club.orders / folder).iterdir():
        path.rename(club.orders / path.name)


def private(club, ending):
    (path,) = club.folder.glob(f"private/game.{ending}")
    return path


def test_a_lost_game_comes_back_from_a_players_copy_and_the_orders_since(table, play):
    club = table.club
    play(MOVES[:1])
    players_copy = club.path.read_bytes()
    play(MOVES[1:])
    reached = club.game.position
    private(club, "backup.yaml").unlink()
    club.path.write_bytes(players_copy)
    put_back(club)
    table.run()
    assert club.game.position == reached
    pbem("verify", club.path)


def test_the_orders_of_a_run_on_an_older_copy_count_in_the_newer_one(table, play):
    club = table.club
    older = club.path.read_bytes()
    play(MOVES[:1])
    club.path.write_bytes(older)
    play(MOVES[1:2])
    club.path.write_bytes(private(club, "later-*").read_bytes())
    put_back(club)
    table.run()
    assert table.powers == {"ana": [13], "ben": [9], "cy": [1]}


@pytest.mark.parametrize("runs", [1, 3])
def test_after_going_back_on_purpose_all_who_are_awaited_again_are_told(table, play, runs):
    club = table.club
    older = club.path.read_bytes()
    play(MOVES[:runs])
    club.path.write_bytes(older)
    private(club, "backup.yaml").unlink()
    table.run()
    told = ["ana", "ben"] if runs == 1 else ["ana", "ben", "cy"]
    assert {name: letter.asks_for for name, letter in table.fresh.items()} == {
        name: ["power"] for name in told
    }
    play(MOVES[:2])
    assert club.waiting == [("ana", "turn")]


def test_an_edited_file_is_cured_by_its_backup_and_no_order_is_lost(table, play):
    club = table.club
    play(MOVES[:1])
    club.path.write_text(club.path.read_text("utf-8").replace("score: 0", "score: 9"), "utf-8")
    table.order("cy", power=1)
    club.resolve(status=3)
    club.path.write_bytes(private(club, "backup.yaml").read_bytes())
    table.run()
    assert club.waiting == [("ana", "turn")]


@pytest.mark.parametrize("meant", ["file", "mail"])
def test_of_two_orders_that_contradict_the_one_that_is_put_back_counts(table, meant):
    club = table.new().club
    club.drop(order_text("ana", 3, {"power": 13}), "file")
    club.drop(write(table, "ana", "power: 2"), "mail")
    table.run(status=1)
    (club.orders / "refused" / meant).rename(club.orders / meant)
    table.bid(ben=9, cy=1)
    assert table.powers["ana"] == ([13] if meant == "file" else [2])
