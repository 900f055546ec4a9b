from support import CHAPTER, ONLY_THE_HUB, Play, write_mod
from threehearts_story import StoryState, talk


def meeting():
    play = Play(CHAPTER)
    return play.until(lambda: play.game.paused, 200, y=-1), play.game.state(StoryState)


def test_text_reveals_at_50_characters_a_second_and_completes_on_a_press():
    play, story = meeting()
    assert round(play.step(30).game.state(StoryState).shown) == 25
    play.tap()
    assert (story.current.line, story.shown > 100) == (0, True)
    assert play.game.content["dialogues"][story.current.dialogue].lines[0].text in play.texts()
    play.tap()
    assert story.current.line == 1


def test_a_choice_leads_on_and_the_backlog_keeps_it():
    play, story = meeting()
    for _ in range(5):
        play.tap()
    play.step(1, y=1).tap()
    assert (story.current.dialogue, story.flags) == ("arcana:first_meeting_who", ["arcana:met_liliana"])
    assert {"You're late.", "Do you know who I am?"} <= set(play.tap("story:reread").texts())


def test_a_second_dialogue_waits_for_the_first():
    play = Play()
    talk(play.game, "hub:clock")
    talk(play.game, "hub:bookcase")
    assert play.tap().tap().game.state(StoryState).current.dialogue == "hub:bookcase"
    assert not play.tap().tap().game.paused


def test_a_lines_voice_plays_once_in_place_of_the_speakers_blips(mods):
    line = {"speaker": "owl", "text": "Who goes there, so late at night?"}
    data = {
        "sounds": [{"id": id, "voices": [{"wave": "sine", "pitch": 300, "duration": 0.1}]} for id in ("blip", "hoot")],
        "speakers": [{"id": "owl", "name": "Owl", "voice": "blip"}],
        "dialogues": [{"id": "night", "lines": [line | {"voice": "hoot"}, line]}],
    }
    write_mod(mods, "wood", data, manifest='[requires]\nstory = "*"')
    play = Play(None, mods, without=ONLY_THE_HUB)

    def voices():
        return [sound for sound in play.shell.sounds if sound.startswith("wood:")]

    talk(play.game, "wood:night")
    assert voices() == ["wood:hoot"]
    play.step(60)
    assert voices() == ["wood:hoot"]
    play.tap().step(60)
    assert set(voices()[1:]) == {"wood:blip"}
