"""Beginning a game: its name, its players' names, and the first entry of its record."""

import os
import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime
from typing import cast

from pbem.engine import Position, Rules, fold, listing, words
from pbem.engine.errors import WrongCall
from pbem.orders.keys import NO_MOVE
from pbem.orders.shared_words import WORDS, in_language
from pbem.record import times
from pbem.record.entries import NewEntry, entry_hash
from pbem.record.game import Game, GameData
from pbem.record.options import BLIND_FORMAT, Options, format_for
from pbem.record.replay import Replay, public_state
from pbem.record.seats import Seat, is_moderators, is_plain
from pbem.seals import draws
from pbem.seals.keys import Key

LONGEST_NAME = 16
NO_PLAIN_SEAT = "A blind game has no plain seat, since the moderator can read a plain order."
_YAML_WORDS = ("yes", "no", "on", "off", "true", "false", "null", "none", "all")
_GAME_NAME = re.compile(r"[^\W_][\w-]{0,59}")


def check_seats(rule_set: type[Rules], seats: Sequence[Seat]) -> None:
    counts = rule_set.player_counts
    if len(seats) not in counts:
        raise WrongCall(
            f"{rule_set.id} is for {counts[0]} to {counts[-1]} players, not {len(seats)}. "
            "Give each a seat with --player, --plain, --me or --bot."
        )
    if sum(is_moderators(seat) for seat in seats) > 1:
        raise WrongCall("Only one seat can be the moderator's. Use --plain for the others.")
    names = [seat["name"] for seat in seats]
    for place, name in enumerate(names):
        check_name(rule_set, name, names[:place] + names[place + 1 :])


def check_name(rule_set: type[Rules], name: str, others: Sequence[str]) -> None:
    if fault := _name_fault(rule_set, name, others):
        raise WrongCall(f"A player cannot be called {name!r}: {fault}. Choose another name.")


def check_blindness(rules: Rules, seats: Sequence[Seat], options: Options) -> None:
    """Raise `WrongCall` if the options ask for a blind game, and this cannot be one."""
    if format_for(options) != BLIND_FORMAT:
        return
    if not rules.blind_keys:
        raise WrongCall(
            f"With these options, {rules.title} has no secret choices that are revealed together. "
            "Leave out blind=on."
        )
    if plain := [seat["name"] for seat in seats if is_plain(seat)]:
        raise WrongCall(f"{NO_PLAIN_SEAT} Seat {listing(plain)} with --player.")


def _name_fault(rule_set: type[Rules], name: str, others: Sequence[str]) -> str | None:
    parts = name.split("-")
    letters = all(
        part and all(unicodedata.category(char)[0] in "LM" or char in "0123456789" for char in part)
        for part in parts
    )
    if not letters or not all(part[0].isalpha() for part in parts) or len(name) > LONGEST_NAME:
        return (
            f"a name is up to {LONGEST_NAME} letters, digits and hyphens, and begins with a letter"
        )
    players = set(map(fold, others))
    if fold(name) in players:
        return "it reads the same as another player's"
    # A name would outrank a translated key, and so spoil the forms of that language.
    keys = [key for known in rule_set.translated_keys.values() for key in known.values()]
    keys += [in_language(key, code) for code in WORDS for key in NO_MOVE]
    taken = {fold(word) for word in (*rule_set.reserved, *keys, *_YAML_WORDS, *others)}
    if fold(name) in taken or (len(parts) > 1 and words(name)[0] in taken - players):
        return "in an order it could be read as something else"
    if len(parts) > 1 and taken.issuperset(words(name)):
        return "in an order it could be read as two names"
    return None


def game_name(text: str) -> str:
    """A name that is safe in a file name, a subject line and a git tag."""
    name = re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", text)).strip("-_")
    if not _GAME_NAME.fullmatch(name):
        raise WrongCall(
            "A game's name is 1 to 60 letters, digits and hyphens. Give one with --name."
        )
    return name


def new_chain(key: Key, nonce: str | None = None) -> draws.Chain:
    nonce = nonce or os.urandom(16).hex()
    return {"nonce": nonce, "end": draws.link(key, nonce, 0)}


def begin(
    rules: Rules,
    name: str,
    seats: Sequence[Seat],
    options: Options,
    *,
    key: Key,
    now: datetime,
    position: Position | None = None,
    nonce: str | None = None,
) -> Game:
    """A game whose record has its first entry alone. A `Referee` takes it from there."""
    first: NewEntry = {
        "step": 0,
        "type": "new",
        "format": format_for(options),
        "name": name,
        "rules": rules.id,
        "options": dict(options),
        "components": rules.components,
        "players": list(seats),
        "position": position or {},
        "moderator": key.public,
        "chain": new_chain(key, nonce),
        "time": times.to_text(now),
        "revision": rules.revision,
    }
    if rules.components is None:
        del first["components"]
    if not position:
        del first["position"]
    first["hash"] = entry_hash(first, None)
    replay = Replay(type(rules), first)
    state = {**public_state(replay), "position": replay.position}
    data = cast(GameData, {**state, "waiting": [], "held": [], "inputs": [], "record": [first]})
    return Game(data, type(rules)).signed_by(key)
