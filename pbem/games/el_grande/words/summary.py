"""The rules in short, as they are at this table."""

from pbem.engine import Block, Heading, Items, Text, listing
from pbem.engine.language import joined, later, tr
from pbem.games.el_grande.setup.base import BaseRules
from pbem.games.el_grande.setup.components import CASTILLO

_AIM = later(
    "Get more Caballeros than the others into Spain's nine regions and the Castillo. "
    "The most points after round 9 win."
)
_BIDDING = {
    "sealed": later(
        "Everyone picks a power card from 1 to 13 in secret. If two want the same, the first "
        "clockwise from the start player gets it."
    ),
    "open": later(
        "Clockwise from the start player, everyone plays a different power card from 1 to 13."
    ),
}
_TURN = (
    later("The highest moves first, and the lowest starts the next round. A played card is spent."),
    later(
        "On your turn, recruit from the province to your court: up to 6 Caballeros with the 1, "
        "and none with 12 or 13. Then take one of the five action cards."
    ),
    later(
        "Its number is how many you may place from court, next to the king's region or in the "
        "Castillo. Use its special action before or after placing, or skip it."
    ),
    later("No Caballero, Grande or scoreboard ever enters or leaves the king's region."),
)
_VETO = {
    "on": later("A veto card stops one opponent's special action, in that round or the next."),
    "off": later("This game is played without the veto, so that card only lets you place."),
}
_CASTILLO = later(
    "The Castillo is a tower that scores like a region. You can place there wherever the king is, "
    "but Caballeros leave it only in a general scoring."
)
_INSIDE = {
    "open": later("The board shows who is in it."),
    "hidden": later("The board hides who is in it until it is scored."),
}
_SCORING = later(
    "A general scoring follows rounds 3, 6 and 9. If you are in the Castillo, you pick a region on "
    "your secret disk. The Castillo is scored, and yours move to that region, or to court if the "
    "king is there. Then every region is scored. Some action cards score in between."
)
# By the number of players.
_PAYS = {
    2: later("An area pays only the player with the most Caballeros there. A tie pays nothing."),
    3: later("An area pays the two with the most Caballeros there. Ties drop one place."),
    4: later("An area pays the three with the most Caballeros there. Ties drop one place."),
}
_BONUSES = later(
    "A sole leader gets 2 more in the king's region, and 2 more where their own Grande stands. "
    "The Grande does not count as a Caballero."
)


def summary(rules: BaseRules) -> list[Block]:
    options, aim = rules.options, [tr(_AIM)]
    if options["rounds"] != 9:
        aim.append(tr("The short game has the rounds {rounds}.", rounds=listing(rules.rounds())))
    castillo = [tr(_CASTILLO), tr(_INSIDE[options["castillo"]])]
    if CASTILLO in rules.scorable:
        castillo.append(tr("The card that scores one region can score it too."))
    round = _BIDDING[options["power"]], *_TURN, _VETO[options["veto"]]
    return [
        Text(joined(aim)),
        Heading(tr("A round")),
        Items([tr(rule) for rule in round]),
        Heading(tr("The Castillo")),
        Text(joined(castillo)),
        Heading(tr("How points are scored")),
        Items([tr(_SCORING), tr(_PAYS[min(len(rules.seats), 4)]), tr(_BONUSES)]),
    ]
