"""Text in any script: fallback, mods' fonts, order, joining and line breaks."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from support import ONLY_THE_HUB, ROOT, Play, build, status, write_mod
from threehearts import Frame
from threehearts_art import glyph_mask, letters, missing_letters, text_width, typeset, use_fonts, words, wrap
from threehearts_art.font_stack import shipped
from threehearts_art.nanum import is_plain
from threehearts_ui import fit_text, fitted

SYSTEM = {
    "arabic": Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"),
    "thai": Path("/usr/share/fonts/opentype/tlwg/Loma.otf"),
}
NOTO = (ROOT / "assets/art/fonts/NotoSans.ttf").read_bytes()
ART = '[requires]\nhub = "*"'
THAI_WORDS = ["น้ำ", "อยู่", "ใน", "ตะเกียง", "เก่า", "และ", "ถนน", "ยาว"]


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mods")
    files = {f"{id}.ttf": path.read_bytes() for id, path in SYSTEM.items() if path.exists()}
    fonts = [{"id": name[:-4], "file": name, "first_for": ["ar"] * (name == "arabic.ttf")} for name in files]
    files["locale/ar-EG.json"] = json.dumps({"core.language": "العربية"})
    write_mod(folder, "scripts", {"fonts": fonts}, manifest=ART, files=files)
    return {lang: Play(None, folder, lang=lang, without=ONLY_THE_HUB).game for lang in ("en", "ar-EG")}


@pytest.fixture
def fonts(games, need):
    need(all(path.exists() for path in SYSTEM.values()), "fonts-dejavu-core and fonts-tlwg-loma-otf")
    use_fonts(games["en"])
    return games


@pytest.fixture
def shipped_only():
    Play(without=ONLY_THE_HUB)


def seen(text, *arguments):
    """The first character of each glyph's letter, from left to right."""
    return ["".join(text[line.start + glyph.at] for glyph in line.glyphs) for line in typeset(text, 10, *arguments)]


def shapes(text):
    return [glyph.shape for glyph in typeset(text, 10)[0].glyphs]


def test_the_shipped_fonts_have_europe_and_vietnam_and_nanum_comes_first(shipped_only):
    assert missing_letters("Opções Wyjdź Değiştir їхнє ґ Tiếng Việt được Ελληνικά ώ ő ș қ 王\u200d\ufe0f") == []
    assert missing_letters("王国 继 国 ไ") == ["国", "继", "ไ"]
    *first, fallback = shapes("Wyjdź")
    assert (first, fallback[0]) == (list("Wyjd"), shipped("NotoSans.ttf"))
    assert {shape[0] for shape in shapes("łλά")} == {fallback[0]}
    assert [
        char for char in map(chr, range(32, 0xD800)) if is_plain(char) and not shipped().get_nominal_glyph(ord(char))
    ] == []


def test_a_script_that_no_mod_has_a_font_for_is_drawn_by_the_last_font_and_not_as_boxes(shipped_only):
    drawn = shapes("国继续ไทยשלוםعربي")
    assert {shape[0] for shape in drawn} == {shipped("Unifont.otf")}
    assert len({glyph_mask(shape, 16)[0].tobytes() for shape in drawn}) == len(drawn) == 14


def test_a_font_from_a_mod_comes_before_the_last_font(fonts):
    assert shipped("Unifont.otf") not in {shape[0] for shape in shapes("ไทยعربي")}


def test_a_fallback_letter_stands_on_the_same_line_and_has_a_bold_and_an_outline(shipped_only):
    def foot(shape):
        mask, _, top = glyph_mask(shape, 40)
        return top + np.flatnonzero(mask.max(axis=1) > 128)[-1]

    (accented,) = shapes("ź")
    assert abs(foot(accented) - foot("z")) <= 1
    plain, bold, outlined = (glyph_mask(accented, 20, **how)[0].sum() for how in ({}, {"bold": True}, {"outline": 2}))
    assert 0 < plain * 1.2 < bold < outlined


def test_english_and_korean_import_no_text_library():
    code = """if True:
        import sys
        from layout import text_problems
        from support import ONLY_THE_HUB, Play
        assert not text_problems(Play(lang="ko", without=ONLY_THE_HUB).step(60).game.draw())
        print([name for name in ("uharfbuzz", "icu4py", "bidi") if name in sys.modules])"""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT / "tests", capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[]\n", "")


def test_arabic_runs_from_the_right_with_names_and_numbers_from_the_left(fonts):
    assert seen("قد Bob Li (12) ذهب!") == ["!بهذ Bob Li (12) دق"]
    assert seen("عندي 125 من") == ["نم 125 يدنع"]
    assert seen("Say مرحب now") == ["Say بحرم now"]
    opening, *_, closing = shapes("(من)")
    assert [opening, closing] == [(shipped(), shipped().get_nominal_glyph(ord(char))) for char in "()"]


def test_arabic_letters_join_and_a_non_joiner_parts_them(fonts):
    assert len({*shapes("ببب"), *shapes("ب")}) == 4
    assert shapes("ب\u200cب")[0] == shapes("ب")[0]
    assert len(shapes("لا")) == 1


def test_a_wrapped_arabic_paragraph_keeps_to_the_right_and_starts_on_the_first_row(fonts):
    text = "قد ذهب بعيد\nAway"
    assert seen(text, 40) == ["بهذ دق", "ديعب", "Away"]
    assert [round(line.left + line.width) == 40 for line in typeset(text, 10, 40)] == [True, True, False]


def test_in_arabic_a_sentence_may_begin_with_a_latin_name_and_its_font_may_lead(fonts):
    assert (seen("Bob ذهب."), shapes("é")) == (["Bob بهذ."], ["é"])
    use_fonts(fonts["ar-EG"])
    assert (seen("Bob ذهب."), seen("3 / 12")) == ([".بهذ Bob"], ["3 / 12"])
    assert [isinstance(shape, str) for shape in shapes("eé")] == [True, False]


def test_thai_breaks_between_words_and_its_marks_stay_with_their_letters(fonts):
    text = "".join(THAI_WORDS)
    assert (words(text), missing_letters(text)) == (THAI_WORDS, [])
    assert wrap(text, 10, text_width("ตะเกียงเก่า", 10) + 1)[:2] == ("น้ำอยู่ใน", "ตะเกียงเก่า")
    # The typewriter shows a glyph once its letter has begun.
    assert [glyph.at for glyph in typeset("ที่นี่", 10)[0].glyphs] == [0, 0, 0, 3, 3, 3]
    assert text_width("ที่", 10) == text_width("ท", 10)
    assert wrap("ที่ที่", 10, 1) == ("ที่", "ที่")
    assert fitted("ที่" * 9, 10, 30).removesuffix("…") in {"ที่" * count for count in range(1, 9)}


@pytest.mark.parametrize("width", range(30, 120, 9))
def test_japanese_lines_neither_start_nor_end_with_what_is_forbidden(width):
    text = "ちょっと、まって。「ゲーム」をつづける？　あっ、ショーだ！"
    lines = wrap(text, 10, width + 10)
    assert "".join(lines) == text and all(text_width(line.rstrip(), 10) <= width + 10 for line in lines)
    assert [line for line in lines if line[0] in "、。」？！ょっョー" or line[-1] == "「"] == []


def test_korean_beside_another_script_still_breaks_at_spaces():
    assert words("작은 café에서 만나요") == ["작은 ", "café에서 ", "만나요"]


def test_letters_outside_the_basic_plane_are_counted_as_one():
    assert letters("𠮷田👩‍🚀e\u0330") == ["𠮷", "田", "👩‍🚀", "e\u0330"]
    assert "".join(words("𠮷田 a")) == "𠮷田 a"


def test_a_text_is_made_smaller_before_it_is_cut():
    frame = Frame()
    for width in (200, 60, 20):
        fit_text(frame, "Leave the garden", 0, 0, 9, width=width)
    fit_text(frame, "Leave the garden " * 4, 0, 0, 9, width=100, height=30)
    whole, smaller, cut, wrapped = frame.layers[-1]
    assert (whole.size, smaller.text, cut.size, cut.text[-1]) == (9, "Leave the garden", 5, "…")
    assert 57 < text_width(smaller.text, smaller.size) <= 60 and text_width(cut.text, 5) <= 20
    assert (wrapped.size, len(wrap(wrapped.text, wrapped.size, 100))) == (6.75, 3)


def test_a_font_that_cannot_be_drawn_is_refused_with_its_cause(mods):
    wrong = {
        "web": (b"wOF2" + NOTO[4:], "web font"),
        "page": (b"<!DOCTYPE html>", "not a TrueType"),
        "empty": (b"", "not a TrueType"),
        "short": (NOTO[:200_000], "cut short"),
        "stub": (b"ttcf", "cut short"),
        "pictures": (NOTO.replace(b"glyf", b"CBDT", 1), "no outlines"),
        "unmapped": (NOTO.replace(b"cmap", b"cmaq", 1), "no Unicode letters"),
        "second": (NOTO, "less than 1"),
        "named": (NOTO, "no language code"),
    }
    for id, (data, _) in wrong.items():
        record = {
            "id": "font",
            "file": "a.ttf",
            "index": 10**9 * (id == "second"),
            "first_for": ["Polish"] * (id == "named"),
        }
        write_mod(mods, id, {"fonts": [record]}, manifest=ART, files={"a.ttf": data})
    built = build(mods, without=ONLY_THE_HUB)
    assert [id for id, (_, cause) in wrong.items() if cause not in str(status(built, id).errors)] == []


def test_mod_check_names_the_letters_that_no_font_has_until_a_font_brings_them(mods, cli, fonts):
    po = 'msgid ""\nmsgstr "Language: th\\n"\n\nmsgid "The Room of Oblivion"\nmsgstr "ห"\n'
    files = {"locale/pt.json": '{\n"core.language": "Português",\n"The Room of Oblivion": "não \\u0e44ท"}'}
    data = {"dialogues": [{"id": "d", "lines": [{"text": {"en": "Hi ก", "pt": "Olá ข"}}]}]}
    folder = write_mod(mods, "thai", data, manifest=ART, files=files | {"locale/th.po": po})

    def named():
        without = [word for id in ONLY_THE_HUB for word in ("--without", id)]
        found = json.loads(cli("mod", "check", folder, "--json", *without).out)
        return {(one["file"], one["line"]): one["message"] for one in found if one["code"] == "font"}

    found = named()
    assert {place: "".join(sorted(filter(lambda char: char > "\u0e00", text))) for place, text in found.items()} == {
        ("data/main.json", 8): "กข",
        ("locale/pt.json", 3): "ทไ",
        ("locale/th.po", 4): "ห",
    }
    shutil.copy(SYSTEM["thai"], folder / "thai.otf")
    (folder / "data/fonts.json").write_text('{"fonts": [{"id": "thai", "file": "thai.otf"}]}')
    assert named() == {}
