"""Two ways between fights, and what lies behind them."""

import math
from typing import get_args

import pytest

from honesty import by_input_alone
from layout import text_problems
from road import Road, road
from support import CHAPTER, NOT_THE_KINGDOM, ROOT, Play, build, status, write_mod
from threehearts import Button
from threehearts_arcana import ArcanaState, Mind
from threehearts_arcana.kinds.ways import ARCH, Sort
from threehearts_arcana.rules.byways import centrepiece, enter_byway
from threehearts_arcana.rules.deals import deals, visit_of
from threehearts_arcana.rules.floors import is_shut_in
from threehearts_arcana.rules.forks import furnish, plan_route
from threehearts_arcana.rules.loadout import hero_stats
from threehearts_arcana.rules.monster_ai import foes_of
from threehearts_arcana.rules.offers import offered
from threehearts_arcana.rules.vows import ladder
from threehearts_arcana.rules.way_spots import PLACE_REACH, open_arches
from threehearts_arcana.state import Run
from threehearts_arcana.view.arches import sign_of
from threehearts_ui import open_menu
from threehearts_world import WorldState, hurt

CHAPTERS = [f"arcana:chapter_{number}" for number in range(1, 7)]


def test_five_fights_keep_their_order_with_a_way_between_each_two():
    play = road().afresh()
    for room in play.game.content["chapters"][CHAPTER].rooms[:4]:
        world = play.win_fight().step(40).game.state(WorldState)
        signs = [sign_of(play.game, turn) for _, turn in open_arches(play.game, play.grid, play.run)]
        assert (play.run.stage, world.doors_shut, len(set(signs))) == ("fork", True, 2)
        assert {word for sign in signs for word in sign[:2]} <= set(play.texts())
        play.through(1).go_on()
        assert (play.run.stage, world.doors_shut, world.map) == ("approach", False, "arcana:ashen_gate")
        assert play.game.player.y < room.bounds.top
        assert not is_shut_in(play.game, play.grid, room, *play.game.player.position)
    begun = [event.type for event in play.win_fight().heard("on_fight") if event.stage == "begun"]
    assert (begun, play.run.stage, len(play.heard("on_way"))) == (
        ["normal", "normal", "elite", "normal", "boss"],
        "done",
        4,
    )


def test_every_way_is_drawn_in_its_chapters_and_no_fork_offers_one_twice():
    game, met = road().afresh().game, set()
    ways = game.content["ways"]
    for chapter in map(game.content["chapters"].get, CHAPTERS):
        for _ in range(30):
            plan_route(game, run := Run(chapter.id), chapter)
            assert [len({turn.way for turn in fork}) for fork in run.route.forks] == [2, 2, 2, 2]
            drawn = [ways[turn.way] for fork in run.route.forks for turn in fork]
            assert all(way.recurs or drawn.count(way) == 1 for way in drawn)
            assert all(chapter.tier in way.chapters for way in drawn if way.chapters)
            met |= {way.id for way in drawn}
    assert (met, {way.sort for way in ways.values()}) == (set(ways), set(get_args(Sort)))


def test_each_of_twelve_or_more_events_has_its_own_place_and_two_different_outcomes():
    events = [way for way in road().game.content["ways"].values() if way.sort == "event"]
    assert len({way.sprite for way in events}) == len({way.furniture for way in events}) == len(events) >= 12
    for way in events:
        effects = {option.model_dump_json(exclude={"text", "after"}) for option in way.options}
        assert len(effects) >= 2
        assert all(option.after for option in way.options)
        assert any(
            option.price or option.wound or option.risk or option.loss or _has_ill(option) for option in way.options
        ), way.id


def _has_ill(option):
    return any(road().game.content["omens"][id].ill for id in option.omens)


@pytest.mark.parametrize("lang", ["en", pytest.param("ko", marks=pytest.mark.long)])
def test_every_way_can_be_walked_through_in_every_byway_and_its_page_can_be_read(lang):
    play, read = road(lang), set()
    for scene in CHAPTERS:
        game = play.afresh(scene).game
        chapter, world = game.content["chapters"][scene], game.state(WorldState)
        for way in (way for way in game.content["ways"].values() if chapter.tier in (way.chapters or [chapter.tier])):
            turn = furnish(game, game.random("test"), chapter, way)
            for turn.byway in chapter.byways:
                enter_byway(game, play.run, turn, game.player.position)
                grid, (x, y), start = play.grid, centrepiece(play.grid), game.player.position
                assert grid.walk_between(start, grid.start(ARCH)), (way.id, turn.byway)
                assert grid.walk_between(start, (x, y + PLACE_REACH / 2)), (way.id, turn.byway)
            if way.id not in read:
                read.add(way.id)
                world.clock = 1000
                open_menu(game, "arcana:way")
                for play.run.route.visit.telling in (None, *range(len(way.options))):
                    assert text_problems(game.draw()) == [], way.id
                game.close()


def test_a_memorys_arch_offers_the_family_that_it_showed_and_a_closed_offer_waits():
    play = road().visit("arcana:memory").walk_up()
    cards = offered(play.game)
    assert all(play.run.route.visit.turn.family in card.families for card in cards)
    play.tap(Button.PAUSE).step(2).tap()
    assert (play.game.panels, offered(play.game), len(cards)) == (["arcana:offer"], cards, 3)


def test_gold_is_what_the_sign_said_and_is_given_once():
    play = road().visit("arcana:gold")
    sign, before = sign_of(play.game, play.run.route.visit.turn), play.state.gold
    play.walk_up().walk_up()
    assert (sign.about, play.state.gold - before) == ("+150 gold", 150)


def test_a_rest_heals_once():
    play = road().visit("arcana:rest")
    play.game.player.hp = 10
    assert play.walk_up().pick(0).walk_up().game.player.hp == 10 + math.floor(play.game.player.max_hp / 2 + 0.5)
    assert play.game.panels == []


def test_the_forge_has_recipes_but_no_shop_and_its_edge_lasts_only_for_the_run():
    play = road().visit("arcana:forge")
    before = hero_stats(play.game).total_attack
    shown = play.walk_up().pick(3).texts()
    assert ("Forge" in shown, "Buy" in shown) == (True, False)
    play.tap(Button.PAUSE).walk_up().pick(0)
    assert hero_stats(play.game).total_attack > before * 1.2
    play.tap(Button.PAUSE).choose("Flee the kingdom").choose("Flee").choose("Return")
    assert hero_stats(play.game).attack_bonus == 0


def test_the_merchant_sells_each_ware_once_and_only_for_gold():
    play = road().visit("arcana:merchant")
    last = deals(play.game, *visit_of(play.game))[-1]
    play.state.gold, held = last.price - 1, play.state.bag.get(last.key, 0)
    assert play.walk_up().pick(5).state.gold == last.price - 1
    play.state.gold = 2 * last.price
    assert (play.tap().tap().state.gold, play.state.bag[last.key] - held) == (last.price, 1)
    assert last.price < last.what.price


def test_a_price_in_health_is_refused_to_one_who_would_die_of_it():
    play = road().visit("arcana:lamp_gone_out")
    play.game.player.hp = 5
    play.walk_up().pick(0)
    assert (play.game.player.hp, play.run.route.omens, "You are too hurt" in play.texts()) == (5, [], True)


@pytest.mark.parametrize(("blows", "stage"), [(2, "prize"), (3, "fork")])
def test_a_wager_pays_only_if_it_is_kept(blows, stage):
    play = road().visit("arcana:wager")
    play.state.gold = 100
    assert play.walk_up().pick(0).go_on().begin_fight().state.gold == 75
    for _ in range(blows):
        hurt(play.game, play.game.player, 1)
    assert play.win_fight().run.stage == stage
    play.stand(play.run.reward_at).tap().tap()
    assert (play.state.gold, play.run.stage) == (325 if stage == "prize" else 75, "fork")


def test_a_wager_on_time_runs_out():
    play = road().visit("arcana:wager")
    play.state.gold = 100
    play.walk_up().pick(1).go_on().begin_fight()
    assert play.run.route.pledge.ticks_left == 11 * 60 * play.run.waves_left
    play.run.route.pledge.ticks_left = 2
    assert play.step(4).run.route.pledge is None


def test_the_elite_that_the_arch_showed_joins_the_next_fight_with_its_affix():
    play = road().visit("arcana:elite")
    turn = play.run.route.visit.turn
    play.walk_up().pick(0).go_on().begin_fight().run.waves_left = 1
    elites = [foe.entity for foe in foes_of(play.step().game) if foe.monster.type == "elite"]
    assert [(one.id, play.game.component(one, Mind).affix) for one in elites] == [(turn.elite, turn.affix)]
    assert turn.affix
    play.win_fight().stand(play.run.reward_at).tap()
    assert (play.game.panels, play.run.build.offering.rich) == (["arcana:offer"], True)


def test_saving_and_quitting_rerolls_neither_the_ways_nor_a_risk_nor_an_offer():
    outcomes = set()
    for seed in range(5):
        play = road().visit("arcana:dry_well", seed=seed)
        saved, forks, seen = play.game.snapshot(), list(play.run.route.forks), set()
        for dawdle in (0, 7):
            play.reopened(saved).step(dawdle, Button.ATTACK).step(dawdle * 6).walk_up().pick(1)
            unlucky = play.reopened().run.route.visit.unlucky
            seen.add((unlucky, play.tap().state.gold))
        assert (len(seen), play.run.route.forks) == (1, forks)
        outcomes |= seen
    assert {unlucky for unlucky, _ in outcomes} == {True, False}
    saved = play.visit("arcana:memory").game.snapshot()
    assert offered(play.walk_up().game) == offered(play.reopened(saved).step(9).walk_up().game)


def test_a_mods_way_is_met_and_its_absence_strands_nobody(mods):
    """The way and the vow are those that the docs show."""
    only = [{"kind": "ways", "id": "m:toll", "set": {"sort": "rest"}}]
    only += [{"kind": "ways", "id": "arcana:rest", "set": {"weight": 0}}]
    only += [{"kind": "chapters", "id": CHAPTER, "set": {"rooms.0.ways": [["rest"]]}}]
    pages = {name: (ROOT / f"docs/{name}.md").read_text(encoding="utf-8") for name in ("ways", "vows")}
    shown = {f"data/{name}.json": page.split("```json")[1].split("```")[0] for name, page in pages.items()}
    write_mod(mods, "m", {"patches": only}, files=shown)
    play = Road(mods).afresh().win_fight()
    at_the_fork, inside = play.game.snapshot(), play.through().game.snapshot()
    play.state.gold = 50
    assert (play.walk_up().pick(0).tap().run.route.omens, ladder(play.game)[2].id) == (["m:paid_up"], "m:lead")
    without = road().reopened(at_the_fork)
    assert (without.run.stage, without.game.state(WorldState).doors_shut) == ("approach", False)
    without.reopened(inside).step().texts()
    assert without.go_on().run.stage == "approach"


def test_faults_in_ways_are_named(mods):
    room = {"id": "a", "type": "boss", "area": [2, 6, 38, 16]}
    chapters = [
        {"id": "last", "extends": CHAPTER, "rooms": [room | {"ways": [["gold"]]}]},
        {"id": "nowhere", "extends": CHAPTER, "byways": []},
        {"id": "closed", "extends": CHAPTER, "byways": ["arcana:belfry"]},
    ]
    write_mod(mods, "m", {"chapters": chapters})
    write_mod(mods, "n", {"ways": [{"id": "bare", "extends": "arcana:gold", "options": []}]})
    built = build(mods, without=NOT_THE_KINGDOM)
    said = " ".join(problem.message for id in "mn" for problem in status(built, id).problems)
    assert [words for words in ("need a place", 'Add an "<"', "1 to 6") if words not in said] == []


@pytest.mark.long
def test_the_seeker_takes_four_ways_by_input_alone_and_still_finds_the_ring():
    play = Play("arcana:chapter_4", seed=3, without=NOT_THE_KINGDOM)
    play.use_bot("arcana:seeker")
    state = play.game.state(ArcanaState)
    with by_input_alone(play):
        play.until(lambda: "arcana:promise_ring" in state.bag or play.game.outcome, 60_000)
    assert ("arcana:promise_ring" in state.bag, len(state.run.route.taken)) == (True, 4)
    assert any(event.stage == "chosen" for event in play.heard("on_way"))
