"""What the player might do next, and where."""

from typing import NamedTuple

from threehearts import Game, Point
from threehearts_edengo.kinds.bond_scenes import region_of
from threehearts_edengo.kinds.newcomers import circle_tuning
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import Region, here, the_path
from threehearts_edengo.kinds.tasks import is_told, open_tasks
from threehearts_edengo.rules import acquaintance, unlocking, visits
from threehearts_edengo.rules.callers import is_closed
from threehearts_edengo.rules.circle import walking
from threehearts_edengo.rules.goals import where_to_tend
from threehearts_edengo.rules.making import shed
from threehearts_edengo.rules.making.layout import all_beds
from threehearts_edengo.state import garden
from threehearts_world import tile_middle


class Aim(NamedTuple):
    text: str
    status: str = ""
    target: Point | None = None
    vague: float = 0
    optional: bool = False


def aims(game: Game) -> list[Aim]:
    """The story's first."""
    found = []
    for task, progress in open_tasks(game):
        activity = task.activity
        if task.aim and activity and progress.stage == "doing":
            status, target = (game.guarded(ask, game, progress) for ask in (activity.status, activity.target))
            point = target if isinstance(target, Point) else None
            found.append(Aim(task.aim, status if isinstance(status, str) else "", point, activity.vague, task.optional))
    leads_on = all(task.optional for task, _ in open_tasks(game)) and not _has_come_back(game)
    if leads_on and (onward := _onward(game)):
        found.append(onward)
    found += _newcomer(game) + _company(game)
    if saving := shed.saving(game):
        text, mam = game.text("edengo.aim.saving", name=saving[0].name), saving[1].mam
        found.append(Aim(text, f"{min(garden(game).mam, mam)}/{mam}", optional=True))
    return sorted(found, key=lambda aim: aim.optional)


def _newcomer(game: Game) -> list[Aim]:
    if visits.in_play(game) or (errand := walking.errand(game)) is None:
        return []
    if errand.region.id != game.scene:
        return [Aim(errand.text, target=walking.way_to(game, errand.region))]
    return [Aim(errand.text, errand.status, errand.at, errand.vague)]


def _company(game: Game) -> list[Aim]:
    """Someone who waits here. While a gate wants light, also someone elsewhere, or else whom to care for."""
    people, is_wanted = game.content.of(Person), acquaintance.wants_light(game)
    if visits.in_play(game) or not (is_wanted or visits.waiting_here(game)):
        return []
    if scene := acquaintance.whom_to_see(game):
        name, region = people[scene.person].name, region_of(game, scene)
        if region.id == game.scene:
            return [Aim(game.text("edengo.aim.see", name=name), target=visits.place_of(scene), optional=True)]
        return [Aim(game.text("edengo.aim.see_in", name=name, place=region.name))]
    if scene := acquaintance.whom_to_care_for(game):
        status = f"{garden(game).companions[scene.person].level}/{acquaintance.bond_needed(scene)}"
        return [Aim(game.text("edengo.aim.care_for", name=people[scene.person].name), status)]
    return []


def _has_come_back(game: Game) -> bool:
    """The path has been walked to its end, and the story still has something to do here."""
    return bool(garden(game).active) and is_told(game, the_path(game)[-1])


def _onward(game: Game) -> Aim | None:
    region, furthest = here(game), unlocking.frontier(game)
    if furthest is the_path(game)[-1] and is_told(game, furthest):  # The path has been walked to its end.
        school = game.content.of(Region)[circle_tuning(game).school]
        if is_closed(game) or region in (school, furthest):
            return None
        return Aim(game.text("edengo.aim.newcomer", name=school.name), target=walking.way_to(game, school))
    if furthest is not region:
        way = region.gate_on if unlocking.neighbour(game, region, 1) is furthest else region.signpost
        way = way or region.signpost or region.gate_on
        return Aim(game.text("edengo.walk_to", name=furthest.name), target=tile_middle(*way) if way else None)
    if following := unlocking.awaits_soil(game, region):
        status = f"{garden(game).soil // 1:.0f}/{following.soil_needed:.0f}"
        return Aim(game.text("edengo.aim.soil"), status, where_to_tend(game, all_beds(game)))
    return None
