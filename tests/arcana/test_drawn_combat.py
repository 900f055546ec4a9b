"""Blows stop at walls, monsters and impacts are drawn, the hero is in sight, and numbers merge."""

import math

import pytest

from support import CHAPTER, Play, build
from threehearts import Frame, Layer
from threehearts_arcana import Situation, Zone
from threehearts_arcana.kinds.monsters import monster_of
from threehearts_arcana.rules.attack_patterns import Bars, Circle
from threehearts_arcana.rules.monster_attacks import start_attack
from threehearts_arcana.rules.walls import stop_at_walls
from threehearts_arcana.view.telegraphs import fill_zone
from threehearts_world import TILE, avatar, current_grid, heal, hurt
from yard import Yard

SENTRY, BELL = "arcana:hollow_sentry", "arcana:bell_bearer"


def attack_with(yard, entity, pattern):
    monster = monster_of(yard.game, entity)
    situation = Situation(yard.game, current_grid(yard.game), entity, monster, yard.mind(entity))
    assert start_attack(situation, monster.attacks[0].model_copy(update={"pattern": pattern}))


def sprites(frame, id, layer=Layer.ACTORS):
    return [item for item in frame.layers[layer] if isinstance(item, Frame.Sprite) and item.id == id]


def points_of(shape):
    if isinstance(shape, Frame.Quad):
        return list(zip(shape.corners[::2], shape.corners[1::2], strict=True))
    angles = [shape.start + shape.sweep * step / 24 for step in range(25)]
    return [(shape.x + math.cos(one) * shape.outer, shape.y + math.sin(one) * shape.outer) for one in angles]


def is_deep_in_wall(grid, x, y):
    return all(grid.tile_at(x + dx, y + dy).type == "wall" for dx in (-3, 3) for dy in (-3, 3))


@pytest.mark.parametrize("pattern", [Circle(radius=300, inner=60), Bars(angle=45, width=40, count=3)])
def test_a_warning_is_not_drawn_on_walls(pattern):
    yard = Yard()
    yard.world.doors_shut = True
    attack_with(yard, yard.still(BELL), pattern)
    frame, grid = Frame(), current_grid(yard.game)
    for blow in yard.state.run.blows:
        fill_zone(frame, blow.zone, "#ffffff", 1, Layer.MARKS)
    points = [point for shape in frame.layers[Layer.MARKS] for point in points_of(shape)]
    assert len(points) > 20
    assert [point for point in points if is_deep_in_wall(grid, *point)] == []


def test_a_wall_covers_what_is_behind_it_and_nothing_else():
    yard = Yard()
    yard.world.doors_shut = True
    grid, (x, y) = current_grid(yard.game), yard.game.player.position
    zone = stop_at_walls(grid, Zone(x, y, radius=400))
    floor = [(x + dx, y + dy) for dx in range(-300, 301, 20) for dy in range(-100, 101, 20)]
    assert all(zone.touches(*at, 3) for at in floor if abs(at[0] - x) < 240 and grid.fits(*at, 5))  # Props included.
    beyond = y + grid.reach(x, y, math.pi / 2, 400) + 2 * TILE
    assert grid.fits(x, beyond, 5)
    assert Zone(x, y, radius=400).touches(x, beyond, 3)
    assert not zone.touches(x, beyond, 3)
    assert not stop_at_walls(grid, Zone(x, y, math.pi / 2, length=400, width=20)).touches(x, beyond, 3)


def test_every_ordinary_monster_has_frames_of_its_own_for_each_moment():
    content = build().content
    for monster in (one for one in content["monsters"].values() if one.type != "boss" and not one.fixture):
        sprite = content["sprites"][monster.sprite]
        wanted = {"windup": 2, "strike": 2, "hurt": 2, "death": 4} | {attack.pose: 2 for attack in monster.attacks}
        wanted |= {"hide": 2} if monster.ambush else {"mend": 2} if monster.mends else {}
        for name, least in wanted.items():
            cels = map(sprite.cel, sprite.animations[name].frames)
            drawn = {cel.pixels.tobytes() for cel in cels}
            assert len(drawn) >= least, (monster.id, name)


def test_a_monster_winds_up_strikes_flinches_and_falls():
    yard, shown = Yard(), []
    sentry = yard.place(SENTRY, 30)

    def watch(ticks):
        for _ in range(0, ticks, 6):
            shown.extend(item.animation.split("_")[0] for item in sprites(yard.step(6).game.draw(), SENTRY)[:1])

    watch(60)
    yard.strike_from(sentry, -15, heavy=True)
    watch(12)
    sentry.hp = 0
    watch(30)
    assert [name for name in dict.fromkeys(shown) if name not in ("idle", "walk")] == [
        "windup",
        "strike",
        "hurt",
        "death",
    ]
    assert sprites(yard.step(120).game.draw(), SENTRY) == []


def test_a_sprite_with_no_death_still_fades_away():
    yard = Yard()
    yard.still("arcana:ink_drain").hp = 0
    assert sprites(yard.step(4).game.draw(), "arcana:ink_drain")[0].flash
    assert sprites(yard.step(40).game.draw(), "arcana:ink_drain") == []


def test_a_blow_lands_as_drawn_pieces_inside_its_zone():
    yard = Yard()
    attack_with(yard, yard.still(BELL, 90), Circle(radius=60))
    zone = yard.state.run.blows[0].zone
    pieces = sprites(yard.step(50).game.draw(), "arcana:impact_dust", Layer.MARKS)
    assert len(pieces) > 20
    assert all(zone.touches(piece.x, piece.y, 3) for piece in pieces)


def test_no_effect_of_the_kingdom_has_a_flat_ring():
    effects = [one for id, one in build().content["effects"].items() if id.startswith("arcana:")]
    assert [one.id for one in effects if any(ring.sprite is None for ring in one.rings)] == []


@pytest.mark.parametrize(("dy", "flashes"), [(14, [True] * 4 + [False]), (-14, [])])
def test_a_hero_behind_a_large_monster_is_outlined_on_top(dy, flashes):
    yard = Yard()
    yard.still(BELL, 0, dy)
    on_top = sprites(yard.game.draw(), avatar(yard.game).sprite, Layer.EFFECTS)
    assert [item.flash for item in on_top if item.animation.startswith("idle")] == flashes


@pytest.mark.long
def test_in_a_fight_nothing_is_drawn_over_the_hero():
    play = Play(CHAPTER)
    play.use_bot("arcana:story")
    frame = play.until(lambda: play.heard("on_fight")).step(70).game.draw()
    hero = sprites(frame, avatar(play.game).sprite, Layer.EFFECTS)[-1]
    after = frame.layers[Layer.EFFECTS][frame.layers[Layer.EFFECTS].index(hero) + 1 :]
    assert all(
        item._replace(color=()) in [one._replace(color=()) for one in frame.layers[Layer.ACTORS]] for item in after
    )


def test_numbers_add_up_and_keep_off_faces():
    yard = Yard()
    game, bell = yard.game, yard.still(BELL, 0, 50)
    for amount in (5, 7, 11):
        hurt(game, bell, amount)
        yard.step(5)
    heal(game, bell, 4)
    assert [popup.text for popup in yard.world.popups] == ["23", "+4"]
    for popup in yard.world.popups:
        assert popup.y <= bell.y - monster_of(game, bell).height
        assert abs(popup.x - game.player.x) > 16 or popup.y <= game.player.y - 22
    hurt(yard.step(20).game, bell, 2)
    assert yard.world.popups[-1].text == "2"
