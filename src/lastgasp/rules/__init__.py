"""The rules core. It does no I/O: a rule changes a creature, asks a fate for dice, and reports events.

>>> scene = Scene(ruleset("desperation"), Seeded(1))
>>> kira = scene.add(Sheet("Kira", max_hp=30, hero=True, scores={"con": 14}, hit_dice=(10,) * 4))
>>> _ = hurt(kira, Hit({"fire": 57}), scene)
>>> heal(kira, 16, scene)
>>> kira
<Kira: 3/30 HP, up>
"""

from lastgasp.rules.acting import use
from lastgasp.rules.creature import Creature
from lastgasp.rules.damage import hurt
from lastgasp.rules.dying.desperation import regroup
from lastgasp.rules.fate import Fate, Seeded
from lastgasp.rules.healing import give_temp_hp, heal, stabilize
from lastgasp.rules.hit import Hit
from lastgasp.rules.measures import buy
from lastgasp.rules.presets import ruleset
from lastgasp.rules.refusals import Refusal
from lastgasp.rules.rests import end_fight, long_rest, short_rest
from lastgasp.rules.scene import Scene
from lastgasp.rules.sheet import Sheet
from lastgasp.rules.switches import Rules
from lastgasp.rules.turns import next_turn

__all__ = [
    "Creature",
    "Fate",
    "Hit",
    "Refusal",
    "Rules",
    "Scene",
    "Seeded",
    "Sheet",
    "buy",
    "end_fight",
    "give_temp_hp",
    "heal",
    "hurt",
    "long_rest",
    "next_turn",
    "regroup",
    "ruleset",
    "short_rest",
    "stabilize",
    "use",
]
