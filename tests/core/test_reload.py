import errno
import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from arena import Arena
from endurance import reload_many_times
from support import ONLY_THE_HUB, ROOT, SPIRIT, TALLY, Play, build, command, patch, status, wait_until, write_mod
from threehearts import Wish
from threehearts.runtime import watch
from threehearts_world import current_grid


def gold(play):
    return play.game.content["monsters"][SPIRIT].gold


def ticks(play):
    return play.game.snapshot().plugins["tally"].fields


@pytest.fixture
def watched(mods):
    write_mod(mods, "tally", patch(set={"gold": 1}), TALLY)
    play = Play(None, mods).step(3)
    play.watch()
    yield play
    play.close()


def settle(play, condition):
    wait_until(lambda: play.poll() or condition())


def idle(play, seconds):
    for _ in range(round(seconds / 0.01)):
        time.sleep(0.01)
        play.poll()


def by_rename(path, text, play):
    draft = path.with_name("draft.tmp")
    draft.write_text(text)
    draft.replace(path)


def by_truncating(path, text, play):
    with path.open("w") as file:
        idle(play, 0.1)
        file.write(text)


def by_deleting(path, text, play):
    path.unlink()
    idle(play, 0.1)
    path.write_text(text)


@pytest.mark.parametrize("save", [by_rename, by_truncating, by_deleting])
@pytest.mark.long
def test_each_way_of_saving_is_one_reload(watched, mods, monkeypatch, save):
    monkeypatch.setattr(watch, "GAP_SECONDS", 20)  # So that a slow machine cannot outlast the gap.
    save(mods / "tally/data/main.json", json.dumps(patch(set={"gold": 2})), watched)
    settle(watched, lambda: gold(watched) == 2)
    idle(watched, 0.1)
    assert watched.live.loads == 1


def test_an_edit_made_while_the_game_starts_is_not_missed(mods):
    write_mod(mods, "tally", patch(set={"gold": 1}), TALLY)
    play = Play(None, mods)
    (mods / "tally/data/main.json").write_text(json.dumps(patch(set={"gold": 2})))
    play.watch()
    try:
        settle(play, lambda: gold(play) == 2)
    finally:
        play.close()


def test_reading_logging_and_saving_the_same_bytes_reload_nothing(watched, mods):
    data = mods / "tally/data/main.json"
    data.write_bytes(data.read_bytes())
    (mods / "tally/debug.log").write_text("hello")
    (mods / "tally/data/.main.json.swp").write_text("x")
    idle(watched, 0.2)
    assert watched.live.loads == 0


@pytest.mark.long
def test_two_code_edits_within_a_second_both_run_and_state_carries_over(watched, mods):
    for step in (2, 3):
        before = watched.live.loads
        write_mod(mods, "tally", code=TALLY.replace("+= 1", f"+= {step}"))
        settle(watched, lambda before=before: watched.live.loads > before)
        watched.step()
    assert ticks(watched) == {"ticks": 3 + 2 + 3}


@pytest.mark.parametrize(
    ("file", "broken", "words"),
    [
        ("data/main.json", '{"patches": [}', "tally/data/main.json:1"),
        ("plugin.py", "def on_tick(:", "tally/plugin.py:1"),
        ("mod.toml", "id = ", "mod.toml:1"),
        ("mod.toml", 'id = "tally"\nversion = "1"\n[requires]\narcanna = "*"', "arcanna"),
        ("plugin.py", TALLY.replace("int = 0", "list[int] = []"), "does not fit Tally"),
        ("plugin.py", TALLY.replace("int = 0", "int = 0\n    needed: int"), "needed"),
    ],
)
@pytest.mark.long
def test_a_broken_edit_leaves_the_last_good_version_and_shows_why(watched, mods, file, broken, words):
    path = mods / "tally" / file
    good = path.read_text()
    path.write_text(broken)
    settle(watched, lambda: watched.shell.load.errors)
    assert any(words in text for text in watched.step(2000).texts())
    assert (gold(watched), ticks(watched), watched.faults) == (1, {"ticks": 2003}, {})
    path.write_text(good)
    settle(watched, lambda: not watched.shell.load.errors)
    assert ticks(watched.step()) == {"ticks": 2004}


@pytest.mark.long
def test_a_reload_from_the_menus_keeps_the_last_good_version_too(watched, mods):
    (mods / "tally/data/main.json").write_text("{")
    settle(watched, lambda: watched.shell.load.errors)
    watched.shell.wish(Wish.RELOAD)
    assert (gold(watched.step()), bool(watched.shell.load.errors)) == (1, True)


def test_a_new_state_field_gets_its_default(watched, mods):
    write_mod(mods, "tally", code=TALLY.replace("int = 0", "int = 0\n    best: str = 'none'"))
    settle(watched, lambda: watched.live.loads)
    assert ticks(watched) == {"ticks": 3, "best": "none"}


@pytest.mark.long
def test_mods_appear_and_disappear(watched, mods, tmp_path):
    write_mod(mods, "zeta", patch(set={"gold": 9}))
    settle(watched, lambda: gold(watched) == 9)
    shutil.rmtree(mods / "zeta")
    shutil.move(mods / "tally", tmp_path / "away")
    settle(watched, lambda: gold(watched) == 4)
    watched.step(10)
    shutil.move(tmp_path / "away", mods / "tally")
    settle(watched, lambda: gold(watched) == 1)
    assert ticks(watched.step()) == {"ticks": 4}


def test_living_monsters_take_their_new_numbers_and_the_player_stays(mods):
    arena = Arena(mods)
    uid = arena.place(SPIRIT, dx=200).uid
    arena.game.entities[uid].hp = 32
    here = arena.step(5).game.player.position
    write_mod(mods, "hard", patch(set={"base_stats.hp": 200, "base_stats.move_speed": 0}))
    assert arena.reload(edited=True)
    spirit = arena.game.entities[uid]
    stood = spirit.position
    assert (spirit.hp, spirit.max_hp, arena.step(10).game.player.position, spirit.position) == (100, 200, here, stood)


def test_a_monster_whose_record_is_deleted_waits_for_it(mods):
    arena = Arena(mods)
    uid = arena.place(SPIRIT, dx=100).uid
    arena.until(lambda: arena.state.run.blows)
    write_mod(mods, "purge", patch(delete=True))
    arena.reload(edited=True)
    assert (uid in arena.step(5).game.entities, arena.faults) == (False, {})
    shutil.rmtree(mods / "purge")
    arena.reload(edited=True)
    assert uid in arena.game.entities


def test_text_maps_sprites_and_sounds_reload(mods):
    def version(letter, word, color, pitch):
        data = {
            "patches": [
                {"kind": "maps", "id": "hub:room", "set": {"file": "maps/room.txt"}},
                {"kind": "doors", "id": "hub:kingdom", "set": {"position": [2, 1]}},
                {"kind": "sprites", "id": "world:wanderer", "set": {"pixels": "sprites/me.px"}},
                {"kind": "sounds", "id": "ui:move", "set": {"voices.0.pitch": pitch}},
            ]
        }
        files = {
            "maps/room.txt": f"#####\n#{letter}.S#\n#####",
            "sprites/me.px": f"colors a {color}\nsprite me bare\npart p\na",
            "locale/en.json": json.dumps({"ui.control.move": word}),
        }
        write_mod(mods, "look", data, files=files)

    def seen():
        content = play.game.content
        pixel = content["sprites"]["world:wanderer"].cel(0).pixels[0, 0, 0]
        return (
            current_grid(play.game).tile(1, 1).type,
            play.texts()[-1],
            pixel,
            content["sounds"]["ui:move"].voices[0].pitch,
        )

    version(".", "Walk", "#100000", 100)
    play = Play(None, mods)
    assert seen() == ("empty", "Walk", 16, 100)
    play.game.player.position = (24, 24)
    version("#", "Run", "#200000", 200)
    play.reload(edited=True)
    play.shell.notices.clear()
    assert seen() == ("wall", "Run", 32, 200)
    assert play.game.player.position == (40, 24)  # out of the new wall


@pytest.mark.long
def test_out_of_watches_it_polls_and_says_so_once(mods, monkeypatch, caplog):
    def refuse(observer):
        raise OSError(errno.ENOSPC, "inotify watch limit reached")

    monkeypatch.setattr(watch.Observer, "start", refuse)
    write_mod(mods, "tally", patch(set={"gold": 1}))
    play = Play(None, mods)
    play.watch()
    write_mod(mods, "tally", patch(set={"gold": 22}))
    settle(play, lambda: gold(play) == 22)
    play.close()
    assert caplog.text.count("polled") == 1


@pytest.mark.long
def test_built_in_code_reloads_and_the_core_asks_for_a_restart(tmp_path):
    copy, log = tmp_path / "checkout", tmp_path / "output.txt"
    for folder in ("core", "plugins", "assets", "mods"):
        shutil.copytree(ROOT / folder, copy / folder)
    environment = os.environ | {"PYTHONPATH": f"{copy / 'core'}{os.pathsep}{copy / 'plugins'}", "PYTHONUNBUFFERED": "1"}
    edited = copy / "plugins/threehearts_world/state.py"
    hooked = edited.read_text().replace(
        "    world.clock += 1\n", "    world.clock += 1\n    print('clock', MARK, world.clock)\n"
    )
    edited.write_text(hooked + "MARK = 'old'\n")
    with (
        log.open("w") as output,
        subprocess.Popen(
            command("sim", "--bot", "idle", "--dev"), env=environment, stdout=output, stderr=output
        ) as game,
    ):
        try:
            wait_until(lambda: "clock old 5" in log.read_text())
            edited.write_text(hooked + "MARK = 'new'\n")
            wait_until(lambda: "clock new" in log.read_text())
            with (copy / "core/threehearts/units.py").open("a") as file:
                file.write("# edited\n")
            wait_until(lambda: "Restart the game" in log.read_text())
        finally:
            game.kill()
    clocks = [int(line.split()[2]) for line in log.read_text().split("\n")[:-1] if line.startswith("clock")]
    assert clocks == list(range(1, len(clocks) + 1))
    assert "failed" not in log.read_text()


@pytest.mark.long
def test_reloads_leave_nothing_behind(mods, caplog):
    caplog.set_level("WARNING", "threehearts")  # pytest keeps each record, which would count as growth.
    result = reload_many_times(30, mods, warm_up=15)
    assert result["memory_blocks"][1] - result["memory_blocks"][0] < 2000  # One build left behind is over 20,000.
    assert (result["threads"][1] <= result["threads"][0], result["calls_a_tick"]) == (True, [1, 1])


def test_a_check_that_has_passed_runs_again_only_when_what_it_looked_at_is_edited(mods):
    code = """
        from threehearts import Flaw, Kind, Record, hookimpl
        checked = []
        class Shelf(Record):
            room: int
        class Book(Record):
            def check(self, content):
                checked.append(self.id)
                if not content["shelves"]["lib:top"].room:
                    yield Flaw("id", "there is no room for it.")
        class Lamp(Record):
            watts: int
        @hookimpl
        def add_kinds():
            return [Kind("shelves", Shelf), Kind("books", Book), Kind("lamps", Lamp)]
    """

    def errors(room, watts):
        kinds = {"books": {"id": "atlas"}, "shelves": {"id": "top", "room": room}, "lamps": {"id": "a", "watts": watts}}
        files = {f"data/{kind}.json": json.dumps({kind: [record]}) for kind, record in kinds.items()}
        write_mod(mods, "lib", code=code, manifest="", files=files)
        built = build(mods, without=ONLY_THE_HUB)
        return len(status(built, "lib").errors), len(sys.modules["threehearts_mods.lib.plugin"].checked)

    assert [errors(1, 40), errors(1, 60), errors(0, 60), errors(0, 40)] == [(0, 1), (0, 1), (1, 2), (1, 3)]
