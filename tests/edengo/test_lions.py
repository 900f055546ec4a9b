"""Each lion's trigger, and each lion's effect."""

import pytest

from garden import VILLAGE, Garden
from threehearts import Button
from threehearts_edengo.bots import chores
from threehearts_edengo.rules import actions, bag, bonds, caring, light, waking
from threehearts_edengo.rules.chores import building, decorating, guests, sitting, tidying
from threehearts_edengo.state import Bed, Bond, Chore, Plot
from threehearts_edengo.view import heart, wardrobe
from threehearts_story import StoryState
from threehearts_world import tile_middle


@pytest.fixture(scope="module")
def start():
    play = Garden().at_leisure().stand_at(26, 21).with_company()
    play.state.lions, play.state.lions_met, play.state.lion = {}, [], None
    play.game.state(StoryState).flags = []
    return play, play.game.snapshot().model_dump_json()


@pytest.fixture
def fresh(start):
    """The same quiet village again, without loading the game again."""
    play, stored = start

    def again():
        play.game = type(play.game)(play.build, play.shell, type(play.game.snapshot()).model_validate_json(stored))
        play.events.clear()
        return play

    return again


def flag(name):
    return lambda play: play.game.state(StoryState).flags.append(f"edengo:{name}")


def bloom(act):
    return lambda play: actions.Bloom.model_construct(region=f"edengo:act_{act}").run(play.game)


def wake(person):
    return lambda play: waking.awaken(play.game, f"edengo:{person}")


def build(site):
    return lambda play: building.finish(play.game, f"edengo:{site}")


def deed(name):
    return lambda play: bag.note_deed(play.game, name)


def soil(amount):
    return lambda play: setattr(play.state, "soil", amount)


# name: (phase, what falls just short, what wakes it)
TABLE = {
    "galbi": ("옴", [], flag("greeted_yeomyeong")),
    "byeori": ("옴", [lambda play: waking.grow_clear(play.game, "edengo:on", 0.99)], wake("on")),
    "daumi": ("옴", [wake("on")], wake("han_gieop")),
    "tumyeongi": ("옴", [wake("choe_seongchal")], wake("meari")),
    "areumi": ("옴", [], lambda play: guests.welcome(play.game, "edengo:saebom")),
    "ttokttogi": ("옴", [wake("han_gieop"), wake("i_gisul")], wake("bak_yeongu")),
    "raiteu": ("옴", [wake("i_gisul")], deed("memory_light")),
    "seupideu": ("티", [bloom(2)], bloom(1)),
    "sallangi": ("티", [bloom(2)], bloom(3)),
    "rudi": ("티", [bloom(3)], bloom(4)),
    "kkomongi": ("티", [bloom(2)], bloom(4)),
    "kapeu": ("티", [bloom(1)], bloom(2)),
    "rati": ("티", [bloom(1)], flag("playground_bloomed")),
    "wangi": ("티", [wake("han_gieop"), bloom(2)], bloom(5)),
    "meotjaengi": ("티", [wake("o_pyohyeon"), bloom(3)], flag("alley_decorated")),
    "ppyojogi": ("타", [], deed("tidy")),
    "gureumi": ("타", [build("guest_shelter")], build("village_shelter")),
    "pani": ("타", [wake("jeong_jilseo"), *[deed("build")] * 6], deed("build")),
    "darani": ("타", [build("village_shelter")], build("guest_shelter")),
    "hasomi": ("타", [deed("tidy")] * 2, deed("tidy")),
    "beoti": ("타", [wake("sin_suho")], flag("stayed_by_the_fallen")),
    "kareungi": ("음", [soil(99)], soil(100)),
    "bosongi": ("음", [wake("kim_dolbom"), soil(299)], soil(300)),
    "dochi": ("음", [soil(599)], soil(600)),
    "cheolsu": ("음", [soil(999)], soil(1000)),
    "ajeossi": ("음", [soil(1499)], soil(1500)),
    "kara": ("음", [wake("oneul"), soil(2199)], soil(2200)),
}


@pytest.mark.parametrize("name", TABLE)
def test_a_lion_wakes_on_its_trigger_alone_and_once(fresh, name):
    play, id, (phase, short_of_it, trigger) = fresh(), f"edengo:{name}", TABLE[name]
    play.state.plots |= {f"edengo:act_{act}": Plot() for act in range(2, 7)}
    for almost in short_of_it:
        almost(play)
    assert id not in play.step(16).state.lions
    trigger(play)
    assert (play.step(46).woken("lion").count(id), id in play.state.lions_met) == (1, True)
    assert play.game.content["lions"][id].phase == phase


def test_meeting_gives_a_silhouette_and_no_more(fresh):
    play = fresh().stand_at(44, 7).step(16)
    assert (play.state.lions_met, play.state.lions) == (["edengo:byeori"], {})
    play.tap(Button.HEART).step(1, x=-1).step()
    cards = [item for item in play.game.draw().layers[-1] if getattr(item, "animation", "") == "grown"]
    assert [(card.id, card.flash) for card in cards] == [("edengo:lion_byeori", True)]


def test_the_lion_beside_one_who_joins_is_met_and_sleeps_on(fresh):
    play = fresh()
    waking.join(play.game, "edengo:deulkkot")
    assert (play.step(16).state.lions_met, play.state.lions) == (["edengo:rati"], {})


def sprites(play, id):
    return sum(getattr(item, "id", "") == f"edengo:{id}" for layer in play.game.draw().layers for item in layer)


def lions_on_the_map(play):
    return sprites(play.stand_at(26, 12), "ui_paw")


def stars(play):
    play.state.days = 0.8
    return sprites(play, "sparkle")


def dim_people_pointed_at(play):
    reached = 0
    for column in range(30, 60, 4):
        reached += sum(
            glow.radius == 70 and glow.color[2] > glow.color[0] for glow in play.stand_at(column, 20).game.draw().lights
        )
    return reached


def steps_told(play):
    play.state.plots["edengo:act_2"] = Plot()  # So that the aim is the east gate.
    return sum(any(text.endswith("steps") for text in play.stand_at(column, 20).texts()) for column in range(2, 50, 6))


def grown(play, ticks):
    bed = play.state.plots[VILLAGE].beds["22,24"] = Bed(wet=True)
    play.step(ticks)
    return bed


def reach_of_light(company):
    def measure(play):
        play.with_company(*company)
        x, y = tile_middle(22, 24)
        for far in range(50, 300, 10):
            bed = play.state.plots[VILLAGE].beds["22,24"] = Bed(wet=True)
            for entity in play.game.entities.values():
                entity.position = x + far, y
            light.give_light(play.game, 10, x + far, y)
            if not bed.growth:
                return far

    return measure


def points(care):
    def measure(play):
        play.with_company("pum")
        caring.care_for(play.game, "edengo:pum", care)
        return play.state.companions["edengo:pum"].points

    return measure


def mam_together(play):
    light.give_light(play.with_company("pum").game, 1, *play.game.player.position, mam=20)
    return play.state.mam


def rested(play):
    sitting.begin_rest(play.game, "edengo:village_shelter", 0, 0)
    return play.until(lambda: not play.state.chore).state


def left_to_rise(play):
    play.state.sites["edengo:swing"] = 0.0
    return play.step(30).state.sites["edengo:swing"]


def welcomed(play):
    guests.welcome(play.game, "edengo:saebom")
    return play.state


def worked_alone(play):
    light.give_light(play.game, 1000, 0, 0)
    return play.state


def soonest_talk(play):
    return -next(
        wait for wait in range(0, 3000, 20) if bonds.wants_to_talk(play.game, Bond(talked_at=play.state.clock - wait))
    )


def opened(play):
    play.state.chore = Chore("sit", "someone", 0, 0)
    return sitting.stayed(play.game, "someone")


def walked(play):
    return play.stand_at(20, 20).step(20, x=1).game.player.x


def lantern(play):
    return next(
        glow.radius
        for glow in play.game.draw().lights
        if glow.color[2] < 1 and glow[:2] == (play.game.player.x, play.game.player.y - 8)
    )


EFFECTS = {
    "galbi": lions_on_the_map,
    "byeori": stars,
    "daumi": lambda play: len(wardrobe.options(play.game, "hair")),
    "tumyeongi": dim_people_pointed_at,
    "areumi": lambda play: grown(play, 850).blossoms,
    "ttokttogi": lambda play: len(heart.hinted(play.game)),
    "raiteu": reach_of_light([]),
    "seupideu": walked,
    "sallangi": lambda play: lantern(play) * points("gift")(play),
    "rudi": lambda play: grown(play, 30).growth,
    "kkomongi": lambda play: light.sight(play.game),
    "kapeu": mam_together,
    "rati": points("play"),
    "wangi": reach_of_light(["pum", "jeomul", "dodum"]),
    "meotjaengi": lambda play: decorating.color_count(play.game),
    "ppyojogi": steps_told,
    "gureumi": lambda play: rested(play).mam,
    "pani": left_to_rise,
    "darani": lambda play: welcomed(play).keepsakes.get("edengo:saebom", 0),
    "hasomi": lambda play: tidying.armful(play.game),
    "beoti": lambda play: worked_alone(play).soil,
    "kareungi": lambda play: rested(play).soil,
    "bosongi": soonest_talk,
    "dochi": opened,
    "cheolsu": points("talk"),
    "ajeossi": lambda play: worked_alone(play).soil,
    "kara": lambda play: welcomed(play).companions["edengo:saebom"].points,
}


@pytest.mark.parametrize("name", EFFECTS)
def test_a_lion_helps_while_it_is_summoned_and_more_as_its_bond_grows(fresh, name):
    resting = fresh().with_lion(name, 10)
    resting.state.lion = None
    unhelped = EFFECTS[name](resting)
    assert unhelped < EFFECTS[name](fresh().with_lion(name, 1)) < EFFECTS[name](fresh().with_lion(name, 10))


@pytest.mark.parametrize("name", EFFECTS)
def test_no_lion_changes_the_cooperation_factor(fresh, name):
    game = fresh().with_lion(name, 10).game
    assert [light.cooperation(game, workers) for workers in range(1, 6)] == [1, 1.025, 1.025, 1.5, 1.5]


def test_the_tables_here_have_every_lion(fresh):
    names = {id.partition(":")[2] for id in fresh().game.content["lions"]}
    assert (len(names), set(TABLE), set(EFFECTS)) == (27, names, names)


def test_lions_are_called_swapped_and_put_to_rest_from_the_heart_for_nothing(fresh):
    play = fresh().with_lion("kareungi").with_lion("galbi")
    play.tap(Button.HEART).step(1, x=1).step().tap().choose("Call out")
    assert play.state.lion.name == "edengo:kareungi"
    play.tap(Button.HEART).step(1, x=1).step().tap().choose("Let it rest")
    assert (play.state.lion, play.state.mam, len(play.state.lions)) == (None, 0, 2)


def test_daumi_changes_the_look_but_never_the_first_picture(fresh):
    play = fresh().with_lion("daumi")
    play.tap(Button.HEART).step(1, y=1).step()
    for _ in range(3):
        play.step(1, x=1).step()
    play.tap().choose("Change my look").step(1, x=1).step().choose("That's me")
    assert (play.state.look.hair, play.state.first_look.hair) == ("#37344a", "#5a3a22")


def test_tidying_is_done_by_walking_at_night(fresh):
    play = fresh().with_company("jeomul")
    play.state.days = 0.7
    play.drive(lambda: chores.tidy(play.game), lambda: "edengo:ppyojogi" in play.state.lions)
    assert play.state.bag == {"edengo:starleaf": 2}
