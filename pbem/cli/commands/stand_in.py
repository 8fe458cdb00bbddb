"""`pbem stand-in`: let the bot answer once for a player."""

from pathlib import Path

from pbem.cli.commands.arguments import checked_reason
from pbem.referee import corrections
from pbem.runs.desk import open_desk
from pbem.runs.post.fetch import fetch_for
from pbem.runs.resolve import correct_game
from pbem.runs.result import Result


def stand_in(path: Path, key: Path | None, name: str, why: str) -> Result:
    """If the player's own order turns out to have come, that is played instead."""
    with open_desk(path, key) as desk:
        player, reason, referee = desk.game.seat_named(name), checked_reason(why), desk.referee
        desk.warnings += fetch_for(desk)

        def correct() -> None:
            silent = any(question.player == player for question in referee.unanswered())
            if desk.game.awaited(player) and desk.game.need() and not silent:
                desk.notes.append(f"{player}'s own order had come, so no stand-in was needed.")
            else:
                corrections.stand_in(referee, player, reason)

        return correct_game(desk, correct)
