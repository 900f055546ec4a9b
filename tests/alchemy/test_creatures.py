"""Each creature as a foe, and as a tool. The wand holds only what every player has."""

import json
import re

import pytest

from alchemy.lab import NEEDS_ALCHEMY, OTHER_REALMS, Lab, ids
from support import ROOT, build, status, write_mod
from threehearts import Button
from threehearts_alchemy import METRE
from threehearts_alchemy.rules.bodies import middle_of
from threehearts_alchemy.state import Flesh
from threehearts_world import to_view

SHOT, BARRIER = Button.ATTACK, Button.SKILL_1


def flesh(den, body):
    return den.game.component(body, Flesh)


def calm(den, body):
    flesh(den, body).resting = 10_000
    return body


def shoot(den, body):
    den.until(lambda: not den.hero.recharge).step(1, SHOT, pointer=to_view(den.game, *middle_of(den.game, body)))
    return den.until(lambda: not den.run.missiles, 200).step(8)


def walk_past(den, metres):
    den.until(lambda: den.player.x > den.x + metres * METRE, 500, x=1)
    assert "alchemy:dig" not in den.hero.spent


def test_there_are_nine_that_behave_differently_and_each_can_be_met(den):
    content = den.game.content
    wild = [one for one in content["cave_creatures"].values() if not one.guards]
    rules = content["alchemy_tuning"]["alchemy:rules"]
    met = {rules.din.creature, *(id for band in content["depth_bands"].values() for id in band.creatures)}
    assert len({(one.gait, *(habit.type for habit in one.habits)) for one in wild}) == len(wild) >= 9
    assert met == {one.id for one in wild}


@pytest.mark.parametrize(
    ("creature", "x", "y"),
    [("lamp_moth", 5, -2), ("storm_jelly", 5, -2), ("bellows_toad", 5, 0), ("dew_puffer", 4, -2), ("ram_beetle", 5, 0),
     ("auger_worm", 3, 2), ("dripstone_limpet", 0, -2)],
)  # fmt: skip
def test_each_warns_before_it_harms(den, creature, x, y):
    body = den.fill("rock", -24, -14, 24, -6).spawn(creature, x, y)
    den.until(den.taken, 400)
    warned_at, warning = next(pair for pair in den.events if pair[1].hook == "on_telegraph")
    hit_at, hit = next(pair for pair in den.events if pair[1].hook == "on_damage" and pair[1].target is den.player)
    assert (warning.source, hit.attack, hit_at - warned_at >= warning.duration * 60) == (body, body.id, True)


def test_a_slug_fills_a_hollow_with_oil_to_burn(den):
    slug = den.fill(None, 12, 0, 14, 1).spawn("tar_slug", 13, 1)
    assert den.step(250).count("oil") >= 24
    den.fill("flame", 12, 0.25, 14, 0.75).until(lambda: flesh(den, slug).burning, 60)
    den.until(lambda: tuple(ids("oil", "flame")) in den.reactions(), 120)


def test_a_moth_takes_its_flame_to_where_a_shot_lands(den):
    den.fill("oil", 3, 0, 9, 0.5).stand(2.5)
    calm(den, den.spawn("lamp_moth", -1, -4))
    assert tuple(ids("oil", "flame")) not in den.step(60).reactions()
    den.step(1, SHOT, pointer=den.at(6, 0.4)).until(lambda: tuple(ids("oil", "flame")) in den.reactions(), 300)


def test_a_jelly_that_is_shot_charges_the_pool_under_it_and_lives(den):
    jelly = calm(den, den.fill("water", 3, 0, 9, 1).spawn("storm_jelly", 5, -1.5))
    shoot(den, jelly).until(lambda: tuple(ids("water", "spark")) in den.reactions(), 90)
    assert jelly.hp > 0


def test_a_toad_swallows_the_gas_in_a_passage_and_gives_it_back_if_it_is_killed(den):
    den.fill("rock", -24, -14, 24, -2).fill("rock", 2, -2, 3, 0).fill("rock", 8, -2, 9, 0).fill("acid_gas", 3, -2, 8, 0)
    gas, toad = den.count("acid_gas"), den.spawn("bellows_toad", 5.5)
    assert den.step(200).count("acid_gas") < gas / 10
    toad.hp = 0
    assert den.step(2).count("acid_gas") > gas / 2


def test_a_puffer_drains_a_basin_and_lets_the_water_fall_where_it_is_shot(den):
    water = den.fill("water", 3, 0, 6, 1.5).count("water")
    puffer = calm(den, den.spawn("dew_puffer", 4.5, -1))
    assert den.step(330).count("water") < water / 4
    assert shoot(den.stand(3.5, 1.5), puffer).count("water") >= water


def test_a_beetle_that_is_dodged_breaks_the_wall_behind_and_only_then_can_be_shot(den):
    beetle = den.fill("rock", 2, -14, 3.5, 0).spawn("ram_beetle", -5)
    assert shoot(den.until(lambda: flesh(den, beetle).winding), beetle) and beetle.hp == beetle.max_hp
    den.until(lambda: flesh(den, beetle).mind.rush).until(
        lambda: flesh(den, beetle).mind.reeling, 90, buttons=Button.DASH
    )
    den.until(lambda: den.flesh.grounded)
    assert (shoot(den, beetle).taken(beetle) >= 20, den.taken()) == (True, 0)
    walk_past(den, 4)


def test_a_limpet_that_is_shot_down_kills_what_is_under_it_and_leaves_dust(den):
    den.fill("rock", -24, -14, 24, -5)
    limpet, slug = den.spawn("dripstone_limpet", 6, -1), calm(den, den.spawn("tar_slug", 7))
    assert den.step(10) and limpet.y < den.floor - 3 * METRE
    shoot(den, limpet).until(lambda: len(den.heard("on_death")) == 2, 120)
    assert (den.heard("on_death")[0].entity, den.heard("on_death")[0].killer) == (slug, limpet)
    assert den.count("stone_dust") >= 60


def test_a_leech_is_harmless_until_it_has_drunk_a_barrier_and_gives_mana_if_killed_then(den):
    leech = den.spawn("ward_leech", 4, -1)
    assert not den.step(120).heard("on_telegraph")
    den.tap(BARRIER).until(lambda: not den.hero.barrier, 130).until(lambda: den.heard("on_telegraph"), 120)
    den.hero.mana = 20
    shoot(den, leech)
    assert (leech.hp, den.hero.mana >= 80, den.hero.ward.worn) == (0, True, 0)


@pytest.mark.long
def test_a_worm_bores_a_tunnel_to_where_a_shot_lands_and_leaves_when_all_is_quiet(den):
    worm = den.fill("rock", 6, -14, 12, 0).spawn("auger_worm", 13, -0.3)
    den.step(1, SHOT, pointer=den.at(6, -0.9)).until(lambda: worm.x < den.x + 7 * METRE, 240)
    den.until(lambda: worm.uid not in den.game.entities, 600)
    assert (den.taken(), den.heard("on_death")) == (0, [])
    walk_past(den, 13)


@pytest.mark.long
def test_a_save_among_them_all_goes_on_the_same(den):
    for index, id in enumerate(den.game.content["cave_creatures"]):
        den.spawn(id.removeprefix("alchemy:"), index * 2 - 11, -1)
    saved = den.step(70, BARRIER).game.snapshot().model_dump_json()
    digest = den.step().step(60, SHOT).game.digest()
    assert den.restore(saved).step(60, SHOT).game.digest() == digest
    den.game.draw()


@pytest.mark.long
def test_the_creature_in_the_docs_loads_drinks_and_charges(mods):
    page = (ROOT / "docs/creatures.md").read_text(encoding="utf-8")
    write_mod(mods, "oily", json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1]), manifest=NEEDS_ALCHEMY)
    lab = Lab(mods)
    assert "oily:oil_beetle" in lab.game.content["depth_bands"]["alchemy:upper"].creatures
    lab.game.spawn("oily:oil_beetle", (lab.x + 5 * METRE, lab.floor), 30)
    assert not lab.step(60).heard("on_telegraph")
    lab.fill("oil", 3, -0.5, 6, 0).until(lab.taken, 300)


@pytest.mark.long
def test_a_habit_that_could_never_begin_is_refused(mods):
    late = {"kind": "cave_creatures", "id": "alchemy:ram_beetle", "set": {"habits.1.from_wound": 1}}
    write_mod(mods, "late", {"patches": [late]}, manifest=NEEDS_ALCHEMY)
    (problem,) = status(build(mods, without=OTHER_REALMS), "late").errors
    assert "would never begin" in problem.message
