"""Asking a person for an order, line by line, through the same checks as a file."""

from collections.abc import Callable

from pbem.engine import Block, Field, Heading, Items, OrderError, Text, Unreadable, listing
from pbem.orders.legality import Checked, check_order, is_in_the_open
from pbem.record.game import Game
from pbem.record.replay import Replay
from pbem.reports import receipts, status
from pbem.reports.template import explained, form, is_fallback
from pbem.runs.clock import now

HOW = "Answer each line. Type ? for the board and the choices, < to start again, or q to stop."

Blocks = list[Block]
Say = Callable[[Blocks], None]
# Takes the prompt, and raises EOFError when the person has gone.
Listen = Callable[[str], str]
Lines = dict[str, str]


class _StartAgain(Exception):
    pass


class Dialogue:
    """One order for what is due from `player`."""

    def __init__(self, game: Game, player: str, say: Say, listen: Listen) -> None:
        self._game = game
        self._player = player
        self._say = say
        self._listen = listen
        self._replay = Replay.resume(game)
        asked = form(game, player)
        self._round, self._either = asked.round, asked.either
        # Fallbacks, such as `card-2`, are of no use for a move that is due now.
        self._fields = [field for field in asked.due if not is_fallback(field)]
        self._explained: set[str] = set()

    def order(self) -> tuple[str, Checked]:
        """The text of a legal order, with what it was read as. Raises EOFError."""
        task = status.task(self._game, self._game.awaited(self._player)[0])
        self._say([Heading(f"Round {self._round}: {self._player} must {task}")])
        lines: Lines = {}
        while True:
            try:
                lines = self._one_line() if self._either else lines
                for field in (field for field in self._fields if field.key not in lines):
                    lines[field.key] = self._answer(field)
                    self._check_reading(lines, field.key)
                chosen = self._in_chosen_order(lines)
                checked = self._judge(chosen)
            except _StartAgain:
                lines = {}
            except OrderError as error:
                self._say([Text(f"That is {error.kind}. {error}")])
                # The later lines depend on the first, so a fault in it starts the order again.
                keep = error.key in lines and error.key != self._fields[0].key
                lines = {key: value for key, value in lines.items() if keep and key != error.key}
            else:
                self._say([Text(remark) for remark in receipts.remarks(checked.findings)])
                return self._text(chosen), checked

    def _answer(self, field: Field) -> str:
        prompt = f"{field.key} (Enter to skip): " if field.optional else f"{field.key}: "
        while True:
            typed = self._hear(prompt, explained(field))
            if typed or field.optional:
                return typed.removeprefix(f"{field.key}:")
            self._say([Text("This line is needed. Type ? for the choices.")])

    def _one_line(self) -> Lines:
        """Ask once where one of several lines is the answer; the value defaults to the example."""
        keys = [field.key for field in self._fields]
        help = [item for field in self._fields for item in field.help]
        while True:
            word, _, rest = self._hear(f"{listing(keys, 'or')}? ", help).partition(" ")
            key, _, value = word.partition(":")
            if key.lower() in keys:
                value = f"{value} {rest}".strip() or self._fields[0].example
                return dict.fromkeys(keys, "") | {key.lower(): value}
            self._say([Text(f"Begin with {listing(keys, 'or')}.")])

    def _hear(self, prompt: str, help: list[str]) -> str:
        """Help is shown once, so that it does not push a refusal off the screen."""
        if prompt not in self._explained:
            self._explained.add(prompt)
            self._say([Items(help)])
        while (typed := self._listen(prompt).strip()) == "?":
            self._say([*status.board(self._game), Items(help)])
        if typed == "<":
            raise _StartAgain
        if typed.lower() in ("q", "quit"):
            raise EOFError
        return typed

    def _check_reading(self, lines: Lines, key: str) -> None:
        """Catch a slip as it is typed; whether the move is legal may hang on lines to come."""
        examples = {field.key: field.example for field in self._fields if not field.optional}
        try:
            self._judge(examples | lines)
        except OrderError as error:
            if isinstance(error, Unreadable) and error.key == key and lines[key]:
                raise

    def _in_chosen_order(self, lines: Lines) -> Lines:
        """Where swapping two neighbouring lines makes another legal move, ask which is meant."""
        given = [(f.key, lines[f.key]) for f in self._fields if lines[f.key]]
        for index in range(len(given) - 1):
            first, second = given[index : index + 2]
            swapped = [*given[:index], second, first, *given[index + 2 :]]
            as_given, other = self._outcome(dict(given)), self._outcome(dict(swapped))
            if other is not None and other != as_given:
                turned = f"{second[0]} before {first[0]}"
                question = (
                    f"Do {turned}? [y/N] "
                    if as_given
                    else f"It is legal with {turned}. Do that? [Y/n] "
                )
                typed = self._listen(question).strip().lower()
                given = swapped if (typed.startswith("y") if typed else not as_given) else given
        return dict(given)

    def _outcome(self, lines: Lines) -> object:
        """What these lines would come to, or None if they are refused."""
        try:
            choices = self._judge(lines).order.choices
        except OrderError:
            return None
        replay = self._replay
        for choice in choices:
            if is_in_the_open(replay, self._player, choice):
                return replay.rules().apply(replay.position, {self._player: choice.value})[0]
        return sorted(choices, key=lambda choice: (choice.key, choice.part))

    def _judge(self, lines: Lines) -> Checked:
        return check_order(self._game, self._replay, self._text(lines), now())

    def _text(self, lines: Lines) -> str:
        heading = {"game": self._game.name, "player": self._player, "round": self._round}
        return "\n".join(f"{key}: {value}" for key, value in {**heading, **lines}.items())
