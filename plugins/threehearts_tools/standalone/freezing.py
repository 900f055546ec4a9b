"""Runs PyInstaller, and finishes the folder that it makes."""

import compileall
import configparser
import importlib.util
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from py_compile import PycInvalidationMode

from threehearts import Refusal
from threehearts.tooling import ENTRY_POINTS, Build
from threehearts_tools.standalone import licences
from threehearts_tools.standalone.contents import Contents

_IMPORTS = "_imports_of_the_game"
_DATA = re.compile(r"_internal.threehearts._bundled")


def freeze(built: Build, folder: Path) -> None:
    """Make a folder that plays the game without Python, on the system that this runs on."""
    if importlib.util.find_spec("PyInstaller") is None:
        raise Refusal("A build needs PyInstaller. Install it: pip install pyinstaller")
    contents = Contents(built)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".building-") as scratch:
        work = Path(scratch)
        sources = _run_pyinstaller(contents, work)
        made = work / "made" / contents.game.id
        inner = made / "_internal"
        for name, data in contents.game_files().items():
            (path := inner / "threehearts/_bundled/game" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        about = next(inner.glob("threehearts-*.dist-info"))
        _keep_entry_points(about / "entry_points.txt", contents)
        headers = (about / "METADATA").read_bytes().partition(b"\n\n")[0]  # The rest is the framework's README.
        (about / "METADATA").write_bytes(headers + b"\n")
        licences.write(made / "licences", sources, contents.packages.values())
        for package in contents.packages:
            # Checked by hash, because unpacking a download changes the time stamps.
            mode = PycInvalidationMode.CHECKED_HASH
            compileall.compile_dir(inner / package, quiet=1, rx=_DATA, ddir=package, invalidation_mode=mode)
        if folder.exists():
            folder.rmdir()
        shutil.move(made, folder)


def _run_pyinstaller(contents: Contents, work: Path) -> list[Path]:
    """Returns the files that it took in, whose licences must come along."""
    # A game's code is loaded from its files, so PyInstaller is shown its imports in a module that never runs.
    (work / f"{_IMPORTS}.py").write_text("\n".join(contents.game_imports), encoding="utf-8")
    plan = {
        "name": contents.game.id,
        "modules": [*contents.modules(), _IMPORTS],
        "unwanted": contents.unwanted_modules(),
        "binaries": contents.panda_plugins(),
        "files": contents.data_files(),
        "distributions": sorted(contents.distributions),
        "packages": list(contents.packages),
    }
    (work / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
    options = ["--log-level", "WARN", "--workpath", str(work / "steps"), "--distpath", str(work / "made")]
    spec = str(Path(__file__).with_name("game.spec"))
    command = [sys.executable, "-P", "-m", "PyInstaller", *options, spec, "--", str(work)]
    if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:  # Libraries greet there as it imports them.
        raise Refusal("PyInstaller failed, for the reason above.")
    sources = map(Path, json.loads((work / "sources.json").read_bytes()))
    return [source for source in sources if not source.is_relative_to(work)]


def _keep_entry_points(file: Path, contents: Contents) -> None:
    """The framework's metadata names every plugin that it comes with, and the folder holds only some."""
    points = configparser.ConfigParser()
    points.read(file, encoding="utf-8")
    for id in points[ENTRY_POINTS].keys() - {mod.id for mod in contents.parts}:
        del points[ENTRY_POINTS][id]
    with file.open("w", encoding="utf-8") as stream:
        points.write(stream)
