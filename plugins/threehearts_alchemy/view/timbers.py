"""Draws the timbers, which blacken and shudder as they burn."""

from threehearts import Frame, Game, Layer, ticks
from threehearts_alchemy.kinds.caves import Fixture
from threehearts_alchemy.rules.timbers import timbers_near
from threehearts_world import WorldState

_LEG = 16  # pixels
_CHARRING = ("#ffffff", "#d8b8a8", "#a87868", "#784848", "#503038")


def draw_timbers(game: Game, frame: Frame, alpha: float) -> None:
    world = game.state(WorldState)
    for timber, props in timbers_near(game, (world.camera_x, world.camera_y)):
        burnt = min(1, timber.charred / ticks(props.burn_time))
        color = _CHARRING[round(burnt * (len(_CHARRING) - 1))]
        x = timber.x + (world.clock // 3 % 2 if timber.alight and burnt > 0.7 else 0)
        foot = timber.top + props.height
        for y in range(round(timber.y), round(foot), -_LEG):
            frame.sprite(props.legs, x, y + 4, layer=Layer.GROUND, color=color, alpha=alpha)
        frame.sprite(
            game.content.of(Fixture)[timber.id].sprite, x, foot + 1, layer=Layer.GROUND, color=color, alpha=alpha
        )
