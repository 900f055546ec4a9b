"""The Depths' console commands."""

from threehearts import Command, Game, Refusal
from threehearts_alchemy.kinds.creatures import spawn_creature
from threehearts_alchemy.kinds.finds import Find
from threehearts_alchemy.kinds.spells import Spell
from threehearts_alchemy.kinds.units import METRE, Place
from threehearts_alchemy.rules.bodies import middle_of
from threehearts_alchemy.rules.cell_access import underway
from threehearts_alchemy.rules.expedition import follow
from threehearts_alchemy.rules.finds import gain
from threehearts_alchemy.rules.loading import matter_of
from threehearts_alchemy.state import Expedition, Flesh

_MOST_SPAWNED, _MOST_POURED = 50, 20_000
_AHEAD = 4  # metres


def _need_a_cave(game: Game) -> Expedition:
    if (run := underway(game)) is None:
        raise Refusal('That needs an expedition. Try "go expedition".')
    return run


def _ahead(game: Game, count: int, most: int) -> Place:
    """Open space in front of the player."""
    _need_a_cave(game)
    if not 1 <= count <= most:
        raise Refusal(f"The count is from 1 to {most}.")
    x, y = here = middle_of(game, game.player)
    facing, matter = game.component(game.player, Flesh).facing, matter_of(game)
    places = [(x + facing * metres * METRE, y) for metres in range(_AHEAD, 0, -1)]
    return next((at for at in places if matter.in_sight(here, (at[0] + facing * METRE / 2, y))), here)


def _spawn(game: Game, creature: str, count: int = 1) -> str:
    at = _ahead(game, count, _MOST_SPAWNED)
    return f"{creature} " + " ".join(f"#{spawn_creature(game, creature, at).uid}" for _ in range(count))


def _pour(game: Game, material: str, cells: int = 200) -> str:
    at = _ahead(game, cells, _MOST_POURED)
    matter_of(game).pour(*at, material, cells)
    return material


def _fork(game: Game, number: int) -> None:
    run = _need_a_cave(game)
    if not 1 <= number <= len(run.forks):
        raise Refusal(f"The forks are numbered from 1 to {len(run.forks)}.")
    x, y = run.forks[number - 1].at
    game.player.position = (x, y - 2 * METRE)
    follow(game, run, 1)


def _learn(game: Game, spell: str) -> str:
    gain(game, _need_a_cave(game).hero, game.content.of(Spell)[spell])
    return spell


def _find(game: Game, find: str) -> str:
    gain(game, _need_a_cave(game).hero, game.content.of(Find)[find])
    return find


COMMANDS = (
    Command("spell", _learn, "alchemy.console.spell", {"spell": "spells"}),
    Command("unearth", _find, "alchemy.console.unearth", {"find": "cave_finds"}),
    Command("spawn", _spawn, "alchemy.console.spawn", {"creature": "cave_creatures"}),
    Command("pour", _pour, "alchemy.console.pour", {"material": "materials"}),
    Command("fork", _fork, "alchemy.console.fork"),
)
