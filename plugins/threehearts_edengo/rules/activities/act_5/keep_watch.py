"""Keeping watch with a sentry: at his side, facing as he faces, walking when he walks and halting when he halts."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import Field, PositiveFloat

from threehearts import TICKS_PER_SECOND, Data, Frame, Game, Layer, Point, Text, maths, ticks
from threehearts_edengo.kinds.people import PersonRef
from threehearts_edengo.kinds.regions import At, Facing, Mark
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.activities.act_5.standing_together import WARM, draw_place_for_one, draw_pool, hum, teach
from threehearts_edengo.rules.feedback import murmur, sparkle
from threehearts_edengo.rules.placing_people import ANGLES, facing
from threehearts_edengo.rules.waking import clearness, grow_clear
from threehearts_edengo.state import Progress, garden
from threehearts_story import DialogueRef
from threehearts_world import Body, tile_middle

Stance = Literal["away", "ahead", "behind", "turned", "restless", "beside", "in_step"]
BESIDE = 19  # pixels
_NEAREST, _FURTHEST = 8, 36  # to his side
_SLACK, _WALKING_SLACK = 14, 26  # ahead of him or behind
_NOTICES = 70
_STONES = 6


class Post(Data):
    at: At
    face: Facing
    seconds: PositiveFloat = 3
    kept: DialogueRef | None = None
    """Murmured once the watch here is over."""


class Hints(Data):
    away: Text
    ahead: Text
    behind: Text
    turned: Text
    restless: Text
    beside: Text
    in_step: Text


class Sentry(NamedTuple):
    at: Point
    angle: float
    marching: bool

    def offset(self, ahead: float, aside: float) -> Point:
        cos, sin = maths.cos(self.angle), maths.sin(self.angle)
        return Point(self.at.x + cos * ahead - sin * aside, self.at.y + sin * ahead + cos * aside)


@dataclass(slots=True)
class March:
    to_go: float = 0.0  # The pixels left to the next post.


class KeepWatch(Activity):
    """`amount` counts the posts kept."""

    keeper: PersonRef
    posts: tuple[Post, ...] = Field(min_length=1)
    pace: PositiveFloat = 82
    """Pixels a second."""
    clears_by: float = Field(default=0.6, ge=0, le=1)
    cairn: At
    """Where the weight is put down."""
    onlookers: At
    """Where the escort waits, so that his side is left to the gardener."""
    hints: Hints

    def fits(self, progress: Progress) -> bool:
        return progress.amount <= len(self.posts)

    def sentry(self, progress: Progress) -> Sentry:
        index = min(int(progress.amount), len(self.posts) - 1)
        post, to_go = self.posts[index], progress.own(March).to_go
        end, start = tile_middle(*post.at), tile_middle(*self.posts[index - 1].at)
        if to_go <= 0:
            return Sentry(end, ANGLES[post.face], marching=False)
        angle = maths.atan2(end.y - start.y, end.x - start.x)
        return Sentry(Point(end.x - maths.cos(angle) * to_go, end.y - maths.sin(angle) * to_go), angle, marching=True)

    def stance(self, game: Game, progress: Progress) -> Stance:
        (at, angle, marching), body = self.sentry(progress), game.component(game.player, Body)
        dx, dy = game.player.x - at.x, game.player.y - at.y
        ahead, aside = dx * maths.cos(angle) + dy * maths.sin(angle), abs(dy * maths.cos(angle) - dx * maths.sin(angle))
        if math.hypot(dx, dy) > _NOTICES or aside > _FURTHEST:
            return "away"
        if abs(ahead) > (_WALKING_SLACK if marching else _SLACK) or aside < _NEAREST:
            return "ahead" if ahead > 0 else "behind"
        if marching:
            return "in_step"
        if maths.cos(body.facing - angle) < 0.6:
            return "turned"
        return "restless" if body.moving else "beside"

    def tick(self, game: Game, progress: Progress) -> bool:
        march = progress.own(March)
        stance, kept = self.stance(game, progress), int(progress.amount)
        if kept >= len(self.posts):
            return True
        if stance in ("in_step", "beside"):
            hum(game, progress, progress.amount / len(self.posts))
        if stance == "in_step":
            march.to_go = max(0, march.to_go - self.pace / TICKS_PER_SECOND)
        elif stance == "beside":
            progress.amount = min(kept + 1, progress.amount + 1 / ticks(self.posts[kept].seconds))
            if int(progress.amount) > kept:
                self._leave_post(game, progress, kept)
        return progress.amount >= len(self.posts)

    def _leave_post(self, game: Game, progress: Progress, index: int) -> None:
        post = self.posts[index]
        sparkle(game, "edengo:hill_together", *tile_middle(*post.at))
        grow_clear(game, self.keeper, clearness(game, self.keeper) + self.clears_by / len(self.posts))
        if post.kept:
            murmur(game, post.kept)
        if index + 1 < len(self.posts):
            progress.own(March).to_go = math.dist(tile_middle(*post.at), tile_middle(*self.posts[index + 1].at))

    def skip(self, game: Game, progress: Progress) -> None:
        progress.amount = len(self.posts)

    def marks(self, game: Game, progress: Progress) -> dict[str, Mark]:
        (at, angle, marching), stance = self.sentry(progress), self.stance(game, progress)
        face = facing(maths.cos(angle), maths.sin(angle))
        sags = face == "down" and not marching and stance != "beside"
        pose = "walk" if stance == "in_step" else "bowed" if sags else None
        x, y = tile_middle(*self.onlookers)
        marks = {id: Mark(x + index * 20, y, "sit", "right") for index, id in enumerate(garden(game).escort)}
        return marks | {self.keeper: Mark(*at, pose, face, snap=True)}

    def target(self, game: Game, progress: Progress) -> Point | None:
        at = self.sentry(progress).at
        return at if math.dist(at, game.player.position) > _NOTICES else None

    def status(self, game: Game, progress: Progress) -> str:
        return f"{int(progress.amount)}/{len(self.posts)}"

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        for post in self.posts[: int(progress.amount)]:
            x, y = tile_middle(*post.at)
            for side in (-6, 6):
                frame.sprite("edengo:hill_footprints", x + side, y + 4, layer=Layer.MARKS, color=WARM, alpha=0.6)
        if progress.stage == "done":
            frame.sprite("edengo:hill_cairn", *tile_middle(*self.cairn))
            frame.light(*tile_middle(*self.cairn), 44, WARM, 1.3)
            return
        sentry, stance = self.sentry(progress), self.stance(game, progress)
        if stance in ("beside", "in_step"):
            frame.line(sentry.at, game.player.position, 7, WARM, 0.4, Layer.MARKS)
            draw_pool(frame, *sentry.at, 0, radius=9)
            draw_pool(frame, *game.player.position, progress.amount % 1, radius=9)
        else:
            for side in (-BESIDE, BESIDE):
                draw_place_for_one(game, frame, *sentry.offset(0, side), sentry.angle + math.pi / 2)
        for step in range(3):
            ahead = 20 + (step * 12 + game.tick / 4) % 36
            alpha = (56 - ahead) / 30
            frame.sprite(
                "edengo:ui_arrow", *sentry.offset(ahead, 0), layer=Layer.MARKS, angle=sentry.angle, alpha=alpha
            )
        self._draw_weight(game, frame, progress, sentry.at, shared=stance not in ("away", "ahead", "behind"))
        teach(game, frame, getattr(self.hints, stance), sentry.at)

    def _draw_weight(self, game: Game, frame: Frame, progress: Progress, at: Point, *, shared: bool) -> None:
        """Stones stand on his head. Half of them cross over, one by one, and the pile stops swaying."""
        crossed = progress.amount / len(self.posts) * _STONES / 2
        for stone in range(_STONES):
            order = _STONES - 1 - stone
            share = min(1, max(0, (crossed - order) * 3))
            sway = maths.sin(game.tick / 14) * stone * (0.15 if shared else 0.7)
            x = at.x + sway + (game.player.x - at.x) * share
            start, end = at.y - 22 - stone * 5, game.player.y - 22 - order * 5
            y = start + (end - start) * share - maths.sin(share * math.pi) * 8
            frame.sprite("edengo:hill_burden", x, y, layer=Layer.EFFECTS, color=WARM if shared else "#9c98b8")
