"""The moderator's corrections: `undo`, `amend`, `replace`, `stand-in`, `away` and `end`."""

from functools import partial
from typing import Annotated

import typer

from pbem.cli.arguments import Why, checked_address
from pbem.cli.common import GameFile, KeyFile, Name
from pbem.engine.errors import PbemError, Unusable, WrongCall
from pbem.record import times
from pbem.record.seats import make_seat
from pbem.record.verify import chain_problems, record_problems, rule_problems
from pbem.referee import corrections
from pbem.referee.creation import check_name
from pbem.runs.desk import Desk, lock_game, moderator_key, open_desk
from pbem.runs.fetching import fetch_for
from pbem.runs.resolve import correct_game
from pbem.runs.result import Result
from pbem.runs.saving import finish_run
from pbem.storage import journal
from pbem.storage.folder import PERSONAL
from pbem.storage.gamefile import RECOVER, read_game_file


def undo(
    path: GameFile,
    why: Why = "",
    force: Annotated[bool, typer.Option("--force", help="Even across a reveal or a draw.")] = False,
    key: KeyFile = None,
) -> Result:
    """Take back the last step, in the open.

    That is a person's last move, with the bots' moves and the draws that followed it.

    \b
    Example:
      pbem undo game.yaml --why "ben's order was a draft"
    """
    with open_desk(path, key) as desk:
        return correct_game(desk, lambda: corrections.undo(desk.referee, why, force=force))


def amend(path: GameFile, why: Why = "", key: KeyFile = None) -> Result:
    """Adopt your edit of the position or the options.

    \b
    Example:
      pbem amend game.yaml --why "we agreed on a deadline"
    """
    with lock_game(path) as path:
        file = read_game_file(path)
        edited = file.game
        if problems := record_problems(edited) or chain_problems(edited):
            raise Unusable("\n".join([*file.located(problems), RECOVER]))
        signed = corrections.as_signed(edited)
        if not signed.is_signed():
            raise Unusable(
                f"Only `position` and `options` can be amended, but more was edited.\n{RECOVER}"
            )
        if problems := rule_problems(edited):
            lines = [
                *file.located(problems),
                "Nothing was adopted. Mend the file, and amend again.",
            ]
            raise PbemError("\n".join(lines))
        desk = Desk(path, signed, file.text, moderator_key(signed, path, key))
        desk.check_age()
        journal.recover(desk.folder, signed.data["signature"])
        corrections.amend(desk.referee, edited.position, edited.data["options"], why)
        return finish_run(desk)


def replace(
    path: GameFile,
    seat: Annotated[str, typer.Argument(metavar="NAME[=ADDRESS]", help="The seat.")],
    player: Annotated[bool, typer.Option("--player", help="For a new key.")] = False,
    plain: Annotated[bool, typer.Option("--plain", help="For plain orders.")] = False,
    bot: Annotated[bool, typer.Option("--bot", help="For a bot.")] = False,
    successor: Annotated[
        str, typer.Option("--name", metavar="NAME", help="Who takes it, if it is someone else.")
    ] = "",
    why: Why = "",
    key: KeyFile = None,
) -> Result:
    """Reopen a seat for a new key, player or bot.

    Its key, password and held orders are dropped.

    \b
    Example:
      pbem replace game.yaml ben --player --why "lost his key"
      pbem replace game.yaml tom=nina@example.org --plain --name Nina
    """
    kinds = [kind for kind, on in {"player": player, "plain": plain, "bot": bot}.items() if on]
    if len(kinds) != 1:
        raise WrongCall("Say who takes the seat, with one of --player, --plain and --bot.")
    (kind,) = kinds
    given, has_address, address = seat.partition("=")
    with open_desk(path, key) as desk:
        game, person = desk.game, make_seat(successor, kind)["name"]
        name = game.seat_named(given)
        if person:
            if kind == "bot":
                raise WrongCall("--name is for a person. Leave it out, or use --player or --plain.")
            others = [each for s in game.seats if s != name for each in (s, game.person(s))]
            check_name(game.rule_set, person, others)
        if person not in ("", game.person(name)):
            desk.see_off(name)
            for setting in PERSONAL:
                desk.settings[setting].pop(name, None)
        if has_address:
            desk.settings["addresses"][name] = checked_address(address)
        correct = partial(corrections.replace, desk.referee, name, kind, why, person)
        if kind == "player":
            desk.notes.append(f"{name} now joins with `pbem join {path.name} --as {name}`.")
        return correct_game(desk, correct, save_settings=True)


def stand_in(path: GameFile, name: Name, why: Why = "", key: KeyFile = None) -> Result:
    """Let the bot answer once for a silent player.

    \b
    Example:
      pbem stand-in game.yaml ben --why "no word for a week"
    """
    # If the player's own order turns out to have come, that is played instead.
    with open_desk(path, key) as desk:
        player, referee = desk.game.seat_named(name), desk.referee
        desk.warnings += fetch_for(desk)

        def correct() -> None:
            silent = any(question.player == player for question in referee.unanswered())
            if desk.game.awaited(player) and desk.game.need() and not silent:
                desk.notes.append(f"{player}'s own order had come, so no stand-in was needed.")
            else:
                corrections.stand_in(referee, player, why)

        return correct_game(desk, correct)


def away(
    path: GameFile,
    name: Name,
    until: Annotated[str, typer.Option(metavar="DATE", help="The last day away, or now.")],
    why: Why = "",
    key: KeyFile = None,
) -> Result:
    """Hold a player's deadlines.

    \b
    Example:
      pbem away game.yaml ben --until 2027-08-15 --why holiday
    """
    with open_desk(path, key) as desk:
        try:
            back = desk.now if until == "now" else times.end_of(until)
        except (ValueError, OverflowError):
            raise WrongCall("Give --until a date like 2027-01-05, a time, or `now`.") from None
        if back < desk.now:
            raise WrongCall(f"{until} is past. To end an absence, use --until now.")
        corrections.away(desk.referee, desk.game.seat_named(name), back, why)
        return finish_run(desk)


def end(path: GameFile, why: Why = "", key: KeyFile = None) -> Result:
    """End the game early, with the scores as they stand.

    \b
    Example:
      pbem end game.yaml --why "we all agreed to stop"
    """
    with open_desk(path, key) as desk:
        corrections.end(desk.referee, why)
        return finish_run(desk)
