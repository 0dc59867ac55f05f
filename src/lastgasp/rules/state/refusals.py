"""Each way in which the rules can say no. The DM can overrule any of them: see `Scene.refuse`."""

from lastgasp.errors import LastGaspError
from lastgasp.rules.state.creature import Creature


class BadRules(LastGaspError):
    """A variant that makes no sense."""


class Refusal(LastGaspError):
    says = ""

    def __init__(self, who: Creature | None = None, **details: object) -> None:
        self.who = who
        self.details = details

    def __str__(self) -> str:
        # Worded late: tactics ask what is legal far more often than anyone reads the reason.
        return self.says.format(name=self.who.name if self.who else "", **self.details)


class BelowZero(Refusal):
    """Not a rule but a slip, so it cannot be overruled."""

    says = "{what} cannot be {amount}. Give 0 or more."


class IsDead(Refusal):
    says = "{name} is dead. Revive them first."


class NotDead(Refusal):
    says = "{name} is alive, and needs no reviving."


class TooLongDead(Refusal):
    says = "{name} has been dead too long for {action}."


class NotOnItself(Refusal):
    says = "{action} must come from someone other than {name}."


class CannotAct(Refusal):
    says = "{name} is in no state to act."


class NotTheirTurn(Refusal):
    says = "{name} can do that only on their own turn."


class OnTheirTurn(Refusal):
    says = "{name} takes legendary actions after other creatures' turns, not on their own."


class AlreadyUsed(Refusal):
    says = "{name} has already used their {what}."


class NoAction(Refusal):
    says = "{name} has lost their action."


class NoBonusAction(Refusal):
    says = "{name} has lost their bonus action."


class NoneLeft(Refusal):
    says = "{name} has no {what} left."


class CannotHeal(Refusal):
    says = "{name} cannot regain HP while {condition}, so the Hit Die would be wasted. End that first."


class CannotCast(Refusal):
    says = "{name} cannot cast spells while {condition}."


class OneSlotATurn(Refusal):
    says = "{name} has already expended a spell slot this turn."


class NeedsCondition(Refusal):
    says = "{action} needs {name} to be {condition}."


class OnlyAtDeath(Refusal):
    says = "{action} happens only when {name} dies."


class TooManyTargets(Refusal):
    says = "{action} takes at most {most}."


class OutOfRange(Refusal):
    says = "{name} is {feet} feet away, and {action} reaches {most}."


class NotOnThem(Refusal):
    """The action could be taken, but not by this creature on this target."""


class Charmed(NotOnThem):
    says = "{name} is charmed by {charmer}, and cannot aim anything harmful at them."


class OutOfReach(NotOnThem):
    says = "{name} cannot reach {target}: one of them is inside a creature, or on another plane."


class Full(Refusal):
    says = "{name} cannot use {action} with someone swallowed."


class OwnCaptive(NotOnThem):
    says = "{name} cannot use {action} on {target} while grappling them."


class AnothersCaptive(NotOnThem):
    says = "{action} needs {target} to be grappled by {name}, not by someone else."


class SameTarget(NotOnThem):
    says = "{action} must go to a second creature, not to {name}."


class TakesTooLong(Refusal):
    says = "{action} takes too long to cast in a fight."


class OnceATurn(Refusal):
    says = "{name} can use {action} only once in a turn."


class TwiceRunning(Refusal):
    says = "A lair cannot use {action} two rounds running. Choose another."


class NoOpportunity(Refusal):
    says = "{name} can make no opportunity attack while {condition}."


class NotHeld(Refusal):
    says = "{name} is not in a hold that can be escaped."


class AlreadyUnconscious(Refusal):
    says = "{name} is already unconscious, and cannot be knocked out. Hit without subduing."


class NeverUnconscious(Refusal):
    says = "{name} is immune to being unconscious, and cannot be knocked out. Hit without subduing."


class NotDying(Refusal):
    says = "{name} is not dying, and needs no stabilizing."


class NotDesperate(Refusal):
    says = "{name} is not in Desperation."


class Threatened(Refusal):
    says = "{name} is within an enemy's reach, and must break off to Regroup. To do both, add 'away'."


class NoMeasures(Refusal):
    says = "These rules have no Desperate Measures. Play under 'measures' or 'both'."


class NotOnSale(Refusal):
    says = "{measure} is not on sale at this table. To sell it, give it a cost in the rules."


class NotAHero(Refusal):
    says = "Only heroes can take Desperate Measures, and {name} is not one."


class NotBloodied(Refusal):
    says = "{name} is not Bloodied: Measures need {half} HP or fewer."


class TooManyFailures(Refusal):
    says = "That costs {cost}, and {name} already has {have} of 3 failures and marks."


class FatalMark(Refusal):
    says = "That mark would be {name}'s third failure, and kill them."


class OnlyTheDeathSave(Refusal):
    says = "A dying hero can buy only +5 or a reroll, on the death save just rolled."


class NoSuchSlot(Refusal):
    says = "{name} has no expended slot of level {level}, or it is above level 5."


class NotFailed(Refusal):
    says = "+5 is for a test just failed, and {name} passed."


class StillFails(Refusal):
    says = "{name} would still fail with +5. A reroll might do it."


class BareRoll(Refusal):
    says = "The desperation save takes no bonus. {name} can reroll it."


class NotInspired(Refusal):
    says = "{name} has no Heroic Inspiration."


class InPeril(Refusal):
    says = "{name} is {state}. Help them, or play out the aftermath once no foe is standing, before {what}."


class InAFight(Refusal):
    says = "End the fight before {what}."


class NotResting(Refusal):
    says = "Hit Dice are spent at the end of a short rest. Take one first."


class NoTarget(Refusal):
    says = "{action} needs a target."


class WrongType(Refusal):
    says = "{action} affects only the {type} type, and {name} is of another."


class HasMoved(Refusal):
    says = "{name} has moved this turn, and {action} needs them to stand still."


class NotWithThatAction(Refusal):
    says = "The extra action that {name} has left is for {use}, not for {action}."
