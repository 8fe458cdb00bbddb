"""How an order writes its keys, cards, places and small words in German and Dutch."""

from collections.abc import Sequence

from pbem.engine import fold, words
from pbem.engine.language import Message, joined, language

# A word that is not here is alike in all three. No card's name is a part of a move, such as
# "four of your own", since the grammar would then take that for the name and lose its number.
_WORDS = {
    "power": ("macht", "macht"),
    "next-power": ("nächste-macht", "volgende-macht"),
    "card": ("karte", "kaart"),
    "recruit": ("nachschub", "aanvullen"),
    "special": ("aktion", "actie"),
    "place": ("einsetzen", "plaatsen"),
    "first": ("zuerst", "eerst"),
    "place-later": ("später-einsetzen", "later-plaatsen"),
    "disk": ("scheibe", "schijf"),
    "allow": ("erlauben", "toestaan"),
    "yes": ("ja", "ja"),
    "no": ("nein", "nee"),
    "none": ("keine", "geen"),
    "all": ("alle", "alle"),
    "later": ("später", "later"),
    "from": ("von", "van"),
    "to": ("nach", "naar"),
    "after": ("nach schritt", "na stap"),
    "court": ("hof", "hof"),
    "province": ("provinz", "provincie"),
    "galicia": ("galicia", "galicië"),
    "pais-vasco": ("pais-vasco", "baskenland"),
    "cataluna": ("cataluna", "catalonië"),
    "castilla-la-vieja": ("castilla-la-vieja", "oud-castilië"),
    "castilla-la-nueva": ("castilla-la-nueva", "nieuw-castilië"),
    "move-five-from-region": ("fünfer-intrige", "intrige-met-vijf"),
    "move-two-and-two": ("doppelte-intrige", "dubbele-intrige"),
    "move-any-three": ("dreier-intrige", "intrige-met-drie"),
    "move-any-four": ("vierer-intrige", "intrige-met-vier"),
    "move-own-four": ("eigene-intrige", "eigen-intrige"),
    "move-foreign-three": ("fremde-intrige", "vijandige-intrige"),
    "move-own-from-region": ("abzug", "aftocht"),
    "place-two-anywhere": ("freies-einsetzen", "vrij-plaatsen"),
    "own-from-region-or-two-anywhere": ("abzug-oder-einsetzen", "aftocht-of-plaatsen"),
    "score-region": ("regionswertung", "regiotelling"),
    "decay-all": ("leere-höfe", "lege-hoven"),
    "decay-three": ("autoritätsverfall", "rebellie"),
    "angry-king": ("zorniger-könig", "boze-koning"),
    "remove-one-each": ("verbannung", "verbanning"),
    "secret-remove-two": ("kleines-opfer", "klein-offer"),
    "secret-remove-all": ("großes-opfer", "groot-offer"),
    "score-fours": ("vierer-werten", "vieren-tellen"),
    "score-fives": ("fünfer-werten", "vijven-tellen"),
    "score-sixes-sevens": ("sechser-und-siebener-werten", "zessen-en-zevens-tellen"),
    "score-castillo": ("castillo-wertung", "castillotelling"),
    "score-firsts": ("erste-plätze-werten", "eerste-plaatsen-tellen"),
    "score-most": ("vollste-werten", "volste-tellen"),
    "score-fewest": ("leerste-werten", "leegste-tellen"),
    "scoreboard": ("wertungstafel", "waardetabel"),
    "power-card-back": ("machtkarte-zurück", "machtkaart-terug"),
    "move-grande": ("grande-umsetzen", "grande-verplaatsen"),
    "court-two": ("verstärkung", "versterking"),
    "secret-scoring": ("geheime-wertung", "geheime-telling"),
    "eviction": ("rauswurf", "uittocht"),
    "royal-adviser": ("königlicher-ratgeber", "koninklijke-raadsheer"),
    "king": ("königskarte", "koningskaart"),
}
SPELLINGS = {
    code: {word: each[index] for word, each in _WORDS.items()}
    for index, code in enumerate(("de", "nl"))
}


def is_a_name(phrase: str, seats: Sequence[str]) -> bool:
    """Whether it has a player's name, or its possessive. Either outranks a word of these."""
    names = {fold(seat) + ending for seat in seats for ending in ("", "s")}
    return not names.isdisjoint((*words(phrase), fold(phrase)))


def spelt(word: str, seats: Sequence[str] = ()) -> str:
    """A word, or a key such as `card-2`, for the present reader; in English if a seat has it."""
    stem = word.rstrip("-0123456789")
    own = SPELLINGS.get(language(), {}).get(stem)
    return own + word[len(stem) :] if own and not is_a_name(own, seats) else word


def typed(word: str) -> str:
    """As `spelt`, for a place in a message."""
    return Message.of(lambda: spelt(word))


def quoted(key: str, value: object) -> str:
    """A line for a message to show, such as `card: 2`, or with no key just its value."""
    return joined(["`", typed(key), ": " * bool(key), value, "`"], "")
