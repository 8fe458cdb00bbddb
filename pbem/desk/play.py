"""`play`: ask a person for what is due, in the order language and through the same checks."""

from collections.abc import Callable
from pathlib import Path

from pbem.desk.basics import Result, open_game
from pbem.desk.conclude import conclude
from pbem.desk.desk import moderator_key, open_desk
from pbem.desk.player import judged, seal_order
from pbem.engine import Block, Field, Fixed, Heading, Items, OrderError, Text, listing
from pbem.engine.errors import Unusable, WrongCall
from pbem.referee.course import Course
from pbem.referee.game import Game
from pbem.referee.intake import Submission, take_in
from pbem.referee.judge import Finding, is_in_the_open
from pbem.referee.orders import Order
from pbem.report import receipts, status
from pbem.report.story import story
from pbem.report.template import explained, form
from pbem.store.keyring import keys_at_hand

_HOW = "Answer each line. Type ? for the board, < to start the order again, or q to stop."

Blocks = list[Block]
Say = Callable[[Blocks], None]
# Takes the prompt, and raises EOFError when the person has gone.
Listen = Callable[[str], str]


class _StartAgain(Exception):
    pass


def play(path: Path, name: str | None, key: Path | None, say: Say, listen: Listen) -> Result:
    """Each order is saved as it is accepted, so stopping at any point loses nothing."""
    game = open_game(path)
    player = _whose_seat(game, path, name, key)
    resolves = "key" not in game.seats[player] and _is_moderator(game, path, key)
    say([Heading(status.title(game)), *status.board(game)])
    trouble: list[str] = []
    if game.awaited(player):
        say([Text(_HOW)])
    while game.awaited(player) and game.awaited(player)[0]["for"] != "join":
        text, order, findings = _ask(game, player, say, listen)
        if "key" in game.seats[player]:
            return seal_order(game, path, order, findings, key)
        if not resolves:
            return Result([Text("The order is fine. Send it to the moderator:"), Fixed([text])])
        game, trouble = _resolve(path, key, order, say)
    return Result(status.waiting(game, None), tuple(trouble), 4 if trouble else 0)


def _whose_seat(game: Game, path: Path, name: str | None, key: Path | None) -> str:
    if name:
        return game.seat_named(name)
    people = [name for name, seat in game.seats.items() if "bot" not in seat]
    if len(people) == 1:
        return people[0]
    mine = {found.public for found in keys_at_hand(path, key)}
    own = [n for n in people if game.seats[n].get("key") in mine]
    own += [n for n in people if "me" in game.seats[n] and game.data["moderator"] in mine]
    if len(own) != 1:
        raise WrongCall(f"Say who you are with --as: {listing(people or game.seats, 'or')}.")
    return own[0]


def _is_moderator(game: Game, path: Path, key: Path | None) -> bool:
    try:
        moderator_key(game, path, key)
    except Unusable:
        return False
    return True


def _ask(game: Game, player: str, say: Say, listen: Listen) -> tuple[str, Order, list[Finding]]:
    round, fields, _ = form(game, player)
    fields = [field for field in fields if not field.key[-1].isdigit()]
    course = Course.resume(game)
    answers: dict[str, str] = {}
    say([Heading(f"Round {round}: {player} must {status.task(game, game.awaited(player)[0])}")])
    while True:
        try:
            for field in fields:
                if field.key not in answers:
                    answers[field.key] = _answer(game, field, say, listen)
            lines = _in_chosen_order(game, player, round, answers, course, listen)
            text = _text(game, player, round, lines)
            order, findings = judged(game, course, text)
        except _StartAgain:
            answers = {}
        except OrderError as error:
            say([Text(f"That is {error.kind}. {error}")])
            keep = error.key in answers and error.key != fields[0].key
            answers = {key: value for key, value in answers.items() if keep and key != error.key}
        else:
            say([Text(remark) for remark in receipts.remarks(findings)])
            return text, order, findings


def _answer(game: Game, field: Field, say: Say, listen: Listen) -> str:
    say([Items(explained(field))])
    while True:
        typed = listen(f"{field.key}{' (Enter to skip)' * field.optional}: ").strip()
        if typed == "?":
            say([*status.board(game), Items(explained(field))])
        elif typed == "<":
            raise _StartAgain
        elif typed.lower() in ("q", "quit"):
            raise EOFError
        elif typed or field.optional:
            return typed.removeprefix(f"{field.key}:")


def _in_chosen_order(
    game: Game, player: str, round: int, answers: dict[str, str], course: Course, listen: Listen
) -> dict[str, str]:
    """Where swapping two neighbouring lines makes another legal order, ask which is meant."""
    given = [(key, value) for key, value in answers.items() if value]

    def meaning(lines: list[tuple[str, str]]) -> Order | None:
        try:
            return judged(game, course, _text(game, player, round, dict(lines)))[0]
        except OrderError:
            return None

    for index in range(len(given) - 1):
        first, second = given[index : index + 2]
        swapped = [*given[:index], second, first, *given[index + 2 :]]
        as_given, other = meaning(given), meaning(swapped)
        if other and not as_given:
            question = f"This is legal only with {second[0]} before {first[0]}. Do that? [Y/n] "
            given = given if listen(question).strip().lower().startswith("n") else swapped
        elif other and as_given and _outcome(course, other) != _outcome(course, as_given):
            question = f"Do {second[0]} before {first[0]}? [y/N] "
            given = swapped if listen(question).strip().lower().startswith("y") else given
    return dict(given)


def _outcome(course: Course, order: Order) -> object:
    for choice in order.choices:
        if is_in_the_open(course, order.player, choice):
            return course.rules().apply(course.position, {order.player: choice.value})[0]
    return sorted(order.choices, key=lambda choice: (choice.key, choice.part))


def _text(game: Game, player: str, round: int, lines: dict[str, str]) -> str:
    heading = {"game": game.name, "player": player, "round": round}
    return "\n".join(f"{key}: {value}" for key, value in {**heading, **lines}.items())


def _resolve(path: Path, key: Path | None, order: Order, say: Say) -> tuple[Game, list[str]]:
    """The lock is held only now, so that a timer's run is not kept waiting while one thinks."""
    with open_desk(path, key) as desk:
        identity = desk.tag("input", [desk.game.data["signature"], order.choices])
        verdicts = take_in(
            desk.referee, [Submission("the terminal", identity, order, order.player)]
        )
        desk.referee.advance()
        done = conclude(desk, verdicts=[verdict for verdict in verdicts if not verdict.error])
    referee, game = desk.referee, done.game
    blocks: list[Block] = [Text(str(verdict.error)) for verdict in verdicts if verdict.error]
    blocks += story(game, referee.moments)
    own = (drop for drop in referee.dropped if drop.player == order.player)
    blocks += [receipts.dropped(game.rules(), drop) for drop in own]
    blocks += [Heading(status.title(game)), *status.board(game)] if referee.moments else []
    people = sum("bot" not in seat for seat in game.seats.values())
    say(blocks + [Text(step) for step in done.next_steps if people > 1])
    return game, desk.trouble
