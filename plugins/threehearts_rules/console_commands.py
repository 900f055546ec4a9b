"""Console commands for counters, and for trying a rule again."""

from threehearts import Command, Game, Refusal
from threehearts_rules.flow_actions import ChangeCounter
from threehearts_rules.kinds import Rule
from threehearts_rules.numbers import number
from threehearts_rules.state import RulesState


def _known_counters(game: Game) -> list[str]:
    named = (word.name for rule in game.content.of(Rule).values() for _, word in rule.parts(ChangeCounter))
    return sorted({*named, *game.state(RulesState).counters})


def _counters(game: Game) -> str:
    counters = game.state(RulesState).counters
    listed = ", ".join(f"{name}: {counters.get(name, 0):g}" for name in _known_counters(game))
    return listed or game.text("rules.console.no_counters")


def _counter(game: Game, name: str, value: float) -> str:
    if number(game, value) != value:
        raise Refusal("That is too large for a counter.")
    game.state(RulesState).counters[name] = value
    return f"{name}: {value:g}"


def _rearm(game: Game, rule: str) -> str:
    state = game.state(RulesState)
    for memory in (state.spent, state.counts, state.ready_at):
        memory.pop(rule, None)
    return rule


COMMANDS = (
    Command("counters", _counters, "rules.console.counters", changes=False),
    Command("counter", _counter, "rules.console.counter", {"name": _known_counters}),
    Command("rearm", _rearm, "rules.console.rearm", {"rule": "rules:rules"}),
)
