"""`pbem link`: print a player's "Make your move" link."""

from pathlib import Path

from pbem.engine import Fixed
from pbem.engine.errors import WrongCall
from pbem.runs import marks
from pbem.runs.desk import open_desk
from pbem.runs.result import Result
from pbem.web.player.link import Mailing, can_link, move_link, since_last_move


def link(path: Path, name: str, key: Path | None) -> Result:
    with open_desk(path, key, dry=True) as desk:
        game = desk.game
        player, page = game.seat_named(name), desk.settings.get("page")
        if not page:
            raise WrongCall(
                f"{game.name} has no page. Host the files of `pbem page DIR`, then run "
                f"`pbem set {path} page=URL`."
            )
        if game.data["status"] != "playing" and not can_link(game, player):
            raise WrongCall(f"{game.name} is not being played, so there is no move to make.")
        if not can_link(game, player):
            raise WrongCall(
                f"There is no link for {player}: the page serves no bot and no added game. "
                "Use `pbem play --web`."
            )
        mark = marks.LetterMark(game.position["round"], game.step)
        subject = marks.subject(game.name, desk.password(player), "My move", mark)
        reply_to = desk.account.address if desk.account else desk.settings.get("moderator", "")
        before = since_last_move(game, player)[0].position
        address = move_link(page, game, player, Mailing(reply_to, subject), before, desk.key)
        return desk.result([Fixed([address])], [f"It has {player}'s password: show no one else."])
