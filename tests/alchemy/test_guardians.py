"""The guardians, their seals, and the last experiment."""

import random

import pytest

from alchemy.lab import Lab, ids
from threehearts import Button
from threehearts_alchemy import METRE, release
from threehearts_alchemy.cave_state import Hint
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.rules import last_experiment as still
from threehearts_alchemy.rules.expedition import follow
from threehearts_alchemy.rules.guardians import spot_of
from threehearts_alchemy.state import Flesh
from threehearts_alchemy.trial_state import Trial
from threehearts_ui import Rect
from threehearts_world import to_view

both = pytest.mark.parametrize("band", [0, 1])


def put(den, x, y):
    den.player.position = (x, y)
    follow(den.game, den.run, 1)
    return den


def enter(den, band):
    seal = den.run.seals[band]
    put(den, seal.post[0] - 12 * METRE, seal.post[1] - 6 * METRE).until(lambda: seal.uid, 30)
    return seal, den.game.entities[seal.uid]


def test_each_band_ends_in_a_seal(den):
    tops = [fork.at[1] for fork in den.run.forks]
    assert [seal.guardian for seal in den.run.seals] == ids("stoker", "glass_nautilus")
    assert tops[0] < den.run.seals[0].y < tops[1] < den.run.seals[1].y < den.run.goal[1]


@both
def test_no_spell_and_no_lone_material_harms_a_guardian_and_trying_brings_its_clue(den, band):
    _, guardian = enter(den, band)
    guards = den.game.content["cave_creatures"][guardian.id].guards
    den.player.hp = den.player.max_hp = 1000
    den.until(lambda: den.run.seals[band].met_at, 300)
    for _ in range(3):
        release(den.game, ids("explosion"), (guardian.x, guardian.y - 20), 0)
    for material in ids("oil", "acid_gas", "flame", "stone_dust"):
        den.matter.pour(guardian.x, guardian.y - 20, material, 200)
        den.step(15)
    assert guardian.hp == guardian.max_hp
    assert any(guards.clue in text for text in den.texts())


@both
def test_its_reaction_wounds_it_once_however_long_it_lasts(den, band):
    _, guardian = enter(den, band)
    guards = den.game.content["cave_creatures"][guardian.id].guards
    reaction = den.game.content["reactions"][guards.reaction]
    for _ in range(20):
        spot = spot_of(guardian, guards)
        for aside, material in ((-6, reaction.a), (6, reaction.b)):
            den.matter.pour(spot.left + spot.width / 2 + aside, spot.top + 8, material, 20)
        den.step(4)
    assert (guardian.hp, den.heard("on_damage")[0].attack) == (200, reaction.id)


@both
@pytest.mark.parametrize("aside", [-60, 40])
def test_a_seal_can_be_neither_dug_nor_fallen_through_until_its_guardian_dies(den, band, aside):
    seal = den.run.seals[band]
    x = seal.post[0] + aside * METRE
    den.matter.fill(Rect(x - 60, seal.y - 60, 120, 160), "alchemy:rock")
    den.matter.fill(Rect(x - 12, seal.y - 50, 24, 30), None)
    put(den, x, seal.y - 22)
    for _ in range(2):
        den.step(50, Button.SKILL_2, pointer=to_view(den.game, x, seal.y + 60))
    release(den.game, ids("explosion"), (x + 40, seal.y - 2), 0)
    assert all(den.matter.is_ground(x + dx, seal.y + 3) for dx in range(-16, 50, 2))
    den.matter.fill(Rect(x - 30, seal.y - 30, 60, 100), None)
    assert (den.step(30).player.y, any("Sealed" in text for text in den.texts())) == (seal.y, True)
    enter(den, band)[1].hp = 0
    assert put(den.step(2), x, seal.y).step(30).player.y > seal.y + METRE


def test_a_hint_keeps_clear_of_the_seal_under_a_guardians_floor(den):
    seal, _ = enter(den, 0)
    den.step(20).hero.hints = {"potion": Hint(0)}
    frame = den.game.draw()
    (hint,) = (one for one in frame.layers[-1] if getattr(one, "text", "") == den.game.text("alchemy.hint.potion"))
    assert 11 < hint.y - (seal.y - frame.camera[1]) < 30


@pytest.mark.long
@both
def test_the_explorer_fells_each_guardian_with_shots_at_its_helpers(den, band):
    seal, guardian = enter(den, band)
    den.use_bot("alchemy:explorer")
    den.until(lambda: seal.broken_at, 5000).step(2)
    assert [(event.old, event.new) for event in den.heard("on_phase_change")] == [(0, 1), (1, 2), (2, 3)]
    assert (guardian.hp, list(den.game.entities.values())) == (0, [den.player])


@pytest.mark.long
def test_digging_the_lode_while_the_nautilus_bathes_wounds_it_too(den):
    seal, nautilus = enter(den, 1)
    put(den, seal.post[0] - 11 * METRE, seal.post[1] - 5.4 * METRE)
    den.game.component(nautilus, Flesh).mind.dry = 8 * 60  # It is due for a bath.
    assert den.step(30).taken(nautilus) == 0
    den.step(1, Button.SKILL_2, pointer=to_view(den.game, seal.post[0] - 8 * METRE, seal.post[1] - 3 * METRE))
    assert den.step(110).taken(nautilus) == 100


@pytest.mark.long
def test_a_seal_whose_guardian_is_no_longer_one_bars_nothing(mods):
    lab = Lab(mods)
    seal = lab.run.seals[0]
    seal.guardian = "gone:guardian"
    put(lab, seal.post[0] + 15.5 * METRE, seal.y - METRE).step(30).game.draw()
    assert lab.player.y > seal.y


def test_the_notes_always_leave_one_answer_and_never_give_it(den):
    rules, seen = tuning(den.game).last_experiment, set()
    for turn in range(150):
        trial = Trial(drops=turn % 3)
        still.pose(den.game, trial, rules)
        assert [pair for pair in still.all_pairs(rules) if still.fits(pair, trial.notes)] == [trial.wanted]
        assert trial.wanted not in [note.pair for note in trial.notes]
        seen.add(tuple(trial.wanted))
    assert len(seen) == 8


def guess(den, pair):
    for id, at in still.taps_of(den.run, tuning(den.game).last_experiment):
        if id in pair:
            put(den, at[0], at[1] - 2).tap()
    return den.until(lambda: not den.run.trial.mixed, 300).run.trial


def wrong(den):
    pairs = still.reacting_pairs(den.game, tuning(den.game).last_experiment)
    return random.Random(0).choice([pair for pair in pairs if pair != den.run.trial.wanted])


def test_the_still_stays_cold_until_three_reactions_are_right(den):
    assert put(den, *den.run.goal).step(5).run.stage == "afoot"
    for drops in (1, 2, 3):
        assert guess(den, den.run.trial.wanted).drops == drops
    assert (put(den, *den.run.goal).step(2).run.stage, den.taken()) == ("bottom", 0)


@pytest.mark.long
def test_every_pair_that_the_still_may_want_is_seen_to_react_in_its_crucible(den):
    inside = still.crucible_of(den.run)
    for pair in still.reacting_pairs(den.game, tuning(den.game).last_experiment):
        den.run.trial = Trial(wanted=pair)
        den.events.clear()
        guess(den, pair)
        assert pair in [sorted((one.a, one.b)) for one in den.heard("on_reaction") if one.position[1] > inside.top]


@pytest.mark.long
def test_a_wrong_guess_is_noted_and_comes_back_and_a_second_spoils_the_drops(den):
    trial = put(den, *den.run.goal).step(2).run.trial
    guess(den, trial.wanted)
    assert (guess(den, ids("oil", "water")).verdict, trial.drops) == ("inert", 1)
    pair = wrong(den)
    assert (guess(den, pair).verdict, trial.notes[-1].pair, trial.drops) == ("miss", pair, 1)
    assert {one.id for one in den.matter.touching(Rect(den.player.x - 30, den.player.y - 40, 60, 40))} & {*pair}
    assert (guess(den, pair).verdict, trial.drops, any(note.own for note in trial.notes)) == ("spoilt", 0, False)
