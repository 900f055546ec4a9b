"""Offers of memories, the limit of eight, and what a mod can add."""

import json
from collections import Counter
from itertools import combinations

import pytest

from arena import Arena
from ring import Ring, own
from support import ROOT, Play, build, status, write_mod
from threehearts import Button
from threehearts_arcana import ArcanaState, Skill
from threehearts_arcana.bots.memories import answer_offer
from threehearts_arcana.rules.combining import threads_of, unheld
from threehearts_arcana.rules.offers import offer_memories
from threehearts_arcana.rules.ranks import rank_of
from threehearts_arcana.view.memory_cards import thread_name
from threehearts_ui import open_menu

CONTENT = build().content
MEMORIES = {id: one for id, one in CONTENT.of(Skill).items() if one.type == "passive"}
EIGHT = ("singed_sleeve", "last_ember", "far_cut", "new_boots", "snowman", "postscript", "afterimage", "echo")


@pytest.fixture(scope="module")
def ring(tmp_path_factory):
    return Ring(tmp_path_factory.mktemp("mods"))


def offer(ring, *cards, **terms):
    offer_memories(ring.game, **terms)
    ring.state.run.offer = [own(card) for card in cards] or ring.state.run.offer
    open_menu(ring.game, "arcana:offer")
    return ring.step()


def seen(ring, times=60, **terms):
    cards = Counter()
    for _ in range(times):
        offer_memories(ring.game, **terms)
        cards.update(ring.state.run.offer)
    return cards


def test_six_families_of_eight_or_more_and_a_duo_for_each_pair():
    sizes = Counter(one.family for one in MEMORIES.values() if not one.is_duo)
    assert (sizes.keys() == CONTENT["families"].keys(), len(sizes), min(sizes.values())) == (True, 6, 8)
    duos = sorted(tuple(sorted(one.families)) for one in MEMORIES.values() if one.is_duo)
    assert duos == list(combinations(sorted(sizes), 2))
    assert len({(one.family, one.rarity) for one in MEMORIES.values() if not one.is_duo}) == 6 * 3


def test_what_a_memory_needs_its_own_families_give_and_every_thread_has_a_name(ring):
    for memory in MEMORIES.values():
        kin = [threads_of(ring.game, one) for one in MEMORIES.values() if one.family in memory.families]
        threads = threads_of(ring.game, memory)
        assert threads.needs <= threads.gives.union(*(one.gives for one in kin if not one.needs)), memory.id
        assert not any(thread_name(ring.game, thread).startswith("arcana.") for thread in threads.gives)


def test_nothing_is_offered_that_would_be_idle_and_a_duo_needs_both_families(ring):
    assert not {"arcana:blown_coals", "arcana:midsummer"} & seen(ring.anew("afterimage"), family="arcana:hearth").keys()
    cards = seen(ring.anew("afterimage", "singed_sleeve"), family="arcana:hearth")
    assert {"arcana:blown_coals", "arcana:midsummer", "arcana:singed_sleeve"} <= cards.keys()
    assert all("arcana:hearth" in MEMORIES[id].families for id in cards if id in MEMORIES)
    assert [id for id in cards if id in MEMORIES and MEMORIES[id].is_duo] == ["arcana:midsummer"]


def test_a_rare_memory_comes_less_often_and_more_often_in_a_rich_offer(ring):
    plain, rich = (seen(ring.anew(), 150, family="arcana:dance", rich=rich) for rich in (False, True))
    assert plain["arcana:shortcut"] > 1.5 * plain["arcana:last_waltz"]
    assert rich["arcana:last_waltz"] > 1.5 * plain["arcana:last_waltz"]
    assert rank_of(offer(ring, "twirl", rich=True).tap().game, "arcana:twirl") == 2


def test_a_card_names_what_it_combines_with_and_the_duo_that_it_opens(ring):
    texts = offer(ring.anew("singed_sleeve"), "blown_coals", "afterimage", "singed_sleeve").texts()
    assert {"A Singed Sleeve · Burn", "Opens a duo: Over the Midsummer Fire", "Burn stacks: 2 ▶ 3"} <= set(texts)


def test_a_held_memory_deepens_twice_and_is_then_no_longer_offered(ring):
    ring.anew("afterimage")
    assert [rank_of(offer(ring, deepens=True).tap().game, "arcana:afterimage") for _ in range(2)] == [2, 3]
    assert (ring.state.passives, offer_memories(ring.game, deepens=True)) == (["arcana:afterimage"], False)


def test_a_ninth_replaces_the_one_that_the_player_picks_and_takes_its_rank(ring):
    ring.anew(*EIGHT).state.ranks["arcana:far_cut"] = 3
    offer(ring, "twirl").tap().tap(Button.PAUSE)
    assert (ring.game.panels, len(ring.state.passives)) == (["arcana:offer"], 8)
    ring.tap().choose("A Long Goodbye")
    assert ring.state.passives == [own(id.replace("far_cut", "twirl")) for id in EIGHT]
    assert (rank_of(ring.game, "arcana:twirl"), ring.game.panels) == (3, [])


def test_a_full_build_is_always_offered_something_to_deepen(ring):
    ring.anew(*EIGHT)
    for _ in range(40):
        assert seen(ring, 1, family="arcana:bells").keys() & set(ring.state.passives)


def test_a_redraw_costs_more_each_time_and_brings_other_cards_of_the_family(ring):
    ring.anew().state.gold = 70
    first = set(offer(ring, family="arcana:dance").state.run.offer)
    second = set(ring.choose("Redraw").state.run.offer)
    assert (first & second, ring.state.gold) == (set(), 50)
    assert {MEMORIES[id].family for id in second if id in MEMORIES} == {"arcana:dance"}
    last = ring.tap().state.run.offer
    assert (ring.tap().state.run.offer, ring.state.gold) == (last, 10)


def test_an_offer_can_be_refused_by_keys_and_closing_it_changes_nothing(ring):
    cards = offer(ring.anew()).state.run.offer
    assert ring.tap(Button.PAUSE).state.run.offer == cards
    open_menu(ring.game, "arcana:offer")
    ring.step().step(1, y=1).step().step(1, x=1).step().tap()
    assert (ring.state.passives, ring.state.run.offer, ring.game.panels) == ([], [], [])


def test_the_inventory_tells_the_build(ring):
    ring.anew("singed_sleeve", "blown_coals", "afterimage", rank=2).state.tab = 5
    open_menu(ring.game, "arcana:inventory")
    assert {"Hearth · Common · Rank II of III", "Combines with: Blowing on the Coals (Burn)"} <= set(
        ring.step().texts()
    )
    assert "Duo that may now come: Over the Midsummer Fire" in ring.choose("Family: Hearth").texts()


def test_a_save_with_more_than_eight_keeps_them_all_and_may_trade_one(ring):
    held = list(MEMORIES)[:18]
    ring.anew(*held).state.ranks = {}
    play = Play(snapshot=ring.game.snapshot())
    state = play.step(2).game.state(ArcanaState)
    offer_memories(play.game)
    state.run.offer = [unheld(play.game)[0].id]
    open_menu(play.game, "arcana:offer")
    assert (state.passives, "Memories held: 18 / 8" in play.step().texts()) == (held, True)
    assert (play.tap().tap().game.state(ArcanaState).passives[1:], len(state.passives)) == (held[1:], 18)
    assert state.passives[0] != held[0]


def test_a_mods_memory_with_no_family_comes_in_any_offer_and_has_ranks_if_it_has_numbers(ring):
    assert {"lab:plain", "lab:mute"} <= seen(ring.anew(), family="arcana:rain").keys()
    for card in ("lab:mute", "lab:plain", "lab:plain"):
        offer(ring, card).texts()
        ring.tap()
    assert (ring.stats.defense, seen(ring, 1, deepens=True)) == (5 + 14, {"lab:plain": 1})


@pytest.mark.long
@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"family": ["arcana:rain", "arcana:rain"]}, "two different families"),
        ({"family": "arcana:rian"}, "arcana:rain"),
        ({"triggers": [{"on": "dash", "against": ["arcana:burn"], "techniques": ["arcana:hone"]}]}, "to no foe"),
    ],
)
def test_a_memory_that_could_not_work_is_refused_at_load(mods, fields, words):
    write_mod(mods, "lab", {"skills": [{"id": "odd", "type": "passive", "name": "Odd", **fields}]})
    assert words in status(build(mods), "lab").reason


@pytest.mark.long
def test_the_family_in_the_docs_works(mods):
    example = (ROOT / "docs/memories.md").read_text(encoding="utf-8").partition("```json")[2].partition("```")[0]
    arena = Arena(mods, **json.loads(example))
    arena.state.passives = ["lab:swarm", "lab:smoke", "arcana:birthday_candles"]
    arena.place()
    assert {"lab:swarm", "lab:smoke"} <= {event.attack for event in arena.step(160, Button.ATTACK).heard("on_damage")}


def picks_of_the_bot(ring, family, count=16):
    ring.anew().state.gold = 200
    for _ in range(count):
        kin = {id for id in offer(ring).state.run.offer if id in MEMORIES and family in MEMORIES[id].families}
        before = dict(ring.state.ranks)
        while ring.game.panels:
            ring.advance(answer_offer(ring.game, family))
        if kin and sum(family in MEMORIES[id].families for id in before if id in MEMORIES) < 5:
            assert any(ring.state.ranks.get(id) != before.get(id) for id in kin), "it passed over its family"
    return set(ring.state.passives)


@pytest.mark.long
def test_the_bot_follows_a_family_if_told_to_and_otherwise_ends_with_different_builds(ring):
    for family in ("arcana:rain", "arcana:dance"):
        picks_of_the_bot(ring, family)
    builds = [picks_of_the_bot(ring, None) for _ in range(4)]
    assert ({len(one) for one in builds}, sum(len(a & b) for a, b in combinations(builds, 2)) / 6 < 4) == ({8}, True)


def test_a_jump_to_the_last_chapter_gives_eight_and_a_defeat_takes_their_ranks():
    play = Play("arcana:chapter_6")
    state = play.game.state(ArcanaState)
    assert (len(state.passives), max(state.ranks.values()) > 1) == (8, True)
    play.game.player.hp = 0
    play.step(2)
    assert (state.passives, state.ranks) == ([], {})
