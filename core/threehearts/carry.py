"""Brings stored state into a build: after a start, and again after each reload."""

import sys
from typing import Any

from threehearts.build import Build
from threehearts.game import Game
from threehearts.parts import Parts
from threehearts.problems import Refusal, WrongCall, describe, suggest
from threehearts.shell import Shell
from threehearts.snapshot import Snapshot


def resume(
    build: Build, shell: Shell, snapshot: Snapshot, scene: str | None = None, previous: Game | None = None
) -> Game:
    """A game that goes on from `snapshot`, or that takes its progress into `scene`."""
    if scene is not None and scene not in build.scenes:
        raise WrongCall(f'There is no scene "{scene}". {suggest(scene, build.scenes)}')
    game = Game(build, shell, snapshot)
    if previous:
        _adopt_models(previous, game)
    game.panels = [panel for panel in game.panels if panel in build.panels]
    loaded = {mod.id for mod in build.mods if mod.loaded}
    game.entities = dict(sorted({**game.entities, **game.shelved}.items()))
    game.shelved.clear()
    game.shelve(lambda entity: ":" in entity.id and entity.id.partition(":")[0] not in loaded)
    lost = bool(game.scene) and game.scene not in build.scenes
    if lost:
        shell.notify(game.text("core.place_gone", place=game.scene), warning=True)
    if scene is None and (lost or not game.scene) and not build.home:
        reasons = "".join(
            f"\n  {mod.id}: {mod.reason}" for mod in build.mods if not mod.loaded and mod.origin == "builtin"
        )
        raise Refusal(f"No loaded plugin has a scene to start in.{reasons}")
    game.hook.on_load(game=game)
    if scene is not None:
        game.jump(scene)
    elif lost or not game.scene:
        game.go()
    game._change_scene()
    return game


def _adopt_models(old: Game, new: Game) -> None:
    """Fit every part that was in use to its new class now, while the change can still be refused."""
    pairs = [(old._parts, new._parts)]
    pairs += [(entity._parts, new.entities[uid]._parts) for uid, entity in old.entities.items()]
    loaded = {mod.id for mod in new._build.mods if mod.loaded}
    for before, after in pairs:
        for owner, value in before.live.items():
            if owner in loaded:
                _adopt(after, owner, type(value))


def _adopt(parts: Parts, owner: str, old_model: type) -> None:
    model: Any = getattr(sys.modules.get(old_model.__module__), old_model.__qualname__, None)
    if model is not None:
        try:
            parts.open(owner, model, keep=True)
        except (TypeError, ValueError) as error:
            raise Refusal(f"{owner}: {describe(error).partition(': ')[2] or error}") from error
