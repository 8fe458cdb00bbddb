"""`pbem join`: take a seat with a key."""

from pathlib import Path

from pbem.cli.commands.seal import hand_over
from pbem.record.blind import is_blind
from pbem.runs.clock import now
from pbem.runs.result import Result
from pbem.seals.keys import fingerprint
from pbem.storage import keyring
from pbem.storage.gamefile import open_game
from pbem.web.player.blind_file import require_verified
from pbem.web.player.seal import join_block, require_open_seat
from pbem.web.player.trust import seen_after, trusted_header


def join(
    path: Path, name: str, key_path: Path | None, output: Path | None, trust: str | None
) -> Result:
    game = open_game(path)
    require_verified(game, str(path))
    player = game.seat_named(name)
    require_open_seat(game, player)
    about = trusted_header(game, str(path), player, keyring.recall(game.id), trust=trust, now=now())
    key, key_file, made = keyring.own_key("player", path, key_path)
    notes = [
        f"{'A new key is' if made else 'Your key is'} in {key_file}. Back it up; keep it secret.",
        f"Its fingerprint is {fingerprint(key.public)}; "
        f"the moderator's is {fingerprint(game.data['moderator'])}.",
    ]
    if is_blind(game.record):
        notes.append("The game is blind: without this key, not even you can open your choices.")
    keyring.remember(game.id, seen_after(game, about))
    return hand_over(join_block(key, about), notes, output, [path, key_file])
