"""What is seen and heard as a monster's blow lands."""

from threehearts import Game, ticks
from threehearts_arcana.kinds.monsters import AttackData, monster_of
from threehearts_arcana.state import Blow, Impact, Run
from threehearts_world import Effect, show_effect

IMPACT_TICKS = ticks(0.5)
_MOST_IMPACTS = 32
_PLAIN = "arcana:impact_dust"


def attack_of(game: Game, blow: Blow) -> AttackData | None:
    source = game.entities.get(blow.source)
    return monster_of(game, source).attack(blow.attack) if source else None


def covering(game: Game, attack: AttackData | None) -> str:
    """The sprite that erupts all over a zone of this attack."""
    effect = game.content.of(Effect).get(attack.effect or "") if attack else None
    return (effect and effect.covers) or _PLAIN


def land(game: Game, run: Run, blow: Blow) -> None:
    attack, zone, now = attack_of(game, blow), blow.zone, game.tick
    if attack is None:
        return
    if not blow.speed:
        seen = [impact for impact in run.impacts[1 - _MOST_IMPACTS :] if now - impact.at < IMPACT_TICKS]
        run.impacts = [*seen, Impact(covering(game, attack), zone, now)]
    if attack.effect is None:
        return
    if blow.speed or not zone.length:
        show_effect(game, attack.effect, zone.x, zone.y, zone.angle, zone.radius / 40 or 0.5)
    else:
        for distance in range(20, int(zone.length) + 1, 70):
            show_effect(game, attack.effect, *zone.point_at(distance), zone.angle, 0.5)
