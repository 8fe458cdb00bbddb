"""Saving a run: its report and letters, the game file, and the archive."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pbem.engine import Block, Heading, Text, listing
from pbem.engine.errors import Unfinished
from pbem.record.game import Game
from pbem.record.replay import Moment
from pbem.record.seats import is_plain, is_remote
from pbem.referee.submissions import Verdict
from pbem.reports import status
from pbem.reports.media.markdown import to_markdown
from pbem.reports.media.svg import to_svg
from pbem.reports.story import headline, story
from pbem.reports.template import what_to_send
from pbem.runs import hosting
from pbem.runs.desk import Desk
from pbem.runs.requests import Handled
from pbem.runs.result import Result
from pbem.storage import gamefile, journal
from pbem.storage.folder import MODERATOR, addressee, settings_bytes, shown_name, state_bytes
from pbem.storage.gamefile import require_readable_size
from pbem.storage.inbox import Arrival


class Saved(NamedTuple):
    """`blocks` are the report if the game advanced, and else who is awaited."""

    game: Game
    blocks: list[Block]
    next_steps: list[str]
    report: Path | None = None
    outbox: Sequence[Path] = ()
    filed: Mapping[Path, Path] = {}

    def printed(self) -> list[Block]:
        return [*self.blocks, *map(Text, self.next_steps)]


def save_run(
    desk: Desk,
    verdicts: Sequence[Verdict] = (),
    handled: Sequence[Handled] = (),
    moves: Sequence[tuple[Arrival, str | None]] = (),
    *,
    discard: Collection[Path] = (),
    resend: Collection[str] = (),
    nudged: Collection[str] = (),
    save_settings: bool = False,
) -> Saved:
    """Raises `Unusable` if nothing could be saved. Later failures go into `desk.trouble`."""
    folder, referee, state = desk.folder, desk.referee, desk.state
    state_before = state_bytes(folder.state())
    game, moments = referee.game(), referee.moments
    changed = not desk.text or game.data != desk.game.data
    text = gamefile.to_text(game.data, desk.text) if changed else desk.text
    require_readable_size(str(folder.game_path), text)
    host_trouble = hosting.before_letters(desk)
    files: dict[Path, bytes | None] = dict.fromkeys(discard)
    blocks = status.waiting(game)
    if moments:
        blocks = report(game, moments)
        files |= _report_files(desk, game, moments, blocks)
        blocks.insert(0, Heading(status.title(game)))
        if desk.settings["git"]:
            state["commit"].append(headline(game, moments))
    if desk.addresses() or referee.dropped or any(verdict.error for verdict in verdicts):
        # Late: letters load the `email` package and the PNG's renderer.
        from pbem.runs.post.letters import Outbox

        files |= Outbox(desk, game, text, verdicts, handled).files(resend, nudged)
    if desk.alerts:
        from pbem.runs.post.alerts import alert_files

        files |= alert_files(desk, desk.alerts)
        desk.alerts.clear()
    if changed:
        files[folder.private("backup.yaml")] = text.encode()
    if save_settings:
        files[folder.private("settings.yaml")] = settings_bytes(desk.own_settings)
    if state_bytes(state) != state_before:
        files[folder.private("state.json")] = state_bytes(state)
    chores = journal.Chores(files, list(moves))
    filed = {}
    try:
        filed = journal.save(folder, game.data["signature"], text if changed else None, chores)
        desk.game, desk.text = game, text
        if moments or save_settings:
            desk.archive()
    except Unfinished as error:
        desk.trouble.append(str(error))
    desk.trouble += host_trouble + (hosting.after_letters(desk) if desk.pushes else [])
    while desk.alerts:  # of git or the site, which come after the game is saved
        from pbem.runs.post.alerts import alert

        alert(desk, desk.alerts.pop(0))
    if not desk.account and MODERATOR in map(addressee, folder.queued()):
        desk.notes.append(f"A letter for you is in {folder.outbox}: read it, then delete it.")
    written = (path for path, content in files.items() if content and path.parent == folder.outbox)
    outbox = [path for path in written if addressee(path) != MODERATOR]
    path = folder.report(game.step, "md") if moments else None
    return Saved(game, blocks, _next_steps(desk, path, outbox), path, outbox, filed)


def report(game: Game, moments: Sequence[Moment]) -> list[Block]:
    board = status.board(game)
    position = [Heading("The position"), *board] if board else []
    return [*story(game, moments), *position, *status.waiting(game), status.seals(game)]


def _report_files(
    desk: Desk, game: Game, moments: Sequence[Moment], blocks: list[Block]
) -> dict[Path, bytes | None]:
    picture = status.picture_of(moments, game) if game.data["status"] != "joining" else None
    drawing = desk.folder.report(game.step, "svg")
    *account, seals = blocks
    body = [*account, *_forms(desk, game), seals]
    page = to_markdown(status.title(game), body, drawing.name if picture else None)
    files: dict[Path, bytes | None] = {desk.folder.report(game.step, "md"): page.encode()}
    if picture:
        files[drawing] = to_svg(picture).encode()
    return files


def _forms(desk: Desk, game: Game) -> list[Block]:
    """Plain seats with no address have only the report to tell them what they can send."""
    awaited = (wait["player"] for wait in game.data["waiting"])
    mailed = desk.addresses()
    plain = [name for name in awaited if is_plain(game.seats[name]) and name not in mailed]
    return [block for player in plain for block in what_to_send(game, player)]


def _next_steps(desk: Desk, report: Path | None, outbox: Sequence[Path]) -> list[str]:
    steps = list(desk.notes)
    for path in outbox:
        if path.suffix == ".txt":
            steps.append(f"Pass {path} on to {addressee(path)} without reading it.")
    if letters := [shown_name(addressee(path)) for path in outbox if path.suffix == ".eml"]:
        how = "`pbem mail` sends them" if desk.account else "send each, then delete it"
        steps.append(f"Letters for {listing(letters)} are in {desk.folder.outbox}: {how}.")
    mailed, seats = desk.addresses(), desk.game.seats
    others = [name for name, seat in seats.items() if is_remote(seat) and name not in mailed]
    if report and others:
        names = listing(others)
        steps.append(f"Send {desk.folder.game_path} and the report, {report}, to {names}.")
    elif report:
        steps.append(f"The report is {report}.")
    return steps


def finish_run(desk: Desk, *, save_settings: bool = False, resend: Collection[str] = ()) -> Result:
    """After a correction or a change of settings: play on, save, and say what happened."""
    desk.referee.advance()
    done = save_run(desk, save_settings=save_settings, resend=resend)
    return desk.result(done.printed())
