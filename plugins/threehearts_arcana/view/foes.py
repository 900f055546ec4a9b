"""Draws a monster: its arrival, its poses, what hangs over its head, and its fall."""

import math

from threehearts import TICKS_PER_SECOND, Frame, Game, Layer, ticks
from threehearts_arcana.kinds.affixes import Affix
from threehearts_arcana.rules.monster_ai import Foe
from threehearts_arcana.state import Fallen
from threehearts_arcana.view.foe_marks import draw_affix, draw_mending, draw_shield
from threehearts_arcana.view.impacts import draw_ward
from threehearts_arcana.view.statuses import draw_statuses, tint_of
from threehearts_art import INK, RAMPS, WHITE, Sprite
from threehearts_world import WorldState, draw_actor, shine

_VIOLET, _TEAL = RAMPS["violet"], RAMPS["teal"]
_FLINCH_TICKS = 12
_LIES_FOR, _FADES_IN = 0.7, 0.4  # seconds


def pose_of(foe: Foe, now: float) -> tuple[str | None, float | None]:
    """The animation that it shows, and how many seconds into it. A hit never hides a wind-up."""
    _, monster, mind = foe
    elapsed, attack = (mind.started - mind.timer) / TICKS_PER_SECOND, monster.attack(mind.attack)
    if mind.mode == "attacking" and attack:
        past = elapsed - attack.telegraph_duration
        return (attack.pose, elapsed) if past < 0 else (attack.strike_pose, past)
    if mind.mode in ("changing", "hiding", "mending", "staggered"):
        return {"changing": "roar", "hiding": "hide", "mending": "mend", "staggered": "hurt"}[mind.mode], elapsed
    if now - mind.flinched_at < _FLINCH_TICKS:
        return "hurt", (now - mind.flinched_at) / TICKS_PER_SECOND
    if mind.mode == "recovering" and attack and mind.timer > mind.started / 4:
        return attack.strike_pose, attack.duration + elapsed
    return None, None


def draw_foe(game: Game, frame: Frame, foe: Foe) -> None:
    entity, monster, mind = foe
    sprite, elapsed = monster.phase(mind.phase).sprite or monster.sprite, mind.started - mind.timer
    if mind.mode == "arriving":
        _draw_arrival(frame, foe, sprite, elapsed / mind.started if mind.started else 1)
        return
    (pose, time), hiding = pose_of(foe, game.state(WorldState).time), mind.mode == "hiding"
    # One with no disguise of its own sinks into its shadow.
    sunk = min(1, elapsed / 20) if hiding and "hide" not in game.content.of(Sprite)[sprite].animations else 0
    lift = mind.height + (5 + 2 * math.sin(game.tick / 11 + entity.uid) if monster.flying and not hiding else 0)
    actors = frame.layers[Layer.ACTORS]
    drawn = len(actors)
    draw_actor(
        game,
        frame,
        entity,
        sprite,
        pose=pose,
        time=time,
        shadow=0 if monster.fixture else monster.radius,
        height=lift,
        squash=_squash(foe) * min(1, 12 / monster.radius),
        alpha=1 - 0.78 * sunk,
        tint="#ffffff" if monster.type == "boss" else tint_of(game, mind),  # A boss is seldom without a status.
    )
    if monster.light:
        shine(game, frame, monster.light, entity.x, entity.y - lift, entity.uid)
    else:
        frame.light(entity.x, entity.y - lift - 8, monster.radius * 6, WHITE, 1.05)  # No monster hides in the dark.
    if hiding:
        frame.sprite("arcana:creeping", entity.x, entity.y + 2, time=elapsed / TICKS_PER_SECOND, layer=Layer.MARKS)
        return
    if mind.affix and (affix := game.content.of(Affix).get(mind.affix)):
        draw_affix(game, frame, foe, affix, actors[drawn], lift)
    if monster.shield:
        draw_shield(game, frame, foe)
    if mind.mode == "mending":
        draw_mending(game, frame, foe)
    elif mind.mode == "changing":
        draw_ward(frame, entity.x, entity.y - monster.height * 0.42, monster.height * 0.62, elapsed, _TEAL[4])
    if monster.embrace:
        _draw_embrace(frame, foe, monster.embrace.range, mind.embraced / ticks(monster.embrace.seconds))
    _draw_overhead(game, frame, foe, monster.height + lift)


def _squash(foe: Foe) -> float:
    _, monster, mind = foe
    elapsed = mind.started - mind.timer
    if mind.mode == "attacking" and (attack := monster.attack(mind.attack)):
        wound = elapsed / ticks(attack.telegraph_duration)
        return 0.12 * wound if wound < 1 and not mind.height else -0.1
    return 0.03 * math.sin(elapsed * 0.9) if mind.mode == "changing" else 0


def _draw_overhead(game: Game, frame: Frame, foe: Foe, height: float) -> None:
    entity, monster, mind = foe
    draw_statuses(game, frame, entity, mind, height)
    width = round(monster.radius * 2.5)
    x, y = round(entity.x - width / 2), round(entity.y - height)
    wounded = monster.type != "boss" and entity.hp < entity.max_hp
    if wounded:
        frame.rect(x - 1, y - 1, width + 2, 4, INK, 1, Layer.EFFECTS)
        frame.rect(x, y, math.ceil(width * min(1, entity.hp / entity.max_hp)), 2, "#fb575e", 1, Layer.EFFECTS)
    if monster.role in ("healer", "summoner"):
        aside = wounded or mind.statuses
        frame.sprite(
            f"arcana:badge_{monster.role}", x - 7 if aside else entity.x, y + 4 * bool(aside), layer=Layer.EFFECTS
        )


def _draw_embrace(frame: Frame, foe: Foe, reach: float, share: float) -> None:
    x, y = foe.entity.position
    frame.circle(x, y, reach, _VIOLET[3], 0.5, Layer.MARKS, inner=reach - 1)
    frame.circle(x, y, reach, _VIOLET[4], 1, Layer.MARKS, inner=reach - 3, start=-math.pi / 2, sweep=share * math.tau)


def draw_fallen(game: Game, frame: Frame, fallen: Fallen) -> None:
    """One with no `death` of its own pales and sinks."""
    seconds = (game.tick - fallen.at) / TICKS_PER_SECOND
    sprite = game.content.of(Sprite).get(fallen.sprite)
    if sprite is None or seconds < 0:
        return
    x, y, flip = fallen.x, fallen.y + 3, fallen.flipped
    if (death := sprite.animation("death_side")) is not sprite.animation("idle_side"):
        length = sum(death.durations) or len(death.frames) / (death.fps or 1)
        if (alpha := (length + _LIES_FOR + _FADES_IN - seconds) / _FADES_IN) > 0:
            time, depth = min(seconds, length - 0.001), fallen.y - 12
            frame.sprite(fallen.sprite, x, y, "death_side", time, flip=flip, alpha=alpha, depth=depth)
    elif (left := 1 - seconds / _FADES_IN) > 0:
        scale = (1.3 - 0.3 * left, left)
        frame.sprite(fallen.sprite, x, y, flip=flip, scale=scale, color=_VIOLET[4], alpha=left, flash=True)


def _draw_arrival(frame: Frame, foe: Foe, sprite: str, progress: float) -> None:
    x, y = foe.entity.position
    radius = foe.monster.radius + 7
    frame.circle(x, y, radius * progress, _VIOLET[0], 0.7, Layer.MARKS, squash=0.5)
    for third in range(3):
        start = progress * 5 + third * math.tau / 3
        frame.circle(
            x, y, radius + 1, _VIOLET[3], 1, Layer.MARKS, inner=radius - 1.5, start=start, sweep=1.5, squash=0.5
        )
    frame.light(x, y, radius * 4, _VIOLET[3], 1.3)
    rise = max(0.0, progress * 2 - 1)
    frame.sprite(
        sprite,
        x,
        y + 3,
        layer=Layer.EFFECTS,
        scale=(0.4 + 0.6 * rise, rise),
        color=_VIOLET[2],
        alpha=rise * 0.8,
        flash=True,
    )
