"""A running game: the state, and the tick that advances it. Hooks receive it as `game`."""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel

from threehearts.entity import Entity
from threehearts.events import Event
from threehearts.extensions import Finding
from threehearts.frame import Frame
from threehearts.inputs import Button, Input
from threehearts.parts import Parts, Spoilt
from threehearts.problems import describe, suggest
from threehearts.snapshot import PLAYER_UID, Snapshot, StoredEntity
from threehearts.streams import Stream
from threehearts.waiting import can_go_on, owner_of, waiting_run

if TYPE_CHECKING:
    from threehearts.build import Build
    from threehearts.shell import Shell

T = TypeVar("T")
SettingsModel = TypeVar("SettingsModel", bound=BaseModel)


class Game:
    def __init__(self, build: Build, shell: Shell, snapshot: Snapshot) -> None:
        self._build = build
        self._guards = build.guards
        self._parts = Parts()
        self.shell = shell
        self.content = build.content
        self.hook = build.host.hook
        self._restore(snapshot, {})

    def _restore(self, snapshot: Snapshot, known: Mapping[int, Entity]) -> None:
        """Become that state. The `known` entities stay the same objects."""
        self.seed = snapshot.seed
        self.tick = snapshot.tick
        self.scene = snapshot.scene
        self.panels = list(snapshot.panels)
        self.input = self.previous_input = snapshot.input
        self.entities = {stored.uid: _revive(stored, known) for stored in snapshot.entities}
        self.shelved = {stored.uid: _revive(stored, known) for stored in snapshot.shelved}
        self.player = self.entities[PLAYER_UID]
        self.outcome: str | None = None  # How a run ended, on the tick that it did.
        self.jumped = False  # The scene that is being entered was reached by `jump`, and not by playing.
        self._next_uid = snapshot.next_uid
        self._draws = dict(snapshot.draws)
        self._parts.restore(snapshot.plugins)
        self._streams: dict[str, Stream] = {}
        self._next_scene = snapshot.going_to
        self._waiting = list(snapshot.waiting)
        self._stored = snapshot.scene, snapshot.panels

    # The loop.

    def step(self, given: Input) -> None:
        """Advance one tick."""
        self.outcome = None
        self.previous_input, self.input = self.input, given
        if self._guards.off:  # A panel that gets no ticks could never be closed.
            self.panels = [panel for panel in self.panels if not self._build.is_broken(panel)]
        if self.panels:
            self._build.panels[self.panels[-1]].tick(self)
        else:
            self._build.scenes[self.scene].tick(self)
        self.hook.on_tick(game=self)
        self._change_scene()
        self.tick += 1
        self._check_place()

    def draw(self) -> Frame:
        """Describe what the player sees now."""
        frame = Frame()
        with self._read_only():
            if self.shell.question:  # Nothing that a mod can change has any part in its picture.
                self.shell.question.draw(frame)
                return frame
            self._build.scenes[self.scene].draw(self, frame)
            self.hook.on_draw(game=self, frame=frame)
            for overlay in self._build.overlays if self.shell.overlays else ():
                if overlay.name in self.shell.overlays:
                    overlay.draw(self, frame)
            if self.panels:
                self._build.panels[self.panels[-1]].draw(self, frame)
            self.hook.on_draw_overlay(game=self, frame=frame)
        return frame

    def emit(self, event: Event) -> None:
        getattr(self.hook, event.hook)(game=self, event=event)
        for listener in self.shell.listeners:
            listener(self, event)
        self.shell.heard += 1

    def guarded(self, function: Callable[..., T], *args: Any) -> T | None:
        """Call code that may be another plugin's, such as a verb's method. A fault in it is that plugin's."""
        answer: T | None = self._guards.call(function, *args)
        return answer

    def held(self, button: Button) -> bool:
        self.shell.controls.asked |= button._value_
        return bool(self.input.buttons & button._value_)

    def pressed(self, button: Button) -> bool:
        """Whether the button went down on this tick."""
        return bool(self.input.buttons & ~self.previous_input.buttons & button._value_)

    # State.

    def state(self, model: type[T]) -> T:
        """The state of the plugin that defines `model`."""
        found: T | None = self._parts.by_model.get(model)
        if found is None or self._guards.touched is not None:
            return self._open(self._parts, model)
        return found

    def component(self, entity: Entity, model: type[T]) -> T:
        """The same for one entity."""
        found: T | None = entity._parts.by_model.get(model)
        if found is None or self._guards.touched is not None:
            return self._open(entity._parts, model)
        return found

    def has_state(self, model: type) -> bool:
        """Whether the plugin that defines `model` has kept anything yet."""
        return self._build.owner_of(model) in self._parts

    def has_component(self, entity: Entity, model: type) -> bool:
        """Whether the plugin that defines `model` keeps anything on the entity."""
        return self._build.owner_of(model) in entity._parts

    def random(self, name: str) -> random.Random:
        """The seeded stream of that name, such as "frost:loot"."""
        if self._guards.reading:
            raise RuntimeError("drawing and bots may not use the game's random streams: that would change the game")
        if name not in self._streams:
            self._streams[name] = Stream(self.seed, name, self._draws)
        return self._streams[name]

    def spawn(self, id: str, position: tuple[float, float], hp: int = 1) -> Entity:
        entity = Entity(self._next_uid, str(id), *position, hp, hp, Parts())
        self.entities[entity.uid] = entity
        self._next_uid += 1
        return entity

    def despawn(self, entity: Entity) -> None:
        if entity is self.player:
            raise ValueError("the player cannot be despawned")
        self.entities.pop(entity.uid, None)

    def shelve(self, absent: Callable[[Entity], bool]) -> None:
        """Set aside the entities for which `absent` is true. They come back at the next load, in the same scene."""
        for entity in [entity for entity in self.entities.values() if entity is not self.player and absent(entity)]:
            self.shelved[entity.uid] = self.entities.pop(entity.uid)

    def snapshot(self) -> Snapshot:
        """The whole state. Raises `Spoilt` if any of it cannot be saved."""
        try:
            self._check_place()
            return Snapshot(
                seed=self.seed,
                tick=self.tick,
                scene=self.scene,
                panels=self.panels,
                input=self.input,
                draws=self._draws,
                next_uid=self._next_uid,
                entities=[self._store(entity) for entity in self.entities.values()],
                shelved=[self._store(entity) for entity in self.shelved.values()],
                plugins=self._parts.dump(),
                going_to=self._next_scene,
                waiting=self._waiting,
            )
        except Spoilt:
            raise
        except (AttributeError, TypeError, ValueError) as error:
            raise Spoilt(f"it left a value that cannot be saved: {describe(error)}") from None

    def digest(self) -> str:
        """A hash of the whole state."""
        return self.snapshot().digest()

    def state_of(self, entity: Entity) -> dict[str, Any]:
        """A copy of one entity as plain data, with each plugin's component under that plugin's id."""
        stored = self._store(entity)
        return stored.model_dump(exclude={"parts"}) | {owner: part.fields for owner, part in stored.parts.items()}

    def findings(self, x: float, y: float) -> list[Finding]:
        """What the plugins say lies at a place in the world."""
        with self._read_only():
            return [found for found in self.hook.on_inspect(game=self, x=x, y=y) if isinstance(found, Finding)]

    # Scenes and panels.

    @property
    def scenes(self) -> list[str]:
        return list(self._build.scenes)

    def has_scene(self, scene: str) -> bool:
        return scene in self._build.scenes

    def go(self, scene: str | None = None) -> None:
        """Enter a scene, or else the home scene, at the end of this tick. Only the player comes along."""
        if scene is not None and not self.has_scene(scene):
            raise KeyError(f'no scene "{scene}". {suggest(scene, self._build.scenes)}')
        self._next_scene, self.jumped = scene or self._build.home, False

    def jump(self, scene: str) -> None:
        """Like `go`, for trying a scene out: the scene may grant what a player would have by then."""
        self.go(scene)
        self.jumped = True

    def finish(self, outcome: str) -> None:
        """End the run, as "cleared" or "defeated" for instance, and go home."""
        self.outcome = str(outcome)
        self.go()

    @property
    def is_home(self) -> bool:
        return self.scene == self._build.home

    @property
    def is_stuck(self) -> bool:
        """Whether a fault has stopped this scene."""
        return self._build.is_broken(self.scene)

    def return_home(self) -> None:
        """The way out, which works from anywhere. It gives the run up, unless a fault has stopped it."""
        if self.is_stuck and not self.is_home:
            self._waiting.append(waiting_run(self.snapshot(), by_choice=True))
        else:
            self.hook.on_abandon(game=self)
        self.panels.clear()
        self.go()

    def set_run_aside(self, kind: str, id: str) -> None:
        """In `on_load`: this scene lacks a record that it needs. The player goes home until that is back."""
        self.shell.notify(self.text("core.place_gone", place=id), warning=True)
        if not self.is_home and all(run.state.scene != self.scene for run in self._waiting):
            self._waiting.append(waiting_run(self.snapshot(), record=(kind, id)))
        self.go()

    @property
    def waiting_runs(self) -> list[str]:
        """The scenes of the runs that were set aside, and that can now go on."""
        return [run.state.scene for run in self._waiting if can_go_on(run, self._build)]

    def take_up_run(self, scene: str) -> None:
        """Go on at once with one of `waiting_runs`. Progress made since stays."""
        run = next(run for run in reversed(self._waiting) if run.state.scene == scene)
        self._waiting = [other for other in self._waiting if other is not run]
        left, player = Game(self._build, self.shell, run.state), self.player
        player.position, player.hp, player.max_hp = left.player.position, left.player.hp, left.player.max_hp
        self.scene, self.panels = scene, [panel for panel in left.panels if panel in self._build.panels]
        self.entities, self.shelved = left.entities | {PLAYER_UID: player}, dict(left.shelved)
        self.hook.on_take_up(game=self, left=left)
        self._fit()
        self.shell.notify(self.text("core.place_back"))
        self.shell.save_soon()

    @property
    def paused(self) -> bool:
        return bool(self.panels)

    def open(self, panel: str) -> None:
        if panel not in self._build.panels:
            raise KeyError(f'no panel "{panel}". {suggest(panel, self._build.panels)}')
        # One press does one thing. But a scene that opens a panel whenever it runs must not swallow Pause.
        unspent = 0 if self.panels else Button.PAUSE.value
        self.previous_input = self.input._replace(buttons=self.input.buttons & ~unspent)
        self.panels.append(panel)

    def close(self, panel: str | None = None) -> None:
        """Close that panel, or else the topmost."""
        self.panels = [other for other in self.panels if other != panel] if panel else self.panels[:-1]
        self.previous_input = self.input

    # What the load provides.

    def text(self, key: str, /, **values: object) -> str:
        """A text from `locale/` in the player's language, with each `{name}` filled in."""
        return self._build.locale.text(key, values)

    def settings(self, model: type[SettingsModel]) -> SettingsModel:
        """The player's choices for the model that a plugin gave to `add_settings`."""
        return self.shell.settings.of_plugin(self._build.owner_of(model), model)

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Remember something that follows from content and `key` alone. A reload forgets it."""
        return self._build.cached(key, compute)

    # For the core.

    def _open(self, parts: Parts, model: type[T]) -> T:
        part: T | None = parts.by_model.get(model)
        if part is None:
            part = parts.open(self._build.owner_of(model), model, keep=not self._guards.reading)
        if self._guards.touched is not None:
            self._guards.touch(part)
        return part

    @contextmanager
    def _read_only(self) -> Iterator[None]:
        """Looking at the game must not add default state to it, or drawing would change the digest."""
        before, self._guards.reading = self._guards.reading, True
        try:
            yield
        finally:
            self._guards.reading = before

    def _check_place(self) -> None:
        """What came from a save may name what this load lacks, until it has been fitted. Nothing else may."""
        if self.scene not in self._build.scenes and self.scene != self._stored[0]:
            raise Spoilt(f"it left game.scene as {self.scene!r}, which is no scene. Use game.go")
        for panel in self.panels:
            if panel not in self._build.panels and panel not in self._stored[1]:
                raise Spoilt(f"it left {panel!r}, which is no panel, in game.panels. Use game.open")
        if self.entities.get(PLAYER_UID) is not self.player:
            raise Spoilt("it took the player out of game.entities")

    def _fit(self) -> None:
        """Let stored state meet this load."""
        self.panels = [panel for panel in self.panels if panel in self._build.panels]
        self.entities = dict(sorted({**self.entities, **self.shelved}.items()))
        self.shelved.clear()
        self.shelve(lambda entity: ":" in entity.id and owner_of(entity.id) not in self._build.versions)
        self.hook.on_load(game=self)

    def _change_scene(self) -> None:
        scene, self._next_scene = self._next_scene, None
        if scene is None:
            return
        if scene != self._build.home and self._build.is_broken(scene):
            self.shell.notify(self.text("core.place_broken", place=scene), warning=True)
            self.jumped = False
            if self.has_scene(self.scene):
                return
            scene = self._build.home
        self.scene = scene
        self.entities = {PLAYER_UID: self.player}
        self.shelved.clear()
        self.panels.clear()
        self._waiting = [run for run in self._waiting if run.state.scene != scene or not can_go_on(run, self._build)]
        self._build.scenes[scene].enter(self)
        self.hook.on_enter(game=self, scene=scene)
        self.jumped = False
        self.shell.save_soon()

    def _store(self, entity: Entity) -> StoredEntity:
        fields: dict[str, Any] = {name: getattr(entity, name) for name in ("uid", "id", "x", "y", "hp", "max_hp")}
        return StoredEntity(**fields, parts=entity._parts.dump())


def _revive(stored: StoredEntity, known: Mapping[int, Entity]) -> Entity:
    entity = known.get(stored.uid) or Entity(stored.uid, stored.id, 0.0, 0.0, 1, 1, Parts())
    entity.uid, entity.id, entity.position = stored.uid, stored.id, (stored.x, stored.y)
    entity.hp, entity.max_hp = stored.hp, stored.max_hp
    entity._parts.restore(stored.parts)
    return entity
