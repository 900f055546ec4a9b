import pytest

from arena import DUMMY, Arena, striker
from support import Play
from threehearts import Button
from threehearts_arcana import Mind, inflict, teach
from threehearts_world import current_grid, enter_map

NORMAL = {**DUMMY, "id": "normal", "type": "normal"}
EVERYWHERE = {"type": "circle", "radius": 400}


@pytest.mark.parametrize(("status", "pulses"), [("burn", [20] * 6), ("bleed", [5] * 8), ("poison", [30] * 5)])
@pytest.mark.long
def test_a_status_run_to_its_end(mods, status, pulses):
    arena = Arena(mods, NORMAL)
    victim = arena.place("lab:normal", dx=80)
    inflict(arena.game, victim, f"arcana:{status}")
    arena.step(400)
    assert (arena.damage_to(victim), {event.kind for event in arena.heard("on_damage")}) == (pulses, {"status"})
    assert arena.mind(victim).statuses == {}


@pytest.mark.parametrize(
    ("status", "on_player", "damage"), [("curse", False, 18), ("freeze", False, 21), ("weakness", True, 11)]
)
def test_statuses_that_change_damage(mods, status, on_player, damage):
    arena = Arena(mods, NORMAL)
    victim = arena.place("lab:normal")
    inflict(arena.game, arena.game.player if on_player else victim, f"arcana:{status}")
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


def test_an_inflicted_stun_breaks_off_an_attack_and_a_boss_shakes_it_off_sooner(mods):
    arena = Arena(mods, {**striker(EVERYWHERE), "type": "normal"}, {**DUMMY, "id": "boss", "type": "boss"})
    small, boss = arena.place("lab:striker"), arena.place("lab:boss", dx=-60)
    arena.until_blow_in(10)
    for victim in (small, boss):
        inflict(arena.game, victim, "arcana:stun")
    assert arena.mind(boss).statuses["arcana:stun"].left < arena.mind(small).statuses["arcana:stun"].left
    assert arena.step(40).damage_to(arena.game.player) == []


def test_a_death_from_an_inflicted_status_is_the_players_kill_and_a_trap_takes_none(mods):
    arena = Arena(mods, {**NORMAL, "gold": 7, "base_stats": {"hp": 5}}, {**NORMAL, "id": "trap", "fixture": True})
    trap = arena.place("lab:trap", dx=-60)
    for victim in (arena.place("lab:normal"), trap):
        inflict(arena.game, victim, "arcana:bleed")
    assert (arena.step(60).state.gold, arena.mind(trap).statuses) == (7, {})


def test_inflict_says_what_is_wrong(mods):
    game = Arena(mods).game
    with pytest.raises(KeyError, match=r'no status "arcana:brun".*arcana:burn'):
        inflict(game, game.player, "arcana:brun")
    with pytest.raises(ValueError, match=r'"lab:crate" is neither'):
        inflict(game, game.spawn("lab:crate", (0, 0)), "arcana:burn")
    at_home = Play().game
    with pytest.raises(ValueError, match=r'only in a chapter.*"hub:room"'):
        inflict(at_home, at_home.player, "arcana:burn")


def test_the_technique_inflict_gives_a_status_with_no_blow(mods):
    techniques = [
        {"type": "inflict", "status": "arcana:curse", "radius": 60},
        {"type": "inflict", "status": "arcana:slow", "target": "player"},
    ]
    hex = {"id": "hex", "name": "Hex", "type": "active", "moves": [{"techniques": techniques}]}
    arena = Arena(mods, {"id": "calm", "extends": "arcana:shadow_self", "decision_tree": []}, skills=[hex])
    foes = [arena.place("lab:dummy", dx=40), arena.place("lab:dummy", dx=120), arena.place("lab:calm", dx=-50)]
    teach(arena.game, "lab:hex")
    arena.tap(Button.SKILL_3).step(10)
    assert [list(arena.game.component(foe, Mind).statuses) for foe in foes] == [["arcana:curse"], [], []]
    assert (list(arena.hero.statuses), arena.heard("on_damage")) == (["arcana:slow"], [])
