import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from support import ONLY_THE_HUB, SPIRIT, TALLY, build, in_new_process, loaded, patch, status, write_mod
from threehearts.loading.order import resolve
from threehearts.mods.manifest import Manifest
from threehearts.mods.mod import Mod
from threehearts.sim.settings import Settings


def test_builtins_then_dependencies_then_the_players_order_then_ids(mods):
    for id, manifest in (("a", '[requires]\nz = "*"'), ("b", ""), ("c", ""), ("z", "")):
        write_mod(mods, id, manifest=manifest)
    assert loaded(build(mods)) == ["b", "c", "z", "a"]
    built = build(mods, settings=Settings(mod_order=["a", "z", "c"]))
    assert loaded(built) == ["z", "a", "c", "b"]
    origins = [mod.origin for mod in built.mods]
    assert origins == sorted(origins, key=lambda origin: origin != "builtin")


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        ('[requires]\nother = ">=2"', "version 1.0.0 is installed"),
        ('[requires]\narcanna = "*"', 'Did you mean "arcana"?'),
        ('[conflicts]\nother = "*"', 'conflicts with "other"'),
        ('[requires]\nother = "1.0"', "not a version range"),
    ],
)
def test_unmet_needs(mods, manifest, words):
    write_mod(mods, "mine", manifest=manifest)
    write_mod(mods, "other")
    built = build(mods)
    assert (loaded(built), words in status(built, "mine").reason) == (["other"], True)


def test_a_conflict_outside_its_range_or_with_a_broken_mod_is_none(mods):
    write_mod(mods, "mine", manifest='[conflicts]\nother = "<1"\nbroken = "*"')
    write_mod(mods, "other")
    write_mod(mods, "broken", "{")
    assert loaded(build(mods)) == ["mine", "other"]


def test_a_circle_of_requirements_is_printed(mods):
    write_mod(mods, "a", manifest='[requires]\nb = "*"')
    write_mod(mods, "b", manifest='[requires]\na = "*"')
    built = build(mods)
    assert loaded(built) == []
    assert all("a requires b requires a" in status(built, id).reason for id in "ab")


def test_mods_that_are_optional_to_each_other_both_load(mods):
    write_mod(mods, "a", manifest='[optional]\nb = "*"')
    write_mod(mods, "b", manifest='[optional]\na = "*"')
    assert loaded(build(mods)) == ["a", "b"]


def test_the_newer_of_two_copies_loads_and_both_are_named(cli, mods, home):
    older, newer = write_mod(mods, "twice", version="1.9"), write_mod(home / "mods", "twice", version="1.10")
    assert str(status(build(mods), "twice").manifest.version) == "1.10"
    listing = cli("mod", "list", "--mods", mods).out
    assert (str(older) in listing, str(newer) in listing) == (True, True)


def test_playing_with_two_copies_of_a_mod_warns_once(cli, mods, home):
    older = write_mod(mods, "twice", manifest="", version="1.9")
    newer = write_mod(home / "mods", "twice", manifest="", version="1.10")
    lean = [word for id in ONLY_THE_HUB for word in ("--without", id)]
    result = cli("sim", "--bot", "idle", "--ticks", 1, "--mods", mods, *lean)
    warning = f'Mod "twice" is found twice: version 1.10 in {newer} is used, and version 1.9 in {older} is not.'
    assert (result.status, result.err.count(warning)) == (0, 1)


def test_without_leaves_out_what_requires_it_too(cli, mods):
    write_mod(mods, "addon")
    listed = {
        mod["id"]: mod["loaded"] for mod in cli("mod", "list", "--json", "--without", "arcana", "--mods", mods).json
    }
    assert (listed["arcana"], listed["addon"], listed["hub"]) == (False, False, True)


@pytest.mark.long
def test_a_pip_installed_mod_is_found_by_its_entry_point(tmp_path):
    site = tmp_path / "site"
    write_mod(site, "packaged", patch(set={"gold": 77}), TALLY, files={"__init__.py": ""})
    (site / "packaged-1.0.dist-info").mkdir()
    (site / "packaged-1.0.dist-info/METADATA").write_text("Name: packaged\nVersion: 1.0\n")
    (site / "packaged-1.0.dist-info/entry_points.txt").write_text("[threehearts.plugins]\npackaged = packaged.plugin\n")
    path = os.pathsep.join(filter(None, (str(site), os.environ.get("PYTHONPATH"))))
    assert in_new_process("content", "show", "monsters", SPIRIT, PYTHONPATH=path).json["gold"] == 77
    in_new_process("sim", "--bot", "idle", "--ticks", 4, "--profile", "p", PYTHONPATH=path)
    assert in_new_process("profile", "show", "p").json["packaged"] == {"ticks": 4}


IDS = st.lists(st.sampled_from("abcdefg"), max_size=2, unique=True)


@given(
    st.dictionaries(st.sampled_from("abcdef"), st.tuples(IDS, IDS, IDS.map(lambda ids: ids[:1]))),
    st.permutations("abcdef"),
    st.randoms(),
)
def test_any_set_of_mods_gets_one_consistent_order(needs, preferred, chance):
    def made():
        return [
            Mod(
                Manifest.model_construct(
                    id=id,
                    version=Version("0"),
                    **{
                        key: dict.fromkeys(ids, SpecifierSet())
                        for key, ids in zip(("requires", "optional", "conflicts"), lists, strict=True)
                    },
                ),
                "extra",
                Path(id),
            )
            for id, lists in needs.items()
        ]

    ordered, shuffled = resolve(made(), list(preferred)), made()
    chance.shuffle(shuffled)
    assert [(mod.id, mod.loaded) for mod in resolve(shuffled, list(preferred))] == [
        (mod.id, mod.loaded) for mod in ordered
    ]
    assert sorted(mod.id for mod in ordered) == sorted(needs)
    active = [mod.id for mod in ordered if mod.loaded]
    for mod in ordered:
        requires, _, conflicts = needs[mod.id]
        if mod.loaded:
            assert set(requires) <= set(active[: active.index(mod.id)])
            assert not (set(conflicts) - {mod.id}) & set(active)
        else:
            assert mod.reason and (requires or conflicts)
