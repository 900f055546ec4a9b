"""The shape of the cave, what stands at its forks, and what the player is told on the way."""

import math
from collections import Counter
from itertools import pairwise

import pytest

from alchemy.lab import OTHER_REALMS
from support import build
from threehearts import Button
from threehearts_alchemy import METRE
from threehearts_alchemy.rules.cave_plan import Layout
from threehearts_alchemy.rules.expedition import follow
from threehearts_alchemy.rules.kernel_tables import Laws
from threehearts_alchemy.rules.score import note_progress
from threehearts_alchemy.rules.survey import paced


@pytest.fixture(scope="module")
def plans():
    content = build(without=OTHER_REALMS).content
    laws = Laws(content)
    return [Layout(content, laws, seed) for seed in range(5)]


def test_forks_wander_and_every_branch_is_open_all_the_way_to_the_next(plans):
    for plan in plans:
        assert len({fork.at[0] for fork in plan.forks}) >= 6
        for fork, below in pairwise(plan.forks):
            assert fork.band != below.band or abs(fork.at[0] - below.at[0]) > 20 * METRE
            for way in fork.branches:
                assert math.dist(way[-1], below.at) < 2 * METRE
                turns = [(int(x // METRE), int(y // METRE)) for x, y in paced(way)]
                assert [(x, y) for x, y in turns if (plan.tiles[y - 1 : y + 2, x] == -1).all()] == []


def test_branches_differ_in_length_danger_and_reward_and_signs_are_mostly_true(plans):
    walked, metres, caches, lairs, signs = Counter(), Counter(), Counter(), Counter(), Counter()
    for plan in plans:
        for fork in plan.forks:
            assert fork.themes[0] != fork.themes[1]
            for theme, sign, way in zip(fork.themes, fork.signs, fork.branches, strict=True):
                own = [at for at in way if at[1] < fork.at[1] + 38 * METRE]
                walked[theme] += 1
                metres[theme] += len(paced(own))
                caches[theme] += sum(any(cache.site.holds(*at) for at in own) for cache in plan.caches)
                lairs[theme] += sum(any(math.dist(at, (one.x, one.y)) < METRE for at in own) for one in plan.lairs)
                signs[sign and sign == theme] += 1
    assert metres["hall"] / walked["hall"] < 0.85 * metres["pool"] / walked["pool"]
    assert caches["hall"] / walked["hall"] < 0.4 < 0.7 < caches["pool"] / walked["pool"]
    assert 2 * lairs["hall"] / walked["hall"] < lairs["gas"] / walked["gas"]
    assert signs[True] > 2 * signs[False] > 0


def test_the_first_two_forks_of_a_band_set_a_pool_and_a_seam_against_two_others_and_have_no_signs(plans):
    for plan in plans:
        for first, second in (plan.forks[:2], plan.forks[5:7]):
            themes = {*first.themes, *second.themes}
            assert (len(themes), themes > {"pool", "seam", "hall"}) == (4, True)
            assert ("pool" in first.themes) != ("seam" in first.themes)
            assert not any(first.signs + second.signs)
            (pool,) = (fork.branches[fork.themes.index("pool")] for fork in (first, second) if "pool" in fork.themes)
            points = paced(pool, 80)  # Three rooms in a row, so that a damp line does not end in a dry shaft.
            assert abs(points[-1][0] - points[0][0]) > 60 * METRE


def test_a_line_starts_less_than_a_minutes_run_from_the_top_of_its_band(plans, den):
    rules = den.game.content["alchemy_tuning"]["alchemy:rules"]
    for plan in plans:
        for band, _ in plan.bands:
            before = [fork for fork in plan.forks if fork.band == band.id][: rules.sampling.starting_forks - 1]
            metres = sum(max(len(paced(way)) for way in fork.branches) for fork in before)
            assert metres * METRE / rules.moving.run_speed < 60


def test_every_fork_has_its_own_landmark(plans):
    bands = {band.id: band for band, _ in plans[0].bands}
    landmarks = [id for band in bands.values() for id in band.landmarks]
    standing = [one for one in plans[0].fixtures if one.id in landmarks]
    assert [(one.id, one.x) for one in standing] == [
        (id, fork.at[0]) for id, fork in zip(landmarks, plans[0].forks, strict=True)
    ]


def test_the_first_minute_says_why_and_a_landmark_and_a_dangerous_branch_count_once(den):
    assert "A light for the Room" in den.set_out(bare=False).step(240).texts()
    assert "The Pithead" in den.step(780).texts()
    assert den.hero.haul.landmarks == ["alchemy:pithead"]
    fork = den.run.forks[0]
    fork.themes = ["hall", "gas"]
    for side, braved in ((0, []), (1, [0])):
        for den.player.position in fork.branches[side][:20] * 2:
            note_progress(den.game, den.run, den.hero, den.player)
        assert den.hero.haul.braved == braved


def test_a_hint_goes_with_its_place_and_never_stays_long(den):
    def is_hinted():
        return "Jump. Hold it to hover" in den.texts()

    den.state.learnt.append("move")
    assert (den.step(20) and is_hinted(), den.stand(15).step(20) and is_hinted()) == (True, False)
    den.fill("rock", 16, -9, 24, 0).state.learnt.append("alchemy:dig")
    den.hero.hints["hover"].since -= 1800
    assert [den.step(60, x=1) and is_hinted() for _ in range(8)] == [True] * 6 + [False] * 2
    den.hero.hints["hover"].since -= 1800
    den.step(80, Button.DASH)
    follow(den.game, den.run, 1)
    assert not (den.step(90, x=1) and is_hinted())
