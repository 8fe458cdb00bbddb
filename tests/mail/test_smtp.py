import pytest

from pbem.mail.account import Account
from pbem.mail.failures import MailError, Refused
from pbem.mail.smtp import Sender
from tests.servers import PASSWORD, Sent

MAIL = b"Subject: Hello\r\n\r\n.\r\n..dots\r\n"


@pytest.fixture
def account(authority, smtpd):
    """An account that needs no Dovecot."""
    address = "referee@example.org"
    return Account(address, address, None, smtpd.starttls, ca_file=str(authority.ca_file))


@pytest.mark.parametrize("mechanism", ["PLAIN", "LOGIN", "XOAUTH2"])
@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_messages_arrive_unchanged_over_one_connection(account, smtpd, security, mechanism):
    smtpd.mechanisms = {mechanism}
    auth = "xoauth2" if mechanism == "XOAUTH2" else "password"
    recipients = ["ana@example.org", "ben@example.org"]
    with Sender(account._replace(smtp=getattr(smtpd, security), auth=auth), PASSWORD) as out:
        for recipient in recipients:
            out.send(MAIL, recipient)
    assert smtpd.messages == [Sent(account.address, each, MAIL) for each in recipients]
    assert (smtpd.connections, smtpd.logins) == (1, [mechanism])


@pytest.mark.parametrize(("auth", "advice"), [("password", "app password"), ("xoauth2", "token")])
def test_a_refused_login_gets_advice(account, smtpd, auth, advice):
    smtpd.refuse_login = True
    out = Sender(account._replace(auth=auth), PASSWORD)
    with pytest.raises(MailError, match=f"535.*{advice}"), out:
        pass


@pytest.mark.parametrize("recipient", ["ana@example.org", "ana@example.org>\r\nDATA"])
def test_a_refused_recipient_is_not_named_and_the_next_message_goes(account, smtpd, recipient):
    smtpd.refuse_recipients = {"ana@example.org"}
    with Sender(account, PASSWORD) as out:
        with pytest.raises(Refused, match="recipient") as refusal:
            out.send(MAIL, recipient)
        out.send(MAIL, "ben@example.org")
    assert "ana" not in str(refusal.value)
    assert [each.recipient for each in smtpd.messages] == ["ben@example.org"]


@pytest.mark.parametrize(("answer", "permanent"), [("552 Too large", True), ("451 Busy", False)])
def test_a_refused_message_says_whether_to_try_again(account, smtpd, answer, permanent):
    smtpd.refuse_data = answer
    with Sender(account, PASSWORD) as out:
        with pytest.raises(Refused, match=answer) as refusal:
            out.send(MAIL, "ana@example.org")
        smtpd.refuse_data = None
        out.send(MAIL, "ben@example.org")
    assert (refusal.value.permanent, len(smtpd.messages)) == (permanent, 1)


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        ("550 5.4.5 Daily user sending limit exceeded.", "lifts by itself"),
        ("554 5.2.252 SendAsDenied; not allowed to send as another", "--address"),
    ],
)
def test_a_refusal_of_the_account_is_not_held_against_the_message(account, smtpd, answer, advice):
    smtpd.refuse_data = answer
    with pytest.raises(MailError, match=advice) as error, Sender(account, PASSWORD) as out:
        out.send(MAIL, "ana@example.org")
    assert not isinstance(error.value, Refused)


@pytest.mark.parametrize(("when", "taken"), [("before", 0), ("after", 1)])
def test_a_dropped_line_is_no_refusal(account, smtpd, when, taken):
    smtpd.drop = when
    with (
        pytest.raises(MailError, match="dropped the line") as error,
        Sender(account, PASSWORD) as out,
    ):
        out.send(MAIL, "ana@example.org")
    assert not isinstance(error.value, Refused)
    assert len(smtpd.messages) == taken
