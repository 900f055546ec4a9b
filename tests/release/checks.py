"""What every form of the released game must do, away from the checkout."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageGrab

sys.path.append(str(Path(__file__).resolve().parent.parent))

from desktop import Desktop, running
from support import wait_until

ROOT = Path(__file__).resolve().parents[2]
REALMS = {"arcana:chapter_1": "arcana:story", "edengo:act_1": "edengo:story", "alchemy:expedition": "alchemy:explorer"}
TICKS = 300
# The end of a code mod's `on_tick`, through which `Desktop` sees the game.
PROBE = """
    if "PROBE" in os.environ:
        x, y = game.player.position
        draft = Path(os.environ["PROBE"] + ".new")
        draft.write_text(json.dumps(dict(tick=game.tick, scene=game.scene, panels=game.panels, x=x, y=y)))
        draft.replace(os.environ["PROBE"])
"""


def require(condition, complaint):
    if not condition:
        sys.exit(f"FAILED: {complaint}")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", timeout=900, **options)
    require(done.returncode == 0, f"{' '.join(done.args)}\n{done.stdout}{done.stderr}")
    return done


def libraries_of(folder):
    """Those whose licences a stand-alone folder holds."""
    return {path.name.lower().rpartition("-")[0] for path in (folder / "licences").iterdir()}


@contextmanager
def on_a_desktop(player, scratch, title, *arguments):
    """Starts the player's program under Xvfb, and waits for its title screen. A mod of theirs must write the probe."""
    with Desktop(scratch) as desktop:
        desktop.probe.unlink(missing_ok=True)
        environment = player.environment | {name: desktop.environment[name] for name in ("DISPLAY", "PROBE")}
        desktop.game = desktop.enter_context(running([player.program, *arguments], env=environment))
        wait_until(desktop.probe.exists, "the title screen", 120)
        desktop.window = desktop.xdotool("search", "--sync", "--name", title).split()[-1]
        desktop.xdotool("windowfocus", "--sync", desktop.window)
        desktop.wait(lambda seen: seen["panels"] == ["ui:title"] and seen["tick"] > 60)
        yield desktop
        require(desktop.game.poll() is None, "the game stopped")
    log = next(player.home.glob("**/logs/*.log")).read_text(encoding="utf-8")
    require(" ERROR " not in log, log)


def photograph(desktop, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    ImageGrab.grab(xdisplay=desktop.environment["DISPLAY"]).save(path)


def stamps(folder):
    """Python's own bytecode is left out. Numba's cache, which would lie beside it, is not."""
    files = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    return {(path, path.stat().st_size, path.stat().st_mtime_ns) for path in files}


class Player:
    """A new account with an empty PATH, in a folder whose name is awkward."""

    def __init__(self, program, folder):
        self.program, self.folder = program, folder / "플레이어 (1)"
        self.account, self.home = self.folder / "account", self.folder / "game"
        self.account.mkdir(parents=True)
        kept = {name: os.environ[name] for name in ("SYSTEMROOT", "LP_NUM_THREADS") if name in os.environ}
        places = {"HOME": str(self.account), "THREEHEARTS_HOME": str(self.home), "PATH": str(self.folder / "nothing")}
        self.environment = kept | places | {"LANG": "C.UTF-8", "MESA_SHADER_CACHE_DISABLE": "true"}

    def run(self, *arguments):
        done = run(self.program, *arguments, cwd=self.folder, env=self.environment)
        require(not done.stderr, f"{arguments} complained:\n{done.stderr}")
        return done.stdout

    def sim(self, scene, *arguments):
        picture = self.folder / f"{scene.partition(':')[0]}.png"
        options = ("--bot", REALMS[scene], "--scene", scene, "--ticks", TICKS, "--screenshot", picture)
        summary = json.loads(self.run("sim", *options, *arguments).splitlines()[-1])
        require((summary["ticks"], summary["faults"]) == (TICKS, []), f"{scene}: {summary}")
        with Image.open(picture) as image:
            require(image.getcolors(100) is None, f"the picture of {scene} is nearly blank")
        return summary["digest"]


def check_files(package, checkout=ROOT):
    """`package` is the installed `threehearts` folder."""
    shipped = {"assets": "_bundled/assets", "mods": "_bundled/mods"}
    for source, target in shipped.items():
        names = run("git", "ls-tree", "-rz", "--name-only", "HEAD", cwd=checkout / source).stdout.split("\0")[:-1]
        missing = [name for name in names if not (package / target / name).is_file()]
        require(names and not missing, f"of {source}, the install lacks {missing}")


def check_play(player, install):
    """Returns each realm's digest, which every form must agree on."""
    before = stamps(install)
    with ThreadPoolExecutor(2) as pool:  # The Depths spend most of their time compiling.
        depths = pool.submit(player.sim, "alchemy:expedition")
        digests = [player.sim(scene) for scene in list(REALMS)[:2]]
        player.run("mod", "new", "frost")
        require(json.loads(player.run("mod", "check", "frost", "--json")) == [], "a new mod has problems")
        player.run("game", "new", "lily")
        require(json.loads(player.run("mod", "check", "lily", "--json")) == [], "a new game has problems")
        digests.append(depths.result())
    require(stamps(install) == before, f"written into the install: {stamps(install) ^ before}")
    require(any(player.home.glob("cache/numba/**/*.nbi")), "the kernel was not cached in the player's folder")
    require(not stamps(player.account), f"written outside THREEHEARTS_HOME: {stamps(player.account)}")
    return digests
