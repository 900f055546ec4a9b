"""New Game+: the chapters' monsters mingle, bosses hold nothing back, and blows echo."""

from collections.abc import Container

from threehearts import Game, round_half_up
from threehearts_arcana.kinds.chapters import chapter_of
from threehearts_arcana.kinds.monsters import Monster
from threehearts_arcana.kinds.tuning import Power, tuning
from threehearts_arcana.rules.damage_formula import CEILING
from threehearts_arcana.rules.terms import terms
from threehearts_arcana.state import ArcanaState

_AS_WRITTEN = Power(hp=1, damage=1)


def power(game: Game, monster: Monster) -> Power:
    """What its hit points and its damage are multiplied by, in this cycle and under this run's terms."""
    own, rules = _power_in_cycle(game, monster), terms(game)
    boss = rules.boss_power if monster.type == "boss" else 1
    if rules.foe_hp == rules.foe_damage == boss == 1:
        return own
    return Power.model_construct(hp=own.hp * rules.foe_hp * boss, damage=own.damage * rules.foe_damage * boss)


def _power_in_cycle(game: Game, monster: Monster) -> Power:
    cycle = game.state(ArcanaState).cycle
    if not cycle:
        return _AS_WRITTEN
    rules, here = tuning(game).new_game_plus, chapter_of(game).tier
    own = rules.chapter_power[min(max(1, monster.chapter or here), len(rules.chapter_power)) - 1]
    growth = (1 + rules.growth_a_chapter * (here - 1)) * (1 + rules.growth_a_cycle * (cycle - 1))
    hp, damage = rules.first_cycle.hp * growth / own.hp, rules.first_cycle.damage * growth / own.damage
    return Power.model_construct(hp=min(max(0, hp), CEILING), damage=min(max(0, damage), CEILING))


def full_hp(game: Game, monster: Monster) -> int:
    return min(max(1, round_half_up(monster.base_stats.hp * power(game, monster).hp)), CEILING)


def mingled_chapters(game: Game) -> Container[int | None]:
    return range(1, len(tuning(game).new_game_plus.chapter_power) + 1) if game.state(ArcanaState).cycle else ()
