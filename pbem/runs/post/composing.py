"""Making a letter ready to send: its links, its picture, its attachment and its headers."""

from functools import cached_property

from pbem.engine.language import language, tr
from pbem.engine.shapes import Picture, View
from pbem.games import is_built_in
from pbem.mail.outgoing import Letter, compose
from pbem.orders import marks
from pbem.record.game import Game
from pbem.record.replay import Moment, moments_of
from pbem.record.seats import is_keyed
from pbem.reports.letter import writing
from pbem.reports.letter.news import Links, News
from pbem.reports.media import png
from pbem.reports.media.layout import Layout
from pbem.reports.status import picture_of
from pbem.runs.desk import Desk
from pbem.runs.hosting import page_to_link
from pbem.runs.post.threads import Thread
from pbem.seals.encrypted import Lock
from pbem.storage.folder import new_address, old_address
from pbem.web.page.links import Mailing, can_link, move_link, verify_link


class Composer:
    """It composes the letters of one run, which share a replay and their pictures."""

    def __init__(self, desk: Desk, game: Game, text: str) -> None:
        self._desk = desk
        self._game = game
        self._text = text
        self._sender = desk.account.address if desk.account else ""
        self._aside = marks.LetterMark(game.position["round"], game.step, marks.ASIDE)
        self._boards: dict[str, tuple[str, bytes] | None] = {}  # by language

    @cached_property
    def moments(self) -> list[Moment]:
        return list(moments_of(self._game.rule_set, self._game.record))

    def report(self, news: News, thread: Thread) -> bytes:
        """A letter about the game."""
        game = self._game
        news = self.with_links(news, asks=True)
        title, picture = (writing.shows_board(game, news) and self._board(news)) or (None, None)
        ends = game.is_over and news.recap is not None
        attached = is_keyed(game.seats[news.player]) or ends or news.asked_for("status")
        layout = writing.write(game, news, title, attached=attached)
        letter = self._letter(news, layout, thread, asks=True)
        return compose(letter._replace(attachments=self._files(attached), picture=picture))

    def farewell(self, news: News, thread: Thread | None) -> bytes:
        layout = writing.write_farewell(self._game, self.with_links(news, asks=False))
        letter = self._letter(news, layout, thread or Thread(reader="", told=0, ids=[]), asks=False)
        return compose(letter._replace(attachments=self._files(self._game.is_over)))

    def to_confirm(self, player: str) -> bytes:
        """To an address that may be mistyped, so it has no password and nothing of the game."""
        game, name = self._game, new_address(player)
        title = tr("Is this your new address?")
        subject = marks.subject(game.name, self._desk.codes()[name], title, self._aside)
        layout = writing.write_to_confirm(game, player, Links(self._sender, subject))
        return self._to_no_seat(name, subject, layout)

    def see_off(self, player: str) -> bytes:
        layout = writing.write_to_leaver(self._desk.game.person(player), self._game.person(player))
        return self._to_no_seat(old_address(player), f"{self._game.name}: {layout.subject}", layout)

    def _to_no_seat(self, name: str, subject: str, layout: Layout) -> bytes:
        unique = self._desk.tag("message", [self._desk.state["letters"], name])
        return compose(self._addressed(name, subject, layout, self._aside, unique))

    def _addressed(
        self, name: str, subject: str, layout: Layout, mark: marks.LetterMark, unique: str
    ) -> Letter:
        return Letter(
            sender=self._sender,
            sender_name=tr("{name} referee", name=self._game.name),
            recipient=self._desk.address_of(name) or "",
            subject=subject,
            text=layout.text(),
            html=layout.html(),
            message_id=marks.message_id(self._game.id, mark, unique, self._sender),
            date=self._desk.now,
        )

    def _files(self, attached: bool) -> list[tuple[str, str, bytes]]:
        return [("game.yaml", "application/yaml", self._text.encode())] if attached else []

    def aside(self, news: News, layout: Layout, thread: Thread, *, asks: bool = False) -> bytes:
        """A short letter. Unless it `asks` for the open question too, no bare reply is a move."""
        return compose(self._letter(news, layout, thread, asks=asks))

    def with_links(self, news: News, *, asks: bool) -> News:
        desk, game, player = self._desk, self._game, news.player
        mark = self._mark(news, asks)
        subject = marks.subject(game.name, desk.password(player), tr("My answer"), mark)
        page, move = page_to_link(desk), ""
        # A seat with a key needs the page even to talk.
        wanted = (asks and game.awaited(player)) or is_keyed(game.seats[player]) or news.secrets
        if page and (wanted or game.is_over) and can_link(game, player):
            mail = Mailing(self._sender or desk.settings.get("moderator", ""), subject)
            move = move_link(page, game, player, mail, self.moments, desk.key, news.secrets)
        links = Links(
            reply_to=self._sender,
            reply_subject=subject,
            move=move,
            site=desk.settings.get("site", ""),
            download=desk.settings.get("download", ""),
            verify=verify_link(page) if page and is_built_in(game.data["rules"]) else "",
            lock=Lock.of(desk.key.public, game.id, game.step),
        )
        return news._replace(links=links)

    def _mark(self, news: News, asks: bool) -> marks.LetterMark:
        if news.proposal:
            return self._aside._replace(kind=marks.PROPOSAL, token=news.receipt.tokens[-1])
        if news.held_token:
            return self._aside._replace(kind=marks.HELD, token=news.held_token)
        return self._aside._replace(kind="") if asks else self._aside

    def _letter(self, news: News, layout: Layout, thread: Thread, *, asks: bool) -> Letter:
        desk, game, player, earlier = self._desk, self._game, news.player, thread["ids"]
        mark, mails = self._mark(news, asks), news.receipt.mails
        subject = marks.subject(game.name, desk.password(player), layout.subject, mark)
        unique = desk.tag("message", [game.data["signature"], desk.state["letters"], player])
        letter = self._addressed(player, subject, layout, mark, unique)
        thread["ids"] = [*earlier[:1], letter.message_id]
        answered = next(filter(None, reversed([*earlier, *mails])), None)
        return letter._replace(references=earlier, in_reply_to=answered, reply=bool(mails))

    def _board(self, news: News) -> tuple[str, bytes] | None:
        """The picture's title and PNG."""
        game = self._game
        if after := news.trial.after:
            view = View(before=game.position, awaited=(), card_texts=False)
            return _drawn(game.rules().draw_view(after, view))
        if language() not in self._boards:
            self._boards[language()] = self._shared_board(game)
        return self._boards[language()]

    def _shared_board(self, game: Game) -> tuple[str, bytes] | None:
        """Drawing is half of a run, so a language has one picture. In a turn it lacks the cards'
        texts, which the mover's letter has in words, and the others saw when they bid."""
        in_a_turn = any(wait["for"] == game.rule_set.turn_key for wait in game.data["waiting"])
        return _drawn(picture_of(self.moments, game, View(card_texts=not in_a_turn)))


def _drawn(picture: Picture | None) -> tuple[str, bytes] | None:
    return (picture.title, png.to_png(picture)) if picture else None
