"""Who gets a letter after a run, and what they are to hear in it."""

from collections.abc import Collection, Sequence
from datetime import UTC, tzinfo
from pathlib import Path

from pbem.engine import OrderError
from pbem.engine.errors import WrongCall
from pbem.engine.language import tr
from pbem.orders import marks
from pbem.record import times
from pbem.record.entries import is_move_by
from pbem.record.game import Game
from pbem.record.seats import is_bot
from pbem.referee.held import HeldChoice
from pbem.referee.submissions import Verdict
from pbem.reports.letter import writing
from pbem.reports.letter.news import News, Receipt
from pbem.reports.letter.receipt import held_line, receipt_of
from pbem.reports.receipts import phrased
from pbem.runs.acquaintance import Acquaintance
from pbem.runs.clock import time_zone
from pbem.runs.desk import REPLIES_A_DAY, Desk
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
        moving = (origin.writer or "" for origin, done in self._handled if done.word == "move")
        for player in dict.fromkeys(moving):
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
        desk, player, outbox = self._desk, news.player, self._desk.folder.outbox
        thread = threads.thread_of(desk, player)
        files = {} if thread else self._withdrawn(player)
        due = resend or not thread or self._has_news(news, thread)
        news = news if due else self._within_limit(news)
        if thread and (unsent := thread.get("unsent")) and (outbox / unsent["file"]).exists():
            if not (due or any(news.receipt) or self._game.data != desk.game.data):
                return {}
            files[outbox / unsent["file"]] = None
            news = self._carried_over(news, thread)
            thread, due = unsent["before"], due or unsent["due"]
        before = thread and thread.copy()
        news, thread = self._taken_up(news, thread)
        self._threads[player] = thread
        if letter := self._write(self._with_present(news, thread), thread, due=due):
            path, box = self._next_path(player, "eml"), desk.lock_away(news.receipt)
            files[path] = letter
            if before:
                before.pop("unsent", None)
            thread["unsent"] = Unsent(
                file=path.name, before=before, due=due, nudged=news.nudged, receipt=box
            )
        return files

    def _carried_over(self, news: News, thread: Thread) -> News:
        """With the unsent letter's receipt; and with its reminder, if the question is the same."""
        unsent, asked = thread["unsent"], threads.asked_step(self._desk, self._game, news.player)
        receipt = Receipt.from_data(self._desk.unlock(unsent["receipt"])).then(news.receipt)
        nudged = news.nudged or (unsent["nudged"] and thread.get("asked") == asked)
        return news._replace(receipt=receipt, nudged=nudged)

    def _taken_up(self, news: News, thread: Thread | None) -> tuple[News, Thread]:
        """Where the telling goes on from. A player with no thread is invited."""
        desk, game = self._desk, self._game
        if thread is None:
            told = game.step - len(desk.referee.moments)
            thread = Thread(reader=threads.reader_tag(desk, news.player), told=told, ids=[])
            news = news._replace(invited=True, greeting=desk.settings.get("greeting", ""))
        elif threads.has_gone_back(game, thread):
            news = news._replace(gone_back=True)
            thread["told"] = thread["heard"] = min(thread["told"], desk.game.step)
        return news._replace(told=thread["told"]), thread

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
        is_behind = threads.is_behind(self._desk, game, player, thread)
        return bool(news.nudged or news.receipt.dropped or is_behind)

    def _within_limit(self, news: News) -> News:
        """Mail that changed nothing may come from a robot, so it gets only so many replies."""
        if not any(news.receipt) or set(news.receipt.outcomes) - {"repeat"}:
            return news
        replies = self._desk.count_reply(news.player)
        receipt = news.receipt if replies <= REPLIES_A_DAY else Receipt()
        return news._replace(receipt=receipt, last_today=replies == REPLIES_A_DAY)

    def _has_private_trouble(self, news: News) -> bool:
        """Whether there is something to tell that the moderator may not read."""
        errors = (verdict.error for verdict in self._own_verdicts(news.player))
        is_private = news.receipt.dropped or any(error and not error.discreet for error in errors)
        return bool(is_private) and not is_bot(self._game.seats[news.player])

    def _news(self, player: str) -> News:
        referee, is_over = self._desk.referee, self._game.is_over
        handled = [each for each in self._handled if each.origin.writer == player]
        verdicts = sorted(self._own_verdicts(player), key=lambda v: str(v.origin.arrived))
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
        sent = [verdict.origin for verdict in verdicts] + [origin for origin, _ in handled]
        mails = sorted((one.arrived, one.message_id) for one in sent if one.message_id is not None)
        held = [] if is_over else referee.held.live(player, referee.replay.round)
        rules, unsaid = self._game.rules(), [each.choice for each in held if self._is_unsaid(each)]
        secrets = map(held_line, phrased(rules, player, unsaid))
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
        """Whether no letter may repeat it, as its player did not send it in the clear.

        With no page, what a stand-in has kept for them must be told: they have to play on with it.
        """
        referee = self._desk.referee
        has_link = "page" in self._desk.settings and can_link(self._game, held.player)
        must_be_told = not has_link and held in referee.held.still_kept(held.player)
        by_stand_in = held.envelope.header.get("by") != "plain" and not must_be_told
        return by_stand_in or referee.came_encrypted(held)

    def _with_present(self, news: News, thread: Thread) -> News:
        """What the player's mail, new or carried over, comes to as the game now stands."""
        referee, player, receipt = self._desk.referee, news.player, news.receipt
        talk = threads.unheard_talk(self._game, player, thread)
        news = news._replace(talk=talk, secrets=[*receipt.secrets, *news.secrets])
        known = Acquaintance(self._desk, player)
        if receipt.tokens and (proposing := self._with_proposal(news, known, receipt.tokens[-1])):
            return proposing
        earlier, asked = known.proposal(known.newest_token()), referee.replay.index.asked["step"]
        newest = newest_held(referee, player)
        has_moved = any(is_move_by(entry, player) for entry in self._game.record[news.told + 1 :])
        read = {choice.question_id(player) for choice in receipt.read}
        is_held = not has_moved and any(held.choice.question_id(player) in read for held in newest)
        return news._replace(
            has_open_proposal=bool(earlier and not earlier.preview and earlier.step >= asked),
            held_token=newest[0].envelope.id[: marks.TOKEN_LENGTH] if is_held else "",
            may_undo=bool(receipt.read or receipt.faults) and not bar_to_undo(referee, player),
        )

    def _with_proposal(self, news: News, known: Acquaintance, token: str) -> News | None:
        """The proposal on the present board, unless that has put an end to it."""
        proposal, referee = known.proposal(token), self._desk.referee
        if proposal is None:
            return None
        try:
            trial = try_out(referee, news.player, proposal.choices)
        except OrderError:
            return None
        known.propose(token, proposal._replace(step=referee.replay.step))
        if not proposal.encrypted:
            return news._replace(proposal=proposal, trial=trial)
        lines = phrased(self._game.rules(), news.player, proposal.choices)
        unsaid = [tr("Proposed: {line}", line=line) for line in lines]
        return news._replace(proposal=proposal, secrets=[*unsaid, *news.secrets])

    def _own_verdicts(self, player: str) -> list[Verdict]:
        """The verdicts to tell. A file that is read a second time has had its receipt."""
        own = [verdict for verdict in self._verdicts if verdict.origin.writer == player]
        wrote = any(verdict.origin.message_id is not None for verdict in own)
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
