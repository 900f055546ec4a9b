"""How the story bot comes to know people: it plays their scenes, and cares for those whose scenes are near."""

from threehearts import Button, Game, Input
from threehearts_edengo.bots import chores
from threehearts_edengo.rules import visits
from threehearts_edengo.rules.acquaintance import whom_to_care_for, whom_to_see
from threehearts_edengo.rules.bonds import wants_to_talk
from threehearts_edengo.state import garden
from threehearts_edengo.view import album, menus
from threehearts_ui import cursor_of
from threehearts_world import choose_row, nudge, tap

WISH = "friend"


def play_what_waits_here(game: Game) -> Input | None:
    scene = whom_to_see(game) if visits.waiting_here(game) else None
    return chores.work_at(game, visits.place_of(scene)) if scene else None


def seek_company(game: Game) -> Input | None:
    """For a gate that wants light. Whoever is not waiting here is found through the album."""
    if given := play_what_waits_here(game):
        return given
    return tap(game, Button.INVENTORY) if whom_to_see(game) or whom_to_care_for(game) else None


def in_panel(game: Game) -> Input:
    to_see = whom_to_see(game)
    scene, panel = to_see or whom_to_care_for(game), game.panels[-1]
    if scene and panel == "edengo:album":
        away = [one.id for one in album.people(game)].index(scene.person) - cursor_of(game)
        step = (away > 0) - (away < 0)
        return tap(game) if not away else nudge(game, y=step) if abs(away) >= album.COLUMNS else nudge(game, x=step)
    if scene and panel == "edengo:companion":
        talks = wants_to_talk(game, garden(game).companions[scene.person])
        wanted = game.text("edengo.care.visit" if to_see else "edengo.care.talk" if talks else "edengo.care.play")
        labels = [entry.label for entry in menus.companion_menu(game).entries]
        if wanted in labels:
            return choose_row(game, labels.index(wanted))
    return tap(game, Button.PAUSE)
