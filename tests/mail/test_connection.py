"""Faults that IMAP and SMTP share, caused by small scripted servers."""

import select
import socket
import threading
import time
from contextlib import contextmanager, suppress
from datetime import date

import pytest

from pbem.mail.account import Account, Server
from pbem.mail.failures import MailError, Withheld
from pbem.mail.imap import Header, Mailbox
from pbem.mail.smtp import Sender
from tests.servers import HOST, PASSWORD, free_ports

both = pytest.mark.parametrize("client", [Mailbox, Sender])
either_way = pytest.mark.parametrize("security", ["tls", "starttls"])


@pytest.fixture
def scripted(authority):
    """Serve one connection with `script(socket)`, and give an account that points at it."""

    @contextmanager
    def serve(script, security="tls"):
        def run():
            with suppress(OSError), listener.accept()[0] as line:
                listener.close()
                if security != "tls":
                    return script(line)
                with authority.server_context().wrap_socket(line, server_side=True) as secure:
                    return script(secure)

        with socket.create_server((HOST, 0)) as listener:
            listener.settimeout(10)
            thread = threading.Thread(target=run, daemon=True)
            thread.start()
            server = Server(HOST, listener.getsockname()[1], security)
            yield Account("a@example.org", "a", server, server, ca_file=str(authority.ca_file))
            thread.join()

    return serve


def answering(greeting, answers, heard=None):
    """A script that answers each line by its first known word; TAG is IMAP's tag."""

    def script(line):
        line.sendall(greeting)
        with line.makefile("rb") as commands:
            for command in commands:
                if heard is not None:
                    heard.append(command)
                words = command.upper().split()
                answer = next((answers[word] for word in words if word in answers), None)
                if answer is None:
                    return
                line.sendall(answer.replace(b"TAG", words[0]))

    return script


IMAP = {
    b"CAPABILITY": b"* CAPABILITY IMAP4rev1\r\nTAG OK done\r\n",
    b"LOGIN": b"TAG OK in\r\n",
    b"SELECT": b"* 1 EXISTS\r\n* OK [UIDVALIDITY 7] v\r\nTAG OK open\r\n",
    b"SEARCH": b"* SEARCH 5\r\nTAG OK found\r\n",
}


def failure(client, account, secret=PASSWORD):
    with pytest.raises(MailError) as error, client(account, secret):
        pass
    return str(error.value)


@both
@either_way
def test_a_certificate_from_an_unknown_authority_is_refused(
    account, dovecot, smtpd, client, security
):
    imap, smtp = getattr(dovecot, security), getattr(smtpd, security)
    text = failure(client, account._replace(imap=imap, smtp=smtp, ca_file=None))
    assert "certificate" in text
    assert "ca-file" in text
    assert smtpd.logins == []


@both
def test_a_certificate_for_another_name_is_refused(account, client):
    imap, smtp = (each._replace(host="localhost") for each in (account.imap, account.smtp))
    assert "mismatch" in failure(client, account._replace(imap=imap, smtp=smtp))


@both
def test_a_server_that_is_down_or_a_missing_ca_file_is_explained(client, tmp_path):
    server = Server(HOST, *free_ports(1), "tls")
    account = Account("a@example.org", "a", server, server)
    assert "not taking connections" in failure(client, account)
    assert "ca-file" in failure(client, account._replace(ca_file=str(tmp_path / "ca.pem")))


@both
@pytest.mark.parametrize("slow_to_connect", [False, True])
def test_a_server_that_drips_bytes_meets_the_time_limit(
    scripted, client, slow_to_connect, monkeypatch
):
    def late(*arguments, connect=socket.create_connection, **options):
        time.sleep(0.3 * slow_to_connect)
        return connect(*arguments, **options)

    def drip(line):
        while True:
            line.sendall(b"2")
            time.sleep(0.02)

    monkeypatch.setattr("socket.create_connection", late)
    with scripted(drip) as account:
        assert "did not answer within" in failure(client, account._replace(timeout=0.2))


@both
@either_way
def test_a_server_that_hangs_up_is_explained(scripted, client, security):
    with scripted(lambda line: None, security) as account:
        assert "dropped the line" in failure(client, account)


@pytest.mark.parametrize(
    ("client", "greeting", "answers"),
    [
        (Mailbox, b"* OK hi\r\n", IMAP),
        (Sender, b"220 hi\r\n", {b"EHLO": b"250-a\r\n250 AUTH PLAIN\r\n"}),
    ],
)
def test_no_login_is_sent_where_starttls_is_missing(scripted, client, greeting, answers):
    heard = []
    with scripted(answering(greeting, answers, heard), "starttls") as account:
        assert "STARTTLS" in failure(client, account)
    assert len(heard) == 1


def test_a_servers_words_lose_secrets_addresses_and_control_codes(scripted):
    refusal = {b"LOGIN": b"TAG NO \x1b[2J hunter2 is wrong for <ana@example.org>\r\n"}
    with scripted(answering(b"* OK hi\r\n", IMAP | refusal)) as account:
        assert "([2J ... is wrong for (address))" in failure(Mailbox, account, "hunter2")


def test_a_line_dropped_in_mid_fetch_gives_no_half_mail(scripted):
    def script(line):
        answering(b"* OK hi\r\n", IMAP)(line)
        line.sendall(b"* 1 FETCH (UID 5 BODY[] {500}\r\nSubject: half")

    with (
        scripted(script) as account,
        Mailbox(account, "secret") as box,
        pytest.raises(MailError) as error,
    ):
        box.fetch(5)
    assert not isinstance(error.value, Withheld)


@pytest.mark.parametrize(
    "answer",
    [
        b"TAG OK done\r\n",
        b"* 1 FETCH (UID 5)\r\nTAG OK done\r\n",
        b"* 1 FETCH (UID 5 BODY[]<0> NIL)\r\nTAG OK done\r\n",
        b'* 1 FETCH (UID 5 BODY[]<0> "")\r\nTAG OK done\r\n',
        b"* 1 FETCH (UID 5 BODY[]<0> {0}\r\n)\r\nTAG OK done\r\n",
        b"TAG NO [UNAVAILABLE] try later\r\n",
        b"TAG BAD server error\r\n",
    ],
)
def test_a_mail_that_is_listed_but_not_given_is_withheld(scripted, answer):
    script = answering(b"* OK hi\r\n", IMAP | {b"FETCH": answer})
    with scripted(script) as account, Mailbox(account, "secret") as box:
        assert list(box.headers(box.uids_after(0))) == [Header(5, None)]
        with pytest.raises(Withheld):
            box.fetch(5)


def test_an_empty_folder_may_refuse_a_search_and_a_server_may_lack_idle(scripted):
    empty = {b"SELECT": b"* 0 EXISTS\r\nTAG OK open\r\n", b"SEARCH": b"TAG NO empty\r\n"}
    script = answering(b"* OK hi\r\n", IMAP | empty)
    with scripted(script) as account, Mailbox(account, "secret") as box:
        assert (box.uids_after(0), box.first_uid_since(date(2026, 1, 1))) == ([], 1)
        assert box.idle() is None


@pytest.mark.parametrize(
    ("client", "command", "answer", "advice"),
    [
        (Mailbox, b"SELECT", b"TAG BAD User is authenticated but not connected.", "IMAP is off"),
        (
            Sender,
            b"AUTH",
            b"535 5.7.139 SmtpClientAuthentication is disabled for the Mailbox.",
            "Authenticated SMTP",
        ),
    ],
)
def test_outlooks_refusals_blame_no_password_or_folder(scripted, client, command, answer, advice):
    greeting = b"* OK hi\r\n" if client is Mailbox else b"220 hi\r\n"
    answers = IMAP | {b"EHLO": b"250-a\r\n250 AUTH PLAIN\r\n", command: answer + b"\r\n"}
    with scripted(answering(greeting, answers)) as account:
        text = failure(client, account, "secret")
    assert advice in text
    assert "Check" not in text


def test_fetched_items_may_follow_the_text_or_be_volunteered(scripted):
    fetched = (
        b"* 1 FETCH (UID 4 FLAGS ())\r\n* 2 FETCH (BODY[HEADER.FIELDS (SUBJECT)] {12}\r\n"
        b'Subject: x\r\n UID 5 RFC822.SIZE 9 INTERNALDATE " 2-Mar-2026 07:00:00 -0500")\r\n'
        b"TAG OK done\r\n"
    )
    script = answering(b"* OK hi\r\n", IMAP | {b"FETCH": fetched})
    with scripted(script) as account, Mailbox(account, "secret") as box:
        (header,) = box.headers(box.uids_after(0))
    assert (*header[:3], header.arrived.isoformat()) == (5, "x", 9, "2026-03-02T12:00:00+00:00")


@pytest.mark.parametrize(
    ("address", "answer", "advice"),
    [
        ("a@example.org", b"[UNAVAILABLE] Temporary authentication failure.", "busy"),
        ("a@gmail.com", b"[ALERT] Too many simultaneous connections. (Failure)", "busy"),
        ("a@gmx.de", b"authentication failed", "Allow IMAP"),
    ],
)
def test_a_refused_login_is_not_always_the_passwords_fault(scripted, address, answer, advice):
    script = answering(b"* OK hi\r\n", IMAP | {b"LOGIN": b"TAG NO " + answer + b"\r\n"})
    with scripted(script) as account:
        text = failure(Mailbox, account._replace(address=address), "secret")
    assert advice in text
    assert "app password" not in text


@pytest.mark.parametrize(("count", "wakes"), [(1, False), (2, True)])
def test_lines_before_idles_go_ahead_keep_the_line_and_new_mail_wakes(scripted, count, wakes):
    answers = IMAP | {
        b"CAPABILITY": b"* CAPABILITY IMAP4rev1 IDLE\r\nTAG OK done\r\n",
        b"IDLE": b"* %d EXISTS\r\n* 0 RECENT\r\n+ idling\r\n" % count,
        b"DONE": b"idle OK done\r\n",
    }
    with scripted(answering(b"* OK hi\r\n", answers)) as account, Mailbox(account, "secret") as box:
        assert bool(select.select([box.idle()], [], [], 10 if wakes else 0)[0]) == wakes
        box.end_idle()
        assert box.uids_after(0) == [5]


def test_a_read_only_folder_is_read(scripted):
    opened = IMAP[b"SELECT"].replace(b"OK open", b"OK [READ-ONLY] open")
    answers = IMAP | {b"SELECT": opened, b"EXAMINE": opened, b"STORE": b"TAG NO read-only\r\n"}
    with scripted(answering(b"* OK hi\r\n", answers)) as account, Mailbox(account, "secret") as box:
        with pytest.raises(MailError, match="refused to mark"):
            box.mark_read([5])
        assert box.uids_after(0) == [5]


@pytest.mark.parametrize(
    ("listed", "folder"),
    [
        (rb'(\HasNoChildren \Junk) "/" "[Gmail]/Spam"', "[Gmail]/Spam"),
        (rb"(\junk) NIL Bulk", "Bulk"),
        (b'(\\Junk) "." {17}\r\n&BCEEPwQwBDw- &- ', "Спам & "),
        (rb'(\Trash) "/" "\\Junk"', None),
    ],
)
def test_the_spam_folder_is_known_by_its_mark(scripted, listed, folder):
    answer = b'* LIST () "/" INBOX\r\n* LIST ' + listed + b"\r\nTAG OK done\r\n"
    script = answering(b"* OK hi\r\n", IMAP | {b"LIST": answer})
    with scripted(script) as account, Mailbox(account, "secret") as box:
        assert box.spam_folder() == folder
