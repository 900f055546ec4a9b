"""Draws a room."""

from threehearts import TICKS_PER_SECOND, Frame, Game
from threehearts_edengo.kinds.discoveries import Interior
from threehearts_edengo.rules.activities.captions import clear_prompt
from threehearts_edengo.rules.doorways import is_snug
from threehearts_edengo.rules.interacting import offered
from threehearts_edengo.state import garden
from threehearts_edengo.view import figures, finds, hud, lighting
from threehearts_edengo.view.scenery import draw_fixtures
from threehearts_ui import assists
from threehearts_world import WorldState, current_grid, draw_banner, draw_place


def draw(game: Game, frame: Frame, room: Interior) -> None:
    frame.zoom = 2 if is_snug(current_grid(game)) else 1
    draw_place(game, frame)
    draw_fixtures(game, frame, room.fixtures, game.tick / TICKS_PER_SECOND)
    finds.draw_finds(game, frame)
    figures.draw_gardener(game, frame)
    lighting.soften_glows(frame)
    finds.draw_found(game, frame)
    if game.paused:
        return
    draw_banner(frame, room.name, "", game.state(WorldState).clock, 8, scale=assists(game).text_scale)
    taken = [*hud.draw_totals(game, frame), *finds.draw_hint(game, frame)]
    finds.draw_keys(game, frame)
    if spot := offered(game):
        taken.append(clear_prompt(game, frame, spot.label, spot.x, spot.y, spot.above))
    if garden(game).news or garden(game).bubbles:
        hud.draw_bubbles(game, frame, taken + hud.draw_news(game, frame, taken))
