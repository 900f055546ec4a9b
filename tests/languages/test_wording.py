import json
import re

import pytest

from small_game import write_game
from support import ROOT, Play, build, write_mod
from threehearts import Button, fill_in
from threehearts.content.pseudo import pseudo
from threehearts_story import talk

ENGLISH = {
    "night.steps": {"one": "{count} step", "other": "{count} steps"},
    "night.owls": {"by": "owls", "one": "Night {night}: an owl", "other": "Night {night}: {owls} owls"},
    "night.found": "Found {name}",
}
SPEAKERS = [
    {"id": "cook", "name": "Bat"},
    {"id": "club", "name": {"en": "Bat"}},
    {"id": "cub", "extends": "cook"},
    {"id": "keyed", "name": "ui.resume"},
]


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path, data={"speakers": SPEAKERS}, files={"locale/en.json": json.dumps(ENGLISH)})


@pytest.fixture
def speak(game, mods):
    def start(lang, entries, data=None):
        files = {f"locale/{lang}.json": json.dumps({"core.language": "Other", **entries}, indent=1)}
        write_mod(mods, "other", data, manifest='[requires]\nnight = "*"', files=files)
        return Play(None, mods, game=game, lang=lang)

    return start


def warnings(play):
    return sorted((one.line, one.code) for one in play.build.unused_texts(play.build.mods[-1]))


def names(play):
    return [speaker.name for speaker in play.game.content["speakers"].values()]


def test_plurals_follow_the_language(speak):
    steps = {"one": "{count} шаг", "few": "{count} шага", "many": "{count} шагов"}
    owls = {"one": "{night}: {owls} сова", "many": "{night}: {owls} сов"}
    play = speak("ru", {"night.steps": steps, "night.owls": owls})
    shown = [play.game.text("night.steps", count=count) for count in (1, 2, 5, 11, 21, "22", -1)]
    assert shown == ["1 шаг", "2 шага", "5 шагов", "11 шагов", "21 шаг", "22 шага", "-1 шаг"]
    shown = [play.game.text("night.owls", night=1, owls=count) for count in (21, 5, 3)]
    assert (shown, warnings(play)) == (["1: 21 сова", "1: 5 сов", "Night 1: 3 owls"], [(8, "plural")])


def test_english_counts(game):
    text = Play(game=game).game.text
    assert [text("night.steps", count=count) for count in (0, 1, "1.0")] == ["0 steps", "1 step", "1.0 steps"]
    assert text("night.owls", night=2, owls=1) == "Night 2: an owl"


@pytest.mark.parametrize(
    ("lang", "entry", "shown"),
    [("de", {"one": "ein Schritt", "other": "{count} Schritte"}, "ein Schritt"), ("ru", {"one": "шаг"}, "1 step")],
)
def test_only_a_form_of_few_numbers_may_spell_its_number_out(speak, lang, entry, shown):
    assert speak(lang, {"night.steps": entry}).game.text("night.steps", count=1) == shown


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *((text, "empty") for text in ("", " ", None)),
        *((text, "placeholder") for text in ("{nom}", "Vu", "{name)", "{name} {x)")),
    ],
)
def test_a_faulty_translation_gives_way_to_the_english(speak, text, code):
    play = speak("fr", {"night.found": text})
    assert (play.game.text("night.found", name="it"), warnings(play)) == ("Found it", [(3, code)])


def test_so_does_one_in_a_record(speak):
    own = {"speakers": [{"id": "a", "name": {"en": "A", "fr": ""}}, {"id": "b", "name": {"en": "B", "fr": "{b}"}}]}
    play = speak("fr", {"Bat": ""}, own)
    assert names(play) == ["Bat", "Bat", "Bat", "Resume", "A", "B"]
    assert warnings(play) == [(3, "empty"), (7, "empty"), (14, "placeholder")]


def test_two_texts_with_the_same_english_can_differ(speak):
    entries = {"Bat": "Murciélago", "ui.resume": "Reanudar"}
    bate = {"patches": [{"kind": "speakers", "id": "night:club", "set": {"name.es": "Bate"}}]}
    assert names(speak("es", entries, bate)) == ["Murciélago", "Bate", "Murciélago", "Reanudar"]
    play = speak("es", entries | {"speakers/night:cook/name": "Vampiro"}, {})
    assert (names(play), warnings(play)) == (["Vampiro", "Murciélago", "Vampiro", "Reanudar"], [])


def test_a_regions_english_stays_out_of_plain_english(speak, game, mods):
    assert names(speak("en-GB", {"Bat": "Flittermouse"}))[0] == "Flittermouse"
    assert names(Play(None, mods, game=game, lang="en_US"))[0] == "Bat"


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("{x}이(가)", "돋움 메아리 Bell", "돋움이 메아리가 Bell이(가)"),
        ("{x}(으)로", "숲 길 바다 3 7 2", "숲으로 길로 바다로 3으로 7로 2로"),
        ('"{x}"를(을)', "검 방패 50% HP", '"검"을 "방패"를 "50%"를 "HP"를'),
        ("{x}와/과", "온(On) 나무! M", "온(On)과 나무!와 M과"),
        ("{x}(이)랑", "품 해", "품이랑 해랑"),
        ("{x}가지", "3", "3가지"),
    ],
)
def test_a_korean_particle_follows_the_word_before_it(text, words, expected):
    assert " ".join(fill_in(text, x=word) for word in words.split()) == expected


def test_a_value_is_not_filled_in_again():
    assert fill_in("{a} {b}", a="{b}이(가)", b="검") == "{b}이(가) 검"


def test_the_games_own_texts_count_and_take_particles():
    english, korean = build()._locale, build(lang="ko")._locale
    assert [english.text("edengo.progress", {"act": 1, "lions": count})[-6:] for count in (1, 2)] == [
        "1 lion",
        " lions",
    ]
    woke = [korean.text("edengo.news.woke", {"name": name}) for name in ("돋움", "메아리")]
    assert woke == ["돋움이 깨어났어요.", "메아리가 깨어났어요."]
    for path in ROOT.glob("assets/*/locale/*.json"):
        plain = [text for text in json.loads(path.read_bytes()).values() if isinstance(text, str)]
        dodge = (
            r"\{name\}, "
            if path.stem == "ko"
            else r"\{(?!name|chapter|file|version|place)\w+\} (more )?(?!is\b|has\b)[a-z]{2,}s\b"
        )
        assert [text for text in plain if re.search(dodge, text) and "starleaves" not in text] == []  # A share.


def test_the_pseudo_language_is_longer_and_keeps_placeholders(game):
    sentence = "The clock has no hands. It has been wound recently all the same."
    assert len(pseudo(sentence)) == round(len(sentence) * 1.4)
    play = Play(game=game, lang="en_xa")
    assert (play.game.text("night.found", name="it"), names(play)[0]) == ("[Föüñđ it]", "[Báţ]")
    assert (play.game.text("night.steps", count=1), play.game.text("80")) == ("[1 šţép]", "80")
    assert "en-XA" in play.game.shell.load.languages


def test_no_language_changes_the_state(speak, game):
    def states(play):
        talk(play.game, "night:ask")
        return [play.step(1, *[Button.INTERACT] * (tick == 14)).game.snapshot() for tick in range(20)]

    longer = speak("de", {"Will you?": "Würdest du das vielleicht für mich tun?"})
    assert states(longer) == states(Play(None, longer.build.mods[-1].place, game=game))
