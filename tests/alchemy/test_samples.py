import math
from dataclasses import asdict

import pytest

from alchemy.lab import Lab, ids, sample
from support import CHAPTER, Play
from threehearts import Button, ReactionEvent
from threehearts_alchemy import METRE
from threehearts_alchemy.bots.explorers import Explorer
from threehearts_alchemy.rules import survey
from threehearts_alchemy.rules.pencil_line import observe, take_sample, width_at
from threehearts_alchemy.rules.samples import keep
from threehearts_alchemy.state import AlchemyState, Belief, Line
from threehearts_world import WorldState, hurt

FIRE, LIVE_WATER, CLOUD, LIVE_ORE = ("oil", "flame"), ("water", "spark"), ("acid_gas", "stone_dust"), ("ore", "spark")


def react(play, pair, metres=6):
    x, y = play.game.player.position
    play.game.emit(ReactionEvent(*ids(*pair, "combustion_gas"), (x + metres * METRE, y), 1))
    return play.step()


def perish(lab, cause="flame"):
    hurt(lab.game, lab.player, 1000, None, "material", f"alchemy:{cause}")
    return lab.until(lambda: lab.game.paused).tap()  # Past the summary.


def offered(lab):
    return [(one.sample.a.partition(":")[2], one.sample.b.partition(":")[2]) for one in lab.state.offer]


def lay_line(lab, kind="vent", usual=(0.3, 0.05)):
    """Along the room, a metre and a half above its floor."""
    points = [(lab.x + (metre - 20) * METRE, lab.floor - 1.5 * METRE) for metre in range(41)]
    lab.run.line = Line(kind, "alchemy:upper", 12, False, points, 0, 0, *usual)
    return lab.run.line


def test_a_sample_is_oil_and_flame_to_combustion_gas_in_the_upper_mine_from_6_m(lab):
    lab.fill("oil", 6, 0, 6.25, 0.25).fill("flame", 6, -0.25, 6.25, 0).until(lab.reactions)
    assert {"Lethal reaction", "The Upper Mine, seen from 6 m"} <= set(perish(lab).texts())
    assert lab.step(1, Button.INTERACT).game.outcome == "defeated"
    assert asdict(lab.state.sample) == {
        "a": "alchemy:oil",
        "b": "alchemy:flame",
        "change": "alchemy:combustion_gas",
        "depth_band": "alchemy:upper",
        "distance": 6,
    }


def test_the_buffer_holds_45_seconds_of_what_was_on_screen(lab):
    react(react(react(lab, CLOUD), LIVE_WATER), LIVE_ORE, metres=23).step(45 * 60 - 4)
    lab.tap(Button.PAUSE).step(600).step(1, Button.PAUSE)  # A pause does not count.
    assert offered(perish(lab)) == [LIVE_WATER]


def test_up_to_three_different_reactions_are_offered_and_none_need_be_kept(lab):
    for pair in (LIVE_ORE, FIRE, CLOUD, LIVE_WATER, CLOUD[::-1]):
        react(lab, pair).step(50)
    assert offered(perish(lab)) == [FIRE, LIVE_WATER, LIVE_ORE]  # The cloud would draw the same line as the fire.
    assert [one.lethal for one in lab.state.offer] == [True, False, False]
    assert (lab.step(y=1).tap().state.sample, lab.game.scene) == (None, "hub:room")


def test_a_death_with_nothing_seen_offers_nothing(lab):
    assert any("no sample" in text for text in perish(lab).texts())
    assert (lab.tap().state.sample, lab.game.scene) == (None, "hub:room")


@pytest.mark.parametrize("how", ["giving up", "explosion"])
def test_a_self_inflicted_death_offers_one_and_never_marks_it(lab, how):
    react(react(react(lab, CLOUD), LIVE_WATER), FIRE, metres=1).player.hp = 5
    if how == "giving up":
        lab.tap(Button.PAUSE).choose("Give up").choose("Give up")
    else:
        lab.arrange("explosion").step(1, Button.ATTACK, pointer=lab.at(0, 2))
    lab.until(lambda: "alchemy:summary" in lab.game.panels).tap()
    assert (lab.heard("on_death")[0].self_inflicted, len(lab.state.offer)) == (True, 1)
    assert "Lethal reaction" not in lab.texts()


def test_a_fire_that_one_lit_is_an_experiment(lab):
    lab.fill("oil", -6, 0, 6, 1).arrange("ember").player.hp = 10
    lab.step(1, Button.ATTACK, pointer=lab.at(3, 0)).until(lambda: lab.game.paused)
    assert (lab.heard("on_death")[0].self_inflicted, lab.state.offer[0].lethal, offered(lab)[0]) == (False, True, FIRE)


def test_daon_dies_in_a_cloud_gets_a_vent_line_and_need_not_follow_it(lab):
    react(react(lab, LIVE_WATER), LIVE_ORE).fill("rock", -24, -14, 24, -3).fill("acid_gas", -24, -3, 24, 0)
    assert "Clouded" in lab.fill("stone_dust", 1, -3, 3, -2).step(30).texts()
    lab.until(lambda: lab.game.paused)
    assert (len(lab.state.offer), offered(lab)[0]) == (3, CLOUD)
    lab.read_on().set_out(bare=False).choose("Take it along")
    line = lab.run.line
    assert (line.kind, len(line.points), lab.state.sample) == ("vent", 81, None)
    lab.step(300, x=1 if line.branch == 0 else -1)
    assert (line.observations, lab.state.belief.confidence) == ([], 0)


@pytest.mark.parametrize(("pair", "kind"), [(FIRE, "vent"), (LIVE_ORE, "vein"), (LIVE_WATER, "damp")])
@pytest.mark.long
def test_a_line_is_80_m_of_a_branch_that_holds_30_percent_and_changes_no_terrain(mods, pair, kind):
    only = {{"vent": "hall", "vein": "seam", "damp": "pool"}[kind]: 1}
    apt = {"kind": "depth_bands", "id": "alchemy:upper", "set": {"themes": only, "mouths": only, "branches": {}}}
    lab = Lab(mods, apt, seed=3, holding=sample(*pair), bare=False)
    terrain, line = lab.matter.cells.copy(), lab.step(1, Button.INTERACT).run.line
    length = sum(map(math.dist, line.points, line.points[1:])) / METRE
    assert (line.kind, line.width, 78 < length < 81) == (kind, 12, True)
    assert survey.read(lab.matter, kind, line.points, 12)[0] >= 0.3
    assert (lab.matter.cells == terrain).all()
    assert lab.run.forks == Lab(mods, apt, seed=3, bare=False).run.forks
    lab.driver = bot = Explorer(0)
    lab.until(lambda: line.result or len(line.observations) > 3, 4000)
    assert (bot.branches, lab.state.belief.confidence) == ([line.branch], line.result)


def test_the_corridor_is_any_that_qualifies_and_with_none_the_sample_is_faint(mods, monkeypatch):
    lab, branches = Lab(mods, bare=False), set()
    for share in (*[0.3] * 8, 0.299):
        monkeypatch.setattr(survey, "read", lambda *_, share=share: (share, 0))
        lab.state.sample = sample(*LIVE_ORE)
        lab.game.open("alchemy:set_out")
        branches |= {lab.tap().run.line.branch} if share == 0.3 else set()
    assert branches == {0, 1}
    assert "The sample is too faint to read in these strata." in lab.tap().texts()
    assert (lab.run.line.points, lab.state.sample, lab.hero.mana, lab.player.hp) == ([], None, 120, 100)


@pytest.mark.parametrize("shut", [0, 1])
def test_a_vent_line_keeps_out_of_a_branch_that_is_plugged_even_beyond_its_end(den, monkeypatch, shut):
    monkeypatch.setattr(survey, "read", lambda *_: (0.5, 0))
    ways = [[(den.x, den.floor - METRE), (den.x + side * 20 * METRE, den.floor - METRE)] * 3 for side in (-1, 1)]
    ways[shut].append((den.x, den.floor + 5 * METRE))
    den.run.forks[0].branches, taken = ways, set()
    for _ in range(8):
        den.state.sample = sample()
        take_sample(den.game)
        taken.add(den.run.line.branch)
    assert taken == {1 - shut}


def test_a_sample_left_at_home_keeps_and_one_of_the_lower_band_draws_there(mods):
    lab = Lab(mods, seed=1, holding=sample(*LIVE_ORE, band="lower"), bare=False).choose("Leave it at home")
    assert (lab.run.line, lab.state.sample) == (None, sample(*LIVE_ORE, band="lower"))
    assert lab.set_out(bare=False).tap().run.line.points[0][1] > lab.run.band_tops[1][1]


def test_an_observation_takes_a_second_within_5_m_and_there_is_one_for_each_8_m(lab):
    lab.stand(23)
    line = lay_line(lab)  # Its stations are at -16, -8, 0, 8 and 16 m.
    lab.fill("acid_gas", -20, -6, -12, 0).fill("flame", -20, -1, -12, 0)  # Far from the player, it counts for nothing.
    assert lab.step(200).stand(0).step(55).stand(21.2).step(200).run.line.observations == []
    lab.stand(0).step(66).hero.mana = 0
    assert [(seen.station, seen.verdict) for seen in lab.step(120).run.line.observations] == [(2, 1)]
    assert lab.hero.mana == pytest.approx(120 / 60 * 12)  # A line gives no mana.
    assert "The air here is clearer than usual." in lab.texts()
    del line.points[20:]
    assert "Vent line" not in lab.stand(23).step(720).texts()  # The note does not follow the player away.


def test_two_sightings_of_gas_change_nothing_and_the_third_costs_one(lab):
    lab.fill("rock", -24, -14, 24, -4).fill("acid_gas", -24, -4, 24, 0).hero.barrier = 10_000
    line = lay_line(lab.stand(-16))
    lab.step(70).stand(-8).step(70)
    assert ([seen.verdict for seen in line.observations], lab.state.belief.confidence) == ([-1, -1], 0)
    lab.stand(0).step(70).stand(8).step(70)
    assert (len(line.observations), lab.state.belief.confidence) == (3, -1)
    assert "0 for and 3 against, so confidence moves by -1, to -1." in lab.texts()


def test_confidence_its_widths_and_the_rule_against_repeats(lab):
    def expedition(pair, agrees):
        keep(lab.game, sample(*pair))
        lab.game.open("alchemy:set_out")
        line = lab.tap().run.line
        line.usual_predicted = line.usual_opposite = 0.4
        for station, reading in enumerate([(0.5, 0.5), (0.1, 0.1), *[(0.6, 0.1) if agrees else (0.1, 0.6)] * 3]):
            observe(lab.game, line, station, *reading, 0)
        return lab.state.belief.confidence

    assert [width_at(lab.game, confidence) for confidence in range(-2, 3)] == [6, 12, 12, 12, 18]
    assert [expedition(pair, True) for pair in (FIRE, FIRE[::-1], FIRE)] == [1, 2, 2]
    assert (expedition(FIRE, False), lab.run.line.width) == (2, 18)  # The fourth in a row.
    assert [expedition(CLOUD, False) for _ in range(3)] == [-1, -2, -2]
    assert (expedition(CLOUD, True), lab.run.line.width, expedition(FIRE, True)) == (-2, 6, 1)
    assert lab.state.belief == Belief(ids("flame", "oil"), 1, 1)


def test_samples_are_explained_once_when_there_is_first_one_to_keep(den):
    den.state.learnt = []
    assert perish(den).game.panels == ["alchemy:choice"]
    assert "3. It may be wrong" in perish(react(den.read_on().set_out(), FIRE)).texts()
    assert den.tap().game.panels == ["alchemy:choice"]
    assert not any("±" in text or "m wide" in text for text in den.texts())
    den.step(y=1).tap()
    assert perish(react(den.set_out(), FIRE)).game.panels == ["alchemy:choice"]


@pytest.mark.parametrize(
    ("been", "held", "wait", "gets"),
    [(1, None, 1, True), (0, None, 1, False), (1, None, 46 * 60, False), (1, CLOUD, 1, False)],
)
def test_a_death_in_the_kingdom_soon_after_a_reaction_offers_a_sample_at_home(been, held, wait, gets):
    play = Play(CHAPTER, without=("edengo",)).step(30)
    state = play.game.state(AlchemyState)
    state.sample, state.expeditions, state.learnt = held and sample(*held), been, ["samples"]
    while play.game.paused:
        play.tap()
    react(play, LIVE_WATER, metres=3).game.state(WorldState).clock += wait
    hurt(play.game, play.game.player, 10_000)
    while play.game.scene == CHAPTER:
        play.step(8).step(1, Button.INTERACT)
    assert (play.game.panels == ["alchemy:choice"]) == gets
    if gets:
        play.step().tap()
        assert (asdict(state.sample), play.game.panels) == (asdict(sample(*LIVE_WATER, "spark")) | {"distance": 3}, [])
