"""Reading numbers of Caballeros by place: placing, recruiting and the angry king's tribute."""

from collections import Counter
from collections.abc import Sequence

from pbem.engine import words
from pbem.games.el_grande.orders import grammar
from pbem.games.el_grande.orders.line import Item, Line
from pbem.games.el_grande.play.cards import CARDS
from pbem.games.el_grande.play.position import Counts
from pbem.games.el_grande.setup.components import PROVINCE


def placing(line: Line, most: int = 0, *, exact: bool = False) -> Counts:
    """No more than `most` can be placed. With `exact`, just so many can, and "all" is a number."""
    if _says_none(line, "place"):
        return {}
    return _summed(pairs(line, line.items, grammar.PLACING, most, exact=exact))


def recruits(line: Line, items: Sequence[Item]) -> Counts:
    if _says_none(line, "recruit"):
        return {}
    if len(items) == 1 and (slots := grammar.match(grammar.RECRUITS_FROM_PROVINCE, items[0])):
        return _summed([(PROVINCE, line.limit(slots["NUMBER"]))])
    return _summed(pairs(line, items, grammar.RECRUITS))


def tribute(line: Line) -> Counts:
    """What the angry king is given. One place with no number gives all 3."""
    if _says_none(line):
        return {}
    found = grammar.match_all(grammar.TRIBUTE, line.items) or []
    if len(found) == 1 and "NUMBER" not in found[0]:
        return {found[0]["HELD"]: CARDS["angry-king"].loses}
    return _summed(pairs(line, line.items, grammar.TRIBUTE, CARDS["angry-king"].loses))


def pairs(
    line: Line, items: Sequence[Item], phrases: Sequence[str], most: int = 0, *, exact: bool = False
) -> list[tuple[str, int]]:
    """Each place and its number, in the order written.

    A place without a number counts 1 where the total is then `most`, as it cannot be more.
    """
    found = grammar.match_all(phrases, items)
    if not found:
        vague = any(word.kind == "all" for item in items for word in item)
        raise line.uncounted() if vague else line.unreadable()
    each = None
    for slots in found:
        if "NUMBER" in slots or "ALL" in slots:
            each = slots["NUMBER"] if "EACH" in slots else None
        elif each:
            slots["NUMBER"] = each
    if rest := [slots for slots in found if "ALL" in slots]:
        others = [slots.get("NUMBER") for slots in found if "ALL" not in slots]
        left = most - sum(filter(None, others))
        if not exact or rest[1:] or None in others or left < 1:
            raise line.uncounted()
        rest[0]["NUMBER"] = left
    numbers = [slots.get("NUMBER", 1) for slots in found]
    if line.limit(sum(numbers)) != most and any("NUMBER" not in slots for slots in found):
        raise line.uncounted()
    places = [slots.get("AREA") or slots.get("SUPPLY") or slots["HELD"] for slots in found]
    return [(place, number) for place, number in zip(places, numbers, strict=True) if number]


def _says_none(line: Line, *verbs: str) -> bool:
    return line.says("no", "any", *verbs) or words(line.text) == ("0",)


def _summed(found: Sequence[tuple[str, int]]) -> Counts:
    counts: Counter[str] = Counter()
    for place, number in found:
        counts[place] += number
    return dict(+counts)
