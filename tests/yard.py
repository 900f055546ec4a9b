"""The arena with no mod, for the kingdom's own monsters."""

from arena import Arena
from support import CHAPTER, Play
from threehearts import FULL_TILT
from threehearts_arcana import Use
from threehearts_arcana.bots.fighting import Fighter
from threehearts_arcana.rules.techniques import Strike
from threehearts_world import current_grid


class Yard(Arena):
    """Its tests share one load."""

    def __init__(self):
        Play.__init__(self, CHAPTER)
        self.go_to_the_boss_room()

    def still(self, id, dx=24, dy=0):
        entity = self.place(id, dx, dy)
        self.mind(entity).mode, self.mind(entity).timer = "recovering", 10_000
        return entity

    def strike_from(self, entity, dx, *, heavy=False):
        use = Use(self.game, "arcana:nameless_blade", entity.x + dx, entity.y, 0)
        Strike(damage=1, radius=22, heavy=heavy, knockback=0).run(use)
        return self.step(8)

    def fight(self, ticks, *, mashes):
        fighter = Fighter(0, mashes)
        for _ in range(ticks):
            given = fighter.answer(self.game, current_grid(self.game), self.state.run)
            self.step(1, given.buttons, given.move_x / FULL_TILT, given.move_y / FULL_TILT, pointer=given.pointer)
