# PyInstaller runs this as Python, with Analysis, PYZ, EXE, COLLECT and the paths already defined.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

from threehearts_tools.standalone import contents, licences

found = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    hiddenimports=contents.modules(),
    excludes=contents.unwanted_modules(),
    binaries=contents.panda_plugins(),
    datas=[*contents.data_files(), *copy_metadata("threehearts", recursive=True)],
    # The loader, the reference pages and numba's cache all read our source, so it stays in files.
    module_collection_mode=dict.fromkeys(contents.own_packages(), "py"),
)
binaries = [entry for entry in found.binaries if contents.ships(entry[0])]
datas = [entry for entry in found.datas if contents.ships(entry[0])]

# On Windows the commands need a console, and a double click should not leave one open.
console = {"hide_console": "hide-early"} if sys.platform == "win32" else {}
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="threehearts", upx=False, **console)
COLLECT(program, binaries, datas, name="threehearts", upx=False)

sources = [Path(source) for _, source, kind in (*found.pure, *binaries) if kind != "SYMLINK" and source != "-"]
licences.write(Path(DISTPATH, "threehearts", "licences"), sources)
