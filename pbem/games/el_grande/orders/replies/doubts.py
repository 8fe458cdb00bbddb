"""Words beside a turn that may change it in ways that no count of its Caballeros would show."""

from collections.abc import Iterator

from pbem.engine import Ambiguous, listing
from pbem.games.common import english, moods
from pbem.games.common.phrases import Phrases
from pbem.games.common.prose import quoted
from pbem.games.el_grande.orders.phrase import usage
from pbem.games.el_grande.orders.replies.reading import Reading
from pbem.games.el_grande.orders.replies.tokens import Heard, Said
from pbem.games.el_grande.play.cards import CARDS
from pbem.games.el_grande.play.position import Position

_SPARING = Phrases(f"""
    spar*, skip*, declin*, forgo, waiv*, unused, mercy, alone, pass, keep your, let you, mad, only,
    just for|want, {english.NEGATION}, nobody <!veto*>
""")
_COUNTING = Phrases("should [be] count*")
_NEXT = Phrases("[and] then|afterwards")
_YIELDING = Phrases("you [can|may] have|take")


def refuse_any(position: Position, player: str, heard: Heard, reading: Reading) -> None:
    """Raises `Ambiguous`, so that even beside keyed lines such a remark is not passed over."""
    doubts = (
        *((said, CARDS[reading.card].how_to_write()) for said in _of_the_special(heard, reading)),
        *(
            (said, usage("recruit"))
            for said in heard.asides
            if said.has("recruit") and said.has("#")
        ),
        *_of_the_moves(position, player, heard, reading),
    )
    for said, legal in doubts:
        reason = f"{quoted(said.clause.text)} leaves the turn in doubt."
        raise Ambiguous(reason, legal, line=said.clause.line + 1)


def _of_the_special(heard: Heard, reading: Reading) -> Iterator[Said]:
    """Clauses that may decline the special action, or say when it happens."""
    for said in heard.orders:
        scores_oddly = said.unknown and said.has("score") and not said.has("#, title:*")
        if scores_oddly or (_YIELDING.within(said.clause.said) and said.has("stack:*, title:*")):
            yield said
    for said in heard.asides:
        times = said.has("first, before, after") and said.has("place, score, special")
        times = times or (said.has("score") and _COUNTING.within(said.clause.said))
        declines = said.has("special") or _SPARING.within(said.clause.said)
        is_implied = not reading.tells_special and reading.card != "veto"
        takes_fewer = (
            reading.card == "court-two" and said.has("1") and heard.orders[0].precedes(said)
        )
        follows = _NEXT.opens(said.clause.said) and "special" in reading.lines()
        if times or ((declines or follows) and is_implied) or takes_fewer:
            yield said


def _of_the_moves(
    position: Position, player: str, heard: Heard, reading: Reading
) -> Iterator[tuple[Said, str]]:
    """A move may leave out its owner or its number only where nothing else could be meant."""
    named = {owner[1:] for owner in heard.all("%*")}
    for move in reading.moves:
        there = position["board"].get(move.source, {})
        others = there.keys() - {player}
        whose = f"Give each move its owner: {listing(there, 'or')}."
        if not move.owner and player in there and (others if move.said.unknown else others & named):
            yield move.said, whose
        if not move.is_counted and there.get(move.owner if move.owner in there else player, 0) > 1:
            yield move.said, "Say how many move."
        # "Kate and Luis from Aragón to Galicia" is cut at its "and".
        for said in () if reading.uses_all_moves else heard.asides:
            owners = {owner[1:] for owner in said.all("%*")} | (
                {player} if said.has("move my") else set()
            )
            is_talk = moods.states(said.clause) or moods.explains(said.clause)
            if owners & there.keys() - {each.owner for each in reading.moves} and not is_talk:
                yield said, whose
