# PyInstaller runs this as Python, with Analysis, PYZ, EXE, COLLECT and the paths already defined.
import json
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

from threehearts_tools.standalone.contents import ships

work = Path(sys.argv[1])
plan = json.loads((work / "plan.json").read_bytes())
found = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    pathex=[str(work)],
    hiddenimports=plan["modules"],
    excludes=plan["unwanted"],
    binaries=list(map(tuple, plan["binaries"])),
    datas=[*map(tuple, plan["files"]), *(entry for name in plan["distributions"] for entry in copy_metadata(name))],
    # The loader, the reference pages and numba's cache all read the plugins' source, so it stays in files.
    # So does bidi's, which its licence lets a player replace.
    module_collection_mode=dict.fromkeys([*plan["packages"], "bidi"], "py"),
)
binaries = [entry for entry in found.binaries if ships(entry[0])]
datas = [entry for entry in found.datas if ships(entry[0])]

# On Windows the commands need a console, and a double click should not leave one open.
console = {"hide_console": "hide-early"} if sys.platform == "win32" else {}
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name=plan["name"], upx=False, **console)
COLLECT(program, binaries, datas, name=plan["name"], upx=False)

sources = [source for _, source, kind in (*found.pure, *binaries) if kind != "SYMLINK" and source != "-"]
(work / "sources.json").write_text(json.dumps(sources), encoding="utf-8")
