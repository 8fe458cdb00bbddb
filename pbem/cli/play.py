"""`pbem play`: ask for what is due, then resolve it or hand it over to be sent."""

import json
import sys
import webbrowser
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from pbem.cli.common import GameFile, KeyFile
from pbem.cli.dialogue import HOW, Blocks, Dialogue, Say
from pbem.cli.player import hand_over, opened, sealed
from pbem.engine import Block, Fixed, Heading, Json, Position, Text, listing
from pbem.engine.errors import Unusable, WrongCall
from pbem.engine.language import ENGLISH, retold, speaking, tr
from pbem.orders.legality import Checked, check_order
from pbem.orders.order import Order
from pbem.record.blind import must_open
from pbem.record.game import Game
from pbem.record.replay import Moment, Replay, moments_of
from pbem.record.seats import is_bot, is_keyed, is_moderators, is_unjoined
from pbem.record.trust import must_seal
from pbem.referee.intake import take_in
from pbem.referee.submissions import Origin, Submission
from pbem.reports import receipts, status
from pbem.reports.media.html import to_html
from pbem.reports.media.text import to_text
from pbem.reports.story import story
from pbem.runs.clock import now
from pbem.runs.desk import moderator_key, open_desk
from pbem.runs.result import Result
from pbem.runs.saving import save_run
from pbem.storage.files import cause
from pbem.storage.gamefile import open_game
from pbem.storage.keyring import keys_at_hand
from pbem.web.page.calls import Calls, Stale
from pbem.web.page.draft import Outgoing, Scene, order_text
from pbem.web.page.links import recap_of, scene_of
from pbem.web.page.recap import Recap
from pbem.web.server import PageServer


def play(
    path: GameFile,
    name: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help="Default: the seat of your key.")
    ] = None,
    key: KeyFile = None,
    web: Annotated[bool, typer.Option("--web", help="Tap the board in your browser.")] = False,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="With --web: only print the address.")
    ] = False,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="With --web. Default: any free one.")
    ] = 0,
) -> Result:
    """Be asked for what is due, line by line or in your browser.

    The moderator's answers are played at once; anyone else gets an order to send.

    \b
    Example:
      pbem new game.yaml --me ana --bot ben --bot cy
      pbem play game.yaml --web
    """
    if (no_open or port) and not web:
        raise WrongCall("--no-open and --port go with --web.")
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives input() line editing and history)
    try:
        if web:
            return _in_a_browser(FileCalls(path, name, key, _say), port, browse=not no_open)
        return _line_by_line(path, name, key)
    except (EOFError, KeyboardInterrupt):
        again = f"pbem play {path}{' --web' if web else ''}"
        print(f"\nStopped. Every order that was accepted is saved; `{again}` goes on.")
        return Result([])


def _say(blocks: Blocks) -> None:
    if blocks:
        print(f"\n{to_text(blocks)}", flush=True)


class Resolved(NamedTuple):
    """The game after an order, and what to tell its player."""

    game: Game
    moments: list[Moment]
    refusals: list[Text]
    notes: list[Text]
    result: Result


def _line_by_line(path: Path, name: str | None, key: Path | None) -> Result:
    """Each order is saved as it is accepted, so stopping at any point loses nothing."""
    game = open_game(path)
    player = _whose_seat(game, path, name, key)
    plays = _resolves(game, player, path, key)
    _say([Heading(status.title(game)), *status.board(game)])
    if must_open(game, player):
        return hand_over(*opened(game, path, player, key), None, [])
    result = Result([])
    if game.awaited(player):
        _say([Text(HOW)])
    while game.awaited(player) and game.awaited(player)[0]["for"] != "join":
        text, checked = Dialogue(game, player, _say, input).order()
        if not plays and must_seal(game, player):
            return hand_over(*sealed(game, path, checked, key), None, [])
        if not plays:
            return Result([Text("The order is fine. Send it to the moderator:"), Fixed([text])])
        try:
            played = _resolve(path, key, checked.order, game.position)
        except Stale as stale:
            game = open_game(path)
            _say([Text(str(stale)), Heading(status.title(game)), *status.board(game)])
            continue
        game, moments, refusals, notes, result = played
        board = [Heading(status.title(game)), *status.board(game)] if moments else []
        _say([*refusals, *story(game, moments), *board, *notes])
    return result._replace(blocks=status.waiting(game, None))


def _whose_seat(game: Game, path: Path, name: str | None, key: Path | None) -> str:
    if name:
        return game.seat_named(name)
    people = _people(game)
    if len(people) == 1:
        return people[0]
    mine = {found.public for found in keys_at_hand(path, key)}
    own = [n for n in people if game.seats[n].get("key") in mine]
    own += [n for n in people if is_moderators(game.seats[n]) and game.data["moderator"] in mine]
    if len(own) != 1:
        raise WrongCall(f"Say who you are with --as: {listing(people or game.seats, 'or')}.")
    return own[0]


def _people(game: Game) -> list[str]:
    return [name for name, seat in game.seats.items() if not is_bot(seat)]


def _resolves(game: Game, player: str, path: Path, key: Path | None) -> bool:
    """Whether this seat's orders can be played at once, rather than handed over."""
    try:
        moderator_key(game, path, key)
    except Unusable:
        return False
    return not is_keyed(game.seats[player])


def _resolve(path: Path, key: Path | None, order: Order, made_for: Position) -> Resolved:
    """The lock is held only now, so that a timer's run is not kept waiting while one thinks.

    Raises `Stale` if such a run has left the position that the order was `made_for`.
    """
    with open_desk(path, key) as desk:
        if desk.game.position != made_for:
            raise Stale
        identity = desk.tag("input", [desk.game.data["signature"], order.choices])
        origin = Origin("the terminal", order.player)
        verdicts = take_in(desk.referee, [Submission(origin, identity, order)])
        desk.referee.advance()
        done = save_run(desk, verdicts=[verdict for verdict in verdicts if not verdict.error])
    referee, game = desk.referee, done.game
    refusals = [Text(str(verdict.error)) for verdict in verdicts if verdict.error]
    own = (drop for drop in referee.dropped if drop.player == order.player)
    notes = [Text(receipts.dropped(game.rules(), drop)) for drop in own]
    if len(_people(game)) > 1:
        notes += map(Text, done.next_steps)
    # A warning cannot wait for the result: the person may stop, or play on, before that.
    notes += map(Text, desk.warnings)
    desk.warnings.clear()
    return Resolved(game, referee.moments, refusals, notes, desk.result([]))


def _in_a_browser(calls: "FileCalls", port: int, *, browse: bool) -> Result:
    """Serve until KeyboardInterrupt."""
    try:
        server = PageServer(port, calls.answer, calls.translated)
    except OSError as error:
        raise WrongCall(f"Cannot use port {port}: {cause(error)}. Give --port another.") from None
    with server:
        how = f"Play at this address, as {calls.player}. Ctrl-C stops."
        _say([Text(how), Fixed([server.address])])
        if browse:
            webbrowser.open(server.address)
        server.serve_forever()
    return Result([])


class FileCalls(Calls):
    """The scene is read from the game file, which a timer's run may change at any time."""

    def __init__(self, path: Path, name: str | None, key: Path | None, say: Say) -> None:
        super().__init__()
        self._path, self._key, self._say = path, key, say
        self._game = game = open_game(path)
        self.player = _whose_seat(game, path, name, key)
        if game.data["status"] == "joining" or is_unjoined(game.seats[self.player]):
            joining = listing(name for name, seat in game.seats.items() if is_unjoined(seat))
            raise WrongCall(f"{game.name} waits for {joining} to join, with `pbem join`.")
        self.translated = game.rule_set.languages
        self._resolves = _resolves(game, self.player, path, key)

    def open(self, fragment: str) -> dict[str, Json]:
        self._game = game = open_game(self._path)
        player = self.player
        scene = scene_of(game, player)
        if not game.awaited(player):
            scene = scene._replace(question=None)
        if self._resolves and is_moderators(game.seats[player]):
            with open_desk(self._path, self._key, dry=True) as desk:
                scene = scene._replace(kept=desk.referee.held.kept(player))
        return self.begin(scene, _asked(game, player)) | {
            "plays": self._resolves,
            "seals": must_seal(game, player),
            "mustOpen": must_open(game, player),
            "waiting": to_html(status.waiting(game, None)),
        }

    def past(self, scene: Scene) -> tuple[str, int, Recap]:
        game = self._game
        moments = [*moments_of(game.rule_set, game.record)]
        return game.id, game.step, recap_of(game, moments, self.player)

    def deliver(self, outgoing: Outgoing) -> dict[str, Json]:
        game = self._still_asking()

        def check(order: Outgoing) -> Checked:
            return check_order(game, Replay.resume(game), order_text(order), now())

        if must_seal(game, self.player):
            orders = [*map(check, outgoing.apart())]
            blocks, notes = zip(
                *(sealed(game, self._path, o, self._key) for o in orders), strict=True
            )
            return self._hand_over("".join(blocks), [*dict.fromkeys(chain(*notes))])
        checked = check(outgoing)
        if self._resolves:
            with speaking(ENGLISH):  # for the game file, its reports and the moderator
                played = _resolve(self._path, self._key, checked.order, game.position)
            notices: list[Block] = [Text(retold(t.text)) for t in (*played.refusals, *played.notes)]
            notices += map(Text, played.result.trouble)
            self._say(notices)
            if not played.refusals:
                notices += _held(played.game, checked)
            return {"notices": to_html(notices), "refused": bool(played.refusals)}
        return self._hand_over(order_text(outgoing, outgoing.scene.lock), [])

    def open_choice(self) -> dict[str, Json]:
        return self._hand_over(*opened(self._still_asking(), self._path, self.player, self._key))

    def _still_asking(self) -> Game:
        game = open_game(self._path)
        if _asked(game, self.player) != _asked(self._game, self.player):
            raise Stale
        return game

    def _hand_over(self, text: str, notes: list[str]) -> dict[str, Json]:
        said = [*map(Text, notes)]
        self._say([*said, Text("Send this to the moderator:"), Fixed(text.splitlines())])
        return {"text": text, "notices": to_html(said)}


def _held(game: Game, checked: Checked) -> list[Block]:
    """A receipt for what was sent ahead, while the player waits and could forget it."""
    player = checked.order.player
    ahead = [finding.choice for finding in checked.findings if finding.fate == "ahead"]
    lines = [] if game.awaited(player) else receipts.phrased(game.rules(), player, ahead)
    return [Text(tr("Sent ahead: {line}", line=line)) for line in lines]


def _asked(game: Game, player: str) -> str:
    """What a move is made for. Another player's bid or talk does not change it."""
    waits = [wait["for"] for wait in game.awaited(player)]
    return json.dumps([game.position, game.data["status"], waits], sort_keys=True)
