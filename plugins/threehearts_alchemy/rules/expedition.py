"""How an expedition starts, goes on and ends, and the camera that follows it."""

import math

from threehearts import VIEW_HEIGHT, VIEW_WIDTH, Button, Game, maths, ticks
from threehearts_alchemy.events import BandEvent
from threehearts_alchemy.kinds.tuning import tuning
from threehearts_alchemy.kinds.units import CELL, METRE
from threehearts_alchemy.rules import last_experiment
from threehearts_alchemy.rules.caches import cache_at_hand, look_in
from threehearts_alchemy.rules.finds import put_finds_back
from threehearts_alchemy.rules.guardians import set_seals
from threehearts_alchemy.rules.loading import matter_of, take_cave
from threehearts_alchemy.rules.samples import teach_samples, usable_sample
from threehearts_alchemy.rules.score import settle_score
from threehearts_alchemy.state import AlchemyState, Expedition, Flesh, Grid, Hero, band_at, run_of
from threehearts_story import talk
from threehearts_ui import open_menu
from threehearts_world import Body, WorldState, die, show_effect

SATCHEL = Button.SKILL_3
GOAL_REACH = 3.5 * METRE
KINDLES_AT, _SPEAKS_AT, LEAVES_AT = 50, 190, 270  # ticks after reaching the bottom
_MOURNS = ticks(1.6)
CAMERA_EASE, _LOOKS_AHEAD = 0.1, 26
_CAMERA_MARGIN = 36  # The painter reads a little beyond the view.


def enter(game: Game) -> None:
    state, player, world = game.state(AlchemyState), game.player, game.state(WorldState)
    outside = state.run.max_hp_outside if state.run else player.max_hp
    state.run = Expedition(game.random("alchemy:caves").getrandbits(32), outside)
    state.run.hero = Hero(mana=tuning(game).wand.mana)
    state.expeditions += 1
    state.offer = []
    put_finds_back(game)
    player.hp = player.max_hp = tuning(game).health
    for model, used in (
        (WorldState, world),
        (Flesh, game.component(player, Flesh)),
        (Body, game.component(player, Body)),
    ):
        for name in model.__dataclass_fields__:
            setattr(used, name, getattr(model(), name))


def form_cave(game: Game, run: Expedition) -> None:
    layout, matter = take_cave(game)
    run.grid, run.stage = Grid(matter=matter), "afoot"
    run.forks, run.fixtures, run.lairs, run.goal = layout.forks, layout.fixtures, layout.lairs, layout.goal
    run.sites, run.caches, run.last_way = layout.sites, layout.caches, layout.last_way
    run.band_tops = [(band.id, float(top * METRE)) for band, top in layout.bands]
    run.band = run.band_tops[0][0]
    set_seals(game, run)
    last_experiment.set_up(game, run)
    game.player.position = (run.forks[0].at[0], run.forks[0].at[1] - 2 * METRE)
    follow(game, run, 1)
    if usable_sample(game):
        open_menu(game, "alchemy:set_out")
        teach_samples(game)
    elif game.state(AlchemyState).sample:
        game.shell.notify(game.text("alchemy.sample_waits"))
    game.emit(BandEvent(run.band, 1))


def follow(game: Game, run: Expedition, share: float) -> None:
    world, matter, (x, y) = game.state(WorldState), matter_of(game), game.player.position
    if run.stage == "bottom":
        x, y, share = run.goal[0], run.goal[1] - 3.5 * METRE, share / 4
    else:
        x, y = x + maths.cos(run.hero.aim) * _LOOKS_AHEAD, y - METRE / 2 + maths.sin(run.hero.aim) * _LOOKS_AHEAD / 2
    wide, tall = VIEW_WIDTH / 2 + _CAMERA_MARGIN, VIEW_HEIGHT / 2 + _CAMERA_MARGIN
    world.camera_x += (min(max(x, wide), matter.width * CELL - wide) - world.camera_x) * share
    world.camera_y += (min(max(y, tall), matter.height * CELL - tall) - world.camera_y) * share


def go_on(game: Game, run: Expedition, clock: int) -> None:
    player = game.player
    if player.hp == 0:
        _fall(game, run)
    elif math.dist(player.position, run.goal) < GOAL_REACH and (run.trial is None or run.trial.done):
        run.stage, run.stage_began, run.hero.clouded = "bottom", clock, 0
        game.component(player, Flesh).burning = 0
        game.state(AlchemyState).bottoms += 1
        settle_score(game, run, run.hero, player)
        game.shell.play("alchemy:hush")
        game.shell.save_soon()
    elif game.pressed(Button.INVENTORY):
        open_editor(game)
    elif game.pressed(SATCHEL):
        open_satchel(game)
    elif game.pressed(Button.INTERACT) and (cache := cache_at_hand(game, run, player)):
        look_in(game, run.hero, player, cache)
    elif player.y > dict(run.band_tops)[run.band] and (band := band_at(run, player.y)) != run.band:
        run.band, run.band_began = band, clock
        game.emit(BandEvent(band, [id for id, _ in run.band_tops].index(band) + 1))


def open_editor(game: Game) -> None:
    game.shell.play("ui:confirm")
    game.state(AlchemyState).slot = 0
    open_menu(game, "alchemy:wand")


def open_satchel(game: Game) -> None:
    game.shell.play("ui:confirm")
    open_menu(game, "alchemy:satchel")


def give_up(game: Game) -> None:
    """A death by the player's own hand."""
    if game.state(AlchemyState).run is None:  # A door in the hub may name any panel.
        game.close()
        return
    body = game.component(game.player, Body)
    game.player.hp, body.struck_by, body.struck_with = 0, game.player.uid, None
    game.panels.clear()
    _fall(game, run_of(game))


def _fall(game: Game, run: Expedition) -> None:
    run.stage, run.stage_began, run.hero.barrier = "down", game.state(WorldState).clock, 0
    settle_score(game, run, run.hero, game.player)
    die(game, game.player)
    game.shell.save_soon()


def mourn(game: Game, run: Expedition, clock: int) -> None:
    if clock - run.stage_began >= _MOURNS:
        open_menu(game, "alchemy:summary")


def arrive(game: Game, run: Expedition, clock: int) -> None:
    age, rules = clock - run.stage_began, tuning(game)
    if age == KINDLES_AT:
        show_effect(game, "alchemy:kindle", run.goal[0], run.goal[1] - 2.5 * METRE)
    elif age == _SPEAKS_AT:
        talk(game, rules.arrival if game.state(AlchemyState).bottoms == 1 else rules.return_visit, dims=False)
    elif age >= LEAVES_AT:
        open_menu(game, "alchemy:summary")


def pack_up(game: Game, *, restore_health: bool) -> None:
    """Nothing of an expedition outlives it but a sample, the confidence in it, and the best score."""
    state = game.state(AlchemyState)
    if state.run and restore_health:
        game.player.hp = game.player.max_hp = state.run.max_hp_outside
    state.run = None
