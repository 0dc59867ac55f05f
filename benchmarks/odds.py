"""Times the odds for heroes who are one hit point from death, which is where the most futures lie ahead.

Run it as `python benchmarks/odds.py`, on an installed wheel for the compiled figures.
"""

import gc
from functools import partial
from time import process_time
from timeit import repeat

import yardstick

from lastgasp.forecast.odds import chain, exact_outlook, outlook
from lastgasp.rules import Creature, Hit, Scene, Sheet, hurt, ruleset

HEROES = [
    Sheet("Level 5 wizard", 22, hero=True, scores={"con": 10}, hit_dice=(6,) * 5),
    Sheet("Level 5 fighter", 44, hero=True, scores={"con": 14}, hit_dice=(10,) * 5),
    Sheet("Level 20 wizard", 82, hero=True, scores={"con": 10}, hit_dice=(6,) * 20),
    Sheet("Level 20 fighter", 184, hero=True, scores={"con": 16}, hit_dice=(10,) * 20),
    Sheet("Level 20 barbarian", 285, hero=True, scores={"con": 24}, hit_dice=(12,) * 20),
]


def at_deaths_door(sheet: Sheet) -> Creature:
    scene = Scene(ruleset("desperation"))
    hero = scene.add(sheet)
    hurt(hero, Hit({"slashing": 2 * sheet.max_hp - 1}), scene)
    return hero


def main() -> None:
    print("Pure Python" if chain.__file__.endswith(".py") else "Compiled", "- milliseconds of CPU, best of 3")
    print(f"The yardstick plays {yardstick.measure(10_000)[0]:,.0f} fights a second.")
    print(f"{'':20}{'exact':>10}{'+ Regroup':>10}{'floats':>10}{'+ Regroup':>10}")
    for sheet in HEROES:
        hero = at_deaths_door(sheet)
        runs = [partial(solve, hero, regroup) for solve in (exact_outlook, outlook) for regroup in (False, True)]
        times = [min(repeat(run, gc.enable, process_time, repeat=3, number=1)) for run in runs]
        print(f"{sheet.name:20}" + "".join(f"{1000 * seconds:10.0f}" for seconds in times))


if __name__ == "__main__":
    main()
