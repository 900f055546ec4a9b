import json
import re
import tomllib

import pyjson5
import pytest
from jsonschema import Draft7Validator

from support import ROOT, SPIRIT, patch, starter_files, write_mod
from threehearts.cli import main

pytestmark = pytest.mark.long

KIND = '''
from threehearts import Kind, Record, Text, hookimpl
from threehearts_story import Condition

class Portent(Record):
    """A sign of things to come."""

    text: Text
    """What the player reads."""
    days: int = 1
    """How many days it lasts."""
    when: tuple[Condition, ...] = ()

class FullMoon(Condition):
    def holds(self, game):
        return True

@hookimpl
def add_kinds():
    return [Kind("portents", Portent)]

@hookimpl
def add_verbs():
    return [FullMoon]
'''


@pytest.fixture(scope="module")
def schemas(tmp_path_factory):
    folder = tmp_path_factory.mktemp("schemas")
    mod = write_mod(folder, "sky", {"portents": [{"id": "comet", "text": "Look up."}]}, KIND)
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("THREEHEARTS_HOME", str(folder / "home"))
        assert main(["schema", str(folder / "out"), "--mods", str(mod), "--mods", str(ROOT / "mods")]) == 0
    return {
        path.name.partition(".")[0]: Draft7Validator(json.loads(path.read_text(encoding="utf-8")))
        for path in (folder / "out").iterdir()
    }


def monster(**fields):
    return {"monsters": [{"id": "imp", "name": "Imp", "base_stats": {"hp": 5}, **fields}]}


def child(**fields):
    return {"monsters": [{"id": "imp", "extends": SPIRIT, **fields}]}


def test_every_shipped_file_is_valid(schemas):
    files = {
        str(path): path.read_text(encoding="utf-8")
        for pattern in ("*/mod.toml", "*/data/**/*.json", "*/locale/*.json")
        for folder in ("assets", "mods")
        for path in (ROOT / folder).glob(pattern)
    }
    files |= {
        name: text for name, text in starter_files("frost").items() if name.startswith(("mod.", "data", "locale"))
    }
    assert len(files) > 50
    for name, text in files.items():
        schema = (
            "mod" if name.endswith(".toml") else "locale" if re.search(r"locale.(code.)?\w+\.json$", name) else "data"
        )
        value = tomllib.loads(text) if schema == "mod" else pyjson5.loads(text)
        assert [
            f"{name} {error.json_path}: {error.message[:200]}" for error in schemas[schema].iter_errors(value)
        ] == []


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (monster(), {"monstres": []}),
        (monster(gold=1), monster(glod=1)),
        (monster(), monster(base_stats={"hp": "lots"})),
        (monster(), monster(base_stats={"hp": -3})),
        (child(base_stats={"attack": 2}), monster(base_stats={"attack": 2})),
        (child(base_stats={"hp": 2}), child(base_stats={"hpp": 2})),
        (child(attacks=[{"id": "a", "damage": 1, "telegraph_duration": 1}]), child(attacks=[{"id": "a"}])),
        (child(), child(extends="arcana:flame_spirt")),
        (monster(name={"en": "Imp", "ko": "꼬마 악마"}), monster(name={"english": "Imp"})),
        (monster(sprite="not_drawn_yet"), monster(sprite="arcana:shaed")),
        (monster(light={"radius": 9, "color": "#ffaa00"}), monster(light={"radius": 9, "color": "orange"})),
        (monster(decision_tree=[{"action": "approach"}]), monster(decision_tree=[{"action": "aproach"}])),
        (
            monster(decision_tree=[{"action": {"type": "arcana:strafe", "pace": 1}}]),
            monster(decision_tree=[{"action": {"type": "arcana:wait", "pace": 1}}]),
        ),
        (
            monster(decision_tree=[{"action": "wait", "condition": "always"}]),
            monster(decision_tree=[{"action": "wait", "condition": "hp_below"}]),
        ),
        (patch(set={"base_stats.hp": 9}), patch(set={"base_stats.hpp": 9})),
        (patch(set={"name.ko": "불"}), patch(set={"base_stats.hp": "9"})),
        (patch(multiply={"attacks.flame_lunge.damage": 1.5}), patch(multiply={"attacks.flame_lunge.damge": 1.5})),
        (patch(set={"attacks.0.pattern.radius": 9}), patch(add={"name": 1})),
        (patch(append={"drops": {"item": "x"}}), patch(append={"drops": {"itme": "x"}})),
        (patch(remove={"attacks": "flame_lunge"}), patch(mutliply={"gold": 2})),
        (patch("arcana:gone", optional=True, delete=True), patch("arcana:gone", delete=True)),
        ({"only_with": ["arcana"]}, {"only_with": "arcana"}),
        ({"portents": [{"id": "a", "text": "b", "when": ["full_moon"]}]}, {"portents": [{"id": "a", "txt": "b"}]}),
    ],
)
def test_a_typo_is_not_valid(schemas, good, bad):
    schemas["data"].validate(good)
    assert not schemas["data"].is_valid(bad)


@pytest.mark.parametrize("typo", [{"id": "Frost"}, {"version": 1}, {"require": {}}, {"requires": {"arcana": "0.1"}}])
def test_a_typo_in_the_manifest_is_not_valid(schemas, typo):
    assert not schemas["mod"].is_valid({"id": "frost", "version": "1.0"} | typo)


def test_a_mods_own_kind_has_its_descriptions_and_ids(schemas):
    schema = schemas["data"].schema
    fields = schema["definitions"]["sky.Portent"]["properties"]
    assert schema["properties"]["portents"]["description"] == "A sign of things to come."
    assert fields["text"]["description"] == "What the player reads. (text)"
    assert fields["days"]["description"] == "How many days it lasts. (whole number)"
    assert schema["definitions"]["id.portents"]["anyOf"][0] == {"enum": ["comet", "sky:comet"]}


def test_a_kind_keeps_its_schema_while_its_data_is_broken(cli, mods, tmp_path):
    write_mod(mods, "sky", {"portents": [{"id": "comet"}]}, KIND)
    assert "is skipped" in cli("schema", tmp_path, "--mods", mods).err
    assert "portents" in json.loads((tmp_path / "data.schema.json").read_bytes())["properties"]
