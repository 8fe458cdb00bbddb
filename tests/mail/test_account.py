import sys

import pytest

from pbem.mail.account import Account, Server, is_address, provider_for, secret
from pbem.mail.failures import MailError, SettingsError

LEAST = {"address": "me@example.org", "imap-host": "in.test", "smtp-host": "out.test"}


def test_settings_are_filled_in_and_survive_a_round_trip():
    account = Account.from_data(LEAST | {"smtp_port": "587", "ca-file": "ca.pem"})
    servers = Server("in.test", 993, "tls"), Server("out.test", 587, "starttls")
    assert account == Account("me@example.org", "me@example.org", *servers, ca_file="ca.pem")
    assert Account.from_data(account.to_data()) == account


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("address", "me"),
        ("imap-host", "in.test:993"),
        ("imap-port", 70000),
        ("smtp-security", "none"),
        ("timeout", True),
        ("folder", "a\nb"),
        ("user", ["a"]),
        ("password", "hunter2!"),
        ("secret-env", "hunter2!"),
        ("colour", "red"),
    ],
)
def test_a_wrong_setting_is_named_but_not_repeated(key, value):
    with pytest.raises(SettingsError) as error:
        Account.from_data(LEAST | {key: value})
    assert error.value.key == key
    assert "hunter2" not in str(error.value)


def python(code):
    return Account.from_data(LEAST | {"secret-command": f'"{sys.executable}" -Sc "{code}"'})


def test_the_secret_comes_from_the_command_or_else_the_environment(monkeypatch):
    monkeypatch.setenv("PBEM_MAIL_PASSWORD", "usual")
    monkeypatch.delenv("OTHER", raising=False)
    assert secret(Account.from_data(LEAST)) == "usual"
    assert secret(python("print('$HOME'); print('notes')")) == "$HOME"
    with pytest.raises(MailError, match="OTHER"):
        secret(Account.from_data(LEAST | {"secret-env": "OTHER"}))


@pytest.mark.parametrize(
    ("account", "cause"),
    [
        (python("print('hunter2'); raise SystemExit('hunter2')"), "status 1"),
        (python("pass"), "printed nothing"),
        (python("import time; time.sleep(60)")._replace(timeout=0.1), "did not finish"),
        (python("")._replace(secret_command="no-such-program hunter2"), "A timer's PATH is not"),
    ],
)
def test_a_failed_command_is_explained_without_its_words(account, cause):
    with pytest.raises(MailError, match=cause) as error:
        secret(account)
    assert "hunter2" not in str(error.value)


def test_providers_are_known_by_their_whole_domain():
    assert provider_for("a@GMail.com").name == "Gmail"
    assert provider_for("a@hotmail.co.uk").auth == "xoauth2"
    assert provider_for("a@gmail.com.example.org") is None


def test_an_address_is_one_bare_address():
    assert is_address("o'neil+games@mail.example.org")
    wrong = "a@", "a@gmail", "a b@c.org", "a@b.org\n", "<a@b.org>", "a@b.org,c@d.org", "a..b@c.org"
    assert not any(map(is_address, wrong))
