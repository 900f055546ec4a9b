"""The kingdom's conditions and actions for rules. Outside a chapter, they hold of nothing and do nothing."""

import math
from typing import Annotated

from threehearts import Entity, Game, Ref, maths
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.skills import Techniques, Use
from threehearts_arcana.kinds.tuning import SkillRef
from threehearts_arcana.rules.bag import in_a_chapter
from threehearts_arcana.rules.combining import unheld
from threehearts_arcana.rules.damage import inflict
from threehearts_arcana.rules.loadout import known_skills
from threehearts_arcana.rules.memories import gain_memory
from threehearts_arcana.rules.monster_ai import Foe, can_be_hit, foes_of, spawn_monster
from threehearts_arcana.rules.offers import remember_by_chance
from threehearts_arcana.rules.statuses import Bearer
from threehearts_arcana.rules.techniques import perform
from threehearts_arcana.state import ArcanaState, Mind, run_of
from threehearts_rules import (
    Aimed,
    Amount,
    ByShape,
    IdFrom,
    Placed,
    Who,
    Within,
    current_rule,
    id_among,
    look_up,
    number,
    whole,
)
from threehearts_story import Action, Condition
from threehearts_world import WorldState, current_grid

MOST_FOES = 64  # With so many about, a rule adds none.
_MOST_SPAWNED, _FARTHEST = 16, 400
_StatusRef = Annotated[str, Ref("statuses")]


def is_out_of_reach(game: Game, entity: Entity) -> bool:
    """What no blow of the kingdom's own could strike."""
    monster = game.content.of(Monster).get(entity.id)
    return bool(monster and (monster.embrace or not can_be_hit(Foe(entity, monster, game.component(entity, Mind)))))


def _on_its_map(game: Game) -> bool:
    """A jump to a chapter raises events before its map is laid."""
    return in_a_chapter(game) and game.state(WorldState).scene == game.scene


def _bearer(game: Game, entity: object) -> Bearer | None:
    if not (isinstance(entity, Entity) and in_a_chapter(game)):
        return None
    if entity is game.player:
        return run_of(game).hero
    return game.component(entity, Mind) if game.has_component(entity, Mind) else None


class InKingdom(Condition):
    """The player is in a chapter of the kingdom, a mod's included."""

    def holds(self, game: Game) -> bool:
        return in_a_chapter(game)


class Fighting(Condition):
    """The player is shut in a room of the kingdom with its monsters."""

    def holds(self, game: Game) -> bool:
        return in_a_chapter(game) and run_of(game).stage == "fight"


class HasStatus(Condition):
    """The player or a monster bears this status, or without `status` any."""

    status: _StatusRef | None = None
    """The id of the status."""
    who: Who = "player"
    """A path to the entity."""

    def holds(self, game: Game) -> bool:
        found = _bearer(game, look_up(game, self.who))
        return bool(found and (self.status in found.statuses if self.status else found.statuses))


class HasSkill(Condition):
    """The player holds this passive, or knows this active skill."""

    skill: SkillRef
    """The id of the skill."""

    def holds(self, game: Game) -> bool:
        return self.skill in game.state(ArcanaState).passives or any(one.id == self.skill for one in known_skills(game))


class Inflict(Aimed):
    """Put a status on the player or on monsters, as a blow would."""

    status: _StatusRef
    """The id of the status."""

    def run(self, game: Game) -> None:
        for entity in self.targets(game) if in_a_chapter(game) else ():
            monster = game.content.of(Monster).get(entity.id)
            if entity is game.player or (monster and not monster.embrace):
                inflict(game, entity, self.status)


class Cure(Aimed):
    """Take a status away, or without `status` all of them."""

    status: _StatusRef | None = None
    """The id of the status."""

    def run(self, game: Game) -> None:
        for bearer in filter(None, (_bearer(game, entity) for entity in self.targets(game))):
            for id in [self.status] if self.status else list(bearer.statuses):
                bearer.statuses.pop(id, None)


class SpawnMonster(Placed):
    """Add monsters round a place, unless 64 are about already."""

    monster: Annotated[Annotated[str, Ref("monsters")] | IdFrom, ByShape()]
    """The id of the monster, or where to find it."""
    count: Annotated[float | Amount, Within(0, _MOST_SPAWNED)] = 1
    """How many."""
    distance: Annotated[float | Amount, Within(0, _FARTHEST)] = 40
    """How many pixels from the place, if walls allow."""
    affix: Annotated[str, Ref("affixes")] | None = None
    """The id of an affix that each bears."""
    loot: bool = False
    """Whether they leave gold and drops. If not, they count as summoned, and so fall with a boss."""

    def run(self, game: Game) -> None:
        id, place = id_among(game, self.monster, game.content.of(Monster)), self.place(game)
        if not (id and place and _on_its_map(game)):
            return
        grid, far = current_grid(game), number(game, self.distance, 0, _FARTHEST)
        for _ in range(whole(game, self.count, 0, _MOST_SPAWNED)):
            if len(foes_of(game)) >= MOST_FOES:  # Asked each time, as one that appears may set off more.
                return
            x, y = place if grid.fits(*place, 7) else grid.nearest_free(*place)
            angle = game.random("arcana:rules").uniform(0, math.tau)
            gone = grid.reach(x, y, angle, far, 7, over_gaps=False)
            entity = spawn_monster(game, id, (x + maths.cos(angle) * gone, y + maths.sin(angle) * gone), self.affix)
            game.component(entity, Mind).summoned = not self.loot


class Perform(Placed):
    """Set off techniques, as a passive does: a burst, bolts, a buff, a guard, mana or a refreshed cooldown."""

    techniques: Techniques
    """What goes off. Their hits carry the rule's id as the `attack`."""

    def run(self, game: Game) -> None:
        if (place := self.place(game)) and _on_its_map(game):
            aim = run_of(game).hero.aim
            perform(Use(game, current_rule() or self.type, *place, aim, direct=False), self.techniques)


class GivePassive(Action):
    """Give the player a passive skill, as a room's reward does. A named one comes only if there is room for it."""

    skill: Annotated[SkillRef | IdFrom, ByShape()] | None = None
    """The id of the passive, or where to find it. Without it, chance picks one, or deepens one of a full build."""

    def run(self, game: Game) -> None:
        if self.skill is None:
            if memory := remember_by_chance(game, "arcana:rules"):
                game.shell.notify(game.text("arcana.gained", name=memory.name))
        elif id := id_among(game, self.skill, [one.id for one in unheld(game)]):
            news = "arcana.gained" if gain_memory(game, id) else "arcana.no_room"
            game.shell.notify(game.text(news, name=game.content["skills"][id].name))


VERBS = (InKingdom, Fighting, HasStatus, HasSkill, Inflict, Cure, SpawnMonster, Perform, GivePassive)
