"""What the DM reads: every event, with its arithmetic and its rule."""

from lastgasp.narration.desperation import desperate_sentence, what_they_add
from lastgasp.narration.measures import bought
from lastgasp.narration.states import how_long
from lastgasp.narration.words import capital, count, duration, listed, signed
from lastgasp.rules.content.features.weapons import READY
from lastgasp.rules.content.oddities.swallowing import HURT_FROM_INSIDE
from lastgasp.rules.dying.desperation import LAST_GASP
from lastgasp.rules.state import events as e
from lastgasp.rules.state.conditions import LEGENDARY_TAKEN
from lastgasp.rules.state.d20 import Result, Test
from lastgasp.rules.state.hit import adjusted, halved, respond
from lastgasp.rules.state.terms import ADVANTAGE

_DEATHS: dict[e.Cause, str] = {
    "zero": "{} dies.",
    "slain": "{} is slain.",
    "massive": "That is a whole HP maximum past 0: {} dies.",
    "failures": "{} dies.",
    "marks": "With three marks already made, {} dies.",
    "exhaustion": "{} dies of exhaustion.",
    "no-maximum": "With no HP maximum left, {} dies.",
    "unregenerated": "{} dies.",
}
_RESPONSES = {"immune": "immune", "resisted": "resisted to {}", "vulnerable": "doubled to {}"}
_LEFT = {
    "fled": "flees",
    "surrendered": "surrenders",
    "escaped": "is gone from the fight",
    "vanished": "vanishes",
    "turned": "is lost to a curse",
    "": "rejoins the fight",
}


def sentence(event: e.Event) -> str:
    """Empty for an event that is not worth a line."""
    if isinstance(event, e.Happened):
        name = event.who.name
        kinds = (_acting, _thwarting, _hit_points, desperate_sentence, _dying, _conditions)
        return next((text for kind in kinds if (text := kind(event, name))), "")
    match event:
        case e.RoundBegan():
            return f"Round {event.round}."
        case e.FightEnded():
            return f"The fight ends after {count(event.rounds, 'round')}." if event.rounds else "The foes are cleared."
        case e.TimePassed():
            return f"Time passes: {duration(event.seconds)}."
        case e.Rested(length="short"):
            return f"The party takes a short rest, and can spend Hit Dice.{' Marks are cleared.' * event.clears_marks}"
        case e.Rested():
            cleared = ", and marks are cleared" * event.clears_marks
            return f"The party takes a long rest: HP, slots and Hit Dice come back{cleared}."
        case e.Overruled():
            return f"The DM overrules: {event.refusal}"
    return ""


def _acting(event: e.Happened, name: str) -> str:
    match event:
        case e.TurnBegan():
            return f"{name}'s turn."
        case e.RolledInitiative():
            edge = f", with {'dis' * (event.test.edge != ADVANTAGE)}advantage" if event.test.two_dice else ""
            return f"{name} rolls {event.result.total} for initiative{edge}{_lacking(event.test, event.result)}."
        case e.Left():
            return f"{name} {_LEFT[event.how]}."
        case e.Arrived():
            return f"{name} {'begins' if event.who.is_hazard else 'arrives'}."
        case e.Lapsed():
            return f"{name}'s {event.why} is no longer needed."
        case e.Tested():
            return tested(event, with_dc=True)
        case e.AutoFailed():
            return f"{name} is helpless, and fails the {event.why}."
        case e.Used() if not event.action.attack or event.action.slot:
            alone = event.targets == [event.who]
            others = [] if alone else [target.name for target in event.targets]
            verb = "casts" if event.action.spell else "uses"
            return f"{name} {verb} {event.action.name}{' on ' + listed(others) if others else ''}."
        case e.Attacked():
            roll = arithmetic(event.test, event.result)
            return attacked(event, f"{roll} against AC {event.test.dc}, " if roll else "")
        case e.AttackTurned():
            return f"{name}'s attack {'hits' if event.hit else 'misses'} after all."
        case e.RolledDamage() if not event.dice.sides:
            return f"{name} adds {event.total} {event.kind}".strip() + "."
        case e.RolledDamage():
            damage = f"{event.total} {event.kind}".strip()
            return f"{name} {'deals the maximum of' if event.maximised else 'rolls'} {event.dice}: {damage}."
        case e.FeatureUsed():
            return f"{name} uses {event.name}."
        case e.Reminded():
            rolled = f"{name} rolls {event.of.dice} for {event.name}: {event.total}." if event.of.dice else ""
            return f"{rolled} By hand: {event.of.reminder}".strip() if event.of.reminder else rolled
        case e.FeatureStopped():
            return f"{name}'s {event.name} does not work this turn."
        case e.NeedsTargets():
            return f"{name}'s {event.action.name} goes off. Use it on those who are near."
        case e.RechargeRolled():
            return f"{name} rolls {event.face}: {event.name} {'recharges' if event.recharged else 'stays spent'}."
        case e.SlotSpent():
            return f"{name} expends a level {event.level} slot, and has {event.left} left."
        case e.SlotRegained():
            return f"{name} regains a level {event.level} slot."
    return ""


def _thwarting(event: e.Happened, name: str) -> str:
    match event:
        case e.Diverted():
            return f"{name} swaps places with {event.target.name}, who is attacked instead."
        case e.WardedOff():
            return f"{event.ward} keeps {name} from harming {event.target.name}."
        case e.DuplicateHit():
            return f"A duplicate of {name} takes the hit and vanishes, leaving {event.left}."
        case e.Countered():
            return f"{name}'s {event.spell} is countered{', and its slot is kept' * event.keeps_slot}."
    return ""


def arithmetic(test: Test, result: Result) -> str:
    if not result.face:
        return str(result.total) if result.total else ""
    text = str(result.face)
    if result.other:
        text += f" ({'advantage' if test.edge == ADVANTAGE else 'disadvantage'}, not {result.other})"
    if result.face < test.floor:
        text = f"{text}, which counts as {test.floor}"
    terms = [signed(term) for term in (test.bonus, test.extra_in(result)) if term]
    return f"{text} {' '.join(terms)} = {result.total}" if terms else text


def _lacking(test: Test, result: Result) -> str:
    return f" (no {test.lacks} bonus is known)" if test.lacks and result.face else ""


def tested(event: e.Tested, with_dc: bool) -> str:
    roll = arithmetic(event.test, event.result) + _lacking(event.test, event.result)
    if not event.test.dc:
        return f"{event.who.name}'s {event.test.why}: {roll or 0}."
    outcome = "a success" if event.result.passed else "a failure"
    dc = f" (DC {event.test.dc})" if with_dc and event.test.kind in ("save", "check") else ""
    return f"{event.who.name}'s {event.test.why}{dc}: {roll + ', ' if roll else ''}{outcome}."


def attacked(event: e.Attacked, roll: str) -> str:
    outcome = "a critical hit" if event.critical else "a hit" if event.result.passed else "a miss"
    return f"{event.who.name} attacks {event.target.name} with {event.action}: {roll}{outcome}."


def _hit_points(event: e.Happened, name: str) -> str:
    match event:
        case e.Damaged():
            return _damaged(event)
        case e.Felled():
            return f"{name} drops to 0 HP."
        case e.Turned():
            return f"Instead of dropping, {name} becomes a {event.into} under the DM's control."
        case e.Healed():
            total = event.before + event.amount
            capped = f", capped at {event.after}" if event.after < total else ""
            return f"{name} is healed{' by magic' * event.magical}: {event.before} + {event.amount} = {total}{capped}."
        case e.HealingBlocked():
            return f"{name} cannot regain HP while {event.condition}."
        case e.GainedTempHP() if event.had >= event.offered:
            return f"Temporary HP do not stack: {name} keeps {event.had}."
        case e.GainedTempHP():
            return f"{name} has {event.offered} temporary HP{f', in place of {event.had}' if event.had else ''}."
        case e.SpentHitDie():
            return f"{name} spends a d{event.sides} Hit Die and rolls {event.face}, leaving {event.left}."
        case e.MaximumChanged():
            return f"{name}'s HP maximum goes from {event.before} to {event.after}, with HP at {event.hp}."
        case e.Exhausted():
            return f"{name}'s exhaustion goes from {event.before} to {event.level}."
        case e.Shaped():
            return f"{name} takes the shape of {event.form}" + (f", with {event.hp} HP." if event.hp else ".")
        case e.Reverted():
            return f"{name} is back in their true form."
    return ""


def _damaged(event: e.Damaged) -> str:
    text = f"{event.who.name} takes {_working(event)}"
    if event.hit.critical:
        text += " from a critical hit"
    pools = {"temporary HP": event.absorbed, "the form's HP": event.by_form}
    if soaked := [f"{amount} of it from {pool}" for pool, amount in pools.items() if amount]:
        text += f", {listed(soaked)},"
    return f"{text} and is at {event.hp}."


def _working(event: e.Damaged) -> str:
    """Such as "12 fire", or "6 (12 fire, resisted to 6)"."""
    hit = event.hit
    parts, total = [], 0
    amounts = halved(hit.amounts) if hit.halved else hit.amounts
    for (kind, amount), changed in zip(amounts.items(), adjusted(amounts, event.added).values(), strict=True):
        steps = [f"{hit.amounts[kind]} {kind}".strip()]
        if hit.halved:
            steps.append(f"halved by {hit.halved} to {amount}")
        if changed != amount:
            steps.append(f"{'raised' if changed > amount else 'reduced'} to {changed}")
            amount = changed
        for response in event.responses[kind]:
            amount = respond(amount, response)
            steps.append(_RESPONSES[response].format(amount))
        parts.append(", ".join(steps))
        total += amount
    if event.damage != total:
        parts.append("halved by the save")
    if not parts:
        return "0"
    is_plain = len(parts) == 1 and "," not in parts[0]
    return parts[0] if is_plain else f"{event.damage} ({'; '.join(parts)})"


def _dying(event: e.Happened, name: str) -> str:
    match event:
        case e.Died():
            return _DEATHS[event.cause].format(name)
        case e.Revived():
            return f"{name} lives again, with {event.hp} HP."
        case e.BeganDying():
            carried = f", with {count(event.marks, 'mark')} already" if event.marks and event.who.hero else ""
            return f"{name} is dying{carried}."
        case e.Failed():
            added = what_they_add(event.reached)
            double = "That counts twice. " if event.count == 2 else ""
            return f"{double}{name} has {count(event.total, 'failure')}{added and ': ' + added}."
        case e.Succeeded():
            return f"{name} has {count(event.total, 'success', 'successes')}."
        case e.Stabilized():
            return f"{name} is stable."
        case e.Rose(is_another=True):
            return f"{name} becomes {event.name}, with {event.hp} HP."
        case e.Rose():
            temporary = f" and {event.temp_hp} temporary HP" * bool(event.temp_hp)
            return f"{event.name}: {name} begins a second phase, with {event.hp} HP{temporary}."
        case e.HeldOn():
            return f"{event.name} leaves {name} at {event.hp} HP."
        case e.FellUnconscious(how="spared"):
            return f"{name} is knocked out at 1 HP, until healed or after a short rest."
        case e.FellUnconscious():
            return f"{name} {'is knocked out' if event.how == 'subdued' else 'falls unconscious'}."
        case e.WillWake(stable=True):
            return f"{name} comes to with 1 HP in {count(event.hours, 'hour')}."
        case e.WillWake():
            return f"{name} stays unconscious for {count(event.hours, 'hour')}, unless healed by magic."
        case e.Woke():
            return f"{name} wakes."
    return ""


def _conditions(event: e.Happened, name: str) -> str:
    match event:
        case e.Bought():
            return bought(event)
        case e.Inspired() if event.by:
            return f"{event.by.name} gives Heroic Inspiration to {name}."
        case e.Inspired():
            return f"{name} has Heroic Inspiration."
        case e.SpentInspiration():
            return f"{name} spends Heroic Inspiration on a reroll."
        case e.ConditionBegan() if event.lasting.condition == LAST_GASP:
            return f"{name} will fall unconscious when this turn ends."
        case e.ConditionBegan():
            return f"{name}: {event.lasting.condition.name} {how_long(event.lasting, event.whose)}".strip() + "."
        case e.ConditionEnded() if event.name in (LEGENDARY_TAKEN.name, LAST_GASP.name, HURT_FROM_INSIDE):
            return ""
        case e.ConditionEnded() if event.name.startswith(READY):
            return ""
        case e.ConditionEnded(name="prone"):
            return f"{name} is no longer prone."
        case e.ConditionEnded():
            return f"{capital(event.name)} ends for {name}."
        case e.Immune():
            return f"{name} is immune to being {event.condition}."
        case e.Unaffected():
            return f"{name} has already withstood {event.by}, and is unaffected."
        case e.Concentrating():
            return f"{name} concentrates on {event.spell}."
        case e.ConcentrationEnded():
            return f"{name}'s concentration on {event.spell} ends."
    return ""
