"""`pbem open`: open a blind choice to the moderator, once everyone's is fixed."""

from pathlib import Path

from pbem.cli.commands.seal import hand_over, sealer
from pbem.record.game import Game
from pbem.reports import receipts
from pbem.runs.result import Result
from pbem.storage import keyring
from pbem.storage.gamefile import open_game
from pbem.web.player.blind import open_choice
from pbem.web.player.blind_file import call_to_open
from pbem.web.player.trust import seen_after


def open_blind(
    path: Path, name: str, key: Path | None, output: Path | None, trust: str | None
) -> Result:
    game = open_game(path)
    return hand_over(*opened(game, path, game.seat_named(name), key, trust), output, [path])


def opened(
    game: Game, path: Path, player: str, key_path: Path | None, trust: str | None = None
) -> tuple[str, list[str]]:
    """The opening's block, and what to tell its player."""
    call = call_to_open(game, player)
    key, about, warnings = sealer(game, path, player, key_path, trust)
    memory = keyring.recall_blind(game.id)
    made = open_choice(key, game.data["moderator"], call, memory, about["time"])
    keyring.remember_blind(game.id, made.memory)
    keyring.remember(game.id, seen_after(game, about))
    (what,) = receipts.phrased(game.rules(), player, [made.choice])
    said = f"Everyone's choice is fixed, at step {call['entry']['step']}. This opens {player}'s:"
    return made.block, [f"{said} {what}.", *warnings, *made.warnings]
