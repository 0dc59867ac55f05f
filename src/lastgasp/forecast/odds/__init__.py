"""Will she make it? The odds for one creature at 0 HP or below, from trying every roll on the rules core.

>>> from lastgasp.rules import Hit, Scene, Sheet, hurt, ruleset
>>> scene = Scene(ruleset("standard"))
>>> kira = scene.add(Sheet("Kira", max_hp=30, hero=True))
>>> _ = hurt(kira, Hit({"fire": 30}), scene)
>>> exact_outlook(kira)["dead"]
Fraction(3239, 8000)
"""

from lastgasp.forecast.odds.chain import ENDINGS, MOST_RUNS, Ending, odds_key
from lastgasp.forecast.odds.questions import Outlook, by_turn, exact_outlook, options, outlook, outlook_if_dropped

__all__ = [
    "ENDINGS",
    "MOST_RUNS",
    "Ending",
    "Outlook",
    "by_turn",
    "exact_outlook",
    "odds_key",
    "options",
    "outlook",
    "outlook_if_dropped",
]
