"""`pbem play --web`: serve the player's page, and do with its orders what `play` does."""

import json
import webbrowser
from itertools import chain
from pathlib import Path

from pbem.cli.commands import play
from pbem.cli.commands.dialogue import Say
from pbem.cli.commands.open import opened
from pbem.cli.commands.seal import sealed
from pbem.engine import Block, Fixed, Json, Text, listing
from pbem.engine.errors import WrongCall
from pbem.record.blind import must_open
from pbem.record.game import Game
from pbem.record.replay import Replay
from pbem.record.seats import is_moderators, is_unjoined
from pbem.reports import receipts, status
from pbem.reports.media.html import to_html
from pbem.reports.story import story
from pbem.runs.clock import now
from pbem.runs.desk import open_desk
from pbem.runs.result import Result
from pbem.storage.files import cause
from pbem.storage.gamefile import open_game
from pbem.web.player.blind_file import must_seal
from pbem.web.player.calls import Calls, Stale
from pbem.web.player.check import Checked, check_order
from pbem.web.player.link import scene_of, since_last_move
from pbem.web.player.order_text import Outgoing, order_text
from pbem.web.site.server import PageServer


def play_web(
    path: Path, name: str | None, key: Path | None, say: Say, *, port: int, browse: bool
) -> Result:
    """Serve until KeyboardInterrupt."""
    calls = FileCalls(path, name, key, say)
    try:
        server = PageServer(port, calls.answer)
    except OSError as error:
        raise WrongCall(f"Cannot use port {port}: {cause(error)}. Give --port another.") from None
    with server:
        say(
            [
                Text(f"Play at this address, as {calls.player}. Ctrl-C stops."),
                Fixed([server.address]),
            ]
        )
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
        self.player = play.whose_seat(game, path, name, key)
        if game.data["status"] == "joining" or is_unjoined(game.seats[self.player]):
            joining = listing(name for name, seat in game.seats.items() if is_unjoined(seat))
            raise WrongCall(f"{game.name} waits for {joining} to join, with `pbem join`.")
        self._resolves = play.resolves(game, self.player, path, key)

    def open(self, fragment: str) -> dict[str, Json]:
        self._game = game = open_game(self._path)
        player = self.player
        moments = since_last_move(game, player)
        scene = scene_of(game, player, moments[0].position)
        if not game.awaited(player):
            scene = scene._replace(question=None)
        if self._resolves and is_moderators(game.seats[player]):
            with open_desk(self._path, self._key, dry=True) as desk:
                scene = scene._replace(kept=desk.referee.held.kept(player))
        return self.begin(scene, _asked(game, player)) | {
            "plays": self._resolves,
            "seals": must_seal(game, player),
            "mustOpen": must_open(game, player),
            "story": to_html(story(game, moments)),
            "waiting": to_html(status.waiting(game, None)),
        }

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
            played = play.resolve(self._path, self._key, checked.order, game.position)
            notices: list[Block] = [*played.refusals, *played.notes]
            notices += map(Text, played.result.trouble)
            self._say(notices)
            if not played.refusals:
                notices += _held(played.game, checked)
            return {"notices": to_html(notices), "refused": bool(played.refusals)}
        return self._hand_over(order_text(outgoing), [])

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
    return [Text(f"Sent ahead: {line}") for line in lines]


def _asked(game: Game, player: str) -> str:
    """What a move is made for. Another player's bid or talk does not change it."""
    waits = [wait["for"] for wait in game.awaited(player)]
    return json.dumps([game.position, game.data["status"], waits], sort_keys=True)
