"""After a kill or a full disk at any point, the next run leaves what one whole run would have.

The suite tries a sample of the points. PBEM_TEST_EVERY_CRASH=1 tries all; `-s` counts them.
"""

import email
import email.policy
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from pbem.runs.desk import open_desk
from pbem.storage.files import locked
from pbem.storage.folder import account_path, lock_path, settings_bytes
from tests.club import TABLE, order_text, pbem
from tests.runs.interruptions import KILLED, interrupted, start
from tests.servers import PASSWORD, require

pytestmark = [pytest.mark.long, pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")]

SAMPLE = None if os.environ.get("PBEM_TEST_EVERY_CRASH") else 2
SEATS = "--plain", "ana=ana@example.org", "--player", "ben=ben@example.org", "--plain", "cy"
RESOLVE = "resolve", "game.yaml", "orders"
# What depends on fresh salts and nonces: hashes, names that are derived from them, and ciphertext.
SALTED = re.compile(
    r'\b[0-9a-f]{12,}\b|(?<=\.)[a-z2-7]{12}@|(?<=\dh)[0-9a-f]{8}|(?<="receipt": ")[^"]+'
)


@pytest.fixture(autouse=True)
def _fixed_clock(monkeypatch):
    require("git")
    monkeypatch.setenv("PBEM_NOW", "2027-01-05T18:00Z")


@pytest.fixture
def table(club):
    """A game in git, in which three bids would be revealed and a fourth order refused."""
    club.new("--git", *SEATS, position=TABLE)
    club.send("ana", power=13, say="good luck")
    club.send("ben", power=9)
    club.send("cy", power=5, disk="aragon")
    club.send("cy", round=4, power=14)
    return club


def letter(raw):
    message = email.message_from_bytes(raw, policy=email.policy.default)
    text = message.get_body(("plain",)).get_content()
    return message["To"], SALTED.sub("#", " ".join([message["Subject"], *text.split()]))


def git(*arguments):
    return subprocess.run(["git", *arguments], capture_output=True, check=True, text=True).stdout


def everything(club):
    """The game without its salts, every file beside it, and the archive."""
    found = {}
    for path, raw in club.files().items():
        if path.suffix == ".eml" and path.parts[0] == "outbox":
            found[str(path)] = letter(raw)
        elif path.name.endswith(("game.yaml", "backup.yaml")):
            found[str(path)] = raw == club.path.read_bytes()
        elif path.parts[0] != ".git":
            found[str(path)] = SALTED.sub("#", raw.decode())
    with open_desk(club.path, None, dry=True) as desk:
        game, held = desk.game, desk.referee.held
        found["held"] = [h.choice for name in game.seats for h in held.live(name, 0)]
    found |= {name: game.data[name] for name in ("position", "waiting", "inputs")}
    found["record"] = [
        (e["type"], e.get("after"), [(a["player"], a.get("value")) for a in e.get("answers", ())])
        for e in game.record
    ]
    found["commits"] = SALTED.sub("#", git("log", "--format=%B", "--name-only"))
    found["uncommitted"] = git("status", "--porcelain")
    return found


def sweep(club, command, finish, look=everything, reset=lambda: None, faults=("kill", "full")):
    """Interrupt `command` at each point, call `finish`, and compare with an undisturbed run."""
    root = club.folder.parent
    saved = root.with_name(f"{root.name}-saved")
    shutil.copytree(root, saved)

    def restore():
        os.chdir(saved)
        shutil.rmtree(root)
        shutil.copytree(saved, root)
        os.chdir(club.folder)
        reset()

    # In this process, so that the children find everything imported.
    usual = pbem(*command, status=None).status
    expected = look(club)
    restore()
    points = interrupted(command, root)[1]
    cases = []
    for fault in faults:
        numbers = [n for n, point in enumerate(points) if fault == "kill" or point.on_disk]
        kinds = dict(Counter(points[number].kind for number in numbers))
        print(f"\n{command[0]}, {fault}: {len(numbers)} points, {kinds}")
        cases += [
            (fault, n) for n in (Random(fault).sample(numbers, SAMPLE) if SAMPLE else numbers)
        ]
    for fault, number in cases:
        restore()
        where = f"{fault} at {number}, {points[number]}, after {points[number - 1]}"
        before = club.path.exists() and club.path.read_bytes()
        ended = interrupted(command, root, fault, number)
        saved_game = before != (club.path.exists() and club.path.read_bytes())
        assert (ended is None) == (fault == "kill"), where
        if ended:
            assert ended[0] in ((usual, 4) if saved_game else (3, 4)), where
        finish(saved_game)
        assert look(club) == expected, where
    return expected


def test_resolve_can_be_interrupted_anywhere(table):
    found = sweep(table, RESOLVE, lambda _: pbem(*RESOLVE, status=None))
    assert found["record"][-1][2] == [("ana", [13]), ("ben", [9]), ("cy", [5])]
    assert sum(name.startswith("orders/refused/") for name in found) == 2
    assert found["uncommitted"] == ""


def test_mail_can_be_interrupted_anywhere(club, account, dovecot, smtpd, monkeypatch):
    monkeypatch.delenv("PBEM_NOW")
    monkeypatch.setenv("PBEM_MAIL_PASSWORD", PASSWORD)
    club.new("--git", *SEATS[:-1], "cy=cy@example.org", position=TABLE)
    account_path(club.folder).write_bytes(settings_bytes(account.to_data()))
    command = "mail", "game.yaml"
    pbem(*command)
    subjects = {sent.recipient: letter(sent.raw)[1] for sent in smtpd.messages}
    replies = [
        ("ana", order_text("ana", 3, {"power": 12})),
        ("ben", club.sealed("ben", order_text("ben", 3, {"power": 9}))),
        ("cy", order_text("cy", 3, {"power": 5})),
        ("cy", order_text("cy", 4, {"power": 14})),
        ("ana", order_text("ana", 3, {"power": 13})),  # a correction, which a half fetch would miss
    ]
    for number, (name, text) in enumerate(replies):
        address = f"{name}@example.org"
        head = f"From: {address}\nSubject: Re: {subjects[address]}\nMessage-ID: <{number}@x.org>"
        dovecot.deliver(account.user, f"{head}\n\n{text}".encode())
    monkeypatch.setenv("PBEM_NOW", "2040-01-05T18:00Z")
    smtpd.messages.clear()

    def look(club):
        # A kill between the server's yes and our note of it repeats one message, byte for byte.
        repeats = len(smtpd.messages) - len(set(smtpd.messages))
        assert repeats <= 1
        sent = sorted(letter(message.raw) for message in set(smtpd.messages))
        return {**everything(club), "sent": sent}

    def finish(_):
        assert pbem(*command, status=None).status in (0, 1)

    # Only this command goes on after a failed write, so only here may room come back in time.
    found = sweep(club, command, finish, look, smtpd.messages.clear, ("kill", "full", "blip"))
    assert found["record"][-1][2] == [("ana", [13]), ("ben", [9]), ("cy", [5])]
    assert [to for to, *_ in found["sent"]] == sorted(subjects)


def test_a_correction_can_be_interrupted_anywhere(table):
    table.resolve(status=1)
    command = "undo", "game.yaml", "--force", "--why", "a slip"
    found = sweep(table, command, lambda saved: pbem(*(RESOLVE if saved else command)))
    assert [kind for kind, *_ in found["record"]].count("undo") == 1


def test_new_can_be_interrupted_anywhere(club, tmp_path):
    (tmp_path / "position.yaml").write_text(TABLE, encoding="utf-8")
    command = "new", "game.yaml", "--git", *SEATS, "--from", tmp_path / "position.yaml"

    def look(club):
        """Keys and passwords are new each time, so files are compared by name."""
        found = everything(club)
        keys = [path.name for path in (tmp_path / "home").iterdir() if path.name != ".gitignore"]
        return sorted(found), keys, [found[name] for name in ("position", "commits", "uncommitted")]

    found = sweep(club, command, lambda saved: pbem(*(RESOLVE if saved else command)), look)
    assert found[1] == ["moderator.key"]


def test_a_killed_run_leaves_no_draft_even_if_the_next_has_nothing_to_write(table):
    table.resolve(status=1)
    before = table.files()
    for name in (".game.yaml.tmp", "private/.game.journal.json.tmp"):
        (table.folder / name).write_text("half", encoding="utf-8")
    table.resolve()
    assert table.files() == before


def test_the_run_after_a_crash_tells_what_the_crashed_one_could_not(table):
    def work():
        sys.addaudithook(
            lambda event, on: event == "os.rename" and on[1].endswith(".md") and os._exit(KILLED)
        )
        pbem(*RESOLVE)

    assert start(work)() is None
    said = pbem(*RESOLVE).said
    assert "It wrote reports/game.0003.md" in said
    assert re.search(r"It refused orders/order-\d.txt, line 3", said)


def test_runs_at_once_do_the_work_once(table):
    waits = [start(lambda: pbem(*RESOLVE, "--json", status=None)[:2]) for _ in range(5)]
    ran = [wait() for wait in waits]
    assert sorted(status for status, _ in ran) == [0, 0, 0, 0, 1]
    assert sum(json.loads(out)["advanced"] for _, out in ran) == 1
    assert len(git("log", "--format=%s").splitlines()) == 3  # new, the join and the bids
    assert git("status", "--porcelain") == ""
    pbem("verify", table.path, "--history")


def test_of_several_new_games_at_once_one_wins_and_all_share_a_key(club, tmp_path):
    names = "game.yaml", "game.yaml", "game.yaml", "other.yaml"
    command = "--plain", "ana", "--plain", "ben"
    waits = [start(lambda n=name: pbem("new", n, *command, status=None).status) for name in names]
    assert sorted(wait() for wait in waits) == [0, 0, 2, 2]
    pbem("resolve", "game.yaml")
    pbem("resolve", "other.yaml")
    assert [path.name for path in (tmp_path / "home").glob("*key*")] == ["moderator.key"]


def test_a_dead_process_leaves_no_lock(table, monkeypatch):
    def die_holding_it():
        with locked(lock_path(table.path)):
            os._exit(KILLED)

    assert start(die_holding_it)() is None
    monkeypatch.setattr("pbem.storage.files._LOCK_WAIT", 0)
    assert table.resolve("--json", status=1).json["advanced"]


def test_a_lock_that_stays_held_ends_the_run_with_nothing_changed(table, monkeypatch):
    monkeypatch.setattr("pbem.storage.files._LOCK_WAIT", 0)
    before = table.files()
    with locked(lock_path(table.path)):
        assert "Another pbem still holds" in table.resolve(status=3).said
    assert table.files() == before
