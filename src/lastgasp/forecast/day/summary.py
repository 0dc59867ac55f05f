"""A day's report in a sentence or two."""

from lastgasp.forecast.day.report import DayReport
from lastgasp.narration.words import percent

_RUNS_OUT = {
    "hp": "Healing runs out first most often",
    "hit_dice": "Hit Dice run out first most often",
    "slots": "Spell slots run out first most often",
    "marks": "Marks run out first most often",
    "lives": "The first trouble is most often a death or a defeat",
}


def summary(report: DayReport) -> str:
    outcome = (
        f"The party gets through on {percent(report.finish.mean)} of days, "
        f"and someone dies on {percent(report.any_death.mean)}."
    )
    first = report.runs_out[0]
    if not first.first.mean:
        return f"{outcome} Nothing runs out."
    whose = f", usually {first.who}'s" if first.who else ""
    return f"{outcome} {_RUNS_OUT[first.what]} ({percent(first.first.mean)} of days){whose}."
