"""Where to try next, given noisy trials of a figure that is nearly a straight line in the foes' HP."""

from statistics import fmean
from typing import NamedTuple

LONGEST_STEP = 0.6  # beyond the trials so far
DOUBT = 0.1**2  # the usual slope counts as much as trials that lie 10% of HP from the middle


class Shot(NamedTuple):
    at: float  # the logarithm of the foes' HP, against their own
    miss: float  # positive if the fight was too hard
    fights: int


def next_shot(shots: list[Shot], usual_slope: float) -> float:
    """Fit a line, trusting the large and the near trials most, and see where it crosses the aim."""
    near = usual_slope / 6
    weights = [shot.fights / (1 + (shot.miss / near) ** 4) for shot in shots]
    at = fmean([shot.at for shot in shots], weights)
    miss = fmean([shot.miss for shot in shots], weights)
    rise = fmean([(shot.at - at) * (shot.miss - miss) for shot in shots], weights)
    run = fmean([(shot.at - at) ** 2 for shot in shots], weights)
    slope = max(usual_slope / 4, (rise + DOUBT * usual_slope) / (run + DOUBT))
    crossing = at - miss / slope

    least, most = min(shot.at for shot in shots), max(shot.at for shot in shots)
    # Until a trial has crossed the aim, go on from the furthest.
    if all(shot.miss > 0 for shot in shots):
        crossing = min(crossing, least - shots[-1].miss / slope)
    elif all(shot.miss <= 0 for shot in shots):
        crossing = max(crossing, most - shots[-1].miss / slope)
    return min(max(crossing, least - LONGEST_STEP), most + LONGEST_STEP)
