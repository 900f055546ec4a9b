"""Which ending begins, and its course tick by tick: scenes, credits, the last card, home."""

from collections.abc import Iterable

from threehearts import Button, Game, ticks
from threehearts_endings import credits
from threehearts_endings.endings import Ending
from threehearts_endings.script import TurnToEnding
from threehearts_endings.state import EndingsState, Phase, Showing
from threehearts_story import DIALOGUE_PANEL, Action, actions_from, holds, talk

SCENE = "endings:ending"
"""The id of the scene in which endings play."""
FADE_TICKS = ticks(1.2)
OPENING_TICKS = ticks(2.6)  # The picture has a moment to itself on either side of its dialogue.
CLOSING_TICKS = ticks(2.2)
CARD_TICKS = ticks(14)


def current(game: Game) -> tuple[Ending, Showing] | None:
    """None also while its record is gone. It then waits for the record, as an absent mod's state does."""
    showing = game.state(EndingsState).showing
    ending = game.content.of(Ending).get(showing.ending) if showing else None
    return (ending, showing) if ending and showing else None


def notice_arrival(game: Game) -> None:
    state = game.state(EndingsState)
    state.due = False
    if game.scene == SCENE:
        return
    unfinished = current(game)
    if unfinished:
        ending, showing = unfinished
        state.due, showing.put_off = _is_its_place(game, ending) and not showing.put_off, False
    elif earned := _earned(game):
        state.due = True
        _begin(game, Showing(ending=earned.id, waiting=state.showing), earned)
    if state.due:
        game.go(SCENE)


def put_off(game: Game) -> None:
    """It goes on the next time that the player comes back to its place."""
    if game.scene == SCENE and (playing := current(game)):
        playing[1].put_off = True


def fit_to_content(game: Game) -> None:
    if game.scene == SCENE and not current(game):
        game.go()
    elif game.state(EndingsState).due:  # A save of format 1 does not hold the scene that was asked for.
        game.go(SCENE)


def enter(game: Game) -> None:
    if playing := current(game):
        ending, showing = playing
        if showing.phase not in ("credits", "card"):
            _open_scene(game, ending, showing, showing.scene)


def run_clock(game: Game) -> None:
    if game.scene == SCENE and game.panels in ([], [DIALOGUE_PANEL]) and (playing := current(game)):
        playing[1].clock += 1


def tick(game: Game) -> None:
    playing = current(game)
    if playing is None:
        game.go()
        return
    ending, showing = playing
    age = showing.clock - showing.since
    pressed = game.pressed(Button.INTERACT) or game.pressed(Button.CLICK)
    if showing.phase == "card":
        if age >= CARD_TICKS or (pressed and age >= FADE_TICKS):
            game.state(EndingsState).showing = showing.waiting
            game.finish(f"ending:{ending.outcome}")
    elif showing.phase == "credits":
        if credits.roll_on(game, ending, showing):
            _unlock(game, ending, showing)
    elif showing.scene >= len(ending.scenes):  # An edit has shortened it.
        _open_scene(game, ending, showing, showing.scene)
    elif showing.phase == "opening":
        if age >= OPENING_TICKS or (pressed and age >= FADE_TICKS):
            _set_phase(showing, "talking")
            talk(game, ending.scenes[showing.scene].dialogue, dims=False)
    elif showing.phase == "talking":  # A scene gets no ticks until its dialogue has closed.
        _set_phase(showing, "closing")
    elif age >= CLOSING_TICKS:
        other, passed = game.content.of(Ending).get(showing.turn_to or ""), [*showing.passed, ending.id]
        if other and other.id not in passed:
            passed = passed if _can_turn(game, other) else []
            _begin(game, Showing(ending=other.id, passed=passed, waiting=showing.waiting), other)
            enter(game)
        else:
            _open_scene(game, ending, showing, showing.scene + 1)


def _is_its_place(game: Game, ending: Ending) -> bool:
    return game.is_home if ending.place is None else ending.place == game.scene


def _can_turn(game: Game, ending: Ending) -> bool:
    actions = actions_from(game.content, (scene.dialogue for scene in ending.scenes))
    return any(isinstance(action, TurnToEnding) for action in actions)


def _earned(game: Game) -> Ending | None:
    """Straight after an ending comes only one that is sure to be spent by playing, so that the player is let go."""
    seen, after_another = game.state(EndingsState).seen, (game.outcome or "").startswith("ending:")
    fitting = [
        ending
        for ending in game.content.of(Ending).values()
        if _is_its_place(game, ending)
        and ending.when is not None
        and (ending.repeat or ending.id not in seen)
        and not (after_another and (ending.repeat or _can_turn(game, ending)))
        and holds(game, ending.when)
    ]
    return max(fitting, key=lambda ending: ending.priority, default=None)


def _begin(game: Game, showing: Showing, ending: Ending) -> None:
    game.state(EndingsState).showing = showing
    _run(game, ending.begins)


def _open_scene(game: Game, ending: Ending, showing: Showing, first: int) -> None:
    """The next scene whose conditions hold, or else the credits."""
    fitting = (index for index in range(first, len(ending.scenes)) if holds(game, ending.scenes[index].when))
    showing.scene = next(fitting, len(ending.scenes))
    showing.clock, showing.cues, showing.turn_to = 0, {}, None
    over = showing.scene == len(ending.scenes)
    _set_phase(showing, "credits" if over else "opening")
    if sound := ending.theme if over else ending.scenes[showing.scene].sound:
        game.shell.play(sound)


def _unlock(game: Game, ending: Ending, showing: Showing) -> None:
    seen = game.state(EndingsState).seen
    seen[ending.id] = seen.get(ending.id, 0) + 1
    _run(game, ending.unlocks)
    _set_phase(showing, "card")
    game.shell.save_soon()


def _set_phase(showing: Showing, phase: Phase) -> None:
    showing.phase, showing.since = phase, showing.clock


def _run(game: Game, actions: Iterable[Action]) -> None:
    for action in actions:
        game.guarded(action.run, game)
