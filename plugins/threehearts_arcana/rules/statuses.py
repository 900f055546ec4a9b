"""What a status does to its bearer."""

from typing import Literal

from threehearts import Entity, Game, round_half_up, ticks
from threehearts_arcana.kinds.statuses import Status
from threehearts_arcana.rules.damage_formula import CEILING
from threehearts_arcana.rules.gauge import earn_by_taking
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


def weakness_to(game: Game, bearer: Bearer, element: str | None) -> float:
    weak = (status.weak_to.items() for status in borne(game, bearer)) if element and bearer.statuses else ()
    return max((times for pairs in weak for name, times in pairs if name == element), default=1)


def is_helpless(game: Game, bearer: Bearer) -> bool:
    return bool(bearer.statuses) and any(status.helpless for status in borne(game, bearer))


def apply_status(
    game: Game, bearer: Bearer, id: str, source: Entity | None, share: float = 1, lasting: float = 1
) -> None:
    """A second dose renews the time and keeps the pulse's beat. Helplessness is never renewed, so it always ends."""
    status = game.content.of(Status).get(id)
    if status is None or (status.helpless and is_helpless(game, bearer)):
        return
    if status.sound and id not in bearer.statuses:
        game.shell.play(status.sound)
    ailment = bearer.statuses.setdefault(id, Ailment(0))
    ailment.left = max(ailment.left, ticks(status.duration * lasting * (share if status.helpless else 1)))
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
            amount += round_half_up((ailment.stacks - 1) * status.stack_multiplier * ailment.force)
            if amount:
                _pulse(game, entity, id, amount, game.entities.get(ailment.source or 0))
        if ailment.left <= 0:
            bearer.statuses.pop(id, None)


def _pulse(game: Game, entity: Entity, id: str, amount: int, source: Entity | None) -> None:
    dealt = hurt(game, entity, amount, source, "status", id)
    if entity is game.player:
        earn_by_taking(game, dealt)
