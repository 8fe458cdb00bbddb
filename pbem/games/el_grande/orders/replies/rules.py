"""The phrases of a turn over its tokens, under what each one does. The first that fits counts.

A comma stands before each clause and after the last, and the token `start` before them all.
"""

from collections.abc import Iterator
from functools import cache

from pbem.games.common.phrases import Phrases
from pbem.games.el_grande.play.bidding import BACK
from pbem.games.el_grande.play.cards import CARDS

AREA = "(<!@court|@province> @*)"
SCORING = {card for card in CARDS if card.startswith("score-")} | {"secret-scoring"}
_OWNER = "(%*, my, his)"
_SLOTS = {
    "TO": Phrases(f"{AREA}, there"),
    "AREAS": Phrases(f"{AREA} [%] [to|in] {AREA} [[%] [to|in] {AREA}]+"),
    "SOURCE": Phrases("@*"),
    "COUNT": Phrases("#, all, rest"),
    "NUMBER": Phrases("#"),
    "OWNER": Phrases(_OWNER),
    "WHOSE": Phrases(_OWNER),
    "BOARD": Phrases("board:*"),
}
_WHO = "[move] [[from] OWNER] [COUNT] [[from] WHOSE] [move]"
_GLUE = "[my|regular|extra|place|move|him]+"
_NO_PLACING = f"<![place|to|in|each]+ ({AREA}, there)>"
# The tokens that stand for the special action of a card that names one region.
_CUES = {
    "king": "king|him",
    "royal-adviser": "king|him",
    "move-grande": "grande|him",
    "eviction": "evict, [all|2|%*] leave, all|%* <from>",
    "score-region": "score",
}


@cache
def idle_tokens(card: str) -> Phrases:
    """Those that say nothing under this card, and are dropped before anything is read."""
    idle = ["take <!title:*, # $>, go, men, it, all <[my] #>, from [my] @court"]
    idle += [] if CARDS[card].allowance.total else ["my, move"]
    idle += [] if "placings" in CARDS[card].takes or card == "court-two" else ["extra"]
    idle += [] if card == BACK else ["back"]
    return Phrases(", ".join(idle))


DANGLING = Phrases("to|in [to|in]+ <!to|in|there|each, [my] @*>")


@cache
def rules_for(stack: int, card: str) -> list[tuple[str, Phrases]]:
    rules = (*_opening(stack), *_special(card), *_any_card(stack, card))
    return [(act, Phrases(text, _SLOTS)) for act, text in rules]


def _opening(stack: int) -> Iterator[tuple[str, str]]:
    yield "name", f"start % [yes %] [take] {stack} {_NO_PLACING}"
    yield "skip", "start % yes <% [take] stack:*>"


def _any_card(stack: int, card: str) -> Iterator[tuple[str, str]]:
    yield "name", f"[take] stack:{stack}"
    yield "title_named", f"[take] title:{card}"
    yield "whole", "decline, unplaced, later, unrecruited"
    yield "recruit", "[recruit [%]] NUMBER from [my] <@province> SOURCE [to @court]"
    yield "recruit", "recruit [%] NUMBER [from SOURCE, to [my] @court]"
    yield "mark", "first, before, after, afterwards"
    yield "place_each", f"{_GLUE} COUNT {_GLUE} each [to|in] AREAS"
    yield "place", f"[2 extra <2>] {_GLUE} COUNT {_GLUE} [to|in]+ TO"
    yield "place", f"<!there> TO [take] COUNT ($, <{AREA} #>)"
    yield "place", f"{_GLUE} [to|in]+ <!there> TO $"
    yield "mention", "special, place, regular"
    yield "skip", "start, %, take|move|my|all|to|in|there|then|extra|him|his|back"
    if stack != 1:
        yield "skip", "from <!@*>"
    if card == "eviction" or (stack == 2 and CARDS[card].takes == ("yes",)):
        yield "skip", "%*"
    yield "announce", f"[extra] ({stack}, {CARDS['court-two'].extra}) [extra] $"


def _special(card: str) -> Iterator[tuple[str, str]]:
    title = f"title:{card}"
    if card in SCORING:
        yield "name", "scoring-card"
    if card in _CUES:
        yield from _one_region(card)
    elif card == "scoreboard":
        yield "scoreboard", f"[place] BOARD [{title}|place|1]+ [to|in] TO, TO BOARD [1]"
    elif card == BACK:
        yield "back", f"[take] back|special|{title} [%] [take] NUMBER {_NO_PLACING}"
        yield "back", "[take] NUMBER back, % [take] NUMBER $"
        yield "yes", "special [%] yes <![%] back>"
    elif card == "remove-one-each":
        yield "also", f"[remove] [1] OWNER [1] <% [1] {_OWNER} [1] from|in>"
        yield "remove", "[remove] [1] [from] OWNER [remove] [his] [1] [from|in] SOURCE"
        yield "skip", "remove"
    elif CARDS[card].allowance.total:
        yield from _moves()
    elif "yes" in CARDS[card].takes:
        yield from _yes_or_no(card)
    yield "skip", "yes"


def _one_region(card: str) -> Iterator[tuple[str, str]]:
    cue, title = f"({_CUES[card]})", f"title:{card}"
    is_piece = "him" in cue
    lead = f"({cue}, {title}, special)"
    way = f"[from {AREA} <to>] [to|in]" if is_piece else "[from|to|in]"
    yield (
        "region",
        f"[take|place] {lead} [{lead}, place|take|all|then]+ {way} TO",
    )
    yield "region", f"[take] TO {cue} ($, <stack:*>)"
    if "king" in cue:
        yield "texted_region", "king 2 <!there> TO $"
    yield "cue", f"[take] {cue}"
    yield "bare_region", f"% [to|in] <!there> TO ($, <# [to|in] {AREA}>)"
    if is_piece:
        yield "whole", "stay"


def _moves() -> Iterator[tuple[str, str]]:
    yield "also", f"[move] (COUNT OWNER, WHOSE NUMBER) <% (# {_OWNER}, {_OWNER} #) from|in>"
    yield "move", f"{_WHO} [from|in] SOURCE [move] to TO"
    yield "move", f"{_WHO} from SOURCE [%] to|in TO"
    yield "move", f"{_WHO} to TO from SOURCE"
    yield "source_named", f"[move|my]+ from SOURCE, {_WHO} from|in SOURCE <% # to {AREA}>"
    yield "further", f"<[move] [from] [{_OWNER}] #> {_WHO} to TO"


def _yes_or_no(card: str) -> Iterator[tuple[str, str]]:
    if card == "court-two":
        yield "more", f"[recruit|take] NUMBER extra {_NO_PLACING} [from @province] [to @court]"
        yield "more", "special|yes [%] NUMBER from @province"
        yield "more", "[recruit extra] [take|extra]+ <1|2> NUMBER [from @province] $"
    if card == "secret-scoring":
        yield "disk", "% [disk] [to|in] <!there> TO $"
        yield "yes", f"then [take] title:{card}"
    yield "yes", "yes, score" if card in SCORING else "yes"
    if 2 in CARDS[card].copies:
        yield "skip", f"[all] remove [#, all] {_NO_PLACING}"
