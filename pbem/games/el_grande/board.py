"""The map, and what can be read off it in a position."""

from collections.abc import Mapping, Sequence

from pbem.engine import Position

CASTILLO = "castillo"
COURT = "court"
PROVINCE = "province"

CABALLEROS = 30
AT_HOME = 2
IN_COURT = 7
SCOREBOARDS = ([8, 4, 0], [4, 0, 0])
SCORING_ROUNDS = (3, 6, 9)

# In scoring order.
VALUES = {
    CASTILLO: (5, 3, 1),
    "galicia": (4, 2, 0),
    "pais-vasco": (5, 3, 1),
    "aragon": (5, 4, 1),
    "cataluna": (4, 2, 1),
    "castilla-la-vieja": (6, 4, 2),
    "castilla-la-nueva": (7, 4, 2),
    "sevilla": (4, 3, 1),
    "granada": (6, 3, 1),
    "valencia": (5, 3, 2),
}
AREAS = tuple(VALUES)
REGIONS = AREAS[1:]
# Everywhere that a Caballero can be, in the order in which phrases list them.
PLACES = (COURT, PROVINCE, *REGIONS, CASTILLO)

NEIGHBOURS = {
    "galicia": ("pais-vasco", "castilla-la-vieja"),
    "pais-vasco": ("galicia", "aragon", "castilla-la-vieja"),
    "aragon": ("pais-vasco", "cataluna", "castilla-la-vieja", "castilla-la-nueva", "valencia"),
    "cataluna": ("aragon", "valencia"),
    "castilla-la-vieja": ("galicia", "pais-vasco", "aragon", "castilla-la-nueva"),
    "castilla-la-nueva": ("aragon", "castilla-la-vieja", "sevilla", "granada", "valencia"),
    "sevilla": ("castilla-la-nueva", "granada"),
    "granada": ("castilla-la-nueva", "sevilla", "valencia"),
    "valencia": ("aragon", "cataluna", "castilla-la-nueva", "granada"),
}

ALIASES = {
    "galicia": ("Galicien", "Galicië"),
    "pais-vasco": ("Basque Country", "Baskenland"),
    "cataluna": ("Catalonia", "Katalonien", "Catalonië"),
    "castilla-la-vieja": ("Vieja", "Castilla Vieja", "Old Castile", "Altkastilien", "Oud-Castilië"),
    "castilla-la-nueva": (
        "Nueva",
        "Castilla Nueva",
        "New Castile",
        "Neukastilien",
        "Nieuw-Castilië",
    ),
    "sevilla": ("Seville",),
    CASTILLO: ("Castle", "Tower", "El Castillo"),
    COURT: ("Courtyard", "Hof"),
    PROVINCE: ("Provinces", "Provinz", "Provincie"),
}


def values(position: Position, area: str) -> Sequence[int]:
    """The area's current values: those of a scoreboard on it, or else the printed ones."""
    found: Sequence[int] = position["scoreboards"].get(area) or VALUES[area]
    return found


def paying(position: Position, area: str) -> Sequence[int]:
    """The current values that count with this many players."""
    return values(position, area)[: len(position["players"]) - 1]


def open_regions(position: Position) -> list[str]:
    return [region for region in REGIONS if region != position["king"]]


def open_areas(position: Position) -> list[str]:
    return [*open_regions(position), CASTILLO]


def placing_areas(position: Position) -> tuple[str, ...]:
    """Where placing is allowed: next to the king, and in the Castillo."""
    return (*NEIGHBOURS[position["king"]], CASTILLO)


def scoreboard_areas(position: Position, scoreboard: Sequence[int]) -> list[str]:
    """Where this scoreboard can be put: nowhere, if it lies in the king's region."""
    lying = position["scoreboards"]
    if lying.get(position["king"]) == scoreboard:
        return []
    return [area for area in open_areas(position) if area not in lying]


def count(position: Position, player: str, place: str) -> int:
    """The player's Caballeros in an area, the court or the province."""
    if place in (COURT, PROVINCE):
        return int(position["players"][player][place])
    return int(position["board"].get(place, {}).get(player, 0))


def holdings(position: Position, player: str) -> dict[str, int]:
    """The player's Caballeros in each open region that has any."""
    board, king = position["board"], position["king"]
    return {
        region: board[region][player]
        for region in REGIONS
        if region != king and player in board.get(region, ())
    }


def counted(counts: Mapping[str, int]) -> str:
    """`2 court, 1 galicia`, as an order says it."""
    return ", ".join(f"{counts[place]} {place}" for place in PLACES if place in counts) or "none"


def slashed(figures: Sequence[int]) -> str:
    return "/".join(map(str, figures))
