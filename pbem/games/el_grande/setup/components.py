"""The map, the pieces and the power cards, as data."""

from typing import Final

from pbem.engine.language import later

CASTILLO: Final = "castillo"
COURT: Final = "court"
PROVINCE: Final = "province"

CABALLEROS = 30
AT_HOME = 2
IN_COURT = 7
SCOREBOARDS = ([8, 4, 0], [4, 0, 0])
SCORING_ROUNDS = (3, 6, 9)

# In scoring order.
VALUES: dict[str, tuple[int, int, int]] = {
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

# What sentences and pictures call each place. The keys are for lines to be typed.
NAMES = {
    CASTILLO: later("Castillo"),
    "galicia": later("Galicia"),
    "pais-vasco": later("País Vasco"),
    "aragon": later("Aragón"),
    "cataluna": later("Cataluña"),
    "castilla-la-vieja": later("Castilla la Vieja"),
    "castilla-la-nueva": later("Castilla la Nueva"),
    "sevilla": later("Sevilla"),
    "granada": later("Granada"),
    "valencia": later("Valencia"),
    COURT: later("court"),
    PROVINCE: later("province"),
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

# The Caballeros that each power card brings to court.
BRINGS = dict(enumerate((6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 0, 0), start=1))
