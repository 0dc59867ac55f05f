"""Full tactics: what happens around the turns of a fight, and after it."""

from collections.abc import Callable

from lastgasp.forecast.battle.auras import walk_into_auras
from lastgasp.forecast.battle.care import tend
from lastgasp.forecast.battle.choices import best_of
from lastgasp.forecast.battle.field import LOOKS, Field, Figure
from lastgasp.forecast.battle.fight import Policy
from lastgasp.forecast.battle.gambits import prepare
from lastgasp.forecast.battle.hazards import Hazards
from lastgasp.forecast.battle.morale import is_lost
from lastgasp.forecast.battle.offence import carry_out
from lastgasp.forecast.battle.raising import raise_the_dead
from lastgasp.forecast.battle.rationing import set_budget, will_use
from lastgasp.forecast.battle.targets import choose_target, in_view, worth_attacking
from lastgasp.forecast.battle.turn import usual_turn
from lastgasp.rules.aftermath import lend_a_hand, play_out
from lastgasp.rules.mechanics.lasting import let_go, lift
from lastgasp.rules.mechanics.life import finish_off
from lastgasp.rules.mechanics.surprise import loses_its_turn
from lastgasp.rules.mechanics.turns import end_turn, remove
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.ground import Ground


class Skirmish(Policy):
    def __init__(self, field: Field, coach: Callable[[Figure], None] | None = None) -> None:
        """A `coach` plays every turn in place of `usual_turn`."""
        self.field = field
        self.coach = coach
        self.round = -1  # the last in which the sides took stock
        self.hazards = Hazards(field.fight) if field.fight.hazards else None
        self.legends: list[Figure] = []
        self.fliers: list[Figure] = []
        for figure in field.everyone:
            set_budget(figure)
            sheet = figure.creature.sheet
            if sheet.legendary_uses or sheet.becomes:
                self.legends.append(figure)
            if sheet.fly or sheet.becomes:
                self.fliers.append(figure)
        if not field.scene.round:
            for figure in [it for it in field.everyone if it.support.preparations]:
                prepare(figure)

    def take_turn(self, creature: Creature) -> None:
        field = self.field
        me = field.figure_of(creature)
        if field.scene.round != self.round:
            self._new_round()
        if self.hazards is not None and creature.is_hazard:
            self.hazards.take_turn(creature)
            return
        if field.radiant and field.scene.rules.edition == 2014:
            walk_into_auras(me)
            if not creature.can_act:
                return
        if creature.conditions and loses_its_turn(creature):
            return
        if field.fight.in_a_lull():
            lend_a_hand(creature, True, field.scene)
            tend(me)
            return
        me.ready, me.charged = me.book.braced, False
        me.looks_left = LOOKS
        if creature.conditions and creature.in_force().no_action:
            creature.has_action = False
        if self.coach is None:
            usual_turn(me)
        else:
            self.coach(me)

    def after_turn(self, creature: Creature) -> None:
        if creature.is_hazard:  # these follow only a creature's turn
            return
        for caster in self.field.radiant:
            if caster.creature.concentration and caster.creature.side != creature.side:
                walk_into_auras(self.field.figure_of(creature))
        for legend in self.legends:
            if legend.looks_left and legend.creature is not creature and _has_legendary_action(legend):
                legend.looks_left -= 1
                _legendary_action(legend)

    def after_fight(self) -> None:
        fight, scene = self.field.fight, self.field.scene
        scene.ground = Ground()
        for summoned in [it for it in scene.everyone if it.summoner]:
            lift(summoned, lambda it: True, scene, quietly=True)
            remove(summoned, scene)
        fled = [member for member in fight.party if member.gone == "fled" and self.field.party.retreating]
        if fight.result != "escape":
            _bring_back(fled)
        if fight.result in ("wipe", "escape") and self.field.temper == "ruthless":
            for hero in fight.party:
                if hero.present:
                    finish_off(hero, scene)
        for foe in fight.foes:
            let_go(foe, scene)
        raising = self._raise_the_dead if fight.result == "win" else None
        if raising and any(member.dead for member in fight.party):
            end_turn(scene)
            scene.settle()
            raising()
        self._see_it_out(raising)
        if fight.result == "escape":
            # Those who got away and those who were left behind can do nothing for each other.
            left = [member for member in fight.party if member.present]
            for member in left:
                member.gone = "surrendered"
            _bring_back(fled)
            self._see_it_out(None)
            _bring_back(left)
        fight.note_the_dead()

    def _see_it_out(self, between_turns: Callable[[], None] | None) -> None:
        scene = self.field.scene
        play_out(scene, "all", between_turns)
        if scene.in_peril() and not any(member.can_act and not member.in_peril for member in self.field.fight.party):
            play_out(scene, "none")  # no one is left to go on holding them

    def _raise_the_dead(self) -> None:
        raise_the_dead(self.field)

    def _new_round(self) -> None:
        self.round = self.field.scene.round
        self.field.take_stock()
        if self.field.may_retreat and not self.field.party.retreating:
            self.field.party.retreating = is_lost(self.field.party)
        for flier in self.fliers:
            if flier.height and not flier.creature.speed and not flier.creature.slowed(flier.creature.sheet.fly):
                flier.height = 0


def _bring_back(members: list[Creature]) -> None:
    for member in members:
        member.gone = ""


def _has_legendary_action(me: Figure) -> bool:
    creature = me.creature
    return creature.legendary_spent < creature.sheet.legendary_uses and creature.can_act and not me.fleeing


def _legendary_action(me: Figure) -> None:
    """On the target that it would choose, or else on whomever it can."""
    target = choose_target(me)
    if target is None:
        return
    choice = best_of(me, me.book.against(target.book).legendary, target)
    if choice is None and any(will_use(me, plan.lead.action) for plan in me.book.general.legendary):
        for other in in_view(me):
            if choice is None and other is not target and worth_attacking(me, other):
                choice = best_of(me, me.book.against(other.book).legendary, other)
    if choice is not None:
        carry_out(me, choice)
