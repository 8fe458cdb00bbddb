"""`pbem render`: the board as a picture."""

from pathlib import Path

from pbem.cli.commands.arguments import moments_until, write_output
from pbem.engine import Text
from pbem.engine.errors import WrongCall
from pbem.reports.media.png import to_png
from pbem.reports.media.svg import to_svg
from pbem.reports.pictures import picture_of
from pbem.runs.result import Result
from pbem.storage.gamefile import open_game


def render(path: Path, output: Path, at: int | None) -> Result:
    kind = output.suffix.lower()
    if kind not in (".svg", ".png"):
        raise WrongCall("Give -o a name that ends in .svg or .png.")
    game = open_game(path)
    picture = picture_of(moments_until(game, at), game)
    if picture is None:
        raise WrongCall(f"{game.rule_set.title} has no picture. `pbem show` gives it as text.")
    write_output(output, to_png(picture) if kind == ".png" else to_svg(picture).encode(), path)
    return Result([Text(f"The board is drawn in {output}.")])
