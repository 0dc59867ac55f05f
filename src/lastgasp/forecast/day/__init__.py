"""How far does the party get? A run of fights and rests, played many times over.

>>> from lastgasp.rules import ruleset
>>> day = day_from({"party": ["fighter 5", "cleric 5"], "steps": ["ogre", "short rest", "2 ogre"]})
>>> report = simulate_day(day, ruleset("desperation"), days=100, seed=1)
>>> [step.name for step in report.steps]
['Ogre', 'Short rest', '2 × Ogre']
"""

from lastgasp.forecast.day.files import day_from, read_day
from lastgasp.forecast.day.plan import MOST_STEPS, BadDay, Day, Rest, Step
from lastgasp.forecast.day.report import DayReport, Shortage, StepReport
from lastgasp.forecast.day.runner import MOST_DAYS, narrow_day, replay_day, simulate_day
from lastgasp.forecast.day.stock import SHORTAGES, Stock
from lastgasp.forecast.day.summary import summary

__all__ = [
    "MOST_DAYS",
    "MOST_STEPS",
    "SHORTAGES",
    "BadDay",
    "Day",
    "DayReport",
    "Rest",
    "Shortage",
    "Step",
    "StepReport",
    "Stock",
    "day_from",
    "narrow_day",
    "read_day",
    "replay_day",
    "simulate_day",
    "summary",
]
