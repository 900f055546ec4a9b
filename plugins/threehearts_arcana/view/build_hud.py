"""What the build shows in a fight: the row of memories, healing that is left, the ward and a drink."""

import math

from threehearts import TICKS_PER_SECOND, Frame, Game, Layer, ticks
from threehearts_arcana.kinds.skills import Skill, passives
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.bag import items
from threehearts_arcana.rules.healing import draughts_allowed, draughts_left, mending_left, most_mending
from threehearts_arcana.rules.ranks import cooldown_of, power_of
from threehearts_arcana.state import Run
from threehearts_arcana.view.memory_cards import draw_memory
from threehearts_ui import assists, theme
from threehearts_world import WorldState

_TILE, _IN_A_ROW = 20, 8
_LIT_TICKS, _LIT_EVERY = 6, 20  # No more than three flashes a second.
_MOST_BOTTLES = 6
_UNDER_THE_BARS = 35


def _waiting(game: Game, run: Run, memory: Skill) -> float:
    """The share of its first count or cooldown that is still to go."""
    for index, beat in run.build.beats.get(memory.id, {}).items():
        if index < len(memory.triggers):
            reaction, left = memory.triggers[index], beat.ready_at - game.state(WorldState).time
            if left > 0 and reaction.cooldown >= 1:
                return min(1, left / ticks(cooldown_of(game, reaction, power_of(game, memory.id))))
            if reaction.every > 1:
                return max(0, 1 - (beat.count + 1) / reaction.every)
    return 0


def draw_memories(game: Game, frame: Frame, run: Run) -> int:
    """Beside the bars, or under them when large text leaves no room. Each lights up as it goes off.

    It returns the top of the space that is left under the bars.
    """
    held, now = passives(game), game.state(WorldState).time
    if not held:
        return _UNDER_THE_BARS
    left, top, spare = (256, 5, 10) if assists(game).text_scale == 1 else (5, _UNDER_THE_BARS, 4)
    columns = _IN_A_ROW if len(held) <= _IN_A_ROW else _IN_A_ROW + 3
    rows = math.ceil(len(held) / columns)
    height = rows * (_TILE + 1) - 1 + spare
    frame.rect(left, top, min(len(held), columns) * _TILE + 4, height, theme.INK, 0.6)
    for index, memory in enumerate(held):
        x, y = left + 3 + index % columns * _TILE, top + spare // 2 + index // columns * (_TILE + 1)
        fired = run.build.fired_at.get(memory.id)
        lit = fired is not None and now // _LIT_EVERY == fired // _LIT_EVERY + 1 and now % _LIT_EVERY < _LIT_TICKS
        draw_memory(game, frame, memory, x, y, lit=lit and assists(game).blinks)
        if covered := round(18 * _waiting(game, run, memory)):
            frame.rect(x, y, 18, covered, theme.INK, 0.6)
    return top + height if top == _UNDER_THE_BARS else _UNDER_THE_BARS


def draw_healing_left(game: Game, frame: Frame, run: Run) -> None:
    """A bottle for each healing item that the chapter allows, and under the health bar the store of mending."""
    left = draughts_left(game)
    bottles = max(left, draughts_allowed(game))
    for index in range(bottles if bottles <= _MOST_BOTTLES else 1):
        frame.sprite(
            "arcana:icon_draught", 249 - index * 8, 31, "full" if index < left else "empty", layer=Layer.SCREEN
        )
    if bottles > _MOST_BOTTLES:
        frame.text(str(left), 243, 23, 7, align="right", bold=True, outline=True)
    if run.mended:
        frame.rect(24, 21, round(120 * mending_left(game) / max(1, most_mending(game))), 1, theme.GOOD)


def draw_on_hero(game: Game, frame: Frame, run: Run) -> None:
    (x, y), build = game.player.position, run.build
    for third in range(3) if build.warded and run.hero.mode != "down" else ():
        turn = game.state(WorldState).time / TICKS_PER_SECOND * 2.4 + third * math.tau / 3
        across, down = math.cos(turn) * 15, math.sin(turn) * 6
        frame.sprite("arcana:ward_shard", x + across, y - 7 + down, depth=y + down)
    if build.drink and (item := items(game).get(build.drink.item)):
        share = min(1, build.drink.age / max(1, ticks(tuning(game).healing.seconds)))
        frame.sprite(item.icon, x + 11, y - 9 - 6 * share, layer=Layer.EFFECTS, angle=-1.5 * share)
        frame.rect(round(x) - 13, round(y) - 37, 26, 5, theme.INK, 1, Layer.EFFECTS)
        frame.rect(round(x) - 12, round(y) - 36, round(24 * share), 3, theme.GOOD, 1, Layer.EFFECTS)
