"""The commands that work the tools themselves. None of them is recorded."""

from __future__ import annotations

from typing import Literal, Protocol

from threehearts import TICKS_PER_SECOND, Command, Finding, Game, Profiles, Refusal, Session, ticks
from threehearts_devtools.console_view import ConsoleView
from threehearts_devtools.inspector import Inspector
from threehearts_devtools.overlays import Drawing
from threehearts_devtools.picking import Subject, kind_of
from threehearts_devtools.time_controls import SPEEDS, Transport

_MOST_STEPS = 60 * TICKS_PER_SECOND
_LONGEST = 3600  # seconds; the timeline holds far less


class Bench(Protocol):
    console: ConsoleView
    drawing: Drawing
    inspector: Inspector

    def switch_overlay(self, name: str, on: bool | None = None) -> None: ...

    def switch_list(self, name: Literal["hooks", "rules"]) -> bool: ...


def own_commands(session: Session, transport: Transport, bench: Bench) -> list[Command]:
    timeline = transport.timeline

    def help(game: Game, command: str = "") -> str:
        commands = bench.console.commands
        if command:
            return "\n".join(f"{one.usage}  ·  {game.text(one.help)}" for one in commands if one.name == command)
        return "   ".join(dict.fromkeys(one.name for one in commands)) + "\n" + game.text("devtools.help_more")

    def clear(game: Game) -> None:
        bench.console.output.clear()

    def overlay(game: Game, name: str, on: bool | None = None) -> str:
        bench.switch_overlay(name, on)
        return f"{name}: {'on' if name in bench.drawing.switched_on else 'off'}"

    def hooks(game: Game) -> None:
        bench.console.is_open = not bench.switch_list("hooks")

    def rules(game: Game) -> None:
        bench.console.is_open = not bench.switch_list("rules")

    def inspectable(game: Game) -> list[str]:
        plugins = [mod.id for mod in game.shell.load.mods if mod.loaded and mod.has_code]
        records = [id for records in game.content.values() for id in records]
        return list(dict.fromkeys(["player", *(f"#{uid}" for uid in game.entities), *plugins, *records]))

    def inspect(game: Game, thing: str) -> None:
        uid = next((one.uid for one in game.entities.values() if thing in (one.id, f"#{one.uid}")), None)
        kind = kind_of(game, thing)
        subject = Subject(uid) if uid else Subject(finding=Finding(kind, thing)) if kind else Subject(plugin=thing)
        bench.inspector.show(subject)
        bench.console.is_open = False

    def pause(game: Game) -> None:
        transport.paused = not transport.paused

    def step(game: Game, ticks: int = 1) -> None:
        if abs(ticks) > _MOST_STEPS:
            raise Refusal(f"A step is at most {_MOST_STEPS} ticks.")
        transport.move(ticks)

    def speed(game: Game, factor: float = 1.0) -> None:
        if not SPEEDS[0] <= factor <= SPEEDS[-1]:
            raise Refusal(f"The speed is from {SPEEDS[0]:g} to {SPEEDS[-1]:g}.")
        transport.speed = factor

    def length_of(seconds: float) -> int:
        if session.shell.find(Profiles) or timeline.now == timeline.start:
            raise Refusal("There is nothing to go back to yet.")
        if not 0 < seconds <= _LONGEST:
            raise Refusal("Give a number of seconds from 0.02 to 30.")
        return max(1, round(ticks(seconds)))

    def rewind(game: Game, seconds: float = 5.0) -> None:
        transport.move(-length_of(seconds))

    def loop(game: Game, seconds: float = 5.0) -> None:
        if timeline.loop:
            transport.stop_loop()
        else:
            transport.loop(timeline.now - length_of(seconds), timeline.now)
            bench.console.is_open = False

    choices = {
        "help": {"command": lambda game: [one.name for one in bench.console.commands]},
        "overlay": {"name": lambda game: [one.name for one in session.build.overlays]},
        "inspect": {"thing": inspectable},
    }
    return [
        Command(run.__name__, run, f"devtools.help.{run.__name__}", choices.get(run.__name__, {}))
        for run in (help, clear, overlay, hooks, rules, inspect, pause, step, speed, rewind, loop)
    ]
