"""Plural forms of the texts in records, and of texts whose English has none."""

import json

import polib
import pytest

from ruled import Ruled, rule, write_lab, write_ruled_game
from small_game import write_game
from support import Play, write_mod
from threehearts import fill_in

ENGLISH = "{owls} owls left"
POLISH = {"one": "{owls} sowa", "few": "{owls} sowy", "many": "{owls} sów"}
SAYS = "dialogues/night:count/lines.0.text"


def night(folder, text=ENGLISH, **locale):
    data = {"dialogues": [{"id": "count", "lines": [{"text": text}, {"text": "Hello, {name}."}]}]}
    return write_game(folder, data=data, files={"locale/en.json": json.dumps(locale)})


def polish(mods, entries):
    return write_mod(mods, "pl", manifest="", files={"locale/pl.json": json.dumps({"core.language": "Pl", **entries})})


def counting(play, *numbers):
    text = play.game.content["dialogues"]["night:count"].lines[0].text
    return [fill_in(text, owls=number) for number in numbers]


def test_a_translation_gives_forms_and_an_edit_of_one_form_shows(tmp_path, mods):
    game = night(tmp_path)
    polish(mods, {SAYS: POLISH})
    assert counting(Play(None, mods, game=game, lang="pl"), 1, 22, 5) == ["1 sowa", "22 sowy", "5 sów"]
    polish(mods, {SAYS: {"one": "Jedna sowa", "many": POLISH["many"]}})
    assert counting(Play(None, mods, game=game, lang="pl"), 1, 22, 5) == ["Jedna sowa", "22 owls left", "5 sów"]


@pytest.mark.parametrize("written", [ENGLISH, "night.owls"])
def test_english_gives_forms_by_its_wording_or_by_a_key(tmp_path, written):
    game = night(tmp_path, written, **{written: {"one": "One owl left", "other": ENGLISH}})
    assert counting(Play(game=game), 1, 2) == ["One owl left", "2 owls left"]
    assert counting(Play(game=game, lang="en-XA"), 1)[0].startswith("[Ö")


def test_an_export_has_plural_fields_wherever_a_number_may_stand(tmp_path, mods, cli):
    game = night(tmp_path, **{"night.more": "{count} more", "night.in": "In {days} days", "night.at": "At {place}"})
    mod = polish(mods, {SAYS: POLISH, "night.in": {"one": "Jutro", "other": "Za {days} dni"}})
    cli(
        "locale", "export", "pl", "--of", "night", "--out", file := mod / "locale/pl.po", "--game", game, "--mods", mods
    )
    assert {one.msgctxt: list(one.msgstr_plural.values()) for one in polib.pofile(file) if one.msgid_plural} == {
        SAYS: list(POLISH.values()),
        "night.more": ["", "", ""],
        "night.in": ["Jutro", "Za {days} dni", "Za {days} dni"],
    }
    (mod / "locale/pl.json").unlink()
    play = Play(None, mods, game=game, lang="pl")
    assert (counting(play, 1, 3), play.game.text("night.in", days=1)) == (["1 sowa", "3 sowy"], "Jutro")


def test_a_notice_and_a_readout_take_the_form_of_their_number(tmp_path, mods):
    said = {"text": ENGLISH, "values": {"owls": "player.hp"}}
    lab = write_lab(tmp_path / "own", rule("on_tick", {"type": "notice", **said}), readouts=[{"id": "owls", **said}])
    play = Play(None, lab, polish(mods, {ENGLISH: POLISH}), game=write_ruled_game(tmp_path), lang="pl")
    play.game.player.hp = 3
    labels = [getattr(one, "text", "") for layer in play.game.draw().layers for one in layer]
    assert "3 sowy" in labels
    assert play.step(1).shell.notices[-1].text == "3 sowy"


def test_a_notice_chooses_its_korean_particle(tmp_path):
    play = Ruled(tmp_path, rule("on_tick", {"type": "notice", "text": "{n}이(가)", "values": {"n": "player.hp"}}))
    assert play.step(1).notices[-1] == "100이"
