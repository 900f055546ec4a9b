import json
import os
import subprocess
import sys

import pytest

from support import ROOT


@pytest.mark.long
def test_bad_mods_and_kills_cost_no_progress_in_any_realm(need):
    rounds, ticks = 9, 2400
    need(hasattr(os, "fork"), "fork")
    command = [sys.executable, ROOT / "tests/mishaps.py", str(rounds), "--ticks", str(ticks), "--seed", str(rounds)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    counts = json.loads(done.stdout)
    assert (counts["saves_checked"], counts["lost"], counts["misnamed"]) == (4 * rounds, 0, 0)
    assert min(counts[name] for name in ("raises", "hangs", "spoils", "kills")) > 0
