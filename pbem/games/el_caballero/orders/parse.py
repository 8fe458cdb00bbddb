"""Reading turns: strictly from an order's `turn` lines, and generously from a reply."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from itertools import groupby

from pbem.engine import (
    Ambiguous,
    Choice,
    Illegal,
    Json,
    Lexicon,
    OrderError,
    Unreadable,
    fold,
    listing,
)
from pbem.engine.data import Reading
from pbem.engine.language import joined, later, tr
from pbem.engine.needs import question_to
from pbem.games.common import bid, power
from pbem.games.common.fallbacks import numbered
from pbem.games.common.wording import IDLE, Token, reading
from pbem.games.el_caballero.orders import grammar, vocabulary
from pbem.games.el_caballero.orders.meanings import ANYWHERE, Intent, located, meanings, why_not
from pbem.games.el_caballero.orders.word_list import FIRST_WORDS, WORDS
from pbem.games.el_caballero.play import actions, flow, notation
from pbem.games.el_caballero.play.actions import of_action, quoted
from pbem.games.el_caballero.play.notation import KINDS, NO_SIDE, Action, turn_key
from pbem.games.el_caballero.play.position import Position
from pbem.games.el_caballero.play.turn import Turn
from pbem.games.el_caballero.setup.base import BaseRules

MOST_ACTIONS = 100
MOST_ALTERNATIVES = 20
_LONGEST_TURN = 10_000
_LONGEST_QUOTE = 60
_MOST_LISTED = 8
_MOST_GUESSED = 3
_PARTING = ("and", "then", "semicolon")
_KINDS = Lexicon(KINDS)
_HOW_TO_WRITE = {
    "tile": later(
        "A tile is its north, east, south and west edges as it is to lie, each L or W, then g for "
        "gold or f for fish."
    ),
    "card": later("A facing is a side (N, E, S or W) and the number on it, from 1 to 8."),
    "raise": later("The number, up to 8, is the one that is to face the land."),
    "ship": later("The letter is the side of your card that touches the water."),
    "grande": later("Name only the card that it goes to."),
    "alcalde": later("Name a tile, and one of its edges that belongs to the region or sea."),
}

# An intent, with its words as a refusal quotes them.
Worded = tuple[Intent, str]


def parse(
    rules: BaseRules, position: Position | None, lines: Mapping[str, Json], player: str, round: int
) -> list[Choice]:
    due = _due(rules, position, player) if position and round == position["round"] else None
    return bid.parse(lines, rules, round) + parse_turns(lines, round, due)


def read_reply(rules: BaseRules, position: Position, player: str, text: str) -> Reading | None:
    question, round = question_to(player, flow.need(rules, position)), position["round"]
    asked = question is not None and question.key == "power"
    movers, due = flow.movers(position), _due(rules, position, player)
    # Whoever has had this round's turn can only mean the next one's.
    turn_round = power.next_round(rules, round) if movers and player not in movers else round

    def read_rest(rest: str) -> Reading | None:
        return read_turn(rest, turn_round, due, rules.seats) if turn_round else None

    return bid.read_reply(rules, text, round, read_rest, asked=asked)


def _due(rules: BaseRules, position: Position, player: str) -> Turn | None:
    is_due = flow.movers(position)[:1] == [player]
    return flow.begin_turn(rules, position, player) if is_due else None


def parse_turns(lines: Mapping[str, Json], round: int, due: Turn | None) -> list[Choice]:
    """The choice in `turn:`, `turn-2:` and so on. A `due` turn settles what is left unsaid."""
    written = [key for key in lines if key not in power.KEYS]
    keys = [numbered("turn", index) for index in range(min(len(written), MOST_ALTERNATIVES))]
    for key in written:
        if key not in keys:
            absent = next((turn_key(n) for n, wanted in enumerate(keys) if wanted not in lines), "")
            legal = later("Number them `turn`, `turn-2`, `turn-3` and so on, up to {most}.")
            reason = absent and tr("There is no `{key}` line.", key=absent)
            reason = reason or tr("There are too many fallbacks.")
            raise Unreadable(reason, tr(legal, most=MOST_ALTERNATIVES), key=key, discreet=True)
    turns = []
    for key in keys:
        try:
            # With fallbacks, a tile that does not fit as it is spelt means: play the next turn.
            found = _settled(_strictly(lines[key]), due, turnable=len(keys) == 1)
            turns.append([action.data() for _, action in found])
        except OrderError as error:
            error.key = key
            raise
    return [Choice(round, "turn", turns)] if keys else []


def read_turn(text: str, round: int, due: Turn | None, seats: Sequence[str]) -> Reading | None:
    """The turn that can be picked out of a reply. One that is not `due` is never exact."""
    tokens = WORDS.tokens(text[:_LONGEST_TURN], seats)
    parts = groupby(tokens, lambda token: token.kind == "fallback")
    written = [grammar.intents(list(part))[:MOST_ACTIONS] for is_key, part in parts if not is_key]
    used = [intent for turn in written for intent in turn]
    is_strict = bool(due and used) and len(text) <= _LONGEST_TURN and not _unread(tokens, used)
    if not is_strict:
        likely = ([i for i in turn if _is_likely(i)] for turn in written[:_MOST_GUESSED])
        written = [turn for turn in likely if any(map(_is_plain, turn))]
        # Ahead of time, only a tile tells a turn from a list of numbers.
        written = [turn for turn in written if due or any(i.kinds == ("tile",) for i in turn)]
    turns = [
        _settled(_worded(text, turn), due, turnable=not written[1:], generous=not is_strict)
        for turn in written
    ]
    used = used if is_strict else [intent for turn in turns for intent, _ in turn]
    choice = Choice(round, "turn", [[action.data() for _, action in turn] for turn in turns])
    tokens = [t._replace(kind="filler") if t.kind in _PARTING else t for t in tokens]
    found = reading([choice], tokens, [token for i in used for token in i.tokens])
    return found._replace(exact=found.exact and is_strict) if turns else None


def _is_plain(intent: Intent) -> bool:
    """Whether it names an action and its cell, as talk seldom does."""
    is_told = intent.kinds != ("card",) or intent.number is not None
    return bool(intent.at.cell or intent.at.step != NO_SIDE) and is_told


def _is_likely(intent: Intent) -> bool:
    if intent.kinds in (("tile",), ("card",), ("pass",)):
        is_told = intent.tile or intent.number is not None
        return _is_plain(intent) or bool(is_told and (intent.is_firm or intent.at.ref))
    return intent.is_firm or intent.at != ANYWHERE or intent.number is not None


def _settled(
    found: Sequence[Worded], due: Turn | None, *, turnable: bool = True, generous: bool = False
) -> list[tuple[Intent, Action]]:
    """Each intent with its one meaning. If `generous`, one that may be talk can have none.

    An action that is spelt out stays as it is, legal or not, for `check` to judge.
    """
    if [intent.kinds for intent, _ in found] == [("pass",)]:
        return []
    turn = due.copy() if due else None
    if turn and all(intent.kinds != ("income",) for intent, _ in found):
        actions.play(turn, actions.INCOME)
    done: list[tuple[Intent, Action]] = []
    for index, (written, words) in enumerate(found):
        number = len(done) + 1
        if written.kinds == ("pass",):
            reason = of_action(number, words, tr("`pass` is a turn with no action."))
            raise Unreadable(reason, tr("Write it alone, or leave it out.")).about(words)
        intent = located(written, [action for _, action in done])
        may_be_talk = generous and not _is_plain(written)
        if not (due and turn):
            action = intent.spelt_out(intent.kinds[0]) if generous else intent.action
            if not (action or may_be_talk):
                reason = tr("A turn that is not due yet must spell out each action.")
                reason = of_action(number, words, reason)
                raise Unreadable(reason, _example(intent.kinds)).about(words)
            done += [(intent, action)] if action else []
            continue
        legal = meanings(due, turn, intent, turnable=turnable)
        if len(legal) == 1:
            action, turn = legal.popitem()
            done.append((intent, action))
        elif may_be_talk and not (legal and intent.is_firm and intent.at != ANYWHERE):
            continue
        elif legal:
            shown = [quoted(action.written) for action in list(legal)[:_MOST_LISTED]]
            if more := len(legal) - len(shown):
                shown.append(tr("one of {count} more", count=more))
            reason = tr("This can mean {count} things here.", count=len(legal))
            cure = tr("Write {items}.", items=listing(shown, "or"))
            raise Ambiguous(of_action(number, words, reason), cure).about(words)
        else:
            rest = [(later, later.action) for later, _ in found[index:] if later.action]
            if len(rest) == len(found) - index:
                return done + rest
            reason, cure = why_not(turn, intent)
            raise Illegal(of_action(number, words, reason), cure).about(words)
    return done


def _strictly(value: Json) -> list[Worded]:
    """The intents of a keyed line, in which every word and sign must count."""
    items: list[Json] = []
    for item in value if isinstance(value, list) else [value]:
        # In `[tile 1,0 LLWW]` YAML takes the cell's comma for its own.
        is_half = isinstance(item, str) and re.match(r"-? ?\d+(?![\d,])", vocabulary.tidy(item))
        if is_half and items and isinstance(items[-1], str) and items[-1][-1:].isdigit():
            items[-1] += f",{item}"
        else:
            items.append(item)
    found: list[Worded] = []
    length = sum(len(item) if isinstance(item, str) else 1 for item in items)
    for item in items if length <= _LONGEST_TURN else ():
        if isinstance(item, str):
            tokens = WORDS.tokens(item)
            read = grammar.intents(tokens)
            if unread := _unread(tokens, read):
                raise _refusal(item, tokens, read, unread[0], len(found))
            found += _worded(item, read)
        else:
            found.append(_from_mapping(item, tr("Action {number}:", number=len(found) + 1)))
    if length > _LONGEST_TURN or len(found) > MOST_ACTIONS:
        legal = tr("A turn has at most {most} actions.", most=MOST_ACTIONS)
        raise Unreadable(tr("This turn is too long."), legal, discreet=True)
    if items and not found:
        raise Unreadable(tr("This turn has no action."), tr(notation.TURN_USAGE), discreet=True)
    return found


def _unread(tokens: Sequence[Token], found: Sequence[Intent]) -> list[Token]:
    used = {token for intent in found for token in intent.tokens}
    return [t for t in tokens if t.mended or not (t in used or t.kind in (*IDLE, *_PARTING))]


def _worded(text: str, found: Sequence[Intent]) -> list[Worded]:
    return [(intent, _quoted(text, intent.tokens)) for intent in found]


def _quoted(text: str, tokens: Sequence[Token]) -> str:
    words = vocabulary.tidy(text[min(t.start for t in tokens) : max(t.end for t in tokens)])
    return words[:_LONGEST_QUOTE] + "…" * (len(words) > _LONGEST_QUOTE)


def _refusal(
    text: str, tokens: list[Token], found: list[Intent], fault: Token, before: int
) -> OrderError:
    """For a token that the grammar has no use for, with an example of what seems to be meant."""
    following = [token for token in tokens if token.start >= fault.end][:1]
    if vocabulary.tidy(fault.value) == "-" and following and following[0].kind == "cell":
        cell = following[0].value
        reason = tr("The dash before `{cell}` may be a minus sign, or only a dash.", cell=cell)
        legal = tr("Write `-{cell}` with no space, or `{cell}` with no dash.", cell=cell)
        return Ambiguous(reason, legal)
    parts = (list(p) for _, p in groupby(tokens, lambda t: t.kind in ("semicolon", "newline")))
    part = next(part for part in parts if part[-1].end >= fault.end)
    within = [i for i in found if part[0].start <= i.tokens[0].start < part[-1].end]
    begun = [i for i in within if i.tokens[0].start <= fault.start] or within[:1]
    number = before + sum(i.tokens[0].start < part[0].start for i in found) + max(len(begun), 1)
    named = [do for do in KINDS if any(token.kind in do.split("-") for token in part)]
    reason, legal = tr("This cannot be read."), _example(begun[-1].kinds if begun else named)
    if fault.mended or fault.kind in ("unknown", "sign", "colon", "yes", "no"):
        word = vocabulary.tidy(text[fault.start : fault.end])[:30]
        near = get_close_matches(word, FIRST_WORDS, n=1, cutoff=0.75)
        reason = tr("`{word}` is not understood here.", word=word)
        talk = tr("If it is only talk, leave it out or put it after `say:`.")
        legal = joined([tr("Is it `{word}`?", word=near[0]) if near else talk, legal])
    words = _quoted(text, part)
    return Unreadable(of_action(number, words, reason), legal).about(words)


def _example(kinds: Sequence[str]) -> str:
    if not kinds or kinds[0] == "pass":
        return tr(
            "Begin with income, tile, card, raise, buy ship, launch ship, move ship, recall ship, "
            "buy castillo, move castillo, withdraw, grande or alcalde."
        )
    like = listing((quoted(_specimen(do).written) for do in kinds), "or")
    how = _HOW_TO_WRITE.get(kinds[0].split("-")[-1])
    return joined([tr("Write it like {items}.", items=like), tr(how) if how else ""])


def _specimen(do: str) -> Action:
    sides = (0, 1) if KINDS[do].sided else (NO_SIDE, NO_SIDE)
    action = Action(do, (1, 0), sides[0], (2, 3), sides[1], "WWLLg", "W4", 6)
    return Action(do, (0, 0), 1) if do == "alcalde" else action


def _from_mapping(data: Json, lead: str) -> Worded:
    if not isinstance(data, dict):
        raise Unreadable(
            joined([lead, tr("An action is a phrase or a mapping.")]), tr(notation.TURN_USAGE)
        )
    given = {fold(str(key)): str(value) for key, value in data.items()}
    do = _KINDS.find(given.get("do", ""))
    if do is None:
        legal = tr("Use {items}.", items=listing(KINDS, "or"))
        raise Unreadable(joined([lead, tr("Its `do` names no action.")]), legal)
    keys = KINDS[do].keys
    place = vocabulary.place if KINDS[do].sided else vocabulary.cell
    readers = {"tile": vocabulary.tile, "facing": vocabulary.facing, "number": vocabulary.number}
    fields = {key: readers.get(key, place)(given.get(key, "")) or "" for key in keys}
    is_repeated, truth = len(given) < len(data), {"true": True, "false": False}
    grande = truth.get(given.pop("grande", "false").casefold()) if do == "card" else False
    if is_repeated or set(given) != {"do", *keys} or not all(fields.values()) or grande is None:
        reason = tr("These are not the keys and values of `{do}`.", do=do)
        has = later("It has {keys}.")
        if do == "card":
            has = later("It has {keys}, and may have `grande: true`.")
        has = tr(has, keys=listing(map(quoted, ("do", *keys))))
        legal = joined([has, tr('Put a cell in quotes: `at: "1,0"`.')])
        raise Unreadable(joined([lead, reason]), legal)
    # It is read as its phrase is, so that the two cannot differ.
    words = Action.from_data({"do": do, "grande": grande, **fields}).written
    return grammar.intents(WORDS.tokens(words))[0], words
