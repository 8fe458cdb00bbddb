"""Who gets a letter after a run, and what they are to hear in it."""

from collections.abc import Collection, Sequence
from datetime import UTC, tzinfo
from pathlib import Path

from pbem.engine import OrderError
from pbem.engine.errors import WrongCall
from pbem.engine.language import tr
from pbem.record import times
from pbem.record.entries import is_move_by
from pbem.record.game import Game
from pbem.record.seats import is_bot
from pbem.referee.held import HeldChoice
from pbem.referee.submissions import Submission, Verdict
from pbem.reports.letter import writing
from pbem.reports.letter.news import News, Receipt, Shown, Trial
from pbem.reports.letter.receipt import receipt_of
from pbem.reports.receipts import phrased
from pbem.runs import marks
from pbem.runs.acquaintance import Acquaintance
from pbem.runs.clock import time_zone
from pbem.runs.desk import REPLIES_A_DAY, Desk
from pbem.runs.inbox.contents import Origin
from pbem.runs.post import threads
from pbem.runs.post.composing import Composer
from pbem.runs.post.threads import Thread, Unsent
from pbem.runs.requests import Handled, bar_to_undo, newest_held, try_out
from pbem.storage.folder import addressee, new_address, old_address
from pbem.web.page.links import can_link

Files = dict[Path, bytes | None]


class Outbox:
    """A player has one unsent letter at most, and only if there is something for them."""

    def __init__(
        self,
        desk: Desk,
        game: Game,
        text: str,
        verdicts: Sequence[Verdict],
        handled: Sequence[Handled],
    ) -> None:
        self._desk = desk
        self._game = game
        self._verdicts = verdicts
        self._handled = handled
        self._composer = Composer(desk, game, text)
        self._threads: dict[str, Thread] = desk.state.get("threads", {})

    def files(self, resend: Collection[str], nudged: Collection[str]) -> Files:
        """The letters to leave in the outbox. It also notes in the desk's state what they tell."""
        files: Files = {}
        for player in self._game.seats:
            with self._desk.speaking(player):
                news = self._news(player)._replace(nudged=player in nudged)
                files |= self._files_for(news, resend=player in resend)
        for player in {o.writer or "" for o, response in self._handled if response.word == "move"}:
            name = new_address(player)
            if self._desk.address_of(name) and self._desk.count_reply(name) <= REPLIES_A_DAY:
                files |= self._withdrawn(name)
                with self._desk.speaking(player):
                    files[self._next_path(name, "eml")] = self._composer.to_confirm(player)
        for player, language in self._desk.leavers.items():
            with self._game.rule_set.speaking(language):
                files[self._next_path(old_address(player), "eml")] = self._composer.see_off(player)
        if self._threads:
            self._desk.state["threads"] = self._threads
        return files

    def _files_for(self, news: News, *, resend: bool) -> Files:
        player = news.player
        if player in threads.readers(self._desk, self._game):
            return self._letter(news, resend=resend)
        thread, is_owed = self._threads.pop(player, None), self._is_owed_a_farewell(player)
        files = self._withdrawn(player) if thread or is_owed else {}
        if is_owed:
            files[self._next_path(player, "eml")] = self._composer.farewell(news, thread)
        if self._has_private_trouble(news):
            note = writing.write_note(self._game, news)
            files[self._next_path(player, "txt")] = note.text().encode()
        return files

    def _letter(self, news: News, *, resend: bool) -> Files:
        """One that has not gone gives way to this one, which says what it still had to say."""
        desk, game, player = self._desk, self._game, news.player
        thread = threads.thread_of(desk, player)
        files = {} if thread else self._withdrawn(player)
        due = resend or not thread or self._has_news(news, thread)
        replies = 0 if due else self._count_reply(news)
        if replies > REPLIES_A_DAY:
            news = news._replace(receipt=Receipt())
        unsent = thread.get("unsent") if thread else None
        if unsent and (desk.folder.outbox / unsent["file"]).exists():
            if not (due or any(news.receipt) or game.data != desk.game.data):
                return {}
            files[desk.folder.outbox / unsent["file"]] = None
            receipt = Receipt.from_data(desk.unlock(unsent["receipt"])).then(news.receipt)
            same_question = thread and thread.get("asked") == threads.asked_step(desk, game, player)
            nudged = news.nudged or bool(unsent["nudged"] and same_question)
            news = news._replace(receipt=receipt, nudged=nudged)
            thread, due = unsent["before"], due or unsent["due"]
        before = thread and Thread(**{**thread, "ids": list(thread["ids"])})
        if thread is None:
            told = game.step - len(desk.referee.moments)
            thread = Thread(reader=threads.reader_tag(desk, player), told=told, ids=[])
            news = news._replace(invited=True, greeting=desk.settings.get("greeting", ""))
        elif threads.has_gone_back(game, thread):
            news = news._replace(gone_back=True)
            thread["told"] = thread["heard"] = min(thread["told"], desk.game.step)
        self._threads[player] = thread
        news = news._replace(told=thread["told"], last_today=replies == REPLIES_A_DAY)
        if letter := self._write(self._with_present(news, thread), thread, due=due):
            path = self._next_path(player, "eml")
            files[path] = letter
            if before:
                before.pop("unsent", None)
            receipt_box = desk.lock_away(news.receipt)
            thread["unsent"] = Unsent(
                file=path.name, before=before, due=due, nudged=news.nudged, receipt=receipt_box
            )
        return files

    def _write(self, news: News, thread: Thread, *, due: bool) -> bytes | None:
        desk, game, composer, receipt = self._desk, self._game, self._composer, news.receipt
        if not (due or any(receipt)):
            return self._talk(news, thread)
        only_faults = not any(receipt._replace(faults=(), mails=()))
        if not due and only_faults and all(fault.kind == "no order" for fault in receipt.faults):
            news = composer.with_links(news, asks=True)
            return composer.aside(news, writing.write_no_order(game, news), thread, asks=True)
        moved = any(entry["type"] == "move" for entry in game.record[news.told + 1 :])
        if due or moved or news.asked_for("status") or news.asked_for("language"):
            recap = writing.since_last_move(composer.moments, news.player, news.told)
            news = news._replace(recap=recap)
            thread["told"], thread["head"] = game.step, game.head
        thread["heard"], thread["asked"] = game.step, threads.asked_step(desk, game, news.player)
        return composer.report(news, thread)

    def _talk(self, news: News, thread: Thread) -> bytes | None:
        desk = self._desk
        due = threads.talk_due(desk, self._game, news.player, thread)
        if due is None or due > desk.now:
            return None
        thread["heard"], thread["talked"] = self._game.step, times.to_text(desk.now)
        news = self._composer.with_links(news, asks=False)
        # It asks nothing: under "How old is your son?", a bare 13 is no bid.
        return self._composer.aside(news, writing.write_talk(self._game, news), thread)

    def _is_owed_a_farewell(self, player: str) -> bool:
        """Whether the bot has just taken this person's seat, or just played it to the end."""
        desk, game = self._desk, self._game
        is_news = not is_bot(desk.game.seats[player]) or (game.is_over and not desk.game.is_over)
        return is_news and player in desk.addresses() and game.own_kind(player) != "bot"

    def _withdrawn(self, player: str) -> Files:
        """What is still queued for an old address or an old password must not go out."""
        return {path: None for path in self._desk.folder.queued() if addressee(path) == player}

    def _has_news(self, news: News, thread: Thread) -> bool:
        """Whether the player must hear how the game stands, whatever they sent themselves."""
        before, game, referee, player = self._desk.game, self._game, self._desk.referee, news.player
        if (game.position["round"], game.is_over) != (before.position["round"], before.is_over):
            return True
        for entry in (moment.entry for moment in referee.moments):
            # Else they would go on to answer a question that is withdrawn.
            if entry["type"] in ("undo", "amend") and before.awaited(player):
                return True
            if entry["type"] == "stand-in" and entry["player"] == player:
                return True
        if any(each.word == "resign confirm" and each.done for _, each in self._handled):
            return True
        awaited = game.awaited(player)
        asked_anew = referee.replay.index.asked["step"] >= len(before.record)
        if awaited and (asked_anew or awaited != before.awaited(player)):
            return True
        return bool(news.nudged or news.receipt.dropped) or threads.is_behind(
            self._desk, game, player, thread
        )

    def _count_reply(self, news: News) -> int:
        """Today's replies to mail that changed nothing, which may come from a robot; else 0."""
        if not any(news.receipt) or set(news.receipt.outcomes) - {"repeat"}:
            return 0
        return self._desk.count_reply(news.player)

    def _has_private_trouble(self, news: News) -> bool:
        """Whether there is something to tell that the moderator may not read."""
        errors = (verdict.error for verdict in self._own_verdicts(news.player))
        is_private = news.receipt.dropped or any(error and not error.discreet for error in errors)
        return bool(is_private) and not is_bot(self._game.seats[news.player])

    def _news(self, player: str) -> News:
        referee, is_over = self._desk.referee, self._game.is_over
        handled = [each for each in self._handled if each.origin.writer == player]
        verdicts = sorted(self._own_verdicts(player), key=lambda v: str(v.submission.arrived))
        kept = {} if is_over else referee.held.kept(player)
        unsaid_kept = {
            each.choice.question_id(player): each.choice.value
            for each in referee.held.still_kept(player)
            if self._is_unsaid(each) and not is_over
        }
        keeps, drops = bool(unsaid_kept), (d for d in referee.dropped if d.player == player)
        dropped = [(drop, keeps or self._is_unsaid(drop.held)) for drop in drops]
        responses = [response for _, response in handled]
        receipt = receipt_of(self._game, verdicts, responses, dropped, keeps_secret=keeps)
        sent: list[Submission | Origin] = [verdict.submission for verdict in verdicts]
        sent += (origin for origin, _ in handled)
        mails = sorted(
            (each.arrived, each.message_id) for each in sent if each.message_id is not None
        )
        held = [] if is_over else referee.held.live(player, referee.replay.round)
        rules, unsaid = self._game.rules(), [each.choice for each in held if self._is_unsaid(each)]
        secrets = [
            tr("Held in secret: {line}", line=line) for line in phrased(rules, player, unsaid)
        ]
        return News(
            player=player,
            zone=self._zone(player),
            receipt=receipt._replace(mails=[message_id for _, message_id in mails]),
            held=[each.choice for each in held if not self._is_unsaid(each)],
            kept={secret: value for secret, value in kept.items() if secret not in unsaid_kept},
            unsaid=unsaid,
            secrets=[*secrets, *rules.tell_kept(unsaid_kept)],
        )

    def _is_unsaid(self, held: HeldChoice) -> bool:
        """Whether no letter may repeat it. With no page, a stand-in's choice has to be told."""
        has_link = "page" in self._desk.settings and can_link(self._game, held.player)
        by_stand_in = held.envelope.header.get("by") != "plain" and has_link
        return by_stand_in or self._desk.referee.came_encrypted(held)

    def _with_present(self, news: News, thread: Thread) -> News:
        """What the player's mail, new or carried over, comes to as the game now stands."""
        desk, player, receipt = self._desk, news.player, news.receipt
        known, newest = Acquaintance(desk, player), newest_held(desk.referee, player)
        unheard = self._game.record[thread["told"] + 1 :]
        has_moved = any(is_move_by(entry, player) for entry in unheard)
        read = {choice.question_id(player) for choice in receipt.read}
        is_held = not has_moved and any(held.choice.question_id(player) in read for held in newest)
        earlier = known.proposal(known.newest_token())
        is_open = (
            earlier
            and not earlier.preview
            and earlier.step >= desk.referee.replay.index.asked["step"]
        )
        proposal = self._shown(known, player, receipt.tokens[-1]) if receipt.tokens else None
        proposed = [f.choice for f in proposal.trial.findings] if proposal else []
        unsaid = phrased(
            self._game.rules(), player, proposed if proposal and proposal.encrypted else []
        )
        return news._replace(
            secrets=[
                *receipt.secrets,
                *(tr("Proposed: {line}", line=line) for line in unsaid),
                *news.secrets,
            ],
            talk=threads.unheard_talk(self._game, player, thread),
            proposal=proposal,
            has_open_proposal=bool(is_open) and not proposal,
            held_token=newest[0].envelope.id[: marks.TOKEN_LENGTH]
            if is_held and not proposal
            else "",
            may_undo=bool(receipt.read or receipt.faults)
            and not (proposal or bar_to_undo(desk.referee, player)),
        )

    def _shown(self, known: Acquaintance, player: str, token: str) -> Shown | None:
        """The proposal on the present board, unless that has put an end to it."""
        proposal, referee = known.proposal(token), self._desk.referee
        if proposal is None:
            return None
        try:
            trial = try_out(referee, player, proposal.choices)
        except OrderError:
            return None
        known.propose(token, proposal._replace(step=referee.replay.step))
        trial = Trial(trial.findings) if proposal.encrypted else trial
        return Shown(token, trial, **{name: getattr(proposal, name) for name in Shown._fields[2:]})

    def _own_verdicts(self, player: str) -> list[Verdict]:
        """The verdicts to tell. A file that is read a second time has had its receipt."""
        own = [verdict for verdict in self._verdicts if verdict.submission.player == player]
        wrote = any(verdict.submission.message_id is not None for verdict in own)
        taken = {verdict.submission.identity for verdict in own if verdict.outcome == "taken"}
        return [
            verdict
            for verdict in own
            if verdict.outcome != "repeated"
            or (verdict.submission.identity not in taken and (wrote or verdict.findings))
        ]

    def _zone(self, player: str) -> tzinfo:
        name = self._desk.settings["zones"].get(player)
        try:
            return time_zone(name) if name else UTC
        except WrongCall as error:
            self._desk.notes.append(f"{player}'s times are given in UTC. {error}")
            return UTC

    def _next_path(self, player: str, ending: str) -> Path:
        state, folder = self._desk.state, self._desk.folder
        while True:
            state["letters"] += 1
            path = folder.message(state["letters"], player, ending)
            if not path.exists():
                return path
