import os
import zipfile

import pytest

from support import patch, write_mod

JUNK = (".git/HEAD", "__pycache__/plugin.pyc", "data/main.json~", ".DS_Store", "tests/test_it.py", "old.zip")


@pytest.mark.long
def test_a_pack_has_no_junk_and_follows_from_the_files_alone(cli, mods, tmp_path):
    tidy = write_mod(mods / "one", "frost", patch(set={"gold": 9}), files={"sprites/눈.txt": "snow"})
    messy = write_mod(mods / "two", "frost", files=dict.fromkeys(JUNK, "x") | {"sprites/눈.txt": "snow"})
    write_mod(mods / "two", "frost", patch(set={"gold": 9}))
    os.utime(messy / "mod.toml", (1e9, 1e9))
    (messy / "mod.toml").chmod(0o755)
    assert cli("mod", "pack", tidy, "--out", tmp_path / "a.zip").status == 0
    assert cli("mod", "pack", messy, "--out", messy).status == 0
    assert (tmp_path / "a.zip").read_bytes() == (messy / "frost-1.0.0.zip").read_bytes()
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert archive.namelist() == ["frost/data/main.json", "frost/mod.toml", "frost/sprites/눈.txt"]


def test_a_mod_that_would_not_load_from_its_zip_is_not_packed(cli, mods, tmp_path):
    mod = write_mod(mods, "frost", code="from .tests import helper", files={"tests/helper.py": ""})
    (tmp_path / "a.zip").write_text("the last release")
    refused = cli("mod", "pack", mod, "--out", tmp_path / "a.zip")
    assert refused.status == 1 and "frost/plugin.py:1" in refused.err
    assert (tmp_path / "a.zip").read_text() == "the last release"
    assert cli("mod", "pack", mod, "--out", mod / "plugin.py").status == 2


def test_packing_runs_no_code_that_awaits_consent(cli, home, tmp_path):
    mod = write_mod(home / "mods", "frost", code=f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    assert cli("mod", "pack", mod, "--out", tmp_path / "a.zip").status == 1
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(("id", "status"), [("My Mod", 2), ("../up", 2), ("arcana", 2), ("taken", 1)])
def test_a_new_mod_needs_a_good_id_and_a_free_folder(cli, mods, monkeypatch, id, status):
    monkeypatch.chdir(mods)
    write_mod(mods, "taken")
    assert cli("mod", "new", id).status == status
    assert sorted(path.name for path in mods.rglob("*")) == ["mod.toml", "taken"]
