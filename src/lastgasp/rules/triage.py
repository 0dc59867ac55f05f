"""Who needs help most, and what would do them good: the same in a fight, after it and before the next."""

from lastgasp.rules.dying.desperation import is_bleeding, is_desperate, is_stanched, needs_stanching
from lastgasp.rules.mechanics.acting import why_not_on
from lastgasp.rules.mechanics.healing import bar_to_healing, room_for
from lastgasp.rules.state.actions import Action, Cure, Heal, Stabilize
from lastgasp.rules.state.creature import Creature
from lastgasp.rules.state.effects import Effect


def is_near_death(creature: Creature) -> bool:
    if creature.status == "dying":
        return creature.hero and creature.all_failures >= 2
    return needs_stanching(creature) and 2 * creature.hp < creature.dying.floor(creature)


def need(creature: Creature) -> float:
    """The higher, the sooner. One whose bleeding is held can wait, and HP only break a tie."""
    danger = 0 if is_stanched(creature) else 4 * is_near_death(creature) + creature.all_failures * creature.in_peril
    return danger + 3 * bool(creature.out) - creature.hp / (4 * creature.max_hp + 1)


def neediest_first(creatures: list[Creature]) -> list[Creature]:
    return sorted(creatures, key=need, reverse=True)


def does_good(remedy: Action, healer: Creature, patient: Creature) -> bool:
    """Whether an action that heals or stabilizes is allowed on the patient, and would not be wasted."""
    if (remedy.aim == "self" and healer is not patient) or why_not_on(patient, remedy, by=healer):
        return False
    first = remedy.effects[0]
    if isinstance(first, Stabilize):
        return stabilizing_helps(patient, first.modifier)
    if not isinstance(first, Heal):
        return True
    if bar_to_healing(patient):
        return False
    if patient.out == "spared" or (patient.out == "asleep" and (remedy.spell or remedy.magical)):
        return True
    return room_for(first, patient) > 0


def stabilizing_helps(patient: Creature, modifier: int) -> bool:
    """In Desperation, an attempt that gives no HP and stops no bleeding only puts off the next save."""
    return not is_desperate(patient) or is_bleeding(patient) or (modifier > 0 and not bar_to_healing(patient))


def can_be_shaken_off(condition: Effect) -> bool:
    """A sleep or a trance that damage would end. Fear is neither."""
    return condition.ends_on == "damage" and condition.incapacitated and (condition.unconscious or not condition.rolls)


def way_to_wake(sleeper: Creature) -> Action | None:
    """The action with which a friend beside it can bring it round, if there is one."""
    for lasting in sleeper.conditions:
        if can_be_shaken_off(lasting.condition) and not sleeper.out:
            return Action("Shake Awake", (Cure((lasting.condition.name,)),), aim="ally")
    return None


def sharing(remedy: Action, healer: Creature, patient: Creature, friends: list[Creature]) -> list[Creature]:
    """The patient, and as many of the friends in need as the remedy has room for."""
    if remedy.targets == 1:
        return [patient]
    others = [friend for friend in friends if friend is not patient and does_good(remedy, healer, friend)]
    return [patient, *neediest_first(others)][: remedy.targets]
