from datetime import UTC, date, datetime

import pytest

from pbem.mail.failures import MailError
from pbem.mail.imap import Header, Mailbox
from tests.servers import PASSWORD

MAIL = b"From: Ana <ana@example.org>\r\nSubject: =?utf-8?q?Arag=C3=B3n?=\r\n\r\npower: 13\r\n"
NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)


def uids(box, after=0):
    return [header.uid for header in box.headers(box.uids_after(after))]


@pytest.mark.parametrize("auth", ["password", "xoauth2"])
@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_mail_is_listed_and_fetched_without_being_marked_read(account, dovecot, security, auth):
    dovecot.deliver(account.user, MAIL, arrived=NOON)
    with Mailbox(account._replace(imap=getattr(dovecot, security), auth=auth), PASSWORD) as box:
        assert list(box.headers(box.uids_after(0))) == [
            Header(1, "Aragón", len(MAIL), NOON, "ana@example.org")
        ]
        assert box.fetch(1) == MAIL
    assert dovecot.flags(account.user) == {1: set()}


def test_only_the_named_mail_is_marked_read_and_nothing_is_expunged(account, dovecot):
    dovecot.deliver(account.user, MAIL, MAIL, MAIL)
    with dovecot.session(account.user) as client:
        client.select()
        client.store("3", "+FLAGS", r"(\Deleted)")
    with Mailbox(account, PASSWORD) as box:
        box.mark_read([])
        box.mark_read([2])
    assert dovecot.flags(account.user) == {1: set(), 2: {r"\Seen"}, 3: {r"\Deleted"}}


def test_an_empty_folder_has_nothing_to_list_or_fetch(account):
    with Mailbox(account, PASSWORD) as box:
        assert (uids(box), box.first_uid_since(date(2026, 1, 1)), box.fetch(7)) == ([], 1, b"")


def test_old_mail_is_skipped_and_the_last_is_not_listed_again(account, dovecot):
    dovecot.preload(account.user, 300)
    dovecot.deliver(account.user, MAIL, arrived=NOON)
    with Mailbox(account, PASSWORD) as box:
        assert box.first_uid_since(date(2026, 3, 2)) == 301
        assert box.first_uid_since(date(2026, 4, 1)) == 302
        assert uids(box) == list(range(1, 302))
        assert (uids(box, 300), uids(box, 301)) == ([301], [])


def test_a_bounce_shows_in_the_listing_and_a_mail_needs_no_subject(account, dovecot):
    dovecot.deliver(account.user, b"From: MAILER-DAEMON@example.org\r\n\r\nNo.", b"X: y\r\n\r\nHi")
    with Mailbox(account, PASSWORD) as box:
        assert [(h.subject, h.robot) for h in box.headers(box.uids_after(0))] == [
            ("", "bounce"),
            ("", None),
        ]


@pytest.mark.parametrize("folder", ["INBOX", "Games"])
def test_a_recreated_folder_reuses_uids_under_another_validity(account, dovecot, folder):
    validities = set()
    for _ in range(2):
        dovecot.recreate(account.user, folder)
        dovecot.deliver(account.user, MAIL, folder=folder)
        with Mailbox(account._replace(folder=folder), PASSWORD) as box:
            assert uids(box) == [1]
            validities.add(box.validity)
    assert len(validities) == 2


def test_a_folder_may_have_spaces_and_accents(account, dovecot):
    spelled = '"Entw&APw-rfe &- Z&APw-ge"'
    dovecot.recreate(account.user, spelled)
    dovecot.deliver(account.user, MAIL, folder=spelled)
    with Mailbox(account._replace(folder="Entwürfe & Züge"), PASSWORD) as box:
        assert uids(box) == [1]


def test_a_missing_folder_is_named(account):
    box = Mailbox(account._replace(folder="Nowhere"), PASSWORD)
    with pytest.raises(MailError, match="Nowhere"), box:
        pass


@pytest.mark.parametrize(("auth", "advice"), [("password", "app password"), ("xoauth2", "token")])
def test_a_refused_login_gets_advice(account, auth, advice):
    box = Mailbox(account._replace(auth=auth), "hunter2")
    with pytest.raises(MailError, match=advice), box:
        pass
