"""Conditions come and go: by time, by a save, or with the concentration that held them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from mypy_extensions import mypyc_attr

from lastgasp.rules.mechanics.reach import is_inside
from lastgasp.rules.mechanics.saves import SAVES, con_save_dc, save_test, saving_throw, withstand
from lastgasp.rules.state.conditions import GRAPPLED, PRONE
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.effects import Effect, Lasting
from lastgasp.rules.state.events import Concentrating, ConcentrationEnded, ConditionBegan, ConditionEnded, Immune
from lastgasp.rules.state.lists import among
from lastgasp.rules.state.oddity import Alteration
from lastgasp.rules.state.rolls import TO_CONCENTRATE
from lastgasp.rules.state.scene import Due, Scene
from lastgasp.rules.state.terms import Ability


def inflict(creature: Creature, lasting: Lasting, scene: Scene, quietly: bool = False) -> None:
    """Give a creature a condition. The same one from the same source is renewed, not doubled."""
    condition = lasting.condition
    if creature.is_immune_to(condition.name):
        scene.tell(Immune(creature, condition.name))
        return
    others = creature.conditions
    if creature.has_from(condition.name, lasting.source):
        others = tuple([it for it in others if it.condition.name != condition.name or it.source != lasting.source])
    creature.conditions = others + (lasting,)  # noqa: RUF005, which compiles to three times the work
    if scene.watched and not quietly:
        scene.tell(ConditionBegan(creature, lasting, scene.creatures.get(lasting.whose)))
    if condition.oddity is not None and isinstance(condition.oddity, Alteration):
        _refit(creature, scene)
    if condition.incapacitated:
        _lose_grip(creature, scene)


def _refit(creature: Creature, scene: Scene) -> None:
    creature.refit()
    scene.ground.refit(creature)


def lift(creature: Creature, ended: Callable[[Lasting], bool], scene: Scene, quietly: bool = False) -> None:
    """End each of a creature's conditions for which `ended` is true."""
    _end(creature, [lasting for lasting in creature.conditions if ended(lasting)], scene, quietly)


def _end(creature: Creature, over: list[Lasting], scene: Scene, quietly: bool = False) -> None:
    if not over:
        return
    all_over = len(over) == len(creature.conditions)
    creature.conditions = () if all_over else tuple([it for it in creature.conditions if not among(it, over)])
    if creature.sheet.true_form:
        _refit(creature, scene)
    for lasting in over:
        if scene.watched and not quietly and _was_the_last(lasting, over, creature):
            scene.tell(ConditionEnded(creature, lasting.condition.name))
        if lasting.condition.oddity is not None:
            lasting.condition.oddity.after_ending(creature, lasting, scene)
        caster = scene.find(lasting.source) if lasting.concentration else None
        if caster and not keeps_up_anything(caster, scene):
            end_concentration(caster, scene)
        if lasting.condition.extra_actions or lasting.condition.followed_by:
            _wear_off(creature, lasting.condition, scene)


def _was_the_last(ended: Lasting, over: list[Lasting], creature: Creature) -> bool:
    """A condition that came from several sources is over when the last of them is."""
    alike = [it for it in [*over, *creature.conditions] if it.condition.name == ended.condition.name]
    return alike[-1] is ended


def _wear_off(creature: Creature, effect: Effect, scene: Scene) -> None:
    if effect in creature.in_force().effects:  # it has the same from someone else
        return
    for use in effect.extra_actions:
        creature.spend_extra_action(use)
    if effect.followed_by and scene.round and not (creature.dead or scene.correcting):
        inflict(creature, Lasting(effect.followed_by, "end", creature.id), scene)


def keeps_up_anything(caster: Creature, scene: Scene) -> bool:
    """Whether its concentration still holds a condition on someone, or an area that could catch them."""
    unseen = not scene.ground.knows_positions()
    if unseen and any(it.area and it.name == caster.concentration for it in caster.sheet.actions):
        return True
    return any(
        lasting.concentration and lasting.source == caster.id
        for creature in scene.everyone
        for lasting in creature.conditions
    )


def cure(creature: Creature, name: str, scene: Scene, quietly: bool = False, up_to: int = 9) -> None:
    for lasting in creature.conditions:
        if lasting.condition.name == name:
            over = [it for it in creature.conditions if it.condition.name == name and it.level <= up_to]
            _end(creature, over, scene, quietly)
            return


def trigger(creature: Creature, what: str, scene: Scene) -> None:
    """End the conditions that last only until this happens."""
    for lasting in creature.conditions:
        if lasting.condition.ends_on == what:
            cure(creature, lasting.condition.name, scene)


def let_go(creature: Creature, scene: Scene) -> None:
    """It is unconscious, dead or gone."""
    _lose_grip(creature, scene)
    for other in scene.everyone:
        for held in other.conditions:
            oddity = held.condition.oddity
            if oddity is not None and held.source == creature.id and held in other.conditions:
                oddity.after_source_falls(other, held, scene)


def release(creature: Creature, holder: int, scene: Scene) -> None:
    """End a hold, and whatever came with it."""
    for hold in creature.conditions:
        if hold.escape_dc and hold.source == holder:
            _end(creature, [it for it in creature.conditions if it.escape_dc and it.source == holder], scene)
            return


def come_apart(captive: Creature, holder: Creature, scene: Scene) -> None:
    """A grapple ends when the two are no longer within reach. One who is inside the other goes along."""
    if captive.has_from(GRAPPLED.name, holder.id) and not is_inside(captive, holder):
        release(captive, holder.id, scene)


def _lose_grip(creature: Creature, scene: Scene) -> None:
    """A creature that is incapacitated stops concentrating, raging and holding others."""
    end_concentration(creature, scene)
    trigger(creature, "incapacitated", scene)
    for other in scene.everyone:
        if other.conditions:
            release(other, creature.id, scene)


def stand_up(creature: Creature, scene: Scene) -> None:
    """Getting up costs half its speed."""
    for lasting in creature.conditions:
        if lasting.until == "standing" and creature.speed > 0:
            creature.moved += creature.speed // 2
            _end(creature, [it for it in creature.conditions if it.until == "standing"], scene)
            return


def leave_prone(creature: Creature, scene: Scene) -> None:
    """One who comes to, or is spat out, in a fight is on the ground until their turn."""
    if not scene.round or PRONE.name in creature.sheet.condition_immune:
        return
    inflict(creature, Lasting(PRONE, "standing"), scene, quietly=True)
    if scene.turn is creature:
        stand_up(creature, scene)


def count_turn_start(whose: Creature, scene: Scene) -> bool:
    """Returns whether any condition is counted in this creature's turns."""
    counted = False
    for creature in scene.everyone:
        if creature.conditions:
            for lasting in creature.conditions:
                if lasting.whose == whose.id:
                    _count_turn(creature, whose, scene)
                    counted = True
                    break
    return counted


def count_missed_turn(whose: Creature, scene: Scene) -> None:
    """What is timed by the turns of the dead and the gone runs out all the same."""
    if count_turn_start(whose, scene):
        count_turn_end(whose, scene)


def _count_turn(creature: Creature, whose: Creature, scene: Scene) -> None:
    conditions = []
    runs_out = False
    for lasting in creature.conditions:
        if lasting.whose == whose.id and _timed(lasting):
            lasting = lasting.after(1)
            runs_out |= lasting.turns <= 0 and lasting.until == "start"
        conditions.append(lasting)
    creature.conditions = tuple(conditions)
    if runs_out:
        _expire(creature, whose, "start", scene)


def count_turn_end(whose: Creature, scene: Scene) -> None:
    for creature in scene.everyone:
        if creature.conditions:
            for lasting in creature.conditions:
                if lasting.whose == whose.id and lasting.turns <= 0:
                    _expire(creature, whose, "end", scene)
                    break
    for lasting in whose.conditions:
        if lasting.save and not whose.gone:
            scene.owe(whose, RepeatSave(lasting.condition.name, lasting.save, lasting.dc, lasting.magical))


def count_rounds(creature: Creature, rounds: int, scene: Scene) -> None:
    """Let time pass outside a fight."""
    creature.conditions = tuple([it.after(rounds) if _timed(it) else it for it in creature.conditions])
    lift(creature, lambda lasting: lasting.until == "standing" or (_timed(lasting) and lasting.turns <= 0), scene)


def _timed(lasting: Lasting) -> bool:
    return lasting.until == "start" or lasting.until == "end"


def _expire(creature: Creature, whose: Creature, moment: str, scene: Scene) -> None:
    over = [it for it in creature.conditions if it.whose == whose.id and it.until == moment and it.turns <= 0]
    _end(creature, over, scene)


@mypyc_attr(acyclic=True, free_list_len=1)
@dataclass(init=False)
class RepeatSave(Due):
    condition: str
    ability: Ability
    dc: int
    magical: bool
    edge: int = 0

    def __init__(self, condition: str, ability: Ability, dc: int, magical: bool, edge: int = 0) -> None:
        self.condition = condition
        self.ability = ability
        self.dc = dc
        self.magical = magical
        self.edge = edge

    def why(self) -> str:
        return f"{SAVES[self.ability]} to end {self.condition}"

    def is_moot(self, creature: Creature, scene: Scene) -> bool:
        return not any(self._ends(lasting) for lasting in creature.conditions)

    def resolve(self, creature: Creature, scene: Scene) -> None:
        test = save_test(creature, self.why(), self.ability, self.dc)
        test.threats = (self.condition,)
        test.ends_turn = True
        test.edge = self.edge
        if withstand(creature, test, scene, self.magical).passed:
            lift(creature, self._ends, scene)
            return
        for lasting in creature.conditions:
            if self._ends(lasting):
                self._take_hold(creature, lasting, scene)

    def _take_hold(self, creature: Creature, lasting: Lasting, scene: Scene) -> None:
        if lasting.condition.oddity is not None:
            lasting.condition.oddity.after_failed_repeat(creature, lasting, scene)
        if source := scene.find(lasting.source):
            for feature in source.sheet.features:
                feature.after_victim_fails(source, creature, lasting, scene)
        if worse := lasting.condition.worsens_to:
            # The second comes first, so that the spell is never without a victim and ends.
            inflict(creature, replace(lasting, condition=worse, save=None, dc=0), scene)
            lift(creature, self._ends, scene, quietly=True)

    def _ends(self, lasting: Lasting) -> bool:
        return lasting.condition.name == self.condition and lasting.dc == self.dc


def concentrate(creature: Creature, spell: str, scene: Scene, level: int = 0) -> None:
    end_concentration(creature, scene)
    creature.concentration = spell
    creature.concentration_level = level
    if scene.watched:
        scene.tell(Concentrating(creature, spell))


def end_concentration(creature: Creature, scene: Scene) -> None:
    if not creature.concentration:
        return
    if scene.watched:
        scene.tell(ConcentrationEnded(creature, creature.concentration))
    creature.concentration = ""
    creature.concentration_level = 0
    for other in scene.everyone:
        if other.conditions:
            _end(other, [it for it in other.conditions if it.concentration and it.source == creature.id], scene)


@mypyc_attr(acyclic=True, free_list_len=1)
@dataclass(init=False)
class ConcentrationSave(Due):
    damage: int

    def __init__(self, damage: int) -> None:
        self.damage = damage

    def why(self) -> str:
        return "Con save to keep concentrating"

    def is_moot(self, creature: Creature, scene: Scene) -> bool:
        return not creature.concentration

    def resolve(self, creature: Creature, scene: Scene) -> None:
        dc = con_save_dc(self.damage)
        if scene.rules.edition == 2024:
            dc = min(dc, 30)
        if not saving_throw(creature, save_test(creature, self.why(), "con", dc), scene, TO_CONCENTRATE).passed:
            end_concentration(creature, scene)
