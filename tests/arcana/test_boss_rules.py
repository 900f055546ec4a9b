"""The bosses' own rules, and the vocabulary that they are written in."""

import itertools
import math

import pytest

from arena import DUMMY, Arena
from boss_fights import CHAPTERS, CLASSES, PLAYERS, BossFight
from support import Play, build, write_mod
from threehearts import Button
from threehearts_arcana import Situation
from threehearts_arcana.rules.boss_rules import fit_to_content
from threehearts_arcana.rules.grounds import LEAST_FLOOR, taken
from threehearts_arcana.rules.halls import hall_at, under
from threehearts_arcana.rules.loadout import slotted
from threehearts_arcana.rules.monster_ai import set_mode
from threehearts_arcana.rules.puddles import cell_of
from threehearts_arcana.state import Zone
from threehearts_world import WorldState, current_grid, hurt, tile_middle

CONTENT = build().content
BOSSES = [CONTENT["monsters"][CONTENT["chapters"][id].boss] for id in CHAPTERS]
GATE, ARCHIVE, FOUNDRY, GARDEN, MIRRORS, THRONE, FIRE = CHAPTERS
SIGNATURES = (
    "none_shall_leave",
    "open_the_sluices",
    "that_night",
    "every_spring",
    "every_reflection",
    "let_the_world_forget",
    "the_whole_city",
)


def quiet(chapter, phase=1):
    """The boss stands where it is, and only its rule runs."""
    play = BossFight(chapter)
    play.run.blows.clear()
    set_mode(play.boss.mind, "recovering", 10**6)
    return play.go_to_phase(phase).read_on()


def hasten(play):
    """Skip to the end of the timers that are running, and then of the warnings."""
    play.arena.timers = [10**6] * len(play.arena.timers)
    play.step()
    for part in (*play.arena.patches, *play.arena.devices):
        part.age = max(part.age, -1)
    return play.step(2)


def dealt(play):
    return hurt(play.game, play.boss.entity, 100, play.game.player)


def from_the_ground(play):
    return [event.attack for event in play.heard("on_damage") if event.kind == "hazard"]


def shapes(pattern):
    inner = getattr(pattern, "patterns", None) or ([pattern.pattern] if hasattr(pattern, "pattern") else [])
    return {pattern.type}.union(*map(shapes, inner))


def test_no_two_bosses_share_a_signature_or_a_ground():
    used = [set().union(*(shapes(attack.pattern) for attack in boss.attacks)) for boss in BOSSES]
    for boss, id in zip(BOSSES, SIGNATURES, strict=True):
        assert sum(boss.attack(id).pattern.type in own for own in used) == 1, id
    laid = [{getattr(change, "ground", None) for cue in boss.rule.cues for change in cue.then} for boss in BOSSES]
    assert all(one & other <= {None} for one, other in itertools.combinations(laid, 2))


@pytest.mark.parametrize("boss", BOSSES, ids=lambda boss: boss.id)
def test_each_phase_has_its_own_cues_and_its_own_frames(boss):
    for number, phase in enumerate(boss.phases, 1):
        assert number == 1 or any(cue.phases == (number,) for cue in boss.rule.cues)
        sprite = CONTENT["sprites"][phase.sprite or boss.sprite]
        poses = [sprite.animation(f"{tag}_side") for tag in ("idle", "windup", "strike", "hurt", "death")]
        assert (len({pose.frames for pose in poses}), all(len(pose.frames) > 1 for pose in poses)) == (5, True)


def test_a_gate_is_announced_splits_the_hall_and_lifts_with_its_lock():
    play = quiet(GATE)
    play.arena.timers[0] = 10**6
    play.step(80)
    assert (bool(play.arena.patches), play.game.state(WorldState).changed, dealt(play)) == (True, [], 100)
    lock, player = play.arena.devices[0], play.game.player
    player.position = lock.x, lock.y - 32
    play.step(15)
    grid = current_grid(play.game)
    assert (grid.fits(*player.position, 5), from_the_ground(play)) == (True, ["arcana:dropped_gate"])
    assert (grid.walk_between((lock.x - 20, lock.y), (lock.x + 20, lock.y)), dealt(play)) == (None, 0)
    assert "Break the lock before he clears the pen" in play.texts()
    player.position = lock.x - 22, lock.y
    play.until(lambda: not play.arena.devices, 120, buttons=Button.ATTACK)
    assert (current_grid(play.game) is grid.unchanged, play.boss.mind.mode, dealt(play)) == (True, "staggered", 160)


def test_the_flood_drowns_after_a_breath_but_not_on_the_books():
    play = quiet(ARCHIVE, 3)
    play.arena.patches[0].age = -1
    rafts = taken(play.arena, "arcana:book_raft")
    play.game.player.position = tile_middle(*min(taken(play.arena) - rafts))
    assert from_the_ground(play.step(85)) == []
    assert from_the_ground(play.step(10)) == ["arcana:ink_flood"]
    play.game.player.position = tile_middle(*min(rafts))
    assert len(from_the_ground(play.step(60))) == 1


def test_a_pour_becomes_lava_and_only_the_foremans_own_blow_bursts_the_tank():
    play = hasten(quiet(FOUNDRY))
    tank, boss = play.arena.devices[0], play.boss
    play.game.player.hp = play.game.player.max_hp = 10**5
    play.game.player.position = tank.x - 20, tank.y
    play.arena.orders, boss.mind.timer = ["first_pour"], 0
    play.until(lambda: play.game.state(WorldState).changed, 150, buttons=Button.ATTACK)
    assert ({tile[2] for tile in play.game.state(WorldState).changed}, dealt(play)) == ({"lava"}, 4)
    boss.entity.position, play.game.player.position = (tank.x + 40, tank.y), (tank.x, tank.y)
    play.run.blows.clear()
    play.arena.orders, boss.mind.mode = ["ladle_swing"], "free"
    assert dealt(play.until(lambda: not play.arena.devices, 200)) == 180


@pytest.mark.parametrize("tended", [True, False])
def test_a_bud_opens_for_whoever_stays_and_mends_the_gardener_who_cuts_it(tended):
    play = hasten(quiet(GARDEN))
    bud, boss = play.arena.devices[0], play.boss
    boss.entity.hp = boss.entity.max_hp * 0.7
    if tended:
        play.game.player.position = bud.x, bud.y
    else:
        play.arena.orders, boss.mind.timer = ["nip_in_the_bud"], 0
    play.until(lambda: not play.arena.devices, 130)
    grown = taken(play.arena, "arcana:new_flowers" if tended else "arcana:briars")
    assert cell_of(bud.x, bud.y) in grown
    assert round(boss.entity.hp / boss.entity.max_hp, 1) == (0.7 if tended else 0.9)


def test_the_glass_breaks_under_the_player_and_under_their_reflection():
    play = quiet(MIRRORS)
    play.game.player.x -= 100
    (column, row), columns = cell_of(*play.game.player.position), [x for x, _ in hall_at(play.game, play.arena.origin)]
    assert {(column, row), (min(columns) + max(columns) - column, row)} <= taken(hasten(play).arena)


def test_the_shadow_slips_every_embrace_until_it_is_spent():
    play = BossFight(MIRRORS)
    shadow, play.run.hero.guarded_for = play.boss, 10**6
    for _ in range(420):
        play.game.player.position = shadow.entity.x + 4, shadow.entity.y
        assert play.step().boss


def test_a_forgotten_skill_cannot_be_used_until_it_is_fetched():
    play = hasten(quiet(THRONE))
    kept = play.arena.devices[0]
    kept.skill = slotted(play.game)[0].id
    assert play.tap(Button.SKILL_1).run.hero.mode == "free"
    assert {tile[2] for tile in hasten(play).game.state(WorldState).changed} == {"pit"}
    play.game.player.position = kept.x, kept.y
    assert (play.step().tap(Button.SKILL_1).run.hero.skill, play.game.state(WorldState).changed) == (kept.skill, [])


def test_the_floor_never_runs_out_nor_drops_the_player_nor_strands_a_skill():
    play = quiet(THRONE, 3)
    player = play.game.player
    player.position = tile_middle(*next(iter(hall_at(play.game, play.arena.origin))))
    for _ in range(14):
        hasten(play)
        player.hp = player.hp and player.max_hp
    grid = current_grid(play.game)
    left = [cell for cell in hall_at(play.game, play.arena.origin) if grid.fits(*tile_middle(*cell), 5)]
    assert (player.hp, LEAST_FLOOR <= len(left) < 60, bool(play.arena.devices)) == (player.max_hp, True, True)
    assert all(grid.walk_between(player.position, (one.x, one.y)) for one in play.arena.devices)


def test_flames_spread_while_someone_waits_and_go_when_they_reach_the_stair():
    play = hasten(quiet(FIRE))
    before, baker = len(taken(play.arena)), play.arena.devices[0]
    assert (len(taken(hasten(play).arena)) > before, dealt(play)) == (True, 10)
    play.game.player.position = baker.x, baker.y
    play.step().game.player.position = current_grid(play.game).start("exit")
    assert (play.step().arena.devices, dealt(play)) == ([], 180)


@pytest.mark.parametrize("chapter", [GATE, THRONE])
def test_a_rule_outlives_a_save_and_ends_with_its_boss(chapter):
    play = hasten(hasten(quiet(chapter, 2)))
    again = Play(snapshot=play.game.snapshot())
    for one in (play, again):
        one.step(30, Button.ATTACK, x=1)
    world = again.game.state(WorldState)
    assert (bool(world.changed), world.changed) == (True, play.game.state(WorldState).changed)
    assert again.game.player.position == play.game.player.position
    play.boss.entity.hp = 0
    play.step(12)
    assert (play.arena.patches, play.arena.devices, play.game.state(WorldState).changed) == ([], [], [])


def test_ground_and_devices_of_an_absent_mod_are_swept_away():
    play = hasten(quiet(GATE))
    play.arena.patches[0].ground, play.arena.devices[0].device = "gone:gate", "gone:lock"
    fit_to_content(play.game, play.run)
    assert (play.step().game.state(WorldState).changed, dealt(play)) == ([], 100)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_no_attack_heaps_its_discs_even_in_a_corner(chapter):
    play = quiet(chapter)
    hall = list(hall_at(play.game, play.arena.origin))
    for cell, attack in itertools.product((hall[0], hall[-1], min(hall)), play.boss.monster.attacks):
        play.game.player.position = tile_middle(*cell)
        zones = [one.zone for one in attack.pattern.threats(Situation(play.game, current_grid(play.game), *play.boss))]
        discs = [zone for zone in zones if not (zone.length or zone.inner) and zone.arc == math.tau]
        for one, other in itertools.combinations(discs, 2):
            assert math.dist((one.x, one.y), (other.x, other.y)) >= 1.7 * min(one.radius, other.radius), attack.id


def test_a_tall_boss_steps_out_from_under_the_hud():
    play = quiet(THRONE)
    north = next(iter(hall_at(play.game, play.arena.origin)))[1] * 16
    play.boss.entity.y = north + 8
    assert play.step(40).boss.entity.y - play.boss.monster.height >= north - 24


def test_a_mod_writes_a_rule_in_data_and_an_area_in_code(mods):
    code = """
        from threehearts import hookimpl
        from threehearts_arcana import Area
        class Chequers(Area):
            def cells(self, happening):
                return [cell for cell in happening.hall if sum(cell) % 2]
        @hookimpl
        def add_verbs():
            return [Chequers]
    """
    tar = {"id": "tar", "name": "Tar", "tile": "arcana:archive_inkflood", "inflicts": "arcana:slow", "grace": 0}
    cues = [
        {"on": "phase", "then": [{"type": "lay_ground", "ground": "tar", "area": "chequers"}]},
        {"on": "phase", "then": [{"type": "lay_ground", "ground": "arcana:dropped_gate", "area": "whole_floor"}]},
    ]
    arena = Arena(mods, {**DUMMY, "id": "tarred", "rule": {"cues": cues}}, grounds=[tar], code=code)
    arena.place("lab:tarred", dx=80)
    state = arena.step(100).state.run.arena
    assert ([patch.ground for patch in state.patches], arena.world.changed) == (["lab:tar"], [])
    arena.game.player.position = tile_middle(*next(under(Zone(*arena.game.player.position), taken(state), 20)))
    assert "arcana:slow" in arena.step(2).hero.statuses


def test_endless_walls_are_refused_and_a_missing_attack_is_only_warned_of(mods):
    write_mod(mods, "walled", {"grounds": [{"id": "wall", "name": "W", "type": "wall", "tile": "arcana:hatching"}]})
    write_mod(mods, "meek", {"monsters": [{"id": "meek", "extends": "arcana:foreman", "attacks": [], "phases": []}]})
    loaded = {mod.id: mod for mod in Play(None, mods, strict=False).shell.load.mods}
    assert (loaded["walled"].loaded, "shut the player in" in loaded["walled"].reason) == (False, True)
    assert (loaded["meek"].loaded, 'no attack "first_pour"' in str(loaded["meek"].problems)) == (True, True)


@pytest.mark.parametrize(
    ("chapter", "player", "outcome"),
    [*((chapter, "story", "won") for chapter in CHAPTERS), *((one, "heedless", "lost") for one in (ARCHIVE, GARDEN))],
)
@pytest.mark.long
def test_whoever_answers_the_rule_wins_and_whoever_ignores_it_loses(chapter, player, outcome):
    """The story bot has up to three tries, as it may fall to any boss. How often it does is for `bench/bosses.py`."""
    moveset = CLASSES[CHAPTERS.index(chapter) % len(CLASSES)]
    tries = range(3 if outcome == "won" else 1)
    assert outcome in (BossFight(chapter, seed=seed, moveset=moveset).fight(PLAYERS[player](seed)) for seed in tries)
