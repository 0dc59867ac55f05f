"""Clauses that are understood and change nothing, either because they need not or because the rules cannot."""

from re import Match

from lastgasp.sheets.prose.reading import Grammar, Reading
from lastgasp.sheets.prose.wording import COUNT, DICE, ME, SIZE, WORDS, N

grammar = Grammar()
clause = grammar.clause

_TO_A_SPACE = r"(?: to an unoccupied space (?:it|@) can see)?"

POSITIONS = (
    rf"(?:is |be )?(?:pushed|pulled|flung|thrown) (?:up to |up )?{N} feet(?: straight)?"
    r"(?: (?:away from|toward) (?:@|it))?"
    r"(?: away)?(?: in a random direction)?",
    r"is pulled into @'s space",
    rf"@ (?:pushes|pulls|moves) (?:the target|(?:one|each) creature [^.,]{{1,80}}?) (?:up to )?{N} feet straight "
    r"(?:away from|toward) (?:itself|it)",
    rf"(?:{ME} )?(?:can )?(?:moves?|fly|flies|swims?) up to (?:half )?its (?:\w+ )?speed"
    r"(?: without provoking opportunity attacks| straight toward an enemy it can see)?",
    rf"(?:{ME} )?(?:can )?teleports?(?:, along with any equipment it is wearing or carrying,| itself or a willing "
    rf"\w+ within {N} feet of itself)? up to {N} feet{_TO_A_SPACE}",
    rf"@ jumps up to {N} feet by spending {N} feet of movement",
    rf"@ spends {N} feet of movement to jump to a space [^.]{{1,100}}",
    rf"can move through the spaces of {SIZE} or smaller creatures",
    r"each creature whose space @ enters is targeted once by the following effect",
    r"when @ moves, the target moves with it(?:, costing it no extra movement)?",
    r"hit or miss: the \w+ returns to @'s hand[^.]{0,80}",
    r"moves to an unoccupied space within 5 feet of @|if there is no unoccupied space, [^.]{1,60}",
    r"at the end of this movement, @ can take the hide action",
    r"is pushed (?:5 feet )?out of @'s space[^.]{0,60}",
    r"can't teleport",
    r"isn't (?:pushed|stunned|knocked prone|flung away or knocked prone)",
    r"@ beats its wings",
)
HOW_MANY_IT_HOLDS = (
    r"@ can't (?:\w+|use (?:its|the same) \w+(?: \w+)? (?:on|against)) another target",
    r"if @ isn't already \w+ a creature",
    rf"@ doesn't have {COUNT} other creatures grappled",
    rf"@ has {COUNT} \w+, each of which can grapple (?:only )?one target",
    r"@ can (?:have|grapple|smother) (?:only one|one|up to \w+) [^.]{1,80} at a time(?: with \w+)?",
)
AFTER_THE_FIGHT = (
    r"(?:the|this) (?:reduction|poison|curse)(?: to the target's hit point maximum)? lasts until [^.]{1,100}",
    r"(?:if )?a (?:non-evil )?humanoid (?:is )?(?:slain|reduced to 0 hit points)[^.]{1,60} rises [^.]{1,200}",
    r"@ can have no more than \w+ \w+ under its control at (?:a|one) time",
    rf"its hit point maximum decreases by {DICE} (?:for )?every 24 hours that elapse",
    r"(?:its|the target's) hit point maximum doesn't return to normal when finishing a long rest",
    r"gains no benefit from finishing (?:a )?(?:short or long|short|long) rests?",
    r"repeats the save every 24 hours that elapse, ending the effect on itself on a success",
    rf"subsequent failures: the target's hit point maximum decreases by {DICE}",
    r"@ gains the target's memories[^.]{0,100}",
    r"if @ dies outside [^.]{1,40} gains a new body[^.]{0,100}",
    r"(?:its body|if the target is killed by this damage, it) is absorbed into @[^.]{0,40}",
    r"while the target has any exhaustion levels, it appears [^.]{1,20} older",
    r"(?:is suffocating|at risk of suffocating|(?:is )?unable to breathe|can't breathe)"
    r"(?: unless it can breathe water)?",
)
SURROUNDINGS = (
    r"being underwater doesn't grant resistance (?:to|against) this (?:\w+ )?damage",
    r"if the target is a flammable object[^.]{0,80}",
    r"(?:the explosion ignites )?flammable objects [^.]{1,80}",
    r"if @ sees its reflection [^.]{1,80}",
)
WHAT_FRIENDS_CAN_DO = (
    r"as an action, a creature within 5 feet of @ can pull [^.]{1,120}",
    r"another creature can use an action to shake the target awake",
    r"emptying a (?:flask|vial) of holy water [^.]{1,60}",
    r"the \w+ can be (?:damaged|attacked)[^.]{1,200}|damaging the \w+ deals no damage to @[^.]{0,100}",
    r"the effect ends if the \w+ is destroyed|the webbing has ac [^.]{1,120}",
)
TRUE_ANYWAY = (
    r"on a success, the effect ends(?: on itself| on the target)?",
    r"on a successful check, the target escapes[^.]{0,60}",
    r"if @ dies, (?:any |the )?(?:swallowed creature|while swallowed, the target|target) "
    r"[^.]{1,30}restrained[^.]{1,150}",
    r"even after regaining hit points",
    r"dies if (?:this|the) (?:effect|attack) reduces its hit point maximum to 0",
    r"unless @ is incapacitated",
    r"@ emanates an aura [^.]{1,80}",
    rf"at which point the {WORDS} disappears|the \w+ disappears$",
    r"(?:or )?until @ dies(?: or (?:until it )?is on a different plane of existence from the target)?",
    r"until (?:freed by|magic such as) the \w+ restoration spell[^.]{0,40}|until the disease is cured",
    r"any equipment (?:@|it) wears or carries is invisible with it",
    r"provided that it has no creature grappled",
)
# These matter and are not played, but nothing after them hangs on them.
LEFT_OUT = (
    r"has total cover against attacks and other effects outside @",
    r"can't make more than one attack on its turn",
    r"can move or take one action on its turn, not both",
    rf"@ can't make {WORDS} attacks(?: against other targets)?",
    r"drops to 0 hit points",
    r"is transported to a harmless demiplane",
    r"loses control of its body",
    r"can't be targeted by @'s \w+",
)


@clause(*POSITIONS, *HOW_MANY_IT_HOLDS, *AFTER_THE_FIGHT, *SURROUNDINGS, *WHAT_FRIENDS_CAN_DO, *TRUE_ANYWAY)
def _no_matter(reading: Reading, match: Match[str]) -> None:
    pass


@clause(*LEFT_OUT)
def _left_out(reading: Reading, match: Match[str]) -> None:
    reading.unread.append(match[0])
