"""The rules in short, for someone who takes over a seat."""

from pbem.engine import Block, Heading, Items, Text, listing
from pbem.engine.language import joined, tr
from pbem.games.el_caballero.setup.base import BaseRules


def summary(rules: BaseRules) -> list[Block]:
    aim = tr(
        "You lay tiles that form regions and seas, and put Caballero cards beside them. "
        "The most points win. Scoring follows rounds {rounds}.",
        rounds=listing(rules.edition.scorings),
    )
    bids = tr("Each round, all play a power card in turn, no two the same.")
    if rules.options["power"] == "sealed":
        bids = tr(
            "Each round, all choose a power card in secret. "
            "If two want the same, the first clockwise from the start player gets it."
        )
    order = tr(
        "The highest moves first; low cards bring more Caballeros to your court, which pays for "
        "everything. A card is played only once."
    )
    return [
        Text(aim),
        Text(joined([bids, order])),
        Heading(tr("Your turn, in any order")),
        Items(_actions(rules)),
        Heading(tr("Scoring")),
        Text(_scoring(rules)),
    ]


def _actions(rules: BaseRules) -> list[str]:
    base = [
        tr(
            "You must lay a tile from the display (two with power card 9), land to land and water "
            "to water."
        ),
        tr(
            "Place or raise a card, twice at most. Only one side may touch land: its number is "
            "the price, and your strength in that region. "
            "With no land a card costs 1; raising costs the difference. You may not make a tie."
        ),
        tr(
            "A tile that gives a card a second land side evicts it, with its ships. "
            "A castillo (1; two a turn) saves the ships and refunds the card's number."
        ),
        tr(
            "Buy a ship (2; two a turn) for a water side of your card. "
            "Moving a ship or castillo costs 1; taking a card or ship back is free."
        ),
    ]
    if not rules.edition.grandes:
        return base
    return [
        *base,
        tr(
            "Your Grande (2; then 1 to move, once a turn) lets his card have several land sides. "
            "It cannot be evicted, raised or withdrawn."
        ),
        tr(
            "An alcalde (1) claims an enclosed region or sea for good. "
            "He scores a region as its strongest, and a sea with one ship."
        ),
    ]


def _scoring(rules: BaseRules) -> str:
    value = tr("A region or sea is worth its tiles plus its gold or fish.")
    return joined([value, scoring_rule(len(rules.seats))])


def scoring_rule(players: int) -> str:
    region = tr(
        "A region pays the strongest twice its value and the second once; a tie pays as the next "
        "place down."
    )
    if players == 2:
        region = tr(
            "A region pays the strongest twice its value; with two players, second place and a "
            "tie pay nothing."
        )
    return joined([region, tr("Each ship earns its sea's value.")])
