"""The files beside a game. Each is named after the game, so that several can share a folder."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any, Final, NamedTuple, NotRequired, TypedDict, cast

from pbem.engine.errors import DataPath, Unusable
from pbem.engine.schemas import load_schema, schema_problems
from pbem.storage.files import private_folder, read_text, write_atomically
from pbem.storage.yamlio import TextError, load_yaml

# The settings that `pbem set` changes.
SETTABLE: Final = ("moderator", "greeting", "language", "page", "publish", "site", "download")
# Those that each seat has, and that go with its person.
PERSONAL: Final = ("addresses", "zones", "languages")


class Settings(TypedDict):
    """A game's private settings, as schemas/settings.schema.json describes them."""

    format: int
    addresses: dict[str, str]
    zones: dict[str, str]
    languages: dict[str, str]
    git: bool
    push: bool
    moderator: NotRequired[str]
    greeting: NotRequired[str]
    language: NotRequired[str]
    page: NotRequired[str]
    publish: NotRequired[str]
    site: NotRequired[str]
    download: NotRequired[str]


# The addressee of letters to the moderator. No player's name begins like this.
MODERATOR = "_moderator"


def lock_path(game_path: Path) -> Path:
    return game_path.parent / "private" / f"{game_path.name}.lock"


def account_path(folder: Path) -> Path:
    """The mail servers, which all the games in a folder share."""
    return folder / "private" / "mail.yaml"


def settings_path(folder: Path) -> Path:
    return folder / "private" / "settings.yaml"


def timer_path(folder: Path) -> Path:
    return folder / "private" / "timer.json"


def folder_settings(folder: Path) -> dict[str, str]:
    """What `pbem set` has set for all the games in a folder."""
    found = _checked_settings(settings_path(folder))
    return {key: found[key] for key in SETTABLE if key in found}


def addressee(path: Path) -> str:
    """The player whom a file in the outbox is for, as `Folder.message` names it."""
    return path.stem.rpartition(".")[2]


def new_address(player: str) -> str:
    """The addressee of the letter that asks a player's new address to confirm it."""
    return f"{player}_new"


def old_address(player: str) -> str:
    """The addressee of the last letter to someone whose seat a successor has taken."""
    return f"{player}_old"


def shown_name(addressee: str) -> str:
    if addressee == MODERATOR:
        return "the moderator"
    return re.sub(r"_(new|old)$", r"'s \1 address", addressee)


class Folder(NamedTuple):
    game_path: Path
    name: str

    @property
    def root(self) -> Path:
        return self.game_path.parent

    @property
    def orders(self) -> Path:
        return self.root / "orders"

    @property
    def outbox(self) -> Path:
        return self.root / "outbox"

    def private(self, ending: str) -> Path:
        return self.root / "private" / f"{self.name}.{ending}"

    def report(self, step: int, ending: str) -> Path:
        return self.root / "reports" / f"{self.name}.{step:04}.{ending}"

    def reports(self) -> list[Path]:
        return sorted(self.root.glob(f"reports/{self.name}.[0-9]*.*"))

    def message(self, number: int, player: str, ending: str) -> Path:
        return self.outbox / f"{self.name}.{number:05}.{player}.{ending}"

    def queued(self) -> list[Path]:
        return sorted(self.outbox.glob(f"{self.name}.*.eml"))

    def neighbours(self) -> list[Path]:
        """The last copies of the other games in this folder."""
        own = self.private("backup.yaml")
        return [path for path in self.root.glob("private/*.backup.yaml") if path != own]

    def is_shared(self) -> bool:
        return bool(self.neighbours())

    def prepare(self) -> None:
        for name in ("orders", "outbox", "private"):
            private_folder(self.root / name)
        (self.root / "reports").mkdir(exist_ok=True)
        if (self.root / "keys").is_dir():
            private_folder(self.root / "keys")

    def settings(self) -> Settings:
        """The game's own. Where it has none, those of `folder_settings` hold."""
        unset = Settings(format=1, addresses={}, zones={}, languages={}, git=False, push=False)
        return cast("Settings", {**unset, **_checked_settings(self.private("settings.yaml"))})

    def state(self) -> dict[str, Any]:
        """What the desk remembers between runs. Losing it costs no order."""
        path = self.private("state.json")
        empty: dict[str, Any] = {"letters": 0, "mails": [], "replies": {}, "commit": []}
        with suppress(OSError, ValueError, TypeError):
            state = {**empty, **(json.loads(path.read_bytes()) if path.exists() else {})}
            if all(type(state[name]) is type(value) for name, value in empty.items()):
                return state
        raise Unusable(f"{path} is damaged. Delete it, and run this again.")

    def save_state(self, state: dict[str, Any]) -> None:
        write_atomically(self.private("state.json"), state_bytes(state), private=True)


def state_bytes(state: dict[str, Any]) -> bytes:
    return json.dumps(state, sort_keys=True).encode()


def _checked_settings(path: Path) -> dict[str, Any]:
    settings, line = read_settings(path) if path.exists() else ({}, None)
    if line and (problems := schema_problems(load_schema("settings"), settings)):
        where = f"{path}, line {line(problems[0].path)}"
        raise Unusable(f"{where}: {problems[0].message} Mend the line, and run this again.")
    return settings


def read_settings(path: Path) -> tuple[dict[str, Any], Callable[[DataPath], int]]:
    """A settings file's mapping, and the function that finds a key's line."""
    try:
        document = load_yaml(read_text(path, 1, Unusable))
    except TextError as error:
        raise Unusable(f"{path}, line {error.line or 1}: {error.reason}") from None
    if not isinstance(document.data, dict):
        raise Unusable(f"{path}, line 1: settings are lines of `key: value`. Mend or delete it.")
    if document.data.get("format", 1) != 1:
        raise Unusable(f"{path} was written by a newer pbem. Upgrade yours.")
    return document.data, document.line


def save_settings(path: Path, settings: Mapping[str, object]) -> None:
    write_atomically(path, settings_bytes({"format": 1, **settings}), private=True)


def settings_bytes(settings: Mapping[str, object]) -> bytes:
    from ruamel.yaml import YAML  # slow to import, and seldom needed here

    stream = BytesIO()
    YAML().dump(settings, stream)
    return stream.getvalue()
