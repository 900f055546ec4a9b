"""The album wall of 하늘마을."""

import math

from threehearts import Frame, Game, Layer, maths
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import At
from threehearts_edengo.kinds.sprites import LANTERN, blend, draw_look
from threehearts_edengo.kinds.tasks import Activity, is_done, tasks_of
from threehearts_edengo.kinds.wants import Wishing
from threehearts_edengo.rules.activities.act_7.group_picture import GroupPicture
from threehearts_edengo.state import Progress, garden
from threehearts_story import Condition, holds
from threehearts_world import tile_middle

_WIDTH, _PITCH, _ROW = 292, 28, 34


class AlbumWall(Activity):
    """Scenery: a frame for each companion, filled once their picture is taken, and one more at the end."""

    at: At
    whole: tuple[Condition, ...]
    """When the last frame is filled."""

    def tick(self, game: Game, progress: Progress) -> bool:
        return True

    def places(self, game: Game) -> dict[str, bool]:
        """Whether each one's picture hangs. Guests bring their own."""
        places = dict.fromkeys(garden(game).companions, True)
        for task in tasks_of(game, game.scene):
            if isinstance(task.activity, GroupPicture):
                places |= {sitter.person: is_done(game, task.id) for sitter in task.activity.sitters}
            elif isinstance(task.activity, Wishing):  # Those on its stage are photographed once it is met.
                places |= dict.fromkeys(task.stage, is_done(game, task.id))
        return places

    def draw(self, game: Game, frame: Frame, progress: Progress) -> None:
        (middle, foot), people = tile_middle(*self.at), game.content.of(Person)
        frame.sprite("edengo:sky_album_wall", middle, foot + 8, layer=Layer.GROUND)
        hung = [people[id] if taken else None for id, taken in self.places(game).items() if id in people]
        across = len(hung) // 2 + 1
        pitch = min(_PITCH, _WIDTH // across)
        for index, person in enumerate([*hung, None]):
            row, column = divmod(index, across)
            x, y = middle + round((column - (across - 1) / 2) * pitch), foot - 36 + row * _ROW
            paper = blend(person.color, "#ffffff", 0.45) if person else "#ffffff"
            frame.sprite("edengo:sky_picture_frame", x, y, layer=Layer.GROUND, color=paper)
            look = garden(game).first_look
            if person:
                frame.sprite(person.sprite, x, y - 1, "idle_down", layer=Layer.GROUND)
            elif index == len(hung) and look and holds(game, self.whole):
                draw_look(frame, look, x, y - 2, "bowed", layer=Layer.GROUND)
                for spark in range(5):
                    turn = game.tick / 50 + spark * math.tau / 5
                    at = x + maths.cos(turn) * 17, y - 13 + maths.sin(turn) * 21
                    frame.sprite("edengo:sparkle", *at, layer=Layer.EFFECTS, color=LANTERN)
            else:
                frame.sprite("edengo:sky_empty_shape", x, y - 2, layer=Layer.GROUND)


ACTIVITIES = (AlbumWall,)
