"""Finds the rules that fit an event, and fires them."""

import math
from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import SimpleNamespace
from typing import Any

from threehearts import DamageEvent, Game, Handler, ticks
from threehearts_rules.damage_actions import OnTheHit
from threehearts_rules.events import RuleEvent
from threehearts_rules.fields import Path
from threehearts_rules.flow_actions import run_all
from threehearts_rules.kinds import MOST_SECONDS, Readout, Rule
from threehearts_rules.matching import Comparison, Test, Wanted, named_by, plain, test_of, values_of
from threehearts_rules.numbers import number, whole
from threehearts_rules.occasions import CURRENT, ITS_PLACE, Occasion, Reader, reader_of
from threehearts_rules.outlines import Spec, arguments_of
from threehearts_rules.paths import Paths
from threehearts_rules.peace import harmless, is_peaceful
from threehearts_rules.state import Pending, RulesState
from threehearts_story import holds

MOST_DEPTH = 8  # rules in one chain
MOST_FOLLOWERS = 1000  # events that rules answer because of one event
MOST_PENDING = 256


def _is_steady(path: str, wanted: Wanted) -> bool:
    """Whether no earlier rule on the same event can change what it reads, so that it can be looked up in advance."""
    is_named = not isinstance(wanted, Comparison) and all(
        isinstance(one, str | bool | None) for one in values_of(wanted)
    )
    return is_named and path != "lethal"


def _turn(rule: Rule) -> tuple[int, int]:
    """A hit is changed first, then judged for being lethal, and only then answered, whichever mod loads first."""
    if not rule.parts(OnTheHit):
        return rule.order, 2
    return rule.order, any(path == "lethal" for _, path in rule.parts(Path))


def _ticks(seconds: float) -> int:
    return max(1, round(ticks(seconds)))


class Index:
    """The rules on one hook. A set of them is an integer with a bit for each, so a path sifts them all at once."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules: list[tuple[Rule, list[tuple[Reader, Test]]]] = []  # In turn, each with the tests that remain.
        self.periods: dict[int, int] = {}  # ticks -> those that have that interval
        self.untimed = 0
        asking: dict[str, int] = defaultdict(int)
        accepting: dict[str, dict[object, int]] = defaultdict(dict)
        for at, rule in enumerate(sorted(rules, key=_turn)):
            self.rules.append((rule, tests := []))
            if rule.interval:
                self.periods[_ticks(rule.interval)] = self.periods.get(_ticks(rule.interval), 0) | 1 << at
            else:
                self.untimed |= 1 << at
            for path, wanted in rule.match.items():
                if not _is_steady(path, wanted):
                    tests.append((reader_of(path), test_of(wanted)))
                    continue
                asking[path] |= 1 << at
                for value in named_by(wanted):
                    accepting[path][value] = accepting[path].get(value, 0) | 1 << at
        self.beat = math.gcd(*self.periods)  # No interval ends between two of these.
        untimed = [tests for rule, tests in self.rules if not rule.interval]
        # One test of each rule that is tried on every tick, if all have one. While these fail, none can fire.
        self.watches = [tests[0] for tests in untimed] if all(untimed) else None
        widest_first = sorted(asking, key=lambda path: -asking[path].bit_count())
        self.sieves = [(reader_of(path), asking[path], accepting[path]) for path in widest_first]


class Engine:
    def __init__(self, rules: Iterable[Rule], readouts: Iterable[Readout], paths: Paths) -> None:
        self._rules, self._paths = {rule.id: rule for rule in rules}, paths
        by_hook: dict[str, list[Rule]] = {}
        for rule in self._rules.values():
            by_hook.setdefault(rule.on, []).append(rule)
        self._needs_clock = any(rule.interval or rule.cooldown or rule.delay for rule in self._rules.values()) or any(
            path == "seconds" for record in (*self._rules.values(), *readouts) for _, path in record.parts(Path)
        )
        if self._needs_clock:
            by_hook.setdefault("on_tick", [])
        self._indexes = {hook: Index(found) for hook, found in by_hook.items()}
        self._no_event = Occasion(paths)
        self._told: set[tuple[str, frozenset[str]]] = set()

    def handlers(self, hooks: Mapping[str, Spec]) -> Iterator[Handler]:
        for hook in self._indexes:
            yield Handler(hook, self._tick if hook == "on_tick" else self._handler(hook, arguments_of(hooks[hook])))

    def _handler(self, hook: str, names: list[str]) -> Callable[..., None]:
        index, game_at = self._indexes[hook], names.index("game")
        event_at = names.index("event") if "event" in names else None

        def handle(*values: Any) -> None:
            event = SimpleNamespace(**dict(zip(names, values, strict=True))) if event_at is None else values[event_at]
            self._hear(values[game_at], index, event, index.untimed)

        return handle

    def _tick(self, game: Game) -> None:
        if game.panels:
            return
        index = self._indexes["on_tick"]
        due = index.untimed
        if self._needs_clock:
            state = game.state(RulesState)
            clock = state.clock = state.clock + 1
            while state.pending and state.pending[0].due <= clock:
                self._run_late(game, state.pending.pop(0))
            if index.beat and not clock % index.beat:
                due += sum(rules for period, rules in index.periods.items() if not clock % period)
        if due == index.untimed and index.watches is not None:
            for read, test in index.watches:
                if test(game, read(game, self._no_event)):
                    break
            else:
                return
        self._hear(game, index, None, due)

    def _hear(self, game: Game, index: Index, event: Any, left: int) -> None:
        occasion = Occasion(self._paths, event, CURRENT.get())
        for read, asking, accepting in index.sieves:
            if left & asking:
                left &= ~asking | accepting.get(plain(read(game, occasion)), 0)
        if not left or (occasion.outer and not self._may_follow(game, occasion)):
            return
        token, is_hit = CURRENT.set(occasion), isinstance(event, DamageEvent)
        try:
            while left and not (is_hit and event.cancelled):
                lowest = left & -left
                left ^= lowest
                rule, tests = index.rules[lowest.bit_length() - 1]
                for read, test in tests:
                    if not test(game, read(game, occasion)):
                        break
                else:
                    occasion.rule = rule.id
                    if _is_its_turn(game, rule):
                        self._fire(game, rule, occasion)
        finally:
            CURRENT.reset(token)

    def _may_follow(self, game: Game, occasion: Occasion) -> bool:
        first = occasion
        while first.outer:
            first = first.outer
        first.followers += 1
        if first.followers == MOST_FOLLOWERS + 1:
            self._tell(game, "too_many", occasion.chain, MOST_FOLLOWERS)
        return first.followers <= MOST_FOLLOWERS

    def _fire(self, game: Game, rule: Rule, occasion: Occasion) -> None:
        if len(chain := occasion.chain) >= MOST_DEPTH:
            self._tell(game, "too_deep", (*chain, rule.id), MOST_DEPTH)
            return
        if rule.once:
            game.state(RulesState).spent[rule.id] = "scene" if rule.once == "scene" else "profile"
        if rule.cooldown and (seconds := number(game, rule.cooldown, 0, MOST_SECONDS)):
            state = game.state(RulesState)
            state.ready_at[rule.id] = state.clock + _ticks(seconds)
        game.emit(RuleEvent(rule.id, rule.on, chain))
        if not (rule.delay and (seconds := number(game, rule.delay, 0, MOST_SECONDS))):
            _run(game, rule, occasion.event)
        elif len((state := game.state(RulesState)).pending) >= MOST_PENDING:
            self._tell(game, "too_many_waiting", (rule.id,), MOST_PENDING)
        else:
            paths = {ITS_PLACE, *(path for field, path in rule.parts(Path) if field.startswith("then."))}
            pending = Pending(rule.id, state.clock + _ticks(seconds), occasion.keep(game, paths))
            insort(state.pending, pending, key=lambda one: one.due)

    def _run_late(self, game: Game, pending: Pending) -> None:
        if rule := self._rules.get(pending.rule):
            token = CURRENT.set(Occasion(self._paths, kept=pending.kept, rule=rule.id))
            try:
                _run(game, rule, None)
            finally:
                CURRENT.reset(token)

    def _tell(self, game: Game, what: str, chain: tuple[str, ...], most: int) -> None:
        """Once a load for the same rules, since it may happen on every tick."""
        if (key := (what, frozenset(chain))) not in self._told:
            self._told.add(key)
            game.shell.notify(game.text(f"rules.{what}", chain=" > ".join(chain), most=most), warning=True)


def _is_its_turn(game: Game, rule: Rule) -> bool:
    if rule.once and rule.id in game.state(RulesState).spent:
        return False
    if rule.when and not holds(game, rule.when):
        return False
    if rule.every != 1:
        counts = game.state(RulesState).counts
        count = counts[rule.id] = counts.get(rule.id, 0) + 1
        if count < whole(game, rule.every, 1):
            return False
        counts[rule.id] = 0
    if rule.cooldown and (state := game.state(RulesState)).clock < state.ready_at.get(rule.id, 0):
        return False
    # Each rule has a stream of its own, so that adding one never changes the luck of another.
    return rule.chance == 1 or game.random(f"rules:{rule.id}").random() < number(game, rule.chance)


def _run(game: Game, rule: Rule, event: object) -> None:
    if is_peaceful(game):
        with harmless(game, event):
            run_all(game, rule.then)
    else:
        run_all(game, rule.then)
