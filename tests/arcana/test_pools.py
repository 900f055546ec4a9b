"""Oil and water in the kingdom's rooms."""

import math

import pytest

from arena import Arena, striker
from support import CHAPTER, Play, build, patch, status, write_mod
from threehearts import Button, Input
from threehearts_alchemy.state import AlchemyState
from threehearts_arcana import ArcanaState
from threehearts_arcana.kinds.chapters import Chapter
from threehearts_arcana.rules.puddles import puddles
from threehearts_world import Grid, current_grid, hurt, tile_middle, to_view

CONTENT = build().content
FIRE = ("alchemy:oil", "alchemy:flame", "alchemy:combustion_gas")
LIGHTNING = ("alchemy:water", "alchemy:spark", "alchemy:spark")
PRIMERS = {"oil": "arcana:fire_bowl", "water": "arcana:storm_jar"}
LEFT, ROW, LENGTH = 12, 14, 10


def beside(mods, pool, *monsters):
    """The player stands west of a primer, and a strip of the pool runs east from it."""
    legend = {"@": {"marker": f"arcana:{pool}"}, "!": {"marker": PRIMERS[pool], "solid": True}}
    layout = ["!" + "@" * LENGTH, " " + "@" * LENGTH]
    arena = Arena(
        mods, *monsters, maps=[{"id": "spill", "tileset": "arcana:ashen_gate", "legend": legend, "layout": layout}]
    )
    arena.world.stamps = [("lab:spill", LEFT, ROW)]
    arena.game.player.position = tile_middle(LEFT - 1.5, ROW)
    return arena


def use(arena, button, column=LEFT):
    x, y = tile_middle(column, ROW)
    arena.advance(Input(buttons=button.value, pointer=to_view(arena.game, x, y - 10)))
    return arena


def reactions(play):
    return {(event.a, event.b, event.change) for event in play.heard("on_reaction")}


def test_a_tipped_bowl_sends_fire_down_the_slick_and_burns_only_what_stands_in_it(mods):
    arena = beside(mods, "oil")
    near, far, dry = arena.place(dx=64), arena.place(dx=180), arena.place(dx=64, dy=-48)
    use(arena, Button.ATTACK).step(40)
    assert (near.hp < 1000, far.hp) == (True, 1000)
    arena.game.player.position = tile_middle(LEFT + 6, ROW)
    arena.step(120)
    assert ("arcana:burn" in arena.mind(far).statuses, dry.hp) == (True, 1000)
    assert (arena.damage_to(arena.game.player), arena.hero.statuses) == ([], {})

    told = [(tick, event) for tick, event in arena.events if event.hook == "on_reaction"]
    assert (reactions(arena), sum(event.count for _, event in told)) == ({FIRE}, 2 * LENGTH)
    assert len({tick for tick, _ in told}) == len(told) > 5
    assert [event.position[0] for _, event in told] == sorted(event.position[0] for _, event in told)


def test_a_struck_jar_stuns_what_stands_in_the_water_and_breaks_its_attack(mods):
    arena = beside(
        mods, "water", {**striker({"type": "circle", "radius": 400}, telegraph_duration=1.5), "type": "normal"}
    )
    arena.game.player.y += 16  # The jar would block its view.
    foe = arena.place("lab:striker", dx=150)
    arena.until(lambda: arena.state.run.blows, 200)
    use(arena, Button.ATTACK).step(60)
    assert ("arcana:stun" in arena.mind(foe).statuses, reactions(arena)) == (True, {LIGHTNING})
    assert arena.step(120).damage_to(arena.game.player) == []


@pytest.mark.parametrize(
    ("pool", "skill", "expected"),
    [
        ("oil", "wick_flare", {FIRE}),
        ("water", "dry_lightning", {LIGHTNING}),
        ("oil", "dry_lightning", set()),
        ("water", "wick_flare", set()),
        ("oil", "shard_of_recall", set()),
    ],
)
def test_a_skill_sets_off_the_pool_of_its_element(mods, pool, skill, expected):
    arena = beside(mods, pool)
    arena.state.slots, arena.game.player.position = [f"arcana:{skill}"], tile_middle(LEFT + 5, ROW)
    assert reactions(use(arena, Button.SKILL_1, LEFT + 9).step(40)) == expected


def test_a_flame_spirit_can_be_lured_into_lighting_the_oil_under_itself(mods):
    arena = beside(mods, "oil")
    arena.game.player.position = tile_middle(LEFT + 5, ROW + 3)
    spirit = arena.place("arcana:flame_spirit", dx=0, dy=-90)
    arena.until(lambda: arena.heard("on_reaction"), 300)
    assert (reactions(arena), "arcana:oil" in arena.state.learnt) == ({FIRE}, False)
    assert arena.step(30).damage_to(spirit)


def test_spent_oil_does_nothing_until_it_has_seeped_back(mods):
    arena, oil = beside(mods, "oil"), CONTENT["pools"]["arcana:oil"]
    use(arena, Button.ATTACK).step(round((oil.lasts + 2) * 60))
    first = len(arena.heard("on_reaction"))
    assert len(use(arena, Button.ATTACK).step(round(oil.returns_after * 60)).heard("on_reaction")) == first
    assert len(use(arena, Button.ATTACK).step(90).heard("on_reaction")) == 2 * first


def test_the_hint_shows_near_the_bowl_until_it_has_been_used(mods):
    arena, oil = beside(mods, "oil"), CONTENT["pools"]["arcana:oil"]
    arena.state.learnt.append("ATTACK")
    arena.place(dx=100, dy=-60)
    assert oil.primer.hint in arena.step().texts()
    use(arena, Button.ATTACK).until(lambda: arena.state.run.surges).until(lambda: not arena.state.run.surges, 1200)
    assert oil.primer.hint not in arena.texts()


def test_the_hint_reaches_a_distant_player_only_while_a_foe_stands_in_the_oil(mods):
    arena, hint = beside(mods, "oil"), CONTENT["pools"]["arcana:oil"].primer.hint
    arena.state.learnt.append("ATTACK")
    arena.game.player.position = tile_middle(LEFT + LENGTH + 2, ROW)
    foe = arena.place(dy=-60)
    assert hint not in arena.texts()
    foe.position = tile_middle(LEFT + 5, ROW)
    assert hint in arena.texts()


def test_a_save_in_the_middle_of_a_fire_goes_on_the_same(mods):
    arena = beside(mods, "oil")
    arena.place(dx=150)
    loaded = Play(None, mods, snapshot=use(arena, Button.ATTACK).step(20).game.snapshot())
    assert [foe.hp for foe in loaded.step(200).game.entities.values()] == [
        foe.hp for foe in arena.step(200).game.entities.values()
    ]
    assert loaded.heard("on_reaction")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.long
def test_the_story_bot_sets_oil_alight_in_a_normal_clear(seed):
    play = Play(CHAPTER, seed=seed)
    play.use_bot("arcana:story")
    assert play.until(lambda: play.game.outcome, 40_000).game.outcome == "cleared"
    assert (FIRE in reactions(play), "arcana:oil" in play.game.state(ArcanaState).learnt) == (True, True)
    assert any(event.attack == "arcana:oil" for event in play.heard("on_damage"))


@pytest.mark.parametrize("number", range(1, 7))
def test_each_chapter_has_both_pools_and_each_puddle_a_primer_within_reach(number):
    chapter, game, met = CONTENT.of(Chapter)[f"arcana:chapter_{number}"], Play().game, set()
    for room in chapter.rooms:
        for interior in room.interiors:
            grid = Grid(CONTENT, chapter.map, (room.stamp(CONTENT, interior),), False)
            for puddle in puddles(game, grid):
                met.add(puddle.pool.id)
                (stand,) = puddle.primers
                nearest = min((tile_middle(*cell) for cell in puddle.cells), key=lambda at: math.dist(at, stand))
                assert grid.walk_between(grid.middle_of("spawn"), nearest), interior
    assert met == {"arcana:oil", "arcana:water"}


def test_the_first_room_always_has_oil():
    for seed in range(6):
        game = Play(CHAPTER, seed=seed).game
        southmost = max(puddles(game, current_grid(game)), key=lambda puddle: puddle.middle.y)
        assert (southmost.pool.id, southmost.middle.y > CONTENT["chapters"][CHAPTER].rooms[0].bounds[1]) == (
            "arcana:oil",
            True,
        )


def test_an_unknown_element_is_refused_with_the_choices(mods):
    write_mod(mods, "tar", patch("arcana:oil", "pools", set={"element": "fier"}))
    assert "fire" in status(build(mods), "tar").reason


def test_a_fall_after_a_fire_offers_a_sample_and_the_story_bot_gets_past_the_offer(mods):
    arena = use(beside(mods, "oil"), Button.ATTACK).step(60)
    arena.game.state(AlchemyState).expeditions = 1
    hurt(arena.game, arena.game.player, 10_000)
    arena.until(lambda: "arcana:summary" in arena.game.panels).tap().step()
    assert list(arena.game.panels) == ["alchemy:choice", "alchemy:lesson"]
    assert {"Oil", "Flame"} <= set(arena.texts())
    arena.use_bot("arcana:story")
    assert arena.until(lambda: arena.game.scene == CHAPTER, 8000).game.panels == []


def test_oil_burns_the_same_without_the_depths():
    def fire(without):
        play = Play(CHAPTER, seed=1, without=without)
        play.use_bot("arcana:story")
        play.until(lambda: play.heard("on_reaction")).step(120)
        return [(tick, event) for tick, event in play.events if event.hook == "on_reaction"]

    assert fire(["alchemy"]) == fire([])
