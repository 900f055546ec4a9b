import json
import math
import re
import shutil
import subprocess
import sys
import threading

import pytest

from alchemy.lab import NEEDS_ALCHEMY, OTHER_REALMS, Lab, ids, shorten
from support import ROOT, Play, wait_until, write_mod
from threehearts import Button
from threehearts.sim.snapshot import Snapshot
from threehearts_alchemy import METRE, SCENE
from threehearts_alchemy.rules import loading
from threehearts_alchemy.rules.story_verbs import DepthBand
from threehearts_alchemy.state import AlchemyState, Flesh
from threehearts_hub import present
from threehearts_ui import Rect

JUMP, FIRST, SECOND, THIRD = Button.DASH, Button.ATTACK, Button.SKILL_2, Button.SKILL_1


def height(lab):
    return (lab.floor - lab.player.y) / METRE


def peak(lab, ticks, held):
    return max(height(lab.step(1, JUMP if tick < held else 0)) for tick in range(ticks))


def test_running_steps_up_three_cells_and_stops_at_a_wall(lab):
    lab.fill("rock", 2, -3 / 8, 24, 0).fill("rock", 8, -1, 24, 0).step(150, x=1)
    assert (height(lab), 7.5 < (lab.player.x - lab.x) / METRE < 8) == (3 / 8, True)


def test_a_tap_hops_a_hold_jumps_and_hovering_runs_out_and_refills(lab):
    hop, jump, flight = peak(lab, 60, 3), peak(lab, 80, 16), peak(lab, 240, 240)
    assert 0.5 < hop < jump - 0.5 < flight - 4 < 6
    assert (height(lab.step(60)), lab.hero.hover_used) == (0, 0)


def test_swimming_floats_dives_wets_and_in_time_chokes(lab):
    lab.fill("water", -4, 0, 4, 8).step(180)
    assert (-1.5 < height(lab) < -0.5, lab.flesh.wet > 0, lab.flesh.breath_used) == (True, True, 0)
    lab.step(11 * 60, y=1)
    assert (height(lab), lab.taken()) == (-8, 0)
    assert "Choking" in lab.step(180, y=1).texts()
    assert {(event.kind, event.attack) for event in lab.heard("on_damage")} == {("material", "alchemy:water")}


@pytest.mark.parametrize("who", ["player", "bellows_toad"])
def test_wet_does_not_burn_and_oily_burns_longer_on_any_body(lab, who):
    burns = {}
    for coat, x in (("water", -14), (None, 0), ("oil", 14)):
        lab.stand(x if who == "player" else x + 9.5)
        body = lab.player if who == "player" else lab.spawn(who, x)
        body.hp = body.max_hp = 100
        flesh = lab.game.component(body, Flesh)
        flesh.wet = 0
        for material in (coat, "flame"):
            lab.fill(material, x - 3, -2, x + 3, 0).step(7)
        burns[coat] = round(flesh.burning / 60)
        lab.fill(None, -24, -14, 24, 0)
        lab.until(lambda flesh=flesh: not flesh.burning)
        assert (body.hp < 100) == (coat != "water")
    assert burns == {"water": 0, None: 3, "oil": 8}


def test_a_charge_runs_through_a_pool_to_whoever_stands_in_it(lab):
    lab.fill("water", -8, 0, 8, 0.5).step(30).fill("spark", 7, -0.25, 7.5, 0).step(90)
    assert {event.attack for event in lab.heard("on_damage")} == {"alchemy:spark"}
    assert set(lab.reactions()) == {("alchemy:water", "alchemy:spark")}


def test_a_creature_warns_spits_and_spills_when_it_dies(lab):
    slug = lab.spawn("tar_slug", 5)
    lab.until(lambda: lab.taken())
    (warned_at, warning), (hit_at, hit) = [pair for pair in lab.events if pair[1].hook in ("on_telegraph", "on_damage")]
    assert (warning.source, hit.attack, hit_at - warned_at >= warning.duration * 60) == (slug, warning.attack, True)
    oil = lab.count("oil")
    lab.until(lambda: lab.heard("on_death"), buttons=FIRST)  # With no pointer, the aim finds it.
    assert (lab.heard("on_death")[0].killer, lab.count("oil") - oil >= 110) == (lab.player, True)


def test_the_wand_has_six_slots_120_mana_and_recharges_in_0_8_seconds(lab):
    spells = lab.game.content["spells"]
    assert [spells[id].mana for id in ids("shot", "dig", "barrier", "explosion")] == [20, 35, 25, 20]
    assert (len(lab.game.content["alchemy_tuning"]["alchemy:rules"].wand.slots), lab.hero.mana) == (6, 120)
    spent = [lab.step(1, FIRST).hero.spent["alchemy:shot"] for _ in range(49)]
    assert spent == [20] * 48 + [40]


def test_a_chain_of_80_can_be_followed_by_a_barrier_and_one_of_120_cannot(lab):
    assert lab.arrange("shot", "dig", "barrier", None, "barrier").step(1, FIRST).hero.mana == 40
    assert lab.step(48).tap(SECOND).hero.spent["alchemy:barrier"] == 50
    lab.step(800).arrange("shot", "dig", "barrier", "explosion", "explosion")
    assert "20 + 35 + 25 + 20 + 20 = 120" in lab.tap(Button.INVENTORY).texts()
    assert lab.tap(Button.INVENTORY).step(1, FIRST).hero.mana == 0
    assert lab.arrange("barrier").step(48).tap(FIRST).hero.spent["alchemy:barrier"] == 75
    blasts = sum(event.amount for event in lab.heard("on_damage") if event.attack == "alchemy:explosion")
    assert ("Not enough mana" in lab.texts(), blasts) == (True, 2 * 35 - 40)  # The barrier stops 40.


def test_the_editor_answers_to_keys_alone(lab):
    lab.hero.haul.spells = ids("explosion")
    lab.tap(Button.INVENTORY).step(x=1).step().tap()  # The second slot, whose gap is the last choice.
    for _ in range(4):
        lab.step(x=1).step()
    assert lab.tap().state.wand == ids("shot", "explosion", "dig", None, "barrier", None)
    assert "20 + 20 + 35 = 75" in lab.texts()
    assert lab.tap(Button.PAUSE).game.panels == []


def test_a_carrier_takes_its_load_along_and_a_trident_triples_it(lab):
    lab.fill("rock", 10, -14, 24, 0).arrange("shot", "spring", "trident", None, "slick")
    lab.step(1, FIRST, pointer=lab.at(10, -4)).until(lambda: not lab.run.missiles)
    assert lab.count("water") == 3 * 150
    assert not lab.matter.touching(Rect.from_edges(lab.x - 50, lab.floor - 200, lab.x + 100, lab.floor - METRE))
    lab.step(48).step(1, SECOND, pointer=lab.at(-5, -2))
    assert lab.until(lambda: not lab.run.missiles).count("oil") == 130


@pytest.mark.parametrize("ground", ["rock", "ore", "stone_dust"])
def test_there_is_always_a_way_to_dig_out(lab, ground):
    lab.fill("rock", -24, -14, 24, -2).fill(ground, -24, -2, 6, 0).fill(None, -0.5, -1.5, 0.5, 0)
    lab.until(lambda: lab.player.x > lab.x + 6 * METRE, 900, x=1, buttons=SECOND)
    assert lab.hero.spent["alchemy:dig"] >= 35


def test_a_barrier_keeps_gas_out_for_four_seconds(lab):
    lab.fill("rock", -24, -14, 24, -3).tap(THIRD).fill("acid_gas", -24, -3, 24, 0)
    assert (lab.step(235).taken(), lab.step(65).taken() > 0) == (0, True)


def test_a_label_shows_in_acid_gas_but_not_behind_a_barrier_or_after_it(lab):
    lab.fill("rock", -24, -14, 24, -3).fill("acid_gas", -24, -3, 24, 0)
    assert "Corroding" in lab.step(12).texts()
    assert "Corroding" not in lab.tap(THIRD).step(45).texts()
    lab.hero.barrier = 0
    assert "Corroding" in lab.step(12).texts()
    assert "Corroding" not in lab.fill(None, -24, -3, 24, 0).step(45).texts()


def test_the_one_potion_heals_40_drunk_or_poured(lab):
    assert lab.tap(Button.ITEM_1).hero.potion  # It is not wasted on the unhurt.
    lab.player.hp = 10
    assert lab.tap(Button.ITEM_1).tap(Button.ITEM_1).tap(Button.ITEM_2).player.hp == 50
    assert lab.count("healing_potion") == 0
    lab.set_out().fill("rock", -24, -3, -0.5, 0).fill("rock", 0.5, -3, 24, 0).player.hp = 10
    lab.step(1, Button.ITEM_2, pointer=lab.at(0, 2)).step(600)
    assert lab.player.hp == 50 - math.ceil(lab.count("healing_potion") / 2) > 45


def test_the_material_under_the_aim_is_named_and_hints_name_the_players_keys(lab):
    lab.shell.devices.key_names, lab.shell.devices.ways = {"MOVE": "IJKL"}, {"DASH": ["Z"]}
    assert {"Ore", "IJKL"} <= set(lab.fill("ore", 3, 0, 5, 2).step(pointer=lab.at(4, 1)).texts())
    assert {"Z", "Jump. Hold it to hover"} <= set(lab.step(40, x=1).texts())
    assert "Z" not in lab.step(80, JUMP).texts()


def test_a_save_in_mid_fire_goes_on_the_same_and_drawing_changes_nothing(lab, mods):
    lab.fill("oil", 3, -1, 20, 0).fill("flame", 4, -2, 6, -1).fill("water", -12, -9, -6, -5).spawn("lamp_moth", -6, -3)
    saved = Snapshot.model_validate_json(lab.step(40, FIRST).game.snapshot().model_dump_json())
    resumed = Play(None, mods, snapshot=saved, without=OTHER_REALMS)
    wait_until(lambda: resumed.ready)
    assert resumed.game.draw().layers[0][0].paint().shape == (181, 321, 4)
    assert resumed.game.digest() == lab.game.digest()
    assert resumed.step(90, SECOND, x=-1).game.digest() == lab.step(90, SECOND, x=-1).game.digest()


def test_the_mod_in_the_docs_adds_a_material_and_a_reaction_live_and_can_be_removed(lab, mods):
    page = (ROOT / "docs/depths.md").read_text(encoding="utf-8")
    data = json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])
    water = lab.fill("water", 4, 0, 8, 1).step(5).count("water")
    folder = write_mod(mods, "a_lime", data, manifest=NEEDS_ALCHEMY)
    assert lab.reload(edited=True)
    lab.state.wand = ["a_lime:lime_toss", *[None] * 5]
    lab.step(1, FIRST, pointer=lab.at(-6, -1)).step(90).step(1, FIRST, pointer=lab.at(6, -2)).step(200)
    assert ("alchemy:water", "a_lime:quicklime") in lab.reactions()
    water, rock = lab.count("water"), lab.count("rock")
    shutil.rmtree(folder)
    assert lab.reload(edited=True)
    assert (lab.step().count("water"), lab.count("rock"), lab.faults) == (water, rock, {})
    assert lab.matter.cells.max(initial=0, where=lab.matter.cells < 255) <= 10


def test_the_window_stays_alive_while_the_cave_forms(mods, monkeypatch):
    shorten(mods)
    released, make = threading.Event(), loading._make
    monkeypatch.setattr(loading, "_make", lambda *arguments: released.wait(60) and make(*arguments))
    play = Play(SCENE, mods, without=OTHER_REALMS)
    assert (play.ready, play.shell.waits[0].label in play.texts()) == (False, True)
    released.set()
    assert ("0 m" in play.step(2).texts(), play.ready, play.faults) == (True, True, {})


def test_a_cave_that_cannot_form_lets_the_player_go_home(monkeypatch):
    monkeypatch.setattr(loading, "_make", lambda *arguments: 1 / 0)
    play = Play(SCENE, without=OTHER_REALMS, strict=False).step()
    play.tap(Button.PAUSE).choose("Return to the Room").choose("Return now")
    assert (play.game.scene, list(play.faults)) == ("hub:room", [("alchemy", "alchemy:expedition.tick")])


@pytest.mark.long
def test_numba_is_not_imported_outside_the_depths_and_reloaded_code_finds_its_cache(lab):
    script = f"""
import sys; sys.path.insert(0, {str(ROOT / "tests")!r})
from support import Play
from threehearts.mods import code
play = Play(without={OTHER_REALMS!r}).step(5)
assert "numba" not in sys.modules and "numpy" not in sys.modules
code._serve(next(mod for mod in play.build.mods if mod.id == "alchemy"), "threehearts_alchemy")
code._forget("threehearts_alchemy")
from threehearts_alchemy.rules import kernel_step
assert kernel_step.__loader__ is code._FINDER
assert kernel_step.step.stats.cache_hits and not kernel_step.step.stats.cache_misses
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr


def test_caves_differ_by_seed_and_by_band_and_every_branch_leads_down(mods):
    one, again, other = (Lab(mods, seed=seed, bare=False) for seed in (1, 1, 2))
    assert one.run.grid.pack().chunks == again.run.grid.pack().chunks != other.run.grid.pack().chunks
    ends = [*(fork.at for fork in one.run.forks[1:]), one.run.last_way[0]]
    for fork, end in zip(one.run.forks, ends, strict=True):
        assert [math.dist(way[-1], end) < 2 * METRE for way in fork.branches] == [True, True]
    border = one.run.band_tops[1][1]
    upper, lower = ({lair.id for lair in one.run.lairs if (lair.y > border) == below} for below in (False, True))
    assert (bool(upper), bool(lower), upper & lower) == (True, True, set())


@pytest.mark.long
def test_the_explorer_walks_from_home_to_the_bottom_which_lights_a_lamp_and_nothing_more(mods):
    shorten(mods)
    play = Play(None, mods, seed=2)
    game, bands, lit = play.game, [], lambda: "alchemy:lamp" in [resident.id for resident in present(play.game)]
    game.player.max_hp = 130
    play.use_bot("alchemy:explorer")
    assert not lit()
    while not game.outcome and play.ticks < 24_000:
        here = [band for band in ("upper", "lower") if play.step().ticks % 60 < 2 and DepthBand(band=band).holds(game)]
        bands += [band for band in here if band not in bands]
        if game.scene == "hub:room" and bands:
            break
    state = game.state(AlchemyState)
    assert (bands, game.scene, lit(), play.faults) == (["upper", "lower"], "hub:room", True, {})
    assert (state.bottoms, state.run, state.sample, game.player.max_hp) == (1, None, None, 130)


@pytest.mark.long
def test_the_reckless_bot_dies_keeps_what_it_saw_and_replays(cli, mods, tmp_path):
    shorten(mods)
    events, recording = tmp_path / "events.jsonl", tmp_path / "run.json"
    options = ("--scene", SCENE, "--profile", "p", "--events", events, "--record", recording, "--mods", mods)
    summary = cli("sim", "--bot", "alchemy:reckless", *options).summary
    log = [json.loads(line) for line in events.read_text().splitlines()]
    death = next(one for one in log if one["hook"] == "on_death" and one["entity"]["id"] == "player")
    seen = [
        (one["a"], one["b"], one["change"])
        for one in log
        if "change" in one and 0 <= death["tick"] - one["tick"] <= 2700
    ]
    saved = cli("profile", "show", "p", "--json").json["alchemy"]
    assert (summary["outcome"], summary["faults"], death["self_inflicted"], saved["run"]) == (
        "defeated",
        [],
        False,
        None,
    )
    assert list(saved["sample"]) == ["a", "b", "change", "depth_band", "distance"]
    assert tuple(saved["sample"].values())[:3] in seen
    assert cli("replay", recording, "--mods", mods).summary == summary


def test_a_fire_lights_the_dark(lab, opengl):
    from threehearts_display.offscreen import capture

    def brightness():
        return sum(capture(lab.game).crop((1000, 200, 1200, 300)).convert("L").tobytes())

    dark = lab.step(240) and brightness()
    lab.fill("oil", 9, 0, 18, 1).fill("flame", 9, -0.5, 18, 0).step(60)
    assert brightness() > dark * 1.5
