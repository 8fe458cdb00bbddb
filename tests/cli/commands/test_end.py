from tests import wording
from tests.cli.commands.corrections import in_the_open, run
from tests.referee.moves import (
    amend,
    refused,
    sit,
)


def test_an_early_end_keeps_the_scores_and_can_be_undone(club):
    amend(sit(club), lambda data: data["position"]["players"]["cy"].update(score=5))
    club.bid(ana=13)
    run(club, "replace", "ben", "--player")
    with in_the_open(club, "ends the game, with the scores as they stand"):
        run(club, "end")
    assert (club.game.data["winners"], club.waiting) == (["cy"], [])
    club.send("cy", power=12)
    assert wording.GAME_OVER in refused(club).reason
    for words in (["end"], ["stand-in", "cy"], ["replace", "cy", "--bot"]):
        run(club, *words, status=2)
    run(club, "undo")
    assert club.waiting == [("ben", "join"), ("ben", "power"), ("cy", "power")]
