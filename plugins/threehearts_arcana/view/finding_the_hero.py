"""Whatever stands or bursts in front of the hero, the hero is drawn once more on top of it."""

from operator import attrgetter

from threehearts import Frame, Game, Layer
from threehearts_arcana.state import Run
from threehearts_arcana.view.outlines import outline
from threehearts_arcana.view.telegraphs import draw_rim_on_top
from threehearts_art import INK, RAMPS, Sprite
from threehearts_world import TILE

_CHEST_HEIGHT = 11
_LARGEST = 128  # No actor's sprite reaches further from its feet.
_DAZZLING = 64  # The radius of a burst in which the hero is easily lost.
_SHADE = (17, 14, 11)  # Stacked ovals make a soft dark ground for the outline.
_HIDDEN_RADIUS = 64  # A wider warning shows round any monster.


def keep_in_sight(game: Game, frame: Frame, run: Run, first: int) -> None:
    """Call it last. The hero's own sprites are those of the actors' layer from `first` on."""
    actors = frame.layers[Layer.ACTORS]
    own = sorted((item for item in actors[first:] if type(item) is Frame.Sprite), key=attrgetter("depth"))
    hidden = any(type(item) is Frame.Sprite and _hides(game, item) for item in actors[:first])
    if hidden:
        for blow in run.blows:
            zone = blow.zone
            if (
                blow.age < blow.warning
                and 0 < zone.radius < _HIDDEN_RADIUS
                and zone.touches(*game.player.position, TILE)
            ):
                draw_rim_on_top(frame, zone)
    dazzled = any(cut.zone.radius > _DAZZLING and cut.age >= 0 for cut in run.cuts)
    for radius in _SHADE if dazzled or hidden else ():
        frame.circle(game.player.x, game.player.y - _CHEST_HEIGHT, radius, INK, 0.35 if dazzled else 0.16, squash=1.2)
    if hidden or dazzled or run.hero.safe_for:
        for item in own:
            outline(frame, item, RAMPS["teal"][4], Layer.EFFECTS)
        frame.layers[Layer.EFFECTS] += [one if one.flash else one._replace(color=(*one.color[:3], 1)) for one in own]
    elif run.stage == "fight":
        frame.layers[Layer.EFFECTS] += own


def _hides(game: Game, item: Frame.Sprite) -> bool:
    """Whether it stands in front, and has a painted pixel on the hero's chest."""
    x, y = game.player.x - item.x, game.player.y - _CHEST_HEIGHT - item.y
    if item.depth <= game.player.y or abs(x) > _LARGEST or abs(y) > _LARGEST or not (item.scale_x and item.scale_y):
        return False
    if (sprite := game.content.of(Sprite).get(item.id)) is None:
        return False
    # The first frame stands for all, or the outline would blink with the animation.
    cel = game.cached(("arcana:cel", item.id), lambda: sprite.cel(sprite.animation("idle_side").frames[0]))
    column, row = int(x / item.scale_x - cel.left), int(y / item.scale_y - cel.top)
    return bool(cel.pixels[max(0, row - 4) : max(0, row + 4), max(0, column - 3) : max(0, column + 3), 3].any())
