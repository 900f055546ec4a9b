"""Draws a region, from back to front."""

from threehearts import Frame, Game, ticks
from threehearts_edengo.kinds.bond_scenes import steps_in
from threehearts_edengo.kinds.discoveries import room_here
from threehearts_edengo.kinds.regions import afterwards, here
from threehearts_edengo.kinds.tasks import activities, tasks_of
from threehearts_edengo.rules import task_flow
from threehearts_edengo.rules.activities.captions import clear_prompt, figure_areas
from threehearts_edengo.rules.aims import aims
from threehearts_edengo.rules.interacting import offered
from threehearts_edengo.rules.readings import as_shown
from threehearts_edengo.state import garden
from threehearts_edengo.view import figures, finds, hud, indoors, lighting, wish_card
from threehearts_edengo.view.chore_in_hand import draw_chore
from threehearts_edengo.view.directions import with_directions
from threehearts_edengo.view.fog import draw_fog
from threehearts_edengo.view.friendship import draw_friends
from threehearts_edengo.view.guides import draw_guides
from threehearts_edengo.view.newcomers import draw_circle
from threehearts_edengo.view.posts import draw_posts
from threehearts_edengo.view.rider import draw_rider, ridden
from threehearts_edengo.view.scenery import draw_grounds
from threehearts_ui import Rect, assists, dim
from threehearts_world import WorldState, current_grid, draw_banner, draw_place

_BANNER, _BANNER_TICKS = Rect(120, 55, 400, 50), ticks(3.5)


def draw(game: Game, frame: Frame) -> None:
    if game.scene not in garden(game).plots:  # For the one tick in which the player is turned away.
        dim(frame, 1)
        return
    if room := room_here(game):
        indoors.draw(game, frame, room)
        return
    region, state = here(game), garden(game)
    begun = [
        (task.activity, progress)
        for task in (*tasks_of(game, region.id), *steps_in(game, region.id))
        if task.activity and (progress := state.tasks.get(task.id)) and progress.stage != "new"
    ]
    filling = [(activity, progress) for activity, progress in begun if activity.fills_view and progress.stage != "done"]
    if not filling:
        _draw_region(game, frame)
    for activity, progress in filling or begun:
        game.guarded(as_shown(game, activity).draw, game, frame, progress)
    lighting.soften_glows(frame)
    lighting.draw_blooming(game, frame)
    subtitle = ((later := afterwards(game)) and later.subtitle) or region.subtitle
    draw_banner(frame, region.name, subtitle, game.state(WorldState).clock, scale=assists(game).text_scale)
    if not game.paused:
        _draw_interface(game, frame)
    finds.draw_found(game, frame)


def _draw_region(game: Game, frame: Frame) -> None:
    draw_place(game, frame)
    lighting.light_the_hour(game, frame)
    draw_grounds(game, frame)
    finds.draw_finds(game, frame)
    wish_card.draw_rings(game, frame)
    figures.draw_dens(game, frame)
    figures.draw_people(game, frame)
    if lion := ridden(game):
        draw_rider(game, frame, lion)
    else:
        figures.draw_gardener(game, frame)
    draw_friends(game, frame)
    draw_circle(game, frame)
    draw_posts(game, frame)
    draw_fog(game, frame)


def _draw_interface(game: Game, frame: Frame) -> None:
    if any(game.guarded(activity.is_hushed, game, progress) for activity, progress in activities(game)):
        draw_chore(game, frame)
        return
    found = aims(game)
    taken = draw_chore(game, frame) + hud.draw_aims(game, frame, with_directions(game, found))
    taken += wish_card.draw(game, frame, 4 + max((area.bottom for area in taken if area.left < 10), default=0))
    if not task_flow.holds_player(game):
        draw_guides(game, frame, current_grid(game), found[0] if found else None)
        taken += [*hud.draw_totals(game, frame), *hud.draw_site_costs(game, frame)]
        taken += finds.draw_hint(game, frame)
        taken.append(finds.draw_keys(game, frame))
    if spot := offered(game):
        taken.append(clear_prompt(game, frame, spot.label, spot.x, spot.y, spot.above))
    if garden(game).news or garden(game).bubbles:
        taken += _kept_by_activities(game, frame) + figure_areas(game, frame)
        taken += [_BANNER] * (game.state(WorldState).clock < _BANNER_TICKS)
        taken += hud.draw_news(game, frame, taken)
        hud.draw_bubbles(game, frame, taken)


def _kept_by_activities(game: Game, frame: Frame) -> list[Rect]:
    kept = []
    for activity, progress in activities(game):
        kept += [] if activity.chatty else [hud.HINTS]
        kept += game.guarded(activity.screen_areas, game, frame, progress) or []
    return kept
