"""How each kind of record is put to use in play. A kind that is missing here fails the tests."""

from typing import get_args

from bounds.trial import MOST_BYTES, Trial
from bounds.values import parts_of
from threehearts import Button, DamageEvent, DeathEvent, Input, TelegraphEvent
from threehearts_alchemy import BandEvent
from threehearts_alchemy.cave_state import Cache, Site
from threehearts_alchemy.kinds import caves
from threehearts_alchemy.rules import expedition
from threehearts_alchemy.rules.fixtures import break_fixtures
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.state import AlchemyState, Sample, Thing
from threehearts_arcana import ArcanaState, spawn_monster
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.skills import Occasion
from threehearts_arcana.rules import bag, loadout, offers, rooms, statuses
from threehearts_arcana.rules.monster_ai import foes_of
from threehearts_arcana.rules.waves import spawn_normals
from threehearts_arcana.rules.yard import raise_barricade
from threehearts_arcana.state import Ailment, Mind, Surge
from threehearts_art import glyph_mask, typeset
from threehearts_edengo.bots.activities import demonstrate
from threehearts_edengo.circle_state import Arrival, Leg
from threehearts_edengo.kinds.bond_scenes import region_of
from threehearts_edengo.kinds.discoveries import KNACKS
from threehearts_edengo.kinds.newcomers import circle_tuning
from threehearts_edengo.making_state import Bed, Stored
from threehearts_edengo.rules import (
    callers,
    caring,
    discovering,
    doorways,
    interacting,
    lion_companions,
    pairing,
    task_flow,
    visits,
    waking,
)
from threehearts_edengo.rules.lion_knacks import ASK
from threehearts_edengo.rules.lion_riding import RIDE
from threehearts_edengo.rules.making import layout, shed
from threehearts_edengo.state import Bond, Progress, garden
from threehearts_edengo.view.directions import whereabouts
from threehearts_endings import EndingsState
from threehearts_endings.state import Showing
from threehearts_hub import door_position, place_of
from threehearts_hub.state import HubState
from threehearts_rules.checks import Checker
from threehearts_rules.engine import Engine
from threehearts_rules.paths import Paths
from threehearts_story import Action, Condition, StoryState, stage, talk
from threehearts_story.talking import skip
from threehearts_ui import open_menu
from threehearts_ui.state import UiState
from threehearts_world import WorldState, current_grid, enter_map, show_effect, tile_middle

HUB, CHAPTER, GARDEN, CAVE = "hub:room", "arcana:chapter_1", "edengo:act_1", "alchemy:expedition"
USES = {}
_FIGHTING = (Button.ATTACK, Button.DASH, Button.SKILL_1, Button.SKILL_2, Button.ULTIMATE, Button.ITEM_1, Button.ITEM_2)


def use(*kinds):
    return lambda function: USES.update(dict.fromkeys(kinds, function)) or function


class Player:
    def __init__(self, built, chance, patience):
        """`patience` multiplies how long everything is played."""
        self.built, self.content, self.chance, self.patience = built, built.content, chance, patience
        self.play = self.game = None

    def try_out(self, kind, id):
        record = self.content[kind].get(id)
        USES[kind](self, record)
        # A dialogue can be played anywhere, so its words must be safe anywhere.
        if words := [part for _, part in parts_of(record) if isinstance(part, Action | Condition)]:
            self.finish().enter(self.chance.choice((HUB, CHAPTER, GARDEN, "endings:ending")))
            for word in words[:40]:
                self.do(word.run if isinstance(word, Action) else word.holds, self.game)
            self.wander(4)
        self.finish()

    def enter(self, scene):
        self.play = Trial(self.built, scene, self.chance.randrange(1000), self.patience)
        self.game = self.play.game
        self.play.step(2)
        return self

    def finish(self):
        if self.play:
            self.play.look().save()
        return self

    def do(self, function, *arguments, **options):
        with self.play.counting():
            return function(*arguments, **options)

    def stand(self, at):
        """As near as the map allows."""
        world, grid = self.game.state(WorldState), current_grid(self.game)
        self.game.player.position = at if grid.fits(*at, 1) else grid.nearest_free(*at)
        world.camera_x, world.camera_y = self.game.player.position
        return self

    def wander(self, ticks, buttons=(Button.INTERACT,), pace=1):
        chance, ticks = self.chance, ticks * self.patience
        for tick in range(ticks):
            if tick % 6 == 0:
                x, y, held = chance.randint(-1, 1) * pace, chance.randint(-1, 1) * pace, chance.choice(buttons)
            self.play.step(1, held if tick % 6 < 4 else 0, x, y)
            if tick % max(12, ticks // 8) == 3:
                self.play.look()
        return self

    def browse(self, *panels):
        for panel in panels:
            self.game.panels.clear()
            open_menu(self.game, panel)
            self.play.look()
            self.wander(6)
        self.game.panels.clear()

    def first(self, kind, fits):
        return next((record for record in self.content[kind].values() if fits(record)), None)


@use("controls")
def _control(player, control):
    player.enter(CHAPTER).wander(12, (control.bit,)).browse("ui:controls")


# Art and sound.


@use("fonts")
def _font(player, font):
    player.enter(HUB)
    for glyph in typeset("Wyjdź, ไทย!", 9)[0].glyphs:
        assert glyph_mask(glyph.shape, 128, bold=True, outline=2)[0].nbytes <= MOST_BYTES


@use("sprites")
def _sprite(player, sprite):
    for tag in ("idle", "walk_side", *list(sprite.animations)[:4]):
        for time in (0, 0.3, 1e6):
            assert sprite.cel(sprite.animation(tag).at(time)).pixels.nbytes <= MOST_BYTES
    if tileset := player.first("tilesets", lambda one: one.sprite == sprite.id):
        _tileset(player, tileset)


@use("sounds")
def _sound(player, sound):
    assert 0 < len(sound.audio()[0]) <= MOST_BYTES


@use("soundtracks")
def _soundtrack(player, track):
    player.enter(next((id for id in track.scenes if id in player.built.scenes), HUB))


# The world and the hub.


@use("maps")
def _map(player, map, near=None):
    if chapter := player.first("chapters", lambda one: one.map == map.id):
        _chapter(player, chapter)
        return
    region = player.first("regions", lambda one: one.map == map.id)
    player.enter(region.id if region else HUB)
    if not region:
        player.do(enter_map, player.game, map.id)
    spots = [at for prop, at in current_grid(player.game).props if prop.id == near]
    player.stand(spots[0] if spots else player.game.player.position).wander(8)


@use("tilesets")
def _tileset(player, tileset):
    _map(player, player.first("maps", lambda one: one.tileset == tileset.id) or player.content["maps"][HUB])


@use("props")
def _prop(player, prop):
    def shows(map):
        return any(tile.prop == prop.id for tile in map.full_legend(player.content).values())

    _map(player, player.first("maps", shows) or player.content["maps"][HUB], prop.id)


@use("effects")
def _effect(player, effect):
    player.enter(HUB)
    for _ in range(100):
        show_effect(player.game, effect.id, *player.game.player.position)
    player.wander(4)


@use("avatars")
def _avatar(player, avatar):
    player.enter(HUB).wander(12).finish()
    _arena(player).wander(24, _FIGHTING)


@use("doors")
def _door(player, door):
    player.enter(HUB).stand(door_position(player.game, door.id))
    player.play.tap().look()
    player.wander(18)


@use("residents")
def _resident(player, resident):
    player.enter(HUB)
    if resident.map != HUB:
        enter_map(player.game, resident.map)
    hub = player.game.state(HubState)
    hub.visitors, hub.arriving = [resident.id], {resident.id: 3}
    player.stand(place_of(player.game, resident)).wander(12)


@use("furnishings", "hub_tuning")
def _furnishing(player, record):
    hub = player.enter(HUB).game.state(HubState)
    visitor = player.first("residents", lambda one: one.visits_by)
    hub.furnished, hub.visitors = list(player.content["furnishings"]), [visitor.id]
    hub.arriving = {record.id: 3, visitor.id: 3}
    player.wander(8)
    for age in (0, 400, 900):
        hub.waking = age
        player.play.step().look()


# Stories.


@use("dialogues")
def _dialogue(player, dialogue):
    player.do(talk, player.enter(HUB).game, dialogue.id)
    player.wander(24)


@use("stagings")
def _staging(player, staging):
    game = player.enter(HUB).game
    player.do(stage, game, staging.id)
    player.wander(40)
    player.do(skip, game)
    player.wander(4)


@use("speakers")
def _speaker(player, speaker):
    said = player.first("dialogues", lambda one: one.lines[0].speaker == speaker.id)
    _dialogue(player, said or player.first("dialogues", bool))


@use("endings")
def _ending(player, ending, scene=0):
    game = player.enter(HUB).game
    showing = game.state(EndingsState).showing = Showing(ending=ending.id, scene=scene)
    game.go("endings:ending")
    player.play.step()
    cues = [one.after for picture in player.content["pictures"].values() for one in picture.elements if one.after]
    for clock in (0, 200, 10_000):
        showing.clock, showing.cues = clock, dict.fromkeys(cues, 0) if clock else {}
        player.wander(4)
    for showing.phase, showing.rolled in (("credits", 300), ("credits", 1e9), ("card", 0)):
        game.panels.clear()
        player.wander(4)


@use("pictures")
def _picture(player, picture):
    for ending in player.content["endings"].values():
        if picture.id in (shown := [scene.picture for scene in ending.scenes]):
            return _ending(player, ending, shown.index(picture.id))
    return _ending(player, player.first("endings", lambda one: one.backdrop == picture.id))


@use("credits")
def _credits(player, roll):
    _ending(player, player.first("endings", lambda one: roll.id in one.credits))


# Rules.


@use("rules", "readouts")
def _rule(player, record):
    """The load's handlers know only the records as they were, so these are made anew."""
    hooks, content = player.built._registry.host.specs, player.content
    if any(
        one.severity == "error" for one in Checker(content, player.built.scenes, hooks, Paths(content)).problems(record)
    ):
        return
    handlers = {one.hook: one.call for one in Engine(content["rules"].values(), (), Paths(content)).handlers(hooks)}
    game = _arena(player).game
    foe = foes_of(game)[0].entity
    events = (DamageEvent(game.player, foe, 5), DeathEvent(foe, None), TelegraphEvent(foe, "a", 1), BandEvent("a", 2))
    for event in events * 3:
        if event.hook in handlers:
            player.do(handlers[event.hook], game, event)
        if "on_tick" in handlers:
            player.do(handlers["on_tick"], game)
        player.wander(2)


# The kingdom.


def _arena(player, *monsters):
    game = player.enter(CHAPTER).game
    game.panels.clear()
    left, top, width, height = chapter_of(game).rooms[-1].bounds
    player.stand((left + width / 2, top + height / 2 + 12))
    game.state(ArcanaState).cycle = player.chance.choice((0, 0, 2))
    for id in monsters or [player.first("monsters", lambda one: one.attacks and one.type == "elite").id]:
        game.component(player.play.spawn(id), Mind).timer = 0
    return player


@use("monsters")
def _monster(player, monster):
    from threehearts_arcana import Situation
    from threehearts_arcana.rules.monster_attacks import start_attack

    game = _arena(player, monster.id).wander(12, pace=0).game
    for entity, _, mind in foes_of(game)[:1]:
        game.panels.clear()
        for attack in monster.attacks[:12]:
            player.do(start_attack, Situation(game, current_grid(game), entity, monster, mind), attack)
        player.play.look()
        for blow in game.state(ArcanaState).run.blows:
            blow.age = blow.warning - 1
        mind.timer = 8
        if monster.rule:
            _run_every_cue(player, monster)
        player.wander(18, (Button.ATTACK, Button.INTERACT))
        for entity.hp in (1, 0):
            player.wander(6, (Button.ATTACK, Button.INTERACT))


@use("affixes")
def _affix(player, affix):
    game = _arena(player).game
    elite = player.first("monsters", lambda one: one.type == "elite")
    entity = player.do(spawn_monster, game, elite.id, (game.player.x + 30, game.player.y), affix.id)
    entity.hp, game.component(entity, Mind).mode = entity.hp // 2 + 1, "free"
    player.wander(48, (Button.ATTACK, Button.INTERACT))


@use("groups")
def _group(player, group):
    game = _arena(player).game
    for _ in range(4):
        player.do(spawn_normals, game, game.state(ArcanaState).run, len(group.members), [game.player.position])
    player.wander(6)


@use("grounds", "devices")
def _arena_part(player, record):
    from threehearts_arcana.rules import devices, grounds, halls

    game = _arena(player, "arcana:gatekeeper").wander(4, pace=0).game
    game.panels.clear()
    arena = game.state(ArcanaState).run.arena
    if record.id in player.content["grounds"]:
        player.do(grounds.lay, game, arena, record, list(halls.hall_at(game, arena.origin))[::2])
    else:
        player.do(devices.place, game, arena, record, game.player.position, fixed=False)
    player.play.look()
    for part in (*arena.patches, *arena.devices):
        part.age = -1
    player.wander(24, _FIGHTING)


def _run_every_cue(player, monster):
    from threehearts_arcana import Happening, Zone
    from threehearts_arcana.rules.halls import hall_at

    game = player.game
    arena = game.state(ArcanaState).run.arena
    if boss := game.entities.get(arena.boss or 0):
        happening = Happening(game, boss, hall_at(game, arena.origin), (Zone(*boss.position, radius=30),))
        for change in (change for cue in monster.rule.cues for change in cue.then):
            player.do(change.run, happening)
        for part in (*arena.patches, *arena.devices):
            part.age = -1


def _set_off_everything(player):
    game = player.game
    foe = next((foe.entity for foe in foes_of(game)), None)
    for occasion in {one.on for source in loadout.sources(game) for one in source.triggers} and get_args(Occasion):
        player.do(loadout.trigger, game, occasion, *game.player.position, foe, "arcana:freeze")
    player.wander(36, _FIGHTING).browse("arcana:inventory", "arcana:shop")


@use("skills")
def _skill(player, skill):
    state = _arena(player).game.state(ArcanaState)
    state.passives, state.slots, state.ultimate = [skill.id], [skill.id, None, None, None], skill.id
    state.hearts, state.gauge, state.ranks = [1, 2, 3], 100, {skill.id: player.chance.choice((1, 3))}
    for foe in foes_of(player.game) if skill.type == "passive" else ():
        foe.mind.statuses |= {id: Ailment(600, stacks=12) for id in player.content["statuses"]}
    if skill.type == "passive":
        state.run.offer = [skill.id]
        player.browse("arcana:offer")
    own = {"dash": Button.DASH, "active": Button.SKILL_1, "ultimate": Button.ULTIMATE}.get(skill.type, Button.ATTACK)
    player.wander(24, (own,), pace=0)
    _set_off_everything(player)


@use("poses")
def _pose(player, pose):
    _arena(player).wander(40, (Button.ATTACK,), pace=0).wander(14, (Button.DASH,))


@use("yards")
def _yard(player, yard):
    game = player.enter(CHAPTER).game
    game.panels.clear()
    player.do(raise_barricade, game)
    for target in (*yard.racks[:2], *yard.dummies[:1], *filter(None, [yard.barricade])):
        player.stand(tile_middle(*target.at))
        player.wander(12, (Button.INTERACT, Button.ATTACK), pace=0)


@use("families")
def _family(player, family):
    game = _arena(player).game
    player.do(offers.offer_memories, game, family.id)
    game.state(ArcanaState).tab = 5
    player.browse("arcana:offer", "arcana:inventory")


@use("items")
def _item(player, item):
    _arena(player).play.give(item.id, 3)
    for _ in range(2):
        player.do(bag.use_item, player.game, item.id)
    _set_off_everything(player)


@use("recipes", "quests")
def _recipe(player, record):
    state = player.enter(HUB).game.state(ArcanaState)
    state.quests = dict.fromkeys(player.content["quests"], "active")
    state.bag, state.gold = dict.fromkeys(player.content["items"], 10**12), 10**12
    if record.id in player.content["recipes"]:
        player.do(bag.craft, player.game, record)
    for state.tab in range(5):
        player.browse("arcana:inventory", "arcana:shop")


@use("statuses")
def _status(player, status):
    game = _arena(player).game
    for bearer in (game.state(ArcanaState).run.hero, *(foe.mind for foe in foes_of(game))):
        statuses.apply_status(game, bearer, status.id, None)
    player.wander(48, _FIGHTING)


@use("pools")
def _pool(player, pool):
    from threehearts_arcana.rules.puddles import puddles

    for chapter in player.content["chapters"]:
        game = player.enter(chapter).game
        if puddle := next((one for one in puddles(game, current_grid(game)) if one.pool.id == pool.id), None):
            game.state(ArcanaState).run.surges.append(Surge(puddle.cells[0]))
            player.stand(puddle.middle).play.spawn(player.first("monsters", lambda one: not one.fixture).id, 0)
            player.wander(60, (Button.ATTACK,), pace=0)
            return


@use("chapters")
def _chapter(player, chapter):
    game = player.enter(chapter.id).game
    run = game.state(ArcanaState).run
    for run.room in sorted({0, player.chance.randrange(len(chapter.rooms)), len(chapter.rooms) - 1}):
        left, top, width, height = rooms.current_room(game, run).bounds
        run.stage = "approach"
        player.stand((left + width / 2, top + height / 2))
        for _ in range(2):
            game.panels.clear()
            player.wander(4)
            run.lull, run.waves_left = 0, min(run.waves_left, 1)
            for foe in foes_of(game):
                game.despawn(foe.entity)
    run.stage = "done"
    for name in ("chest", "exit"):
        for at in current_grid(game).places.get(name, [])[:1] if game.scene == chapter.id else ():
            game.panels.clear()
            player.stand(at).wander(6, pace=0)


@use("ways")
def _way(player, way):
    from threehearts_arcana.rules import byways, deals, forks

    game = player.enter(CHAPTER).game
    run, turn = game.state(ArcanaState).run, forks.furnish(game, player.chance, chapter_of(game), way)
    game.state(ArcanaState).gold, run.room, run.stage, run.route.forks[0] = 10**9, 1, "fork", [turn, turn]
    player.stand(chapter_of(game).rooms[0].bounds.middle).wander(4, (0,))
    player.do(byways.enter_byway, game, run, turn, game.player.position)
    for deal in deals.deals(game, run.route.visit, way):
        player.do(deals.approach, game, run.route.visit, way)
        player.play.look()
        player.do(deals.make_deal, game, run.route.visit, way, deal)
        player.play.look()
        player.wander(6, pace=0)
        if game.scene != CHAPTER or not run.route.visit:
            return
    game.panels.clear()
    player.do(byways.leave_byway, game, run)
    player.stand(chapter_of(game).rooms[1].bounds.middle).wander(8)


@use("vows", "omens")
def _vow(player, record):
    from threehearts_arcana.rules.run_outcomes import end_run

    game = player.enter(CHAPTER).game
    state = game.state(ArcanaState)
    state.run.route.vows, state.run.route.omens = list(player.content["vows"]), list(player.content["omens"]) * 2
    state.ladder.kept = [record.id] * player.chance.randrange(2)
    player.browse("arcana:vows", "arcana:terms")
    player.stand(chapter_of(game).rooms[0].bounds.middle).wander(18, _FIGHTING)
    player.do(end_run, game, "cleared")
    player.play.look()


@use("arcana_tuning")
def _arcana_tuning(player, rules):
    _monster(player, player.first("monsters", lambda one: any(attack.summons for attack in one.attacks)))
    _set_off_everything(_arena(player.finish()))
    _chapter(player.finish(), player.content["chapters"]["arcana:chapter_2"])


# The Depths.


def _cave(player):
    game = player.enter(HUB).game
    reaction = player.first("reactions", bool)
    band = caves.bands_of(game.content)[0].id
    game.state(AlchemyState).sample = Sample(reaction.a, reaction.b, reaction.change, band, 6)
    game.go(CAVE)
    player.play.step(3).read_on()
    return game.state(AlchemyState).run


@use("depth_bands", "cave_rooms", "cave_chambers", "alchemy_tuning")
def _band(player, record):
    run = _cave(player)
    for fork in (run.forks[0], run.forks[-1]):
        player.game.player.position = fork.branches[0][2]
        expedition.follow(player.game, run, 1)
        player.wander(30, _FIGHTING)
    player.game.player.position = (run.goal[0] - 72, run.goal[1])  # At a tap of the last experiment.
    player.wander(6, (Button.INTERACT,), pace=0)
    player.game.panels.clear()
    player.do(expedition.give_up, player.game)
    player.browse("alchemy:summary", "alchemy:lesson", "alchemy:choice")


@use("cave_puzzles", "cave_caches", "cave_finds")
def _cache(player, record):
    run, (x, y), content = _cave(player), player.game.player.position, player.content
    puzzle = content["cave_puzzles"].get(record.id) or player.first("cave_puzzles", bool)
    sort = record.id if record.id in content["cave_caches"] else puzzle.cache
    run.caches = [Cache(sort, Site(puzzle.id, 0, 0, 27, 23), x + 9, y, worn) for worn in (0, 1)]
    run.hero.haul.ore, run.hero.haul.finds = 10**6, [record.id] * (record.id in content["cave_finds"])
    player.wander(24).browse("alchemy:finds", "alchemy:satchel", "alchemy:wand")


@use("materials", "reactions")
def _material(player, record):
    _cave(player)
    x, y = player.game.player.position
    ids = (record.a, record.b) if hasattr(record, "pair") else (record.id, *list(player.content["materials"])[:9])
    for id in ids:
        matter_of(player.game).pour(x, y - 20, id, 200)
    player.wander(36, _FIGHTING)


@use("spells")
def _spell(player, spell):
    _cave(player)
    others = [player.chance.choice(list(player.content["spells"])) for _ in range(2)]
    player.game.state(AlchemyState).wand = [spell.id, None, others[0], spell.id, others[1], spell.id]
    player.wander(60, (Button.ATTACK, Button.SKILL_2)).browse("alchemy:wand")


@use("cave_fixtures")
def _fixture(player, fixture):
    run, (x, y) = _cave(player), player.game.player.position
    run.fixtures = [Thing(fixture.id, x + 9, y + 2 * 16 + 4)]
    run.timbers = None  # So that it is raised, if it props.
    player.wander(24)
    player.do(break_fixtures, player.game, (x, y), 200)


@use("cave_creatures")
def _creature(player, creature):
    _cave(player)
    entity = player.play.spawn(creature.id, 30)
    player.wander(130, (0,), pace=0)
    entity.hp = 0
    player.wander(4)


# The garden.


def _garden(player, region=GARDEN):
    game = player.enter(region).game
    garden(game).bag, garden(game).mam = dict.fromkeys(player.content["goods"], 50), 1000
    return game


def _at_leisure(player, region=GARDEN):
    game = _garden(player, region)
    garden(game).tasks |= {id: Progress("done") for id, task in player.content["tasks"].items() if not task.activity}
    player.do(task_flow.skip, game, player.content["regions"][region])
    garden(game).active = []
    game.panels.clear()
    return game


@use("regions")
def _region(player, region):
    game = _at_leisure(player, region.id)
    garden(game).days = 0.7  # Night.
    player.wander(6)
    spots = list(interacting._garden_spots(game))
    for spot in {spot.label: spot for spot in reversed(spots)}.values():
        if game.scene == region.id:
            game.panels.clear()
            garden(game).chore = None
            player.stand(spot[:2]).do(spot.use)
            player.wander(4, pace=0)


@use("garden_tuning")
def _garden_tuning(player, rules):
    _region(player, player.first("regions", lambda one: one.night_garden and one.mailbox))
    _person(player.finish(), player.first("people", bool))
    _garden(player.finish(), player.first("regions", lambda one: one.fog).id)


@use("sites")
def _site(player, site):
    game = _garden(player, site.region)
    for garden(game).sites[site.id] in (0, 1):
        game.panels.clear()
        player.stand(tile_middle(*site.at)).wander(12, pace=0)


@use("garden_pieces", "flowers")
def _garden_piece(player, record):
    game = _at_leisure(player)
    piece = player.content["garden_pieces"].get(record.id) or layout.plain_bed(game)
    flowers = [record.id, *(getattr(record, "parents", None) or ())]
    column, row = layout.tile_of(*game.player.position)
    for index, flower in enumerate(flowers):
        bed = Bed(blossoms=4, flower=flower) if piece.sort == "bed" else None
        place = layout.set_on((column + index * piece.size[0], row), piece)
        player.do(shed.set_down, game, game.scene, place, Stored(piece.id, bed))
    garden(game).making.shed.append(Stored(piece.id))
    garden(game).making.trowel.carrying = True
    player.browse("edengo:arrange", "edengo:flowers")
    player.wander(24)


@use("goods")
def _good(player, good):
    _at_leisure(player)
    player.browse("edengo:bag")


@use("people")
def _person(player, person):
    game = _at_leisure(player)
    player.do(waking.join, game, person.id)
    player.wander(18)
    player.do(caring.talk_with, game, person.id)
    player.wander(6)
    garden(game).subject = person.id
    player.browse("edengo:companion", "edengo:gift", "edengo:album", "edengo:wardrobe", "edengo:heart")


@use("lions")
def _lion(player, lion):
    game = _garden(player)
    garden(game).lions[lion.id], garden(game).days = Bond(level=player.chance.choice((1, 10))), 0.7
    player.do(lion_companions.summon, game, lion.id)
    player.do(lion_companions.let_speak, game, lion)
    player.wander(24)
    garden(game).subject = lion.id
    player.browse("edengo:heart", "edengo:lion", "edengo:album")


@use("bond_scenes")
def _bond_scene(player, scene):
    game = _at_leisure(player, region_of(player.enter(GARDEN).game, scene).id)
    player.do(waking.join, game, scene.person)
    garden(game).subject = scene.person
    player.wander(16).browse("edengo:companion", "edengo:album")
    player.stand(tile_middle(*scene.at)).do(visits.begin, game, scene)
    player.wander(24)


@use("pair_works")
def _pair_work(player, work):
    game = _at_leisure(player)
    for garden(game).subject in work.people:
        player.do(waking.join, game, garden(game).subject)
    player.browse("edengo:companion", "edengo:album")
    player.do(pairing.ask, game, work)
    player.wander(18)


@use("newcomers", "circle_tuning")
def _newcomer(player, record):
    game = _at_leisure(player, "edengo:act_7")
    rules, circle, arrival = circle_tuning(game), garden(game).circle, Arrival()
    game.state(StoryState).set_flag("edengo:circle_closed", True)
    if record is rules:
        circle.quiet, circle.lot = arrival, player.chance.randrange(100)
    else:
        circle.named = {record.id: arrival}
    who = callers.caller(game).who
    for leg in get_args(Leg):
        in_village = leg in ("climbing", "arriving", "home")
        game.panels.clear()
        if game.scene != (scene := rules.village if in_village else rules.school):
            player.do(game.jump, scene)
            player.play.step()
        arrival.leg = leg
        player.stand(tile_middle(*(rules.door if in_village else who.at))).wander(4, pace=0)
    player.browse("edengo:friends", "edengo:register")


@use("discoveries")
def _discovery(player, discovery):
    game = _at_leisure(player, discovery.region)
    if discovery.room:
        player.do(doorways.go_in, game, player.content["interiors"][discovery.room])
    if lion := player.first("lions", lambda one: KNACKS[one.phase] == discovery.by):
        garden(game).lions[lion.id] = Bond(level=10)
        player.do(lion_companions.summon, game, lion.id)
    player.stand(tile_middle(*(discovery.start or discovery.at))).wander(12, (Button.INTERACT, game.button(ASK)), 0)
    garden(game).exploring.opened = [discovery.id]
    player.wander(12, (game.button(RIDE),))
    player.do(discovering.find, game, discovery)
    player.play.look()
    player.browse("edengo:finds")


@use("interiors")
def _interior(player, room):
    game = _at_leisure(player, room.region)
    player.do(doorways.go_in, game, room)
    player.wander(18)
    player.do(doorways.go_out, game, room)
    player.wander(4)


@use("map_places")
def _map_place(player, place):
    game = _garden(player, place.region)
    player.do(whereabouts, game, game.player.position)
    player.browse("edengo:path")


@use("tasks")
def _task(player, task):
    game, activity = _garden(player, task.region), task.activity
    state = garden(game)
    progress = state.tasks[task.id] = Progress("new", clock=1000)
    state.active = [task.id]
    for tick in range(60 * player.patience**2):
        game.panels.clear()
        if game.scene != task.region or progress.stage == "done":
            break
        given = None
        if activity and progress.stage == "doing":
            if tick % 20 == 1 and (target := activity.target(game, progress)) and not task_flow.holds_player(game):
                player.stand(target)
            given = player.do(demonstrate, activity, game, progress)
        player.play.advance(given or Input())
        if tick % (15 * player.patience) == 5:
            player.play.look()
    if activity and progress.stage == "doing" and game.scene == task.region:
        player.do(activity.skip, game, progress)
        progress.stage = "closing"
    player.wander(4)


@use("settings", "interfaces")
def _setting(player, setting):
    open_menu(player.enter(HUB).game, "ui:settings")
    player.game.state(UiState).subject = "wild"
    for _ in player.content["settings"]:
        player.play.step(1, x=1).step().look().step(1, y=1).step()
