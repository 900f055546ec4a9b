"""One contact sheet of the whole game: `python tests/bench/gallery.py SHEET.png [PART_OF_A_NAME ...]`.

Each sight is staged, not played to. A stager yields a name whenever its game is ready to be looked at.
"""

import argparse
import sys
from pathlib import Path

from PIL import Image, ImageDraw

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from support import Play
from threehearts import Input
from threehearts_alchemy import METRE, SCENE
from threehearts_alchemy.rules.expedition import follow
from threehearts_alchemy.rules.pencil_line import take_sample
from threehearts_alchemy.state import AlchemyState, Candidate, Sample
from threehearts_arcana import ArcanaState, spawn_monster
from threehearts_arcana.rules.commands import COMMANDS
from threehearts_art import font_at
from threehearts_edengo.bots.activities import demonstrate
from threehearts_edengo.kinds.regions import the_path
from threehearts_edengo.kinds.tasks import tasks_of
from threehearts_edengo.rules import task_flow
from threehearts_edengo.rules.actions import Fleeting
from threehearts_edengo.state import Progress, garden
from threehearts_endings.state import EndingsState, Showing
from threehearts_ui import open_menu
from threehearts_ui.state import UiState
from threehearts_world import WorldState, current_grid, tile_middle

CELL, CAPTION = (640, 360), 18
_SETTLED = 600  # Ticks in a place, by when its fade and its banner are gone.
_DEMONSTRATED = 8  # ticks
_NOON = 7 / 24
_SAMPLE = Sample("alchemy:oil", "alchemy:flame", "alchemy:combustion_gas", "alchemy:upper", 6)


def arrive(play, scene):
    play.game.panels.clear()
    play.game.jump(scene)
    play.step(2)
    settle(play)


def settle(play):
    play.game.panels.clear()
    play.game.state(WorldState).clock += _SETTLED


def stand(play, at):
    world, grid = play.game.state(WorldState), current_grid(play.game)
    x, y = play.game.player.position = grid.nearest_free(*at)
    world.camera_x = min(max(x, CELL[0] / 2), grid.width * 16 - CELL[0] / 2)
    world.camera_y = min(max(y, CELL[1] / 2), grid.height * 16 - CELL[1] / 2)


def screens(play, *panels):
    for panel in panels:
        play.game.panels.clear()
        open_menu(play.game, panel)
        yield panel
    play.game.panels.clear()


def front(play):
    arrive(play, "hub:room")
    yield "hub:room"
    play.game.state(UiState).subject = "assists"
    yield from screens(
        play, "ui:title", "ui:pause", "ui:options", "ui:settings", "ui:controls", "ui:mods", "ui:credits"
    )


def kingdom(play):
    """With all that a player can own."""
    game, go_to_room = play.game, next(command for command in COMMANDS if command.name == "room").run
    state, skills = game.state(ArcanaState), game.content["skills"]
    state.gold, state.hearts, state.cleared = 99_999, [1, 2, 3], list(game.content["chapters"])
    state.bag = dict.fromkeys(game.content["items"], 99)
    memories = sorted(
        (id for id in skills if skills[id].type == "passive"), key=lambda id: -len(skills[id].description)
    )
    state.passives = memories[2:10]
    state.skills = [id for id, skill in skills.items() if skill.type == "active"]
    for id, chapter in game.content["chapters"].items():
        arrive(play, id)
        natives = [one for one in game.content["monsters"].values() if one.chapter == chapter.number]
        for room in dict.fromkeys((chapter.rooms[min(1, len(chapter.rooms) - 1)], chapter.rooms[-1])):
            go_to_room(game, room.id)
            left, top, width, height = room.bounds
            cast = [one for one in natives if (one.type == "boss") == (room is chapter.rooms[-1]) and not one.fixture]
            for index, monster in enumerate(cast[:3]):
                at = current_grid(game).nearest_free(left + width / 2 + (0, -70, 70)[index], top + height / 2)
                spawn_monster(game, monster.id, at)
            for _ in range(5):
                game.player.hp = game.player.max_hp
                settle(play)
                play.step(12)
            settle(play)
            yield f"{id} {room.id}"
    state.run.offer = memories[:3]
    catalogues = [id for id in play.build._rules.panels if f"{id}_question" in play.build._rules.panels]
    yield from screens(play, *dict.fromkeys(("arcana:offer", "arcana:chapters", "arcana:inventory", *catalogues)))


def regions(play):
    game, state = play.game, garden(play.game)
    for region in the_path(game):
        arrive(play, region.id)
        for look in ("dim", "bloomed"):
            if look == "bloomed":
                state.quiet = True
                task_flow.skip(game, region)
                state.quiet, state.plots[region.id].phase = False, "티"
                state.sites |= {id: 1 for id, site in game.content["sites"].items() if site.region == region.id}
                arrive(play, region.id)
            state.days, state.active, state.news = int(state.days) + _NOON, [], []
            stand(play, tile_middle(*region.camps[0]))
            yield f"{region.id} {look}"


def set_pieces(play):
    """Each kind of activity, a moment into being played by its own demonstration."""
    game, state, shown = play.game, garden(play.game), set()
    for region in the_path(game):
        arrive(play, region.id)
        for task in tasks_of(game, region.id):
            if task.activity and type(task.activity) not in shown:
                shown.add(type(task.activity))
                progress = state.tasks[task.id] = Progress("doing")
                state.active = [task.id]
                task.activity.begin(game, progress)
                stand(play, task.activity.target(game, progress) or game.player.position)
                for _ in range(_DEMONSTRATED):
                    game.panels.clear()
                    if progress.stage == "doing":
                        play.advance(demonstrate(task.activity, game, progress) or Input())
                settle(play)
                yield task.id
            progress = state.tasks[task.id] = Progress("done")
            state.quiet = True
            if task.activity:
                task.activity.begin(game, progress)
                task.activity.skip(game, progress)
            for action in task.then:
                if not isinstance(action, Fleeting):
                    action.run(game)
            state.quiet = False


def garden_screens(play):
    game, state = play.game, garden(play.game)
    arrive(play, the_path(game)[-1].id)
    state.bag, state.mam, state.soil = dict.fromkeys(game.content["goods"], 99), 9999, 9999
    yield "edengo:hud"
    state.subject = next(iter(state.companions))
    books = ("heart", "bag", "album", "wardrobe", "path", "companion", "gift")
    yield from screens(play, *(f"edengo:{name}" for name in books))


def depths(play):
    game, state = play.game, play.game.state(AlchemyState)
    state.sample = _SAMPLE
    arrive(play, SCENE)
    run = state.run
    for band in game.content["depth_bands"]:
        x, y = next(fork.at for fork in run.forks if fork.band == band)
        game.player.position = (x, y - 2 * METRE)
        follow(game, run, 1)
        settle(play.step(30))
        yield band
    state.offer = [Candidate(_SAMPLE), Candidate(_SAMPLE, lethal=True)]
    yield from screens(play, "alchemy:wand", "alchemy:choice", "alchemy:give_up", "alchemy:set_out")
    yield from screens(play, "alchemy:lesson", "alchemy:satchel", "alchemy:summary")
    take_sample(game)
    yield "alchemy:line"


def endings(play):
    for id in play.game.content["endings"]:
        play.game.state(EndingsState).showing = Showing(ending=id)
        play.game.panels.clear()
        play.game.go("endings:ending")
        play.step(150)
        yield id


STAGERS = (front, kingdom, regions, garden_screens, depths, endings)


def sheet(frames, columns):
    width, height = CELL[0], CELL[1] + CAPTION
    page = Image.new("RGB", (width * columns, height * -(-len(frames) // columns)))
    for index, (name, frame) in enumerate(frames):
        x, y = index % columns * width, index // columns * height
        page.paste(frame, (x, y + CAPTION))
        ImageDraw.Draw(page).text((x + 4, y + 1), name, font=font_at(14))
    return page


def main():
    from threehearts_display.offscreen import capture

    stagers = {stager.__name__: stager for stager in (*STAGERS, set_pieces)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("names", nargs="*", help="keep only the frames whose name holds one of these")
    parser.add_argument("--lang", default="en")
    parser.add_argument("--columns", type=int, default=6)
    parser.add_argument("--only", action="append", choices=stagers, help="set_pieces are shown only if named")
    options, frames = parser.parse_args(), []
    for stager in map(stagers.get, options.only) if options.only else STAGERS:
        without = ["endings"] * (stager is set_pieces)  # Or the circle would begin before the last of them.
        play = Play(lang=options.lang, without=without, strict=True)
        for name in stager(play):
            if not options.names or any(part in name for part in options.names):
                frames.append((name, capture(play.game, size=CELL)))
    if not frames:
        parser.error("no frame has such a name")
    sheet(frames, min(options.columns, len(frames))).save(options.sheet)


if __name__ == "__main__":
    main()
