"""A running game: the state, and the tick that advances it. Hooks receive it as `game`."""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel

from threehearts.entity import Entity
from threehearts.events import Event
from threehearts.extensions import Finding
from threehearts.frame import Frame
from threehearts.host import MOD_ERRORS
from threehearts.inputs import Button, Input
from threehearts.parts import Parts
from threehearts.problems import suggest
from threehearts.snapshot import PLAYER_UID, Snapshot, StoredEntity
from threehearts.streams import Stream

if TYPE_CHECKING:
    from threehearts.build import Build
    from threehearts.shell import Shell

T = TypeVar("T")
SettingsModel = TypeVar("SettingsModel", bound=BaseModel)


class Game:
    def __init__(self, build: Build, shell: Shell, snapshot: Snapshot) -> None:
        self._build = build
        self.shell = shell
        self.content = build.content
        self.hook = build.host.hook
        self.seed = snapshot.seed
        self.tick = snapshot.tick
        self.scene = snapshot.scene
        self.panels = list(snapshot.panels)
        self.input = self.previous_input = snapshot.input
        self.entities = {stored.uid: _revive(stored) for stored in snapshot.entities}
        self.shelved = {stored.uid: _revive(stored) for stored in snapshot.shelved}
        self.player = self.entities[PLAYER_UID]
        self.outcome: str | None = None  # How a run ended, on the tick that it did.
        self.jumped = False  # The scene that is being entered was reached by `jump`, and not by playing.
        self._next_uid = snapshot.next_uid
        self._draws = dict(snapshot.draws)
        self._parts = Parts(snapshot.plugins)
        self._streams: dict[str, Stream] = {}
        self._next_scene: str | None = None
        self._reading = False

    # The loop.

    def step(self, given: Input) -> None:
        """Advance one tick."""
        self.outcome = None
        self.previous_input, self.input = self.input, given
        if self.panels:
            self._build.panels[self.panels[-1]].tick(self)
        else:
            self._build.scenes[self.scene].tick(self)
        self.hook.on_tick(game=self)
        self._change_scene()
        self.tick += 1

    def draw(self) -> Frame:
        """Describe what the player sees now."""
        frame = Frame()
        with self._read_only():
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

    def guarded(self, function: Callable[..., T], *args: Any) -> T | None:
        """Call code that may be another plugin's, such as a verb's method. If it raises, that plugin is reported."""
        try:
            return function(*args)
        except MOD_ERRORS as error:
            defined = type(function.__self__) if hasattr(function, "__self__") else getattr(function, "func", function)
            self._build.host.report(self._build.owner_of(defined), getattr(function, "__qualname__", "callback"), error)
            return None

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
        return self._open(self._parts, model) if found is None else found

    def component(self, entity: Entity, model: type[T]) -> T:
        """The same for one entity."""
        found: T | None = entity._parts.by_model.get(model)
        return self._open(entity._parts, model) if found is None else found

    def has_component(self, entity: Entity, model: type) -> bool:
        """Whether the plugin that defines `model` keeps anything on the entity."""
        owner = self._build.owner_of(model)
        return owner in entity._parts.live or owner in entity._parts.stored

    def random(self, name: str) -> random.Random:
        """The seeded stream of that name, such as "frost:loot"."""
        if self._reading:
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
        return Snapshot.model_construct(
            seed=self.seed,
            tick=self.tick,
            scene=self.scene,
            panels=list(self.panels),
            input=self.input,
            draws=dict(self._draws),
            next_uid=self._next_uid,
            entities=[self._store(entity) for entity in self.entities.values()],
            shelved=[self._store(entity) for entity in self.shelved.values()],
            plugins=self._parts.dump(self._build.host.report),
        )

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
        self.outcome = outcome
        self.go()

    @property
    def paused(self) -> bool:
        return bool(self.panels)

    def open(self, panel: str) -> None:
        if panel not in self._build.panels:
            raise KeyError(f'no panel "{panel}". {suggest(panel, self._build.panels)}')
        self.panels.append(panel)
        self.previous_input = self.input  # One press does one thing.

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
        return parts.open(self._build.owner_of(model), model, keep=not self._reading)

    @contextmanager
    def _read_only(self) -> Iterator[None]:
        """Looking at the game must not add default state to it, or drawing would change the digest."""
        before, self._reading = self._reading, True
        try:
            yield
        finally:
            self._reading = before

    def _change_scene(self) -> None:
        if self._next_scene is None:
            return
        self.scene, self._next_scene = self._next_scene, None
        self.entities = {PLAYER_UID: self.player}
        self.shelved.clear()
        self.panels.clear()
        self._build.scenes[self.scene].enter(self)
        self.hook.on_enter(game=self, scene=self.scene)
        self.jumped = False
        self.shell.save_soon()

    def _store(self, entity: Entity) -> StoredEntity:
        fields: dict[str, Any] = {name: getattr(entity, name) for name in ("uid", "id", "hp", "max_hp")}
        parts = entity._parts.dump(self._build.host.report)
        return StoredEntity.model_construct(**fields, x=float(entity.x), y=float(entity.y), parts=parts)


def _revive(stored: StoredEntity) -> Entity:
    return Entity(stored.uid, stored.id, stored.x, stored.y, stored.hp, stored.max_hp, Parts(stored.parts))
