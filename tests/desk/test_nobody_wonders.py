"""Moments at which someone could be left not knowing what happened, or what to do."""

import email
import email.policy
import io

import pytest

from tests.club import FIRST_TILE, TABLE, pbem


def letters_to(club, player):
    paths = sorted((club.folder / "outbox").glob(f"*.{player}.eml"))
    mails = (email.message_from_bytes(p.read_bytes(), policy=email.policy.default) for p in paths)
    return [" ".join(mail.get_body(("plain",)).get_content().split()) for mail in mails]


@pytest.mark.parametrize("bids", [{"ana": 13}, {"ana": 13, "ben": 2, "cy": 1}])
def test_an_old_copy_of_an_archived_game_is_refused(club, bids):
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
    assert "older copy" in club.bid(ana=3, ben=2, cy=1).err
    assert [path.read_bytes() for path in club.folder.glob("private/*later*")] == [newest]


def test_a_file_saved_in_another_way_is_no_old_copy(club):
    club.new("--git", position=TABLE)
    club.path.write_bytes(club.path.read_bytes().replace(b"\n", b"\r\n"))
    assert club.bid(ana=13).err == ""


def test_the_report_has_the_lines_for_a_plain_seat_with_no_address(club):
    club.new(position=TABLE, ana="plain", ben="player", cy="plain")
    club.bid(ana=13, ben=2, cy=1)
    report = max((club.folder / "reports").glob("*.md")).read_text(encoding="utf-8")
    assert "player: ana\nround: 3\ncard: \n" in report
    assert "pais-vasco, castilla-la-vieja or castillo" in report


def test_a_reopened_seat_is_told_to_join_and_not_to_seal(club):
    club.new("--plain", "ana", "--plain", "ben=ben@example.org", "--plain", "cy", position=TABLE)
    pbem("replace", club.path, "ben", "--player")
    assert "pbem join game.yaml --as ben" in letters_to(club, "ben")[-1]
    assert "pbem seal game.yaml" not in letters_to(club, "ben")[-1]


def test_an_undo_tells_the_player_whose_question_it_withdraws(club):
    club.new("--plain", "ana", "--plain", "ben=ben@example.org", "--plain", "cy", position=TABLE)
    club.send("ana", card="king", special="no", place="none")
    club.bid(ana=13, ben=2, cy=1)
    pbem("undo", club.path)
    assert "taken back a step. Nothing is due from you" in letters_to(club, "ben")[-1]


def test_lines_that_count_for_nothing_are_mentioned_without_being_shown(club):
    club.new(position=TABLE)
    order = club.drop("player: cy\nround: 3\npower: 9\n\nActually I wonder about eight\n")
    assert "Actually I wonder" in pbem("check", club.path, order).said
    said = club.resolve().said
    assert "count for nothing: 1" in said
    assert "wonder" not in said


def test_the_moderator_is_asked_to_remind_a_seat_with_no_address(club, monkeypatch):
    monkeypatch.setenv("PBEM_NOW", "2027-01-01T00:00Z")
    club.new("--option", "deadline=1d", position=TABLE)
    monkeypatch.setenv("PBEM_NOW", "2027-01-03T00:00Z")
    assert "cy is past the deadline, so remind them" in club.resolve().said


def test_a_refused_file_that_gets_another_name_is_pointed_out(club):
    club.new(position=TABLE)
    for _ in range(2):
        club.drop("player: cy\nround: 1\npower: 9\n", "cy.txt")
        said = club.resolve(status=1).said
    assert f"is now {club.orders / 'refused' / 'cy.2.txt'}" in said


def test_actions_typed_one_to_a_line_are_a_turn(club):
    club.new("--rules", "el-caballero", position=FIRST_TILE)
    club.bid(ana=13, ben=2, cy=1)
    club.drop("player: ana\nround: 1\nturn: tile 1,0 llll\ncard 0,1 s2\nbuy castillo 0,1\n")
    club.resolve()
    assert club.game.position["cards"]["0,1"]["castillo"]


def test_a_move_may_be_written_as_it_is_spoken(club):
    club.new(position=TABLE)
    club.send("ana", card=1, special="move 2 of ben's from granada to aragon", place="none")
    club.bid(ana=13, ben=2, cy=1)
    assert club.game.position["board"]["aragon"] == {"cy": 2, "ben": 2}


def test_table_talk_past_the_limit_is_refused_and_not_dropped_in_silence(club):
    club.new(position=TABLE)
    for number in range(21):
        club.send("ana", say=f"remark {number}")
    outcomes = [order["outcome"] for order in club.resolve("--json", status=1).json["orders"]]
    assert sorted(outcomes) == ["refused"] + ["taken"] * 20


def test_a_line_that_a_phone_has_capitalised_is_not_taken_for_a_signature(club):
    club.new("--rules", "el-caballero", position=FIRST_TILE)
    club.bid(ana=13, ben=2, cy=1)
    club.drop("Player: ana\nRound: 1\nTurn: Tile 1,0 llll\nIncome\nCard 0,1 s2\nAna\n")
    club.resolve()
    assert club.game.position["cards"]["0,1"]["owner"] == "ana"


@pytest.mark.parametrize("more", ["King", "Cy", "\nKing"])
def test_a_second_item_on_a_line_of_its_own_is_read_or_refused_but_never_dropped(club, more):
    club.new(position=TABLE)
    order = club.drop(f"player: ana\nround: 3\nveto: ben\n{more}\n")
    found = pbem("check", club.path, order, "--json", status=None).json
    assert not found["ok"] or len(found["choices"]) == 2


def test_a_key_that_is_put_beside_the_game_is_kept_out_of_git(club):
    club.new(position=TABLE)
    (club.folder / "keys").mkdir()
    club.bid(ana=1)
    assert (club.folder / "keys" / ".gitignore").read_text() == "*\n"


def test_play_warns_of_an_old_copy_even_if_the_person_then_stops(club, monkeypatch):
    club.new(position=TABLE, ana="me", ben="bot", cy="bot")
    old = club.path.read_bytes()
    club.bid(ana=13)
    club.path.write_bytes(old)
    monkeypatch.setattr("sys.stdin", io.StringIO("13\n"))
    assert pbem("play", club.path).said.count("is an older copy") == 1
