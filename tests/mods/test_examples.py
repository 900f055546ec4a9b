import json
import math
import re
from itertools import combinations

import pytest

from support import ROOT, write_mod
from threehearts import Button
from threehearts_world import current_grid, tile_middle

EXAMPLES = sorted(path.parent for path in ROOT.glob("mods/*/mod.toml"))


def test_all_examples_load_together_without_a_warning_or_a_conflict(start_game):
    mods = start_game(None, ROOT / "mods").shell.load.mods
    assert {folder.name for folder in EXAMPLES} <= {mod.id for mod in mods if mod.loaded}
    assert [problem for mod in mods for problem in mod.problems] == []


def test_their_doors_stand_clear_at_the_hubs_lower_edge(start_game):
    game = start_game(None, ROOT / "mods").game
    doors = [door for door in game.content["doors"].values() if not door.id.startswith("hub:")]
    residents = [one for one in game.content["residents"].values() if one.map == "hub:room" and one.position]
    assert len(doors) >= 2
    for door in doors:
        assert door.position[1] >= 17 and current_grid(game).fits(*tile_middle(*door.position), 7), door.id
    pairs = [*combinations(doors, 2), *((door, one) for door in doors for one in residents)]
    assert [(one.id, other.id) for one, other in pairs if math.dist(one.position, other.position) < 1.5] == []


def test_every_example_speaks_korean_and_has_a_row_in_the_docs(start_game):
    game, page = start_game(None, ROOT / "mods", lang="ko").game, (ROOT / "docs/examples.md").read_text("utf-8")
    ids = [folder.name for folder in EXAMPLES]
    texts = [game.text(mod.manifest.description) for mod in game.shell.load.mods if mod.id in ids]
    for records in game.content.values():
        for record in (record for id, record in records.items() if id.partition(":")[0] in ids):
            texts += [getattr(record, name, "") for name in ("name", "description", "about", "lore", "hint", "habit")]
            texts += [*getattr(record, "sayings", ()), *(line.text for line in getattr(record, "lines", ()))]
    assert [text for text in texts if text and not re.search("[가-힣]", text)] == []
    assert [id for id in ids if f"(../mods/{id})" not in page] == []


@pytest.mark.long
def test_the_translation_matches_the_games_texts_and_is_a_choice_of_lang(cli):
    assert cli("mod", "check", ROOT / "mods/spanish", "--json").json == []
    show = ("content", "show", "doors", "hub:depths", "--json", "--lang", "es")
    assert cli(*show, "--mods", ROOT / "mods/spanish").json["name"] == "Las Profundidades"
    assert cli(*show).status == 2


def test_a_language_whose_mod_is_gone_shows_as_english(start_game):
    play = start_game(lang="es").read_on().tap(Button.PAUSE).choose("Options")
    assert "English" in play.texts()
    assert "한국어" in play.choose("Language").texts()


def test_another_mod_adds_to_the_fourth_realms_kind_and_hears_its_hook(start_game, mods):
    sleepy = {"id": "sleepy", "extends": "counting_sheep:ewe", "homes": [[20, 11]]}
    code = "from threehearts import hookimpl\n@hookimpl\ndef on_sheep_counted(game, event):\n"
    code += "    game.shell.notify(f'{event.number} {event.breed}')\n"
    files = {"data/sheep.json": json.dumps({"sheep_breeds": [sleepy]}), "plugin.py": code}
    write_mod(mods, "guest", files=files, manifest='[requires]\ncounting_sheep = "*"')
    play = start_game("counting_sheep:meadow", ROOT / "mods/counting_sheep", mods)
    assert "1 guest:sleepy" in play.step(2).texts()
