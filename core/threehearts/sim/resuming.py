"""Brings stored state into a build: after a start, and again after each reload."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

from threehearts.problems import Refusal, WrongCall, describe, suggest
from threehearts.sim.game import Game
from threehearts.sim.renaming import renamed
from threehearts.sim.rules import Rules
from threehearts.sim.set_aside import tell_of_what_is_set_aside
from threehearts.sim.shell import Shell
from threehearts.sim.snapshot import Snapshot
from threehearts.sim.state import Parts
from threehearts.sim.undo import Undo
from threehearts.sim.waiting import Absence, can_go_on, owner_of, waiting_run


def resume(
    rules: Rules,
    shell: Shell,
    snapshot: Snapshot,
    scene: str | None = None,
    previous: Game | None = None,
    absent: Sequence[Absence] = (),
) -> Game:
    """A game that goes on from `snapshot`, or that takes its progress into `scene`."""
    if scene is not None and scene not in rules.scenes:
        raise WrongCall(f'There is no scene "{scene}". {suggest(scene, rules.scenes)}')
    snapshot = renamed(snapshot, rules)
    older = next((one.version for one in absent if one.found and one.id == owner_of(snapshot.scene)), None)
    older = None if snapshot.scene == rules.home else older
    game = Game(rules, shell, snapshot)
    if previous:
        _adopt_models(previous, game)
    undo = Undo(game, snapshot)
    undo.do(partial(arrive, game, snapshot, scene, older))
    undo.whole()
    return game


def arrive(game: Game, snapshot: Snapshot, scene: str | None = None, older: str | None = None) -> None:
    """`older` is the version that the save had of the mod whose scene it is in, if the loaded one is older."""
    rules = game._rules
    lost = bool(game.scene) and (game.scene not in rules.scenes or older is not None)
    if lost:
        game.shell.notify(game.text("core.place_gone", place=game.scene), warning=True)
        game._waiting.append(waiting_run(snapshot, version=older))
    if game._next_scene not in rules.scenes:
        game._next_scene = None
    back = [run for run in game._waiting if not run.by_choice and can_go_on(run, rules)]
    if back and scene is None and game.scene == rules.home and not game._next_scene:
        game.take_up_run(back[-1].state.scene)
    else:
        game._fit()
    tell_of_what_is_set_aside(game)
    if scene is not None:
        game.jump(scene)
    elif lost or not game.scene:
        game.go()
    if scene is not None or not snapshot.going_to or game._next_scene != snapshot.going_to:
        game._change_scene()


def _adopt_models(old: Game, new: Game) -> None:
    """Fit every part that was in use to its new class now, while the change can still be refused."""
    pairs = [(old._parts, new._parts)]
    pairs += [(entity._parts, new.entities[uid]._parts) for uid, entity in old.entities.items()]
    for before, after in pairs:
        for owner, value in before.live.items():
            if owner in new._rules.versions:
                _adopt(after, owner, type(value), new._rules)


def _adopt(parts: Parts, owner: str, old_model: type, rules: Rules) -> None:
    model: Any = getattr(sys.modules.get(old_model.__module__), old_model.__qualname__, None)
    if model is not None:
        try:
            parts.open(owner, model, rules.carrier, keep=True)
        except (TypeError, ValueError) as error:
            raise Refusal(f"{owner}: {describe(error).partition(': ')[2] or error}") from error
