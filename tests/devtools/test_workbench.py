import re
import time
from types import SimpleNamespace

import pytest

from support import CHAPTER, ROOT, SPIRIT, Play, build, patch, status, write_mod
from threehearts import Frame, Input, Refusal
from threehearts.sim.meter import Meter
from threehearts_arcana import ArcanaState
from threehearts_art import Zoom
from threehearts_devtools import timebar
from threehearts_devtools.workbench import Workbench
from threehearts_story import StoryState
from threehearts_world import to_view

ODD = """
from threehearts import Command, Overlay, hookimpl

@hookimpl
def add_commands():
    return [Command("boom", lambda game: 1 / 0)]

@hookimpl
def add_overlays():
    return [Overlay("smear", lambda game, frame: frame.rect(0, 0, 1, 1, "red"))]
"""


class Desk(Play):
    """The tools, worked as the window works them."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.tools = self.build._registry.tools(self)

    def frames(self, count=1, given=None, pointer=None):
        for _ in range(count):
            self.tools.poll(pointer)
            self.tools.advance(lambda: given or Input())
        self.tools.poll(pointer)
        return self

    def keys(self, *keys):
        for key in keys:
            assert self.tools.press(key)
            self.tools.release(key)
        return self

    def write(self, text):
        if not self.tools.console.is_open:
            self.keys("f1")
        for character in text:
            assert self.tools.type(character)
        return self

    def enter(self, line):
        return self.write(line).keys("enter")

    def screen(self):
        frame = self.game.draw()
        self.tools.draw(frame)
        return [item.text for item in frame.layers[-1] if isinstance(item, Frame.Label)]

    def click(self, x, y):
        self.screen()
        self.tools.poll((x, y))
        return self.keys("mouse1")


def test_the_console_completes_remembers_and_changes_the_game():
    desk = Desk(CHAPTER)
    assert not desk.tools.press("w") and not desk.tools.type("w")
    console = desk.write("spa").keys("tab").write("flame_sp").keys("tab").tools.console
    assert console.line == f"spawn {SPIRIT} "
    desk.write("23\b").keys("enter").enter("give healing_draught 3").enter("flag met_liliana")
    assert [entity.id for entity in desk.game.entities.values()] == ["player", SPIRIT, SPIRIT]
    assert desk.game.state(ArcanaState).bag["arcana:healing_draught"] == 3
    assert desk.game.state(StoryState).flags == ["arcana:met_liliana"]
    assert desk.frames(5).ticks == 0, "live play waits for one who types"
    assert desk.write("g").keys("tab", "tab").tools.console.line == "go"
    assert desk.write(" hub:").keys("tab", "enter").game.scene == "hub:room" and not console.is_open
    desk.tools = Workbench(desk)
    assert desk.write("").keys("arrow_up", "arrow_up").tools.console.line == "flag met_liliana"


def test_a_wrong_line_says_what_is_wrong_and_changes_nothing():
    play = Play(CHAPTER)
    play.console.run("flag met_liliana")
    before = play.game.digest()
    for line, words in {
        "spwan x": 'Did you mean "spawn"',
        "spawn flame_sprit": f'Did you mean "{SPIRIT}"',
        "spawn flame_spirit many": "a whole number",
        "spawn flame_spirit 99999": "from 1 to 200",
        "give": "give ITEM [COUNT]\nWrite it as: give GOOD",
        "give healing_draft": "arcana:healing_draught",
        "teleport nan 3": "a number",
        "teleport 9000 3": "tiles",
        "flag met_lilana": "arcana:met_liliana",
        "room attic": "gatehouse",
        "": "no command",
    }.items():
        with pytest.raises(Refusal, match=re.escape(words)):
            play.console.run(line)
    assert (play.game.digest(), play.faults) == (before, {})


@pytest.mark.parametrize("scene", ["hub:room", CHAPTER, "edengo:act_1"])
@pytest.mark.long
def test_every_command_runs_or_refuses_in_every_realm(scene):
    desk = Desk(scene, lang="ko")
    desk.keys("f2", "f3", "f4").step(2)
    for command in sorted(desk.tools.console.commands, key=lambda command: command.name == "go"):
        line = command.name
        for parameter in command.parameters:
            if parameter.default is parameter.empty:
                line += " " + (desk.console.complete(f"{line} ", [command])[-1:] or ["9"])[0]
        desk.enter(line).step(2).screen()
        assert desk.game.text(command.help) != command.help
    desk.game.snapshot()
    assert desk.step().faults == {}


def test_looking_changes_no_state_and_is_not_recorded():
    watched, plain = Desk(CHAPTER), Play(CHAPTER)
    watched.record()
    for play in (watched, plain):
        play.console.run("room boss")
    watched.enter("flags").enter("help").enter("inspect arcana").keys("f2", "f3", "f4", "f6")
    for _ in range(12):
        watched.frames(10, Input(move_y=-100)).click(320, 180).screen()
    plain.step(120, y=-1)
    assert (watched.game.digest(), watched.faults) == (plain.game.digest(), {})
    assert watched.recording.commands == {0: ["room boss"]} and len(plain.game.entities) > 1


def test_the_inspector_names_the_line_of_a_record_and_of_its_patches(mods):
    write_mod(mods, "tough", patch(set={"base_stats.hp": 777}))
    desk = Desk(CHAPTER, mods)
    desk.enter("spawn flame_spirit").keys("f5").frames(60)
    shown = desk.click(*to_view(desk.game, *desk.game.entities[2].position)).screen()
    file, line = next(text for text in shown if text.startswith("arcana/data")).split(":")
    assert "flame_spirit" in (ROOT / "assets" / file).read_text(encoding="utf-8").splitlines()[int(line) - 1]
    assert {"Flame Spirit", "777", "+ tough/data/main.json:7"} <= set(shown)
    assert "It is not here now" in desk.enter("kill").keys("escape").frames(2).screen()
    assert any(text.startswith("maps  arcana:") for text in desk.click(320, 280).screen())


def test_pause_step_speed_rewind_and_loop_by_their_keys(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    desk = Desk("hub:room")
    monkeypatch.setattr("threehearts_devtools.time_controls.time", clock)
    desk.frames(20, Input(move_x=100))
    assert desk.keys("f7").frames(9).ticks == 20
    assert desk.keys("f10").frames(9).ticks == 21
    assert desk.keys("f9", "f9", "f9").frames().ticks == 18
    assert desk.keys("f10").frames().game.input.move_x == 100, "a step plays the known future"
    assert desk.keys("f7", "page_down").frames(10).ticks == 24
    assert desk.keys("page_up", "page_up").frames(10).ticks == 44
    desk.keys("page_down", "f8").frames(10, Input(move_y=100)).keys("f8").frames(25, Input(move_y=-100))
    assert (desk.ticks, desk.game.input.move_y, "Loop, pass 3" in desk.screen()) == (49, 100, True)
    desk.keys("f8").tools.press("f9")
    assert desk.frames(9).ticks == 48
    clock.monotonic = lambda: 2
    assert desk.frames().ticks == 0
    desk.tools.lose_focus()
    left, top, width, _ = timebar.track(timebar.area(Zoom((640, 360)), high=False))
    assert desk.click(left + width, top).ticks == 54


def test_hook_times_name_each_mod_and_leave_no_trace_when_off(mods):
    code = "import sys\nfrom threehearts import hookimpl\n@hookimpl\ndef on_tick(game):\n"
    write_mod(mods, "spy", code=code + "    game.shell.caller = sys._getframe(1).f_code.co_name", manifest="")
    desk = Desk("hub:room", mods).keys("f6")
    desk.reload(edited=False)
    assert desk.frames(3).shell.caller != "of_a_mod"
    desk.tools.costs.refresh(time.monotonic() + 1)
    assert desk.tools.costs.entries["spy", "on_tick"].calls > 0 and "Hooks" in desk.screen()
    assert desk.keys("f6").frames().shell.caller == "of_a_mod"


def test_a_hook_is_not_charged_for_those_that_it_sets_off(monkeypatch):
    clock = iter([0, 1, 4, 10])
    monkeypatch.setattr("threehearts.sim.meter.time", SimpleNamespace(perf_counter=clock.__next__))
    meter = Meter()
    meter.timed("a", "outer", meter.timed("b", "inner", list))()
    assert {mod: cost.seconds for (mod, _), cost in meter.take().items()} == {"a": 7, "b": 3}


def test_a_mod_answers_for_its_commands_and_overlays(mods):
    write_mod(mods, "odd", code=ODD, manifest="")
    desk = Desk("hub:room", mods, strict=False).enter("boom").enter("overlay smear")
    assert any('Mod "odd" failed in boom.run: ZeroDivisionError' in text for text in desk.screen())
    assert list(desk.step().faults) == [("odd", "boom.run"), ("odd", "smear.draw")]
    desk.close()
    write_mod(mods, "odd", code=ODD.replace('"boom"', '"big boom"'), manifest="")
    assert "one word" in status(build(mods), "odd").reason


def test_the_example_in_the_docs_works(mods):
    page = (ROOT / "docs/devtools.md").read_text(encoding="utf-8")
    write_mod(mods, "frost", code=re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    play = Desk(CHAPTER, mods).enter("overlay health").keys("f1")
    play.console.run("spawn flame_spirit")
    assert play.console.run("weaken flame_spirit 3") == "1 weakened"
    assert "3 hp" in play.texts()
