"""Matter on the move, as a player meets it."""

import shutil

import numpy as np
import pytest

from alchemy.lab import Lab
from support import ROOT, Play
from threehearts import Input
from threehearts.runtime.saves import Profile
from threehearts.sim.resuming import resume
from threehearts_alchemy import METRE, release
from threehearts_alchemy.rules import kernel
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.matter import Matter
from threehearts_alchemy.rules.timbers import raise_timbers
from threehearts_alchemy.state import Thing, run_of


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("THREEHEARTS_HOME", str(tmp_path_factory.mktemp("home")))
        lab = Lab(tmp_path_factory.mktemp("mods"))
    return lab, lab.step(30).game.snapshot()


@pytest.fixture
def lab(shared):
    lab, start = shared
    lab.game._restore(start, {})
    lab.events.clear()
    return lab


def place(lab, x, y):
    return lab.x + x * METRE, lab.floor + y * METRE


def cast(lab, spell, x, y, angle=0.0):
    release(lab.game, [f"alchemy:{spell}"], place(lab, x, y), angle)
    return lab


def prop_up(lab, x=5):
    """Returns a place in its load."""
    lab.run.fixtures = [Thing("alchemy:timbers", *place(lab, x, 0))]
    raise_timbers(lab.game, lab.run)
    return lab.run.timbers[0].x, lab.run.timbers[0].top - 8


def test_a_dive_throws_water_up_and_all_of_it_comes_back(lab):
    water = lab.fill("water", -8, 0, 8, 4).step(5).count("water")
    lab.stand(0, -6).until(lambda: lab.flesh.submerged).step(10)
    assert (lab.matter.aloft[:, kernel.Y] >> kernel.FINE < lab.floor / 2 - 6).sum() > 30
    assert (lab.step(150).count("water"), len(lab.matter.aloft)) == (water, 0)


@pytest.mark.parametrize(
    ("material", "height", "walk"), [("water", -0.5, 1), ("stone_dust", 6, 0)], ids=["wade", "land"]
)
def test_a_body_throws_what_is_in_its_way(lab, material, height, walk):
    lab.fill(material, -8, 0, 8, 0.5).step(5).stand(0, -height).step(10)
    assert not len(lab.matter.aloft)
    lab.until(lambda: len(lab.matter.aloft), most=60, x=walk)
    assert set(lab.matter.aloft[:, kernel.LOAD]) == {lab.matter.laws.index[f"alchemy:{material}"]}


def test_a_burst_dam_carries_the_player_off(lab):
    assert lab.fill("water", 4, -9, 24, 0).step(90).player.x < lab.x - 2 * METRE


def test_a_second_slab_within_a_second_and_a_half_does_no_more_harm(lab):
    for _ in range(2):
        lab.fill(None, -3, -5, 3, 0).fill("rock", -2, -6, 2, -4).fill("rock", 0, -14, 0.25, -6).step()
        lab.fill(None, -1, -14, 1, -6).until(lambda: lab.matter.rockfall.slabs, 10).step(55)
    assert [blow.attack for blow in lab.heard("on_damage")] == ["alchemy:rock"]


@pytest.mark.parametrize(("half", "least", "most"), [(0.25, 1, 6), (2, 40, 40)], ids=["stone", "slab"])
def test_falling_rock_strikes_once_by_its_size_and_leaves_no_one_inside_it(lab, half, least, most):
    lab.fill("rock", -half, -6 - half, half, -6).fill("rock", 0, -14, 0.25, -6).step()
    lab.fill(None, -1, -14, 1, -6 - half).step(120)
    (blow,) = lab.heard("on_damage")
    assert (blow.attack, least <= blow.amount <= most) == ("alchemy:rock", True)
    assert lab.matter.material_at(lab.player.x, lab.player.y - 10) != lab.game.content["materials"]["alchemy:rock"]


def test_falling_rock_kills_a_creature(lab):
    slug = lab.fill("rock", 6, -14, 14, -5).spawn("tar_slug", 10)
    lab.matter.loosen(*place(lab, 10, -5), 40)
    assert [event.entity for event in lab.step(80).heard("on_death")] == [slug]


def test_timbers_reach_the_roof_and_hold_it_though_all_round_it_is_dug_away(lab):
    load = prop_up(lab.fill("rock", 0, -14, 12, -5))
    assert lab.run.timbers[0].top == lab.floor - 5 * METRE
    lab.fill(None, 0, -14, 3, -5).fill(None, 7, -14, 12, -5).fill(None, 0, -14, 12, -7)
    assert lab.step(80).matter.is_ground(*load)


@pytest.mark.parametrize(
    ("harm", "stands_for"),
    [
        (lambda lab: cast(lab, "ember", 4, -1), 220),
        (lambda lab: cast(lab, "explosion", 2.5, -2), 0),
        (lambda lab: lab.fill(None, 5.5, 0, 6.5, 1), 0),
    ],
    ids=["fire", "blast", "undermined"],
)
def test_timbers_give_way_and_their_load_falls(lab, harm, stands_for):
    load = prop_up(lab.stand(-8))
    assert harm(lab).step(stands_for).matter.is_ground(*load)
    assert (lab.step(100).run.timbers, lab.matter.is_ground(*load)) == ([], False)


def test_water_saves_burning_timbers(lab):
    load = prop_up(lab.stand(-8))
    assert cast(lab, "ember", 4, -1).step(60).run.timbers[0].alight
    assert not lab.fill("water", 2, -3, 8, 0).step(240).run.timbers[0].alight
    assert lab.matter.is_ground(*load)


def in_mid_air(lab):
    prop_up(lab.fill("water", -12, 0, -4, 2).stand(12))
    cast(cast(lab, "explosion", 3, -1), "explosion", -8, 0).step(40)
    assert len(lab.matter.aloft) and lab.matter.rockfall.slabs[0].fallen
    return lab.game.snapshot()


def test_a_save_in_mid_air_continues_to_the_same_digest(lab):
    saved = in_mid_air(lab)
    shell = type(lab.shell)()
    loaded = resume(lab.build._rules, shell, type(saved).model_validate_json(saved.model_dump_json()))
    shell._finish_waits()
    for _ in range(90):
        loaded.step(Input())
    assert (loaded.digest(), matter_of(loaded) is lab.matter) == (lab.step(90).game.digest(), False)


def test_going_back_to_a_snapshot_unpacks_no_cave_and_spoils_no_game_that_was_left(lab, monkeypatch):
    saved = in_mid_air(lab)
    end = lab.step(90).game.digest()
    monkeypatch.delattr(Matter, "unpack")
    earlier = resume(lab.build._rules, lab.shell, saved)
    for _ in range(45):
        earlier.step(Input())
    assert (lab.game.digest(), lab.matter.pack()) == (end, lab.run.grid.pack())
    for _ in range(45):
        earlier.step(Input())
    assert earlier.digest() == end


@pytest.mark.long
def test_the_cave_of_an_old_save_stands_and_has_its_moss_and_its_timbers(home):
    shutil.copytree(ROOT / "tests/release/kept/0.1.0", home)
    play = Play(snapshot=Profile("depths").read(pytest.fail))
    matter = matter_of(play.game)
    rock = matter.cells & kernel.MATERIAL == matter.laws.index["alchemy:rock"]
    matter.wake_all()
    play.step(300)
    assert np.all(matter.cells[rock] & kernel.MATERIAL == matter.laws.index["alchemy:rock"])
    assert (len(run_of(play.game).timbers) > 5, (matter.cells & kernel.OVERGROWN).any()) == (True, True)
