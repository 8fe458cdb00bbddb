"""From the words under each key to choices. A keyed line must have no word or sign to spare."""

import re
from collections.abc import Mapping, Sequence

from pbem.engine import Ambiguous, Choice, Illegal, Json, Unreadable
from pbem.engine.language import later, tr
from pbem.engine.needs import question_to
from pbem.games.common import bid, power
from pbem.games.common.wording import Token
from pbem.games.el_grande.orders import grammar
from pbem.games.el_grande.orders.action_card import TurnReader
from pbem.games.el_grande.orders.grammar import Clause, Item, supplied
from pbem.games.el_grande.orders.phrase import usage
from pbem.games.el_grande.orders.vocabulary import TURN_KEYS
from pbem.games.el_grande.play import flow, veto
from pbem.games.el_grande.play.bidding import BACK
from pbem.games.el_grande.play.cards import ASKING, CARDS
from pbem.games.el_grande.play.position import Counts, Position, WorkingCopy
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import CASTILLO, COURT, PROVINCE
from pbem.games.el_grande.setup.spellings import typed

_LONGEST, _MOST_ITEMS, _MOST_TURNS = 2000, 30, 20
# The keys of a structured item in the order of its phrase, and those that are words of it.
_FIELDS = ("count", "owner", "scoreboard", "veto", "allow", "from", "to", "after")
_LINKS = ("from", "to", "after")
_BETWEEN_ITEMS = ("comma", "semicolon", "newline", "and")


def parse(
    rules: BaseRules, position: Position | None, lines: Mapping[str, Json], player: str, round: int
) -> list[Choice]:
    bids = bid.parse(lines, rules, round)
    clauses = []
    for key, value in lines.items():
        if key not in power.KEYS:
            items = _items(rules, key, value, player)
            if len(items) > _MOST_ITEMS or sum(map(len, items)) > _LONGEST:
                raise _unreadable(key, tr("This line is too long."))
            clauses.append(Clause(key, items, player))
    return bids + choices(rules, clauses, player, round, position)


def _unreadable(key: str, reason: str = "") -> Unreadable:
    return Unreadable(reason or tr(grammar.UNREADABLE), usage(key), key=key, discreet=True)


def _items(rules: BaseRules, key: str, value: Json, player: str, depth: int = 0) -> list[Item]:
    """A value's words. A structured twin gives those of its phrase, so the two cannot differ."""
    if isinstance(value, str | int):
        if len(text := str(value)) > _LONGEST:
            raise _unreadable(key, tr("This line is too long."))
        if re.search(r"(?<![\w-])[-−]\d|\d\.\d", text):
            raise _unreadable(key, tr("Numbers here are whole, and never negative."))
        return items_of(grammar.word_list(rules.seats, player).tokens(text), text)
    if depth > 2 or not isinstance(value, list | dict):
        raise _unreadable(key)
    if not value:
        return [supplied("none")]
    if isinstance(value, list):
        return [item for one in value for item in _items(rules, key, one, player, depth + 1)]
    fields = {str(name).lower(): one for name, one in value.items()}
    if len(fields) < len(value):
        raise _unreadable(key, tr("A name is given twice."))
    if {"veto", "allow"}.intersection(fields) - {key}:
        raise _unreadable(key)

    def said(one: Json) -> Item:
        return [word for item in _items(rules, key, one, player, depth + 1) for word in item]

    if not fields.keys() <= set(_FIELDS):
        return [said(name) + said(one) for name, one in fields.items()]
    item: Item = []
    for name in filter(fields.__contains__, _FIELDS):
        words = said(fields[name])
        if name == "scoreboard" and [word.kind for word in words] == ["number"] * 3:
            words = supplied("figures", "-".join(word.value for word in words))
        item += supplied(name) + words if name in _LINKS else words
    return [item]


def items_of(tokens: Sequence[Token], text: str) -> list[Item]:
    """A slip is left in as an unknown word, and so is any sign but a closing one."""
    items: list[Item] = [[]]
    closing = len(text.rstrip()) - text.rstrip().endswith((".", "!"))
    for word in (token for token in tokens if token.start < closing):
        if word.kind in _BETWEEN_ITEMS:
            items.append([])
        elif word.mended or word.kind in ("sign", "stop", "colon") or _is_or(word, items[-1]):
            items[-1].append(word._replace(kind="unknown", value=text[word.start : word.end]))
        elif word.kind not in ("filler", "polite"):
            items[-1].append(word)
    return [item for item in items if item]


def _is_or(word: Token, before: Item) -> bool:
    """Once a place is named, "of" may be the Dutch for "or", which leaves the choice open."""
    return word.value == "of" and any(each.kind in ("area", COURT, PROVINCE) for each in before)


def choices(
    rules: BaseRules, clauses: Sequence[Clause], player: str, round: int, position: Position | None
) -> list[Choice]:
    """The position helps to read only the answer to the player's open question."""
    question = question_to(player, flow.need(rules, position)) if position else None
    due = {question.key: position} if question and question.round == round else {}
    keyed = {clause.key: clause for clause in clauses}
    groups = _groups(clauses)
    placing = keyed.get("place-later")
    if len(groups) == 1 and list(groups[0]) == ["place"] and not placing:
        placing = groups.pop()["place"]
    for key in keyed.keys() & ASKING.keys() & CARDS.keys():
        keyed[key].drop_cues([key])
    back = [(keyed[BACK], keyed[BACK].one(grammar.POWER_CARD)["NUMBER"])] if BACK in keyed else []
    turns = []
    for index, group in enumerate(groups):
        # A turn with a fallback is taken at its word: if that is illegal, the next one is meant.
        at = due.get("turn") if group is groups[-1] else None
        reader = TurnReader(group, index, WorkingCopy(rules, at) if at else None)
        turns.append(reader.read())
        back += reader.back
    found = [Choice(round, "turn", turns)] if turns else []
    if placing:
        found.append(Choice(round, "place", _placing(placing, due.get("place"))))
    if back:
        found.append(Choice(round, BACK, _card_to_take_back(back)))
    found += [Choice(round, k, _answer(keyed[k])) for k in ASKING if k in keyed and k != BACK]
    return found + _vetoes(rules, keyed, round, due.get("veto"))


def _groups(clauses: Sequence[Clause]) -> list[dict[str, Clause]]:
    """The parts of each turn, under their keys without the number, in the order written."""
    groups: dict[int, dict[str, Clause]] = {}
    for clause in clauses:
        match = re.fullmatch(r"([a-z]+)(?:-([0-9]{1,9}))?", clause.key)
        if match and match[1] in TURN_KEYS:
            group = groups.setdefault(int(match[2] or 1), {})
            if group.setdefault(match[1], clause) is not clause:
                reason = tr("This repeats `{key}:`.", key=typed(group[match[1]].key))
                raise _unreadable(clause.key, reason)
    for expected, number in enumerate(sorted(groups), 1):
        if number != expected or number > _MOST_TURNS:
            key = next(iter(groups[number].values())).key
            legal = later("Number them `card:`, `card-2:`, `card-3:` and so on, up to {most}.")
            reason = tr("The turns are misnumbered.")
            raise Unreadable(reason, tr(legal, most=_MOST_TURNS), key=key, discreet=True)
    return [groups[number] for number in sorted(groups)]


def _placing(clause: Clause, position: Position | None) -> Counts:
    if clause.says("later", "place-later"):
        raise clause.unreadable(tr("`later` belongs in a turn, with a `card:` line."))
    if not position:
        return grammar.counts(clause, grammar.PLACING)
    held = position["players"][clause.player]
    return grammar.counts(clause, grammar.PLACING, min(held["took"], held[COURT]), known=True)


def _card_to_take_back(named: Sequence[tuple[Clause, int]]) -> int:
    for clause, card in named:
        if card not in power.CARDS:
            raise Illegal(tr("There is no such power card."), usage(BACK), key=clause.key)
        if card != named[0][1]:
            reason = tr("This order names two different power cards to take back.")
            raise Ambiguous(reason, tr("Name just one."), key=clause.key)
    return named[0][1]


def _answer(clause: Clause) -> Counts | str:
    """A disk, or a tribute, of which one place with no number gives all."""
    phrases = grammar.ANSWERS[ASKING[clause.key].asks]
    if ASKING[clause.key].asks == "tribute":
        found, due = clause.each(phrases), CARDS[clause.key].loses
        is_whole = len(found) == 1 and "NUMBER" not in found[0]
        return {found[0]["HELD"]: due} if is_whole else grammar.counts(clause, phrases, due)
    (disk,) = clause.one(phrases).values()
    if disk == CASTILLO:
        raise Illegal(tr("A disk cannot name the Castillo."), clause.usage, key=clause.key)
    return str(disk)


def _vetoes(
    rules: BaseRules, keyed: Mapping[str, Clause], round: int, position: Position | None
) -> list[Choice]:
    """`position` is given if the player is being asked about an action there."""
    clauses = [keyed[verb] for verb in ("veto", "allow") if verb in keyed]
    if len(clauses) == 2 and all(clause.says("no", "none") for clause in clauses):
        reason = tr("This says no to both a veto and allowing.")
        raise Ambiguous(reason, tr("Keep one line."), key="veto")
    active = veto.announced(rules, position, position["steps"][0])[0] if position else None
    found: dict[str, Choice] = {}
    for clause in clauses:
        for verb, name, after in _verdicts(clause, rules.opponents(clause.player), active):
            choice = veto.answer(round, verb, name, clause.limit(after))
            if found.setdefault(choice.part, choice) != choice:
                reason = tr("One name has two different vetoes.")
                raise Ambiguous(reason, tr("Keep one."), key=clause.key)
    return list(found.values())


def _verdicts(
    clause: Clause, opponents: Sequence[str], active: str | None
) -> list[tuple[str, str, int]]:
    """Each verb, whom or what it is said of, and how many steps stand."""
    verb = clause.key
    if verb == "veto" and clause.says("no", "none"):
        return [("allow", seat, 0) for seat in ([active] if active else opponents)]
    # Beside `veto:`, "OK" could be said of the action. Beside `allow:`, so could "pass".
    if active and (clause.says("yes") or (verb == "allow" and clause.says("ok"))):
        return [(verb, active, 0)]
    if active and verb == "veto" and (steps := clause.each(grammar.AFTER)):
        return [(verb, active, slots["NUMBER"]) for slots in steps]
    if active and clause.says("no"):
        return [("veto", active, 0)]
    if clause.says("yes", "ok", "no", "none"):
        legal = later("Write `{key}:` and then {players}, a card or all.")
        legal = tr(legal, key=typed(verb), players=", ".join(opponents))
        raise Ambiguous(tr("This does not say whose action is meant."), legal, key=verb)
    found = clause.each(grammar.VETO)
    if not found or (verb == "allow" and any("NUMBER" in slots for slots in found)):
        raise clause.unreadable()
    rest = [seat for seat in opponents if all(slots.get("NAME") != seat for slots in found)]
    return [
        (verb, name, slots.get("NUMBER", 0))
        for slots in found
        for name in ([slots["NAME"]] if "NAME" in slots else rest)
    ]
