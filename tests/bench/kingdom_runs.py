"""Plays the kingdom with a bot, and notes what each run through a chapter was like."""

import math
import statistics
from dataclasses import dataclass, field

from support import Play
from threehearts_arcana import ArcanaState
from threehearts_arcana.bots.journey import Traveller
from threehearts_arcana.bots.tastes import Tastes
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.vows import ladder
from threehearts_arcana.rules.weapons import moveset

MINUTE = 3600
MOST_TICKS = 120 * MINUTE
_ANY = Tastes()


@dataclass
class Run:
    chapter: str
    won: bool = False
    rooms: int = 0  # that were won
    ticks: int = 0
    fighting: int = 0  # ticks
    filling: int = 0  # ticks of fighting with room in the gauge
    earned: int = 0  # gauge, in those ticks
    taken: float = 0  # full health bars
    blows: int = 0  # that landed on the player
    least_warning: float = math.inf  # ticks from a warning to its blow
    dealt: dict = field(default_factory=dict)  # by source
    moveset: str = ""
    memories: list = field(default_factory=list)


@dataclass
class Journey:
    seed: int
    bot: str
    tastes: Tastes
    runs: list
    outcome: str
    ticks: int

    @property
    def ended(self):
        return self.outcome.startswith("ending:")

    def __str__(self):
        asked = [one for one in (self.tastes.moveset, self.tastes.family) if one]
        tries = (
            f"{run.chapter[-1]}{'+' if run.won else '-'}{run.fighting // 60}s/{run.taken:.1f}" for run in self.runs
        )
        return " ".join((str(self.seed), self.bot, *asked, f"rung {len(self.tastes.vows)}", self.outcome, *tries))


class Watcher:
    def __init__(self, play):
        self._play, self._warned, self.runs, self._run = play, {}, [], None
        play.shell.listeners[:] = [self]

    def hear(self, tick, event):
        game, run = self._play.game, self._run
        if event.hook == "on_telegraph":
            self._warned[event.source.uid, event.attack] = tick
        elif event.hook == "on_damage" and run and event.target is game.player and not event.cancelled:
            run.taken += event.amount / game.player.max_hp
            if event.kind == "attack":  # One that was never announced counts as having no warning.
                warned = self._warned.get((event.source.uid, event.attack), tick)
                run.blows, run.least_warning = run.blows + 1, min(run.least_warning, tick - warned)

    def step(self):
        """One tick. Returns the outcome that it brought, if any."""
        game = self._play.game
        if not game.scene.startswith("arcana:"):
            return self._play.step().game.outcome
        state, run = game.state(ArcanaState), self._run or Run(game.scene)
        if not state.hearts and state.gauge == tuning(game).gauge.most:
            state.gauge = 0  # There is no ultimate to spend it on yet, and a full gauge tells nothing.
        self._run, before, played = run, state.gauge, state.run
        fights = played.stage == "fight" and not game.paused
        if fights and game.player.hp and not run.fighting % 60:
            run.moveset, run.memories = moveset(game).id, list(state.passives)
        outcome = self._play.step().game.outcome
        run.ticks += 1
        run.fighting += fights
        if fights and before < tuning(game).gauge.most and state.gauge >= before:
            run.filling += 1
            run.earned += state.gauge - before
        if outcome:
            run.won, run.rooms, run.dealt = outcome == "cleared", played.room, dict(played.route.dealt)
            self.runs.append(run)
            self._run = None
        return outcome


def _play_on(play, bot, tastes, is_over):
    watcher, outcome = Watcher(play), None
    if any(tastes):
        play.driver = Traveller(play.game.seed, seeks=bot == "arcana:seeker", tastes=tastes).answer
    else:
        play.use_bot(bot)
    while play.running and play.ticks < MOST_TICKS and not is_over(outcome := watcher.step()):
        pass
    assert not play.faults, play.faults
    return Journey(play.game.seed, bot, tastes, watcher.runs, outcome or "stuck", play.ticks)


def journey(seed, bot, tastes=_ANY):
    """From a fresh profile to an ending."""
    return _play_on(Play(seed=seed), bot, tastes, lambda outcome: outcome and outcome.startswith("ending:"))


def chapter(seed, bot, scene, tastes=_ANY, rung=0, skill=None):
    """One try, with what `--scene` gives and the favours of the rungs below. The hoarder has 99 drinks."""
    play = Play(scene, seed=seed)
    state, vows = play.game.state(ArcanaState), ladder(play.game)[:rung]
    state.ladder.kept += [vow.id for vow in vows[:-1] if vow.chapter <= chapter_of(play.game).tier]
    if bot == "arcana:hoarder":
        play.give("arcana:wedding_wine", 99)
    if skill:
        state.slots = [skill if skill != "none" else None, None, None, None]
    return _play_on(play, bot, tastes._replace(vows=tuple(vow.id for vow in vows)), bool)


def spread(values):
    """Their mean and its standard error, 14 letters wide."""
    if not (values := list(values)):
        return " " * 14
    error = statistics.stdev(values) / len(values) ** 0.5 if values[1:] else 0
    return f"{statistics.mean(values):6.2f} ± {error:<5.2f}"
