import ast
import re

from arena import Arena
from support import CHAPTER, ROOT, Play, build, status, write_mod
from threehearts_arcana import spawn_monster
from threehearts_story import StoryState


def heard(play):
    play.game.draw()
    return {id: volume for id, volume in play.shell.loops.items() if volume}


def test_the_hub_has_music_and_ambience_at_the_players_volumes():
    play = Play("hub:room").step()
    assert play.shell.loops == {}, "nothing is chosen until something is drawn"
    digest = play.game.digest()
    assert heard(play) == {"music:hub": 0.8, "music:still_room": 0.8}
    assert (play.shell.loops["music:hub_warm"], play.game.digest()) == (0, digest)
    for slider, value in (("music", 30), ("ambience", 0)):
        play.shell.settings.change("music", play.shell.load.settings_pages["music"], slider, value)
    assert heard(play) == {"music:hub": 0.3}


def test_a_boss_has_its_music_for_as_long_as_it_stands(mods):
    arena = Arena(mods)
    arena.place()
    assert list(heard(arena)) == ["music:ashen_gate", "music:ramparts"]
    boss = arena.place("arcana:gatekeeper")
    assert list(heard(arena)) == ["music:boss", "music:ramparts"]
    arena.game.despawn(boss)
    assert "music:ashen_gate" in heard(arena)


def test_the_last_bosses_have_their_own():
    play = Play(CHAPTER)
    for scene, monster in (("arcana:chapter_5", "shadow_self"), ("arcana:chapter_6", "avatar_of_oblivion")):
        play.game.jump(scene)
        spawn_monster(play.step().game, f"arcana:{monster}", play.game.player.position)
        assert f"music:{monster}" in heard(play)


def test_the_example_in_the_docs_takes_over_a_chapter(mods):
    page = (ROOT / "docs/sound.md").read_text(encoding="utf-8")
    data = next(block for block in re.findall(r"```json\n(.*?)```", page, re.DOTALL) if "soundtracks" in block)
    score = re.search(r"```score\n(.*?)```", page, re.DOTALL)[1]
    write_mod(mods, "frost", data, files={"thaw.score": score}, manifest='[requires]\narcana = "*"\nmusic = "*"')
    play = Play(CHAPTER, mods)
    assert status(play.build, "frost").problems == []
    assert "music:ashen_gate" in heard(play)
    play.game.state(StoryState).flags.append("frost:thawed")
    assert list(heard(play)) == ["frost:thaw", "music:ramparts"]


def test_a_panel_can_silence_a_channel(mods):
    write_mod(mods, "hush", {"soundtracks": [{"id": "s", "sound": None, "scenes": ["ui:pause"]}]})
    play = Play("hub:room", mods)
    play.game.open("ui:pause")
    assert list(heard(play)) == ["music:still_room"]


def test_every_scene_has_its_sound_and_the_plugin_loads_with_no_realm():
    built = build()
    claimed = {(scene, track.channel) for track in built.content["soundtracks"].values() for scene in track.scenes}
    assert [scene for scene in built.scenes if (scene, "music") not in claimed] == []
    assert [scene for scene in built.scenes if (scene, "ambience") not in claimed] == ["endings:ending"]
    bare = build(without=("arcana", "edengo", "alchemy", "endings"))
    assert (status(bare, "music").loaded, status(bare, "music").problems) == (True, [])


def test_every_sound_that_code_or_data_names_exists(mods):
    write_mod(mods, "typo", {"soundtracks": [{"id": "s", "sound": "music:hubb"}]})
    built = build(mods)
    assert 'Did you mean "music:hub"?' in status(built, "typo").reason
    named = set()
    for path in ROOT.glob("plugins/**/*.py"):
        source = path.read_text(encoding="utf-8")
        for call in ast.walk(ast.parse(source)) if "shell.play(" in source else ():
            if isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "play":
                named.update(re.findall(r"(?<!f)'(\w+:\w+)'", ast.unparse(call)))  # Both arms of an "if", too.
    assert {"arcana:alarm", "arcana:warning"} < named
    assert named - built.content["sounds"].keys() == set()
