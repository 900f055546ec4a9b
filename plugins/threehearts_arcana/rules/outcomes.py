"""What an option costs and gives, in this chapter and under this run's terms."""

from threehearts import Game, round_half_up
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.ways import Outcome
from threehearts_arcana.rules.bag import gain_gold
from threehearts_arcana.rules.loadout import fit_hit_points
from threehearts_arcana.rules.terms import terms
from threehearts_arcana.state import run_of
from threehearts_world import heal, popup, show_effect

_MOST_OMENS = 32


def gold_in(game: Game, purses: float) -> int:
    """To the nearest five, as a person would ask."""
    return 5 * round_half_up(purses * sum(chapter_of(game).chest.gold) / 10)


def healing_in(game: Game, share: float) -> int:
    return round_half_up(game.player.max_hp * share * terms(game).mending)


def wound_in(game: Game, share: float) -> int:
    return round_half_up(game.player.max_hp * share)


def bring_about(game: Game, outcome: Outcome) -> None:
    player, omens = game.player, run_of(game).route.omens
    x, y = player.position
    # A price in blood is no blow: nothing may dodge it, ease it or be set off by it.
    if lost := min(player.hp - 1, wound_in(game, outcome.wound)):
        player.hp -= lost
        popup(game, str(lost), x, y - 22, "#fb575e")
        show_effect(game, "arcana:hurt", x, y - 10)
    omens += outcome.omens[: max(0, _MOST_OMENS - len(omens))]
    fit_hit_points(game)
    if heal(game, player, healing_in(game, outcome.heal)):
        show_effect(game, "arcana:mend", x, y - 6)
    if gold := gold_in(game, outcome.gold):
        gain_gold(game, gold)
        popup(game, f"+{gold}", x, y - 34, "#ffd700", 1.2, "arcana:icon_gold")
        show_effect(game, "arcana:treasure", x, y - 10)
    for action in outcome.actions:
        game.guarded(action.run, game)
    game.shell.save_soon()
