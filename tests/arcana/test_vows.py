"""The ladder of vows, a run's summary, and its seed."""

import re

import pytest

from honesty import by_input_alone
from layout import text_problems
from road import road
from support import CHAPTER, NOT_THE_KINGDOM, SPIRIT, Play
from threehearts import Button
from threehearts_arcana import ArcanaState, Mind, spawn_monster
from threehearts_arcana.bots.journey import Traveller
from threehearts_arcana.bots.tastes import Tastes
from threehearts_arcana.kinds.vows import Terms
from threehearts_arcana.rules.healing import draughts_left
from threehearts_arcana.rules.loadout import hero_stats
from threehearts_arcana.rules.monster_ai import foes_of
from threehearts_arcana.rules.new_game_plus import power
from threehearts_arcana.rules.offers import cards_shown
from threehearts_arcana.rules.outcomes import healing_in
from threehearts_arcana.rules.run_outcomes import end_run
from threehearts_arcana.rules.seeds import LETTERS, Ticket, code_of, read_code
from threehearts_arcana.rules.vows import ladder, swear
from threehearts_arcana.rules.way_spots import vow_stone
from threehearts_ui import assists, cursor_of, open_menu
from threehearts_world import WorldState, hurt


def at_the_stone(play):
    x, y = vow_stone(play.game, play.grid)
    return play.stand((x + 16, y)).tap()


def sworn(rung, scene=CHAPTER):
    play = road().afresh(scene)
    swear(play.game, rung)
    return play


def test_a_rung_takes_every_vow_below_it_and_holds_for_the_next_run():
    play = at_the_stone(road().afresh()).pick(3).tap(Button.PAUSE)
    assert play.run.route.vows == ["arcana:iron", "arcana:open_hand", "arcana:rivals"]
    play.game.go(CHAPTER)
    assert (len(play.step(2).run.route.vows), cursor_of(at_the_stone(play).game)) == (3, 3)


def test_no_vow_is_taken_or_dropped_once_a_fight_has_begun():
    play = sworn(2).win_fight().through().go_on()
    assert at_the_stone(play).game.panels == []


def test_eight_or_more_vows_each_have_their_own_burden_and_favour():
    vows = ladder(road().game)
    assert len({vow.terms.model_dump_json() for vow in vows}) == len({vow.favour for vow in vows}) == len(vows) >= 8
    assert all(vow.reward and vow.favour != Terms() for vow in vows)


def first_wave(play, room=0):
    play.run.room = room
    play.begin_fight().run.waves_left = 1
    return foes_of(play.step().game)


def first_attack(play):
    """How many blows it lays, and how long its maker then stands open."""
    play.stand(play.game.content["chapters"][CHAPTER].rooms[-1].bounds.middle)
    entity = spawn_monster(play.game, "arcana:hollow_sentry", (play.game.player.x + 24, play.game.player.y))
    mind = play.game.component(entity, Mind)
    mind.mode, play.run.hero.safe_for = "free", 1000
    blows = len(play.until(lambda: play.run.blows, 300).run.blows)
    return blows, play.until(lambda: mind.mode == "recovering", 300) and mind.started


def boss_power(play):
    return power(play.game, play.game.content["monsters"]["arcana:gatekeeper"]).hp


HARDER = {
    "iron": lambda play: spawn_monster(play.game, SPIRIT, (0, 0)).max_hp,
    "open_hand": lambda play: power(play.game, play.game.content["monsters"][SPIRIT]).damage,
    "rivals": lambda play: sum(bool(foe.mind.affix) for foe in first_wave(play, 2)),
    "thirst": lambda play: -draughts_left(play.game) * healing_in(play.game, 0.5),
    "crowds": lambda play: len(first_wave(play)),
    "vigil": lambda play: -first_attack(play)[1],
    "few_words": lambda play: -cards_shown(play.game),
    "glass": lambda play: -play.game.player.max_hp,
    "echoes": lambda play: first_attack(play)[0],
    "crown": boss_power,
}


@pytest.mark.parametrize(("rung", "name"), list(enumerate(HARDER, 1)))
def test_each_rung_is_harder_than_the_one_below_in_its_own_way(rung, name):
    assert ladder(road().game)[rung - 1].id == f"arcana:{name}"
    assert HARDER[name](sworn(rung)) > HARDER[name](sworn(rung - 1))


def test_a_vow_is_kept_only_by_clearing_a_late_enough_chapter_of_the_main_way():
    for scene, outcome, count in ((CHAPTER, "fled", 0), (CHAPTER, "cleared", 2), ("arcana:first_night", "cleared", 0)):
        end_run((play := sworn(10, scene)).game, outcome)
        assert len(play.state.ladder.kept) == count
    play = sworn(5, "arcana:chapter_3")
    mana = hero_stats(play.game).max_mana
    end_run(play.game, "cleared")
    assert "You kept 5 vows, and their favours are yours for good." in play.texts()
    play.tap().game.go(CHAPTER)
    assert (hero_stats(play.step(40).game).max_mana - mana, play.game.panels) == (20, ["arcana:offer"])
    play.run.gold = gold = play.state.gold
    end_run(play.game, "fled")
    assert play.state.gold == gold > 0


def test_the_summary_of_a_defeat_has_the_build_the_damage_by_source_and_the_time():
    play = road().afresh("arcana:chapter_2")
    game, memories = play.game, [play.game.content["skills"][id].name for id in play.state.passives]
    foe = spawn_monster(game, SPIRIT, game.player.position)
    hurt(game, foe, 7, game.player, "attack", "arcana:mourning_bell")
    hurt(game, foe, 9999, game.player, "status", "arcana:burn")
    game.state(WorldState).clock, health = 83 * 60, game.player.hp
    hurt(game, game.player, 9999, spawn_monster(game, SPIRIT, (0, 0)))
    shown = play.until(lambda: "arcana:summary" in game.panels).reopened().texts()
    names = [
        game.content[kind][id].name for kind, id in (("skills", "arcana:mourning_bell"), ("statuses", "arcana:burn"))
    ]
    after = {name: shown[shown.index(name) + 1] for name in (*names, game.content["monsters"][SPIRIT].name, "Time")}
    assert list(after.values()) == ["7", str(foe.max_hp - 7), str(health), "1:23"]
    assert (play.state.passives, len(memories) > 1, set(memories) <= set(shown)) == ([], True, True)


def test_a_best_is_the_most_rooms_and_then_the_quickest_clear_for_each_rung():
    play, told = road().afresh(), []
    for rung, rooms, seconds in ((0, 2, 50), (0, 2, 9), (0, 5, 200), (0, 5, 201), (0, 5, 130), (1, 5, 300)):
        swear(play.game, rung)
        play.run.room, play.game.state(WorldState).clock = rooms, seconds * 60
        end_run(play.game, "cleared" if rooms == 5 else "fled")
        shown = play.texts()
        label = next(text for text in shown if text in ("A new best!", "Your best"))
        told.append((label == "A new best!", shown[shown.index(label) + 1]))
        play.game.go(CHAPTER)
        play.step(2)
    assert told == [
        *((True, "2/5 won"), (False, "2/5 won"), (True, "2/5 won ▶ 3:20")),
        *((False, "3:20"), (True, "3:20 ▶ 2:10"), (True, "5:00")),
    ]


def lived_through(play, fidgets):
    """All that a run's seed decides, up to the second fight."""
    drawn = [list(play.game.state(WorldState).stamps[:4]), list(play.run.route.forks), list(play.run.route.vows)]
    for _ in range(2):
        play.begin_fight()
        while play.run.waves_left:
            for name in ("waves", "monsters", "memories") * fidgets:  # As summons and other fights would.
                play.game.random(f"arcana:{name}").random()
            play.run.lull = 0
            drawn.append([foe.entity.id for foe in foes_of(play.step().game)])
            for foe in foes_of(play.game):
                play.game.despawn(foe.entity)
        play.win_fight().through().go_on()
    return drawn


def type_by_keys(play, code):
    for letter in code.lower():  # C also interacts, and WASD also move.
        play.step(1, Button.INTERACT * (letter == "c"), y=letter == "s", typed=letter).step()
    play.step(1, Button.INTERACT, typed="\r")


def type_by_pad(play, code):
    for letter in code.replace("-", ""):
        row, column = divmod(LETTERS.index(letter), 8)
        play.until(lambda row=row: cursor_of(play.step(1, y=1).game) // 8 == row, 9)
        play.step().until(lambda column=column: cursor_of(play.step(1, x=1).game) % 8 == column, 9).step().tap()
    play.tap()


@pytest.mark.parametrize("typist", [type_by_keys, type_by_pad])
def test_a_friend_with_another_profile_types_the_summarys_seed_and_gets_the_same_run(typist):
    play = sworn(2)
    mine = lived_through(play, 0)
    end_run(play.game, "fled")
    (code,) = filter(re.compile(r"\w{5}-\w{5}").fullmatch, play.texts())
    assert lived_through(play.afresh(seed=99), 0)[:2] != mine[:2]
    play.afresh(None, seed=99).state.runs = 41
    typist(play.tap(Button.PAUSE).choose("Enter a seed"), code)
    assert (play.step().game.scene, play.state.ladder.sworn) == (CHAPTER, [])
    assert lived_through(play, 3) == mine
    play.game.go(CHAPTER)
    assert play.step(2).run.route.forks != mine[1]


def test_a_mistyped_seed_and_one_for_a_closed_chapter_are_refused():
    play, code = road().afresh(None), code_of(Ticket(CHAPTER, 123_456, 3))
    slips = [code[:at] + letter + code[at + 1 :] for at in range(10) for letter in "7K" if letter != code[at]]
    assert (read_code(play.game, code), [one for one in slips if read_code(play.game, one)]) == (
        (CHAPTER, 123_456, 3),
        [],
    )
    for typed, words in ((slips[0], "no seed"), (code_of(Ticket("arcana:chapter_3", 1, 0)), "not open")):
        play.afresh(None).tap(Button.PAUSE).choose("Enter a seed").step(1, typed=typed + "\r").step()
        assert (play.game.scene, any(words in text for text in play.texts())) == ("hub:room", True)


@pytest.mark.parametrize("lang", ["en", pytest.param("ko", marks=pytest.mark.long)])
def test_the_pages_can_be_read_at_the_largest_text(lang):
    play = road(lang).afresh("arcana:chapter_6")
    game = play.game
    play.shell.settings.change("ui", type(assists(game)), "text_percent", 130)
    try:
        swear(game, 10)
        play.run.route.omens, game.state(WorldState).clock = ["arcana:honed", "arcana:noticed"], 1000
        assert text_problems(play.win_fight().step(40).game.draw()) == []
        play.through().run.route.dealt = dict.fromkeys(list(game.content["skills"])[:20], 123_456)
        for panel in ("way", "vows", "terms", "seed"):
            open_menu(game, f"arcana:{panel}")
            assert text_problems(play.step(1, y=-1).game.draw()) == [], panel
            game.close()
        end_run(game, "cleared")
        assert text_problems(game.draw()) == []
    finally:
        play.shell.settings.change("ui", type(assists(game)), "text_percent", 100)


@pytest.mark.long
def test_a_bot_takes_its_vows_by_input_alone():
    play = Play("arcana:chapter_2", without=NOT_THE_KINGDOM)
    play.driver, run = Traveller(0, tastes=Tastes(vows=("arcana:thirst",))).answer, play.game.state(ArcanaState).run
    with by_input_alone(play):
        play.until(lambda: run.stage == "fight")
    assert len(run.route.vows) == 4
