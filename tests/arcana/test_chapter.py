from contextlib import nullcontext

import pytest

from honesty import by_input_alone
from support import CHAPTER, ROOT, Play, write_mod
from threehearts import Button
from threehearts_arcana import ArcanaState
from threehearts_arcana.kinds.chapters import Chapter
from threehearts_story import StoryState
from threehearts_world import Grid, WorldState, tile_middle


def story_run(*folders, seed=0, scene=CHAPTER, replayed=True):
    play = Play(scene, *folders, seed=seed)
    play.use_bot("arcana:story")
    with by_input_alone(play) if replayed else nullcontext():
        return play.until(lambda: play.game.outcome)


@pytest.mark.long
def test_the_story_bot_clears_18_of_20_seeds_and_every_blow_was_announced():
    runs = [story_run(seed=seed, replayed=seed < 4) for seed in range(20)]  # Those four take every class.
    assert sum(play.game.outcome == "cleared" for play in runs) >= 18
    assert len({play.game.digest() for play in runs}) == 20
    blows = 0
    for play in runs:
        assert play.faults == {}
        warned, statuses = {}, play.game.content["statuses"]  # A status hurts after the blow that gave it.
        for tick, event in play.events:
            if event.hook == "on_telegraph":
                warned[event.source.uid, event.attack] = tick
            elif event.hook == "on_damage" and event.target.id == "player" and event.attack not in statuses:
                assert tick - warned[event.source.uid, event.attack] >= 0.3 * 60
                blows += 1
    assert blows > 20


@pytest.mark.long
def test_from_the_hub_through_five_rooms_and_back():
    play = story_run(scene=None, seed=2)
    state, monsters = play.game.state(ArcanaState), play.game.content["monsters"]
    types = [monsters[event.entity.id].type for event in play.heard("on_death")]
    challenges = sum(event.sort == "elite" and event.stage == "chosen" for event in play.heard("on_way"))
    assert (types.count("elite"), types.count("boss"), types[-1]) == (1 + challenges, 1, "boss")
    assert (len(state.run.route.taken), sum(state.ranks.values()) >= 3) == (4, True)
    assert "normal" in types[types.index("elite") :]
    assert [(event.old, event.new) for event in play.heard("on_phase_change")] == [(0, 1), (1, 2)]
    assert (play.game.scene, state.cleared, len(state.run.opened_chests)) == ("hub:room", [CHAPTER], 1)
    assert "arcana:met_liliana" in play.game.state(StoryState).flags


def test_defeat_names_its_cause_costs_half_the_runs_gold_and_earns_a_line():
    play = Play(CHAPTER, seed=2, without=["alchemy"])
    play.use_bot("arcana:story")
    state = play.game.state(ArcanaState)
    state.gold = 1000
    play.until(lambda: state.run.room == 1 and state.run.stage == "fight")
    play.driver, gathered = None, state.run.gold
    play.until(lambda: "arcana:summary" in play.game.panels)
    killer = play.heard("on_death")[-1].killer
    assert any(play.game.content["monsters"][killer.id].name in text for text in play.texts())
    play.step(1, Button.INTERACT)
    assert (play.game.outcome, play.game.scene, play.game.player.hp) == ("defeated", "hub:room", 100)
    assert (gathered > 0, state.gold, state.passives) == (True, 1000 + gathered // 2, [])
    play.game.player.position = tile_middle(*play.game.content["residents"]["arcana:liliana"].position)
    assert play.step().tap().game.state(StoryState).current.dialogue.startswith("arcana:fell_to_")


def test_fleeing_from_the_pause_menu():
    play = Play(CHAPTER)
    play.tap(Button.PAUSE).choose("Flee the kingdom").choose("Flee").choose("Return")
    assert (play.game.scene, play.game.state(ArcanaState).last.outcome) == ("hub:room", "fled")


def test_pause_stops_the_world():
    play = Play(CHAPTER).step(5).tap(Button.PAUSE)
    before = (play.game.state(WorldState).clock, play.game.player.position)
    play.step(30, x=1)
    assert (play.game.state(WorldState).clock, play.game.player.position) == before


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.long
def test_the_shipped_mods_monster_is_fought(seed):
    play = story_run(ROOT / "mods", seed=seed)
    assert "frost_hound:hound" in [event.entity.id for event in play.heard("on_death")]


def test_a_monster_with_only_the_basic_fields_is_met_and_attacks(mods):
    attacks = [{"id": "poke", "damage": 1, "telegraph_duration": 0.4}]
    write_mod(
        mods,
        "plain",
        {"monsters": [{"id": "it", "name": "It", "spawn_weight": 1000, "base_stats": {"hp": 9}, "attacks": attacks}]},
    )
    play = Play(CHAPTER, mods)
    play.use_bot("arcana:story")
    play.until(lambda: len(play.game.entities) > 1)
    play.driver = None
    assert play.until(lambda: play.heard("on_damage"), 1500).heard("on_damage")[0].source.id == "plain:it"


@pytest.mark.long
def test_every_interior_leaves_its_room_connected():
    content = Play().game.content
    for chapter in content.of(Chapter).values():
        for room in chapter.rooms:
            left, top, width, height = room.area
            for interior in room.interiors:
                grid = Grid(content, chapter.map, (room.stamp(content, interior),), False)
                start = grid.middle_of("spawn")
                floor = [tile_middle(x, y) for x in range(left, left + width) for y in range(top, top + height)]
                cut_off = [place for place in floor if grid.fits(*place, 12) and not grid.next_step(*place, *start)]
                assert (interior, cut_off) == (interior, [])
                assert grid.next_step(*grid.middle_of("exit"), *start)


@pytest.mark.parametrize("scene", [None, CHAPTER])
@pytest.mark.long
def test_random_input_raises_no_fault(scene):
    play = Play(scene, seed=5)
    play.use_bot("random")
    for _ in range(120):
        play.step(50).game.draw()
    assert play.faults == {}
