"""Estimates as every report writes them.

>>> share(Estimate(0.183, 0.106, 0.299)), amount(Estimate(7, 6.7, 7.3)), change(Estimate(-0.2, -0.5, 0.1))
('18.3% (10.6–29.9)', '7.0 (6.7–7.3)', '−0.2 (−0.5 to +0.1)')
"""

from lastgasp.forecast.estimates import Estimate


def fine_percent(chance: float, digits: int = 1) -> str:
    """Rounding never makes a possible thing look impossible, or a likely one certain."""
    least = 0.01 / 10**digits
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < least:
        return f"<{least:.{digits}%}"
    if 1 - least < chance < 1:
        return f">{1 - least:.{digits}%}"
    return f"{chance:.{digits}%}"


def share(figure: Estimate, digits: int = 1) -> str:
    low, high = (f"{100 * end:.{digits}f}".replace("100.0", "100") for end in (figure.low, figure.high))
    return f"{fine_percent(figure.mean, digits)} ({low}–{high})"


def amount(figure: Estimate, unit: str = "", digits: int = 1) -> str:
    return f"{figure.mean:.{digits}f}{unit} ({figure.low:.{digits}f}–{figure.high:.{digits}f})"


def change(figure: Estimate, unit: str = "", digits: int = 1) -> str:
    mean, low, high = (f"{it:+z.{digits}f}".replace("-", "−") for it in (figure.mean, figure.low, figure.high))
    return f"{mean}{unit} ({low} to {high})"


def points(figure: Estimate, unit: str = "") -> str:
    """A difference between two chances."""
    return change(Estimate(100 * figure.mean, 100 * figure.low, 100 * figure.high), unit)
