"""Installs the last commit as a wheel, a source archive and a git URL, and plays all three realms from each.

Run it with the dev extra. The three share one new environment's dependencies, and nothing else.
"""

import os
import sys
import tempfile
import time
import venv
from pathlib import Path

from checks import ROOT, Player, check_files, check_play, require, run


def main(scratch):
    for name in ("PYTHONPATH", "PYTHONHOME"):
        os.environ.pop(name, None)
    clone, environment = scratch / "clone", scratch / "environment"
    run("git", "clone", "--quiet", ROOT, clone)
    run(sys.executable, "-m", "hatchling", "build", "--directory", scratch, cwd=clone)

    venv.create(environment, symlinks=os.name != "nt")
    programs = environment / ("Scripts" if os.name == "nt" else "bin")
    pip = (sys.executable, "-m", "pip", "--python", environment)
    forms = {
        "wheel": next(scratch.glob("*.whl")),
        "source archive": next(scratch.glob("*.tar.gz")),
        "git URL": f"git+{clone.as_uri()}",
    }
    digests = []
    for form, source in forms.items():
        started = time.monotonic()
        run(*pip, "install", "--no-compile", source, cwd=scratch)
        package = next(environment.glob("**/site-packages/threehearts"))
        check_files(package, clone)
        terms = {path.name for path in package.parent.glob("threehearts-*.dist-info/licenses/**/*")}
        require(terms >= {"LICENSE", "OFL.txt", "OFL-NotoSans.txt", "OFL-Unifont.txt"}, f"the {form} lacks a licence")
        digests.append(check_play(Player(programs / "threehearts", scratch / form), environment))
        require(digests[-1] == digests[0], f"the {form} plays otherwise than the wheel")
        run(*pip, "uninstall", "--yes", "threehearts")
        require(not any(package.parent.glob("threehearts*/**/*.py")), f"the {form} did not uninstall")
        print(f"{form}: installs and plays ({time.monotonic() - started:.0f} s)", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
