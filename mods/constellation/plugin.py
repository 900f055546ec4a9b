"""A technique of our own. Code says where it goes; `data/skill.json` keeps every number."""

import math
from itertools import pairwise

from pydantic import BaseModel, Field

from threehearts import Frame, Game, Layer, hookimpl, maths
from threehearts_arcana import Monster, Technique, Use
from threehearts_world import current_grid

FADE_TICKS = 45
CHEST_HEIGHT = 10


class Sky(BaseModel):
    """The last figure drawn. It is state, not a global, so that saves, replays and reloads keep it."""

    stars: list[tuple[float, float]] = []
    drawn_at: int = 0


class Chain(Technique):  # Data names it "chain", and these fields are the word's.
    """Leaps to the nearest foe in sight, and on from there, never to the same one twice."""

    leaps: int = Field(ge=1, le=20)
    reach: float = Field(gt=0)  # pixels, for each leap
    each: tuple[Technique, ...]  # What happens at each foe. A "strike" knows about defence and critical hits.

    def run(self, use: Use) -> None:
        game, monsters = use.game, use.game.content.of(Monster)
        foes = [one.position for one in game.entities.values() if one.id in monsters and not monsters[one.id].fixture]
        stars = [(use.x, use.y)]
        for _ in range(self.leaps):
            near = [foe for foe in foes if foe not in stars and self.can_leap(game, stars[-1], foe)]
            if not near:
                break
            x, y = min(near, key=lambda foe: math.dist(stars[-1], foe))
            stars.append((x, y))
            for technique in self.each:
                technique.run(use._replace(x=x, y=y))
        sky = game.state(Sky)
        sky.stars, sky.drawn_at = stars, game.tick

    def can_leap(self, game: Game, start: tuple[float, float], end: tuple[float, float]) -> bool:
        distance, angle = math.dist(start, end), maths.atan2(end[1] - start[1], end[0] - start[0])
        return distance <= self.reach and current_grid(game).reach(*start, angle, distance) >= distance


@hookimpl
def add_verbs() -> list[type[Technique]]:
    return [Chain]


@hookimpl
def on_draw(game: Game, frame: Frame) -> None:
    """Drawing only reads the state: the fade is worked out from the figure's age."""
    sky = game.state(Sky)
    left = 1 - (game.tick - sky.drawn_at) / FADE_TICKS
    stars = [(x, y - CHEST_HEIGHT) for x, y in sky.stars] if left > 0 else []
    for start, end in pairwise(stars):
        frame.line(start, end, 5 * left, "#62aef0", left / 2)
        frame.line(start, end, 1, "#eafcff", left)
    for x, y in stars:
        frame.sprite("constellation:star", x, y, time=game.tick / 60, layer=Layer.EFFECTS, alpha=min(1, left * 2))
        frame.light(x, y, 60 * left, "#a5e0fa", 1.5)
