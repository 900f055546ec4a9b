import json
import math
import re

import pytest

from arena import DUMMY, Arena
from layout import text_problems
from support import CHAPTER, NOT_THE_KINGDOM, ROOT, Play, build, status, write_mod
from threehearts import Button, Layer, round_half_up
from threehearts_arcana import ArcanaState, moveset
from threehearts_arcana.bots.journey import Traveller
from threehearts_arcana.bots.tastes import Tastes
from threehearts_arcana.kinds.poses import pose_named
from threehearts_arcana.rules.rewards import spots
from threehearts_arcana.rules.weapons import is_of_class, weapon_classes
from threehearts_arcana.view.hero import stance_of
from threehearts_world import current_grid, tile_middle, to_view

BLADE, SPEAR, MAUL, THROWN = (f"arcana:{id}" for id in ("nameless_blade", "long_vigil", "dead_weight", "parting_gift"))
PLAIN = {BLADE: "worn_sword", SPEAR: "watch_pike", MAUL: "sextons_mallet", THROWN: "supper_knives"}
POST = {**DUMMY, "id": "post", "base_stats": {"hp": 10**6}}


class Drill(Arena):
    def hold(self, sort):
        self.step(60).state.equipped["weapons"] = f"arcana:{PLAIN[sort]}"
        return self

    def aim(self, angle=0.0):
        x, y = self.game.player.position
        return to_view(self.game, x + 80 * math.cos(angle), y - 10 + 80 * math.sin(angle))

    def strike(self, gap, ticks):
        """Attack a post that stays so far from a player who stays put. Returns the damage of each hit."""
        home, post = self.game.player.position, self.place("lab:post")
        for _ in range(ticks):
            self.game.player.position = home
            post.position = home[0] + gap + self.game.content["monsters"][post.id].radius, home[1]
            self.step(1, Button.ATTACK, pointer=self.aim())
        self.game.despawn(post)
        return self.damage_to(post)


@pytest.fixture
def drill(mods):
    return Drill(mods, POST)


def test_a_late_weapon_adds_to_its_own_hits_and_not_to_skills(drill):
    drill.state.equipped["weapons"] = "arcana:foundry_cleaver"  # 16 attack, and a quarter more weapon damage
    assert drill.strike(12, 10) == [round_half_up((4 + 26) * 1.25)]
    post = drill.step(60).place("lab:post", 60)
    drill.step(1, Button.SKILL_1, pointer=drill.aim()).step(30)
    assert drill.damage_to(post) == [round_half_up((6 + 26) * 1.8)]


@pytest.mark.long
def test_each_class_is_best_at_a_distance_or_rhythm_of_its_own(drill):
    hits = {sort: [drill.hold(sort).strike(gap, 300) for gap in (12, 50, 110)] for sort in PLAIN}
    near, middle, far = ({sort: sum(found[index]) for sort, found in hits.items()} for index in range(3))
    assert ({sort for sort in PLAIN if far[sort]}, max(middle, key=middle.get), middle[BLADE]) == ({THROWN}, SPEAR, 0)
    assert min(near[BLADE], near[MAUL]) > 1.3 * max(near[SPEAR], near[THROWN])
    assert len(hits[MAUL][0]) * 1.8 < len(hits[BLADE][0])
    *in_hand, thrown = (max(map(sum, found)) for found in hits.values())
    assert max(in_hand) < 1.25 * min(in_hand)
    assert 0.65 * min(in_hand) < thrown < min(in_hand)  # It pays for its safety.


def test_a_class_shares_no_look_sound_or_hit_stop_and_has_a_weapon_for_every_chapter(drill):
    game, classes = drill.game, weapon_classes(drill.game)
    assert [(one.id, len(one.moves), bool(one.dash_attack)) for one in classes] == [(id, 3, True) for id in PLAIN]
    for field in ("pose", "sound", "impact"):
        own = [{getattr(move, field) for move in (*one.moves, one.dash_attack)} - {None} for one in classes]
        assert all(own) and sum(map(len, own)) == len(set().union(*own)), field
    assert len({tuple(move.hit_stop for move in one.moves) for one in classes}) == len(classes)
    held = []
    for one in classes:
        weapons = [item for item in game.content["items"].values() if is_of_class(game, item, one.id)]
        assert {item.chapter for item in weapons} == set(range(7))
        held += [item.held or one.held for item in weapons]
    assert len(set(held)) == len(held)


def test_a_hit_stops_time_for_as_long_as_its_move_says(drill):
    for sort, stop in ((MAUL, 6), (THROWN, 1)):
        post = drill.hold(sort).place("lab:post", dx=30)
        drill.until(lambda post=post: drill.damage_to(post), 60, buttons=Button.ATTACK, pointer=drill.aim())
        assert drill.world.frozen == stop
        drill.game.despawn(post)


def test_an_attack_pressed_early_in_a_dash_becomes_the_dash_attack_and_leads_into_the_second_hit(drill):
    hero = drill.hold(SPEAR).hero
    drill.step(1, Button.DASH, x=-1).step(1, Button.ATTACK).until(lambda: hero.mode != "dashing", 20)
    assert (hero.mode, hero.skill, hero.move) == ("acting", SPEAR, 3)
    drill.until(lambda: hero.move != 3, 60, buttons=Button.ATTACK)
    assert (hero.move, [event.feat for event in drill.heard("on_feat")]) == (1, ["dash"])
    assert drill.step(70).step(1, Button.DASH, x=1).step(30).step(1, Button.ATTACK).hero.move == 0


def test_the_third_throw_comes_back_through_whatever_the_player_has_stepped_behind(drill):
    drill.hold(THROWN).until(lambda: any(cut.returns for cut in drill.state.run.cuts), 90, **_holding(drill))
    ahead, aside = drill.place("lab:post", dx=125), drill.place("lab:post", dx=64, dy=40)
    drill.game.player.y += 80
    drill.until(lambda: not drill.state.run.cuts, 120)
    assert (len(drill.damage_to(ahead)), len(drill.damage_to(aside))) == (2, 1)


def _holding(drill):
    return {"buttons": Button.ATTACK, "pointer": drill.aim()}


def test_keys_alone_aim_a_throw_as_far_as_it_flies(drill):
    post = drill.hold(THROWN).place("lab:post", dx=-120, dy=30)
    assert drill.tap(Button.ATTACK).step(30).damage_to(post)


def test_every_swing_the_cast_and_the_dash_show_four_to_six_different_drawings_in_each_facing(drill):
    game, shown = drill.game, {}
    figure, home = game.content["sprites"]["world:wanderer"], game.player.position
    for sort in PLAIN:
        drill.hold(sort).game.player.position = home
        for button, ticks in ((Button.ATTACK, 125), (0, 40), (Button.DASH, 1), (Button.ATTACK, 50), (0, 40)):
            for _ in range(ticks):
                stance = stance_of(game, drill.step(1, button).hero)
                shown.setdefault(stance.animation, set()).add(stance.time)
    for _ in range(30):
        stance = stance_of(game, drill.step(1, Button.SKILL_1).hero)
        shown.setdefault(stance.animation, set()).add(stance.time)
    del shown[None]
    assert len(shown) == 4 * 4 + 2
    for name, times in shown.items():
        pose = pose_named(game, name)
        assert 4 <= len(times) == len(pose.windup) + len(pose.release) <= 6, name
        for facing in ("down", "up", "side"):
            frames = figure.animations[f"{name}_{facing}"].frames
            assert len(frames) == len(times)
            assert len({figure.cel(index).pixels.tobytes() for index in frames}) >= 4, (name, facing)


def test_a_mods_weapon_is_a_sword_unless_it_names_a_class_and_is_drawn_as_its_class_is(mods):
    weapon = {"name": "Stick", "category": "weapons"}
    arena = Arena(mods, items=[{**weapon, "id": "stick"}, {**weapon, "id": "pole", "moveset": SPEAR}])
    for id, sort, sprite in (
        ("stick", BLADE, "held_blade"),
        ("pole", SPEAR, "held_spear"),
        ("gone", BLADE, "held_blade"),
    ):
        arena.state.equipped["weapons"] = f"lab:{id}"
        drawn = {getattr(item, "id", None) for item in arena.step().game.draw().layers[Layer.ACTORS]}
        assert (moveset(arena.game).id, f"arcana:{sprite}" in drawn) == (sort, True)


def test_a_moveset_must_be_a_basic_skill_on_a_weapon(mods):
    write_mod(mods, "a", {"items": [{"id": "x", "name": "X", "category": "weapons", "moveset": "arcana:shadow_step"}]})
    write_mod(mods, "b", {"items": [{"id": "x", "name": "X", "category": "armors", "moveset": SPEAR}]})
    built = build(mods, without=NOT_THE_KINGDOM)
    assert 'Name a skill of type "basic"' in status(built, "a").problems[0].message
    assert 'only "weapons" have one' in status(built, "b").problems[0].message


def through_the_door(*mods, **options):
    play = Play(None, *mods, without=NOT_THE_KINGDOM, **options)
    play.game.go(CHAPTER)
    return play.step(2)


def can_reach_the_first_fight(play):
    return current_grid(play.game).walk_between(play.game.player.position, tile_middle(20, 115)) is not None


@pytest.mark.parametrize("sort", [THROWN, *(pytest.param(id, marks=pytest.mark.long) for id in (BLADE, SPEAR, MAUL))])
def test_a_bot_takes_its_class_from_a_rack_and_swings_it_before_it_meets_a_foe(sort):
    play = through_the_door()
    assert not can_reach_the_first_fight(play)
    play.driver = Traveller(0, tastes=Tastes(sort)).answer
    play.until(lambda: play.heard("on_fight"), 4000)
    state = play.game.state(ArcanaState)
    assert (moveset(play.game).id, state.run.hero.skill, list(state.bag)) == (sort, sort, [f"arcana:{PLAIN[sort]}"])


def test_the_barricade_is_only_for_a_newcomer_and_goes_with_its_record(mods):
    play = through_the_door()
    write_mod(mods, "m", {"patches": [{"kind": "yards", "id": "arcana:forecourt", "delete": True}]})
    assert can_reach_the_first_fight(Play(None, mods, without=NOT_THE_KINGDOM, snapshot=play.game.snapshot()))
    play.game.jump(CHAPTER)
    assert can_reach_the_first_fight(play.step(2))
    play.tap(Button.ATTACK).game.go(CHAPTER)
    assert can_reach_the_first_fight(play.step(2))


@pytest.mark.parametrize("lang", ["en", pytest.param("ko", marks=pytest.mark.long)])
def test_a_rack_tells_of_its_class_and_hands_over_the_best_weapon_of_it(lang):
    play = through_the_door(lang=lang).step(240)
    game, yard = play.game, play.game.content["yards"]["arcana:forecourt"]
    play.give("arcana:slag_maul")
    for rack, sort in zip(yard.racks, PLAIN, strict=True):
        game.player.position = at = tile_middle(*rack.at)
        others = [spot for spot in spots(game, current_grid(game), game.state(ArcanaState).run) if spot[:2] != at]
        assert all(math.dist(spot[:2], at) > spot.reach for spot in others)
        assert any(game.content["skills"][sort].description in text for text in play.step(30).texts())
        assert text_problems(game.draw()) == []
        best = "arcana:slag_maul" if sort == MAUL else rack.item
        assert play.tap().game.state(ArcanaState).equipped["weapons"] == best


def test_the_weapon_the_class_and_the_rack_in_the_docs_work(mods):
    blocks = re.findall(r"```json\n(.*?)```", (ROOT / "docs/weapons.md").read_text("utf-8"), re.DOTALL)
    data = {kind: records for block in blocks for kind, records in json.loads(block).items()}
    data["items"].append({"id": "reaper", "name": "Reaper", "category": "weapons", "moveset": "scythe"})
    drill = Drill(mods, POST, **data)
    assert drill.game.content["yards"]["arcana:forecourt"].racks[-1].item == "lab:boat_hook"
    drill.state.equipped["weapons"] = "lab:reaper"
    assert (drill.strike(10, 30), drill.step(30).strike(40, 30)) == ([14], [28])
