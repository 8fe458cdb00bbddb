"""`pbem address`: set a seat's mail address or time zone."""

from pathlib import Path

from pbem.cli.commands.arguments import checked_address
from pbem.engine.errors import WrongCall
from pbem.runs.clock import time_zone
from pbem.runs.desk import open_desk
from pbem.runs.result import Result
from pbem.runs.saving import finish_run


def set_address(
    path: Path, key: Path | None, name: str, address: str | None, zone: str | None
) -> Result:
    if not address and not zone:
        raise WrongCall("Give an address, `none` to remove one, or --zone.")
    with open_desk(path, key) as desk:
        player, settings = desk.game.seat_named(name), desk.settings
        if zone:
            settings["zones"][player] = str(time_zone(zone))
        if address == "none":
            settings["addresses"].pop(player, None)
        elif address:
            settings["addresses"][player] = checked_address(address)
        desk.notes.append(
            f"{player}'s settings are saved in {desk.folder.private('settings.yaml')}."
        )
        return finish_run(desk, save_settings=True, resend=[player] if address else [])
