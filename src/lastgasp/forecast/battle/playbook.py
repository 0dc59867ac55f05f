"""Each sheet's options, sorted out once so that no turn has to."""

from __future__ import annotations

from typing import Final

from lastgasp.forecast.battle import rehearsal, worth
from lastgasp.forecast.battle.moves import Help, Matchup, Move, Plan, inflicted, price_of
from lastgasp.rules.acting import why_not_on
from lastgasp.rules.actions import Action, Cure, ExtraAction, Heal, Inflict, Revive, Routine, Stabilize
from lastgasp.rules.conditions import DASHING, DISENGAGED
from lastgasp.rules.creature import Creature
from lastgasp.rules.refusals import WrongType
from lastgasp.rules.scene import Scene
from lastgasp.rules.sheet import Sheet
from lastgasp.rules.switches import Rules
from lastgasp.rules.terms import SIZES

ANYONE: Final = Sheet("Anyone", 200, ac=14)
ANYONES_THREAT: Final = 20 * worth.HP
ARMS_LENGTH: Final = 20  # a "melee" attack that reaches farther, like Spiritual Weapon, needs no closing in
THROWN: Final = 30
GREAT_HEAL: Final = 3  # the rounds of its own damage that a heal must be worth, to be given to those still standing
MOST_MATCHUPS: Final = 40  # that one playbook keeps: two hosts of different sheets would need gigabytes
HELP_COSTS: Final = ("action", "bonus", "free")


class Playbook:
    def __init__(self, sheet: Sheet, rules: Rules) -> None:
        self.sheet = sheet
        self.rules = rules
        self.matchups: dict[Playbook, Matchup] = {}
        self.known = [action for known in sheet.actions for action in (known, *known.upcasts) if action.effects]

        self.threat = worth.HP  # the damage of its usual round
        self.general = self._matchup(_model(ANYONE, rules), ANYONES_THREAT)
        usual = self.general.usual
        harm = usual.harm if usual else 0
        steps = [[move.action for move in step if move.at_will] for step in usual.steps] if usual else []
        self.blows = [step[0] for step in steps if step]  # of its usual round
        self.threat = max(self.threat, rehearsal.with_features(harm, self.blows, sheet, rules))
        melee = [plan for plan in self.general.actions if plan.lead.melee and plan.lead.at_will and plan.harm]
        self.reach = max([plan.lead.feet for plan in melee], default=0)
        self.front = any(plan.harm >= harm and not _also_shoots(plan.lead.action) for plan in melee)
        shots = [plan.harm for plan in self.general.actions if plan.lead.at_will and plan.lead.feet > THROWN]
        self.shoots_well = 4 * max(shots, default=0) >= 3 * harm  # so it can fall back when badly hurt
        self.flyby = any(feature.name == "Flyby" for feature in sheet.features)
        self.room = 4 + 2 * max(0, SIZES.index(sheet.size) - SIZES.index("medium"))  # for enemies around it
        self.fearless = sheet.type in ("construct", "ooze", "undead") or "frightened" in sheet.condition_immune
        self.healing_goes, self.regroup_gain = rehearsal.recovery(sheet, rules)

        self.heals: list[Help] = []  # the cheapest first
        self.cures: list[Help] = []
        self.stabilizers: list[Help] = []
        self.revivals: list[Help] = []
        self.boons: list[Help] = []
        self.surges: list[Action] = []
        self.quick_dash: Action | None = None
        self.quick_disengage: Action | None = None
        for action in self.known:
            if action.aim != "enemy" and action.cost in HELP_COSTS:
                self._file_help(action)
        self.heals.sort(key=lambda help: (help.price, help.action.cost == "action", help.amount))
        self.quick_heals = [help for help in self.heals if not help.action.slot and help.action.cost != "action"]
        self.great_heals = [help for help in self.heals if help not in self.quick_heals and self._is_great(help)]
        self.boons.sort(key=lambda help: help.price - help.amount * min(help.action.targets, 4))
        self.boons_at = {cost: [it for it in self.boons if it.action.cost == cost] for cost in HELP_COSTS}

    def against(self, enemy: Playbook) -> Matchup:
        matchup = self.matchups.get(enemy)
        if matchup is None:
            if len(self.matchups) >= MOST_MATCHUPS:
                del self.matchups[next(iter(self.matchups))]
            matchup = self.matchups[enemy] = self._matchup(_model(enemy.sheet, self.rules), enemy.threat)
        return matchup

    def unused(self) -> list[str]:
        """The actions on the sheet that no tactic would ever choose."""
        helps = [*self.heals, *self.cures, *self.stabilizers, *self.revivals, *self.boons]
        used = [help.action for help in helps] + self.surges
        used += [action for action in self.known if action.only_type]
        general = self.general
        for plan in [*general.actions, *general.bonus, *general.legendary, *general.free]:
            used += [move.action for step in plan.steps for move in step]
        names = {action.name for action in used} | {feature.name for feature in self.sheet.features}
        names |= {action.name for action in (self.quick_dash, self.quick_disengage) if action}
        return [action.name for action in self.sheet.actions if action.name not in names]

    def unused_in_a_brawl(self) -> list[str]:
        names = {action.name for action in self.blows} | {feature.name for feature in self.sheet.features}
        return [action.name for action in self.sheet.actions if action.name not in names]

    def _is_great(self, heal: Help) -> bool:
        """Whether it could ever be worth more than fighting on."""
        return worth.HP * heal.amount * min(heal.action.targets, 4) - heal.price > GREAT_HEAL * self.threat

    def _file_help(self, action: Action) -> None:
        first = action.effects[0]
        price = self._price(action)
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
        elif (benefit := worth.benefit(action.effects, self.threat)) > 0:
            self.boons.append(Help(action, price, benefit))

    def _matchup(self, target: Creature, their_threat: int) -> Matchup:
        moves = [move for action in self.known for move in self._moves(action, target, their_threat)]
        moves.sort(key=lambda move: -move.worth)
        plans = [plan for routine in self.sheet.routines for plan in _routine_plans(routine, moves)]
        covered = [move for plan in plans for step in plan.steps for move in step if move.melee == plan.lead.melee]
        for move in moves:
            if move.worth > 0 and not (move in covered and move.at_will and move.most == 1):
                plans.append(Plan([[move]], move, move.harm, move.worth + self._later_worth(move)))
        blows = [move for move in moves if move.melee and move.at_will and move.action.cost == "action"]
        blows = [move for move in blows if move.action.attack and not move.action.spell and move.action.times == 1]
        return Matchup(plans, blows[0] if blows else None)

    def _moves(self, action: Action, target: Creature, their_threat: int) -> list[Move]:
        if action.aim != "enemy" or isinstance(why_not_on(target, action), WrongType):
            return []
        price = self._price(action)
        appraisal = worth.Appraisal(action, target, their_threat, self.threat)
        harm, hindrance, searing = appraisal.harm(), appraisal.hindrance(), appraisal.searing()
        attack = action.attack
        if attack is None:
            return [Move(action, price, action.area is None and action.range <= 5, harm, hindrance, searing)]
        if attack.damage and not harm:  # no one keeps shooting at what is immune, whatever rides on a hit
            return []
        moves = [Move(action, price, True, harm, hindrance, searing)] if attack.reach else []
        if moves and action.spell and attack.reach > ARMS_LENGTH:
            moves[0].melee = False
        return [*moves, Move(action, price, False, harm, hindrance, searing)] if attack.range else moves

    def _price(self, action: Action) -> int:
        return price_of(action, next(known.slot for known in self.sheet.actions if known.name == action.name))

    def _later_worth(self, move: Move) -> int:
        """A spell that can be used again on later turns is worth more, the less that costs."""
        kept_up = inflicted(move.action.on_self)
        for action in self.known:
            if kept_up and action.needs == kept_up.name and action is not move.action:
                return move.harm // 2 if action.cost == "action" else move.harm * 3 // 2
        return 0


class Library:
    """The playbooks of every sheet met so far under one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.books: dict[Sheet, Playbook] = {}

    def book(self, sheet: Sheet) -> Playbook:
        book = self.books.get(sheet)
        if book is None:
            book = self.books[sheet] = Playbook(sheet, self.rules)
        return book


def _model(sheet: Sheet, rules: Rules) -> Creature:
    return Scene(rules, watched=False).add(sheet)


def _also_shoots(action: Action) -> bool:
    return action.attack is not None and action.attack.range > THROWN


def _routine_plans(routine: Routine, moves: list[Move]) -> list[Plan]:
    """A Multiattack fought toe to toe, and the same from a distance."""
    plans = []
    for melee in (True, False):
        steps = []
        for names in routine:
            fitting = [move for move in moves if move.action.name in names and move.action.cost == "action"]
            steps.append(sorted(fitting, key=lambda move: move.melee != melee and move.action.attack is not None))
        at_will = [[move for move in step if move.at_will and (melee or not move.melee)] for step in steps]
        usual = [step[0] for step in at_will if step]
        leads = [move for move in usual if move.melee == melee and move.action.attack]
        if leads:
            lead = min(leads, key=lambda move: move.feet)
            plans.append(Plan(steps, lead, sum([it.harm for it in usual]), sum([it.worth for it in usual])))
    return plans
