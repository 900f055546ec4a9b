"""A running game: the state, and the tick that advances it. Hooks receive it as `game`."""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel

from threehearts.problems import describe, suggest
from threehearts.sim.controls import Control
from threehearts.sim.entity import Entity
from threehearts.sim.events import Event
from threehearts.sim.frame import Frame
from threehearts.sim.inputs import Button, Input
from threehearts.sim.rules import Rules
from threehearts.sim.shell import Shell, Wish
from threehearts.sim.snapshot import Snapshot, StoredEntity, StoredPlayer, WaitingRun
from threehearts.sim.state import Parts, Spoilt
from threehearts.sim.streams import Stream
from threehearts.sim.waiting import can_go_on, owner_of, waiting_run

T = TypeVar("T")
SettingsModel = TypeVar("SettingsModel", bound=BaseModel)
_IDLE = Input()
_UNKNOWN: Any = object()
_CACHE_SIZE = 256  # Some entries, such as a map laid out for one run, are large and never asked for again.


@dataclass(slots=True)
class _Seat:
    player: Entity
    now: Input
    before: Input


class Game:
    """The whole state of one game, and all that a plugin may do with it."""

    seed: int
    """What all its chance comes from."""
    tick: int
    """How many ticks have been played, 60 a second."""
    scene: str
    """The id of the current scene."""
    panels: list[str]
    """The ids of the open panels, the topmost last."""
    entities: dict[int, Entity]
    """Everything in the scene by its `uid`, the players included."""
    player: Entity
    """The first player, who is the only one unless several play together."""
    outcome: str | None
    """How a run ended, on the tick that it did."""
    jumped: bool
    """The scene that is being entered was reached by `jump`, and not by playing."""
    _next_scene: str | None
    _shelved: dict[int, Entity]
    _waiting: list[WaitingRun]

    def __init__(self, rules: Rules, shell: Shell, snapshot: Snapshot) -> None:
        self._rules, self._guards, self._parts = rules, rules.guards, Parts()
        self.shell = shell
        """Messages, sounds, settings and wishes, none of which is state."""
        self.content = rules.content
        """Every record, after all mods."""
        self.hook = rules.hook
        """Calls a hook of any plugin, with its arguments by name: `game.hook.on_catch(game=game)`."""
        self.about = rules.about
        """The game's `[game]` table, with its title and the size of its view."""
        self._restore(snapshot, {})

    # The loop. A session calls these.

    def step(self, *inputs: Input) -> None:
        """Advance one tick, with an input for each player. One who has none stands still."""
        rules = self._rules
        self.outcome, applies = None, rules.bits.in_scene(self.scene)
        for at, seat in enumerate(self._seats):
            given = inputs[at] if at < len(inputs) else _IDLE
            seat.before = seat.now
            seat.now = given._replace(buttons=given.buttons & applies) if given.buttons & ~applies else given
        if self._guards.off:  # A panel that gets no ticks could never be closed.
            self.panels = [panel for panel in self.panels if not rules.is_broken(panel)]
        if self.panels:
            rules.panels[self.panels[-1]].tick(self)
        else:
            rules.scenes[self.scene].tick(self)
        self.hook.on_tick(game=self)
        self._change_scene()
        self.tick += 1
        self._check_place()

    def draw(self) -> Frame:
        """Describe what the player sees now."""
        frame = Frame(self.about.view)
        with self.reading():
            if self.shell.question:  # Nothing that a mod can change has any part in its picture.
                self.shell.question.draw(frame)
                return frame
            if self._rules.title not in self.panels:
                self._rules.scenes[self.scene].draw(self, frame)
            self.hook.on_draw(game=self, frame=frame)
            if self.panels:
                self._rules.panels[self.panels[-1]].draw(self, frame)
            self.hook.on_draw_overlay(game=self, frame=frame)
        return frame

    # Calling other plugins.

    def emit(self, event: Event) -> None:
        """Call the event's hook in every plugin."""
        getattr(self.hook, event.hook)(game=self, event=event)
        for listener in self.shell.listeners:
            listener.hear(self.tick, event)
        self.shell._heard += 1

    def guarded(self, function: Callable[..., T], *args: Any) -> T | None:
        """Call code that may be another plugin's, such as a word's method. A fault in it is that plugin's."""
        answer: T | None = self._guards.call(function, *args)
        return answer

    @contextmanager
    def reading(self) -> Iterator[None]:
        """For code that only looks at the game. Asking for state then adds none, and chance is refused."""
        before, self._guards.reading = self._guards.reading, True
        try:
            yield
        finally:
            self._guards.reading = before

    # Players and their input.

    @property
    def players(self) -> list[Entity]:
        """Every player's entity, in the order of their inputs."""
        return [seat.player for seat in self._seats]

    def add_player(self, position: tuple[float, float], hp: int = 1) -> Entity:
        """Seat one more player, who takes the next input of each tick."""
        self._seats.append(_Seat(self.spawn("player", position, hp), _IDLE, _IDLE))
        return self._seats[-1].player

    def remove_player(self, player: Entity) -> None:
        """Take any but the first player out of the game."""
        if player is self.player:
            raise ValueError("the first player cannot be removed")
        self._seats.remove(self._seat(player))
        self.despawn(player)

    @property
    def input(self) -> Input:
        """The first player's input in this tick."""
        return self._seats[0].now

    @property
    def previous_input(self) -> Input:
        """The first player's input in the tick before."""
        return self._seats[0].before

    def input_of(self, player: Entity) -> Input:
        """One player's input in this tick."""
        return self._seat(player).now

    def held(self, button: Button | str, player: Entity | None = None) -> bool:
        """Whether a control is down, for that player or else the first. It takes a `Button` or a control's id."""
        bits = self._rules.bits[button]
        self.shell.devices.asked |= bits
        return (self._seat(player) if player else self._seats[0]).now.buttons & bits != 0

    def pressed(self, button: Button | str, player: Entity | None = None) -> bool:
        """Whether a control went down on this tick."""
        seat = self._seat(player) if player else self._seats[0]
        return self._rules.bits[button] & seat.now.buttons & ~seat.before.buttons != 0

    @property
    def controls(self) -> Mapping[str, Control]:
        """Every control's record, by the name of its button."""
        return self.cached(Control, lambda: {one.bit.name: one for one in self.content.of(Control).values()})

    def controls_meet(self, one: Control, other: Control) -> bool:
        """Whether some scene answers to both controls, so that one key for both would be a clash."""
        return self._rules.bits.meet(one, other)

    def button(self, control: str) -> Button:
        """The bit of the control with that id, for a bot's `Input`."""
        return Button(self._rules.bits[control])

    def spend_input(self) -> None:
        """Let nothing else see this tick's presses, so that one press does one thing."""
        for seat in self._seats:
            seat.before = seat.now

    # State.

    def state(self, model: type[T]) -> T:
        """The state of the plugin that defines `model`. It is saved, and carried over a reload."""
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
        return self._rules.owner_of(model) in self._parts

    def has_component(self, entity: Entity, model: type) -> bool:
        """Whether the plugin that defines `model` keeps anything on the entity."""
        return self._rules.owner_of(model) in entity._parts

    def random(self, name: str) -> random.Random:
        """The seeded stream of that name, such as "frost:loot". Drawing from one never shifts another."""
        if self._guards.reading:
            raise RuntimeError("drawing and bots may not use the game's random streams: that would change the game")
        if name not in self._streams:
            prefix = max(filter(name.startswith, self._seeds), key=len, default=None)
            self._streams[name] = Stream(self.seed if prefix is None else self._seeds[prefix], name, self._draws)
        return self._streams[name]

    def reseed(self, prefix: str, seed: int) -> None:
        """Start every stream whose name begins with `prefix` afresh, from `seed` in place of the game's own.

        Two profiles then draw alike, as in a daily run. Ask `random` for a stream again afterwards.
        """
        if self._guards.reading:
            raise RuntimeError("drawing and bots may not reseed the game's random streams: that would change the game")
        self._seeds[str(prefix)] = int(seed)
        for name in [name for name in {*self._draws, *self._streams} if name.startswith(prefix)]:
            self._draws.pop(name, None)
            self._streams.pop(name, None)

    def spawn(self, id: str, position: tuple[float, float], hp: int = 1) -> Entity:
        """Add an entity to the scene."""
        entity = Entity(self._next_uid, str(id), *position, hp, hp, Parts())
        self.entities[entity.uid] = entity
        self._next_uid += 1
        return entity

    def despawn(self, entity: Entity) -> None:
        """Take an entity out of the scene."""
        if any(entity is seat.player for seat in self._seats):
            raise ValueError("the player cannot be despawned")
        self.entities.pop(entity.uid, None)

    def shelve(self, absent: Callable[[Entity], bool]) -> None:
        """Set aside the entities for which `absent` is true. They come back at the next load, in the same scene."""
        players = self.players
        for entity in [entity for entity in self.entities.values() if entity not in players and absent(entity)]:
            self._shelved[entity.uid] = self.entities.pop(entity.uid)

    def snapshot(self) -> Snapshot:
        """The whole state as plain data. Raises `ValueError` if any of it cannot be saved."""
        try:
            self._check_place()
            return Snapshot(
                seed=self.seed,
                tick=self.tick,
                scene=self.scene,
                panels=self.panels,
                players=[StoredPlayer.of(seat.player.uid, seat.now) for seat in self._seats],
                draws=self._draws,
                seeds=self._seeds,
                next_uid=self._next_uid,
                entities=[_store(entity) for entity in self.entities.values()],
                shelved=[_store(entity) for entity in self._shelved.values()],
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
        stored = _store(entity)
        return stored.model_dump(exclude={"parts"}) | {owner: part.fields for owner, part in stored.parts.items()}

    # Scenes.

    @property
    def scenes(self) -> list[str]:
        """The id of every scene."""
        return list(self._rules.scenes)

    def has_scene(self, scene: str) -> bool:
        """Whether a scene of that id is loaded."""
        return scene in self._rules.scenes

    @property
    def is_home(self) -> bool:
        """Whether the current scene is the home scene."""
        return self.scene == self._rules.home

    @property
    def is_stuck(self) -> bool:
        """Whether a fault has stopped the current scene."""
        return self._rules.is_broken(self.scene)

    def go(self, scene: str | None = None) -> None:
        """Enter a scene, or else the home scene, at the end of this tick. Only the players come along."""
        if scene is not None and not self.has_scene(scene):
            raise KeyError(f'no scene "{scene}". {suggest(scene, self._rules.scenes)}')
        self._next_scene, self.jumped = scene or self._rules.home, False

    def jump(self, scene: str) -> None:
        """Like `go`, for trying a scene out: the scene may grant what a player would have by then."""
        self.go(scene)
        self.jumped = True

    def finish(self, outcome: str) -> None:
        """End the run, as "cleared" or "defeated" for instance, and go home."""
        self.outcome = str(outcome)
        self.go()

    def return_home(self) -> None:
        """The way out, which works from anywhere. It gives the run up, unless a fault has stopped it."""
        if self.is_stuck and not self.is_home:
            self._waiting.append(waiting_run(self.snapshot(), by_choice=True))
        else:
            self.hook.on_abandon(game=self)
        self.panels.clear()
        self._fled = self.scene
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
        return [run.state.scene for run in self._waiting if can_go_on(run, self._rules)]

    def take_up_run(self, scene: str) -> None:
        """Go on at once with one of `waiting_runs`. Progress made since stays."""
        run = next(run for run in reversed(self._waiting) if run.state.scene == scene)
        self._waiting = [other for other in self._waiting if other is not run]
        left = Game(self._rules, self.shell, run.state)
        for player in self.players:
            player.position, player.hp, player.max_hp = left.player.position, left.player.hp, left.player.max_hp
        self.scene, self.panels = scene, [panel for panel in left.panels if panel in self._rules.panels]
        others = {uid: entity for uid, entity in left.entities.items() if entity not in left.players}
        self.entities, self._shelved = others | {one.uid: one for one in self.players}, dict(left._shelved)
        self.hook.on_take_up(game=self, left=left)
        self._fit()
        self.shell.notify(self.text("core.place_back"))
        self.shell.save_soon()

    # Panels.

    @property
    def paused(self) -> bool:
        """Whether a panel is open, so that the scene waits."""
        return bool(self.panels)

    def has_panel(self, panel: str) -> bool:
        """Whether a panel of that id is loaded."""
        return panel in self._rules.panels

    def open(self, panel: str) -> None:
        """Open a panel over any others. The press that opened it does nothing more."""
        if panel not in self._rules.panels:
            raise KeyError(f'no panel "{panel}". {suggest(panel, self._rules.panels)}')
        self.spend_input()
        for seat in () if self.panels else self._seats:  # A scene that always opens a panel must not swallow Pause.
            seat.before = seat.now._replace(buttons=seat.now.buttons & ~Button.PAUSE)
        self.panels.append(panel)

    def close(self, panel: str | None = None) -> None:
        """Close that panel, or else the topmost."""
        self.panels = [other for other in self.panels if other != panel] if panel else self.panels[:-1]
        self.spend_input()

    # What the load provides.

    def text(self, key: str, /, **values: object) -> str:
        """A text from `locale/` in the player's language, with each `{name}` filled in and its plural form chosen."""
        return self._rules.locale.text(key, values)

    def settings(self, model: type[SettingsModel]) -> SettingsModel:
        """The player's choices for the model that a plugin gave to `add_settings`."""
        return self.shell.settings.of_plugin(self._rules.owner_of(model), model)

    def setting(self, id: str) -> Any:
        """The value of a setting such as "frost:hard": a record of `settings`, or a field of a plugin's model."""
        id = id if id in self._rules.settings else self.content.present_id("settings", id)
        return self.shell.settings._value(id, self._rules.setting(id))

    def change_setting(self, id: str, value: object) -> None:
        """Change a setting as the player would. Patches follow after this tick. A wrong value raises `ValueError`."""
        self.shell.settings._choose(id, self._rules.setting(id), value)
        self.shell.wish(Wish.STORE_SETTINGS)

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Remember something that follows from content and `key` alone. A reload forgets it."""
        cache = self._rules.cache
        found: T = cache.get(key, _UNKNOWN)
        if found is _UNKNOWN:
            if len(cache) >= _CACHE_SIZE:
                del cache[next(iter(cache))]
            found = cache[key] = compute()
        return found

    # For the core.

    def _seat(self, player: Entity) -> _Seat:
        for seat in self._seats:
            if seat.player is player:
                return seat
        raise ValueError(f"{player!r} is not one of game.players")

    def _open(self, parts: Parts, model: type[T]) -> T:
        part: T | None = parts.by_model.get(model)
        if part is None:
            part = parts.open(self._rules.owner_of(model), model, self._rules.carrier, keep=not self._guards.reading)
        if self._guards.touched is not None:
            self._guards.touch(part)
        return part

    def _restore(self, snapshot: Snapshot, known: Mapping[int, Entity]) -> None:
        """Become that state. The `known` entities stay the same objects."""
        self.seed, self.tick, self.scene = snapshot.seed, snapshot.tick, snapshot.scene
        self.panels = list(snapshot.panels)
        self.entities = {stored.uid: _revive(stored, known) for stored in snapshot.entities}
        self._shelved = {stored.uid: _revive(stored, known) for stored in snapshot.shelved}
        self._seats = [_Seat(self.entities[one.uid], one.input(), one.input()) for one in snapshot.players]
        self.player = self._seats[0].player
        self.outcome, self.jumped = None, False
        self._fled = ""  # The scene that the way out is leaving, in this tick.
        self._next_uid, self._draws, self._seeds = snapshot.next_uid, dict(snapshot.draws), dict(snapshot.seeds)
        self._parts.restore(snapshot.plugins)
        self._streams: dict[str, Stream] = {}
        self._next_scene, self._waiting = snapshot.going_to, list(snapshot.waiting)
        self._stored = snapshot.scene, snapshot.panels

    def _check_place(self) -> None:
        """What came from a save may name what this load lacks, until it has been fitted. Nothing else may."""
        if self.scene not in self._rules.scenes and self.scene != self._stored[0]:
            raise Spoilt(f"it left game.scene as {self.scene!r}, which is no scene. Use game.go")
        for panel in self.panels:
            if panel not in self._rules.panels and panel not in self._stored[1]:
                raise Spoilt(f"it left {panel!r}, which is no panel, in game.panels. Use game.open")
        for seat in self._seats:
            if self.entities.get(seat.player.uid) is not seat.player or self.player is not self._seats[0].player:
                raise Spoilt("it took a player out of the game")

    def _fit(self) -> None:
        """Let stored state meet this load."""
        self.panels = [panel for panel in self.panels if panel in self._rules.panels]
        self.entities = dict(sorted({**self.entities, **self._shelved}.items()))
        self._shelved.clear()
        self.shelve(lambda entity: ":" in entity.id and owner_of(entity.id) not in self._rules.versions)
        self.hook.on_load(game=self)

    def _change_scene(self) -> None:
        scene, self._next_scene, rules = self._next_scene, None, self._rules
        if scene is None:
            return
        if scene != rules.home and rules.is_broken(scene):
            self.shell.notify(self.text("core.place_broken", place=scene), warning=True)
            self.jumped = False
            if self.has_scene(self.scene):
                return
            scene = rules.home
        waits = any(run.state.scene == scene and not run.by_choice and can_go_on(run, rules) for run in self._waiting)
        if waits and not self.jumped:
            self.take_up_run(scene)
            return
        self.scene = scene
        self.entities = {player.uid: player for player in self.players}
        self._shelved.clear()
        self.panels.clear()
        self._waiting = [run for run in self._waiting if run.state.scene != scene or not can_go_on(run, rules)]
        rules.scenes[scene].enter(self)
        self.hook.on_enter(game=self, scene=scene)
        if self._next_scene == self._fled:  # Or the way out would be none.
            self._next_scene = None
        self.jumped, self._fled = False, ""
        self.shell.save_soon()


def _store(entity: Entity) -> StoredEntity:
    fields: dict[str, Any] = {name: getattr(entity, name) for name in ("uid", "id", "x", "y", "hp", "max_hp")}
    return StoredEntity(**fields, parts=entity._parts.dump())


def _revive(stored: StoredEntity, known: Mapping[int, Entity]) -> Entity:
    entity = known.get(stored.uid) or Entity(stored.uid, stored.id, 0.0, 0.0, 1, 1, Parts())
    entity.uid, entity.id, entity.position = stored.uid, stored.id, (stored.x, stored.y)
    entity.hp, entity.max_hp = stored.hp, stored.max_hp
    entity._parts.restore(stored.parts)
    return entity
