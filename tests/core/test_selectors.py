"""Patches that reach many records, and patches of mods that do not know each other."""

import itertools

import pytest

from support import NOT_THE_KINGDOM, SPIRIT, build, loaded, patch, status, write_mod
from threehearts.content import patcher
from threehearts.loading.build import load
from threehearts.loading.discover import Selection
from threehearts.sim.settings import Settings

ZOO = """
from typing import Annotated, Literal
from pydantic import Field
from threehearts import Data, Kind, Record, Ref, Scene, hookimpl

class Food(Record):
    pass

class Drop(Data):
    item: Annotated[str, Ref("foods")]
    chance: Annotated[float, Field(gt=0, le=1)] = 1

class Line(Data):
    text: str

class Beast(Record):
    type: Literal["normal", "boss"] = "normal"
    hp: Annotated[int, Field(gt=0)]
    most_hp: int = 10**6
    drops: tuple[Drop, ...] = ()
    lines: tuple[Line, ...] = ()
    nest: Line | None = None
    legend: dict[str, Line] = {}

    def check(self, content):
        from threehearts import Flaw
        if self.hp > self.most_hp:
            yield Flaw("most_hp", "is less than hp.")

@hookimpl
def add_kinds():
    return [Kind("foods", Food), Kind("beasts", Beast)]

@hookimpl
def add_scenes():
    return [Scene("pen", lambda game: None, lambda game: None, lambda game, frame: None)]
"""
DROPS = [{"item": "herb", "chance": 0.5}, {"item": "coin", "chance": 0.1}, {"item": "crown", "chance": 0.01}]
BEASTS = [
    {"id": "rat", "hp": 5, "drops": DROPS, "lines": [{"text": text} for text in "abc"], "nest": {"text": "n"}},
    {"id": "king", "extends": "rat", "type": "boss", "hp": 45},
    {"id": "prince", "extends": "king"},
    {"id": "jester", "extends": "king", "type": "normal", "drops": []},
]
NO_HERB = {"remove": {"drops": "zoo:herb"}}


@pytest.fixture
def zoo(tmp_path, mods):
    """Loads a tiny game, with a mod for each argument: its patches, each for the rat unless it says otherwise."""
    data = {"foods": [{"id": id} for id in ("herb", "coin", "crown", "bone")], "beasts": BEASTS}
    game = write_mod(tmp_path, "zoo", data, ZOO, '[game]\ntitle = "Zoo"\nstart = "pen"')

    def start(**patches):
        for id, given in patches.items():
            listed = given if isinstance(given, list) else [given]
            own = [{"kind": "beasts", "id": "zoo:rat", **one} for one in listed]
            write_mod(mods, id, {"patches": own}, manifest='[requires]\nzoo = "*"')
        return load(Selection((mods,), game=game), Settings(mod_order=list(patches)), "en")

    return start


def hp(built):
    return {id.partition(":")[2]: beast.hp for id, beast in built.content["beasts"].items()}


def drops(built, id="zoo:rat"):
    return {drop.item.partition(":")[2]: drop.chance for drop in built.content["beasts"][id].drops}


def said(built, mod):
    return [(one.severity, one.code) for one in status(built, mod).problems]


def test_every_record_is_reached_once_also_those_of_later_mods(zoo, mods):
    write_mod(mods, "z", {"beasts": [{"id": "cub", "extends": "zoo:prince"}]}, manifest='[requires]\nzoo = "*"')
    built = zoo(hard={"id": "*", "multiply": {"hp": 2, "drops.*.chance": 3}})
    assert hp(built) == {"rat": 10, "king": 90, "prince": 90, "jester": 90, "cub": 90}
    assert drops(built, "z:cub") == {"herb": 1, "coin": pytest.approx(0.3), "crown": pytest.approx(0.03)}
    assert [write["mod"] for write in built.content.why("beasts", "z:cub", "hp")] == ["zoo", "zoo", "hard"]
    assert said(built, "hard") == []


@pytest.mark.parametrize(
    ("where", "reached"),
    [
        ({"type": "boss"}, "king prince"),
        ({"type": "normal"}, "rat jester"),
        ({"type": {"not": "boss"}, "hp": {"above": 5, "at_most": 45}}, "jester"),
        ({"id": ["zoo:rat", "zoo:king"]}, "rat king"),
        ({"id": {"starts_with": "zoo:j"}}, "jester"),
        ({"drops": "zoo:coin"}, "rat king prince"),
        ({"drops.*.chance": {"below": 0.05}, "hp": [5, 6]}, "rat"),
        ({"drops": {"item": "zoo:coin", "chance": 0.5}}, ""),
    ],
)
def test_where(zoo, where, reached):
    built = zoo(picky={"id": "*", "where": where, "set": {"hp": 999}})
    assert [id for id, value in hp(built).items() if value == 999] == reached.split()
    assert said(built, "picky") == ([] if reached else [("warning", "unmatched")])


def test_whole_numbers_round_half_up_and_stay_within_their_bounds(zoo):
    assert hp(zoo(easy={"id": "*", "multiply": {"hp": 0.7}}))["king"] == 32
    assert hp(zoo(easy={"id": "*", "multiply": {"hp": 0.01}}))["rat"] == 1


def test_a_later_patch_makes_an_exception_and_an_edited_where_is_seen(zoo):
    assert hp(zoo(m=[{"id": "*", "set": {"hp": 1}}, {"set": {"hp": 7}}]))["rat"] == 7
    assert list(hp(zoo(m={"id": "*", "where": {"type": "boss"}, "delete": True}))) == ["rat", "jester"]


def test_elements_are_named_by_what_identifies_them(zoo):
    built = zoo(m={"set": {"drops.zoo:coin.chance": 1}, "multiply": {"drops[chance<0.05].chance": 2}, **NO_HERB})
    assert (drops(built), said(built, "m")) == ({"coin": 1, "crown": 0.02}, [])
    assert [write["new"] for write in built.content.why("beasts", "zoo:rat", "drops.zoo:coin.chance")] == [0.1, 1]
    assert drops(zoo(m={"remove": {"drops": {"chance": {"below": 0.2}}}})) == {"herb": 0.5}


def test_a_star_can_still_be_a_letter_of_a_legend(zoo):
    legend = zoo(m=[{"set": {"legend.a": {"text": "a"}}}, {"set": {"legend.*": {"text": "star"}}}])
    assert {key: one.text for key, one in legend.content["beasts"]["zoo:rat"].legend.items()} == {"a": "a", "*": "star"}


SHIFTS = {
    "lean": NO_HERB,
    "more": {"append": {"drops": {"item": "zoo:bone"}}},
    "anew": {"set": {"drops": [{"item": "zoo:crown", "chance": 0.01}, {"item": "zoo:coin", "chance": 0.1}]}},
}


@pytest.mark.parametrize("order", list(itertools.permutations(SHIFTS, 2)), ids=" ".join)
def test_an_index_means_the_element_that_its_author_saw(zoo, order):
    built = zoo(**{id: SHIFTS[id] for id in order}, rich={"set": {"drops.1.chance": 0.9}})
    assert (drops(built)["coin"], drops(built)["crown"]) == (0.9, 0.01)


def test_an_index_counts_its_own_and_its_requirements_changes(zoo, mods):
    write_mod(mods, "z", patch("zoo:rat", "beasts", set={"drops.0.chance": 1}), manifest='[requires]\nlean = "*"')
    assert drops(zoo(lean=[NO_HERB, {"set": {"drops.1.chance": 0.9}}])) == {"coin": 1, "crown": 0.9}


def test_an_error_in_a_shifted_element_is_its_writers(zoo):
    built = zoo(bad={"set": {"drops.1.chance": 7}}, lean=NO_HERB, fine={"set": {"drops.2.chance": 1}})
    assert (loaded(built), drops(built)) == (["zoo", "lean", "fine"], {"coin": 0.1, "crown": 1})


@pytest.mark.parametrize(
    ("taker", "operators"),
    [
        (NO_HERB, {"set": {"drops.0.chance": 1}}),
        (NO_HERB, {"set": {"drops.zoo:herb.chance": 1}}),
        ({"set": {"drops.0.item": "zoo:bone"}}, {"set": {"drops.0.chance": 1}}),
        ({"set": {"lines": [{"text": "x"}, {"text": "c"}]}}, {"set": {"lines.0.text": "mine"}}),
        ({"set": {"nest": None}}, {"set": {"nest.text": "mine"}}),
        ({"delete": True}, {"set": {"hp": 1}}),
    ],
)
def test_what_another_mod_took_away_refuses_a_patch_or_passes_an_optional_one_over(zoo, taker, operators):
    expected = zoo(first=taker).content["beasts"]
    built = zoo(first=taker, second=operators)
    assert (built.content["beasts"], '"first"' in status(built, "second").reason) == (expected, True)
    built = zoo(first=taker, second=operators | {"optional": True})
    assert built.content["beasts"] == expected
    assert said(built, "first") == said(built, "second") == [("warning", "conflict")]


MORE, TWICE = SHIFTS["more"], {"multiply": {"hp": 2}}
MEETINGS = [
    (TWICE, {"set": {"hp": 3}}, True),
    ({"id": "*", **TWICE}, {"id": "*", "set": {"hp": 3}}, True),
    (MORE, {"set": {"drops": []}}, True),
    (MORE, {"remove": {"drops": "zoo:bone"}}, True),
    ({"set": {"drops.0.chance": 1}}, NO_HERB, True),
    (NO_HERB, {"append": {"drops": {"item": "zoo:herb"}}}, True),
    (NO_HERB, {"set": {"drops": [{"item": "zoo:herb"}]}}, True),
    (TWICE, {"delete": True}, True),
    ({"set": {"hp": 3}}, TWICE, False),
    ({"set": {"hp": 3}}, {"set": {"hp": 3}}, False),
    (NO_HERB, NO_HERB, False),
    (MORE, NO_HERB, False),
    ({"set": {"drops.1.chance": 1}}, NO_HERB, False),
    (NO_HERB, {"set": {"drops": [{"item": "zoo:coin"}]}}, False),
]


@pytest.mark.parametrize(("earlier", "later", "defeats"), MEETINGS)
def test_both_mods_are_named_when_one_defeats_the_other(zoo, earlier, later, defeats):
    built = zoo(one=earlier, two=later)
    assert said(built, "one") == said(built, "two") == [("warning", "conflict")] * defeats
    assert all('"one"' in one.message and '"two"' in one.message for one in status(built, "one").problems)


@pytest.mark.parametrize(
    ("given", "severity", "words"),
    [
        ({"remove": {"drops": "coin"}}, "warning", 'Did you mean "zoo:coin"?'),
        ({"remove": {"drops": ["zoo:coin", "zoo:bone"]}}, "warning", 'no element "zoo:bone"'),
        ({"id": "*", "set": {"drops.zoo:bone.chance": 1}}, "warning", "matches nothing"),
        ({"set": {"drops[chance>0.9].chance": 1}}, "warning", "matches nothing"),
        ({"set": {"hpp": 1}, "optional": True}, "warning", 'Did you mean "hp"?'),
        ({"id": "*", "multiply": {"hpp": 2}}, "error", 'Did you mean "hp"?'),
        ({"id": "*", "where": {"tpye": {"not": "boss"}}, **TWICE}, "error", 'Did you mean "type"?'),
        ({"id": "*", "where": {"hp": {"atleast": 1}}, **TWICE}, "error", 'Did you mean "at_least"?'),
        ({"id": "*", "where": {"hp": {"above": "1"}}, **TWICE}, "error", "needs a number"),
        ({"id": "*", "where": "boss"}, "error", "must be an object"),
    ],
)
def test_a_patch_that_does_nothing_is_reported_once(zoo, given, severity, words):
    (problem,) = status(zoo(idle=given), "idle").problems
    assert (problem.severity, words in problem.message) == (severity, True), problem


def test_optional_passes_over_a_path_that_was_never_there(zoo):
    built = zoo(m={"optional": True, "set": {"drops.9.chance": 1, "hp": 7}, "remove": {"drops": "zoo:bone"}})
    assert (hp(built)["rat"], said(built, "m")) == (7, [])


def test_a_selector_that_breaks_a_later_mods_record_is_the_one_at_fault(zoo, mods):
    write_mod(mods, "z", {"beasts": [{"id": "ant", "hp": 2, "most_hp": 3}]}, manifest='[requires]\nzoo = "*"')
    assert loaded(zoo(hard={"id": "*", **TWICE})) == ["zoo", "z"]


def test_selectors_do_bounded_work(zoo, monkeypatch):
    monkeypatch.setattr(patcher, "MAX_SELECTED", 100)
    assert said(zoo(greedy=[{"id": "*", "add": {"drops.*.chance": 0}}] * 20), "greedy") == [("error", "limit")]


def test_the_kingdom_can_be_rebalanced(mods):
    patches = [
        *patch("*", where={"type": "boss"}, multiply={"base_stats.hp": 2, "attacks.*.damage": 1.5})["patches"],
        *patch("*", multiply={"attacks.*.telegraph_duration": 0.1, "attacks.*.pattern.speed": 2})["patches"],
        *patch(remove={"drops": "arcana:ember_ash"})["patches"],
        *patch("*", "skills", multiply={"moves.*.techniques.strike.radius": 2})["patches"],
    ]
    write_mod(mods, "hard", {"patches": patches})
    before, built = build(without=NOT_THE_KINGDOM).content["monsters"], build(mods, without=NOT_THE_KINGDOM)
    assert said(built, "hard") == []
    after = built.content["monsters"]
    assert {id: one.base_stats.hp for id, one in after.items()} == {
        id: one.base_stats.hp * (2 if one.type == "boss" else 1) for id, one in before.items()
    }
    assert {attack.telegraph_duration for one in after.values() for attack in one.attacks} == {0.3}
    assert (after[SPIRIT].drops, after[SPIRIT].attacks[0].pattern.speed) == ((), 760)
