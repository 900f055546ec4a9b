"""The course of a staging: its beats, and when each lets the dialogue go on."""

from threehearts import Button, Game, Point, ticks
from threehearts_story import acting
from threehearts_story.stagings import Beat, Staging, blockings, directions
from threehearts_story.state import DIALOGUE_PANEL, Performance, Phase, StoryState
from threehearts_world import tile_middle

_CUT_TICKS, _RETURN_TICKS = ticks(0.4), ticks(0.7)
_LONGEST_WALK = ticks(20)
_HURRY = 4  # How much faster a silence passes while the key is held.


def performance(game: Game) -> tuple[Performance, Staging] | None:
    playing = game.state(StoryState).performance if DIALOGUE_PANEL in game.panels else None
    staging = game.content.of(Staging).get(playing.staging) if playing else None
    return (playing, staging) if playing and staging else None


def is_staged(game: Game) -> bool:
    """Whether a staging is playing. A scene that goes on behind a dialogue then leaves the camera to it."""
    return performance(game) is not None


def cast_places(game: Game) -> dict[str, Point]:
    """Where the staging that is playing has each actor, by id. A scene may spawn those who are not there yet."""
    found = performance(game)
    return {id: Point(actor.x, actor.y) for id, actor in found[0].actors.items()} if found else {}


def staged_music(game: Game) -> dict[str, float] | None:
    """Each cue of the staging that is playing, with 1 for the one to be heard and 0 for the others.

    It is None while the scene's own music should play.
    """
    if (found := performance(game)) is None or (music := directions(game, found[1], found[0].beat).music) is None:
        return None
    return {beat.music: float(beat.music == music) for beat in found[1].beats if beat.music}


def begin(game: Game, staging: Staging) -> None:
    middle = (staging.around and acting.entity_of(game, staging.around)) or game.player
    x, y = tile_middle(*staging.at) if staging.at else middle.position
    here = game.player.x, game.player.y
    game.state(StoryState).performance = Performance(staging=staging.id, origin=(x, y), came_from=here)


def _beat(playing: Performance, staging: Staging) -> Beat | None:
    return staging.beats[playing.beat] if 0 <= playing.beat < len(staging.beats) else None


def _wants_line(playing: Performance, staging: Staging) -> bool:
    if playing.phase != "talking" or playing.beat < 0:
        return False
    beat = _beat(playing, staging)
    return not beat or beat is staging.beats[-1] or beat.lines == "rest" or playing.lines_read < beat.lines


def take_line(game: Game) -> bool:
    """Whether the next line may be shown now. If so, it counts as one of this beat's."""
    found = performance(game)
    if found and _wants_line(*found):
        found[0].lines_read += 1
        return True
    return found is None


def play_on(game: Game) -> bool:
    """One tick. Returns whether the next line is due, or the staging is over."""
    story = game.state(StoryState)
    if (found := performance(game)) is None:  # An edit has removed it, or its mod is absent.
        if story.current:
            strike(game)
        return True
    playing, staging = found
    pressed = game.pressed(Button.INTERACT | Button.CLICK)
    hurried = playing.phase == "holding" and game.held(Button.INTERACT | Button.CLICK)
    for _ in range(_HURRY if hurried else 1):
        playing.clock += 1
        playing.bars = acting.towards(playing.bars, playing.phase != "closing", 1 / acting.CLOSING_TICKS)
        playing.dark = (
            playing.clock / _CUT_TICKS if playing.phase == "cutting" else max(0, playing.dark - 1 / _RETURN_TICKS)
        )
        acting.act(game, playing, staging, directions(game, staging, playing.beat))
    if story.current:
        return False
    if playing.phase == "cutting" and playing.clock >= _CUT_TICKS:
        _start_beat(game, playing, staging, at_once=True)
    elif playing.phase == "asking" and pressed:
        _set_phase(playing, "talking")
    elif playing.phase == "holding" and _has_held(playing, beat := _beat(playing, staging)):
        _set_phase(playing, "asking" if beat and beat.prompt else "talking")
    if playing.phase == "talking":
        if playing.next_line and _wants_line(playing, staging):
            return True
        _next_beat(game, playing, staging)
    return playing.phase == "closing" and playing.clock >= acting.CLOSING_TICKS


def _set_phase(playing: Performance, phase: Phase) -> None:
    playing.phase, playing.clock = phase, 0


def _has_held(playing: Performance, beat: Beat | None) -> bool:
    if beat is None or playing.dark:
        return not playing.dark
    if beat.seconds is not None:
        return playing.clock >= ticks(beat.seconds)
    return bool(beat.lines) or playing.clock >= _LONGEST_WALK or not any(one.moving for one in playing.actors.values())


def _next_beat(game: Game, playing: Performance, staging: Staging) -> None:
    if playing.beat + 1 >= len(staging.beats):
        _set_phase(playing, "closing")
        acting.start_shot(game, playing)
    elif (cut := staging.beats[playing.beat + 1].cut) or (cut is None and playing.beat < 0):
        _set_phase(playing, "cutting")
    else:
        _start_beat(game, playing, staging)


def _start_beat(
    game: Game, playing: Performance, staging: Staging, *, at_once: bool = False, quiet: bool = False
) -> None:
    before = directions(game, staging, playing.beat).marks
    playing.beat, playing.lines_read = playing.beat + 1, 0
    _set_phase(playing, "holding")
    if (beat := _beat(playing, staging)) is None:
        return
    if beat.camera:
        acting.start_shot(game, playing)
    for id, blocking in blockings(beat).items():
        if id in playing.actors and id in before and blocking.pose != before[id].pose:
            playing.actors[id].posed = 0
    acting.act(game, playing, staging, directions(game, staging, playing.beat), at_once=at_once)
    if beat.sound and not quiet:
        game.shell.play(beat.sound)
    for action in beat.actions:
        if not (quiet and action.fleeting):
            game.guarded(action.run, game)


def skip_to_line(game: Game) -> None:
    """Play the beats at once, up to the one that calls for the next line, or else to the end."""
    if found := performance(game):
        playing, staging = found
        playing.phase, playing.dark, playing.bars = "talking", 1, 1
        while playing.beat + 1 < len(staging.beats) and not (playing.next_line and _wants_line(playing, staging)):
            _start_beat(game, playing, staging, at_once=True, quiet=True)
            playing.phase = "talking"
        acting.act(game, playing, staging, directions(game, staging, playing.beat), at_once=True)


def strike(game: Game) -> None:
    """End it, wherever it has got to, and give the scene back."""
    story, found = game.state(StoryState), performance(game)
    if playing := story.performance:
        if DIALOGUE_PANEL not in game.panels:  # The scene has changed, and the player has a place in the new one.
            playing.actors = {}
        acting.release(game, playing, anchored=bool(found and found[1].at))
        story.performance = None


def put_off(game: Game) -> None:
    """Keep it for the player's return. At home that would be at once, and the way out would be none."""
    story = game.state(StoryState)
    if (found := performance(game)) and not game.is_home and found[0].phase != "closing":
        story.put_off[game.scene] = found[0].model_copy(update={"left_at": story.current}, deep=True)
    strike(game)


def take_up(game: Game, left: Performance) -> None:
    game.state(StoryState).performance = left
    left.came_from, left.dark = (game.player.x, game.player.y), 1
    if found := performance(game):
        acting.act(game, *found, directions(game, found[1], left.beat), at_once=True)
