"""Whether what a reply says beside its actions may be one more action, or may change one."""

from collections.abc import Collection, Iterable, Sequence

from pbem.engine import words
from pbem.games.common import english, moods
from pbem.games.el_caballero.orders import wording
from pbem.games.el_caballero.orders.replies.said import PIECE, VERB, Said, phrases
from pbem.games.el_caballero.play.notation import KINDS
from pbem.games.el_caballero.play.turn import Turn
from pbem.games.el_caballero.setup.components import tile_name

# Words.
_WANTING = """need*, want*, should, must, would, will, shall, can, could, deserve*, like, love, get,
    gets, go, goes, going, come, comes, coming, let, lets, now, become*, leav*, done, time,
    spend*"""
_ADDING = "too $, also, as well, another, second, more, extra, plus, again, each, both <!of you>"
_DENYING = f"{english.NEGATION}, skip*, forget, scrap, drop, without, leave, cancel, hold, stays"
_CAUSE = f"[{english.JOINING}] because|since|as|though|although"
_EFFECT = """[and|so] this|that|which|it [*ly|should|will]
    give*|make*|join*|connect*|beat*|close*|leave*|evict*|kick*|cost*|refund*,
    [and] the|its castillo|castle refunds|pays|returns"""
_TALK = f"""{english.INTERJECTIONS}, i, me, you*, he, she, we, us, *ing, *ly, to _ _, for, as, like,
    and b|c|d, sorry, hope, fingers, gg, gl, ez, x, xx, sent, luck, regards, all, everyone, done"""
_OBJECTING = "but, however, sadly, alas, unfortunately, except, pending, subject"
_REVISING = f"{wording.TURNING}, jk, nvm, joke, psych, undo, cancel*, oops, whoops, # is|be *er"
_DEFERRING = """next|last|following|other|another round|turn|time|go|day, after the scoring, plan,
    later on, option*, alternativ*, idea $, thinking, considering, possibl*, one day"""
_HEADING = (
    "my|our [_] move|turn|order*|go|choice, here goes|is, i will|shall, let us|me, sorry, apologies"
)
_POINTING = "pointing, faces, facing, turned, it|which points"
_GUARDING = "insur*, protect*, fortif*, defen*, it safe, the boss, lordship, big man|guy|fellow"
# Kinds of token.
_NEW = f"a [a|the|unknown] [unknown] {PIECE}|number"
_BY_ANOTHER_NAME = f"""{VERB} [it] a|the|my|number, unknown on|to it, side $,
    and|end|with [put|add|take] a|the|my [unknown]+ unknown|number ($, <on|to>)"""

_LONGEST_MARK = 4


class Aside:
    """An aside in its place among the orders. `turn` is as they leave it."""

    def __init__(self, said: Said, orders: Sequence[Said], turn: Turn, players: Collection[str]):
        self._said, self._turn, self._players = said, turn, players
        clause = said.clause
        earlier = [order.clause for order in orders if order.clause.start <= clause.start]
        gaps = (clause.start - each.start - len(each.text) for each in earlier)
        self._follows, self._is_next = bool(earlier), any(0 <= n <= _LONGEST_MARK for n in gaps)
        self._trails = any(each.sentence == clause.sentence for each in earlier)
        self._beside = [order for order in orders if order.clause.sentence == clause.sentence]
        self._announces = not self._trails and clause.start < orders[-1].clause.start
        self._names_a_player = not set(players).isdisjoint(clause.said.split())
        self._praises = said.opens("nice|good|great|lovely")
        self._adds = phrases(_ADDING).within(" ".join(words(clause.text)))
        tells = moods.explains(clause) or moods.states(clause, players) or said.opens(_EFFECT)
        self._is_talk = tells or "?" in clause.after

    def may_matter(self) -> bool:
        """Whether it would be a guess to leave it out."""
        said = self._said
        if self._changes_the_tile() or self._revises() or self._qualifies():
            return True
        if said.has("facing, number|land|water [near|to|on] [the|it] side <!of>"):
            return self._follows or said.has("cell") or not self._is_talk
        if self._is_of_others():
            return False
        turns = (said.says(_POINTING) or said.has("side")) and not said.cells
        if self._follows and turns and not said.opens(_EFFECT):
            return True
        if said.has(f"{PIECE}, cell, a|my number, raise|up-to|recall|launch"):
            return self._names_an_action()
        return self._hides_an_action()

    def _changes_the_tile(self) -> bool:
        """As a spelling does that was not played, or "gold" where a plain tile was."""
        laid = {action.tile[:4].lower() for action, _ in self._turn.done}
        spelt = {token.text[:4] for token in self._said.tokens if token.kind == "spelling"}
        bonuses = [token.text[0] for token in self._said.tokens if token.kind == "bonus"]
        return not spelt <= laid or has_twin(self._turn, bonuses)

    def _revises(self) -> bool:
        """Whether it puts an action off, or takes it back."""
        said = self._said
        is_a_heading = said.clause.said.count(" ") < 3 and not self._is_talk
        defers = said.says(_DEFERRING) and not said.says("keep*|sav* my|the")
        regrets = self._trails and said.opens(f"{english.HESITATIONS}") and not self._names_a_player
        return (
            (defers and (bool(self._beside) or is_a_heading))
            or (self._follows and said.says(_REVISING))
            or (self._is_next and (regrets or said.opens(_OBJECTING)))
        )

    def _qualifies(self) -> bool:
        """Whether it may say when, or for whom: "on a tie, raise it", "Tom's move: card 3,1 W3"."""
        said, clause = self._said, self._said.clause
        if english.TIME.opens(clause.said):
            is_now = said.opens(f"before he|she|you|anyone|{'|'.join(self._players)}")
            return not is_now and any(not order.has("cell") for order in self._beside)
        strange = english.MILD.masked(said.unknown)
        if not strange or ((self._is_talk or said.says(_HEADING)) and not said.is_weighty):
            return False
        leads = any(order.clause.start > clause.start for order in self._beside)
        if ":" in clause.after and (leads or self._announces):
            return True
        is_bare = any(not order.has("cell|it|spelling") for order in self._beside)
        if self._names_a_player and is_bare and not self._is_talk:
            return True
        return (
            leads
            and self._follows
            and not (self._is_talk or said.has("land|water|it|side") or said.opens("to"))
        )

    def _is_of_others(self) -> bool:
        """As "I see that Ben has a ship" is."""
        others = "|".join(("he", "she", "you", "nobody", "everybody", "everyone", *self._players))
        lead_in = "[_] [_] [_]" if self._is_talk and not self._follows else ""
        describes = (self._is_talk or not self._follows) and not self._said.says(_WANTING)
        describes &= not self._said.has(f"{VERB} a")
        return describes and self._said.opens(f"{lead_in} {others} _") and not self._said.has("my")

    def _names_an_action(self) -> bool:
        """For an aside with a piece or a cell, which is safe if it only describes the board."""
        said, follows, done = self._said, self._follows, [action for action, _ in self._turn.done]
        played = {word for action in done for word in action.do.split("-")}
        played |= {"card"} if "raise" in played else set()
        played |= {"card", "castillo"} if "withdraw" in played else set()
        played |= {"grande" for action in done if action.grande}
        named = {token.kind for token in said.tokens} & {*PIECE.split("|")}
        used = {a.at for a in done} | {a.to for a in done if "to" in KINDS[a.do].keys}
        is_elsewhere, wants = bool(said.cells - used), said.says(_WANTING)
        acts = said.has(f"{VERB} [a|the|my|unknown]+ {PIECE}|cell|number|it|on|to, recall|up-to")
        if said.says(_DENYING) and not moods.explains(said.clause):
            takes_back = follows and (named & played or said.cells or not named)
            is_mine = said.has(f"my [unknown] {PIECE}") and (follows or not self._is_talk)
            is_mixed = len(named) > 1 or said.says(f"({_DENYING}) [_]+ ({_DENYING})")
            places = is_elsewhere or (said.cells and acts) or (follows and said.has(_NEW))
            return bool(takes_back or is_mine or is_mixed or places)
        if follows and named - played - {"card"} and not (said.says("your") or self._praises):
            return True
        if said.opens(_EFFECT):
            return said.has(f"{VERB.replace('|add', '')}, {_NEW}")
        if said.opens(_CAUSE):
            is_wanted = wants and said.has(_NEW) and said.has("cell|it")
            return acts or is_wanted or (self._adds and bool(named))
        changes = self._adds or is_elsewhere or said.has("raise|recall|up-to|move")
        if self._announces and named and named <= played and not changes:
            return not (self._is_talk or wants) and said.has(f"unknown my|the [unknown] {PIECE}")
        if not self._is_talk or acts or said.has(f"{_NEW}, cell [_]+ number|cell"):
            return follows or acts or said.has(f"{PIECE}|cell, my number")
        is_open = follows or is_elsewhere or bool(named - played)
        return (is_elsewhere and follows) or ((wants or self._adds) and is_open)

    def _hides_an_action(self) -> bool:
        """For an aside with no piece and no cell, where one may go by an unknown name."""
        said = self._said
        guards = any(a.grande or a.do.endswith(("castillo", "grande")) for a, _ in self._turn.done)
        hints = (said.says(_GUARDING) and not guards) or said.says("rest as|like")
        if self._follows and hints and not said.opens(f"{_CAUSE}, to"):
            return True
        if self._is_talk:
            return self._follows and said.has("buy [a|the|my] unknown|number, a [unknown]+ on it")
        if said.has(_BY_ANOTHER_NAME) or said.says("on top, aboard"):
            return self._follows or said.has(f"{VERB} a|my unknown")
        acts = said.has("unknown it") and not said.says("i, you, damn, love|nailed it")
        is_left_over = self._trails and not (said.says(_TALK) or self._names_a_player)
        may_cost = is_left_over and self._turn.court > 0
        return self._follows and bool(said.unknown) and (acts or self._adds or may_cost)


def has_twin(turn: Turn, bonuses: Iterable[str]) -> bool:
    """Whether the display has a tile that was laid plain, with one of these bonuses."""
    plain = [tile_name(action.tile) for action, _ in turn.done if len(action.tile) == 4]
    return any(tile + bonus in turn.board.display for bonus in bonuses for tile in plain)
