import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena import Arena, striker
from threehearts import Button
from threehearts_arcana import Zone, damage_of
from threehearts_arcana.rules.hero import is_dodging
from threehearts_world import current_grid, to_view

EVERYWHERE = {"type": "circle", "radius": 400}


@pytest.mark.parametrize(
    ("base", "attack", "multiplier", "defense", "critical", "damage"),
    [(10, 20, 1.5, 50, 1, 30), (3, 2, 1.0, 100, 1, 3), (10, 15, 1.2, 25, 1.5, 36), (1, 0, 0.5, 900, 1, 1)],
)
def test_damage_formula(base, attack, multiplier, defense, critical, damage):
    assert damage_of(base, attack, multiplier, defense, critical) == damage


def test_combo_is_two_light_cuts_and_a_heavy_one_then_starts_over(mods):
    arena = Arena(mods)
    dummy = arena.place()
    arena.until(lambda: len(arena.damage_to(dummy)) == 4, buttons=Button.ATTACK)
    assert arena.damage_to(dummy) == [14, 14, 24, 14]
    assert arena.state.gauge == 1 + 1 + 2 + 1  # floored hit by hit


def test_combo_resets_after_a_pause(mods):
    arena = Arena(mods)
    dummy = arena.place()
    for _ in range(3):
        arena.tap(Button.ATTACK).step(60)
    assert arena.damage_to(dummy) == [14, 14, 14]


def test_a_press_during_hit_stop_is_kept(mods):
    arena = Arena(mods)
    arena.place()
    arena.step(1, Button.ATTACK).until(lambda: arena.world.frozen)
    assert arena.world.frozen == 2
    arena.step(1, Button.DASH, y=1).step(2, y=1)
    assert arena.hero.mode == "dashing"  # and it has cancelled the swing's recovery


def test_hit_stop_is_the_longest_and_not_the_sum(mods):
    arena = Arena(mods)
    first, second = arena.place(dy=-6), arena.place(dy=6)
    arena.step(1, Button.ATTACK).until(lambda: arena.world.frozen)
    assert (first.hp, second.hp, arena.world.frozen) == (986, 986, 2)


def test_the_pointer_aims(mods):
    arena = Arena(mods)
    near, aimed_at = arena.place(dx=20), arena.place(dx=-30)
    arena.step(8, Button.ATTACK, pointer=to_view(arena.game, aimed_at.x, aimed_at.y - 10))
    assert (arena.damage_to(near), arena.damage_to(aimed_at)) == ([], [14])


def test_dash_covers_100_units_and_is_invulnerable_from_005_to_018_seconds(mods):
    arena = Arena(mods)
    start, window = arena.game.player.x, []
    for tick in range(14):
        arena.step(1, Button.DASH if tick == 0 else 0, x=int(tick == 0))
        window += [tick] * is_dodging(arena.game, arena.hero)
    assert window == [tick for tick in range(14) if 0.05 <= tick / 60 <= 0.18]
    assert arena.game.player.x - start == pytest.approx(100)


def test_dash_waits_for_its_cooldown(mods):
    arena = Arena(mods)
    starts = []
    for tick in range(60):
        arena.step(1, Button.DASH if tick % 2 == 0 else 0)
        starts += [tick] * (arena.hero.mode == "dashing" and arena.hero.age == 0)
    assert starts == [0, 48]


@pytest.mark.parametrize(
    ("early", "hit", "perfect"),
    [(2, True, False), (3, False, True), (6, False, True), (7, False, False), (11, True, False)],
)
def test_timing_of_a_dash_through_a_blow(mods, early, hit, perfect):
    arena = Arena(mods, striker(EVERYWHERE, duration=0.01))
    arena.place("lab:striker", dx=-60)
    arena.until_blow_in(early).step(1, Button.DASH, x=1).step(20)
    assert (arena.damage_to(arena.game.player) == [20], arena.hero.sure_critical) == (hit, perfect)


def test_perfect_dodge_slows_time_pays_once_and_makes_one_hit_critical(mods):
    arena = Arena(mods, striker({"type": "together", "patterns": [EVERYWHERE, EVERYWHERE]}, duration=0.05))
    arena.place("lab:striker", dx=-60)
    arena.until_blow_in(4).step(1, Button.DASH, x=1).until(lambda: arena.world.slowed)
    before = arena.world.time
    assert arena.step(18).world.time - before == 9
    assert arena.step(10).world.time - before == 19
    assert (arena.state.gauge, arena.game.player.hp) == (10, 100)
    dummy = arena.place()
    arena.until(lambda: len(arena.damage_to(dummy)) == 2, buttons=Button.ATTACK)
    assert [(event.amount, event.critical) for event in arena.heard("on_damage")] == [(21, True), (14, False)]
    assert [(popup.text, popup.color, popup.scale) for popup in arena.world.popups][-2] == ("21!", "#ffd700", 1.3)


def test_dashing_out_at_the_last_moment_is_perfect_too(mods):
    arena = Arena(mods, striker({"type": "circle", "at": "player", "radius": 20}))
    arena.place("lab:striker", dx=-60)
    arena.until_blow_in(5).step(1, Button.DASH, x=1).step(20)
    assert (arena.state.run.perfect_dodges, arena.game.player.hp) == (1, 100)


def test_being_hit_charges_the_gauge_and_gives_a_moment_of_safety(mods):
    arena = Arena(mods, striker({"type": "together", "stagger": 0.2, "patterns": [EVERYWHERE, EVERYWHERE]}))
    arena.place("lab:striker", dx=-60)
    arena.step(120)
    assert (arena.game.player.hp, arena.state.gauge) == (80, 4)


def test_touching_a_monster_is_harmless(mods):
    arena = Arena(mods)
    arena.place(dx=10)
    assert arena.step(60, x=1).game.player.hp == 100


def test_a_dash_crosses_water_but_never_ends_in_it(mods):
    arena = Arena(mods)
    player, grid = arena.game.player, current_grid(arena.game)
    x, top = min(grid.places["water"][-24:], key=lambda place: (place.x, place.y))
    top -= 40  # the moat is three tiles across
    for start, crosses in ((top + 48 + 8, True), (top + 48 + 62, False)):
        player.position = (x + 120, start)
        arena.step(60).step(1, Button.DASH, y=-1).step(14)
        assert (player.y < top, grid.fits(player.x, player.y, 5)) == (crosses, True)


@pytest.mark.parametrize(
    ("button", "id", "damage"),
    [(Button.SKILL_1, "arcana:shard_of_recall", 29), (Button.SKILL_2, "arcana:mourning_bell", 34)],
)
def test_an_active_skill_costs_mana_and_has_a_cooldown(mods, button, id, damage):
    arena = Arena(mods)
    dummy, skill = arena.place(dx=50), arena.game.content["skills"][id]
    arena.step(1, button)
    assert arena.hero.mana == pytest.approx(60 - skill.mana_cost, abs=0.1)
    arena.step(40).tap(button).step(40)
    assert arena.damage_to(dummy) == [damage]
    arena.step(round(skill.cooldown * 60))
    arena.hero.mana = skill.mana_cost - 1
    assert arena.tap(button).hero.mode == "free"
    arena.step(60).tap(button)
    assert arena.hero.mode == "acting"


@given(
    st.floats(-60, 60),
    st.floats(-60, 60),
    st.floats(-7, 7),
    st.sampled_from(
        [{"radius": 40}, {"radius": 40, "inner": 20}, {"radius": 40, "arc": 2.0}, {"length": 50, "width": 14}]
    ),
)
def test_a_hurtbox_touches_a_zone_just_when_part_of_it_is_inside(x, y, angle, shape):
    zone = Zone(0, 0, angle, **shape)

    def any_point_inside(radius):
        rim = [(x + math.cos(step / 30) * radius, y + math.sin(step / 30) * radius) for step in range(189)]
        return any(zone.touches(*point, 1e-9) for point in [(x, y), *rim])

    assert any_point_inside(5.9) <= zone.touches(x, y, 6) <= any_point_inside(6.6)
