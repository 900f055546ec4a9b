"""How much damage a hit deals."""

from threehearts import round_half_up

CEILING = 10**12  # Sums and products of what data gives stop here, so that none overflows.


def damage_of(base: float, attack: float, multiplier: float, defense: float, critical: float = 1.0) -> int:
    """The damage of one hit: `(base + attack) * multiplier * critical`, less the share `defense / (defense + 100)`.

    Every hit deals at least 1.
    """
    return max(1, round_half_up((base + attack) * multiplier * 100 / (defense + 100) * critical))
