"""What a sheet can do for itself and its friends, sorted out once."""

from typing import Final

from lastgasp.forecast.battle.moves import inflicted, price_of
from lastgasp.forecast.battle.worth import benefit, guard_from
from lastgasp.rules.content.features.spells import DivineSmite
from lastgasp.rules.content.oddities.altering import Armor
from lastgasp.rules.content.oddities.banishment import Away
from lastgasp.rules.content.oddities.darkness import DEVILS_SIGHT, Obscured
from lastgasp.rules.content.oddities.displacing import Teleport
from lastgasp.rules.content.oddities.metamagic import HEIGHTENED, Metamagic, PointsFromSlot, SlotFromPoints
from lastgasp.rules.content.oddities.sanctuary import Sanctuary
from lastgasp.rules.content.oddities.shifting import Shifting
from lastgasp.rules.content.oddities.summoning import FAMILIAR, Summons
from lastgasp.rules.state.actions import Action, Cure, ExtraAction, Heal, Inflict, Revive, Save, Stabilize
from lastgasp.rules.state.conditions import DASHING, DISENGAGED
from lastgasp.rules.state.oddity import Alteration
from lastgasp.rules.state.sheet import Sheet

COSTS: Final = ("action", "bonus", "free")
USUAL_PARTY: Final = 4


class Help:
    """An action for oneself or for friends. `amount` is the HP that it heals, or else its worth for each of them."""

    def __init__(self, action: Action, price: int, amount: int) -> None:
        first = action.effects[0]
        self.action = action
        self.amount = amount
        self.price = price
        condition = self.effect = inflicted(action.effects)
        self.inflicts = condition.name if condition else ""
        self.guard = guard_from(condition) if condition else 0
        self.for_spells = condition is not None and condition.spell_dc > 0
        self.bars_spells = condition is not None and condition.no_spells
        self.pooled = isinstance(first, Heal) and first.from_pool
        self.shared = first if isinstance(first, Heal) and first.as_needed else None  # among all its targets
        self.up_to_half = isinstance(first, Heal) and first.up_to_half
        self.at_best = amount * min(action.targets, USUAL_PARTY)


class Support:
    def __init__(self, known: list[Action], sheet: Sheet, threat: int) -> None:
        self.heals: list[Help] = []  # the cheapest first
        self.cures: list[Help] = []
        self.stabilizers: list[Help] = []
        self.revivals: list[Help] = []
        self.boons: list[Help] = []  # the best first
        self.preparations: list[Help] = []  # for before a fight
        self.gambits: list[Help] = []
        self.metamagic: list[Help] = []
        self.needless: list[Action] = []  # whose work the sheet's numbers already do
        self.surges: list[Action] = []
        self.refuges: list[Action] = []  # ways to keep out of harm's way until its next turn
        self.quick_dash: Action | None = None
        self.quick_disengage: Action | None = None
        # A smite that is a spell needs the bonus action that a boon would take.
        self.smites = any(isinstance(feature, DivineSmite) and feature.as_spell for feature in sheet.features)
        for action in known:
            first = action.effects[0]
            if inflicted(action.effects) == HEIGHTENED:
                self.metamagic.insert(0, Help(action, 0, 0))
            elif (action.aim != "enemy" or (isinstance(first, Save) and first.willing)) and action.cost in COSTS:
                price = price_of(action, sheet)
                if not self._file_by_oddity(Help(action, price, 0), sheet):
                    self._file(action, price, threat)

        self.heals.sort(key=lambda heal: (heal.price, heal.action.cost == "action", -heal.amount))
        self.heals_others = any(heal.action.aim != "self" for heal in self.heals)
        self.boons.sort(key=lambda boon: boon.price - boon.at_best)
        self.slow_boons = self._boons_at("action")
        self.quick_boons = self._boons_at("bonus")
        self.free_boons = self._boons_at("free")

    def _boons_at(self, cost: str) -> list[Help]:
        return [boon for boon in self.boons if boon.action.cost == cost]

    def actions(self) -> list[Action]:
        helps = [*self.heals, *self.cures, *self.stabilizers, *self.revivals, *self.boons]
        helps += [*self.preparations, *self.gambits, *self.metamagic]
        quick = [action for action in (self.quick_dash, self.quick_disengage) if action]
        return [help.action for help in helps] + self.surges + self.refuges + self.needless + quick

    def _file_by_oddity(self, help: Help, sheet: Sheet) -> bool:
        """Returns whether it is one of those that `gambits` or `sorcery` weighs."""
        action, effect = help.action, help.effect
        if effect is None:
            return False
        oddity = effect.oddity
        if isinstance(oddity, Metamagic):
            self.metamagic.append(help)
        elif isinstance(oddity, Armor) and oddity.plus_dex:
            if sheet.altered(effect).ac > sheet.ac:
                self.preparations.append(help)
            else:
                self.needless.append(action)
        elif effect.name == FAMILIAR or (action.barred == "in a fight" and isinstance(action.effects[0], Inflict)):
            self.preparations.append(help)
        elif isinstance(oddity, Obscured):
            if not oddity.fog and DEVILS_SIGHT in sheet.coverage:
                self.gambits.append(help)
        elif isinstance(oddity, (Alteration, PointsFromSlot, Shifting, SlotFromPoints, Summons, Teleport)):
            self.gambits.append(help)
        else:
            return False
        return True

    def _file(self, action: Action, price: int, threat: int) -> None:
        first = action.effects[0]
        conditions = [effect.condition for effect in action.effects if isinstance(effect, Inflict)]
        if action.cost != "action" and DASHING in conditions:
            self.quick_dash = self.quick_dash or action
        if action.cost != "action" and DISENGAGED in conditions:
            self.quick_disengage = self.quick_disengage or action
        if isinstance(first, Heal):
            self.heals.append(Help(action, price, round(first.dice.average)))
        elif isinstance(first, Stabilize):
            self.stabilizers.append(Help(action, price, 0))
        elif isinstance(first, Revive):
            self.revivals.append(Help(action, price, first.hp))
        elif isinstance(first, Cure):
            self.cures.append(Help(action, price, 0))
        elif isinstance(first, ExtraAction):
            self.surges.append(action)
        elif any(isinstance(condition.oddity, (Away, Sanctuary)) for condition in conditions):
            self.refuges.append(action)
        elif (worth := benefit(action.effects, threat)) > 0:
            self.boons.append(Help(action, price, worth))
