"""The Depths' conditions and actions for rules. Outside a cave, they hold of nothing and do nothing."""

from typing import Annotated, Literal

from threehearts import Entity, Game, Point, Ref, ticks
from threehearts_alchemy.kinds.creatures import Creature, spawn_creature
from threehearts_alchemy.kinds.materials import Material, MaterialRef
from threehearts_alchemy.kinds.units import CELL, METRE, SCENE, Place
from threehearts_alchemy.rules.bodies import PLAYER_SIZE, bodies, box_of, is_shielded
from threehearts_alchemy.rules.cell_access import in_cave, underway
from threehearts_alchemy.rules.finds import wand_of
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.rules.magic import release
from threehearts_alchemy.state import Flesh, run_of
from threehearts_rules import Aimed, Amount, ByShape, IdFrom, Placed, Who, Within, id_among, look_up, number, whole
from threehearts_story import Action, Condition

MOST_CREATURES, _MOST_LAIRS = 64, 2000  # With so many about or asleep, a rule adds none.
_MOST_CELLS, _MOST_SPAWNED, _LONGEST = 2000, 16, 600
_MOST_HEALTH = 100_000
Coating = Literal["wet", "oily", "burning"]


def is_out_of_reach(game: Game, entity: Entity) -> bool:
    """The player is safe behind a barrier, and once the expedition has ended."""
    if game.scene != SCENE or entity is not game.player:
        return False
    return (run := underway(game)) is None or run.stage != "afoot" or is_shielded(game, entity)


def landing_place(game: Game, place: Point) -> Point | None:
    """The nearest room to stand within two metres. A missile ends in the air just beside the ground that it hit."""
    if (run := underway(game)) is None or run.stage != "afoot":
        return None
    matter, (wide, tall), steps = matter_of(game), PLAYER_SIZE, range(-2 * METRE, 2 * METRE + 1, 2 * CELL)
    body = [(x, -y) for x in range(-wide // 2, wide // 2 + 1, CELL) for y in range(0, tall + 1, CELL)]
    for dx, dy in sorted(((dx, dy) for dx in steps for dy in steps), key=lambda shift: shift[0] ** 2 + shift[1] ** 2):
        x, y = place.x + dx, place.y + dy
        inside = wide < x < matter.width * CELL - wide and tall < y < matter.height * CELL
        if inside and not any(matter.is_ground(x + right, y + down) for right, down in body):
            return Point(x, y)
    return None


def _asleep(game: Game) -> int:
    return len(run_of(game).lairs) + len(run_of(game).dozing)


def _body(game: Game, found: object) -> Entity | None:
    is_body = isinstance(found, Entity) and (found is game.player or found.id in game.content.of(Creature))
    return found if isinstance(found, Entity) and is_body and in_cave(game) else None


class _InTheCave(Placed):
    def _open_place(self, game: Game) -> Place | None:
        """An entity's place is the floor under its feet, so this is a little above it."""
        if not ((place := self.place(game)) and in_cave(game)):
            return None
        matter = matter_of(game)
        x, y = place.x, place.y - 2 * CELL * matter.is_ground(place.x, place.y + CELL)
        return (x, y) if 0 < x < matter.width * CELL and 0 < y < matter.height * CELL else None


class InDepths(Condition):
    """The player is on an expedition, and the cave has formed."""

    def holds(self, game: Game) -> bool:
        return in_cave(game)


class Coated(Condition):
    """The player or a creature is wet, oily or burning."""

    coat: Coating
    """Which of them."""
    who: Who = "player"
    """A path to the entity."""

    def holds(self, game: Game) -> bool:
        body = _body(game, look_up(game, self.who))
        return body is not None and getattr(game.component(body, Flesh), self.coat) > 0


class Touching(Condition):
    """The player or a creature touches a material."""

    material: MaterialRef
    """The id of the material."""
    who: Who = "player"
    """A path to the entity."""

    def holds(self, game: Game) -> bool:
        body = _body(game, look_up(game, self.who))
        return body is not None and any(one.id == self.material for one in matter_of(game).touching(box_of(game, body)))


class Pour(_InTheCave):
    """Pour a material into the nearest open cells."""

    material: Annotated[MaterialRef | IdFrom, ByShape()]
    """The id of the material, or where to find it."""
    cells: Annotated[float | Amount, Within(0, _MOST_CELLS)] = 30
    """How many cells. The player is about 55 cells in size."""

    def run(self, game: Game) -> None:
        id, cells = id_among(game, self.material, game.content.of(Material)), whole(game, self.cells, 0, _MOST_CELLS)
        if id and cells and (place := self._open_place(game)):
            matter_of(game).pour(*place, id, cells)


class Cast(_InTheCave):
    """Set off a spell of the player's at a place, for no mana. It points where the wand does."""

    spell: Annotated[Annotated[str, Ref("spells")] | IdFrom, ByShape()]
    """The id of the spell, or where to find it."""

    def run(self, game: Game) -> None:
        if (id := id_among(game, self.spell, game.content["spells"])) and (place := self._open_place(game)):
            release(game, [id], place, run_of(game).hero.aim)


class SpawnCreature(_InTheCave):
    """Add creatures side by side at a place, unless 64 are about already. None is put inside the ground."""

    creature: Annotated[Annotated[str, Ref("cave_creatures")] | IdFrom, ByShape()]
    """The id of the creature, or where to find it."""
    count: Annotated[float | Amount, Within(0, _MOST_SPAWNED)] = 1
    """How many."""

    def run(self, game: Game) -> None:
        id, place = id_among(game, self.creature, game.content.of(Creature)), self._open_place(game)
        if not (id and place) or matter_of(game).is_ground(*place) or _asleep(game) >= _MOST_LAIRS:
            return
        for index in range(whole(game, self.count, 0, _MOST_SPAWNED)):
            if len(bodies(game)) > MOST_CREATURES:  # Asked each time, as one that appears may set off more.
                return
            beside = (place[0] + (index + 1) // 2 * (METRE if index % 2 else -METRE), place[1])
            is_clear = matter_of(game).in_sight(place, beside) and not matter_of(game).is_ground(*beside)
            spawn_creature(game, id, beside if is_clear else place)


class Coat(Aimed):
    """Make the player or creatures wet, oily or burning for a while. With 0 seconds, take that away."""

    coat: Coating
    """Which of them. Getting wet also puts out fire and washes off oil."""
    seconds: Annotated[float | Amount, Within(0, _LONGEST)] = 5
    """How long it lasts."""

    def run(self, game: Game) -> None:
        lasts = round(ticks(number(game, self.seconds, 0, _LONGEST)))
        for body in filter(None, (_body(game, entity) for entity in self.targets(game))):
            flesh = game.component(body, Flesh)
            if self.coat == "wet" and lasts:
                flesh.oily = flesh.burning = 0
            setattr(flesh, self.coat, lasts)


class RaiseHealth(Aimed):
    """Raise the most health of the player or of creatures, and their health with it, until the expedition ends."""

    amount: Annotated[float | Amount, Within(0, _MOST_HEALTH)]
    """By how many hit points."""

    def run(self, game: Game) -> None:
        for body in filter(None, (_body(game, entity) for entity in self.targets(game))):
            gained = whole(game, self.amount, 0, max(0, _MOST_HEALTH - body.max_hp))
            body.max_hp += gained
            body.hp += gained


class Refill(Action):
    """Fill up the player's mana, flask, hovering or breath."""

    what: Literal["mana", "potion", "hover", "breath"]
    """Which of them."""

    def run(self, game: Game) -> None:
        if (run := underway(game)) is None:
            return
        match self.what:
            case "mana":
                run.hero.mana = wand_of(game, run.hero).mana
            case "potion":
                run.hero.potion = True
            case "hover":
                run.hero.hover_used = 0
            case "breath":
                game.component(game.player, Flesh).breath_used = 0


VERBS = (InDepths, Coated, Touching, Pour, Cast, SpawnCreature, Coat, RaiseHealth, Refill)
