"""What the kingdom shows, hides, says and lets the player hear."""

import pytest

from arena import Arena
from support import CHAPTER, Play, build
from threehearts import FULL_TILT, Button, Input, Layer
from threehearts_arcana import ArcanaState, teach
from threehearts_arcana.kinds.chapters import Chapter
from threehearts_arcana.rules import bag, story_verbs
from threehearts_arcana.rules.loadout import hero_stats
from threehearts_arcana.rules.statuses import apply_status
from threehearts_hub import place_of, present
from threehearts_world import Grid, current_grid, hurt, tile_middle

CONTENT = build().content
WITH_PASSAGES = [
    chapter for chapter in CONTENT.of(Chapter).values() if CONTENT["maps"][chapter.map].has(CONTENT, "hidden_path")
]


def only_through_a_passage(grid):
    """The floor that cannot be walked to without crossing a hidden path."""
    floor = [tile_middle(x, y) for x in range(grid.width) for y in range(grid.height)]
    shut, start = Grid(CONTENT, *grid.key, False), grid.middle_of("spawn")
    for x, y in grid.places["hidden_path"]:
        shut.blocks[int(y // 16) * grid.width + int(x // 16)] = 2
    hidden = [at for at in floor if grid.next_step(*at, *start) and not shut.next_step(*at, *start)]
    return [at for at in hidden if grid.tile_at(*at).type != "hidden_path"]


@pytest.mark.parametrize("chapter", WITH_PASSAGES, ids=lambda chapter: chapter.id)
@pytest.mark.long
def test_a_hidden_room_is_wall_until_its_passage_is_entered_and_then_stays_found(chapter):
    play = Play(chapter.id)
    game, covered = play.game, current_grid(play.game)
    assert only_through_a_passage(covered) == []
    inside = only_through_a_passage(Grid(CONTENT, chapter.map, (), False))
    places = [place_of(game, resident) for resident in present(game)]
    assert [at for at in places if any(abs(at[0] - x) <= 16 and abs(at[1] - y) <= 16 for x, y in inside)] == []

    game.player.position = covered.places["hidden_path"][0]
    assert only_through_a_passage(current_grid(play.step().game)) == inside != []
    game.go(chapter.id)
    assert only_through_a_passage(current_grid(play.step(2).game)) == inside


def fall_in(play):
    hurt(play.game, play.game.player, 10_000)
    return play.until(lambda: "arcana:summary" in play.game.panels)


def test_coming_back_after_a_defeat_offers_two_memories_for_each_earlier_chapter():
    play = fall_in(Play("arcana:chapter_6").step(40))
    state = play.game.state(ArcanaState)
    assert state.passives == []
    play.tap().step(5).game.go("arcana:chapter_6")
    play.until(lambda: "arcana:offer" in play.game.panels, 100)
    play.tap(Button.PAUSE).step(5)  # Closing it loses nothing: the light stays where the chapter begins.
    play.game.player.position = state.run.reward_at
    play.step().read_on().tap()
    picks = 0
    while "arcana:offer" in play.game.panels:
        play.step(2).tap()
        picks += not play.game.panels or play.game.panels[-1] == "arcana:offer"
    assert (picks, len(set(state.passives)), state.run.room, state.run.stage) == (10, 8, 0, "approach")


@pytest.mark.parametrize("scene", [CHAPTER, "arcana:chapter_3"])
def test_no_memories_are_offered_in_the_first_chapter_or_to_one_who_has_some(scene):
    assert "arcana:offer" not in Play(scene).step(60).game.panels


@pytest.mark.parametrize(("killer", "trap"), [("arcana:ink_drain", True), ("lab:dummy", False)])
def test_a_death_by_a_trap_gets_its_advice(mods, killer, trap):
    arena = Arena(mods)
    hurt(arena.game, arena.game.player, 10_000, arena.place(killer))
    shown = "".join(arena.until(lambda: "arcana:summary" in arena.game.panels).texts())
    assert (arena.game.text("arcana.advice.trap") in shown) == trap
    assert story_verbs.LastRun.model_construct(outcome="defeated", trap=True).holds(arena.game) == trap


def test_the_pause_menu_names_the_aim_as_it_changes():
    play = Play(CHAPTER)
    assert "Aim: reach room 1 of 5" in play.step().tap(Button.PAUSE).texts()
    play.tap(Button.PAUSE).use_bot("arcana:story")
    run = play.game.state(ArcanaState).run
    for stage, label in (("fight", "Aim: win room 1 of 5"), ("reward", "Aim: take the memory")):
        play.until(lambda stage=stage: run.stage == stage)
        assert label in [entry.label for entries in play.game.hook.pause_entries(game=play.game) for entry in entries]


def sounds_of(arena, do):
    arena.shell.sounds.clear()
    do()
    return list(arena.shell.sounds)


def test_gaining_and_spending_each_have_their_own_sound(mods):
    arena = Arena(mods)
    game, recipe = arena.game, next(iter(CONTENT["recipes"].values()))
    quest, draught = next(iter(CONTENT["quests"])), CONTENT["items"]["arcana:healing_draught"]
    arena.state.gold, arena.state.bag = 10_000, dict(recipe.materials)
    acts = [
        lambda: bag.buy(game, draught),
        lambda: bag.sell(game, draught),
        lambda: bag.craft(game, recipe),
        lambda: bag.equip(game, recipe.result),
        lambda: bag.equip(game, recipe.result),
        lambda: bag.give_item(game, next(iter(recipe.materials))),
        lambda: bag.give_item(game, draught.id),
        lambda: teach(game, "arcana:dry_lightning"),
        lambda: story_verbs.GiveGold.model_construct(amount=5).run(game),
        lambda: story_verbs.Heal.model_construct().run(game),
        lambda: story_verbs.StartQuest.model_construct(quest=quest).run(game),
        lambda: story_verbs.FinishQuest.model_construct(quest=quest).run(game),
    ]
    firsts = [sounds_of(arena, act)[0] for act in acts]
    assert (len(set(firsts)), set(firsts) <= set(CONTENT["sounds"])) == (len(acts), True)


def test_each_status_sounds_once_as_it_takes_hold(mods):
    arena, heard = Arena(mods), []
    for id in CONTENT["statuses"]:
        mind = arena.mind(arena.place())
        heard += sounds_of(arena, lambda id=id, mind=mind: [apply_status(arena.game, mind, id, None) for _ in range(2)])
    assert len(set(heard)) == len(heard) == len(CONTENT["statuses"])


def test_feet_are_heard_only_while_walking(mods):
    arena = Arena(mods)
    assert sounds_of(arena, lambda: arena.step(60)) == []
    steps = sounds_of(arena, lambda: [arena.advance(Input(move_x=FULL_TILT)) for _ in range(60)])
    assert set(steps) == {"arcana:left_step", "arcana:right_step"}


def test_low_health_a_full_gauge_and_a_press_too_soon_are_both_heard_and_written(mods):
    arena = Arena(mods)
    arena.state.run.stage, arena.state.hearts = "fight", [1]
    arena.place(dx=200)
    assert "LOW" not in arena.step().texts()
    arena.game.player.hp = 10
    assert ("arcana:low_health" in sounds_of(arena, lambda: arena.step(80)), "LOW" in arena.texts()) == (True, True)
    arena.state.gauge = 100
    assert sounds_of(arena, lambda: arena.step(20)).count("arcana:gauge_full") == 1
    assert "Ultimate ready" in arena.texts()
    assert "arcana:not_ready" not in sounds_of(arena, lambda: arena.tap(Button.SKILL_2).step(40))
    assert "arcana:not_ready" in sounds_of(arena, lambda: arena.tap(Button.SKILL_2).step(12))
    assert "Not yet" in arena.texts()


def test_stats_follow_keepsakes_and_are_not_worked_out_again_for_other_things(mods):
    game = Arena(mods).game
    before = hero_stats(game)
    bag.give_item(game, "arcana:black_ink")
    assert hero_stats(game) is before
    bag.give_item(game, "arcana:first_heart")
    assert hero_stats(game).max_hp == before.max_hp + 50


def test_the_first_hint_is_written_below_the_rooms_floor():
    play = Play(CHAPTER)
    left, top, width, height = CONTENT.of(Chapter)[CHAPTER].rooms[0].bounds
    play.game.player.position = current_grid(play.game).nearest_free(left + width / 2, top + height / 2)
    frame = play.step(60).game.draw()
    (hint,) = (one for one in frame.layers[Layer.SCREEN] if getattr(one, "text", None) == "Attack")
    assert hint.y > top + height - frame.camera[1]
