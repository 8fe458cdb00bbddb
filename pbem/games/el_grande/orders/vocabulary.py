"""The keys of an order, and its words in each language, as data."""

from pbem.games.common import power
from pbem.games.el_grande.play.cards import ASKING, CARDS
from pbem.games.el_grande.setup.components import ALIASES, PLACES

TURN_KEYS = ("card", "recruit", "special", "place", "first")
KEYS = (*power.KEYS, *TURN_KEYS, "place-later", *ASKING, "veto", "allow")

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

# Each meaning is a kind of word and perhaps a value, as `wording.WordList` takes them. A `cue`
# belongs to the cards that are `about` its value. The names of places, cards and players are
# added from their own data.
ENGLISH = {
    "yes": "true, y",
    "ok": "ok, okay, sure, fine, do it, go ahead, go for it",
    "none": "none, off, false, nothing, nobody, no one, pass, decline, skip, don't, do not, "
    "won't, not, without",
    "stay": "stay, stays, stays put, leave him, leave the king, leave my grande",
    "number 1": "a caballero, a single, another",
    "number 2": "both, a couple, a pair",
    "all": "all, everyone, everybody, everything, max, rest",
    "each": "each, apiece",
    "my": "me, own, my, mine, myself, my own",
    "his": "his, her, hers",
    "it": "it, them, him, that one, region, regions, area, any",
    "there": "there, same region, that region",
    "and": "and, then, plus, after that, afterwards, &",
    "from": "from, out of",
    "to": "to, into, onto, ->, -->, =>, >, →",
    "in": "in, on, at",
    "first": "first",
    "after": "after",
    "later": "later, decide later, ask me later",
    "card": "card, stack, action card",
    "special": "special, action, special action",
    "place": "place, placing, placement, put, putting, add",
    "place-later": "place later",
    "disk": "disk, disc, dial",
    "take": "take, taking, choose, pick, use, play",
    "allow": "allow, allowed, let it, no objection",
    "block": "stop, block, vetoed",
    "cue score": "score, scores, scoring, scored",
    "cue evict": "evict",
    "cue remove": "remove, lose, loses, give up",
    "cue recruit": "recruit, recruits, recruiting",
    "cue back": "back, power card",
    "cue keep": "keep, hold, save",
    "cue anywhere": "extra",
    "filler": "caballero, caballeros, cabs, knight, knights, cube, cubes, men, the, a, an, of, x, "
    "×, move, moves, moving, send, go, goes, step, steps, more, also, I, I'll, I will, I'd like, "
    "I'd like to, I would like, I would like to",
    "area pais-vasco": "Basque, Vasco, Basque Land, Pays Basque, Euskadi",
    "area galicia": "Galizien",
    "area aragon": "Aragonien, Aragonië",
    "area castillo": "Burg, Turm, Kasteel, Toren",
    "area cataluna": "Catalunya, Catalunia",
    "area castilla-la-vieja": "Old Castille, Old Castilla, Old Castilia, La Vieja",
    "area castilla-la-nueva": "New Castille, New Castilla, New Castilia, La Nueva",
    "castilla": "Castilla, Castile, Castille",
    "title royal-adviser": "Royal Advisor, Adviser, Advisor",
    "title score-region": "Score One Region, Score Any Region",
    "title score-fours": "Score the 4s, Score 4s",
    "title score-fives": "Score the 5s, Score 5s",
    "title score-sixes-sevens": "Score Sixes and Sevens, Score the 6s and 7s",
    "title scoreboard": "Score Board, Scoring Board, Scoring Tile",
}
LANGUAGES = (ENGLISH,)
