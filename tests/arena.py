"""A quiet corner of chapter 1 in which to stage one exchange of blows."""

from support import CHAPTER, Play, write_mod
from threehearts_arcana import ArcanaState, spawn_monster
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.state import Mind
from threehearts_world import WorldState

DUMMY = {"id": "dummy", "name": "Dummy", "chapter": 0, "type": "elite", "base_stats": {"hp": 1000}, "decision_tree": []}


def striker(pattern, **attack):
    attack = {
        "id": "blow",
        "damage": 21,
        "telegraph_duration": 0.5,
        "range": 300,
        "cooldown": 100,
        "knockback": 0,
        **attack,
    }
    return {
        **DUMMY,
        "id": "striker",
        "attacks": [{**attack, "pattern": pattern}],
        "decision_tree": [{"action": "attack"}],
    }


class Arena(Play):
    """The boss's empty room, with no chance of a critical hit. Records go in a mod called `lab`."""

    def __init__(self, mods, *monsters, patches=(), code=None, strict=True, **data):
        steady = {"kind": "arcana_tuning", "id": "arcana:standard", "set": {"stats.crit_chance": 0}}
        write_mod(mods, "lab", {"monsters": [DUMMY, *monsters], "patches": [steady, *patches], **data}, code)
        super().__init__(CHAPTER, mods, strict=strict)
        assert "lab:dummy" in self.game.content["monsters"], [mod.reason for mod in self.shell.load.mods]
        self.go_to_the_boss_room()

    def go_to_the_boss_room(self):
        left, top, width, height = chapter_of(self.game).rooms[-1].bounds
        self.game.player.position = self.world.camera_x, self.world.camera_y = left + width / 2, top + height / 2 + 12

    @property
    def state(self):
        return self.game.state(ArcanaState)

    @property
    def hero(self):
        return self.state.run.hero

    @property
    def world(self):
        return self.game.state(WorldState)

    def place(self, id="lab:dummy", dx=24, dy=0):
        entity = spawn_monster(self.game, id, (self.game.player.x + dx, self.game.player.y + dy))
        self.mind(entity).mode = "free"
        return entity

    def mind(self, entity):
        return self.game.component(entity, Mind)

    def damage_to(self, entity):
        return [event.amount for event in self.heard("on_damage") if event.target is entity]

    def until_blow_in(self, ticks):
        """Stop so that the first blow lands on the tick that is `ticks` after the next one."""
        self.until(lambda: self.state.run.blows, 200)
        blow = self.state.run.blows[0]
        return self.until(lambda: blow.warning - blow.age <= ticks + 1, 200)
