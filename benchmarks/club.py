"""What one `pbem mail` costs a club, against Dovecot and aiosmtpd on loopback.

Run it from the checkout, with the test tools and Dovecot installed: python -m benchmarks.club
"""

import base64
import logging
import os
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from random import Random

from benchmarks.measure import Sample, run
from pbem.mail.account import Account
from tests.club import Club, order_text, pbem
from tests.mail.clients import CLIENTS
from tests.runs.mailing import server_flags
from tests.servers import PASSWORD, Authority, Dovecot, Smtpd

GAMES, SEATS, OLD_MAILS, MBOX_MEGABYTES = 50, ("ana", "ben", "cy", "dan", "eva"), 5000, 190
PBEM = str(Path(sys.executable).with_name("pbem"))


class Bench:
    def __init__(self, root: Path, stack: ExitStack) -> None:
        self.root = root
        self.authority = Authority(root)
        self.dovecot = Dovecot(self.authority)
        stack.callback(self.dovecot.stop)
        self.smtpd = Smtpd(self.authority)
        stack.callback(self.smtpd.stop)

    def games(
        self, user: str, count: int, names: Sequence[str] = SEATS, *flags: str, mailed: bool = True
    ) -> list[Club]:
        """New games in one folder, which share the user's mailbox."""
        clubs = [Club(self.root / user, f"game-{number}.yaml") for number in range(count)]
        for number, club in enumerate(clubs):
            seats = (name + f"={name}.{number}@example.org" * mailed for name in names)
            pbem("new", club.path, *(word for seat in seats for word in ("--plain", seat)), *flags)
        both = self.dovecot.tls, self.smtpd.starttls
        account = Account(f"{user}@example.org", user, *both, ca_file=str(self.authority.ca_file))
        pbem("mail", "--setup", self.root / user, *server_flags(account))
        return clubs

    def mail(self, label: str, clubs: list[Club], runs: int = 1) -> dict[str, bytes]:
        """Print the cost of `pbem mail`, and return what it sent, by recipient."""
        self.smtpd.reset()
        logins = self.dovecot.logins()
        command = [PBEM, "mail", *(club.path.name for club in clubs)]
        samples = [run(command, clubs[0].folder) for _ in range(runs)]
        imap = (self.dovecot.logins() - logins) // runs
        counts = f"{imap} IMAP, {self.smtpd.connections} SMTP; sent {len(self.smtpd.messages)}"
        show(label, Sample(*map(statistics.median, zip(*samples, strict=True))), counts)
        return {sent.recipient: sent.raw for sent in self.smtpd.messages}


def show(label: str, sample: Sample, rest: str = "") -> None:
    figures = f"{sample.seconds:6.2f} s {sample.cpu_seconds:6.2f} s CPU {sample.mebibytes:4.0f} MiB"
    print(f"{label:48}{figures}  {rest}", flush=True)


def busy_club(bench: Bench) -> None:
    """Every player bids and corrects the bid, so that every game moves on."""
    clubs = bench.games("club", GAMES)
    invitations = bench.mail(f"{GAMES} games, invitations", clubs)
    clients, replies = cycle(CLIENTS), []
    for low in (1, 6):
        for number in range(GAMES):
            for card, name in enumerate(SEATS, low):
                raw = invitations[f"{name}.{number}@example.org"]
                replies.append(next(clients)(raw, order_text(name, 1, {"power": card})))
    bench.dovecot.deliver("club", *replies)
    sent = bench.mail(f"{GAMES} games, {len(replies)} new messages", clubs)
    assert len(sent) == GAMES * len(SEATS)
    assert all(club.waiting == [(SEATS[-1], "turn")] for club in clubs)
    bench.mail(f"{GAMES} games, nothing new", clubs, runs=3)


def old_mail(bench: Bench) -> None:
    for count in (0, OLD_MAILS):
        user = f"old{count}"
        bench.dovecot.preload(user, count)
        clubs = bench.games(user, 1)
        bench.mail(f"1 game, first run, {count} old mails", clubs)
        bench.mail(f"1 game, nothing new, {count} old mails", clubs, runs=7)


def large_mbox(bench: Bench) -> None:
    """Holiday pictures sent to another game, and one order at the very end."""
    (club,) = bench.games("mbox", 1)
    invitation = next(club.folder.glob("outbox/*.ana.eml")).read_bytes()
    picture = base64.encodebytes(b"\x89PNG" + Random(0).randbytes(70_000))
    other = (
        b"From: ben@example.org\nSubject: Re: [other aaaaaaaaaa]\nContent-Type: image/png\n"
        b"Content-Transfer-Encoding: base64\n\n" + picture
    )
    for card, megabytes in enumerate((MBOX_MEGABYTES // 10, MBOX_MEGABYTES), 1):
        order = CLIENTS[0](invitation, order_text("ana", 1, {"power": card}))
        mails = [other] * (megabytes * 10**6 // len(other)) + [order]
        path = bench.root / "large.mbox"
        with path.open("wb") as stream:
            stream.writelines(b"From x Fri Mar 27 12:00:00 2026\n" + raw + b"\n" for raw in mails)
        before = club.path.read_bytes()
        sample = run([PBEM, "resolve", club.path.name, str(path)], club.folder)
        assert club.path.read_bytes() != before
        show(f"resolve, mbox of {megabytes} MB and {len(mails)} mails", sample)


@contextmanager
def servers() -> Iterator[Bench]:
    logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd warns of its own code
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ.update(PBEM_HOME=str(root / "home"), PBEM_MAIL_PASSWORD=PASSWORD)
        yield Bench(root, stack)


def main() -> None:
    with servers() as bench:
        for part in (old_mail, busy_club, large_mbox):
            part(bench)


if __name__ == "__main__":
    main()
