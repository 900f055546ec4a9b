"""A frame with a full dialogue box over the kingdom's HUD. It uses nothing new, so an older checkout can run it too."""

import json
import statistics
from itertools import cycle

from bench.timing import FRAME_MS, apart, milliseconds
from bench.window import Window
from support import CHAPTER, write_mod
from threehearts import Button
from threehearts.testing import Play
from threehearts_story import StoryState, is_revealed, talk

_LINES = {
    "en": "The lantern is low and the road is long, so rest a while by the fire before you go on. " * 3,
    "ko": "등불은 희미하고 갈 길은 머니, 떠나기 전에 불가에서 잠시 쉬어 가세요. " * 4,
}
_WARM_UP, _FRAMES, _READING = 200, 700, 30


def _frames(folder, lang):
    """The line appears letter by letter, stands whole for half a second, and starts again."""
    play = Play(CHAPTER, folder, lang=lang).step(300)
    play.shell.listeners.clear()
    play.game.panels.clear()
    talk(play.game, "talker:long")
    play.freeze_heap()
    times, waited = [], cycle(range(_READING))
    with Window() as window:
        for _ in range(_WARM_UP + _FRAMES):
            turn = Button.INTERACT if is_revealed(play.game) and next(waited) == _READING - 1 else Button(0)
            times.append(milliseconds(lambda turn=turn: window.draw(play.game, play.step(1, turn).game.draw())))
        window.check(f"dialogue_{lang}")
    assert play.game.state(StoryState).current.line >= 2, "the dialogue did not go on"
    return {"median": statistics.median(times[_WARM_UP:]), "p99": statistics.quantiles(times[_WARM_UP:], n=100)[98]}


def dialogue(folder):
    """The median frame in the slower of English and Korean, against a 60 Hz frame."""
    data = {"speakers": [{"id": "keeper", "name": "Keeper"}]}
    data["dialogues"] = [{"id": "long", "lines": [{"speaker": "keeper", "text": _LINES}] * 20}]
    write_mod(folder, "talker", json.dumps(data))
    results = {lang: apart(_frames, folder, lang) for lang in _LINES}
    return max(figures["median"] for figures in results.values()), FRAME_MS, results
