"""The game as a whole: its start, its memory, its worst moments, and how it grows."""

import gc
import json
import statistics
import tracemalloc

from bench.playing import frame_figures, performed, played_by, rehearse
from bench.sand import changed_share, pour_down
from bench.timing import FRAME_MS, apart, milliseconds
from bench.window import launch, until_first_picture
from support import SPIRIT, build, write_mod
from threehearts import TICKS_PER_SECOND
from threehearts.runtime.saves import Profile
from threehearts.sim.resuming import resume
from threehearts.testing import Play

TITLE_MS, RESIDENT_MB = 2000, 600
LAUNCHES, SAVES, SAVE_EVERY, AFTER_A_SAVE = 5, 9, 30, 5
TOUR = """
import resource
from threehearts import hookimpl

SCENES = [*(f"arcana:chapter_{n}" for n in range(1, 7)), *(f"edengo:act_{n}" for n in range(8))]
SCENES = ["hub:room", *SCENES, "alchemy:expedition", "alchemy:expedition"]
ahead, drawn = list(SCENES), set()

@hookimpl
def on_tick(game):
    if game.tick % 60 == 0 and game.tick and ahead:
        game.jump(ahead.pop(0))

def measure(game, pictures):
    drawn.add(game.scene)
    if game.tick >= 60 * (len(SCENES) + 1):
        assert drawn >= set(SCENES), f"{set(SCENES) - drawn} were not drawn"
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
"""
HOARD = """
from pydantic import BaseModel
from threehearts import hookimpl

class Hoard(BaseModel):
    notes: dict[str, list[int]] = {}

@hookimpl
def on_tick(game):
    game.state(Hoard).notes = {f"note {n}": [n, n] for n in range(COUNT)}
"""


def start(folder):
    """From launch to the title screen, against two seconds. A launch before the timed ones warms the caches."""
    cold, *times = [until_first_picture("start", folder, 'game.panels == ["ui:title"]') for _ in range(1 + LAUNCHES)]
    return statistics.median(times), TITLE_MS, {"worst": max(times), "first_launch": cold}


def memory(folder):
    """The most that is resident, in MB, when one window with sound has been through every scene."""
    cold, warm = [launch("memory", folder, TOUR, "--bot", "idle") for _ in range(2)]
    return warm, RESIDENT_MB, {"first_launch": cold}


def _saving(bot, scene):
    play = played_by(bot, scene).step(600)
    end = play.ticks + TICKS_PER_SECOND + SAVES * SAVE_EVERY
    script = rehearse(play, lambda: play.ticks < end)
    timed = range(TICKS_PER_SECOND, len(script.inputs))
    return script._replace(timed=timed, saves=timed[::SAVE_EVERY])


def autosave(folder):
    """The worst of the five frames from an autosave on, as a median of nine saves, in the realm where that is most."""
    results = {}
    for name, bot, scene in (
        ("kingdom", "arcana:story", "arcana:chapter_6"),
        ("garden", "edengo:story", "edengo:act_6"),
        ("depths", "alchemy:explorer", "alchemy:expedition"),
    ):
        times = apart(performed, f"autosave_{name}", _saving(bot, scene))
        worst = [max(times[at : at + AFTER_A_SAVE]) for at in range(0, len(times), SAVE_EVERY)]
        results[name] = {"median": statistics.median(worst), "worst": max(worst), "any_frame": statistics.median(times)}
    return max(result["median"] for result in results.values()), FRAME_MS, results


def room_change(folder):
    """The 99th percentile frame from the end of a fight into the next, with its ground and monsters yet unseen."""
    from threehearts_arcana.state import run_of

    play = played_by("arcana:story", "arcana:chapter_2")
    run, timed, fought = run_of(play.game), [], 0
    play.until(lambda: run.stage == "fight")
    first = play.ticks

    def goes_on():
        nonlocal fought
        fought = fought + 1 if run.stage == "fight" else 0
        if run.room == 2 and fought > 90:
            return False
        if not fought or (run.room and fought <= 90):
            timed.append(play.ticks - first)
        return True

    script = rehearse(play, goes_on)
    figures = frame_figures(apart(performed, "room_change", script._replace(timed=timed)))
    return figures.pop("p99"), FRAME_MS, figures


def _tenfold(prepare):
    """The median time of some work at ten times the size and at one, and the ratio of the memory that each takes.

    `prepare` returns the work, and a test of what the work returns.
    """
    times, peaks = {}, {}

    def once(size, attempt):
        (work, is_right), made = prepare(size, attempt), []
        spent = milliseconds(lambda: made.append(work()))
        assert is_right(*made), f"the work at {size} times the size came out wrong"
        return spent

    for size in (10, 1):
        gc.collect()
        gc.freeze()
        times[size] = statistics.median(once(size, attempt) for attempt in range(3))
        work, _ = prepare(size, 3)
        tracemalloc.start()
        work()
        peaks[size] = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return times[10], times[1], {"memory_ratio": peaks[10] / peaks[1]}


def tenfold_content(folder):
    """A load with ten times the game's number of records, against one with as many as it has. Mods add them."""
    count = sum(map(len, build().content.values()))

    def prepare(size, attempt):
        records = [{"id": f"no_{n}", "extends": SPIRIT, "gold": n} for n in range(count)]
        files = {f"data/{n}.json": json.dumps({"monsters": records[n::10]}) for n in range(10)}
        ids = [
            write_mod(folder / f"{size} {attempt}", f"many_{size}_{attempt}_{n}", files=files).name for n in range(size)
        ]

        def all_loaded(built):
            return all(built.content["monsters"][f"{id}:no_{n}"].gold == n for id in ids for n in range(count))

        return lambda: build(folder / f"{size} {attempt}"), all_loaded

    return _tenfold(prepare)


def tenfold_save(folder):
    """Writing and loading a save of 100,000 entries, against one of 10,000."""

    def prepare(size, attempt):
        write_mod(folder / str(size), "hoard", code=f"COUNT = {size * 10_000}\n{HOARD}", manifest="")
        play, profile = Play(None, folder / str(size)).step(), Profile(f"{size} {attempt}")
        profile.claim()
        play.freeze_heap()

        def save_and_load():
            profile.write(play.game.snapshot()).result()
            return resume(play.build._rules, play.shell, profile.read(print), previous=play.game)

        def all_kept(game):
            return game is not play.game and len(game.state(play.plugin("hoard").Hoard).notes) == size * 10_000

        return save_and_load, all_kept

    return _tenfold(prepare)


def tenfold_world(folder):
    """Twenty steps, a save and a load of a half-active world of 5,120 by 512 cells, against one of 512 by 512."""
    import numpy as np

    from threehearts_alchemy.rules.kernel_tables import Laws
    from threehearts_alchemy.rules.matter import Matter

    laws = Laws(build().content)

    def prepare(size, attempt):
        def live():
            matter = Matter(laws, np.full((512, 512 * size), laws.index["alchemy:rock"], np.int32))
            pour_down(matter, np.random.default_rng(0), 256 * size)
            for tick in range(20):
                matter.step(tick)
            return matter, Matter.unpack(laws, matter.pack())

        def flowed_and_kept(worlds):
            matter, loaded = worlds
            poured = Matter(laws, np.full_like(matter.cells, laws.index["alchemy:rock"]))
            pour_down(poured, np.random.default_rng(0), 256 * size)
            return changed_share(poured.cells, matter.cells) > 0.1 and (loaded.cells == matter.cells).all()

        return live, flowed_and_kept

    return _tenfold(prepare)


WHOLE = (start, memory, autosave, room_change, tenfold_content, tenfold_save, tenfold_world)
