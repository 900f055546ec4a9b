"""Every puzzle is played out by input: each answer opens its cache, and digging or shooting at the cache does not."""

import json
import re
from collections import Counter

import pytest

from alchemy.puzzle_bench import PuzzleLab
from support import ROOT
from threehearts import Button
from threehearts_alchemy import METRE
from threehearts_alchemy.bots.caches import Opener
from threehearts_alchemy.rules.expedition import follow
from threehearts_world import to_view

PUZZLES = re.findall(r'"id": "(\w+)"', (ROOT / "assets/alchemy/data/puzzles.json").read_text(encoding="utf-8"))
QUICK = ("smithy", "millpond")
NAMES = [pytest.param(name, marks=() if name in QUICK else pytest.mark.long) for name in PUZZLES]


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return PuzzleLab(tmp_path_factory.mktemp("mods"))


def test_each_band_has_eight_that_vary_and_that_the_first_wand_can_answer(bench):
    puzzles, spells = bench.game.content["cave_puzzles"].values(), bench.game.content["spells"]
    assert Counter(band for puzzle in puzzles for band in puzzle.bands) == {"alchemy:upper": 8, "alchemy:lower": 8}
    for puzzle in puzzles:
        assert len(set(puzzle.answers)) >= 2, puzzle.id
        assert not any(spells[step.cast].found for step in puzzle.answers[0] if step.cast), puzzle.id
        assert all(any(letter in row for row in puzzle.rows) for letter in puzzle.varies or "?"), puzzle.id
    assert {puzzle.cache for puzzle in puzzles} == set(bench.game.content["cave_caches"])


@pytest.mark.parametrize("name", NAMES)
def test_every_answer_opens_the_cache_and_the_player_lives_to_empty_it(bench, name):
    for number, answer in enumerate(bench.lay(name).puzzle.answers):
        bench.lay(name, seed=number).carry(answer).step(60)
        assert bench.cache.worn == 0
        bench.let(Opener(bench.cache, number))
        assert (bench.cache.emptied, bench.run.stage, len(bench.heard("on_cache"))) == (True, "afoot", 1), number


@pytest.mark.parametrize("name", NAMES)
def test_digging_and_shooting_at_the_cache_leave_it_shut(bench, name):
    for button in (Button.ATTACK, Button.SKILL_2):
        cache = bench.lay(name, seed=1).cache
        bench.player.position = (cache.x, cache.y)
        follow(bench.game, bench.run, 1)
        for _ in range(3):
            bench.hero.mana, bench.player.hp = 120, 100
            bench.step(1, button, pointer=to_view(bench.game, cache.x, cache.y + METRE / 4)).step(50)
        assert (sum(bench.hero.spent.values()) >= 60, cache.opened) == (True, False), button


@pytest.mark.long
def test_the_mod_in_the_docs_adds_a_puzzle_that_its_answer_opens(mods):
    page = (ROOT / "docs/caches.md").read_text(encoding="utf-8")
    lab = PuzzleLab(mods, **json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])).lay("short:trough")
    assert lab.let(Opener(lab.cache)).cache.emptied
