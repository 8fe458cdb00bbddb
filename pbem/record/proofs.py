"""The checks on each kind of entry, made by `verify` and by the referee as it adds one."""

from collections import ChainMap
from typing import assert_never

from pbem.engine import (
    Ask,
    Choice,
    Draw,
    Json,
    Opening,
    OrderError,
    Position,
    Problem,
    Question,
    Rules,
    Secret,
)
from pbem.engine.schemas import schema_problems
from pbem.record import entries, times
from pbem.record.blind import is_blind, prove_blindness, prove_commit
from pbem.record.entries import (
    Answer,
    Entry,
    Unproved,
    answers_in,
    choice_in,
    question_of,
    require,
    revealed,
)
from pbem.record.options import option_problems
from pbem.record.replay import Replay
from pbem.record.seats import Seat, is_bot, is_keyed, is_moderators, make_seat
from pbem.seals import draws
from pbem.seals.canonical import SealError
from pbem.seals.envelopes import By, Join, order_id, stub_is_signed
from pbem.seals.keys import public_key


def position_problems(rules: Rules, position: Json) -> list[Problem]:
    return schema_problems(rules.schema("position"), position) or rules.audit(position)


def choice_fits_schema(rules: Rules, choice: Choice) -> bool:
    schema = rules.schema("order")
    known = choice.key in schema["$defs"]["choices"]["properties"]
    return known and not schema_problems(schema, {choice.key: choice.value}, "choices")


def prove(replay: Replay, entry: Entry) -> None:
    """Raise `Unproved` unless the entry, which fits the schema, may come next."""
    index = replay.index
    if entry["type"] == "new":
        raise Unproved("begins the game a second time")
    if "player" in entry:
        require(entry.get("player") in index.seats, "names someone who has no seat")
    if entry["type"] in entries.REVISED:
        require(entry["revision"] >= index.revision, "goes back to older rules")
    require(has_real_times(entry), "has a date that does not exist")
    try:
        _prove_by_type(replay, entry)
        prove_blindness(replay, entry)
    except SealError as error:
        raise Unproved(f"cannot be checked: {error}") from None


def prove_in_hindsight(replay: Replay, entry: Entry) -> None:
    """The checks that need earlier positions, which `resolve` does not play again to get."""
    index = replay.index
    if entry["type"] == "undo":
        exposed = exposed_by(replay, index.last_decision())
        require(entry["exposed"] == exposed, "does not say what the undo exposed")
    elif entry["type"] == "opening" and "salt" in entry:
        secret = question_of(entry)
        move = replay.record[index.played[secret, ""].step]
        assert move["type"] == "move"
        then = replay.position_at(move["step"] - 1)
        _prove_legal(replay.rules(move["revision"]), then, Question(*secret), entry)


def has_real_times(entry: Entry) -> bool:
    texts = [entry["time"], entry["until"]] if entry["type"] == "away" else [entry["time"]]
    try:
        return all(map(times.from_text, texts))
    except ValueError:
        return False


def exposed_by(replay: Replay, undone: list[Entry]) -> list[int]:
    """The steps among these that showed a secret or a draw, or let blind choices be opened."""

    def exposes(entry: Entry) -> bool:
        if entry["type"] != "move":
            return entry["type"] in ("commit", "draw", "opening")
        need = replay.rules(entry["revision"]).need(replay.position_at(entry["step"] - 1))
        return isinstance(need, Ask) and need.reveal == "together"

    return [entry["step"] for entry in undone if exposes(entry)]


def seats_handed_over(replay: Replay) -> list[Seat]:
    """The seats under a new moderator, to whom the old one's own seat does not pass."""
    kind, seats = "player" if is_blind(replay.record) else "plain", replay.index.seats
    return [make_seat(name, kind) if is_moderators(seat) else seat for name, seat in seats.items()]


def _prove_by_type(replay: Replay, entry: entries.LaterEntry) -> None:
    match entry["type"]:
        case "join":
            _join(replay, entry)
        case "draw":
            _draw(replay, entry)
        case "commit":
            prove_commit(replay, entry)
        case "move":
            _move(replay, entry)
        case "opening":
            _opening(replay, entry)
        case "say" | "away":
            _note(replay, entry)
        case "amend":
            _amend(replay, entry)
        case "undo":
            steps = [undone["step"] for undone in replay.index.last_decision()]
            is_last = steps and entry["steps"] == steps
            require(is_last, "takes back something other than the last step")
        case "replace":
            is_open = entry["seat"]["name"] == entry["player"] and not entry["seat"].get("key")
            require(is_open, "hands a seat to a given key")
        case "continue":
            public_key(entry["moderator"])
            same = entry["players"] == seats_handed_over(replay)
            require(same, "changes the seats along with the moderator")
            require(not replay.is_over(), "comes after the end of the game")
        case "stand-in" | "end":
            require(not replay.is_over(), "comes after the end of the game")
        case _:
            assert_never(entry)


def _join(replay: Replay, entry: entries.JoinEntry) -> None:
    index, header = replay.index, entry["header"]
    require(entry["player"] in index.unjoined(), "gives a key to a seat that is not open")
    require((header["game"], header["player"]) == (index.id, entry["player"]), "has another's join")
    since = index.replaced.get(entry["player"], 0)
    require(index.heads.get(header["head"], -1) >= since, "has a join from before the seat opened")
    require(Join(header, entry["signature"]).is_signed(), "has a join with a false signature")


def _draw(replay: Replay, entry: entries.DrawEntry) -> None:
    need = replay.need(entry["revision"])
    if not isinstance(need, Draw):
        raise Unproved("draws when no draw is due")
    committed = draws.link_before(entry["link"]) == replay.index.link
    require(committed, "draws with a link that the moderator did not commit to")
    drawn = draws.draw(entry["link"], replay.index.values, need.picks)
    require(entry["drawn"] == drawn, "draws something other than its link gives")


def _move(replay: Replay, entry: entries.MoveEntry) -> None:
    rules, need = replay.rules(entry["revision"]), replay.need(entry["revision"])
    if not isinstance(need, Ask):
        raise Unproved("plays a move when none is due")
    answered = [question_of(answer) for answer in entry["answers"]]
    require(answered == [q.id for q in need.questions], "answers other questions than those open")
    _prove_answers(replay, entry)
    seals = ChainMap(entry.get("seals", {}), replay.index.seals)
    for question, answer in zip(need.questions, entry["answers"], strict=True):
        require(("commitment" in answer) == (need.reveal == "kept"), "keeps the wrong thing secret")
        if need.reveal != "kept":
            _prove_legal(rules, replay.position, question, answer)
            if seals[answer["order"]]["header"].get("by") == "stand-in":
                neutral = rules.abstain(replay.position, question)
                abstains = neutral in (None, choice_in(revealed(answer)))
                require(abstains, f"has a stand-in make a decision that is {question.player}'s")


def _prove_legal(
    rules: Rules, position: Position, question: Question, answer: Answer | entries.OpeningEntry
) -> None:
    choice = choice_in(revealed(answer))
    fits = choice.part in question.parts and choice_fits_schema(rules, choice)
    require(fits, f"has a choice of {question.player}'s that is not in the right form")
    try:
        rules.check(position, question, choice, None)
    except OrderError as error:
        raise Unproved(f"has an illegal move by {question.player}: {error.reason}") from None


def _own_by(seat: Seat) -> By | None:
    """The `by` of a seat's own orders. One that its player sealed has none."""
    if is_bot(seat):
        return "bot"
    return None if is_keyed(seat) else "plain"


def _prove_answers(replay: Replay, entry: entries.MoveEntry | entries.NoteEntry) -> None:
    """Each answer opens an unspent commitment that the right key signed, late enough."""
    index = replay.index
    used = {answer["order"] for answer in entry["answers"]}
    require(used >= entry.get("seals", {}).keys(), "carries an order that it does not use")
    for answer in entry["answers"]:
        player, order = answer["player"], answer["order"]
        stub = entry.get("seals", {}).get(order) or index.seals.get(order)
        if not stub or order_id(stub["header"]) != order:
            raise Unproved(f"lacks {player}'s sealed order")
        header, by = stub["header"], stub["header"].get("by")
        require((header["game"], header["player"]) == (index.id, player), "has another's order")
        require(
            by in (_own_by(index.seats[player]), "stand-in", "fallback"),
            f"has an order that is not {player}'s own",
        )
        signer = index.signer(player, by)
        require(signer and stub_is_signed(stub, signer), f"has a false signature for {player}")
        fresh = index.heads.get(header["head"], -1) >= index.reopened(question_of(answer))
        require(fresh, f"has an order that {player} made for another history")
        if by == "stand-in":
            notice = replay.record[index.heads[header["head"]]]
            # Each move opens new questions, so a notice is good for one answer.
            about = (notice["player"], notice["key"]) if notice["type"] == "stand-in" else None
            declared = about == (player, answer["key"]) and entry["type"] == "move"
            declared = declared and notice["step"] > index.since
            require(declared, f"has a stand-in for {player} that was never announced")
        commitment = index.commitment_of(answer)
        require(
            commitment in header["commitments"], f"has a choice that {player} did not commit to"
        )
        require(commitment not in index.spent, f"plays a choice of {player}'s for a second time")


def _opening(replay: Replay, entry: entries.OpeningEntry) -> None:
    need, index = replay.need(entry["revision"]), replay.index
    secret = question_of(entry)
    if not isinstance(need, Opening) or secret not in openable(need):
        raise Unproved("opens a secret that is not due")
    require(need.wanted in (None, entry["value"]), "opens a secret that is not the one played")
    if "salt" in entry:
        matches = index.commitment_of(entry) == index.kept.get(secret)
        require(matches, f"opens a secret that {secret.player} did not commit to")
    else:
        require(may_be_lost(replay, secret), "calls a secret lost that cannot be")
        require(entry["value"] == need.wanted, "gives a value for a secret that is lost")


def openable(need: Opening) -> tuple[Secret, ...]:
    return need.secrets[:1] if need.wanted is None else need.secrets


def may_be_lost(replay: Replay, secret: Secret) -> bool:
    """Whether it may be opened with no salt: after a change of moderator, or an amendment."""
    played = replay.index.played.get((secret, ""))
    if played is None or secret not in replay.index.kept:
        return True
    return any(entry["type"] in ("continue", "amend") for entry in replay.record[played.step :])


def _note(replay: Replay, entry: entries.NoteEntry) -> None:
    """Table talk or an absence must be the player's own, unless the moderator entered it."""
    for answer in answers_in(entry):
        own = (answer["player"], answer["key"]) == (entry["player"], entry["type"])
        require(own and isinstance(answer.get("value"), str), "puts words in a player's mouth")
        if entry["type"] == "away":
            require(entry["until"] == answer["value"], "changes a player's date")
        _prove_answers(replay, entry)


def _amend(replay: Replay, entry: entries.AmendEntry) -> None:
    problems = option_problems(replay.rule_set, entry["options"])
    if not problems:
        seats, components = [*replay.index.seats], replay.index.first.get("components")
        rules = replay.rule_set(seats, entry["options"], components, entry["revision"])
        problems = position_problems(rules, entry["position"])
    if problems:
        raise Unproved(f"is an amendment that breaks the rules: {problems[0].message}")
