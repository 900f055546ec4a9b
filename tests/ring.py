"""One arena, loaded once, in which a memory's trick can be staged by a player's input."""

from arena import DUMMY, Arena, striker
from support import CHAPTER
from threehearts import Button
from threehearts_arcana import inflict
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.rules.loadout import fit_hit_points, hero_stats, trigger
from threehearts_arcana.rules.puddles import puddles
from threehearts_world import current_grid

_STILL = {"type": "boss", "base_stats": {"hp": 100_000}}  # A boss is never knocked back.
_MONSTERS = (
    {**DUMMY, **_STILL, "id": "post"},
    {**DUMMY, "id": "weak", "type": "normal", "base_stats": {"hp": 1}},
    {**striker({"type": "circle", "radius": 400}, duration=0.01, telegraph_duration=0.8), **_STILL},
    {**striker({"type": "shots", "speed": 90}), **_STILL, "id": "archer"},
    {"id": "calm", "extends": "arcana:shadow_self", "decision_tree": []},
)
# Statuses take their whole time, and deal none of the share of health that would fell a post.
_PATCHES = (
    {"kind": "arcana_tuning", "id": "arcana:standard", "set": {"status_share.boss": 1}},
    {"kind": "statuses", "id": "*", "set": {"pulse_share": 0}},
)
PLAIN = {"id": "plain", "type": "passive", "name": "Plain", "stats": {"defense": 10}}
MUTE = {"id": "mute", "type": "passive", "name": "Mute"}


def own(name):
    return name if ":" in name else f"arcana:{name}"


class Ring(Arena):
    def __init__(self, mods):
        super().__init__(mods, *_MONSTERS, patches=_PATCHES, skills=[PLAIN, MUTE])

    def anew(self, *memories, rank=1):
        """A fresh chapter with these memories, in which only a sure hit is critical."""
        state = self.state
        state.passives, state.ranks = [own(id) for id in memories], {own(id): rank for id in memories}
        state.gauge, state.gold, state.bag, state.equipped, state.hearts = 0, 0, {}, {}, []
        state.quick_items, state.slots = [None, None], []
        self.game.panels.clear()
        self.game.go(CHAPTER)
        self.step(2).game.panels.clear()
        left, top, width, height = chapter_of(self.game).rooms[-1].bounds
        self.game.player.position = self.world.camera_x, self.world.camera_y = left + width / 2, top + height / 2 + 12
        self.game.random("arcana:criticals").random = lambda: 0.999
        fit_hit_points(self.game)
        self.events.clear()
        return self

    @property
    def work(self):
        return self.state.run.build

    @property
    def stats(self):
        return hero_stats(self.game)

    def post(self, dx=24, dy=0, **statuses):
        entity = self.place("lab:post", dx, dy)
        for name, stacks in statuses.items():
            for _ in range(stacks):
                inflict(self.game, entity, own(name))
        self.work.due.clear()
        return entity

    def bears(self, entity):
        return {id.partition(":")[2]: ailment.stacks for id, ailment in self.mind(entity).statuses.items()}

    def dealt(self, name, entity=None):
        hits = (event for event in self.heard("on_damage") if event.attack == own(name))
        return [event.amount for event in hits if entity in (None, event.target)]

    def spilt(self):
        return [puddle.pool.id for puddle in puddles(self.game, current_grid(self.game)) if puddle.spilt]

    def is_waiting(self, name):
        return self.hero.ready_at.get(own(name), 0) > self.world.time

    def hit(self, times=1, then=0):
        """Swing until so many swings have landed."""

        def swings():
            return len({tick for tick, event in self.events if getattr(event, "attack", "") == "arcana:nameless_blade"})

        wanted = swings() + times
        return self.until(lambda: swings() >= wanted, 120 * times, buttons=Button.ATTACK).step(then)

    def critical(self, then=0):
        self.hero.sure_critical = True
        return self.hit(then=then)

    def dash(self, x=1, then=30):
        self.hero.ready_at.pop("arcana:shadow_step", None)
        return self.step(1, Button.DASH, x=x).step(then)

    def cast(self, then=45):
        self.hero.ready_at.pop("arcana:shard_of_recall", None)
        self.hero.mana = 20
        return self.step(1, Button.SKILL_1).step(then)

    def fell(self, then=30):
        self.place("lab:weak", 16)
        return self.hit(then=then)

    def dodge(self):
        striker = self.place("lab:striker", -70)
        self.until_blow_in(4).step(1, Button.DASH, x=1).until(lambda: self.state.run.perfect_dodges, 20)
        self.step(6)
        return striker

    def suffer(self):
        striker = self.place("lab:striker", -40)
        self.until_blow_in(0).step(12)
        return striker

    def light(self, entity, status="burn"):
        inflict(self.game, entity, own(status))
        return self

    def set_off(self, occasion):
        trigger(self.game, occasion, *self.game.player.position)
        return self

    def clear_room(self):
        return self.set_off("room_cleared")
