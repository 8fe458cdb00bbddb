"""How each tap is shown: an area on the map, or a button."""

from pbem.engine.language import joined, later, tr
from pbem.engine.parts import Target
from pbem.engine.shapes import Circle, Label, Paint, Picture, Polygon, Rect, Shape
from pbem.games.common import drawing
from pbem.games.common.drawing import HEADER, ICON, WHITE
from pbem.games.common.walks import power_target
from pbem.games.el_grande.picture import area_outline
from pbem.games.el_grande.play.board import card_of, name_of
from pbem.games.el_grande.play.cards import CARDS, takers, title_of
from pbem.games.el_grande.play.position import Position
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import AREAS, BRINGS
from pbem.games.el_grande.tapping.turn import LABELS, way_label
from pbem.games.el_grande.words.events import capitalised, does, scored_now

_BUTTONS = LABELS | {
    "area:court": later("Your court"),
    "area:province": later("The province"),
    "recruit": later("Recruit from a region"),
    "again": later("The same move again"),
    "allow": later("Allow"),
    "veto:0": later("Veto"),
}
# By the tap, or for a power card by what is known of it.
_NOTES = {
    "recruit": later("Your province is empty"),
    "done": later("Go on to placing"),
    "later": later("You are asked once the special action is over"),
    "allow": later("You keep your veto"),
    "veto:0": later("Stops it all, and spends your veto"),
    "back": later("You took it back"),
    "maybe-back": later("Only if it is the one you took back"),
    "unless-back": later("Unless you took it back before"),
}


def tap_target(rules: BaseRules, position: Position, tap: str) -> Target:
    match tap.split(":"):
        case ["area", area] if area in AREAS:
            outline = [(x, y + HEADER) for x, y in area_outline(area)]
            return Target(name_of(area), shape=Polygon(outline, Paint()))
        case ["piece", area, owner]:  # the picture says where it stands
            return Target(tr("{owner}'s Caballero in {region}", owner=owner, region=name_of(area)))
        case ["owner", owner]:
            mark = drawing.mark(rules.seats.index(owner), ICON / 2, ICON / 2, ICON * 0.38)
            return Target(owner, icon=drawing.icon(owner, [mark]))
        case ["power", card, *known]:
            return power_target(int(card), BRINGS, tr(_NOTES[known[0]]) if known else "")
        case ["card", stack]:
            return _card(rules, position, int(stack))
        case ["special", way]:
            card = card_of(position, position["steps"][0]["player"])
            note = joined([capitalised(does(rules, card)), scored_now(rules, position, card)])
            return Target(way_label(CARDS[card], way), f"{note}.")
        case ["veto", after] if after != "0":
            return Target(tr("Veto after step {n}", n=after), tr("The steps up to there stand"))
    return Target(tr(_BUTTONS.get(tap, tap)), tr(_NOTES[tap]) if tap in _NOTES else "")


def cards_shown(rules: BaseRules, position: Position) -> list[Target]:
    return [_card(rules, position, stack) for stack, _ in enumerate(position["cards"], 1)]


def _card(rules: BaseRules, position: Position, stack: int) -> Target:
    """Like the box's cards, it shows a figure for each Caballero that it places."""
    card, taker = position["cards"][stack - 1], takers(position).get(stack)
    head: list[Shape] = [Label(14, 17, str(stack), 30, WHITE)]
    for x in range(38, 38 + 17 * stack, 17):
        head += [Circle(x, 9, 5, Paint(WHITE)), Rect(x - 6, 15, 12, 14, Paint(WHITE), 4)]
    icon = Picture(118, 34, tr("Place up to {n}", n=stack), head)
    text = f"{capitalised(does(rules, card))}."
    note = tr("Taken by {player}.", player=taker) if taker else text
    return Target(title_of(card), note, icon=icon, look="card")
