"""An order: from keyed lines to its choices, and from a file that was handed in to an order."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from pbem.engine import (
    Ambiguous,
    Ask,
    Choice,
    Illegal,
    Json,
    Lexicon,
    OrderError,
    Position,
    Rules,
    Unreadable,
    fold,
    listing,
    words,
)
from pbem.engine.language import joined, later, tr
from pbem.orders.courtesies import is_courtesy
from pbem.orders.keys import HEADING, NO_MOVE, Keys, unnumbered
from pbem.orders.lines import KeyedLine, Scan, Scanner, own_parts, peek
from pbem.orders.notes import NOTES, check_talk, is_well_formed, read_note
from pbem.orders.quoting import separate
from pbem.orders.rows import Row, labelled, unframe
from pbem.orders.shared_words import spellings
from pbem.record.game import Game
from pbem.record.proofs import choice_fits_schema

POLITE, _PREVIEW = spellings("please", "thanks"), spellings("preview")
_MOST_ECHOES, _ECHO_WIDTH = 12, 100
_MOST_TYPED, _TYPED_WIDTH = 60, 1200

# A player's own lines with their numbers, to hand back with a refusal.
Typed = Sequence[tuple[int, str]]


class Order(NamedTuple):
    """`lines` gives the line of each key, and is empty for a sealed order.

    `ignored` has its author's other words, which may be as secret as the order is.
    """

    player: str
    round: int | None
    choices: list[Choice]
    lines: Mapping[str, int] = {}
    ignored: Sequence[str] = ()
    preview: bool = False

    def locate(self, error: OrderError, choice: Choice | None = None) -> OrderError:
        """Give the error the line of its key, or else of the choice that it is about."""
        key = error.key or (choice.key if choice else "")
        if choice and self.round and choice.round > self.round and f"next-{key}" in self.lines:
            key = f"next-{key}"
        own = [line for name, line in self.lines.items() if name not in (*HEADING, *NOTES)]
        error.key = key
        nearest = None if key in HEADING else min(own, default=None)
        error.line = error.line or self.lines.get(key) or nearest
        return error


def read_order(game: Game, text: str, now: datetime, sender: str | None = None) -> Order:
    """The order in a file, which was handed in on purpose and cannot be asked about.

    Raises `OrderError`, also for any other line that could be a part of the order.
    """
    scan = scan_file(game, text, sender)
    keys = Keys.of(game.rules(), *HEADING, *NOTES)
    first = min((line.number for line in scan.lines.values()), default=0)
    loose = [row for row in scan.loose if not is_preview(row)]
    for row in loose if first else ():
        _require_harmless(row, keys, is_title=row.number < first)
    order = to_order(game, scan.lines, now, sender)
    return order._replace(ignored=echoes(row.typed for row in loose), preview=loose != scan.loose)


def scan_file(game: Game, text: str, sender: str | None = None) -> Scan:
    rules, own = game.rules(), own_parts(text, mail=False).own
    names = list(filter(None, [sender or peek(text, "player")]))

    def is_passed_over(line: str) -> bool:
        is_rule = re.fullmatch(r"(```|~~~)\w*|[-=_*.]{3,}|%YAML .*", line)
        return bool(is_rule) or is_courtesy(line, names, rules.seats)

    keys = Keys.of(rules, *HEADING, *NOTES)
    if frame := unframe(own):
        scan = Scanner(keys, running=(*rules.keys, *NOTES)).scan(frame[0])
        return scan._replace(loose=[*scan.loose, *filter(is_preview, frame[1])])
    return Scanner(keys, is_passed_over, running=[rules.turn_key]).scan(own)


def _require_harmless(row: Row, keys: Keys, *, is_title: bool) -> None:
    label, leading = labelled(row.text.removeprefix("- ")), keys.leading(row.text)
    is_a_choice = not is_title and any(keys.game_words(row.text))
    if label and label[1] and (is_a_choice or keys.misspelled(label[0])):
        raise keys.unknown(label[0], row.number)
    if leading and leading[1] and leading[0] not in NO_MOVE and keys.are_game_words(row.text):
        key = keys.written(leading[0])
        reason = tr("This line begins with `{key}`, but has no colon.", key=key)
        legal = tr("Write `{key}:` and then your choice, or put # before a remark.", key=key)
        raise Unreadable(reason, legal, key=leading[0], line=row.number, discreet=True)
    # A title may have any words, unless a key has been run on into it.
    if is_a_choice or keys.split("game", row.text.rstrip(":"))[1:]:
        reason = tr("This line has a number or a word of the game, but does not begin with a key.")
        legal = tr("If it is a part of the order, put it after its key. If not, put # before it.")
        raise Ambiguous(reason, legal, line=row.number, discreet=True)


def is_preview(row: Row) -> bool:
    said = [word for word in words(row.text) if word not in POLITE] if len(row.text) < 30 else []
    return len(said) == 1 and said[0] in _PREVIEW


def asks_for_preview(text: str) -> bool:
    """Whether a file has the line `preview`, whatever the rest. Never raises."""
    return any(map(is_preview, separate(text, mail=False).own))


def echoes(texts: Iterable[str]) -> list[str]:
    """Enough of some words to show them to their author."""
    cut = (t if len(t) <= _ECHO_WIDTH else t[: _ECHO_WIDTH - 3] + "..." for t in texts if t)
    return list(dict.fromkeys(cut))[:_MOST_ECHOES]


def typed(rows: Iterable[Row]) -> Typed:
    found = {row.number: row.typed[:_TYPED_WIDTH] for row in sorted(rows) if row.text}
    return list(found.items())[:_MOST_TYPED]


def is_this_game(game: Game, name: str) -> bool:
    return fold(name) == fold(game.name) or (len(name) >= 8 and game.id.startswith(name.lower()))


def names_another_game(game: Game, text: str) -> bool:
    name = peek(text, "game")
    return name is not None and not is_this_game(game, name)


def to_order(
    game: Game,
    lines: Mapping[str, KeyedLine],
    now: datetime,
    sender: str | None = None,
    *,
    default_round: int | None = None,
    seen: Callable[[], Position] | None = None,
    may_be_empty: bool = False,
) -> Order:
    """The order in these lines, or an `OrderError`. `sender` is the seat whose password it had.

    `seen` gives the position that its author saw, if that is not the present one.
    """
    values = {key: line.value for key, line in lines.items()}
    rules, numbers = game.rules(), {key: line.number for key, line in lines.items()}
    masked = {key: numbers[mask] for key, mask in rules.masked_keys.items() if mask in numbers}
    order = Order("", None, [], masked | numbers)
    try:
        if "game" in values and not is_this_game(game, str(values["game"])):
            legal = tr("This game is {name}.", name=game.name)
            raise Illegal(tr("The order is for another game."), legal, key="game", discreet=True)
        if not may_be_empty and all(key in HEADING for key in values):
            legal = tr("An order is lines of the form `key: value`. Quoted text never counts.")
            reason = tr("There is no order here: no choice is filled in.")
            raise Unreadable(reason, legal, discreet=True)
        player = _player(game, values.get("player"), sender)
        choices = [read_note(key, values[key], now) for key in NOTES if key in values]
        if "say" in values:
            check_talk(rules, game.name, values["say"])
        moves = {key: value for key, value in values.items() if key not in NO_MOVE}
        if not moves:
            return order._replace(player=player, choices=choices)
        round = _round(game, values.get("round", default_round))
        choices = _parse(game, moves, player, round, seen() if seen else game.position) + choices
        return order._replace(player=player, round=round, choices=choices)
    except OrderError as error:
        raise order.locate(error) from None


def preview_refusal() -> OrderError:
    """For `preview` where no letter can answer it: the order must not be played all the same."""
    reason = tr("`preview` works only in a plain reply by mail, and nothing was played.")
    legal = tr("Try the order with `pbem check`, and send it without that line.")
    return Illegal(reason, legal, discreet=True)


def anothers_reply(sender: str, player: str, key: str = "") -> OrderError:
    said = later("This is a reply to {sender}'s message, so it cannot give {player}'s order.")
    reason = tr(said, sender=sender, player=player)
    return Illegal(reason, tr("Reply to a message of your own."), key=key, discreet=True)


def _parse(
    game: Game, moves: Mapping[str, Json], player: str, round: int, seen: Position
) -> list[Choice]:
    rules = game.rules()
    try:
        return rules.parse_at(seen, moves, player, round)
    except OrderError as error:
        key, masks = unnumbered(error.key), rules.masked_keys
        if key in _open_keys(game, player, round) and not error.kept:
            error.discreet = True
        elif key in masks or key in masks.values():
            error.discreet = False
        raise


def _open_keys(game: Game, player: str, round: int) -> tuple[str, ...]:
    """The keys of a move that is due from the player, and would be played in the clear."""
    need, rule_set = game.need(), game.rule_set
    if not isinstance(need, Ask) or need.reveal != "open":
        return ()
    asked = need.questions[0]
    if (asked.player, asked.round) != (player, round):
        return ()
    return (asked.key, *rule_set.numbered_keys) if asked.key == rule_set.turn_key else (asked.key,)


def check_form(rules: Rules, choices: list[Choice]) -> None:
    """Refuse choices that do not fit the schema, as a sealed order may come from any program."""
    distinct = len({(choice.round, choice.key, choice.part) for choice in choices}) == len(choices)
    for choice in choices:
        fits = is_well_formed(choice) if choice.key in NOTES else choice_fits_schema(rules, choice)
        if not (fits and distinct):
            legal = tr("schemas/ describes the choices of {id}.", id=rules.id)
            raise Unreadable(tr("A choice is not in the right form."), legal, discreet=True)


def _player(game: Game, given: Json, sender: str | None) -> str:
    names = tr("The players are {names}.", names=listing(game.seats))
    if given is None and sender is None:
        reason = tr("The order does not say whose it is.")
        legal = tr("Add a line such as `player: {player}`.", player=next(iter(game.seats)))
        raise Unreadable(reason, joined([legal, names]), key="player", discreet=True)
    player = sender if given is None else Lexicon(game.seats).find(str(given))
    if player is None:
        raise Unreadable(tr("Nobody of that name is playing."), names, key="player", discreet=True)
    if sender and sender != player:
        raise anothers_reply(sender, player, key="player")
    return player


def _round(game: Game, given: Json) -> int:
    legal = tr("Write `round: {round}` for the round that is open.", round=game.position["round"])
    if given is None:
        raise Unreadable(tr("The order does not say its round."), legal, key="round", discreet=True)
    number = re.fullmatch(r"([0-9]{1,4})(?:\.0*)?", str(given))
    if not number:
        raise Unreadable(tr("The round is not a number."), legal, key="round", discreet=True)
    return int(number[1])
