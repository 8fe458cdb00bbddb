"""The words that every game shares, in each language. Any of them is taken from anyone."""

from pbem.engine import Lexicon, Rules, fold
from pbem.engine.language import LANGUAGES, Message, language, trc
from pbem.engine.names import spelt_out

# Letters write the first of each word's spellings.
_GERMAN = {
    "game": "spiel",
    "player": "spieler, spielerin",
    "round": "runde",
    "say": "sag, sage",
    "away": "abwesend",
    "moderator": "spielleitung, spielleiter, spielleiterin",
    "language": "sprache",
    "address": "adresse",
    "preview": "vorschau",
    "yes": "ja",
    "exactly": "genau, stimmt, richtig",
    "please": "bitte, danke",
    "help": "hilfe",
    "rules": "regeln, spielregeln",
    "undo": "rückgängig, rückgängig machen",
    "resign": "aufgeben, ich gebe auf",
    "resign confirm": "aufgeben bestätigen",
    "english": "englisch",
    "german": "deutsch",
    "dutch": "niederländisch, holländisch",
    # Of absences
    "holiday": "abwesend, urlaub, ferien, verreist, unterwegs, weg",
    "until": "bis",
    "the": "zum, am, den, dem, einschließlich",
    "back": "nein, zurück, wieder da",
    "today": "heute",
    "tomorrow": "morgen",
    "weekdays": "montag mo, dienstag di, mittwoch mi, donnerstag do, freitag fr, "
    "samstag sonnabend sa, sonntag so",
    "months": "januar jänner, februar, märz mär mrz, april, mai, juni, juli, august, september, "
    "oktober okt, november, dezember dez",
}
_DUTCH = {
    "game": "spel",
    "player": "speler, speelster",
    "round": "ronde",
    "say": "zeg",
    "away": "afwezig",
    "moderator": "spelleider",
    "language": "taal",
    "address": "adres",
    "preview": "voorbeeld",
    "yes": "ja",
    "exactly": "precies, klopt, hoor",
    "please": "graag, alsjeblieft, bedankt",
    "help": "hulp",
    "rules": "regels, spelregels",
    "undo": "ongedaan, ongedaan maken",
    "resign": "opgeven, ik geef op, ik geef het op",
    "resign confirm": "opgeven bevestigen",
    "english": "engels",
    "german": "duits",
    "dutch": "nederlands, hollands",
    "holiday": "afwezig, vakantie, reis, weg",
    "until": "tot, tm",
    "the": "en, met, de, ste, e",
    "back": "nee, terug",
    "today": "vandaag",
    "tomorrow": "morgen",
    "weekdays": "maandag ma, dinsdag di, woensdag wo, donderdag do, vrijdag vr, zaterdag za, "
    "zondag zo",
    "months": "januari, februari, maart mrt, april, mei, juni, juli, augustus, september, "
    "oktober okt, november, december",
}
WORDS = {"de": _GERMAN, "nl": _DUTCH}
_NAMES = {"en": "english", "de": "german", "nl": "dutch"}


def translations(word: str) -> list[str]:
    """Each spelling in each language but English, also as it is typed without umlauts."""
    found = (each for known in WORDS.values() for each in known.get(word, "").split(", ") if each)
    return list(dict.fromkeys(form for each in found for form in (each, spelt_out(each))))


def spellings(*words: str) -> set[str]:
    """These words and their translations, folded."""
    return {fold(each) for word in words for each in (word, *translations(word))}


def in_language(word: str, code: str) -> str:
    return WORDS.get(code, {}).get(word, word).partition(", ")[0]


def written(word: str, rules: Rules | type[Rules] = Rules) -> str:
    """A shared word, or a key of these rules, as its reader would type it."""
    return Message.of(lambda: rules.written(in_language(word, language())))


def called(key: str, rules: Rules | type[Rules]) -> str:
    """A question's key for a sentence. A whole turn has none that is typed."""
    return trc("key", "turn") if key == Rules.turn_key else written(key, rules)


def language_named(text: str) -> str | None:
    """The code of `de`, `Deutsch`, `German` or `Duits`."""
    names = {code: [own, *spellings(_NAMES.get(code, own))] for code, own in LANGUAGES.items()}
    return Lexicon(LANGUAGES, names).find(text)


def language_line(code: str) -> str:
    """The line that asks for a language, in that language."""
    return f"{in_language('language', code)}: {LANGUAGES[code]}"
