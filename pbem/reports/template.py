"""An order to fill in."""

from collections.abc import Mapping
from typing import NamedTuple

from pbem.engine import Block, Field, Fixed, Heading, Items, Prompt, Rules, Text
from pbem.engine.language import joined
from pbem.orders.keys import unnumbered
from pbem.orders.shared_words import written
from pbem.record.blind import blind_keys, blind_question, must_open, open_commit
from pbem.record.game import Game
from pbem.record.seats import is_keyed, is_unjoined
from pbem.reports.media.text import printable, wrap
from pbem.reports.status import awaited, deadline, open_question, task

# Narrow enough that no mail program wraps a comment into a line of its own.
_WIDTH = 70


class Form(NamedTuple):
    """The lines that are due from a player, and those that they could send ahead."""

    round: int
    due: list[Field]
    ahead: list[Field]
    either: bool = False


def form(game: Game, player: str) -> Form:
    rules, question = game.rules(), open_question(game, player)
    if game.data["status"] != "playing" or is_unjoined(game.seats[player]):
        return Form(game.position["round"], [], [])
    if open_commit(game):
        question = None
    prompt = rules.prompt(game.position, question) if question else Prompt("", [])
    due = list(prompt.fields)
    asked = {field.key for field in due}
    ahead = [field for field in rules.ahead(game.position, player) if field.key not in asked]
    # A blind choice comes only when it is due, and alone.
    blind = blind_keys(game)
    ahead = [field for field in ahead if field.key.removeprefix("next-") not in blind]
    if any(wait["for"] in blind for wait in game.awaited(player)) or must_open(game, player):
        ahead = []
    return Form(question.round if question else game.position["round"], due, ahead, prompt.either)


def explained(field: Field) -> list[str]:
    example = [f"For example: {field.example}"] if field.example else []
    return [*field.help, *example]


def heading(player: str, round: int) -> list[str]:
    return keyed(Rules, {"player": player, "round": round})


def keyed(rules: Rules | type[Rules], values: Mapping[str, object]) -> list[str]:
    """An order's lines, with their keys in the reader's language."""
    return [f"{written(key, rules)}: {value}" for key, value in values.items()]


def blanks(game: Game, asked: Form) -> list[str]:
    """The lines to fill in; none while a seat has yet to join."""
    needed = [field for field in asked.due if not field.optional] or asked.due[:1]
    return keyed(game.rule_set, {field.key: "" for field in needed})


def lines_to_send(game: Game, player: str) -> list[str]:
    """The form for a file, which names its game, since several may share an inbox."""
    asked = form(game, player)
    named = [*keyed(Rules, {"game": game.name}), *heading(player, asked.round)]
    return [*named, *blanks(game, asked)] if asked.due else []


def what_to_send(game: Game, player: str) -> list[Block]:
    blocks: list[Block] = [Heading(f"What {player} sends"), Fixed(lines_to_send(game, player))]
    for field in form(game, player).due:
        if not is_fallback(field):
            lead = f"The optional {field.key} line:" if field.optional else f"The {field.key} line:"
            blocks += [Text(lead), Items(explained(field))]
    return blocks


def is_fallback(field: Field) -> bool:
    return unnumbered(field.key) != field.key


def template(game: Game, player: str) -> str:
    round, due, ahead, _ = form(game, player)
    lines = _comment(_situation(game, player))
    if not game.is_over and not must_open(game, player):
        lines += [f"game: {game.name}", *heading(player, round)]
    for field in due:
        lines += _blank(field, "Optional. " if field.optional else "")
    if ahead:
        lines += ["", *_comment("The rest is optional, and saves a wait. Blank lines do nothing.")]
    for field in ahead:
        lines += _blank(field, "")
    return printable("\n".join(lines))


def _situation(game: Game, player: str) -> str:
    if game.is_over:
        return "The game is over, so no order is due."
    for wait in game.awaited(player):
        if wait["for"] == "join":
            return f"{player} must first join, with pbem join; if that is done, get a newer file."
        must = joined([f"{player} must {task(game, wait)}.", deadline(game, wait)])
        if must_open(game, player):
            how = f"There is nothing to fill in: send what pbem open GAME --as {player} prints."
            return f"{must} {how}"
        send = "pbem seal" if is_keyed(game.seats[player]) else "pbem check, and send this file"
        return f"{must} Fill in, then run {send}."
    if open_question(game, player) and not open_commit(game):
        if blind_question(game, game.need()):
            return f"{player}'s answer is in. Until all are in, a new one replaces it."
        return f"{player}'s answer is in. Until all are revealed, a new one replaces it."
    return f"Nothing is due from {player}: the game waits for {awaited(game)}."


def _blank(field: Field, prefix: str) -> list[str]:
    first, *rest = explained(field) or [""]
    comments = [line for text in (prefix + first, *rest) for line in _comment(text)]
    return ["", *comments, f"{field.key}:"]


def _comment(text: str) -> list[str]:
    return wrap(text, _WIDTH, "# ", "#   ") if text else []
