"""How does this fight go? The table's own rules, played many times over.

>>> from lastgasp.rules import ruleset
>>> bridge = encounter_from({"party": ["fighter 5", "cleric 5"], "foes": ["2 ogre"]})
>>> report = simulate(bridge, ruleset("desperation"), fights=200, seed=1)
>>> report.win.low <= report.win.mean <= report.win.high
True
"""

from lastgasp.forecast.battle.arena import Arena
from lastgasp.forecast.battle.cost import Cost, cost_to
from lastgasp.forecast.battle.tactics import TEMPERS, Tactics
from lastgasp.forecast.estimates import Estimate, Spread
from lastgasp.forecast.sim.encounter import MOST_CREATURES, BadEncounter, Encounter, Group, roll_call
from lastgasp.forecast.sim.export import to_yaml
from lastgasp.forecast.sim.files import encounter_from, read_encounter, tactics_from
from lastgasp.forecast.sim.moment import Moment
from lastgasp.forecast.sim.report import Report
from lastgasp.forecast.sim.runner import is_compiled, narrow, replay, simulate
from lastgasp.forecast.sim.stage import MOST_FIGHTS
from lastgasp.forecast.workers import Workers

__all__ = [
    "MOST_CREATURES",
    "MOST_FIGHTS",
    "TEMPERS",
    "Arena",
    "BadEncounter",
    "Cost",
    "Encounter",
    "Estimate",
    "Group",
    "Moment",
    "Report",
    "Spread",
    "Tactics",
    "Workers",
    "cost_to",
    "encounter_from",
    "is_compiled",
    "narrow",
    "read_encounter",
    "replay",
    "roll_call",
    "simulate",
    "tactics_from",
    "to_yaml",
]
