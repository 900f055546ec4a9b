import json

import pytest

from arena import Arena
from support import CHAPTER, ONLY_THE_HUB, ROOT, TALLY, Play, build, loaded, status, write_mod
from threehearts import Button, hooks
from threehearts_ui import hooks as ui_hooks

HEAD = "from threehearts import hookimpl\n"


def test_hooks_run_in_load_order_and_tryfirst_and_trylast_hold(mods):
    for id, mark in zip(
        "abcdef", ("trylast=True", "", "tryfirst=True", "trylast=True", "", "tryfirst=True"), strict=True
    ):
        write_mod(mods, id, code=f"{HEAD}@hookimpl({mark})\ndef on_tick(game):\n    game.shell.play('{id}')")
    assert "".join(Play(None, mods).step().shell.sounds) == "cfbead"


@pytest.mark.parametrize(
    "body",
    [
        "@hookimpl\ndef on_tick(game):\n    1 / 0",
        "@hookimpl\ndef on_tick(game):\n    raise SystemExit(3)",
        "@hookimpl(wrapper=True)\ndef on_tick(game):\n    1 / 0\n    yield",
        "@hookimpl(wrapper=True)\ndef on_tick(game):\n    yield\n    1 / 0",
        "@hookimpl(hookwrapper=True)\ndef on_tick(game):\n    yield\n    1 / 0",
    ],
)
def test_a_raising_hook_is_reported_once_and_everything_else_goes_on(cli, mods, body):
    write_mod(mods, "bad", code=HEAD + body)
    write_mod(mods, "good", code=TALLY)
    result = cli("sim", "--bot", "idle", "--ticks", 30, "--mods", mods, "--profile", "p")
    assert (result.status, [(fault["mod"], fault["hook"]) for fault in result.summary["faults"]]) == (
        1,
        [("bad", "on_tick")],
    )
    assert result.err.count('Mod "bad" failed') == 1
    assert 'plugin.py", line' in result.err
    assert "host.py" not in result.err
    assert cli("profile", "show", "p", "--json").json["good"] == {"ticks": 30}


@pytest.mark.parametrize(
    ("statement", "lost", "faults"),
    [
        ("event.amount = 2.5", 3, 0),
        ("event.amount -= 100", 0, 0),
        ("event.cancel()", 0, 0),
        ("event.amount = 7; event.amount = 'lots'", 14, 1),
        ("event.amount = float('nan')", 14, 1),
        ("event.target = None", 14, 1),
        ("event.target.hp = 'full'", 14, 1),
    ],
)
@pytest.mark.long
def test_what_a_hook_may_do_to_damage(mods, statement, lost, faults):
    arena = Arena(mods, code=f"{HEAD}@hookimpl\ndef on_damage(event):\n    {statement}", strict=False)
    dummy = arena.place()
    arena.tap(Button.ATTACK).step(10)
    assert (1000 - dummy.hp, [fault.mod for fault in arena.faults.values()]) == (lost, ["lab"] * faults)


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        (HEAD + "@hookimpl\ndef on_damge(game): ...", 2, 'Did you mean "on_damage"?'),
        (HEAD + "@hookimpl\ndef on_damage(game, evnt): ...", 2, 'Did you mean "event"?'),
        ("x = 1\nimport sys; sys.exit(1)", 2, "SystemExit"),
        ("x = 1\n\ndef broken(:", 3, "SyntaxError"),
        ("import util", 1, "from . import util"),
        (HEAD + "@hookimpl\ndef add_kinds():\n    return [3]", 2, "expected a Kind"),
        (HEAD + "@hookimpl\ndef add_problems():\n    return ['oops']", 2, "expected a Problem"),
        (
            HEAD + "from threehearts import Bot\n@hookimpl\ndef add_bots():\n    return Bot('b', id)",
            3,
            "a list, even of one Bot",
        ),
    ],
)
@pytest.mark.long
def test_bad_code_skips_its_mod_with_the_line(mods, code, line, words):
    write_mod(mods, "bad", code=code, files={"util.py": ""})
    write_mod(mods, "good", code=TALLY)
    built = build(mods)
    assert loaded(built) == ["good"]
    assert status(built, "bad").reason.startswith(f"bad/plugin.py:{line}:")
    assert words in status(built, "bad").reason


@pytest.mark.parametrize("code", ["1 / 0", "raise SystemExit(3)"])
def test_a_failing_import_is_reported_once_and_everything_else_goes_on(cli, mods, code):
    write_mod(mods, "bad", code=code, manifest="")
    write_mod(mods, "good", code=TALLY, manifest="")
    lean = [word for id in ONLY_THE_HUB for word in ("--without", id)]
    result = cli("sim", "--bot", "idle", "--ticks", 3, "--mods", mods, "--profile", "p", *lean)
    assert (result.status, result.err.count('Mod "bad"'), "bad/plugin.py:1" in result.err) == (0, 1, True)
    assert cli("profile", "show", "p", "--json").json["good"] == {"ticks": 3}


def test_a_hook_without_its_mark_is_a_warning(mods):
    write_mod(mods, "shy", code="def on_tick(game): ...")
    assert [(problem.severity, "@hookimpl" in problem.message) for problem in status(build(mods), "shy").problems] == [
        ("warning", True)
    ]


def test_each_mod_has_its_own_modules(mods):
    import random

    for id in ("random", "other"):
        code = f"{HEAD}import random\nfrom . import util\nfrom .deep.er import X\n"
        code += "@hookimpl\ndef on_tick(game):\n    game.shell.play(util.NAME + X + str(random.randint(1, 1)))"
        write_mod(mods, id, code=code, files={"util.py": f"NAME = '{id}'", "deep/er.py": "X = '-'"})
    assert list(Play(None, mods).step().shell.sounds) == ["other-1", "random-1"]
    assert __import__("random") is random


@pytest.mark.parametrize(
    ("field", "words"),
    [("set[int] = set()", "is a set"), ("Any = 0", "full type"), ("dict[tuple[int, int], int] = {}", "tuples as keys")],
)
def test_state_that_could_not_be_restored_is_refused(mods, field, words):
    write_mod(
        mods,
        "odd",
        code="from typing import Any" + TALLY.replace("ticks: int = 0", f"ticks: int = 0\n    more: {field}"),
    )
    assert words in Play(None, mods, strict=False).step().faults["odd", "on_tick"].message


def test_the_event_file(cli, mods, tmp_path):
    write_mod(
        mods,
        "shield",
        code=f"{HEAD}@hookimpl\ndef on_damage(event):\n"
        "    if event.target.id == 'player': event.cancel()\n    event.amount = 40",
    )
    cli(
        "sim",
        "--bot",
        "arcana:story",
        "--scene",
        CHAPTER,
        "--ticks",
        3000,
        "--mods",
        mods,
        "--events",
        tmp_path / "events.jsonl",
    )
    events = [json.loads(line) for line in (tmp_path / "events.jsonl").read_text().splitlines()]
    damage = [event for event in events if event["hook"] == "on_damage"]
    assert set(damage[0]) == {"tick", "hook", "source", "target", "amount", "kind", "attack", "critical", "lethal"}
    assert {(event["amount"], event["source"]["id"]) for event in damage} == {(40, "player")}
    deaths = [event["entity"] for event in events if event["hook"] == "on_death" and not event["self_inflicted"]]
    slain = [event["target"] for event in damage if event["lethal"]]
    assert [one for one in deaths if one in slain] == slain != []
    assert {one["id"] for one in deaths if one not in slain} <= {"arcana:absentee"}  # They fall with their summoner.


@pytest.mark.parametrize(
    "name",
    [
        name
        for module in (hooks, ui_hooks)
        for name, value in vars(module).items()
        if hasattr(value, "threehearts_spec")
    ],
)
def test_every_hook_is_documented(name):
    assert f"| `{name}(" in (ROOT / "docs/hooks.md").read_text(encoding="utf-8")
