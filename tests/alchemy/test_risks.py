"""What a barrier cannot do, and what digging brings."""

import pytest

from threehearts import Button
from threehearts_alchemy import METRE
from threehearts_alchemy.rules import barrier
from threehearts_alchemy.rules.blows import strike

DIG, BARRIER = Button.SKILL_2, Button.SKILL_1


def about(den, creature):
    return [one for one in den.game.entities.values() if one.id == f"alchemy:{creature}"]


def dig(den, x, y):
    """Towards a place in metres from the player."""
    den.until(lambda: not den.hero.recharge).hero.mana = 120
    dx, dy = (den.player.x - den.x) / METRE, (den.player.y - den.floor) / METRE
    return den.step(1, DIG, pointer=den.at(dx + x, dy + y))


def test_a_barrier_breaks_after_40_damage_and_lets_the_rest_through(den):
    den.tap(BARRIER)
    for _ in range(3):
        strike(den.game, den.player, 15, None, "alchemy:tar_slug", den.player.position, 0)
    assert (den.taken(), den.hero.barrier, "Barrier broken" in den.texts()) == (5, 0, True)


def test_sparks_wear_a_barrier_out_before_its_time(den):
    den.tap(BARRIER)
    for _ in range(32):
        den.fill("spark", -1, -1, 1, 0).step(5)
    assert (den.hero.barrier, den.taken() > 0) == (0, True)


def test_a_barrier_gives_no_air_and_no_mana_returns_under_it(den):
    den.fill("water", -3, 0, 3, 6).stand(0, 5).tap(BARRIER).step(120, y=1)
    assert (den.hero.barrier > 0, round(den.flesh.breath_used * 12), den.hero.mana) == (True, 2, 95)


@pytest.mark.parametrize("pause", [0, 30, 75, 150, 300, 600, 900])
def test_however_it_is_renewed_a_barrier_is_up_less_than_a_third_of_the_time(den, pause):
    hero, up, down = den.hero, 0, pause
    for _ in range(18_000):
        if down >= pause and not hero.barrier and hero.mana >= 25:
            hero.mana, down = hero.mana - 25, 0
            barrier.raise_barrier(hero, 4, 40, 10)
        up, down = up + bool(hero.barrier), down + (not hero.barrier)
        hero.mana = min(120, hero.mana + 12 / 60 * (not hero.barrier))
        barrier.tick_barrier(hero)
    assert 0.1 < up / 18_000 < 0.33


def test_worn_barriers_call_a_leech_after_an_omen_and_a_whole_one_does_not(den):
    assert not den.tap(BARRIER).step(50).hero.ward.glare
    assert ("A worn barrier glares" in den.tap(BARRIER).texts(), about(den, "ward_leech")) == (True, [])
    assert len(about(den.step(50).tap(BARRIER), "ward_leech")) == 1


@pytest.mark.long
def test_digging_down_is_answered_by_knocks_and_then_by_a_worm_that_bites(den):
    den.fill("rock", -24, 0, 24, 22)
    knocked = ["Something knocks back" in dig(den, 0, 3).texts() for _ in range(5)]
    assert (knocked, about(den, "auger_worm")) == ([False, False, True, True, True], [])
    assert len(about(dig(den, 0, 3), "auger_worm")) == 1
    den.until(den.taken, 400)
    assert den.heard("on_damage")[-1].attack == "alchemy:auger_worm"


def test_digging_the_air_makes_no_din_and_din_fades_only_once_the_place_is_left(den):
    assert dig(den, 0, -3).hero.din.level == 0
    assert dig(den, 0, 3).step(90).hero.din.level == 1
    assert round(den.stand(9).step(89).hero.din.level, 2) == 0.75


@pytest.mark.parametrize("stays", [True, False])
def test_a_cracked_roof_falls_after_its_warning_on_whoever_stays(den, stays):
    den.fill("rock", -24, -14, 24, -2.5).fill("rock", 1, -3, 24, 0)
    while not den.hero.din.crack:
        den.hero.din.level = 3
        dig(den.fill("rock", 1, -3, 5, 0), 3, -0.6)
    assert not den.step(70, x=0 if stays else -1).taken()
    assert (den.step(70).taken() > 5) == stays
