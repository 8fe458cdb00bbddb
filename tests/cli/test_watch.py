"""`pbem mail --watch`. benchmarks/watch.py plays a whole game with it."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from imaplib import IMAP4
from pathlib import Path
from types import SimpleNamespace

import pytest

from pbem.cli import mail
from pbem.mail.imap import Mailbox
from pbem.runs.serving import Service
from tests.cli.test_timer import user  # noqa: F401
from tests.club import Club, order_text, pbem
from tests.runs.mailing import seat_flags
from tests.runs.test_moderating import mail as written
from tests.servers import SPAM


@contextmanager
def watching(monkeypatch):
    """Watch in a thread, and give what it has said."""
    said, stop, files = [], threading.Event(), mail._files

    def files_until_stopped(paths):
        if stop.is_set():
            raise KeyboardInterrupt
        return files(paths)

    def run():
        with pytest.raises(KeyboardInterrupt), closing(mail.keep_watch([Path()], None)) as results:
            said.extend(results)

    monkeypatch.setattr(mail, "_files", files_until_stopped)
    monkeypatch.setattr(mail, "_TICK", 0.05)
    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        yield said
    finally:
        stop.set()
        thread.join()


def until(condition):
    give_up = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)


def letters(office, count):
    until(lambda: len(office.smtpd.messages) >= count)
    office.collect()


@pytest.fixture
def waits(monkeypatch):
    """The pause of each wait. One that begins with no changed file is the watch at rest."""
    pauses, wait = [], mail._wait

    def noted(offices, paths, files, pause):
        if files == mail._files(paths):
            pauses.append(pause)
        wait(offices, paths, files, pause)

    monkeypatch.setattr(mail, "_wait", noted)
    return pauses


@pytest.mark.parametrize("has_idle", [True, False])
def test_a_reply_wakes_it(office, monkeypatch, waits, has_idle):
    office.new()
    if not has_idle:
        monkeypatch.setattr(Mailbox, "idle", lambda box: None)
    logins = office.dovecot.logins()
    with watching(monkeypatch):
        until(lambda: waits)
        office.order("ana", power=13)
        letters(office, 4)
    assert list(office.fresh) == ["ana"]
    assert office.dovecot.logins() == logins + 2  # its own, and the delivery


def test_it_finds_a_reply_that_is_filed_as_spam(office, monkeypatch, waits):
    office.new().dovecot.recreate(office.account.user, SPAM)
    with watching(monkeypatch):
        until(lambda: waits)
        office.dovecot.deliver(office.account.user, office.reply("ana", "power: 13"), folder=SPAM)
        letters(office, 4)
    assert list(office.fresh) == ["ana"]


def test_mail_that_cannot_be_marked_read_is_filed_once(office, monkeypatch, waits):
    def refuse_store(client, command, *arguments, uid=IMAP4.uid):
        return ("NO", [b"read-only"]) if command == "STORE" else uid(client, command, *arguments)

    office.new().order("ana", power=13)
    monkeypatch.setattr(IMAP4, "uid", refuse_store)
    monkeypatch.setattr(mail, "_backed_off", lambda failures: 0)
    with watching(monkeypatch) as said:
        until(lambda: mail._LONGEST_PAUSE in waits)
    assert len(list(office.club.orders.glob("done/*"))) == 1
    assert ["stays unread" in line for result in said for line in result.trouble] == [True]


def test_it_holds_no_lock_and_finds_files_and_new_games(office, monkeypatch, waits):
    office.new()
    with watching(monkeypatch):
        until(lambda: waits)
        pbem("resolve", "game.yaml")
        office.club.drop(order_text("ana", 3, {"power": 13}))
        letters(office, 4)
        Club(office.club.folder, "cup.yaml").new(*seat_flags(dan="plain", eva="plain"))
        letters(office, 6)
    assert sorted(office.fresh) == ["dan", "eva"]


def test_it_wakes_for_a_deadline(office, monkeypatch, waits):
    office.new("--option", "deadline=24h").bid(ana=13, ben=9)
    office.wait(hours=23, minutes=59, seconds=59)
    office.run()
    sent = len(office.smtpd.messages)
    with watching(monkeypatch):
        until(lambda: waits)
        office.wait(seconds=1)
        letters(office, sent + 1)
    assert waits[0] == 1
    assert office.fresh["cy"].reminds


@pytest.mark.long
def test_it_backs_off_tells_of_trouble_once_and_outlives_both_servers(office, monkeypatch, waits):
    office.new()
    with watching(monkeypatch) as said:
        until(lambda: waits)
        with office.dovecot.down(), office.smtpd.down():
            until(lambda: 4 in waits)
        office.order("ana", power=13)
        letters(office, 4)
    assert waits[:4] == [300, 1, 2, 4]
    assert len([line for result in said for line in result.trouble]) == 1


@pytest.mark.parametrize(("slept", "ended"), [(0, 285), (3600, 3601)])
def test_with_for_it_ends_before_the_next_tick_or_on_waking(office, monkeypatch, slept, ended):
    """The clock moves only while the watch listens."""
    office.new().order("ana", power=13)
    spells = []
    monkeypatch.setattr(mail, "time", SimpleNamespace(time=lambda: sum(spells)))
    monkeypatch.setattr(mail, "_listen", lambda *given: spells.append(given[-1] + slept))
    pbem("mail", "--watch", "--for", "5m", ".")
    assert sum(spells) == ended
    office.collect()
    assert list(office.fresh) == ["ana"]


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for cron is a shell script")
def test_a_timers_watch_ends_when_the_timer_is_removed(office, monkeypatch, user):  # noqa: F811
    """Or it would referee beside the machine to which the club has moved."""
    office.new()
    pbem("mail", "--setup", "--secret-command", "password-manager")
    pbem("timer", "install", "--system", "cron")
    spells, listen = [], mail._listen

    def remove(*given):
        spells.append(given[-1])
        if len(spells) == 1:
            pbem("timer", "remove")
        return listen(*given)

    monkeypatch.setattr(mail, "_listen", remove)
    pbem("mail", "--watch", "--for", "8s", ".")
    assert len(spells) == 1


def test_a_watch_knows_a_new_moderator_at_once(office):
    office.new()
    with closing(Service([Path()], None)) as service:
        list(service.run())
        pbem("set", "moderator=me@example.org")
        office.post(written("me@example.org", "status", ""))
        list(service.run())
    assert office.smtpd.messages[-1].recipient == "me@example.org"


def test_with_for_it_ends_with_the_status_of_its_last_run(office):
    office.smtpd.refuse_login = True
    office.club.new(*seat_flags(ana="plain", ben="plain"))
    assert "SMTP" in pbem("mail", "--watch", "--for", "1s", ".", status=4).err


@pytest.mark.skipif(os.name == "nt", reason="no signal reaches one process alone")
def test_ctrl_c_ends_it_cleanly(office):
    office.new().order("ana", power=13)
    command = [sys.executable, "-m", "pbem", "mail", "--watch", "."]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert any("sent to ana" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == ("", 130)
