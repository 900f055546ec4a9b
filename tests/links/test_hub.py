"""The hub as the realms wake."""

import pytest

from layout import text_problems
from support import Play, write_mod
from threehearts import Frame, Layer
from threehearts_alchemy.state import AlchemyState
from threehearts_edengo import EdengoState
from threehearts_edengo.rules.lion_companions import meet, wake_those_due
from threehearts_edengo.rules.waking import awaken
from threehearts_edengo.state import Bond
from threehearts_hub import SCENE as HUB
from threehearts_hub import door_position, perch, place_of, present
from threehearts_hub.state import HubState
from threehearts_story import StoryState, holds
from threehearts_world import current_grid

SETTLED = 1100  # ticks, by which the longest queue has arrived


def visit(play, *scenes):
    for scene in scenes:
        play.game.jump(scene)
        play.step()
    return play


def full(begin, lang="en"):
    play = begin("arcana:chapter_6", "edengo:act_6", lang=lang)
    game, garden = play.game, play.game.state(EdengoState)
    garden.lions = {id: Bond() for id in game.content["lions"]}
    for id in game.content["people"]:
        garden.phases[id], garden.purses[id], garden.companions[id] = "티", 0, Bond()
    game.state(StoryState).flags += ["edengo:act_6_bloomed", "edengo:circle_closed", "arcana:forgave_liliana"]
    depths = game.state(AlchemyState)
    depths.expeditions = depths.bottoms = 2
    return visit(play, HUB)


def sprites(game):
    return [item for layer in game.draw().layers for item in layer if isinstance(item, Frame.Sprite)]


def drawn(game, id):
    return [(sprite.x, sprite.y) for sprite in sprites(game) if sprite.id == id]


def visitors(game):
    return [resident for resident in present(game) if resident.visits_by]


def talk_to(play, resident):
    """All that it has to say that is new."""
    heard = play.game.state(StoryState).heard
    before = set(heard)
    play.game.player.position = place_of(play.game, resident)
    for _ in range(2):
        play.tap().read_on()
    return set(heard) - before


def test_each_heart_makes_the_room_brighter_and_the_first_is_seen_to(begin):
    light = [sum(begin(f"arcana:chapter_{number}", HUB).step(400).game.draw().ambient) for number in (1, 3, 5, 6)]
    assert light == sorted(set(light))
    play = begin("arcana:chapter_3", HUB)
    assert drawn(play.game, "hub:lit_candelabra") == []
    play.step(70)
    assert len(drawn(play.game, "hub:lit_candelabra")) == 2
    assert any(text.startswith("One heart.") for text in play.texts())
    assert len(drawn(visit(play, HUB).game, "hub:lit_candelabra")) == 2
    assert not any(text.startswith("One heart.") for text in play.step(70).texts())


def test_progress_that_was_granted_without_events_is_shown(begin):
    play = begin("edengo:act_2", HUB).step(SETTLED)
    assert play.heard("on_awaken") == []
    assert drawn(play.game, "edengo:village_meadow_bloomed") and not drawn(play.game, "hub:rug")
    lions, awake = play.game.content["lions"], play.game.state(EdengoState).lions
    assert [id for id, lion in lions.items() if drawn(play.game, lion.sprite)] == [id for id in lions if id in awake]
    assert 0 < len(awake) < len(lions) and len(visitors(play.game)) == 4


def test_someone_who_wakes_walks_in_from_the_garden_once(begin):
    play = begin()
    awaken(play.game, "edengo:on")
    game = visit(play, HUB).game
    assert drawn(game, "edengo:on") == []
    play.until(lambda: visitors(game), 100)
    assert drawn(game, "edengo:on")[0][0] == pytest.approx(door_position(game, "hub:garden").x, abs=2)
    assert "온 (On) has come to visit." in play.step(20).texts()
    x, y = place_of(game, visitors(game)[0])
    for _ in range(60):
        ((at_x, at_y),) = drawn(play.step(10).game, "edengo:on")
        assert not current_grid(game).is_wall(at_x, at_y - 3)
    assert drawn(game, "edengo:on") == drawn(visit(play, HUB).game, "edengo:on") == [(x, y + 3)]


def test_an_arrival_that_was_not_waited_for_is_kept_for_the_next_visit(begin):
    play = begin("arcana:chapter_3", HUB).step(10)
    assert drawn(visit(play, "edengo:act_0", HUB).game, "hub:lit_candelabra") == []
    assert drawn(play.step(70).game, "hub:lit_candelabra")


def test_a_mods_lions_fly_in_and_perch_however_many_there_are(mods):
    lions = [{"id": f"l{n}", "name": f"Lion {n}", "phase": "옴", "sprite": "hub:boots"} for n in range(12)]
    write_mod(mods, "more", {"lions": lions}, manifest='[requires]\nedengo = "*"')
    play = Play("edengo:act_2", mods, without=("arcana", "alchemy"))
    for lion in lions:
        meet(play.game, f"more:{lion['id']}")
    wake_those_due(play.game)
    game = visit(play, HUB).game
    assert drawn(game, "hub:boots") == []
    play.until(lambda: not game.state(HubState).lions_due, SETTLED + 200)
    assert "12 lions have followed you home." in play.texts()
    perches = [tuple(map(round, perch(game, index))) for index in range(27, 39)]
    assert drawn(game, "hub:boots") != perches == drawn(play.step(100).game, "hub:boots")
    assert len({perch(game, index) for index in range(39)}) == 39


def test_everyone_visits_in_turn_and_speaks_of_the_room(begin):
    play, came, said = full(begin), [], set()
    people = play.game.content["people"]
    play.game.state(HubState).called = dict.fromkeys(play.game.content["residents"], 0)  # They have all been before.
    for _ in range(7):
        here = visitors(visit(play, HUB).game)
        assert len(here) == 4 and not {one.sprite for one in here} & set(came[-4:])
        came += [one.sprite for one in here]
        said = said.union(*(talk_to(play, one) for one in here))
    assert set(came) == {person.sprite for person in people.values()}
    assert {id.replace(":", ":hub_") for id in people} <= said
    assert sum(id.endswith("_kingdom") for id in said) > len(people) / 2


@pytest.mark.parametrize("name", ["liliana", "volkan", "elias"])
def test_the_kingdoms_people_remark_on_the_other_realms_only_once_there_is_something_to_say(begin, name):
    def on_offer(game):
        topics = game.content["residents"][f"arcana:{name}"].topics
        return {topic.dialogue for topic in topics if holds(game, topic.when)}

    play = begin("arcana:chapter_6", HUB)
    before = on_offer(play.game)
    visit(play, "edengo:act_6", HUB)
    garden = on_offer(play.game)
    play.game.state(AlchemyState).expeditions = play.game.state(AlchemyState).bottoms = 2
    assert before < garden < on_offer(play.game)


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_the_full_room_is_legible_walkable_and_cheap(begin, lang):
    play = full(begin, lang)
    game = play.game
    for _ in range(SETTLED // 100):
        assert text_problems(play.step(100).game.draw()) == []
    assert set(game.content["furnishings"]) - set(game.state(HubState).furnished) <= {"endings:lantern_left_out"}
    grid, frame = current_grid(game), game.draw()
    goals = [door_position(game, id) for id in game.content["doors"]]
    goals += [place_of(game, one) for one in game.content["residents"].values() if one.visits_by]
    assert [goal for goal in goals if not (grid.fits(*goal, 1) and grid.next_step(*grid.start(), *goal))] == []
    assert len(frame.lights) <= 40 and sum(map(len, frame.layers[: Layer.SCREEN])) < 320


def test_a_visitor_without_a_name_is_an_error(cli, mods):
    guest = {"id": "guest", "map": "hub:room", "position": [9, 9], "sprite": "hub:boots", "visits_by": "hub:garden"}
    result = cli("mod", "check", write_mod(mods, "inn", {"residents": [guest]}, manifest='[requires]\nhub = "*"'))
    assert result.status == 1 and "a visitor needs" in result.out + result.err
