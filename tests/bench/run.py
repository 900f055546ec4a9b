"""The benchmarks: `python tests/bench/run.py [NAME ...]`. docs/performance.md says what each measures."""

import argparse
import json
import os
import sys
import tempfile
import time
import traceback
from contextlib import ExitStack
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from bench import dialogue, finding, footprint, modding, playing, ruling, sand, sprites
from bench.timing import apart
from bench.window import xvfb
from support import ROOT

ALL = (
    *(sprites.sprites, sand.materials, modding.hooks, modding.reload, modding.mods, finding.index),
    *(playing.frame, playing.crowd, playing.headless, ruling.rules, dialogue.dialogue),
    *(
        modding.reload_code,
        modding.reload_builtin,
        sand.large_world,
        sand.flood,
        sand.collapse,
        sand.restore,
        *footprint.WHOLE,
    ),
)
BENCHMARKS = {work.__name__: work for work in ALL}
BENCHMARKS |= {name: partial(playing.frame, names=[name]) for name in playing.STAGED}


def measure(name):
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["THREEHEARTS_HOME"] = str(Path(scratch) / "home")
        (Path(scratch) / "work").mkdir()
        ours, baseline, details = apart(BENCHMARKS[name], Path(scratch) / "work")
    ratio = ours / baseline if baseline else None
    return {"ours": ours, "baseline": baseline, "ratio": ratio, "details": details, "seconds": time.monotonic() - began}


def report(name, ours, baseline, ratio, details, seconds):
    def listed(figures):
        return "".join(f"  {key} {value:.4g}" for key, value in figures.items() if not isinstance(value, dict))

    against = f" against {baseline:.4g}, ratio {ratio:.3g}" if baseline else ""
    print(f"{name:16}{ours:.4g} {'MB' if name == 'memory' else 'ms'}{against}{listed(details)}  (took {seconds:.0f} s)")
    for part, figures in details.items():
        if isinstance(figures, dict):
            print(f"  {part:12}{listed(figures)}")
    sys.stdout.flush()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="keep the pictures that were compared")
    args = parser.parse_args()
    if unknown := sorted(set(args.names) - BENCHMARKS.keys()):
        parser.error(f"there is no {unknown[0]}")
    os.environ.setdefault("LIBGL_ALWAYS_SOFTWARE", "1")
    os.environ.setdefault("NUMBA_CACHE_DIR", str(ROOT / ".pytest_cache" / "numba"))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Starts are timed with warm caches.
    if args.pictures:
        args.pictures.mkdir(parents=True, exist_ok=True)
        os.environ["BENCH_PICTURES"] = str(args.pictures.resolve())
    results, failed = {}, []
    with ExitStack() as stack:
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            os.environ["DISPLAY"] = stack.enter_context(xvfb())
        for name in args.names or [work.__name__ for work in ALL]:
            try:
                results[name] = measure(name)
            except Exception:  # It gives no figure, and the others still give theirs.
                traceback.print_exc()
                failed.append(name)
                continue
            if not args.json:
                report(name, **results[name])
    if args.json:
        print(json.dumps(results))
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
