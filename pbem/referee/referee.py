"""The referee: it plays the held orders, adds entries to the record, and signs the game."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple, cast

from pbem.engine import (
    Ask,
    Choice,
    Draw,
    Illegal,
    Kept,
    Opening,
    OrderError,
    Position,
    Question,
    Rules,
)
from pbem.engine.errors import Unusable
from pbem.engine.language import tr
from pbem.engine.needs import QuestionId, questions_in
from pbem.orders.legality import check_due
from pbem.record import entries, times
from pbem.record.blind import OPEN, blind_question, signed_part
from pbem.record.entries import REVISED, STEPS, Entry, Unproved, entry_hash, position_mark
from pbem.record.game import AskedAgain, Game, GameData
from pbem.record.proofs import may_be_lost, openable, prove
from pbem.record.replay import Moment, Replay, public_state
from pbem.record.seats import is_bot
from pbem.referee import deadlines
from pbem.referee.held import Held, HeldChoice, commit_entry, to_reveal
from pbem.seals import draws
from pbem.seals.envelopes import About, BlindQuestion, By, seal
from pbem.seals.keys import Key

# Gives a legal answer from the rules, the position, the question, the seat's secrets and a seed.
Bot = Callable[[Rules, Position, Question, Kept, bytes], Choice]


class Dropped(NamedTuple):
    """A held choice that was not legal when its time came. Only its player may see why."""

    held: HeldChoice
    error: OrderError

    @property
    def player(self) -> str:
        return self.held.player


def struck_refusal(legal: str = "") -> OrderError:
    reason = tr("It was made for a board that has since been taken back or amended.")
    return Illegal(reason, legal, discreet=True)


class Referee:
    """The game that it is given never changes: `game()` returns the new one."""

    def __init__(self, game: Game, key: Key, now: datetime, bot: Bot) -> None:
        self.before = game
        self.key = key
        self.now = now
        self.replay = Replay.resume(game)
        self.held = Held(game.data["held"], key, self.replay.index)
        self.moments: list[Moment] = []
        self.dropped: list[Dropped] = []
        self._inputs = {identity for line in game.data["inputs"] for identity in line.split()}
        self._new_inputs: set[str] = set()
        self.reminded: list[str] = []
        # A dry run judges as if it knew no secret, or it would tell whether a guess is right.
        self.dry = False
        self._bot = bot
        self._again = {
            QuestionId(mark["player"], mark["round"], mark["key"]): mark["since"]
            for mark in game.data.get("again", ())
        }

    def knew(self, identity: str) -> bool:
        """Whether an earlier run left this keyed hash in the game file's `inputs`."""
        return identity in self._inputs

    def remember(self, identity: str) -> None:
        if not self.knew(identity):
            self._new_inputs.add(identity)

    def note(self, label: str, about: str) -> None:
        """Keep a fact among the `inputs`, where only the moderator's key can look it up."""
        self.remember(self.key.tag(label, about, 12))

    def has_noted(self, label: str, about: str) -> bool:
        identity = self.key.tag(label, about, 12)
        return self.knew(identity) or identity in self._new_inputs

    def came_encrypted(self, held: HeldChoice) -> bool:
        return "by" not in held.envelope.header or self.has_noted("encrypted", held.envelope.id)

    def kept(self, player: str) -> Kept | None:
        """What the player's orders are judged by."""
        return None if self.dry else self.held.kept(player)

    def enter(self, draft: Entry, played: Sequence[HeldChoice] = (), *, keep: bool = False) -> None:
        """Add an entry, with its step, answers, time and hash, once it passes `verify`'s checks."""
        replay = self.replay
        answers = self._answers(played, keep) if played else {}
        entry = cast(Entry, {"step": replay.step + 1, **draft, **answers})
        entry["time"] = times.to_text(self.now)
        if entry["type"] in REVISED:
            entry["revision"] = replay.rule_set.latest_revision
        if entry["type"] == "commit":
            entry["signature"] = self.key.sign("commit", signed_part(entry, replay.index.head))
        try:
            prove(replay, entry)
        except Unproved as fault:
            raise Unusable(
                f"Step {entry['step']} would not verify, as it {fault}. Nothing changed. "
                "Run `pbem verify` on the game file; if that passes, report this as a bug."
            ) from None
        position, events = replay.outcome(entry)
        if entry["type"] in STEPS:
            entry["after"] = position_mark(position)
        entry["hash"] = entry_hash(entry, replay.index.head)
        self.moments.append(replay.enter(entry, position, events))

    def advance(self) -> None:
        """Play on until somebody is awaited or the game is over."""
        while self.step():
            pass

    def step(self) -> bool:
        need = self.replay.need()
        if isinstance(need, Draw):
            self._draw(need)
        elif isinstance(need, Opening):
            self._open(need)
        elif (unfixed := blind_question(self.replay, need)) and not self.replay.index.commit:
            return self._commit(unfixed, questions_in(need))
        elif isinstance(need, Ask):
            found = [self._ready(question) for question in need.questions]
            ready = [held for held in found if held]
            if len(ready) < len(found):
                return False
            self.enter({"type": "move"}, ready, keep=need.reveal == "kept")
        return need is not None

    def _commit(self, blind_one: BlindQuestion, questions: Sequence[Question]) -> bool:
        """Fix the answers to a blind question, if all are in."""
        unread = self.held.blind_orders()
        found = {q.player: self._ready(q) for q in questions if q.player not in unread}
        readable = {player: held for player, held in found.items() if held}
        if len(readable) < len(found):
            return False
        fallbacks = {
            q.player: self.seal_for(q.player, "fallback", [self.stand_ins_answer(q)])[0]
            for q in questions
            if q.player in unread
        }
        self.enter(commit_entry(blind_one, self.held, readable, fallbacks))
        return True

    def _answers(self, choices: Sequence[HeldChoice], keep: bool) -> entries.Answers:
        """An entry's `answers`, and the `seals` of those orders that are new to the record."""
        answers = [held.answer(keep=keep) for held in choices]
        envelopes = {held.envelope.id: held.envelope for held in choices}
        known = self.replay.index.seals
        seals = {id: envelope.stub() for id, envelope in envelopes.items() if id not in known}
        return {"answers": answers, "seals": seals} if seals else {"answers": answers}

    def seal_for(
        self,
        player: str,
        by: By,
        choices: Sequence[Choice],
        made: tuple[int, datetime] | None = None,
    ) -> list[HeldChoice]:
        """Seal and hold choices that no player's key has signed, as `made` at a step and time."""
        index, (step, time) = self.replay.index, made or (self.replay.step, self.now)
        head = self.replay.record[step]["hash"]
        about = About(
            game=index.id, player=player, head=head, by=by, time=times.to_exact_text(time)
        )
        envelope = seal(self.key, index.moderator, about, choices)
        return self.held.add(envelope, envelope.open(self.key))

    def ask_bot(self, question: Question) -> Choice:
        replay, kept = self.replay, self.held.kept(question.player)
        # From the moderator's key, so that players cannot work out a bot's sealed choice.
        about = [replay.index.id, replay.index.asked["step"], *question.id]
        seed = self.key.derive("bot", about)
        return self._bot(replay.rules(), replay.position, question, kept, seed)

    def stand_ins_answer(self, question: Question) -> Choice:
        return self.replay.rules().abstain(self.replay.position, question) or self.ask_bot(question)

    def step_seen(self, held: HeldChoice) -> int:
        """The step that the choice's author had seen."""
        return self.replay.index.heads[held.envelope.header["head"]]

    def asked_again(self, question: QuestionId) -> int:
        """The step at which it was last asked again. No earlier order can answer it."""
        return max(self.replay.index.reopened(question), self._again.get(question, 0))

    def unanswered(self) -> list[Question]:
        """The open questions whose players are awaited, for an answer or for its opening."""
        replay, questions = self.replay, questions_in(self.replay.need())
        if commit := replay.index.commit:
            return [q for q in questions if not to_reveal(replay, self.held, commit, q.player)]
        return [
            question
            for question in questions
            if question.player not in self.held.blind_orders()
            and not any(h.choice.answers(question) for h in self.held.live_for(question.id))
        ]

    def game(self) -> Game:
        """The game as it now stands, signed."""
        replay = self.replay
        owed = [(player, "join") for player in replay.index.unjoined() if not replay.is_over()]
        owed += [(q.player, OPEN if replay.index.commit else q.key) for q in self.unanswered()]
        waiting = deadlines.waiting(replay, owed, self.before, self.reminded, self.now)
        # An early end can be undone, so only the rules' own end lets go of what is held.
        finished = replay.is_over() and not replay.index.ended
        again = [
            AskedAgain(player=player, round=round, key=key, since=since)
            for (player, round, key), since in self._again.items()
            if round >= replay.round and not finished
        ]
        inputs = list(self.before.data["inputs"])
        if self._new_inputs:
            inputs.append(" ".join(sorted(self._new_inputs)))
        data: GameData = {
            **public_state(replay),
            "waiting": waiting,
            "position": replay.position,
            "held": [] if finished else self.held.stored(replay.round),
            "again": again,
            "inputs": inputs,
            "signature": "",
            "record": replay.record,
        }
        if not again:
            del data["again"]
        return Game(data, replay.rule_set).signed_by(self.key)

    def _ready(self, question: Question) -> HeldChoice | None:
        """The strongest held choice, or a bot's. If it is illegal, the weaker ones go with it."""
        player = question.player
        if commit := self.replay.index.commit:
            return to_reveal(self.replay, self.held, commit, player)
        by_part = {held.sealed.part: held for held in self.held.live_for(question.id)}
        if fitting := [by_part[part] for part in question.parts if part in by_part]:
            best, kept = fitting[0], self.kept(player)
            try:
                check_due(self.replay, question, best.choice, kept, self.step_seen(best))
                return best
            except OrderError as error:
                self.dropped.append(Dropped(best, error))
                self._again[question.id] = self.replay.step
                for held in fitting:
                    self.held.void(held)
        if is_bot(self.replay.index.seats[player]):
            return self.seal_for(player, "bot", [self.ask_bot(question)])[0]
        return None

    def _draw(self, need: Draw) -> None:
        index = self.replay.index
        if index.draws >= draws.LINKS:
            raise Unusable(f"All {draws.LINKS} draws are used. `pbem new --continue` gives more.")
        link = draws.link(self.key, index.nonce, index.draws + 1)
        drawn = draws.draw(link, index.values, need.picks)
        self.enter({"type": "draw", "drawn": drawn, "link": link})

    def _open(self, need: Opening) -> None:
        secrets = openable(need)
        for secret in secrets:
            sealed = self.held.secret(secret)
            if sealed and need.wanted in (None, sealed.value):
                self.enter({**_opening(secret, sealed.value), "salt": sealed.salt})
                return
        lost = [secret for secret in secrets if may_be_lost(self.replay, secret)]
        lost.sort(key=lambda secret: self.held.secret(secret) is not None)
        self.enter(_opening((lost or secrets)[0], need.wanted))


def _opening(secret: QuestionId, value: object) -> entries.OpeningEntry:
    player, round, key = secret
    return {"type": "opening", "player": player, "round": round, "key": key, "value": value}
