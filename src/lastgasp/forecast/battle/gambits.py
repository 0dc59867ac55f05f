"""Magic whose worth depends on how the fight stands: a new shape, a summons, flight, darkness or a quick way out."""

from typing import Final

from lastgasp.forecast.battle.care import tend
from lastgasp.forecast.battle.field import ALOFT, GLANCE, Figure
from lastgasp.forecast.battle.friends import in_range
from lastgasp.forecast.battle.moving import can_withdraw, try_to, withdraw
from lastgasp.forecast.battle.playbook import Playbook
from lastgasp.forecast.battle.rationing import dearest_slot, will_use
from lastgasp.forecast.battle.rivals import Rivals
from lastgasp.forecast.battle.support import Help
from lastgasp.forecast.battle.worth import HP
from lastgasp.rules.content.oddities.altering import Flight
from lastgasp.rules.content.oddities.darkness import Obscured
from lastgasp.rules.content.oddities.displacing import Teleport
from lastgasp.rules.content.oddities.metamagic import PointsFromSlot, SlotFromPoints
from lastgasp.rules.content.oddities.shifting import Shifting, effect_of
from lastgasp.rules.content.oddities.summoning import Summons, summons_of
from lastgasp.rules.mechanics.escaping import escape_dc
from lastgasp.rules.mechanics.shapes import TRUE_FORM, Shape, shape_of
from lastgasp.rules.state.effects import Effect
from lastgasp.rules.state.lists import up_to
from lastgasp.rules.state.oddity import Alteration

MOST_ROUNDS: Final = 4  # that anyone looks ahead
NEW_SLOT: Final = 30  # the worth of each level of a slot that is made


def prepare(me: Figure) -> None:
    """Before initiative: Mage Armor, a familiar, and what takes too long to cast in a fight."""
    creature = me.creature
    for help in me.support.preparations:
        calls = help.effect is not None and isinstance(help.effect.oddity, Summons)
        if calls and (creature.side != "party" or summons_of(creature, me.field.scene)):
            continue  # the foes are those that the encounter lists
        limit = help.action.limit
        if calls and limit and creature.left(limit) < 2:
            continue  # a druid keeps a Wild Shape
        if not creature.has(help.inflicts) and will_use(me, help.action):
            me.act_on(help.action, me)


def try_gambits(me: Figure) -> None:
    """The best one, if it is worth more than what else the time would go on."""
    if me.creature.sheet.true_form and _leaves_form(me):
        tend(me)
    best: Help | None = None
    takers: list[Figure] = []
    highest = 0
    rivals = Rivals(me)
    for help in me.support.gambits:
        if help.effect is None or not will_use(me, help.action):
            continue
        for taker in [me] if help.action.aim == "self" else in_range(me, help.action):
            if taker.stands and not (taker.creature.has(help.inflicts) or taker.creature.summoner):
                worth = _worth(me, help.effect, taker) - help.price
                if worth > highest and worth > rivals.displaced_by(help.action):
                    best, takers, highest = help, [taker], worth
    if best is None or best.effect is None:
        return
    me.act(best.action, takers)
    flees = isinstance(best.effect.oddity, (Teleport, Flight)) and takers[0] is me and not me.front
    if flees and me.creature.can_act and can_withdraw(me):
        withdraw(me)


def _leaves_form(me: Figure) -> bool:
    """A druid comes back to heal a friend who is down."""
    creature = me.creature
    own = creature.sheet.true_form
    if own is None or not (me.team.in_trouble and any(creature.slots) and me.field.library.book(own).support.heals):
        return False
    return any(action.name == TRUE_FORM and try_to(me, action) for action in creature.sheet.actions)


def _worth(me: Figure, effect: Effect, taker: Figure) -> int:
    oddity = effect.oddity
    if isinstance(oddity, Teleport):
        return _of_escape(me) if taker is me else 0
    if me.team.nearly_won():
        return 0
    if isinstance(oddity, Summons):
        callee = oddity.callees[0]
        book = me.field.library.book(me.creature.sheet.called(callee))
        return callee.count * (book.threat * (_rounds(me) - 1) + HP * book.sheet.max_hp // 4) if book.blows else 0
    if isinstance(oddity, Shifting):
        return _of_shape(me, oddity, taker)
    if isinstance(oddity, Flight):
        return _of_flight(me, taker)
    if isinstance(oddity, Obscured):
        return _of_darkness(me, oddity) if taker is me else 0
    if isinstance(oddity, SlotFromPoints):
        levels = oddity.levels_for(me.creature, me.creature.left(oddity.points))
        return NEW_SLOT * levels[0] + HP if levels and levels[0] > dearest_slot(me) else 0
    if isinstance(oddity, PointsFromSlot):
        return (
            HP if me.support.metamagic and me.creature.left(oddity.points) == 0 and me.creature.slots_left(1) > 1 else 0
        )
    return _gain(taker, _book_with(taker, effect)) if isinstance(oddity, Alteration) else 0


def _rounds(me: Figure) -> int:
    """How long the fight looks like lasting."""
    return min(MOST_ROUNDS, 1 + HP * me.team.enemy.hp // max(1, me.team.threat))


def _book_with(taker: Figure, effect: Effect) -> Playbook:
    return taker.field.library.book(taker.creature.sheet.altered(effect))


def _gain(taker: Figure, altered: Playbook) -> int:
    """From harder blows, a better AC or a refuge. One who has better spells to cast gains nothing by a weapon."""
    blows = altered.threat - _best_round(taker)
    armor = (altered.sheet.ac - taker.creature.sheet.ac) * taker.book.threat // 20
    hides = len(altered.support.refuges) > len(taker.support.refuges) and len(taker.engaged) > 0
    safety = sum(enemy.book.threat for enemy in taker.engaged) // 2 if hides else 0
    return _rounds(taker) * (max(0, blows) + armor + safety)


def _best_round(figure: Figure) -> int:
    best, dearest = figure.book.threat, dearest_slot(figure)
    heads = min(3, figure.team.enemy.standing)
    for plan in figure.book.general.actions if dearest else []:
        if 0 < plan.lead.action.slot <= dearest:
            best = max(best, plan.worth * min(plan.lead.most, heads) - plan.lead.price)
    return best


def _of_shape(me: Figure, shifting: Shifting, taker: Figure) -> int:
    """The beast's HP count for most to one who is Bloodied. A caster's own Polymorph ends with their concentration."""
    creature = taker.creature
    if shape_of(creature) or creature.hp <= 0 or (taker is me and not shifting.druid and me.team.standing > 1):
        return 0
    if shifting.druid and me.team.in_trouble and any(creature.slots):
        return 0
    beasts = shifting.beasts_for(creature.sheet)
    if not beasts:
        return 0
    shape = Shape(beasts[0], shifting.druid)
    book = _book_with(taker, effect_of(shape))
    buffer = HP * shape.hp_of(creature.sheet.called(shape.beast))
    exposure = 0 if taker.front or taker.engaged else me.team.enemy.threat // me.team.size // 2
    return _rounds(me) * (book.threat - _best_round(taker)) + buffer // (2 if creature.bloodied else 4) - exposure


def _enemies(me: Figure) -> list[Figure]:
    return [enemy for enemy in up_to(GLANCE, me.team.enemy.figures) if enemy.stands]


def _of_flight(me: Figure, taker: Figure) -> int:
    """For one who cannot reach a flier, or for a caster in danger whom no enemy could reach in the air."""
    enemies = _enemies(me)
    if taker.creature.sheet.fly:
        return 0
    if taker.front and not taker.book.shoots_well:
        return (_rounds(me) - 1) * taker.book.threat if all(enemy.height for enemy in enemies) else 0
    if taker is not me or not (me.engaged or me.creature.bloodied):
        return 0
    for enemy in enemies:
        if enemy.creature.sheet.fly or any(it.harm and it.lead.farthest >= ALOFT for it in enemy.book.general.actions):
            return 0
    return _rounds(me) * me.team.enemy.threat // max(1, me.team.standing)


def _of_darkness(me: Figure, darkness: Obscured) -> int:
    """Only for one who sees in it and stands apart, against those who do not."""
    if me.front or me.engaged or any(darkness.is_clear_to(enemy.creature) for enemy in _enemies(me)):
        return 0
    return _rounds(me) * (me.book.threat // 2 + me.team.enemy.threat // me.team.size // 5)


def _of_escape(me: Figure) -> int:
    """Out of a hold, or for the back rank out of a melee that could soon drop it."""
    creature = me.creature
    blows = sum(enemy.book.threat for enemy in me.threats()) if me.engaged else 0
    if creature.conditions and escape_dc(creature) and (creature.has("restrained") or not me.front):
        return me.book.threat + blows
    return blows if not me.front and 2 * blows >= HP * creature.hp else 0
