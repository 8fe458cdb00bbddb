import os
import subprocess
import sys

import pytest

from pbem.cli import series as simulation
from pbem.games.el_grande import ElGrande
from tests.club import Club, pbem

RANDOM = ("--seat", "random") * 3
SHORT = ("--option", "rounds=6")


def simulate(*flags, status=0):
    return pbem("simulate", "--jobs", 1, *flags, status=status)


def figures(data):
    return {key: value for key, value in data.items() if key != "slowest_decision"}


def test_the_games_depend_on_the_seed_alone_and_not_on_cores_or_hashing():
    flags = ["--seat", "bot", "--seat", "random", *SHORT, "--games", "2", "--ahead", "--json"]
    command = [sys.executable, "-c", "from pbem.cli import main; main()", "simulate", *flags]
    apart = subprocess.run(
        [*command, "--jobs", "2"],
        env={**os.environ, "PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert apart.stderr == ""
    here = simulate(*flags)
    assert figures(here._replace(out=apart.stdout).json) == figures(here.json)
    results = [simulate(*RANDOM, "--seed", seed, "--json").json["results"] for seed in (1, 2)]
    assert results[0] != results[1]


def test_rotation_takes_the_bot_round_the_table_and_it_beats_chance_from_each_seat():
    data = simulate("--seat", "bot", *RANDOM[:4], *SHORT, "--games", 3, "--rotate", "--json").json
    assert [game["winners"] for game in data["results"]] == [["ana"], ["ben"], ["cy"]]
    assert [seat["wins"] for seat in data["seats"].values()] == [1, 1, 1]
    assert (data["kinds"]["bot"]["share"], data["kinds"]["random"]["share"]) == (1, 0)
    assert (data["faults"], data["broken"]) == ([], [])


@pytest.mark.parametrize("rules", ["el-grande-1995", "el-caballero"])
def test_kept_games_are_the_ones_counted_and_verify(rules, tmp_path):
    flags = ("--rules", rules, *RANDOM[:4], "--games", 1, "--json")
    data = simulate(*flags, "--keep", tmp_path / "kept").json
    (path,), (game,) = data["kept"], data["results"]
    assert simulate(*flags).json["results"] == [game]
    pbem("verify", path)
    shown = pbem("show", path, "--json").json
    assert {seat: held["score"] for seat, held in shown["position"]["players"].items()} == game[
        "scores"
    ]
    assert shown["winners"] == game["winners"]


def test_nothing_is_overwritten_or_played_if_a_game_is_kept_there_already(tmp_path):
    old = tmp_path / "el-grande-1-0002.yaml"
    old.write_text("mine")
    assert "exists already" in simulate(*RANDOM, "--keep", tmp_path, status=2).err
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "mine")
    assert "Give --keep a folder" in simulate(*RANDOM, "--keep", old, status=2).err


def test_ctrl_c_still_counts_the_games_that_have_ended(monkeypatch):
    play = simulation.play

    def interrupted(series, number, kept_at):
        if number == 3:
            raise KeyboardInterrupt
        return play(series, number, kept_at)

    monkeypatch.setattr(simulation, "play", interrupted)
    ran = simulate(*RANDOM, status=130)
    assert "El Grande: 2 games of 3 players" in ran.out
    assert ran.err == "Stopped after 2 of 10 games.\n"


def test_a_fault_of_a_bot_is_shown_and_fails_the_run(monkeypatch):
    monkeypatch.setattr(ElGrande, "advise", lambda *_: {}["king"])
    ran = simulate("--players", 2, *SHORT, "--games", 1, status=1)
    assert "Game 1, round 2, ana's power: KeyError: 'king'" in ran.err


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--rules chess", "el-grande"),
        ("--players 6", "2 to 5 players, not 6"),
        ("--players 0", "2 to 5 players, not 0"),
        ("--players 3 --seat bot --seat bot", "once for each seat"),
        ("--seat bot --seat clever", "bot, greedy or random"),
        ("--option rounds=7", "9 or 6"),
        ("--option rounds", "KEY=VALUE"),
        ("--option deadline=48h", "no deadlines"),
        ("--games 0", "--games"),
    ],
)
def test_a_wrong_call_says_what_would_be_right(flags, said):
    assert said in simulate(*flags.split(), status=2).said


@pytest.mark.parametrize("rules", ["el-grande", "el-caballero"])
def test_a_blind_game_has_one_more_wait_for_each_blind_question(tmp_path, rules):
    flags = *RANDOM, "--rules", rules, "--games", 1, "--json"
    (usual,) = simulate(*flags).json["results"]
    blind = simulate(*flags, "--option", "blind=on", "--keep", tmp_path).json
    (kept,) = blind["kept"]
    questions = sum(entry["type"] == "commit" for entry in Club(tmp_path, kept).game.record)
    assert blind["results"] == [usual | {"waits": usual["waits"] + questions}]
    assert blind["openings"]["most"] == questions > 0
    pbem("verify", kept)
