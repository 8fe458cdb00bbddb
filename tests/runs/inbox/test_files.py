import errno
import itertools
import os
import re
import shutil
from pathlib import Path

import pytest

from tests.club import TABLE, Club, order_text, pbem

BIDS = {"ana": 13, "ben": 9, "cy": 5}


@pytest.fixture
def table(club):
    club.new(position=TABLE)
    return club


def bid(player, card, round=3):
    return order_text(player, round, {"power": card})


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != ".gitignore")


def revealed(club):
    move = next(entry for entry in reversed(club.game.record) if entry["type"] == "move")
    return {answer["player"]: answer["value"][0] for answer in move["answers"]}


def outcomes(ran):
    return {Path(order["source"]).name: order["outcome"] for order in ran.json["orders"]}


def test_good_files_go_to_done_and_bad_ones_to_refused_with_the_reason(table):
    bad = {"a.txt": bid("ana", 14), "b.png": b"\x89PNG\r\n", "c": b"", "d.txt": "Hello all!"}
    good = {f"{player}.txt": bid(player, card) for player, card in BIDS.items()}
    for name, content in (bad | good).items():
        table.drop(content, name)
    ran = table.resolve("--json", status=1)
    refused = table.orders / "refused"
    assert revealed(table) == BIDS
    assert names(table.orders) == ["done", "refused"]
    assert {p.name: p.read_text() for p in (table.orders / "done").iterdir()} == good
    assert names(refused) == sorted([*bad, *(f"{name}.reason.txt" for name in bad)])
    (refusal,) = (each for each in ran.refusals if each.key == "power")
    assert refusal.fault == ("illegal", "power", 3)
    reason = " ".join((refused / "a.txt.reason.txt").read_text().split())
    assert "line 3" in reason
    assert refusal.reason in reason


def test_a_name_that_comes_again_overwrites_nothing(table):
    texts = [bid("ana", card) for card in (1, 2, 14, 15)]
    for text in texts:
        table.drop(text, "order.txt")
        table.resolve(status=None)
    kept = [f"{folder}/order{n}.txt" for folder in ("done", "refused") for n in ("", ".2")]
    assert [(table.orders / name).read_text() for name in kept] == texts
    assert len(names(table.orders / "refused")) == 4


def test_hidden_files_and_backups_are_left_without_a_word(table):
    quiet = [".DS_Store", ".ana.txt.swp", "#ana.txt#", "Thumbs.db", "ana.txt~", "~$ana.docx"]
    quiet.append("ana.txt.reason.txt")
    for name in quiet:
        table.drop(bid("ana", 1), name)
    ran = table.resolve()
    assert (names(table.orders), ran.err, len(table.waiting)) == (sorted(quiet), "", 3)


def test_what_belongs_to_another_game_waits_for_it(table):
    other = Club(table.folder, "spring.yaml")
    other.new(ana="plain", dee="player", eve="plain")
    theirs = [other.send("dee", power=1), other.send("eve", power=2)]
    theirs.append(table.drop("game: spring\n" + bid("ana", 3, round=1), "named.txt"))
    assert sorted(table.resolve("--json").json["left_alone"]) == sorted(map(str, theirs))
    other.resolve()
    assert revealed(other) == {"ana": 3, "dee": 1, "eve": 2}


def test_a_games_own_folder_as_the_inbox_keeps_its_game_files_and_keys(table, tmp_path):
    shutil.copy(tmp_path / "home" / "moderator.key", table.folder)
    (table.folder / "old.yaml").write_bytes(table.path.read_bytes() + b"# more\n" * 200_000)
    ran = pbem("resolve", "game.yaml", ".", "--json")
    assert ran.json["left_alone"] == ["game.yaml", "moderator.key", "old.yaml"]


def test_files_that_are_named_one_by_one_stay_where_they_are(table):
    path = table.send("ana", power=13)
    assert outcomes(pbem("resolve", table.path, path, path, "--json")) == {path.name: "taken"}
    assert path.exists()
    again = pbem("resolve", table.path, path, table.orders, "--json")
    assert (outcomes(again), path.exists()) == ({path.name: "repeated"}, False)


def test_the_outcome_depends_on_no_name_or_order(club, tmp_path):
    club.new(position=TABLE, ana="player", ben="plain", cy="plain")
    first, correction = (club.sealed("ana", bid("ana", card)) for card in (1, 13))
    texts = [first, correction, bid("ben", 9), bid("cy", 5), bid("cy", 14)]
    for number, shuffled in enumerate(itertools.islice(itertools.permutations(texts), 0, 120, 23)):
        copy = Club(shutil.copytree(club.folder, tmp_path / f"copy{number}"))
        for text in shuffled:
            copy.drop(text)
        copy.resolve(status=1)
        assert revealed(copy) == BIDS


def test_plain_files_that_contradict_are_both_refused_until_one_is_put_back(table):
    for name, text in {"a": bid("ana", 13), "b": bid("ana", 1), "c": bid("ben", 9)}.items():
        table.drop(text, name)
    assert outcomes(table.resolve("--json", status=1)) == {
        "a": "refused",
        "b": "refused",
        "c": "taken",
    }
    (table.orders / "refused" / "a").rename(table.orders / "a")
    table.bid(cy=5)
    assert revealed(table) == BIDS


def test_plain_files_that_agree_are_one_order(table):
    table.drop(bid("ana", 13))
    table.drop(bid("Ana", 13).upper())
    assert sorted(outcomes(table.resolve("--json")).values()) == ["repeated", "taken"]


@pytest.mark.parametrize(("saved_anew", "card"), [(False, 1), (True, 13)])
def test_an_old_file_is_a_repeat_but_its_words_saved_anew_are_an_order(table, saved_anew, card):
    old = table.drop(bid("ana", 13), "old.txt")
    os.utime(old, (1_000_000_000, 1_000_000_000))
    table.resolve()
    table.bid(ana=1)
    before = table.path.read_bytes()
    (shutil.copy if saved_anew else shutil.copy2)(table.orders / "done" / "old.txt", old)
    table.resolve()
    assert (table.path.read_bytes() != before) == saved_anew
    table.bid(ben=9, cy=5)
    assert revealed(table)["ana"] == card


def test_a_replayed_sealed_order_does_not_undo_its_correction(club):
    club.new(position=TABLE, ana="player", ben="plain", cy="plain")
    first = club.send("ana", power=1).read_text()
    club.resolve()
    club.bid(ana=13)
    club.drop("".join(f"> {line}\n" for line in first.splitlines()))
    club.bid(ben=9, cy=5)
    assert revealed(club) == BIDS


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_pipes_and_folders_are_passed_over_with_a_word(table, tmp_path):
    (tmp_path / "elsewhere.txt").write_text(bid("ben", 1))
    (table.orders / "link").symlink_to(tmp_path / "elsewhere.txt")
    (table.orders / "broken").symlink_to(tmp_path / "nothing")
    (table.orders / "folder").mkdir()
    os.mkfifo(table.orders / "pipe")
    table.drop(bid("cy", 1), "cy.txt.crdownload")
    ran = table.bid(ana=13)
    passed_over = "link", "broken", "folder", "pipe", "cy.txt.crdownload"
    assert [ran.err.count(f"{table.orders / name}:") for name in passed_over] == [1] * 5
    assert len(ran.err.splitlines()) == 5
    assert table.waiting == [("ben", "power"), ("cy", "power")]
    assert os.devnull in pbem("resolve", table.path, os.devnull).err


def test_an_unreadable_file_is_left_with_a_word(table, monkeypatch):
    closed, real = table.drop(bid("ben", 9), "closed"), Path.open

    def open_(path, *arguments, **options):
        if path == closed:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_)
    assert str(closed) in table.bid(ana=13).err
    assert names(table.orders) == ["closed", "done"]


def test_a_file_that_will_not_move_holds_up_no_later_run(table):
    table.drop("in the way", "done")
    table.send("ana", power=13)
    assert "done/" in table.resolve(status=4).said
    table.send("ben", power=9)
    table.resolve(status=4)
    assert table.waiting == [("cy", "power")]
    (table.orders / "done").unlink()
    table.resolve()
    assert names(table.orders) == ["done"]


def test_a_name_that_is_long_or_no_text_is_no_trouble(table):
    try:
        table.drop(bid("ana", 13), os.fsdecode(b"caf\xe9\n\x1b[2J.txt"))
        table.drop(bid("ana", 1), "é" * 125 + ".txt")
    except (OSError, UnicodeError):
        pytest.skip("this file system takes no such names")
    assert "\x1b" not in table.resolve(status=1).err
    assert len(names(table.orders / "refused")) == 4


def test_no_stand_in_moves_while_orders_lie_unread(club, monkeypatch, tmp_path):
    monkeypatch.setenv("PBEM_NOW", "2027-01-01T12:00Z")
    club.new("--option", "deadline=48h", "--option", "missed=stand-in", position=TABLE)
    monkeypatch.setenv("PBEM_NOW", "2027-01-04T12:00Z")
    club.resolve()
    monkeypatch.setenv("PBEM_NOW", "2027-01-09T12:00Z")
    club.send("ben", power=9)
    club.send("cy", power=5)
    (tmp_path / "ana.txt").write_text(bid("ana", 13))
    pbem("resolve", club.path, tmp_path / "ana.txt")
    club.resolve()
    assert revealed(club) == BIDS


def test_lines_that_count_for_nothing_are_mentioned_without_being_shown(club):
    club.new(position=TABLE)
    order = club.drop("player: cy\nround: 3\npower: 9\n\nActually I wonder about it\n")
    assert "Actually I wonder" in pbem("check", club.path, order).said
    said = club.resolve().said
    assert re.search(r": 1\b", said)
    assert "wonder" not in said


def test_a_refused_file_that_gets_another_name_is_pointed_out(club):
    club.new(position=TABLE)
    for _ in range(2):
        club.drop("player: cy\nround: 1\npower: 9\n", "cy.txt")
        said = club.resolve(status=1).said
    assert str(club.orders / "refused" / "cy.2.txt") in said
