"""What players answer outside their own turns: the secret disks, and the angry king."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pbem.engine import Ask, Illegal, Json, Position, Question, listing
from pbem.games.el_grande import court, scoring
from pbem.games.el_grande.board import CASTILLO, COURT, REGIONS, count, counted, holdings
from pbem.games.el_grande.cards import TRIBUTE, card_of
from pbem.games.el_grande.draft import Draft, Step
from pbem.games.el_grande.effects import lose

if TYPE_CHECKING:
    from pbem.games.el_grande.rules import ElGrande

DISKS = ("disk", "secret-scoring", "eviction", "secret-remove-two", "secret-remove-all")


def disk_options(position: Position, step: Step, player: str) -> Sequence[str]:
    """What the player's disk may show in this step; nothing if they set none."""
    kind = step["do"]
    if kind == "secret-scoring":
        return REGIONS
    if player == step.get("player"):
        return ()
    if kind in ("disk", "eviction"):
        return (*REGIONS, COURT) if count(position, player, step.get("region", CASTILLO)) else ()
    held = holdings(position, player)
    pairs = [region for region in held if held[region] >= 2]
    return pairs if pairs and kind == "secret-remove-two" else list(held)


def means_court(position: Position, key: str, disk: str) -> bool:
    """Whether a `disk` or `eviction` answer sends Caballeros to court, as far as is known."""
    evicted = _evicted(position) if key == "eviction" else None
    return disk in (COURT, position["king"], evicted)


def need_disks(rules: "ElGrande", position: Position, step: Step) -> Ask | None:
    asked = [seat for seat in rules.seats if len(disk_options(position, step, seat)) > 1]
    questions = tuple(Question(seat, position["round"], step["do"]) for seat in asked)
    return Ask(questions, "together") if questions else None


def check_disk(position: Position, player: str, disk: str) -> list[str]:
    step = position["steps"][0]
    key, options = step["do"], disk_options(position, step, player)
    if disk not in options:
        reason = court.missing(position, player, {disk: 1})
        reason = reason or f"You have only 1 in {disk}, and 2 or more elsewhere."
        raise Illegal(reason, f"Name {listing(options, 'or')}.", key=key)
    if key in ("disk", "eviction") and disk != COURT and means_court(position, key, disk):
        return [f"A disk on {disk} sends your Caballeros to your court."]
    return []


def general_scoring(draft: Draft, step: Step, given: Json) -> None:
    draft.note("general-scoring", None, round=draft.position["round"])
    account = scoring.score(draft, [CASTILLO])
    _send_out(draft, step, given)
    scoring.report(draft, None, account + scoring.score(draft, REGIONS))


def evict(draft: Draft, step: Step, given: Json) -> None:
    if not given:
        draft.note("no-effect", step["player"], card="eviction")
    _send_out(draft, step, given)


def secret_scoring(draft: Draft, step: Step, given: Json) -> None:
    draft.note("disks", step["player"], disks=dict(given))
    named = Counter(given.values())
    once = [region for region in REGIONS if named[region] == 1]
    scoring.report(draft, step["player"], scoring.score(draft, once))


def secret_removal(draft: Draft, step: Step, given: Json) -> None:
    for seat in draft.rules.opponents(step["player"]):
        counts = {}
        if options := disk_options(draft.position, step, seat):
            region = given.get(seat, options[0])
            there = count(draft.position, seat, region)
            counts[region] = min(2, there) if step["do"] == "secret-remove-two" else there
        lose(draft, seat, counts)


def tribute_sources(position: Position, player: str) -> dict[str, int]:
    """The Caballeros from which the angry king can be paid."""
    in_court = count(position, player, COURT)
    return ({COURT: in_court} if in_court else {}) | holdings(position, player)


def need_tribute(rules: "ElGrande", position: Position, step: Step) -> Ask | None:
    sources = tribute_sources(position, step["player"])
    if len(sources) < 2 or sum(sources.values()) <= TRIBUTE:
        return None
    return Ask((Question(step["player"], position["round"], "angry-king"),))


def check_tribute(position: Position, player: str, counts: court.Counts) -> None:
    reason, total = court.missing(position, player, counts), sum(counts.values())
    if not reason and total != TRIBUTE:
        reason = f"That gives up {total}, and the king demands {TRIBUTE}."
    if reason:
        legal = f"Choose {TRIBUTE} of these: {counted(tribute_sources(position, player))}."
        raise Illegal(reason, legal, key="angry-king")


def pay_tribute(draft: Draft, step: Step, given: Json) -> None:
    player = step["player"]
    sources = tribute_sources(draft.position, player)
    forced = {place: min(number, TRIBUTE) for place, number in sources.items()}
    lose(draft, player, given.get(player, forced))


def _evicted(position: Position) -> str | None:
    """The region that an eviction has named, if one is under way or announced."""
    step = position["steps"][0]
    announced = step["do"] == "veto" and card_of(position, step["player"]) == "eviction"
    region: str | None = step["special"] if announced else step.get("region")
    return region


def _send_out(draft: Draft, step: Step, disks: Json) -> None:
    source = step.get("region", CASTILLO)
    for seat in draft.rules.seats:
        if seat in disks:
            disk, number = disks[seat], count(draft.position, seat, source)
            target = COURT if disk in (draft.position["king"], source) else disk
            draft.move(seat, number, source, target)
            draft.note("leave", seat, source=source, count=number, disk=disk, to=target)
