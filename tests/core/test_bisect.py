import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import in_new_process, write_mod
from threehearts_tools.bisecting import smallest_set

IDS = list("abcdefg")
SMALL = [word for id in ("arcana", "edengo", "alchemy", "endings", "music") for word in ("--without", id)]
VICTIM = """
import sys
from threehearts import hookimpl

@hookimpl
def {hook}(game):
    if game.tick == 5 and hasattr(sys, "poisoned"):
        raise ValueError("poisoned")
"""


@given(
    needs=st.fixed_dictionaries({id: st.sets(st.sampled_from(IDS[:n]), max_size=1) for n, id in enumerate(IDS) if n}),
    causes=st.lists(st.sets(st.sampled_from(IDS), max_size=3), min_size=1, max_size=3),
)
def test_the_set_is_the_smallest_that_loads_and_faults(needs, causes):
    needs = {"a": set(), **needs}

    def with_needs(ids):
        more = set(ids).union(*(needs[id] for id in ids))
        return more if more == set(ids) else with_needs(more)

    def faults(ids):
        assert with_needs(ids) == set(ids)
        return "d" in ids and any(cause <= set(ids) for cause in causes)

    found, proven = smallest_set(needs, "d", faults)
    assert proven and faults(found)
    assert len(found) == min(len(with_needs(cause | {"d"})) for cause in causes)


def test_a_pair_among_a_hundred_takes_few_replays():
    tried = []
    found = smallest_set({f"m{n}": () for n in range(100)}, "m7", lambda ids: tried.append(ids) or "m61" in ids)
    assert found == (["m7", "m61"], True) and len(tried) <= 15


@pytest.mark.parametrize("hook", ["on_tick", "on_draw"])
@pytest.mark.long
def test_a_pair_is_found_with_what_it_requires(mods, tmp_path, hook):
    write_mod(mods, "base", manifest="")
    write_mod(mods, "bystander", code="print('hello')", manifest="")
    write_mod(mods, "poison", code="import sys\nsys.poisoned = True", manifest='[requires]\nbase = "*"')
    write_mod(mods, "victim", code=VICTIM.format(hook=hook), manifest="")
    in_new_process("sim", "--bot", "idle", "--ticks", 9, "--mods", mods, "--record", tmp_path / "r.json", *SMALL)
    found = in_new_process("mod", "bisect", tmp_path / "r.json", "--mods", mods, "--json")
    assert (found.status, found.json) == (0, {"mods": ["base", "poison", "victim"]})
    assert "1. victim: fine" in found.err


@pytest.mark.long
def test_a_recording_that_does_not_fault_blames_nobody(cli, mods, tmp_path):
    write_mod(mods, "base", manifest="")
    cli("sim", "--bot", "idle", "--ticks", 2, "--mods", mods, "--record", tmp_path / "r.json", *SMALL)
    found = in_new_process("mod", "bisect", tmp_path / "r.json", "--mods", mods, "--json")
    assert found.json == {"mods": []} and "does not fault" in found.err
    forgotten = in_new_process("mod", "bisect", tmp_path / "r.json")
    assert forgotten.status == 2 and "not loaded: base" in forgotten.err
