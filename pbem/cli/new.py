"""`pbem new`: a fresh game, one from a position, a rematch, or an old one taken over."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from typer.core import TyperCommand

from pbem.cli.arguments import (
    Why,
    checked_address,
    checked_language,
    checked_options,
    pairs,
    rule_set_named,
)
from pbem.cli.common import GameFile, KeyFile
from pbem.cli.settings import change_settings, lacks_recipient
from pbem.engine import (
    Block,
    Fixed,
    Heading,
    Items,
    Json,
    Position,
    PositionError,
    Problem,
    Rules,
    Text,
)
from pbem.engine.errors import Unusable, WrongCall
from pbem.games import DEFAULT, rule_sets
from pbem.record.options import REFEREES_OPTIONS
from pbem.record.proofs import position_problems
from pbem.record.replay import moments_of
from pbem.record.seats import is_moderators, is_remote, make_seat
from pbem.record.verify import verify
from pbem.referee import corrections, creation
from pbem.runs.clock import now, time_zone
from pbem.runs.desk import Desk
from pbem.runs.result import Result
from pbem.runs.saving import save_run
from pbem.runs.starting import carried_over, claim, first_desk, next_table
from pbem.seals.keys import Key, fingerprint
from pbem.storage.files import read_text
from pbem.storage.folder import Folder, Settings
from pbem.storage.gamefile import open_game, read_game_file
from pbem.storage.keyring import own_key
from pbem.storage.yamlio import TextError, load_yaml


class _NewCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Keep the flags' order: the parser groups them by name, but seats go clockwise."""
        ctx.meta["flags"] = [argument.partition("=")[0] for argument in args]
        return super().parse_args(ctx, args)

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        """List the options only when help is asked for, since that loads every game."""
        with formatter.section("Rules, and their options with the default first"):
            formatter.write_dl([(name, _options(name)) for name in rule_sets()])


COMMAND_CLASS = _NewCommand


def _options(rules_id: str) -> str:
    options = rule_set_named(rules_id).known_options.items()
    return ", ".join(f"{name}={'|'.join(map(str, option.values))}" for name, option in options)


def _seat(help: str) -> Any:
    return typer.Option(metavar="NAME[=ADDRESS]", help=help)


def _file(flag: str, help: str) -> Any:
    return typer.Option(flag, metavar="FILE", help=help)


def new(
    context: typer.Context,
    path: GameFile,
    player: Annotated[list[str] | None, _seat("A seat that joins with a key.")] = None,
    plain: Annotated[list[str] | None, _seat("A seat that sends plain text.")] = None,
    me: Annotated[list[str] | None, _seat("The moderator's own seat.")] = None,
    bot: Annotated[list[str] | None, typer.Option(metavar="NAME", help="A bot's seat.")] = None,
    rules: Annotated[str | None, typer.Option(metavar="ID", help=f"Default: {DEFAULT}.")] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Default: the file's name.")
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=VALUE",
            help="One of those below, or deadline=none|48h, grace=24h, missed=wait|stand-in.",
        ),
    ] = None,
    zone: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=ZONE", help="A player's time zone, like ana=Europe/Madrid."),
    ] = None,
    language: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=CODE", help="A player's language: en, de or nl."),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="A private setting, as for `pbem set`."),
    ] = None,
    position: Annotated[Path | None, _file("--from", "Start from this position.")] = None,
    components: Annotated[Path | None, _file("--components", "The figures in your box.")] = None,
    git: Annotated[bool, typer.Option("--git", help="Commit each run that advances.")] = False,
    like: Annotated[
        Path | None, _file("--like", "A rematch of this game, but for what you name.")
    ] = None,
    old: Annotated[Path | None, _file("--continue", "Take over this game as moderator.")] = None,
    why: Why = "",
    key: KeyFile = None,
) -> Result:
    """Create a game. Seats go clockwise as given.

    \b
    Example:
      pbem new game.yaml --me ana --player ben --plain cy=cy@example.org
      pbem new next.yaml --like game.yaml
    """
    given = {"player": player or [], "plain": plain or [], "me": me or [], "bot": bot or []}
    kinds = (flag.removeprefix("--") for flag in context.meta["flags"] if flag.startswith("--"))
    seats = [(kind, given[kind].pop(0)) for kind in kinds if given.get(kind)]
    if old and (rules or name or option or position or components):
        raise WrongCall("With --continue the rules, name, options and position are the old game's.")
    if old and like:
        raise WrongCall("Give --like for a rematch, or --continue to take a game over; not both.")
    table = _Table(seats, rules, option or [])
    beginning = (
        _taken_over(path, old, why, key)
        if old
        else _begun(
            path, _rematch(like, path, table) if like else table, name, position, components, key
        )
    )
    with beginning as (desk, advice):
        game, own = desk.game, desk.settings
        for person, has_address, address in (seat.partition("=") for _, seat in seats):
            seat = game.seat_named(person)
            if has_address:
                own["addresses"][seat] = checked_address(address)
        for person, place in pairs(zone or [], "--zone NAME=ZONE").items():
            own["zones"][game.seat_named(person)] = str(time_zone(place))
        for person, code in pairs(language or [], "--language NAME=CODE").items():
            own["languages"][game.seat_named(person)] = checked_language(code)
        own["git"] |= git
        change_settings(desk, settings or [])
        return _finish(desk, advice)


class _Table(NamedTuple):
    """What a rematch carries over. A seat is its kind, and `NAME` or `NAME=ADDRESS`."""

    seats: Sequence[tuple[str, str]]
    rules: str | None
    options: Sequence[str]
    components: Json = None
    settings: Settings | None = None


def _rematch(old: Path, new: Path, given: _Table) -> _Table:
    """The old game's, but for what is given. Other rules keep only its deadlines."""
    game = open_game(old)
    folder, seats = Folder(old.resolve(), game.name), given.seats or next_table(game)
    names = [make_seat(seat.partition("=")[0], kind)["name"] for kind, seat in seats]
    settings = carried_over(game, folder, names)
    if "publish" in settings and folder.root != new.resolve().parent:
        settings["publish"] = str(folder.root / settings["publish"])
    rules = rule_set_named(given.rules or game.rule_set.id).id
    same = rules == game.rule_set.id
    kept = (f"{k}={v}" for k, v in game.data["options"].items() if same or k in REFEREES_OPTIONS)
    components = game.data.get("components") if same else None
    return _Table(seats, rules, [*kept, *given.options], components, settings)


@contextmanager
def _begun(
    path: Path,
    table: _Table,
    name: str | None,
    start: Path | None,
    box: Path | None,
    key_file: Path | None,
) -> Iterator[tuple[Desk, list[str]]]:
    """The game under its lock, and what to tell its moderator."""
    rule_set = rule_set_named(table.rules)
    seats = [make_seat(given.partition("=")[0], kind) for kind, given in table.seats]
    creation.check_seats(rule_set, seats)
    names, options = [seat["name"] for seat in seats], checked_options(rule_set, table.options)
    name = creation.game_name(name or path.stem)
    components = _adopt(box, rule_set.read_components) if box else table.components
    rules = rule_set(names, options, components)
    creation.check_blindness(rules, seats, options)
    position = _adopt(start, partial(_position, rules)) if start else None
    with claim(path, name):
        key, about_key = _key(path, key_file)
        game = creation.begin(rules, name, seats, options, key=key, now=now(), position=position)
        desk = first_desk(path, game, key, table.settings)
        desk.referee.moments += moments_of(rule_set, game.record)
        yield desk, [*rules.notices(), about_key]


@contextmanager
def _taken_over(
    path: Path, old: Path, why: str, key_file: Path | None
) -> Iterator[tuple[Desk, list[str]]]:
    file = read_game_file(old)
    if problems := verify(file.game).problems:
        raise Unusable("\n".join([*file.located(problems), "Continue from a copy that verifies."]))
    game = corrections.without_held(file.game)
    with claim(path, game.name, game.id):
        key, about_key = _key(path, key_file)
        desk = first_desk(path, game, key)
        corrections.take_over(desk.referee, why)
        advice = (
            "Tell the players your key's fingerprint yourself: those with keys must confirm it "
            f"with `pbem seal --trust {fingerprint(key.public)}`, or on the page. Held orders must "
            "be sent again."
        )
        yield desk, [about_key, advice]


def _key(path: Path, given: Path | None) -> tuple[Key, str]:
    """The moderator's key, and what to say of it."""
    key, key_file, made = own_key("moderator", path, given)
    about = f"{'A new moderator key is' if made else 'Your moderator key is'} in {key_file}. "
    return key, f"{about}Back it up and keep it secret: only it can open the held orders."


def _finish(desk: Desk, advice: list[str]) -> Result:
    desk.referee.advance()
    done = save_run(desk, save_settings=True)
    path, game = desk.folder.game_path, done.game
    blocks: list[Block] = [
        *done.blocks,
        Heading("What to do next"),
        Items(advice + lacks_recipient(desk.settings, desk.folder.root) + done.next_steps),
    ]
    if joining := [wait["player"] for wait in game.data["waiting"] if wait["for"] == "join"]:
        commands = [f"pbem join {path.name} --as {name} -o {name}-join.txt" for name in joining]
        how = "Players with a key run this, and send you the file:"
        if "page" in desk.settings:
            how = "Players with a key join by their letter's link (`pbem link` prints it), or by:"
        blocks += [Text(how), Fixed(commands)]
    if any(map(is_moderators, game.seats.values())):
        blocks += [Text("To make your own moves:"), Fixed([f"pbem play {path}"])]
    if desk.account and desk.addresses():
        timer = Fixed([f"pbem timer install {shlex.quote(str(desk.folder.root))}"])
        blocks += [Text("Unless this folder has a timer, let the game run by itself:"), timer]
    elif not game.is_over and any(map(is_remote, game.seats.values())):
        orders = desk.folder.orders.as_posix()
        command = Fixed([f"pbem resolve {path} {orders}/"])
        blocks += [Text(f"Put whatever the players send you into {orders}/, and run:"), command]
    return desk.result(blocks)


def _position(rules: Rules, data: Json) -> Position:
    """Takes a whole game file's top too, as someone who copies `position:` keeps the word."""
    wrapped = isinstance(data, dict) and "position" in data
    try:
        position: Position = rules.adopt(data["position"] if wrapped else data)
        if problems := position_problems(rules, position):
            raise PositionError(*problems)
    except PositionError as error:
        above = ("position",) if wrapped else ()
        inside = (Problem((*above, *p.path), p.message) for p in error.problems)
        raise PositionError(*inside) from None
    return position


def _adopt(path: Path, read: Callable[[Json], Json]) -> Json:
    try:
        document = load_yaml(read_text(path, 1))
        if document.data is None:
            raise WrongCall(f"{path} is empty. examples/ shows what it should hold.")
        return read(document.data)
    except TextError as error:
        raise WrongCall(f"{path}, line {error.line or 1}: {error.reason}") from None
    except PositionError as error:
        lines = [f"{path}, line {document.line(p.path)}: {p.message}" for p in error.problems[:20]]
        advice = "Mend the file, or if it is for another game, name that with --rules."
        raise WrongCall("\n".join([*lines, advice])) from None
