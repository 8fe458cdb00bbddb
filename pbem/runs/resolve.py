"""Resolving: judge what the inbox holds, advance, save, and say what happened."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import Path

from pbem.engine import Ask, Block, Fixed, Text
from pbem.orders.legality import is_in_the_open
from pbem.referee.corrections import enforce_deadlines
from pbem.referee.submissions import Verdict
from pbem.reports import receipts, status
from pbem.reports.story import headline, story
from pbem.runs import summary
from pbem.runs.arrivals import Arrivals
from pbem.runs.desk import Desk
from pbem.runs.inbox.contents import Contents
from pbem.runs.inbox.files import read_file
from pbem.runs.post.nudges import take_nudges
from pbem.runs.result import Result
from pbem.runs.saving import Saved, save_run
from pbem.storage.inbox import Arrival, scan


def resolve_inbox(
    desk: Desk,
    inbox: Sequence[Contents],
    passed_over: Sequence[str],
    *,
    all_in: bool,
    dry: bool = False,
    brief: bool = False,
    excused: Sequence[str] = (),
    save_settings: bool = False,
    correct: Callable[[], None] | None = None,
) -> Result:
    """`all_in` says that every order which has arrived is here, so deadlines can be judged.

    `brief` is for a timer: a line in place of the report, and nothing if nothing happened.
    No stand-in moves for a player who is `excused`. `correct` makes a correction, before play.
    """
    before, referee = desk.game, desk.referee
    referee.dry = dry
    arrivals, settings = Arrivals(desk, inbox), deepcopy(desk.own_settings)
    arrivals.take_in(acting=not (dry or correct))
    if not dry:
        if correct:
            correct()
        arrivals.handle_requests()
        referee.advance()
        if all_in:
            enforce_deadlines(referee, excused)
    arrivals.ask_about_doubts()
    verdicts, handled = arrivals.verdicts, arrivals.handled
    shown = [
        v._replace(error=receipts.discreet(before, v.origin.writer, v.error)) if v.error else v
        for v in verdicts
    ]
    if dry:
        done = _dry_run(desk, verdicts)
    else:
        nudged = take_nudges(desk) if all_in else []
        if arrivals.moderated:
            from pbem.runs.moderating import answer

            answer(desk, arrivals.moderated)
        done = save_run(
            desk,
            verdicts,
            handled,
            _files_to_move(inbox, shown),
            discard=[each.arrival.path for each in inbox if each.must_go and not each.left_alone],
            nudged=nudged,
            save_settings=save_settings or desk.own_settings != settings,
        )
    lines, refusals = summary.news(desk, inbox, shown), summary.refusals(shown)
    bounces = [bounce for contents in inbox for bounce in contents.bounces]
    # A timer passes on stderr alone.
    lines, passed_over = (lines, bounces) if brief else (lines + bounces, passed_over)
    blocks: list[Block] = [Fixed(lines)] if lines else []
    if brief:
        if referee.moments:
            blocks.append(Text(f"{before.name}: {headline(done.game, referee.moments)}."))
        blocks += map(Text, desk.notes)
    else:
        if not (lines or refusals or referee.moments):
            blocks.append(Text("There are no new orders."))
        blocks += done.printed()
    left = {contents.name: contents.left_alone for contents in inbox if contents.left_alone}
    data = summary.as_data(desk, done, shown)
    data |= {"dry_run": dry, "left_alone": list(left), "passed_over": list(passed_over)}
    trouble = [*passed_over, *(f"{name}: left alone, as {why}." for name, why in left.items())]
    result = desk.result(blocks, [*trouble, *refusals, *summary.renamings(done, shown)])
    is_refused = bool(refusals) and not correct
    return result._replace(status=result.status or int(is_refused), data=data)


def correct_game(desk: Desk, correct: Callable[[], None], *, save_settings: bool = False) -> Result:
    """Make a correction, after taking in what lies in orders/: all that was sent before it."""
    arrivals, _ = scan([desk.folder.orders] if desk.folder.orders.is_dir() else [])
    inbox = [read_file(desk, arrival) for arrival in arrivals]
    ours = [each for each in inbox if each.mails or each.submissions or not each.left_alone]
    return resolve_inbox(desk, ours, [], all_in=False, correct=correct, save_settings=save_settings)


def _dry_run(desk: Desk, verdicts: Sequence[Verdict]) -> Saved:
    """Play no more than an open move that came in this run: the next may be a secret still."""
    referee, replay = desk.referee, desk.referee.replay
    taken = [verdict for verdict in verdicts if verdict.outcome == "taken"]
    choices = [(v.origin.writer or "", f.choice) for v in taken for f in v.findings]
    if any(is_in_the_open(replay, player, choice) for player, choice in choices):
        referee.step()
        then = [Text("A real run would go on from here, with whatever is held.")]
        stops = True
    else:
        need = replay.need()
        stops = need is not None and not (isinstance(need, Ask) and referee.unanswered())
        then = [Text("A real run would now reveal choices or draw, so the dry run stops here.")]
    game = referee.game()
    if stops:
        game = game._replace(data={**game.data, "waiting": []})
    blocks = story(game, referee.moments) + (then if stops else status.waiting(game))
    return Saved(game, blocks, ["This was a dry run: nothing was written."])


def _files_to_move(
    inbox: Sequence[Contents], verdicts: Sequence[Verdict]
) -> list[tuple[Arrival, str | None]]:
    moves = []
    by_file: dict[Path | None, list[Verdict]] = {}
    for verdict in verdicts:
        by_file.setdefault(verdict.submission.file, []).append(verdict)
    for contents in inbox:
        own = by_file.get(contents.arrival.path, [])
        reasons = summary.refusals(own)
        if contents.arrival.in_folder and not contents.left_alone:
            if reasons and len(reasons) < len(own):
                reasons.append("The other orders in this file were taken.")
            moves.append((contents.arrival, "\n".join(reasons) or None))
    return moves
