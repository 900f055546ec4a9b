"""What a status does to its bearer."""

from typing import Literal

from threehearts import Entity, Game, round_half_up, ticks
from threehearts_arcana.kinds.statuses import Status
from threehearts_arcana.kinds.tuning import tuning
from threehearts_arcana.rules.damage_formula import CEILING
from threehearts_arcana.rules.gauge import charge_gauge
from threehearts_arcana.state import Ailment, Hero, Mind
from threehearts_world import hurt

Bearer = Hero | Mind


def borne(game: Game, bearer: Bearer) -> list[Status]:
    known = game.content.of(Status)
    return [known[id] for id in bearer.statuses if id in known]


def factor(game: Game, bearer: Bearer, name: Literal["move_speed", "damage_taken", "damage_dealt"]) -> float:
    product = 1.0
    for status in borne(game, bearer) if bearer.statuses else ():
        product = min(product * getattr(status, name), CEILING)
    return product


def is_helpless(game: Game, bearer: Bearer) -> bool:
    return bool(bearer.statuses) and any(status.helpless for status in borne(game, bearer))


def apply_status(game: Game, bearer: Bearer, id: str, source: Entity | None, share: float = 1) -> None:
    """A second dose renews the time and keeps the pulse's beat. Helplessness is never renewed, so it always ends."""
    status = game.content.of(Status).get(id)
    if status is None or (status.helpless and is_helpless(game, bearer)):
        return
    if status.sound and id not in bearer.statuses:
        game.shell.play(status.sound)
    ailment = bearer.statuses.setdefault(id, Ailment(0))
    ailment.left = ticks(status.duration * (share if status.helpless else 1))
    ailment.source = source.uid if source else None


def update_statuses(game: Game, entity: Entity, bearer: Bearer, passed: float, share: float = 1) -> None:
    for id, ailment in list(bearer.statuses.items()) if bearer.statuses else ():
        status = game.content.of(Status).get(id)
        if status is None:  # It waits for its mod.
            continue
        ailment.age += passed
        ailment.left -= passed
        if status.pulse_every and ailment.age % ticks(status.pulse_every) < passed:
            # Rounding the running total keeps the whole at its exact share, whatever one pulse comes to.
            each, number = entity.max_hp * status.pulse_share * share, ailment.age // ticks(status.pulse_every)
            amount = status.pulse_damage + round_half_up(each * number) - round_half_up(each * (number - 1))
            if amount:
                _pulse(game, entity, amount, game.entities.get(ailment.source or 0))
        if ailment.left <= 0:
            bearer.statuses.pop(id, None)


def _pulse(game: Game, entity: Entity, amount: int, source: Entity | None) -> None:
    dealt, gauge = hurt(game, entity, amount, source, "status"), tuning(game).gauge
    charge_gauge(
        game, dealt // (gauge.damage_taken_per_point if entity is game.player else gauge.damage_dealt_per_point)
    )
