"""What the inspector is looking at, and how a click or a word names it."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from threehearts import Entity, Finding, Frame, Game, Layer
from threehearts_art import Sprite
from threehearts_devtools.style import inside
from threehearts_ui import Rect

_AT_ITS_FEET = 6  # How far an entity may be from the origin of its sprite.
_UNDRAWN_REACH = 10


class Subject(NamedTuple):
    """An entity by its uid, a plugin's state by its id, or a finding."""

    uid: int | None = None
    plugin: str | None = None
    finding: Finding | None = None


def kind_of(game: Game, id: str) -> str | None:
    """Several kinds may share an id. The thing itself says more than its sprite, its sound or its name plate."""
    kinds = [kind for kind, records in game.content.items() if id in records]
    return max(kinds, key=lambda kind: hasattr(game.content[kind][id], "sprite"), default=None)


def record_of(game: Game, entity: Entity) -> tuple[str, str] | None:
    id = "world:player" if entity is game.player else entity.id
    kind = kind_of(game, id)
    return (kind, id) if kind else None


def sources(game: Game, kind: str, id: str) -> list[str]:
    """Where the record is defined, and then where each other file first writes to it."""
    writes = game.content.why(kind, id)
    defined = max((index for index, write in enumerate(writes) if write["field"] == "id"), default=0)
    places: dict[str, int] = {}
    for write in writes[defined:]:
        places.setdefault(f"{write['mod']}/{write['file']}", write["line"])
    return [f"{file}:{line}" for file, line in places.items()]


def area_of(game: Game, drawn: Frame.Sprite) -> Rect | None:
    sprite = game.content.of(Sprite).get(drawn.id)
    if sprite is None:
        return None
    index = sprite.animation(drawn.animation).at(drawn.time)
    cel = game.cached(("devtools:cel", drawn.id, index), lambda: sprite.cel(index))
    height, width = cel.pixels.shape[:2]
    left = min(cel.left * drawn.scale_x, (cel.left + width) * drawn.scale_x)
    return Rect(drawn.x + left, drawn.y + cel.top * drawn.scale_y, width * abs(drawn.scale_x), height * drawn.scale_y)


def _sprites(frame: Frame) -> list[Frame.Sprite]:
    """Topmost first."""
    actors = sorted(frame.layers[Layer.ACTORS], key=lambda item: item.depth)
    return [item for item in reversed(frame.layers[Layer.GROUND] + actors) if isinstance(item, Frame.Sprite)]


def _stands_for(drawn: Frame.Sprite, entity: Entity) -> bool:
    """The depth of one that leaps is still that of its feet."""
    return max(abs(drawn.x - entity.x), min(abs(drawn.y - entity.y), abs(drawn.depth - entity.y))) <= _AT_ITS_FEET


def entity_area(game: Game, frame: Frame, entity: Entity) -> Rect:
    own = [drawn for drawn in _sprites(frame) if _stands_for(drawn, entity)]
    nearest = min(own, key=lambda drawn: math.dist((drawn.x, drawn.depth), entity.position), default=None)
    return (nearest and area_of(game, nearest)) or Rect(entity.x - 8, entity.y - 12, 16, 16)


def pick(game: Game, frame: Frame, pointer: tuple[int, int]) -> Subject | None:
    """An entity; else what a sprite belongs to; else what a plugin finds there."""
    x, y = round(pointer[0] + frame.camera[0]), round(pointer[1] + frame.camera[1])
    under = [(drawn, area) for drawn in _sprites(frame) if (area := area_of(game, drawn)) and inside(area, (x, y))]
    entities = [
        entity
        for entity in game.entities.values()
        if any(_stands_for(drawn, entity) for drawn, _ in under) or math.dist(entity.position, (x, y)) <= _UNDRAWN_REACH
    ]
    if entities:
        return Subject(uid=min(entities, key=lambda entity: math.dist(entity.position, (x, y + 8))).uid)
    with game.reading():
        answers = game.hook.on_inspect(game=game, x=x, y=y)
    found = [
        one for one in reversed(answers) if isinstance(one, Finding)
    ]  # A later plugin lays its things over an earlier one's.
    for drawn, area in under[:1]:
        owners = _owners(game).get(drawn.id, [])
        known = [finding for finding in found if (finding.kind, finding.id) in owners]
        kind, id = owners[0] if len(owners) == 1 else ("sprites", drawn.id)
        facts = {"x": drawn.x, "y": drawn.y, "sprite": drawn.id, "animation": drawn.animation}
        return Subject(finding=replace(known[0], area=area) if known else Finding(kind, id, facts, area))
    return Subject(finding=found[0]) if found else None


def _owners(game: Game) -> Mapping[str, list[tuple[str, str]]]:
    """For each sprite, the records that wear it."""

    def gather() -> dict[str, list[tuple[str, str]]]:
        owners: dict[Any, list[tuple[str, str]]] = {}
        for kind, records in game.content.items():
            for id, record in records.items():
                if isinstance(sprite := getattr(record, "sprite", None), str):
                    owners.setdefault(sprite, []).append((kind, id))
        return owners

    return game.cached("devtools:owners", gather)
