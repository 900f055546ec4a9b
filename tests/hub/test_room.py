import pytest

from layout import text_problems
from support import CHAPTER, ONLY_THE_HUB, Play, build, status, write_mod
from threehearts import Button
from threehearts_hub import door_position


def try_door(id, **options):
    play = Play(**options)
    play.game.player.position = door_position(play.game, id)
    return play.tap()


def test_the_kingdoms_door_leads_to_chapter_1():
    assert try_door("hub:kingdom").step().game.scene == CHAPTER


@pytest.mark.parametrize(
    ("door", "plugin"), [("hub:kingdom", "arcana"), ("hub:garden", "edengo"), ("hub:depths", "alchemy")]
)
def test_a_door_whose_plugin_is_absent_is_closed_and_says_why(door, plugin):
    play = try_door(door, without=(plugin,))
    assert play.game.scene == "hub:room"
    assert any(f'its plugin, "{plugin}", is' in text for text in play.texts())


def test_the_depths_door_leads_to_an_expedition(monkeypatch):
    monkeypatch.setattr("threehearts_alchemy.plugin.start_loading", lambda game, warm_up: None)
    play = Play()
    play.game.player.position = door_position(play.game, "hub:depths")
    assert play.step(1, Button.INTERACT).game.scene == "alchemy:expedition"


def test_an_inherited_dead_end_is_named_once_where_it_was_written(mods):
    doors = [{"id": "a", "extends": "hub:kingdom", "scene": "nowhere"}, {"id": "b", "extends": "a"}]
    write_mod(mods, "m", {"doors": [*doors, {"id": "c", "extends": "hub:garden"}]}, manifest='[requires]\nhub = "*"')
    built = build(mods, without=ONLY_THE_HUB)
    assert [(one.file, one.line, one.severity) for one in status(built, "m").problems] == [
        ("data/main.json", 6, "warning")
    ]
    assert status(built, "hub").problems == []


def test_the_rooms_title_makes_way_for_a_doors_name():
    play = Play(without=ONLY_THE_HUB).step(60)
    assert play.game.text("hub.title") in play.texts()
    play.game.player.position = door_position(play.game, "hub:kingdom")
    assert "The Kingdom of the Forgotten" in play.step().texts()
    assert text_problems(play.game.draw()) == []
