"""Whom to go and see, when a gate wants more gathered light."""

import math

from threehearts import Game
from threehearts_edengo.kinds.bond_scenes import BondScene, next_scene, region_of
from threehearts_edengo.kinds.tasks import activities
from threehearts_edengo.rules import visits
from threehearts_edengo.rules.activities.errands import Until
from threehearts_edengo.rules.goals import GatheredLight
from threehearts_edengo.rules.rule_verbs import Bond
from threehearts_edengo.state import garden
from threehearts_story import holds


def wants_light(game: Game) -> bool:
    """Whether the story here waits for gathered light."""
    return any(
        isinstance(goal, GatheredLight)
        for activity, _ in activities(game)
        if isinstance(activity, Until)
        for goal in activity.unmet(game)
    )


def bond_needed(scene: BondScene) -> int:
    own = (one.at_least for one in scene.when if isinstance(one, Bond) and one.who == scene.person)
    return max((math.ceil(level) for level in own if isinstance(level, int | float)), default=1)


def whom_to_see(game: Game) -> BondScene | None:
    """The nearest of those who wait here, or else someone in the earliest region."""
    here = visits.waiting_here(game)
    away = (scene for scene in visits.on_offer(game) if region_of(game, scene).id != game.scene)
    nearest = min(here, key=lambda scene: math.dist(visits.place_of(scene), game.player.position), default=None)
    return nearest or min(away, key=lambda scene: region_of(game, scene).act, default=None)


def wants_only_care(game: Game, scene: BondScene) -> bool:
    """Whether nothing but a higher bond keeps it from being offered."""
    rest = (one for one in scene.when if not (isinstance(one, Bond) and one.who == scene.person))
    is_short = garden(game).companions[scene.person].level < bond_needed(scene)
    return is_short and visits.is_open(game, scene) and holds(game, rest)


def whom_to_care_for(game: Game) -> BondScene | None:
    """The coming scene that is the fewest levels away, and of those the one whose bond has most points."""
    bonds = garden(game).companions
    coming = [scene for id in bonds if (scene := next_scene(game, id)) and wants_only_care(game, scene)]
    return min(
        coming, key=lambda one: (bond_needed(one) - bonds[one.person].level, -bonds[one.person].points), default=None
    )
