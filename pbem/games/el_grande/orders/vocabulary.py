"""The keys and the words of orders. A word that is not listed here gets its line refused.

A mailed reply is then read again, by `replies`.
"""

from pbem.games.common import power
from pbem.games.el_grande.play.cards import CARDS, DISKS
from pbem.games.el_grande.setup.components import ALIASES, PLACES

TURN_KEYS = ("card", "recruit", "special", "place", "first")
KEYS = (
    *power.KEYS,
    *TURN_KEYS,
    "place-later",
    *DISKS,
    "angry-king",
    "power-card-back",
    "veto",
    "allow",
)

# No player may be called by one of these. Any other word below gives way to a player's name.
RESERVED = (
    *PLACES,
    *(alias for aliases in ALIASES.values() for alias in aliases),
    *CARDS,
    *("yes", "true", "no", "none", "off", "false", "nothing", "nobody", "pass", "decline"),
    *("all", "everyone", "everybody", "me", "own", "my", "mine", "myself"),
    *("one", "two", "three", "four", "five", "six"),
    *("caballero", "caballeros", "the", "of", "move", "s", "step", "steps"),
    *("from", "to", "into", "in", "on", "at", "after", "and", "then", "later", "allow", "x"),
)

# Each kind of word in a keyed line, with the ways to say it beyond `everyday`'s.
WORDS = {
    "yes": "true, fine, of course, do it, go ahead, go for it, jazeker, klar, gerne, gern",
    "no": "none, none needed, off, false, nothing, nobody, no one, pass, decline, skip, don't, "
    "dont, do not, won't, will not, keine, keinen, nichts, geen, niets, niks",
    "all": "all, everyone, everybody, everything, max, maximum, as many as possible, rest, alle, "
    "alles, allemaal",
    "any": "any, anything, anyone, anybody",
    "each": "each",
    "stay": "stay, stays, stays put, stays where he is, leave the king, leave my grande, "
    "leave the king where he is, leave my grande where it is",
    "my": "me, own, my, mine, myself, my own, meine, meinen, mijn",
    "it": "it, its, that one, them, they, him, that, this, this one, those",
    "and": "and, then, plus, und, dann, en",
    "from": "from, out of, von, aus, van, uit",
    "to": "to, into, onto, over to, nach, ins, naar",
    "in": "in, on, at, for, im, auf, op",
    "after": "after",
    "later": "later, decide later, ask me later",
    "take": "take, taking, choose, pick, get, use, play, name, have, do, carry out, nehme, wähle, "
    "nutze, neem, kies, gebruik",
    "place": "place, placing, put, add, set, setze, setzen, stelle, plaats, plaatsen, zet, zetten",
    "special": "special, action, special action, Aktion, Sonderaktion, actie",
    "region": "region, regions, area, areas",
    "anywhere": "anywhere",
    "disk": "disk, disc, dial, Scheibe, schijf",
    "allow": "allow, allowed, let, let it happen, let it pass, let it stand, approve, "
    "no objection, fine by me",
    "stop": "stop, block, vetoed",
    "score": "score, scoring, scored, werten, werte, Wertung",
    "grande": "grande",
    "evict": "evict, evict all opponents, evict everyone, evict everybody",
    "remove": "remove, lose, give up, give",
    "recruit": "recruit, recruiting, replenish, bring",
    "back": "back, power card, power, return, retrieve",
    "keep": "keep, hold",
}

# Words that never change what a line means, as politeness does not.
FILLERS = (
    "caballero, caballeros, cabs, cab, knight, knights, cube, cubes, men, pieces, the, a, an, of, "
    "s, move, moves, moving, send, go, goes, step, steps, card, more, extra, another, also, now, "
    "der, die, den, das, dem, het, de, Ritter, ridders, Karte, kaart, ich, ik, "
    "I, I'll, I will, I'd like, I'd like to, I would like to, I want, I want to, let's"
)

# Beside a line's `veto:`, "OK" or "go ahead" could be said of the action.
PLAIN_YES = "yes, true, ja, yeah, yep, jawohl, jawel"
ONE = "a caballero, a single, ein, eine, einen"

# Further spellings of places and cards, beside their ids, `ALIASES` and `TITLES`.
SPELLINGS = {
    "galicia": "Galizien, Galacia, Gallicia",
    "pais-vasco": "Basque, Vasco, Basque Land, Basqueland, Pays Basque, Euskadi",
    "aragon": "Aragonien, Aragonië, Arragon",
    "cataluna": "Catalunya, Catalunia, Catalonien",
    "castilla-la-vieja": "Old Castille, Old Castilla, Old Castilia, La Vieja, Alt-Kastilien",
    "castilla-la-nueva": "New Castille, New Castilla, New Castilia, La Nueva, Neu-Kastilien",
    "granada": "Grenada",
    "valencia": "Valence",
    "castillo": "Castilo, Burg, Turm, Kasteel, Toren",
    "king": "Move King, König, Koning",
    "royal-adviser": "Royal Advisor, Adviser, Advisor",
    "angry-king": "King Is Angry",
    "score-region": "Score One Region, Score Any Region",
    "score-fours": "Score the 4s, Score 4s, Score the 4-Point Regions",
    "score-fives": "Score the 5s, Score 5s, Score the 5-Point Regions",
    "score-sixes-sevens": "Score Sixes and Sevens, Score the 6s and 7s",
    "scoreboard": "Score Board, Scoring Board, Scoring Tile",
}
