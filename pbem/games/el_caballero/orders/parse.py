"""Reading turns: strictly from an order's `turn` lines, and generously from a reply."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from itertools import groupby

from pbem.engine import Ambiguous, Choice, Json, Lexicon, OrderError, Unreadable, fold, listing
from pbem.engine.data import Reading
from pbem.games.common import power
from pbem.games.common.fallbacks import numbered
from pbem.games.common.wording import IDLE, Token, reading
from pbem.games.el_caballero.orders import grammar, vocabulary
from pbem.games.el_caballero.orders.meanings import (
    ANYWHERE,
    Intent,
    Spot,
    located,
    meanings,
    why_not,
)
from pbem.games.el_caballero.orders.phrase import TURN_USAGE
from pbem.games.el_caballero.orders.word_list import PIECES, VERBS, WORDS
from pbem.games.el_caballero.play import actions
from pbem.games.el_caballero.play.notation import KINDS, NO_SIDE, Action, read_place
from pbem.games.el_caballero.play.turn import Turn
from pbem.games.el_caballero.setup.components import SIDE_NAMES, SIDES

MOST_ACTIONS = 100
MOST_ALTERNATIVES = 20
_LONGEST_TURN = 10_000
_LONGEST_QUOTE = 60
_MOST_LISTED = 8
_MOST_GUESSED = 3
_PARTING = ("and", "then", "semicolon")
_KINDS = Lexicon(KINDS)
_ONLY_TALK = "If it is only talk, leave it out or put it after `say:`."
_HOW_TO_WRITE = {
    "tile": "A tile is its north, east, south and west edges as it is to lie, each L or W, "
    "then g for gold or f for fish.",
    "card": "A facing is a side (N, E, S or W) and the number on it, from 1 to 8.",
    "raise": "The number, up to 8, is the one that is to face the land.",
    "ship": "The letter is the side of your card that touches the water.",
    "grande": "Name only the card that it goes to.",
    "alcalde": "Name a tile, and one of its edges that belongs to the region or sea.",
}

# An intent, with its words as a refusal quotes them.
Worded = tuple[Intent, str]


def parse_turns(lines: Mapping[str, Json], round: int, due: Turn | None) -> list[Choice]:
    """The choice in `turn:`, `turn-2:` and so on. A `due` turn settles what is left unsaid."""
    written = [key for key in lines if key not in power.KEYS]
    keys = [numbered("turn", index) for index in range(min(len(written), MOST_ALTERNATIVES))]
    for key in written:
        if key not in keys:
            absent = next((wanted for wanted in keys if wanted not in lines), None)
            raise Unreadable(
                f"There is no `{absent}` line." if absent else "There are too many fallbacks.",
                f"Number them `turn`, `turn-2`, `turn-3` and so on, up to {MOST_ALTERNATIVES}.",
                key=key,
                discreet=True,
            )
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


def read_turn(text: str, round: int, due: Turn | None) -> Reading | None:
    """The turn that can be picked out of a reply. One that is not `due` is never exact."""
    tokens = WORDS.tokens(text[:_LONGEST_TURN])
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
        lead = f"Action {len(done) + 1}, `{words}`:"
        if written.kinds == ("pass",):
            reason = f"{lead} `pass` is a turn with no action."
            raise Unreadable(reason, "Write it alone, or leave it out.").about(words)
        intent = located(written, [action for _, action in done])
        may_be_talk = generous and not _is_plain(written)
        if not (due and turn):
            action = intent.spelt_out(intent.kinds[0]) if generous else intent.action
            if not (action or may_be_talk):
                reason = f"{lead} A turn that is not due yet must spell out each action."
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
            shown = [f"`{action}`" for action in list(legal)[:_MOST_LISTED]]
            more = [f"one of {len(legal) - len(shown)} more"] * (len(legal) > len(shown))
            reason = f"{lead} This can mean {len(legal)} things here."
            raise Ambiguous(reason, f"Write {listing(shown + more, 'or')}.").about(words)
        else:
            rest = [(later, later.action) for later, _ in found[index:] if later.action]
            if len(rest) == len(found) - index:
                return done + rest
            raise why_not(turn, intent, lead).about(words)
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
            found.append(_from_mapping(item, f"Action {len(found) + 1}:"))
    if length > _LONGEST_TURN or len(found) > MOST_ACTIONS:
        legal = f"A turn has at most {MOST_ACTIONS} actions."
        raise Unreadable("This turn is too long.", legal, discreet=True)
    if items and not found:
        raise Unreadable("This turn has no action.", TURN_USAGE, discreet=True)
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
        reason = f"The dash before `{cell}` may be a minus sign, or only a dash."
        return Ambiguous(reason, f"Write `-{cell}` with no space, or `{cell}` with no dash.")
    parts = (list(p) for _, p in groupby(tokens, lambda t: t.kind in ("semicolon", "newline")))
    part = next(part for part in parts if part[-1].end >= fault.end)
    within = [i for i in found if part[0].start <= i.tokens[0].start < part[-1].end]
    begun = [i for i in within if i.tokens[0].start <= fault.start] or within[:1]
    number = before + sum(i.tokens[0].start < part[0].start for i in found) + max(len(begun), 1)
    named = [do for do in KINDS if any(token.kind in do.split("-") for token in part)]
    reason, legal = "This cannot be read.", _example(begun[-1].kinds if begun else named)
    if fault.mended or fault.kind in ("unknown", "sign", "colon", "yes", "no"):
        word = vocabulary.tidy(text[fault.start : fault.end])[:30]
        near = get_close_matches(word, [*PIECES, *VERBS, *SIDE_NAMES], n=1, cutoff=0.75)
        reason = f"`{word}` is not understood here."
        legal = f"{f'Is it `{near[0]}`?' if near else _ONLY_TALK} {legal}"
    words = _quoted(text, part)
    return Unreadable(f"Action {number}, `{words}`: {reason}", legal).about(words)


def _example(kinds: Sequence[str]) -> str:
    if not kinds or kinds[0] == "pass":
        return f"Begin with {listing((do.replace('-', ' ') for do in KINDS), 'or')}."
    like = listing((f"`{KINDS[do].example}`" for do in kinds), "or")
    return f"Write it like {like}. {_HOW_TO_WRITE.get(kinds[0].split('-')[-1], '')}".strip()


def _from_mapping(data: Json, lead: str) -> Worded:
    if not isinstance(data, dict):
        raise Unreadable(f"{lead} An action is a phrase or a mapping.", TURN_USAGE)
    given = {fold(str(key)): str(value) for key, value in data.items()}
    do = _KINDS.find(given.get("do", ""))
    if do is None:
        raise Unreadable(f"{lead} Its `do` names no action.", f"Use {listing(KINDS, 'or')}.")
    keys = KINDS[do].keys
    place = vocabulary.place if KINDS[do].sided else vocabulary.cell
    readers = {"tile": vocabulary.tile, "facing": vocabulary.facing, "number": vocabulary.number}
    fields = {key: readers.get(key, place)(given.get(key, "")) or "" for key in keys}
    is_repeated, truth = len(given) < len(data), {"true": True, "false": False}
    grande = truth.get(given.pop("grande", "false").casefold()) if do == "card" else False
    if is_repeated or set(given) != {"do", *keys} or not all(fields.values()) or grande is None:
        optional = ", and may have `grande: true`" if do == "card" else ""
        raise Unreadable(
            f"{lead} These are not the keys and values of `{do}`.",
            f"It has {listing(f'`{key}`' for key in ('do', *keys))}{optional}. "
            'Put a cell in quotes: `at: "1,0"`.',
        )
    spots = [ANYWHERE, ANYWHERE, *(Spot(*read_place(fields[k])) for k in ("at", "to") if k in keys)]
    source, at = spots[-2:]
    if "facing" in keys:
        at = at._replace(side=SIDES.index(fields["facing"][0]))
    number = int(fields.get("facing", fields.get("number", "0"))[-1]) or None
    intent = Intent((do,), at, source, tile=fields.get("tile", ""), number=number, grande=grande)
    return intent, str(intent.action)
