"""People grow clear, wake and join. Regions bloom."""

from threehearts import AwakenEvent, Entity, Game, PhaseChangeEvent, Point
from threehearts_edengo.kinds.people import Person
from threehearts_edengo.kinds.regions import Region, region_here
from threehearts_edengo.kinds.tuning import tuning
from threehearts_edengo.rules.feedback import announce, emit, sparkle
from threehearts_edengo.rules.light import advance_region, has_bloomed, phases_up_to
from threehearts_edengo.rules.lion_companions import meet
from threehearts_edengo.state import Bond, Phase, garden


def body_of(game: Game, person: str) -> Entity | None:
    return next((entity for entity in game.entities.values() if entity.id == person), None)


def position_of(game: Game, id: str) -> Point:
    """Of a person or the summoned lion, or else of the gardener."""
    lion = garden(game).lion
    return Point(lion.x, lion.y) if lion and lion.name == id else (body_of(game, id) or game.player).position


def must_wake(person: Person) -> bool:
    return person.dim or person.role != "virtue"


def is_awake(game: Game, id: str) -> bool:
    return garden(game).phases.get(id) in ("티", "타") or not must_wake(game.content.of(Person)[id])


def clearness(game: Game, id: str) -> float:
    return 1.0 if is_awake(game, id) else garden(game).clearness.get(id, 0.0)


def advance_person(game: Game, id: str, phase: Phase) -> None:
    phases = garden(game).phases
    for old, new in phases_up_to(phases.get(id, "음"), phase):
        phases[id] = new
        emit(game, PhaseChangeEvent(id, old, new))


def grow_clear(game: Game, id: str, share: float) -> None:
    if not is_awake(game, id) and share > clearness(game, id):
        garden(game).clearness[id] = min(1.0, share)
        advance_person(game, id, "옴")


def awaken(game: Game, id: str) -> None:
    if is_awake(game, id):
        return
    advance_person(game, id, "티")
    emit(game, AwakenEvent(id, "person"))
    x, y = position_of(game, id)
    sparkle(game, "edengo:person_woke", x, y - 10)
    announce(game, "edengo.news.woke", "people", id)
    if lion := game.content.of(Person)[id].lion:
        meet(game, lion)
    game.shell.save_soon()


def join(game: Game, id: str) -> None:
    state = garden(game)
    if id not in state.companions:
        awaken(game, id)
        state.companions[id] = Bond()
        if lion := game.content.of(Person)[id].lion:  # One who was never dim has it beside them all the same.
            meet(game, lion)
        announce(game, "edengo.news.joined", "people", id)
        walk_with(game, id)


def walk_with(game: Game, id: str) -> None:
    """If the escort is full, one who is not the region's own guide goes to rest."""
    state, region = garden(game), region_here(game)
    escort = [other for other in state.escort if other != id]
    if len(escort) >= tuning(game).escort:
        escort.remove(next((other for other in escort if not region or other not in region.escort), escort[0]))
    state.escort = [*escort, id]


def bloom(game: Game, region: Region) -> None:
    state = garden(game)
    if has_bloomed(game, region.id):
        return
    advance_region(game, region.id, "티")
    state.plots[region.id].light = max(state.plots[region.id].light, region.light_needed)
    if not state.quiet:
        state.bloomed_at = state.clock
    sparkle(game, "edengo:region_bloomed", *game.player.position)
    announce(game, "edengo.news.bloomed", "regions", region.id)
