import json
import shutil
import subprocess

import polib
import pytest

from small_game import write_game
from support import Play, build, wait_until, write_mod
from threehearts.content.po import read_po

LOCALE = {"night.steps": {"one": "One step", "other": "{count} steps"}, "night.found": 'Found "{name}"\\\nat last'}
GREET = "dialogues/night:greet/lines.{}.text"
CODE = "def tick(game):\n    game.text('night.found', name=game.text('A key'))\n"


def write_night(folder, *lines):
    dialogues = [
        {"id": "later", "lines": [{"text": "Later."}]},
        {"id": "greet", "lines": [{"speaker": "owl", "text": text} for text in lines], "next": "later"},
    ]
    data = {"dialogues": dialogues, "speakers": [{"id": "owl", "name": "Owl"}]}
    return write_game(folder, data=data, files={"locale/en.json": json.dumps(LOCALE), "more.py": CODE})


@pytest.fixture
def job(cli, mods, tmp_path):
    class Job:
        game = write_night(tmp_path, "Well.", "Good evening.", "Well.")
        mod = write_mod(mods, "polish", manifest="")
        file = mod / "locale/pl.po"

        def run(self, *words):
            return cli(*words, "--game", self.game, "--mods", mods)

        def export(self, *more):
            assert self.run("locale", "export", "pl", "--out", self.file, *more).status == 0
            return {entry.msgctxt: entry for entry in polib.pofile(self.file)}

        def translate(self, texts):
            po = polib.pofile(self.file)
            for context, text in texts.items():
                entry = po.find(context, by="msgctxt")
                entry.msgstr, entry.msgstr_plural = ("", dict(enumerate(text))) if entry.msgid_plural else (text, {})
                entry.tcomment = "Mine."
            po.save()

        def play(self):
            return Play(None, mods, game=self.game, lang="pl")

        def lines(self, play=None):
            return [line.text for line in (play or self.play()).game.content["dialogues"]["night:greet"].lines]

    return Job()


WORK = {
    GREET.format(0): "No cóż.",
    GREET.format(1): "Dobry wieczór.",
    GREET.format(2): "Studnia.",
    "night.steps": ["Jeden krok", "{count} kroki", "{count} kroków"],
    "night.found": 'Znaleziono "{name}"\\\nnareszcie',
}


def test_an_export_has_context_speaker_and_place_in_story_order(job):
    entries = job.export("--of", "night")
    order = [context for context in entries if context.startswith("dialogues/")]
    assert order == [*map(GREET.format, range(3)), "dialogues/night:later/lines.0.text"]
    line = entries[GREET.format(1)]
    ((file, number),) = line.occurrences
    assert "Good evening." in (job.game.parent / file).read_text().split("\n")[int(number) - 1]
    assert "Speaker: Owl (night:owl)" in line.comment
    assert ("night/more.py", "2") in entries["night.found"].occurrences
    assert {"Night Shift", "A key"} <= {entry.msgid for entry in polib.pofile(job.file)}
    assert "ui.resume" not in entries and "ui.resume" in job.export()


def test_a_translation_is_dropped_in_counted_and_seen_live(job):
    job.export()
    total = len(polib.pofile(job.file))
    play = job.play()
    play.watch()
    job.translate(WORK | {"ui.profile": "Profil: {nazwa}"})
    wait_until(lambda: play.poll() or job.lines(play) == ["No cóż.", "Dobry wieczór.", "Studnia."])
    play.close()
    text = play.game.text
    assert [text("night.steps", count=count) for count in (1, 22, 25)] == ["Jeden krok", "22 kroki", "25 kroków"]
    assert (text("night.found", name="x"), text("ui.profile", name="x")) == (
        'Znaleziono "x"\\\nnareszcie',
        "Profile: x",
    )
    assert job.run("locale", "status", "pl", "--json").json == {"translated": 5, "total": total}
    found = job.run("mod", "check", job.mod, "--json").json
    assert [one["code"] for one in found].count("empty") == 11
    (wrong,) = (one for one in found if one["code"] == "placeholder")
    assert job.file.read_text("utf-8").split("\n")[wrong["line"] - 1] == 'msgid "Profile: {name}"'


def test_an_update_loses_no_work_and_says_what_has_changed(job):
    job.export("--of", "night")
    job.translate(WORK | {"speakers/night:owl/name": "Sowa"})
    write_night(job.game.parent, "Well.", "Good night.", "Hush.", "Well.")
    (job.game / "locale/en.json").write_text(json.dumps({"night.steps": LOCALE["night.steps"]}))
    assert job.lines() == ["No cóż.", "Good night.", "Hush.", "Studnia."]
    left = job.run("locale", "status", "pl", "--of", "night", "--list", "--json").json["left"]
    assert [one["context"] for one in left if one["state"] == "changed"] == [GREET.format(1)]

    for _ in range(2):
        entries = job.export("--of", "story")
        changed = entries[GREET.format(1)]
        assert (changed.fuzzy, changed.previous_msgid, changed.msgstr) == (True, "Good evening.", "Dobry wieczór.")
        assert [entries[GREET.format(index)].msgstr for index in (0, 2, 3)] == ["No cóż.", "", "Studnia."]
        assert (entries["night.found"].obsolete, entries["speakers/night:owl/name"].tcomment) == (True, "Mine.")
    assert job.lines()[1] == "Good night."


def test_lines_that_read_alike_keep_their_own_translations_when_they_move(job):
    entries = zip((0, 3), ("No cóż.", "Studnia."), strict=True)
    text = "".join(f'msgctxt "{GREET.format(at)}"\nmsgid "Well."\nmsgstr "{text}"\n' for at, text in entries)
    write_mod(job.mod.parent, "polish", manifest="", files={"locale/pl.po": text})
    write_night(job.game.parent, "New.", "Well.", "One.", "Two.", "Well.")
    assert job.lines() == ["New.", "No cóż.", "One.", "Two.", "Studnia."]


def test_an_export_carries_json_over_and_refuses_to_spoil_a_file(job, tmp_path):
    forms = {"one": "{count} krok", "few": "{count} kroki", "many": "{count} kroków"}
    write_mod(job.mod.parent, "polish", manifest="", files={"locale/pl.json": json.dumps({"night.steps": forms})})
    assert list(job.export("--of", "night")["night.steps"].msgstr_plural.values()) == list(forms.values())
    before = job.file.read_bytes()
    assert job.run("locale", "export", "de", "--out", job.file).status == 2
    assert job.run("locale", "export", "pl", "--out", job.mod / "mod.toml").status == 2
    assert job.run("locale", "export", "pl", "--of", "nigt").err.count('"night"') == 1
    assert job.run("locale", "status", "../x").status == 2
    job.file.write_bytes(before + b'\nmsgid "open')
    assert (job.run("locale", "export", "pl", "--out", job.file).status, job.file.read_bytes()[:-12]) == (1, before)


@pytest.mark.parametrize(
    ("text", "line", "code"),
    [
        ('msgid "a"\nmsgstr "b', 2, "syntax"),
        ('msgid "a"\nmsgstr “b”', 2, "syntax"),
        ('msgid "a"\nmsgstr "say "b""', 2, "syntax"),
        ('msgid "a"\nmsgstr "b"\n\nmsgid "c"', 4, "syntax"),
        ('msgid "a"\nmsgstr "b"\n<<<<<<< HEAD', 3, "syntax"),
        ('msgid "a"\nmsgstr "b"\n\n# Again.\nmsgid "a"\nmsgstr "c"', 5, "duplicate"),
        *(
            (f'msgid ""\nmsgstr "Plural-Forms: {rule}\\n"\nmsgid "a"\nmsgid_plural "b"\nmsgstr[0] "c"', 2, "syntax")
            for rule in ("nplurals=2; plural=n;", "nplurals=2; plural=1/n;", "nplurals=1; plural=exit();")
        ),
    ],
)
def test_a_broken_file_is_named_with_its_line(text, line, code):
    assert [(one.line, one.code) for one in read_po("mod", "pl.po", text.encode(), "pl").problems] == [(line, code)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_alike_however_it_was_saved(encoding):
    text = '  msgid "a"\r\nmsgstr ""\r\n"ż\\n"\r\n  "b"  \r\n\r\n# The end.\r\n'
    assert [one.form() for one in read_po("", "pl.po", text.encode(encoding), "pl").wordings] == ["ż\nb"]
    assert read_po("", "pl.po", "".encode(encoding), "pl").problems == []


@pytest.mark.parametrize(
    ("charset", "word"), [("ISO-8859-2", "żółć"), ("CP1251", "їжак"), ("KOI8-U", "їжак"), ("Shift_JIS", "表示能")]
)
def test_a_file_is_read_in_the_charset_that_its_header_states(charset, word):
    text = f'msgid ""\r\nmsgstr "Content-Type: text/plain; charset={charset}\\n"\r\nmsgid "a"\r\nmsgstr "{word}"'
    for data in (text.encode(charset), text.encode()):  # An editor that saves as UTF-8 leaves the header as it was.
        assert [one.form() for one in read_po("", "pl.po", data, "pl").wordings] == [word]
    for stated in ("UTF-8", "CHARSET", "CP0", "unicode_escape"):
        (problem,) = read_po("", "pl.po", text.replace(charset, stated).encode(charset), "pl").problems
        assert problem.line == 4


@pytest.mark.parametrize(("line", "words"), [("<<<<<<< HEAD", "A merge"), ("<!DOCTYPE html>", "a web page")])
def test_what_a_tool_has_left_in_a_file_is_named(line, words):
    assert words in read_po("", "pl.po", line.encode(), "pl").problems[0].message


@pytest.mark.parametrize("name", ["night-game-pl.po", "Polish.po", "pl/LC_MESSAGES/messages.po"])
def test_a_file_whose_name_is_no_code_is_in_the_language_of_its_header(job, name):
    job.export("--of", "night")
    job.translate(WORK)
    (moved := job.file.parent / name).parent.mkdir(parents=True, exist_ok=True)
    job.file.rename(moved)
    assert job.lines()[0] == "No cóż."


def test_a_file_whose_name_is_not_its_language_is_named(job):
    job.export("--of", "night")
    job.translate(WORK)
    job.file.rename(other := job.file.with_name("de.po"))
    assert "Call it locale/pl.po" in job.run("mod", "check", job.mod).out
    job.export("--of", "night")
    other.rename(job.file.with_name("pl.temp.po"))
    said = job.run("mod", "check", job.mod).out
    assert ("Move what you need into locale/pl.po" in said, job.lines()[0]) == (True, "Well.")


def gettext(*words):
    done = subprocess.run([str(word) for word in words], capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")


def test_gettext_takes_an_export_and_the_game_takes_it_back(job, need, tmp_path):
    need(shutil.which("msgmerge"), "gettext")
    job.export()
    job.translate(WORK)
    write_night(job.game.parent, "Well.", "Good evening!", "Well.")
    job.run("locale", "export", "tr", "--out", template := tmp_path / "new.pot")
    gettext("msgmerge", "--quiet", "--previous", "--update", "--backup=none", job.file, template)
    gettext("msgcat", "--width=30", "--output-file", job.file, job.file)
    assert job.lines() == ["No cóż.", "Good evening!", "Studnia."]
    assert job.export()[GREET.format(1)].previous_msgid == "Good evening."
    gettext("msgfmt", "--check", "--output-file", tmp_path / "pl.mo", job.file)


@pytest.mark.long
def test_the_whole_game_is_in_korean_and_comes_back_from_its_export(cli, mods, need):
    need(shutil.which("msgfmt"), "gettext")
    counts = cli("locale", "status", "ko", "--json").json
    assert counts["translated"] == counts["total"] > 4000
    file = write_mod(mods, "copy", manifest="") / "locale/ko.po"
    cli("locale", "export", "ko", "--out", file)
    gettext("msgfmt", "--check", "--output-file", mods / "ko.mo", file)
    text = file.read_text("utf-8")
    turns = [text.index(f"#: {folder}") for folder in ("hub/data", "arcana/data/chapter_1", "edengo/data", "endings/d")]
    assert turns == sorted(turns)
    file.rename(file.with_name("ja.po"))
    korean, copied = build(lang="ko").content, build(mods, lang="ja").content
    for kind in ("dialogues", "monsters", "tasks", "lions", "controls", "credits"):
        assert [id for id, record in korean[kind].items() if copied[kind][id] != record] == []
