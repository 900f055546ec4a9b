"""A mistake in a rule is found at load, with its line and its fix."""

import json

import jsonschema
import pytest

from ruled import count, rule, write_lab, write_ruled_game
from threehearts.loading.build import load
from threehearts.loading.discover import Selection
from threehearts.sim.settings import Settings
from threehearts_tools.reference.catalog import Catalog
from threehearts_tools.reference.schemas import schema_files

SETTINGS = [{"id": "hard", "name": "Hard", "default": False}]


def heal(**fields):
    return {"type": "heal", **fields}


# The rule, words of its error, and words of the line that the error points at.
MISTAKES = {
    "hook": (rule("on_deth"), 'no hook "on_deth". Did you mean "on_death"?', '"on"'),
    "drawing": (rule("on_draw"), '"on_draw" is no event of the game', '"on"'),
    "root": (rule("on_death", match={"kiler.id": "player"}), 'no "kiler" here. Did you mean "killer"?', "kiler.id"),
    "step": (rule("on_death", match={"killer.hpp": 1}), '"killer" has no "hpp". Did you mean "hp"?', "killer.hpp"),
    "too_far": (rule("on_damage", match={"amount.x": 1}), '"amount" has no "x". End the path there.', "amount.x"),
    "private": (rule("on_death", match={"entity._parts": 1}), "is not a path", "_parts"),
    "own_event": (rule("on_catch", match={"wieght": 1}), 'Did you mean "weight"?', "wieght"),
    "choice": (rule("on_damage", match={"kind": ["atack"]}), 'never "atack". Did you mean "attack"?', '"kind"'),
    "record": (rule("on_death", match={"entity.size": "big"}), 'never "big"', "entity.size"),
    "sort": (rule("on_damage", match={"critical": "true"}), "is true or false, and never", "critical"),
    "size": (rule("on_damage", match={"kind": {"above": 1}}), "no size to compare", "above"),
    "limit": (rule("on_damage", match={"amount": {"at_lest": 1}}), 'unknown field "match.amount.at_lest"', "at_lest"),
    "who": (rule("on_death", heal(who="target")), 'there is no "target" here', '"who"'),
    "who_sort": (rule("on_damage", heal(who="amount")), '"amount" is a number. Write a path to an entity.', '"who"'),
    "number": (rule("on_death", heal(amount={"event": "entity"})), "Write a path to a number.", '"event"'),
    "nested": (
        rule("on_tick", when=[{"type": "not", "condition": {"type": "matches", "match": {"amount": 1}}}]),
        'no "amount" here',
        '"amount"',
    ),
    "bare_path": (rule("on_damage", heal(amount="amount")), 'like {"event": "amount"}', '"amount"'),
    "two_sources": (rule("on_damage", heal(amount={"event": "amount", "counter": "n"})), "exactly one", '"amount"'),
    "negative": (rule("on_damage", heal(amount=-1)), "0", '"amount"'),
    "percent": (rule("on_damage", chance=50), "at most 1. Write 0.5 for 50%", "chance"),
    "no_hit": (rule("on_death", count(), {"type": "cancel_damage"}), 'no hit to change in "on_death"', "cancel_damage"),
    "late_hit": (rule("on_damage", "cancel_damage", delay=1), "has landed by then", "delay"),
    "interval": (rule("on_death", interval=1), 'only a rule on "on_tick"', "interval"),
    "setting": (rule("on_death", when=[{"type": "setting", "setting": "hrad"}]), 'Did you mean "lab:hard"?', "hrad"),
    "switch": (rule("on_death", heal(amount={"setting": "hard"})), "holds no number", '"setting"'),
    "far_hook": (rule("on_kill"), "Choose from: on_abandon", '"on"'),
    "hook_first": (rule("on_tik", interval=1), 'Did you mean "on_tick"?', '"on"'),
    "two_hooks": (rule(["on_tick", "on_death"]), '"extends" this one', '"on"'),
    "where": (rule("on_death", where={}), 'with "match"', '"where"'),
    "if_setting": (rule("on_death", if_setting={}), '"type": "setting"', "if_setting"),
    "sign": (rule("on_damage", match={"amount": ">10"}), 'like {"above": 10}', ">10"),
    "in_not": (rule("on_damage", match={"kind": {"not": ["atack"]}}), 'never "atack"', "not"),
    "start": (rule("on_damage", match={"amount": {"starts_with": "1"}}), "only an id or a name", "starts_with"),
    "measure": (rule("on_damage", heal(amount={"measure": "gold"})), 'unknown measure "gold"', "measure"),
    "translated": (rule("on_death", match={"entity.name": "Rat"}), "changes with the language", "entity.name"),
}


def built(folder, *rules, **data):
    selection = Selection((write_lab(folder, *rules, **data),), game=write_ruled_game(folder))
    build = load(selection, Settings(), "en")
    return build, next(mod for mod in build.mods if mod.id == "lab")


@pytest.fixture(scope="module")
def refused(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mistakes")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("THREEHEARTS_HOME", str(folder / "home"))
        return built(folder, *({**one, "id": id} for id, (one, _, _) in MISTAKES.items()), settings=SETTINGS)[1]


@pytest.mark.parametrize("id", MISTAKES)
def test_one_load_names_every_mistake_once_at_its_line(refused, id):
    _, words, written = MISTAKES[id]
    (error,) = [error for error in refused.errors if f'"lab:{id}"' in error.message]
    assert words in error.message
    assert written in (refused.place / error.file).read_text("utf-8").splitlines()[error.line - 1]


def test_an_id_that_nothing_has_is_a_warning_unless_its_mod_is_absent(tmp_path):
    _, mod = built(tmp_path, rule("on_death", match={"entity.id": ["ogre", "absent:ogre", "night:rat", "player"]}))
    assert mod.loaded
    assert [one.message.rpartition(": ")[2] for one in mod.problems] == [
        'nothing has the id "lab:ogre". Did you mean "night:ogre"?'
    ]


def test_a_slip_in_a_name_is_a_warning(tmp_path):
    reads = [{"type": "counter", "name": name} for name in ("kils", "kills", "kills2", "set_by_code")]
    _, mod = built(
        tmp_path,
        rule("on_death", count("kills"), {"type": "signal", "name": "boom"}, when=reads),
        rule("on_signal", {"type": "notice", "text": "{n} left"}, match={"name": "bom"}),
        rule("on_damage", match={"attack": ["bite", "night:rta"]}),
        dialogues=[{"id": "talk", "lines": [{"text": "Hello.", "actions": [count("kills2")]}]}],
    )
    wanted = ['"lab:kils". Did you mean "lab:kills"?', '"{n}" has no value', 'Did you mean "lab:boom"?', '"night:rta"']
    assert mod.loaded and all(words in one.message for words, one in zip(wanted, mod.problems, strict=True))


def test_words_outside_a_rule_have_no_event(tmp_path):
    wrong = {
        "only a rule has an event": heal(who="target"),
        'Did you mean "hp"?': heal(amount={"event": "player.hpp"}),
        "Write a path to a number": heal(amount={"event": "player"}),
        "no hit to change here": "cancel_damage",
    }
    actions = [*wrong.values(), heal(who="others", at="pointer", amount={"event": "player.hp"})]
    _, mod = built(tmp_path, dialogues=[{"id": "talk", "lines": [{"text": "Hello.", "actions": actions}]}])
    assert all(words in one.message for words, one in zip(wrong, mod.errors, strict=True))


def test_a_patch_names_the_comparisons_when_it_is_given_another(tmp_path):
    patch = {"kind": "beasts", "id": "*", "where": {"size": {"other_than": "large"}}, "set": {"worth": 1}}
    assert '"other_than" is no comparison' in built(tmp_path, patches=[patch])[1].errors[0].message


def test_too_many_rules_are_refused(tmp_path):
    long = rule("on_tick", *["shake"] * 64, id="long")
    _, mod = built(tmp_path, long, *({"extends": "long"} for _ in range(310)))
    assert "over 20,000 rules" in mod.errors[0].message


def test_an_editor_offers_hooks_and_paths_and_marks_wrong_ones(tmp_path):
    schema = schema_files(Catalog(built(tmp_path)[0]))["data.schema.json"]
    editor = jsonschema.Draft7Validator(schema)

    def fits(one):
        return editor.is_valid({"rules": [{"id": "a", **one}]})

    assert fits(rule("on_catch", heal(amount={"event": "weight", "times": 2}), match={"fish": {"not": "eel"}}))
    assert fits(rule("on_death", match={"entity.size": ["large"], "killer": None}, once="scene"))
    assert [id for id in ("hook", "drawing", "root", "own_event", "limit", "percent") if fits(MISTAKES[id][0])] == []
    assert all(f'"killer.{step}"' in json.dumps(schema) for step in ("hp_share", "size", "worth"))
