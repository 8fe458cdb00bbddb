"""Reading what a person wrote: a position for `new --from`, and a box for `new --components`."""

from collections.abc import Iterator

from pbem.engine import Json, Lexicon, Problem
from pbem.engine.errors import DataPath
from pbem.engine.schemas import schema_problems
from pbem.games.common import power
from pbem.games.common.reader import DataReader, Spelling, one_of
from pbem.games.el_caballero.orders import vocabulary
from pbem.games.el_caballero.play import flow
from pbem.games.el_caballero.play.position import Position
from pbem.games.el_caballero.setup import components
from pbem.games.el_caballero.setup.audit import audit
from pbem.games.el_caballero.setup.base import BaseRules
from pbem.games.el_caballero.setup.components import DISPLAY_SIZE, FISH, GOLD, LOW_FACE, NUMBERS

FEWEST_TILES = 48
MOST_TILES = 200
HIGHEST_INCOME = 80

TILE = Spelling(
    vocabulary.tile,
    "a tile. Write its north, east, south and west edges, each L or W, then any g or f: LLWWg",
)

_HIGHEST = 99_999
_CELL = Spelling(vocabulary.cell, 'a cell. Write it like "1,-2", in quotes')
_PLACE = Spelling(vocabulary.place, 'an edge of a tile. Write it like "1,-2 E", in quotes')
_FACING = Spelling(vocabulary.facing, "a facing. Write a side and its number, like S4")
_SIDE = Spelling(vocabulary.side, "a side. Use N, E, S or W")


def adopt(rules: BaseRules, given: Json) -> Position:
    reader = DataReader()
    position = _with_defaults(rules, _read(rules, reader, given))
    if (shown := len(position["display"])) > DISPLAY_SIZE:
        message = f"The display has {shown} tiles, but holds at most {DISPLAY_SIZE} (C10)."
        reader.raise_problems([Problem(("display",), message)])
    reader.raise_problems(schema_problems(rules.schema("position"), position))
    if position["played"] or "power" not in position["steps"]:
        message = "A game can begin only at the start of a round, before any power card is played."
        reader.raise_problems([Problem(("played" if position["played"] else "steps",), message)])
    # The steps that the board calls for, whatever a copied position had.
    position["steps"] = ["power"] if position["tiles"] else list(flow.OPENING)
    problems = audit(rules, position)
    if position["tiles"] and any(problem.path == ("display",) for problem in problems):
        position["steps"] = list(flow.OPENING[1:])
        problems = audit(rules, position)
    reader.raise_problems(problems)
    for player in position["players"].values():
        player["hand"] = sorted(player["hand"])
    if not rules.edition.alcaldes:
        position.pop("alcaldes", None)
    return flow.take_forced_steps(rules, rules.board(position).saved(position), [])


def _read(rules: BaseRules, reader: DataReader, given: Json) -> Json:
    """What was given, in the program's spellings."""
    seat = one_of("a player", rules.seats)
    text, list_of, fields, keyed = reader.text, reader.list_of, reader.fields, reader.keyed
    number = reader.number(_HIGHEST)
    card = {"owner": text(seat), "facing": text(_FACING), "ships": list_of(text(_SIDE))}
    player = {"score": number, "court": number, "hand": list_of(number), "ships": number}
    readers = {
        "round": number,
        "start": text(seat),
        "display": list_of(text(TILE)),
        "tiles": keyed(_CELL, text(TILE)),
        "cards": keyed(_CELL, fields(card | {"castillo": reader.flag, "grande": reader.flag})),
        "alcaldes": keyed(_PLACE, fields({"owner": text(seat), "ship": reader.flag})),
        "players": keyed(seat, fields(player)),
        "played": keyed(seat, number),
        "steps": list_of(text(Spelling(str, "a step"))),
    }
    read = fields(readers)(given, ())
    reader.raise_problems()
    return read


def _with_defaults(rules: BaseRules, read: Json) -> Position:
    """What was read, with the defaults for what it leaves out. The schema has yet to check it."""
    position = flow.start(rules)
    owners = [card.get("owner") for card in read.get("cards", {}).values()]
    players = {}
    for seat, player in position["players"].items():
        cap = components.COURT_PER_CARD * max(0, rules.edition.cards - owners.count(seat))
        written = read.get("players", {}).get(seat, {})
        players[seat] = player | {"court": min(components.FIRST_COURT, cap)} | written
    return {**position, **read, "players": players}


def read_components(given: Json) -> Json:
    """The figures in the form to keep, with the defaults for any part that is left out."""
    reader = DataReader()
    income = reader.number(HIGHEST_INCOME)
    card = Spelling(Lexicon(map(str, power.CARDS)).find, "a power card, from 1 to 13")

    def incomes(value: Json, path: DataPath) -> Json:
        if not isinstance(value, dict):
            return reader.list_of(income)(value, path)
        by_card = reader.keyed(card, income)(value, path)
        return [by_card[key] for key in sorted(by_card, key=int)]

    readers = {
        "incomes": incomes,
        "faces": reader.list_of(reader.list_of(reader.number(NUMBERS[-1]))),
        "tiles": reader.keyed(Spelling(_tile, TILE.wanted), reader.number(MOST_TILES)),
    }
    box = components.default_components() | reader.fields(readers)(given, ())
    reader.raise_problems()
    tiles = {tile: count for tile, count in sorted(box["tiles"].items()) if count}
    box["tiles"] = tiles
    reader.raise_problems(_problems(box))
    return box


def _tile(text: str) -> str | None:
    tile = vocabulary.tile(text)
    return tile and components.tile_name(tile)


def _problems(box: Json) -> Iterator[Problem]:
    if (given := len(box["incomes"])) != len(power.CARDS):
        yield Problem(
            ("incomes",), f"Each of the 13 power cards needs an income, and this has {given} (C1)."
        )
    if [sorted(face) for face in box["faces"]] != [list(LOW_FACE), list(NUMBERS[4:])]:
        message = "`faces` needs two lists, clockwise round the card: of 1 to 4, then of 5 to 8."
        yield Problem(("faces",), message)
    tiles = box["tiles"]
    for tile, lacks in ((f"WWWW{GOLD}", "land for gold"), (f"LLLL{FISH}", "water for a fish")):
        if tile in tiles:
            yield Problem(("tiles", tile), f"{tile[:4]} has no {lacks} (C2).")
    if not FEWEST_TILES <= (total := sum(tiles.values())) <= MOST_TILES:
        message = f"These are {total} tiles, but a set has {FEWEST_TILES} to {MOST_TILES} (C2)."
        yield Problem(("tiles",), message)
    elif all(tile[4:] for tile in tiles):
        yield Problem(("tiles",), "The game begins with a tile that has no gold or fish (C5).")
