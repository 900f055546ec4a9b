"""How a lion's size and look follow from its bond."""

TOP_BOND = 10
_STAGES = ((10, "bloom"), (7, "guardian"), (4, "grown"), (1, "cub"))


def growth(level: int) -> float:
    """From 0 at bond 1 to 1 at bond 10."""
    return (min(level, TOP_BOND) - 1) / (TOP_BOND - 1)


def size_at(level: int) -> float:
    """In people's heights."""
    return 0.6 + (2.5 - 0.6) * growth(level)


def alpha_at(level: int) -> float:
    return 0.6 + (0.85 - 0.6) * growth(level)


def stage_at(level: int) -> str:
    return next(stage for least, stage in _STAGES if level >= least)
