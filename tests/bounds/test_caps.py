"""What only adds up in play is capped by the rules."""

import pytest

from arena import DUMMY, Arena, striker
from garden import VILLAGE, Garden
from support import Play, loaded, patch, write_mod
from threehearts import Button, Layer
from threehearts_arcana.rules import loadout, statuses
from threehearts_arcana.rules.monster_ai import foes_of
from threehearts_arcana.rules.puddles import puddles
from threehearts_edengo.rules.goals import where_to_find
from threehearts_world import current_grid, enter_map, show_effect

STRIKE = {"type": "strike", "radius": 2000, "damage": 0, "multiplier": 0}


def passive(id, *triggers, **fields):
    return {"id": id, "name": id, "type": "passive", "triggers": triggers, **fields}


@pytest.mark.long
def test_traps_wait_while_the_floor_is_full_of_zones(mods):
    rain = {"type": "together", "patterns": [{"type": "rain", "count": 64, "stagger": 5}] * 8}
    arena = Arena(mods, {**striker(rain), "fixture": True})
    for _ in range(12):
        arena.place("lab:striker")
    assert 2000 < len(arena.step(12).state.run.blows) <= 2048  # A few drops fall wholly inside walls.


def test_summoners_that_summon_their_like_stop_at_the_most_minions(mods):
    caller = striker("circle", damage=0, telegraph_duration=0.3, cooldown=0, recovery=0, summons=["striker"] * 100)
    arena = Arena(mods, caller, patches=patch("arcana:standard", "arcana_tuning", set={"most_minions": 30})["patches"])
    arena.hero.guarded_for = 1000
    arena.place("lab:striker")
    assert len(foes_of(arena.step(300).game)) == 31


@pytest.mark.long
def test_triggers_in_a_crowd_make_only_so_many_hitboxes_and_hits(mods):
    storm = passive("storm", *[{"on": "hit", "techniques": [STRIKE] * 64}] * 64)
    arena = Arena(mods, {**DUMMY, "id": "post", "base_stats": {"hp": 10**9}}, skills=[storm])
    arena.state.passives = ["lab:storm"]
    loadout.trigger(arena.game, "hit", 0, 0)
    assert len(arena.state.run.cuts) == 64
    for _ in range(40):
        arena.place("lab:post", 14)
    arena.until(lambda: len(arena.state.run.cuts) >= 1024, 60, buttons=Button.ATTACK)
    assert len(arena.state.run.cuts) == 1024
    ticks = [tick for tick, event in arena.step(20).events if event.hook == "on_damage"]
    assert 256 <= max(map(ticks.count, set(ticks))) < 256 + 40


def test_stats_and_multipliers_that_pile_up_stay_finite(mods):
    curses = [{"id": f"c{n}", "extends": "arcana:slow", "damage_taken": 1e12} for n in range(30)]
    arena = Arena(mods, statuses=curses, skills=[passive(id, stats={"attack": 10**12}) for id in "ab"])
    arena.state.passives, dummy = ["lab:a", "lab:b"], arena.place(dx=14)
    for curse in curses:
        statuses.apply_status(arena.game, arena.mind(dummy), f"lab:{curse['id']}", None)
    arena.until(lambda: not dummy.hp, 60, buttons=Button.ATTACK).game.snapshot()
    assert not arena.faults


def test_a_frame_draws_only_so_many_particles(mods):
    blizzard = {"id": "blizzard", "duration": 9, "particles": [{"count": 200, "colors": ["#ffffff"]}] * 32}
    write_mod(mods, "snow", {"effects": [blizzard]})
    play = Play(None, mods, without=("edengo", "alchemy", "music"))
    for _ in range(96):
        show_effect(play.game, "snow:blizzard", *play.game.player.position)
    assert 20_000 <= len(play.game.draw().layers[Layer.EFFECTS]) < 30_000


def test_a_sea_of_oil_is_cut_short_and_painted_only_near_the_view(mods):
    legend = {"o": {"marker": "arcana:oil"}}
    rows = ["SBE" + "o" * 1000, *["." * 1002 + "o"] * 300, *["o" * 1003] * 9]
    arena = Arena(mods, maps=[{"id": "sea", "tileset": "arcana:ashen_gate", "layout": rows, "legend": legend}])
    enter_map(arena.game, "lab:sea")
    assert sum(len(puddle.cells) for puddle in puddles(arena.game, current_grid(arena.game))) == 4096
    shown = [one for one in arena.game.draw().layers[Layer.GROUND] if "arcana:puddle" in getattr(one, "key", ())]
    assert 0 < sum(picture.paint().nbytes for picture in shown) < 2**22


def test_an_interior_may_cover_the_exit_and_bring_floors_that_the_map_lacks(mods):
    slab = {"id": "slab", "extends": "arcana:foundry_melt_pool", "layout": ["g" * 200] * 200}
    slab["legend"] = {"g": {"floor": "grate"}}
    hidden = patch("arcana:chapter_1", "chapters", set={"hidden_rooms": [{"cover": "slab", "at": [0, 0]}]})
    arena = Arena(mods, maps=[slab], patches=hidden["patches"])
    assert "exit" not in current_grid(arena.game).places
    assert arena.step().game.draw().layers[Layer.GROUND][0].paint().any()
    assert not arena.faults


def test_the_way_to_a_flower_that_is_its_own_seed_has_an_end(mods):
    write_mod(mods, "loop", patch("edengo:tuning", "garden_tuning", set={"beds.seed": "edengo:flower"}), manifest="")
    play = Garden(VILLAGE, mods)
    assert "loop" in loaded(play.build)
    assert where_to_find(play.game, "edengo:flower") is None
