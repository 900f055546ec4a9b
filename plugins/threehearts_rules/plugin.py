from collections.abc import Collection, Iterable, Iterator, Mapping

from threehearts import Command, Content, DamageEvent, Game, Handler, Kind, Problem, Verb, hookimpl
from threehearts_rules import conditions, console_commands, damage_actions, events, flow_actions, peace, show_actions
from threehearts_rules.checks import Checker
from threehearts_rules.engine import Engine
from threehearts_rules.kinds import Readout, Rule
from threehearts_rules.outlines import Spec
from threehearts_rules.paths import Paths
from threehearts_rules.readouts_view import draw_readouts
from threehearts_rules.state import RulesState
from threehearts_rules.teleport import Teleport


@hookimpl
def add_hooks() -> list[object]:
    return [events]


@hookimpl
def add_kinds() -> list[Kind]:
    return [Kind("rules", Rule), Kind("readouts", Readout)]


@hookimpl
def add_verbs() -> Iterable[type[Verb]]:
    return (*conditions.VERBS, *damage_actions.VERBS, *show_actions.VERBS, *flow_actions.VERBS, Teleport)


@hookimpl
def add_commands() -> Iterable[Command]:
    return console_commands.COMMANDS


@hookimpl
def add_handlers(content: Content, scenes: Collection[str], hooks: Mapping[str, Spec]) -> Iterator[Handler | Problem]:
    paths, rules, readouts = Paths(content), content.of(Rule).values(), content.of(Readout).values()
    checker = Checker(content, scenes, hooks, paths)
    problems = [problem for record in (*rules, *readouts) for problem in checker.problems(record)]
    yield from dict.fromkeys(problems)
    if all(problem.severity == "warning" for problem in problems):
        yield from Engine(rules, readouts, paths).handlers(hooks)
        yield from [Handler("on_draw", draw_readouts)] if readouts else ()


@hookimpl(tryfirst=True)
def on_enter(game: Game) -> None:
    if game.has_state(RulesState):
        game.state(RulesState).start_scene()


@hookimpl(tryfirst=True)
def on_damage(game: Game, event: DamageEvent) -> None:
    peace.turn_blow_aside(game, event)
