"""The six chapters as a whole."""

import math
import statistics
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from itertools import pairwise

import pytest

from arena import Arena, striker
from honesty import by_input_alone
from support import CHAPTER, SPIRIT, Play, build
from threehearts import Button
from threehearts_arcana import ArcanaState, Monster
from threehearts_arcana.kinds.chapters import Chapter
from threehearts_arcana.rules.damage_formula import damage_of
from threehearts_arcana.rules.loadout import hero_stats
from threehearts_hub import Resident, door_position
from threehearts_story import StoryState
from threehearts_world import Grid, Map, tile_middle

CONTENT = build().content
CHAPTERS = [CONTENT.of(Chapter)[f"arcana:chapter_{number}"] for number in range(1, 7)]
MONSTERS = CONTENT.of(Monster)
FLAGS = (
    "met_liliana",
    "learned_truth",
    "forgave_liliana",
    "found_promise_ring",
    "found_memory_crystal",
    "volkan_trust",
    "elias_full_lore",
)


def journey(bot):
    play = Play(seed=0)
    play.use_bot(bot)
    with by_input_alone(play) if bot == "arcana:seeker" else nullcontext():  # It does all that the other does.
        play.until(lambda: (play.game.outcome or "").startswith("ending:"), 400_000)
    outcome, ticks = play.game.outcome, play.ticks
    warned, leads = {}, []
    for tick, event in play.events:
        if event.hook == "on_telegraph":
            warned[event.source.uid, event.attack] = tick
        elif event.hook == "on_damage" and event.target.id == "player" and event.kind == "attack":
            leads.append(tick - warned[event.source.uid, event.attack])
    return {
        "outcome": outcome,
        "minutes": ticks / 3600,
        "leads": leads,
        "faults": list(play.faults),
        "flags": play.game.state(StoryState).flags,
        "hearts": [event.subject for event in play.heard("on_awaken")],
        "dead": {event.entity.id for event in play.heard("on_death")},
        "snapshot": play.game.snapshot(),
    }


@pytest.fixture(scope="module")
def journeys(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, ProcessPoolExecutor(2) as pool:
        patch.setenv("THREEHEARTS_HOME", str(tmp_path_factory.mktemp("home")))
        return dict(zip(("story", "seeker"), pool.map(journey, ("arcana:story", "arcana:seeker")), strict=True))


@pytest.mark.parametrize(("bot", "outcome"), [("story", "ending:normal"), ("seeker", "ending:true")])
@pytest.mark.long
def test_from_a_fresh_profile_to_an_ending(journeys, bot, outcome):
    run = journeys[bot]
    assert (run["outcome"], run["faults"], run["minutes"] >= 30) == (outcome, [], True)
    assert run["hearts"] == ["arcana:first_heart", "arcana:second_heart", "arcana:third_heart"]
    assert (len(run["leads"]) > 20, min(run["leads"]) >= 0.3 * 60) == (True, True)
    assert ("arcana:avatar_of_oblivion" in run["dead"], "arcana:shadow_self" in run["dead"]) == (True, False)


@pytest.mark.long
def test_each_of_the_seven_flags_is_set_by_play_and_has_a_consequence(journeys):
    asked = "".join(
        record.model_dump_json() for kind in ("residents", "dialogues", "endings") for record in CONTENT[kind].values()
    )
    for flag in FLAGS:
        assert f"arcana:{flag}" in journeys["seeker"]["flags"]
        assert f'"type":"story:flag","name":"arcana:{flag}"' in asked


def at_the_door(run):
    play = Play(snapshot=run["snapshot"])
    play.game.player.position = door_position(play.game, "hub:kingdom")
    return play.step().tap()


@pytest.mark.long
def test_only_the_true_ending_opens_the_secret_chapter(journeys):
    name = CONTENT.of(Chapter)["arcana:first_night"].name
    assert name not in at_the_door(journeys["story"]).texts()
    assert at_the_door(journeys["seeker"]).choose(name).game.scene == "arcana:first_night"


@pytest.mark.long
def test_new_game_plus_keeps_the_gear_and_mingles_the_monsters(journeys):
    play = at_the_door(journeys["story"])
    gear = dict(play.game.state(ArcanaState).equipped)
    play.choose("New Game+").choose("Begin again").step()
    state = play.game.state(ArcanaState)
    assert (play.game.scene, state.equipped, state.hearts, state.cleared) == (CHAPTER, gear, [], [])
    play.use_bot("arcana:story")
    play.until(lambda: len(state.run.drawn) >= 4)
    assert len({MONSTERS[id].chapter for id in state.run.drawn}) > 1


def test_in_new_game_plus_blows_echo_and_monsters_are_stronger(mods):
    arena = Arena(mods, striker({"type": "circle", "radius": 400}, damage=1))
    arena.state.cycle = 1
    arena.place("lab:striker", dx=-60)
    assert len(arena.step(120).damage_to(arena.game.player)) == 2
    assert arena.place(SPIRIT).max_hp > 4 * MONSTERS[SPIRIT].base_stats.hp


@pytest.mark.parametrize("number", [2, 4, 6])
@pytest.mark.long
def test_the_masher_is_defeated(number):
    play = Play(f"arcana:chapter_{number}")
    play.use_bot("arcana:masher")
    assert play.until(lambda: play.game.outcome).game.outcome == "defeated"


def test_entering_a_later_chapter_grants_what_came_before():
    play = Play("arcana:chapter_5")
    state = play.game.state(ArcanaState)
    assert (state.hearts, len(state.cleared), len(state.passives), len(state.equipped)) == ([1, 2], 4, 8, 3)
    assert play.game.player.hp == hero_stats(play.game).max_hp > 150


def blows_of(chapter):
    """For each attack of its monsters: the monster's type, the warning, and the share of a newcomer's health."""
    stats = hero_stats(Play(chapter.id).game)
    for monster in (one for one in MONSTERS.values() if one.chapter == chapter.number and one.spawn_weight):
        strength = monster.base_stats.attack * max((one.stat_changes.attack for one in monster.phases), default=1)
        for attack in monster.attacks:
            damage = damage_of(attack.damage, strength, attack.multiplier, stats.defense)
            yield monster.type, attack.telegraph_duration, damage / stats.max_hp


def test_blows_grow_without_a_cliff_and_only_the_longest_warnings_come_near_to_killing():
    blows = [list(blows_of(chapter)) for chapter in CHAPTERS]
    usual = [statistics.mean(share for type, _, share in found if type == "normal") for found in blows]
    assert all(0.85 < later / earlier < 1.7 for earlier, later in pairwise(usual)), usual
    assert max(share for found in blows for _, warning, share in found if warning < 1.5) < 0.55


def test_the_shadow_cannot_be_killed_and_is_won_by_three_seconds_within_30(mods):
    arena = Arena(mods, {"id": "calm", "extends": "arcana:shadow_self", "decision_tree": [], "rule": None})
    shadow = arena.place("lab:calm", dx=25)
    arena.tap(Button.ATTACK).step(30)
    assert (shadow.hp == shadow.max_hp, math.dist(shadow.position, arena.game.player.position) > 40) == (True, True)
    for distance, ticks in ((30, 179), (31, 1), (30, 179)):
        arena.game.player.position = (shadow.x - distance + 0.01, shadow.y)
        assert shadow.uid in arena.step(ticks).game.entities
    assert (shadow.uid in arena.step().game.entities, arena.heard("on_death")) == (False, [])


def test_the_shadows_last_phase_leaves_openings_of_three_and_a_half_seconds():
    shadow = MONSTERS["arcana:shadow_self"]
    last = shadow.phases[-1]
    assert all(phase.attacks_survived for phase in shadow.phases[1:])
    assert min(attack.recovery for attack in shadow.attacks) * last.stat_changes.recovery >= 3.5


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.id)
def test_what_every_chapter_has(chapter):
    own = [monster for monster in MONSTERS.values() if monster.chapter == chapter.number and monster.spawn_weight]
    types, boss = [monster.type for monster in own], MONSTERS[chapter.boss]
    assert (types.count("normal") >= 3, "elite" in types, len(boss.phases) in (2, 3)) == (True, True, True)
    assert len({monster.sprite for monster in own}) == len(own)
    assert all(
        phase.unlocked_attacks and phase.stat_changes != boss.phases[0].stat_changes for phase in boss.phases[1:]
    )
    assert [room.type for room in chapter.rooms] == ["normal", "normal", "elite", "normal", "boss"]
    assert len({id for room in chapter.rooms for id in room.interiors}) >= 8
    warnings = [attack.telegraph_duration for monster in (*own, boss) for attack in monster.attacks]
    for low, high in ((0.3, 0.5), (0.6, 1), (1, 1.5), (1.5, 2.5)):
        assert any(low <= warning <= high for warning in warnings)


@pytest.mark.parametrize("chapter", CONTENT.of(Chapter).values(), ids=lambda chapter: chapter.id)
def test_every_room_chest_person_and_secret_can_be_reached(chapter):
    stamps = tuple(room.stamp(CONTENT, room.interiors[0]) for room in chapter.rooms if room.interiors)
    grid, shut = (Grid(CONTENT, chapter.map, stamps, closed) for closed in (False, True))
    start = grid.middle_of("spawn")
    wanted = [(place, 0) for name in ("chest", "exit", "boss_spawn") for place in grid.places[name]]
    wanted += [(tile_middle(*hidden.position), hidden.radius) for hidden in grid.map.hidden_items]
    for resident in CONTENT.of(Resident).values():
        if resident.map == chapter.map:
            place = tile_middle(*resident.position) if resident.position else grid.places["npc"][0]
            wanted.append((place, max(resident.reach, resident.calls_within)))
    floor = [tile_middle(x, y) for x in range(grid.width) for y in range(grid.height)]
    reached = [place for place in floor if grid.next_step(*place, *start)]
    assert [place for place, reach in wanted if min(math.dist(place, near) for near in reached) > reach] == []
    for room in chapter.rooms:  # With its doors shut, a room holds the player in.
        left, top, width, height = room.bounds
        inside = shut.nearest_free(left + width / 2, top + height / 2)
        assert (room.id, inside in reached, shut.next_step(*inside, *start)) == (room.id, True, None)


@pytest.mark.parametrize(
    ("number", "item", "position"), [(4, "promise_ring", (49, 1)), (5, "first_memory_crystal", (5, 5))]
)
def test_a_secret_lies_in_its_place_behind_a_hidden_path(number, item, position):
    grid = Grid(CONTENT, CHAPTERS[number - 1].map, (), False)
    (hidden,) = grid.map.hidden_items
    assert (hidden.item_id, hidden.position, bool(hidden.dialogue)) == (f"arcana:{item}", position, True)
    path = grid.walk_between(grid.middle_of("spawn"), tile_middle(*position))
    assert "hidden_path" in {grid.tile_at(*step).type for step in path}


def test_all_twelve_tile_types_and_300_lines_are_in_use():
    maps = [layout for id, layout in CONTENT.of(Map).items() if id.startswith("arcana:")]
    used = {layout.full_legend(CONTENT)[letter].type for layout in maps for letter in set("".join(layout.layout))}
    assert len(used) == 12
    assert sum(len(dialogue.lines) for id, dialogue in CONTENT["dialogues"].items() if id.startswith("arcana:")) >= 300


def test_every_dialogue_is_used_somewhere():
    kinds = [kind for kind in CONTENT if kind not in ("sprites", "sounds")]
    source = "".join(record.model_dump_json(exclude={"id"}) for kind in kinds for record in CONTENT[kind].values())
    assert [id for id in CONTENT["dialogues"] if f'"{id}"' not in source] == []
