"""Once a night, those who keep the books come over and read out the garden's totals."""

import math

from threehearts import Game, fill_in
from threehearts_edengo.kinds.regions import here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.bonds import gathered_light
from threehearts_edengo.rules.daylight import is_night, night_number
from threehearts_edengo.rules.feedback import murmur
from threehearts_edengo.rules.waking import body_of
from threehearts_edengo.state import garden
from threehearts_story import Dialogue, next_topic

_EARSHOT = 130


def with_totals(game: Game, text: str) -> str:
    """They are counted as they are shown, so that they always agree with the corner of the screen."""
    state = garden(game)
    totals = {
        "light": gathered_light(game),
        "soil": int(state.soil),
        "mam": state.mam,
        "lions": len(state.lions),
        "companions": len(state.companions),
    }
    return fill_in(text, **totals)


def _speakers(game: Game, dialogue: str) -> list[str]:
    return list(dict.fromkeys(line.speaker or "" for line in game.content.of(Dialogue)[dialogue].lines))


def _due(game: Game) -> str | None:
    state = garden(game)
    # Where the hour stands still, no day ends.
    if here(game).hour is not None or not is_night(game) or state.reckoned_night == night_number(game):
        return None
    topics = tuning(game).reckonings
    return next_topic(game, (one for one in topics if state.companions.keys() >= {*_speakers(game, one.dialogue)}))


def hold_when_due(game: Game) -> None:
    state = garden(game)
    if any(bubble.dialogue == topic.dialogue for bubble in state.bubbles for topic in tuning(game).reckonings):
        return
    dialogue = _due(game)
    state.reckoners = _speakers(game, dialogue) if dialogue else []
    bodies = (body_of(game, id) for id in state.reckoners)
    have_come = all(body and math.dist(body.position, game.player.position) < _EARSHOT for body in bodies)
    if dialogue and have_come and not state.bubbles and not state.chore:
        state.reckoned_night = night_number(game)
        murmur(game, dialogue, idle=True)
