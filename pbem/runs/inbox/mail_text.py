"""One text of a mail, read down to choices: its plain and HTML versions, and a bare answer."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pbem.engine import Ambiguous, Illegal, OrderError, Position, Question, Unreadable
from pbem.engine.needs import question_to
from pbem.games.common.everyday import YES
from pbem.mail.bodies import Body
from pbem.orders import Reading, asks_for_preview, own_lines
from pbem.orders.order import NoOrder, Order, has_choices, read_lines, to_order
from pbem.orders.talk import check_message
from pbem.orders.vocabulary import telling_words
from pbem.record.game import Game
from pbem.runs.desk import Desk
from pbem.runs.marks import LetterMark


class MailText(NamedTuple):
    """`order` is a `NoOrder` if there is none, and `reading` is None if its lines are at fault."""

    text: str
    reading: Reading | None
    order: Order | OrderError
    typed: Sequence[tuple[int, str]]
    preview: bool


class TextReader(NamedTuple):
    """Reads what `writer` sent in answer to `letter`."""

    desk: Desk
    game: Game
    writer: str | None
    letter: LetterMark | None
    takes_answers: bool = False

    def read(self, versions: Sequence[Body]) -> MailText:
        """One version that reads is enough; two that differ, or a doubt in one, are ambiguous."""
        texts = [self._read_version(version) for version in versions]
        # Of two that are alike the first, the HTML, counts: its line breaks are the sender's own.
        best = min(texts, key=_rank)._replace(preview=any(text.preview for text in texts))
        orders = [text.order for text in texts if isinstance(text.order, Order)]
        if isinstance(best.order, Order) and any(_differ(best.order, other) for other in orders):
            reason = "The mail's plain and formatted versions give different orders."
            legal = "Type the order again in a new reply, with no formatting."
            return best._replace(order=Ambiguous(reason, legal, discreet=True))
        return best

    def _read_version(self, version: Body) -> MailText:
        """An answer whose keyed lines cannot be read is read again as its sender's sentences."""
        keyed, rule_set = self._read_lines(version), self.game.rule_set
        if not isinstance(keyed.order, Unreadable | Ambiguous) or isinstance(keyed.order, NoOrder):
            return keyed
        question = self._question(self.game.position)
        if not (self.takes_answers and question):
            return keyed
        is_turn = question.key == rule_set.turn_key
        free = self._read_lines(
            version, (question.key, *(rule_set.numbered_keys if is_turn else ()))
        )
        if free.reading is None or isinstance(free.order, NoOrder):
            return keyed
        had = keyed.reading.lines.keys() if keyed.reading else set()
        has = free.reading.lines.keys()
        return free if had < has or (had == has and isinstance(free.order, Order)) else keyed

    def _read_lines(self, version: Body, unkeyed: Collection[str] = ()) -> MailText:
        text, preview = version.text, asks_for_preview(version.text, mail=True)
        try:
            reading = read_lines(
                self.game,
                text,
                mail=True,
                writer=self.writer,
                wrapped=version.wrapped,
                key_answer=self._key_answer if self.takes_answers else None,
                unkeyed=unkeyed,
            )
            check_message(self.game.rules(), reading.message)
        except OrderError as error:
            return MailText(text, None, error, own_lines(text, error.line, mail=True), preview)
        return MailText(text, reading, self._order(reading), reading.typed, preview)

    def _order(self, reading: Reading) -> Order | OrderError:
        if not has_choices(reading):
            return NoOrder.for_mail(reading)
        try:
            return to_order(
                self.game,
                reading,
                self.desk.now,
                self.writer,
                default_round=self.letter.round if self.letter else None,
                by_position=self.letter is None or self._is_current(self.letter),
            )
        except OrderError as error:
            return error

    def _is_current(self, letter: LetterMark) -> bool:
        """Whether the question that is open now was open when the letter was written."""
        replay = self.desk.referee.replay
        return replay.index.asked["step"] <= letter.step <= replay.step

    def _key_answer(self, text: str) -> Mapping[str, str] | None:
        """The lines of a bare answer, which counts only for its own letter's open question."""
        letter, rules, replay = self.letter, self.game.rules(), self.desk.referee.replay

        def answer_at(position: Position) -> Mapping[str, str] | None:
            question = self._question(position)
            return rules.key_answer(position, question, text) if question else None

        def tries_at(position: Position) -> bool:
            try:
                return bool(answer_at(position))
            except OrderError:
                return True

        # `OK` to a receipt must not take the place of the veto that it acknowledges.
        agrees = YES.issuperset(telling_words(text)) and not self.game.awaited(self.writer or "")
        if agrees:
            return None
        letter = letter if letter and letter.asks else None
        if letter and self._is_current(letter):
            return answer_at(self.game.position)
        known = letter and replay.record[0]["step"] <= letter.step <= replay.step
        if letter and known and tries_at(replay.position_at(letter.step)):
            legal = "To answer what is asked now, reply to the newest message."
            raise Illegal("The question that this answers has passed.", legal, discreet=True)
        if tries_at(self.game.position):
            reason = "This is no reply to a letter that asks the open question."
            legal = "Reply to the letter that asks it, or put its word first, as in `power: 9`."
            raise Ambiguous(reason, legal, discreet=True)
        return None

    def _question(self, position: Position) -> Question | None:
        return question_to(self.writer or "", self.game.rules().need(position))


def _rank(text: MailText) -> int:
    """Which version speaks for the mail: a doubt, an order, a fault, a request, or else none."""
    if isinstance(text.order, NoOrder):
        return 3 if text.reading and (text.reading.request or text.reading.message) else 4
    if isinstance(text.order, Order):
        return 1
    return 0 if isinstance(text.order, Ambiguous) else 2


def _differ(one: Order, other: Order) -> bool:
    """Talk may differ in its wording, since plain text spells out bold, links and emoji."""

    def choices(order: Order) -> list[object]:
        return [choice.key if choice.key == "say" else choice for choice in order.choices]

    return (one.player, choices(one)) != (other.player, choices(other))
