"""How long a rebalancing takes, and how near its best answer is on dice that it never saw.

Run: python benchmarks/rebalance.py
"""

from pathlib import Path
from time import process_time

from lastgasp.forecast.rebalance import aims, rebalance
from lastgasp.forecast.sim import is_compiled, read_encounter, simulate
from lastgasp.rules import ruleset

EXAMPLES = Path(__file__).parent.parent / "examples"
CHECK = 3000  # fights
SEARCHES = [
    ("troll-bridge", "desperation", "standard", ""),
    ("troll-bridge", "desperation", "difficulty", "low"),
    ("troll-bridge", "both", "rounds", "5"),
    ("troll-bridge", "desperation", "death", "10%"),
    ("brawl-troll", "desperation", "death", "20%"),
    ("brawl-goblins", "standard", "death", "25%"),
]

print("Compiled" if is_compiled() else "Pure Python")
print("| Encounter | Rules | Aim | Answers | CPU seconds | Target | Best answer, replayed |\n" + "|---" * 7 + "|")
for name, preset, kind, value in SEARCHES:
    encounter, rules = read_encounter(EXAMPLES / f"{name}.yaml"), ruleset(preset)
    began = process_time()
    aim = aims.from_words(kind, value, encounter)
    found = rebalance(encounter, rules, aim)
    took = process_time() - began
    best = found.closest.encounter
    replayed = aim.read(best, simulate(best, rules, CHECK, seed=1)).mean
    figures = f"{len(found.answers)} | {took:.0f} | {aim.target:.3g} | {replayed:.3g}"
    print(f"| {name} | {preset} | {f'{kind} {value}'.strip()} | {figures} |", flush=True)
