"""`pbem timer`, with stand-ins for the schedulers' programs: no test touches the real ones."""

import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.club import pbem
from tests.runs.mailing import server_flags
from tests.servers import PASSWORD

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")

OWN_LINES = b"MAILTO=me\n# caf\xe9\n0 3 * * * backup\n"
PROGRAMS = {
    "crontab": """
        [ -e ~/refuse ] && { echo "you are not allowed to use this program" >&2; exit 1; }
        [ "$1" = - ] && exec cat > ~/crontab
        cat ~/crontab 2>/dev/null || { echo "no crontab for you" >&2; exit 1; }""",
    "systemctl": """case $2 in
        show-environment) [ -e ~/has-systemd ] && echo LANG=C.UTF-8;;
        enable) [ -e ~/.config/systemd/user/$4 ] && touch ~/running;;
        disable) rm ~/running;;
        is-active) [ -e ~/running ];;
        esac""",
    "launchctl": """case $1 in
        bootstrap) rm ~/unloading 2>/dev/null && exit 5
            [ -e "$3" ] && [ ! -e ~/running ] && touch ~/running;;
        bootout) mv ~/running ~/unloading;;
        print) [ -e ~/running ];;
        esac""",
    "password-manager": f"echo {PASSWORD}",
}


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """The home folder, in which the stand-ins keep their state."""
    home, programs = tmp_path / "user", tmp_path / "bin"
    for folder in (home, programs):
        folder.mkdir()
    for name, script in PROGRAMS.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (programs / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    return home


@pytest.fixture
def hosted(club, account):
    """A game with an invitation to send. Its password comes from a program on this PATH alone."""
    pbem("mail", "--setup", *server_flags(account), "--secret-command", "password-manager")
    club.new("--plain", "ana=ana@example.org", "--plain", "ben")
    return club


def test_cron_gets_one_line_and_the_users_own_lines_stay(hosted, user, smtpd):
    (user / "crontab").write_bytes(OWN_LINES)
    pbem("timer", "status", "--system", "cron", status=4)
    pbem("timer", "install", "--system", "cron")
    assert [sent.recipient for sent in smtpd.messages] == ["ana@example.org"]
    pbem("timer", "install", "--system", "cron", "--every", "15m")
    line = pbem("timer", "--print", "--system", "cron", "--every", "15m").out
    assert (user / "crontab").read_bytes() == OWN_LINES + line.encode()
    assert "15 minutes" in pbem("timer", "status").said
    pbem("timer", "remove")
    assert (user / "crontab").read_bytes() == OWN_LINES


@pytest.mark.parametrize(
    ("system", "endings"), [("systemd", [".service", ".timer"]), ("launchd", [".plist"])]
)
def test_another_scheduler_takes_over_from_cron_and_is_removed_whole(hosted, user, system, endings):
    (user / "has-systemd").touch()
    pbem("timer", "install", "--system", "cron")
    pbem("timer", "install", "--system", system)
    assert (user / "crontab").read_bytes() == b""
    assert sorted(path.suffix for path in user.rglob("pbem-*")) == endings
    pbem("timer", "status")
    pbem("timer", "remove")
    assert [*user.rglob("pbem-*"), *user.glob("running")] == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have one scheduler")
def test_systemd_is_used_where_it_runs_and_else_cron(club, user):
    assert pbem("timer", "--print").out.startswith("*/5 * * * * ")
    (user / "has-systemd").touch()
    assert "OnCalendar=*:0/5" in pbem("timer", "--print").out


def test_a_password_that_only_this_shell_has_installs_nothing(office, user):
    office.club.new()
    pbem("mail", "--check")
    assert "PBEM_MAIL_PASSWORD" in pbem("timer", "install", "--system", "cron", status=4).err
    assert list(user.iterdir()) == []


def test_status_says_when_mail_is_overdue_and_why(hosted, smtpd, monkeypatch):
    pbem("timer", "install", "--system", "cron")
    monkeypatch.setenv("PBEM_NOW", (datetime.now(UTC) + timedelta(hours=1)).isoformat())
    smtpd.refuse_login = True
    assert "SMTP server" in pbem("timer", "status", status=4).err


def test_a_crontab_that_cannot_be_read_is_not_taken_for_an_empty_one(club, user):
    (user / "refuse").touch()
    assert "not allowed" in pbem("timer", "remove", "--system", "cron", status=3).err


def test_the_timer_of_a_folder_that_is_gone_can_be_removed(club, user):
    (user / "crontab").write_text(
        pbem("timer", "install", "gone", "--print", "--system", "cron").out
    )
    pbem("timer", "status", "gone", "--system", "cron", status=4)
    pbem("timer", "remove", "gone", "--system", "cron")
    assert (user / "crontab").read_bytes() == b""
    assert not Path("gone").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        ["install"],
        ["install", "nowhere"],
        ["start"],
        ["--print", "--every", "7m"],
        ["--print", "--system", "at"],
        ["install", "--print", "two\nlines"],
        ["remove", "--print"],
    ],
)
def test_a_wrong_call_changes_nothing(club, user, arguments):
    pbem("timer", *arguments, status=2)
    assert [*user.iterdir(), *club.folder.iterdir()] == []


def test_launchd_is_asked_again_while_it_unloads_the_timer_that_is_replaced(hosted, user):
    for _ in range(2):
        pbem("timer", "install", "--system", "launchd")
    assert (user / "running").exists()
