"""Who gets a letter after a run, and what they are to hear in it."""

from collections.abc import Collection, Sequence
from datetime import UTC, tzinfo
from pathlib import Path

from pbem.engine.errors import WrongCall
from pbem.record import times
from pbem.record.game import Game
from pbem.record.seats import is_bot
from pbem.referee.submissions import Submission, Verdict
from pbem.reports.letter import writing
from pbem.reports.letter.news import News
from pbem.reports.letter.recap import since_last_move
from pbem.runs.clock import time_zone
from pbem.runs.desk import Desk
from pbem.runs.inbox.contents import Origin
from pbem.runs.post import threads
from pbem.runs.post.composing import Composer
from pbem.runs.post.threads import Thread
from pbem.runs.requests import Handled, bar_to_undo
from pbem.storage.folder import addressee

REPLIES_A_DAY = 20
_MOST_ECHOES = 12

Files = dict[Path, bytes | None]


class Outbox:
    """A player gets one letter from a run at most, and only if there is something for them."""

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
        readers = threads.readers(self._desk, self._game)
        for player in self._game.seats:
            news = self._news(player)._replace(nudged=player in nudged)
            if player in readers:
                files |= self._letter(news, resend=player in resend)
                continue
            if thread := self._threads.pop(player, None):
                files |= self._withdrawn(player)
                if news.asked_for("resign confirm"):
                    farewell = self._composer.aside(news, writing.write_farewell(player), thread)
                    files[self._next_path(player, "eml")] = farewell
            if self._has_private_trouble(news):
                note = writing.write_note(self._game, news)
                files[self._next_path(player, "txt")] = note.text().encode()
        if self._threads:
            self._desk.state["threads"] = self._threads
        return files

    def _letter(self, news: News, *, resend: bool) -> Files:
        desk, game, player = self._desk, self._game, news.player
        thread, files = threads.thread_of(desk, player), {}
        if thread is None:
            files = self._withdrawn(player)
            told = game.step - len(desk.referee.moments)
            thread = Thread(reader=threads.reader_tag(desk, player), told=told, ids=[])
            self._threads[player] = thread
            news = news._replace(invited=True, greeting=desk.settings.get("greeting", ""))
        elif threads.has_gone_back(game, thread):
            news = news._replace(gone_back=True)
            thread["told"] = thread["heard"] = min(thread["told"], desk.game.step)
        due = resend or news.invited or news.gone_back or self._has_news(news, thread)
        replies = 0 if due else self._count_reply(news)
        news = news._replace(
            told=thread["told"],
            talk=threads.unheard_talk(game, player, thread),
            last_today=replies == REPLIES_A_DAY,
        )
        if replies is None or replies > REPLIES_A_DAY:
            return self._talk(news, thread)
        path = self._next_path(player, "eml")
        if news.asked_for("resign") and not (due or news.verdicts):
            news = self._composer.with_links(news, asks=False)
            return {path: self._composer.aside(news, writing.write_resigning(news), thread)}
        moved = any(moment.entry["type"] == "move" for moment in desk.referee.moments)
        if due or moved or news.asked_for("status"):
            news = news._replace(recap=since_last_move(self._composer.moments, player, news.told))
            thread["told"], thread["head"] = game.step, game.head
        thread["heard"], thread["asked"] = game.step, threads.asked_step(desk, game, player)
        return files | {path: self._composer.report(news, thread, self._answered(player))}

    def _talk(self, news: News, thread: Thread) -> Files:
        desk = self._desk
        due = threads.talk_due(desk, self._game, news.player, thread)
        if due is None or due > desk.now:
            return {}
        thread["heard"], thread["talked"] = self._game.step, times.to_text(desk.now)
        path = self._next_path(news.player, "eml")
        news = self._composer.with_links(news, asks=False)
        # Under "How old is your son?", a bare 13 is no bid.
        is_asked = any("?" in entry["answers"][0]["value"] for entry in news.talk)
        asks = bool(self._game.awaited(news.player)) and not is_asked
        message = writing.write_talk(self._game, news)
        return {path: self._composer.aside(news, message, thread, asks=asks)}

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
        if any(each.response.word == "resign confirm" for each in self._handled):
            return True
        awaited = game.awaited(player)
        asked_anew = referee.replay.index.asked["step"] >= len(before.record)
        if awaited and (asked_anew or awaited != before.awaited(player)):
            return True
        return bool(news.nudged or news.dropped) or threads.is_behind(
            self._desk, game, player, thread
        )

    def _count_reply(self, news: News) -> int | None:
        """Today's replies to mail that changed nothing, which may come from a robot.

        None if no reply is owed, and 0 for one that does not count.
        """
        if news.preview or any(verdict.outcome == "taken" for verdict in news.verdicts):
            return 0
        if not news.verdicts and not news.responses:
            return None
        player = news.player
        today, replies = self._desk.now.date().isoformat(), self._desk.state["replies"]
        day, count = replies.get(player, (today, 0))
        count = count + 1 if day == today else 1
        replies[player] = today, count
        if count == REPLIES_A_DAY:
            self._desk.notes.append(f"{player} has had {count} replies today, which is the limit.")
        return int(count)

    def _has_private_trouble(self, news: News) -> bool:
        """Whether there is something to tell that the moderator may not read."""
        refused = any(verdict.error and not verdict.error.discreet for verdict in news.verdicts)
        return bool(refused or news.dropped) and not is_bot(self._game.seats[news.player])

    def _news(self, player: str) -> News:
        referee = self._desk.referee
        held = [] if self._game.is_over else referee.held.live(player, referee.replay.round)
        ignored = (line for item in self._sent_by(player) for line in item.ignored)
        return News(
            player=player,
            zone=self._zone(player),
            verdicts=self._own_verdicts(player),
            responses=[response for origin, response in self._handled if origin.writer == player],
            ignored=list(dict.fromkeys(ignored))[:_MOST_ECHOES],
            dropped=[drop for drop in referee.dropped if drop.player == player],
            held=[each.choice for each in held],
            kept={} if self._game.is_over else referee.held.kept(player),
            may_undo=bool(self._sent_by(player)) and not bar_to_undo(referee, player),
        )

    def _own_verdicts(self, player: str) -> list[Verdict]:
        """The verdicts to tell. A file that is read a second time has had its receipt."""
        wrote = self._answered(player) is not None
        own = [verdict for verdict in self._verdicts if verdict.submission.player == player]
        taken = {verdict.submission.identity for verdict in own if verdict.outcome == "taken"}
        return [
            verdict
            for verdict in own
            if verdict.outcome != "repeated"
            or (verdict.submission.identity not in taken and (wrote or verdict.findings))
        ]

    def _sent_by(self, player: str) -> list[Submission | Origin]:
        orders = (v.submission for v in self._verdicts if v.submission.player == player)
        return [*orders, *(origin for origin, _ in self._handled if origin.writer == player)]

    def _answered(self, player: str) -> str | None:
        """The Message-ID of the player's last mail, which may be empty; None if they sent none."""
        mails = [
            (m.arrived, m.message_id) for m in self._sent_by(player) if m.message_id is not None
        ]
        return max(mails)[1] if mails else None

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
