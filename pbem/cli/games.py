"""`pbem games`: a folder's games, who is awaited, and how their mail stands. It needs no key."""

from collections import Counter
from pathlib import Path
from typing import Any

from pbem.cli.common import AsJson, GamesFolder
from pbem.engine import Block, Heading, Items, Text, listing
from pbem.engine.errors import PbemError, WrongCall
from pbem.record import times
from pbem.record.game import Game
from pbem.record.replay import Replay
from pbem.referee.deadlines import awaited_since
from pbem.reports import status
from pbem.runs.fetching import bookmarks
from pbem.runs.mail_health import Health, mail_health
from pbem.runs.result import Result
from pbem.runs.roster import Listed, find_games
from pbem.storage.folder import MODERATOR, account_path, addressee, shown_name
from pbem.storage.gamefile import open_game


def games(folder: GamesFolder = Path(), as_json: AsJson = False) -> Result:
    """List a folder's games, who is awaited, and how their mail stands.

    \b
    Example:
      pbem games
      pbem games club --json
    """
    if not folder.is_dir():
        raise WrongCall(f"{folder} is no folder. Name the folder that holds the games.")
    (listed, passed_over, errors), health = find_games([folder]), mail_health(folder)
    by_mail = account_path(folder).exists()
    blocks: list[Block] = []
    found = []
    for each in listed:
        try:
            game = open_game(each.path)
            found.append(_as_data(each, game, health))
            blocks += _in_words(found[-1], game, by_mail=by_mail)
        except PbemError as error:
            errors.append(error)
    if not (listed or errors):
        blocks.append(Text(f"No game is refereed in {folder}. `pbem new` starts one."))
    blocks += [Text(f"{path} is passed over, as {why}.") for path, why in passed_over.items()]
    blocks += map(Text, health.outages())
    data = {
        "games": found,
        "passed_over": list(map(str, passed_over)),
        "mail_down": {way: outage._asdict() for way, outage in health.down.items()},
    }
    return Result(blocks, tuple(map(str, errors)), 1 if errors else 0, data)


def _as_data(listed: Listed, game: Game, health: Health) -> dict[str, Any]:
    replay, state = Replay.resume(game), listed.folder.state()
    refusals = state.get("refused", {})
    return {
        "file": str(listed.path),
        "name": game.name,
        "id": game.id,
        "rules": game.data["rules"],
        "status": game.data["status"],
        "round": game.position["round"],
        "waiting": [
            {**wait, "since": times.to_text(awaited_since(replay, wait["player"]))}
            for wait in game.data["waiting"]
        ],
        "unsent": [
            {
                "to": None if name == MODERATOR else name,
                "letters": count,
                "refused": refusals.get(name, {}).get("why"),
            }
            for name, count in Counter(map(addressee, listed.folder.queued())).items()
        ],
        "unfetched": [
            why
            for mark in bookmarks(state).values()
            if mark
            for why in mark.get("withheld", {}).values()
        ],
        "last_fetch": health.fetched.get(game.name),
    }


def _in_words(data: dict[str, Any], game: Game, *, by_mail: bool) -> list[Block]:
    stage = {"joining": "players are joining", "over": "over"}.get(data["status"])
    lines = status.awaited_since(game)
    names = [shown_name(each["to"] or MODERATOR) for each in data["unsent"]]
    if names:
        lines.append(f"Unsent, in outbox/: letters to {listing(names)}.")
    for name, each in zip(names, data["unsent"], strict=True):
        lines += [f"To {name}: {each['refused']}"] if each["refused"] else []
    lines += data["unfetched"]
    if data["last_fetch"]:
        lines.append(f"Mail was last fetched on {status.when(data['last_fetch'])}.")
    elif by_mail:
        lines.append("No mail was fetched yet.")
    title = f"{game.name} ({data['file']}): {stage or 'round ' + str(data['round'])}"
    return [Heading(title), Items(lines)]
