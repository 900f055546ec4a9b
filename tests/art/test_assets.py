import io
import json
import re
import wave

import numpy as np
import pytest
from PIL import Image

from support import ROOT, build, patch, status, write_mod
from threehearts.content.document import read_document
from threehearts_art import font_at, text_width, wrap


def strings_in(value, key=None):
    if isinstance(value, dict) and "en" in value:
        yield value
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from strings_in(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from strings_in(inner, key)
    elif isinstance(value, str) and key in ("text", "description", "about"):
        yield {"en": value}


def all_texts():
    for path in sorted(ROOT.glob("assets/*/data/**/*.json")):
        yield from strings_in(read_document("", "", path.read_bytes()).value)
    for folder in sorted(ROOT.glob("assets/*/locale")):
        en, ko = (json.loads((folder / name).read_text(encoding="utf-8")) for name in ("en.json", "ko.json"))
        for key in en | ko:
            english = en.get(key, key if " " in key else None)
            yield {"en": english["other"] if isinstance(english, dict) else english, "ko": ko.get(key)}


def test_the_built_in_plugins_load_without_a_warning():
    assert [
        (mod.id, mod.loaded, mod.problems)
        for mod in build().mods
        if mod.origin == "builtin" and (mod.problems or not mod.loaded)
    ] == []


def test_every_text_is_in_both_languages_and_in_the_font():
    texts, font = list(all_texts()), font_at(20)
    assert [text for text in texts if not (text["en"] and text.get("ko"))] == []
    assert [
        text for text in texts if sorted(re.findall(r"{\w+}", text["en"])) != sorted(re.findall(r"{\w+}", text["ko"]))
    ] == []
    missing = bytes(font.getmask("\U0010ffff"))
    characters = {char for text in texts for char in text["en"] + text["ko"] if not char.isspace()}
    assert [char for char in characters if bytes(font.getmask(char)) == missing] == []


def test_every_id_and_text_that_code_names_exists():
    built = build()
    known = {
        *built.scenes,
        *built._rules.panels,
        *built.bots,
        *(id for records in built.content.values() for id in records),
    }
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("plugins/**/*.py"))
    ids = re.findall(
        r'(?:show_effect\(\s*game,|\.sprite\(|\.play\(|open_menu\(game,|_icon\(frame,)\s*"(\w+:\w+)"', source
    )
    keys = re.findall(r'game\.text\(\s*"(\w+\.[\w.]+)"', source)
    assert len(ids) > 20 < len(keys)
    assert (
        [id for id in ids if id not in known],
        [key for key in keys if built._rules.locale.text(key, {}) == key],
    ) == (
        [],
        [],
    )


def test_every_frame_of_every_sprite_shows_something():
    for sprite in build().content["sprites"].values():
        for animation in sprite.animations.values():
            shown = animation.frames if animation.loop else animation.frames[:-1]  # What plays once may vanish.
            assert all(sprite.cel(index).pixels[..., 3].any() for index in shown), sprite.id


@pytest.mark.long
def test_sounds_neither_clip_nor_click():
    for sound in build().content["sounds"].values():
        if sound.score:  # Loops are measured in tests/music.
            continue
        with wave.open(io.BytesIO(sound.audio()[0])) as file:
            samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
        assert (sound.id, 0.5 < abs(samples).max() < 0.9, max(abs(samples[0]), abs(samples[-1])) < 0.01) == (
            sound.id,
            True,
            True,
        )


def test_a_png_and_a_wav_replace_a_sprite_and_a_sound(mods):
    sheet, picture = Image.new("RGBA", (8, 4), "red"), io.BytesIO()
    sheet.paste("blue", (4, 0, 8, 4))
    sheet.save(picture, "PNG")
    audio = build().content["sounds"]["ui:move"].audio()[0]
    patches = patch("arcana:shade", "sprites", set={"image": "s.png", "frame_size": [4, 4]})["patches"]
    patches += patch("arcana:hit", "sounds", set={"file": "audio/hit.wav"})["patches"]
    write_mod(mods, "skin", {"patches": patches}, files={"s.png": picture.getvalue(), "audio/hit.wav": audio})
    content = build(mods).content
    shade = content["sprites"]["arcana:shade"]
    assert [tuple(shade.cel(index).pixels[0, 0]) for index in shade.animation("walk_side").frames] == [
        (255, 0, 0, 255),
        (0, 0, 255, 255),
    ]
    assert content["sounds"]["arcana:hit"].audio() == (audio, ".wav")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("sprite s\npart p\nab", 3, 'the letter "a" has no colour'),
        ("colors a gld 1", 1, 'Did you mean "gold"?'),
        ("colors a ink\nsprite s\npart head\na\nanimation idle\nhaed", 6, 'Did you mean "head"?'),
        ("\nsprit s", 2, 'Did you mean "sprite"?'),
    ],
)
def test_a_mistake_in_pixel_text_gets_its_line(mods, text, line, words):
    write_mod(mods, "art2", {"sprites": [{"id": "s", "pixels": "s.px"}]}, files={"s.px": text})
    reason = status(build(mods), "art2").reason
    assert (reason.startswith(f"art2/s.px:{line}: "), words in reason) == (True, True)


@pytest.mark.parametrize(
    "text", ["Stay off the red, and mind the moths.", "붉은 곳에는 서 있지 마요.\n나방도 조심해요.", "x" * 50]
)
def test_wrapped_lines_fit_and_lose_nothing(text):
    lines = wrap(text, 10, 80)
    assert ("".join(lines), max(text_width(line.rstrip(), 10) for line in lines) <= 80) == (text, True)
