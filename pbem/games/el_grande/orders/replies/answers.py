"""The lines that a reply stands for, whatever it is asked."""

import re
from collections.abc import Mapping

from pbem.engine import Question
from pbem.games.common import power
from pbem.games.el_grande.orders.phrase import usage
from pbem.games.el_grande.orders.replies import regions, turn, veto
from pbem.games.el_grande.orders.replies.reading import Reading, Unread
from pbem.games.el_grande.orders.replies.tokens import Heard, Listener, Said, phrases
from pbem.games.el_grande.play.bidding import BACK
from pbem.games.el_grande.play.cards import DISKS
from pbem.games.el_grande.play.position import Position
from pbem.games.el_grande.play.veto import announced
from pbem.games.el_grande.setup.components import COURT
from pbem.games.el_grande.setup.game import Game

_LONGEST = 2000
_BRIEF = 7  # words


def lines_for(
    rules: Game, position: Position, question: Question, text: str
) -> Mapping[str, str] | None:
    """None if the text does not try to answer. One that tries and fails is `Unreadable`."""
    if len(text) > _LONGEST:
        return None
    key, player = question.key, question.player
    face_up = position["cards"] if key == "turn" else ()
    listener = Listener(rules.seats, player, face_up)
    text, ahead = power.without_next_power(text)
    # With Secret Scoring on offer, a turn's disk may be for that.
    if key not in DISKS and "secret-scoring" not in face_up:
        text, disk = _without_disk(listener, text)
        ahead |= disk
    if key == "power":
        lines = power.key_answer(text)
        if lines and re.search(r"(?i)\b(?:card|karte|kaart) ?[1-5]\b", text):
            _refuse_turn(listener, text)
    elif key == "turn":
        lines = turn.lines_for(turn.Table(rules, position, player), listener, text)
    elif key == "veto":
        lines = veto.lines_for(listener, text, announced(rules, position, position["steps"][0])[0])
    else:
        lines = _one_line(listener, text, position, question)
    return lines and lines | ahead


def _refuse_turn(listener: Listener, text: str) -> None:
    """The "card 5" of a turn that is sent ahead is no bid."""
    orders = listener.hear(text, "@*").orders
    if said := next((said for said in orders if said.has("@*") and said.has("#, king")), None):
        raise said.clause.unreadable("To send a turn ahead, give each of its lines its key.")


def _without_disk(listener: Listener, text: str) -> tuple[str, dict[str, str]]:
    """The text less a clause like "set my disk to Granada", and the line for that."""
    orders = (
        listener.hear(text, "disk").orders if re.search(r"(?i)\bdi(?:s[ck]|al)\b", text) else []
    )
    said = next((said for said in orders if said.has("disk")), None)
    if not said:
        return text, {}
    clause, named = said.clause, said.all(regions.REGION)
    if len(named) != 1 or said.is_in_doubt or said.has("#"):
        raise clause.unreadable("Put your disk on a line of its own, as `disk: REGION`.")
    return text[: clause.start] + text[clause.start + len(clause.text) :], {"disk": named[0][1:]}


def _one_line(
    listener: Listener, text: str, position: Position, question: Question
) -> dict[str, str] | None:
    key = question.key
    if key not in ("disk", "place"):
        label = key.replace("-", "[- ]").replace("two", "(?:two|2)")
        text = re.sub(rf"(?im)^{label}\b ?[-:;=.]*(?! is\b)", "", text)
    heard = listener.hear(text, {BACK: "#", "place": "@*"}.get(key, "@*, there"), "that is where")
    orders = regions.naming_one(heard) if key in DISKS else heard.orders
    if not any(map(_tries, orders)):
        # A brief reply with a region in it deserves to hear why it is not taken.
        named = next((said for said in (*orders, *heard.asides) if said.has("@*")), None)
        if named and len(text.split()) < _BRIEF and len(named.clause.said.split()) < _BRIEF - 2:
            raise named.clause.unreadable(usage(key))
        return None
    unclear = (said.clause for said in orders if not _is_plain(said, key))
    if doubt := heard.doubt or next(unclear, None):
        raise doubt.unreadable(usage(key))
    if key in DISKS:
        value = regions.region(orders, position, question)
    elif key == "place":
        value = _placing(heard, position, question.player)
    else:
        value = _card_back(orders) if key == BACK else _tribute(orders)
    if not value:
        raise orders[-1].clause.unreadable(usage(key))
    return {key: value}


def _tries(said: Said) -> bool:
    """Whether a clause plainly answers, though it may have words that are not known."""
    counts = said.has("#") and said.has("@*, back, take")
    return not said.unknown or counts or said.has("place") or regions.is_framed(said)


def _is_plain(said: Said, key: str) -> bool:
    """Only a placing is checked by its sum, so other answers can bear few unknown words."""
    another = said.has("%*, leave, grande, in # $") or phrases("your*").within(said.clause.said)
    bears = key == "place" or (key in DISKS and regions.is_framed(said))
    return not (another or said.is_in_doubt) and (bears or not said.unknown)


def _card_back(orders: list[Said]) -> str | None:
    cards = {number for said in orders for number in said.all("#")}
    is_pronoun = (
        cards == {"1"} and orders[0].clause.said != "1" and "1" not in orders[0].clause.text
    )
    return cards.pop() if len(cards) == 1 and not is_pronoun else None


def _placing(heard: Heard, position: Position, player: str) -> str | None:
    try:
        reading = Reading(0, "veto", heard)  # a card with nothing to say but its placing
    except Unread:
        return None
    lines, held = reading.lines(), position["players"][player]
    placed = sum(map(int, re.findall("[0-9]+", lines.get("place", ""))))
    if next(turn.loose_clauses(heard), reading.loose) and placed < min(held["took"], held[COURT]):
        return None
    return lines["place"] if lines.keys() == {"card", "place"} else None


def _tribute(orders: list[Said]) -> str | None:
    items = [" ".join(said.all("#, @*")) for said in orders]
    pairs = phrases("[# @*]+, [@* #]+" if items[1:] else "[# @*]+, [@* #]+, @*")
    return ", ".join(items).replace("@", "") if all(map(pairs.is_all, items)) else None
