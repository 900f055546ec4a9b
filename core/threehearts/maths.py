"""Sines, angles and powers that are the same on every system. Rules use these in place of `math`'s. This is public.

Systems' maths libraries differ in the last bit or two. So each result is rounded to 36 bits, and the rare one that lies
too near a tie for that to be safe is worked out again in decimal arithmetic. `math.sqrt`, `hypot`, `dist` and `floor`
need no such care.
"""

import math
from collections.abc import Callable
from decimal import Context, Decimal, localcontext

__all__ = ["atan2", "cos", "exp", "log", "pow", "sin"]

_STEP = 2.0**-36
_ROUNDER = 1.5 * 2**52 * _STEP  # Adding it and taking it away again rounds to a multiple of the step.
_SAFE = _STEP / 2 - 2.0**-48  # A system may be this far out: at least eight units in the last place.
_LARGE = 1e6  # Beyond this, some systems lose an angle's last digits.
_DIGITS = Context(prec=60)
_PI = Decimal("3.141592653589793238462643383279502884197169399375105820974945")


def sin(angle: float) -> float:
    """The sine of an angle in radians."""
    value = math.sin(angle)
    near = value + _ROUNDER - _ROUNDER
    return near if abs(value - near) < _SAFE and abs(angle) < _LARGE else _exactly(_series, angle, 1)


def cos(angle: float) -> float:
    """The cosine of an angle in radians."""
    value = math.cos(angle)
    near = value + _ROUNDER - _ROUNDER
    return near if abs(value - near) < _SAFE and abs(angle) < _LARGE else _exactly(_series, angle, 0)


def atan2(y: float, x: float) -> float:
    """The angle of the point (x, y), from -pi to pi."""
    value = math.atan2(y, x)
    near = value + _ROUNDER - _ROUNDER
    return near if abs(value - near) < _SAFE else _exactly(_angle, y, x)


def exp(power: float) -> float:
    """`math.e` to a power."""
    return _relative(math.exp(power), Decimal.exp, power)


def log(value: float) -> float:
    """The natural logarithm."""
    return _relative(math.log(value), Decimal.ln, value)


def pow(base: float, power: float) -> float:
    """`base` to a power. Use it in place of `**` wherever the power is not a whole number."""
    return _relative(math.pow(base, power), lambda base, power: base**power, base, power)


def _relative(value: float, exact: Callable[..., Decimal], *arguments: float) -> float:
    fraction, exponent = math.frexp(value)
    near = fraction + _ROUNDER - _ROUNDER
    if abs(fraction - near) >= _SAFE:
        near = _exactly(lambda *given: exact(*given) / Decimal(2) ** exponent, *arguments)
    return math.ldexp(near, exponent)


def _exactly(function: Callable[..., Decimal], *arguments: float) -> float:
    if any(map(math.isnan, arguments)):
        return math.nan
    with localcontext(_DIGITS):
        return round(function(*(Decimal(float(one)) for one in arguments)) / Decimal(_STEP)) * _STEP


def _series(angle: Decimal, first: Decimal) -> Decimal:
    """Taylor's series, whose first power is 1 for the sine and 0 for the cosine."""
    with localcontext(prec=400):
        angle = angle.remainder_near(2 * _PI)
    total = term = angle if first else Decimal(1)
    for power in range(int(first) + 2, 60, 2):
        term *= -angle * angle / (power * (power - 1))
        total += term
    return total


def _angle(y: Decimal, x: Decimal) -> Decimal:
    """One step of Newton's method makes the system's answer three times as exact."""
    guess = Decimal(math.atan2(y, x))
    sine, cosine = _series(guess, Decimal(1)), _series(guess, Decimal(0))
    return guess + (y * cosine - x * sine) / (x * cosine + y * sine)
