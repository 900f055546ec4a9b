"""Make a folder that plays Three Hearts without Python, on the system that this runs on."""

import argparse
import compileall
import importlib.util
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from py_compile import PycInvalidationMode

from threehearts import Refusal
from threehearts.tooling import describe
from threehearts_tools.standalone.contents import own_packages


def build(folder: Path) -> None:
    if importlib.util.find_spec("PyInstaller") is None:
        raise Refusal('PyInstaller is missing. Install the extra: pip install ".[standalone]"')
    if folder.exists():
        raise Refusal(f"{folder} exists already. Move it away, or name another folder.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".building-") as work:
        spec = Path(__file__).with_name("threehearts.spec")
        options = ["--log-level", "WARN", "--workpath", str(Path(work, "steps")), "--distpath", work]
        if subprocess.run([sys.executable, "-m", "PyInstaller", *options, str(spec)]).returncode:
            raise Refusal("PyInstaller failed, for the reason above.")
        made = Path(work, "threehearts")
        for package in own_packages():
            # Checked by hash, because unpacking a download changes the time stamps.
            source = made / "_internal" / package
            compileall.compile_dir(source, quiet=1, ddir=package, invalidation_mode=PycInvalidationMode.CHECKED_HASH)
        shutil.move(made, folder)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m threehearts_tools.standalone", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("dist/threehearts"), help="default: %(default)s")
    folder = parser.parse_args().folder.resolve()
    try:
        build(folder)
    except (Refusal, OSError) as error:
        print(error if isinstance(error, Refusal) else f"{folder} cannot be made: {describe(error)}.", file=sys.stderr)
        return 1
    size = sum(path.lstat().st_size for path in folder.rglob("*"))
    print(f"Made {folder} ({size / 1e6:.0f} MB). The program in it is threehearts.")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
