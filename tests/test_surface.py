import ast
import importlib
import inspect

import pytest

import api_pages
import surface
from borders import private_members_used
from support import ROOT
from threehearts import Snapshot

SOURCES = sorted([*ROOT.glob("plugins/**/*.py"), *ROOT.glob("mods/**/*.py")])
LISTS = [surface.LIST, *ROOT.glob("tests/release/kept/*/public.txt")]


@pytest.fixture(scope="module")
def current():
    return surface.current()


@pytest.mark.parametrize("file", LISTS, ids=lambda file: file.parent.name)
@pytest.mark.long
def test_nothing_public_has_gone_and_no_argument_has_changed_its_place(current, file):
    assert surface.lacking(surface.listed(file), current) == []
    for section, rows in surface.listed(file).items():
        for name, arguments in rows.items():
            if name.endswith("()"):
                assert (name, current[section][name][: len(arguments)]) == (name, arguments)


def test_nothing_is_public_by_accident_and_the_pages_are_current(current):
    advice = "If it is meant to be public for ever, run python tests/surface.py"
    assert surface.lacking(current, surface.listed()) == [], advice
    pages = {page.name: page.read_text(encoding="utf-8") for page in surface.PAGES.iterdir()}
    assert [name for name, text in api_pages.pages().items() if pages.pop(name, None) != text] == list(pages) == []


def test_a_field_that_goes_is_noticed():
    current = surface.current()
    current["Content kinds"]["monsters"].remove("base_stats.hp")
    assert surface.lacking(surface.listed(), current) == [("Content kinds", "monsters", "base_stats.hp")]


def test_every_public_name_has_a_docstring():
    """A member without one is private. Only saved state and content, whose fields need plain names, may have such."""
    bare = []
    for module in api_pages.MODULES:
        for name, thing, source in api_pages.exports(module):
            bare += [f"{module}.{name}"] * (not source.docstring)
            if inspect.isclass(thing) and not (
                name.endswith("State") or thing is Snapshot or api_pages.is_content(thing)
            ):
                own = api_pages.members(source).items()
                inherited = {key for base in thing.__mro__[1:] for key in (*vars(base), *inspect.get_annotations(base))}
                bare += [f"{module}.{name}.{key}" for key, one in own if not one.docstring and key not in inherited]
    assert bare == []


@pytest.mark.long
def test_plugins_and_example_mods_import_only_public_names():
    found = []
    for file in SOURCES:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                wanted = [(alias.name, None) for alias in node.names]
            else:
                wanted = (
                    [(node.module or "", one.name) for one in node.names] if isinstance(node, ast.ImportFrom) else []
                )
            for module, name in wanted:
                if module.startswith("threehearts") and module.partition(".")[0] not in (
                    *file.parts,
                    "threehearts_mods",
                ):
                    public = module in api_pages.MODULES and importlib.import_module(module).__all__
                    if not public or name not in (None, *public):
                        found.append(f"{file.relative_to(ROOT)}:{node.lineno}: {module} {name}")
    assert found == []


@pytest.mark.long
def test_plugins_and_example_mods_use_only_public_members(tmp_path):
    nosy = tmp_path / "nosy/plugin.py"
    nosy.parent.mkdir()
    nosy.write_text("def on_tick(game):\n    game.tick, game.snapshot().next_uid\n", encoding="utf-8")
    assert private_members_used([*SOURCES, nosy]) == ["nosy/plugin.py:2: Snapshot.next_uid"]
