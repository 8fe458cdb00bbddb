"""Games played by mail, as fixtures: `table` has no server, and `office` has real ones."""

import re
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from html import unescape
from urllib.parse import unquote

import pytest

from tests.club import TABLE, order_text, pbem
from tests.mail.clients import gmail
from tests.servers import PASSWORD

# A Friday, two days before Europe's clocks go forward.
START = datetime(2026, 3, 27, 12, tzinfo=UTC)


def blanks_in(text):
    """The keys that a letter, a note or a report asks to have filled in."""
    one = re.findall(r"Reply with `([\w-]+):` and your answer", " ".join(text.split()))
    one = one or re.findall(r"Reply with just `([\w-]+)` or", " ".join(text.split()))
    return one or re.findall(r"(?m)^([\w-]+): ?$", text)


def _says(words):
    return property(lambda letter: words in letter.said.lower())


class Letter:
    """A message as its player sees it. `said` is its text with the wrapping undone.

    Only this class and tests/reports/golden/ know how a letter is worded.
    """

    has_guide = _says("how to play")
    tells_of_a_repeat = _says("had this already")
    tells_of_a_dropped_choice = _says("can no longer be played")
    tells_of_a_stand_in = _says("a stand-in has answered for you")
    tells_of_a_fallback = _says("your fallback stands in")
    warns_of_a_stand_in = _says("a stand-in answers after")
    tells_of_an_open_proposal = _says("a proposal is still open")
    tells_of_a_struck_board = _says("since been taken back")
    tells_of_an_undo = _says("taken back.")
    tells_of_a_new_moderator = _says("has a new moderator")
    is_the_last_today = _says("until tomorrow")

    def __init__(self, raw):
        self.raw = raw
        self.message = message_from_bytes(raw, policy=policy.default)
        self.to, self.subject = str(self.message["To"]), str(self.message["Subject"])
        self.player = self.to.partition("@")[0]
        tag = re.match(r"\[\S+ (\w+)\]", self.subject)
        self.password = tag and tag[1]
        self.text = self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")
        self.html = self.message.get_body(("html",)).get_content()
        self.said = " ".join(self.text.split())
        self.opening = " ".join(self.text.partition("\n\n")[0].split())

    @property
    def refuses(self):
        return "Order refused" in self.subject

    @property
    def proposes(self):
        return "Did you mean this?" in self.subject

    @property
    def step(self):
        """The step of the board that it is about."""
        return int(re.search(r"\(#\d+\.(\d+)", self.subject)[1])

    @property
    def asks(self):
        """Whether it says that the game waits for its reader."""
        return bool(re.search(r"(?i)\bplease \w|you have yet to", self.opening)) or (
            "You have yet to" in self.said
        )

    @property
    def reminds(self):
        return "Reminder" in self.subject

    @property
    def ends_the_game(self):
        return "Game over" in self.subject

    @property
    def asks_for(self):
        """The keys of the lines to fill in, `join` or `open`; empty if nothing is due."""
        for command in ("join", "open"):
            if f"pbem {command} game.yaml --as {self.player}" in self.text:
                return [command]
        return blanks_in(self.text)

    @property
    def deadline(self):
        """The last time that the opening gives."""
        return re.findall(r"\w{3} \d+ \w{3} \d{4}, \d\d:\d\d \w+", self.opening)[-1]

    @property
    def held_powers(self):
        """The power cards that it lists as held for round 3, as they were written."""
        return re.findall(r"Held in secret: Round 3, power ([\d, ]*\d)", self.said)

    @property
    def read_powers(self):
        """Likewise, whether they are held or not."""
        return re.findall(r"Round 3, power ([\d, ]*\d)", self.said)

    @property
    def bids_told(self):
        told = re.search(r"Power cards: (.*?)\.", self.said)
        return {p: int(n) for p, n in re.findall(r"(\w+) (\d+)", told[1])} if told else {}

    @property
    def turns_told(self):
        return re.findall(r"\b(ana|ben|cy) takes ", self.said)

    @property
    def board(self):
        """The picture that the HTML shows, or None."""
        shown = [f"<{name}>" for name in re.findall(r'src="cid:(.*?)"', self.html)]
        return next(
            (p.get_content() for p in self.message.walk() if p["Content-ID"] in shown), None
        )

    @property
    def has_board(self):
        return self.board is not None

    @property
    def game_file(self):
        parts = (p for p in self.message.walk() if p.get_filename() == "game.yaml")
        return next((part.get_content() for part in parts), None)

    @property
    def buttons(self):
        """By label, the subject and text of the mail that each button opens."""
        links = re.findall(
            r'<a href="mailto:.*?\?subject=(.*?)&amp;body=(.*?)".*?>(.*?)</a>', self.html
        )
        return {
            unescape(label): (unquote(subject), unquote(body)) for subject, body, label in links
        }


def server_flags(account):
    """What `pbem mail --setup` needs for this account."""
    return [word for key, value in account.to_data().items() for word in (f"--{key}", str(value))]


def seat_flags(**seats):
    pairs = ((f"--{kind}", f"{name}={name}@example.org") for name, kind in seats.items())
    return [word for pair in pairs for word in pair]


class Table:
    """The moderator saves each mail into orders/, and sends what is in outbox/ by hand."""

    def __init__(self, club, monkeypatch):
        self.club = club
        self.last = {}  # each player's newest letter
        self.fresh = {}  # the letters of the last run
        self._monkeypatch = monkeypatch
        self.now = START
        self.wait()

    def wait(self, **span):
        self.now += timedelta(**span)
        self._monkeypatch.setenv("PBEM_NOW", self.now.isoformat())

    def new(self, *flags, position=TABLE, **seats):
        seats = seats or dict.fromkeys(("ana", "ben", "cy"), "plain")
        self.club.new(*seat_flags(**seats), *flags, position=position, join=False)
        self.collect()
        return self

    def reply(self, player, text, client=gmail, **headers):
        return client(self.last[player].raw, text, **headers)

    def with_buttons(self):
        """Give the referee an address, without which a letter has none."""
        servers = "--imap-host", "imap.example.org", "--smtp-host", "smtp.example.org"
        pbem("mail", "--setup", self.club.folder, "--address", "games@example.org", *servers)
        return self

    def answer(self, player, text, status=None, **headers):
        """Reply to the newest letter, and give the one that comes back."""
        self.post(self.reply(player, text, **headers))
        self.run(status=status)
        return self.fresh[player]

    def tapped(self, letter, label, line_break="\r\n", sender=None):
        """The mail that a letter's button opens."""
        mail = EmailMessage()
        mail["From"] = sender or letter.to
        ((mail["Subject"], text),) = (to for name, to in letter.buttons.items() if label in name)
        mail.set_content(text.replace("\r\n", line_break))
        return mail.as_bytes()

    def press(self, player, label, line_break="\r\n"):
        self.post(self.tapped(self.last[player], label, line_break))
        self.run()
        return self.fresh[player]

    def order(self, player, client=gmail, **lines):
        """Send the player's reply, sealed with the game file that they got if they have a key."""
        game = self.club.game
        text = order_text(player, game.position["round"], lines)
        if "key" in game.seats[player]:
            draft = self.club.folder.parent / "draft.yaml"
            draft.write_text(text, encoding="utf-8")
            text = self.at_home(player, "seal", draft).out
        self.post(self.reply(player, text, client))

    def at_home(self, player, command, *arguments):
        copy = self.club.folder.parent / "attached.yaml"
        copy.write_bytes(self.last[player].game_file)
        return pbem(command, copy, *arguments, "--key", self.club.key(player))

    def join(self, player, client=gmail):
        self.post(self.reply(player, self.at_home(player, "join", "--as", player).out, client))

    def post(self, *mails):
        for raw in mails:
            self.wait(seconds=1)
            self.club.drop(f"Received: by mx; {self.now:%d %b %Y %X %z}\r\n".encode() + raw)

    def run(self, status=0):
        ran = self.club.resolve(status=status)
        self.collect()
        return ran

    def refusals(self):
        """Run `resolve`, which must refuse something, and give why."""
        found = self.club.resolve("--json", status=1).refusals
        self.collect()
        return found

    def collect(self):
        paths = sorted(self.club.folder.glob("outbox/*.eml"))
        self._receive([path.read_bytes() for path in paths])
        for path in paths:
            path.unlink()

    def _receive(self, mails):
        letters = [Letter(raw) for raw in mails]
        self.fresh = {letter.player: letter for letter in letters}
        assert len(self.fresh) == len(letters), "a player got two messages from one run"
        self.last |= self.fresh

    def bid(self, **cards):
        for player, card in cards.items():
            self.order(player, power=card)
        return self.run()

    @property
    def entries(self):
        return [entry["type"] for entry in self.club.game.record]

    @property
    def awaited(self):
        return [player for player, _ in self.club.waiting]

    @property
    def powers(self):
        """The power cards that the record shows as asked for."""
        moves = (entry for entry in self.club.game.record if entry["type"] == "move")
        return {a["player"]: a["value"] for e in moves for a in e["answers"] if a["key"] == "power"}


class Office(Table):
    """Everything goes through Dovecot and SMTP, with nothing but `pbem mail`."""

    def __init__(self, club, monkeypatch, account, dovecot, smtpd):
        super().__init__(club, monkeypatch)
        self.account, self.dovecot, self.smtpd = account, dovecot, smtpd
        self._read = len(smtpd.messages)
        monkeypatch.setenv("PBEM_MAIL_PASSWORD", PASSWORD)
        pbem("mail", "--setup", club.folder, *server_flags(account))

    def new(self, *flags, **seats):
        super().new(*flags, **seats).run()
        return self

    def post(self, *mails):
        self.dovecot.deliver(self.account.user, *mails, arrived=self.now)

    def run(self, *others, status=0):
        self._read = len(self.smtpd.messages)
        ran = pbem("mail", self.club.path, *others, status=status)
        if not others:
            self.collect()
        return ran

    def collect(self):
        sent, self._read = self.smtpd.messages[self._read :], len(self.smtpd.messages)
        assert all(Letter(each.raw).to == each.recipient for each in sent)
        self._receive([each.raw for each in sent])

    @property
    def unread(self):
        return [uid for uid, flags in self.dovecot.flags(self.account.user).items() if not flags]

    @property
    def queued(self):
        return sorted(self.club.folder.glob("outbox/*.eml"))


@pytest.fixture
def quick(monkeypatch):
    """Drawing the board and waiting for the disk are most of the time that a run takes."""
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    monkeypatch.setattr("pbem.reports.media.png.to_png", lambda picture: b"\x89PNG")


@pytest.fixture
def table(club, monkeypatch, quick):
    return Table(club, monkeypatch)


@pytest.fixture
def office(club, monkeypatch, quick, account, dovecot, smtpd):
    return Office(club, monkeypatch, account, dovecot, smtpd)
