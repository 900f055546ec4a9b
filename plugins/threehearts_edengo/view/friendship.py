"""How bond scenes and pairs show: over people's heads, in the album and in a companion's menu."""

import math

from threehearts import Frame, Game, Layer
from threehearts_edengo.kinds.bond_scenes import BondScene, is_played, next_scene, region_of, scenes_of
from threehearts_edengo.kinds.pairs import since_asked, works_that_last
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.rules import pairing, visits
from threehearts_edengo.rules.acquaintance import bond_needed, wants_only_care
from threehearts_edengo.rules.bonds import next_level, scenes_lacking
from threehearts_edengo.rules.waking import body_of, position_of
from threehearts_edengo.state import garden
from threehearts_edengo.view import book
from threehearts_edengo.view.heart import describe_bond
from threehearts_ui import Rect, theme

ROSE = "#ffbcd0"


def draw_friends(game: Game, frame: Frame) -> None:
    people = game.content.of(Person)
    for scene in () if game.paused else visits.waiting_here(game):
        if body := body_of(game, scene.person):
            bob = math.sin(game.tick / 12) * 1.5
            frame.sprite("edengo:emote", body.x, body.y - 31 + bob, "heart", layer=Layer.EFFECTS)
    if work := pairing.at_work(game):
        share, (x, y) = since_asked(game, work.id) / pairing.SHOWN_TICKS, game.player.position
        for side, id in enumerate(work.people):
            radius = 12 + 260 * max(0, share - side * 0.08) ** 1.5
            frame.circle(x, y, radius, people[id].color, 0.8 * (1 - share), Layer.EFFECTS, inner=radius - 3, squash=0.7)
            from_x, from_y = position_of(game, id)
            for index in range(6):
                along = (share * 3 + index / 6) % 1
                at = from_x + (x - from_x) * along, from_y - 14 + (y - from_y) * along - 30 * math.sin(along * 1.6)
                frame.sprite("edengo:sparkle", *at, layer=Layer.EFFECTS, color=people[id].color, alpha=1 - share**3)
    for work in works_that_last(game):
        for side, id in enumerate(work.people):
            turn = game.tick / 14 + side * math.pi
            at = game.player.x + math.cos(turn) * 13, game.player.y - 4 + math.sin(turn) * 5
            frame.sprite("edengo:sparkle", *at, layer=Layer.EFFECTS, color=people[id].color)


def describe_closeness(game: Game, person: str) -> str:
    """What the next level of a companion's bond is waiting for."""
    bond = garden(game).companions[person]
    level = next_level(game, bond)
    lacking = scenes_lacking(game, person, level) if level else None
    if level is None or lacking is None:
        return describe_bond(game, bond)
    key = "scene" if lacking else "points" if bond.points < level.points else "regions"
    return game.text(f"edengo.bond.{key}", level=bond.level, points=int(bond.points), needed=level.points)


def draw_hearts(game: Game, frame: Frame, person: str, card: Rect) -> None:
    """One for each scene: full once it is played, beating while it is offered, and otherwise only a shape."""
    offered = visits.offer_of(game, person)
    for index, scene in enumerate(scenes_of(game, person)[:4]):
        is_lit = scene is offered or is_played(game, scene)
        beat = 1 + 0.3 * (scene is offered) * (game.tick // 20 % 2)
        x, y = card.middle.x + (index - (min(4, len(scenes_of(game, person))) - 1) / 2) * 11, card.top + 7 + 5 * beat
        color = theme.ACCENT if scene is offered else "#ffffff" if is_lit else "#524a8c"
        is_flat = scene is offered or not is_lit
        frame.sprite("edengo:emote", x, y, "heart", layer=Layer.SCREEN, scale=(beat, beat), color=color, flash=is_flat)


def add_scenes(game: Game, person: str, column: book.Column) -> None:
    played = [scene for scene in scenes_of(game, person) if is_played(game, scene)]
    for scene in played:
        column.add(game.text("edengo.album.scene", title=scene.title, memory=scene.memory).strip(), 7, ROSE)
        if post := scene.graduation:
            where = region_of(game, scene).name
            column.add(
                game.text("edengo.album.post", virtue=post.virtue, post=post.place, place=where), 7, theme.ACCENT
            )
    if coming := next_scene(game, person):
        is_offered = coming is visits.offer_of(game, person)
        column.add(_what_is_next(game, coming, is_offered), 7, theme.ACCENT if is_offered else theme.MUTED)


def _what_is_next(game: Game, scene: BondScene, is_offered: bool) -> str:
    if is_offered:
        return game.text("edengo.album.scene_offered", title=scene.title, place=region_of(game, scene).name)
    if wants_only_care(game, scene):
        return game.text("edengo.album.scene_at", level=bond_needed(scene))
    return game.text("edengo.album.scene_later")
