"""Which flowers the player can sow, and what grows in a bed."""

from threehearts import Game
from threehearts_edengo.kinds.flowers import Flower
from threehearts_edengo.kinds.regions import At, key_of
from threehearts_edengo.making_state import Bed
from threehearts_edengo.state import garden


def wild_flowers(game: Game) -> list[Flower]:
    return game.cached("edengo:wild", lambda: [one for one in game.content.of(Flower).values() if not one.parents])


def is_known(game: Game, flower: Flower) -> bool:
    state = garden(game)
    if flower.parents:
        return flower.id in state.making.crosses
    return flower.region is None or flower.region in state.plots


def known_flowers(game: Game) -> list[Flower]:
    return [flower for flower in game.content.of(Flower).values() if is_known(game, flower)]


def within_reach(game: Game) -> list[Flower]:
    """Those that can be sown, or bred from what can."""
    flowers = game.content.of(Flower).values()
    reached = {flower.id for flower in flowers if is_known(game, flower)}
    while more := {one.id for one in flowers if one.parents and reached >= {*one.parents}} - reached:
        reached |= more
    return [flower for flower in flowers if flower.id in reached]


def flower_of(game: Game, bed: Bed) -> Flower:
    wild = wild_flowers(game)
    return game.content.of(Flower).get(bed.flower or "") or wild[bed.species % len(wild)]


def in_flower(game: Game, at: At) -> Flower | None:
    """What is in flower in a bed of this region."""
    bed = garden(game).plots[game.scene].beds.get(key_of(at))
    return flower_of(game, bed) if bed and bed.blossoms else None


def learn(game: Game, flower: Flower) -> None:
    if flower.parents and not is_known(game, flower):
        garden(game).making.crosses.append(flower.id)
