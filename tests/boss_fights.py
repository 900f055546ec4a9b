"""Straight to a boss's hall, with what a player would have by then, and lazy ways of fighting there."""

import math

from support import Play
from threehearts import Button, Input
from threehearts_arcana import ArcanaState
from threehearts_arcana.bots.journey import Traveller
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.rules.halls import hall_of
from threehearts_arcana.rules.monster_ai import foes_of
from threehearts_arcana.rules.weapons import held_weapon, is_of_class
from threehearts_world import WorldState, push, tap, tile_middle, to_view, walk_to

CHAPTERS = [*(f"arcana:chapter_{number}" for number in range(1, 7)), "arcana:first_night"]
CLASSES = ("arcana:nameless_blade", "arcana:long_vigil", "arcana:dead_weight", "arcana:parting_gift")
MOST_TICKS = 8 * 3600


class BossFight(Play):
    def __init__(self, chapter, *mods, moveset=None, **options):
        super().__init__(chapter, *mods, **options)
        game, rooms = self.game, chapter_of(self.game).rooms
        if moveset:
            self._arm(moveset)
        self.run.room, self.run.picks_owed = len(rooms) - 1, 0
        left, top, width, height = rooms[-1].bounds
        world = game.state(WorldState)
        game.player.position = world.camera_x, world.camera_y = left + width / 2, top + height - 56
        self.until(lambda: game.paused or self.run.arena.phase, 600).read_on()

    def _arm(self, moveset):
        """The weapon of that class which is nearest in price to the one in hand."""
        held = held_weapon(self.game)
        weapons = [one for one in self.game.content["items"].values() if is_of_class(self.game, one, moveset)]
        chosen = min(weapons, key=lambda one: abs(one.price - (held.price if held else 0)))
        self.give(chosen.id).game.state(ArcanaState).equipped["weapons"] = chosen.id

    @property
    def run(self):
        return self.game.state(ArcanaState).run

    @property
    def arena(self):
        return self.run.arena

    @property
    def boss(self):
        return next((foe for foe in foes_of(self.game) if foe.monster.type == "boss"), None)

    def go_to_phase(self, number):
        self.boss.mind.phase = number
        self.boss.entity.hp = self.boss.entity.max_hp * self.boss.monster.phase(number).hp_threshold
        return self.step()

    def fight(self, answer, most=MOST_TICKS, each=lambda: None):
        """Until one of the two falls. Returns "won", "lost" or "stuck"."""
        for _ in range(most):
            if self.game.player.hp == 0 or self.boss is None:
                return "won" if self.game.player.hp else "lost"
            with self.game.reading():
                given = answer(self.game)
            self.advance(given or Input())
            each()
        return "stuck"


def _swinging_from(place):
    """It goes to the place that `place` picks, never dodges, and attacks and drinks without pause."""

    def answer(game):
        boss = next(foe.entity for foe in foes_of(game) if foe.monster.type == "boss")
        if game.paused:
            return tap(game)
        if (goal := place(game, boss)) and (going := walk_to(game, goal, 6)):
            return going
        thirsty = game.player.hp < game.player.max_hp * 0.4
        extra = (Button.SKILL_1, Button.SKILL_2, Button.ULTIMATE, Button.ITEM_1 if thirsty else 0)[game.tick // 5 % 4]
        return Input(0, 0, int(Button.ATTACK) | int(extra), to_view(game, boss.x, boss.y - 10))

    return answer


def _corner(game, boss):
    return tile_middle(*next(iter(hall_of(game, *boss.position))))


def _from_afar(seed):
    """It dodges as the story bot does and heeds no rule, and backs away from the boss between throws."""
    heedless = Traveller(seed, heedless=True).answer

    def answer(game):
        given, boss = heedless(game), next(foe.entity for foe in foes_of(game) if foe.monster.type == "boss")
        if game.paused or not given.pointer or math.dist(game.player.position, boss.position) > 110:
            return given
        away = push(math.atan2(game.player.y - boss.y, game.player.x - boss.x) + 0.6)
        return given._replace(move_x=away.move_x, move_y=away.move_y)

    return answer


PLAYERS = {
    "story": lambda seed: Traveller(seed).answer,
    "heedless": lambda seed: Traveller(seed, heedless=True).answer,
    "still": lambda seed: _swinging_from(lambda game, boss: None),
    "corner": lambda seed: _swinging_from(_corner),
    "afar": _from_afar,
}
