"""Real mail servers on loopback, as pytest fixtures: `authority`, `dovecot`, `smtpd`, `account`.

A test takes `account` (a fresh mailbox), logs in with PASSWORD, and looks at `dovecot` and `smtpd`.
"""

import asyncio
import base64
import imaplib
import ipaddress
import itertools
import os
import shutil
import socket
import ssl
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import pytest
from aiosmtpd.smtp import SMTP, AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from pbem.mail.account import Account, Server

HOST = "127.0.0.1"
PASSWORD = "contraseña-del-rey"  # also the XOAUTH2 token
SPAM = '"Courrier ind&AOk-sirable"'  # the `\Junk` folder, once `Dovecot.recreate` has made it
_numbers = itertools.count(1)


def require(program):
    """The program's path. Without it the test is skipped, or fails under CI=true."""
    path = shutil.which(program) or shutil.which(program, path="/usr/sbin:/usr/local/sbin")
    if path is None:
        missing(f"{program} is not installed")
    return path


def missing(what):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(what)


class Authority:
    """A throwaway CA, and its certificate for 127.0.0.1."""

    def __init__(self, folder):
        self.ca_file, self.cert_file, self.key_file = (
            folder / name for name in ("ca.pem", "cert.pem", "key.pem")
        )
        self._key, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
        signing = x509.KeyUsage(*[False] * 5, True, True, False, False)
        self._issue(self.ca_file, "Test CA", self._key, x509.BasicConstraints(True, 0), signing)
        names = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(HOST))])
        self._issue(self.cert_file, "Test server", key, names)
        pkcs8, clear = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        self.key_file.write_bytes(key.private_bytes(serialization.Encoding.PEM, pkcs8, clear))

    def _issue(self, path, name, key, *extensions):
        now = datetime.now(UTC)
        builder = x509.CertificateBuilder(
            issuer_name=x509.Name.from_rfc4514_string("CN=Test CA"),
            subject_name=x509.Name.from_rfc4514_string(f"CN={name}"),
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=now - timedelta(days=1),
            not_valid_after=now + timedelta(days=7),
        )
        for extension in extensions:
            builder = builder.add_extension(extension, critical=True)
        # Python 3.13 checks certificates strictly, and wants these.
        for extension in (
            x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()),
        ):
            builder = builder.add_extension(extension, critical=False)
        certificate = builder.sign(self._key, hashes.SHA256())
        path.write_bytes(certificate.public_bytes(serialization.Encoding.PEM))

    def server_context(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.cert_file, self.key_file)
        return context


def free_ports(count):
    listeners = [socket.create_server((HOST, 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in listeners]
    for each in listeners:
        each.close()
    return ports


class Dovecot:
    """Dovecot 2.3, at `tls` and `starttls`. Any user name logs in with PASSWORD."""

    def __init__(self, authority):
        self._program = require("dovecot")
        self._context = ssl.create_default_context(cafile=authority.ca_file)
        # Not under pytest's folder: Dovecot's users cannot enter it, and socket paths are short.
        self._root = Path(tempfile.mkdtemp(prefix="dovecot-"))
        self._root.chmod(0o755)
        secure, plain = free_ports(2)
        self.tls, self.starttls = Server(HOST, secure, "tls"), Server(HOST, plain, "starttls")
        (self._root / "dovecot.conf").write_text(self._configure(authority), encoding="utf-8")
        self._start()

    def _start(self):
        program, plain = self._program, self.starttls.port
        config, log = self._root / "dovecot.conf", self._root / "log"
        with log.open("ab") as output:
            self._process = subprocess.Popen([program, "-F", "-c", config], stderr=output)
        for _ in range(500):
            with socket.socket() as probe:
                if probe.connect_ex((HOST, plain)) == 0:
                    return
            if self._process.poll() is not None:
                break
            time.sleep(0.02)
        words = log.read_text()
        self.stop()
        pytest.fail(f"Dovecot did not start:\n{words}")

    def _configure(self, authority):
        import grp
        import pwd

        root = os.getuid() == 0  # Dovecot will not serve mail as root
        owner = pwd.getpwnam("dovecot") if root else pwd.getpwuid(os.getuid())
        (self._root / "mail").mkdir()
        self._owner = owner.pw_uid, owner.pw_gid
        os.chown(self._root / "mail", *self._owner)
        return f"""
            base_dir = {self._root}/run
            state_dir = {self._root}/state
            log_path = {self._root}/log
            protocols = imap
            listen = {HOST}
            default_internal_user = {owner.pw_name}
            default_internal_group = {grp.getgrgid(owner.pw_gid).gr_name}
            default_login_user = {"dovenull" if root else owner.pw_name}
            first_valid_uid = 1
            ssl_cert = <{authority.cert_file}
            ssl_key = <{authority.key_file}
            auth_mechanisms = plain login xoauth2
            auth_failure_delay = 0
            mail_location = maildir:~/Maildir
            mail_fsync = never
            namespace inbox {{
              inbox = yes
              mailbox "Courrier indésirable" {{
                special_use = \\Junk
              }}
            }}
            passdb {{
              driver = static
              args = password={PASSWORD} nodelay=y
            }}
            userdb {{
              driver = static
              args = uid={owner.pw_uid} gid={owner.pw_gid} home={self._root}/mail/%u
            }}
            service anvil {{
              chroot =
              unix_listener anvil-auth-penalty {{
                mode = 0
              }}
            }}
            service imap-login {{
              chroot =
              service_count = 0
              inet_listener imap {{
                port = {self.starttls.port}
              }}
              inet_listener imaps {{
                port = {self.tls.port}
              }}
            }}
        """

    def stop(self):
        self._process.terminate()
        self._process.wait()
        shutil.rmtree(self._root, ignore_errors=True)

    @contextmanager
    def down(self):
        """Stop it, which hangs up on everyone, and start it again with the same mail."""
        self._process.terminate()
        self._process.wait()
        try:
            yield
        finally:
            self._start()

    def logins(self):
        """How many there have been. Dovecot logs a moment later, hence the pause."""
        time.sleep(0.2)
        return (self._root / "log").read_text().count(" Login: ")

    @contextmanager
    def session(self, user):
        """A logged-in `imaplib` client, for what the methods below do not cover."""
        with imaplib.IMAP4_SSL(HOST, self.tls.port, ssl_context=self._context) as client:
            client.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            client.authenticate("PLAIN", lambda _: f"\0{user}\0{PASSWORD}".encode())
            yield client

    def deliver(self, user, *mails, arrived=None, folder="INBOX"):
        """Add unread mails, in order; `arrived` is an aware datetime, by default now."""
        with self.session(user) as client:
            for raw in mails:
                assert client.append(folder, None, arrived, raw)[0] == "OK"

    def preload(self, user, count, arrived=datetime(2020, 1, 1, tzinfo=UTC)):
        """Fill a new user's INBOX with old unread mail, by writing its files."""
        home = self._root / "mail" / user
        for folder in (home, home / "Maildir", *(home / "Maildir" / n for n in ("cur", "new"))):
            folder.mkdir()
            os.chown(folder, *self._owner)
        for number in range(count):
            path = home / "Maildir" / "cur" / f"{1_000_000 + number}.old:2,"
            path.write_bytes(b"From: shop@example.org\nSubject: Offer %d\n\nBuy.\n" % number)
            path.chmod(0o644)
            os.utime(path, (arrived.timestamp(),) * 2)
        with self.session(user) as client:
            client.select()  # numbers them, ahead of whatever is delivered next

    def flags(self, user, folder="INBOX"):
        """Each UID's lasting flags, such as {1: {"\\Seen"}, 2: set()}."""
        with self.session(user) as client:
            client.select(folder, readonly=True)
            lines = filter(None, client.uid("FETCH", "1:*", "(FLAGS)")[1])
            return {
                int(line.split()[2]): {f.decode() for f in imaplib.ParseFlags(line)} - {"\\Recent"}
                for line in lines
            }

    def recreate(self, user, folder="INBOX"):
        """Make the folder anew: empty, with another UIDVALIDITY, and UIDs from 1 again."""
        with self.session(user) as client:
            if folder != "INBOX":
                client.delete(folder)
                assert client.create(folder)[0] == "OK"
                return
        # INBOX cannot be deleted by IMAP. The file that counts UIDVALIDITY up stays.
        maildir = self._root / "mail" / user / "Maildir"
        for pattern in ("cur/*", "new/*", "dovecot-uidlist", "dovecot.index*", "dovecot.list*"):
            for path in maildir.glob(pattern):
                path.unlink()


class Sent(NamedTuple):
    sender: str
    recipient: str
    raw: bytes


class Smtpd:
    """aiosmtpd, at `tls` and `starttls`. Set the attributes of `reset` to cause faults."""

    def __init__(self, authority):
        self.reset()
        self._context = authority.server_context()
        self._loop = asyncio.new_event_loop()
        self._listeners = []
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.tls, self.starttls = self._listen("tls"), self._listen("starttls")

    def reset(self):
        self.messages = []  # of Sent
        self.connections = 0
        self.logins = []  # the mechanism of each good login
        self.mechanisms = {"PLAIN", "LOGIN", "XOAUTH2"}
        self.refuse_login = False
        self.refuse_recipients = set()
        self.full_mailboxes = set()
        self.refuse_data = None  # an answer, such as "552 Too large"
        self.refuse_ids = set()  # of Message-IDs, as bytes
        self.drop = None  # "before" or "after" a message is taken; happens once
        self.drop_at = 0  # not until this many messages have been taken

    def _listen(self, security, port=0):
        implicit = security == "tls"

        def connection():
            self.connections += 1
            return SMTP(
                self,
                hostname="test",
                loop=self._loop,
                tls_context=None if implicit else self._context,
                auth_require_tls=not implicit,  # aiosmtpd does not notice implicit TLS
                authenticator=lambda _server, _session, _envelope, mechanism, login: self._check(
                    mechanism, login.password
                ),
                auth_exclude_mechanism={"PLAIN", "LOGIN", "XOAUTH2"} - self.mechanisms,
            )

        context = self._context if implicit else None
        opening = self._loop.create_server(connection, HOST, port, ssl=context)
        self._listeners.append(asyncio.run_coroutine_threadsafe(opening, self._loop).result())
        return Server(HOST, self._listeners[-1].sockets[0].getsockname()[1], security)

    @contextmanager
    def down(self):
        """Stop it, and start it again on the same ports."""
        self._hang_up()
        try:
            yield
        finally:
            for server in (self.tls, self.starttls):
                self._listen(server.security, server.port)

    def _hang_up(self):
        async def finish():
            while self._listeners:
                self._listeners.pop().close()
            others = asyncio.all_tasks() - {asyncio.current_task()}
            for task in others:
                task.cancel()
            await asyncio.gather(*others, return_exceptions=True)

        asyncio.run_coroutine_threadsafe(finish(), self._loop).result()

    def stop(self):
        self._hang_up()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _check(self, mechanism, password):
        good = password == PASSWORD.encode() and not self.refuse_login
        if good:
            self.logins.append(mechanism)
        return AuthResult(success=good, handled=False)

    async def auth_XOAUTH2(self, server, arguments):
        user, bearer, *rest = base64.b64decode(arguments[1]).split(b"\1")
        assert (user[:5], bearer[:12], rest) == (b"user=", b"auth=Bearer ", [b"", b""])
        result = self._check("XOAUTH2", bearer[12:])
        if not result.success:
            await server.challenge_auth('{"status":"401"}')
        return result

    async def handle_RCPT(self, server, session, envelope, address, options):
        if not session.authenticated:
            return "530 5.7.0 Authentication required"
        if address in self.refuse_recipients:
            return f"550 5.1.1 <{address}>: no such user"
        if address in self.full_mailboxes:
            return "452 4.2.2 Mailbox full"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.refuse_data:
            return self.refuse_data
        if any(b"\nMessage-ID: " + each in envelope.original_content for each in self.refuse_ids):
            return "554 5.7.1 Looks like spam"
        drop = self.drop if len(self.messages) >= self.drop_at else None
        if drop != "before":
            (recipient,) = envelope.rcpt_tos
            self.messages.append(Sent(envelope.mail_from, recipient, envelope.original_content))
        if drop:
            self.drop = None
            server.transport.abort()
        return "250 OK"


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("authority"))


@pytest.fixture(scope="session")
def dovecot(authority):
    server = Dovecot(authority)
    yield server
    server.stop()


@pytest.fixture(scope="session")
def running_smtpd(authority):
    server = Smtpd(authority)
    yield server
    server.stop()


@pytest.fixture
def smtpd(running_smtpd):
    """The SMTP server, with no messages and no faults."""
    running_smtpd.reset()
    return running_smtpd


@pytest.fixture
def account(authority, dovecot, smtpd, tmp_path, monkeypatch):
    """An account with an empty mailbox of its own."""
    # Reading the system's certificates is most of the time that a connection takes.
    (tmp_path / "no-authorities.pem").touch()
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "no-authorities.pem"))
    address = f"referee{next(_numbers)}@example.org"
    return Account(address, address, dovecot.tls, smtpd.starttls, ca_file=str(authority.ca_file))
