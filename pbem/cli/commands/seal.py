"""`pbem seal`: check an order, then commit to it, encrypt and sign it."""

from pathlib import Path

from pbem.cli.commands.arguments import write_output
from pbem.cli.commands.check import order_text, refused
from pbem.engine import Fixed, OrderError, Text
from pbem.orders.order import preview_refusal
from pbem.record.blind import blind_question
from pbem.record.game import Game
from pbem.record.replay import Replay
from pbem.reports import receipts
from pbem.runs.clock import now
from pbem.runs.result import Result
from pbem.seals.envelopes import About
from pbem.seals.keys import Key
from pbem.storage import keyring
from pbem.storage.gamefile import open_game
from pbem.web.player.blind import commit
from pbem.web.player.blind_file import blind_choice, passed_over, require_verified
from pbem.web.player.check import Checked, check_order
from pbem.web.player.seal import order_block, sealing_key
from pbem.web.player.trust import seen_after, trusted_header


def seal(
    path: Path, order_path: Path, key: Path | None, output: Path | None, trust: str | None
) -> Result:
    game = open_game(path)
    try:
        checked = check_order(game, Replay.resume(game), order_text(order_path), now())
        if checked.order.preview:
            raise preview_refusal()
    except OrderError as error:
        return refused(order_path, error)
    return hand_over(*sealed(game, path, checked, key, trust), output, [path, order_path])


def sealed(
    game: Game, path: Path, checked: Checked, key_path: Path | None, trust: str | None = None
) -> tuple[str, list[str]]:
    """The order's block, and what to tell its player."""
    player = checked.order.player
    key, about, warnings = sealer(game, path, player, key_path, trust)
    question, choice = blind_question(game, game.need()), blind_choice(game, checked)
    if question and choice:
        made = commit(key, about, question, choice, keyring.recall_blind(game.id))
        keyring.remember_blind(game.id, made.memory)
        block, warnings = made.block, warnings + made.warnings
    else:
        block = order_block(game, checked.order, key, about)
    keyring.remember(game.id, seen_after(game, about))
    remarks = receipts.remarks(checked.findings)
    return block, [f"{player}'s order is checked and sealed.", *remarks, *warnings]


def sealer(
    game: Game, path: Path, player: str, key_path: Path | None, trust: str | None
) -> tuple[Key, About, list[str]]:
    """The seat's key, an order's header and any warnings, if the game file can be trusted."""
    require_verified(game, str(path))
    public, seen = sealing_key(game, player), keyring.recall(game.id)
    about = trusted_header(game, str(path), player, seen, trust=trust, now=now())
    if_lost = f"If it is gone, ask the moderator to run `pbem replace GAME {player} --player`."
    key = keyring.find_key(public, path, key_path, f"{player}'s", if_lost)
    own = [deed for deed in keyring.recall_blind(game.id) if deed["player"] == player]
    return key, about, passed_over(game, own, seen.get("head"))


def hand_over(block: str, notes: list[str], output: Path | None, inputs: list[Path]) -> Result:
    """With no `output` the block alone goes to stdout, so that it can be piped."""
    if output:
        write_output(output, block.encode(), *inputs)
        return Result([*map(Text, notes), Text(f"Send {output} to the moderator.")])
    return Result([Fixed(block.splitlines())], (*notes, "Send the whole block to the moderator."))
