"""The garden's rules on words, in both languages."""

import functools
import re

import pytest

from garden import Garden
from support import ROOT, build
from threehearts.content.document import read_document
from threehearts_edengo.rules.readings import with_readings

DOCTRINE = {
    "en": r"\b(salvation|saviou?r|redeem|redemption|heaven|sinner|bless|pray|gospel|(gods?|sins?|souls?|holy)\b)",
    "ko": "구원|하나님|하느님|천국|죄인|속죄|영혼|축복|기도(를|해|하)|복음|은총|거룩",
}
HANGUL = "[가-힣]"


@functools.cache
def content(lang):
    return build(lang=lang, without=("arcana", "alchemy")).content


def lines(lang):
    return [
        (id, line)
        for id, found in content(lang)["dialogues"].items()
        for line in found.lines
        if not id.startswith("hub:")
    ]


def texts_in(value, lang):
    if isinstance(value, dict):
        return [value[lang]] if "en" in value else texts_in(list(value.values()), lang)
    return [text for inner in value for text in texts_in(inner, lang)] if isinstance(value, list) else []


@functools.cache
def all_texts(lang):
    files = [
        *ROOT.glob("assets/edengo/data/**/*.json"),
        *(ROOT / "assets/threehearts/plugins/endings/data/edengo").iterdir(),
    ]
    documents = [read_document("", "", path.read_bytes()).value for path in files]
    locale = read_document("", "", (ROOT / f"assets/edengo/locale/{lang}.json").read_bytes()).value
    forms = (text.values() if isinstance(text, dict) else [text] for text in locale.values())
    return [*texts_in(documents, lang), *(form for texts in forms for form in texts)]


@pytest.mark.parametrize("lang", DOCTRINE)
def test_no_text_has_a_doctrinal_noun(lang):
    assert len(all_texts(lang)) > 1000
    assert [text for text in all_texts(lang) if re.search(DOCTRINE[lang], text, re.IGNORECASE)] == []


@pytest.mark.parametrize("lang", DOCTRINE)
def test_half_of_yeomyeongs_lines_are_questions(lang):
    hers = [line.text for _, line in lines(lang) if line.speaker == "edengo:yeomyeong"]
    assert len(hers) > 100
    assert sum(text.endswith("?") for text in hers) / len(hers) >= 0.5
    assert sum("?" in text for text in hers) / len(hers) <= 0.56


def placed_texts(value, path=()):
    if isinstance(value, dict) and "speaker" in value:
        return
    if isinstance(value, dict) and "en" in value:
        yield path, value
    elif isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from placed_texts(inner, (*path, step))


@functools.cache
def addressed_to_the_player():
    """Aims, prompts, hints and news: whatever in these kinds is neither a name nor somebody's speech."""
    found = [
        (path[-1], text)
        for file in ROOT.glob("assets/edengo/data/**/*.json")
        for path, text in placed_texts(read_document("", "", file.read_bytes()).value)
        if path[0] != "dialogues"
        and (path[0] in ("tasks", "stagings") or path[-1] in ("prompt", "hint", "plainly"))
        and not {"remark", "cry", "last_cry", "thanks", "sayings", "says", "caption"} & {*path}
        and not text["ko"].startswith(('"', "'"))
    ]
    english, korean = (
        read_document("", "", (ROOT / f"assets/edengo/locale/{lang}.json").read_bytes()).value for lang in DOCTRINE
    )
    keys = [key for key in korean if re.match(r"edengo\.(news|aim|counter|total|gate|not_open|care)", key)]
    return found + [(key, {"en": str(english[key]), "ko": str(korean[key])}) for key in keys]


def test_the_game_speaks_to_the_player_at_one_speech_level():
    """Labels end in -기 or a noun, and sentences in -요."""
    other_level = re.compile(r"((?<![바마보])다|(?<![의모감상글혼국숫])자|까|말 것|[어아]라|렴)([.?!]|$)")
    texts = [text["ko"] for _, text in addressed_to_the_player() if len(text["ko"]) > 1]  # Not a name's syllables.
    assert len(texts) > 300
    drifted = [text for text in texts if other_level.search(re.sub('".*?"', "", text))]
    assert not drifted, "\n".join(drifted)


def test_english_aims_and_hints_give_the_reading_of_every_name():
    game = Garden("edengo:act_0").game
    shown = [with_readings(game, text["en"]) for field, text in addressed_to_the_player()]
    sentences = [re.sub(r"맘|'.'|\".*?\"", "", text) for text in shown if re.search("[a-z] ", text)]
    assert "Follow 여명 (Yeomyeong) to the blackboard" in sentences
    assert [
        text for text in sentences for name in re.findall("[가-힣]+(?: [가-힣]+)*", text) if f"{name} (" not in text
    ] == []


def test_act_0_keeps_the_secret_and_the_twist_stays_inside_the_story():
    after = ("again", "after", "circle", "newcomer", "on_", "morning")
    first_night = [
        line.text
        for id, line in lines("en")
        if id.startswith("edengo:school_") and not any(word in id.partition("_")[2] for word in after)
    ]
    tells = r"footprint|your (size|name|place|desk)|yours\b|last frame|stood (here|there)|hands remember"
    assert len(first_night) > 30
    assert [text for text in first_night if re.search(tells, text, re.IGNORECASE)] == []
    twist = [line.text for id, line in lines("en") if id in ("edengo:sky_photograph", "edengo:sky_told")]
    assert [text for text in twist if re.search("chose|picked|footprint", text)] == []


def test_names_are_hangul_in_both_languages_and_english_plates_add_the_sound():
    for kind in ("people", "lions", "regions"):
        for id, record in content("ko")[kind].items():
            assert re.fullmatch(f"{HANGUL}[가-힣 ]*", record.name)
            assert re.fullmatch(rf"{record.name} \([A-Za-z -]+\)", content("en")[kind][id].name)
            if kind == "people":
                assert content("en")["speakers"][id].name == content("en")[kind][id].name


def test_english_lines_give_a_romanised_name_only_in_brackets():
    named = [record.name for kind in ("people", "lions") for record in content("en")[kind].values()]
    sounds = {name[name.index("(") + 1 : -1] for name in named} - {"On"}
    bare = re.compile(rf"(?<!\()\b({'|'.join(sorted(sounds))})\b")
    assert [text for text in all_texts("en") if bare.search(text)] == []


def test_there_are_400_lines_and_every_person_has_some():
    spoken = [line.speaker for _, line in lines("en")]
    assert len(spoken) >= 400
    assert [id for id in content("en")["people"] if spoken.count(id) < 10] == []


def test_the_virtues_have_their_colours():
    colors = {id.partition(":")[2]: one.color for id, one in content("en")["people"].items() if one.role == "virtue"}
    assert colors == {
        "yeomyeong": "#ffd9a0",
        "deulkkot": "#fff06a",
        "on": "#f6b45a",
        "meari": "#c9b8e6",
        "jeomul": "#aeb8e0",
        "dodum": "#ffc062",
        "pum": "#e6a98c",
        "godeum": "#bfe3da",
    }
