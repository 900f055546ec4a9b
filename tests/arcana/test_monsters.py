import math

import pytest

from arena import Arena, striker
from support import SPIRIT
from threehearts import Button


@pytest.mark.parametrize(("distance", "closer"), [(200, True), (30, False)])
def test_flame_spirit_approaches_from_afar_and_backs_off_when_crowded(mods, distance, closer):
    arena = Arena(mods)
    spirit = arena.place(SPIRIT, dx=distance)
    arena.step(14)
    assert (math.dist(spirit.position, arena.game.player.position) < distance) == closer
    assert arena.heard("on_telegraph") == []


def test_flame_spirit_attacks_in_between(mods):
    arena = Arena(mods)
    arena.place(SPIRIT, dx=100)
    arena.step(90)
    assert [event.attack for event in arena.heard("on_telegraph")] == ["flame_lunge"]
    assert arena.damage_to(arena.game.player) == [10]


def test_flame_spirit_under_30_percent_comes_to_burst(mods):
    arena = Arena(mods)
    spirit = arena.place(SPIRIT, dx=100)
    spirit.hp = 19
    arena.until(lambda: arena.heard("on_death"), 300)
    (death,) = arena.heard("on_death")
    assert (death.entity, death.killer, death.self_inflicted) == (spirit, spirit, True)
    assert [event.attack for event in arena.heard("on_damage")] == ["self_destruct"]
    assert arena.state.gold == 0


def test_a_kill_pays_gold_and_gauge(mods):
    arena = Arena(mods)
    arena.place(SPIRIT).hp = 1
    arena.tap(Button.ATTACK).step(10)
    assert (arena.state.gold, arena.state.gauge, arena.heard("on_death")[0].killer) == (4, 1 + 5, arena.game.player)


def test_at_most_three_attack_at_once(mods):
    arena = Arena(mods, striker({"type": "circle", "radius": 5}))
    for index in range(6):
        arena.place("lab:striker", dx=40 + index * 30)
    attackers = [len({blow.source for blow in arena.step().state.run.blows}) for _ in range(120)]
    assert (max(attackers), len(arena.heard("on_telegraph"))) == (3, 6)


def test_none_attacks_from_off_screen(mods):
    arena = Arena(mods, striker({"type": "circle", "radius": 5}, range=900))
    arena.game.player.x -= 260
    arena.world.camera_x = 320
    far = arena.place("lab:striker", dx=570)
    arena.step(20)
    assert far.x > 640
    assert arena.heard("on_telegraph") == []


@pytest.mark.parametrize(
    "pattern", ["cone", "line", "charge", "leap", "shots", "rain", "bars", {"type": "circle", "at": "player"}]
)
@pytest.mark.long
def test_a_pattern_hits_who_stays_and_misses_who_leaves(mods, pattern):
    for leaves in (False, True):
        arena = Arena(mods, striker(pattern))
        source = arena.place("lab:striker", dx=-36)
        arena.until(lambda arena=arena: arena.state.run.blows)
        if leaves:
            arena.game.player.position = (source.x + 246, source.y + 90)
        arena.step(100)
        hits = [(event.source, event.attack) for event in arena.heard("on_damage")]
        assert hits == ([] if leaves else [(source, "blow")])


def test_boss_changes_phase_invulnerably_and_comes_back_stronger(mods):
    arena = Arena(mods, patches=[{"kind": "monsters", "id": "arcana:gatekeeper", "set": {"phases.1.dialogue": None}}])
    boss = arena.place("arcana:gatekeeper", dx=30)
    boss.hp = boss.max_hp * 0.55 + 5
    arena.until(lambda: arena.mind(boss).mode == "changing", 60, buttons=Button.ATTACK)
    hp = boss.hp
    arena.step(100, Button.ATTACK).until(lambda: arena.heard("on_phase_change"), 30)
    change = arena.heard("on_phase_change")[0]
    assert (change.subject, change.old, change.new, boss.hp) == ("arcana:gatekeeper", 1, 2, hp)
    arena.game.player.hp = arena.game.player.max_hp = 10_000
    arena.step(2400)
    assert {"every_key", "none_shall_leave"} <= {event.attack for event in arena.heard("on_telegraph")}
    assert {event.amount for event in arena.heard("on_damage") if event.attack == "none_shall_leave"} == {29}


@pytest.mark.parametrize("laid", ["Zone(0, 0)", "Threat(Zone(0, 0, radius='20'))", "Threat(Zone(0, 0), motion='shot')"])
def test_a_mods_bad_pattern_is_that_mods_fault(mods, laid):
    code = f"""
        from threehearts import hookimpl
        from threehearts_arcana import Pattern, Threat, Zone
        class CrossFire(Pattern):
            def lay(self, situation):
                yield {laid}
        @hookimpl
        def add_verbs():
            return [CrossFire]
    """
    arena = Arena(mods, striker("cross_fire"), code=code, strict=False)
    arena.place("lab:striker")
    assert [fault.mod for fault in arena.step(60).faults.values()] == ["lab"]
