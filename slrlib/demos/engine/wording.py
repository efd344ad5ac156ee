"""Numbers and lines as a demo's sentences write them."""

from math import isfinite


def number(value: float, digits: int = 4) -> str:
    """Write a number to `digits` significant digits, keeping every digit of a whole part.

    >>> number(-3.14159), number(12345.6), number(float("nan"))
    ('−3.142', '12,346', 'undefined')
    """
    if not isfinite(value):
        return "undefined"
    power = int(f"{value:.{digits - 1}e}".partition("e")[2])  # after rounding, as 0.00999 to 0.010
    style = f"z,.{max(0, digits - 1 - power)}f" if -5 < power < 12 else f".{digits - 1}e"
    return format(value, style).replace("-", "−")


def equation(intercept: float, slope: float) -> str:
    """Write a line's equation.

    >>> equation(2.2, -0.6)
    'y = 2.200 − 0.6000x'
    """
    return f"y = {number(intercept)} {'−' if slope < 0 else '+'} {number(abs(slope))}x"
