"""The waking with which a new profile begins. Only the title screen's Begin starts it."""

from threehearts import Button, Game, ticks
from threehearts_hub.kinds.doors import Door
from threehearts_hub.kinds.tuning import Beat, tuning
from threehearts_hub.state import HubState
from threehearts_world import WorldState

DEAF_TICKS = 20  # A double click on Begin must not skip it.
_CHOOSING = Button.INTERACT | Button.CLICK  # One may still be down from the pause menu, so only a new press counts.
_NO_SKIP = _CHOOSING | Button.PAUSE | Button.BACK | Button.SUSPEND


def beat_at(game: Game, age: int) -> tuple[int, Beat, int] | None:
    """The beat that is on after so many ticks, with its number and its own age."""
    for index, beat in enumerate(tuning(game).waking):
        if age < (lasts := round(ticks(beat.seconds))):
            return index, beat, age
        age -= lasts
    return None


def door_turns(game: Game, beat: Beat) -> list[tuple[Door, int]]:
    """The open doors from left to right, each with the tick of the beat at which it lights up."""
    doors = [door for door in game.content.of(Door).values() if beat.shows_doors and game.has_scene(door.scene)]
    doors.sort(key=lambda door: door.position)
    return [(door, int(ticks(beat.seconds) * turn / len(doors))) for turn, door in enumerate(doors)]


def tick_waking(game: Game) -> bool:
    """Returns whether it has taken this tick."""
    hub = game.state(HubState)
    if hub.waking is not None:
        hub.waking += 1
    elif game.held(Button.BEGIN) and hub.visits == 1:
        hub.waking = 0
    else:
        return False
    now = beat_at(game, hub.waking)
    given = game.input
    stirred = given.move_x or given.move_y or given.buttons & ~_NO_SKIP or game.pressed(_CHOOSING)
    if now is None or (stirred and hub.waking >= DEAF_TICKS):
        hub.waking, hub.woke_at = None, game.state(WorldState).clock
        return True
    _, beat, age = now
    if beat.sound and age in ([turn for _, turn in door_turns(game, beat)] if beat.shows_doors else [0]):
        game.shell.play(beat.sound)
    return True
