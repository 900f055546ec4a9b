"""Shows a boss's own rule: its devices, the ward that they give, and the words that say what to do."""

import math

from threehearts import TICKS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH, Frame, Game, Layer, ticks
from threehearts_arcana.arena_state import Arena, Placed
from threehearts_arcana.kinds.grounds import Device
from threehearts_arcana.kinds.skills import Skill
from threehearts_arcana.rules.boss_rules import cues_of, holds, ruler
from threehearts_arcana.rules.devices import GOAL_RADIUS, device_of, goal_of, share_worked, standing
from threehearts_arcana.rules.grounds import ground_of, ground_under_hero
from threehearts_arcana.rules.monster_ai import Foe
from threehearts_arcana.state import Run
from threehearts_arcana.view.grounds import draw_grounds
from threehearts_arcana.view.hints import draw_arrow
from threehearts_art import INK, WHITE, Sprite, text_width
from threehearts_ui import enlarged, fit_text, theme
from threehearts_world import shine, to_view

_HINT_TOP, _HINT_WIDTH = VIEW_HEIGHT - 47, 330
_LINK_SPACING = 14
_BUBBLES = 5
_WORTH_A_METER = 0.5  # seconds of grace


def draw_arena(game: Game, frame: Frame, run: Run, foes: list[Foe]) -> None:
    arena = run.arena
    if arena.patches:
        draw_grounds(game, frame, arena)
        _draw_breath(game, frame, arena)
    if boss := ruler(arena, foes) if arena.phase else None:
        for placed in arena.devices:
            _draw_device(game, frame, arena, placed)
        _draw_ward(game, frame, arena, boss)


def _draw_device(game: Game, frame: Frame, arena: Arena, placed: Placed) -> None:
    device, x, y = device_of(game, placed), round(placed.x), round(placed.y)
    if placed.age < 0:
        progress = 1 + placed.age / ticks(device.warning)
        _draw_ring(frame, x, y, device.radius + 24 * (1 - progress), device.color, 0)
        frame.sprite(device.sprite, x, y + 7, layer=Layer.MARKS, color=device.color, alpha=progress * 0.6, flash=True)
    else:
        _draw_body(game, frame, placed, device)
    if placed.led:
        goal = goal_of(game, arena, device)
        _draw_ring(frame, *goal, GOAL_RADIUS, device.color, 0)
        _draw_links(game, frame, game.player.position, goal, device.color, Layer.MARKS)
        draw_arrow(game, frame, goal.x, goal.y - 4, device.color)
    elif placed.age >= 0:
        _draw_ring(frame, x, y, device.radius, device.color, share_worked(game, placed))
        draw_arrow(game, frame, x, y - 30, device.color)
    if held := game.content.of(Skill).get(placed.skill or ""):
        # The skill is seen to leave the player, and to fly there.
        way = min(1, 1 + placed.age / ticks(device.warning)) ** 2
        at_x, at_y = (start + (end - start) * way for start, end in zip(game.player.position, (x, y), strict=True))
        frame.sprite(held.icon, at_x, at_y - 6 + 1.5 * math.sin(game.tick / 14), layer=Layer.EFFECTS)


def _draw_body(game: Game, frame: Frame, placed: Placed, device: Device) -> None:
    x, y, seconds = round(placed.x), round(placed.y), game.tick / TICKS_PER_SECOND + placed.x
    tag, stages = "idle", game.content.of(Sprite)[device.sprite].animations.get("work")
    if placed.led:
        tag, seconds = "walk", game.tick / TICKS_PER_SECOND
    elif placed.work and stages and stages.fps:
        tag, seconds = "work", share_worked(game, placed) * (len(stages.frames) - 0.01) / stages.fps
    x += round(2 * math.sin(placed.rest * 1.3)) if placed.rest else 0
    frame.circle(x, y + 6, 9, INK, 0.4, Layer.GROUND, squash=0.42)
    # A lock hangs in front of the gate that it is on.
    depth = y + (40 if placed.fixed else 0)
    frame.sprite(device.sprite, x, y + 7, tag, seconds, flip=placed.led and game.player.x < x, depth=depth)
    if device.light:
        shine(game, frame, device.light, x, y, x)


def _draw_ring(frame: Frame, x: float, y: float, radius: float, color: str, filled: float) -> None:
    frame.circle(x, y, radius + 1, INK, 0.7, Layer.MARKS, inner=radius - 2)
    frame.circle(x, y, radius, color, 0.9, Layer.MARKS, inner=radius - 1)
    if filled:
        frame.circle(
            x, y, radius + 1, WHITE, 1, Layer.MARKS, inner=radius - 3, start=-math.pi / 2, sweep=filled * math.tau
        )


def _draw_links(
    game: Game, frame: Frame, start: tuple[float, float], end: tuple[float, float], color: str, layer: Layer
) -> None:
    """Motes that run from one place to the other."""
    length = math.dist(start, end)
    for gone in range(game.tick // 3 % _LINK_SPACING, int(length), _LINK_SPACING):
        x, y = (round(a + (b - a) * gone / length) for a, b in zip(start, end, strict=True))
        frame.rect(x - 2, y - 2, 4, 4, INK, 0.6, layer)
        frame.rect(x - 1, y - 1, 2, 2, color, 1, layer)


def _draw_ward(game: Game, frame: Frame, arena: Arena, boss: Foe) -> None:
    """A device that shields the boss is tied to it, and shields turn round the boss."""
    entity, monster, mind = boss
    warding = [placed for placed in standing(arena) if device_of(game, placed).damage_taken < 1]
    for placed in warding:
        if not placed.led:
            _draw_links(game, frame, (placed.x, placed.y), entity.position, device_of(game, placed).color, Layer.MARKS)
    for third in range(3) if warding else ():
        angle, color = game.tick / 30 + third * math.tau / 3, device_of(game, warding[0]).color
        x, y = entity.x + math.cos(angle) * (monster.radius + 12), entity.y + math.sin(angle) * 10
        frame.sprite("arcana:ward", x, y - monster.height * 0.25 - mind.height, color=color, depth=y)


def _draw_breath(game: Game, frame: Frame, arena: Arena) -> None:
    """How much longer the player can stay on this ground unharmed."""
    ground, (x, y) = ground_under_hero(game, arena), game.player.position
    if ground and ground.harm and ground.grace >= _WORTH_A_METER:
        left = math.ceil(_BUBBLES * (1 - arena.exposure / ticks(ground.grace)))
        for index in range(_BUBBLES):
            at, tag = round(x) + (index - _BUBBLES // 2) * 6, "idle" if index < left else "spent"
            frame.sprite("arcana:breath", at, round(y) + 13, tag, layer=Layer.EFFECTS)


def hint_of(game: Game, arena: Arena, boss: Foe) -> tuple[str, str]:
    """The words and their colour: a device's, or else those of the newest ground that has any, or else the rule's."""
    for placed in arena.devices:
        return device_of(game, placed).hint, device_of(game, placed).color
    for ground in (ground_of(game, patch) for patch in reversed(arena.patches)):
        if ground.hint:
            return ground.hint, ground.color
    return boss.monster.rule.hint if boss.monster.rule else "", theme.MUTED


def draw_rule_hint(game: Game, frame: Frame, arena: Arena, boss: Foe) -> None:
    words, color = hint_of(game, arena, boss) if arena.phase and arena.boss == boss.entity.uid else ("", "")
    if not words or game.paused:
        return
    width = min(_HINT_WIDTH, text_width(words, 8) + 14)
    left = round((VIEW_WIDTH - width) / 2)
    x, y = to_view(frame, *game.player.position)
    alpha = 0.35 if y > _HINT_TOP and abs(x - VIEW_WIDTH / 2) < width / 2 + 8 else 1  # It never hides the player.
    with enlarged(game, frame, VIEW_WIDTH / 2, VIEW_HEIGHT):
        frame.rect(left, _HINT_TOP, width, 13, theme.INK, 0.8 * alpha)
        fit_text(
            frame,
            words,
            VIEW_WIDTH / 2,
            _HINT_TOP + 1,
            8,
            color,
            alpha=alpha,
            width=width - 8,
            align="center",
            bold=True,
        )
        for cue, passed in zip(cues_of(boss), arena.timers, strict=False):
            if cue.countdown and holds(arena, cue):
                frame.rect(left, _HINT_TOP + 12, width * (1 - passed / ticks(cue.seconds)), 2, theme.DANGER)
