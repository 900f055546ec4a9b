import pytest

from arena import DUMMY, Arena, striker
from threehearts import Button
from threehearts_arcana.rules.statuses import inflict
from threehearts_world import current_grid, enter_map

NORMAL = {**DUMMY, "id": "normal", "type": "normal"}
EVERYWHERE = {"type": "circle", "radius": 400}


@pytest.mark.parametrize(("status", "pulses"), [("burn", [20] * 6), ("bleed", [5] * 8), ("poison", [30] * 5)])
def test_a_status_run_to_its_end(mods, status, pulses):
    arena = Arena(mods, NORMAL)
    victim = arena.place("lab:normal", dx=80)
    inflict(arena.game, arena.mind(victim), f"arcana:{status}", arena.game.player)
    arena.step(400)
    assert (arena.damage_to(victim), {event.kind for event in arena.heard("on_damage")}) == (pulses, {"status"})
    assert arena.mind(victim).statuses == {}


@pytest.mark.parametrize(
    ("status", "on_player", "damage"), [("curse", False, 18), ("freeze", False, 21), ("weakness", True, 11)]
)
def test_statuses_that_change_damage(mods, status, on_player, damage):
    arena = Arena(mods, NORMAL)
    victim = arena.place("lab:normal")
    inflict(arena.game, arena.hero if on_player else arena.mind(victim), f"arcana:{status}", None)
    assert arena.tap(Button.ATTACK).step(10).damage_to(victim) == [damage]


@pytest.mark.parametrize(("status", "ticks", "pace"), [("slow", 180, 0.7), ("stun", 60, 0), ("freeze", 120, 0)])
def test_statuses_that_hold_the_player_back(mods, status, ticks, pace):
    arena = Arena(mods, striker(EVERYWHERE, inflicts=f"arcana:{status}"))
    arena.place("lab:striker", dx=-60)
    arena.until(lambda: arena.hero.statuses).until(lambda: not arena.world.frozen)
    start, began = arena.game.player.x, arena.world.time
    assert arena.step(30, x=1).game.player.x - start == pytest.approx(59 * pace)
    assert f"arcana:mark_{status}" in [getattr(item, "id", "") for layer in arena.game.draw().layers for item in layer]
    assert arena.until(lambda: not arena.hero.statuses).world.time - began == pytest.approx(ticks, abs=1)


def beside(mods, letter, *monsters):
    """The player stands with a wide patch of `letter` to the east."""
    layout = ["#" * 20, *["#" + "." * 10 + letter * 8 + "#"] * 9, "#" * 20]
    layout[1] = "#SBE" + layout[1][4:]
    arena = Arena(mods, *monsters, maps=[{"id": "m", "tileset": "arcana:ashen_gate", "layout": layout}])
    enter_map(arena.game, "lab:m")
    arena.game.player.position = (166, 88)
    return arena


def test_knocked_into_lava_takes_10_every_half_second(mods):
    arena = beside(mods, "L", striker(EVERYWHERE, knockback=40))
    arena.place("lab:striker", dx=-60)
    arena.until(lambda: arena.hero.in_lava).step(65)
    assert [(event.kind, event.amount) for event in arena.heard("on_damage")][1:] == [("hazard", 10)] * 3
    assert current_grid(arena.game).fits(*arena.step(40, x=-1).game.player.position, 5)


def test_knocked_into_water_is_slowed(mods):
    arena = beside(mods, "~", striker(EVERYWHERE, knockback=40))
    arena.place("lab:striker", dx=-60)
    assert list(arena.step(70).hero.statuses) == ["arcana:slow"]


@pytest.mark.parametrize(("warning", "falls"), [(1.4, False), (1.5, True)])
def test_only_a_long_announced_blow_pushes_the_player_into_a_pit(mods, warning, falls):
    arena = beside(mods, "O", striker(EVERYWHERE, knockback=40, telegraph_duration=warning))
    arena.place("lab:striker", dx=-60)
    assert (arena.step(140).game.player.hp == 0) == falls


def test_a_monster_knocked_into_a_pit_is_the_players_kill(mods):
    arena = beside(mods, "O", NORMAL)
    arena.game.player.x -= 24
    arena.place("lab:normal")
    assert arena.tap(Button.SKILL_2).step(40).heard("on_death")[0].killer is arena.game.player
