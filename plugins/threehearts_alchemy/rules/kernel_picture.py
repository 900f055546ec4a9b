"""Compiled: the picture of the cells in view."""

import numpy as np
from numpy.typing import NDArray

from threehearts_alchemy.kinds.units import Area
from threehearts_alchemy.rules.kernel import (
    BANDED,
    CONDUCTS,
    EMPTY,
    FALL,
    FINE,
    GAS,
    GLOW,
    LIQUID,
    LIVE,
    LOAD,
    LOOSE,
    MATERIAL,
    MOVES,
    MOVES_AT,
    OPACITY,
    OVERGROWN,
    POWDER,
    PROPPED,
    SOLID,
    STATE,
    VX,
    VY,
    Bytes,
    Ints,
    X,
    Y,
    dice_at,
    jit,
    side_of,
    state_at,
    timer_of,
)

Pixels = NDArray[np.uint32]
Floats = NDArray[np.float32]

RAGGED = 64  # How many rows the border between two bands wanders over.
PAD, BLOCK, TILE = 16, 8, 256  # The painter's margin, its unit of glow, and the side of its textures.
_DEEPEST, _FIERY, _FUEL = 48, 128, 60
_INK, _SMOKE = 0x17090B, 0x686068
_DIMMEST, _BRIGHTEST = 0.68, 1.1  # The light that ore and dust are shown in.


@jit()
def _smoothed(window: Ints, traits: Ints, x: int, y: int) -> int:
    """A short gap in a pool's top row is drawn filled, so that its last loose cells read as a surface."""
    liquid = window[y + 1, x] & MATERIAL
    if traits[liquid, STATE] == LIQUID and window[y, x - 1] & MATERIAL == liquid:
        for ahead in range(1, 4):
            if window[y, x + ahead] & MATERIAL == liquid:
                return int(liquid)
    return EMPTY


@jit("void(i4[:,::1], i4[:,::1], u1[:,:,::1], i4[:,::1], i4[:,::1], f4[:,:,::1])")
def measure(window: Ints, traits: Ints, ramps: Bytes, inside: Ints, outside: Ints, glow: Floats) -> None:
    """Each cell's distance into and out of the ground, in half cells, and each block's light and haze."""
    height, width = window.shape
    for y in range(height):
        for x in range(width):
            cell = window[y, x]
            if cell == EMPTY and 0 < x < width - 3 and y < height - 1:
                cell = window[y, x] = _smoothed(window, traits, x, y)
            material = cell & MATERIAL
            state = traits[material, STATE]
            ground = state in (SOLID, POWDER)
            near, far = (_DEEPEST, 0) if ground else (0, _DEEPEST)
            if y and 0 < x < width - 1:
                near = min(near, min(inside[y, x - 1], inside[y - 1, x]) + 2, inside[y - 1, x - 1] + 3)
                far = min(far, min(outside[y, x - 1], outside[y - 1, x]) + 2, outside[y - 1, x - 1] + 3)
            inside[y, x], outside[y, x] = near, far
            if timer_of(cell) > LIVE:
                material = traits[material, CONDUCTS]
            if traits[material, GLOW]:
                for channel in range(3):
                    glow[y // BLOCK, x // BLOCK, channel] += ramps[material, 9, channel] * traits[material, GLOW]
            if state == GAS and traits[material, GLOW] < _FIERY:
                glow[y // BLOCK, x // BLOCK, 3] += traits[material, OPACITY]
    for y in range(height - 2, -1, -1):
        for x in range(width - 2, 0, -1):
            near = min(min(inside[y, x + 1], inside[y + 1, x]) + 2, inside[y + 1, x + 1] + 3)
            far = min(min(outside[y, x + 1], outside[y + 1, x]) + 2, outside[y + 1, x + 1] + 3)
            inside[y, x], outside[y, x] = min(inside[y, x], near), min(outside[y, x], far)


@jit("void(i4[:,::1], i4[:,::1], u1[:,::1], i4[:,::1], i8, i8)")
def kindle(window: Ints, traits: Ints, noise: Bytes, heat: Ints, left: int, top: int) -> None:
    """Join scattered cells of fire into tongues. `heat` gets a strength from 0 to 255, above a byte of material."""
    for y in range(window.shape[0] - 2, -1, -1):
        for x in range(1, window.shape[1] - 1):
            below = heat[y + 1, x - 1], heat[y + 1, x], heat[y + 1, x + 1]
            material, hottest = window[y, x] & MATERIAL, max(below)
            fiery = traits[material, GLOW] >= _FIERY and traits[material, FALL] < 0
            heat[y, x] = 0
            if fiery or (hottest and traits[material, STATE] in (EMPTY, GAS)):
                cooling = max(4, noise[(top + y * 2) % TILE, (left + x) * 3 % TILE] // 6 - 8)
                strength = ((below[0] + 4 * below[1] + below[2]) // 6 >> 8) - cooling + (_FUEL if fiery else 0)
                if strength > 0:
                    heat[y, x] = min(strength, 255) << 8 | (material if fiery else hottest & MATERIAL)


@jit()
def _mix(under: int, over: int, share: int) -> int:
    """Colours are 0xBBGGRR, and `share` is out of 256."""
    outer = ((under & 0xFF00FF) * (256 - share) + (over & 0xFF00FF) * share) >> 8
    return (outer & 0xFF00FF) | (((under & 0xFF00) * (256 - share) + (over & 0xFF00) * share) >> 8) & 0xFF00


@jit()
def _texel(tile: Ints | Bytes, x: int, y: int) -> int:
    return int(tile[y % TILE, x % TILE])


@jit()
def _facet(x: int, y: int, glint: int) -> int:
    """Bright nuggets in a darker lode, which now and then catch the light."""
    facet = dice_at((x + y) >> 2, (x - y + 8192) // 3, 1) % 16
    return 3 + facet % 3 if facet < 6 else 15 if glint % 61 == 0 else 4 + facet * 5 // 8 - (x + y) % 4 // 2


@jit()
def _is_rooted(window: Ints, inside: Ints, x: int, y: int, way: int, reach: int) -> bool:
    """Whether the first ground above or below, within reach, is a face that things grow on."""
    for far in range(1, reach + 1):
        if inside[y + way * far, x]:
            return bool(window[y + way * far, x] & OVERGROWN)
    return False


@jit()
def _relief(color: int, window: Ints, inside: Ints, growth: Ints, x: int, y: int, grain: int, patch: int) -> int:
    """Ground is lit along its top, and fades to black within."""
    depth, moss = inside[y, x], 1 + grain % 2 + (patch > 150)
    if patch > 112 and depth < 8 and not inside[y - moss, x] and _is_rooted(window, inside, x, y - moss, 1, moss):
        color = growth[(9 if depth < 3 else 3) + grain % 4]
    elif inside[y - 1, x] == 0:
        color = _mix(color, 0xD8F0FF, 70)
    elif inside[y + 1, x] == 0:
        color = _mix(color, _INK, 110)
    return _mix(color, _INK, min(max(depth + (patch >> 5) - 8, 0) * 4, 160))


@jit()
def _parted(color: int, window: Ints, inside: Ints, x: int, y: int) -> int:
    """A slab that is propped or loose is paler than the rock round it, and a crack runs between them."""
    for side in range(4):
        dx, dy = side_of(side)
        if inside[y + dy, x + dx] and not window[y + dy, x + dx] & (PROPPED | LOOSE):
            return _INK
    return _mix(color, 0xB0C8E0, 26)


@jit()
def _growth(color: int, window: Ints, inside: Ints, growth: Ints, x: int, y: int, outside: int, blade: int) -> int:
    """Tufts stand on the rock, and roots hang from it."""
    if blade & 64 and _is_rooted(window, inside, x, y, 1, 1 + blade % 4):
        color = growth[6 + (blade >> 4) % 9]
    elif blade % 7 == 0 and _is_rooted(window, inside, x, y, -1, 2 + (blade >> 8) % 11):
        color = growth[1 + (blade + outside) % 5]
    return color


@jit()
def _liquid(
    color: int,
    window: Ints,
    traits: Ints,
    shades: Ints,
    sunk: Ints,
    x: int,
    y: int,
    first: bool,
    ripple: int,
    drift: int,
) -> int:
    """`sunk` counts how deep each column is so far."""
    material = window[y, x] & MATERIAL
    while first and sunk[x] < PAD and window[y - 1 - sunk[x], x] & MATERIAL == material:
        sunk[x] += 1
    sunk[x] += 1
    if window[y - 1, x] & MATERIAL != material and window[y - 2, x] & MATERIAL != material:
        return _mix(color, shades[material, 11 + (ripple >> 6)], 236)
    shade = 8 - min(sunk[x], PAD) // 4 + (2 if abs(ripple - drift) < 5 else 0) + (1 if window[y, x] & MOVES else 0)
    return _mix(color, shades[material, shade], traits[material, OPACITY])


@jit()
def _gas(color: int, window: Ints, traits: Ints, shades: Ints, x: int, y: int, drift: int, dice: int) -> int:
    """Thick gas is bright, as the heart of a fire is. One that glows little billows, and frays underneath."""
    material, crowd = window[y, x] & MATERIAL, 0
    for reach in range(1, 4):
        crowd += window[y - reach, x] & MATERIAL == material
        crowd += window[y + reach - 2, x + 1] & MATERIAL == material
        crowd += window[y + reach - 2, x - 1] & MATERIAL == material
    if traits[material, GLOW] >= _FIERY:
        return _mix(color, shades[material, min(15, 2 + crowd + crowd // 3 + dice % 4)], min(256, 170 + crowd * 22))
    share = traits[material, OPACITY] * (drift + 40) * (4 + crowd) // 3900
    for below in (1 + (255 - drift) // 48, 2 + (255 - drift) // 20):
        share = share * 5 // 9 if window[y + below, x] == EMPTY else share
    return _mix(color, shades[material, drift >> 4], share)


@jit(
    "void(u4[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], u1[:,:,::1],"
    " u1[:,::1], i4[::1], i4[:,:,::1], i4[:,::1], i4[:,:,::1], i4[:,:,::1], i4[::1], i4[::1], UniTuple(i8, 4), i8)"
)
def paint(
    picture: Pixels,
    window: Ints,
    traits: Ints,
    shades: Ints,
    inside: Ints,
    outside: Ints,
    heat: Ints,
    spray: Ints,
    glow: Bytes,
    noise: Bytes,
    bands: Ints,
    stones: Ints,
    growths: Ints,
    far: Ints,
    near: Ints,
    sunk: Ints,
    fallen: Ints,
    corner: Area,
    tick: int,
) -> None:
    """Backdrop, cells, glow and haze as one opaque picture, from `corner`: x and y in the world, then in `window`."""
    left, top, first_x, first_y = corner
    for down in range(picture.shape[0]):
        y, world_y = first_y + down, top + down
        for across in range(picture.shape[1]):
            x, world_x = first_x + across, left + across
            cell = window[y, x]
            material = cell & MATERIAL
            state, grain = traits[material, STATE], dice_at(world_x, world_y, 0)
            patch = _texel(noise, world_x, world_y)
            band = bands[down + patch * RAGGED // 256]
            if state in (SOLID, POWDER):
                own_y = (
                    world_y - fallen[(cell & MOVES) >> MOVES_AT] if cell & LOOSE else world_y
                )  # Its grain goes along.
                if traits[material, BANDED]:
                    color = _texel(stones[band], world_x, own_y)
                elif state == POWDER:
                    color = int(shades[material, 4 + grain % 7])
                else:
                    color = int(shades[material, _facet(world_x, own_y, grain + (tick >> 3))])
                bright, color = color, _relief(color, window, inside, growths[band], x, y, grain, patch)
                if not traits[material, BANDED]:
                    color = _mix(color, bright, 130)
                if state == SOLID and cell & (PROPPED | LOOSE):
                    color = _parted(color, window, inside, x, y)
            else:
                color = int(near[band, (down + top * 3 // 4) % TILE, (across + left * 3 // 4) % (2 * TILE)])
                if color < 0:
                    color = int(far[band, (down + top // 2) % TILE, (across + left // 2) % (2 * TILE)])
                color = _mix(color, _INK, max(0, 22 - outside[y, x]) * 6)
                if patch > 124 and outside[y, x] < 26:
                    blade = dice_at(world_x, world_y >> 6, 2)
                    color = _growth(color, window, inside, growths[band], x, y, outside[y, x], blade)
                drift = _texel(noise, world_x + (tick >> 3), world_y * 2 + (tick >> 2))
                if state == LIQUID:
                    ripple = _texel(noise, world_x - (tick >> 2), world_y * 3 + 77)
                    color = _liquid(color, window, traits, shades, sunk, x, y, down == 0, ripple, drift)
                elif state == GAS:
                    color = _gas(color, window, traits, shades, x, y, drift, dice_at(world_x, world_y, tick >> 2))
                strength = heat[y, x] >> 8
                if strength > 20:
                    color = _mix(color, shades[heat[y, x] & MATERIAL, strength >> 4], min(256, strength * 4))
            if spray[y, x]:
                color = _mix(color, shades[spray[y, x], 8 + grain % 3 + 3 * (state == LIQUID)], 220)
            if state != LIQUID:  # A bubble does not make the depths under it look shallow.
                sunk[x] = 0 if inside[y, x] else sunk[x] * 15 // 16
            if timer_of(cell) > LIVE:
                flicker = dice_at(world_x >> 1, world_y, tick >> 1) & 15
                share = (timer_of(cell) - LIVE) * (21 if flicker > 9 else 9)
                color = _mix(color, shades[traits[material, CONDUCTS], flicker], share)
            color = _mix(color, _SMOKE, glow[y >> 1, x >> 1, 3])
            red = min(255, (color & 0xFF) + glow[y >> 1, x >> 1, 0])
            green = min(255, ((color >> 8) & 0xFF) + glow[y >> 1, x >> 1, 1])
            blue = min(255, (color >> 16) + glow[y >> 1, x >> 1, 2])
            picture[down, across] = 0xFF000000 | blue << 16 | green << 8 | red


@jit("void(i4[:,::1], i4[:,::1], i4[:,::1], i4[:,::1], i8, i8)")
def sprinkle(window: Ints, spray: Ints, traits: Ints, flying: Ints, left: int, top: int) -> None:
    """Add the cells in flight. Liquid leaves a tail in the window, so that a jet is one body with foam in it."""
    for row in range(1, flying[0, 0] + 1):
        material, vx, vy = flying[row, LOAD], flying[row, VX], flying[row, VY]
        wet = traits[material, STATE] == LIQUID
        tail = 1 + (max(abs(vx), abs(vy)) >> FINE - 1) * wet
        for back in range(tail):
            x = ((flying[row, X] - vx * back * 3 // (2 * tail)) >> FINE) - left
            y = ((flying[row, Y] - vy * back * 3 // (2 * tail)) >> FINE) - top
            if not (0 <= x < window.shape[1] and 0 <= y < window.shape[0]) or state_at(window, traits, x, y) == SOLID:
                break
            if wet and window[y, x] == EMPTY:
                window[y, x] = material | MOVES
            if not wet or dice_at(vx >> 4, material, 3) % 9 == 0:
                spray[y, x] = material


@jit("void(u4[:,::1], i4[:,::1], i4[:,::1], f4[:,::1], UniTuple(f8, 3), UniTuple(i8, 4))")
def keep_hues(
    picture: Pixels, window: Ints, traits: Ints, lights: Floats, ambient: tuple[float, float, float], corner: Area
) -> None:
    """Undo the tint of the light that will fall on ore, dust and the like, which the player knows by their colours.

    A light is x, y and a radius in the picture, then red, green and blue. They combine as the display's do.
    """
    for down in range(picture.shape[0]):
        measured, (to_red, to_green, to_blue) = -1, ambient
        for across in range(picture.shape[1]):
            material = window[corner[3] + down, corner[2] + across] & MATERIAL
            if traits[material, BANDED] or not SOLID <= traits[material, STATE] <= POWDER:
                continue
            if measured != across >> 2:
                measured, (red, green, blue) = across >> 2, ambient
                for light in range(len(lights)):
                    dx, dy = measured * 4 + 2 - lights[light, 0], down - lights[light, 1]
                    far = (dx * dx + dy * dy) / (lights[light, 2] * lights[light, 2])
                    if far < 1:
                        share = 1 - far**0.8
                        red, green = max(red, lights[light, 3] * share), max(green, lights[light, 4] * share)
                        blue = max(blue, lights[light, 5] * share)
                white = min(max(_DIMMEST, (red + green + blue) / 3), _BRIGHTEST)
                to_red, to_green, to_blue = white / (red + 0.01), white / (green + 0.01), white / (blue + 0.01)
            color = picture[down, across]
            red, green, blue = (color & 0xFF) * to_red, (color >> 8 & 0xFF) * to_green, (color >> 16 & 0xFF) * to_blue
            fit = 255 / max(red, green, blue, 255.0)
            picture[down, across] = 0xFF000000 | int(blue * fit) << 16 | int(green * fit) << 8 | int(red * fit)
