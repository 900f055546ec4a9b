import ast
import math
import random
import re
import types

import pytest

from support import ROOT
from threehearts import maths

RANGES = {"sin": [50], "cos": [50], "atan2": [900, 900], "exp": [30], "log": [1e6], "pow": [9, 4]}


def arguments(name):
    chance = random.Random(name)
    lowest = 0 if name in ("log", "pow") else -1
    return [[chance.uniform(lowest, 1) * most for most in RANGES[name]] for _ in range(30_000)]


@pytest.mark.parametrize("name", RANGES)
@pytest.mark.long
def test_a_system_that_rounds_differently_gets_the_same_bits(name, monkeypatch):
    given, system = arguments(name), getattr(math, name)
    here = [getattr(maths, name)(*one) for one in given]
    assert here == pytest.approx([system(*one) for one in given], rel=1e-10, abs=1e-10)
    for error in (-4, 4):
        other = {name: lambda *one, error=error: system(*one) + error * math.ulp(system(*one))}
        monkeypatch.setattr(maths, "math", types.SimpleNamespace(**vars(math) | other))
        assert [getattr(maths, name)(*one) for one in given] == here


@pytest.mark.parametrize("name", RANGES)
def test_the_slow_way_agrees_with_the_quick_one(name, monkeypatch):
    given = arguments(name)[:200]
    quick = [getattr(maths, name)(*one) for one in given]
    monkeypatch.setattr(maths, "_SAFE", 0.0)
    assert [getattr(maths, name)(*one) for one in given] == quick


def test_plain_values_come_out_plain():
    assert (maths.sin(0), maths.cos(0), maths.cos(math.pi / 2), maths.sin(math.pi), maths.pow(4, 0.5)) == (
        0,
        1,
        0,
        0,
        2,
    )


def test_no_rule_raises_to_a_fraction_with_the_operator():
    """`**` calls the system's `pow`, and the linter cannot see it."""
    plugins = (f"threehearts_{id}" for id in ("art", "devtools", "display", "endings", "game"))
    shown = ("view", "title_art", "kernel_picture", *plugins)
    files = [*ROOT.glob("plugins/**/*.py"), *ROOT.glob("mods/*/*.py")]
    found = [
        f"{file.relative_to(ROOT)}:{node.lineno}"
        for file in files
        if not set(file.with_suffix("").parts) & set(shown)
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(getattr(node, "op", None), ast.Pow)
        and not re.fullmatch(r"\d+", ast.unparse(node.right if isinstance(node, ast.BinOp) else node.value))
    ]
    assert found == []
