"""Who gets a message after a run, and making it ready to send."""

from collections.abc import Collection, Sequence
from datetime import UTC, tzinfo
from functools import cached_property
from pathlib import Path
from typing import Any

from pbem.desk.desk import Desk
from pbem.desk.pictures import picture_of
from pbem.desk.sources import Parcel
from pbem.engine.errors import WrongCall
from pbem.orders import END_MARK, MARK
from pbem.referee.course import Moment, replay
from pbem.referee.game import Game
from pbem.referee.intake import Verdict
from pbem.report.letters import Message, News, write
from pbem.report.story import story

REPLIES_A_DAY = 20


def time_zone(name: str) -> tzinfo:
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise WrongCall(f"There is no time zone {name}. Name one like Europe/Madrid.") from None


class Outbox:
    """At most one message a player, and none unless they are awaited, answered or a round ended."""

    def __init__(
        self,
        desk: Desk,
        game: Game,
        text: str,
        parcels: Sequence[Parcel],
        verdicts: Sequence[Verdict],
    ) -> None:
        self._desk = desk
        self._game = game
        self._text = text
        self._parcels = parcels
        self._verdicts = verdicts

    def files(self, resend: Collection[str]) -> dict[Path, bytes | None]:
        """The messages to leave in the outbox. It also notes in the desk's state what they tell."""
        desk, files = self._desk, dict[Path, bytes | None]()
        for player, seat in self._game.seats.items():
            address = desk.addresses().get(player)
            if address and "bot" not in seat:
                files |= self._letter(player, address, player in resend)
            elif self._has_private_trouble(player):
                note = write(self._game, self._news(player, None, invited=False))
                files[self._next_path(player, "txt")] = note.text((MARK, END_MARK)).encode()
        return files

    def _letter(self, player: str, address: str, resend: bool) -> dict[Path, bytes | None]:
        desk = self._desk
        threads = desk.state.setdefault("threads", {})
        reader = desk.tag("reader", [desk.password(player), address])
        invited = threads.get(player, {}).get("reader") != reader
        thread: Any = {"reader": reader, "told": -1, "ids": []} if invited else threads[player]
        due = invited or resend or self._has_news(player)
        if not due and not self._may_answer(player):
            return {}
        reported = due or self._request(player) or self._game.awaited(player)
        news = self._news(player, thread["told"] if reported else None, invited=invited)
        # What is still queued for an old address or an old password would only mislead.
        stale = [
            path for path in desk.folder.queued() if invited and path.stem.endswith(f".{player}")
        ]
        path = self._next_path(player, "eml")
        raw, identifier = self._compose(write(self._game, news), news, address, thread)
        told = len(self._game.record) - 1 if reported else thread["told"]
        threads[player] = {"reader": reader, "told": told, "ids": [*thread["ids"][:1], identifier]}
        return {**dict.fromkeys(stale), path: raw}

    def _has_news(self, player: str) -> bool:
        before, game, referee = self._desk.game, self._game, self._desk.referee
        if (game.position["round"], game.is_over) != (before.position["round"], before.is_over):
            return True
        asked_anew = referee.course.ledger.asked["step"] >= len(before.record)
        awaited = game.awaited(player)
        return bool(awaited and (asked_anew or awaited != before.awaited(player))) or any(
            drop.player == player for drop in referee.dropped
        )

    def _may_answer(self, player: str) -> bool:
        """Replies that change nothing are capped, in case they go to a robot that answers back."""
        outcomes = [verdict.outcome for verdict in self._own(player)]
        if "taken" in outcomes or not (outcomes or self._request(player)):
            return bool(outcomes)
        today, replies = self._desk.now.date().isoformat(), self._desk.state["replies"]
        day, count = replies.get(player, (today, 0))
        replies[player] = today, count + 1 if day == today else 1
        if replies[player][1] > REPLIES_A_DAY:
            self._desk.notes.append(
                f"{player} has had {REPLIES_A_DAY} replies today; no more go out."
            )
        return bool(replies[player][1] <= REPLIES_A_DAY)

    def _has_private_trouble(self, player: str) -> bool:
        """Whether there is something to tell that the moderator may not read."""
        refused = any(v.error and not v.error.discreet for v in self._own(player))
        return refused or any(drop.player == player for drop in self._desk.referee.dropped)

    def _own(self, player: str) -> list[Verdict]:
        return [verdict for verdict in self._verdicts if verdict.submission.player == player]

    def _request(self, player: str) -> str | None:
        return next((p.requests[player] for p in self._parcels if player in p.requests), None)

    def _news(self, player: str, told: int | None, *, invited: bool) -> News:
        referee, game = self._desk.referee, self._game
        happened = None
        if told is not None:
            moves = (
                e["step"]
                for e in reversed(game.record)
                if e["type"] == "move" and any(a["player"] == player for a in e["answers"])
            )
            # A move that was sent ahead may come after things that the player has not heard.
            since = next(moves, 0) if invited else min(next(moves, 0), told + 1)
            happened = story(game, self._moments[since:])
        held = [] if game.is_over else referee.held.live(player, referee.course.round)
        return News(
            player=player,
            verdicts=self._own(player),
            ignored=[line for p in self._parcels for line in p.ignored.get(player, ())][:20],
            dropped=[drop for drop in referee.dropped if drop.player == player],
            held=[each.choice for each in held],
            story=happened,
            invited=invited,
            guide=self._request(player) == "help",
            zone=self._zone(player),
        )

    def _zone(self, player: str) -> tzinfo:
        name = self._desk.settings["zones"].get(player)
        try:
            return time_zone(name) if name else UTC
        except WrongCall as error:
            self._desk.notes.append(f"{player}'s times are given in UTC. {error}")
            return UTC

    def _compose(
        self, message: Message, news: News, address: str, thread: Any
    ) -> tuple[bytes, str]:
        from pbem.mail.outgoing import Letter, compose

        desk, game, marks = self._desk, self._game, (MARK, END_MARK)
        sender = desk.account.address if desk.account else ""
        tag = f"[{game.name} {desk.password(news.player)}]"
        unique = desk.tag("message", [game.data["signature"], desk.state["letters"], news.player])
        identifier = f"<pbem.{unique}@{sender.rpartition('@')[2] or 'pbem.invalid'}>"
        answered = [p.reply_to[news.player] for p in self._parcels if news.player in p.reply_to]
        picture = self._png if news.story is not None else None
        letter = Letter(
            sender=sender,
            sender_name=f"{game.name} referee",
            recipient=address,
            subject=f"{tag} {message.subject}",
            text=message.text(marks),
            html=message.html(marks, picture is not None, (sender, tag) if sender else None),
            message_id=identifier,
            date=desk.now,
            references=thread["ids"],
            in_reply_to=(max(answered)[1] if answered else None)
            or next(iter(thread["ids"][-1:]), None),
            reply=bool(news.verdicts or answered),
            attachments=[("game.yaml", "application/yaml", self._text.encode())],
            picture=picture,
        )
        return compose(letter), identifier

    def _next_path(self, player: str, ending: str) -> Path:
        state, folder = self._desk.state, self._desk.folder
        while True:
            state["letters"] += 1
            path = folder.outbox / f"{folder.name}.{state['letters']:05}.{player}.{ending}"
            if not path.exists():
                return path

    @cached_property
    def _moments(self) -> list[Moment]:
        return list(replay(self._game.rule_set, self._game.record))

    @cached_property
    def _png(self) -> bytes | None:
        from pbem.report.png import to_png

        picture = picture_of(self._moments) if self._game.data["status"] != "joining" else None
        return to_png(picture) if picture else None
