"""Keeps what this version writes, for every later one to open: `python tests/release/keep.py`.

`kept/<version>` is a player's home folder. Write its mod first; this adds settings, the ids, the public names, and a
save and a recording from each realm.
"""

import json
import os
import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from support import build, in_new_process
from threehearts.sim.settings import Settings

KEPT = Path(__file__).parent / "kept"
SAVES = {
    "kingdom": ("arcana:story", "arcana:chapter_4", 6000),
    "garden": ("edengo:story", "edengo:act_4", 6000),
    "depths": ("alchemy:explorer", "alchemy:expedition", 3000),
}
OPTIONS = {"display": {"volume": 40, "stretch": True}, "keepsake": {"show_button": False}}


def keep(folder, home):
    shutil.copytree(folder / "mods", home / "mods")
    consent = {mod.id: mod.code_hash for mod in build().mods if mod.status == "untrusted"}
    Settings(lang="ko", trusted_code=consent, plugins=OPTIONS).save()
    for name, (bot, scene, ticks) in SAVES.items():
        keeping = ("--profile", name, "--record", folder / f"recordings/{name}.json")
        done = in_new_process("sim", "--bot", bot, "--scene", scene, "--ticks", ticks, *keeping)
        assert (done.status, done.summary["outcome"], done.err) == (0, "ticks", ""), done
    for name in ("config/settings.json", *(f"saves/{name}.json" for name in SAVES)):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(home / name, folder / name)
    shutil.copy(KEPT.parent / "public.txt", folder)
    ids = (f"{json.dumps(kind)}: {json.dumps(sorted(found))}" for kind, found in build().content.items())
    (folder / "ids.json").write_text("{\n" + ",\n".join(ids) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    folder = KEPT / version("threehearts")
    if (folder / "saves").exists():
        sys.exit(f"{folder} is already kept, and must not change. Raise the version first.")
    with tempfile.TemporaryDirectory() as home:
        os.environ["THREEHEARTS_HOME"] = home
        keep(folder, Path(home))
