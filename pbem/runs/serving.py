"""Serving games by mail: one fetch for each mailbox, then each game's run, one game at a time."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

from pbem.engine.errors import PbemError, Unfinished, WrongCall
from pbem.mail.account import Account, secret
from pbem.mail.failures import MailError, Refused
from pbem.mail.imap import Mailbox
from pbem.mail.smtp import Sender
from pbem.record import times
from pbem.referee import deadlines
from pbem.runs import hosting
from pbem.runs.clock import now
from pbem.runs.desk import Desk, open_desk, read_account
from pbem.runs.fetching import Bookmarks, Fetch, Share, bookmarks, fetched_for, spool
from pbem.runs.inbox.contents import Contents
from pbem.runs.inbox.files import read_file
from pbem.runs.inbox.routing import Addressing
from pbem.runs.mail_health import Health, mail_health
from pbem.runs.post.nudges import next_due
from pbem.runs.resolve import resolve_inbox
from pbem.runs.result import Result
from pbem.runs.roster import Listed, find_games
from pbem.runs.sending import send
from pbem.storage.files import cause, stamp
from pbem.storage.folder import addressee, settings_path
from pbem.storage.inbox import scan

_NEXT_RUN = "Nothing is lost, and the next run tries again."


class Office:
    """One mailbox's connections during a run: each is made when first needed, and fails once.

    The IMAP connection outlives `end_run`, for `--watch` to wait on and to use again.
    """

    def __init__(self, account: Account) -> None:
        self.account = account
        self.box: Mailbox | None = None
        # Each folder of the last fetch, with its validity and highest UID. The main one is last.
        self.seen: list[tuple[str, int, int]] = []
        self.send_failure: MailError | None = None
        self._secret: str | MailError | None = None
        self._sender: Sender | None = None
        self._imap, self._smtp = ExitStack(), ExitStack()

    def open_box(self) -> Mailbox:
        if self.box:
            with suppress(MailError):
                self.box.open(self.account.folder)
                return self.box
            self.close_box()
        self.box = self._imap.enter_context(Mailbox(self.account, self._password()))
        return self.box

    def has_news(self) -> bool:
        """Whether mail has come since the last fetch. Raises MailError."""
        if self.box is None:
            return False
        for folder, validity, newest in self.seen:
            self.box.open(folder)
            if self.box.validity != validity or self.box.uids_after(newest):
                return True
        return False

    def post(self, raw: bytes, address: str) -> None:
        if self.send_failure:
            raise self.send_failure
        try:
            if self._sender is None:
                self._sender = self._smtp.enter_context(Sender(self.account, self._password()))
            self._sender.send(raw, address)
        except Refused:
            raise
        except MailError as error:
            self.send_failure = error
            raise

    def end_run(self) -> None:
        """The secret is asked for anew by the next, since a token soon expires."""
        self._smtp.close()
        self._secret = self._sender = self.send_failure = None

    def close_box(self) -> None:
        self.box = None
        self._imap.close()

    def _password(self) -> str:
        if self._secret is None:
            try:
                self._secret = secret(self.account)
            except MailError as error:
                self._secret = error
        if isinstance(self._secret, MailError):
            raise self._secret
        return self._secret


class Service:
    """The games at these paths. Between runs it keeps no lock, and of a game only its addressing.

    One game's trouble holds up no other.
    """

    def __init__(self, paths: Sequence[Path], key: Path | None, *, once: bool = False) -> None:
        self._paths, self._key, self._once = paths, key, once
        self.offices: dict[Account, Office] = {}
        self.games: list[Listed] = []
        self.due: datetime | None = None  # when a game next needs a run though no order comes
        self._addressing: dict[Listed, tuple[object, Addressing]] = {}
        self._health: dict[Path, Health] = {}
        # For each game that was run, what it found in orders/ and did not take, by name and age.
        self._unwanted: dict[Listed, dict[str, str]] = {}

    def run(self) -> Iterator[Result]:
        self.games, passed_over, errors = find_games(self._paths)
        self.due, self._unwanted = None, {}
        roots = [path.parent for path in (*(game.path for game in self.games), *passed_over)]
        self._health = {root: mail_health(root) for root in dict.fromkeys(roots)}
        yield from map(failure, errors)
        clubs: dict[Account, dict[Listed, Bookmarks]] = {}
        account_in = cache(read_account)
        for game in self.games:
            try:
                if (account := account_in(game.folder.root)) is None:
                    advice = f"Run `pbem mail --setup {game.path}`."
                    raise WrongCall(f"No server is set up for {game.path}. {advice}")
                own = bookmarks(game.folder.state())
                clubs.setdefault(account, {})[game] = own
            except PbemError as error:
                yield failure(error)
        for account in self.offices.keys() - clubs.keys():
            self.offices.pop(account).close_box()
        for account, marks in clubs.items():
            office = self.offices.setdefault(account, Office(account))
            try:
                yield from self._serve(office, marks)
            finally:
                office.end_run()
        yield from self._mention(passed_over)

    def close(self) -> None:
        for office in self.offices.values():
            office.close_box()

    def _serve(self, office: Office, marks: dict[Listed, Bookmarks]) -> Iterator[Result]:
        by_id = {game.id: game for game in marks}
        fetch, fetch_failure = None, None
        with spool() as file:
            try:
                fetch = Fetch(
                    office.account,
                    office.open_box(),
                    file,
                    {game.id: mark for game, mark in marks.items()},
                    lambda game: self._addressing_of(by_id[game]),
                )
                office.seen = fetch.seen
            except (MailError, OSError) as error:
                office.close_box()
                fetch_failure = error
                yield failure(error)
            # Those who are waiting for an answer get it first.
            for game in sorted(marks, key=lambda game: not (fetch and fetch.has_mail(game.id))):
                yield from self._run_game(game, office, fetch)
        for root, game in {game.folder.root: game for game in marks}.items():
            yield from self._push(game, office)
            self._health[root].note("fetch", fetch_failure, now())
            self._health[root].note("send", office.send_failure, now())

    def _run_game(self, game: Listed, office: Office, fetch: Fetch | None) -> list[Result]:
        results = []
        try:
            with open_desk(game.path, self._key) as desk:
                _ = desk.settings, desk.state  # a fault in them stops the game before it changes
                desk.pushes = False
                try:
                    results += self._resolve(game, desk, fetch)
                except (PbemError, OSError) as error:
                    results.append(failure(error))
                else:
                    if not self._once:
                        self.due = min(filter(None, [self.due, next_due(desk)]), default=None)
                        self._addressing[game] = _stamp(game), Addressing.of(desk)
                results += send(desk, office.post)
        except (PbemError, MailError, OSError) as error:
            results.append(failure(error))
        return results

    def _push(self, game: Listed, office: Office) -> Iterator[Result]:
        """For the whole folder. The game only lends its name to a letter about a failure."""
        try:
            if hosting.owes_a_push(game.folder.root):
                with open_desk(game.path, self._key) as desk:
                    if trouble := hosting.after_letters(desk):
                        yield Result([], tuple(trouble), Unfinished.status)
                        yield from send(desk, office.post)
        except (PbemError, MailError, OSError) as error:
            yield failure(error)

    def _resolve(self, game: Listed, desk: Desk, fetch: Fetch | None) -> list[Result]:
        desk.state["file"] = game.path.name
        share = fetch.deliver(desk) if fetch else None
        excused, results = _unwarned(desk), []
        if fetch and share:
            self._health[game.folder.root].fetched[game.name] = times.to_text(fetch.began)
            excused += [*share.excused, *_in_grace(desk, fetch.began)]
            results += [Result([], (line,), Unfinished.status) for line in share.trouble]
        inbox, passed_over = _read_inbox(desk, share)
        unwanted = self._unwanted[game] = {line: line for line in passed_over}
        for each in (each for each in inbox if each.left_alone):
            line = f"{each.name}: left alone, as {each.left_alone}."
            unwanted[f"{each.name} {each.arrival.modified_ns}"] = line
        # What stays in orders/ is met again by every run, and a timer mails all that is printed.
        inbox = [each for each in inbox if each.mails or each.submissions or not each.left_alone]
        done = resolve_inbox(desk, inbox, [], all_in=bool(share), brief=True, excused=excused)
        return [*results, done]

    def _addressing_of(self, game: Listed) -> Addressing | None:
        """A game that cannot be opened says why when its turn comes."""
        seen, known = self._addressing.get(game, (None, None))
        if seen == _stamp(game):
            return known
        with suppress(PbemError), open_desk(game.path, self._key, dry=True) as desk:
            return Addressing.of(desk) if desk.game.id == game.id else None
        return None

    def _mention(self, passed_over: dict[Path, str]) -> Iterator[Result]:
        """Say once which game files are not served, and what no game takes from orders/."""
        for root, health in self._health.items():
            games = [game for game in self.games if game.folder.root == root]
            topic = " ".join(game.name for game in games)
            here = {path: why for path, why in passed_over.items() if path.parent == root}
            lines = [f"{path}: passed over, as {why}." for path, why in here.items()]
            yield Result([], health.news(f"copies: {topic}", {line: line for line in lines}))
            if games and all(game in self._unwanted for game in games):
                first, *others = (self._unwanted[game] for game in games)
                left = {
                    name: line for name, line in first.items() if all(name in o for o in others)
                }
                yield Result([], health.news(f"orders: {topic}", left))
            health.save(root)


def failure(error: Exception) -> Result:
    if isinstance(error, PbemError):
        return Result([], (str(error),), error.status)
    said = str(error)
    if isinstance(error, OSError):
        said = f"Cannot write {error.filename or 'beside the game'}: {cause(error)}."
    return Result([], (f"{said} {_NEXT_RUN}",), Unfinished.status)


def _stamp(game: Listed) -> object:
    """It changes with any file that the game's addressing comes from."""
    own = map(game.folder.private, ("settings.yaml", "state.json"))
    return [*map(stamp, (game.path, settings_path(game.folder.root), *own))]


def _read_inbox(desk: Desk, share: Share | None) -> tuple[list[Contents], list[str]]:
    """Half a fetch waits for the other half, where an order's correction may be."""
    desk.folder.prepare()
    arrivals, passed_over = scan([desk.folder.orders])
    inbox, shared = [], desk.folder.is_shared()
    for arrival in arrivals:
        owner = fetched_for(arrival.path)
        if owner is None or (share and owner == desk.game.name):
            fetched = share.parsed.pop(arrival.path, None) if share else None
            inbox.append(read_file(desk, arrival, fetched, must_name_game=shared))
            if owner and inbox[-1].mails:
                inbox[-1].left_alone, inbox[-1].fetched = "", True
    return inbox, passed_over


def _unwarned(desk: Desk) -> list[str]:
    """Those whose grace is not up if it is counted from when their messages could be sent."""
    options = desk.game.data["options"]
    if deadlines.setting(options, "missed") != "stand-in":
        return []
    held_up = desk.state.setdefault("held_up", {})
    held_up |= dict.fromkeys(map(addressee, desk.folder.queued()), times.to_text(desk.now))
    grace = times.span(deadlines.setting(options, "grace")) or timedelta(seconds=1)
    return [name for name, time in held_up.items() if desk.now < times.from_text(time) + grace]


def _in_grace(desk: Desk, fetched: datetime) -> list[str]:
    """Those who still had time when the mail was fetched, and may have written since."""
    options, waiting = desk.game.data["options"], desk.game.data["waiting"]
    return [w["player"] for w in waiting if not deadlines.needs_stand_in(options, w, fetched)]
