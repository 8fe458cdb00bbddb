"""From an order's lines to its choices, and the form that every choice must have."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from pbem.engine import (
    Ask,
    Choice,
    Illegal,
    Json,
    Lexicon,
    OrderError,
    Rules,
    Unreadable,
    fold,
    listing,
)
from pbem.orders import Reading, peek, read_order
from pbem.orders.answers import KeyAnswer, assents
from pbem.orders.keys import HEADING
from pbem.orders.notes import NOTES, is_well_formed, read_note
from pbem.orders.talk import check_talk
from pbem.record.game import Game
from pbem.record.proofs import choice_fits_schema


class NoOrder(Unreadable):
    """A mail that holds no order, and perhaps was meant to hold none. It quotes none of it."""

    @classmethod
    def for_mail(cls, reading: Reading) -> "NoOrder":
        only_quotes = reading.quoted and not reading.ignored
        quotes = " Quoted text never counts, so write above it." if only_quotes else ""
        legal = (
            "To move, reply with your answer and nothing else; `status` gives the lines for "
            "choices that are not yet due. To talk to the table, begin a line with `say:`, and "
            "for the moderator alone with `moderator:`."
        )
        if reading.preview:
            legal = "For a preview, write your move below that word."
        elif assents(" ".join(reading.ignored)):
            legal = (
                "A yes plays nothing. Send the move's own lines, without the word `preview`, or "
                "press the button of the letter that showed them. "
            ) + legal
        return cls(
            f"There is no order here, so nothing was passed on.{quotes}", legal, discreet=True
        )


class Order(NamedTuple):
    """`lines` gives the line of each key, and is empty for a sealed order."""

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


def read_lines(
    game: Game,
    text: str,
    *,
    mail: bool = False,
    writer: str | None = None,
    wrapped: bool = True,
    key_answer: KeyAnswer | None = None,
    unkeyed: Collection[str] = (),
) -> Reading:
    return read_order(
        text,
        (*HEADING, *NOTES, *game.rule_set.keys, *(["moderator"] if mail else [])),
        game.rule_set.numbered_keys,
        vocabulary=game.rule_set.reserved,
        players=game.seats,
        mail=mail,
        writer=writer,
        wrapped=wrapped,
        key_answer=key_answer,
        unkeyed=unkeyed,
    )


def is_this_game(game: Game, name: str) -> bool:
    return fold(name) == fold(game.name) or (len(name) >= 8 and game.id.startswith(name.lower()))


def names_another_game(game: Game, text: str) -> bool:
    name = peek(text, "game")
    return name is not None and not is_this_game(game, name)


def has_choices(reading: Reading) -> bool:
    return any(key not in HEADING for key in reading.lines)


def to_order(
    game: Game,
    reading: Reading,
    now: datetime,
    sender: str | None = None,
    *,
    default_round: int | None = None,
    by_position: bool = True,
) -> Order:
    """The order in these lines, or an `OrderError`. `sender` is the seat whose password it had.

    `by_position` is False if its author may not have seen the game's present position.
    """
    values = {key: line.value for key, line in reading.lines.items()}
    rules, numbers = game.rules(), {key: line.number for key, line in reading.lines.items()}
    masked = {key: numbers[mask] for key, mask in rules.masked_keys.items() if mask in numbers}
    order = Order("", None, [], masked | numbers, reading.ignored, reading.preview)
    try:
        if "game" in values and not is_this_game(game, str(values["game"])):
            legal = f"This game is {game.name}."
            raise Illegal("The order is for another game.", legal, key="game", discreet=True)
        if not has_choices(reading):
            raise _nothing_filled_in(reading)
        player = _player(game, values.get("player"), sender)
        choices = [read_note(key, values[key], now) for key in NOTES if key in values]
        if "say" in values:
            check_talk(game.rules(), game.name, values["say"])
        moves = {key: value for key, value in values.items() if key not in (*HEADING, *NOTES)}
        if not moves:
            return order._replace(player=player, choices=choices)
        round = _round(game, values.get("round", default_round))
        choices = _parse(game, moves, player, round, by_position) + choices
        return order._replace(player=player, round=round, choices=choices)
    except OrderError as error:
        raise order.locate(error) from None


def preview_refusal() -> OrderError:
    """For `preview` where no letter can answer it: the order must not be played all the same."""
    reason = "`preview` works only in a plain reply by mail, and nothing was played."
    legal = "Try the order with `pbem check`, and send it without that line."
    return Illegal(reason, legal, discreet=True)


def unnumbered(key: str) -> str:
    return re.sub(r"-[0-9]+$", "", key)


def _parse(
    game: Game, moves: Mapping[str, Json], player: str, round: int, by_position: bool
) -> list[Choice]:
    rules = game.rules()
    try:
        if by_position:
            return rules.parse_at(game.position, moves, player, round)
        return rules.parse(moves, player, round)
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
            legal = f"schemas/ describes the choices of {rules.id}."
            raise Unreadable("A choice is not in the right form.", legal, discreet=True)


def _nothing_filled_in(reading: Reading) -> OrderError:
    if reading.quoted:
        reason = "There is no order here but in quoted text, which never counts."
        return Unreadable(reason, "Type the lines above the quote, with no >.", discreet=True)
    legal = "An order is lines of the form `key: value`, with a choice after the colon."
    return Unreadable("There is no order here: no choice is filled in.", legal, discreet=True)


def _player(game: Game, given: Json, sender: str | None) -> str:
    names = f"The players are {listing(game.seats)}."
    if given is None and sender is None:
        legal = f"Add a line such as `player: {next(iter(game.seats))}`. {names}"
        raise Unreadable("The order does not say whose it is.", legal, key="player", discreet=True)
    player = sender if given is None else Lexicon(game.seats).find(str(given))
    if player is None:
        raise Unreadable("Nobody of that name is playing.", names, key="player", discreet=True)
    if sender not in (None, player):
        reason = f"This is a reply to {sender}'s message, so it cannot give {player}'s order."
        raise Illegal(reason, "Reply to a message of your own.", key="player", discreet=True)
    return player


def _round(game: Game, given: Json) -> int:
    legal = f"Write `round: {game.position['round']}` for the round that is open."
    if given is None:
        raise Unreadable("The order does not say its round.", legal, key="round", discreet=True)
    number = re.fullmatch(r"([0-9]{1,4})(?:\.0*)?", str(given))
    if not number:
        raise Unreadable("The round is not a number.", legal, key="round", discreet=True)
    return int(number[1])
