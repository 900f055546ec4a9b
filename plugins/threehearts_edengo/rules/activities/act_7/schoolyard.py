"""The first steps, and the lion that is seen far off."""

from threehearts import TICKS_PER_SECOND, Frame, Game, Layer, Text, maths
from threehearts_art import SpriteRef
from threehearts_edengo.kinds.lions import Lion
from threehearts_edengo.kinds.people import LionRef
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.tasks import Activity
from threehearts_edengo.rules.activities.errands import Reach
from threehearts_edengo.rules.daylight import is_night
from threehearts_edengo.state import Progress, garden
from threehearts_ui import key_name, prompt
from threehearts_world import tile_middle, to_view


class FirstSteps(Reach):
    """A walk that shows which keys do it."""

    hint: Text

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        if progress.stage == "doing" and not game.paused:
            prompt(frame, key_name(game, "MOVE"), self.hint, *to_view(frame, game.player.x, game.player.y + 12))


class FarLion(Activity):
    """Scenery: a lion's silhouette drifts across the moon until the lion has been met."""

    lion: LionRef
    at: At
    moon: SpriteRef

    def tick(self, game: Game, progress: Progress) -> bool:
        return True

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        if not is_night(game):
            return
        (x, y), seconds = tile_middle(*self.at), game.tick / TICKS_PER_SECOND
        frame.sprite(self.moon, x, y + 22, layer=Layer.MARKS)
        frame.light(x, y + 30, 150, "#c4c8f4", 0.9)
        if self.lion not in garden(game).lions_met:
            sprite, turn = game.content.of(Lion)[self.lion].sprite, seconds / 4
            at = x + maths.sin(turn) * 11, y + 11 + maths.sin(seconds * 1.4) * 2
            flip = maths.cos(turn) < 0
            frame.sprite(
                sprite, *at, "cub_walk", seconds / 2, layer=Layer.MARKS, flip=flip, color="#3a3468", flash=True
            )


ACTIVITIES = (FirstSteps, FarLion)
