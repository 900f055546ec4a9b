"""Frames and ticks of the real game, played by its bots."""

import math
import random
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from bench.timing import FRAME_MS, apart, milliseconds
from bench.window import Window
from support import CHAPTER
from threehearts import TICKS_PER_SECOND, Button, Input
from threehearts.runtime.saves import Profile
from threehearts.sim.snapshot import Snapshot
from threehearts.testing import Play
from threehearts_devtools.fault_recordings import FaultRecordings
from threehearts_ui import Rect

STRETCH = 20 * TICKS_PER_SECOND
LEAD_IN = TICKS_PER_SECOND  # A player comes to a stretch with the place already on the screen.


class Script(NamedTuple):
    """A bot's play, to be given again without it, since a player's frames pay for no bot. Ticks count from `start`."""

    start: Snapshot
    inputs: list[Input]
    digest: str  # Of the state after the last input.
    timed: Sequence[int] = ()
    saves: Sequence[int] = ()


class _WatchedProfile(Profile):
    def __init__(self, name):
        super().__init__(name)
        self.writes = {}

    def write(self, snapshot, mods):
        self.writes[snapshot.tick] = super().write(snapshot, mods)
        return self.writes[snapshot.tick]


def played_by(bot, scene, seed=1):
    play = Play(scene, seed=seed)
    play.shell.listeners.clear()
    play.use_bot(bot)
    return play


def _step(play):
    play.game.player.hp = play.game.player.max_hp  # A scene goes on, however the bot fares.
    return play.step()


def rehearse(play, goes_on):
    start, think, inputs = play.game.snapshot(), play.driver, []
    play.driver = lambda game: inputs.append(think(game)) or inputs[-1]
    while goes_on():
        _step(play)
    # A `Button` goes to another process by name, where its bit may differ.
    return Script(start, [one._replace(buttons=Button(one.buttons)) for one in inputs], play.game.digest())


def performed(name, script):
    """The time of each timed frame, played in a window with a profile and a history, as the game is.

    The next tick is worked out and described while the driver finishes the last picture. Each frame waits for the one
    before, so no work piles up unmeasured.
    """
    play, playback = Play(snapshot=script.start), iter(script.inputs)
    play.shell.listeners.clear()
    play.driver, play._saving.profile = lambda game: next(playback), _WatchedProfile(name)
    play._saving.profile.claim()
    FaultRecordings(play)
    timed, times, saved_at = set(script.timed), [], []
    drawn = {tick - back for tick in timed for back in range(LEAD_IN + 1)}

    def one_frame():
        play.poll()
        play.freeze_heap()
        window.draw(play.game, _step(play).game.draw())

    with Window() as window:
        for tick in range(len(script.inputs)):
            if tick in script.saves:
                play.shell.save_soon()
                saved_at.append(play.game.tick)
            if tick in timed:
                times.append(milliseconds(one_frame))
            elif tick in drawn:
                one_frame()
            else:
                _step(play)
            if tick == script.timed[-1]:
                window.check(name)
    assert play.game.digest() == script.digest, f"{name} did not go as it was rehearsed"
    for tick in saved_at:  # A save is made just before the next tick or just after it.
        assert play._saving.profile.writes.keys() & {tick, tick + 1}, f"the save of tick {tick} was not made"
    for write in play._saving.profile.writes.values():
        write.result()
    assert not saved_at or play._saving.profile.read(print).tick >= saved_at[-1], "the last save is not on the disk"
    return times


def frame_figures(times):
    return {
        "frames": len(times),
        "median": statistics.median(times),
        "p99": statistics.quantiles(times, n=100)[98],
        "worst": max(times),
        "percent_late": 100 * sum(spent > FRAME_MS for spent in times) / len(times),
    }


def _busiest(play, goes_on):
    """A script that times the stretch in which there is most to draw. No clock has a part in the choice."""
    first, items = play.ticks, []

    def counting():
        if (play.ticks - first) % TICKS_PER_SECOND == 0:
            frame = play.game.draw()
            items.append(sum(map(len, frame.layers)) + len(frame.lights))
        return goes_on()

    script = rehearse(play, counting)
    ticks = len(script.inputs)
    starts = range(LEAD_IN, max(LEAD_IN, ticks - STRETCH) + 1, TICKS_PER_SECOND)
    start = max(starts, key=lambda at: sum(items[at // TICKS_PER_SECOND : (at + STRETCH) // TICKS_PER_SECOND]))
    return script._replace(timed=range(start, min(ticks, start + STRETCH)))


def _fight(chapter, room):
    from threehearts_arcana.state import run_of

    play = played_by("arcana:story", chapter)

    def boss_lives():
        monsters = play.game.content["monsters"]
        return any(one.id in monsters and monsters[one.id].type == "boss" for one in play.game.entities.values())

    while not (run_of(play.game).room == room and boss_lives()):
        _step(play)
    return _busiest(play, boss_lives)


def _garden(act, first, last):
    from threehearts_edengo.kinds.tasks import is_done
    from threehearts_edengo.rules.chores.guests import welcome

    play = played_by("edengo:story", act)
    for id, person in play.game.content["people"].items():
        if person.role == "guest" and act == "edengo:act_6":
            welcome(play.game, id)
    play.until(lambda: is_done(play.game, first), 100_000)
    return _busiest(play, lambda: not is_done(play.game, last))


def _oil_fire():
    from threehearts_alchemy import SCENE
    from threehearts_alchemy.rules.expedition import follow
    from threehearts_alchemy.rules.loading import matter_of
    from threehearts_alchemy.state import run_of

    play = played_by("idle", SCENE, seed=0).step()
    game, matter = play.game, matter_of(play.game)
    x, y = run_of(game).forks[1].at
    matter.fill(Rect.from_edges(x - 340, y - 210, x + 340, y + 190), "alchemy:rock")
    for floor in (y - 80, y + 40, y + 160):
        matter.fill(Rect.from_edges(x - 320, floor - 110, x + 320, floor), None)
        matter.fill(Rect.from_edges(x - 320, floor - 36, x + 320, floor), "alchemy:oil")
        matter.fill(Rect.from_edges(x - 320, floor - 40, x + 320, floor - 38), "alchemy:flame")
    game.player.position, run_of(game).hero.barrier = (x, y), 10_000
    follow(game, run_of(game), 1)
    return _busiest(play.step(200 - LEAD_IN), lambda: game.tick < 1100)


STAGED = {
    "last_boss": (_fight, "arcana:chapter_6", 4),
    "secret_boss": (_fight, "arcana:first_night", 0),
    "ferry": (_garden, "edengo:act_6", "edengo:ferry_pier", "edengo:ferry_rowing"),
    "alley": (_garden, "edengo:act_3", "edengo:alley_o_wakes", "edengo:alley_bloomed"),
    "oil_fire": (_oil_fire,),
}


def frame(folder, names=tuple(STAGED)):
    """The 99th percentile frame of the heaviest of the scenes, against a 60 Hz frame."""
    results = {}
    for name in names:
        stage, *arguments = STAGED[name]
        results[name] = frame_figures(apart(performed, name, stage(*arguments)))
    return max(figures["p99"] for figures in results.values()), FRAME_MS, results


def crowd(folder):
    """The median tick with 200 monsters that think and chase, and 2,000 of their shots in flight."""
    from threehearts_arcana import Zone, spawn_monster
    from threehearts_arcana.rules.rooms import current_room
    from threehearts_arcana.state import Blow, run_of
    from threehearts_world import WorldState, current_grid

    play, chance, times = played_by("arcana:story", CHAPTER), random.Random(0), []
    game = play.until(lambda: run_of(play.game).stage == "fight").game
    play.use_bot("idle")
    play.freeze_heap()
    run, (left, top, width, height) = run_of(game), current_room(game, run_of(game)).bounds
    kinds = [id for id, one in game.content["monsters"].items() if one.chapter == 1 and one.type == "normal"]

    def somewhere():
        places = iter(lambda: (left + chance.random() * width, top + chance.random() * height), None)
        return next(at for at in places if current_grid(game).fits(*at, 7))

    walked = 0
    for tick in range(700):
        game.player.hp = game.player.max_hp
        game.state(WorldState).frozen = 0  # A tick of hit-stop moves nothing.
        while len(game.entities) < 201:
            spawn_monster(game, chance.choice(kinds), somewhere())
        monsters = [one for one in game.entities.values() if one is not game.player]
        for _ in range(2000 - sum(blow.motion == "shot" for blow in run.blows)):
            source, zone = chance.choice(monsters), Zone(*somewhere(), chance.random() * math.tau, length=300, width=6)
            attack = game.content["monsters"][source.id].attacks[0].id
            run.blows.append(Blow(source.uid, attack, zone, 0, 150, "shot", 2, age=chance.random() * 100 * (not tick)))
        ages, places = [(blow, blow.age) for blow in run.blows], [one.position for one in monsters]
        times.append(milliseconds(play.step))
        flew = sum(blow.age > age for blow, age in ages if blow.motion == "shot")
        assert flew >= 2000, f"only {flew} shots flew on tick {tick}"
        walked += sum(one.position != place for one, place in zip(monsters, places, strict=True))
    walking = walked / len(times)
    assert walking > 50, f"only {walking:.0f} monsters moved in the mean tick"
    figures = frame_figures(times)
    return figures["median"], FRAME_MS, {"p99": figures["p99"], "worst": figures["worst"], "monsters_moving": walking}


def headless(folder):
    """The mean tick from a fresh profile to the ending, the bot's thinking included, against a 60 Hz frame."""
    play = played_by("arcana:story", None)
    spent = milliseconds(lambda: play.until(lambda: (play.game.outcome or "").startswith("ending:"), 400_000))
    tick = spent / play.ticks
    return tick, FRAME_MS, {"times_real_time": FRAME_MS / tick}
