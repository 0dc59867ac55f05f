"""Which attack or spell is worth most, as the fight stands."""

from typing import Final

from mypy_extensions import mypyc_attr

from lastgasp.forecast.battle.danger import chance_of, parting_blows
from lastgasp.forecast.battle.field import APART, GLANCE, Figure, Team
from lastgasp.forecast.battle.moves import Move, Plan
from lastgasp.forecast.battle.moving import feet_short, stride_towards
from lastgasp.forecast.battle.rationing import best_round, can_spare, dearest_slot
from lastgasp.forecast.battle.targets import effort, spellbound, worth_attacking
from lastgasp.rules.mechanics.acting import why_not, why_not_on
from lastgasp.rules.state.lists import among, up_to

CROWD: Final = 3 * GLANCE  # how many are looked over for an area

# What an action's worth is multiplied by, in percent
AT_A_DISADVANTAGE: Final = 50
WITH_INNATE_SORCERY: Final = 150
LOOSE_HOLD: Final = 12  # on an enemy who can fight from where it is held
SHAKEN_AWAKE: Final = 75  # a trance, on one whose friends know to end it

# And other weights, in percent
FELLING: Final = 80  # of the blow and of the enemy's round, added when the one puts the other down
MOST_HINDERED: Final = 70  # of the damage that would put it down instead
SHAKY: Final = 30  # added to the odds against keeping a spell up, by each opponent
TOO_CLOSE: Final = 30  # of an action, lost by walking into a melee for it
COMING_FORWARD: Final = 4  # of the damage that the enemy have for each hero
OVER_THE_FOCUS: Final = 170  # what it takes to turn from the foe who should fall first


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
    felling = 0  # the most that putting enemies down has added to one, and so may add to the next
    stride = -1  # not yet asked
    dearest = dearest_slot(me) if me.creature.slots else 0
    heads = len(target.team.figures)
    for plan in plans:
        if plan.ceiling + felling <= highest:
            break
        lead = plan.lead
        if lead.action.slot > dearest or (lead.most > heads and plan.at_best * heads - lead.price + felling <= highest):
            continue
        if not can_spare(me, lead.action, False) or not suits(me, lead, target):
            continue
        short = feet_short(me, target, lead.feet, lead.melee)
        if short and stride < 0:
            stride = stride_towards(me, target)
        if short and short > stride + lead.farthest - lead.feet:
            continue
        worth = plan.worth
        if lead.varies:
            worth, bonus = _worth_now(me, plan, target)
            worth, felling = worth + bonus, max(felling, bonus)
        if lead.aimed:
            if (short and short > stride) or (me.engaged and me.crowd()):
                worth = worth * AT_A_DISADVANTAGE // 100
            if lead.action.spell and me.creature.conditions and me.creature.in_force().spell_dc:
                worth = worth * WITH_INNATE_SORCERY // 100
        if short and not me.fights(target):
            worth -= _cost_of_moving(me, lead, worth)
        worth = worth - lead.price if lead.price else max(1, worth)
        if worth > highest and why_not(me.creature, lead.action, me.field.scene) is None:
            best, highest = plan, worth
    return None if best is None else Choice(best, target, highest)


def or_in_the_thick(me: Figure, choice: Choice) -> Choice:
    """A great spell may be better spent on a hale foe among its friends, than on the one to be finished."""
    enough = choice.worth * OVER_THE_FOCUS // 100
    target = _in_the_thick(me) if best_round(me, choice.target, heads=GLANCE) > enough else None
    if target is None or target is choice.target:
        return choice
    other = best_of(me, me.book.against(target.book).actions, target, enough)
    return choice if other is None or other.plan.lead.at_will else other


def at_its_best(me: Figure, choice: Choice) -> int:
    """With Sneak Attack and the like, and with the turns that a foe who falls will never take."""
    worth = max(choice.worth, best_round(me, choice.target))
    return worth + choice.target.book.threat if effort(choice.target, worth) <= worth else worth


def suits(me: Figure, move: Move, target: Figure) -> bool:
    creature = target.creature
    if move.inflicts and (not creature.can_act or (creature.conditions and creature.has(move.inflicts))):
        return False
    if move.inflicts and move.inflicts in creature.sheet.condition_immune:
        return False
    if move.kills_at and creature.hp > move.kills_at:
        return False
    if creature.sheet.undying and not move.searing and not target.stands:
        return False
    asks_who = me.field.divided or move.action.barred != ""
    return why_not_on(creature, move.action, by=me.creature if asks_who else None) is None


def caught(me: Figure, move: Move, target: Figure) -> list[Figure]:
    """The target and those near it.

    An area misses friends, and so half the enemies in melee or in another rank. It is aimed wide of the spellbound too,
    and loses a place for each.
    """
    action = move.action
    area = action.area
    found = [target]
    room, awkward_ones = move.most, 0
    others = up_to(CROWD, target.team.figures)
    for enemy in me.engaged + others if me.engaged else others:
        if len(found) >= room:
            break
        if among(enemy, found) or not enemy.stands or not suits(me, move, enemy):
            continue
        if enemy.creature.conditions and spellbound(enemy):
            room -= area is not None and not area.spares_allies
        elif area is None or area.shape == "emanation":
            if me.feet_to(enemy) <= move.feet:
                found.append(enemy)
        elif abs(enemy.x - target.x) <= area.feet and me.feet_to(enemy) <= max(move.feet, action.range + area.feet):
            among_friends = not area.spares_allies and enemy.crowd() > me.fights(enemy)
            awkward = among_friends or abs(enemy.x - target.x) >= APART
            awkward_ones += awkward
            if not awkward or awkward_ones % 2:
                found.append(enemy)
    return found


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
    lands = max(5, lead.lands) if lead.blow and lead.action.times == 1 else 100
    on_a_hit = plan.harm * 100 // lands
    total = felling = 0
    for enemy in enemies:
        if not enemy.fleeing:
            left = effort(enemy, me.book.threat)
            ahead = max(left, me.team.enemy.hp) if lead.harm and lead.action.on_self else left
            fights_anyway = lead.pins and not enemy.creature.hero and (len(enemy.engaged) > 0 or enemy.book.shoots)
            later = lasting * LOOSE_HOLD // 100 if fights_anyway else lasting
            total += min(on_a_hit, left) * lands // 100 + min(later, ahead * MOST_HINDERED // 100 + lead.searing)
            if 3 * on_a_hit > left:
                felling += (min(plan.harm, 2 * left) + min(plan.harm, enemy.book.threat)) * chance_of(on_a_hit, left)
    return total, felling * lands * FELLING // 1_000_000


def _staying_power(me: Figure, lead: Move) -> int:
    """What the part of a spell that lasts counts for, in percent.

    A hero does much more than their usual round, so whatever hinders one counts in full.
    """
    share = 100
    if lead.curbs and me.team is me.field.party:
        share = min(lead.weight, max(100, me.team.outmatched)) * (100 + me.team.hp_worth) // 200
    return share * 100 // (100 + SHAKY * len(me.engaged)) if lead.action.concentration else share


def _awake(team: Team) -> int:
    return sum(1 for figure in team.figures if figure.stands and not spellbound(figure))


def _in_the_thick(me: Figure) -> Figure | None:
    """The enemy with most others near it. Of those, one who is in no melee, and then the healthiest."""
    enemies = [it for it in up_to(GLANCE, me.team.enemy.figures) if it.creature.can_act]
    found: Figure | None = None
    highest = 0
    for enemy in enemies:
        near = sum(1 for other in enemies if abs(other.x - enemy.x) < APART)
        rank = 1000 * (2 * near + (not enemy.engaged)) + enemy.creature.hp
        if rank > highest and worth_attacking(me, enemy):
            found, highest = enemy, rank
    return found


def _cost_of_moving(me: Figure, lead: Move, worth: int) -> int:
    """Opportunity attacks, and for one who could fight from where it is, the danger of coming close."""
    cost = parting_blows(me) if me.engaged else 0
    if me.front and not me.book.hangs_back:
        return cost
    if me.creature.hero and not me.engaged:
        cost += me.team.enemy.threat * COMING_FORWARD // (100 * max(2, me.team.standing))
    return cost + (worth * TOO_CLOSE // 100 if lead.feet < APART else 0)
