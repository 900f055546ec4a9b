import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alchemy.lab import NEEDS_ALCHEMY, OTHER_REALMS, ids
from alchemy.tank import INERT, NAMES, SIDE, census, laws, mask, run, scenes, settle, world
from support import build, status, write_mod
from threehearts_alchemy.rules import kernel
from threehearts_alchemy.rules.kernel_cache import compile_apart
from threehearts_alchemy.rules.matter import Matter
from threehearts_ui import Rect


def test_the_scope_is_the_briefs():
    content = build(without=OTHER_REALMS).content
    assert list(content["materials"]) == ids(*NAMES.split())
    assert [len(content[kind]) for kind in ("reactions", "spells", "depth_bands")] == [12, 9, 2]
    assert {reaction.line for reaction in content["reactions"].values()} == {"vent", "vein", "damp"}


@given(INERT)
def test_matter_is_conserved_and_comes_to_rest(boxes):
    matter = world(*boxes)
    before = census(matter)
    assert census(settle(matter)) == before


@settings(max_examples=30)
@given(scenes("rock", "ore", "stone_dust", "water", "oil", "healing_potion"))
def test_matter_changes_only_by_the_reactions_that_are_reported(boxes):
    matter = world(*boxes)
    expected = census(matter)
    for reaction, _, count in run(matter, 300):
        for made, sign in ((reaction.pair, -1), (reaction.leaves, 1)):
            for id in made:
                expected[id.removeprefix("alchemy:")] += sign * count
    found = census(matter)
    assert [found[name] for name in ("water", "oil", "healing_potion")] == [
        expected[name] for name in ("water", "oil", "healing_potion")
    ]
    # Ore that has grown on dust may fall, and crumble.
    assert (found.total(), found["rock"], found["ore"] <= expected["ore"]) == (expected.total(), expected["rock"], True)


@given(INERT, st.integers(0, 2 * SIDE), st.integers(0, 2 * SIDE))
def test_sleeping_chunks_leave_nothing_hanging_even_after_digging(boxes, x, y):
    matter = settle(world(*boxes))
    matter.dig(x, y, 30)
    states = laws().traits[settle(matter).cells & kernel.MATERIAL, kernel.STATE]
    above, below = states[:-1], states[1:]
    assert not ((above == kernel.POWDER) & np.isin(below, (kernel.EMPTY, kernel.LIQUID))).any()
    assert not ((above == kernel.LIQUID) & (below == kernel.EMPTY)).any()
    assert not (mask(matter, "water")[:-1] & mask(matter, "oil")[1:]).any()


@settings(max_examples=20)
@given(scenes(*NAMES.split()), st.integers(0, 40))
def test_a_saved_grid_goes_on_exactly_as_the_running_one(boxes, ticks):
    matter = world(*boxes)
    matter.pack()
    run(matter, ticks)
    restored = Matter.unpack(laws(), matter.pack())
    assert run(restored, 60) == run(matter, 60)
    assert np.array_equal(restored.cells, matter.cells)


def test_powder_piles_up():
    heights = mask(settle(world(("stone_dust", 60, 10, 68, 90))), "stone_dust").sum(axis=0)
    assert (heights.max() > 20, abs(np.diff(heights)).max(), 60 <= heights.argmax() < 68) == (True, 1, True)


def test_liquids_level_out_and_layer_by_density():
    matter = settle(world(("oil", 1, 90, 40, 127), ("water", 1, 30, 40, 90)))
    water, oil = (mask(matter, name)[:, 1:-1] for name in ("water", "oil"))
    assert np.ptp((water | oil).sum(axis=0)) <= 2
    assert np.argwhere(oil)[:, 0].max() <= np.argwhere(water)[:, 0].min() + 2


def test_gas_rises_and_pools_and_smoke_thins_to_nothing():
    acid = settle(world(("acid_gas", 40, 90, 80, 120)))
    assert (np.argwhere(mask(acid, "acid_gas"))[:, 0].max() < 14, 600 < census(acid)["acid_gas"] < 1200) == (True, True)
    assert census(settle(world(("combustion_gas", 40, 90, 80, 120))))["combustion_gas"] == 0


def test_fire_spreads_over_oil_and_burns_it_away():
    matter = world(("oil", 1, 121, 127, 127), ("flame", 2, 119, 6, 121))
    run(matter, 420)
    assert mask(matter, "flame")[:, 110:].any()
    assert census(settle(matter))["oil"] < 10


@pytest.mark.parametrize(("conductor", "carries"), [("water", True), ("ore", True), ("rock", False)])
def test_sparks_run_through_water_and_ore_and_light_oil_far_away(conductor, carries):
    matter = world((conductor, 1, 120, 127, 127), ("rock", 70, 100, 72, 120), ("oil", 72, 117, 127, 120))
    settle(matter).pour(20, 238, "alchemy:spark", 6)
    assert any(reaction.id == "alchemy:oil_kindled" for reaction, _, _ in run(matter, 120)) == carries


def test_every_reaction_happens_and_makes_what_it_says():
    for reaction in laws().reactions:
        matter = world(("rock", 1, 1, 127, 127))
        for row in range(40, 80):
            matter.fill(Rect.from_edges(80, row * 2, 159, row * 2 + 1), reaction.pair[row % 2])
        seen, made = set(), False
        for tick in range(60):
            seen |= {happened.id for happened, _, _ in matter.step(tick)}
            made |= any(
                material.id == reaction.change for material in matter.touching(Rect.from_edges(80, 80, 159, 159))
            )
        assert (reaction.id in seen, made) == (True, True), reaction.id


def test_reactions_are_reported_once_a_tick_for_each_neighbourhood():
    events = world(("water", 1, 120, 127, 127), ("flame", 1, 119, 127, 120)).step(0)
    assert sorted((reaction.id, int(x // 128)) for reaction, (x, _), _ in events) == [
        ("alchemy:quenching", 0),
        ("alchemy:quenching", 1),
    ]
    assert all(count > 30 for _, _, count in events)


def test_only_what_moves_is_awake_and_only_what_changed_is_compressed_again():
    matter = settle(world(("water", 1, 400, 511, 511), side=512))
    before = list(matter.pack().chunks)
    matter.pour(64, 64, "alchemy:stone_dust", 4)
    run(matter, 5)
    assert np.argwhere(matter.awake[..., 2]).tolist() == [[0, 0]]
    assert [index for index, chunk in enumerate(matter.pack().chunks) if chunk is not before[index]] == [0]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"reactions": [{"id": "r", "a": "alchemy:flame", "b": "alchemy:oil", "change": "alchemy:ore"}]}, "Patch that"),
        (
            {"reactions": [{"id": "r", "a": "alchemy:oil", "b": "alchemy:ore", "change": "alchemy:ore", "charge": 9}]},
            "cannot carry a charge",
        ),
        ({"materials": [{"id": f"m{n}", "name": "M"} for n in range(245)]}, "at most 254 materials"),
        ({"cave_rooms": [{"id": "r", "theme": "hall", "rows": ["..."]}]}, "has 3 letters"),
        ({"cave_rooms": [{"id": "r", "theme": "hall", "top": 7, "rows": ["." * 9 + "#" * 18] * 4}]}, "column 9, row 9"),
    ],
)
def test_a_mistake_in_a_mod_is_named(mods, data, words):
    write_mod(mods, "bad", data, manifest=NEEDS_ALCHEMY)
    reason = status(build(mods, without=OTHER_REALMS), "bad").reason
    assert (reason.startswith("bad/data/main.json:"), words in reason) == (True, True), reason


@pytest.mark.long
def test_what_another_process_compiles_is_found_in_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert compile_apart(["growth"]).wait(120) == 0
    script = "from threehearts_alchemy.rules.kernel_growth import overgrow; assert overgrow.stats.cache_hits"
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)
