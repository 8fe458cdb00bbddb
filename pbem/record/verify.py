"""Checking a game with no key: its shape, its invariants, and its whole record."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pbem.engine import Json, PositionError, Problem, Rules
from pbem.engine.needs import questions_in
from pbem.engine.schemas import load_schema, schema_problems
from pbem.record.blind import OPEN, is_blind
from pbem.record.entries import STEPS, Answer, Entry, NewEntry, Unproved, first_break, position_mark
from pbem.record.game import Game, GameData
from pbem.record.index import Index
from pbem.record.options import format_for, option_problems
from pbem.record.proofs import (
    has_real_times,
    position_problems,
    prove,
    prove_in_hindsight,
)
from pbem.record.replay import Replay, public_state
from pbem.record.seats import is_plain

CORRECTIONS = ("undo", "amend", "replace", "stand-in", "continue", "end")


class Verification(NamedTuple):
    """What `verify` found. `on_trust` has the entries that rest on the moderator's word.

    `answers` counts the answers by their player and by who sealed them, or as `unopened`.
    `own_draws` counts the draws that the moderator could have chosen: by choosing their chain, or
    if a `value_replaced`, by joining with a key of their own.
    """

    problems: list[Problem]
    on_trust: Sequence[Entry] = ()
    answers: Mapping[tuple[str, str], int] = {}
    own_draws: int = 0
    value_replaced: bool = False


def shape_problems(data: Json) -> list[Problem]:
    """Where the data departs from the schema, leaving out the position and later entries."""
    if isinstance(data, dict) and isinstance(data.get("record"), list):
        data = {**data, "record": data["record"][:1]}
    return schema_problems(load_schema("game"), data)


def record_problems(game: Game) -> list[Problem]:
    """Where the first entry at fault departs from the schema."""
    for number, entry in enumerate(game.record):
        # Going straight to the entry's own definition is ten times as quick.
        kind = entry.get("type") if isinstance(entry, dict) else None
        schema = load_schema("game")
        part = f"{kind}-entry" if f"{kind}-entry" in schema["$defs"] else "entry"
        if problems := schema_problems(schema, entry, part):
            return _under(("record", number), problems)
    return []


def rule_problems(game: Game, revision: int | None = None) -> list[Problem]:
    """Where the seats, options, components or position do not fit the rule set."""
    return _setup_problems(game.rule_set, game.data, revision)


def _setup_problems(
    rule_set: type[Rules], setup: GameData | NewEntry, revision: int | None
) -> list[Problem]:
    names = [seat["name"] for seat in setup["players"]]
    if len(set(names)) != len(names):
        return [Problem(("players",), "Two players have the same name.")]
    if len(names) not in rule_set.player_counts:
        return [Problem(("players",), f"{rule_set.id} is not for {len(names)} players.")]
    if problems := option_problems(rule_set, setup["options"]):
        return _under(("options",), problems)
    try:
        rules = rule_set(names, setup["options"], setup.get("components"), revision)
    except PositionError as error:
        return _under(("components",), list(error.problems))
    if "position" not in setup:
        return []
    return _under(("position",), position_problems(rules, setup["position"]))


def chain_problems(game: Game) -> list[Problem]:
    broken = first_break(game.record)
    if broken is not None:
        message = f"Step {broken} of the record was changed, removed or moved."
        return [Problem(("record", broken), message)]
    if game.id != game.record[0]["hash"]:
        return [Problem(("id",), "The id is not that of the record's first step.")]
    return []


def verify(game: Game) -> Verification:
    """Replay a game whose shape is right, and prove each entry."""
    problems = record_problems(game) or chain_problems(game) or _beginning_problems(game)
    if problems:
        return Verification(problems)
    replay = Replay(game.rule_set, game.record[0])
    for entry in game.record[1:]:
        try:
            prove(replay, entry)
            prove_in_hindsight(replay, entry)
            position, events = replay.outcome(entry)
            if entry["type"] in STEPS and entry["after"] != position_mark(position):
                raise Unproved("claims another position than the rules give")
        except Unproved as fault:
            message = f"Step {entry['step']} {fault}".removesuffix(".") + "."
            return Verification([Problem(("record", entry["step"]), message)])
        replay.enter(entry, position, events)
    problems = _ending_problems(game, replay)
    if not game.is_signed():
        problems.append(Problem(("signature",), "The moderator did not sign the file as it is."))
    index, moves = replay.index, (entry for entry in game.record if entry["type"] == "move")
    answers = Counter(
        (answer["player"], _vouched_by(index, answer))
        for entry in moves
        for answer in entry["answers"]
    )
    # A chain is fair only if it was committed to before some player's value was known.
    handovers = (entry["step"] for entry in game.record if entry["type"] == "continue")
    is_fair = index.values and not index.value_replaced
    fair_until = next(handovers, len(game.record)) if is_fair else 0
    own_draws = sum(entry["type"] == "draw" for entry in game.record[fair_until:])
    on_trust = list(filter(_is_on_trust, game.record))
    return Verification(problems, on_trust, answers, own_draws, index.value_replaced)


def _vouched_by(index: Index, answer: Answer) -> str:
    """Until a kept choice is opened, it could be any commitment of its order, even a decoy."""
    by = index.sealed_by(answer)
    is_shown = "commitment" not in answer or answer["commitment"] in index.exposed
    return by if is_shown or by != "player" else "unopened"


def continuation_problem(game: Game, earlier: Game) -> str | None:
    """Why `game` does not carry on from `earlier`, given that both chains hold."""
    if game.id != earlier.id:
        return "they are different games"
    for ours, theirs in zip(game.record, earlier.record, strict=False):
        if ours["hash"] != theirs["hash"]:
            return f"their histories part at step {ours['step']}"
    if len(game.record) < len(earlier.record):
        return f"it ends at step {game.step}, before step {earlier.step}"
    return None


def _beginning_problems(game: Game) -> list[Problem]:
    first = game.record[0]
    if first["type"] != "new" or first["rules"] != game.rule_set.id:
        return [Problem(("record", 0), f"Step 0 does not begin a game of {game.rule_set.id}.")]
    if any(seat.get("key") for seat in first["players"]):
        return [Problem(("record", 0), "Step 0 has a key that no player joined with.")]
    if first["format"] != format_for(first["options"]):
        return [Problem(("record", 0), "Step 0 has a format that does not fit its options.")]
    if is_blind(game.record) and any(map(is_plain, first["players"])):
        return [Problem(("record", 0), "Step 0 gives a blind game a plain seat.")]
    if not has_real_times(first):
        return [Problem(("record", 0), "Step 0 has a date that does not exist.")]
    return _under(("record", 0), _setup_problems(game.rule_set, first, first["revision"]))


def _ending_problems(game: Game, replay: Replay) -> list[Problem]:
    expected = {**public_state(replay), "position": replay.position}
    problems = [
        Problem(path, f"`{'.'.join(map(str, path))}` is not what the record leads to.")
        for name in (*expected, "winners", "components")
        if (path := _difference(game.data.get(name), expected.get(name), (name,)))
    ]
    # The file may have been written under any revision since that of its last step.
    needs = map(replay.need, range(replay.index.revision, game.rule_set.latest_revision + 1))
    owed = {(q.player, q.key) for need in needs for q in questions_in(need)}
    if replay.index.commit:
        owed = {(player, OPEN) for player in replay.index.commit["fallbacks"]}
    owed |= {(player, "join") for player in replay.index.unjoined()}
    if not {(wait["player"], wait["for"]) for wait in game.data["waiting"]} <= owed:
        problems.append(Problem(("waiting",), "`waiting` asks for something that is not due."))
    return list(dict.fromkeys(problems))


def _difference(found: object, expected: object, path: tuple[str, ...]) -> tuple[str, ...] | None:
    if isinstance(found, dict) and isinstance(expected, dict):
        inside = (_difference(found.get(k), expected.get(k), (*path, k)) for k in found | expected)
        return next(filter(None, inside), path if found != expected else None)
    return None if found == expected else path


def _is_on_trust(entry: Entry) -> bool:
    return (
        entry["type"] in CORRECTIONS
        or (entry["type"] == "new" and "position" in entry)
        or (entry["type"] == "away" and "answers" not in entry)
        or (entry["type"] == "opening" and "salt" not in entry)
    )


def _under(path: tuple[str | int, ...], problems: list[Problem]) -> list[Problem]:
    return [Problem((*path, *problem.path), problem.message) for problem in problems]
