"""Draws a region, from back to front."""

from threehearts import Frame, Game
from threehearts_edengo.kinds.regions import here
from threehearts_edengo.kinds.tasks import tasks_of
from threehearts_edengo.rules import task_flow
from threehearts_edengo.rules.aims import aims
from threehearts_edengo.rules.interacting import offered
from threehearts_edengo.state import garden
from threehearts_edengo.view import figures, hud, legible, lighting
from threehearts_edengo.view.chore_in_hand import draw_chore
from threehearts_edengo.view.fog import draw_fog
from threehearts_edengo.view.guides import draw_guides
from threehearts_edengo.view.scenery import draw_grounds
from threehearts_ui import dim
from threehearts_world import WorldState, draw_banner, draw_place, draw_spots


def draw(game: Game, frame: Frame) -> None:
    if game.scene not in garden(game).plots:  # For the one tick in which the player is turned away.
        dim(frame, 1)
        return
    grid, region, state = draw_place(game, frame), here(game), garden(game)
    lighting.light_the_hour(game, frame)
    draw_grounds(game, frame)
    figures.draw_dens(game, frame)
    figures.draw_people(game, frame)
    figures.draw_gardener(game, frame)
    draw_fog(game, frame)
    for task in tasks_of(game, region.id):
        progress = state.tasks.get(task.id)
        if task.activity and progress and progress.stage != "new":
            game.guarded(task.activity.draw, game, frame, progress)
    legible.back_loose_words(frame)
    lighting.soften_glows(frame)
    lighting.draw_blooming(game, frame)
    draw_banner(frame, region.name, region.subtitle, game.state(WorldState).clock)
    if game.paused:
        return
    draw_chore(game, frame)
    found = aims(game)
    hud.draw_aims(frame, found)
    if not task_flow.holds_player(game):
        draw_guides(game, frame, grid, found[0] if found else None)
        hud.draw_totals(game, frame)
        hud.draw_site_costs(game, frame)
    if spot := offered(game):
        draw_spots(game, frame, [spot])
    hud.draw_news(game, frame)
    hud.draw_bubbles(game, frame)
