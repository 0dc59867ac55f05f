"""Each sheet's options, sorted out once so that no turn has to."""

from __future__ import annotations

from typing import Final

from lastgasp.forecast.battle import rehearsal, worth
from lastgasp.forecast.battle.house import House
from lastgasp.forecast.battle.moves import Matchup, Move, Plan, cuts_off, finishes_off, inflicted, lulls, price_of
from lastgasp.forecast.battle.support import Support
from lastgasp.rules.content.features.lingering import Worsening
from lastgasp.rules.content.features.monsters import LegendaryResistance
from lastgasp.rules.content.features.weapons import Braced
from lastgasp.rules.mechanics.acting import why_not_on
from lastgasp.rules.state.actions import Action, Routine, Save
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.refusals import WrongType
from lastgasp.rules.state.scene import Scene
from lastgasp.rules.state.sheet import Sheet
from lastgasp.rules.state.switches import Rules
from lastgasp.rules.state.terms import SIZES

ANYONE: Final = Sheet("Anyone", 200, ac=14)
ANYONES_THREAT: Final = 20 * worth.HP
ARMS_LENGTH: Final = 20  # a "melee" attack that reaches farther, like Spiritual Weapon, needs no closing in
THROWN: Final = 30
WITS: Final = -2  # the Intelligence modifier from which a creature thinks of waking a friend
MOST_MATCHUPS: Final = 40  # that one playbook keeps: two hosts of different sheets would need gigabytes
MOST_STAKES: Final = 200


class Playbook:
    def __init__(self, sheet: Sheet, rules: Rules) -> None:
        self.sheet = sheet
        self.rules = rules
        self.matchups: dict[Playbook, Matchup] = {}
        every = [action for known in sheet.actions for action in (known, *known.upcasts) if action.effects]
        self.sweeps = [action for action in every if action.barred == "on the same target"]
        self.hazards = [action for action in every if _is_hazard(action)]
        self.known = [action for action in every if action not in self.sweeps and action not in self.hazards]

        self.threat = worth.HP  # the damage of its usual round
        self.general = self._matchup(_model(ANYONE, rules), ANYONES_THREAT)
        self._last_asked = self.general
        usual = self.general.usual
        harm = usual.harm if usual else 0
        steps = [[move.action for move in step if move.at_will] for step in usual.steps] if usual else []
        self.blows = [step[0] for step in steps if step]  # of its usual round
        self.threat = max(self.threat, rehearsal.with_features(harm, self.blows, sheet, rules))
        self.round_in_all = self.threat + self.general.a_round - harm  # with bonus and legendary actions

        melee = [plan for plan in self.general.actions if plan.lead.melee and plan.lead.at_will and plan.harm]
        self.reach = max([plan.lead.feet for plan in melee], default=0)
        self.front = any(plan.harm >= harm and not _also_shoots(plan.lead.action) for plan in melee)
        shots = [plan.harm for plan in self.general.actions if plan.lead.at_will and plan.lead.feet > THROWN]
        self.shoots = 2 * max(shots, default=0) >= harm or self.general.blast is not None
        self.shoots_well = 4 * max(shots, default=0) >= 3 * harm
        shoots_as_well = 10 * max(shots, default=0) >= 9 * harm and not any(it.lead.melee for it in self.general.bonus)
        self.hangs_back = sheet.hero and shoots_as_well

        self.cuts_off = any(cuts_off(action.effects + action.on_self) for action in self.known)
        second_stages = [feature.second for feature in sheet.features if isinstance(feature, Worsening)]
        self.lulls = any(lulls(effects) for effects in [action.effects for action in self.known] + second_stages)
        self.finishers = [action for action in self.known if finishes_off(action)]
        self.wants_allies = any(feature.wants_allies for feature in sheet.features)
        self.shrugs = next((it.limit for it in sheet.features if isinstance(it, LegendaryResistance)), None)
        self.braced = any(isinstance(feature, Braced) for feature in sheet.features)
        self.room = 4 + 2 * max(0, SIZES.index(sheet.size) - SIZES.index("medium"))  # for enemies around it
        self.wakes_friends = sheet.hero or sheet.modifier("int") >= WITS
        self.fearless = sheet.type in ("construct", "ooze", "undead") or "frightened" in sheet.condition_immune
        self.healing_factor, self.regroup_gain, self.kept_past_zero = rehearsal.recovery(sheet, rules)
        self.support = Support(self.known, sheet, self.threat)
        self.auras = [action for action in self.known if action.sustains and _radiates(action)]
        # Sneak Attack is as good from behind a friend.
        if self.wants_allies and self.shoots_well and sheet.hero:
            self.front = False

        self.plights: dict[int, int] = {}  # for `marks`
        self._blows: dict[tuple[str, int, bool], tuple[int, int]] = {}
        self._stakes: dict[object, int] = {}

    def blow(self, action: Action, extras: bool) -> tuple[int, int]:
        """What a hit usually deals and the most that it can, with Sneak Attack and such `extras` or without."""
        key = (action.name, action.slot, extras)
        if key not in self._blows:
            self._blows[key] = rehearsal.usual_and_most(action, self.sheet, self.rules, extras)
        return self._blows[key]

    def against(self, enemy: Playbook) -> Matchup:
        last = self._last_asked
        if last.enemy is enemy.sheet:  # much quicker than looking it up
            return last
        matchup = self.matchups.get(enemy)
        if matchup is None:
            if len(self.matchups) >= MOST_MATCHUPS:
                del self.matchups[next(iter(self.matchups))]
            matchup = self.matchups[enemy] = self._matchup(_model(enemy.sheet, self.rules), enemy.threat)
        self._last_asked = matchup
        return matchup

    def at_stake(self, creature: Creature, action: Action, save: Save) -> int:
        """How much worse it is for one who plays by this book to fail a save than to make it."""
        state = (creature.in_force(), creature.max_hp, creature.hp > 0, creature.bloodied)
        key = (save, action.spell or action.magical, state)
        stake = self._stakes.get(key)
        if stake is None:
            if len(self._stakes) >= MOST_STAKES:
                self._stakes.clear()
            stake = self._stakes[key] = worth.Appraisal(action, creature, self.threat, self.threat).at_stake(save)
        return stake

    def unused(self) -> list[str]:
        """The actions on the sheet that no tactic would ever choose."""
        general = self.general
        plans = [*general.actions, *general.bonus, *general.legendary, *general.free]
        attacks = [move.action for plan in plans for step in plan.steps for move in step]
        for_one_type = [action for action in self.known if action.only_type]  # of no use against just anyone
        return self._other_than(
            [*attacks, *for_one_type, *self.finishers, *self.sweeps, *self.hazards, *self.support.actions()]
        )

    def unused_in_a_brawl(self) -> list[str]:
        return self._other_than(self.blows)

    def _other_than(self, used: list[Action]) -> list[str]:
        names = {action.name for action in used} | {feature.name for feature in self.sheet.features}
        return [action.name for action in self.sheet.actions if action.name not in names]

    def _matchup(self, target: Creature, their_threat: int) -> Matchup:
        moves = [move for action in self.known for move in self._moves(action, target, their_threat)]
        moves.sort(key=lambda move: -move.worth)
        routines = [plan for routine in self.sheet.routines for plan in _routine_plans(routine, moves)]
        covered = [move for plan in routines for step in plan.steps for move in step if move.melee == plan.lead.melee]
        plans = list(routines)
        for move in moves:
            if move.worth > 0 and not (move in covered and move.at_will and move.most == 1):
                plans.append(Plan(_steps_around(move, routines), move, move.harm, move.worth + self._later_worth(move)))
        blows = [move for move in moves if move.melee and move.at_will and move.action.cost == "action"]
        blows = [move for move in blows if move.action.attack and not move.action.spell and move.action.times == 1]
        return Matchup(target.sheet, plans, blows[0] if blows else None)

    def _moves(self, action: Action, target: Creature, their_threat: int) -> list[Move]:
        if action.aim != "enemy" or isinstance(why_not_on(target, action), WrongType):
            return []
        price = price_of(action, self.sheet)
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
        self.house = House(rules)
        self.books: dict[Sheet, Playbook] = {}

    def book(self, sheet: Sheet) -> Playbook:
        book = self.books.get(sheet)
        if book is None:
            book = self.books[sheet] = Playbook(sheet, self.rules)
        return book


def _model(sheet: Sheet, rules: Rules) -> Creature:
    return Scene(rules, watched=False).add(sheet)


def _is_hazard(action: Action) -> bool:
    """An area that stays, for whoever walks into it. No one in a forecast does."""
    return action.spell and action.cost == "free" and action.limit is None and bool(action.needs or action.sustains)


def _radiates(action: Action) -> bool:
    return action.cost == "free" and action.area is not None and action.area.shape == "emanation"


def _also_shoots(action: Action) -> bool:
    return action.attack is not None and action.attack.range > THROWN


def _steps_around(move: Move, routines: list[Plan]) -> list[list[Move]]:
    """A power that is chosen for its own sake still comes with the rest of a Multiattack that has room for it."""
    for plan in sorted(routines, key=lambda plan: -plan.worth) if move.action.attack is None else []:
        for place, step in enumerate(plan.steps):
            if move in step:
                return [*plan.steps[:place], [move], *plan.steps[place + 1 :]]
    return [[move]]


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
