"""Whom to attack: heroes go by the threat that they can end soonest, and foes by their temper."""

from typing import Final

from lastgasp.forecast.battle.field import GLANCE, Figure
from lastgasp.forecast.battle.moves import HP, Matchup, fails_against, twice
from lastgasp.forecast.battle.moving import feet_short, guard_of, safe_stride
from lastgasp.rules.dying.desperation import failures_to_collapse, is_desperate
from lastgasp.rules.mechanics.attacks import is_pulled_off_aim
from lastgasp.rules.mechanics.life import can_fall_unconscious
from lastgasp.rules.mechanics.reach import all_inside
from lastgasp.rules.mechanics.turns import initiative_order
from lastgasp.rules.state.conditions import PETRIFIED
from lastgasp.rules.state.creature import stands
from lastgasp.rules.state.lists import up_to

BASE: Final = 10_000

# How a hero weighs a foe's threat, in percent
FAILING_FOE: Final = 15
HELPLESS: Final = 50
EXPOSED: Final = 130  # one who is helpless, to one whose blows would be critical
CONCENTRATING: Final = 170
UPON_A_FRIEND: Final = 140
UPON_THE_WOUNDED: Final = 130
FLANKED: Final = 300  # to one who has Sneak Attack or the like
FOCUS: Final = 170

# How anyone weighs an enemy whom they would attack with Disadvantage, in percent
OFF_AIM: Final = 50
NO_SNEAK_ATTACK: Final = 8  # which takes back what a flanked foe had gained


def choose_target(me: Figure) -> Figure | None:
    """Nobody, while it pays to wait."""
    target = _favourite(me)
    if target is not None and target.creature.conditions and me.team is me.field.party and _bides(me, target):
        return None
    return target


def _bides(me: Figure, target: Figure) -> bool:
    """The party wake the spellbound last, each just after its turn, so that all strike before it does."""
    now = me.field.scene.round
    if not target.spellbound or (me.field.divided and all_inside(target.creature, me.field.scene)):
        return False  # a friend who has been swallowed cannot wait
    awake = [it for it in up_to(GLANCE, target.team.figures) if it.awake]
    if awake:
        return any(not it.fleeing for it in awake)
    if 0 < me.waited_in == now - 1 and me.quarry is target:
        return False
    order = initiative_order(me.field.scene)
    place = order.index(target.creature)
    first = next((it for it in order[place + 1 :] + order[:place] if it.hero and it.can_act), me.creature)
    if first is me.creature:
        return False
    me.waited_in, me.quarry = now, target
    return True


def _favourite(me: Figure) -> Figure | None:
    """One who fights hand to hand stays with those that it is engaged with."""
    enemies = me.team.enemy.figures
    if len(enemies) == 1:
        return enemies[0] if worth_attacking(me, enemies[0]) else None
    if me.creature.conditions and me.quarry is not None and is_pulled_off_aim(me.creature, me.quarry.creature):
        me.quarry = None
    if me.front and me.engaged:
        quarry = me.quarry
        if quarry is not None and _stays_with(me, quarry):
            return quarry
        found = _best(me, me.engaged)
        if found is not None and not _spares(me, found):
            return found
    elif me.quarry is not None and me.quarry is me.team.focus and _keeps_at(me, me.quarry):
        return me.quarry
    return _best(me, in_view(me)) or _best(me, enemies)


def nearest_target(me: Figure) -> Figure | None:
    """The best of those that it is engaged with."""
    return _best(me, me.engaged)


def next_in_reach(me: Figure, fallen: Figure, feet: int) -> Figure | None:
    """For the rest of a flurry or a volley, which leaves no time to move."""
    for enemy in [fallen, *me.engaged, *up_to(GLANCE, me.team.enemy.figures)]:
        if worth_attacking(me, enemy) and not enemy.spellbound and me.feet_to(enemy) <= feet:
            return enemy
    return None


def _stays_with(me: Figure, quarry: Figure) -> bool:
    """There is nothing to weigh with one opponent, for a typical foe, or for a hero upon the party's chosen foe."""
    if me.team is me.field.party:
        loyal = len(me.engaged) == 1 or (quarry is me.team.focus and not _falters(quarry))
    else:
        loyal = len(me.engaged) == 1 or me.field.temper == "typical"
    if me.field.divided and me.is_cut_off_from(quarry):
        return False
    return loyal and me.fights(quarry) and quarry.creature.can_act and not _spares(me, quarry)


def _keeps_at(me: Figure, focus: Figure) -> bool:
    """A hero who is shooting at the foe whom the party have chosen goes on, until it begins to fail."""
    creature = focus.creature
    if me.front or me.engaged or me.team is not me.field.party or not (focus.engaged and creature.can_act):
        return False
    return not _falters(focus) and worth_attacking(me, focus)


def _falters(enemy: Figure) -> bool:
    return enemy.creature.all_failures >= enemy.field.house.falters_at and is_desperate(enemy.creature)


def _spares(me: Figure, enemy: Figure) -> bool:
    """Anyone looks for someone else while its opponent is spellbound, and a merciful foe once it is in Desperation."""
    if enemy.spellbound:
        return True
    return enemy.creature.hp <= 0 and me.creature.side == "foes" and me.field.temper == "merciful"


def in_view(me: Figure) -> list[Figure]:
    """All of a small side. Of a crowd, a few at random and those that already have its attention."""
    enemies = me.team.enemy.figures
    if len(enemies) <= GLANCE:
        return enemies
    start = me.field.scene.fate.die(len(enemies) - GLANCE + 1) - 1
    seen = enemies[start : start + GLANCE] + me.engaged
    return seen if me.team.focus is None else [*seen, me.team.focus]


def worth_attacking(me: Figure, enemy: Figure) -> bool:
    """The fallen are left alone, except by the ruthless and by anyone who can stop one from regenerating."""
    creature = enemy.creature
    if me.creature.conditions and me.creature.has_from("charmed", creature.id):
        return False
    if me.field.divided and me.is_cut_off_from(enemy):
        return False
    if stands(creature):
        return True
    if not creature.present or creature.has(PETRIFIED.name):
        return False
    if creature.sheet.undying and not creature.minion:
        # One that fell in Desperation recovers asleep, and is no more danger.
        return creature.status == "dying" and not creature.conditions and me.book.against(enemy.book).sears
    if me.creature.side == "party":
        return creature.hp > 0 and not creature.out
    return me.field.temper == "ruthless" and me.fights(enemy)


def effort(enemy: Figure, blow: int) -> int:
    """Roughly the damage that will put it down. In Desperation every other blow brings a failure too."""
    creature = enemy.creature
    hp, floor = creature.hp + creature.temp_hp, enemy.floor
    needed = HP * max(1, hp - floor)
    if floor:
        needed = min(needed, HP * max(0, hp) + 2 * blow * max(1, failures_to_collapse(creature)))
    return max(HP, needed)


def effort_for(me: Figure, enemy: Figure, matchup: Matchup) -> int:
    """One who fights hand to hand may end it sooner, by knocking it out."""
    left = effort(enemy, me.book.threat)
    if not (enemy.floor and matchup.to_subdue):
        return left
    return min(left, HP * max(0, enemy.creature.hp + enemy.creature.temp_hp) + matchup.to_subdue)


def worth_subduing(me: Figure, enemy: Figure, blow: int) -> bool:
    """Whether a try at knocking a desperate foe out brings it nearer to falling than a plain hit would."""
    creature = enemy.creature
    if me.creature.side != "party" or not (is_desperate(creature) and can_fall_unconscious(creature)):
        return False
    fails = fails_against(blow, creature.sheet)
    knocks_out = twice(fails)
    wounds = min(100, 100 * blow // max(1, HP * (creature.hp - enemy.floor)))
    plain = wounds + (100 - wounds) * fails // (100 * max(1, failures_to_collapse(creature)))
    return knocks_out + (100 - knocks_out) * wounds // 200 > plain


def _best(me: Figure, enemies: list[Figure]) -> Figure | None:
    best: Figure | None = None
    highest = -1
    stride = -1
    for enemy in enemies:
        if not worth_attacking(me, enemy):
            continue
        appeal = _to_a_hero(me, enemy) if me.creature.side == "party" else _to_a_foe(me, enemy)
        if appeal <= highest:
            continue
        if not me.fights(enemy):
            stride = safe_stride(me) if stride < 0 else stride
            appeal = _after_the_walk(me, enemy, appeal, stride)
        if enemy.spellbound:
            appeal //= 50
        if me.creature.conditions and is_pulled_off_aim(me.creature, enemy.creature):
            appeal = appeal * (NO_SNEAK_ATTACK if me.book.wants_allies else OFF_AIM) // 100
        if appeal > highest:
            best, highest = enemy, appeal
    return best


def _after_the_walk(me: Figure, enemy: Figure, appeal: int, stride: int) -> int:
    matchup = me.book.against(enemy.book)
    usual = matchup.usual if me.front else matchup.shot or matchup.usual
    if usual is None:
        return appeal // 20
    short = feet_short(me, enemy, usual.lead.feet, usual.lead.melee)
    if short > stride:
        return appeal * 10 // (100 + short)
    if usual.lead.melee and guard_of(me, enemy) is not None:
        return appeal * 2 // 3 if me.field.temper == "ruthless" else appeal // 4
    return appeal


def _to_a_hero(me: Figure, enemy: Figure) -> int:
    """So a hero finishes a desperate foe while it is dangerous, and turns to a fresh one once it is failing."""
    creature = enemy.creature
    matchup = me.book.against(enemy.book)
    blow = matchup.harm or HP
    threat = enemy.book.threat
    if creature.hp <= 0 and _falters(enemy):
        threat = threat * FAILING_FOE // 100
    if enemy.fleeing:
        threat //= 10
    if not stands(creature):
        threat //= 2
    victim = enemy.quarry
    if enemy.engaged and victim is not me:
        threat = threat * UPON_A_FRIEND // 100
        if victim is not None and victim.stands and victim.creature.hp <= victim.creature.max_hp // 3:
            threat = threat * UPON_THE_WOUNDED // 100
    if me.book.wants_allies and enemy.is_flanked_for(me):
        threat = threat * FLANKED // 100
    if creature.conditions and not creature.can_act:
        threat = threat * (EXPOSED if me.front and creature.in_force().exposed else HELPLESS) // 100
    if creature.concentration:
        threat = threat * CONCENTRATING // 100
    left = effort_for(me, enemy, matchup)
    appeal = BASE * threat // (left if left > blow else blow) * blow // me.book.threat
    return appeal * FOCUS // 100 if enemy is me.team.focus or enemy is me.quarry else appeal


def _to_a_foe(me: Figure, enemy: Figure) -> int:
    creature = enemy.creature
    temper = me.field.temper
    if temper == "merciful":
        return BASE * max(0, creature.hp) // creature.max_hp + BASE // 50
    if temper == "ruthless":
        return BASE * 100 * HP // effort(enemy, me.book.threat) if enemy.stands else BASE * 100 * HP
    # It stays with its opponent. Otherwise it takes whoever is near, and not already busy.
    if enemy is me.quarry:
        return 2 * BASE
    whim = me.field.scene.fate.die(BASE // 2)
    return max(1, BASE + whim - 50 * min(100, me.feet_to(enemy)) - BASE // 10 * len(enemy.engaged))
