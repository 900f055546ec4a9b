"""What each release wrote opens whole in this one. `keep.py` made the files, and nothing may change them."""

import json
import shutil
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from release.keep import OPTIONS, SAVES
from support import Play, build, status
from threehearts import Button, Input, Shell
from threehearts.runtime.saves import Profile
from threehearts.sim.resuming import resume
from threehearts.sim.settings import load_settings
from threehearts.tooling import Playback, Selection, read_recording

FIRST_BUTTONS = """ATTACK DASH SKILL_1 SKILL_2 SKILL_3 SKILL_4 ULTIMATE INTERACT PAUSE INVENTORY CLICK SUSPEND
ITEM_1 ITEM_2 NEXT_ULTIMATE SCROLL_UP SCROLL_DOWN HEART BAG BACK""".split()  # noqa: SIM905 (The bits of format 1.)


@pytest.fixture(params=sorted((Path(__file__).parent / "kept").iterdir()), ids=lambda folder: folder.name)
def kept(request, home):
    shutil.copytree(request.param, home)
    return home


def lost(old, new, path=""):
    """The paths at which `new` does not hold what `old` does. It may hold more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [one for key in old for one in lost(old[key], new.get(key, ...), f"{path}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [one for at, pair in enumerate(zip(old, new, strict=True)) for one in lost(*pair, f"{path}.{at}")]
    return [] if old == new else [path]


def test_a_lost_value_is_noticed():
    assert lost({"a": [{"b": 1}], "c": 2, "d": 3}, {"a": [{"b": 2}], "d": 3, "e": 4}) == [".a.0.b", ".c"]


def test_the_settings_the_mod_and_every_id_stand(kept):
    settings, complaint = load_settings()
    built = build(lang=settings.lang, settings=settings)
    assert (complaint, status(built, "keepsake").problems) == (None, [])
    assert built.content["monsters"]["keepsake:ember"].name == "묵은 불씨"
    for owner, options in OPTIONS.items():
        assert lost(options, settings.of_plugin(owner, built._registry.settings_pages[owner]).model_dump()) == []
    ids = json.loads((kept / "ids.json").read_text(encoding="utf-8"))
    assert [(kind, id) for kind in ids for id in ids[kind] if id not in built.content[kind]] == []


@pytest.mark.parametrize("name", SAVES)
def test_a_save_opens_whole_and_plays_on(kept, name):
    (bot, scene, ticks), saved = SAVES[name], Profile(name).read(pytest.fail)
    play = Play(snapshot=saved, settings=load_settings()[0])
    assert (play.game.scene, play.game.tick, list(play.shell.notices)) == (scene, ticks, [])
    play.use_bot(bot)
    play.step(120).game.draw()
    assert play.game.snapshot().plugins["keepsake"].fields["ticks"] == ticks + 120

    models = {owner: type(part) for owner, part in play.game._parts.live.items()}
    assert {scene.partition(":")[0], "keepsake", "world"} <= models.keys()
    opened = resume(play.build._rules, play.shell, saved)
    for owner, model in models.items():
        # A part whose version has risen is its migration's to test.
        if owner in saved.plugins and saved.plugins[owner].version == getattr(model, "state_version", 1):
            read = json.loads(TypeAdapter(model).dump_json(opened.state(model), round_trip=True, by_alias=True))
            assert lost(saved.plugins[owner].fields, read, owner) == []


@pytest.mark.parametrize("name", SAVES)
def test_a_recording_gives_the_same_input_to_its_end_under_the_present_rules(kept, name):
    file = kept / f"recordings/{name}.json"
    stored = json.loads(file.read_text(encoding="utf-8"))
    names = stored.get("buttons") or FIRST_BUTTONS
    written = [
        (x, y, {button for at, button in enumerate(names) if bits >> at & 1})
        for count, given in stored["inputs"]
        for x, y, bits, *_ in ([given] if stored["format"] == 1 else given[:1]) * count
    ]
    session, played = Playback(read_recording(file), Selection(), Shell()).session, []
    drive = session.driver
    session.driver = lambda game: played.append(drive(game)) or played[-1]
    while session.running:
        session.advance(Input())
    heard = [(one.move_x, one.move_y, {bit.name for bit in Button if one.buttons & bit}) for (one,) in played[:-1]]
    assert (heard == written, any(held for _, _, held in heard), session.faults) == (True, True, {})
