"""Actions as tactics see them: with a worth, a price and a distance."""

from typing import Final

from lastgasp.rules.content.oddities.banishment import Away
from lastgasp.rules.content.oddities.quarry import Quarry
from lastgasp.rules.content.oddities.swallowing import Inside
from lastgasp.rules.content.oddities.wards import OneOf
from lastgasp.rules.mechanics.saves import con_save_dc
from lastgasp.rules.state.actions import Action, Area, Attack, Inflict, Outcome, Save, Slay
from lastgasp.rules.state.effects import Effect
from lastgasp.rules.state.sheet import Sheet
from lastgasp.rules.triage import can_be_shaken_off

HP: Final = 10  # the worth of one hit point
LEGENDARY: Final = 2  # actions in a round that deal damage
EVEN: Final = 50  # percent: the odds of an attack that deals no damage to judge them by
SLOT_PRICE: Final = 25  # for each level
UPCAST: Final = 10  # more for each level above the spell's own, so that high slots go to high spells

# What a condition counts for in play, in percent of what it seems to be worth
FOR_THE_FIGHT: Final = 300  # one that only damage ends, since its bearer is left for last
PINNED: Final = 45  # one that holds its bearer in place
SLIGHT: Final = 15  # one that leaves its bearer free to fight

# Feet of an area for each creature that it usually catches.
_FEET_A_HEAD: Final = {"cone": 10, "line": 50, "cube": 7, "sphere": 5, "cylinder": 5, "emanation": 3}


class Move:
    """One way to use an action on one kind of enemy. A thrown weapon makes two: in melee, and at range."""

    def __init__(self, action: Action, price: int, melee: bool, harm: int, hindrance: int, searing: int) -> None:
        attack = action.attack
        self.action = action
        self.melee = melee
        self.harm = harm
        self.hindrance = hindrance
        self.searing = searing
        self.worth = harm + hindrance + searing
        self.price = price
        first = action.effects[0]
        self.kills_at = first.at_most if isinstance(first, Slay) else 0  # HP, above which it is kept for later
        self.withstood = first.immunity if isinstance(first, Save) else ""  # the condition of one who is now immune
        self.aimed = attack is not None and not melee  # so it suffers in a crowd
        self.feet = _feet(action, melee)
        self.farthest = max(self.feet, attack.long_range) if attack and not melee else self.feet
        self.blow = self.at_worst = 0  # the damage of a usual hit, and of a hard critical one
        for part in attack.damage if attack else ():
            if not part.when:
                self.blow += round(HP * part.dice.average)
                self.at_worst += round(HP * (part.dice.maximum + part.dice.average - part.dice.bonus))
        self.lands = min(95, 100 * harm // (self.blow * action.times)) if self.blow else EVEN  # in percent
        self.odds = _odds(action, harm, self.lands)  # in percent, that it does any harm at all
        self.on_a_failure = _on_a_failure(action, harm)  # the part of its harm that Legendary Resistance would undo
        self.most = _heads(action.area) if action.area else action.targets
        brings = inflicted(action.effects)
        condition = None if harm else brings
        self.inflicts = condition.name if condition else ""
        self.fragile = condition is not None and (condition.ends_on == "damage" or isinstance(condition.oddity, Away))
        self.varies = price > 0 or self.most > 1 or self.fragile  # whether its worth depends on how the fight stands
        # Whether what it brings spares the party blows, rather than adding to their own, and what that counts for
        self.curbs = brings is not None and hindrance > 0 and not (action.on_self or isinstance(brings.oddity, Quarry))
        self.pins = condition is not None and condition.no_speed and not condition.incapacitated
        disables = brings is not None and (brings.incapacitated or brings.no_action or brings.oddity is not None)
        self.weight = FOR_THE_FIGHT if self.fragile else 100 if disables else PINNED if self.pins else SLIGHT
        self.choosy = bool(action.only_type or action.needs_target or action.barred)  # about whom it can be used on
        self.radiates = action.concentration and action.area is not None and action.area.shape == "emanation"
        self.at_will = not (action.slot or action.limit or action.needs or action.needs_target)


class Plan:
    """An action's worth of moves. Each step lists the moves that can fill it, best first."""

    def __init__(self, steps: list[list[Move]], lead: Move, harm: int, worth: int) -> None:
        self.steps = steps
        self.lead = lead  # says where to stand, and what it all costs
        self.harm = harm
        self.worth = worth
        # The most that `choices` is likely to make of it: on each enemy and in all, if it puts no one down
        lasting = (worth - harm) * (max(100, lead.weight) if lead.curbs else 100) // 100
        self.at_best = harm + lasting if lead.varies else 3 * worth // 2 if lead.aimed and lead.action.spell else worth
        self.ceiling = self.at_best * lead.most - lead.price


class Matchup:
    """What one sheet can do to another, for each kind of cost, with the highest ceiling first."""

    def __init__(self, enemy: Sheet, plans: list[Plan], opportunity: Move | None) -> None:
        self.enemy = enemy
        ranked = sorted(plans, key=lambda plan: -plan.ceiling)
        self.actions = [plan for plan in ranked if plan.lead.action.cost == "action"]
        self.bonus = [plan for plan in ranked if plan.lead.action.cost == "bonus"]
        self.legendary = [plan for plan in ranked if plan.lead.action.cost == "legendary"]
        self.free = [plan for plan in ranked if plan.lead.action.cost == "free"]
        self.kept_up = [plan for plan in self.actions if plan.lead.action.concentration]
        self.marks = [plan for plan in self.bonus if not plan.harm]  # worth most before the attacks
        self.opportunity = opportunity
        usual = [plan for plan in self.actions if plan.lead.at_will and plan.harm]
        self.usual = _hardest(usual)
        self.shot = _hardest([plan for plan in usual if not plan.lead.melee])
        self.harm = self.usual.harm if self.usual else 0
        lead = self.usual.lead if self.usual else None
        # What Disadvantage takes off, unless it can turn to something that needs no attack roll
        sure = [plan.harm * min(2, plan.lead.most) for plan in usual if plan.lead.action.attack is None]
        dodged = self.harm * (100 - lead.lands) // 100 if lead and lead.blow else 0
        self.dodged = max(0, min(dodged, self.harm - max(sure, default=0)))
        # What its usual round deals with a bonus action and legendary ones, and its worst area
        self.a_round = self.harm + _at_will(self.bonus) + LEGENDARY * _at_will(self.legendary)
        areas = [plan.lead for plan in self.actions if plan.lead.most > 1 and plan.harm and not plan.lead.at_will]
        self.blast = areas[0] if areas else None
        # The damage that it takes to knock the enemy out in Desperation, or 0 if it has no way to
        subdues = lead is not None and lead.melee and "unconscious" not in enemy.condition_immune
        self.to_subdue = lead.blow * 100 // max(1, twice(fails_against(lead.blow, enemy))) if lead and subdues else 0
        self.sears = any(plan.lead.searing for plan in plans)
        self._moves = [move for plan in plans for step in plan.steps for move in step]

    def move_for(self, action: Action) -> Move | None:
        return next((move for move in self._moves if move.action is action), None)


def fails_against(blow: int, sheet: Sheet) -> int:
    """In percent, the Con save that so much damage forces in Desperation."""
    return max(0, min(100, 5 * (con_save_dc(blow // HP) - sheet.save("con") - 1)))


def twice(chance: int) -> int:
    """In percent, that it happens in one of two tries."""
    return 100 - (100 - chance) * (100 - chance) // 100


def _hardest(plans: list[Plan]) -> Plan | None:
    return max(plans, key=lambda plan: plan.harm, default=None)


def _at_will(plans: list[Plan]) -> int:
    return max([plan.harm for plan in plans if plan.lead.at_will], default=0)


def price_of(action: Action, sheet: Sheet) -> int:
    if action.slot:
        level = next(known.slot for known in sheet.actions if known.name == action.name)
        return SLOT_PRICE * action.slot + UPCAST * (action.slot - level)
    daily = action.limit is not None and action.limit.per.endswith("rest")
    if daily and sheet.hero and action.level:  # a Mystic Arcanum or the like
        return SLOT_PRICE * action.level
    return min(SLOT_PRICE, sheet.max_hp) if daily else 0  # a beginner's powers are slight


def as_chosen(effect: Effect) -> Effect:
    """Of several to choose from, tactics take the first."""
    return effect.oddity.effects[0] if isinstance(effect.oddity, OneOf) else effect


def inflicted(effects: tuple[Outcome, ...]) -> Effect | None:
    """The first condition that these effects can bring."""
    for effect in effects:
        if isinstance(effect, Inflict):
            return as_chosen(effect.condition)
        if isinstance(effect, Save):
            return inflicted(effect.failure)
        if isinstance(effect, Attack):
            return inflicted(effect.riders)
    return None


def lulls(effects: tuple[Outcome, ...]) -> bool:
    """Whether these effects can leave someone in need of shaking awake."""
    return any(can_be_shaken_off(it.worsens_to or it) for it in _conditions(effects))


def _conditions(effects: tuple[Outcome, ...]) -> list[Effect]:
    found: list[Effect] = []
    for effect in effects:
        if isinstance(effect, Inflict):
            found.append(effect.condition)
        elif isinstance(effect, Save):
            found += _conditions(effect.failure + effect.bad_failure)
        elif isinstance(effect, Attack):
            found += _conditions(effect.riders)
    return found


def cuts_off(effects: tuple[Outcome, ...]) -> bool:
    """Whether these effects can put someone out of reach."""
    return any(isinstance(it.oddity, (Inside, Away)) for it in _conditions(effects))


def finishes_off(action: Action) -> bool:
    """Whether all that it does is to kill one who is at 0 HP, as a will-o'-wisp's Consume Life does."""
    save = action.effects[0]
    if not isinstance(save, Save) or save.damage or not save.failure:
        return False
    return all(isinstance(effect, Slay) and not effect.at_most for effect in save.failure)


def spreads_from_user(area: Area) -> bool:
    return area.shape in ("cone", "line", "emanation")


def _on_a_failure(action: Action, harm: int) -> int:
    first = action.effects[0]
    return 0 if not isinstance(first, Save) else harm // 3 if first.half else harm


def _odds(action: Action, harm: int, lands: int) -> int:
    first = action.effects[0]
    if isinstance(first, Save) and first.damage and not first.half:
        return max(5, min(100, 100 * harm // max(1, sum(round(HP * it.dice.average) for it in first.damage))))
    return max(5, lands) if action.attack and action.attack.damage and action.times == 1 else 100


def _feet(action: Action, melee: bool) -> int:
    attack = action.attack
    if attack:
        return attack.reach if melee else attack.range
    if action.area and (action.range <= 5 or spreads_from_user(action.area)):
        return max(5, action.range, action.area.feet)
    return max(5, action.range)


def _heads(area: Area) -> int:
    return max(1, -(-area.feet // _FEET_A_HEAD[area.shape]))
