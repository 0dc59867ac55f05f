"""Which attack or spell is worth most, as the fight stands."""

from typing import Final

from mypy_extensions import mypyc_attr

from lastgasp.forecast.battle.aiming import caught, in_the_thick, on_their_way, suits, waits_for
from lastgasp.forecast.battle.danger import chance_of, incoming, is_hampered, margin, parting_blows
from lastgasp.forecast.battle.field import APART, Figure
from lastgasp.forecast.battle.moves import SLOT_PRICE, UPCAST, Move, Plan
from lastgasp.forecast.battle.moving import feet_short, stride_towards
from lastgasp.forecast.battle.rationing import can_spare, dearest_attack, discount, scarcity
from lastgasp.forecast.battle.targets import effort, effort_for
from lastgasp.forecast.battle.team import Team
from lastgasp.rules.mechanics.acting import why_not
from lastgasp.rules.mechanics.attacks import is_pulled_off_aim
from lastgasp.rules.state.rolls import ATTACKED
from lastgasp.rules.state.terms import ADVANTAGE, DISADVANTAGE

# What an action's worth is multiplied by, in percent
STALLING: Final = 50  # a foe's second action running that deals no damage
YET_TO_COME: Final = 60  # an aura, on one who has still to walk into it
LOOSE_HOLD: Final = 12  # on an enemy who can fight from where it is held
SHAKEN_AWAKE: Final = 75  # a trance, on one whose friends know to end it

# And other weights, in percent
FELLING: Final = 80  # of the blow and of the enemy's round, added when the one puts the other down
LAST_BLOW: Final = 200  # of its own round: what a frail enemy's round counts for there, whatever spell would end it
FINISHING: Final = 130  # of the enemy's round, to set against anything else that would take the action
MOST_HINDERED: Final = 70  # of the damage that would put it down instead
SHRUGGED_OFF: Final = 50  # of what Legendary Resistance would undo, since using that up is worth something
SHAKY: Final = 30  # added to the odds against keeping a spell up, by each opponent
FRAIL: Final = 100  # and by blows that would just drop the caster
TOO_CLOSE: Final = 30  # of an action, lost by walking into a melee for it
COMING_FORWARD: Final = 4  # of the damage that the enemy have for each hero
OVER_THE_FOCUS: Final = 130  # what it takes to turn from the foe who should fall first
FOR_CONTROL: Final = 110  # the same, from a spell that does not harm it anyway


@mypyc_attr(acyclic=True, free_list_len=1)
class Choice:
    def __init__(self, plan: Plan, target: Figure, worth: int) -> None:
        self.plan = plan
        self.target = target
        self.worth = worth
        self.made_at = target.field.fight.actions


def best_of(me: Figure, plans: list[Plan], target: Figure, highest: int = 0) -> Choice | None:
    """That is worth more than `highest`. Plans come with the highest ceiling first, so most are never looked at."""
    best: Plan | None = None
    stride = -1  # not yet asked
    dearest = dearest_attack(me) if me.creature.slots else 0
    off = discount(me) if dearest else 0
    slack = (SLOT_PRICE + UPCAST) * dearest * off // 100  # the most that this takes off a price
    heads = len(target.team.figures)
    frail = len(me.creature.slots) > 0 and effort(target, me.book.threat) <= me.book.threat  # a cantrip may do
    felling = me.book.threat * LAST_BLOW // 100 if frail else 0  # the most that putting enemies down adds to a plan
    for plan in plans:
        if plan.ceiling + felling + slack <= highest:
            break
        lead = plan.lead
        if lead.action.slot > dearest:
            continue
        if lead.most > heads and plan.at_best * heads - lead.price + felling + slack <= highest:
            continue
        if not can_spare(me, lead.action, False) or not suits(me, lead, target):
            continue
        short = 0 if waits_for(me, lead, target) else feet_short(me, target, lead.feet, lead.melee)
        if short and stride < 0:
            stride = stride_towards(me, target)
        if short and short > stride + lead.farthest - lead.feet:
            continue
        worth = plan.worth
        if lead.varies or (frail and len(plan.steps) == 1):
            worth, bonus = _worth_now(me, plan, target)
            worth, felling = worth + bonus, max(felling, bonus)
        elif lead.curbs and not target.creature.can_act:
            worth -= lead.hindrance
        bad_shot = lead.aimed and (short > max(0, stride) or (len(me.engaged) > 0 and me.crowd() > 0))
        if lead.blow or bad_shot:
            worth = worth * _aim(me, lead, target, bad_shot) // 100
        if short and not me.fights(target):
            worth -= _cost_of_moving(me, lead, worth)
        elif short and not me.front:
            worth -= worth * TOO_CLOSE // 100
        if me.stalled and not plan.harm:
            worth = worth * STALLING // 100
        price = lead.price * (100 - off) // 100 if off else lead.price
        worth = worth - price if price else max(1, worth)
        if worth > highest and lead.action.slot:
            worth -= scarcity(me, lead.action.slot, price)
        if worth > highest and why_not(me.creature, lead.action, me.field.scene) is None:
            best, highest = plan, worth
    return None if best is None else Choice(best, target, highest)


def _aim(me: Figure, lead: Move, target: Figure, bad_shot: bool) -> int:
    """What Advantage or Disadvantage makes of an attack, in percent: either die may hit, or both must."""
    creature = me.creature
    hard = bad_shot or is_hampered(me)
    easy = False
    if creature.conditions:
        hard = hard or is_pulled_off_aim(creature, target.creature)
        easy = lead.action.spell and creature.in_force().spell_dc > 0  # Innate Sorcery
    if target.creature.conditions:
        theirs = target.creature.in_force()
        edge = theirs.on(ATTACKED).edge if theirs.rolls else 0
        hard = hard or edge & DISADVANTAGE > 0 or (theirs.prone and not lead.melee)
        easy = easy or edge & ADVANTAGE > 0 or (theirs.prone and lead.melee)
    return 100 if hard == easy else lead.lands if hard else 200 - lead.lands


def or_in_the_thick(me: Figure, choice: Choice) -> Choice:
    """A great spell may be better spent on a hale foe among its friends, than on the one to be finished."""
    enough = choice.worth * (OVER_THE_FOCUS if choice.plan.harm else FOR_CONTROL) // 100
    target = in_the_thick(me) if me.book.against(choice.target.book).actions[0].ceiling > enough else None
    if target is None or target is choice.target:
        return choice
    other = best_of(me, me.book.against(target.book).actions, target, enough)
    return choice if other is None or other.plan.lead.at_will else other


def at_its_best(me: Figure, choice: Choice) -> int:
    """With Sneak Attack and the like, and with the turns that a foe who falls will never take."""
    worth, target = choice.worth, choice.target
    if choice.plan.lead.at_will:
        worth = worth * me.book.threat // max(1, me.book.general.harm)
    falls = chance_of(worth, effort_for(me, target, me.book.against(target.book)))
    return worth + target.book.threat * falls * FINISHING // 10_000


def _worth_now(me: Figure, plan: Plan, target: Figure) -> tuple[int, int]:
    """Its worth, and what is added for those that it may put down.

    Damage beyond that is worth nothing, and so is hindering one that is nearly there.
    """
    lead = plan.lead
    enemies = caught(me, lead, target) if lead.most > 1 else [target]
    lasting = (plan.worth - plan.harm) * _staying_power(me, lead) // 100
    if lead.fragile and len(enemies) >= _awake(target.team):
        enemies = enemies[1:]  # its friends must strike someone, which will wake them
    if lead.fragile and target.book.wakes_friends and me.book.lulls and lasting > plan.worth:
        lasting = lasting * SHAKEN_AWAKE // 100
    total = felling = 0
    if lead.radiates:
        total = min(lead.most - len(enemies), on_their_way(target.team, enemies)) * lasting * YET_TO_COME // 100
    for enemy in enemies:
        if not enemy.fleeing:
            left = effort(enemy, me.book.threat)
            on_a_hit = plan.harm * 100 // lead.odds
            shrugs = enemy.book.shrugs
            if shrugs is not None and lead.price and enemy.creature.left(shrugs):
                on_a_hit -= lead.on_a_failure * SHRUGGED_OFF // lead.odds
            ahead = max(left, me.team.enemy.hp) if lead.harm and lead.action.on_self else left
            fights_anyway = lead.pins and not enemy.creature.hero and (len(enemy.engaged) > 0 or enemy.book.shoots)
            later = lasting * LOOSE_HOLD // 100 if fights_anyway else lasting
            later = later if enemy.creature.can_act or not lead.curbs else 0
            total += min(on_a_hit, left) * lead.odds // 100 + min(later, ahead * MOST_HINDERED // 100 + lead.searing)
            if 3 * on_a_hit > left:
                cap = me.book.threat * LAST_BLOW // 100 if left <= me.book.threat else plan.harm
                felling += (min(plan.harm, 2 * left) + min(cap, enemy.book.threat)) * chance_of(on_a_hit, left)
    return total, felling * lead.odds * FELLING // 1_000_000


def _staying_power(me: Figure, lead: Move) -> int:
    """What the part of a spell that lasts counts for, in percent.

    A hero does much more than their usual round, so whatever hinders one counts in full.
    """
    share = 100
    if lead.curbs and me.team is me.field.party:
        share = min(lead.weight, max(100, me.team.outmatched)) * (100 + me.team.hp_worth) // 200
    if not (lead.action.concentration and me.engaged):
        return share
    return share * 100 // (100 + SHAKY * len(me.engaged) + FRAIL * incoming(me) // max(1, margin(me)))


def _awake(team: Team) -> int:
    return sum(1 for figure in team.figures if figure.awake)


def _cost_of_moving(me: Figure, lead: Move, worth: int) -> int:
    """Opportunity attacks, and for one who could fight from where it is, the danger of coming close."""
    cost = parting_blows(me) if me.engaged else 0
    if me.front and not me.book.hangs_back:
        return cost
    if me.creature.hero and not me.engaged:
        cost += me.team.enemy.threat * COMING_FORWARD // (100 * max(2, me.team.standing))
    return cost + (worth * TOO_CLOSE // 100 if lead.feet < APART else 0)
