"""Each memory does what its card says. The numbers are those of a player with 10 attack, at rank 1."""

import pytest

from ring import Ring
from support import build
from threehearts import Button
from threehearts_arcana import Skill
from threehearts_arcana.rules.ranks import figures_of, has_ranks

MEMORIES = {id.partition(":")[2]: one for id, one in build().content.of(Skill).items() if one.type == "passive"}
PROOFS = {}


def proof(function):
    PROOFS[function.__name__] = function
    return function


@pytest.fixture(scope="module")
def ring(tmp_path_factory):
    return Ring(tmp_path_factory.mktemp("mods"))


# The Hearth.


@proof
def singed_sleeve(ring):
    foe = ring.post()
    assert ring.hit(2).bears(foe) == {"burn": 4}
    assert ring.hit(9).bears(foe) == {"burn": 20}
    assert ring.step(30).dealt("burn")[-1] == 2


@proof
def last_ember(ring):
    near, far = ring.post(60), ring.post(-120)
    assert (ring.fell().bears(near), ring.dealt("last_ember", far)) == ({"burn": 5}, [])


@proof
def birthday_candles(ring):
    foe = ring.post()
    assert ring.hit(2, then=5).bears(foe) == {}
    assert ring.hit(then=40).bears(foe) == {"burn": 3}


@proof
def spilt_lamp(ring):
    assert (ring.dash().spilt(), ring.dash(-1).spilt()) == (["arcana:oil"],) * 2
    foe = ring.post(0)
    assert ring.step(40).dealt("oil") == []
    ring.post(0, 10, burn=1)
    assert ring.step(90).dealt("oil", foe)[0] == 4
    assert ring.heard("on_reaction")
    assert ring.step(260).spilt() == []


@proof
def warm_ash(ring):
    ring.game.player.hp = 50
    assert ring.fell().game.player.hp == 53
    first, second = ring.post(20), ring.post(22)
    assert (ring.step(3).bears(first), ring.bears(second)) == ({"burn": 6}, {})


@proof
def blown_coals(ring):
    few, many, cold = ring.post(-80, burn=5), ring.post(-160, burn=20), ring.post(90)
    ring.cast()
    assert [ring.dealt("blown_coals", foe) for foe in (few, many, cold)] == [[12], [48], []]
    assert ring.bears(many) == {}


@proof
def sparklers(ring):
    behind, lit = ring.post(-34), ring.post(100)
    assert ring.step(30).dealt("sparklers") == []
    ring.light(lit).step(300)
    assert (len(ring.dealt("sparklers", behind)) >= 8, "burn" in ring.bears(behind)) == (True, True)


@proof
def boiling_over(ring):
    foe, friend = ring.post(burn=9), ring.post(100, 30)
    assert ring.hit(then=10).dealt("boiling_over") == []
    ring.light(foe).hit(then=40)
    assert (len(ring.dealt("boiling_over", foe)), "burn" in ring.bears(friend)) == (8, True)


# The Rain.


@proof
def far_cut(ring):
    foes = ring.post(), ring.post(130)
    assert ring.hit(2).dealt("far_cut") == []
    assert [ring.hit(then=30).bears(foes[0]), ring.bears(foes[1])] == [{"soaked": 1}] * 2


@proof
def counting_thunder(ring):
    foes = ring.post(), ring.post(100, soaked=1), ring.post(110, 40), ring.post(140, -20)
    assert ring.hit(3, then=4).dealt("counting_thunder") == []
    ring.hit(then=10)
    assert [ring.dealt("counting_thunder", foe) for foe in foes] == [[8], [11], [8], []]


@proof
def new_boots(ring):
    assert ring.dash().spilt() == ["arcana:water"]
    foe = ring.post(-100)
    assert ring.step(14).bears(foe) == {"soaked": 1}
    ring.state.slots = ["arcana:dry_lightning"]
    assert "stun" in ring.cast(60).bears(foe)


@proof
def wool_jumper(ring):
    foes = ring.post(140), ring.post(180, 30), ring.post(-10, 30)
    assert [ring.dash().dealt("wool_jumper", foes[0]), *(ring.dealt("wool_jumper", foe) for foe in foes[1:])] == [
        [9],
        [9],
        [],
    ]


@proof
def shared_umbrella(ring):
    near, far = ring.post(-70), ring.post(-150)
    assert (ring.cast(8).hero.guarded_for > 15, ring.bears(near), ring.bears(far)) == (True, {"soaked": 1}, {})


@proof
def storm_window(ring):
    wet, dry = [ring.post(dx, soaked=1) for dx in (-200, 150)], ring.post(-60)
    ring.cast()
    assert [ring.dealt("storm_window", foe) for foe in (*wet, dry)] == [[15], [15], []]


@proof
def weathercock(ring):
    others = [ring.post(dx, 40) for dx in (20, 60, 250)]
    foes = [ring.dodge(), *others]
    assert [ring.bears(foe) for foe in foes] == [{"stun": 1}] * 3 + [{}]


@proof
def cloudburst(ring):
    near, other = ring.post(50), ring.post(-100)
    ring.step(300)
    assert (len(ring.dealt("cloudburst", near)), ring.dealt("cloudburst", other)) == (2, [])
    assert ring.bears(other) == {"soaked": 1}


# The Winter.


@proof
def frosted_pane(ring):
    foe = ring.post()
    assert (ring.hit(5).bears(foe), ring.hit().bears(foe), ring.hit().bears(foe)) == (
        {"chill": 10},
        *[{"freeze": 1}] * 2,
    )


@proof
def snowman(ring):
    ring.dash(then=120)
    first, second = ring.post(-100), ring.post(-96)
    assert (ring.step(3).bears(first), ring.bears(second)) == ({"chill": 8}, {})


@proof
def lullaby(ring):
    near, far = ring.post(-70), ring.post(-150)
    assert (ring.cast().bears(near), ring.bears(far)) == ({"chill": 5, "weakness": 1}, {})


@proof
def thorn_of_grief(ring):
    ring.place("lab:archer", 85)
    foe = ring.suffer()
    assert (ring.bears(foe), ring.state.run.blows) == ({"freeze": 1}, [])


@proof
def stubborn_heart(ring):
    assert (ring.game.player.max_hp, ring.stats.defense) == (130, 15)
    ring.clear_room().suffer()
    assert ring.game.player.hp == 130
    ring.suffer()
    assert ring.game.player.hp < 130


@proof
def first_snow(ring):
    far = ring.post(-200)
    assert (ring.bears(ring.dodge()), ring.bears(far)) == ({"freeze": 1}, {})


@proof
def icicles(ring):
    foe, other = ring.post(80, chill=11), ring.post(-80)
    ring.light(foe, "chill").step(4)
    assert (ring.dealt("icicles", foe), ring.dealt("icicles", other)) == ([14], [])


@proof
def thin_ice(ring):
    ring.post()
    frozen, friend = ring.post(-120, freeze=1), ring.post(-150)
    assert ring.hit(2).dealt("thin_ice") == []
    assert (ring.hit(then=16).bears(frozen), ring.bears(friend)) == ({"chill": 4},) * 2


@proof
def long_scarf(ring):
    ring.light(ring.post(80), "freeze").step(2).suffer()
    assert ring.game.player.hp == 100
    assert not ring.light(ring.post(120), "freeze").step(8).work.warded


# The Letters.


@proof
def keen_memory(ring):
    ring.post()
    assert [event.critical for event in ring.hit(7).heard("on_damage")] == [False] * 5 + [True, False]
    assert ring.dealt("nameless_blade")[5] == round(24 * 1.9)


@proof
def paper_cut(ring):
    foe = ring.post()
    assert (ring.hit().bears(foe), ring.critical().bears(foe)) == ({}, {"bleed": 4})


@proof
def postscript(ring):
    foe = ring.post()
    assert ring.hit(then=40).critical(then=10).dealt("postscript") == []
    foe.x += 60
    assert ring.step(30).dealt("postscript", foe) == [7]


@proof
def empty_chair(ring):
    near, far = ring.post(90), ring.post(-150)
    assert (ring.fell().bears(near), ring.bears(far), ring.hero.sure_critical) == ({"curse": 1}, {}, True)


@proof
def last_word(ring):
    idle = ring.post()
    assert (ring.hit(then=30).bears(idle), ring.hero.sure_critical) == ({}, False)
    ring.game.despawn(idle)
    foe = ring.place("lab:striker")
    assert (ring.until_blow_in(30).hit().bears(foe), ring.hero.sure_critical) == ({"bleed": 4}, True)


@proof
def broken_seal(ring):
    foe = ring.post(bleed=7)
    assert ring.hit(then=8).dealt("broken_seal") == []
    assert (ring.light(foe, "bleed").hit(then=8).dealt("broken_seal"), ring.bears(foe)) == ([16], {})


@proof
def racing_heart(ring):
    ring.post()
    behind = ring.place("lab:dummy", -40)
    start = behind.x
    assert (ring.critical(then=20).state.gauge, behind.x < start) == (2 + 2, True)


@proof
def full_stop(ring):
    foe = ring.post()
    foe.hp = 30_020
    assert (ring.hit(then=8).dealt("full_stop"), ring.hit(then=8).dealt("full_stop")) == ([], [30])


# The Dance.


@proof
def afterimage(ring):
    left, ahead = ring.post(-30), ring.post(120)
    assert ring.dash(then=8).dealt("afterimage") == []
    assert (ring.step(20).dealt("afterimage", left), ring.dealt("afterimage", ahead)) == ([20], [])


@proof
def shortcut(ring):
    passed, aside = ring.post(70), ring.post(70, 50)
    assert (ring.dash().bears(passed), ring.dealt("shortcut", aside)) == ({"slow": 1}, [])


@proof
def running_late(ring):
    ring.post(124)
    assert len(ring.dash().hit(2, then=20).dealt("running_late")) == 2
    assert len(ring.step(90).hit(then=20).dealt("running_late")) == 2


@proof
def bitter_medicine(ring):
    foe = ring.post(120, 20)
    assert ring.dash().dealt("bitter_medicine") == []
    assert (len(ring.dash(-1, then=80).dealt("bitter_medicine")), ring.bears(foe)) == (3, {"poison": 1})


@proof
def long_way_home(ring):
    ring.post(-200)
    assert ring.step(30).state.run.cuts == []
    [pebbles] = ring.step(30, x=1).state.run.cuts
    foe = ring.post(pebbles.zone.x - ring.game.player.x)
    ring.game.player.hp = 50
    assert (ring.step(2).bears(foe), ring.clear_room().game.player.hp) == ({"slow": 1}, 62)


@proof
def second_step(ring):
    assert (ring.dash(then=14).is_waiting("shadow_step"), ring.stats.attack_bonus > 0.15) == (True, True)
    assert not ring.cast(8).is_waiting("shadow_step")
    ring.step(30).post()
    ring.hero.ready_at["arcana:shadow_step"] = ring.world.time + 600
    assert (ring.hit(2).is_waiting("shadow_step"), ring.hit().is_waiting("shadow_step")) == (True, False)


@proof
def twirl(ring):
    archer, beside = ring.place("lab:archer", 200), ring.post(100, 36)
    ring.until_blow_in(0).step(20).dash(then=70)
    assert (len(ring.dealt("twirl")), bool(ring.dealt("twirl", beside)), ring.game.player.hp) == (2, True, 100)
    assert not any(blow.source == archer.uid for blow in ring.state.run.blows)


@proof
def last_waltz(ring):
    foe, pulled = ring.post(100, 36), ring.place("lab:dummy", 190)
    start = pulled.x
    assert ring.dash().dash(-1).dealt("last_waltz") == []
    assert (len(ring.dash(then=200).dealt("last_waltz", foe)) >= 12, pulled.x < start) == (True, True)


# The Bells.


@proof
def echo(ring):
    ring.post(-50)
    assert (ring.cast(25).dealt("echo"), ring.step(25).dealt("echo"), ring.stats.mana_regen) == ([], [14], 4)


@proof
def moths_at_the_lamp(ring):
    ring.cast(8)
    behind = ring.post(-120, 40)
    assert ring.step(200).dealt("moths_at_the_lamp", behind) == [4] * 3


@proof
def counting_lamps(ring):
    ring.post()
    ring.hit(2).hero.mana = 0
    assert 4 < ring.hit().hero.mana < 6


@proof
def music_box(ring):
    ring.post()
    ready_at = ring.hero.ready_at["arcana:mourning_bell"] = ring.world.time + 600
    assert (ready_at - ring.hit(3).hero.ready_at["arcana:mourning_bell"], ring.stats.max_mana) == (48, 75)


@proof
def wind_chimes(ring):
    behind = ring.post(-30)
    assert len(ring.cast(200).dealt("wind_chimes", behind)) >= 6
    assert all(cut.breaks_shots for cut in ring.cast(20).state.run.cuts if cut.orbit)


@proof
def held_breath(ring):
    ring.cast(20).dodge()
    assert (ring.is_waiting("shard_of_recall"), ring.hero.mana > 30) == (False, True)


@proof
def noon_bell(ring):
    foe = ring.post(-100)
    assert (ring.cast().cast().bears(foe), ring.cast(20).bears(foe)) == ({}, {"stun": 1})


@proof
def refrain(ring):
    ring.post(80)
    assert (ring.cast(60).dealt("shard_of_recall"), ring.dealt("refrain")) == ([29], [14])
    assert ring.hero.mana > 5


# The duos.


@proof
def bathhouse(ring):
    foe = ring.post(burn=1)
    assert ring.hit(then=8).dealt("bathhouse") == []
    assert ring.light(foe, "soaked").hit(then=70).dealt("bathhouse") == [6] * 3


@proof
def chestnuts(ring):
    burning, plain = ring.post(80, burn=10), ring.post(-80)
    ring.light(burning, "freeze").light(plain, "freeze").step(4)
    assert (ring.dealt("chestnuts"), ring.bears(burning)["burn"]) == ([20], 10)


@proof
def burnt_letters(ring):
    foe = ring.post(burn=10)
    assert ring.hit(then=8).dealt("burnt_letters") == []
    assert (ring.critical(then=10).dealt("burnt_letters"), ring.bears(foe)) == ([13], {"burn": 10})


@proof
def midsummer(ring):
    assert len(ring.dash().state.run.cuts) == 5
    foe = ring.post(-115)
    assert ring.step(3).bears(foe) == {"burn": 3}


@proof
def fire_bell(ring):
    foe = ring.post(60)
    assert (ring.cast(90).spilt(), ring.dealt("oil", foe)[0], "burn" in ring.bears(foe)) == (["arcana:oil"], 5, True)


@proof
def frozen_river(ring):
    foe, beside = ring.post(chill=1), ring.post(76)
    assert ring.hit(then=8).bears(beside) == {}
    assert ("freeze" in ring.light(foe, "soaked").hit(then=8).bears(foe), ring.bears(beside)) == (True, {"freeze": 1})


@proof
def telegram(ring):
    for dx in (24, 80, 100, 120, 140, 160):
        ring.post(dx)
    assert (ring.hit(then=8).dealt("telegram"), ring.critical(then=10).dealt("telegram")) == ([], [6] * 5)


@proof
def rain_dance(ring):
    ring.post(60, soaked=1)
    assert (ring.dash(then=16).dealt("rain_dance"), ring.is_waiting("shadow_step")) == ([26], True)
    ring.state.passives.insert(0, "arcana:new_boots")
    assert not ring.dash(-1, then=16).is_waiting("shadow_step")


@proof
def storm_peal(ring):
    foe = ring.post(60)
    assert (ring.cast().cast().spilt(), ring.is_waiting("shard_of_recall")) == ([], True)
    assert ("stun" in ring.cast(60).bears(foe), ring.is_waiting("shard_of_recall")) == (True, False)
    assert ring.hero.mana > 25


@proof
def cold_reply(ring):
    foe = ring.post(chill=6)
    assert ring.critical().bears(foe) == {"chill": 9}
    assert (ring.critical(then=8).bears(foe), ring.hero.sure_critical) == ({"freeze": 1, "bleed": 4}, True)


@proof
def borrowed_skates(ring):
    passed, aside = ring.post(70), ring.post(70, 60)
    assert (ring.dash().bears(passed), ring.bears(aside), ring.stats.move_speed) == ({"freeze": 1}, {}, 0.2)


@proof
def sleigh_bells(ring):
    foe = ring.post(120)
    assert (ring.cast(110).dealt("sleigh_bells", foe), ring.bears(foe)) == ([5] * 4, {"freeze": 1})


@proof
def dance_card(ring):
    ring.post(124)
    assert ring.dash(then=24).is_waiting("shadow_step")
    assert (ring.hit().heard("on_damage")[0].critical, ring.is_waiting("shadow_step")) == (True, False)


@proof
def paper_darts(ring):
    foe = ring.post()
    ready_at = ring.hero.ready_at["arcana:mourning_bell"] = ring.world.time + 600
    assert (ring.critical(then=40).bears(foe), ready_at - ring.hero.ready_at["arcana:mourning_bell"]) == (
        {"bleed": 2},
        36,
    )


@proof
def ankle_bells(ring):
    ring.post(0, 60)
    mana = ring.cast().hero.mana
    assert (ring.dash().dealt("ankle_bells"), ring.hero.mana > mana) == ([23], True)


@pytest.mark.parametrize("name", MEMORIES)
def test_it_does_what_its_card_says(ring, name):
    PROOFS[name](ring.anew(name))
    assert f"arcana:{name}" in ring.work.fired_at


@pytest.mark.long
@pytest.mark.parametrize("name", MEMORIES)
def test_its_proof_fails_without_it(ring, name):
    with pytest.raises((AssertionError, IndexError, ValueError)):
        PROOFS[name](ring.anew())


def test_every_memory_has_ranks_a_line_and_something_to_see(ring):
    plain = {"arcana:restore", "arcana:refresh", "arcana:hasten", "arcana:hone", "arcana:recast"}
    for name, memory in MEMORIES.items():
        shown = {technique.type for reaction in memory.triggers for technique in reaction.techniques} - plain
        assert (has_ranks(ring.game, memory), bool(memory.line), bool(shown) or name == "refrain") == (True,) * 3, name


@pytest.mark.parametrize("rank", [1, 2, 3])
def test_the_numbers_on_a_card_are_those_of_the_fight(ring, rank):
    foe = ring.anew("afterimage", "singed_sleeve", "stubborn_heart", rank=rank).post()
    ring.hit(then=20).step(1, Button.DASH, x=-1).step(30)
    happened = [*ring.dealt("afterimage"), ring.bears(foe)["burn"], ring.game.player.max_hp - 100]
    shown = [
        figures_of(ring.game, MEMORIES[id], rank, 10)[0].amount
        for id in ("afterimage", "singed_sleeve", "stubborn_heart")
    ]
    assert happened == [round(amount) for amount in shown] == [[20, 2, 30], [27, 3, 42], [35, 4, 54]][rank - 1]


def test_memories_leave_one_who_must_be_embraced_in_peace(ring):
    calm = ring.anew("cloudburst", "wind_chimes", "echo").place("lab:calm", -20)
    ring.set_off("cast").step(100)
    assert (ring.mind(calm).embraced >= 99, ring.bears(calm)) == (True, {})
