"""One game, open for a run: its lock, key, settings, private state and referee."""

import json
import re
from collections import ChainMap
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from pbem.engine import Block, Json, listing
from pbem.engine.errors import Unfinished, Unusable
from pbem.engine.language import ENGLISH
from pbem.games import bots
from pbem.mail.account import Account
from pbem.mail.failures import SettingsError
from pbem.orders.marks import PASSWORD_LENGTH, LetterMark
from pbem.record.game import Game
from pbem.referee.referee import Referee
from pbem.runs import old_copy
from pbem.runs.archive import commit, update_site
from pbem.runs.clock import now
from pbem.runs.result import Result
from pbem.seals.canonical import SealError, canonical, from_base64, labelled, to_base64
from pbem.seals.keys import Key, encrypt, public_key
from pbem.storage import journal
from pbem.storage.files import locked
from pbem.storage.folder import (
    MODERATOR,
    Folder,
    Settings,
    account_path,
    folder_settings,
    lock_path,
    new_address,
    old_address,
    read_settings,
    shown_name,
)
from pbem.storage.gamefile import Malformed, read_game_file
from pbem.storage.keyring import find_key

if TYPE_CHECKING:
    from pbem.reports.media.layout import Piece

_TO_PASS_ON = (".md", ".txt", ".eml")
_PADDING = 512
REPLIES_A_DAY = 20


class Alert(NamedTuple):
    """A letter to the moderator, who may play, so it shows no secret. A `cause` gets only one.

    It has buttons for the cures of its `seats`. A `mark` makes it a proposal, and with `reply_to`
    it passes on someone's words.
    """

    cause: str
    text: str
    command: str = ""
    seats: Sequence[str] = ()
    body: Sequence["Piece"] = ()
    mark: LetterMark | None = None
    reply_to: str = ""


class Desk:
    """`text` is the game file as it was read, and is empty for a game not yet written."""

    def __init__(self, path: Path, game: Game, text: str, key: Key) -> None:
        self.folder = Folder(path, game.name)
        self.game = game
        self.text = text
        self.key = key
        self.now = now()
        self.notes: list[str] = []
        self.warnings: list[str] = []
        # Failures that came after the game was saved.
        self.trouble: list[str] = []
        self.site_trouble: list[str] = []
        # `pbem mail` pushes to the page's host only once all its letters have gone.
        self.pushes = True
        # The letters that the moderator gets once the run is saved.
        self.alerts: list[Alert] = []
        self.leavers: dict[str, str] = {}  # the language of each who is seen off
        self._passwords: dict[tuple[str, str, int], str] = {}

    @cached_property
    def referee(self) -> Referee:
        try:
            return Referee(self.game, self.key, self.now, bots.answer)
        except SealError:
            fault = f"{self.folder.game_path}: an order under `held` cannot be opened."
            raise Malformed([fault]) from None

    @cached_property
    def own_settings(self) -> Settings:
        return self.folder.settings()

    @cached_property
    def settings(self) -> Settings:
        """The game's own, and else the folder's. A change goes to the game's own."""
        own = cast("dict[str, Any]", self.own_settings)
        return cast("Settings", ChainMap(own, folder_settings(self.folder.root)))

    @cached_property
    def state(self) -> dict[str, Any]:
        return self.folder.state()

    @cached_property
    def account(self) -> Account | None:
        return read_account(self.folder.root)

    @property
    def file_name(self) -> str:
        """The game file's name, as it is typed in a command."""
        name = self.folder.game_path.name
        return f'"{name}"' if " " in name else name

    def hide_passwords(self, text: str) -> str:
        passwords = [*map(self.password, self.game.seats), *self.codes().values()]
        return re.sub("(?i)" + "|".join(passwords), "...", text)

    def addresses(self) -> dict[str, str]:
        given = self.settings["addresses"]
        return {name: given[name] for name in self.game.seats if name in given}

    def language_of(self, player: str) -> str:
        return self.settings["languages"].get(player, self.settings.get("language", ENGLISH))

    def speaking(self, player: str) -> AbstractContextManager[None]:
        """Within this, all is said in the player's language."""
        return self.game.rule_set.speaking(self.language_of(player))

    def address_of(self, addressee: str) -> str | None:
        """The address of a seat, of `MODERATOR`, or of a seat's `new_address` or `old_address`."""
        if addressee == MODERATOR:
            return self.settings.get("moderator")
        others: dict[str, str] = self.state.get("left", {}) | self._moving()
        return self.addresses().get(addressee) or others.get(addressee)

    def see_off(self, player: str) -> None:
        """Owe a last letter to whoever has this seat, before their settings go."""
        if address := self.addresses().get(player):
            self.state.setdefault("left", {})[old_address(player)] = address
            self.leavers[player] = self.language_of(player)

    def _moving(self) -> dict[str, str]:
        """Addresses that players have asked for. They lapse with the seat's password."""
        asked = self.state.get("moving", {})
        found = ((seat, asked.get(self.holder_of(seat))) for seat in self.game.seats)
        return {new_address(seat): address for seat, address in found if address}

    def note_move(self, player: str, address: str) -> None:
        self.state.setdefault("moving", {})[self.holder_of(player)] = address

    def codes(self) -> dict[str, str]:
        """What stands in place of a password in the letters to each addressee who is no seat."""
        codes = {name: self.password(f"{name} {to}") for name, to in self._moving().items()}
        return codes | ({MODERATOR: self.password(MODERATOR)} if self.address_of(MODERATOR) else {})

    def count_reply(self, name: str) -> int:
        """Count one of today's replies to mail that changed nothing, which may be a robot's."""
        today, replies = self.now.date().isoformat(), self.state["replies"]
        day, count = replies.get(name, (today, 0))
        count = count + 1 if day == today else 1
        replies[name] = today, count
        if count == REPLIES_A_DAY:
            who = shown_name(name)
            self.notes.append(f"{who} has had {count} replies today, which is the limit.")
        return int(count)

    def alerted(self) -> list[str]:
        """Keyed hashes of the causes that the moderator has been mailed about."""
        with suppress(OSError, ValueError, TypeError):
            return list(json.loads(self.folder.private("alerts.json").read_bytes()))
        return []

    def password(self, player: str) -> str:
        about = self.game.id, player, self.referee.replay.index.replaced.get(player, 0)
        if about not in self._passwords:
            self._passwords[about] = self.key.tag("password", about, PASSWORD_LENGTH)
        return self._passwords[about]

    def holder_of(self, seat: str) -> str:
        """The private state's name for whoever has the seat's present password."""
        return self.tag("player", self.password(seat))

    def tag(self, label: str, data: Json) -> str:
        """A keyed hash: from a plain one, an order as short as `power: 13` could be guessed."""
        return self.key.tag(label, [self.game.id, data], 12)

    def has_dealt_with(self, mail: str) -> bool:
        """pbem 1.0.0 kept all such keyed hashes under `mails`, which is emptied on first use."""
        private = self.state["mails"], self.state.get("answered", ())
        return self.referee.knew(mail) or any(mail in each for each in private)

    def lock_away(self, data: Json) -> str:
        """For the private state, where a moderator who plays must not come upon a secret."""
        own, context = public_key(self.key.public).receiving, labelled("state", self.game.id)
        return to_base64(encrypt(own, canonical(data), context, _PADDING))

    def unlock(self, box: str) -> Json:
        """Raises `SealError` if it was locked away under another moderator's key."""
        return json.loads(self.key.decrypt(from_base64(box), labelled("state", self.game.id)))

    def result(self, blocks: list[Block], complaints: Sequence[str] = ()) -> Result:
        failures = [*self.trouble, *self.site_trouble]
        trouble = (*complaints, *self.warnings, *failures)
        return Result(blocks, trouble, Unfinished.status if failures else 0)

    def check_age(self, *, dry: bool = False) -> None:
        self.warnings += old_copy.guard(self.folder, self.game, self.text, dry=dry)

    def catch_up(self) -> None:
        """Finish an interrupted run before a new one begins, so that each keeps its own commit."""
        if chores := journal.recover(self.folder, self.game.data["signature"]):
            self.notes.append("An earlier run was interrupted after it saved; it is now finished.")
            # That run may have printed nothing, so say what it left to be passed on.
            left = [str(p) for p, raw in chores.files.items() if raw and p.suffix in _TO_PASS_ON]
            if left:
                self.notes.append(f"It wrote {listing(left)}.")
            self.notes += [f"It refused {reason}" for _, reason in chores.moves if reason]
        self.archive()

    def archive(self) -> None:
        if self.settings["git"] and (self.state["commit"] or self.state.get("push")):
            self.trouble = commit(self.folder, self.game, self.state, push=self.settings["push"])
            cause = f"git {self.state.get('git_fails_since')}"
            self.alerts += [Alert(cause, each, "git status\ngit push") for each in self.trouble]
        site = self.settings.get("publish")
        self.site_trouble = update_site(self.folder, self.game, self.state, site)
        cause = f"site {site} {self.state.get('published')}"
        command = f"pbem resolve {self.file_name}"
        self.alerts += [Alert(cause, each, command) for each in self.site_trouble]


def moderator_key(game: Game, path: Path, given: Path | None) -> Key:
    if_lost = "If it is gone for good, `pbem new NEW.yaml --continue GAME` carries the game on."
    return find_key(game.data["moderator"], path, given, "The moderator's", if_lost)


def require_file(path: Path) -> Path:
    """The path of the game file itself, should it be behind a link."""
    if not path.is_file():
        found = "this is a folder or a device" if path.exists() else "no such file"
        raise Unusable(f"{path}: {found}. Check the name and the folder; the game comes first.")
    return path.resolve() if path.is_symlink() else path


@contextmanager
def lock_game(path: Path) -> Iterator[Path]:
    """Hold the game's lock, and give the path of the file itself."""
    # Before the lock, which would make private/ beside a name that is only mistyped.
    path = require_file(path)
    with locked(lock_path(path)):
        yield path


@contextmanager
def open_desk(path: Path, key: Path | None, *, dry: bool = False) -> Iterator[Desk]:
    """A dry desk takes no lock and finishes nothing, as it may not write."""
    with ExitStack() as stack:
        path = path if dry else stack.enter_context(lock_game(path))
        file = read_game_file(path)
        game = file.intact()
        desk = Desk(path, game, file.text, moderator_key(game, path, key))
        desk.check_age(dry=dry)
        if not dry:
            desk.catch_up()
        yield desk


def read_account(folder: Path) -> Account | None:
    path = account_path(folder)
    if not path.exists():
        return None
    data, line = read_settings(path)
    try:
        return Account.from_data({key: value for key, value in data.items() if key != "format"})
    except SettingsError as error:
        raise Unusable(f"{path}, line {line((error.key,))}: {error}.") from None
