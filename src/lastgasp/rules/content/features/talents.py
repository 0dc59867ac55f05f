"""Features that bear on ability checks."""

from typing import Final

from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.d20 import Test
from lastgasp.rules.state.feature import Feature
from lastgasp.rules.state.skills import SKILLS

RELIABLE_FACE: Final = 10


class JackOfAllTrades(Feature):
    """A skill that the sheet lists is its whole bonus, so only the others gain. In 2014 checks of no skill do too."""

    def __init__(self, bonus: int, only_skills: bool) -> None:
        super().__init__("Jack of All Trades")
        self.bonus = bonus
        self.only_skills = only_skills

    def before_check(self, creature: Creature, test: Test, skill: str) -> None:
        if skill not in creature.sheet.skills and (skill in SKILLS or not self.only_skills):
            test.bonus += self.bonus


class ReliableTalent(Feature):
    """Ruling: it is proficient in a skill whose bonus has room for its proficiency bonus."""

    def __init__(self, proficiency: int) -> None:
        super().__init__("Reliable Talent")
        self.proficiency = proficiency

    def before_check(self, creature: Creature, test: Test, skill: str) -> None:
        sheet = creature.sheet
        if skill in SKILLS and sheet.skill(skill, SKILLS[skill]) - sheet.modifier(SKILLS[skill]) >= self.proficiency:
            test.floor = RELIABLE_FACE
