"""Companions use what the player has placed: they sit on it, water it, and have things to say about it."""

import math
from collections.abc import Iterator

from threehearts import Game, Point, ticks
from threehearts_edengo.kinds.regions import Mark, key_of
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.bonds import company
from threehearts_edengo.rules.feedback import sparkle
from threehearts_edengo.rules.making import layout, seeds
from threehearts_edengo.rules.making.layout import Standing
from threehearts_edengo.rules.waking import body_of
from threehearts_edengo.state import Walker, garden
from threehearts_story import Dialogue, Topic
from threehearts_world import TILE, Grid

_SITS_WITHIN, _SITS_AFTER = 72, 120  # pixels, ticks
_NOTICES_WITHIN = 96
_BESIDE = 9  # pixels from a piece's edge


def seats(game: Game) -> Iterator[Point]:
    for one in layout.placed_here(game):
        for dx, dy in one.piece.seats:
            yield Point(one.middle.x + dx, one.middle.y + dy)


def _beside(grid: Grid, one: Standing) -> Mark | None:
    (x, y), away = one.middle, one.piece.size[0] * TILE / 2 + _BESIDE
    pose = "work" if one.piece.sort == "bed" else "sit" if one.piece.flat else None
    marks = (Mark(x - away, y + 2, pose, "right"), Mark(x + away, y + 2, pose, "left"))
    return next((mark for mark in marks if grid.fits(mark.x, mark.y, 4)), None)


def _haunts(game: Game, grid: Grid) -> list[Mark]:
    """Seats come first. No two are so close that people would stand in one another."""
    placed, haunts = layout.placed_here(game), [Mark(*seat, "sit", "down") for seat in seats(game)]
    for mark in filter(None, (_beside(grid, one) for one in placed if not one.piece.seats)):
        is_open = not any(layout.tile_of(mark.x, mark.y) in one.tiles() for one in placed)
        if is_open and all(math.dist(mark[:2], other[:2]) > TILE * 1.5 for other in haunts):
            haunts.append(mark)
    return haunts


def marks(game: Game, grid: Grid) -> dict[str, Mark]:
    """Half of those who rest are out in the garden, by turns. The escort sits down where the gardener lingers."""
    state = garden(game)
    if not layout.layout_of(game, game.scene).pieces:
        return {}
    haunts = game.cached(("edengo:haunts", grid.key, layout.signature(game, game.scene)), lambda: _haunts(game, grid))
    if state.chore and state.chore.kind == "perch":
        haunts = [mark for mark in haunts if mark[:2] != (state.chore.x, state.chore.y)]
    found = {}
    if state.making.lingered >= _SITS_AFTER:
        near = (one for one in haunts if one.face == "down" and math.dist(one[:2], game.player.position) < _SITS_WITHIN)
        found = dict(zip(state.escort, near, strict=False))
    turn = int(state.clock / ticks(tuning(game).making.visit_seconds))
    resting = [id for id in state.companions if id not in state.escort and id not in state.reckoners]
    out = min(len(haunts), (len(resting) + 1) // 2)
    for index in range(out):
        if (mark := haunts[(index + turn // 2 * out) % len(haunts)]) not in found.values():
            found[resting[(index + turn * out) % len(resting)]] = mark
    return found


def look_in(game: Game, passed: int) -> None:
    """Whoever has come to a dry bed waters it, and so does a piece that `waters`."""
    state, placed = garden(game), layout.placed_here(game)
    is_near = any(math.dist(seat, game.player.position) < _SITS_WITHIN for seat in seats(game))
    state.making.lingered = min(_SITS_AFTER, state.making.lingered + passed) if is_near else 0
    sown = state.plots[game.scene].beds
    for one in layout.of_sort(game, "bed") if placed else ():
        bed = sown.get(key_of(one.at))
        if bed and not (bed.wet or bed.ripe) and _is_tended(game, one, placed):
            bed.wet, bed.growth = True, 0.0
            sparkle(game, "edengo:watered", *one.middle)


def _is_tended(game: Game, bed: Standing, placed: list[Standing]) -> bool:
    if any(math.dist(one.at, bed.at) <= one.piece.waters for one in placed if one.piece.waters):
        return True
    state, reach = garden(game), bed.piece.size[0] * TILE / 2 + _BESIDE + 2
    return bed in placed and any(
        one.id in state.companions
        and one.id not in state.escort
        and math.dist(one.position, bed.middle) < reach
        and game.component(one, Walker).pose == "work"
        for one in game.entities.values()
    )


def remarks(game: Game) -> list[Topic]:
    """About what is near the gardener, by companions who are near it too."""
    found: dict[str, Topic] = {}
    friends, dialogues, player = company(game), game.content.of(Dialogue), game.player.position
    for one in (*reversed(layout.pieces_of(game, game.scene)), *layout.of_sort(game, "path")):
        if math.dist(one.middle, player) > _NOTICES_WITHIN:
            continue
        flower = seeds.in_flower(game, one.at) if one.piece.sort == "bed" else None
        is_placed = one.piece.sort == "path" or key_of(one.at) in layout.layout_of(game, game.scene).pieces
        for topic in (*(flower.remarks if flower else ()), *(one.piece.remarks if is_placed else ())):
            speaker = dialogues[topic.dialogue].lines[0].speaker or ""
            body = body_of(game, speaker) if speaker in friends else None
            if body and math.dist(body.position, one.middle) < _NOTICES_WITHIN:
                found.setdefault(topic.dialogue, topic)
    return list(found.values())
