"""Caches, finds, ore and the score."""

import shutil
from pathlib import Path

import pytest

from alchemy.lab import NEEDS_ALCHEMY, Lab, ids
from support import Play, build, status, write_mod
from threehearts import Button
from threehearts.runtime.saves import Profile
from threehearts_alchemy import METRE
from threehearts_alchemy.cave_state import Best, Cache, Site
from threehearts_alchemy.rules.expedition import SATCHEL
from threehearts_alchemy.rules.finds import gain
from threehearts_alchemy.rules.wand import slots_of
from threehearts_alchemy.view.wand_editor import choices_of
from threehearts_world import hurt

FIRST_WAND = ids("shot", None, "dig", None, "barrier", None)
FOUND = ids("explosion", "ember", "arc", "spring", "slick", "trident")


def put(lab, sort="tarred", x=8, worn=0, puzzle="wick"):
    cache = Cache(*ids(sort), Site(*ids(puzzle), 0, 0, 27, 23), lab.x + x * METRE, lab.floor, worn)
    lab.run.caches = [cache]
    return cache


def give(lab, *finds):
    for id in ids(*finds):
        gain(lab.game, lab.hero, lab.game.content["cave_finds"][id])
    return lab


def offered(play):
    return [spell.id for spell in choices_of(play.game) if spell]


def on_wand(play):
    return [spell and spell.id for spell in slots_of(play.game)]


@pytest.mark.parametrize(
    ("sort", "not_enough", "enough"),
    [
        ("tarred", ["flame"], ["oil", "flame"]),
        ("wired", ["spark"], ["water", "spark"]),
        ("crusted", ["flame"], ["acid_gas"]),
        ("glowing", ["oil"], ["water"]),
        ("sunken", ["water", "water"], []),
    ],
)
def test_a_seal_gives_way_only_to_its_reaction(den, sort, not_enough, enough):
    den.fill("rock", 5, -3, 11, 0)
    for materials, opens in ((not_enough, False), (enough, True)):
        cache = put(den.fill(None, 6, -2, 10, 0), sort)
        for row, material in enumerate(materials):
            den.fill(material, 6, -row - 1, 10, -row)
        assert (den.step(100).run.caches[0].opened, len(den.heard("on_cache"))) == (opens, opens)
    assert den.heard("on_cache")[0].cache == cache.id


def test_a_cache_says_how_it_opens_and_falls_when_its_floor_goes(den):
    cache = put(den, x=4)
    assert {"Tarred cache", 'In pencil: "A lamp is only a long way for a flame to walk."'} <= set(
        den.step(1000).texts()
    )
    den.tap().fill(None, 2, 0, 6, 3).step(30)
    assert (cache.y, cache.worn, den.game.panels) == (den.floor + 3 * METRE, 0, [])


def test_a_found_spell_joins_the_wand_for_this_expedition_only(den):
    assert offered(den) == ids("shot", "dig", "barrier")
    cache = put(den, x=2, worn=1, puzzle="strongroom")
    assert "Look inside" in den.step().texts()
    first = den.tap().texts()
    assert den.tap(Button.PAUSE).tap().texts() == first  # Looking again draws nothing new.
    (spell,) = den.tap().hero.haul.spells
    assert (spell in FOUND, [event.find for event in den.heard("on_find")]) == (True, [spell])
    assert (on_wand(den), spell in offered(den)) == ([FIRST_WAND[0], spell, *FIRST_WAND[1:5]], True)
    assert (cache.emptied, den.hero.haul.ore, den.tap().game.panels) == (True, 30, [])
    assert (on_wand(den.set_out()), len(offered(den)), den.hero.haul.ore) == (FIRST_WAND, 3, 0)


def test_caches_offer_every_find_once_and_then_nothing(den):
    for _ in range(17):
        cache = put(den, x=2, worn=1)
        assert den.tap().read_on().run.caches == [cache]
    haul = den.hero.haul
    assert (sorted(haul.spells), sorted(haul.finds)) == (sorted(FOUND), sorted(den.game.content["cave_finds"]))
    assert haul.caches == 17


def test_finds_change_the_wand(den):
    give(den, "deep_well", "quick_wick", "long_ferrule", "seep_stone", "dew_cloth").hero.mana = 0
    usual = den.game.content["alchemy_tuning"]["alchemy:rules"].wand.mana_a_second
    assert den.step(60).hero.mana == pytest.approx(usual * 1.3)
    den.hero.mana = 159.9
    assert (den.step(5).hero.mana, len(on_wand(den))) == (160, 8)
    assert (den.step(1, Button.SKILL_1).hero.recharge, den.flesh.wet > 600) == (24, True)


def test_dug_ore_is_kept_and_spent_from_the_satchel(den):
    den.fill("rock", 1, -3, 6, 0).step(1, Button.SKILL_2, pointer=den.at(3, -1)).step(60)
    assert den.hero.haul.ore == 0
    den.fill("ore", -6, -3, -2, 0).step(1, Button.SKILL_2, pointer=den.at(-3, -1)).step(20)
    assert den.hero.haul.ore == den.hero.haul.ore_cells // 40 > 2
    give(den, "rivets", "vitriol").hero.haul.ore = 39
    den.tap(SATCHEL).choose("Tin of rivets").tap(SATCHEL).choose("Tin of rivets")
    assert (den.player.max_hp, den.hero.haul.ore, den.game.panels) == (110, 9, ["alchemy:satchel"])
    assert (den.choose("Vitriol").count("acid_gas") > 300, den.hero.haul.ore) == (True, 1)


def test_no_amount_of_ore_buys_more_than_30_health(den):
    give(den, "rivets").hero.haul.ore = 300
    for _ in range(4):
        den.tap(SATCHEL).choose("Tin of rivets")
    assert (den.player.max_hp, den.hero.haul.ore, "Used up" in den.texts()) == (130, 210, True)


def test_a_mods_spell_is_there_from_the_start_unless_it_is_found(mods):
    spells = [{"id": "given", "name": "Given", "mana": 1}, {"id": "hidden", "name": "Hidden", "mana": 1, "found": True}]
    lab = Lab(mods, spells=spells)
    assert offered(lab) == [*ids("shot", "dig", "barrier"), "short:given"]
    lab.hero.haul.spells, lab.state.wand = list(FOUND), ["short:given", None, "alchemy:ember"]
    put(lab, x=2, worn=1)
    assert lab.tap().tap().hero.haul.spells[-1] == "short:hidden"
    assert on_wand(lab.set_out())[:3] == ["short:given", None, None]


def test_the_summary_adds_up_and_the_best_is_kept(den):
    def end(metres, caches):
        den.hero.haul.deepest, den.hero.haul.caches, den.hero.haul.landmarks = metres, caches, []
        hurt(den.game, den.player, 1000, None, "material", "alchemy:flame")
        return set(den.until(lambda: den.game.paused).texts())

    assert {"Flame ended the expedition", "100 m", "200", "300", "500"} <= end(100, 2)
    den.read_on().set_out()
    assert "Your best is 500." in end(120, 0)
    den.read_on().set_out()
    assert {"A new best! It was 500.", "Deepest before: 120 m"} <= end(50, 3)
    assert den.state.best == Best(550, 120)


@pytest.mark.long
def test_a_save_of_0_1_0_plays_on_with_all_nine_spells(home):
    shutil.copytree(Path(__file__).parent.parent / "release/kept/0.1.0", home)
    saved = Profile("depths").read(pytest.fail)
    saved.plugins["alchemy"].fields["wand"] = wand = ids("shot", "explosion", None, "spring", "arc", None)
    play = Play(snapshot=saved).step(30)
    assert (on_wand(play), offered(play)) == (wand, [*ids("shot", "dig", "barrier"), *FOUND])
    assert "Score" in play.tap(Button.PAUSE).choose("Give up").choose("Give up").step(120).texts()


@pytest.mark.long
@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"cave_caches": [{"id": "c", "name": "C", "sprite": "alchemy:cask"}]}, "nothing opens this cache"),
        ({"cave_puzzles": [{"id": "p", "extends": "alchemy:wick", "at": [40, 3]}]}, "lies outside"),
        ({"cave_puzzles": [{"id": "p", "extends": "alchemy:wick", "varies": {"1": "#z"}}]}, 'may become "z"'),
    ],
)
def test_a_wrong_record_is_refused_with_its_fix(mods, data, words):
    write_mod(mods, "wrong", data, manifest=NEEDS_ALCHEMY)
    assert words in status(build(mods, without=("arcana", "edengo")), "wrong").reason
