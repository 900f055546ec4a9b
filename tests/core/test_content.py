import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from support import NOT_THE_KINGDOM, SPIRIT, build, loaded, patch, status, write_mod
from threehearts import round_half_up

FROST = {"id": "spirit", "extends": SPIRIT, "name": "Frost Spirit", "base_stats": {"hp": 55}}


def spirit(built, id=SPIRIT):
    return built.content["monsters"][id]


def test_a_child_merges_over_its_patched_parent_and_then_takes_its_own_patches(mods):
    write_mod(mods, "frost", {"monsters": [FROST]})
    patches = [
        *patch(set={"base_stats.hp": 80, "base_stats.attack": 9})["patches"],
        *patch("frost:spirit", add={"base_stats.hp": 1})["patches"],
    ]
    write_mod(mods, "later", {"patches": patches})
    child = spirit(build(mods), "frost:spirit")
    assert (child.base_stats.hp, child.base_stats.attack, child.base_stats.move_speed) == (56, 9, 62)
    assert (child.name, child.sprite) == ("Frost Spirit", "arcana:flame_spirit")


def test_records_are_frozen():
    with pytest.raises(ValidationError):
        spirit(build()).base_stats.hp = 1


def test_operators_apply_in_their_order_whatever_the_files(mods):
    operators = {
        "remove": {"attacks": "extra"},
        "append": {"attacks": [{"id": id, "damage": 1, "telegraph_duration": 1} for id in ("extra", "kept")]},
        "multiply": {"base_stats.hp": 1.5, "attacks.flame_lunge.damage": 2, "attacks.1.range": 0.5, "spawn_weight": 3},
        "add": {"base_stats.hp": 1, "attacks.flame_lunge.pattern.speed": 20},
        "set": {"base_stats.hp": 2},
    }
    write_mod(mods, "all", patch(**operators))
    record = spirit(build(mods))
    assert (record.base_stats.hp, record.spawn_weight) == (5, 3)
    assert (record.attacks[0].damage, record.attacks[0].pattern.speed, record.attacks[1].range) == (14, 400, 20)
    assert [attack.id for attack in record.attacks] == ["flame_lunge", "self_destruct", "kept"]


@given(
    st.lists(st.tuples(st.sampled_from(["set", "add", "multiply"]), st.integers(2, 9).map(lambda n: n / 2)), max_size=5)
)
@pytest.mark.long
def test_patches_fold_in_order_and_round_half_up(mods, operations):
    write_mod(
        mods,
        "many",
        {"patches": [patch(**{name: {"base_stats.hp": value}})["patches"][0] for name, value in operations]},
    )
    expected = 64
    for name, value in operations:
        expected = round_half_up({"set": value, "add": expected + value, "multiply": expected * value}[name])
    built = build(mods, without=NOT_THE_KINGDOM)
    assert spirit(built).base_stats.hp == expected
    writes = built.content.why("monsters", SPIRIT, "base_stats.hp")
    assert [write["old"] for write in writes[1:]] == [write["new"] for write in writes[:-1]]
    assert len(writes) == len(operations) + 1


def test_every_kind_can_be_extended_and_deleted(mods):
    content = build().content
    firsts = {kind: next(iter(records)) for kind, records in content.items() if records}
    data = {kind: [{"id": name, "extends": id} for name in (kind, "doomed")] for kind, id in firsts.items()}
    data["sprites"] = [{**record, "drawing": firsts["sprites"].partition(":")[2]} for record in data["sprites"]]
    data["controls"] = [data["controls"][0] | {"button": None}]  # A button's name is one control's alone.
    data["reactions"][0]["b"] = "alchemy:ore"  # A pair has only one reaction.
    data["maps"].append({"id": "room", "extends": content["interiors"][firsts["interiors"]].map})
    data["interiors"][0]["map"] = "room"  # Each interior has a map of its own.
    data["tasks"].append({"id": "step", "extends": content["bond_scenes"][firsts["bond_scenes"]].steps[0]})
    data["bond_scenes"][0]["steps"] = ["step"]  # And each scene has steps of its own.
    patches = [{"kind": kind, "id": "doomed", "delete": True} for kind in firsts if kind != "controls"]
    write_mod(mods, "twin", {**data, "patches": patches})
    built = build(mods)
    after = built.content
    assert [problem.message for problem in status(built, "twin").errors] == []
    for kind, id in firsts.items():
        assert "twin:doomed" not in after[kind]
        own = {"id", "drawing", "b", "button", "map", "steps"}
        assert after[kind][f"twin:{kind}"].model_dump(exclude=own) == content[kind][id].model_dump(exclude=own)


def test_bare_ids_in_a_patch_are_the_patchers_own(mods):
    rooms = patch(
        "arcana:chapter_1",
        "chapters",
        append={"rooms.belfry.interiors": "mine"},
        remove={"rooms.belfry.interiors": ["arcana:belfry_28x16"]},
    )
    write_mod(mods, "arch", {"maps": [{"id": "mine", "extends": "arcana:belfry"}], **rooms})
    interiors = build(mods).content["chapters"]["arcana:chapter_1"].rooms[2].interiors
    assert interiors == ("arcana:bell_court_36x12", "arch:mine")


def test_an_optional_patch_and_content_for_an_absent_optional_plugin_are_passed_over(mods):
    write_mod(
        mods,
        "polite",
        {**patch("gone:thing", optional=True, set={"x": 1}), "potions": [{"id": "a"}]},
        manifest='[optional]\nbrewing = "*"',
    )
    assert loaded(build(mods)) == ["polite"]


@pytest.mark.parametrize(
    ("operators", "words"),
    [
        ({"set": {"base_stats.hp": -3}}, "must be above 0"),
        ({"multiply": {"base_stats.hp": 0}}, "must be above 0"),
        ({"set": {"base_stats.atack": 1}}, 'Did you mean "attack"?'),
        ({"set": {"attacks.flame_lung.damage": 1}}, 'Did you mean "flame_lunge"?'),
        ({"set": {"attacks.0.telegraph_duration": 0.2}}, "at least 0.3"),
        ({"set": {"attacks.0.telegraph_duration": 2.6}}, "at most 2.5"),
        ({"add": {"name": 1}}, "holds no number"),
        ({"append": {"attacks": {"id": "x"}}}, "is missing"),
        ({"remove": {"attacks": "self_destruct"}}, 'no attack "self_destruct"'),
        ({"remove": {"base_stats": "hp"}}, "is missing"),
        ({"set": {"id": "x"}}, "cannot be patched"),
        ({"mulitply": {}}, 'Did you mean "multiply"?'),
        ({"id": "arcana:gatekeeper", "delete": True}, "cannot be deleted"),
        ({"id": "arcana:flame_spirt", "set": {}}, 'Did you mean "arcana:flame_spirit"?'),
        (
            {"id": "arcana:gate_tiles", "kind": "sprites", "set": {"drawing": "shade", "pixels": "sprites/x.px"}},
            'no animation "floor"',
        ),
        ({"id": "arcana:ashen_gate", "kind": "tilesets", "remove": {"legend": "b"}}, "not in the legend"),
    ],
)
@pytest.mark.long
def test_a_patch_that_spoils_a_record_is_the_patchers_fault(mods, operators, words):
    write_mod(mods, "a_fine", patch(add={"gold": 1}))
    write_mod(mods, "breaker", patch(**operators), files={"sprites/x.px": "colors a ink\nsprite shade\npart p\na"})
    write_mod(mods, "z_fine", patch(add={"gold": 1}))
    built = build(mods)
    assert (loaded(built), spirit(built).gold) == (["a_fine", "z_fine"], 6)
    assert status(built, "breaker").reason.startswith("breaker/data/main.json:")
    assert words in status(built, "breaker").reason


def test_a_mod_is_skipped_whole_and_takes_its_dependants_along(mods):
    write_mod(mods, "half", {"monsters": [FROST, {"id": "bad"}], **patch(set={"gold": 99})})
    write_mod(mods, "needy", patch("half:spirit", set={"gold": 1}), manifest='[requires]\nhalf = "*"')
    write_mod(mods, "easy", manifest='[optional]\nhalf = "*"')
    built = build(mods)
    assert (loaded(built), spirit(built).gold, "half:spirit" in built.content["monsters"]) == (["easy"], 4, False)
    assert 'requires "half"' in status(built, "needy").reason


def test_mod_check_lists_every_problem_in_one_run(cli, mods):
    data = """{"monsters": [
        {"id": "a", "extends": "arcana:flame_spirit",
         "base_stats": {"atack": 5,
                        "hp": "lots",
                        "defense": -3,
                        "move_speed": true},
         "sprite": "shade",
         "type": "elit"},
        {"id": "a"},
        {"id": "b", "extends": "b"},
        {"id": "c", "name": "C", "name": "D", "base_stats": {"hp": 1}},
    ], "monstres": []}"""
    folder = write_mod(
        mods,
        "messy",
        data,
        "def on_tick(:",
        manifest='nmae = "x"\n[requires]\narcana = "*"',
        files={"data/more.json": "{\n“hp”: 1}"},
    )
    result = cli("mod", "check", folder, "--json")
    expected = [
        ("data/main.json", 3, 'unknown field "base_stats.atack". Did you mean "attack"?'),
        ("data/main.json", 4, '"base_stats.hp" must be a whole number'),
        ("data/main.json", 5, '"base_stats.defense" must be at least 0, not -3'),
        ("data/main.json", 6, "must be a number"),
        ("data/main.json", 7, 'Did you mean "arcana:shade"?'),
        ("data/main.json", 8, 'Did you mean "elite"?'),
        ("data/main.json", 9, "defined twice"),
        ("data/main.json", 10, "a circle"),
        ("data/main.json", 11, '"name" is given twice'),
        ("data/main.json", 12, 'Did you mean "monsters"?'),
        ("data/more.json", 2, 'Use " in place of “'),
        ("mod.toml", 3, 'Did you mean "name"?'),
        ("plugin.py", 1, "SyntaxError"),
    ]
    assert result.status == 1
    assert [(found["file"], found["line"]) for found in result.json] == [(file, line) for file, line, _ in expected]
    for found, (_, _, words) in zip(result.json, expected, strict=True):
        assert words in found["message"]
    assert result.json[10]["code"] == "syntax"


def test_why_names_each_write(cli, mods):
    write_mod(
        mods, "frost", '{"monsters": [\n{"id": "spirit", "extends": "arcana:flame_spirit",\n"base_stats": {"hp": 55}}]}'
    )
    write_mod(
        mods,
        "hard",
        '{"patches": [{"kind": "monsters", "id": "frost:spirit",\n\n\n"multiply": {"base_stats.hp": 1.5}}]}',
    )
    writes = cli("content", "why", "monsters", "frost:spirit", "base_stats.hp", "--json", "--mods", mods).json
    assert [(write["mod"], write["old"], write["new"]) for write in writes] == [
        ("arcana", None, 64),
        ("frost", 64, 55),
        ("hard", 55, 83),
    ]
    assert [(write["field"], write["file"], write["line"]) for write in writes[1:]] == [
        ("base_stats.hp", "data/main.json", line) for line in (3, 4)
    ]
    assert "attacks.flame_lunge.damage" in cli("content", "why", "monsters", SPIRIT).out
    assert cli("content", "why", "monsters", SPIRIT, "base_stats.hpp").status == 2


@pytest.mark.long
def test_two_sets_are_reported_and_two_multiplies_are_not(cli, mods):
    for id, hp in (("one", 10), ("two", 20)):
        write_mod(mods, id, patch(set={"base_stats.hp": hp}, multiply={"gold": 2}))
    assert (spirit(build(mods)).base_stats.hp, spirit(build(mods)).gold) == (20, 16)
    listing = cli("mod", "list", "--mods", mods).out
    assert '"one" and "two" both set "base_stats.hp", and "two" wins' in listing
    assert "gold" not in listing


def test_using_content_without_naming_its_plugin_only_warns(mods):
    write_mod(mods, "casual", {"monsters": [FROST]}, manifest="")
    mod = status(build(mods), "casual")
    assert (mod.loaded, [problem.code for problem in mod.problems]) == (True, ["undeclared"])


def test_translations(cli, mods):
    write_mod(
        mods,
        "frost",
        {"monsters": [FROST, {**FROST, "id": "plain", "name": {"en": "Plain"}}]},
        files={"locale/ko.json": '{"Frost Spirit": "서리 정령"}'},
    )
    write_mod(mods, "retitle", files={"locale/ko.json": '{"Hollow Sentry": "깡통", "Frost Spirit": "남의 것"}'})
    names = {
        record["id"]: record["name"]
        for record in cli("content", "list", "monsters", "--json", "--lang", "ko", "--mods", mods).json
    }
    assert [names[id] for id in ("frost:spirit", "frost:plain", SPIRIT, "arcana:hollow_sentry")] == [
        "서리 정령",
        "Plain",
        "화염 정령",
        "깡통",
    ]


def test_show_gives_a_verbs_own_fields(cli):
    record = cli("content", "show", "monsters", SPIRIT, "--json").json
    assert record["decision_tree"][0]["condition"] == {"type": "arcana:hp_below", "fraction": 0.3}


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=6)
    | st.sampled_from([SPIRIT, "attack", "monsters"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["id", "type", "hp", "en", "extends", "set"]), inner, max_size=3)
    ),
    max_leaves=6,
)
PATHS = [
    "name",
    "extends",
    "base_stats",
    "base_stats.hp",
    "attacks",
    "attacks.0",
    "attacks.0.pattern",
    "decision_tree.0.action",
    "sprite",
    "light",
    "",
    "phases",
]


@given(st.sampled_from(PATHS), st.sampled_from(["set", "add", "multiply", "append", "remove", "record", "top"]), VALUES)
@pytest.mark.long
def test_any_data_loads_or_is_its_own_mods_error(mods, path, operator, value):
    data = {"record": {"monsters": [{**FROST, path: value}]}, "top": {"patches": value, "monsters": value}}
    write_mod(mods, "fuzz", json.dumps(data.get(operator) or patch(**{operator: {path: value}})))
    built = build(mods, without=NOT_THE_KINGDOM)
    assert status(built, "arcana").loaded
    assert status(built, "fuzz").loaded or status(built, "fuzz").reason.startswith("fuzz/data/main.json:1: ")
    assert "cannot read it" not in (status(built, "fuzz").reason or "")


@pytest.mark.parametrize(
    "fields",
    [
        {"attacks": [{"id": "z", "damage": 3, "telegraph_duration": 0.6}]},
        {"attacks": [{"id": "flame_lunge", "damge": 3, "telegraph_duration": 0.6}]},
        {"decision_tree": [{"condition": "alwys", "action": "approach"}]},
        {"base_stats": {"hp": 0}},
    ],
)
@pytest.mark.long
def test_a_childs_mistake_is_never_its_parents(mods, fields):
    write_mod(mods, "child", {"monsters": [{**FROST, **fields}]})
    built = build(mods)
    assert (status(built, "arcana").loaded, status(built, "child").reason[:21]) == (True, "child/data/main.json:")


def test_setting_a_whole_object_warns_of_what_it_drops(mods):
    write_mod(mods, "blunt", patch(set={"base_stats": {"hp": 30}}))
    built = build(mods)
    assert 'set "base_stats.hp"' in status(built, "blunt").problems[0].message
    assert built.content.why("monsters", SPIRIT, "base_stats.attack")[-1]["mod"] == "blunt"


def test_a_file_for_an_absent_plugin_is_passed_over(mods):
    write_mod(mods, "bridge", {"only_with": ["arcana"], "monsters": [FROST]}, manifest='[optional]\narcana = "*"')
    assert "bridge:spirit" in build(mods).content["monsters"]
    assert loaded(build(mods, without=("arcana",))) == ["bridge"]


@pytest.mark.long
def test_mod_check_notices_what_has_no_effect(cli, mods):
    files = {"monsters.json": "{}", "main.py": "", "locale/kr.json": "{}", "locale/ko.json": '{"Hollow Sentri": "x"}'}
    found = cli("mod", "check", write_mod(mods, "idle", files=files) / "mod.toml", "--json").json
    assert [problem["file"] for problem in found] == sorted(files)
    write_mod(mods, "second")
    assert "several mods" in cli("mod", "check", mods).out


def test_two_records_that_make_one_scene_skip_their_mod_and_not_a_plugin(mods):
    twins = {
        "chapters": [{"id": "x", "extends": "arcana:chapter_1"}],
        "regions": [{"id": "x", "extends": "edengo:act_1"}],
    }
    write_mod(mods, "twin", twins)
    built = build(mods)
    assert ('make the scene "twin:x"' in status(built, "twin").reason, status(built, "edengo").loaded) == (True, True)
