import plistlib
import sys
from decimal import Decimal

import babel
import pytest

from small_game import write_game
from support import ONLY_THE_HUB, Play, in_new_process, write_mod
from threehearts import Wish
from threehearts.content.plurals import category
from threehearts.languages import language_code, own_name, serving, system_language


@pytest.mark.parametrize(
    ("spelling", "code"),
    [
        *((spelling, "pt-BR") for spelling in ("pt_BR", "PT-br", "pt_br.UTF-8", " pt-BR ")),
        ("zh_hant_tw", "zh-Hant-TW"),
        ("sr_RS.UTF-8@latin", "sr-Latn-RS"),
        ("de_DE.ISO-8859-15@euro", "de-DE"),
        ("ca_ES@valencia", "ca-ES-valencia"),
        ("es_419", "es-419"),
        ("Pirate", "pirate"),
    ],
)
def test_a_code_has_one_spelling(spelling, code):
    assert language_code(spelling) == code


@pytest.mark.parametrize(
    ("wanted", "there", "order"),
    [
        ("es-MX", "es-ES es es-419 en", "es-419 es es-ES"),
        ("pt", "pt-PT pt-BR", "pt-BR pt-PT"),
        ("pt-AO", "pt-BR pt-PT", "pt-PT pt-BR"),
        ("zh-TW", "zh zh-Hans zh-Hant", "zh-Hant"),
        ("zh-CN", "zh-TW zh-Hans", "zh-Hans"),
        ("sr-Latn-RS", "sr sr-Latn", "sr-Latn"),
        ("iw", "he", "he"),
        ("nb-NO", "nn no nb", "nb nn no"),
        ("kor", "en ko", "ko"),
        ("en-US", "en-GB en ko", "en en-GB"),
        ("de-DE", "en ko", ""),
    ],
)
def test_the_nearest_language_serves(wanted, there, order):
    assert serving(wanted, there.split()) == order.split()


def test_a_language_has_its_own_name():
    assert [own_name(code) for code in ("pl", "pt-BR", "ja", "jp")] == ["Polski", "Português (Brasil)", "日本語", None]


@pytest.mark.parametrize("lang", ["en", "en-GB", "ko"])
def test_the_built_in_plural_rules_are_unicodes(lang):
    numbers = [Decimal(text) for text in ("0", "1", "1.0", "1.5", "2", "11", "21", "101")]
    rule = babel.Locale.parse(lang, sep="-").plural_form
    assert [category(lang, number) for number in numbers] == [rule(number) for number in numbers]


def test_the_systems_language(monkeypatch, tmp_path):
    assert system_language() is None
    monkeypatch.setenv("LANG", "de_AT.UTF-8")
    assert system_language() == "de-AT"
    monkeypatch.setenv("LANGUAGE", "uk:en")
    assert system_language() == "uk"
    monkeypatch.delenv("LANG"), monkeypatch.delenv("LANGUAGE")
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    (folder / ".GlobalPreferences.plist").write_bytes(plistlib.dumps({"AppleLanguages": ["zh-Hant-TW", "en"]}))
    assert system_language() == "zh-Hant-TW"


def test_the_system_and_the_option_find_a_mods_language(cli, mods, tmp_path, monkeypatch):
    speakers = {"speakers": [{"id": "cook", "name": {"en": "Cook", "PT_br": "Cozinheira", "ko": "요리사"}}]}
    write_mod(mods, "br", speakers, manifest="", files={"locale/pt_BR.json": '{"core.language": "Português"}'})
    game = write_game(tmp_path, 'languages = ["EN"]')

    def show(*more):
        return cli("content", "show", "speakers", "br:cook", "--game", game, "--mods", mods, *more)

    assert [show("--lang", code).json["name"] for code in ("pt-br", "pt", "en_US")] == [*["Cozinheira"] * 2, "Cook"]
    assert (show("--lang", "de").status, "en, pt-BR" in show("--lang", "de").err) == (2, True)
    for system, name in (("pt_PT.UTF-8", "Cozinheira"), ("ko_KR.UTF-8", "Cook"), ("ko", "Cook")):
        monkeypatch.setenv("LANG", system)
        assert show().json["name"] == name


def test_a_language_that_was_asked_for_comes_with_its_mod(mods, tmp_path):
    play = Play(None, mods, game=write_game(tmp_path), lang="pl_PL")
    assert play.game.shell.lang == "en"
    write_mod(mods, "polish", manifest="", files={"locale/pl.po": 'msgid "Resume"\nmsgstr "Wznów"'})
    play.game.shell.wish(Wish.RELOAD)
    shell = play.step().game.shell
    assert (shell.lang, play.game.text("ui.resume")) == ("pl", "Wznów")
    assert shell.load.languages == {"en": "English", "ko": "한국어", "pl": "Polski"}


def test_a_game_comes_with_a_po_file(tmp_path):
    files = {"locale/pt_br.po": 'msgid "Will you?"\nmsgstr "Queres?"'}
    play = Play(game=write_game(tmp_path, 'languages = ["pt_BR", "en"]', files=files), lang="de")
    assert play.game.shell.load.languages == {"en": "English", "pt-BR": "Português (Brasil)"}
    assert play.game.content["dialogues"]["night:ask"].lines[0].text == "Queres?"


@pytest.mark.long
@pytest.mark.parametrize("system", ["ko_KR.UTF-8", "de_DE.UTF-8"])
def test_a_start_with_no_other_language_imports_no_library_for_them(system):
    without = [word for id in ONLY_THE_HUB for word in ("--without", id)]
    done = in_new_process("sim", "--bot", "idle", "--ticks", 5, *without, LANG=system, PYTHONPROFILEIMPORTTIME="1")
    assert (done.status, "threehearts.languages" in done.err) == (0, True)
    assert "babel" not in done.err and "polib" not in done.err
