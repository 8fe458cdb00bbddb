"""Cells, tiles and facings as people type them. Each reader gives our spelling, or None."""

import re
import unicodedata

MINUS = r"[-\u2010-\u2015\u2212\ufe58\ufe63]"
_UNSEEN = re.compile(r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_NUMBER = r"[-+]? ?[0-9]{1,3}"

RESERVED = (
    *("income", "tile", "card", "raise", "buy", "launch", "move", "recall", "withdraw"),
    *("ship", "castillo", "grande", "alcalde", "to", "pass"),
    *("nachschub", "gebiet", "karte", "erhöhe", "kaufe", "versetze", "entferne", "schiff"),
    *("alkalde", "inkomen", "tegel", "kaart", "verhoog", "koop", "verplaats", "verwijder", "schip"),
)
CELL = rf"(?:\( ?)?{_NUMBER} ?, ?{_NUMBER}(?![0-9])(?: ?\))?"
SIDE = r"(?:north|east|south|west|[nesw])"
TILE = r"[lw]{4}(?: ?(?:gold|fish|g|f))?"
FACING = rf"{SIDE} ?[1-8]"


def tidy(text: str) -> str:
    """In lower case, with plain minus signs and single spaces."""
    text = _UNSEEN.sub("", unicodedata.normalize("NFKC", text))
    return " ".join(re.sub(MINUS, "-", text).casefold().split())


def cell(text: str) -> str | None:
    text = tidy(text)
    if not re.fullmatch(CELL, text):
        return None
    x, y = text.replace(" ", "").strip("()").split(",")
    return f"{int(x)},{int(y)}"


def side(text: str) -> str | None:
    text = tidy(text)
    return text[0].upper() if re.fullmatch(SIDE, text) else None


def place(text: str) -> str | None:
    found = re.fullmatch(f"({CELL}) ?({SIDE})", tidy(text))
    return f"{cell(found[1])} {side(found[2])}" if found else None


def tile(text: str) -> str | None:
    text = tidy(text)
    return text[:4].upper() + text[4:].strip()[:1] if re.fullmatch(TILE, text) else None


def facing(text: str) -> str | None:
    text = tidy(text)
    return text[0].upper() + text[-1] if re.fullmatch(FACING, text) else None


def number(text: str) -> str | None:
    return tidy(text) if re.fullmatch("[1-8]", tidy(text)) else None
