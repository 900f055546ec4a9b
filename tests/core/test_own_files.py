"""A mod's code reads its own files by one call, and says which Python packages it needs."""

import sys

import pytest

from small_game import write_game
from support import Play, write_mod
from threehearts import own_file

NAMES = 'from threehearts import own_file\nNAMES = own_file("Lists\\\\names.txt").text.split()\n'
LATER = 'def later():\n    return own_file("lists/more.json").data\n'


@pytest.fixture
def night(tmp_path):
    return write_game(tmp_path)


@pytest.fixture
def check(cli, mods, night):
    def run(code, manifest=""):
        mod = write_mod(mods, "names", code=code, manifest=manifest, files={"names.txt": "Mina"})
        found = cli("mod", "check", mod, "--json", "--game", night).json
        return [f"{one['severity']} {one['file']}:{one['line']} {one['message']}" for one in found]

    return run


@pytest.mark.long
def test_a_file_reads_the_same_from_a_folder_and_a_zip_and_an_edit_is_reloaded(cli, mods, night, tmp_path):
    files = {"lists/names.txt": "하늘\r\nMina".encode("utf-16"), "lists/more.json": "[]"}
    mod = write_mod(mods, "names", code=NAMES + LATER, manifest="", files=files)
    packed = cli("mod", "pack", mod, "--out", tmp_path / "names.zip", "--game", night)
    assert (packed.status, packed.err) == (0, "")
    for place in (tmp_path / "names.zip", mod):
        play = Play(None, place, game=night)
        assert (play.plugin("names").NAMES, play.plugin("names").later()) == (["하늘", "Mina"], b"[]")
    (mod / "lists/names.txt").write_text("Bora")
    assert play.reload(edited=True) and play.plugin("names").NAMES == ["Bora"]
    (mod / "lists/names.txt").unlink()
    assert not play.reload(edited=True) and play.plugin("names").later() == b"[]"
    with pytest.raises(RuntimeError, match="code of a mod"):
        own_file("lists/more.json")


@pytest.mark.parametrize(("path", "words"), [("name.txt", 'Did you mean "names.txt"?'), ("../x", "leads outside")])
def test_a_wrong_path_is_placed_at_its_call(check, path, words):
    (problem,) = check(f"from threehearts import own_file\nown_file({path!r})")
    assert problem.startswith("error plugin.py:2") and words in problem


def test_check_and_pack_point_to_the_call(check, cli, mods, night):
    (problem,) = check('def later():\n    return open("names.txt")')
    assert problem.startswith("warning plugin.py:2") and "own_file(" in problem
    (problem,) = check('from pathlib import Path\nNAMES = (Path(__file__).parent / "names.txt").read_text()')
    assert problem.startswith("warning plugin.py:2") and "own_file(" in problem
    refused = cli("mod", "pack", mods / "names", "--out", mods, "--game", night)
    assert refused.status == 1 and refused.err.count("own_file(") == 1


@pytest.mark.parametrize(
    ("code", "manifest", "start", "words"),
    [
        ("import night_owls", "", "error plugin.py:1", f"is not installed. Look up its name on PyPI|{sys.executable}"),
        ("def later():\n    import night_owls", "", "warning plugin.py:2", "is not installed|[packages]"),
        ("import night_owls", '[packages]\nnight-owls = ">=2"', "error mod.toml:4", 'pip install "night-owls>=2"'),
        ("import pytest", '[packages]\npytest = "<1"', "error mod.toml:4", f"you have {pytest.__version__}"),
        ("import pytest", "", "warning plugin.py:1", 'Add pytest = "*" under [packages]'),
        ("", 'packages = ["pytest"]', "error mod.toml:3", "must be a table"),
        ("", '[packages]\nruamel.yaml = "*"', "error mod.toml:4", "in quotes if it has a dot"),
        ("", '[packages]\n"--index-url" = "*"', "error mod.toml:4", "as PyPI does"),
    ],
)
def test_a_missing_package_is_explained(check, code, manifest, start, words):
    (problem,) = check(code, manifest)
    assert problem.startswith(start) and all(part in problem for part in words.split("|"))


def test_declared_and_optional_packages_pass(check):
    code = "import json, numpy, pytest\ntry:\n    import night_owls\nexcept ImportError:\n    pass"
    assert check(code, '[packages]\nPyTest = ">=1"') == []
