"""`pbem mail --setup` and `--check`."""

import io
import shlex
import sys

import pytest

from pbem.mail.account import Server
from pbem.runs.desk import read_account
from tests.club import pbem
from tests.servers import PASSWORD


def test_a_known_provider_needs_only_the_address(club):
    said = pbem("mail", "--setup", "--address", "games@gmail.com").said
    assert read_account(club.folder)[2:4] == (
        Server("imap.gmail.com", 993, "tls"),
        Server("smtp.gmail.com", 465, "tls"),
    )
    assert "app password" in said
    pbem("mail", "--setup", "--smtp-security", "starttls")
    assert read_account(club.folder).smtp == Server("smtp.gmail.com", 587, "starttls")
    pbem("mail", "--setup", "--address", "games@outlook.com")
    account = read_account(club.folder)
    assert (account.imap.host, account.auth) == ("outlook.office365.com", "xoauth2")


def test_what_is_not_given_is_asked(club, monkeypatch):
    answers = "games@example.org\nimap.example.org\nsmtp.example.org:587\nme@example.org\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(answers))
    pbem("mail", "--setup")
    assert read_account(club.folder)[2:4] == (
        Server("imap.example.org", 993, "tls"),
        Server("smtp.example.org", 587, "starttls"),
    )
    assert "moderator me@example.org" in pbem("set").said
    pbem("mail", "--setup", "--moderator", "new@example.org")
    assert "moderator new@example.org" in pbem("set").said


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--setup"], "--address: give"),
        (["--setup", "--address", "games@example.org"], "--imap-host: give"),
        (["--setup", "--address", "games@gmail.com", "--moderator", "me"], "mail address"),
        ([".", "--for", "5m"], "goes with --watch"),
        ([".", "--watch", "--for", "soon"], "like 30s"),
        (["--check"], "pbem mail --setup"),
        (["game.yaml"], "pbem mail --setup"),
        (["game.yaml", "--user", "x"], "go with --setup"),
        ([], "Name the game files"),
    ],
)
def test_a_wrong_call_says_what_is_missing(club, monkeypatch, arguments, told):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    club.new()
    assert told in pbem("mail", *arguments, status=2).said
    assert read_account(club.folder) is None


def test_check_tests_both_logins_and_sends_nothing(office):
    office.club.new("--plain", "ana=ana@example.org", "--plain", "ben")
    assert pbem("mail", "--check").said.count("logged in") == 2
    office.smtpd.refuse_login = True
    ran = pbem("mail", "--check", "game.yaml", status=4)
    assert "IMAP: logged in" in ran.out
    assert "SMTP server" in ran.err
    assert (office.smtpd.messages, len(office.queued)) == ([], 1)
    assert not any(PASSWORD.encode() in content for content in office.club.files().values())


def test_a_token_may_come_from_a_command(office, monkeypatch):
    monkeypatch.delenv("PBEM_MAIL_PASSWORD")
    command = shlex.join([sys.executable, "-X", "utf8", "-c", f"print({PASSWORD!a})"])
    pbem("mail", "--setup", "--auth", "xoauth2", "--secret-command", command)
    office.new()
    assert (office.smtpd.logins, len(office.fresh)) == (["XOAUTH2"], 3)


def test_a_typed_password_is_kept_for_its_owner_alone_and_for_that_mailbox(office, monkeypatch):
    monkeypatch.delenv("PBEM_MAIL_PASSWORD")
    for typed in ("mistyped", PASSWORD, ""):
        monkeypatch.setattr("pbem.cli.mail_setup._ask_unseen", lambda question, typed=typed: typed)
        assert PASSWORD not in pbem("mail", "--setup").said
    assert pbem("mail", "--check").said.count("logged in") == 2
    [kept] = [path for path, raw in office.club.files().items() if PASSWORD.encode() in raw]
    assert kept.as_posix() == "private/password"
    assert kept.stat().st_mode & 0o077 == 0
    kept.unlink()
    assert str(kept) in pbem("mail", "--check", status=4).err
    pbem("mail", "--setup", "--address", "games@gmail.com")
    assert read_account(office.club.folder).secret_file is None
