"""The bots that try a lazy way down, and the one that knows only what it has seen."""

import json
from pathlib import Path

import pytest

from alchemy.lab import OTHER_REALMS, Lab, sample
from support import Play
from threehearts.sim.snapshot import Snapshot
from threehearts_alchemy import METRE
from threehearts_alchemy.bots import Scout
from threehearts_alchemy.rules.expedition import follow
from threehearts_alchemy.rules.pencil_line import take_sample
from threehearts_alchemy.state import run_of
from threehearts_ui import Rect

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def wild(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("mods"), seed=1, bare=False)
    return lab, lab.game.snapshot().model_dump_json()


@pytest.mark.parametrize("bot", ["digger", "turtle"])
def test_a_lazy_way_down_ends_in_death_even_in_a_short_cave(wild, bot):
    lab = wild[0].restore(wild[1])
    lab.use_bot(f"alchemy:{bot}")
    lab.until(lambda: lab.run.stage != "afoot", 9000)
    assert lab.run.stage == "down"


def test_the_scout_walks_the_same_whatever_is_hidden_from_it(wild):
    walks = []
    for hides in (False, True):
        lab = wild[0].restore(wild[1])
        x, y = lab.run.forks[0].at
        if hides:
            lab.run.last_way = []
            for fork in lab.run.forks:
                fork.branches, fork.themes = [], []
            lab.matter.fill(Rect(0, y + 26 * METRE, 216 * METRE, 30 * METRE), "alchemy:rock")
        lab.driver = Scout(1)
        walks.append([lab.step(20).player.position for _ in range(20)])
    assert (walks[0] == walks[1], abs(walks[0][-1].x - x) > 15 * METRE) == (True, True)


@pytest.mark.parametrize("seed", [0, 1])
def test_the_scout_follows_a_line_whichever_way_its_whim_leans(wild, seed):
    lab = wild[0].restore(wild[1])
    lab.state.sample = sample()
    take_sample(lab.game)
    lab.driver = Scout(seed)
    lab.driver.whim = lambda fork: seed
    end = lab.run.line.points[30]
    lab.until(lambda: abs(lab.player.x - end[0]) < METRE and abs(lab.player.y - end[1]) < 6 * METRE, 1200)


def test_an_expedition_saved_by_0_1_0_has_no_seal_or_experiment_and_can_be_finished():
    kept = Path(__file__).parent.parent / "release/kept/0.1.0/saves/depths.json"
    play = Play(snapshot=Snapshot.model_validate(json.loads(kept.read_text())["state"]), without=OTHER_REALMS)
    run = run_of(play.step().game)
    assert (run.seals, run.trial) == ([], None)
    play.game.player.position = run.forks[-1].branches[0][-6]
    follow(play.game, run, 1)
    play.use_bot("alchemy:explorer")
    assert play.until(lambda: play.game.outcome, 4000).game.outcome == "cleared"
