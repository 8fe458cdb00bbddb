"""What a player sends: `pbem template`, `join`, `seal` and `open`."""

from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.arguments import write_output
from pbem.cli.check import order_text, refused
from pbem.cli.common import GameFile, KeyFile, OrderFile
from pbem.engine import Choice, Fixed, OrderError, Text
from pbem.engine.errors import Unusable, WrongCall
from pbem.engine.language import tr
from pbem.orders.legality import Checked, check_order
from pbem.orders.order import Order, preview_refusal
from pbem.record.blind import blind_keys, blind_question, is_blind
from pbem.record.game import Game
from pbem.record.replay import Replay
from pbem.record.seats import is_keyed, is_moderators, is_unjoined
from pbem.record.trust import require_verified, seen_after, trusted_header
from pbem.reports import receipts
from pbem.reports.template import template as template_text
from pbem.runs.clock import now
from pbem.runs.result import Result
from pbem.seals import envelopes
from pbem.seals.armor import to_block
from pbem.seals.envelopes import About
from pbem.seals.keys import Key, fingerprint
from pbem.storage import keyring
from pbem.storage.gamefile import open_game
from pbem.web.page.blind_steps import call_to_open, commit, open_choice, passed_over

As = Annotated[str, typer.Option("--as", metavar="NAME", help="Your name in the game.")]
Output = Annotated[
    Path | None, typer.Option("-o", "--output", metavar="FILE", help="Default: print it.")
]
Trust = Annotated[
    str | None,
    typer.Option(metavar="FINGERPRINT", help="Accept a new moderator, or a rewritten history."),
]


def template(path: GameFile, name: As, output: Output = None) -> Result:
    """Print an order to fill in, with the legal choices.

    \b
    Example:
      pbem template game.yaml --as ben -o order.yaml
    """
    game = open_game(path)
    text = template_text(game, game.seat_named(name))
    if output is None:
        return Result([Fixed([text])])
    write_output(output, f"{text}\n".encode(), path)
    return Result([Text(f"Fill in {output}. `pbem check {path} {output}` says what it would do.")])


def join(
    path: GameFile, name: As, output: Output = None, key_path: KeyFile = None, trust: Trust = None
) -> Result:
    """Take your seat with a key, made if you have none.

    \b
    Example:
      pbem join game.yaml --as ben -o ben-join.txt
    """
    game = open_game(path)
    require_verified(game, str(path))
    player = game.seat_named(name)
    _require_open_seat(game, player)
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
    return hand_over(to_block(envelopes.make_join(key, about)), notes, output, [path, key_file])


def seal(
    path: GameFile,
    order_path: OrderFile,
    output: Output = None,
    key: KeyFile = None,
    trust: Trust = None,
) -> Result:
    """Check an order, then commit to it, encrypt and sign it.

    \b
    Example:
      pbem seal game.yaml order.yaml -o ben.txt
    """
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
    key, about, warnings = _sealer(game, path, player, key_path, trust)
    question, choice = blind_question(game, game.need()), _blind_choice(game, checked)
    if question and choice:
        made = commit(
            key, about, question, choice, keyring.recall_blind(game.id), game.rule_set.written
        )
        keyring.remember_blind(game.id, made.memory)
        block, warnings = made.block, warnings + made.warnings
    else:
        block = _order_block(game, checked.order, key, about)
    keyring.remember(game.id, seen_after(game, about))
    remarks = receipts.remarks(checked.findings)
    return block, [
        tr("{player}'s order is checked and sealed.", player=player),
        *remarks,
        *warnings,
    ]


def _sealer(
    game: Game, path: Path, player: str, key_path: Path | None, trust: str | None
) -> tuple[Key, About, list[str]]:
    """The seat's key, an order's header and any warnings, if the game file can be trusted."""
    require_verified(game, str(path))
    public, seen = _sealing_key(game, player), keyring.recall(game.id)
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


def open(
    path: GameFile, name: As, output: Output = None, key: KeyFile = None, trust: Trust = None
) -> Result:
    """Open your blind choice, once everyone's is fixed.

    \b
    Example:
      pbem open game.yaml --as ben -o ben.txt
    """
    game = open_game(path)
    return hand_over(*opened(game, path, game.seat_named(name), key, trust), output, [path])


def opened(
    game: Game, path: Path, player: str, key_path: Path | None, trust: str | None = None
) -> tuple[str, list[str]]:
    """The opening's block, and what to tell its player."""
    call = call_to_open(game, player)
    key, about, warnings = _sealer(game, path, player, key_path, trust)
    memory = keyring.recall_blind(game.id)
    made = open_choice(
        key, game.data["moderator"], call, memory, about["time"], game.rule_set.written
    )
    keyring.remember_blind(game.id, made.memory)
    keyring.remember(game.id, seen_after(game, about))
    (what,) = receipts.phrased(game.rules(), player, [made.choice])
    said = tr(
        "Everyone's choice is fixed, at step {step}. This opens {player}'s: {what}.",
        step=call["entry"]["step"],
        player=player,
        what=what,
    )
    return made.block, [said, *warnings, *made.warnings]


def _blind_choice(game: Game, checked: Checked) -> Choice | None:
    """The order's choice, if it must be sealed so that the moderator cannot read it."""
    keys = blind_keys(game) if is_keyed(game.seats[checked.order.player]) else ()
    due = (finding.choice for finding in checked.findings if finding.fate == "due")
    return next((choice for choice in due if choice.key in keys), None)


def _require_open_seat(game: Game, player: str) -> None:
    """Raise `WrongCall` unless the seat waits for a key."""
    seat = game.seats[player]
    if not is_keyed(seat):
        raise WrongCall(f"{player}'s seat needs no key and no join: just send the orders.")
    if key := seat["key"]:
        raise WrongCall(
            f"{player} has joined already, with the key {fingerprint(key)}. If that is "
            f"lost or not yours, ask the moderator to run `pbem replace GAME {player} --player`."
        )


def _sealing_key(game: Game, player: str) -> str:
    """The public half of the key that seals this seat's orders. Raises `WrongCall`."""
    seat = game.seats[player]
    if not is_keyed(seat) and not is_moderators(seat):
        if is_blind(game.record):
            raise Unusable(
                f"A bot has {player}'s seat in this copy of the game, so nothing is sealed. Never "
                "send a blind choice unsealed. If the seat should be yours, tell the other players."
            )
        raise WrongCall(f"{player} plays without a key, so send the order as it is.")
    if is_unjoined(seat):
        raise WrongCall(
            f"{player} has no key in this copy of the game. If you have sent your join, get the "
            "newest game file from the moderator; if not, run `pbem join` first."
        )
    return seat.get("key") or game.data["moderator"]


def _order_block(game: Game, order: Order, key: Key, about: envelopes.About) -> str:
    if is_moderators(game.seats[order.player]):
        about = {**about, "by": "plain"}
    return to_block(envelopes.seal(key, game.data["moderator"], about, order.choices))
